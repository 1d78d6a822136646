"""Reading and writing archives. The same files always give the same bytes, so updates skip them."""

import base64
import hashlib
import io
import json
import zipfile
from collections.abc import Container
from pathlib import Path

from takumori_site.bytecode import Files


def read_folder(folder: Path, prefix: str = "") -> Files:
    return {
        prefix + path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith((".", "__pycache__")) for part in path.relative_to(folder).parts)
    }


def write_folder(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def read_zip(path: Path | io.BytesIO) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}


def zipped(files: Files, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], method, 9)
    return buffer.getvalue()


def packed(files: Files) -> bytes:
    """The layout of `image.js`, which the page unpacks without Python. Unlike a zip, it is compressed as a whole."""
    names = sorted(files, key=lambda name: (Path(name).suffix, name))
    index = json.dumps({"files": [(name, len(files[name])) for name in names]}).encode()
    return b"".join([len(index).to_bytes(4, "little"), index, *(files[name] for name in names)])


def wheel(name: str, version: str, files: Files) -> tuple[str, bytes]:
    """A wheel's file name and content. It names no dependency, or micropip would look for it on PyPI."""
    info = f"{name}-{version}.dist-info"
    tag = "py3-none-any"
    files = files | {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode(),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nGenerator: takumori\nRoot-Is-Purelib: true\nTag: {tag}\n".encode(),
    }
    record = "".join(
        f"{path},sha256={_fingerprint(data)},{len(data)}\n" for path, data in sorted(files.items())
    )
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    return f"{name}-{version}-{tag}.whl", zipped(files)


def outline(archive: bytes, without: Container[str]) -> bytes:
    """A zip with some of its files left empty, for `installing.py` to fill. It is compressed later, as a whole."""
    files = read_zip(io.BytesIO(archive))
    return zipped(
        {path: b"" if path in without else data for path, data in files.items()}, zipfile.ZIP_STORED
    )


def _fingerprint(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")

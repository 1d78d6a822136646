"""Runs on the device, in the snapshot's worker: readies the rules wheel for micropip.

A first roll uses the rules as the app's pack lays them out. No file is downloaded twice, so the wheel travels
as an outline, in which those files are empty.
"""

from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZipFile


def prepare(wheels: str, site_packages: str) -> str:
    """Moves the unpacked rules back into their wheel, and returns its path. Their bytecode stays, as a cache."""
    [outline] = Path(wheels).glob("*.outline")
    whole = outline.with_suffix(".whl")
    with ZipFile(outline) as source, ZipFile(whole, "w") as wheel:
        for entry in source.infolist():
            unpacked, bytecode = (
                Path(site_packages, entry.filename),
                Path(site_packages, entry.filename + "c"),
            )
            wheel.writestr(entry, unpacked.read_bytes() if unpacked.exists() else source.read(entry))
            unpacked.unlink(missing_ok=True)
            if bytecode.exists():
                cached = Path(cache_from_source(unpacked))
                cached.parent.mkdir(exist_ok=True)
                bytecode.rename(cached)
    return str(whole)

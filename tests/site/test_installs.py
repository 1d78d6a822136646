"""Installed elsewhere, the package rolls, builds the same site and serves it."""

import os
import re
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from takumori_site.builder import assemble, own_packages
from takumori_site.wheels import read_folder

ROOT = Path(__file__).parents[2]
ELSEWHERE = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {"PYTHONUTF8": "1"}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ELSEWHERE, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def built_wheel(folder):
    """By way of the source distribution, so that both are known to be complete."""
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the working tree, whether or not that is committed."""
    repository = folder / "repository"
    leave_out = shutil.ignore_patterns(".git", ".venv", ".*_cache", "node_modules", "__pycache__", "dist")
    shutil.copytree(ROOT, repository, ignore=leave_out)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], [*author, "commit", "--message=Copy"]):
        run("git", *step, cwd=repository)
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_install_rolls_builds_and_serves(source, tmp_path):
    home = tmp_path / "venv"
    programs = home / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "venv", "--without-pip", home, cwd=tmp_path)
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        home,
        "install",
        "--no-compile",
        source(tmp_path),
        cwd=tmp_path,
    )
    takumori = programs / "takumori"

    assert "7[3,4]" in run(takumori, "roll", "--faces", "3,4", "2D6", cwd=tmp_path)

    run(takumori, "site", "公開 用", cwd=tmp_path)
    site = read_folder(tmp_path / "公開 用")
    assert site["release.json"] == assemble(own_packages())["release.json"]

    command = [takumori, "serve", "--port", "0"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=ELSEWHERE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address + "pyodide/pyodide.asm.wasm") as response:
                assert response.headers["Content-Type"] == "application/wasm"
                assert response.read() == site["pyodide/pyodide.asm.wasm"]
        finally:
            server.terminate()

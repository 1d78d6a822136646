"""The Japanese guide: `docs/guide.md`, as the HTML that the app fetches when its page is opened."""

from pathlib import Path

from takumori_site.bytecode import Files
from takumori_site.tools import cached, node_modules, run

_HERE = Path(__file__).parent
_NAME = "guide.html"
# A wheel has no docs folder, and carries a copy here.
SOURCE = _HERE / "guide.md" if (_HERE / "guide.md").exists() else _HERE.parents[2] / "docs/guide.md"


def guide_files() -> Files:
    script = _HERE / "render.mjs"

    def render(folder: Path) -> None:
        html = run("node", script, node_modules(_HERE) / "marked", feed=SOURCE.read_bytes())
        (folder / _NAME).write_bytes(html)

    folder = cached("guide", [SOURCE, script, _HERE / "package-lock.json"], render)
    return {_NAME: (folder / _NAME).read_bytes()}

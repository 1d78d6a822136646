import json
import re
from pathlib import Path

from takumori_site.builder import build, own_packages


def build_probe(folder, edit=lambda source: source):
    packages = own_packages()
    source = edit(Path(__file__).with_name("probe_app.py").read_text("utf-8"))
    needed = re.compile(
        r"\w+/(__init__|platform|browser)\.py"
        r"|takumori/(base/.*|saves/(__init__|storage|documents|pictures)\.py|live/(__init__|relay)\.py)"
    )
    packages = {
        name: {path: data for path, data in files.items() if needed.fullmatch(path)}
        for name, files in packages.items()
    }
    packages["takumori_ui"]["takumori_ui/app.py"] = source.encode()
    packages["takumori_ui"]["takumori_ui/warmup.py"] = b"from takumori_ui.app import games_to_hold, warm_up"
    build(folder, packages)
    return folder


def calls(page):
    """Every key and value that the probe has been given."""
    return [tuple(call) for call in json.loads(page.text_content("#calls"))]

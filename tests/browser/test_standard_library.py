"""The site leaves out much of Python's library. An import that needs any of it would fail only on somebody's tap."""

import json
import re
from pathlib import Path

from takumori_site.builder import own_packages
from takumori_site.vendor import left_out_modules

# Functions of others that import what is left out. Before adding one, make sure that the app never gets there.
NEVER_REACHED = re.compile(
    r"\w+\.(_?main|_parse_args)|random\._test_generator"  # Command lines
    r"|.*\.get_resource_reader|_sitebuiltins\..*|site\.register_readline|segno\.QRCode\.(show|__getattr__)"
    r"|platform\.(_mac_ver_xml|android_ver)|asyncio\.events\._init_event_loop_policy|.*_win"  # Other systems
    r"|(urllib\.request|email|_?ssl)\..*|pyodide\.webloop\.WebLoop\.create_connection"  # Networking
    r"|concurrent\.futures\.__getattr__|logging\.Logger\.__reduce__|zipfile\.PyZipFile\..*"
    r"|.*\.PathFinder\.(find_distributions|invalidate_caches)|(attr\._make_getattr|markupsafe\.__getattr__).*"  # Metadata
    r"|pyodide\._package_loader\.get_dynlibs|shutil\._(make_tarball|unpack_tarfile)"  # Installing
    r"|_py_warnings\._formatwarnmsg_impl"  # It does without.
    r"|traceback\.TracebackException\._find_keyword_typos"  # Only for a SyntaxError
)


def test_all_that_is_shipped_imports_and_needs_nothing_that_is_left_out(phone):
    page = phone.open()
    assert page.get_attribute("html", "data-ready") == "snapshot", "which keeps only some of the files"
    script = Path(__file__).with_name("survey_imports.py").read_text("utf-8")
    script += f"\n__import__('json').dumps(survey({left_out_modules()!r}))"
    found = json.loads(page.evaluate("async (code) => (await takumoriInterpreter).runPython(code)", script))

    own = {
        name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for files in own_packages().values()
        for name in files
        if name.endswith(".py")
    }
    assert own - set(found["loaded"]) == set()
    assert found["broken"] == {}
    assert "zipfile.main" in found["wanted"], "the survey sees inside functions"
    assert [name for name in found["wanted"] if not NEVER_REACHED.fullmatch(name)] == []

"""A phone with the built site on it, for tests, benchmarks and screenshots."""

import json
import os
import shutil
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from browser.hosting import Host
from takumori_site.builder import build
from takumori_site.tools import node_modules
from takumori_site.wheels import write_folder

TESTS = Path(__file__).parent.parent
SCREEN = {"width": 360, "height": 740}
START_TIMEOUT = 120_000
TIMEOUT = 20_000

_CHOSEN = os.environ.get("TAKUMORI_CHROMIUM")
LIGHT = {
    "executable_path": _CHOSEN or shutil.which("chromium-headless-shell") or shutil.which("chromium"),
    "arguments": ["--audio-buffer-size=8192"],
    "permissions": ["clipboard-write", "screen-wake-lock"],
}
"""Options for Chromium's engine with no windows around it to draw, allowed what the whole browser allows unasked."""

expect.set_options(timeout=TIMEOUT)

_HOLD_BACK = """
const gate = new Promise((resolve) => (window.release = resolve));
const compile = WebAssembly.compileStreaming;
WebAssembly.compileStreaming = (response) => gate.then(() => compile(response));
"""
_KEEP_COMPILED = "async (url) => void (window.kept ??= await WebAssembly.compileStreaming(fetch(url)))"
_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation",
    (event) => console.error(`CSP: ${event.violatedDirective} ${event.blockedURI}`))"""


class Phone:
    """Chromium with a profile of its own, as a 360×740 touch screen in Japanese.

    `problems` gathers console errors, uncaught exceptions, CSP violations and requests that leave the site.
    """

    def __init__(self, playwright, host, profile, arguments=(), **options):
        self.host = host
        self.profile = profile
        self.problems = []
        self.page = None
        self.is_still = False
        """Its new tabs ask for reduced motion. Drawing motion in software is a third of a long test's work."""
        self._playwright = playwright
        self._arguments = arguments
        self._options = {
            "executable_path": _CHOSEN or shutil.which("chromium"),
            "viewport": SCREEN,
            "has_touch": True,
            "is_mobile": True,
            "locale": "ja-JP",
        } | options
        self._launch()

    @classmethod
    @contextmanager
    def with_host(cls, playwright, folder, preferences=None, **options):
        """A phone that has never seen the site in `folder`. `preferences` are Chromium's own settings."""
        with (
            tempfile.TemporaryDirectory(prefix="takumori-", ignore_cleanup_errors=True) as profile,
            closing(Host(folder)) as host,
        ):
            if preferences:
                write_folder(Path(profile), {"Default/Preferences": json.dumps(preferences).encode()})
            with closing(cls(playwright, host, profile, **options)) as phone:
                yield phone

    def _launch(self):
        self.context = self._playwright.chromium.launch_persistent_context(
            self.profile,
            args=["--disable-gpu", "--disable-quic", *self._arguments],
            **self._options,
        )
        self.context.set_default_timeout(TIMEOUT)
        self.context.set_default_navigation_timeout(START_TIMEOUT)
        self.context.add_init_script(_REPORT_VIOLATIONS)
        self.context.on("console", self._note_message)
        self.context.on("weberror", lambda error: self.problems.append(f"uncaught: {error.error}"))
        self.context.on("request", self._note_request)
        self._spare, self._is_warm = self.context.pages[0], False

    def _note_message(self, message):
        if message.text.startswith("Traceback"):  # The app catches a fault in a screen, and only warns.
            self.problems.append("a fault in Python: see the console")
        # Looking for an update is expected to fail while the host is stopped.
        if message.type == "error" and not message.location["url"].endswith("release.json?latest"):
            self.problems.append(f"console: {message.text} {message.location['url']}")

    def _note_request(self, request):
        if not request.url.startswith((f"{self.host.origin}/", "data:", "blob:")):
            self.problems.append(f"outside request: {request.url}")

    def keep_warm(self):
        """Have the spare tab hold Python's compiled WebAssembly, which halves the cost of a start."""
        self.close_tabs()
        self._neighbour().evaluate(_KEEP_COMPILED, self.host.url + "pyodide/pyodide.asm.wasm")
        self._is_warm = True

    def _new_tab(self):
        """One that the spare tab opens shares its process, and so its compiled code. A second gets its own."""
        if not self._is_warm or len(self.context.pages) > 1:
            return self.context.new_page()
        with self.context.expect_page() as opened:
            self._spare.evaluate("open().opener = null")
        return opened.value

    def open(self, route="#/roll", storage=None, *, size=None, scheme=None, wait=True):
        """Open the app in a new tab, and return its Playwright page once Python is ready.

        `storage` replaces all of localStorage first, and closes the other tabs.
        `size` is (width, height), and `scheme` is "dark" or "light".
        """
        if storage is not None:
            self.set_storage(storage)
        self.page = self._new_tab()
        if size:
            self.page.set_viewport_size({"width": size[0], "height": size[1]})
        if self.is_still:
            self.page.emulate_media(reduced_motion="reduce")
        if scheme:
            self.page.emulate_media(color_scheme=scheme)
        self.page.goto(self.host.url + route, wait_until="commit")
        return self.ready() if wait else self.page

    def open_held_back(self, route="#/roll"):
        """A new tab in which Python does not start until the page's `release()` is called."""
        self.page = self._new_tab()
        self.page.add_init_script(_HOLD_BACK)
        self.page.goto(self.host.url + route)
        return self.page

    def ready(self, page=None):
        page = page or self.page
        page.wait_for_selector("html[data-ready], html[data-failed]", state="attached", timeout=START_TIMEOUT)
        assert page.get_attribute("html", "data-failed") is None, "\n".join(self.problems)
        return page

    def reload(self):
        self.page.reload(wait_until="commit")
        return self.ready()

    def settle(self):
        """Wait until the app is stored for offline use, with the snapshot that makes later starts quick."""
        self.page.wait_for_selector("html[data-offline-ready]", state="attached", timeout=START_TIMEOUT)

    def wait_until(self, condition):
        """Asked again and again, while the browsers' events keep coming in."""
        for _ in range(300):
            if condition():
                return
            self.page.wait_for_timeout(100)
        assert condition()

    def restart(self):
        """Quit the browser and launch it again, with nothing compiled. Then `open` the app."""
        self.close()
        self._launch()

    def close_tabs(self):
        for page in self.context.pages:
            if page is not self._spare:
                # Leaving first lets the page finish what it does as it hides.
                page.goto("about:blank")
                page.close()

    def storage(self):
        return self._neighbour().evaluate("({...localStorage})")

    def fill_storage(self):
        """Take up all the room that is left, as another site of the origin might."""
        self._neighbour().evaluate("""() => {
            for (let size = 1 << 22, count = 0; size; ) {
                try { localStorage.setItem(`other-${count++}`, "x".repeat(size)); } catch { size >>= 1; }
            }
        }""")

    def _neighbour(self):
        """Any page of the app's origin."""
        if self.page and not self.page.is_closed():
            return self.page
        if not self._is_warm:
            self._spare.goto(f"{self.host.origin}/blank")
        return self._spare

    def set_storage(self, contents):
        self.close_tabs()
        self._neighbour().evaluate(
            "all => { localStorage.clear(); for (const key in all) localStorage.setItem(key, all[key]); }",
            dict(contents),
        )

    def close(self):
        self.context.close()


def violations(page, only=None):
    """What axe-core finds wrong with the screen, a line each. `only` lists the rules to check."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((node_modules(TESTS) / "axe-core/axe.min.js").read_text("utf-8") + ";0")
    # Colours are measured as they are, so anything that fades in has to arrive first.
    page.evaluate(
        "document.getAnimations().forEach((a) => a.effect.getComputedTiming().endTime < Infinity && a.finish())"
    )
    options = {"preload": False, "resultTypes": ["violations"]} | ({"runOnly": only} if only else {})
    found = page.evaluate("(options) => axe.run(options).then((result) => result.violations)", options)
    return [
        f"{rule['id']}: {node['html'][:160]} {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
    ]


def overflows(page):
    """Whether the page scrolls sideways."""
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


@contextmanager
def phone_with_site(**options):
    """For a script: build the site, serve it and hand over a phone. Options are Playwright's."""
    with tempfile.TemporaryDirectory(prefix="takumori-") as folder, sync_playwright() as playwright:
        build(Path(folder))
        with Phone.with_host(playwright, folder, **options) as phone:
            try:
                yield phone
            finally:
                for problem in phone.problems:
                    print(problem)

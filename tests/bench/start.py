"""First visits and restarts, beside bare pages of Pyodide, PyScript and bcdice-js."""

import statistics
from functools import partial

from bench import peers
from bench.baseline import baseline_site
from bench.kit import Figure, throttle
from browser.hosting import gzipped
from browser.phone import Phone

OURS = "Takumori"
# Runs before the page does. Times are from the start of navigation to the task after a paint.
STOPWATCH = """
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))));
const when = (selector) => new Promise((resolve) => {
    const observer = new MutationObserver(() => document.querySelector(selector) && resolve(observer.disconnect()));
    observer.observe(document, { subtree: true, childList: true, attributeFilter: ["data-ready", "data-failed"] });
});
window.firstScreen = when("#app > *").then(painted);
window.firstRoll = when("html[data-ready], html[data-failed]").then(() => {
    // Asked for before the roll, so that it comes ahead of what the page itself puts off until after the paint.
    const shown = painted();
    const command = document.querySelector("[data-testid=command]");
    if (command) {
        command.value = "2D6";
        command.dispatchEvent(new Event("input", { bubbles: true }));
        document.querySelector("[data-testid=roll]").click();
    }
    if (!document.querySelector("[data-testid=result]")?.textContent) throw new Error("nothing was rolled");
    return shown;
});
"""


def go_offline(phone):
    phone.open()
    phone.settle()
    phone.host.stop()
    return phone


def timed_page(phone, route, rate):
    page = phone.context.new_page()
    page.add_init_script(STOPWATCH)
    # The browser's own start is not what is being measured.
    page.wait_for_timeout(500)
    throttle(page, rate)
    page.goto(phone.host.url + route, wait_until="commit")
    return page


def time_start(phone, rate=1):
    """Milliseconds from a restart to the first roll, and to the first screen if the page is the app."""
    phone.close_tabs()
    phone.restart()
    page = timed_page(phone, "#/roll", rate)
    times = page.evaluate(
        "async () => [await firstRoll, document.getElementById('app') && await firstScreen]"
    )
    # Left open, a throttled page would keep a core busy during the next one's turn.
    phone.close_tabs()
    return times


def time_first_visit(bench, folder, route, moment, rate, network):
    with Phone.with_host(bench.playwright, folder) as phone:
        phone.host.network = network
        return timed_page(phone, route, rate).evaluate(moment)


def in_turns(rounds, runs):
    """Each run's results, by its name. They take turns, so that a busy moment falls on all alike."""
    results = {name: [] for name in runs}
    for _ in range(rounds):
        for name, run in runs.items():
            results[name].append(run())
    return results


def sites(bench):
    """Ours, and those that it is compared with."""
    folders = {
        OURS: bench.site,
        "bare Pyodide": peers.bare_pyodide(bench.folder()),
        "stock PyScript": peers.stock_pyscript(bench.folder()),
        "bcdice-js": peers.bcdice(bench.folder()),
    }
    if bench.against:
        folders[bench.against] = baseline_site(bench.against)
    # A real host has its files compressed before anyone asks.
    for path in (path for folder in folders.values() for path in folder.rglob("*") if path.is_file()):
        gzipped(path)
    return folders


def compared(title, times):
    medians = {name: statistics.median(each) for name, each in times.items()}
    ours = medians.pop(OURS)
    yield Figure(title, ours, "ms")
    for name, time in medians.items():
        yield Figure(f"  against {name}, {time:.0f} ms", ours / time, "×")


def first_visits(bench, rounds, rate=1, network=None):
    def visit(folder, route="#/roll", moment="firstRoll"):
        return partial(time_first_visit, bench, folder, route, moment, rate, network)

    runs = {name: visit(folder) for name, folder in sites(bench).items()}
    times = in_turns(rounds, runs | {"screen": visit(bench.site, "", "firstScreen")})
    yield Figure("First visit to the first screen", statistics.median(times.pop("screen")), "ms")
    yield from compared("First visit to first roll", times)


def restarts(bench, rounds, rate=1):
    phones = {name: go_offline(bench.new_phone(folder)) for name, folder in sites(bench).items()}
    times = in_turns(rounds, {name: partial(time_start, phone, rate) for name, phone in phones.items()})
    screens = {name: [screen for _, screen in each] for name, each in times.items() if each[0][1]}
    yield from compared("Restart to the last screen", screens)
    yield from compared("Restart to first roll", {name: [roll for roll, _ in times[name]] for name in times})


def measure(bench):
    yield from first_visits(bench, rounds=9)
    yield from restarts(bench, rounds=11)

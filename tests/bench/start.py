"""First visits and restarts, beside the baseline commit, a bare bcdice-js page and stock PyScript."""

import statistics
from functools import partial

from bench import peers
from bench.baseline import COMMIT, baseline_site
from bench.kit import Figure, throttle
from browser.phone import Phone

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


def in_turns(rounds, *runs):
    """Each run's results. They take turns, so that a busy moment of the machine falls on all alike."""
    return list(zip(*([run() for run in runs] for _ in range(rounds)), strict=True))


def first_visits(bench, rounds, rate=1, network=None):
    def visit(folder, route="#/roll", moment="firstRoll"):
        return partial(time_first_visit, bench, folder, route, moment, rate, network)

    def target(ratio):
        return ratio if rate == 1 else None

    runs = in_turns(
        rounds,
        visit(bench.site),
        visit(baseline_site()),
        visit(bench.site, "", "firstScreen"),
        visit(peers.bcdice(bench.folder())),
    )
    ours, before, screen, plain = map(statistics.median, runs)
    yield Figure("First visit to first roll", ours, "ms")
    yield Figure(f"First visit against {COMMIT}'s {before:.0f} ms", ours / before, "×", target(0.7))
    yield Figure("First visit to the first screen", screen, "ms")
    yield Figure(
        f"First screen against bcdice-js's first roll, {plain:.0f} ms", screen / plain, "×", target(1.5)
    )


def restarts(bench, rounds, rate=1):
    def target(ratio):
        return ratio if rate == 1 else None

    folders = [bench.site, baseline_site(), peers.bcdice(bench.folder())]
    if rate == 1:
        folders.append(peers.stock_pyscript(bench.folder()))
    phones = [go_offline(bench.new_phone(folder)) for folder in folders]
    runs = in_turns(rounds, *(partial(time_start, phone, rate) for phone in phones))
    ours, before, plain, *stock = (statistics.median(roll for roll, _ in run) for run in runs)
    screen, screen_before = (statistics.median(screen for _, screen in run) for run in runs[:2])
    yield Figure("Restart to first roll", ours, "ms")
    yield Figure(f"Restart against {COMMIT}'s {before:.0f} ms", ours / before, "×", target(1))
    yield Figure(f"Restart against bcdice-js's {plain:.0f} ms", ours / plain, "×", target(5))
    for time in stock:
        yield Figure(f"Restart against stock PyScript's {time:.0f} ms", ours / time, "×", 0.30)
    yield Figure("Restart to the last screen", screen, "ms")
    yield Figure(
        f"Last screen against {COMMIT}'s {screen_before:.0f} ms", screen / screen_before, "×", target(1)
    )
    yield Figure("Last screen against bcdice-js's first roll", screen / plain, "×", target(1.5))


def measure(bench):
    yield from first_visits(bench, rounds=5)
    yield from restarts(bench, rounds=15)

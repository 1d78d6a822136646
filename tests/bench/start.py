"""Offline start to first roll, after a restart of the browser, beside stock PyScript and bcdice-js."""

import statistics

from bench import peers
from bench.kit import Figure, throttle

# Runs before the page does. Times are from the start of navigation to the task after a paint.
STOPWATCH = """
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))));
const when = (selector) => new Promise((resolve) => {
    const observer = new MutationObserver(() => document.querySelector(selector) && resolve(observer.disconnect()));
    observer.observe(document, { subtree: true, childList: true, attributeFilter: ["data-ready"] });
});
window.firstScreen = when("#app > *").then(painted);
window.firstRoll = when("html[data-ready]").then(() => {
    const command = document.querySelector("[data-testid=command]");
    if (command) {
        command.value = "2D6";
        command.dispatchEvent(new Event("input", { bubbles: true }));
        document.querySelector("[data-testid=roll]").click();
    }
    if (!document.querySelector("[data-testid=result]").textContent) throw new Error("nothing was rolled");
    return painted();
});
"""


def go_offline(phone):
    phone.open()
    phone.settle()
    phone.host.stop()
    return phone


def time_start(phone, rate=1):
    """Milliseconds to the first roll, and to the first screen if the page is the app."""
    phone.close_tabs()
    phone.restart()
    page = phone.context.new_page()
    page.add_init_script(STOPWATCH)
    # The browser's own start is not what is being measured.
    page.wait_for_timeout(500)
    throttle(page, rate)
    page.goto(phone.host.url + "#/roll", wait_until="commit")
    return page.evaluate("async () => [await firstRoll, document.getElementById('app') && await firstScreen]")


def measure(bench):
    folders = (bench.site, peers.stock_pyscript(bench.folder()), peers.bcdice(bench.folder()))
    phones = [go_offline(bench.new_phone(folder)) for folder in folders]
    for rate, rounds in ((1, 5), (4, 3)):
        # The three take turns, so that a busy moment of the machine falls on all alike.
        runs = list(zip(*([time_start(phone, rate) for phone in phones] for _ in range(rounds)), strict=True))
        ours, stock, plain = (statistics.median(roll for roll, _ in run) for run in runs)
        screen = statistics.median(screen for _, screen in runs[0])
        note = "" if rate == 1 else f", {rate}× throttled"
        yield Figure(f"First roll{note}", ours, "ms")
        yield Figure(f"Last screen{note}", screen, "ms")
        yield Figure(f"Stock PyScript's first roll{note}", stock, "ms")
        yield Figure(f"bcdice-js's first roll{note}", plain, "ms")
        yield Figure(
            f"First roll against stock PyScript{note}", ours / stock, "×", 0.30 if rate == 1 else None
        )
        yield Figure(f"First roll against bcdice-js{note}", ours / plain, "×", 5 if rate == 1 else None)
        yield Figure(f"Last screen against bcdice-js{note}", screen / plain, "×", 1.5 if rate == 1 else None)
    for phone in phones:
        phone.close_tabs()

"""How soon each sample's forecast is of use in the browser, and whether the page stays responsive."""

from statistics import median

from bench.kit import Figure
from support.tapper import Tapper

# From the change of route: the time at which each margin is first on the screen, and the longest task.
WATCH = """async () => {
    const start = performance.now(), reached = {}, tasks = [0];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)))
        .observe({ type: "longtask" });
    location.hash = "#/forecast";
    while (!reached[0.02]) {
        await new Promise((resolve) => setTimeout(resolve, 50));
        const margin = document.querySelector("[data-testid=forecast]")?.dataset.margin;
        for (const wanted of [1, 0.05, 0.02]) if (margin <= wanted) reached[wanted] ??= performance.now() - start;
    }
    return [reached[1], reached[0.05], reached[0.02], tasks.length - 1, Math.max(...tasks)];
}"""


def measure(bench):
    for game_id in ("coc6", "howling", "cthulhufica"):
        runs = []
        for _ in range(3):
            page = bench.phone.open("#/characters", storage=Tapper.sample(game_id).storage)
            runs.append(page.evaluate(WATCH))
            page.close()
        first, five, two, long_tasks, longest = map(median, zip(*runs, strict=True))
        yield Figure(f"{game_id}: first estimate", first / 1000, "s", at_most=1)
        yield Figure(f"{game_id}: ±5 points", five / 1000, "s", at_most=10)
        yield Figure(f"{game_id}: ±2 points", two / 1000, "s")
        yield Figure(f"{game_id}: tasks over 50 ms", long_tasks, "", at_most=0)
        yield Figure(f"{game_id}: the longest of those", longest, "ms")

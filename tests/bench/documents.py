"""A 40-page PDF, from choosing it to its preview: how long that takes, and how long the page stands still."""

from statistics import median

from bench.kit import Figure
from support.files import Run, column, pdf
from support.tapper import Tapper

PAGES = 40
SENTENCES = (
    "探索者たちは霧の深い坂道をゆっくりと登り、古びた灯台の前にたどり着く。",
    "〈目星〉に成功すると、扉の下に挟まれた手紙に気づく。",
    "中の様子を見た者は、正気度ロール（0/1D4）を行う。",
)
WATCH = """() => { window.watched = new Promise((resolve) => addEventListener("change", () => {
    const start = performance.now();
    const [last, gaps, shown] = [[start], { reading: 0, preview: 0 }, new Set()];
    const frame = () => {
        const now = performance.now();
        const done = document.querySelector("[data-testid=import-confirm]");
        const bar = document.querySelector("[data-testid=import-progress] progress");
        if (bar) shown.add(bar.value);
        const part = done ? "preview" : "reading";
        gaps[part] = Math.max(gaps[part], now - last.at(-1));
        last.push(now);
        // The frame after the preview's first has paid for its layout.
        if (done && gaps.seen) return resolve([now - start, gaps.reading, gaps.preview, shown.size]);
        gaps.seen = Boolean(done);
        requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
}, { once: true, capture: true })) }"""


def page_of(number):
    """Two columns of prose, 1,250 characters, with a heading, a running head and a number."""
    text = "\n".join(["".join(SENTENCES)] * 7)
    furniture = [Run("霧の灯台", 50, 30, 8), Run(f"第{number}の部屋", 50, 120, 16)]
    return [*furniture, *column(text), *column(text, 320), Run(str(number), 290, 820)]


def measure(bench):
    file = {
        "name": "a.pdf",
        "mimeType": "application/pdf",
        "buffer": pdf([page_of(at + 1) for at in range(PAGES)]),
    }
    runs = []
    for _ in range(3):
        page = bench.phone.open("#/import", storage=Tapper.sample("coc6").storage)
        page.evaluate(WATCH)
        page.get_by_test_id("import-file").set_input_files(file)
        runs.append(page.evaluate("watched"))
        page.get_by_role("button", name="テキスト", exact=True).tap()
        assert page.get_by_test_id("import-text").input_value().count("の部屋") == PAGES
        page.close()
    whole, reading, preview, steps = map(median, zip(*runs, strict=True))
    assert steps > 1, "the progress moves"
    yield Figure("A 40-page PDF, the first after a start, to its preview", whole, "ms")
    yield Figure("The longest that the page is still, while it is read", reading, "ms", at_most=250)
    yield Figure("The longest that the page is still, for the preview", preview, "ms", at_most=250)
    yield Figure("Steps of progress shown", steps, "")

"""A scenario's text in the browser: from a paste to the readable document, and moving about in it."""

import re
from pathlib import Path
from statistics import median

from bench.kit import Figure, tap_once
from support.tapper import Tapper

SAMPLE = Path(__file__).parents[1] / "scenario_text/texts/coc6.txt"
PASTE = """(field, text) => {
  const start = performance.now();
  field.value = text;
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  return performance.now() - start;
}"""
"""Playwright's `fill` enters a text as typing, which takes Chromium too long at this size."""
SCROLL = """async () => {
  const view = document.getElementById("document");
  const frame = () => new Promise(requestAnimationFrame);
  const times = [];
  for (let last = await frame(), step = 0; step < 150; step++) {
    view.scrollTop += 100;
    times.push(-last + (last = await frame()));
  }
  return Math.max(...times);
}"""

ROOM = """## 第{n}室
> 扉を開けると、湿った風が頬をなでる。奥で何かが軋んだ。

壁の染みは、**〈目星〉**に成功すれば人の形だと分かる。正気度喪失：0/1D3

- 机には鍵のかかった引き出しがある。こじ開けるならSTR×5。
- 床板を踏み抜いた者は1D4のダメージを受ける。

{more}※この部屋に手がかりはない。長引くようなら、廊下から足音を聞かせて先へ促すこと。

"""
PROSE = "棚には古い帳面が並んでいる。どれも同じ筆跡で、日付だけが十年ぶん飛んでいる。最後の一冊は白紙のままだ。\n\n"


def rooms(length, headings):
    """An ordinary scenario in Markdown."""
    more = PROSE * ((length // headings - len(ROOM.format(n=1000, more=""))) // len(PROSE))
    text = "# 長い館\n\n" + "".join(ROOM.format(n=n, more=more) for n in range(1, headings))
    return text + PROSE * ((length - len(text)) // len(PROSE))


def labelled(length):
    """The sample over and over, under other names: dense with labels, and so far slower to read than prose."""
    body, text = SAMPLE.read_text("utf-8").partition("\n")[2], "宿\n"
    for number in range(length // len(body) + 1):
        text += re.sub(r"(?m)(^■[^（\n]+|(?<=トリガー：「)[^」]+)", rf"\g<1>その{number}", body)
    return text[:length]


def readable_time(bench, text):
    """The first after a start: the paste, Preview, Load and the document's first frame, without the pauses between."""
    page = bench.phone.open("#/import", storage=Tapper.sample("coc6").storage)
    time = page.get_by_test_id("import-text").evaluate(PASTE, text)
    time += tap_once(page, "[data-testid=import-preview]")
    time += tap_once(page, "[data-testid=import-confirm]")
    if not page.get_by_test_id("document").count():
        time += tap_once(page, page.get_by_role("button", name="本文", exact=True))
    page.locator("#document .block").first.wait_for()
    return time


def jump_times(page, rows):
    """Opening the outline, and a jump to a section that has not been drawn before."""
    opening, jumps = [], []
    for row in range(7, rows, rows // 11):
        opening.append(tap_once(page, "[data-testid=outline]"))
        jumps.append(tap_once(page, f".contents li:nth-child({row}) > button"))
    return median(opening), median(jumps)


def measure(bench):
    short = median(readable_time(bench, rooms(50_000, 150)) for _ in range(3))
    yield Figure("50,000 characters from paste to readable, first after a start", short, "ms", at_most=1000)
    opening, jump = jump_times(bench.phone.page, 150)
    yield Figure("Opening a 150-heading outline", opening, "ms")
    yield Figure("A jump in a 150-heading outline", jump, "ms", at_most=100)
    long = readable_time(bench, rooms(300_000, 1500))
    yield Figure("300,000 characters from paste to readable", long, "ms", at_most=6000)
    yield Figure("300,000 characters against 50,000", long / short, "×", at_most=6)
    yield Figure("The longest frame while scrolling them", bench.phone.page.evaluate(SCROLL), "ms")
    dense = readable_time(bench, labelled(50_000))
    yield Figure("50,000 characters of 調査フェイズ labels, likewise", dense, "ms", at_most=1000)

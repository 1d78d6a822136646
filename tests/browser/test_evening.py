"""An ordinary exploration scenario, from the paste to growth, with four investigators and no editor."""

import re
import time
from pathlib import Path

from playwright.sync_api import expect

from browser.fingers import check, dice, hold, tap
from support.tapper import Tapper
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.state import State

SCENARIO = Path(__file__).with_name("evening.md").read_text("utf-8")
PARTY = ("勅使河原 美智子", "アレクサンドラ・ホワイト", "五十嵐 龍之介", "長谷川 さくら")
ARRIVAL, DIARY = "バスを降りると", "十二月三日。"


def table_of_four():
    """Each has HP 12 and SAN 50, and they act in this order. The dice are typed in."""
    state = State()
    for at, name in enumerate(PARTY):
        state = state.enrol(Investigator(name=name, dexterity=14 - at))
    tapper = Tapper(state, "#/session")
    tapper.device.preferences.change(real_dice=True, reminded=int(time.time()))
    return tapper


def jump(page, name):
    page.get_by_test_id("outline").tap()
    page.locator("dialog").get_by_role("button", name=re.compile(f"^{re.escape(name)}")).tap()


def paragraph(page, words):
    return page.locator("#document .block").filter(has_text=words)


def roll(page, words, who, *faces):
    """Two taps: the paragraph's button, and who it is for."""
    paragraph(page, words).locator(".inline-roll").tap()
    page.get_by_test_id("who-rolls").get_by_role("button", name=re.compile(f"^{who}")).first.tap()
    dice(page, *faces)


def give(page, words, who):
    paragraph(page, words).tap()
    page.get_by_test_id("give-bar").get_by_role("button", name=who).tap()
    tap(page, "選択をやめる")


def expect_party(page, hp, san):
    numbers = [re.compile(rf"HP {each[0]}\s*SAN {each[1]}$") for each in zip(hp, san, strict=True)]
    expect(page.get_by_test_id("party-strip").get_by_role("link")).to_have_text(numbers)


def lines_in(page):
    """How each of the scenario's lines that is anywhere in the page begins."""
    html = page.content()
    lines = (line.lstrip(">-| ") for line in SCENARIO.splitlines() if not line.startswith("#"))
    return [line[:6] for line in lines if len(line) > 20 and line[:18] in html]


def read_at_the_seat_of(page, who):
    """What the PC's session screen and folder hold of the scenario."""
    tap(page, "メニュー")
    tap(page, who)
    expect(page.get_by_role("main")).to_contain_text(ARRIVAL)
    home = lines_in(page)
    tap(page, "メニュー")
    tap(page, "手元の資料")
    expect(page.locator("#page-folder")).to_be_visible()
    assert lines_in(page) == home
    assert "潮の客" not in page.content()
    hold(page, "長押しでGMへ")
    tap(page, "セッション", "link")
    expect(page.locator("#page-session")).to_be_visible()
    return home


def test_an_evening_is_run_from_the_document(phone):
    page = phone.open("#/session", storage=table_of_four().storage)
    page.get_by_test_id("import-text").fill(SCENARIO)
    page.get_by_test_id("import-preview").tap()
    expect(page.get_by_role("main")).to_contain_text("何もありません。本文はGMだけが読めます。")
    page.get_by_test_id("import-confirm").tap()
    expect_party(page, hp=(12, 12, 12, 12), san=(50, 50, 50, 50))
    assert "調査フェイズ" not in page.content()

    jump(page, "1. 導入")
    expect(paragraph(page, ARRIVAL)).to_have_class(re.compile("aloud"))
    give(page, ARRIVAL, "全員に見せる")

    jump(page, "2-1. 玄関")
    roll(page, "裸足の足跡", "全員", 10, 80, 20, 90)
    roll(page, "床板を踏み抜いて", "失敗した人", 3, 2)
    expect_party(page, hp=(12, 9, 12, 10), san=(50, 50, 50, 50))
    roll(page, "救急箱で手当て", "アレクサンドラ", 2)
    expect_party(page, hp=(12, 11, 12, 10), san=(50, 50, 50, 50))

    tap(page, "検索")
    page.get_by_label("シナリオを検索").fill("海難")
    tap(page, "海難の記録")
    roll(page, "海難の記録", "五十嵐", 15)
    give(page, DIARY, "五十嵐")
    assert read_at_the_seat_of(page, "五十嵐") == [ARRIVAL[:6], DIARY]
    assert read_at_the_seat_of(page, "長谷川") == [ARRIVAL[:6]]

    jump(page, "3. 地下の貯水槽")
    page = phone.reload()
    expect(page.get_by_role("heading", name="3. 地下の貯水槽")).to_be_in_viewport()
    roll(page, "この光景", "全員", 30, 70, 4, 50, 51, 2)
    expect_party(page, hp=(12, 11, 12, 10), san=(49, 46, 49, 48))
    check(page)

    jump(page, "潮の客")
    tap(page, "卓に出す")
    tap(page, "戦闘", "link")
    tap(page, "戦闘開始")
    for attack, damage in ((10, (5, 30)), (20, (4,))):  # Half its HP calls for a shock roll.
        tap(page, "キック")
        tap(page, "潮の客")
        dice(page, attack)
        tap(page, "ダメージを振る")
        dice(page, *damage)
    tap(page, "戦闘を終える")
    tap(page, "セッション", "link")
    expect(page.get_by_role("heading", name="潮の客").first).to_be_in_viewport()

    jump(page, "報酬")
    tap(page, "シナリオを終える", "link")
    page.get_by_test_id("tick-all").tap()
    page.get_by_label("生還した探索者").check()
    page.get_by_label("貯水槽の顔").check()
    page.get_by_test_id("end-scenario").tap()
    sanity, growth = (6, 5, 4, 3), (99, 7, 99, 7, 5, 99, 3, 99, 3)
    dice(page, *sanity, *growth)
    assert lines_in(page) == [ARRIVAL[:6], DIARY]  # The case file.
    tap(page, "セッション", "link")
    expect_party(page, hp=(12, 12, 12, 12), san=(55, 51, 53, 51))
    for who, skills in {
        "勅使河原": {"目星": 32, "キック": 32, "クトゥルフ神話": 2},
        "アレクサンドラ": {"目星": 25, "キック": 25},
        "五十嵐": {"目星": 28, "図書館": 28},
    }.items():
        tap(page, who, "link")
        for skill, chance in skills.items():
            expect(page.get_by_role("button", name=re.compile(f"^{skill}")).first).to_contain_text(
                f"{chance}%"
            )

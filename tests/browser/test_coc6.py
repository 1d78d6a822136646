from playwright.sync_api import expect

from browser.fingers import check, fill, tap
from support.tapper import Tapper
from takumori.games.coc6.state import State


def roll_by_hand(page, *faces):
    for face in faces:
        page.get_by_label("出目を入力").fill(str(face))
        page.get_by_label("出目を入力").press("Enter")


def test_from_a_new_investigator_to_the_end_of_a_fight(phone):
    page = phone.open("#/characters", storage=Tapper(State()).storage)
    tap(page, "PCを作る")
    fill(page, "名前", "梓")
    tap(page, "すべて振る")
    for label, text in (("POW", "１２"), ("STR", "10"), ("SIZ", "10")):
        page.get_by_label(label, exact=True).tap()
        page.keyboard.type(text)  # It replaces what was rolled.
    check(page)
    tap(page, "次へ")
    tap(page, "芸術")
    check(page)
    tap(page, "次へ")
    tap(page, "芸術")
    page.get_by_label("芸術の専門").fill("俳句")
    tap(page, "60")
    expect(page.get_by_label("芸術（俳句）", exact=True)).to_have_value("60")
    page.get_by_label("技能を探す").press_sequentially("kick")
    fill(page, "キック", "７５％")
    check(page)
    tap(page, "完成")
    check(page)
    tap(page, "このまま完成")
    expect(page.get_by_role("button", name="キック")).to_contain_text("75%")
    tap(page, "SANチェック")
    fill(page, "ほかの減少値（成功/失敗）", "２／２")
    check(page)
    tap(page, "振る")
    expect(page.get_by_test_id("tray")).to_contain_text("60 → 58")
    check(page)

    tap(page, "戦闘", "link")
    tap(page, "エネミーを追加")
    for label, text in (("名前", "鼠"), ("HP", "3"), ("DEX", "1")):
        fill(page, label, text)
    tap(page, "追加")
    tap(page, "戦闘開始")
    tap(page, "メニュー")
    page.get_by_label("実物のダイスを振る").check()
    tap(page, "閉じる")
    page.get_by_test_id("next").tap()
    tap(page, "鼠")
    roll_by_hand(page, 70)
    check(page)

    page = phone.reload()
    tap(page, "回避")
    roll_by_hand(page, 80)
    page.locator(".keypad").get_by_role("button", name="6").tap()
    expect(page.get_by_test_id("tray")).to_contain_text("鼠は")
    tap(page, "戦闘を終える")
    expect(page.get_by_role("button", name="戦闘開始")).to_be_visible()

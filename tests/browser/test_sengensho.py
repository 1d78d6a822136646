from playwright.sync_api import expect

from browser.fingers import check, fill, tap
from support.tapper import Tapper
from takumori.games.sengensho.state import State


def test_from_a_new_character_to_the_end_of_a_fight(phone):
    page = phone.open("#/characters", storage=Tapper(State()).storage)
    tap(page, "PCを作る")
    for label, text in (("名前", "すず"), ("種族", "人間"), ("身体", "３０"), ("財産（円）", "1,000")):
        fill(page, label, text)
    tap(page, "スキルを追加")
    fill(page, "名前", "射撃")
    tap(page, "身体")
    tap(page, "追加")
    tap(page, "戦闘の行動を追加")
    fill(page, "名前", "御札")
    tap(page, "射撃")
    fill(page, "ダメージ式", "２ｄ６＋２０")
    check(page)
    tap(page, "完了")
    tap(page, "完了", "link")
    expect(page.get_by_role("button", name="判定値31")).to_be_visible()
    check(page)

    tap(page, "セッション", "link")
    fill(page, "目標値", "20")
    page.get_by_label("時間をかけてよい").check()
    page.get_by_label("財産を使える").check()
    check(page)
    page.get_by_test_id("call").tap()
    tap(page, "すず")
    check(page)
    page.get_by_test_id("way-slow").tap()
    tap(page, "15円で成功")
    expect(page.get_by_test_id("tray")).to_contain_text("1000 → 985")
    check(page)
    tap(page, "締め切る")

    tap(page, "戦闘", "link")
    tap(page, "エネミーを追加")
    tap(page, "追加")
    tap(page, "戦闘開始")
    tap(page, "すずの宣言を増やす")
    check(page)
    tap(page, "宣言を終える")
    tap(page, "御札")
    expect(page.get_by_test_id("dp-4")).to_contain_text("100%")
    page.get_by_test_id("dp-4").tap()
    check(page)

    page = phone.reload()
    page.get_by_test_id("dp-2").tap()
    tap(page, "ダメージを振る")
    expect(page.get_by_test_id("tray")).to_contain_text("エネミーは倒れた")
    tap(page, "戦闘を終える")
    expect(page.get_by_role("button", name="戦闘開始")).to_be_visible()

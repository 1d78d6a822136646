from playwright.sync_api import expect

from browser.fingers import check, fill, tap
from support.tapper import Tapper
from takumori.games.cthulhufica.state import State


def test_from_a_new_character_to_the_end_of_a_fight(phone):
    page = phone.open("#/characters", storage=Tapper(State()).storage)
    tap(page, "PCを作る")
    fill(page, "名前", "朔")
    fill(page, "肉体", "６")
    fill(page, "白兵", "30")
    tap(page, "アセット")
    tap(page, "アセットを追加")
    for label, text in (("名前", "骨の刃"), ("崩壊値", "65"), ("効果", "ダイス+[LV+1]個。攻撃力+30。")):
        fill(page, label, text)
    page.get_by_label("攻撃を行う").check()
    check(page)
    page.get_by_test_id("read-effect").tap()
    tap(page, "この数値にする")
    tap(page, "完了", "link")
    expect(page.get_by_test_id("check-melee")).to_contain_text("6DX10+30")
    check(page)

    tap(page, "コンボ")
    tap(page, "コンボを組む")
    tap(page, "骨の刃")
    expect(page.get_by_test_id("roll-combo")).to_contain_text("100%")
    tap(page, "コンボを保存")
    fill(page, "コンボ名", "瓦割り")
    tap(page, "保存する")
    tap(page, "閉じる")

    tap(page, "戦闘", "link")
    tap(page, "エネミーを追加")
    fill(page, "行動値", "1")
    tap(page, "追加")
    tap(page, "戦闘開始")
    tap(page, "セットアップを終える")
    page.get_by_test_id("next").tap()
    page.get_by_test_id("act").tap()
    expect(page.get_by_test_id("tray")).to_contain_text("0 → 65%")
    check(page)

    page = phone.reload()
    tap(page, "そのまま受ける")
    tap(page, "ダメージを振る")
    expect(page.get_by_test_id("tray")).to_contain_text("エネミーは倒れた")
    tap(page, "戦闘を終える")
    expect(page.get_by_role("button", name="戦闘開始")).to_be_visible()

from playwright.sync_api import expect

from browser.fingers import check, tap
from support.tapper import Tapper
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.state import State

LIST = """《スキル名》/SL /タイミング/判定/対象/射程/コスト/効果など
《夜目》 /2 /常時 /自動/自身/至近/0 /暗い場所では判定のダイス+LV個。
《耳》 /1 /常時 /自動/自身/至近/0 /〈知覚〉の判定のダイス+1個。"""


def test_a_pasted_offer_changes_the_odds_for_one_roll_or_until_it_is_switched_off(phone):
    page = phone.open("#/characters/pc1/edit", storage=Tapper(State().enrol(Burster(name="朔"))).storage)
    tap(page, "アセット")
    page.get_by_test_id("paste-list").tap()
    page.get_by_test_id("import-text").fill(LIST)
    page.get_by_test_id("import-preview").tap()
    expect(page.get_by_test_id("proposed")).to_contain_text(["スイッチ：☐ ダイス+2", "自動：ダイス+1"])
    check(page)
    tap(page, "2件を取り込む")
    tap(page, "完了", "link")

    tile, offer = page.get_by_test_id("check-perception"), page.get_by_test_id("offer")
    expect(tile).to_contain_text("36%")
    offer.tap()
    expect(tile).to_contain_text("59%")
    check(page)
    tile.tap()
    expect(page.get_by_test_id("tray")).to_contain_text("4DX10")
    expect(tile).to_contain_text("36%")

    offer.tap()
    page.get_by_test_id("keep-offer").tap()
    tile.tap()
    page = phone.reload()
    expect(page.get_by_test_id("keep-offer")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_test_id("check-perception")).to_contain_text("59%")

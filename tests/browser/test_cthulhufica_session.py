"""The sample scenario from pre-play to the ending, offline and with reloads."""

from pathlib import Path

from playwright.sync_api import expect

from browser.fingers import check, hold, tap
from cthulhufica.sessions import questing, sample
from support.scenario_texts import sample_text
from support.tapper import Tapper
from takumori.games.cthulhufica.state import State
from takumori.scenario_text.scenarios import from_text


def step(page):
    page.get_by_test_id("next").tap()


def play_until(page, words):
    """The dice are the browser's own, so this takes whichever step the screen offers."""
    for _ in range(80):
        if not page.get_by_test_id("next").count():
            quests = page.locator(".leading .quests .button:has(.chance)")
            if quests.count():
                quests.first.tap()
            else:
                tap(page, "ほかのシーン")
                tap(page, "クエストなしのドラマシーン")
        elif words in page.get_by_test_id("next").inner_text():
            return
        else:
            step(page)
    raise AssertionError(f"never reached {words}")


def test_the_sample_from_preplay_to_the_ending(phone):
    page = phone.open("#/session", storage=Tapper.sample("cthulhufica").storage)
    phone.settle()
    phone.host.stop()
    check(page)
    tap(page, "アイテムと経験点")
    tap(page, "中古のバイク")
    tap(page, "投光器")
    expect(page.locator("dialog")).to_contain_text("残り常備化P 2")
    tap(page, "閉じる")
    play_until(page, "第1サイクルへ")
    step(page)

    page = phone.reload()
    check(page)
    tap(page, "パス")
    tap(page, "眠り続ける人々")
    tap(page, "灰谷の登場")
    tap(page, "舞台")
    tap(page, "1D12で決める")
    page.get_by_test_id("pc3").tap()
    tap(page, "コラプスブースト")
    check(page)
    page.get_by_test_id("roll").tap()
    check(page)
    step(page)

    page = phone.reload()
    page.get_by_test_id("pc3").tap()
    tap(page, "Rハンドアウトを開示する")
    play_until(page, "ハンドアウトシーン")
    step(page)
    expect(page.locator("main")).to_contain_text("雨の螺旋階段")
    step(page)

    tap(page, "秘密")
    check(page)
    tap(page, "PC2に見せる")
    expect(page.locator("main")).to_contain_text("五十年前に廃業した鋳物工場")
    assert "今夜は「三」" not in page.content()
    check(page)
    tap(page, "ギブアップ")
    page = phone.reload()
    tap(page, "再開する")
    hold(page, "長押しでGMへ")
    tap(page, "進行")

    play_until(page, "驚異判定")
    check(page)
    play_until(page, "戦闘開始")
    step(page)
    expect(page.locator("main")).to_contain_text("鐘楼の主")
    page = phone.reload()
    tap(page, "GM操作")
    tap(page, "戦闘を終")
    expect(page.get_by_test_id("where")).to_contain_text("バックトラック")
    for number, amount in enumerate(("10D10+200", "３００", "300")):
        field = page.get_by_label("下げる量").nth(number)
        field.fill(amount)
        field.blur()
        tap(page, "バックトラック")
    check(page)
    step(page)
    page.get_by_label("エンディング").fill("朝の鐘は、十二回で止まった。")
    page.get_by_label("エンディング").blur()
    step(page)
    expect(page.locator("main")).to_contain_text("ロストしたPCはいません")

    page = phone.reload()
    tap(page, "記録を読む")
    expect(page.locator("main")).to_contain_text("朝の鐘は、十二回で止まった。")
    expect(page.locator(".collapse-chart polyline")).to_have_count(3)
    check(page)


def test_six_pcs_fit_the_grid_and_the_editors_dock_keeps_to_one_line(phone):
    state = sample()
    app = Tapper(questing(state.enrol(*state.pcs)), "#/session").tap("秘密")
    page = phone.open("#/session", storage=app.storage)
    check(page)
    assert page.get_by_role("button", name="眠り続ける人々", exact=True).bounding_box()["width"] > 300
    assert page.locator(".knowledge td > button").first.bounding_box()["width"] >= 44
    page = phone.open("#/session/quests/canal", storage=app.storage)
    assert page.locator("#dock").bounding_box()["height"] < 88


def test_a_pasted_scenario_is_played_to_its_end_and_exported_the_same(phone):
    text, party = sample_text("cthulhufica"), Tapper(State().enrol(*sample().pcs[:2]), "#/session")
    page = phone.open("#/import", storage=party.storage)
    page.get_by_test_id("import-text").fill(text)
    for control in ("import-preview", "import-confirm", "next"):
        page.get_by_test_id(control).tap()
    expect(page.get_by_test_id("where")).to_contain_text("オープニング")

    play_until(page, "戦闘開始")
    expect(page.locator("main")).to_contain_text("機関庫の扉が開く。")
    step(page)
    expect(page.locator("main")).to_contain_text("車掌")
    tap(page, "GM操作")
    tap(page, "戦闘を終")
    play_until(page, "セッションを終える")
    step(page)
    expect(page.get_by_test_id("where")).to_contain_text("セッション終了")

    page.locator("main").get_by_role("button", name="シナリオ", exact=True).tap()
    check(page)
    with page.expect_download() as download:
        page.get_by_test_id("export-text").tap()
    exported = Path(download.value.path()).read_bytes()
    assert from_text(exported, "cthulhufica").file == from_text(text, "cthulhufica").file


def test_a_form_starts_short_on_a_phone(phone):
    app = Tapper(sample(), "#/session")
    page = phone.open("#/session", storage=app.storage)
    scenario = app.state.session.scenario
    for piece in (
        scenario.handouts[-1],
        scenario.quests[0],
        scenario.prizes[0],
        scenario.npcs[-1],
        scenario.triggers[0],
    ):
        page.evaluate("route => { location.hash = route }", f"#/session/{piece.id_prefix}s/{piece.id}")
        expect(page.locator("main input").first).to_have_value(piece.name)
        check(page)
        assert page.locator(".book-editor").bounding_box()["height"] < 900, piece.key

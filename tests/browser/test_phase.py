"""The 調査フェイズ in a real browser: playing the sample, and writing a phase."""

from playwright.sync_api import expect

from browser.fingers import check, fill
from investigation.wordings import playing
from support.scenario_texts import sample_text
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.games.coc6.game import GAME
from takumori.scenario_text.scenarios import from_text
from takumori.systems.investigation.model import Session


def tap(page, name, *, exact=False):
    scope = page.get_by_role("dialog") if page.get_by_role("dialog").count() else page
    scope.get_by_role("button", name=name, exact=exact).first.tap()


def unfold(page, title):
    fold = page.locator("details", has=page.locator("summary", has_text=title)).first
    if fold.get_attribute("open") is None:
        fold.locator("summary").tap()


def faces(page, typed):
    """Answer the prompt for real dice."""
    field = page.get_by_label("出目を入力")
    field.fill(typed)
    field.press("Enter")
    expect(field).to_have_count(0)


def play_forced_scene(page):
    page.get_by_test_id("forced").tap()
    tap(page, "シーンを始める")
    faces(page, "2 2 2 2")


def investigate(page, item, typed):
    """Two taps, with whoever is next and their best skill."""
    page.locator(".lead-card", has_text=item).tap()
    page.locator(".roll-row button").first.tap()
    faces(page, typed)


def spring_trap(page, typed):
    page.get_by_test_id("drama").tap()
    check(page)
    page.get_by_test_id("spring").tap()
    faces(page, typed)


def test_the_sample_is_played_to_the_end_offline(phone):
    tapper = Tapper.sample("coc6", "#/session")
    tapper.device.preferences.change(real_dice=True)
    page = phone.open("#/session", storage=tapper.storage)
    phone.settle()
    phone.host.stop()
    page.get_by_test_id("start-phase").tap()

    # Round 1: a chain of specials, with a reload in the middle.
    investigate(page, "澪の泊まっていた部屋", "1")
    investigate(page, "野帳の走り書き", "1")
    page = phone.reload()
    expect(page.get_by_test_id("extra")).to_be_visible()
    check(page)
    investigate(page, "移転集落の古老", "1")
    tap(page, "見送る")
    page.get_by_test_id("drama").tap()
    expect(page.get_by_role("dialog")).to_contain_text("ペットボトルが四十本")
    tap(page, "ドラマシーンを終える")
    page.locator("#dock").get_by_role("button", name="支援").tap()
    page.locator(".roll-row button").first.tap()
    faces(page, "20")
    investigate(page, "水位記録", "1")
    expect(page.locator("main")).not_to_contain_text("第2ラウンド")
    investigate(page, "湖底の足跡", "25")
    spring_trap(page, "1")

    # The trigger forces a scene, whose fight runs in the tracker.
    play_forced_scene(page)
    expect(page.get_by_test_id("round")).to_be_in_viewport()
    check(page)
    tap(page, "戦闘にする")
    expect(page.locator("#page-combat")).to_contain_text("乾いた村人")
    tap(page, "GM操作")
    tap(page, "戦闘を終")
    tap(page, "シーンを終える")
    expect(page.get_by_test_id("round")).to_contain_text("第2ラウンド")
    expect(page.locator(".leads")).to_contain_text("診療所に並ぶ人々")

    tap(page, "志乃の蔵")
    tap(page, "シーンを終える")
    investigate(page, "借雨帳", "1")
    investigate(page, "借雨帳", "25")
    spring_trap(page, "2")
    while not page.get_by_role("button", name="フェイズを終える").count():
        tap(page, "パス")
    tap(page, "フェイズを終える")
    tap(page, "適用する")

    page.get_by_test_id("start-phase").tap()
    play_forced_scene(page)
    tap(page, "シーンを終える")
    investigate(page, "証文", "1")
    while not page.get_by_test_id("forced").count():
        tap(page, "パス")
    play_forced_scene(page)
    tap(page, "シーンを終える")
    tap(page, "フェイズを終える")
    expect(page.locator("main")).to_contain_text("すべてのフェイズが終わりました")

    tap(page, "プレイヤーに見せる")
    expect(page.locator(".case-file")).to_contain_text("人で返せとは、どこにも書いていない")
    assert "半鐘の銘文" not in page.content()
    assert "数を逆さに" not in page.content()
    check(page)


def test_a_small_phase_is_written_and_played(phone):
    table = replace(GAME.sample("ja")[1], session=Session())
    page = phone.open("#/session", storage=Tapper(table, "#/session").storage)
    tap(page, "書く・取り込む")
    tap(page, "フェイズを追加")
    fill(page, "フェイズ名", "空き家")

    def add_item(name, skill):
        tap(page, "調査項目を追加")
        fill(page, "項目名", name)
        tap(page, "技能を選ぶ")
        tap(page, skill, exact=True)
        tap(page, "完了")

    add_item("地下室", "聞き耳")
    unfold(page, "公開条件")
    page.get_by_label("最初は非公開").check()
    page.get_by_role("link", name="完了").tap()
    tap(page, "つながりと注意")
    expect(page.locator("main")).to_contain_text("「地下室」にたどり着く方法がありません。")
    tap(page, "項目とシーン")

    add_item("床板", "目星")
    fill(page, "情報内容", "一枚だけ新しい。")
    unfold(page, "効果")
    tap(page, "トリガーを追加")
    tap(page, "地下室")
    check(page)
    tap(page, "完了")
    check(page)
    page.get_by_role("link", name="完了").tap()
    tap(page, "つながりと注意")
    expect(page.locator("main")).to_contain_text("問題は見つかりませんでした。")
    expect(page.locator(".plot ul")).to_contain_text("地下室")

    page.get_by_role("link", name="完了").tap()
    tap(page, "調査", exact=True)
    page.get_by_test_id("start-phase").tap()
    expect(page.locator(".lead-card")).to_have_count(1)
    tap(page, "床板")
    check(page)
    tap(page, "KPの裁定")
    tap(page, "0", exact=True)
    expect(page.locator(".lead-card")).to_contain_text("地下室")


def test_a_pasted_scenario_is_played_to_its_end_and_exported_the_same(phone):
    text, sample = sample_text("coc6"), GAME.sample("ja")[1]
    tapper = Tapper(replace(sample, characters=sample.pcs, session=Session()), "#/session")
    tapper.device.preferences.change(real_dice=True)
    page = phone.open("#/session", storage=tapper.storage)
    page.get_by_test_id("import-text").fill(text)
    for button in ("import-preview", "import-confirm", "start-phase"):
        page.get_by_test_id(button).tap()
    expect(page.locator(".lead-card")).to_have_count(9)

    investigate(page, "圭介の部屋", "1")
    investigate(page, "圭介の手帳", "1")
    tap(page, "見送る")
    expect(page.locator(".leads")).to_contain_text("逆さの祝詞")
    while not page.get_by_role("button", name="アクション不要").count():
        tap(page, "パス")
    expect(page.locator(".leads")).to_contain_text("浜に上がったもの")
    tap(page, "アクション不要")
    expect(page.locator("main")).to_contain_text("深きもの ×3")
    check(page)
    tap(page, "戦闘にする")
    expect(page.locator("#page-combat")).to_contain_text("深きもの C")
    tap(page, "GM操作")
    tap(page, "戦闘を終")
    tap(page, "シーンを終える")
    tap(page, "フェイズを終える")
    tap(page, "適用する")
    expect(page.get_by_role("button", name="免除する")).to_have_count(1)
    tap(page, "免除する")
    expect(page.locator("main")).to_contain_text("すべてのフェイズが終わりました")

    tap(page, "シナリオ", exact=True)
    check(page)
    with page.expect_download() as download:
        page.get_by_test_id("export-text").tap()
    assert from_text(download.value.path().read_bytes(), "coc6").file == from_text(text, "coc6").file

    for name in ("逆さの祝詞", "岬の洞"):
        page.evaluate("location.hash = '#/scenario'")
        page.get_by_role("button", name="調査フェイズ").tap()
        page.get_by_role("button", name=name).tap()
        expect(page.locator("h1")).to_contain_text(name)
        assert page.locator(".book-editor").bounding_box()["height"] < 900
        check(page)


def test_offers_and_switches_fit_a_phone(phone):
    lines = (
        "補正：HO1は+20%（夜間のみ）\nボーナス：クライマックス戦闘での〈回避〉に+10%\n"
        "トラップ：満潮の海を泳いで渡ることになり、全員が2点のダメージ、またはMPを1失う"
    )
    tapper = Tapper(playing(lines), "#/session")
    tapper.device.preferences.change(real_dice=True)
    page = phone.open("#/session", storage=tapper.storage, size=(360, 740))
    page.locator(".lead-card", has_text="甲").tap()
    page.get_by_test_id("offer").tap()
    expect(page.locator(".roll-row")).to_contain_text("80%")
    check(page)
    page.locator(".roll-row button").first.tap()
    faces(page, "75")
    page.get_by_test_id("drama").tap()
    page.get_by_test_id("spring").tap()
    expect(page.get_by_test_id("take-offer")).to_have_count(2)
    check(page)
    page.get_by_test_id("take-offer").first.tap()
    expect(page.get_by_test_id("take-offer")).to_have_count(0)
    page.goto(page.url.replace("#/session", "#/characters/pc1"))
    page.get_by_test_id("offer").tap()
    expect(page.get_by_role("button", name="回避 70%")).to_be_visible()
    check(page)

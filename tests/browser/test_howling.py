"""The main job: a group makes its characters, goes offline, and plays a whole fight by taps."""

from playwright.sync_api import expect

from browser.fingers import check, tap
from support.howling import fight, foe, pc
from support.play import with_character
from support.tapper import Tapper

MOST_TURNS = 60


def fill(page, **fields):
    for label, text in fields.items():
        field = page.get_by_label(label, exact=True).last
        field.tap()
        field.fill(text)
        field.blur()


def make_pc(page, name, initiative, weapon, kind):
    tap(page, "PCを作る")
    fill(page, 名前=name, 肉体="５", 感覚="5", 最大HP="200", 行動値=initiative)
    tap(page, "装備品を追加")
    fill(page, 名前=weapon, 攻撃力="4")
    tap(page, kind)
    tap(page, "完了")


def leave_sheet(page):
    tap(page, "完了", "link")
    expect(page.get_by_test_id("check-body")).to_contain_text("5個")
    check(page)
    tap(page, "キャラクター", "link")


def attack(page, target=0):
    page.get_by_test_id("attack").tap()
    page.get_by_test_id("target").nth(target).tap()


def field(page):
    return page.locator(".battlefield").inner_text()


def test_a_whole_fight_offline_with_an_undo_and_a_reload(new_phone):
    phone = new_phone()
    page = phone.open("#/characters")
    page.get_by_test_id("new-howling").tap()
    make_pc(page, "茜", "9", "太刀", "近接武器")
    tap(page, "スキルを追加")
    fill(page, 名前="見切り", コスト="4")
    page.get_by_label("タイミング").select_option(label="リアクション")
    tap(page, "数値を追加")
    fill(page, 量="2")
    check(page)
    tap(page, "完了")
    check(page)
    tap(page, "完了")
    leave_sheet(page)
    make_pc(page, "律", "8", "弓", "射撃武器")
    leave_sheet(page)
    tap(page, "エネミーを追加")
    fill(page, 名前="犬", HP="25", 体数="2")
    tap(page, "追加")

    phone.settle()
    phone.host.stop()
    phone.restart()
    page = phone.open("#/combat")
    tap(page, "戦闘開始")
    for line in ("前衛", "前衛", "後衛", "前衛"):
        page.locator("#dock").get_by_role("button", name=line).tap()
    expect(page.locator(".area.ours")).to_contain_text("律")
    check(page)

    before = field(page)
    page.get_by_test_id("attack").tap()
    expect(page.get_by_test_id("target").first).to_contain_text("期待値")
    check(page)
    page.get_by_test_id("target").first.tap()
    expect(page.get_by_test_id("report")).to_contain_text("茜の太刀 → 犬 A")
    assert field(page) != before
    check(page)
    tap(page, "取り消す")
    assert field(page) == before

    for _ in ("茜", "律", "犬 A"):
        attack(page)
    waiting = field(page)
    page = phone.reload()
    assert field(page) == waiting
    check(page)
    tap(page, "見切り")
    expect(page.get_by_test_id("report")).to_contain_text("茜の回避")

    for _ in range(MOST_TURNS):
        if not page.get_by_test_id("attack").count():
            break
        attack(page)
    expect(page.locator("main")).to_contain_text("味方の勝利")
    check(page)
    tap(page, "セッション", "link")
    expect(page.get_by_role("link", name="茜")).to_contain_text("2/6")
    tap(page, "休憩シーン")
    expect(page.get_by_role("link", name="茜")).to_contain_text("6/6")


def test_the_report_leaves_twelve_fighters_in_view(phone):
    state = fight(*[pc()] * 5, *[foe()] * 7)
    for hero in state.characters:
        behind = hero.id in ("pc2", "pc3", "pc4", "pc5", "npc7")
        state = with_character(state, hero.id, place="rear" if behind else "front")
    page = phone.open("#/combat", storage=Tapper(state).storage)
    page.get_by_test_id("attack").tap()
    page.get_by_test_id("target").first.tap()
    report, field = page.get_by_test_id("report").bounding_box(), page.locator(".battlefield").bounding_box()
    assert field["y"] + field["height"] <= report["y"]

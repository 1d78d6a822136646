"""Two sessions of one campaign, a week apart, in each game that has growth."""

import time

from playwright.sync_api import expect

from browser.test_cthulhufica_session import check, play_until, step, tap
from browser.test_phase import faces, fill, investigate
from support.campaigns import WEEK
from support.tapper import Tapper
from takumori.saves.scenario import write_scenario
from takumori.scenario.loading import scenario_of


def load_next(page, tapper):
    data = write_scenario(tapper.state.game_id, scenario_of(tapper.state))
    tap(page, "次のシナリオへ", "link")
    page.get_by_test_id("import-file").set_input_files(
        {"name": "next.json", "mimeType": "application/json", "buffer": data}
    )
    page.get_by_test_id("import-confirm").tap()


def a_week_later(phone, page):
    """Returns the page once the recap has been opened."""
    page.add_init_script(f"{{ const now = Date.now; Date.now = () => now() + {WEEK * 1000}; }}")
    page.evaluate("location.hash = '#/roll'")
    page = phone.reload()
    expect(page.get_by_test_id("recap-offer")).to_contain_text("7日")
    tap(page, "前回のあらすじ")
    check(page)
    return page


def test_two_sessions_of_call_of_cthulhu(phone):
    tapper = Tapper.sample("coc6", "#/session")
    tapper.device.preferences.change(real_dice=True, reminded=int(time.time()))
    page = phone.open("#/session", storage=tapper.storage)
    for name in ("一夜目", "二夜目"):
        page.get_by_test_id("start-phase").tap()
        investigate(page, "澪の泊まっていた部屋", "6")
        tap(page, "シナリオを終える", "link")
        fill(page, "シナリオ名", name)
        page.get_by_test_id("tick-all").tap()
        expect(page.get_by_test_id("prospects")).to_contain_text("〜")
        check(page)
        page.get_by_test_id("end-scenario").tap()
        page.get_by_label("出目を入力").fill("100")
        page.get_by_label("出目を入力").press("Enter")
        faces(page, "4")
        expect(page.locator(".role").filter(has_text="→")).to_have_count(1)
        check(page)
        if name == "一夜目":
            page = a_week_later(phone, page)
            expect(page.get_by_test_id("recap")).to_contain_text("澪の泊まっていた部屋")
            tap(page, "セッションへ")
            load_next(page, tapper)
            session = tapper.state.session
            for at, slot in enumerate(session.scenario.slots):
                who = next(tapper.state.get(each.who) for each in session.cast if each.slot == slot.id)
                page.locator("main .field").nth(at).get_by_role("button", name=who.title).tap()
    page.evaluate("location.hash = '#/campaign'")
    check(page)
    tap(page, "一夜目", "link")
    expect(page.get_by_test_id("episode")).to_contain_text("澪の泊まっていた部屋")


def test_two_sessions_of_cthulhufica(phone):
    tapper = Tapper.sample("cthulhufica", "#/session")
    page, pc = phone.open("#/session", storage=tapper.storage), tapper.state.pcs[0]
    for name in ("一夜目", "二夜目"):
        play_until(page, "戦闘開始")
        step(page)
        tap(page, "GM操作")
        tap(page, "戦闘を終")
        play_until(page, "セッションを終える")
        step(page)
        page.locator("#dock").get_by_role("link", name="シナリオを終える").tap()
        fill(page, "シナリオ名", name)
        fill(page, "経験点", "12")
        tap(page, "開始前に戻す")
        check(page)
        page.get_by_test_id("end-scenario").tap()
        expect(page.get_by_test_id("episode")).to_contain_text("得た経験点")
        check(page)
        if name == "一夜目":
            page = a_week_later(phone, page)
            expect(page.get_by_test_id("recap")).to_contain_text("第1サイクル")
            tap(page, "セッションへ")
            load_next(page, tapper)
            tap(page, "アイテムと経験点")
            page.get_by_label("成長させる項目（+1）").select_option(label=f"肉体 {pc.body} → {pc.body + 1}")
            fill(page, "使う経験点", "10")
            tap(page, "経験点を使う")
            tap(page, "閉じる")
    page.evaluate(f"location.hash = '#/characters/{pc.id}'")
    tap(page, "経歴", "link")
    expect(page.get_by_test_id("history").locator("h2")).to_have_text(["二夜目", "一夜目"])
    expect(page.get_by_test_id("history")).to_contain_text(f"肉体 {pc.body} → {pc.body + 1}")
    check(page)

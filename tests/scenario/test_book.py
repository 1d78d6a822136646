import json
from pathlib import Path
from random import Random

import pytest

from scenario.books import CHECKS, GAMES, with_book
from support.canaries import given_in_any_game, planted, play_watched
from support.tapper import Tapper, player_html
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.dice.sources import RandomDice
from takumori.engine.book import Book, Handout
from takumori.engine.edits import Remove
from takumori.engine.events import PLAYERS
from takumori.engine.game import load_game
from takumori.saves.scenario import read_scenario, write_scenario
from takumori.scenario.handouts import DealHandout, folder_of
from takumori.scenario.loading import PutScenario, scenario_of
from takumori.scenario.npcs import BringOn
from takumori.scenario.rules import scenario_rules

every_game = pytest.mark.parametrize("game_id", GAMES)


def reading(game_id):
    return Tapper(with_book(game_id), "#/session").tap("シナリオを読む")


def roll_for_all(tapper):
    """The handouts in the text have a 全員 of their own."""
    return tapper.press(
        next(e for e in tapper.find("who-rolls").walk() if e.tag == "button" and "全員" in e.name)
    )


def do(tapper, *commands):
    for command in commands:
        tapper.device.orders.do(command)
    return tapper.draw()


def heard(tapper, viewer):
    entries = tapper.table.entries(viewer)
    return " ".join(event.text.render("ja") for entry in entries for event in entry.events)


def folder(state, viewer):
    return Tapper(state, "#/folder", viewer=viewer).text


@every_game
def test_the_text_rolls_by_a_tap_and_stays_open(game_id):
    tapper = reading(game_id).faces(4).tap("１ｄ６＋２")
    assert tapper.device.feedback.result.events[0].roll.total == 6
    tapper = roll_for_all(reading(game_id).tap(CHECKS[game_id]))
    named = {who for event in tapper.device.feedback.result.events for who in event.who}
    assert named == {pc.id for pc in tapper.state.pcs}
    assert "船が着く" in tapper.text
    assert "who-rolls" not in tapper.html
    assert tapper.frame.route == "#/session"


@every_game
def test_a_secret_roll_tells_players_nothing(game_id):
    tapper = reading(game_id).tap("シナリオの操作").fill("シークレットで振る", True).tap("閉じる")
    roll_for_all(tapper.tap(CHECKS[game_id])).tap("１ｄ６＋２")
    assert heard(tapper, "gm")
    assert not heard(tapper, "pc1")


def test_a_search_ignores_kana_and_reaches_handouts_and_mechanics():
    tapper = reading("coc6").tap("検索")

    def search(words):
        return tapper.fill("シナリオを検索", words)

    assert ">カガリビ</mark>" in search("かがりび").tap("岬の洞").html
    assert "<b>太字" not in tapper.html
    tapper.tap("検索")
    assert "旧友 · 秘密" in search("着信　無視").text
    item = tapper.state.session.scenario.phases[0].items[0]
    assert item.name in search(item.content[:8]).text
    assert "見つかりません" in search("(((").text
    assert item.content[-8:] in search(item.content[:8]).tap(item.name).text


@every_game
def test_a_handout_is_dealt_shown_and_taken_back(game_id):
    tapper = reading(game_id)
    first = tapper.state.pcs[0].title
    tapper.tap(first, 1)
    assert "着信を無視" in folder(tapper.state, "pc1")
    assert "黒幕" not in folder(tapper.state, "pc1")
    assert "旧友" in heard(tapper, "pc1")
    assert "旧友" not in folder(tapper.state, "pc2") + folder(tapper.state, PLAYERS) + heard(tapper, "pc2")
    tapper.tap("全員", 0)
    assert "大学の同期" in folder(tapper.state, "pc2")
    assert "着信を無視" not in folder(tapper.state, "pc2")
    assert load_game(game_id).view(tapper.state, "pc2").book.handouts[0].picture == "abc"
    tapper.tap("全員", 0).tap(first, 0)
    assert "旧友" not in folder(tapper.state, "pc1") + heard(tapper.reload(), "pc1")


@every_game
def test_an_undealt_book_changes_no_players_screen(game_id):
    state = with_book(game_id)
    bare = replace(state, book=Book(), book_sheets=())
    for route in ("#/session", "#/folder", "#/scenario", "#/scenario/chapters/chapter1"):
        assert player_html(state, route, "pc1") == player_html(bare, route, "pc1")


@every_game
def test_no_marker_of_the_book_reaches_a_seat_that_was_not_dealt_it(game_id):
    state = with_book(game_id)
    state = replace(state, book=planted(state.book))

    def dealing(state, random):
        for handout in state.book.handouts:
            for share in ("none", "public", "both") * 3:
                yield DealHandout(handout.id, random.choice([PLAYERS, "pc1", "pc2"]), share)
        yield PutScenario.of(scenario_of(state), revised=random.random() < 0.7)

    watch = play_watched(state, given_in_any_game, 1, 40, weight=lambda command: 0, extra=dealing)
    assert watch.allowed("pc1")


def test_the_folder_holds_each_games_own_papers():
    from takumori.systems.investigation.model import ItemProgress, PhaseRun, Progress

    state = with_book("coc6")
    phase = state.session.scenario.phases[0]
    progress = Progress(
        PhaseRun(phase.id, 3, leads=(ItemProgress(phase.items[0].id, opened=1, opener="pc1"),))
    )
    view = load_game("coc6").view(replace(state, session=replace(state.session, progress=progress)), "pc1")
    assert [paper.text for paper in folder_of(view, "pc1")] == [phase.items[0].content]

    from takumori.games.cthulhufica.session.model import Fact

    state = with_book("cthulhufica")
    scenario, session = state.session.scenario, state.session
    quest = scenario.quests[0]
    progress = replace(session.progress, stage="quest", facts=(Fact(quest.key, ("pc1",)),))
    state = replace(state, session=replace(session, progress=progress))
    for words in (quest.secret, scenario.handouts[0].purpose):
        assert words in folder(state, "pc1")
        assert words not in folder(state, "pc2")


@every_game
def test_the_file_carries_the_book_and_whole_sheets(game_id):
    state = with_book(game_id)
    data = write_scenario(game_id, scenario_of(state))
    tapper = Tapper(route="#/import").fill("import-file", ("s.json", data)).tap("import-confirm")
    assert scenario_of(tapper.state) == scenario_of(state)
    assert tapper.state.era == 1
    tapper.tap("シナリオを読む").tap("深きものを卓に出す")
    assert [(c.name, c.origin, c.copies) for c in tapper.state.characters] == [
        (f"深きもの {letter}", "sheet1", 1) for letter in "ABC"
    ]
    assert not load_game(game_id).view(tapper.state, PLAYERS).characters[0].origin


@pytest.mark.parametrize("change", [{"veiled": True}, {"id": ""}, {"copies": 0}])
def test_a_faulty_sheet_is_refused_with_its_place(change):
    document = json.loads(write_scenario("howling", scenario_of(with_book("howling"))))
    document["sheets"][0].update(change)
    with pytest.raises(Error, match=r"sheets\[0\]"):
        read_scenario(json.dumps(document), "howling")


@every_game
def test_a_revision_keeps_deals_by_name_and_a_new_scenario_drops_them(game_id):
    tapper = do(
        Tapper(with_book(game_id), "#/scenario"), DealHandout("paper1", "pc1", "both"), BringOn("sheet1")
    )
    file = scenario_of(tapper.state)
    handouts = (
        Handout("paper1", "医師", "代診医だ。", "鱗を預かった。"),
        Handout("paper2", "旧友", "大学の同期だ。", "新しい秘密"),
    )
    file = replace(file, book=Book(handouts=handouts), sheets=(replace(file.sheets[0], id="sheet7"),))
    data = ("s.json", write_scenario(game_id, file))
    seen = folder(tapper.fill("revise-scenario", data).tap("プレイヤーへの変更").state, "pc1")
    assert "新しい秘密" in seen
    assert "鱗を預かった" not in seen
    assert (tapper.state.era, tapper.state.characters[-1].origin) == (0, "sheet1")
    assert [sheet.id for sheet in tapper.state.book_sheets] == ["sheet1"]
    tapper.go("#/scenario").fill("import-scenario", data)
    assert (tapper.state.era, tapper.state.deals, tapper.state.characters[-1].origin) == (1, (), "")


def test_a_deleted_handout_passes_its_holders_to_no_other():
    tapper = Tapper(with_book("howling"), "#/scenario")
    do(tapper, DealHandout("paper2", "pc1", "both"), Remove(("book", "handouts", "paper2")))
    assert "真相" not in folder(tapper.tap("ハンドアウトを追加").fill("秘密", "真相").state, "pc1")


@every_game
def test_everything_is_written_in_forms(game_id):
    tapper = Tapper(load_game(game_id).state(), "#/scenario").fill("シナリオ名", "題")
    tapper.tap("本文を追加").fill("import-text", "## 一\n二").tap("import-to-forms")
    tapper.tap("NPC・エネミーを追加").tap("追加").fill("名前", "鬼").fill("登場する数", "2").tap("複製")
    file = scenario_of(tapper.reload().state)
    assert (file.name, file.book.chapters[-1].text) == ("題", "二")
    assert [(each.id, each.name, each.copies) for each in file.sheets] == [
        ("sheet1", "鬼", 2),
        ("sheet2", "鬼", 2),
    ]
    assert not tapper.state.characters
    assert not heard(tapper, PLAYERS)


def test_a_games_own_commands_and_dialogs_edit_a_sheet():
    tapper = Tapper(with_book("coc6"), "#/scenario/sheets/sheet1")
    people = tapper.state.characters
    tapper.tap("技能").tap("目星").fill("成長", "7").tap("武器・所持品").tap("武器を追加").fill(
        "ダメージ", "2D6"
    )
    sheet = tapper.state.book_sheets[0]
    assert (sheet.skill("目星").growth, sheet.weapons[-1].damage) == (7, "2D6")
    assert tapper.state.characters == people


def test_an_npc_that_the_file_would_lack_is_named_and_saved():
    state = Tapper.sample("cthulhufica").state
    boss = replace(state.characters[-1], name="通りすがり", origin="")
    tapper = Tapper(state.enrol(boss), "#/scenario")
    assert "ファイルに入りません" in tapper.text
    assert tapper.tap(f"{boss.name}をシナリオに保存").state.book_sheets[-1].assets == boss.assets


@every_game
def test_random_taps_break_nothing(game_id):
    away = ("#/roll", "#/characters", "#/combat", "#/session")
    Tapper(with_book(game_id), "#/scenario/sheets/sheet1").monkey(1, 40, away)
    reading(game_id).monkey(2, 40, away)


def test_the_manuals_example_is_a_scenario():
    page = (Path(__file__).parents[2] / "docs/playing/scenarios.md").read_text(encoding="utf-8")
    file = read_scenario(page.split("```json")[1].split("```")[0], "howling")
    assert (file.name, file.sheets[0].copies) == ("霧の駅", 2)


def test_another_scenario_is_refused_as_a_revision():
    assert PutScenario(book=Book("別の話"), revised=True).refusal(with_book("coc6"))


@pytest.mark.parametrize("game_id", ["coc6", "coc7", "cthulhufica"])
def test_play_goes_on_after_a_revision(game_id):
    game, state, random = load_game(game_id), with_book(game_id), Random(3)
    dice = RandomDice(random)
    for _ in range(30):
        state = game.apply(state, random.choice(game.legal(state)), dice)[0]
    file = scenario_of(state)
    assert game.apply(state, PutScenario.of(file, revised=True), dice)[0].session == state.session
    emptied = PutScenario(scenario_rules(game.id).kind(file.name), revised=True)
    state = game.apply(state, emptied, dice)[0]
    for viewer in ("gm", "pc1"):
        assert Tapper(state, "#/session", viewer=viewer).text

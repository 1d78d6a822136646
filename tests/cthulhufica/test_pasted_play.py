"""A pasted scenario at the table: its sheets, its revisions, and the rolls in its texts."""

import pytest

from cthulhufica.sessions import in_scene, progress, questing, sample, with_scenario
from support.play import play
from support.scenario_texts import sample_text
from support.tapper import Tapper, player_html
from takumori.base.records import replace
from takumori.engine.book import ScenarioFile
from takumori.engine.edits import Edit, Remove
from takumori.games.cthulhufica.game import GAME
from takumori.games.cthulhufica.session import flow
from takumori.games.cthulhufica.session.fights import StartSceneFight
from takumori.games.cthulhufica.session.knowledge import Grant, Share
from takumori.games.cthulhufica.session.scenario import Climax, Npc, Scenario
from takumori.games.cthulhufica.session.scenes import EndScene
from takumori.games.cthulhufica.sheet.character import QuickEnemy
from takumori.games.cthulhufica.state import State
from takumori.saves.scenario import read_scenario, write_scenario
from takumori.scenario.handouts import folder_of
from takumori.scenario.loading import PutScenario, scenario_of
from takumori.scenario_text.scenarios import from_text, to_text

TEXT = sample_text(GAME.id)


def table(file):
    return play(State().enrol(*sample().pcs[:2]), PutScenario.of(file))


def pasted(text=TEXT):
    return questing(table(from_text(text, GAME.id).file))


def revise(state, text):
    spent = [f"{serial.prefix}{serial.last}" for serial in state.serials]
    return play(state, PutScenario.of(from_text(text, GAME.id, scenario_of(state), spent).file, revised=True))


def foes_at_the_climax(state):
    state = play(play(state, flow.StartClimax()), StartSceneFight())
    return [each for each in state.turn_order() if not each.is_pc]


def test_the_climax_brings_on_its_sheets_and_nobody_sees_them_before():
    state = pasted(f"{TEXT}\n亡者×2 HP10 行動値3 ダイス3")
    assert all("亡者" not in repr(GAME.view(state, viewer)) for viewer in ("pc1", "players"))
    foes = foes_at_the_climax(state)
    assert [(each.name, each.hp, each.hidden) for each in foes] == [
        ("車掌", 60, False),
        ("亡者 A", 10, False),
        ("亡者 B", 10, False),
    ]


def test_a_renamed_sheet_is_still_its_npcs():
    state = play(pasted(), Edit(("book_sheets", "sheet1", "name"), "顔のない男"))
    assert [each.name for each in foes_at_the_climax(state)] == ["顔のない男"]


def test_a_boss_made_at_the_table_travels_in_the_file_unhurt():
    boss = replace(sample().characters[-1], origin="", wounds=30)
    scenario = Scenario(npcs=(Npc("boss", boss.name),), climax=Climax(npcs=("npc:boss",)))
    state = table(ScenarioFile(scenario)).enrol(boss)
    for file in (
        read_scenario(write_scenario(GAME.id, scenario_of(state)), GAME.id),
        from_text(to_text(scenario_of(state), GAME.id), GAME.id).file,
    ):
        (foe,) = foes_at_the_climax(questing(table(file)))
        assert (foe.hp, [each.name for each in foe.assets]) == (70, [each.name for each in boss.assets])


def test_quick_foes_of_an_older_file_fight_and_read_back():
    npc = Npc("npc1", "群れ", foes=(QuickEnemy("犬", hp=7), QuickEnemy("狼", hp=9)))
    file = ScenarioFile(Scenario(npcs=(npc,), climax=Climax(npcs=(npc.key,))))
    for each in (file, from_text(to_text(file, GAME.id), GAME.id).file):
        assert [(foe.name, foe.hp) for foe in foes_at_the_climax(questing(table(each)))] == [
            ("犬", 7),
            ("狼", 9),
        ]


def test_a_deleted_sheet_is_a_warning_on_the_map():
    app = Tapper(play(pasted(), Remove(("book_sheets", "sheet1"))), "#/session")
    assert "「車掌」のシートが削除されています" in app.tap("シナリオ").tap("つながり").text


def test_a_revision_keeps_what_was_found_and_a_new_quest_starts_unsolved():
    state = play(pasted(), Grant("pc1", "quest:quest1"))
    after = revise(state, TEXT.replace("■地下ホーム", "■改札\n判定：知覚9\n秘密：新しい秘密\n■地下ホーム"))
    assert progress(after) == progress(state)
    assert [quest.id for quest in after.session.scenario.quests[1:]] == ["quest1", "quest2", "quest3"]
    assert "新しい秘密" not in repr(GAME.view(after, "pc1"))


def test_a_revised_file_whose_ids_have_moved_gives_no_secret_away():
    state = play(pasted(), Grant("pc1", "quest:quest1"))
    file = from_text(TEXT.replace("■地下ホーム", "■改札\n秘密：新しい秘密\n■地下ホーム"), GAME.id).file
    after = play(state, PutScenario.of(file, revised=True))
    assert progress(after) == progress(state)
    assert after.session.scenario.quests[1:] == state.session.scenario.quests
    assert "新しい秘密" not in repr(GAME.view(after, "pc1"))


def test_a_revision_gives_what_a_found_secret_now_unlocks():
    state = play(
        pasted(TEXT.replace("開示：プライズ「改鋏」、クエスト「運行日誌」", "")), Grant("pc2", "quest:quest1")
    )
    assert progress(state).shown == ()
    after = progress(revise(state, TEXT))
    assert (after.shown, after.holder("prize:prize1")) == (("quest:quest3",), "pc2")


def test_a_revision_forgets_what_is_gone_even_in_its_scene():
    state = play(in_scene("pc1", "quest:quest1", pasted()), Grant("pc1", "quest:quest1"))
    state = play(play(state, Grant("pc1", "quest:quest3")), Share("pc1", "quest:quest3", ("npc:npc1",)))
    after = revise(
        state, TEXT[: TEXT.index("■地下ホーム")] + TEXT[TEXT.index("■失踪者") : TEXT.index("◆プライズ")]
    )
    now = progress(after)
    assert {
        fact.key: fact.holders for fact in now.facts if fact.key.startswith(("quest", "prize", "npc"))
    } == {"quest:quest3": ("pc1",)}
    assert (now.holdings, now.due, now.scene.about) == ((), (), "")
    assert "枕木" not in Tapper(after, "#/session").html + player_html(after, "#/session", "pc1")


def test_a_reverse_handout_added_in_play_is_its_owners_secret():
    after = revise(pasted(), TEXT.replace("■PC2", "Rハンドアウト：鍵は偽物だ。\n■PC2"))
    assert progress(after).holders("reverse:handout1") == ("pc1",)
    assert "鍵は偽物だ" not in repr(GAME.view(after, "pc2"))


def test_a_handouts_picture_is_its_owners_and_outlasts_a_revision():
    state, picture = pasted(), "a" * 64
    first, second = state.session.scenario.handouts
    state = revise(with_scenario(state, handouts=(replace(first, picture=picture), second)), TEXT)
    assert folder_of(GAME.view(state, "pc1"), "pc1")[0].picture == picture
    assert all(picture not in repr(GAME.view(state, viewer)) for viewer in ("pc2", "players"))


def test_a_check_in_a_scenes_text_rolls_by_a_tap_for_the_gm_alone():
    state = in_scene("pc1", "quest:quest1", pasted(TEXT.replace("四番線。", "四番線。〈意思〉7で耐える。")))
    app = Tapper(state, "#/session").tap("〈意思〉7").tap("全員")
    assert app.go("#/log").text.count(">=7") == 2
    assert 'class="inline-roll"' not in player_html(state, "#/session", "pc1")


@pytest.mark.parametrize("route", ["#/session"])
def test_one_editor_has_the_quests_and_the_book(route):
    app = Tapper(pasted(f"{TEXT}\n◆後日談\n朝が来る。"), route)
    text = (app.tap("シナリオ") if route == "#/session" else app).text
    assert all(word in text for word in ("地下ホーム", "後日談", "サイクルリミット", "つながり", "書き出す"))


def test_an_npc_is_given_a_sheet_from_its_page():
    app = Tapper(play(pasted(), Remove(("book_sheets", "sheet1"))), "#/session/npcs/npc1").tap("シートを作る")
    (sheet,) = app.state.book_sheets
    assert (sheet.name, app.state.session.scenario.npcs[0].sheets) == ("車掌", (sheet.id,))


def test_a_handout_that_has_the_pcs_number_in_its_name_does_not_repeat_it():
    state = pasted()
    assert f"PC1 {state.pcs[0].title} · 駅員" in Tapper(state, "#/session", viewer="pc1").text


def test_the_rooms_screen_shows_a_scene_without_its_controls():
    tapper = Tapper(pasted(), "#/session").tap("地下ホーム")
    assert tapper.find("舞台")
    room = tapper.go("#/room").text
    assert "地下ホーム" in room
    assert "舞台" not in room


def test_a_lead_with_no_quest_left_is_told_where_to_go():
    state = pasted(
        TEXT.replace("■失踪者の家族", "■失踪者の家族（非公開）").replace("、クエスト「運行日誌」", "")
    )
    state = play(state, Grant("pc1", state.session.scenario.quests[0].key))
    text = Tapper(state, "#/session").text
    assert "どれを調べる" not in text
    assert "残っていません" in text


def test_the_ending_is_not_the_next_step_while_it_would_lose_a_pc_who_has_not_rolled():
    state = pasted()
    state = play(state.put(replace(state.pcs[0], collapse=119)), flow.StartClimax())
    tapper = Tapper(play(state, EndScene()), "#/session")
    assert "primary" not in tapper.find("next").attributes["class"]
    tapper.tap("1D").faces(1).tap("バックトラック 0%")
    assert "primary" in tapper.find("next").attributes["class"]

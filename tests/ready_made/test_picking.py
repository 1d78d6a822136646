"""Each game's own ready-made PCs, an instant NPC, and the newcomer's form."""

import subprocess
import sys

import pytest

from ready_made.rolls import FIRST_ROLL, has_rolled
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.base.text import LANGUAGES
from takumori.content.ready_made import labels_of
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.saves.codec import check_played
from takumori.scenario.ready_made import label_of, of_game
from takumori.systems.percentile.making import characteristic_findings


def empty_table(game_id, route="#/characters", **options):
    return Tapper(load_game(game_id).state(), route, **options)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
@pytest.mark.parametrize("game_id", NAMES)
def test_three_taps_lead_from_the_bare_address_to_the_first_roll(game_id, number):
    tapper = (
        Tapper(route="").tap("start-player").tap(f"pick-{game_id}-ready{number}").tap(FIRST_ROLL[game_id])
    )
    assert has_rolled(tapper)
    assert [pc.name for pc in tapper.reload().state.pcs] == [of_game(game_id, "ja")[number - 1].name]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game_id", NAMES)
def test_each_game_has_four_whole_pcs(game_id, language):
    party = of_game(game_id, language)
    assert len({pc.title for pc in party}) == 4
    assert labels_of(game_id, language) == tuple(map(label_of, party))
    for pc in party:
        check_played(pc, "character")
        assert all((pc.is_open, pc.standing, pc.concept))
        assert (pc.name + pc.concept).isascii() == (language == "en")


def test_listing_them_loads_no_game():
    script = """
import sys
from takumori_ui.app import App
from takumori_ui.memory import MemoryPlatform
app = App(MemoryPlatform())
app.navigate("#/start/player")
assert "pick-howling-ready4" in app.render().html
print([name for name in sys.modules if name.startswith("takumori.games.") and "character" in name])
"""
    paths = f"import sys; sys.path[:0] = {sys.path!r}"
    assert subprocess.check_output([sys.executable, "-c", paths + script], text=True).strip() == "[]"


def is_rollable(investigator):
    return not [*characteristic_findings(investigator)]


def test_investigators_are_as_the_rules_would_make_them():
    for pc in of_game("coc6", "ja"):
        assert is_rollable(pc)
        assert sum(skill.occupation for skill in pc.skills) == pc.education * 20
        assert sum(skill.interest for skill in pc.skills) == pc.intelligence * 10
        assert max(map(pc.total, pc.skills)) <= 80


def test_bursters_have_the_two_linkages_that_are_made_with_them():
    for pc in of_game("cthulhufica", "ja"):
        assert [each.kind for each in pc.linkages] == ["c", "personal"]


@pytest.mark.parametrize("game_id", NAMES)
def test_a_gm_adds_each_once(game_id):
    tapper = (
        empty_table(game_id).tap("pick-ready1").tap("作成済みPCを追加").tap("pick-ready4").tap("pick-ready1")
    )
    assert "もう卓にいます" in tapper.find("notice").text
    assert [pc.name for pc in tapper.state.pcs] == [of_game(game_id, "ja")[at].name for at in (0, 3)]


def test_one_that_was_picked_in_the_other_language_is_taken():
    tapper = Tapper(empty_table("coc6", language="en").tap("pick-ready1").state, "#/characters")
    assert "もう卓にいます" in tapper.tap("作成済みPCを追加").find("pick-ready1").text


def test_a_player_is_offered_none_on_the_roster():
    tapper = Tapper.sample("howling", viewer="players")
    assert "作成済み" not in tapper.text
    assert "即席" not in tapper.text


@pytest.mark.parametrize("side", ["ally", "enemy"])
@pytest.mark.parametrize("game_id", NAMES)
def test_an_instant_npc_takes_two_taps_from_anywhere(game_id, side):
    for tab in ("#/characters", "#/combat"):
        tapper = empty_table(game_id, "#/roll")
        tapper.device.preferences.change(real_dice=True)
        tapper.press(next(each for each in tapper.controls() if each.attributes.get("href") == tab))
        (npc,) = tapper.tap(f"instant-{side}").state.characters
        assert (npc.side, npc.standing) == (side, True)
        assert tapper.find("notice").text.startswith(f"{npc.name}：{npc.notes}")
        assert not tapper.table.game.view(tapper.state, "players").characters[0].notes


@pytest.mark.parametrize("game_id", NAMES)
def test_an_instant_foe_joins_a_fight_in_two_taps(game_id):
    tapper = Tapper.sample(game_id, "#/combat").tap("戦闘開始")
    tapper.tap("GM操作").tap("instant-enemy")
    assert tapper.state.fighting(tapper.state.characters[-1].id)
    assert tapper.top.tag != "dialog"


def test_instant_npcs_differ_and_only_call_of_cthulhu_rolls_them():
    for game_id in NAMES:
        tapper = empty_table(game_id)
        for _ in range(12):
            tapper.tap("instant-ally")
        npcs = tapper.state.characters
        assert len({npc.title for npc in npcs}) == len({npc.notes for npc in npcs}) == 12
        sheets = {replace(npc, id="", name="", notes="") for npc in npcs}
        assert {" " in npc.name for npc in npcs} == {game_id != "sengensho"}
        assert (len(sheets) > 1) == game_id.startswith("coc")
        assert not game_id.startswith("coc") or all(map(is_rollable, npcs))


@pytest.mark.parametrize("game_id", NAMES)
def test_a_new_form_starts_with_the_name_and_the_numbers(game_id):
    game = load_game(game_id)
    tapper = Tapper(game.state().enrol(game.character()), "#/characters/pc1/edit")
    *_, fold = (each for each in tapper.top.walk() if each.tag == "details")
    assert "open" not in fold.attributes
    inputs = [each for each in tapper.top.walk() if each.tag == "input" and each.attributes["type"] == "text"]
    assert inputs[0] is tapper.field("名前")
    assert "numeric" in [each.attributes.get("inputmode") for each in inputs[1:3]]
    for words in ("区分", "呼び名", "チャットパレット", ":HP-3"):
        assert tapper.text.count(words) == fold.text.count(words) > 0
    assert tapper.fill("呼び名", "あず").state.pcs[0].title == "あず"


def test_a_second_character_is_picked_from_my_characters():
    tapper = Tapper(route="#/start/player").tap("pick-coc6-ready1").go("#/mine").tap("キャラクターを追加")
    assert tapper.find("戻る").attributes["href"] == "#/mine"
    text = tapper.tap("pick-howling-ready4").go("#/mine").text
    assert (text.count("真壁 梓"), "黒岩 豪" in text) == (1, True)

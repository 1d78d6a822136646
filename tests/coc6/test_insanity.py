"""An insanity's length and symptom, impaling, and who is fit to fight."""

import pytest

from support.play import play, reloaded, with_character
from support.tapper import Tapper, player_html
from takumori.base.records import replace
from takumori.dice.tables import RandomTable
from takumori.engine.edits import Edit, Insert
from takumori.engine.game import load_game
from takumori.engine.tracker import NextRound, StartFight
from takumori.games.coc6.combat.attacks import Attack, TakeBlow
from takumori.games.coc6.settings import Settings
from takumori.games.coc6.sheet.character import Investigator, QuickEnemy
from takumori.games.coc6.state import State
from takumori.systems.investigation.sheets import Bout
from takumori.systems.percentile.character import Weapon
from takumori.systems.percentile.fights import EndCombat
from takumori.systems.percentile.insanity import RollLength, RollSymptom

KNIFE = Weapon("短刀", own_chance=60, damage="1D6+DB", id="knife")
MET = State().enrol(
    Investigator(name="甲", strength=15, size=15, weapons=(KNIFE,)), QuickEnemy("犬", hp=99).build()
)
MAD = with_character(MET, "pc1", temporary_insanity=True, indefinite_insanity=True)
FIGHT = StartFight(("pc1", "npc1"))


@pytest.mark.rule("I22")
def test_rounds_are_counted_down_in_fights_and_months_are_not():
    state = play(play(MAD, RollLength("pc1", "temporary"), 1), RollLength("pc1", "indefinite"), 3)
    for command in (FIGHT, NextRound(), NextRound(), EndCombat(), FIGHT, NextRound(), NextRound()):
        state = reloaded(play(state, command))
    assert "残り1R" in player_html(state, "#/combat")
    pc = play(state, NextRound()).get("pc1")
    assert (pc.temporary_insanity, pc.temporary, pc.indefinite.left) == (False, Bout(), 3)


@pytest.mark.rule("I22")
def test_a_typed_length_is_not_counted():
    state = with_character(MAD, "pc1", temporary=Bout(left=1, length="30時間"))
    assert play(play(state, FIGHT), NextRound()).get("pc1").temporary_insanity


@pytest.mark.rule("I22")
def test_a_symptom_from_the_groups_table_is_on_the_sheet_until_it_is_cured():
    state = play(
        MAD, Insert(("kit", "tables"), RandomTable(name="狂気", rows="失語\n笑い\n逃走\n硬直", secret=True))
    )
    state = play(state, RollSymptom("pc1", "temporary", state.kit.tables[0].id), 2)
    assert "笑い" in player_html(state, "#/characters/pc1")
    assert (
        play(state, Edit(("characters", "pc1", "temporary_insanity"), False)).get("pc1").temporary == Bout()
    )


@pytest.mark.rule("I22")
def test_the_kp_sets_both_from_the_sheet():
    app = Tapper(MAD, "#/characters/pc1").tap("期間と症状を決める").tap("期間を振る").fill("症状", "失語")
    bout = app.tap("完了").state.get("pc1").temporary
    assert 5 <= bout.left <= 14
    assert f"残り{bout.left}R · 失語" in app.text


@pytest.mark.rule("I24")
@pytest.mark.parametrize(("setting", "faces"), [("once", (6, 4, 5)), ("twice", (6, 4, 5, 3))])
def test_an_impale_counts_the_bonus_as_the_table_says(setting, faces):
    state = play(replace(MET, settings=Settings(impale_bonus=setting)), FIGHT)
    state = play(state, Attack("pc1", "knife", target="npc1"), 10)
    assert play(state, TakeBlow(impales=True), *faces).get("npc1").wounds == sum(faces)


@pytest.mark.rule("I24")
def test_changed_dice_are_doubled_whole_and_an_npcs_are_not_shown():
    state = play(play(MET, FIGHT), Attack("pc1", "knife", target="npc1"), 10)
    assert not load_game("coc6").view(with_character(state, "pc1", side="ally"), "players").blow.bare
    state = play(state, Edit(("blow", "damage"), "1D8"))
    assert play(state, TakeBlow(impales=True), 8, 7).get("npc1").wounds == 15


def test_the_line_up_marks_the_unconscious():
    assert "甲 意識不明" in Tapper(with_character(MET, "pc1", stunned=True), "#/combat").text

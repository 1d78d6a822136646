"""What is called off is not told as a miss, and takes nobody's turn."""

import pytest

from cthulhufica.sessions import in_scene
from support.play import play, play_logged
from support.tapper import Tapper
from takumori.engine.game import refusal_of
from takumori.engine.tracker import GiveTurn
from takumori.games.coc6.combat.attacks import CancelBlow
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.state import Blow
from takumori.games.coc6.state import State as Coc6
from takumori.games.cthulhufica.combat.actions import Act
from takumori.games.cthulhufica.combat.battle import StartBattle
from takumori.games.cthulhufica.combat.reactions import DropClash, TakeIt
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.state import State as Cthulhufica
from takumori.games.sengensho.battle import BeginTurns, StartFight
from takumori.games.sengensho.character import Hero
from takumori.games.sengensho.contests import Challenge, Conclude
from takumori.games.sengensho.plans import Plan
from takumori.games.sengensho.state import State as Sengensho


def test_a_contest_that_is_called_off_has_no_loser_and_the_turn_goes_on():
    state = Sengensho().enrol(Hero(name="甲"), Hero(name="乙", side="enemy"))
    state = play(play(state, StartFight(("pc1", "npc1"))), BeginTurns())
    state = play(state, Challenge("pc1", Plan(kind="shot"), ("npc1",)), 3, 3, 3)
    assert refusal_of(Conclude(), state)
    tapper = Tapper(state, "#/combat").tap("対抗判定を打ち切る")
    assert (tapper.state.contest, tapper.state.fight) == (None, state.fight)
    (told,) = tapper.table.log.recent[-1].events
    assert told.text.render("ja") == "甲の「ショット」は取りやめになった。"


def attacked(state, who, target):
    attack = Act(who, Combo(attack=True), (target,))
    pc = state.get(who)
    return attack, play(state, attack, *[5] * (pc.body + pc.bonus_dice))


@pytest.mark.parametrize("answered", [False, True])
def test_a_dropped_action_ends_the_turn_only_once_it_has_been_answered(answered):
    state = Cthulhufica().enrol(Burster(name="甲"), Burster(name="乙", side="enemy"))
    state = play(play(state, StartBattle(("pc1", "npc1"))), GiveTurn("pc1"))
    attack, state = attacked(state, "pc1", "npc1")
    state = play(play(state, TakeIt("npc1")) if answered else state, DropClash())
    assert (state.fight.acted, bool(attack.refusal(state))) == (("pc1",) * answered, answered)


def test_a_dropped_action_leaves_a_drama_scenes_lead_the_major():
    state = in_scene()
    attack, state = attacked(state, state.session.progress.scene.lead, "pc3")
    assert attack.refusal(play(state, DropClash())) is None


def test_a_blow_of_no_effect_is_not_told_as_a_dodge():
    state = Coc6(blow=Blow("pc1", "pc2")).enrol(Investigator(name="甲"), Investigator(name="乙"))
    assert [e.text.render("ja") for e in play_logged(state, CancelBlow())[1]] == ["乙には効果がなかった。"]

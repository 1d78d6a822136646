import pytest

from investigation.tables import item, prepared, started
from support.play import play, with_character
from takumori.base.records import replace
from takumori.engine.character import Status
from takumori.engine.roster import AddCharacter
from takumori.engine.statuses import AddStatus
from takumori.games.coc6.sheet.character import QuickEnemy
from takumori.games.coc6.sheet.rolls import RollWeapon
from takumori.systems.investigation.flow import (
    EndPhase,
    LoadScenario,
    Restart,
    SettlePenalty,
    StartPhase,
    StartScene,
    StartSceneFight,
)
from takumori.systems.investigation.scenario import Scenario, Scene, Strengthen
from takumori.systems.investigation.sheets import Foe
from takumori.systems.percentile.character import Weapon
from takumori.systems.percentile.growth import SetSkill
from takumori.systems.percentile.sanity import SanCheck
from takumori.systems.percentile.wounds import Hurt


@pytest.mark.parametrize("command", [Restart(), LoadScenario(Scenario())])
def test_starting_again_ends_the_fight_and_takes_its_foes_away(command):
    before = started(item("a"), scenes=(Scene("s", start="open", foes=(Foe(name="犬"),)),))
    state = play(play(play(before, StartScene("s")), StartSceneFight()), command)
    assert (state.fight, state.characters) == (None, before.characters)


def test_resetting_returns_the_sheets_to_what_the_scenario_found():
    gun = Weapon("銃", own_chance=60, ammunition=6)
    before = with_character(prepared(item("a")), "pc1", wounds=2, weapons=(gun,))
    before = play(before, AddStatus("pc1", Status("古傷", "lasting")))
    state = play(play(before, StartPhase("p")), RollWeapon("pc1", "e1"), 99)
    state = play(play(state, Hurt("pc1", "3")), SanCheck(("pc1",), "20/20"), 1, 1)
    state = play(state, AddStatus("pc1", Status("渇き", "lasting")))
    state = play(state, SetSkill("pc1", replace(state.get("pc1").skill("目星"), ticked=True)))
    assert play(state, Restart()).characters == before.characters


@pytest.mark.parametrize("command", [Restart(), LoadScenario(Scenario())])
@pytest.mark.parametrize("late", [False, True])
def test_starting_again_undoes_what_strengthened_an_enemy(command, late):
    dog, stronger = QuickEnemy("犬").build(), Strengthen(hp=5, armour=2, chance=10, damage="1D4")
    state = prepared(item("a", penalty=(stronger,)))
    state = play(state if late else state.enrol(dog), StartPhase("p"))
    state = play(play(state, EndPhase()), SettlePenalty("a", True))
    state = play(state, AddCharacter(dog)) if late else state
    assert state.get("npc1").hp == 17
    assert play(state, command).get("npc1") == replace(dog, id="npc1")

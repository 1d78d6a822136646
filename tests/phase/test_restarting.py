import pytest

from phase.tables import item, started
from support.play import play
from takumori.games.coc6.character import QuickEnemy
from takumori.games.coc6.phase.flow import LoadScenario, Restart, StartScene, StartSceneFight
from takumori.games.coc6.phase.scenario import Scenario, Scene


@pytest.mark.parametrize("command", [Restart(), LoadScenario(Scenario())])
def test_starting_again_ends_the_fight_and_takes_its_foes_away(command):
    before = started(item("a"), scenes=(Scene("s", start="open", foes=(QuickEnemy(name="犬"),)),))
    state = play(play(play(before, StartScene("s")), StartSceneFight()), command)
    assert (state.fight, state.characters) == (None, before.characters)

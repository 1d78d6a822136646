import pytest

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.dice.formula import roll_formula
from takumori.dice.sources import RandomDice
from takumori.engine.commands import Command
from takumori.engine.edits import Edit
from takumori.engine.events import GM, PLAYERS
from takumori.engine.roster import SetHidden, SetResource, T
from takumori.table.table import UNDO_LIMIT, Table


@record
class RollAndTell(Command):
    def run(self, state, step):
        step.log(T.added, who=state.get("pc1"), roll=roll_formula("1d6", step.dice))
        step.log(T.revealed, who=state.get("npc1"))
        return state


@pytest.fixture
def table(toy, party):
    return Table("t", "Toy", toy, party)


def play(table, *commands, viewer=GM):
    for command in commands:
        table = table.play(command, RandomDice(), 0, viewer)
    return table


def test_undo_and_redo_step_through_whole_actions(table):
    hurt = play(table, SetResource("pc1", "hp", 4), SetResource("pc1", "hp", 1))
    assert hurt.undo().state.get("pc1").hp == 4
    assert hurt.undo().undo().state == table.state
    assert hurt.undo().undo().redo().redo().state == hurt.state


def test_a_new_action_drops_what_could_be_redone(table):
    table = play(play(table, SetResource("pc1", "hp", 4)).undo(), SetResource("pc2", "hp", 4))
    with pytest.raises(Error):
        table.redo()


def test_undo_reaches_back_a_bounded_way(table):
    table = play(table, *(SetResource("pc1", "hp", n % 2) for n in range(UNDO_LIMIT + 5)))
    assert len(table.past) == UNDO_LIMIT


def test_an_undone_roll_stays_marked_and_what_it_told_is_taken_back(table):
    undone = play(table, RollAndTell()).undo()
    (for_gm,), (for_players,) = undone.entries(GM), undone.entries(PLAYERS)
    assert for_gm.undone
    assert for_players.undone
    assert (len(for_gm.events), [bool(event.roll) for event in for_players.events]) == (2, [True])
    assert not next(undone.redo().entries(GM)).undone


def test_secret_entries_leave_no_gap_in_the_players_log(table):
    plain = play(table, SetResource("pc1", "hp", 4))
    secrets = (
        SetResource("npc1", "hp", 2),
        SetHidden("npc1", True),
        Edit(("characters", "npc1", "name"), "X"),
    )
    busy = play(table, *secrets, SetResource("pc1", "hp", 4))
    assert list(busy.entries(PLAYERS)) == list(plain.entries(PLAYERS))


@pytest.mark.parametrize(
    ("command", "viewer"),
    [
        (SetResource("npc1", "hp", 1), PLAYERS),
        (SetResource("pc1", "hp", 1), "pc2"),
        (Edit(("characters", "pc1", "hidden"), True), PLAYERS),
        (SetHidden("npc1", True), PLAYERS),
    ],
)
def test_players_cannot_give_the_gms_commands(table, command, viewer):
    with pytest.raises(Error, match="GM"):
        play(table, command, viewer=viewer)

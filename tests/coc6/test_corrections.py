"""A slip of the hand, once mended, leaves no trace."""

import pytest

from support.play import play, play_logged
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.edits import Edit
from takumori.engine.rolling import RollLine
from takumori.engine.roster import SetResource
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.state import State
from takumori.systems.percentile.character import Skill
from takumori.systems.percentile.insanity import RollLength
from takumori.systems.percentile.sanity import RegainSan, ResetSanCount, SanCheck, T

TABLE = State().enrol(Investigator(name="甲", own_san=65, skills=(Skill("目星", 20),)))
WAYS = {
    "form": lambda san: Edit(("characters", "pc1", "own_san"), san),
    "gauge": lambda san: SetResource("pc1", "san", san),
    "palette": lambda san: RollLine(f":SAN={san}", "pc1"),
}
every_way = pytest.mark.parametrize("way", WAYS)


def typed(state, *numbers, way="form"):
    for san in numbers:
        state = play(state, WAYS[way](san))
    return state


def shaken(state, loss):
    return play(state, SanCheck(("pc1",), f"{loss}/{loss}"), 1)


def count(state):
    return state.get("pc1").loss_to_madness, state.get("pc1").indefinite_insanity


@pytest.mark.rule("I19")
@every_way
@pytest.mark.parametrize("slips", [(6,), (0,), (95,), (64,), (6, 5, 96, 7)])
@pytest.mark.parametrize("before", [TABLE, shaken(TABLE, 4)])
def test_san_typed_back_is_as_it_was(before, slips, way):
    assert typed(before, *slips, before.get("pc1").san, way=way).characters == before.characters


@every_way
@pytest.mark.parametrize("slip", [6, 95])
@pytest.mark.parametrize("meant", [62, 52, 70])
def test_only_the_number_that_was_meant_counts(slip, meant, way):
    assert typed(TABLE, slip, meant, way=way).characters == typed(TABLE, meant, way=way).characters


def test_a_loss_of_two_after_a_mended_slip_is_no_madness():
    tapper = Tapper(TABLE, "#/characters/pc1/edit").fill("現在SAN", "6").reload().fill("現在SAN", "65")
    assert count(shaken(tapper.state, 2)) == (11, False)


def test_the_log_tells_of_the_madness_once_and_of_its_taking_back():
    state, told = TABLE, []
    for san in (52, 51, 50, 60):
        state, events = play_logged(state, WAYS["gauge"](san))
        told += [event.text.id for event in events[1:]]
    assert told == [T.indefinite.id, T.mended.id]


@pytest.mark.parametrize("losses", [(55, 51), (55, 51, 48)])
def test_a_slip_after_a_madness_by_hand_leaves_the_new_count(losses):
    before = typed(TABLE, *losses)
    assert count(typed(before, 6, losses[-1])) == count(before)
    assert count(typed(before, 6, losses[-1], 65)) == count(TABLE)


def test_a_madness_from_before_the_slip_stays():
    mad = TABLE.put(replace(TABLE.get("pc1"), indefinite_insanity=True))
    assert typed(mad, 6, 65).characters == mad.characters


@pytest.mark.parametrize(
    ("command", "faces"),
    [
        (RegainSan(("pc1",), "3"), ()),
        (SetResource("pc1", "san", 55, gained=True), ()),
        (RollLine(":SAN+3", "pc1"), ()),
        (ResetSanCount(("pc1",)), ()),
        (RollLength("pc1", "indefinite"), (2,)),
    ],
)
def test_a_loss_that_play_has_gone_on_from_is_no_slip(command, faces):
    state = play(typed(TABLE, 52), command, *faces)
    assert count(typed(state, 65)) == (11, True)


@pytest.mark.rule("I17")
@pytest.mark.parametrize(("education", "know"), [(19, 95), (20, 99), (21, 99)])
def test_know_stops_at_99(education, know):
    assert Investigator(education=education).value("知識") == know


def test_a_madness_stays_where_san_falls_back_to_the_last_reset():
    state = TABLE.put(replace(TABLE.get("pc1"), san_at_reset=52))
    assert count(typed(state, 52, 51)) == (10, True)

"""What one call of `step.log` tells the GM, a PC's player and the rest."""

import pytest

from takumori.base.text import Text
from takumori.dice.result import Roll
from takumori.engine.character import Character
from takumori.engine.commands import Step, event
from takumori.engine.events import GM, GM_ONLY, PLAYERS, Contribution

PC = Character(id="pc1", name="Ann", side="pc")
FOE = Character(id="npc1", name="Ghoul", side="enemy")
LURKER = Character(id="npc2", name="Shade", side="enemy", hidden=True)
HURT = Text("", "{who} takes {amount}, leaving {left}.")
STRUCK = Text("", "{who} takes {amount}.")


def read(told, viewer):
    seen = told.seen_by(viewer)
    return seen and seen.text.render("en")


def hurt(who, **secrecy):
    return event(HURT, who=who, amount=3, left=77, parts=[Contribution("armour", -55)], **secrecy)


@pytest.mark.parametrize(
    ("who", "otherwise", "heard"),
    [
        (PC, STRUCK, "Ann takes 3, leaving 77."),
        (FOE, STRUCK, "Ghoul takes 3."),
        (FOE, STRUCK(amount="some"), "Ghoul takes some."),
        (FOE, None, None),
        (LURKER, STRUCK, None),
    ],
)
def test_a_sheet_is_told_only_to_its_readers(who, otherwise, heard):
    told = hurt(who, sheet_of=who, otherwise=otherwise)
    assert read(told, PLAYERS) == heard
    assert read(told, GM) == f"{who.name} takes 3, leaving 77."


def test_the_rest_receive_no_number_that_their_words_do_not_show():
    seen = hurt(FOE, roll=Roll("1D6+66", 3), sheet_of=FOE, otherwise=STRUCK).seen_by(PLAYERS)
    assert (seen.text.params, seen.roll, seen.parts) == ((("who", "Ghoul"), ("amount", 3)), None, ())


def test_what_everyone_may_read_is_stored_once():
    assert hurt(PC, sheet_of=PC, otherwise=STRUCK) == hurt(PC)


def test_another_roll_alone_keeps_the_words():
    told = hurt(FOE, roll=Roll("1D6+66", 3), sheet_of=FOE, otherwise_roll=Roll("", 3), minor=True)
    assert told.seen_by(PLAYERS) == event(HURT, who=FOE, amount=3, left=77, roll=Roll("", 3), minor=True)


def test_each_reader_gets_the_first_version_that_is_for_them():
    told = hurt(PC, audience=GM_ONLY).or_else(event(STRUCK, who=PC, amount=3, audience=("pc1",)))
    told = told.or_else(event(Text("", "A cry.")))
    heard = [read(told, viewer) for viewer in (GM, "pc1", "pc2")]
    assert heard == ["Ann takes 3, leaving 77.", "Ann takes 3.", "A cry."]


def test_topics_do_not_bind_what_the_rest_are_told():
    told = hurt(PC, topics=("trap",), otherwise=STRUCK)
    assert (told.about, told.otherwise.about) == (("trap",), ())


@pytest.mark.parametrize(("cause", "heard"), [(PC, "Ghoul takes 3."), (LURKER, None)])
def test_what_comes_of_a_hidden_character_is_told_in_no_version(cause, heard):
    step = Step(dice=None)
    with step.about(cause):
        step.log(HURT, who=FOE, amount=3, left=77, sheet_of=FOE, otherwise=STRUCK)
    assert [(read(told, PLAYERS), told.about) for told in step.events] == [(heard, (cause.id,))]

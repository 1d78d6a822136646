"""What an event means for its character, which is not always what the dice say.

It is worked out from the ids of the texts when the log is read, so old entries have it too.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from takumori.base.text import Text
from takumori.dice.outcomes import repeats_of
from takumori.dice.result import Roll
from takumori.engine.character import Character
from takumori.engine.events import PLAYERS, Event
from takumori.engine.world import W

Tone: TypeAlias = Literal["plain", "good", "bad"]
Moment: TypeAlias = str
"""One of `_BY_WEIGHT`, or a game's own, which outweighs them all. Style sheets stage each by its name."""

_BY_WEIGHT = ("", "critical", "fumble", "clue", "fall")


def _weight(moment: Moment) -> int:
    return _BY_WEIGHT.index(moment) if moment in _BY_WEIGHT else len(_BY_WEIGHT)


class Meaning(NamedTuple):
    tone: Tone = "plain"
    moment: Moment = ""
    decided: bool = False
    """The roll just before decided it, and so takes its tone: a success that brings harm is bad."""
    name: Text | None = None
    """Stands for the sentence where there is no room for one."""
    working: bool = False
    """It only explains the next event, so a result in brief leaves it out."""

    @property
    def is_grave(self) -> bool:
        """It matters more than the roll that led to it."""
        return _weight(self.moment) >= _weight("fall")


CLUE = Meaning("good", "clue")
FALL = Meaning("bad", "fall")
_NONE = Meaning()


def tone_for(character: Character, goes_well: bool | None) -> Tone:
    """The table is on the PCs' side, so what goes well for an enemy is bad."""
    return _tone_of(None if goes_well is None else goes_well != (character.side == "enemy"))


def _tone_of(success: bool | None) -> Tone:
    return "plain" if success is None else "good" if success else "bad"


def _of_roll(roll: Roll) -> Meaning:
    if roll.fumble:
        return Meaning("bad", "fumble")
    # Most pools that roll again do so once, so it takes a longer chain to stop the table.
    if roll.critical and roll.success is not False and len(roll.rows) != 2:
        return Meaning("good", "critical")
    return Meaning(_tone_of(roll.success))


def _of_event(event: Event, view: W) -> Meaning:
    if event.roll is None:
        return _NONE
    if tones := set(tones_of_repeats(event, view)):
        return Meaning(tones.pop()) if len(tones) == 1 else _NONE
    return _for_the_pcs(_of_roll(event.roll), event, view)


def tones_of_repeats(event: Event, view: W) -> list[Tone]:
    repeats = repeats_of(event.roll) if event.roll else []
    return [_for_the_pcs(_of_roll(each), event, view).tone for each in repeats]


def _for_the_pcs(meaning: Meaning, event: Event, view: W) -> Meaning:
    """The table is on the PCs' side: an enemy's critical is their disaster, and its failure their relief."""
    actor = view.find(event.who[0]) if event.who else None
    if actor is None or actor.side != "enemy" or meaning.tone == "plain":
        return meaning
    if meaning.tone == "bad":
        return Meaning("good")
    return Meaning("bad", "fumble" if meaning.moment else "")


class Meanings:
    """A game's texts that mean more than they say."""

    def __init__(self, texts: Mapping[Text, Meaning]) -> None:
        self._by_id = {text.id: meaning for text, meaning in texts.items()}

    def of(self, events: Sequence[Event], view: W) -> list[Meaning]:
        """One for each of an action's events."""
        found: list[Meaning] = []
        for at, event in enumerate(events):
            meaning = self._by_id.get(event.text.id) or _of_event(event, view)
            if meaning == FALL and event.who and (fallen := view.find(event.who[0])):
                meaning = FALL._replace(tone=tone_for(fallen, False))
            if meaning.decided and at and events[at - 1].roll and events[at - 1].who == event.who:
                found[-1] = Meaning(meaning.tone)
            secret = event.roll is not None and event.seen_by(PLAYERS) is None
            found.append(Meaning(meaning.tone) if secret else meaning)
        return found

    def climax(self, events: Sequence[Event], view: W) -> Moment:
        """The weightiest of their moments."""
        return max((meaning.moment for meaning in self.of(events, view)), key=_weight, default="")

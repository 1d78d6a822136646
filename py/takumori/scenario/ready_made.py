"""Ready-made PCs: a game's own, and those of a scenario's sheets that are PCs."""

from functools import cache
from typing import Any, ClassVar

from takumori.base.records import record, replace
from takumori.base.text import LANGUAGES, Language, Text
from takumori.engine.character import Character
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.features import Feature
from takumori.engine.lineage import Lineage
from takumori.engine.registry import part_of
from takumori.engine.roster import AddCharacter
from takumori.engine.world import Missing, W, World, required

TAKEN = Text("もう卓にいます", "Already at the table")


@record
class ReadyMadeLabel:
    """All that is known of one before it is picked."""

    id: str
    name: str
    concept: str


@record
class ReadyMadeOffer:
    written: tuple[ReadyMadeLabel, ...] = ()
    """The scenario's. Every phone has the game's, in its own language."""
    taken: tuple[str, ...] = ()
    """Ids, of both kinds."""


def numbered_id(position: int) -> str:
    """Of one of a game's, in either language."""
    return f"ready{position + 1}"


@cache
def of_game(game_id: str, language: Language) -> tuple[Character, ...]:
    read = part_of(game_id, "ready_made")
    return tuple(replace(each, id=numbered_id(at)) for at, each in enumerate(read(language) if read else ()))


def of_scenario(state: World[Any]) -> tuple[Character, ...]:
    return tuple(each for each in state.book_sheets if each.is_pc)


def label_of(sheet: Character) -> ReadyMadeLabel:
    title = sheet.full_title
    return ReadyMadeLabel(sheet.id, title if isinstance(title, str) else "", sheet.concept)


def _played_as(state: World[Any], sheet: Character) -> list[Character]:
    """A namesake counts, such as one that was picked at home."""
    return [pc for pc in state.pcs if pc.origin == sheet.id or (pc.name and pc.name == sheet.name)]


def on_offer(state: World[Any], *, to_gm: bool = False) -> ReadyMadeOffer:
    """To players, a sheet that is hidden, or whose PC is, does not exist."""
    written = [
        sheet
        for sheet in of_scenario(state)
        if to_gm or not any(each.hidden for each in (sheet, *_played_as(state, sheet)))
    ]
    sheets = (*written, *(each for language in LANGUAGES for each in of_game(state.game_id, language)))
    taken = (each.id for each in sheets if any(to_gm or not pc.hidden for pc in _played_as(state, each)))
    return ReadyMadeOffer(tuple(map(label_of, written)), tuple(dict.fromkeys(taken)))


def as_written(pc: Character) -> Character:
    """One of the table's PCs, or of the game's, as a scenario would carry it: nobody's own, and unhurt."""
    return replace(pc.fresh(), player="", notes="", history=(), hidden=False)


def _as_played(sheet: Character) -> Character:
    """The notes stay behind: they hold whatever else the sheet's section said, which may be for the GM alone.

    Whoever plays the same sheet at another table is another character.
    """
    return replace(sheet, copies=1, hidden=False, notes="", lineage=Lineage())


def open_sheets(state: World[Any]) -> tuple[Character, ...]:
    """The scenario's as an empty seat would get them. One that is taken is still named there, and may come free."""
    return tuple(_as_played(each) for each in of_scenario(state) if not each.hidden)


@record
class AddReadyMade(AnyCommand, wire_name="ready_made.Add"):
    """Each comes once. A copy of a scenario's remembers its sheet, as an NPC does."""

    while_paused: ClassVar[bool] = True

    sheet: str
    language: Language = "ja"

    def _arrival(self, state: W) -> AddCharacter:
        written = of_scenario(state)
        sheets = (*written, *of_game(state.game_id, self.language))
        sheet = required(each for each in sheets if each.id == self.sheet)
        return AddCharacter(replace(_as_played(sheet), id="", origin=sheet.id if sheet in written else ""))

    def refusal(self, state: W) -> Text | None:
        return TAKEN if self.sheet in on_offer(state).taken else self._arrival(state).refusal(state)

    def run(self, state: W, step: Step) -> W:
        return self._arrival(state).run(state, step)


def stand_ins(state: World[Any], language: Language) -> tuple[Character, ...]:
    """Who plays a forecast at a table without PCs. A hidden sheet is a spare."""
    if state.pcs:
        return ()
    written = of_scenario(state)
    return tuple(each for each in written if not each.hidden) or written or of_game(state.game_id, language)


def picked_at_a_seat(state: World[Any], choice: AddReadyMade) -> AddReadyMade:
    """One that players are not offered is refused like one that never was."""
    offered = (*on_offer(state).written, *map(label_of, of_game(state.game_id, choice.language)))
    if choice.sheet not in [each.id for each in offered]:
        raise Missing
    return choice


FEATURE = Feature[Any](commands=(AddReadyMade,))

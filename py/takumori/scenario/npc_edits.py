"""What the GM edits on an NPC at the table belongs on the scenario's sheet too. What play does to it does not."""

from collections.abc import Mapping
from typing import Any

from takumori.base.records import replace
from takumori.base.text import Catalog, Text
from takumori.engine.character import Character
from takumori.engine.commands import event
from takumori.engine.edits import write
from takumori.engine.events import GM_ONLY, Event
from takumori.engine.names import unlettered
from takumori.engine.world import W, World
from takumori.scenario.rules import as_unplayed

_OF_THE_COPY = frozenset({"id", "hidden", "origin", "copies", "called", "history"})
_MAY_BE_THE_STORY = frozenset({"name", "short_name", "side"})
"""A stranger gives their name, or changes sides."""


class T(Catalog, prefix="mends"):
    carried = Text("シナリオの{name}のシートも直した。", "The scenario’s sheet of {name} was changed too.")


def sheet_behind(state: World[Any], character: Character) -> Character | None:
    """The one that it is a copy of, or else its namesake."""
    sheets: tuple[Character, ...] = () if character.is_pc else state.npc_sheets
    namesakes = (
        each for each in sheets if each.name and each.name in (character.name, unlettered(character.name))
    )
    return next((each for each in sheets if each.id == character.origin), None) or next(namesakes, None)


def standing_for(state: World[Any], sheet: Character) -> list[Character]:
    return [each for each in state.characters if sheet_behind(state, each) is sheet]


def _differences(state: W, character: Character, sheet: Character) -> dict[str, Any]:
    own, written = as_unplayed(state, character, sheet), vars(sheet.fresh())
    own = own if own.name == sheet.name else replace(own, name=unlettered(own.name))
    return {
        name: value
        for name, value in vars(own).items()
        if name not in _OF_THE_COPY and value != written[name]
    }


def edits_of(state: W, character: Character, sheet: Character) -> Mapping[str, Any]:
    """The fields in which it differs from the sheet, other than by play."""
    spent = {resource.field for resource in character.resources()}
    return {name: value for name, value in _differences(state, character, sheet).items() if name not in spent}


def _beyond_doubt(state: W, old: Character, new: Character, sheet: Character) -> dict[str, Any]:
    """Fields that were as the sheet has them until this edit, and on which all its copies now agree."""
    at_the_table = standing_for(state, sheet)
    if len(at_the_table) < sheet.copies:  # The last of a pack does not speak for the rest.
        return {}
    was, written = vars(old.fresh()), vars(sheet.fresh())
    copies = [_differences(state, each, sheet) for each in at_the_table]
    # Before play, a resource is the number that it starts with.
    in_play = state.under_way or state.fight
    changes = edits_of if in_play else _differences
    doubtful = _MAY_BE_THE_STORY | ({"notes"} if in_play else set())
    return {
        name: value
        for name, value in changes(state, new, sheet).items()
        if name not in doubtful
        and was[name] == written[name]
        and all(name in each and each[name] == value for each in copies)
    }


def carry_edits(before: W, state: W) -> tuple[W, list[Event]]:
    """After an edit. What is in doubt stays at the table, and the export offers it."""
    olds, events = {each.id: each for each in before.characters}, []
    for new in state.characters:
        old = olds.get(new.id)
        if old is None or old is new or (sheet := sheet_behind(state, new)) is None:
            continue
        if sure := _beyond_doubt(state, old, new, sheet):
            state = write(state, ("book_sheets", sheet.id), replace(sheet, **sure))
            events.append(event(T.carried, name=sheet.full_title, audience=GM_ONLY, minor=True))
    return state, events

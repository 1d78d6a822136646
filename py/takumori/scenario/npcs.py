"""A scenario's NPCs and monsters: writing their sheets, and bringing copies of them to the table."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from takumori.base.kinds import entry_kind, field_kinds
from takumori.base.records import record, replace, specs
from takumori.base.text import Catalog, Text
from takumori.engine.book import SHEET_PREFIX
from takumori.engine.character import Character
from takumori.engine.commands import AnyCommand, InnerCommand, Step
from takumori.engine.edits import Insert, PutEntries, ids_in, read, write
from takumori.engine.events import GM_ONLY
from takumori.engine.features import Feature
from takumori.engine.game import load_game
from takumori.engine.names import unlettered
from takumori.engine.roster import AddCharacter
from takumori.engine.world import W, World
from takumori.scenario.npc_edits import edits_of, sheet_behind, standing_for
from takumori.scenario.rules import as_unplayed, scenario_rules

SHEETS = ("book_sheets",)

_NO_PCS = Text("PCのシートは、NPCとしては使えません。", "A PC’s sheet cannot be used as an NPC.")


class T(Catalog, prefix="sheets"):
    kept = Text("{name}のシートをシナリオに保存した。", "{name}’s sheet was saved in the scenario.")


def sheet_named(state: World[Any], sheet_id: str) -> Character:
    sheet: Character = read(state, (*SHEETS, sheet_id))
    return sheet


def copies_of(state: World[Any], sheet_id: str) -> list[Character]:
    return [character for character in state.characters if character.origin == sheet_id]


def _unwritten(state: World[Any], characters: Iterable[Character]) -> dict[str, list[Character]]:
    """The NPCs among these that the scenario has no sheet for, by name."""
    kinds: dict[str, list[Character]] = {}
    for character in dict.fromkeys(characters):
        if not character.is_pc and not sheet_behind(state, character):
            kinds.setdefault(unlettered(character.name), []).append(character)
    return kinds


def _unplayed(state: World[Any], character: Character) -> Character:
    return replace(as_unplayed(state, character, character), origin="")


def borrowed(state: World[Any]) -> list[Character]:
    """Sheets for those whom the scenario's fights take from the table, which its file must not lack."""
    rules, sheets = scenario_rules(state.game_id), []
    for name, pack in _unwritten(state, rules.cast(state) if rules else ()).items():
        state, sheet_id = state.reserving(ids_in(state.book_sheets)).new_id(SHEET_PREFIX)
        copies = min(len(pack), specs(Character)["copies"].high)
        own = name if copies > 1 else pack[0].name
        sheets.append(replace(_unplayed(state, pack[0]), id=sheet_id, name=own, copies=copies))
    return sheets


def left_out(state: World[Any]) -> list[Character]:
    """The table's NPCs that the scenario file would lack, one of each kind."""
    taken = {unlettered(sheet.name) for sheet in borrowed(state)}
    return [pack[0] for name, pack in _unwritten(state, state.characters).items() if name not in taken]


def edited_npcs(state: World[Any]) -> list[tuple[Character, tuple[str, ...]]]:
    """The table's NPCs that the file would have otherwise, with the fields that differ. Twins count once."""
    found, seen = [], []
    for character in state.characters:
        sheet = sheet_behind(state, character)
        if sheet and (edits := edits_of(state, character, sheet)) and (sheet.id, edits) not in seen:
            seen.append((sheet.id, edits))
            found.append((character, tuple(edits)))
    return found


@record
class AddSheet(AnyCommand, wire_name="takumori.engine.sheets.AddSheet"):
    while_paused: ClassVar[bool] = True

    sheet: Any
    position: int | None = None

    @classmethod
    def kind_of(cls, field: str, earlier: Mapping[str, Any], state: W) -> Any:
        if field == "sheet":
            return entry_kind(field_kinds(type(state))["book_sheets"])
        return super().kind_of(field, earlier, state)

    def refusal(self, state: W) -> Text | None:
        return Insert(SHEETS, self.sheet).refusal(state)

    def run(self, state: W, step: Step) -> W:
        state, sheet_id = state.reserving(ids_in(state.book_sheets)).new_id(SHEET_PREFIX)
        return Insert(SHEETS, replace(self.sheet, id=sheet_id, origin=""), self.position).run(state, step)


@record
class AddSheets(AnyCommand, wire_name="takumori.engine.sheets.AddSheets"):
    """Several in one step: into the scenario, or else each with its `copies` onto the table."""

    while_paused: ClassVar[bool] = True

    sheets: tuple[Any, ...]
    onto_table: bool = False

    @classmethod
    def kind_of(cls, field: str, earlier: Mapping[str, Any], state: W) -> Any:
        return field_kinds(type(state))["book_sheets"] if field == "sheets" else bool

    def refusal(self, state: W) -> Text | None:
        if self.onto_table and any(each.is_pc for each in self.sheets):
            return _NO_PCS
        if self.onto_table and self.sheets:
            return AddCharacter(self.sheets[0], sum(each.copies for each in self.sheets)).refusal(state)
        return PutEntries(SHEETS, tuple(replace(each, id="") for each in self.sheets)).refusal(state)

    def run(self, state: W, step: Step) -> W:
        for each in self.sheets:
            loose = AddCharacter(replace(each, id="", copies=1), each.copies)
            state = (loose if self.onto_table else AddSheet(each)).run(state, step)
        return state


@record
class KeepSheet(AnyCommand, wire_name="takumori.engine.sheets.KeepSheet"):
    """Save one of the table's NPCs in the scenario, without what play has done to it."""

    while_paused: ClassVar[bool] = True

    who: str

    def refusal(self, state: W) -> Text | None:
        character = state.get(self.who)
        return _NO_PCS if character.is_pc else AddSheet(character).refusal(state)

    def run(self, state: W, step: Step) -> W:
        character = state.get(self.who)
        if old := self._replaced(state):
            sheet = replace(old, **edits_of(state, character, old))
            step.log(T.kept, name=sheet.full_title, audience=GM_ONLY)
            state = write(state, (*SHEETS, old.id), sheet)
        else:
            state = AddSheet(replace(_unplayed(state, character), name=unlettered(character.name))).run(
                state, step
            )
        return state.put(replace(character, origin=(old or state.book_sheets[-1]).id))

    def _replaced(self, state: W) -> Character | None:
        """One of a pack who has been given a name of its own gets a sheet of its own."""
        character = state.get(self.who)
        own = sheet_behind(state, character)
        if own and own.name in (character.name, unlettered(character.name)):
            return own
        alone = own and own.copies == 1 and len(standing_for(state, own)) == 1
        return sheet_behind(state, replace(character, origin="")) or (own if alone else None)


@record
class BringOn(AnyCommand, wire_name="takumori.engine.sheets.BringOn"):
    """Each copy remembers its sheet as its `origin`. By default as many come as the sheet says."""

    sheet: str
    hidden: bool = False
    copies: int | None = None

    def _arrival(self, state: W) -> AddCharacter:
        sheet = sheet_named(state, self.sheet)
        copy = replace(sheet, id="", origin=sheet.id, copies=1, hidden=self.hidden)
        more = rules.reinforcements(state, copy) if (rules := scenario_rules(state.game_id)) else 0
        return AddCharacter(copy, self.copies or sheet.copies + more)

    def refusal(self, state: W) -> Text | None:
        arrival = self._arrival(state)
        return _NO_PCS if arrival.character.is_pc else arrival.refusal(state)

    def run(self, state: W, step: Step) -> W:
        return self._arrival(state).run(state, step)


def sheet_alone(state: W, sheet_id: str) -> W:
    """A table with nobody at it but the sheet, where all that edits a character can edit it."""
    return type(state)((sheet_named(state, sheet_id),), state.settings, serials=state.serials)


@record
class OnSheet(AnyCommand, wire_name="takumori.engine.sheets.OnSheet"):
    """Play a command at a table that has the `sheet_alone`, and keep what it makes of the sheet."""

    while_paused: ClassVar[bool] = True

    sheet: str
    command: AnyCommand

    @classmethod
    def kind_of(cls, field: str, earlier: Mapping[str, Any], state: W) -> Any:
        return InnerCommand(sheet_alone(state, earlier["sheet"])) if field == "command" else str

    def refusal(self, state: W) -> Text | None:
        return self.command.refusal(sheet_alone(state, self.sheet))

    def run(self, state: W, step: Step) -> W:
        logged, alone = len(step.events), sheet_alone(state, self.sheet)
        with step.concealed():
            after = self.command.run(alone, step)
            if after is alone and len(step.events) == logged:
                return state
            after = load_game(state.game_id).settle(after, step)
        written: W = write(state, (*SHEETS, self.sheet), after.get(self.sheet))
        return replace(written, serials=after.serials)


FEATURE = Feature[Any](commands=(AddSheet, AddSheets, KeepSheet, BringOn, OnSheet))

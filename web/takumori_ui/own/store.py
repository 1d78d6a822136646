"""Where My characters are kept. Each has a `personal` table, and so saves, undoes and backs up like any other."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations, product
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.copies.commands import MeetCopy
from takumori.copies.finding import may_be_one
from takumori.copies.meeting import Answer
from takumori.engine.character import Character
from takumori.engine.events import GM
from takumori.exchange.papers import keep_papers, papers_in_view
from takumori.saves.storage import HEAD_KEY, SEATS_KEY, Storage, StorageError
from takumori.table.home import (
    as_personal,
    has_a_gms_work,
    is_only_for,
    marked_apart,
    personal_table,
    with_copy,
    with_kit,
)
from takumori.table.recall import history_of
from takumori.table.table import Table
from takumori_ui.device.preferences import PreferenceStore
from takumori_ui.device.tables import Tables

NO_ROOM = Text(
    "保存領域がいっぱいか、保存できない設定のため、キャラクターをこの端末に残せません。",
    "The storage is full or blocked, so this device cannot keep the character.",
)


class HeldCharacter(NamedTuple):
    """A PC on this phone."""

    table: str
    game: str
    sheet: Any
    saved: int
    arrivals: tuple[Any, ...] = ()
    """Its copies that wait for answers."""
    table_name: str | None = None
    """None for one of My characters."""
    is_alone: bool = False
    """Its table holds nothing else."""
    scenarios: int = 0


class OwnCharacters:
    def __init__(self, tables: Tables, storage: Storage, preferences: PreferenceStore) -> None:
        self._tables, self._storage, self._preferences = tables, storage, preferences
        self._known: dict[str, tuple[str | None, list[HeldCharacter]]] = {}
        """Each table's PCs, with the head that they were read from."""

    def listed(self) -> list[HeldCharacter]:
        """The one played last is first."""
        return list(self._held(personal=True))

    def on_tables(self) -> list[HeldCharacter]:
        """The PCs of this phone's own tables that are not among My characters."""
        listed = self.listed()
        return [each for each in self._held(personal=False) if not _among(each.sheet, each.game, listed)]

    def everyone(self) -> list[HeldCharacter]:
        return [*self.listed(), *self._held(personal=False)]

    def find(self, game: str, character: Character) -> HeldCharacter | None:
        return _among(character, game, self.listed())

    def find_anywhere(self, game: str, character: Character) -> HeldCharacter | None:
        """On one of this phone's tables too."""
        return self.find(game, character) or _among(character, game, self.everyone())

    def namesakes(self) -> list[tuple[HeldCharacter, HeldCharacter]]:
        """A table that holds only one PC counts, since that is how a player's own used to be kept."""
        listed = self.listed()
        pairs = (
            *combinations(listed, 2),
            *product(listed, (each for each in self.on_tables() if each.is_alone)),
        )
        return [(a, b) for a, b in pairs if a.game == b.game and may_be_one(a.sheet, b.sheet)]

    def namesake_of(self, game: str, character: Character) -> HeldCharacter | None:
        own = (each for each in self.everyone() if each.table_name is None or each.is_alone)
        return next((each for each in own if each.game == game and may_be_one(each.sheet, character)), None)

    def whole(self, held: HeldCharacter) -> Any:
        """With its history, as it travels."""
        table = self._table(held.table)
        return replace(table.state.get(held.sheet.id), history=history_of(table, GM, held.sheet.id))

    def open(self, table_id: str) -> None:
        if table_id != self._tables.table.id:
            self._tables.open(table_id)

    def begin(self, game: str, character: Character) -> None:
        """Open a new one. Like a new table, it can be played even where it cannot be saved."""
        for each in self.listed() if not character.name else ():
            if each.game == game and replace(each.sheet, id="") == character:  # A blank one, begun and left.
                self.open(each.table)
                return
        self._tables.adopt(personal_table(game, character, self._tables.now))

    def keep(self, game: str, copy: Character, settings: object = None) -> str:
        """Make it one of My characters, or merge it into the one that it is. Gives that one's table."""
        self.tidy()
        if held := self.find(game, copy):
            self._change(held.table, lambda table: with_copy(table, copy, self._tables.now))
            return held.table
        try:
            return self._tables.add(personal_table(game, copy, self._tables.now, settings))
        except StorageError as error:
            raise Error(NO_ROOM) from error

    def come_home(self, game: str, copy: Character, settings: object) -> str:
        """A table of this phone's from which it was brought is kept up to date too."""
        on_tables = [each for each in self._held(personal=False) if _among(copy, game, [each])]
        if on_tables and not self.find(game, copy):
            self.take_from_table(on_tables[0])
        home = self.keep(game, copy, settings)
        for each in on_tables:
            with suppress(Error):
                self._change(each.table, lambda table: with_copy(table, copy, self._tables.now))
        return home

    def take_from_table(self, held: HeldCharacter) -> str:
        """A table that holds nothing else becomes its own, log and all. Any other keeps a copy."""
        self._keep_papers(held)
        if not held.is_alone or self._storage.get(SEATS_KEY + held.table):
            return self.keep(held.game, self.whole(held), self._table(held.table).state.settings)
        self._change(held.table, as_personal)
        return held.table

    def answer(self, held: HeldCharacter, copy: Character, answers: tuple[Answer, ...]) -> None:
        command = MeetCopy(held.sheet.id, copy, answers)
        self._change(held.table, lambda table: table.play(command, self._tables.dice, self._tables.now))

    def merge(self, held: HeldCharacter, double: HeldCharacter, answers: tuple[Answer, ...]) -> None:
        """The double goes only once the other is saved with all that it had."""
        self._keep_papers(double)
        self.answer(held, self.whole(double), answers)
        self._absorb(held, double)

    def tell_apart(self, held: HeldCharacter, other: Character) -> None:
        self._change(held.table, lambda table: marked_apart(table, held.sheet.id, other, self._tables.now))

    def delete(self, held: HeldCharacter) -> None:
        self._tables.delete(held.table)

    def tidy(self) -> None:
        """A backup, or two tabs at once, can leave one character twice. The copy with the longer log stays."""
        for pair in combinations(self.listed(), 2):
            if _among(pair[0].sheet, pair[0].game, [pair[1]]):
                with suppress(Error):
                    double, held = sorted(pair, key=lambda each: self._table(each.table).log.last_number)
                    self._absorb(held, double)
                    self.tidy()
                return

    def _absorb(self, held: HeldCharacter, double: HeldCharacter) -> None:
        other = self._table(double.table)
        stays = double.table_name is not None and has_a_gms_work(other)

        def meet(table: Table) -> Table:
            for copy in (self.whole(double), *double.arrivals):
                table = with_copy(table, copy, self._tables.now)
            return table if stays else with_kit(table, other.state.kit, self._tables.now)

        self._change(held.table, meet)
        if stays:
            return
        was_open = double.table == self._tables.table.id
        self._tables.delete(double.table)
        if was_open:
            self._tables.open(held.table)

    def _keep_papers(self, held: HeldCharacter) -> None:
        view = self._table(held.table).view(held.sheet.id)
        keep_papers(
            self._storage, papers_in_view(view, held.sheet, self._preferences.language), self._tables.now
        )

    def _change(self, table_id: str, change: Callable[[Table], Table]) -> None:
        try:
            self._tables.change(table_id, change)
        except StorageError as error:
            raise Error(NO_ROOM) from error

    def _table(self, table_id: str) -> Table:
        tables = self._tables
        in_memory = table_id == tables.table.id and (
            tables.unsaved or not tables.store.changed_elsewhere(table_id)
        )
        return tables.table if in_memory else tables.store.read(table_id)

    def _held(self, *, personal: bool) -> Iterator[HeldCharacter]:
        tables, unsaved = self._tables, self._tables.unsaved and self._tables.table.id
        if unsaved and (tables.table.state.own_character is not None) == personal:
            yield from _pcs_of(tables.table, tables.now)
        for each in tables.store.listings():
            if each.game and each.personal == personal and not each.fault and each.id != unsaved:
                head = self._storage.get(HEAD_KEY + each.id)
                if self._known.get(each.id, (None,))[0] != head:
                    self._known[each.id] = head, []
                    with suppress(Error):
                        self._known[each.id] = head, _pcs_of(self._table(each.id), each.saved)
                yield from self._known[each.id][1]


def _pcs_of(table: Table, saved: int) -> list[HeldCharacter]:
    state, name = table.state, None if table.state.own_character else table.name
    return [
        HeldCharacter(
            table.id,
            table.game.id,
            pc,
            saved,
            tuple(each for each in state.arrivals if each.lineage.is_one_with(pc.lineage)),
            name,
            is_only_for(table, pc.id),
            len(history_of(table, GM, pc.id)) if name is None else 0,
        )
        for pc in state.pcs
    ]


def _among(character: Character, game: str, held: list[HeldCharacter]) -> HeldCharacter | None:
    same = (each for each in held if each.game == game and each.sheet.lineage.is_one_with(character.lineage))
    return next(same, None)

"""A table that keeps one player's character between evenings, and what a copy that comes home does to it."""

from takumori.base.records import replace
from takumori.copies.commands import HoldCopy, MeetCopy
from takumori.copies.finding import copy_at
from takumori.copies.meeting import Meeting
from takumori.copies.paths import on_the_road
from takumori.dice.sources import TypedDice
from takumori.engine.book import Book
from takumori.engine.character import Character
from takumori.engine.edits import Edit, Insert
from takumori.engine.events import GM
from takumori.engine.game import load_game
from takumori.engine.kit import DiceKit
from takumori.engine.world import Missing
from takumori.scenario.loading import blank_scenario, scenario_of
from takumori.table.archive import merged
from takumori.table.recall import history_of
from takumori.table.table import Table


def personal_table(game_id: str, character: Character, time: int, settings: object = None) -> Table:
    """With the `settings` of the table that it comes from, its sheet rolls at home as it did there."""
    game = load_game(game_id)
    state = game.state(personal=True).enrol(on_the_road(character))
    table = Table("", character.name, game, replace(state, settings=settings or state.settings))
    return table.noting(table.state.pcs[0], time)


def is_only_for(table: Table, who: str) -> bool:
    """Whether it holds nothing but this PC and the papers that it was given."""
    state = table.state
    dealt = {deal.handout for deal in state.deals if deal.secret}
    handouts = tuple(each for each in state.book.handouts if each.id not in dealt)
    rest = scenario_of(replace(state, book=replace(state.book, handouts=handouts)))
    is_alone = [each.id for each in state.characters] == [who] and state.get(who).is_open
    return is_alone and not state.excerpts and rest == blank_scenario(table.game.id)


def has_a_gms_work(table: Table) -> bool:
    """Records, saved enemies or random tables, none of which a merged sheet would carry over."""
    state = table.state
    return bool(state.campaign.past or state.enemy_list or state.kit != DiceKit())


def as_personal(table: Table) -> Table:
    """Its papers must be in the phone's folder by now. No undo leads back."""
    state = replace(table.lasting_state, personal=True, book=Book(), deals=())
    return replace(table, state=state, past=(), future=(), issued=())


def without_known_history(table: Table, who: str, copy: Character) -> Character:
    """A history that arrives is stored whole again, which one with no new line is not worth."""
    known = history_of(table, GM, who)
    return replace(copy, history=() if merged(copy.history, known) == known else copy.history)


def with_copy(table: Table, copy: Character, time: int) -> Table:
    """Merged at once, unless there is something to ask. The same table if the copy has no news."""
    if (own := copy_at(table.state, copy)) is None:
        raise Missing
    copy = without_known_history(table, own.id, on_the_road(copy))
    meeting = Meeting(own, copy)
    if meeting.differences:
        met = table.play(HoldCopy(copy) if meeting.questions else MeetCopy(own.id, copy), TypedDice(()), time)
        # At home an undo is meant for a slip of the finger, and must not take a whole evening with it.
        return replace(met, past=()) if table.state.personal else met
    if own.lineage.covers(copy.lineage) and not copy.history:
        return table
    new = meeting.merged()
    if table.state.personal and new.lineage.stamps != own.lineage.stamps:
        # An undo would forget the table's later word on a field, and the next homecoming would silently redo it.
        table = replace(table, past=(), future=())
    return table.noting(replace(new, history=copy.history), time)


def with_kit(table: Table, kit: DiceKit, time: int) -> Table:
    """Add the favourites, random tables and palette lines that it lacks. No undo takes them away again."""
    own, met = table.state.kit, table
    for name in ("favourites", "tables"):
        for each in getattr(kit, name):
            if each not in getattr(own, name):
                met = met.play(Insert(("kit", name), each), TypedDice(()), time)
    known = {*own.palette.splitlines()}
    if lines := [line for line in kit.palette.splitlines() if line and line not in known]:
        palette = "\n".join(filter(None, (own.palette, *lines)))  # A variable's first value holds.
        met = met.play(Edit(("kit", "palette"), palette), TypedDice(()), time)
    return table if met is table else replace(met, past=())


def marked_apart(table: Table, who: str, other: Character, time: int) -> Table:
    own = table.state.get(who)
    lineage = replace(own.lineage, apart=(*own.lineage.apart, *other.lineage.ids[:1]))
    return table.noting(replace(own, lineage=lineage), time)

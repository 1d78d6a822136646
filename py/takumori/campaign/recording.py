"""From one scenario to the next: noting how play found the sheets, and writing its record once it is over."""

from collections.abc import Iterable, Iterator
from typing import Any

from takumori.base.records import replace
from takumori.base.text import Catalog, Text
from takumori.campaign.rules import ending_rules
from takumori.campaign.sheet_changes import changes_between, figures_of
from takumori.engine.book import Book
from takumori.engine.character import Character
from takumori.engine.commands import Step
from takumori.engine.edits import read
from takumori.engine.events import PLAYERS, Event
from takumori.engine.game import Game, load_game
from takumori.engine.history import (
    Campaign,
    FixedText,
    KeptHandout,
    PastScenario,
    PlayedRole,
    PlayRecord,
    SheetFigure,
    StartingSheet,
    mention,
)
from takumori.engine.world import W, World
from takumori.scenario.handouts import folder_of
from takumori.scenario.rules import scenario_rules


class T(Catalog, prefix="campaign"):
    closed = Text("第{number}話を記録に残した。", "Scenario {number} went into the table’s history.")
    ended = Text("シナリオを終えた。", "The scenario is over.")
    recovered = Text("{who}は回復した。", "{who} recovered.")
    forgot = Text("第{number}話の記録を削除した。", "The record of scenario {number} was deleted.")


def title_of(state: World[Any]) -> str:
    rules = scenario_rules(state.game_id)
    return (read(state, rules.path).name if rules else "") or state.book.name


def _marks(game: Game[W], state: W) -> Iterator[StartingSheet]:
    """From the view that all players share, so that no change is ever a secret."""
    return (
        StartingSheet(pc.id, figures_of(pc, ending_rules(game.id))) for pc in game.view(state, PLAYERS).pcs
    )


def with_starting_sheets(game: Game[W], before: W, after: W, events: Iterable[Event]) -> W:
    """The first sign of play marks the sheets. Until then they are still being written."""
    campaign, starts = after.campaign, after.under_way and not before.under_way
    marked = {mark.who for mark in campaign.marks}
    lacking = any(pc.is_open and pc.id not in marked for pc in before.characters)
    if campaign.begun and not lacking and not starts:
        return after
    rolled = any(event.roll and event.who for event in events)
    dealt = after.deals != before.deals and not campaign.ended  # After the ending it is an epilogue.
    if not (starts or rolled or after.fight or dealt):
        return after
    new = (mark for mark in _marks(game, before) if mark.who not in marked) if lacking else ()
    ended = campaign.ended and not starts
    return replace(after, campaign=replace(campaign, marks=(*campaign.marks, *new), begun=True, ended=ended))


def without_outside_changes(state: W, before: Character) -> W:
    """What a sheet has just taken in from elsewhere is not counted among this scenario's changes."""
    mark = next((each for each in state.campaign.marks if each.who == before.id), None)
    if mark is None:
        return state
    rules = ending_rules(state.game_id)
    old, new = (figures_of(each, rules) for each in (before, state.get(before.id)))
    figures, usual = (
        {each.label: each for each in mark.figures},
        {each.label: each.usual for each in (*old, *new)},
    )
    for change in changes_between(old, new):
        began = figures.pop(change.label, None)
        if change.new is not None:
            start = began.amount if began else usual[change.label] or 0
            figures[change.label] = SheetFigure(
                change.label, start + change.new - (change.old or 0), usual[change.label]
            )
    marks = tuple(
        StartingSheet(each.who, (*figures.values(),)) if each is mark else each
        for each in state.campaign.marks
    )
    return replace(state, campaign=replace(state.campaign, marks=marks))


def roles_of(game: Game[W], state: W) -> Iterator[PlayedRole]:
    marks = {mark.who: mark.figures for mark in state.campaign.marks}
    for now in _marks(game, state):
        pc = state.get(now.who)
        fate = ending_rules(game.id).fate(state, pc)
        changes = changes_between(marks.get(pc.id, now.figures), now.figures)
        yield PlayedRole(
            pc.id, FixedText.of(pc.full_title), pc.player, changes, FixedText.of(fate) if fate else None
        )


def kept_handouts_of(game: Game[W], state: W, story: tuple[FixedText, ...]) -> Iterator[KeptHandout]:
    """Each paper once, with all who held it. What the story or a shared handout says is not said again."""
    held: dict[KeptHandout, list[str]] = {}
    for viewer in (PLAYERS, *(pc.id for pc in state.pcs)):
        for paper in folder_of(game.view(state, viewer), viewer):
            handout = KeptHandout(
                FixedText.of(paper.section),
                FixedText.of(paper.title),
                FixedText.of(paper.text),
                FixedText.of(paper.secret),
            )
            held.setdefault(handout, []).append(viewer)
    shared = {(handout.title, handout.text) for handout, readers in held.items() if PLAYERS in readers}
    for handout, readers in held.items():
        if PLAYERS not in readers:
            text = FixedText() if (handout.title, handout.text) in shared else handout.text
            yield replace(handout, text=text, readers=tuple(readers))
        elif handout.secret.ja or not handout.text.ja or handout.text not in story:
            yield handout


def _story(game: Game[W], view: W) -> tuple[FixedText, ...]:
    for pc in view.pcs:
        if isinstance(pc.title, str):
            view = view.put(replace(pc, called=mention(pc.id, pc.title)))
    return tuple(map(FixedText.of, ending_rules(game.id).story(view)))


def play_record_of(game: Game[W], state: W) -> PlayRecord:
    story = _story(game, game.view(state, PLAYERS))
    return PlayRecord(
        "", story, tuple(roles_of(game, state)), tuple(kept_handouts_of(game, state, story)), exact=True
    )


def close(state: W, step: Step, scenario: PastScenario) -> W:
    """Add the present scenario to the past ones. What changes from here on belongs to the next."""
    game, past = load_game(state.game_id), (*state.campaign.past, scenario)
    step.log(T.closed, number=len(past))
    campaign = Campaign(past, state.campaign.brought, tuple(_marks(game, state)), ended=True)
    turned: W = ending_rules(game.id).after_ending(replace(state, campaign=campaign))
    return turned


def has_unrecorded_play(game: Game[W], state: W) -> bool:
    """Whether there is play that no past scenario tells of. A trial roll is none."""
    campaign, under_way = state.campaign, state.under_way
    changed = campaign.begun and any(role.changes for role in roles_of(game, state))
    if campaign.ended:
        return changed and not under_way
    return changed or under_way or bool(state.deals) or (campaign.begun and state.book != Book())


def record_unended(state: W, step: Step) -> W:
    """Before another scenario is loaded: one that was played but never ended is remembered all the same."""
    game = load_game(state.game_id)
    if has_unrecorded_play(game, state):
        name = title_of(state)
        untold = name != title_of(game.view(state, PLAYERS))
        state = close(state, step, PastScenario(name, untold=untold, tale=play_record_of(game, state)))
    marks = state.campaign.marks if state.campaign.past else ()
    return replace(state, campaign=replace(state.campaign, marks=marks, ended=False, begun=False, granted=()))

"""What a seat may ask about the past, and is told."""

from itertools import islice
from typing import Literal

from takumori.base.records import record, replace
from takumori.base.steps import Steps, for_each
from takumori.campaign.recording import has_unrecorded_play, play_record_of, title_of
from takumori.engine.edits import LIST_LIMIT
from takumori.engine.events import PLAYERS, Viewer
from takumori.engine.history import FixedText, HistoryEntry, PastScenario
from takumori.engine.notes import T as Notes
from takumori.engine.secrecy import secrecy_of
from takumori.engine.world import Missing
from takumori.table.archive import merged
from takumori.table.play_records import read_play_record
from takumori.table.table import Table

_NOTES_RECALLED = 8


@record
class RecallQuery:
    what: Literal["episode", "recap", "history"]
    number: int = 0
    """Of the past scenario, from 1."""
    who: str = ""


@record
class Recalled:
    episode: PastScenario = PastScenario()
    """With its play record. The time is 0 for a scenario that is still being played."""
    number: int = 0
    history: tuple[HistoryEntry, ...] = ()


def answer(table: Table, viewer: Viewer, question: RecallQuery) -> Recalled:
    if question.what == "history":
        return Recalled(history=history_of(table, viewer, question.who))
    return _recap(table) if question.what == "recap" else _past_scenario(table, viewer, question.number)


def reading_ahead(table: Table) -> Steps[None]:
    """The play records that a history goes through. The archive keeps what it has read."""
    yield from for_each(table.state.campaign.past[-LIST_LIMIT:], lambda each: table.archive.read(each.key))


def hidden_at(table: Table) -> set[str]:
    """Those whom no answer to a player names. Whoever keeps an answer asks again when this changes."""
    return secrecy_of(table.state, table.game).hidden


def _past_scenario(table: Table, viewer: Viewer, number: int) -> Recalled:
    past = table.state.campaign.past
    if not 1 <= number <= len(past):
        raise Missing
    shown = table.view(viewer).campaign.past[number - 1]
    play_record = read_play_record(table.state, table.archive, past[number - 1].key)
    return Recalled(replace(shown, tale=play_record.seen_by(viewer, hidden_at(table))), number)


def _recap(table: Table) -> Recalled:
    """Whoever asks, it holds only what all players know: it is meant to be read aloud."""
    state, count = table.state, len(table.state.campaign.past)
    if count and not has_unrecorded_play(table.game, state):
        return _past_scenario(table, PLAYERS, count)
    seen = (table.entry_seen_by(entry, PLAYERS) for entry in reversed(table.log.recent))
    events = (event for entry in seen if entry for event in entry.events)
    notes = (FixedText.of(event.text) for event in events if event.text.id == Notes.written.id)
    play_record = play_record_of(table.game, state).seen_by(PLAYERS, ())
    story = (*play_record.story, *reversed(list(islice(notes, _NOTES_RECALLED))))
    return Recalled(
        PastScenario(title_of(table.view(PLAYERS)), tale=replace(play_record, story=story)), count + 1
    )


def history_of(
    table: Table, viewer: Viewer, who: str, *, latest: int = LIST_LIMIT
) -> tuple[HistoryEntry, ...]:
    """What a character came with, and its part in this table's `latest` scenarios."""
    if table.view(viewer).get(who).veiled:
        raise Missing
    campaign, hidden, here = table.state.campaign, hidden_at(table), []
    withheld: set[tuple[int, FixedText]] = set()
    for scenario in campaign.past[-latest:]:
        roles = table.archive.read(scenario.key).tale.roles
        withheld |= {(scenario.time, role.name) for role in roles if role.who in hidden}
        companions = tuple(role.name for role in roles if role.who != who)
        name = "" if scenario.untold else scenario.name
        here += [
            HistoryEntry(name, scenario.time, companions, r.changes, r.fate) for r in roles if r.who == who
        ]
    brought = (table.archive.read(each.key).history for each in campaign.brought if each.who == who)
    # A character who has been home brings back lines of this table's own, with the names that they had then.
    return tuple(
        replace(each, companions=tuple(name for name in each.companions if (each.time, name) not in withheld))
        for each in merged(*brought, here)[-latest:]
    )

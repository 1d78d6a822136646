"""What a seat may ask about the past, and is told."""

from itertools import islice
from typing import Literal

from takumori.base.records import record, replace
from takumori.campaign.recording import has_news, play_record_of, title_of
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
    """Of the episode, from 1."""
    who: str = ""


@record
class Recalled:
    episode: PastScenario = PastScenario()
    """With its tale. The time is 0 for a scenario that is still being played."""
    number: int = 0
    history: tuple[HistoryEntry, ...] = ()


def answer(table: Table, viewer: Viewer, question: RecallQuery) -> Recalled:
    if question.what == "history":
        return Recalled(history=history_of(table, viewer, question.who))
    return _recap(table) if question.what == "recap" else _episode(table, viewer, question.number)


def hidden_at(table: Table) -> set[str]:
    """Those whom no answer to a player names. Whoever keeps an answer asks again when this changes."""
    return secrecy_of(table.state, table.game).hidden


def _episode(table: Table, viewer: Viewer, number: int) -> Recalled:
    past = table.state.campaign.past
    if not 1 <= number <= len(past):
        raise Missing
    shown = table.view(viewer).campaign.past[number - 1]
    tale = read_play_record(table.state, table.archive, past[number - 1].key)
    return Recalled(replace(shown, tale=tale.seen_by(viewer, hidden_at(table))), number)


def _recap(table: Table) -> Recalled:
    """Whoever asks, it holds only what all players know: it is meant to be read aloud."""
    state, count = table.state, len(table.state.campaign.past)
    if count and not has_news(table.game, state):
        return _episode(table, PLAYERS, count)
    seen = (table.entry_seen_by(entry, PLAYERS) for entry in reversed(table.log.recent))
    events = (event for entry in seen if entry for event in entry.events)
    notes = (FixedText.of(event.text) for event in events if event.text.id == Notes.written.id)
    tale = play_record_of(table.game, state).seen_by(PLAYERS, ())
    story = (*tale.story, *reversed(list(islice(notes, _NOTES_RECALLED))))
    return Recalled(PastScenario(title_of(table.view(PLAYERS)), tale=replace(tale, story=story)), count + 1)


def history_of(
    table: Table, viewer: Viewer, who: str, *, latest: int = LIST_LIMIT
) -> tuple[HistoryEntry, ...]:
    """What a character came with, and its part in this table's `latest` scenarios."""
    if table.view(viewer).get(who).veiled:
        raise Missing
    campaign, hidden, here = table.state.campaign, hidden_at(table), []
    withheld: set[tuple[int, FixedText]] = set()
    for episode in campaign.past[-latest:]:
        roles = table.archive.read(episode.key).tale.roles
        withheld |= {(episode.time, role.name) for role in roles if role.who in hidden}
        companions = tuple(role.name for role in roles if role.who != who)
        name = "" if episode.untold else episode.name
        here += [
            HistoryEntry(name, episode.time, companions, r.changes, r.fate) for r in roles if r.who == who
        ]
    brought = (table.archive.read(each.key).history for each in campaign.brought if each.who == who)
    # A character who has been home brings back lines of this table's own, with the names that they had then.
    return tuple(
        replace(each, companions=tuple(name for name in each.companions if (each.time, name) not in withheld))
        for each in merged(*brought, here)[-latest:]
    )

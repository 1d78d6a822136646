"""What a seat may ask about the past, and is told."""

from itertools import islice
from typing import Literal

from takumori.base.records import record, replace
from takumori.engine.annals import Episode, Memoir, Said, Tale
from takumori.engine.campaign import has_news, tale_of, title_of
from takumori.engine.edits import LIST_LIMIT
from takumori.engine.events import PLAYERS, Viewer
from takumori.engine.notes import T as Notes
from takumori.engine.world import Missing
from takumori.table.archive import merged
from takumori.table.table import Table

_NOTES_RECALLED = 8


@record
class Question:
    what: Literal["episode", "recap", "history"]
    number: int = 0
    """Of the episode, from 1."""
    who: str = ""


@record
class Answer:
    episode: Episode = Episode()
    """With its tale. The time is 0 for a scenario that is still being played."""
    number: int = 0
    history: tuple[Memoir, ...] = ()


def answer(table: Table, viewer: Viewer, question: Question) -> Answer:
    if question.what == "history":
        return Answer(history=history_of(table, viewer, question.who))
    return _recap(table) if question.what == "recap" else _episode(table, viewer, question.number)


def _tale(table: Table, viewer: Viewer, key: str) -> Tale:
    hidden = {character.id for character in table.state.characters if character.hidden}
    return table.archive.read(key).tale.seen_by(viewer, hidden)


def _episode(table: Table, viewer: Viewer, number: int) -> Answer:
    past = table.state.campaign.past
    if not 1 <= number <= len(past):
        raise Missing
    shown = table.view(viewer).campaign.past[number - 1]
    return Answer(replace(shown, tale=_tale(table, viewer, past[number - 1].key)), number)


def _recap(table: Table) -> Answer:
    """Whoever asks, it holds only what all players know: it is meant to be read aloud."""
    state, count = table.state, len(table.state.campaign.past)
    if count and not has_news(table.game, state):
        return _episode(table, PLAYERS, count)
    seen = (table.entry_seen_by(entry, PLAYERS) for entry in reversed(table.log.recent))
    events = (event for entry in seen if entry for event in entry.events)
    notes = (Said.of(event.text) for event in events if event.text.id == Notes.written.id)
    tale = tale_of(table.game, state).seen_by(PLAYERS, set())
    story = (*tale.story, *reversed(list(islice(notes, _NOTES_RECALLED))))
    return Answer(Episode(title_of(table.view(PLAYERS)), tale=replace(tale, story=story)), count + 1)


def history_of(table: Table, viewer: Viewer, who: str, *, latest: int = LIST_LIMIT) -> tuple[Memoir, ...]:
    """What a character came with, and its part in this table's `latest` scenarios."""
    if table.view(viewer).get(who).veiled:
        raise Missing
    campaign, here = table.state.campaign, []
    for episode in campaign.past[-latest:]:
        roles = _tale(table, PLAYERS, episode.key).roles
        companions = tuple(role.name for role in roles if role.who != who)
        name = "" if episode.untold else episode.name
        here += [Memoir(name, episode.time, companions, r.changes, r.fate) for r in roles if r.who == who]
    brought = (table.archive.read(each.key).history for each in campaign.brought if each.who == who)
    return merged(*brought, here)[-latest:]

"""Who may hear of what, decided from the present state each time that the log is read.

An event says what it is about: the characters that it names, and any *topics* of a game's own, such as an
item's closed data. While one of these is kept from a reader, so is the event.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, TypeAlias

from takumori.base.records import per_record, replace
from takumori.engine.book import Book
from takumori.engine.events import EVERYONE, GM_ONLY, Audience, Event, among_both
from takumori.engine.game import Game
from takumori.engine.world import DeletedSecrets, W, World

_ALWAYS = -1
"""The era of characters, who outlast scenarios."""

Topic: TypeAlias = tuple[int, str]


@per_record
def _present_topics(state: World[Any], game: Game[Any]) -> dict[Topic, Audience]:
    era, own = state.era, (feature.topics(state) for feature in game.features if feature.topics)
    characters = {(_ALWAYS, each.id): GM_ONLY if each.hidden else EVERYONE for each in state.characters}
    # Apart, and not as `dealable`, since the book's topics are cached for as long as it lives.
    papers = (each.topics(state.deals) for each in (state.book, Book(handouts=state.excerpts)))
    return characters | {(era, topic): who for topic, who in chain(*papers, *own)}


def keep_deleted_secrets(game: Game[W], before: W, after: W) -> W:
    """What is deleted while it is secret stays so, although nothing in the state is left to say it."""
    left = _present_topics(after, game)
    deleted: dict[tuple[int, tuple[str, ...]], list[str]] = {}
    for (era, topic), audience in _present_topics(before, game).items():
        if audience is not None and (era, topic) not in left:
            deleted.setdefault((era, audience), []).append(topic)
    kept = (DeletedSecrets(era, audience, tuple(topics)) for (era, audience), topics in deleted.items())
    return replace(after, buried=(*after.buried, *kept)) if deleted else after


def topics_of(event: Event, era: int) -> Iterator[Topic]:
    """All that `Secrecy.narrowed` may look up for an event."""
    yield from ((_ALWAYS, topic) for topic in (*event.who, *event.about))
    yield from ((era, topic) for topic in event.about)
    if event.otherwise:
        yield from topics_of(event.otherwise, era)


def pruned(state: W, era: int, events: Iterable[Event]) -> W:
    """An era that is over gets no more events, so only the secrets that its `events` point to are needed."""
    named = {topic for event in events for at, topic in topics_of(event, era) if at == era}
    deleted = (
        replace(each, topics=tuple(t for t in each.topics if t in named)) if each.era == era else each
        for each in state.buried
    )
    return replace(state, buried=tuple(each for each in deleted if each.topics))


class Secrecy:
    """All that one state keeps from somebody."""

    def __init__(self, state: World[Any], game: Game[Any]) -> None:
        deleted = {(each.era, topic): each.audience for each in state.buried for topic in each.topics}
        self._known = deleted | _present_topics(state, game)
        self.kept = {topic: who for topic, who in self._known.items() if who is not None}

    @property
    def hidden(self) -> set[str]:
        """The characters who are hidden, or were when they were deleted."""
        return {topic for era, topic in self.kept if era == _ALWAYS}

    def placed(self, event: Event, era: int) -> Event | None:
        """An undo may remove a topic itself, and with it all record of whether it was secret."""
        if all((era, topic) in self._known or (_ALWAYS, topic) in self._known for topic in event.about):
            return event
        return event.otherwise and self.placed(event.otherwise, era)

    def narrowed(self, event: Event, era: int) -> Event:
        """The event with the audience that it has now, which is never wider than when it was written."""
        audience = event.audience
        for who in event.who:
            audience = among_both(audience, self.kept.get((_ALWAYS, who)))
        for topic in event.about:
            audience = among_both(audience, self.kept.get((era, topic), self.kept.get((_ALWAYS, topic))))
        otherwise = event.otherwise and self.narrowed(event.otherwise, era)
        if audience == event.audience and otherwise is event.otherwise:
            return event
        return replace(event, audience=audience, otherwise=otherwise)


secrecy_of = per_record(Secrecy)

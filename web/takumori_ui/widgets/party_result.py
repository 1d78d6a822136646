"""A result that several characters share, as a row for each. The working is a tap away."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from takumori.base.text import Text
from takumori.engine.events import PLAYERS, Event
from takumori.engine.meanings import Meaning
from takumori.table.log import LogEntry
from takumori_ui.context import UI
from takumori_ui.games import screens_of
from takumori_ui.markup import Node, b, div, li, p, span, ul
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, icon
from takumori_ui.widgets.results import entry_view, headline, headword, mark_of, secrecy, verdict_of

_ROOMY = 4
"""So many rows have room for buttons in all of them. More have room for `_FEW_OFFERS`."""
_FEW_OFFERS = 2
_SUBJECT = re.compile(r"^\{who\}(?:：|への|[のはにが]|: |’s | )")


class Told(NamedTuple):
    event: Event
    meaning: Meaning


class PartyResult(NamedTuple):
    entry: LogEntry
    rows: dict[str, list[Told]]
    """By character."""
    before: list[Told]
    after: list[Told]
    """These two are about nobody in particular."""


def _subject(event: Event) -> str:
    """A list of names, such as of those who succeeded, has none, even if it holds only one."""
    named = dict(event.text.params).get("who", ())
    is_one = event.who and type(named) is not tuple and (event.roll or len(event.who) == 1)
    return event.who[0] if is_one else ""


def _is_secret(event: Event) -> bool:
    return event.seen_by(PLAYERS) is None


def _lead(told: list[Told]) -> Told | None:
    return next((each for each in told if each.event.roll), None)


def party_result(ui: UI[Any], entry: LogEntry) -> PartyResult | None:
    """Unless it has no roll, or is about one or two: an attack and its answer read better in order."""
    events = entry.events
    if entry.undone or len(events) < 3 or not any(event.roll for event in events):
        return None
    party = PartyResult(entry, {}, [], [])
    for told in map(Told, events, ui.game.meanings.of(events, ui.state)):
        if told.event.minor or told.meaning.working:
            continue
        if who := _subject(told.event):
            party.rows.setdefault(who, []).append(told)
        else:
            (party.after if party.rows else party.before).append(told)
    is_pair = len(party.rows) == 2 and len(events) > 3 and _title(ui, party)
    return party if len(party.rows) > 2 or is_pair else None


def _nameless(ui: UI[Any], text: Text) -> str:
    return ui.say(text._replace(ja=_SUBJECT.sub("", text.ja), en=_SUBJECT.sub("", text.en))).rstrip("。.")


def _title(ui: UI[Any], party: PartyResult) -> str:
    """What was rolled, if all rolled the same."""
    labels = {_nameless(ui, lead.event.text) if (lead := _lead(row)) else "" for row in party.rows.values()}
    return labels.pop() if len(labels) == 1 else ""


def _note(ui: UI[Any], told: Told, *, marks_secret: bool = True) -> Node:
    event, meaning = told
    words: Node = [
        marks_secret and _is_secret(event) and secrecy(ui, event),
        ui.say(meaning.name) if meaning.name else _nameless(ui, event.text),
        [" ", b[event.roll.score], " ", headword(verdict_of(ui, event.roll))] if event.roll else None,
    ]
    return [headline(meaning, words) if meaning.moment else span[words], " "]


def _row(ui: UI[Any], told: list[Told], offers: Node, *, titled: bool, marks_secret: bool) -> Node:
    """Its first roll, and what came of it. A later roll is only working if words follow it."""
    lead = _lead(told)
    event, meaning = lead or Told(told[0].event, Meaning())
    last_words = max((at for at, each in enumerate(told) if not each.event.roll), default=0)
    notes = [
        _note(ui, each, marks_secret=marks_secret and not _is_secret(event))
        for at, each in enumerate(told)
        if each is not lead and (not each.event.roll or at > last_words)
    ]
    roll = event.roll
    verdict, mark = (headword(verdict_of(ui, roll)), mark_of(roll, meaning)) if roll else ("", "")
    return li(
        class_=["roll", meaning.tone, {"discreet": _is_secret(event)}], data_moment=meaning.moment or None
    )[
        span(".total")[roll.score if roll else None],
        " ",
        div(".about")[
            b(".name")[ui.say(dict(event.text.params)["who"])],
            " ",
            marks_secret and _is_secret(event) and secrecy(ui, event),
            [span[_nameless(ui, event.text)], " "] if roll and not titled else None,
            verdict and [span(".verdict")[mark and icon(mark), verdict], " "],
            notes,
        ],
        offers,
    ]


def party_view(ui: UI[Any], party: PartyResult, offers: Mapping[str, Node] | None = None) -> Node:
    title, first = _title(ui, party), next(iter(party.rows.values()))[0].event
    all_secret = all(map(_is_secret, party.entry.events))

    def shared(told: list[Told]) -> Node:
        return [_note(ui, each, marks_secret=not all_secret) for each in told]

    rows = [
        _row(ui, told, (offers or {}).get(who), titled=bool(title), marks_secret=not all_secret)
        for who, told in party.rows.items()
    ]
    return div(".entry.in-rows", data_testid="party-result")[
        p[all_secret and secrecy(ui, first), title and [b[title], " "], shared(party.before)],
        ul[rows],
        p[shared(party.after)],
    ]


def _over_the_result(ui: UI[Any], view: Callable[[UI[Any]], Dialog]) -> Callable[[], None]:
    """Unlike `ui.opens`, it leaves the result to come back to."""
    return lambda: ui.stage.dialogs.append(view)


def details_button(ui: UI[Any], entry: LogEntry) -> Node:
    title = ui.t("詳細", "Details")
    show = _over_the_result(ui, lambda ui: Dialog(title, entry_view(ui, entry)))
    return button(ui, title, show, icon="list", look="quiet", testid="result-details")


def brief_view(ui: UI[Any], entry: LogEntry) -> Node:
    party = party_result(ui, entry)
    return party_view(ui, party) if party else entry_view(ui, entry)


def offers_under(ui: UI[Any], entry: LogEntry) -> Node:
    if not ui.game.id:
        return None
    screens = screens_of(ui.game.id)
    return [screens.own_offers(ui, entry), screens.offers(ui, entry)]


def result_view(ui: UI[Any], entry: LogEntry, *, compact: bool) -> tuple[Node, Node]:
    """A result with its offers, and the buttons beside it. Too many offers for a party's rows wait behind one."""
    party = party_result(ui, entry) if ui.game.id else None
    if party is None:
        return [entry_view(ui, entry, compact=compact), offers_under(ui, entry)], None
    screens = screens_of(ui.game.id)
    offers = {who: made for who in party.rows if (made := screens.brief_offers(ui, entry, who))}
    details = details_button(ui, entry)
    if len(party.rows) <= _ROOMY or len(offers) <= _FEW_OFFERS:
        return [party_view(ui, party, offers), screens.offers(ui, entry)], details
    title = ui.t("対応", "Next")
    opens = _over_the_result(
        ui, lambda ui: Dialog(title, screens.own_offers(ui, entry), stays=True, about=entry)
    )
    waiting = button(ui, title, opens, icon="hand", look="primary", testid="result-offers")
    return [party_view(ui, party), screens.offers(ui, entry)], [details, waiting]

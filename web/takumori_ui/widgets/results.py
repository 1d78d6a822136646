"""Rolls and log entries: the total and verdict large, then the dice as dice, then the working."""

from typing import Any

from takumori.dice.breakdown import working_of
from takumori.dice.outcomes import repeats_of
from takumori.dice.result import Roll
from takumori.engine.events import EVERYONE, PLAYERS, Event, readers_of
from takumori.engine.meanings import Meaning, Tone, tones_of_repeats
from takumori.table.log import LogEntry
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div, p, small, span
from takumori_ui.widgets.basics import badge, icon, signed, width_of
from takumori_ui.widgets.dice import dice_view

_MARKS = {
    "good": "check",
    "bad": "x",
    "critical": "sparkles",
    "fumble": "skull",
    "clue": "search",
    "fall": "heart-crack",
}
_OWN_MARK = "eye"
"""Of a moment that is a game's own."""


def verdict_of(ui: UI[Any], roll: Roll) -> str:
    if roll.verdict:
        return ui.say(roll.verdict)
    if roll.success is None:
        return ""
    return ui.t("成功", "Success") if roll.success else ui.t("失敗", "Failure")


def mark_of(roll: Roll, meaning: Meaning) -> str:
    """The icon that says what the colour does, also where that goes against the verdict."""
    if meaning.tone == "bad" and roll.success:
        return "triangle-alert"
    if meaning.tone == "good" and (roll.fumble or roll.success is False):
        return "shield"
    return _MARKS.get(meaning.moment or meaning.tone, "")


def _roll(ui: UI[Any], event: Event, roll: Roll, meaning: Meaning, caption: Node, *, compact: bool) -> Node:
    repeats, secret = repeats_of(roll) if roll.verdict else [], event.seen_by(PLAYERS) is None
    cells = [_repeat(ui, *each) for each in zip(repeats, tones_of_repeats(event, ui.state), strict=False)]
    verdict = _tally(ui, repeats) if repeats else verdict_of(ui, roll)
    if meaning.moment and roll.critical and not (verdict or roll.fumble):
        verdict = ui.t("クリティカル", "Critical")
    elif roll.critical:
        verdict = headword(verdict)
    mark = mark_of(roll, meaning)
    width = width_of(verdict)
    looks = {"compact": compact, "repeated": bool(repeats), "longish": 5 < width <= 7, "wordy": width > 7}
    return div(
        class_=["roll", meaning.tone, looks, {"discreet": secret}], data_moment=meaning.moment or None
    )[
        None if roll.score is None else span(".total")[str(roll.score)],
        " ",
        div(".about")[p(".caption")[caption], verdict and p(".verdict")[mark and icon(mark), verdict]],
        " ",
        div(".repeats")[cells] if cells else dice_view(roll),
        p(".line")[_working(ui, roll)],
    ]


def _working(ui: UI[Any], roll: Roll) -> str:
    """Of a roll whose terms are withheld there may be nothing left but the answer, which is shown already."""
    line = working_of(roll, ui.language)
    return "" if roll.score is not None and line in (str(roll.score), verdict_of(ui, roll)) else line


def headword(verdict: str) -> str:
    """The weightier half of 決定的成功/スペシャル, which alone can be large."""
    return verdict.partition("/")[0].partition(" and ")[0]


def _tally(ui: UI[Any], repeats: list[Roll]) -> str:
    if any(each.success is None for each in repeats):
        return ""
    passed = sum(bool(each.success) for each in repeats)
    return ui.t("{all}回中{n}回成功", "{n} of {all} succeeded", n=passed, all=len(repeats))


def _repeat(ui: UI[Any], roll: Roll, tone: Tone) -> Node:
    verdict = verdict_of(ui, roll)
    if roll.score is None:
        return [span(class_=tone)[b[verdict]], " "]
    return [span(class_=tone)[b[str(roll.score)], " ", verdict and small[headword(verdict)]], " "]


def secrecy(ui: UI[Any], event: Event) -> Node:
    """Players are told of some events in part, such as an enemy's dice without the terms of its pool."""
    if event.seen_by(PLAYERS):
        mark = badge(ui.t("詳細は非公開", "Details withheld"))
    else:
        mark = badge(ui.say(readers_of(event.audience)), "warn", icon="eye-off")
    return [mark, span(".sr-only")[":"], " "]  # Read aloud or copied, it must not run into the sentence.


def _words(ui: UI[Any], event: Event, before: Event | None) -> str:
    """A run of one character's rolls names them once."""
    words = ui.say(event.text)
    if before and event.who and before.who[:1] == event.who[:1]:
        name = ui.say(dict(event.text.params).get("who", ""))
        return words.removeprefix(f"{name}：").removeprefix(f"{name}: ")
    return words


def headline(meaning: Meaning, words: Node) -> Node:
    """The plate of a moment that is not a roll."""
    moment = meaning.moment
    return span(class_=["headline", meaning.tone], data_moment=moment)[
        icon(_MARKS.get(moment, _OWN_MARK)), span[words]
    ]


def _event(ui: UI[Any], event: Event, meaning: Meaning, before: Event | None, *, compact: bool) -> Node:
    words = [event.audience is not EVERYONE and secrecy(ui, event), _words(ui, event, before)]
    parts = (
        bool(event.parts)
        and p(".parts")[[span[f"{ui.say(part.source)} {signed(part.amount)} "] for part in event.parts]]
    )
    if event.roll:
        return div(".event")[_roll(ui, event, event.roll, meaning, words, compact=compact), parts]
    if meaning.moment:
        return div(".event.momentous")[headline(meaning, words), parts]
    return div(".event.minor" if event.minor else ".event")[p(".prose")[words], parts]


def events_view(ui: UI[Any], events: tuple[Event, ...], *, compact: bool = False) -> Node:
    """Events of one action, in order: what one means may depend on the next."""
    told = zip(events, ui.game.meanings.of(events, ui.state), (None, *events), strict=False)
    return [_event(ui, event, meaning, before, compact=compact) for event, meaning, before in told]


def event_view(ui: UI[Any], event: Event, *, compact: bool = False) -> Node:
    return events_view(ui, (event,), compact=compact)


def entry_view(ui: UI[Any], entry: LogEntry, *, compact: bool = False) -> Node:
    """An action with many rolls, such as the whole party's, is shown compact."""
    compact = compact or sum(event.roll is not None for event in entry.events) > 1
    return div(class_=["entry", {"undone": entry.undone, "crowded": len(entry.events) > 3}])[
        entry.undone and badge(ui.t("取り消し済み", "Undone"), icon="undo-2"),
        events_view(ui, entry.events, compact=compact),
    ]


def spoken(ui: UI[Any], entry: LogEntry) -> str:
    """An entry as a screen reader should say it."""
    words = []
    for event, before in zip(entry.events, (None, *entry.events), strict=False):
        words.append(_words(ui, event, before))
        if roll := event.roll:
            words += ["" if roll.score is None else str(roll.score), verdict_of(ui, roll)]
    return " ".join(word for word in words if word)

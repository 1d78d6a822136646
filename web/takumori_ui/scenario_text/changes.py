"""What a scenario gives players to read, or a revision changes of that, shown before it happens."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, takewhile
from typing import Any

from takumori.engine.book import ScenarioFile
from takumori.engine.edits import Path
from takumori.scenario.loading import PutScenario
from takumori.scenario.readable import PICTURE, READY_MADE, Change, SeenField, changes_by
from takumori_ui.context import UI
from takumori_ui.markup import Element, Node, b, div, p, span
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import badge, button, card, dotted, hint
from takumori_ui.widgets.pictures import illustration

_MARK = Element("mark")
_SHORT = 24
"""Fields of up to this many characters share a line."""


def confirm_revision(ui: UI[Any], file: ScenarioFile) -> None:
    """For a handler. It revises at once if nothing changes for players, and otherwise asks."""
    command = PutScenario.of(file, revised=True)
    if changes_by(ui.seat.view, command):
        ui.opens(_dialog, command)()
    else:
        ui.do(command)


def _dialog(ui: UI[Any], command: PutScenario) -> Dialog:
    changes = [] if ui.refusal(command) else changes_by(ui.state, command)
    apply = button(ui, apply_label(ui), command, look="primary", icon="check", testid="confirm-changes")
    return Dialog(ui.t("シナリオの改訂", "Revising the scenario"), changes_card(ui, changes), apply)


def apply_label(ui: UI[Any]) -> str:
    return ui.t("プレイヤーへの変更を反映", "Change it for players")


def changes_card(ui: UI[Any], changes: Sequence[Change]) -> Node:
    if not changes:
        same = ui.t(
            "プレイヤーがいま読める内容は、変わりません。", "Nothing that players can read now will change."
        )
        return card("", p(data_testid="player-changes")[same])
    title = ui.t("プレイヤーが読める内容が変わります", "What players can read will change")
    parts = [_changed(ui, each) for each in by_part(changes)]
    return card(title, div(".told", data_testid="player-changes")[parts], tone="warn")


def _changed(ui: UI[Any], part: Sequence[Change]) -> Node:
    if not any(each.old for each in part):
        return part_read(ui, part, note=badge(ui.t("読めるようになる", "Gained"), "warn"))
    if not any(each.new for each in part):
        return part_read(ui, part, note=badge(ui.t("読めなくなる", "Lost"), "bad"))
    return _part(ui, part, [_change(ui, each) for each in part])


def part_read(ui: UI[Any], part: Sequence[Change], *, readers: bool = True, note: Node = None) -> Node:
    words = {each.place: each.words for each in part}
    if part[0].place[0] != READY_MADE:
        return _part(ui, part, fields(ui, words.values()), readers, note)
    own = (each for place, each in words.items() if len(place) <= 4 or each.is_paragraph)
    listed = entries(ui, {place[2:]: each for place, each in words.items()})
    return _part(ui, part, [fields(ui, own), listed and p[listed]], readers, note)


def entries(ui: UI[Any], words: Mapping[Path, SeenField]) -> str:
    """A sheet's skills, weapons and the like, each as its name and then its values.

    One with no name goes by its kind, and its values by their labels.
    """
    found = defaultdict[Path, list[str]](list)
    for place, each in words.items():
        is_nameless = (*place[:2], "name") not in words and (*place[:2], "kind") in words
        is_name = place[-1] == ("kind" if is_nameless else "name")
        if len(place) > 2 and (is_name or not each.is_default) and not each.is_paragraph:
            entry, label = found[place[:2]], f"{ui.say(each.label)} " * (is_nameless and not is_name)
            entry.insert(0 if is_name else len(entry), label + ui.say(each.text))
    return dotted(*map(" ".join, found.values()))


def by_part(changes: Sequence[Change]) -> list[list[Change]]:
    parts = defaultdict[object, list[Change]](list)
    for each in changes:
        parts[each.readers, each.words.home].append(each)
    return [*parts.values()]


def _part(ui: UI[Any], part: Sequence[Change], body: Node, readers: bool = True, note: Node = None) -> Node:
    who, name = ui.say(part[0].readers), ui.say(part[0].words.part) or ui.t("シナリオ", "Scenario")
    seats = readers and badge(who or ui.t("全員", "Everyone"), "accent" if who else "plain", icon="eye")
    return div[p(".told-head")[b[name], seats, note], body]


def fields(ui: UI[Any], words: Iterable[SeenField]) -> Node:
    """Under their labels, but for the name, which heads them."""

    def is_short(each: SeenField) -> bool:
        return len(ui.say(each.text)) <= _SHORT and not each.is_paragraph

    said = (each for each in words if not each.is_name and not each.is_default)
    return [
        p[dotted(*(f"{ui.say(each.label)} {ui.say(each.text)}".strip() for each in run))]
        if short
        else [[hint(ui.say(each.label)), _text(ui, each)] for each in run]
        for short, run in ((short, [*run]) for short, run in groupby(said, is_short))
    ]


def _text(ui: UI[Any], words: SeenField, other: SeenField | None = None) -> Node:
    """With a mark on where it differs from the `other`."""
    text = ui.say(words.text)
    if words.label == PICTURE:
        return illustration(ui, text, words.part)
    if other is None:
        return p(".prose")[text]
    before = ui.say(other.text)
    start = _alike_for(text, before)
    end = len(text) - _alike_for(text[start:][::-1], before[start:][::-1])
    return p(".prose")[text[:start], start < end and _MARK[text[start:end]], text[end:]]


def _alike_for(one: str, other: str) -> int:
    return sum(1 for _ in takewhile(bool, map(str.__eq__, one, other)))


def _change(ui: UI[Any], change: Change) -> Node:
    old, new = change.old, change.new
    if old and new:
        sides = [(ui.t("変更前", "Was"), _text(ui, old, new)), (ui.t("変更後", "Now"), _text(ui, new, old))]
    else:
        sides = [
            (ui.t("増える部分", "Added") if new else ui.t("なくなる部分", "Removed"), _text(ui, change.words))
        ]
    return [hint(ui.say(change.words.label)), [div(".told-side")[span[name], text] for name, text in sides]]

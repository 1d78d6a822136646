"""A difference between two copies, in words."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from takumori.base.records import specs
from takumori.base.text import Param, Text
from takumori.campaign.rules import ending_rules
from takumori.campaign.sheet_changes import change_text, changes_between, figures_of
from takumori.copies.meeting import Answer, Difference, Meeting
from takumori.copies.paths import defaults_of, differing

_PORTRAIT = Text("立ち絵", "Portrait")
_UNNAMED = Text("（名前なし）", "(unnamed)")
_PRESENT, _ABSENT = Text("あり", "Present"), Text("なし", "None")
_AS_IT_IS, _OTHERWISE = Text("いまのまま", "As it is"), Text("別の内容", "Different")
_VALUE = Text("{label} {value}", "{label} {value}")


class WordedDifference(NamedTuple):
    label: Param
    ours: Param
    theirs: Param


def worded(difference: Difference, game_id: str) -> WordedDifference:
    ours, theirs = difference.ours, difference.theirs
    if "/" not in difference.path:
        return _of_field(difference.path, ours, theirs)
    entry = ours or theirs
    label = ending_rules(game_id).label(entry) or getattr(entry, "title", entry.name) or _UNNAMED
    if ours and theirs:
        names = differing(ours, theirs)
        return WordedDifference(
            label, _values(ours, names) or _AS_IT_IS, _values(theirs, names) or _OTHERWISE
        )
    filled = [name for name, usual in defaults_of(entry).items() if getattr(entry, name) != usual]
    whole = _values(entry, [name for name in filled if name != "name"]) or _PRESENT
    return WordedDifference(label, whole if ours else _ABSENT, whole if theirs else _ABSENT)


def changed_numbers(meeting: Meeting, answers: Iterable[Answer], game_id: str) -> tuple[Param, ...]:
    """With those that follow from others, such as a skill's total."""
    sheets = meeting.own, meeting.merged({each.path: each.choice for each in answers})
    changes = changes_between(*(figures_of(each, ending_rules(game_id)) for each in sheets))
    return tuple(change_text(each) for each in changes if None not in (each.old, each.new))


def _of_field(name: str, ours: Any, theirs: Any) -> WordedDifference:
    """A resource may be stored as what is lost, or as a blank until it is touched, so it goes by its value."""
    spec, values = specs(type(ours)).get(name), (getattr(ours, name), getattr(theirs, name))
    if not spec or None in values:
        for own, other in zip(ours.resources(), theirs.resources(), strict=True):
            if own.value != other.value:
                return WordedDifference(own.label, own.value, other.value)
    if spec is None:
        label = _PORTRAIT if name == "picture" else ours.resources()[0].label
        return WordedDifference(label, _AS_IT_IS if values[0] else _ABSENT, _OTHERWISE)
    if values[0] == values[1]:  # What goes with it differs.
        return WordedDifference(spec.label, spec.show(values[0]), (spec.show(values[1]), _OTHERWISE))
    return WordedDifference(spec.label, *map(spec.show, values))


def _values(entry: Any, names: list[str]) -> tuple[Param, ...]:
    known = specs(type(entry))
    return tuple(
        _VALUE(label=known[name].label, value=known[name].show(getattr(entry, name)))
        for name in names
        if name in known
    )

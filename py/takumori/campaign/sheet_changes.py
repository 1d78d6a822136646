"""How a sheet has changed, in any game: the fields' own specs say what there is to compare."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import lru_cache

from takumori.base.records import specs
from takumori.base.text import Param, Text
from takumori.campaign.rules import EndingRules
from takumori.engine.character import Character
from takumori.engine.history import FixedText, SheetChange, SheetFigure

_MOVED = Text("{label} {old} → {new}", "{label} {old} → {new}")
_GAINED = Text("＋{label}", "+ {label}")
_LOST = Text("−{label}", "− {label}")

_fixed = lru_cache(maxsize=256)(FixedText.of)
"""A party's sheets share most of their labels, which are then worded and encoded once."""


def _plain(pc: Character, rules: EndingRules) -> Iterator[SheetFigure]:
    known, resources = specs(type(pc)), pc.resources()
    yield from (SheetFigure(_fixed(each.label), each.value, 0) for each in resources)
    passed = {"copies", "hidden", *(each.field for each in resources)}
    for field in fields(pc):
        value, spec = getattr(pc, field.name), known.get(field.name)
        if field.name in passed:
            continue
        if spec and spec.kind == "number" and isinstance(field.default, int) and value != field.default:
            yield SheetFigure(_fixed(spec.label), value, field.default)
        elif spec and spec.kind == "flag" and value and not field.default:
            yield SheetFigure(_fixed(spec.label))
        for entry in value if type(value) is tuple else ():
            if "name" in specs(type(entry)) and entry.name:
                amount = getattr(entry, "level", getattr(entry, "count", 1))
                yield SheetFigure(_fixed(rules.label(entry) or getattr(entry, "title", entry.name)), amount)


def figures_of(pc: Character, rules: EndingRules) -> tuple[SheetFigure, ...]:
    """Things of one name are counted together."""
    found: dict[FixedText, SheetFigure] = {}
    for each in (*_plain(pc, rules), *rules.figures(pc)):
        twin = found.get(each.label)
        found[each.label] = SheetFigure(each.label, twin.amount + each.amount, twin.usual) if twin else each
    return tuple(found.values())


def lasting(pc: Character) -> list[Param]:
    """The statuses, and the flags that are raised, such as being stunned."""
    flags = (each.name for each in fields(pc) if each.default is False and getattr(pc, each.name))
    known = specs(type(pc))
    return [*(known[name].label for name in flags if name in known), *(each.name for each in pc.statuses)]


def changes_between(before: Iterable[SheetFigure], after: Iterable[SheetFigure]) -> tuple[SheetChange, ...]:
    old, new = ({each.label: each for each in side} for side in (before, after))
    changes = (
        SheetChange(label, *(side[label].amount if label in side else each.usual for side in (old, new)))
        for label, each in (old | new).items()
    )
    return tuple(change for change in changes if change.old != change.new)


def change_text(change: SheetChange, at_most: int | None = None) -> Param:
    """`at_most` makes the new value a range."""
    if change.old is None or change.new is None:
        return (_LOST if change.new is None else _GAINED)(label=change.label.text)
    new = change.new if at_most in (None, change.new) else f"{change.new}〜{at_most}"
    return _MOVED(label=change.label.text, old=change.old, new=new)

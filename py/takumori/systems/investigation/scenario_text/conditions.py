"""What one part's text says of another: the trigger that brings a scene about, and the items that triggers hide."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.records import per_record, replace
from takumori.base.text import Text
from takumori.scenario_text.context import At, brief
from takumori.scenario_text.shared_phrases import OPENED
from takumori.scenario_text.values import Choice, Link, mentions
from takumori.scenario_text.words import fold
from takumori.systems.investigation.scenario import Item, Note, Phase, Reveal, Unlock
from takumori.systems.investigation.scenario_text.phrasing import TO_ITEM, TO_SCENE

_HIDDEN = Text(
    "「{name}」はほかの効果で公開されるので、最初は非公開にしました。最初から見せるなら、名前のあとに（公開）と書きます。",
    "An effect reveals “{name}”, so it is hidden at first. To show it from the start, write (shown) after its name.",
)
_TRIGGERED = Text("「{name}」のトリガーとして、つなぎました。", "It is now a trigger of “{name}”.")
_SOURCE = Link(TO_ITEM, TO_SCENE)
_FOLLOWS = re.compile(
    r"(?:調査項目|スポットシーン|シーン|after|by)? ?[のをがに]?(?:トリガー|調査|調査判定に成功|調査に成功|成功|終了)?"
    r"(?:する|した)?(?:と|後|時|とき|ら)?(?:に|で|により)?(?P<forced>強制(?:的に)?)?(?:発生|解放)?(?:する|される)?。?",
    re.I,
)


class _After(NamedTuple):
    source: str
    forced: bool


class _Unsaid(NamedTuple):
    """The item's text does not say whether it is hidden."""

    line: int


class Start(Choice):
    """`「肖像画」のトリガー` locks a scene, and links it from the other end."""

    def read(self, text: str, at: At) -> Any:
        if not re.search(r"[「『“\"]|トリガー.|.トリガー|trigger", text, re.I):
            return super().read(text, at)
        named = [*mentions(text)]
        if len(named) == 1 and (found := _FOLLOWS.fullmatch(fold(named[0][2]).strip())):
            try:
                at.ties.append(_After(_SOURCE.find(*named[0], at.trial()), bool(found["forced"])))
            except Error as error:
                at.warn(error.text)
            else:
                at.guess(_TRIGGERED(name=brief(named[0][0])))
                return "locked"
        at.keep(text)
        return "locked"


def note_unsaid(item: Item, at: At) -> Item:
    if "hidden" not in at.given:
        at.ties.append(_Unsaid(at.line))
    return item


@per_record
def _revealed(phase: Phase) -> frozenset[str]:
    """By an effect, or by words that the KP must act on: a trigger that names it, or a content that says so."""
    ids = {item.name: item.id for item in phase.items}
    found = {(owner.id, each.item) for owner, each in phase.effects() if isinstance(each, Reveal)}
    for item in phase.items:
        told = (name for each in item.trigger if isinstance(each, Note) for name, *_ in mentions(each.text))
        found |= {(item.id, ids[name]) for name in (*told, *OPENED.findall(item.content)) if name in ids}
    return frozenset(other for own, other in found if own != other)


def shown_anyway(item: Item, phase: Phase) -> Iterator[str]:
    if not item.hidden and item.id in _revealed(phase):
        yield "hidden"


def tied(phase: Phase, at: At) -> Phase:
    parts: dict[str, Any] = {each.id: each for each in (*phase.items, *phase.scenes)}
    revealed = _revealed(phase)
    for own, tie in at.ties:
        if own not in parts:
            continue
        if isinstance(tie, _Unsaid) and own in revealed:
            parts[own] = replace(parts[own], hidden=True)
            at.line = tie.line
            at.guess(_HIDDEN(name=parts[own].title))
        elif isinstance(tie, _After) and (source := parts.get(tie.source)):
            field = "trigger" if isinstance(source, Item) else "outcome"
            effects = getattr(source, field)
            if all(getattr(each, "scene", "") != own for each in effects):
                unlock = Unlock(scene=own, forced=tie.forced or parts[own].forced)
                parts[source.id] = replace(source, **{field: (*effects, unlock)})
    return replace(
        phase,
        items=tuple(parts[each.id] for each in phase.items),
        scenes=tuple(parts[each.id] for each in phase.scenes),
    )

"""What one part's text says of another: the trigger that brings a scene about, and the items that triggers hide."""

import re
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.scenario_text.context import At, Unsaid, brief
from takumori.scenario_text.hiding import OPENED
from takumori.scenario_text.values import Choice, Link, mentions
from takumori.scenario_text.words import fold
from takumori.systems.investigation.scenario import Item, Note, Phase, Reveal, Scene, Unlock
from takumori.systems.investigation.scenario_text.phrasing import PENDING, TO_ITEM, TO_SCENE

_HIDDEN = Text(
    "「{name}」はほかの効果で公開されるので、最初は非公開にしました。最初から見せるなら、名前のあとに（公開）と書きます。",
    "An effect reveals “{name}”, so it is hidden at first. To show it from the start, write (shown) after its name.",
)
_TRIGGERED = Text("「{name}」のトリガーとして、つなぎました。", "It is now a trigger of “{name}”.")
_AT_THE_END = Text(
    "「{name}」の発生条件が書かれていないので、最後のラウンドのあとに解放します。KPはいつでも始められます。",
    "Nothing says when “{name}” happens, so it is unlocked after the last round. The KP can start it at any time.",
)
_SOURCE = Link(TO_ITEM, TO_SCENE)
_FOLLOWS = re.compile(
    r"(?:調査項目|スポットシーン|シーン|after|by)? ?[のをがに]?(?:トリガー|調査|調査判定に成功|調査に成功|成功|終了)?"
    r"(?:する|した)?(?:と|後|時|とき|ら)?(?:に|で|により)?(?P<forced>強制(?:的に)?)?(?:発生|解放)?(?:する|される)?。?",
    re.I,
)


class _After(NamedTuple):
    source: str
    forced: bool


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


def note_untimed(scene: Scene, at: At) -> Scene:
    at.ties += [] if at.given & {"start", "after_round"} else [Unsaid(at.line)]
    return scene


def _revealed(phase: Phase) -> frozenset[str]:
    """By an effect, or by words that the KP must act on: a trigger that names it, or a content that says so."""
    ids = {item.name: item.id for item in phase.items}
    found = {(owner.id, each.item) for owner, each in phase.effects() if isinstance(each, Reveal)}
    for item in phase.items:
        told = (name for each in item.trigger if isinstance(each, Note) for name, *_ in mentions(each.text))
        found |= {(item.id, ids[name]) for name in (*told, *OPENED.findall(item.content)) if name in ids}
    return frozenset(other for own, other in found if own != other)


def _leading_to(source: Any, link: Reveal | Unlock) -> Any:
    """The source's own words come first: they may say when, or hold a condition that was not understood."""
    is_item = isinstance(source, Item)
    field, target = "trigger" if is_item else "outcome", "item" if isinstance(link, Reveal) else "scene"
    said = source.on_opening if is_item else (*source.opening, *source.outcome)
    if any(type(each) is type(link) and getattr(each, target) == getattr(link, target) for each in said):
        return source
    own = getattr(source, field)
    if any(isinstance(each, Note) or each.is_offer or each.when.kind != "none" for each in own):
        link = replace(link, switch="off")
    return replace(source, **{field: (*own, link)})


def tied(phase: Phase, at: At) -> Phase:
    """A condition that names a part is that part's trigger. A scene that nothing brings about comes last."""
    parts: dict[str, Any] = {each.id: each for each in (*phase.items, *phase.scenes)}
    unlocked = {effect.scene for _, effect in phase.effects() if isinstance(effect, Unlock)}

    def change(own: str, **fields: Any) -> None:
        parts[own] = replace(parts[own], **fields)

    for item in (each for each in phase.items if each.after_scene.startswith(PENDING)):
        change(item.id, after_scene="", hidden=True)
        if source := parts.get(item.after_scene[1:]):
            parts[source.id] = _leading_to(source, Reveal(item=item.id))
    revealed = _revealed(phase)
    for own, tie in (each for each in at.ties if each[0] in parts):
        part = parts[own]
        if isinstance(tie, _After) and (source := parts.get(tie.source)):
            parts[source.id] = _leading_to(source, Unlock(scene=own, forced=tie.forced or part.forced))
        elif isinstance(tie, Unsaid) and own in revealed:
            change(own, hidden=True)
            at.guess(_HIDDEN(name=part.title), tie.line)
        elif isinstance(tie, Unsaid) and isinstance(part, Scene) and own not in unlocked:
            change(own, after_round=phase.rounds)
            at.guess(_AT_THE_END(name=part.title), tie.line)
        elif isinstance(tie, Unsaid) and isinstance(part, Scene) and part.forced:  # By whatever triggers it.
            forcing = {Unlock(scene=own): Unlock(scene=own, forced=True)}
            for item in phase.items:
                change(item.id, trigger=tuple(forcing.get(each, each) for each in parts[item.id].trigger))
    items, scenes = (tuple(parts[each.id] for each in held) for held in (phase.items, phase.scenes))
    return replace(phase, items=items, scenes=scenes)

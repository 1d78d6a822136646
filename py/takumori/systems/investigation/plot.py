"""A phase seen from above, for whoever prepares it: what reveals what, and what cannot work."""

from collections.abc import Iterable, Iterator

from takumori.base.text import Param, Text
from takumori.engine.book import SHEET_PREFIX
from takumori.engine.character import Character
from takumori.scenario.parts import Part, links_to
from takumori.scenario.plot import Plot, PlotLink, PlotPoint, PlotWarning
from takumori.systems.investigation.board import party_of
from takumori.systems.investigation.chances import skill_value
from takumori.systems.investigation.scenario import (
    Boost,
    Item,
    Phase,
    Reveal,
    Scene,
    Strengthen,
    Unlock,
    is_blank,
)
from takumori.systems.investigation.skills import category_key
from takumori.systems.investigation.state import State

_HOPELESS = 5
"""Every sheet has the base skills, so for those a chance this low is what "nobody has it" means."""

_AFTER_ROUND = Text("第{round}ラウンド終了時", "After round {round}")
_RANK = Text("ランク{rank}", "Rank {rank}")
_NO_SKILLS = Text("「{name}」に指定技能がありません。", "“{name}” has no allowed skill.")
_NOBODY_HAS = Text(
    "「{name}」の〈{skill}〉を振れる探索者がいません。", "Nobody who may roll on “{name}” has {skill}."
)
_TOO_LATE = Text(
    "「{name}」は第{round}ラウンドの終了を待ちますが、それでは制限ラウンドに間に合いません。",
    "“{name}” waits for the end of round {round}, which is too late for the round limit.",
)
_NOT_HIDDEN = Text(
    "「{name}」を公開するトリガーがありますが、この項目は最初から公開されています。",
    "A trigger reveals “{name}”, but it is shown from the start.",
)
_NO_SLOT = Text("「{name}」に指定された配役が見つかりません。", "“{name}” names a slot that does not exist.")
_NO_SHEET = Text(
    "「{name}」に指定されたNPCのシートが見つかりません。",
    "“{name}” names an NPC’s sheet that does not exist.",
)
_NO_STRENGTH = Text(
    "「{name}」の強化に数値がありません。このままでは、ログに出るだけです。",
    "The strengthening of “{name}” has no numbers, so it will only be logged.",
)
_BLANK = Text("「{name}」に、内容が空の効果があります。", "An effect of “{name}” has been left blank.")
_NO_ITEM = Text(
    "「{name}」の補正に指定された項目が見つかりません。",
    "A modifier of “{name}” is for an item that does not exist.",
)
_NO_CATEGORY = Text(
    "「{name}」の補正は【{category}】に掛かりますが、そのカテゴリの項目がありません。",
    "A modifier of “{name}” is for [{category}], but no item has that category.",
)
_NO_SKILL_FOR = Text(
    "「{name}」の補正は〈{skill}〉に掛かりますが、その技能は指定されていません。",
    "A modifier of “{name}” is for {skill}, which is not an allowed skill.",
)
_LONG_SHOT = Text(
    "「{name}」の指定技能は、いちばん高い探索者でも{best}%です。",
    "The party’s best skill for “{name}” is only {best}%.",
)
_RANK_TOO_HIGH = Text(
    "「{name}」には成功が{rank}回必要ですが、挑戦できるのは{tries}回までです。",
    "“{name}” takes {rank} successes, but can be tried only {tries} times.",
)
_TOO_MUCH = Text(
    "すべて調べきるには成功が{needed}回必要ですが、アクションは{actions}回しかありません。",
    "Opening everything takes {needed} successes, but there are only {actions} actions.",
)


def key_of(thing: Item | Scene) -> str:
    """A point's id. A file may give an item and a scene the same one."""
    return f"{'items' if isinstance(thing, Item) else 'scenes'}/{thing.id}"


def _in_time(phase: Phase, thing: Item | Scene) -> bool:
    """A scene can still be played after the last round; an item cannot be rolled on."""
    return thing.after_round is not None and thing.after_round + isinstance(thing, Item) <= phase.rounds


def _point(phase: Phase, thing: Item | Scene) -> PlotPoint:
    shown = not thing.hidden if isinstance(thing, Item) else thing.start != "locked"
    notes: list[Param] = [_RANK(rank=thing.rank)] if isinstance(thing, Item) and thing.rank > 1 else []
    if thing.after_round and not shown:
        notes.append(_AFTER_ROUND(round=thing.after_round))
    kind = "scene" if isinstance(thing, Scene) else "item" if shown else "hidden"
    return PlotPoint(key_of(thing), thing.title, kind, shown or _in_time(phase, thing), tuple(notes))


def plot_of(phase: Phase) -> Plot:
    links = [
        PlotLink(f"scenes/{item.after_scene}", key_of(item))
        for item in phase.items
        if item.hidden and item.after_scene
    ]
    for owner, effect in phase.effects():
        if isinstance(effect, Reveal):
            links.append(PlotLink(key_of(owner), f"items/{effect.item}"))
        elif isinstance(effect, Unlock):
            links.append(PlotLink(key_of(owner), f"scenes/{effect.scene}"))
    things: tuple[Item | Scene, ...] = (*phase.items, *phase.scenes)
    return Plot(tuple(_point(phase, thing) for thing in things), tuple(links))


def _dangling(phase: Phase, kind: str, parts: Iterable[Part], missing: Text) -> Iterator[PlotWarning]:
    ids = {part.id for part in parts}
    for owner, target in links_to(kind, phase):
        if target not in ids:
            yield PlotWarning(
                missing(name=owner.title), key_of(owner) if isinstance(owner, Item | Scene) else ""
            )


def _references(state: State, phase: Phase) -> Iterator[PlotWarning]:
    scenario, items = state.session.scenario, {item.id: item for item in phase.items}
    categories = {"", *(category_key(item.category) for each in scenario.phases for item in each.items)}
    yield from _dangling(phase, "slot", scenario.slots, _NO_SLOT)
    for modifier in phase.modifiers:
        if category_key(modifier.category) not in categories:
            yield PlotWarning(_NO_CATEGORY(name=phase.title, category=modifier.category))
    for owner, effect in phase.effects():
        if is_blank(effect):
            yield PlotWarning(_BLANK(name=owner.title), key_of(owner))
        if isinstance(effect, Boost) and effect.item and effect.item not in items:
            yield PlotWarning(_NO_ITEM(name=owner.title), key_of(owner))
        if isinstance(effect, Boost) and category_key(effect.category) not in categories:
            yield PlotWarning(_NO_CATEGORY(name=owner.title, category=effect.category), key_of(owner))
        if isinstance(effect, Reveal) and (target := items.get(effect.item)) and not target.hidden:
            yield PlotWarning(_NOT_HIDDEN(name=target.title), key_of(target))


def _monsters(state: State, phase: Phase) -> Iterator[PlotWarning]:
    yield from _dangling(phase, SHEET_PREFIX, state.npc_sheets, _NO_SHEET)
    for owner, effect in phase.effects():
        if isinstance(effect, Strengthen) and not effect.signs:
            yield PlotWarning(_NO_STRENGTH(name=owner.title), key_of(owner))


def _idle_modifiers(state: State, phase: Phase) -> Iterator[PlotWarning]:
    """Those for a skill that is never rolled, most often a misspelt one."""
    scenario, names = state.session.scenario, state.skills
    anywhere = {skill for each in scenario.phases for item in each.items for skill in item.skills}
    uses: list[tuple[Phase | Item | Scene, str, Iterable[str]]] = [
        *((phase, modifier.skill, anywhere) for modifier in phase.modifiers),
        *((item, modifier.skill, item.skills) for item in phase.items for modifier in item.modifiers),
        *(
            (owner, effect.skill, anywhere)
            for owner, effect in phase.effects()
            if isinstance(effect, Boost) and not effect.is_general
        ),
    ]
    for owner, typed, skills in uses:
        if typed and not any(names.covers(typed, skill) for skill in skills):
            about = "" if isinstance(owner, Phase) else key_of(owner)
            yield PlotWarning(
                _NO_SKILL_FOR(name=owner.title, skill=names.label(names.canonical(typed))), about
            )


def _has(state: State, character: Character, skill: str) -> bool:
    """Anyone may try a speciality at its base, but only a sheet that lists it has it."""
    name = state.skills.canonical(state.skills.unadjusted(skill))
    if state.skills.stem_of(name) not in ("", name):
        return state.edition.lists(character, name)
    return bool(skill_value(state, character, name))


def _rollers(state: State, item: Item) -> list[Character]:
    """Until every slot that it names is filled, anyone might turn out to be the one."""
    cast = [state.session.filling(slot) for slot in item.only]
    return [c for c in party_of(state) if not cast or not all(cast) or c.id in cast]


def _prospects(state: State, phase: Phase, item: Item, triggered: bool) -> Iterator[PlotWarning]:
    about, rollers = key_of(item), _rollers(state, item)
    if not item.skills:
        yield PlotWarning(_NO_SKILLS(name=item.title), about)
    for skill in item.skills:
        if rollers and not any(_has(state, character, skill) for character in rollers):
            yield PlotWarning(_NOBODY_HAS(name=item.title, skill=state.skills.label(skill)), about)
    values = [
        skill_value(state, c, skill) or 0 for c in rollers for skill in item.skills if _has(state, c, skill)
    ]
    if values and max(values) <= _HOPELESS:
        yield PlotWarning(_LONG_SHOT(name=item.title, best=max(values)), about)
    rounds = phase.rounds - (item.after_round or 0 if item.hidden and not triggered else 0)
    limits = [each for each in (item.tries, len(item.only), len(rollers)) if each]
    if limits and 0 < (tries := min(limits) * rounds) < item.rank:
        yield PlotWarning(_RANK_TOO_HIGH(name=item.title, rank=item.rank, tries=tries), about)


def workload(state: State, phase: Phase) -> tuple[int, int]:
    """The successes that would open everything, and the party's actions, specials aside."""
    return sum(item.rank for item in phase.items), phase.rounds * len(party_of(state))


def warnings_of(state: State, phase: Phase) -> list[PlotWarning]:
    plot = plot_of(phase)
    found = [*plot.warnings(), *_references(state, phase), *_idle_modifiers(state, phase)]
    found += _monsters(state, phase)
    triggered = {link.target for link in plot.links}
    timed: tuple[Item | Scene, ...] = (*(item for item in phase.items if item.hidden), *phase.scenes)
    for thing in timed:
        if thing.after_round and not _in_time(phase, thing):
            found.append(PlotWarning(_TOO_LATE(name=thing.title, round=thing.after_round), key_of(thing)))
    for item in phase.items:
        found += _prospects(state, phase, item, key_of(item) in triggered)
    needed, actions = workload(state, phase)
    if 0 < actions < needed:
        found.append(PlotWarning(_TOO_MUCH(needed=needed, actions=actions)))
    return list(dict.fromkeys(found))

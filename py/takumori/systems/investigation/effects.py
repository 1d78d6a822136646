"""What follows when an item opens or a scene is played: bonuses, traps, triggers and penalties (I8-I11)."""

from collections.abc import Iterable
from itertools import filterfalse
from typing import NamedTuple

from takumori.base.records import replace
from takumori.base.text import Catalog, Param, Text
from takumori.engine.character import Character, Status
from takumori.engine.commands import Step
from takumori.engine.events import EVERYONE, GM_ONLY
from takumori.engine.statuses import add_status
from takumori.systems.investigation.board import (
    Board,
    board_of,
    run_of,
    with_lead,
    with_progress,
    with_run,
    with_visit,
)
from takumori.systems.investigation.model import CarriedModifier, Cause, Find, SceneProgress
from takumori.systems.investigation.scenario import (
    OPENER,
    PARTY,
    Boost,
    Condition,
    Effect,
    Gain,
    Harm,
    Item,
    Note,
    Reveal,
    Shock,
    Strengthen,
    Unlock,
    is_blank,
)
from takumori.systems.investigation.state import State
from takumori.systems.investigation.wording import SECTIONS, cause_text, strength_text, what_text


class T(Catalog, prefix="phase.effect"):
    opened = Text("「{item}」のクローズデータが公開された。", "“{item}” is open.")
    falls = Text("【{section}】{who}：{what}", "[{section}] {who}: {what}")
    note = Text("【{section}】{what}", "[{section}] {what}")
    nobody = Text(
        "【{section}】対象の探索者がいない：{what}", "[{section}] Nobody is there to take it: {what}"
    )
    revealed = Text(
        "新しい調査項目「{item}」（公開条件：{cause}）", "New item: “{item}” (condition: {cause})"
    )
    unlocked = Text("スポットシーン「{scene}」を選べるようになった。", "The scene “{scene}” is now on offer.")
    forced = Text("スポットシーン「{scene}」が発生した！", "The scene “{scene}” is upon you!")


class Origin(NamedTuple):
    """Where effects come from. With no `opener`, those meant for one fall on the whole party."""

    section: Param
    cause: Cause
    opener: str = ""


def reveal(state: State, step: Step, item_id: str, cause: Cause) -> State:
    board = board_of(state)
    item = board.items.get(item_id)
    if item is None or board.is_shown(item):
        return state
    with step.about(board.topic(item), *filter(None, [cause.topic])):
        step.log(T.revealed, item=item.title, cause=cause_text(cause))
    return with_lead(state, replace(board.lead(item), revealed=cause, round=board.run.round))


def unlock(state: State, step: Step, effect: Unlock, opener: str = "") -> State:
    """A scene is played once. One that is merely on offer can still be forced."""
    board = board_of(state)
    waiting = board.scenes("locked", "open") if effect.forced else board.scenes("locked")
    for scene in waiting:
        if scene.id == effect.scene:
            with step.about(board.topic(scene)):
                step.log(T.forced if effect.forced else T.unlocked, scene=scene.title)
            return with_visit(state, SceneProgress(scene.id, "due" if effect.forced else "open", opener))
    return state


def _targets(board: Board, whom: str, opener: str) -> list[Character]:
    if whom == PARTY or (whom == OPENER and not opener):
        return list(board.party.values())
    character = board.party.get(opener if whom == OPENER else board.state.session.filling(whom))
    return [character] if character else []


def is_public(board: Board, effect: Effect) -> bool:
    """An effect that names a hidden item or scene would betray it."""
    if isinstance(effect, Unlock):
        return any(
            scene.id == effect.scene and board.status(scene) != "locked" for scene in board.phase.scenes
        )
    if isinstance(effect, Reveal) or (isinstance(effect, Boost) and effect.item):
        return effect.item in board.items and board.is_shown(board.items[effect.item])
    return not is_blank(effect)


def _befall(state: State, step: Step, who: str, effect: Effect, origin: Origin) -> State:
    progress = state.session.progress
    match effect:
        case Boost():
            boon = CarriedModifier(who, effect, origin.cause.name, origin.cause.topic)
            return with_progress(state, boons=(*progress.boons, boon))
        case Gain():
            return with_progress(state, finds=(*progress.finds, Find(effect.name, who)))
        case Condition():
            return add_status(state, step, who, Status(effect.name, "lasting", modifier=effect.amount))
        case Shock():
            return state.edition.san_check(state, step, who, effect.loss)
        case Harm():
            return state.edition.damage(state, step, who, effect.formula)
    return state


def apply_effects(state: State, step: Step, effects: Iterable[Effect], origin: Origin) -> State:
    for effect in filterfalse(is_blank, effects):
        if isinstance(effect, Reveal):
            state = reveal(state, step, effect.item, origin.cause)
        elif isinstance(effect, Unlock):
            state = unlock(state, step, effect, origin.opener)
        elif isinstance(effect, Note):
            step.log(T.note, section=origin.section, what=effect.text)
        elif isinstance(effect, Strengthen):
            step.log(T.note, section=origin.section, what=strength_text(state, Strengthen()))
            if effect != Strengthen():
                step.log(T.note, section=origin.section, what=strength_text(state, effect), audience=GM_ONLY)
            state = with_progress(state, strengths=(*state.session.progress.strengths, effect))
        else:
            board = board_of(state)
            targets = _targets(board, effect.whom, origin.opener)
            named = board.items.get(effect.item) if isinstance(effect, Boost) else None
            with step.about(*[board.topic(named)] if named else ()):
                step.log(
                    T.falls if targets else T.nobody,
                    who=tuple(targets),
                    section=origin.section,
                    what=what_text(state, board.phase, effect, penalty=board.run.ended),
                    audience=EVERYONE if targets and (named or is_public(board, effect)) else GM_ONLY,
                )
            for target in targets:
                state = _befall(state, step, target.id, effect, origin)
    return state


def open_item(state: State, step: Step, item: Item, opener: str) -> State:
    """I4. The trigger fires first, so that a bonus can name the item that it reveals."""
    board = board_of(state)
    place = 1 + max((lead.opened for lead in board.run.leads), default=0)
    lead = replace(board.lead(item), successes=item.rank, opened=place, opener=opener, round=board.run.round)
    state = with_lead(state, replace(lead, armed=not all(map(is_blank, item.trap))))
    state = with_run(state, drama=(*run_of(state).drama, item.id))
    cause = board.cause(item)
    with step.about(board.topic(item, "closed")):
        step.log(T.opened, item=item.title)
        for section, effects in (("trigger", item.trigger), ("bonus", item.bonus)):
            state = apply_effects(state, step, effects, Origin(SECTIONS[section], cause, opener))
    return state


def spring_traps(state: State, step: Step) -> State:
    """I9."""
    board = board_of(state)
    for item in board.armed():
        lead = board.lead(item)
        origin = Origin(SECTIONS["trap"], board.cause(item), lead.opener)
        with step.about(board.topic(item, "trap")):
            state = apply_effects(with_lead(state, replace(lead, armed=False)), step, item.trap, origin)
    return state

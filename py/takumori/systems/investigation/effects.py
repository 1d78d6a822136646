"""What follows when an item opens or a scene is played: bonuses, traps, triggers and penalties (I8-I11)."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse

from takumori.base.records import replace
from takumori.base.text import Catalog, Param, Text
from takumori.effects.conditions import OUTCOMES, Condition
from takumori.engine.character import Character, Status
from takumori.engine.commands import Step
from takumori.engine.events import EVERYONE, GM_ONLY
from takumori.engine.statuses import add_status
from takumori.scenario.effects import rolled
from takumori.systems.investigation.board import (
    Board,
    board_of,
    run_of,
    with_lead,
    with_progress,
    with_run,
    with_visit,
)
from takumori.systems.investigation.chances import holds, named_item, plain_chance, roll_chance, skill_value
from takumori.systems.investigation.model import (
    CarriedModifier,
    Cause,
    Find,
    Lesson,
    Offer,
    Origin,
    PhaseRun,
    SceneProgress,
)
from takumori.systems.investigation.scenario import (
    OPENER,
    PARTY,
    Afflict,
    Boost,
    Drain,
    Effect,
    Gain,
    Harm,
    Item,
    Note,
    Personal,
    Recover,
    Reveal,
    Scene,
    Shock,
    Strengthen,
    Unlock,
    awaits_kp,
    is_blank,
)
from takumori.systems.investigation.skills import folded
from takumori.systems.investigation.state import State
from takumori.systems.investigation.wording import (
    KINDS,
    SECTIONS,
    carried_text,
    cause_text,
    effect_text,
    strength_text,
    what_text,
)


class T(Catalog, prefix="phase.effect"):
    rolls = Text("【{about}】{who}：{skill} {base}%", "[{about}] {who}: {skill} {base}%")
    unmet = Text("【{section}】条件を満たさない：{what}", "[{section}] Its condition is not met: {what}")
    offered = Text("【{section}】KPの判断待ち：{what}", "[{section}] Waiting for the KP: {what}")
    learnt = Text("{who}の〈{skill}〉 {old} → {new}", "{who}’s {skill}: {old} → {new}")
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


def targets_of(board: Board, effect: Effect, opener: str) -> list[Character]:
    """For one that falls on nobody, those who may meet its condition."""
    whom = getattr(effect, "whom", OPENER)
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


def secrets_in(state: State, words: str) -> list[str]:
    """The topics of the items and scenes that the words name, and that players do not know of."""
    said, runs = folded(words), {run.phase: run for run in state.session.progress.runs}
    found = []
    for phase in state.session.scenario.phases if words else ():
        board = Board(state, runs.get(phase.id) or PhaseRun(phase.id), phase)
        hidden: tuple[Item | Scene, ...] = (
            *(item for item in phase.items if not board.is_shown(item)),
            *board.scenes("locked"),
        )
        found += [board.topic(each) for each in hidden if each.name and folded(each.name) in said]
    return found


def _befall(state: State, step: Step, who: str, effect: Personal, origin: Origin) -> State:
    progress, edition = state.session.progress, state.edition
    match effect:
        case Boost():
            effect = replace(effect, when=Condition()) if effect.when.kind in OUTCOMES else effect
            boon = CarriedModifier(who, effect, origin.cause.name, origin.cause.topic)
            return with_progress(state, boons=(*progress.boons, boon))
        case Gain():
            return with_progress(state, finds=(*progress.finds, Find(effect.name, who)))
        case Afflict():
            return add_status(state, step, who, Status(effect.name, "lasting", modifier=effect.amount))
        case Shock():
            return edition.san_check(state, step, who, effect.loss)
        case Harm():
            return (edition.bare_damage if effect.bare else edition.damage)(state, step, who, effect.formula)
    points = rolled(state, step, who, KINDS[effect.kind], effect.formula)
    if isinstance(effect, Recover):
        return edition.shift(state, step, who, effect.gauge, points)
    if isinstance(effect, Drain):
        return edition.shift(state, step, who, "mp", -points)
    before, skill = state.get(who), state.skills.canonical(effect.skill)
    after = edition.with_growth(before, skill, points)
    old, new = (edition.value(sheet, skill) or 0 for sheet in (before, after))
    step.log(T.learnt, who=after, skill=state.skills.label(skill), old=old, new=new, sheet_of=after)
    return with_progress(state.put(after), lessons=(*progress.lessons, Lesson(who, skill, points)))


def _is_decidable(state: State, when: Condition, targets: Iterable[Character]) -> bool:
    """Not if its item has gone or been renamed, or somebody lacks its skill."""
    if when.kind in ("opened", "unopened"):
        return named_item(state, when) is not None
    if when.kind in ("failed", "succeeded"):
        return all(skill_value(state, each, when.name) is not None for each in targets)
    return when.kind not in OUTCOMES


def with_offer(state: State, effect: Effect, origin: Origin) -> State:
    offers = state.session.progress.offers  # A forecast's steps give no ids, so it has its own.
    return with_progress(state, offers=(*offers, Offer(effect, origin, id=f"o{len(offers) + 1}")))


class Happening:
    """The effects of one moment. Each investigator rolls a skill once for all of them."""

    def __init__(self, step: Step, origin: Origin) -> None:
        self.step, self.origin, self.section = step, origin, SECTIONS[origin.section]
        self._told_kp: list[Param] = []
        self._passed: dict[tuple[str, str], bool] = {}

    def _meeting(
        self, state: State, before: State, effect: Effect, targets: list[Character]
    ) -> tuple[State, list[Character]]:
        """Those whom its condition holds for, as things stood `before` the moment."""
        when = effect.when
        if when.kind == "none" or not _is_decidable(state, when, targets):
            return state, targets
        if when.kind not in OUTCOMES:  # A modifier's is asked again at each roll.
            is_carried = isinstance(effect, Boost)
            return state, [each for each in targets if is_carried or holds(before, when, before.get(each.id))]
        for each in targets:
            if (each.id, when.name) not in self._passed:
                chance = plain_chance(state, each, when.name)
                state, roll = roll_chance(state, self.step, T.rolls, each, chance, self.section)
                self._passed[each.id, when.name] = bool(roll.success)
        wanted = when.kind == "succeeded"
        return state, [each for each in targets if self._passed[each.id, when.name] == wanted]

    def play(self, state: State, effects: Sequence[Effect], on: Sequence[str] | None = None) -> State:
        """With `on`, the KP has taken them: for those investigators or, if none, for whom they name."""
        before, told = state, {""}
        notes = [each.text for each in effects if isinstance(each, Note)]
        for effect in filterfalse(is_blank, effects):
            board = board_of(state)
            targets = [*map(state.get, on or ())] or targets_of(board, effect, self.origin.opener)
            if on is None and (awaits_kp(effect) or not _is_decidable(state, effect.when, targets)):
                self._tell_kp(T.offered, board, effect)
                state = with_offer(state, effect, self.origin)
                continue
            if on is None and isinstance(effect, Boost) and effect.is_offer:
                if effect.words not in told:
                    told.add(effect.words)
                    self.tell(state, effect.words)
                # Any of its field's words may be what it waits for.
                effect = replace(effect, words=" ".join(filter(None, (effect.words, *notes))))
            state, met = self._meeting(state, before, effect, targets)
            if targets and not met:
                self._tell_kp(T.unmet, board, effect)
            else:
                state = self._happen(state, effect, met)
        return state

    def _tell_kp(self, text: Text, board: Board, effect: Effect) -> None:
        what = effect.words or effect_text(board.state, board.phase, effect)
        if what not in self._told_kp:
            self._told_kp.append(what)
            self.step.log(text, section=self.section, what=what, audience=GM_ONLY)

    def tell(self, state: State, words: str, *, careful: bool = True) -> None:
        """What an item that never appeared does to a sheet is felt, but its words stay closed."""
        topics = secrets_in(state, words) if careful else ()
        with self.step.about(*filter(None, [self.origin.cause.topic]), *topics):
            self.step.log(T.note, section=self.section, what=words)

    def _happen(self, state: State, effect: Effect, targets: list[Character]) -> State:
        step, origin = self.step, self.origin
        if isinstance(effect, Reveal):
            return reveal(state, step, effect.item, origin.cause)
        if isinstance(effect, Unlock):
            return unlock(state, step, effect, origin.opener)
        if isinstance(effect, Note):
            self.tell(state, effect.text, careful=False)
            return state
        if isinstance(effect, Strengthen):
            step.log(T.note, section=self.section, what=strength_text(state, effect.vague()))
            if effect.signs or effect.sheet:
                step.log(T.note, section=self.section, what=strength_text(state, effect), audience=GM_ONLY)
            return with_progress(state, strengths=(*state.session.progress.strengths, effect))
        board = board_of(state)
        named = board.items.get(effect.item) if isinstance(effect, Boost) else None
        what = what_text(state, board.phase, effect, penalty=board.run.ended)
        if isinstance(effect, Boost) and (effect.is_offer or effect.when.kind not in ("none", *OUTCOMES)):
            what = carried_text(state, what, effect)
        with step.about(*[board.topic(named)] if named else (), *secrets_in(state, effect.when.name)):
            step.log(
                T.falls if targets else T.nobody,
                who=tuple(targets),
                section=self.section,
                what=what,
                audience=EVERYONE if targets and (named or is_public(board, effect)) else GM_ONLY,
            )
        for target in targets:
            state = _befall(state, step, target.id, effect, origin)
        return state


def apply_effects(state: State, step: Step, effects: Sequence[Effect], origin: Origin) -> State:
    return Happening(step, origin).play(state, effects) if effects else state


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
        state = apply_effects(state, step, item.trigger, Origin("trigger", cause, opener))
        return apply_effects(state, step, item.bonus, Origin("bonus", cause, opener))


def spring_traps(state: State, step: Step) -> State:
    """I9."""
    board = board_of(state)
    for item in board.armed():
        lead = board.lead(item)
        origin = Origin("trap", board.cause(item), lead.opener)
        with step.about(board.topic(item, "trap")):
            state = apply_effects(with_lead(state, replace(lead, armed=False)), step, item.trap, origin)
    return state

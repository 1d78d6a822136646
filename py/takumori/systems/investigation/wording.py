"""A scenario's data as sentences, for the log, the screens and the summary."""

from collections.abc import Iterable, Iterator

from takumori.base.records import replace, specs
from takumori.base.text import Catalog, Param, Text, name_all, name_text
from takumori.effects.conditions import OUTCOMES, Condition
from takumori.systems.investigation.board import slot_name
from takumori.systems.investigation.chances import SUPPORT_POINTS
from takumori.systems.investigation.foes import sheet_with
from takumori.systems.investigation.model import Cause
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
    Learn,
    Modifier,
    Note,
    Phase,
    Recover,
    Reveal,
    Scene,
    Shock,
    Strengthen,
    Unlock,
    awaits_kp,
    is_blank,
    is_switch,
)
from takumori.systems.investigation.skills import unbracketed
from takumori.systems.investigation.state import State

SECTIONS = name_all(
    "phase.section",
    {
        "bonus": Text("ボーナス", "Bonus"),
        "trap": Text("トラップ", "Trap"),
        "trigger": Text("トリガー", "Trigger"),
        "penalty": Text("ペナルティ", "Penalty"),
        "opening": Text("シーン開始時", "As the scene starts"),
        "outcome": Text("シーン終了時", "As the scene ends"),
    },
) | {"kp": name_text("phase.override.kp", Text("KP", "KP"))}
KINDS = name_all(
    "phase.kind",
    {
        "modifier": Text("判定の補正", "Modifier"),
        "san": Text("SANチェック", "SAN check"),
        "damage": Text("ダメージ", "Damage"),
        "recover": Text("回復", "Recovery"),
        "drain": Text("MP減少", "MP lost"),
        "learn": Text("技能の成長", "Skill gained"),
        "gain": Text("アイテム", "Object"),
        "status": Text("状態", "Status"),
        "text": Text("文章", "Text"),
        "strengthen": Text("敵NPCの強化", "Strengthen an NPC"),
        "reveal": Text("項目の公開", "Reveal an item"),
        "scene": Text("スポットシーン", "Spot scene"),
    },
)
_IF = name_all(
    "phase.if",
    {
        "failed": Text("〈{name}〉に失敗した場合", "If {name} fails"),
        "succeeded": Text("〈{name}〉に成功した場合", "If {name} succeeds"),
        "opened": Text("「{name}」が調査済みの場合", "If “{name}” is open"),
        "unopened": Text("「{name}」が未調査の場合", "If “{name}” is not open"),
        "status": Text("「{name}」状態の場合", "If “{name}”"),
        "no_status": Text("「{name}」状態でない場合", "If not “{name}”"),
        "hp": Text("HPが{value}{compare}の場合", "With HP {value} {compare}"),
        "hp_share": Text("HPが最大値の{value}%{compare}の場合", "With HP at {value}% {compare}"),
        "resource": Text("{name}が{value}{compare}の場合", "With {name} {value} {compare}"),
    },
)
_LASTS_FOR_ANY = name_all(
    "phase.lasts_any",
    {
        "next": Text("次の{rolls}に{amount}", "{amount} on the next roll of {rolls}"),
        "phase": Text("フェイズ中の{rolls}に{amount}", "{amount} on {rolls} for the phase"),
        "scenario": Text("以後の{rolls}に{amount}", "{amount} on {rolls} from now on"),
        "penalty": Text(
            "次のフェイズが終わるまで、{rolls}に{amount}", "{amount} on {rolls} until the next phase ends"
        ),
    },
)
_LASTS = name_all(
    "phase.lasts",
    {
        "next": Text("次の調査判定に{amount}", "{amount} on the next investigation roll"),
        "phase": Text("フェイズ中の調査判定に{amount}", "{amount} on investigation rolls for the phase"),
        "scenario": Text("以後の調査判定に{amount}", "{amount} on investigation rolls from now on"),
    },
)


class T(Catalog, prefix="phase.wording"):
    opener = Text("調査した探索者", "Whoever opens it")
    party = Text("全員", "Everyone")
    next_phase = Text("次のフェイズの調査判定に{amount}", "{amount} on investigation rolls in the next phase")
    nothing = Text("（未設定）", "(not set)")
    to = Text("{whom}：{what}", "{whom}: {what}")
    limited = Text("{what}（{scope}のみ）", "{what} (only {scope})")
    category = Text("【{name}】", "[{name}]")
    quoted = Text("「{name}」", "“{name}”")
    status = Text("状態「{name}」", "the status “{name}”")
    status_with = Text("状態「{name}」（判定に{amount}）", "the status “{name}” ({amount} on checks)")
    shock = Text("SANチェック {loss}", "a SAN check of {loss}")
    harm = Text("{formula}のダメージ", "{formula} damage")
    bare_harm = Text("HPを{formula}失う", "loses {formula} HP")
    gain = Text("「{name}」を入手", "gains “{name}”")
    enemies = Text("すべてのエネミー", "Every enemy")
    stronger = Text("敵NPCが強化される", "An enemy grows stronger")
    weaker = Text("敵NPCが弱体化する", "An enemy grows weaker")
    changed = Text("敵NPCの能力が変化する", "An enemy is changed")
    weaken = Text("{who}を弱体化（{how}）", "Weakens {who} ({how})")
    change = Text("{who}が変化（{how}）", "Changes {who} ({how})")
    every_roll = Text("あらゆる判定", "any skill")
    skill = Text("〈{skill}〉", "{skill}")
    recover = Text("{gauge}を{formula}回復", "recovers {formula} {gauge}")
    drain = Text("MPを{formula}失う", "loses {formula} MP")
    learn = Text("〈{skill}〉が{formula}%成長", "{skill} rises by {formula}%")
    provided = Text("{when}：{what}", "{when}: {what}")
    switched = Text("{what}（スイッチで適用）", "{what} (by a switch)")
    offer = Text("{words}［{how}：{what}］", "{words} [{how}: {what}]")
    choose_whom = Text("対象を選んでください。", "Choose on whom it falls.")
    by_switch = Text("スイッチ", "a switch")
    strengthen = Text("{who}を強化（{how}）", "Strengthens {who} ({how})")
    more_hp = Text("HP{amount}", "HP {amount}")
    more_armour = Text("装甲{amount}", "armour {amount}")
    more_chance = Text("攻撃{amount}", "attacks {amount}")
    more_damage = Text("ダメージ+{formula}", "damage +{formula}")
    more_copies = Text("{count}体増える", "{count} more of them")
    reveal = Text("調査項目「{name}」を公開", "Reveals “{name}”")
    unlock = Text("スポットシーン「{name}」を解放", "Unlocks the scene “{name}”")
    force = Text("スポットシーン「{name}」が発生", "Forces the scene “{name}”")
    only = Text("{who}のみ", "Only {who}")
    tries = Text("1ラウンドに{tries}回まで", "Tries a round: {tries}")
    modifier = Text("{scope} {amount}", "{scope} {amount}")
    dice = Text("{die}{count}個", "{die} ×{count}")
    because = Text("{what}（{reason}）", "{what} ({reason})")
    by_trigger = Text("「{name}」のトリガー", "The trigger of “{name}”")
    by_scene = Text("スポットシーン「{name}」", "The scene “{name}”")
    by_round = Text("{round}ラウンド経過", "The end of round {round}")
    by_kp = Text("KPの判断", "The KP’s call")


def points(amount: int) -> str:
    return f"{amount:+d}%".replace("-", "−")


def support_text(state: State, count: int) -> Param:
    """What so many supports give."""
    die = state.edition.support_die(state)
    return T.dice(die=die, count=count) if die else points(SUPPORT_POINTS * count)


def whom_text(state: State, whom: str) -> Param:
    return {OPENER: T.opener, PARTY: T.party}.get(whom) or slot_name(state, whom)


def _scope(state: State, rule: Boost | Modifier) -> list[Param]:
    scope: list[Param] = [T.category(name=unbracketed(rule.category))] if rule.category else []
    return [*scope, state.skills.label(rule.skill)] if rule.skill else scope


def _title_in(things: tuple[Item, ...] | tuple[Scene, ...], wanted: str) -> Param:
    return next((thing.title for thing in things if thing.id == wanted), T.nothing)


def what_text(state: State, phase: Phase, effect: Effect, *, penalty: bool = False) -> Param:
    """An effect, apart from whom it falls on. A penalty falls after its own phase has ended."""
    if is_blank(effect):
        return T.nothing
    match effect:
        case Boost() if effect.is_general:
            skills = tuple(
                T.skill(skill=state.skills.label(each)) for each in state.skills.read(effect.skill)
            )
            text = _LASTS_FOR_ANY["penalty" if penalty and effect.lasts == "phase" else effect.lasts]
            return text(rolls=skills or T.every_roll, amount=points(effect.amount))
        case Recover():
            return T.recover(gauge=specs(Recover)["gauge"].show(effect.gauge), formula=effect.formula)
        case Drain():
            return T.drain(formula=effect.formula)
        case Learn():
            return T.learn(skill=state.skills.label(effect.skill), formula=effect.formula)
        case Boost():
            text = T.next_phase if penalty and effect.lasts == "phase" else _LASTS[effect.lasts]
            what, scope = text(amount=points(effect.amount)), _scope(state, effect)
            if effect.item:
                scope.append(T.quoted(name=_title_in(phase.items, effect.item)))
            return T.limited(what=what, scope=tuple(scope)) if scope else what
        case Afflict():
            return (T.status_with if effect.amount else T.status)(
                name=effect.name, amount=points(effect.amount)
            )
        case Shock():
            return T.shock(loss=effect.loss)
        case Harm():
            return (T.bare_harm if effect.bare else T.harm)(formula=effect.formula)
        case Gain():
            return T.gain(name=effect.name)
        case Note():
            return effect.text
        case Strengthen():
            return strength_text(state, effect)
        case Reveal():
            return T.reveal(name=_title_in(phase.items, effect.item))
        case Unlock():
            return (T.force if effect.forced else T.unlock)(name=_title_in(phase.scenes, effect.scene))


def strength_text(state: State, effect: Strengthen) -> Text:
    """Who and by how much, which only the KP's copy of the effect holds."""
    way = effect.vague().way
    if not (effect.signs or effect.sheet or effect.name):
        return {"stronger": T.stronger, "weaker": T.weaker, "changed": T.changed}[way]
    changes = (
        (effect.hp, T.more_hp(amount=f"{effect.hp:+d}")),
        (effect.armour, T.more_armour(amount=f"{effect.armour:+d}")),
        (effect.chance, T.more_chance(amount=points(effect.chance))),
        (effect.damage, T.more_damage(formula=effect.damage.lstrip("+＋"))),
        (effect.more, T.more_copies(count=effect.more)),
    )
    sheet = sheet_with(state, effect.sheet)
    who = sheet.full_title if sheet else T.nothing if effect.sheet else effect.name or T.enemies
    text = {"stronger": T.strengthen, "weaker": T.weaken, "changed": T.change}[way]
    return text(who=who, how=tuple(text for change, text in changes if change) or T.nothing)


def provided_text(state: State, what: Param, when: Condition) -> Param:
    if when.kind == "none":
        return what
    name = state.skills.label(when.name) if when.kind in OUTCOMES else when.name
    compare = specs(Condition)["compare"].show(when.compare)
    text = _IF.get(when.kind, T.nothing)
    return T.provided(when=text(name=name, value=when.value, compare=compare), what=what)


def carried_text(state: State, what: Param, effect: Boost) -> Param:
    """With what it waits for at each roll."""
    what = what if effect.when.kind in OUTCOMES else provided_text(state, what, effect.when)
    return T.switched(what=what) if effect.is_offer else what


def _offered(effect: Effect | Modifier, what: Param) -> Param:
    if not effect.is_offer:
        return what
    how = T.by_switch if isinstance(effect, Modifier) or is_switch(effect) else T.by_kp
    return T.offer(words=effect.words, how=how, what=what)


def effect_text(
    state: State, phase: Phase, effect: Effect, opener: Param = T.opener, *, penalty: bool = False
) -> Param:
    what = provided_text(state, what_text(state, phase, effect, penalty=penalty), effect.when)
    # The KP says whom an offer falls on.
    if not (
        isinstance(effect, Note | Reveal | Unlock | Strengthen)
        or (awaits_kp(effect) and effect.whom == OPENER)
    ):
        what = T.to(whom=opener if effect.whom == OPENER else whom_text(state, effect.whom), what=what)
    return _offered(effect, what)


def unrepeated(effects: Iterable[Effect]) -> Iterator[Effect]:
    """For a list: a sentence is shown once, with the first of its offers."""
    last = ""
    for effect in effects:
        yield effect if isinstance(effect, Note) or effect.words != last else replace(effect, words="")
        last = effect.words


def penalty_text(state: State, phase: Phase, effect: Effect) -> Param:
    return effect_text(state, phase, effect, T.party, penalty=True)


def modifier_text(state: State, modifier: Modifier) -> Param:
    scope = (*([slot_name(state, modifier.slot)] if modifier.slot else ()), *_scope(state, modifier))
    what = T.modifier(scope=scope or T.party, amount=points(modifier.amount))
    what = T.because(what=what, reason=modifier.name) if modifier.name else what
    return _offered(modifier, provided_text(state, what, modifier.when))


def restrictions(state: State, item: Item) -> Iterator[Param]:
    if item.only:
        yield T.only(who=tuple(slot_name(state, slot) for slot in item.only))
    if item.tries:
        yield T.tries(tries=item.tries)
    if item.restriction:
        yield item.restriction


def cause_text(cause: Cause) -> Text:
    text = {"trigger": T.by_trigger, "scene": T.by_scene, "round": T.by_round, "kp": T.by_kp}[cause.by]
    return text(name=cause.name, round=cause.round)


def _leads_to(effect: Effect, thing: Item | Scene) -> bool:
    if isinstance(thing, Item):
        return isinstance(effect, Reveal) and effect.item == thing.id
    return isinstance(effect, Unlock) and effect.scene == thing.id


def conditions(phase: Phase, thing: Item | Scene) -> Iterator[Text]:
    """Every way in which a hidden item or scene can appear. For the KP."""
    for owner, effect in phase.effects():
        if _leads_to(effect, thing):
            yield (T.by_trigger if isinstance(owner, Item) else T.by_scene)(name=owner.title)
    if isinstance(thing, Item) and thing.after_scene:
        yield T.by_scene(name=_title_in(phase.scenes, thing.after_scene))
    if thing.after_round:
        yield T.by_round(round=thing.after_round)

"""What checks, fights and scenes all do to a character: each is written here once."""

from takumori.base.records import replace
from takumori.base.text import Catalog, Param, Text
from takumori.dice.formula import roll_formula
from takumori.dice.result import Roll
from takumori.effects.carrying import left_with
from takumori.effects.entries import ENDS_WITH, Carried, Period, Worded
from takumori.effects.terms import after
from takumori.engine.commands import Step
from takumori.engine.events import Contribution
from takumori.engine.features import Feature
from takumori.engine.meanings import FALL
from takumori.engine.roster import log_damage, set_resource
from takumori.engine.statuses import T as StatusTexts
from takumori.engine.statuses import expire_scene
from takumori.games.cthulhufica.sheet.character import COLLAPSE_LIMIT, Burster, is_bad
from takumori.games.cthulhufica.state import State


class T(Catalog, prefix="cthulhufica.effect"):
    check = Text("{who}：{what}", "{who}: {what}")
    purposed = Text("{purpose}（{what}）", "{purpose} ({what})")
    total = Text("{who}の達成値は{total}。", "{who}’s total is {total}.")
    used = Text("{who}は{what}を使った。", "{who} used {what}.")
    used_something = Text("{who}はアセットを使った。", "{who} used an asset.")
    cost = Text("崩壊値", "collapse cost")
    collapse = Text("{who}の崩壊率 {old} → {new}%（{reason}）", "{who}’s collapse: {old} → {new}% ({reason})")
    bonus = Text("{who}のダイスボーナスが+{dice}個になった。", "{who}’s dice bonus is now +{dice}.")
    damaged = Text(
        "{who}に{amount}点のダメージ（HP {old} → {new}）", "{who} takes {amount} damage (HP {old} → {new})."
    )
    struck = Text("{who}に攻撃が当たった。", "{who} is hit.")
    down = Text("{who}は倒れた。", "{who} is down.")
    revived = Text("{who}はHP1で起き上がった。", "{who} gets up with 1 HP.")


def raise_collapse(
    state: State, step: Step, who: str, amount: int, reason: Param, *, roll: Roll | None = None
) -> State:
    """The one place where collapse changes by rule. A backtrack passes a negative amount."""
    before = state.get(who)
    now = replace(before, collapse=max(0, min(before.collapse + amount, COLLAPSE_LIMIT)))
    if not amount and not roll:
        return state
    old, new = before.collapse, now.collapse
    step.log(T.collapse, who=before, old=old, new=new, reason=reason, roll=roll, sheet_of=before)
    if now.bonus_dice != before.bonus_dice:
        step.log(T.bonus, who=before, dice=now.bonus_dice, sheet_of=before)
    return state.put(now)


def roll_collapse(state: State, step: Step, who: str, dice: int, reason: Param) -> State:
    """Raise collapse by so many d10."""
    roll = roll_formula(f"{dice}D10", step.dice_for(state.get(who), reason))
    return raise_collapse(state, step, who, roll.total or 0, reason, roll=roll)


def change_hp(state: State, step: Step, who: str, change: int) -> State:
    """Healing, or a loss that nothing softens. The dead are past both."""
    before = state.get(who)
    if before.dead or not change:
        return state
    state = set_resource(state, step, who, "hp", before.hp + change)
    if before.standing and not state.get(who).standing:
        step.log(T.down, who=before)
    return state


def deal_damage(
    state: State, step: Step, who: str, amount: int, reductions: tuple[Contribution, ...] = ()
) -> State:
    """A reduction's amount is negative, unless it adds to the damage."""
    before = state.get(who)
    amount = max(amount + sum(part.amount for part in reductions), 0)
    now = before.with_resource("hp", max(before.hp - amount, 0))
    log_damage(step, (T.damaged, T.struck), before, amount, (before.hp, now.hp), reductions)
    if before.standing and not now.standing:
        step.log(T.down, who=now)
    return state.put(now)


def end_turn(state: State, who: str) -> State:
    character = state.get(who)
    if not character.readied:
        return state
    return state.put(left_with(character, "readied", after("turn", character.readied)))


def end_period(state: State, period: Period) -> State:
    """Uses return, and what was carried lapses."""
    for old in state.characters:
        new = left_with(old, "readied", after(period, old.readied)) if old.readied else old
        new = new.with_uses_back(ENDS_WITH[period]) if new.assets or new.items else new
        entries: tuple[Worded | Carried, ...] = (*new.assets, *new.items, *new.prized, *new.readied)
        if (
            period != "round"
            and entries
            and [c for entry in entries for c in entry.clauses if c.switch == "once"]
        ):
            new = new.switched_off()
        if new is not old:
            state = state.put(new)
    return state


def _recovered(character: Burster, step: Step) -> Burster:
    if bad := tuple(status.name for status in character.statuses if is_bad(status)):
        step.log(StatusTexts.lost, who=character, status=bad)
        character = replace(character, statuses=tuple(s for s in character.statuses if not is_bad(s)))
    if character.hp:
        return character
    step.log(T.revived, who=character)
    return character.with_resource("hp", 1)


def end_scene(state: State, step: Step) -> State:
    """Statuses expire, uses return, and bursters recover. Doing it twice does no more than once."""
    state = end_period(expire_scene(replace(state, clash=None), step), "scene")
    for character in state.characters:
        if character.is_burster and not character.dead and (character.statuses or not character.hp):
            state = state.put(_recovered(character, step))
    return state


FEATURE = Feature[State](meanings={T.down: FALL})

"""What checks, fights and scenes all do to a character: each is written here once."""

from functools import partial

from takumori.base.records import replace
from takumori.base.text import Catalog, Param, Text
from takumori.dice.formula import roll_formula
from takumori.dice.result import Roll
from takumori.engine.character import Status
from takumori.engine.commands import Step, event
from takumori.engine.events import Contribution
from takumori.engine.features import Feature
from takumori.engine.meanings import FALL
from takumori.engine.roster import log_damage
from takumori.engine.statuses import T as StatusTexts
from takumori.engine.statuses import add_status, expire_scene
from takumori.engine.unapplied import tell_unapplied
from takumori.games.cthulhufica.sheet.assets import Asset, Combo, Period
from takumori.games.cthulhufica.sheet.bonuses import expire_bonuses, give_bonuses, spend_bonuses
from takumori.games.cthulhufica.sheet.character import COLLAPSE_LIMIT, Burster, is_bad
from takumori.games.cthulhufica.sheet.combos import Reckoning, reckon
from takumori.games.cthulhufica.state import State


class T(Catalog, prefix="cthulhufica.effect"):
    check = Text("{who}：{what}", "{who}: {what}")
    purposed = Text("{purpose}（{what}）", "{purpose} ({what})")
    total = Text("{who}の達成値は{total}。", "{who}’s total is {total}.")
    used = Text("{who}は{what}を使った。", "{who} used {what}.")
    used_something = Text("{who}はアセットを使った。", "{who} used an asset.")
    readied = Text("{who}の判定に{what}の効果が乗る。", "{who} has {what} for a check to come.")
    cost = Text("崩壊値", "collapse cost")
    collapse = Text("{who}の崩壊率 {old}→{new}%（{reason}）", "{who}’s collapse: {old}→{new}% ({reason})")
    bonus = Text("{who}のダイスボーナスが+{dice}個になった。", "{who}’s dice bonus is now +{dice}.")
    damaged = Text(
        "{who}に{amount}点のダメージ。HP {old} → {new}", "{who} takes {amount} damage. HP {old} → {new}"
    )
    struck = Text("{who}に攻撃が当たった。", "{who} is hit.")
    down = Text("{who}は倒れた。", "{who} is down.")
    revived = Text("{who}はHP1で起き上がった。", "{who} gets up with 1 HP.")


def raise_collapse(
    state: State, step: Step, who: str, amount: int, reason: Param, *, roll: Roll | None = None
) -> State:
    """The one place where collapse changes by rule. A backtrack passes a negative amount."""
    before = state.get(who)
    after = replace(before, collapse=max(0, min(before.collapse + amount, COLLAPSE_LIMIT)))
    if not amount and not roll:
        return state
    old, new = before.collapse, after.collapse
    step.log(T.collapse, who=before, old=old, new=new, reason=reason, roll=roll, sheet_of=before)
    if after.bonus_dice != before.bonus_dice:
        step.log(T.bonus, who=before, dice=after.bonus_dice, sheet_of=before)
    return state.put(after)


def roll_collapse(state: State, step: Step, who: str, dice: int, reason: Param) -> State:
    """Raise collapse by so many d10."""
    roll = roll_formula(f"{dice}D10", step.dice_for(state.get(who), reason))
    return raise_collapse(state, step, who, roll.total or 0, reason, roll=roll)


def pay(state: State, step: Step, who: str, reckoning: Reckoning) -> State:
    """Spend a use of each asset, say what of its text is left to the table, and raise collapse."""
    if not reckoning.assets:
        return state
    character, limited = state.get(who), {asset.id for asset in reckoning.assets if asset.uses}
    for asset in reckoning.assets:
        tell_unapplied(step, character, asset.title, asset.unapplied)
    assets = tuple(replace(a, used=a.used + 1) if a.id in limited else a for a in character.assets)
    return raise_collapse(state.put(replace(character, assets=assets)), step, who, reckoning.cost, T.cost)


def roll_check(
    state: State, step: Step, who: str, combo: Combo, target: int | None = None, purpose: Param = ""
) -> tuple[State, Roll]:
    """Roll, log, and then pay: a combo's own cost never adds to its dice."""
    character = state.get(who)
    reckoning = reckon(character, combo, state.settings)
    what = T.purposed(purpose=purpose, what=reckoning.name) if purpose else reckoning.name
    words = partial(event, T.check, who=character, what=what, sheet_of=character)
    dice = step.dice_as(lambda: words(otherwise=T.check(what=purpose or "DX")))
    roll = reckoning.against(target).roll(dice)
    step.tell(lambda: words(roll=roll, parts=reckoning.parts, otherwise=T.total(total=roll.total or 0)))
    return pay(spend_bonuses(state, who, reckoning), step, who, reckoning), roll


def use_combo(
    state: State, step: Step, who: str, combo: Combo, target: int | None = None
) -> tuple[State, Roll | None]:
    """`roll_check`, except that a combo in which no asset has a check takes effect with no roll."""
    character = state.get(who)
    reckoning = reckon(character, combo, state.settings)
    if not reckoning.automatic:
        return roll_check(state, step, who, combo, target)
    step.log(T.used, who=character, what=reckoning.name, sheet_of=character, otherwise=T.used_something)
    if reckoning.attack:
        state = spend_bonuses(state, who, reckoning)
    return pay(state, step, who, reckoning), None


def give_statuses(state: State, step: Step, who: str, statuses: tuple[Status, ...]) -> State:
    for status in statuses:
        state = add_status(state, step, who, status)
    return state


def take_effect(state: State, step: Step, user: str, reckoning: Reckoning, on: tuple[str, ...]) -> State:
    """What a combo leaves unopposed: its user's own numbers, and statuses and numbers for those it is `on`."""
    state = give_bonuses(state, step, user, reckoning.bonuses(own=True))
    for who in on:
        state = give_statuses(state, step, who, reckoning.own_statuses)
        if not reckoning.attack:
            state = give_bonuses(state, step, who, bonuses_for_others(state.get(user), reckoning))
    return state


def bonuses_for_others(user: Burster, reckoning: Reckoning) -> tuple[Asset, ...]:
    """A PC's sheet is open, so what a hidden user leaves has no name."""
    bonuses = reckoning.bonuses(own=False)
    return tuple(replace(bonus, name="") for bonus in bonuses) if user.hidden else bonuses


def deal_damage(
    state: State, step: Step, who: str, amount: int, reductions: tuple[Contribution, ...] = ()
) -> State:
    """Each reduction's amount is negative."""
    before = state.get(who)
    amount = max(amount + sum(part.amount for part in reductions), 0)
    after = before.with_resource("hp", max(before.hp - amount, 0))
    log_damage(step, (T.damaged, T.struck), before, amount, (before.hp, after.hp), reductions)
    if before.standing and not after.standing:
        step.log(T.down, who=after)
    return state.put(after)


def reset_uses(state: State, *periods: Period) -> State:
    """Uses return, and bonuses lapse."""
    for character in state.characters:
        if character.readied:
            character = expire_bonuses(character, periods)
            state = state.put(character)
        if [asset for asset in character.assets if asset.used and asset.per in periods]:
            assets = tuple(replace(a, used=0) if a.per in periods else a for a in character.assets)
            state = state.put(replace(character, assets=assets))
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
    state = reset_uses(expire_scene(replace(state, clash=None), step), "round", "scene")
    for character in state.characters:
        if character.is_burster and not character.dead and (character.statuses or not character.hp):
            state = state.put(_recovered(character, step))
    return state


FEATURE = Feature[State](meanings={T.down: FALL})

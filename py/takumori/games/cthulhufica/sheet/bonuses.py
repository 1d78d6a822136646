"""Numbers that stay on a sheet for a roll, a round or a scene (C31)."""

from takumori.base.records import replace
from takumori.base.text import Catalog, Text
from takumori.engine.commands import Step
from takumori.engine.events import Contribution
from takumori.games.cthulhufica.sheet.assets import SPANS, Asset, Period
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.combos import Reckoning
from takumori.games.cthulhufica.sheet.formulas import added_up, asset_damage, at_level, roll_damage
from takumori.games.cthulhufica.state import State


class T(Catalog, prefix="cthulhufica.bonus"):
    gained = Text("{who}は{what}の効果を得た（{span}）。", "{who} is under {what} ({span}).")
    reduced = Text("{who}の軽減（{what}）", "{who}’s reduction ({what})")


def give_bonuses(state: State, step: Step, who: str, bonuses: tuple[Asset, ...]) -> State:
    """The same bonus is renewed, not doubled."""
    for bonus in bonuses:
        character = state.get(who)
        span = SPANS[bonus.span]
        step.log(T.gained, who=character, what=bonus.title, span=span, sheet_of=character)
        state, left = _into_blow(state, who, bonus)
        if left.has_numbers:
            others = (old for old in character.readied if not old.is_same(left))
            state = state.put(replace(character, readied=(*others, left)))
    return state


def _into_blow(state: State, who: str, bonus: Asset) -> tuple[State, Asset]:
    """Damage that is added between an attack and its damage roll counts for it. Gives what is left to keep."""
    clash = state.clash
    if not (clash and bonus.damage and any(blow.by == who for blow in clash.blows)):
        return state, bonus
    if any(old.is_same(bonus) and old.span != "roll" for old in state.get(who).readied):
        return state, bonus
    extra = asset_damage(bonus.damage, bonus.level)
    blows = tuple(replace(b, damage=added_up(b.damage, extra)) if b.by == who else b for b in clash.blows)
    left = replace(bonus, damage="") if bonus.span == "roll" else bonus
    return replace(state, clash=replace(clash, blows=blows)), left


def _keeping(character: Burster, kept: tuple[Asset, ...]) -> Burster:
    """A maximum that falls back takes only the HP above it."""
    after = replace(character, readied=kept)
    return after if after.max_hp == character.max_hp else after.with_resource("hp", character.hp)


def spend_bonuses(state: State, who: str, reckoning: Reckoning) -> State:
    """A bonus for one roll waits for a roll that it changes."""
    spent = [
        bonus
        for bonus in reckoning.readied
        if bonus.span == "roll" and (bonus.changes_checks or (bonus.damage and reckoning.attack))
    ]
    if not spent:
        return state
    character = state.get(who)
    return state.put(_keeping(character, tuple(a for a in character.readied if a not in spent)))


def reduce_damage(state: State, step: Step, who: str) -> tuple[State, tuple[Contribution, ...]]:
    """Roll all that softens one hit, as negative terms."""
    character, parts = state.get(who), []
    for each in character.in_effect:
        if each.reduction:
            roll = roll_damage(at_level(each.reduction, each.level), 0, step.dice_for(character))
            if "D" in each.reduction.upper():
                step.log(T.reduced, who=character, what=each.title, roll=roll, sheet_of=character)
            parts.append(Contribution(each.title, -(roll.total or 0)))
    kept = tuple(a for a in character.readied if not (a.reduction and a.span == "roll"))
    return state.put(_keeping(character, kept)), tuple(parts)


def expire_bonuses(character: Burster, periods: tuple[Period, ...]) -> Burster:
    """Every period ends a round at least, and a bonus for one roll does not outlast that."""
    kept = tuple(a for a in character.readied if a.span not in ("roll", "round", *periods))
    return _keeping(character, kept)

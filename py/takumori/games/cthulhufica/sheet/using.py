"""Using a combo, wherever it is used: its roll, its price, and what it leaves on whom (C31)."""

from collections.abc import Iterable
from functools import partial

from takumori.base.records import replace
from takumori.base.text import Param
from takumori.dice.result import Roll
from takumori.effects.carrying import carry, packed, rolled_amount, sameness, status_of, used_up
from takumori.effects.clauses import AT_ONCE, OF_HITS, Clause, Occasion
from takumori.effects.entries import Carried
from takumori.effects.terms import Term, terms_of
from takumori.effects.wording import tell_the_rest
from takumori.engine.commands import Step, event
from takumori.engine.edits import read, write
from takumori.engine.statuses import add_status
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.combos import Reckoning, reckon
from takumori.games.cthulhufica.sheet.effects import T, change_hp, end_turn, raise_collapse
from takumori.games.cthulhufica.sheet.formulas import SIDES
from takumori.games.cthulhufica.state import Blow, State


def spend(state: State, who: str, counted: Iterable[Term]) -> State:
    """These have counted for a roll or a hit. A switch of what is always on or held costs one of its uses."""
    terms = [term for term in counted if term.clause.takes_a_tap or term.clause.lasts == "roll"]
    if not terms:
        return state
    character = state.get(who)
    tapped = (t for t in terms if t.clause.takes_a_tap and (t.clause.is_on or t.clause.stat in AT_ONCE))
    for path in {term.path[:2] for term in tapped if term.path[:1] in (("assets",), ("items",))}:
        entry = read(character, path)
        if entry.uses and (path[0] == "items" or entry.timing == "always"):
            character = write(character, (*path, "used"), min(entry.used + 1, 99))
    return state.put(used_up(character, "readied", terms))


def pay(state: State, step: Step, who: str, reckoning: Reckoning, *, rolled: bool) -> State:
    """Spend what has counted and a use of each asset, say what is left to the table, and raise collapse."""
    state = spend(state, who, (*reckoning.taken, *(reckoning.counted if rolled else ())))
    if not reckoning.assets:
        return state
    character, limited = state.get(who), {asset.id for asset in reckoning.assets if asset.uses}
    for asset in reckoning.assets:
        tell_the_rest(step, character, asset.title, asset.left_to_table)
    assets = tuple(replace(a, used=a.used + 1) if a.id in limited else a for a in character.assets)
    return raise_collapse(state.put(replace(character, assets=assets)), step, who, reckoning.cost, T.cost)


def roll_check(
    state: State, step: Step, who: str, reckoning: Reckoning, target: int | None = None, purpose: Param = ""
) -> tuple[State, Roll]:
    """Roll, log, and then pay: a combo's own cost never adds to its dice."""
    character = state.get(who)
    what = T.purposed(purpose=purpose, what=reckoning.name) if purpose else reckoning.name
    words = partial(event, T.check, who=character, what=what, sheet_of=character)
    dice = step.dice_as(lambda: words(otherwise=T.check(what=purpose or "DX")))
    roll = reckoning.against(target).roll(dice)
    step.tell(lambda: words(roll=roll, parts=reckoning.parts, otherwise=T.total(total=roll.total or 0)))
    return pay(state, step, who, reckoning, rolled=True), roll


def use_combo(
    state: State, step: Step, who: str, reckoning: Reckoning, target: int | None = None
) -> tuple[State, Roll | None]:
    """`roll_check` and `take_effect`. A combo in which no asset has a check needs no roll."""
    roll, character = None, state.get(who)
    if reckoning.automatic:
        step.log(T.used, who=character, what=reckoning.name, sheet_of=character, otherwise=T.used_something)
        state = pay(state, step, who, reckoning, rolled=reckoning.attack)
    else:
        state, roll = roll_check(state, step, who, reckoning, target)
    return take_effect(state, step, who, reckoning, roll), roll


def called_check(
    state: State, step: Step, who: str, combo: Combo, target: int, purpose: Param, *topics: str
) -> tuple[State, Roll]:
    """A major action whose check the story sets. The roll is as secret as the `topics`."""
    reckoning = reckon(state.get(who), combo, state.settings)
    with step.about(*topics):
        state, roll = roll_check(state, step, who, reckoning, target, purpose)
    return end_turn(take_effect(state, step, who, reckoning, roll), who), roll


def take_effect(
    state: State, step: Step, who: str, reckoning: Reckoning, roll: Roll | None, *, anyway: bool = False
) -> State:
    """What a combo does to its own user. A failure leaves only lasting numbers and prices, unless `anyway`."""
    if not reckoning.effects:
        return state
    failed = roll is not None and roll.success is False

    def lands(term: Term) -> bool:
        clause, kind = term.clause, term.clause.when.kind
        if clause.whose == "target" or kind in ("hit", "hurt"):
            return False
        if kind in ("failed", "succeeded"):
            return failed == (kind == "failed")
        return anyway or not failed or clause.lingers or clause.stat in ("hp_loss", "collapse")

    return land(state, step, who, packed(filter(lands, reckoning.effects)), (roll and roll.total) or 0)


def pending(user: Burster, reckoning: Reckoning, *, hurt: bool = False) -> tuple[Carried, ...]:
    """What waits for the action to land or, with `hurt`, for its damage. A PC's sheet is open to all."""

    def waits(term: Term) -> bool:
        kind = term.clause.when.kind
        if hurt or kind in ("hurt", "failed"):
            return hurt and kind == "hurt"
        return kind == "hit" or term.clause.whose == "target"

    return packed(filter(waits, reckoning.effects), words=user.is_open, names=not user.hidden)


def deliver(
    state: State, step: Step, user: str, target: str, entries: tuple[Carried, ...], total: int
) -> tuple[State, tuple[Carried, ...]]:
    """What was `pending` lands. The user's share does so only once, so this gives what is left for others."""

    def share(*, theirs: bool) -> tuple[Carried, ...]:
        split = ((e, tuple(c for c in e.clauses if (c.whose == "target") == theirs)) for e in entries)
        return tuple(replace(entry, clauses=clauses) for entry, clauses in split if clauses)

    state = land(state, step, target, left := share(theirs=True), total)
    return land(state, step, user, share(theirs=False), total), left


def land(state: State, step: Step, who: str, entries: Iterable[Carried], total: int = 0) -> State:
    for entry in entries:
        for term in terms_of(entry):
            if term.clause.is_instant:
                state = happen(state, step, who, term, total)
        if lasting := tuple(clause for clause in entry.clauses if clause.lingers):
            before = state.get(who)
            state = state.put(carry(step, before, "readied", replace(entry, clauses=lasting), SIDES, total))
            state = _into_blow(state, before)
    return state


def happen(state: State, step: Step, who: str, term: Term, total: int = 0) -> State:
    """A status, or a change to HP or collapse. An amount below zero neither heals nor hurts."""
    character, stat = state.get(who), term.clause.stat
    if stat == "status":
        return add_status(state, step, who, status_of(term))
    amount = rolled_amount(step, character, term, SIDES, total)
    if stat == "collapse":
        return raise_collapse(state, step, who, amount, term.title)
    gain = max(amount - character.hp if stat == "hp_to" else amount, 0)
    return change_hp(state, step, who, -gain if stat == "hp_loss" else gain)


def is_for_a_blow(clause: Clause, attack: Occasion) -> bool:
    """Whether a striker's clause bears on the damage, and so can still count after the attack's check."""
    if clause.whose == "defender":
        return clause.stat in OF_HITS
    return clause.stat == "damage" and clause.is_for_bearer and clause.fits(attack)


def _into_blow(state: State, before: Burster) -> State:
    """What is gained between an attack and its damage roll counts for that, unless it has already."""
    clash = state.clash
    if clash is None or not any(blow.by == before.id for blow in clash.blows):
        return state
    had = {sameness(term) for term in before.in_effect if term.clause.lasts != "roll" and term.clause.is_on}
    new = [term for term in terms_of(state.get(before.id).readied[-1]) if sameness(term) not in had]

    def joined(blow: Blow) -> Blow:
        late = packed(term for term in new if is_for_a_blow(term.clause, clash.occasion_of(blow)))
        return replace(blow, late=blow.late + late) if blow.by == before.id else blow

    return replace(state, clash=replace(clash, blows=tuple(map(joined, clash.blows))))

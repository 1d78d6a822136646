"""Changing a total that has been rolled, while its targets have yet to react."""

from collections.abc import Iterator

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.effects.carrying import rolled_amount
from takumori.effects.clauses import Clause
from takumori.effects.terms import Term
from takumori.engine.commands import Step
from takumori.engine.edits import Path
from takumori.engine.features import Feature
from takumori.engine.world import Missing
from takumori.games.cthulhufica.combat.actions import ByCharacter, within_reach
from takumori.games.cthulhufica.combat.battle import timing_refusal
from takumori.games.cthulhufica.combat.reactions import clash_of
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.combos import alone, asset_refusal, occasion_of, reckon
from takumori.games.cthulhufica.sheet.effects import T as Effects
from takumori.games.cthulhufica.sheet.formulas import SIDES
from takumori.games.cthulhufica.sheet.using import pay, spend, take_effect
from takumori.games.cthulhufica.state import Clash, State

_NO_TOTAL = Text(
    "この効果で変えられる達成値は、いまありません。", "There is no total now that this could change."
)


class T(Catalog, prefix="cthulhufica.amend"):
    changed = Text("{who}の達成値 {old} → {new}", "{who}’s total: {old} → {new}")
    failed = Text("達成値が0になり、判定は失敗した。", "With a total of 0, the check fails.")


def _could_be_late(clause: Clause) -> bool:
    """One that is known to be for the next roll is not."""
    is_for_one = clause.lasts == "use" or (clause.lasts == "roll" and clause.is_offer)
    return clause.stat == "total" and is_for_one and not clause.is_blank


def amendments(state: State, user: Burster) -> Iterator[Term]:
    """What would change the waiting total in favour of this character's side.

    They are any-time assets that do nothing else to anyone else, and what such an asset has already left on the actor.
    """
    clash = state.clash
    if clash is None or clash.total is None or not clash.waiting:
        return
    terms = [term for term in user.in_effect if term.path[0] == "readied" and user.id == clash.actor]
    for at, asset in enumerate(user.assets):
        is_usable = asset.timing == "other" and not (asset.attack or asset_refusal(user, asset))
        if is_usable and all(
            each.stat == "total" or (each.is_instant and each.whose == "user") for each in asset.clauses
        ):
            terms += user.terms_of_asset(at)
    for term in terms:
        if _could_be_late(term.clause) and term.clause.is_open(user) and _reaches(state, clash, user, term):
            yield term


def _reaches(state: State, clash: Clash, user: Burster, term: Term) -> bool:
    clause, actor = term.clause, state.get(clash.actor)
    blow = next((each for each in clash.blows if each.by == actor.id), None)
    if blow is None and clause.skills:  # Only an attack remembers its skill.
        return False
    occasion = clash.occasion_of(blow) if blow else occasion_of(clash.timing, "body", attack=False)
    whose = {"user": user is actor, "attacker": clash.attack and user.id in clash.waiting, "defender": False}
    is_near = user in within_reach(state, actor.id) or user is actor
    serves = term.hinders == user.opposes(actor)
    return is_near and serves and whose.get(clause.whose, True) and clause.fits(occasion)


@record
class AmendTotal(ByCharacter, wire_name="cthulhufica.AmendTotal"):
    """`path` leads from the character to one of its `amendments`. An asset is used, and paid for."""

    path: Path

    def stale_if_changed(self, view: State) -> object:
        return super().stale_if_changed(view), view.clash and (view.clash.actor, view.clash.total)

    def _term(self, state: State) -> Term | None:
        return next((t for t in amendments(state, state.get(self.who)) if t.path == self.path), None)

    def refusal(self, state: State) -> Text | None:
        return timing_refusal(state, self.who, "other") if self._term(state) else _NO_TOTAL

    def run(self, state: State, step: Step) -> State:
        user, clash = state.get(self.who), clash_of(state)
        if (term := self._term(state)) is None or clash.total is None:
            raise Missing
        step.log(Effects.used, who=user, what=term.title, sheet_of=user, otherwise=Effects.used_something)
        total = max(clash.total + rolled_amount(step, user, term, SIDES, clash.total), 0)
        step.log(T.changed, who=state.get(clash.actor), old=clash.total, new=total)
        if not total:
            step.log(T.failed)
        blows = tuple(replace(each, total=total) if each.by == clash.actor else each for each in clash.blows)
        state = replace(
            state, clash=replace(clash, total=total, blows=blows, waiting=clash.waiting if total else ())
        )
        if term.path[0] == "readied":
            return spend(state, self.who, (term,))
        made = reckon(user, alone(user.assets[int(term.path[1])]), state.settings)
        rest = made._replace(effects=tuple(each for each in made.effects if each.clause.is_instant))
        return take_effect(pay(state, step, self.who, made, rolled=False), step, self.who, rest, None)


def candidates(state: State) -> Iterator[AmendTotal]:
    if state.clash and state.clash.waiting:
        for user in state.characters:
            if user.assets or user.readied:
                yield from (AmendTotal(user.id, term.path) for term in amendments(state, user))


FEATURE = Feature[State](commands=(AmendTotal,), candidates=candidates)

"""A blow's damage: what may still be added to it, and what each target takes off it."""

from collections.abc import Hashable, Iterator

from takumori.base.records import replace
from takumori.base.text import Param
from takumori.effects.carrying import packed, rolled_amount, unpacked
from takumori.effects.clauses import OF_HITS, Occasion, Stat
from takumori.effects.formulas import added_up
from takumori.effects.terms import Term, counting
from takumori.engine.commands import Step
from takumori.engine.events import Contribution
from takumori.games.cthulhufica.combat.words import ANSWERS, T
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.combos import Reckoning, imposed_by
from takumori.games.cthulhufica.sheet.effects import deal_damage
from takumori.games.cthulhufica.sheet.formulas import SIDES
from takumori.games.cthulhufica.sheet.using import is_for_a_blow, pending, spend
from takumori.games.cthulhufica.state import Blow, Hit, State


def blow_of(striker: Burster, reckoning: Reckoning, total: int) -> Blow:
    """An offer of damage that is off may yet be switched on, unless it is one side of a choice."""
    late = (
        term
        for term in reckoning.offers
        if is_for_a_blow(term.clause, reckoning.occasion)
        and not (term.clause.is_on or term.clause.option)
        and (term.clause.lasts != "roll" or term in striker.in_effect)
    )
    return Blow(
        striker.id,
        total,
        reckoning.damage,
        skill=reckoning.skill,
        late=packed(late),
        imposed=packed(term for term in reckoning.imposes if term.clause.stat in OF_HITS),
        bonuses=pending(striker, reckoning, hurt=True),
    )


def _identity(term: Term) -> Hashable:
    """Whichever way it is switched, and whether it is still on its asset or has landed."""
    clause = term.clause
    name = term.name if isinstance(term.name, str) else ""
    return name, clause.is_offer, replace(clause, switch="off", whose="user")


def late_terms(striker: Burster, blow: Blow) -> tuple[Term, ...]:
    """Those of its `late` that are still on the sheet, as they are switched now."""
    if not blow.late:
        return ()
    found = {_identity(term): term for term in (*striker.asset_terms, *striker.in_effect)}
    return tuple(found[each] for each in dict.fromkeys(map(_identity, unpacked(blow.late))) if each in found)


def damage_due(state: State, blow: Blow) -> str:
    striker = state.get(blow.by)
    late = [term.formula for term in counting(late_terms(striker, blow), striker, "damage")]
    return added_up(blow.damage, *late) if late else blow.damage


def struck(state: State, blow: Blow) -> tuple[State, Blow]:
    """Its `late` clauses that are on count now, and are spent."""
    striker = state.get(blow.by)
    late = counting(late_terms(striker, blow), striker)
    imposed = packed(imposed_by(striker, (term for term in late if term.clause.whose == "defender")))
    return spend(state, blow.by, late), replace(blow, imposed=blow.imposed + imposed)


def defences(target: Burster, hit: Hit, occasion: Occasion | None = None) -> tuple[Term, ...]:
    """The terms of a sheet that bear on a hit, on or off. Damage from no attack has no `occasion`."""

    def bears(term: Term) -> bool:
        clause = term.clause
        if clause.whose == "attacker":
            return clause.stat == "damage" and occasion is not None and clause.fits(occasion)
        return clause.stat in OF_HITS and clause.is_for_bearer

    terms = (*target.in_effect, *unpacked(hit.bonuses))
    return tuple(term for term in terms if bears(term) and (hit.guarded or term.clause.stat != "guard"))


def take_hit(state: State, step: Step, hit: Hit, amount: int, blow: Blow | None = None) -> tuple[State, bool]:
    """Also says whether any of it got through. Armour and guard stop at zero."""
    target = state.get(hit.target)
    occasion = state.clash.occasion_of(blow) if blow and state.clash else None
    own = counting(defences(target, hit, occasion), target)
    imposed = (t for t in unpacked(blow.imposed if blow else ()) if hit.guarded or t.clause.stat != "guard")
    rolled = [(t, rolled_amount(step, target, t, SIDES, blow.total if blow else 0)) for t in (*own, *imposed)]

    def layer(stat: Stat, name: Param, left: int) -> Iterator[Contribution]:
        yield Contribution(name, -left)
        for term, change in sorted(rolled, key=lambda each: each[1] < 0):
            if term.clause.stat == stat:
                yield Contribution(term.title, -max(change, -left))
                left = max(left + change, 0)

    parts = (
        *layer("armour", T.armour, target.armour),
        *layer("guard", ANSWERS["guard"], hit.reduction),
        *(Contribution(term.title, -n) for term, n in rolled if term.clause.stat == "reduction"),
        *(Contribution(term.title, n) for term, n in rolled if term.clause.stat == "damage"),
    )
    state = deal_damage(spend(state, hit.target, own), step, hit.target, amount, parts)
    return state, amount + sum(part.amount for part in parts) > 0

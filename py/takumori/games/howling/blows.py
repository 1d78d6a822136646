"""An attack as it meets one target: the dodge (H15), and the terms of the damage (H16)."""

from collections.abc import Collection, Iterable

from takumori.base.records import replace
from takumori.effects.clauses import OF_HITS, Occasion
from takumori.effects.formulas import AMOUNT_LIMIT, has_dice
from takumori.effects.terms import Term, counting
from takumori.engine.events import Contribution
from takumori.engine.statuses import status_parts
from takumori.engine.world import Missing
from takumori.games.howling.belongings import Item, Skill
from takumori.games.howling.character import ABILITIES, Hero, terms_in
from takumori.games.howling.character import T as Sheet
from takumori.games.howling.state import Clash, State
from takumori.games.howling.strikes import (
    DODGE,
    dice_for,
    is_rider,
    meets,
    occasion_of,
    parts_of,
    with_use,
)


def clash_of(state: State) -> Clash:
    if state.clash is None:
        raise Missing
    return state.clash


def occasion_in(clash: Clash) -> Occasion:
    return occasion_of(
        "magic" if clash.magic else "shooting" if clash.shooting else "melee", major=clash.major
    )


def defending_terms(target: Hero, response: Skill | Item | None, occasion: Occasion) -> list[Term]:
    """A target's terms, on or off, that bear on its dodge or on the damage once it has been attacked."""
    magic, used = "magic" in occasion.skills, terms_in(response) if response else ()

    def bears(term: Term) -> bool:
        clause, whose = term.clause, term.clause.whose
        if whose == "target" and term in used and not clause.lingers:
            whose = "attacker" if term.hinders else "user"
        if whose == "attacker":
            return clause.stat == "damage" and clause.fits(occasion) and clause.when.kind != "hurt"
        return whose in ("user", "either") and meets(term, magic=magic)

    return [term for term in with_use(target, response) if bears(term)]


def dodge_parts(hero: Hero, own: Iterable[Term], extras: Iterable[Term] = ()) -> tuple[Contribution, ...]:
    """`own` are the dodger's terms that count, and `extras` the attack's."""
    theirs = [term for term in dice_for(extras, DODGE, "defender") if not is_rider(term)]
    return (
        Contribution(ABILITIES["body"], hero.body),
        Contribution(Sheet.evasion, hero.evasion),
        *parts_of([*[term for term in own if term.clause.stat == "dice"], *theirs]),
        *status_parts(hero),
    )


def usual_dodge(hero: Hero) -> tuple[Contribution, ...]:
    return dodge_parts(hero, counting(dice_for(hero.terms, DODGE), hero))


def pierced(target: Hero, own: Collection[Term], theirs: Iterable[Term]) -> list[Term]:
    """Terms that may lower defence, cut so that they take away no more than there is."""
    left = {stat: sum([term.number for term in own if term.clause.stat == stat]) for stat in OF_HITS}
    left["armour"] += target.defence
    kept = []
    for term in theirs:
        stat, number = term.clause.stat, term.number
        if _ignores(term) or (stat == "armour" and number < 0):
            taken = min(-number, max(left[stat], 0))
            left[stat] -= taken
            kept.append(term._replace(clause=replace(term.clause, amount=str(-taken))))
        else:
            kept.append(term)
    return kept


def _ignores(term: Term) -> bool:
    return term.clause.stat in OF_HITS and term.number == -AMOUNT_LIMIT


def guards(target: Hero, own: Iterable[Term], extras: Iterable[Term]) -> tuple[list[Term], list[Term]]:
    """The terms of the damage that depend on who takes it: of its own that count, and of the attack's `extras`."""
    own = [term for term in own if term.clause.stat != "dice"]
    theirs = [term for term in extras if term.clause.stat in OF_HITS and not is_rider(term)]
    if not (own or theirs):
        return own, theirs
    theirs += filter(_ignores, own)
    ignored = {term.clause.stat for term in theirs if _ignores(term)}
    own = [term for term in own if term.clause.stat not in ignored]
    return own, pierced(target, own, theirs)


def added_damage(extras: Iterable[Term]) -> list[Term]:
    return [term for term in extras if term.clause.stat == "damage" and not is_rider(term)]


def sign_of(term: Term) -> int:
    """As a term of the damage."""
    return -1 if term.clause.stat in OF_HITS else 1


def is_rolled(term: Term) -> bool:
    return has_dice(term.clause.formula)


def is_of_damage(term: Term) -> bool:
    return term.clause.stat in ("damage", *OF_HITS)


def aided(term: Term, hero: Hero, actor: Hero, target: Hero, occasion: Occasion) -> Hero | None:
    """Whose number a damage-roll skill's term would change in this blow: the attacker's, or the target's."""
    clause = term.clause
    if clause.stat == "damage" and clause.fits(occasion) and clause.when.kind != "hurt":
        owner, other = actor, target
    elif clause.stat in OF_HITS and meets(term, magic="magic" in occasion.skills):
        owner, other = target, actor
    else:
        return None
    if clause.is_for_opponent:
        applies = hero.id == other.id and (clause.whose == "attacker") == (owner is actor)
    elif clause.whose == "user" or (term.clause.is_for_bearer and clause.lingers):
        applies = hero.id == owner.id
    else:
        applies = hero.opposes(owner) == (clause.whose == "target" and term.hinders)
    return owner if applies and clause.is_open(hero) else None

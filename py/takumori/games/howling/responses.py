"""Who has something to decide in an attack under way, and what a reaction or a damage-roll skill would change."""

from takumori.base.text import Text
from takumori.effects.terms import Term, offers
from takumori.engine.tracker import able
from takumori.games.howling import blows
from takumori.games.howling.belongings import Item, Skill
from takumori.games.howling.blows import clash_of
from takumori.games.howling.character import Hero, open_offers, terms_in
from takumori.games.howling.state import State
from takumori.games.howling.timing import (
    affordable,
    reach_refusal,
)

_NO_USE = Text("このダメージロールには効果がありません。", "It does nothing for this damage roll.")


def parties(state: State) -> tuple[Hero, Hero]:
    clash = clash_of(state)
    actor = state.find(clash.actor) or Hero(side="enemy", place="rear")  # Hidden, in a player's view.
    return actor, state.get(clash.targets[0])


def changes_by(state: State, hero: Hero, usable: Skill | Item) -> dict[Term, Hero]:
    """A response's terms, on or off, that would change this blow, and whose number each is."""
    clash, (actor, target) = clash_of(state), parties(state)
    occasion, used = blows.occasion_in(clash), terms_in(usable)
    if clash.stage == "reaction" or usable.is_cover:
        return {term: hero for term in blows.defending_terms(hero, usable, occasion) if term in used}
    found = {term: blows.aided(term, hero, actor, target, occasion) for term in used}
    return {term: owner for term, owner in found.items() if owner}


def helps(state: State, hero: Hero, usable: Skill | Item) -> Text | None:
    """Why a damage-roll skill is no use now. It raises its own side's damage, or lowers what that side takes."""
    actor, target = parties(state)
    if usable.is_cover:
        is_friend = target.is_enemy == hero.is_enemy and hero.id not in (target.id, actor.id)
        in_sight = not (hero.hidden or target.hidden)
        return reach_refusal(state, hero, target, usable.range) if is_friend and in_sight else _NO_USE
    changes = changes_by(state, hero, usable)
    aided = [hero if term.clause.is_for_opponent else owner for term, owner in changes.items()]
    if not any(map(blows.is_of_damage, terms_in(usable))):
        aided = [actor, target]
    reasons = [
        reach_refusal(state, hero, c, usable.range)
        for c in aided
        if usable.target != "self" or c.id == hero.id
    ]
    return _NO_USE if not reasons else None if None in reasons else reasons[0]


def responses(state: State, hero: Hero) -> list[Skill | Item]:
    """What bears on this stage of the attack, whether or not it can be paid for or is in range."""
    stage = clash_of(state).stage
    return [u for u in hero.usables_at(stage) if stage == "reaction" or helps(state, hero, u) != _NO_USE]


def offers_for_dodge(state: State, target: Hero) -> list[Term]:
    """The switches on a sheet that could change its dodge, or the damage that it takes."""
    if not offers(target.terms):
        return []
    terms = blows.defending_terms(target, None, blows.occasion_in(clash_of(state)))
    return open_offers(target, terms)


def responders(state: State) -> list[Hero]:
    """Those for whom the attack waits, in order."""
    clash = clash_of(state)
    if clash.stage == "reaction":
        target = state.get(clash.targets[0])
        has_choice = affordable(target, "reaction") or any(
            term.clause.switch != "on" for term in offers_for_dodge(state, target)
        )
        return [target] if target.standing and has_choice else []
    ids = [
        hero.id
        for hero in state.characters
        if (hero.skills or hero.items)
        and hero.usables_at("damage")
        and hero.id not in clash.passed
        and (not hero.hidden or hero.id in (clash.actor, clash.targets[0]))  # A stop would give it away.
        and any(helps(state, hero, usable) is None for usable in affordable(hero, "damage"))
    ]
    return [hero for hero in able(state) if hero.id in ids] if ids else []


def offers_in(state: State, hero: Hero) -> list[Term]:
    """The switches that could change what this character may now decide."""
    clash, usables = clash_of(state), responses(state, hero)
    terms = [term for usable in usables for term in terms_in(usable) if usable.has_use_for(term.clause)]
    if clash.stage == "reaction":
        terms += offers_for_dodge(state, hero)
    elif any(usable.is_cover for usable in usables):
        terms += [term for term in offers_for_dodge(state, hero) if term.clause.stat != "dice"]
    return open_offers(hero, terms)

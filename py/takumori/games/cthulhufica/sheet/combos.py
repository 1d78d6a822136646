"""A combo's arithmetic: from the assets that are ticked to the dice that are thrown."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from takumori.base.records import per_record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.effects.carrying import is_for_target, left_by, sameness
from takumori.effects.clauses import AT_ONCE, OF_HITS, OF_ROLLS, Clause, Occasion, Rolls, Stat
from takumori.effects.conditions import OUTCOMES, Condition
from takumori.effects.formulas import added_up
from takumori.effects.terms import Term, counting, offers
from takumori.engine.events import Contribution
from takumori.engine.statuses import status_parts
from takumori.games.cthulhufica.check import DX, LOWEST_CRITICAL, USUAL_CRITICAL
from takumori.games.cthulhufica.settings import Settings
from takumori.games.cthulhufica.sheet.assets import Asset, Combo, trait_name
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.terms import ABILITIES, ABILITY_OF, TIMINGS, TRAITS, Timing, Trait

_WRONG_TIMING = Text("「{asset}」は{timing}のアセットです。", "The timing of “{asset}” is {timing}.")
_WRONG_SKILL = Text(
    "「{asset}」は{skill}に組み合わせられません。", "“{asset}” does not combine with {skill}."
)
_USED_UP = Text("「{asset}」は使用回数が残っていません。", "“{asset}” has no uses left.")
_TOO_EARLY = Text("「{asset}」は崩壊率{collapse}%から使えます。", "“{asset}” needs {collapse}% collapse.")
_ALWAYS_ON = Text("「{asset}」は常に効果があります。", "“{asset}” is always in effect.")
NO_TARGET = Text("効果の対象を選んでください。", "Choose whom it is used on.")
_NOT_OWNED = Text("シートにないアセットが含まれています。", "One of its assets is not on the sheet.")


class T(Catalog, prefix="cthulhufica.combo"):
    dice = Text("{source}：ダイス", "{source}: dice")
    critical = Text("{source}：C値", "{source}: critical")
    floor = Text("下限値{floor}", "Floor of {floor}")
    collapse = Text("崩壊率", "Collapse")
    other = Text("その他", "Other")
    with_assets = Text("{skill}＋{assets}", "{skill} with {assets}")


class Encounter(NamedTuple):
    """What a combo meets, beyond its user's own sheet."""

    imposed: tuple[Term, ...] = ()
    """The other side's terms for this roll, which are on and whose conditions hold."""
    aimed: bool = False
    dodges: bool | None = None
    """Whether a reaction is a dodge. With no attack to tell by, its skill does."""


_NOBODY = Encounter()


class Reckoning(NamedTuple):
    """Everything that follows from a combo, for one character at one moment."""

    name: Param
    assets: tuple[Asset, ...]
    check: DX
    floor: int
    cost: int
    parts: tuple[Contribution, ...]
    automatic: bool
    """It takes effect with no roll. A check that the GM calls for is rolled all the same."""
    attack: bool
    damage: str
    skill: Trait
    occasion: Occasion
    offers: tuple[Term, ...] = ()
    """The switches that belong beside it: all of its assets', and the sheet's that fit."""
    own_offers: tuple[Term, ...] = ()
    """Those of its assets, which a tap that uses it should not pass unseen."""
    counted: tuple[Term, ...] = ()
    """The terms that change its roll, or the other side's."""
    imposes: tuple[Term, ...] = ()
    """What it changes for whoever it meets."""
    shields: tuple[Term, ...] = ()
    """What a reaction does about the one attack that it answers, apart from its own check."""
    effects: tuple[Term, ...] = ()
    """What it makes happen or leaves behind, each for its user or else the `target`."""
    taken: tuple[Term, ...] = ()
    """Those two, as they stand on the sheet."""
    wants_target: bool = False
    """Some of it can only land on a target, which an attack or a reaction would have anyway."""

    def against(self, target: int | None) -> DX:
        return replace(self.check, target=target)


@per_record
def _positions(character: Burster) -> dict[str, int]:
    """A sheet reckons each of its assets, so none of them may search the whole list."""
    return {asset.id: at for at, asset in enumerate(character.assets)}


def assets_in(character: Burster, combo: Combo) -> tuple[Asset, ...]:
    positions = _positions(character)
    found = {positions[each] for each in combo.at(character.collapse).assets if each in positions}
    return tuple(character.assets[at] for at in sorted(found))


def occasion_of(timing: Timing, skill: Trait, *, attack: bool, dodges: bool | None = None) -> Occasion:
    kinds: list[Rolls] = ["attack"] if attack else []
    if timing in ("major", "reaction"):
        kinds.append("major" if timing == "major" else "reaction")
    if timing == "reaction" and not attack and (skill == "dodge" if dodges is None else dodges):
        kinds.append("dodge")
    return Occasion(tuple(kinds), (skill, ABILITY_OF[skill]))


def _is_in_time(clause: Clause) -> bool:
    """Only damage comes late enough to depend on how the roll went, and it is due only if that went well."""
    kind = clause.when.kind
    return kind not in OUTCOMES or (kind in ("hit", "succeeded") and clause.stat in ("damage", *OF_HITS))


def _counts_at_once(term: Term, *, attack: bool, aimed: bool) -> bool:
    """Lasting numbers count for their own combo only if they are its user's, and not for the next roll."""
    clause = term.clause
    if clause.stat in AT_ONCE or not _is_in_time(clause):
        return False
    return clause.lasts == "use" or not (
        clause.lasts == "roll" or is_for_target(term, attack=attack, aimed=aimed)
    )


def _for_the_roll_at_hand(term: Term) -> Term:
    """An any-time asset has no roll of its own: it is used for one that is about to be made."""
    is_for_it = term.clause.lasts == "use" and term.clause.stat in (*OF_ROLLS, *OF_HITS)
    return term._replace(clause=replace(term.clause, lasts="roll")) if is_for_it else term


def _in_effect(character: Burster, timing: Timing, own: list[Term]) -> list[Term]:
    """None counts twice, and what lasts for a turn is not for a reaction."""
    renewed = {sameness(term) for term in own if term.clause.lingers}
    return [
        term
        for term in character.in_effect
        if _is_in_time(term.clause)
        and not (
            term.path[0] == "readied"
            and ((timing == "reaction" and term.clause.lasts == "turn") or (renewed and sameness(term) in renewed))
        )
    ]  # fmt: skip


def imposed_by(character: Burster, terms: Iterable[Term]) -> tuple[Term, ...]:
    """Those that count, as the other side may know them."""
    return tuple([
        Term(
            replace(term.clause, words="", name="", when=Condition(), switch="automatic", option=0, lasts="use"),
            term.level,
            term.name if character.is_open else "",
        )
        for term in counting(terms, character)
    ])  # fmt: skip


def _floor(counted: tuple[Term, ...], settings: Settings) -> int:
    floors = [t.clause.floor for t in counted if t.clause.floor is not None and t.clause.stat == "critical"]
    return (max if settings.floors == "highest" else min)(floors, default=LOWEST_CRITICAL)


def _name(combo: Combo, assets: tuple[Asset, ...], *, automatic: bool) -> Param:
    skill, names = trait_name(combo.skill, combo.speciality), tuple(asset.title for asset in assets)
    if combo.name or not assets:
        return combo.name or skill
    return names if automatic else T.with_assets(skill=skill, assets=names)


def reckon(character: Burster, combo: Combo, settings: Settings, meets: Encounter = _NOBODY) -> Reckoning:
    return _reckon(character, combo, settings, meets)


@per_record
def _reckon(character: Burster, combo: Combo, settings: Settings, meets: Encounter) -> Reckoning:
    assets, combo = assets_in(character, combo), combo.at(character.collapse)
    attack, timing = combo.attack or any(asset.attack for asset in assets), combo.timing
    occasion = occasion_of(timing, combo.skill, attack=attack, dodges=meets.dodges)
    if not (assets or character.in_effect or character.on_outcome or meets.imposed):
        return _summed(character, combo, settings, occasion, (), ())

    positions = _positions(character)
    written = [term for asset in assets for term in character.terms_of_asset(positions[asset.id])]
    is_for_another_roll = timing == "other" and not attack and _is_automatic(combo, assets)
    own = [*map(_for_the_roll_at_hand, written)] if is_for_another_roll else written
    at_once = [term for term in own if _counts_at_once(term, attack=attack, aimed=meets.aimed)]
    active = (*at_once, *_in_effect(character, timing, at_once))
    mine = [t for t in active if t.clause.is_for_bearer and t.clause.fits(occasion)]
    counted = (*counting(mine, character), *[term for term in meets.imposed if term.clause.fits(occasion)])
    made = _summed(character, combo, settings, occasion, assets, counted)
    if timing != "reaction" and not character.on_outcome and all(map(_is_plain, (*own, *active))):
        return made

    theirs = [
        term
        for term in (active if attack else [t for t in at_once if not t.clause.lingers])
        if term.clause.whose in ("target", "defender") and term.clause.stat in (*OF_ROLLS, *OF_HITS)
    ]
    shields = counting([t for t in at_once if timing == "reaction" and _shields(t.clause)], character)
    triggered = [t for t in character.on_outcome if attack or t.clause.when.kind in ("failed", "succeeded")]
    effects = left_by((*own, *triggered), character, attack=attack, aimed=meets.aimed)
    paths = {term.path for term in (*effects, *shields)}
    beside = (*written, *triggered, *(() if made.automatic and not attack else (*mine, *theirs)))
    needs_one = any(term.clause.whose == "target" and term.clause.is_on for term in effects)
    return made._replace(
        offers=tuple({term.path: term for term in offers(beside)}.values()),
        own_offers=offers(written),
        counted=(*made.counted, *counting(theirs, character)),
        imposes=imposed_by(character, theirs),
        shields=shields,
        effects=effects,
        taken=tuple([term for term in (*written, *triggered) if term.path in paths]),
        wants_target=needs_one and not attack and timing != "reaction",
    )


def _is_plain(term: Term) -> bool:
    """It only adds to its user's roll, as most do. A forecast reckons thousands of those."""
    clause = term.clause
    return (clause.switch, clause.whose, clause.lasts) == (
        "automatic",
        "user",
        "use",
    ) and clause.stat in OF_ROLLS


def _is_automatic(combo: Combo, assets: tuple[Asset, ...]) -> bool:
    return bool(assets) and combo.timing != "reaction" and not any(asset.is_rolled for asset in assets)


def _summed(
    character: Burster,
    combo: Combo,
    settings: Settings,
    occasion: Occasion,
    assets: tuple[Asset, ...],
    counted: tuple[Term, ...],
) -> Reckoning:
    """The roll that the sheet and these terms add up to."""

    def of(stat: Stat) -> list[Contribution]:
        return [Contribution(term.title, term.number) for term in counted if term.clause.stat == stat]

    ability, skill = ABILITY_OF[combo.skill], trait_name(combo.skill, combo.speciality)
    pool = [
        Contribution(ABILITIES[ability], character.score(ability)),
        Contribution(T.collapse, character.bonus_dice),
        *of("dice"),
        *status_parts(character),
        Contribution(T.other, combo.dice),
    ]
    bonus = [
        Contribution(skill, character.level(combo.skill, combo.speciality)),
        *of("total"),
        Contribution(T.other, combo.modifier),
    ]
    changes, floor = of("critical"), _floor(counted, settings)
    if (lift := floor - USUAL_CRITICAL - _sum(changes)) > 0:
        changes.append(Contribution(T.floor(floor=floor), lift))
    parts = (
        *[Contribution(T.dice(source=part.source), part.amount) for part in pool if part.amount],
        *[Contribution(T.critical(source=part.source), part.amount) for part in changes if part.amount],
        *[part for part in bonus if part.amount],
    )
    damage = tuple([t for t in counted if t.clause.stat == "damage" and t.clause.whose != "attacker"])
    automatic = _is_automatic(combo, assets)
    return Reckoning(
        name=_name(combo, assets, automatic=automatic),
        assets=assets,
        check=DX(_sum(pool), USUAL_CRITICAL + _sum(changes), _sum(bonus), None, settings.all_ones),
        floor=floor,
        cost=sum([asset.cost for asset in assets]),
        parts=parts,
        automatic=automatic,
        attack="attack" in occasion.kinds,
        damage=added_up(combo.damage or character.damage, *[term.formula for term in damage]),
        skill=combo.skill,
        occasion=occasion,
        counted=damage if automatic else counted,
    )


def _shields(clause: Clause) -> bool:
    is_own = clause.is_for_bearer
    return not clause.lingers and (clause.whose == "attacker" or (is_own and clause.stat in OF_HITS))


def _sum(parts: list[Contribution]) -> int:
    return sum([part.amount for part in parts])


def asset_refusal(character: Burster, asset: Asset) -> Text | None:
    """Why an asset cannot be used now, in any combo."""
    if asset.timing == "always":
        return _ALWAYS_ON(asset=asset.title)
    if asset.uses and asset.uses_left == 0:
        return _USED_UP(asset=asset.title)
    if character.collapse < asset.from_collapse:
        return _TOO_EARLY(asset=asset.title, collapse=asset.from_collapse)
    return None


def misfit(asset: Asset, timing: Timing, skill: Trait) -> Text | None:
    if asset.timing != timing:
        return _WRONG_TIMING(asset=asset.title, timing=TIMINGS[asset.timing])
    return None if asset.fits(skill) else _WRONG_SKILL(asset=asset.title, skill=TRAITS[skill])


def combo_refusal(character: Burster, combo: Combo) -> Text | None:
    assets = assets_in(character, combo)
    if len(assets) < len(set(combo.at(character.collapse).assets)):
        return _NOT_OWNED
    reasons = (misfit(a, combo.timing, combo.skill) or asset_refusal(character, a) for a in assets)
    return next(filter(None, reasons), None)


def usable_assets(character: Burster, timing: Timing, skill: Trait | None = None) -> tuple[Asset, ...]:
    return tuple(
        asset
        for asset in character.assets
        if asset.timing == timing
        and (skill is None or asset.fits(skill))
        and not asset_refusal(character, asset)
    )


def alone(asset: Asset) -> Combo:
    usual: Trait = "dodge" if asset.timing == "reaction" and not asset.attack else "melee"
    skill, attack = asset.skills[0] if asset.skills else usual, not asset.attack and asset.serves_attacks
    return Combo(timing=asset.timing, skill=skill, assets=(asset.id,), attack=attack)


def ready_combos(character: Burster, timing: Timing) -> Iterator[Combo]:
    """What takes one tap: the saved combos, or else each asset by itself."""
    saved = [combo for combo in character.combos if combo.timing == timing]
    yield from saved
    covered = {asset.id for combo in saved for asset in assets_in(character, combo)}
    yield from (alone(asset) for asset in usable_assets(character, timing) if asset.id not in covered)


def without_lost_assets(character: Burster) -> Burster:
    """Saved combos forget the assets that have left the sheet."""
    if not character.combos:
        return character
    owned = {asset.id for asset in character.assets}
    for combo in character.combos:  # Plain loops, since this runs after every command of a forecast.
        if not owned.issuperset(combo.every_asset if combo.variants else combo.assets):
            break
    else:
        return character

    def kept(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(each for each in ids if each in owned)

    def repaired(combo: Combo) -> Combo:
        variants = tuple(replace(variant, assets=kept(variant.assets)) for variant in combo.variants)
        return replace(combo, assets=kept(combo.assets), variants=variants)

    return replace(character, combos=tuple(map(repaired, character.combos)))

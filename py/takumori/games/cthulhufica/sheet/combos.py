"""A combo's arithmetic: from the assets that are ticked to the dice that are thrown."""

from collections.abc import Iterator
from typing import NamedTuple

from takumori.base.records import per_record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.engine.character import Status
from takumori.engine.events import Contribution
from takumori.engine.statuses import status_parts
from takumori.games.cthulhufica.check import DX, LOWEST_CRITICAL, USUAL_CRITICAL
from takumori.games.cthulhufica.settings import Settings
from takumori.games.cthulhufica.sheet.assets import Asset, Combo, trait_name
from takumori.games.cthulhufica.sheet.character import Burster, is_bad
from takumori.games.cthulhufica.sheet.formulas import added_up, amount, asset_damage
from takumori.games.cthulhufica.sheet.terms import ABILITIES, ABILITY_OF, TIMINGS, TRAITS, Timing, Trait

_WRONG_TIMING = Text("「{asset}」は{timing}のアセットです。", "The timing of “{asset}” is {timing}.")
_WRONG_SKILL = Text(
    "「{asset}」は{skill}に組み合わせられません。", "“{asset}” does not combine with {skill}."
)
_USED_UP = Text("「{asset}」は使用回数が残っていません。", "“{asset}” has no uses left.")
_TOO_EARLY = Text("「{asset}」は崩壊率{collapse}%から使えます。", "“{asset}” needs {collapse}% collapse.")
_ALWAYS_ON = Text("「{asset}」は常に効果があります。", "“{asset}” is always in effect.")
_NOT_OWNED = Text("シートにないアセットが含まれています。", "One of its assets is not on the sheet.")


class T(Catalog, prefix="cthulhufica.combo"):
    dice = Text("{source}：ダイス", "{source}: dice")
    critical = Text("{source}：C値", "{source}: critical")
    floor = Text("下限値{floor}", "Floor of {floor}")
    collapse = Text("崩壊率", "Collapse")
    other = Text("その他", "Other")
    with_assets = Text("{skill}＋{assets}", "{skill} with {assets}")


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
    readied: tuple[Asset, ...]
    """What was in effect beforehand, and counts here."""

    def against(self, target: int | None) -> DX:
        return replace(self.check, target=target)

    @property
    def statuses(self) -> tuple[Status, ...]:
        return tuple(Status(a.status, a.status_until, 1, a.status_dice) for a in self.assets if a.status)

    @property
    def own_statuses(self) -> tuple[Status, ...]:
        """What its user gains when it has no target. An attack's bad statuses are never the user's."""
        return tuple(status for status in self.statuses if not (self.attack and is_bad(status)))

    @property
    def target_statuses(self) -> tuple[Status, ...]:
        return tuple(status for status in self.statuses if not self.attack or is_bad(status))

    def bonuses(self, *, own: bool) -> tuple[Asset, ...]:
        """The numbers that outlast the combo: those that stay with its user, or those for its targets."""
        unrolled = self.automatic and not self.attack
        return tuple(
            asset.bonus()
            for asset in self.assets
            if (asset.lingers or (unrolled and asset.prepares))
            and asset.stays_with_user(attack=self.attack) == own
        )


@per_record
def _positions(character: Burster) -> dict[str, int]:
    """A sheet reckons each of its assets, so none of them may search the whole list."""
    return {asset.id: at for at, asset in enumerate(character.assets)}


def assets_in(character: Burster, combo: Combo) -> tuple[Asset, ...]:
    positions = _positions(character)
    found = {positions[each] for each in combo.at(character.collapse).assets if each in positions}
    return tuple(character.assets[at] for at in sorted(found))


def _counts_at_once(asset: Asset, skill: Trait, *, attack: bool) -> bool:
    """Lasting numbers count for their own combo only if they are its user's."""
    if not asset.lingers:
        return True
    return asset.lasts != "roll" and asset.stays_with_user(attack=attack) and asset.bonus().fits(skill)


def _readied_for(character: Burster, combo: Combo, own: list[Asset]) -> tuple[Asset, ...]:
    """A bonus for one roll waits for a major or, unless a minor gave it, a reaction. None counts twice."""
    return tuple(
        asset
        for asset in character.in_effect
        if asset.fits(combo.skill)
        and (
            asset.timing == "always"
            or asset.span != "roll"
            or combo.timing == "major"
            or (combo.timing == "reaction" and asset.timing != "minor")
        )
        and not any(each.lingers and each.is_same(asset) for each in own)
    )


def _floor(assets: tuple[Asset, ...], settings: Settings) -> int:
    floors = [asset.floor for asset in assets if asset.floor is not None]
    return (max if settings.floors == "highest" else min)(floors, default=LOWEST_CRITICAL)


def _name(combo: Combo, assets: tuple[Asset, ...], *, automatic: bool) -> Param:
    skill, names = trait_name(combo.skill, combo.speciality), tuple(asset.title for asset in assets)
    if combo.name or not assets:
        return combo.name or skill
    return names if automatic else T.with_assets(skill=skill, assets=names)


@per_record
def reckon(character: Burster, combo: Combo, settings: Settings) -> Reckoning:
    assets, combo = assets_in(character, combo), combo.at(character.collapse)
    attack = combo.attack or any(asset.attack for asset in assets)
    own = [asset for asset in assets if _counts_at_once(asset, combo.skill, attack=attack)]
    ability, readied = ABILITY_OF[combo.skill], _readied_for(character, combo, own)
    counted = (*own, *readied)
    pool = [
        Contribution(ABILITIES[ability], character.score(ability)),
        Contribution(T.collapse, character.bonus_dice),
        *(Contribution(asset.title, amount(asset.dice, asset.level)) for asset in counted),
        *status_parts(character),
        Contribution(T.other, combo.dice),
    ]
    bonus = [
        Contribution(
            trait_name(combo.skill, combo.speciality), character.level(combo.skill, combo.speciality)
        ),
        *(Contribution(asset.title, amount(asset.modifier, asset.level)) for asset in counted),
        Contribution(T.other, combo.modifier),
    ]
    changes = [Contribution(asset.title, amount(asset.critical, asset.level)) for asset in counted]
    floor = _floor(counted, settings)
    changes.append(Contribution(T.floor(floor=floor), max(floor - USUAL_CRITICAL - _sum(changes), 0)))
    parts = (
        *(Contribution(T.dice(source=part.source), part.amount) for part in pool if part.amount),
        *(Contribution(T.critical(source=part.source), part.amount) for part in changes if part.amount),
        *(part for part in bonus if part.amount),
    )
    automatic = bool(assets) and combo.timing != "reaction" and not any(a.is_rolled for a in assets)
    base = combo.damage or character.damage
    return Reckoning(
        name=_name(combo, assets, automatic=automatic),
        assets=assets,
        check=DX(_sum(pool), USUAL_CRITICAL + _sum(changes), _sum(bonus), None, settings.all_ones),
        floor=floor,
        cost=sum(asset.cost for asset in assets),
        parts=parts,
        automatic=automatic,
        attack=attack,
        damage=added_up(base, *(asset_damage(asset.damage, asset.level) for asset in counted)),
        readied=readied,
    )


def _sum(parts: list[Contribution]) -> int:
    return sum(part.amount for part in parts)


def asset_refusal(character: Burster, asset: Asset) -> Text | None:
    """Why an asset cannot be used now, in any combo."""
    if asset.timing == "always":
        return _ALWAYS_ON(asset=asset.title)
    if asset.uses_left == 0:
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
    return Combo(timing=asset.timing, skill=asset.skills[0] if asset.skills else usual, assets=(asset.id,))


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

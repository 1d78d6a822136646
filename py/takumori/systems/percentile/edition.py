"""How the editions play the 調査フェイズ, as far as they agree."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import reduce
from typing import TypeVar

from takumori.base.fields import LINE_LIMIT
from takumori.base.records import replace, specs
from takumori.engine.commands import Step
from takumori.systems.investigation.edition import Edition
from takumori.systems.investigation.finds import pocket_finds
from takumori.systems.investigation.scenario import Strengthen
from takumori.systems.investigation.sheets import HP_LIMIT, Outset, Vitals, WeaponStats
from takumori.systems.percentile import sanity
from takumori.systems.percentile.character import Investigator, Possession, Weapon
from takumori.systems.percentile.skills import DERIVED_ROLLS, SkillTable
from takumori.systems.percentile.state import S, SharedState
from takumori.systems.percentile.wounds import heal, rolled_damage

C = TypeVar("C", bound=Investigator)

_MOST = 999
_VITALS = tuple(name for name in vars(Vitals("")) if name != "others")
"""The sheet has them under the same names."""
_WEAPON = tuple(vars(WeaponStats()))
_STRENGTHENED = ("own_max_hp", "armour", "weapons")
_COUNT = ("san_at_reset", "san_lost", "retyped")


def _stronger(npc: C, effect: Strengthen) -> C:
    def keener(weapon: Weapon) -> Weapon:
        if effect.chance:
            weapon = replace(weapon, own_chance=min(_MOST, max(0, npc.chance_with(weapon) + effect.chance)))
        damage = f"{weapon.damage}+{effect.damage.lstrip('+＋')}"
        fits = weapon.damage and effect.damage and len(damage) <= LINE_LIMIT
        return replace(weapon, damage=damage) if fits else weapon

    if effect.hp:
        npc = replace(npc, own_max_hp=min(HP_LIMIT, max(1, npc.derived("own_max_hp") + effect.hp)))
    armour = min(_MOST, max(0, npc.armour + effect.armour))
    return replace(npc, armour=armour, weapons=tuple(map(keener, npc.weapons)))


def _reloaded(npc: C, sheet: C) -> C:
    full = {sheet.title_of(weapon): weapon.ammunition or 0 for weapon in sheet.weapons}
    weapons = (
        w if w.ammunition is None else replace(w, ammunition=max(w.ammunition, full.get(npc.title_of(w), 0)))
        for w in npc.weapons
    )
    return replace(npc, weapons=tuple(weapons))


def _with_weapons(sheet: C, outset: Outset, *fields: str) -> C:
    old = {weapon.id: {name: getattr(weapon, name) for name in fields} for weapon in outset.weapons}
    return replace(sheet, weapons=tuple(replace(w, **old.get(w.id, {})) for w in sheet.weapons))


class PercentileEdition(Edition[S, C]):
    skills: SkillTable

    @abstractmethod
    def wound(self, state: S, step: Step, who: str, damage: int, *, armoured: bool) -> S: ...

    def value(self, sheet: C, skill: str) -> int | None:
        """A skill that is named without a speciality, such as 運転, takes the investigator's best."""
        name = self.skills.canonical(skill)
        return sheet.best_at(name) if self.skills.stem_of(name) == name != "" else sheet.value(name)

    def lists(self, sheet: C, skill: str) -> bool:
        return sheet.lists(skill)

    def skills_of(self, sheet: C) -> list[str]:
        return [*DERIVED_ROLLS, *(skill.name for skill in sheet.all_skills())]

    def san_check(self, state: S, step: Step, who: str, loss: str) -> S:
        return sanity.san_check(state, step, who, loss)

    def lose_san(self, state: S, step: Step, who: str, lost: int) -> S:
        return sanity.shaken(state, step, who, lost)

    def damage(self, state: S, step: Step, who: str, formula: str) -> S:
        return self.wound(state, step, who, rolled_damage(state, step, who, formula), armoured=True)

    def bare_damage(self, state: S, step: Step, who: str, formula: str) -> S:
        return self.wound(state, step, who, rolled_damage(state, step, who, formula), armoured=False)

    def shift(self, state: S, step: Step, who: str, gauge: str, points: int) -> S:
        return (
            heal(state, step, who, points)
            if gauge == "hp"
            else super().shift(state, step, who, gauge, points)
        )

    def with_growth(self, sheet: C, skill: str, points: int) -> C:
        return sheet.with_growth(skill, points)

    def with_possession(self, sheet: C, name: str, more: int) -> C:
        things = list(sheet.possessions)
        at = next((at for at, thing in enumerate(things) if thing.name == name), len(things))
        thing = things[at] if at < len(things) else Possession(name, 0)
        count = min(thing.count + more, specs(Possession)["count"].high)
        things[at : at + 1] = [replace(thing, count=count)] if count > 0 else []
        return replace(sheet, possessions=tuple(things))

    def strengths_taken(self, npc: C) -> int:
        return npc.strengthened

    def strengthened(self, npc: C, effects: Sequence[Strengthen], taken: int) -> C:
        return replace(reduce(_stronger, effects, npc), strengthened=taken)

    def unplayed(self, npc: C, sheet: C, strengthened: C) -> C:
        """Reloaded and sane, and without its strengthenings where the sheet shows what they were added to."""
        npc = _reloaded(npc, sheet)
        played = [name for name in _STRENGTHENED if getattr(npc, name) == getattr(strengthened, name)]
        played += [name for kind, course in npc.courses.items() for name in (kind, course.flag)]
        played += ["strengthened", *_COUNT, *(["own_san"] if npc.san_at_reset is not None else [])]
        return replace(npc, **{name: getattr(sheet, name) for name in played})

    def vitals(self, sheet: C) -> Vitals:
        return Vitals(**{name: getattr(sheet, name) for name in _VITALS})

    def with_vitals(self, sheet: C, vitals: Vitals) -> C:
        return replace(sheet, **{name: getattr(vitals, name) for name in _VITALS}, retyped=None)

    def outset(self, sheet: C) -> Outset:
        return replace(
            super().outset(sheet),
            temporary=sheet.temporary,
            indefinite=sheet.indefinite,
            ticked=tuple(skill.name for skill in sheet.skills if skill.ticked),
            weapons=tuple(WeaponStats(**{name: getattr(w, name) for name in _WEAPON}) for w in sheet.weapons),
            own_max_hp=sheet.own_max_hp,
            armour=sheet.armour,
        )

    def restored(self, sheet: C, outset: Outset) -> C:
        for skill in sheet.skills:
            if skill.ticked and skill.name not in outset.ticked:
                sheet = sheet.with_skill(replace(skill, ticked=False))
        sheet = _with_weapons(sheet, outset, "ammunition")
        return replace(sheet, temporary=outset.temporary, indefinite=outset.indefinite)

    def unstrengthened(self, npc: C, outset: Outset) -> C:
        npc = _with_weapons(npc, outset, "own_chance", "damage")
        return replace(npc, own_max_hp=outset.own_max_hp, armour=outset.armour)


def possessions_of(view: SharedState, who: str) -> tuple[Possession, ...]:
    """An older save has finds that only its next command will put on the sheet. They count already."""
    return pocket_finds(view).get(who).possessions

"""How the 6th edition plays the 調査フェイズ."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from takumori.base.fields import LINE_LIMIT
from takumori.base.records import replace, specs
from takumori.base.text import Text
from takumori.dice.result import Roll
from takumori.engine.commands import Step
from takumori.games.coc6.check import Percentile
from takumori.games.coc6.combat.wounds import FirstAid, heal, roll_damage
from takumori.games.coc6.sheet import sanity
from takumori.games.coc6.sheet import skills as names
from takumori.games.coc6.sheet.character import Investigator, Possession, QuickEnemy, Weapon
from takumori.games.coc6.sheet.skills import BASE_SKILLS, DERIVED_ROLLS, canonical, stem_of
from takumori.games.coc6.state import State
from takumori.systems.investigation.edition import Chance, Edition
from takumori.systems.investigation.finds import pocket_finds
from takumori.systems.investigation.scenario import Strengthen
from takumori.systems.investigation.sheets import HP_LIMIT, Foe, Outset, Vitals, WeaponStats
from takumori.systems.investigation.skills import SkillNames

_MOST = 999
_VITALS = tuple(name for name in vars(Vitals("")) if name != "others")
"""The sheet has them under the same names."""
_STRENGTHENED = ("own_max_hp", "armour", "weapons")
_MIND = (
    "temporary_insanity",
    "indefinite_insanity",
    "temporary",
    "indefinite",
    "san_at_reset",
    "san_lost",
    "retyped",
)


def _stronger(npc: Investigator, effect: Strengthen) -> Investigator:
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


def _reloaded(npc: Investigator, sheet: Investigator) -> Investigator:
    full = {weapon.title: weapon.ammunition or 0 for weapon in sheet.weapons}
    weapons = (
        w if w.ammunition is None else replace(w, ammunition=max(w.ammunition, full.get(w.title, 0)))
        for w in npc.weapons
    )
    return replace(npc, weapons=tuple(weapons))


def _with_weapons(sheet: Investigator, outset: Outset, *fields: str) -> Investigator:
    old = {weapon.id: {name: getattr(weapon, name) for name in fields} for weapon in outset.weapons}
    return replace(sheet, weapons=tuple(replace(w, **old.get(w.id, {})) for w in sheet.weapons))


class SixthEdition(Edition[State, Investigator]):
    skills = SkillNames(
        canonical=canonical,
        label=names.skill_label,
        stem_of=stem_of,
        unadjusted=names.unadjusted,
        spellings=tuple(names.SPELLINGS),
        groups={
            Text("能力値から", "From characteristics"): tuple(DERIVED_ROLLS),
            **{
                title: tuple(name for name, skill in BASE_SKILLS.items() if skill.group == group)
                for group, title in names.GROUPS.items()
                if group != "own"
            },
        },
        support=tuple(DERIVED_ROLLS),
        healing=names.HEALING_SKILLS,
        other_actions=(names.PSYCHOANALYSIS,),
        specialised=("運転", "操縦", "製作", "芸術", names.OWN_LANGUAGE, names.OTHER_LANGUAGE),
        languages=(names.OTHER_LANGUAGE, names.OWN_LANGUAGE),
        lore=(names.MYTHOS,),
    )
    san_check = staticmethod(sanity.san_check)
    damage = staticmethod(roll_damage)

    def value(self, sheet: Investigator, skill: str) -> int | None:
        """A skill that is named without a speciality, such as 運転, takes the investigator's best."""
        value, name = sheet.value(skill), canonical(skill)
        if value is None or name not in BASE_SKILLS:
            return value
        return max([value, *(sheet.total(each) for each in sheet.skills if stem_of(each.name) == name)])

    def lists(self, sheet: Investigator, skill: str) -> bool:
        return sheet.lists(skill)

    def skills_of(self, sheet: Investigator) -> list[str]:
        return [*DERIVED_ROLLS, *(skill.name for skill in sheet.all_skills())]

    def check(self, state: State, chance: Chance) -> Percentile:
        return Percentile(chance.target, state.settings.criticals)

    def odds(self, chance: Chance) -> Fraction:
        """A roll of 100 always fails."""
        return Fraction(max(0, min(chance.target, 99)), 100)

    def is_special(self, state: State, roll: Roll) -> bool:
        return roll.special or (roll.critical and state.settings.critical_is_special == "yes")

    def bare_damage(self, state: State, step: Step, who: str, formula: str) -> State:
        return roll_damage(state, step, who, formula, armoured=False)

    def shift(self, state: State, step: Step, who: str, gauge: str, points: int) -> State:
        return (
            heal(state, step, who, points)
            if gauge == "hp"
            else super().shift(state, step, who, gauge, points)
        )

    def with_growth(self, sheet: Investigator, skill: str, points: int) -> Investigator:
        return sheet.with_growth(skill, points)

    def first_aid(self, healer: str, patient: str, skill: str) -> FirstAid:
        return FirstAid(healer, patient, skill)

    def with_possession(self, sheet: Investigator, name: str, more: int) -> Investigator:
        things = list(sheet.possessions)
        at = next((at for at, thing in enumerate(things) if thing.name == name), len(things))
        thing = things[at] if at < len(things) else Possession(name, 0)
        count = min(thing.count + more, specs(Possession)["count"].high)
        things[at : at + 1] = [replace(thing, count=count)] if count > 0 else []
        return replace(sheet, possessions=tuple(things))

    def enemy(self, foe: Foe) -> Investigator:
        return QuickEnemy(**vars(foe)).build()

    def is_slain(self, npc: Investigator) -> bool:
        return npc.health == "dying"

    def strengths_taken(self, npc: Investigator) -> int:
        return npc.strengthened

    def strengthened(self, npc: Investigator, effects: Sequence[Strengthen], taken: int) -> Investigator:
        return replace(reduce(_stronger, effects, npc), strengthened=taken)

    def unplayed(self, npc: Investigator, sheet: Investigator, strengthened: Investigator) -> Investigator:
        """Reloaded and sane, and without its strengthenings where the sheet shows what they were added to."""
        npc = _reloaded(npc, sheet)
        played = [name for name in _STRENGTHENED if getattr(npc, name) == getattr(strengthened, name)]
        played += ["strengthened", *_MIND, *(["own_san"] if npc.san_at_reset is not None else [])]
        return replace(npc, **{name: getattr(sheet, name) for name in played})

    def vitals(self, sheet: Investigator) -> Vitals:
        return Vitals(**{name: getattr(sheet, name) for name in _VITALS})

    def with_vitals(self, sheet: Investigator, vitals: Vitals) -> Investigator:
        return replace(sheet, **{name: getattr(vitals, name) for name in _VITALS}, retyped=None)

    def outset(self, sheet: Investigator) -> Outset:
        return replace(
            super().outset(sheet),
            temporary=sheet.temporary,
            indefinite=sheet.indefinite,
            ticked=tuple(skill.name for skill in sheet.skills if skill.ticked),
            weapons=tuple(WeaponStats(**vars(weapon)) for weapon in sheet.weapons),
            own_max_hp=sheet.own_max_hp,
            armour=sheet.armour,
        )

    def restored(self, sheet: Investigator, outset: Outset) -> Investigator:
        for skill in sheet.skills:
            if skill.ticked and skill.name not in outset.ticked:
                sheet = sheet.with_skill(replace(skill, ticked=False))
        sheet = _with_weapons(sheet, outset, "ammunition")
        return replace(sheet, temporary=outset.temporary, indefinite=outset.indefinite)

    def unstrengthened(self, npc: Investigator, outset: Outset) -> Investigator:
        npc = _with_weapons(npc, outset, "own_chance", "damage")
        return replace(npc, own_max_hp=outset.own_max_hp, armour=outset.armour)

    def without_attack(self, state: State) -> State:
        return replace(state, blow=None)


EDITION = SixthEdition()


def possessions_of(view: State, who: str) -> tuple[Possession, ...]:
    """An older save has finds that only its next command will put on the sheet. They count already."""
    return pocket_finds(view).get(who).possessions

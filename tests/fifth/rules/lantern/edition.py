"""Roll under on the best of one or more d100. Half the number or less is a special."""

from fractions import Fraction

from takumori.games.lantern.state import BLOOD, Seeker, State

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.check import Check, result_line
from takumori.dice.formula import parse_formula
from takumori.dice.result import DiceRow, Roll, listed
from takumori.engine.commands import ForCharacter
from takumori.engine.features import Feature
from takumori.engine.roster import set_resource
from takumori.systems.investigation.edition import Edition
from takumori.systems.investigation.formulas import read_loss
from takumori.systems.investigation.sheets import Vitals
from takumori.systems.investigation.skills import SkillNames, unbracketed

_NO_BANDAGE = Text("包帯がありません。", "No bandage is left.")


class T(Catalog, prefix="lantern"):
    sight = Text("眼力", "Sight")
    die = Text("灯火ダイス", "lamp die")


_SPELLINGS = {"眼力": "眼力", "Sight": "眼力", "目星": "眼力", "励まし": "励まし", "包帯": "包帯"}


@record
class BestOf(Check):
    target: int
    dice: int = 1

    def roll(self, dice):
        faces = tuple(dice.roll(self.dice, 100))
        best, line = min(faces), result_line(f"({self.dice}L<={self.target})", listed(faces))
        return Roll(
            line, best, best <= self.target, special=best * 2 <= self.target, rows=(DiceRow(100, faces),)
        )


def _lose(state, step, who, field, formula):
    seeker = state.get(who)
    amount = parse_formula(formula).roll(step.dice_for(seeker)).total
    return set_resource(state, step, who, field, getattr(seeker, field) - amount)


@record
class Bandage(ForCharacter[State], wire_name="lantern.Bandage"):
    """It needs no roll, and heals whole."""

    patient: str

    def open_to(self, state, viewer):
        return super().open_to(state, viewer) and state.get(self.patient).is_open

    def refusal(self, state):
        return None if state.get(self.who).bandages else _NO_BANDAGE

    def run(self, state, step):
        healer = state.get(self.who)
        state = state.put(replace(healer, bandages=healer.bandages - 1))
        return set_resource(state, step, self.patient, "blood", BLOOD)


class Lantern(Edition[State, Seeker]):
    skills = SkillNames(
        canonical=lambda name: _SPELLINGS.get(unbracketed(name), unbracketed(name)),
        label=lambda name: T.sight if name == "眼力" else name,
        stem_of=lambda name: name if name in _SPELLINGS.values() else "",
        unadjusted=lambda name: name.removesuffix("/2"),
        spellings=tuple(_SPELLINGS),
        groups={Text("感覚", "Senses"): ("眼力",)},
        support=("励まし",),
        healing=("包帯",),
    )

    def value(self, sheet, skill):
        return sheet.sight if self.skills.canonical(skill) == "眼力" else sheet.wits

    def lists(self, sheet, skill):
        return skill in self.skills_of(sheet)

    def skills_of(self, sheet):
        return ["眼力", "励まし"]

    def check(self, state, chance):
        return BestOf(chance.target, 1 + chance.bonus_dice)

    def odds(self, chance):
        return 1 - Fraction(100 - max(0, min(chance.target, 100)), 100) ** (1 + chance.bonus_dice)

    def support_die(self, state):
        return T.die if state.settings.support_dice else None

    def san_check(self, state, step, who, loss):
        """There is no roll to keep calm."""
        return _lose(state, step, who, "calm", read_loss(loss)[1])

    def damage(self, state, step, who, formula):
        return _lose(state, step, who, "blood", formula)

    def first_aid(self, healer, patient, skill):
        return Bandage(healer, patient)

    def with_possession(self, sheet, name, more):
        others = tuple(each for each in sheet.bag if each != name)
        return replace(sheet, bag=others + (name,) * (sheet.bag.count(name) + more))

    def enemy(self, foe):
        return Seeker(name=foe.name, side="enemy", blood=foe.hp, wits=foe.chance)

    def is_slain(self, npc):
        return not npc.standing

    def strengths_taken(self, npc):
        return npc.omens

    def strengthened(self, npc, effects, taken):
        return replace(npc, blood=max(0, npc.blood + sum(effect.hp for effect in effects)), omens=taken)

    def unplayed(self, npc, sheet, strengthened):
        return replace(npc, blood=sheet.blood, omens=sheet.omens)

    def vitals(self, sheet):
        return Vitals(sheet.id, BLOOD - sheet.blood, own_san=sheet.calm, others=(sheet.bandages,))

    def with_vitals(self, sheet, vitals):
        return replace(sheet, blood=BLOOD - vitals.wounds, calm=vitals.own_san, bandages=vitals.others[0])

    def unstrengthened(self, npc, outset):
        return replace(npc, blood=BLOOD - outset.vitals.wounds)


EDITION = Lantern()
HEALING = Feature(commands=(Bandage,))

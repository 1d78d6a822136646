"""A weapon's roll, which may jam it (N14), and a manoeuvre's, which build hinders (N12)."""

from typing import ClassVar

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text, render
from takumori.dice.result import Roll
from takumori.dice.sources import D100_OR_PAIR, percentile_of
from takumori.engine.commands import Step
from takumori.engine.edits import write
from takumori.engine.events import GM_ONLY, Viewer
from takumori.engine.rolling import log_roll
from takumori.games.coc7.check import Difficulty, Percentile
from takumori.games.coc7.combat.model import Effort, Move
from takumori.games.coc7.levels import LEVELS, Level
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.sheet.rolls import bonus_field
from takumori.games.coc7.sheet.setbacks import note_failure
from takumori.games.coc7.sheet.weapon import Weapon
from takumori.games.coc7.state import State
from takumori.systems.investigation.chances import boons_on, spent
from takumori.systems.investigation.formulas import with_bonus
from takumori.systems.percentile.rolls import WeaponRoll, damage_of, weapon_of

HOPELESS = 3
"""N12: the lack of build at which a manoeuvre cannot succeed."""

_JAMMED = Text("故障しています。", "It is jammed.")


class T(Catalog, prefix="coc7.weapons"):
    jammed = Text("{who}の{weapon}が故障した。", "{who}’s {weapon} jams.")
    too_big = Text(
        "{foe}は大きすぎて、{who}のマヌーバーは通じない。", "{foe} is too big for {who}’s manoeuvre."
    )
    tens = Text("マヌーバーの追加の十の位", "A manoeuvre’s further tens dice")
    screened = Text(
        "{who}に足りないビルドは{lack}。{command} の出目：{faces}",
        "{who} lacks {lack} build. {command} gave {faces}.",
    )


@record
class WeaponCheck(Percentile):
    jams_from: int | None = None

    def jams(self, face: int) -> bool:
        return self.jams_from is not None and face >= self.jams_from

    def level(self, face: int) -> Level:
        level = super().level(face)
        return min(level, Level.FAILURE) if self.jams(face) else level


def build_lacking(maker: Investigator, foe: Investigator) -> int:
    """A view has no NPC's build, so there it is the least that it could be."""
    return 0 if foe.veiled else max(0, foe.build - maker.build)


@record
class RollWeapon(WeaponRoll, wire_name="coc7.RollWeapon"):
    only_rolls: ClassVar[bool] = True

    bonus: int = bonus_field()
    difficulty: Difficulty = ""
    secret: bool = False

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return super().open_to(state, viewer) and not self.secret

    def arm(self, state: State) -> Weapon:
        weapon = weapon_of(state.get(self.who), self.weapon)
        assert isinstance(weapon, Weapon)
        return weapon

    def check(self, state: State) -> WeaponCheck:
        return WeaponCheck(
            self.target_number(state), self.bonus, self.difficulty, self.arm(state).malfunction
        )

    def refusal(self, state: State) -> Text | None:
        return _JAMMED if self.arm(state).jammed else super().refusal(state)

    def run(self, state: State, step: Step) -> State:
        check, skill = self.check(state), self.arm(state).skill
        with step.secret_roll(when=self.secret):
            state, made = self.strike(state, step, secret=self.secret)
        if self.secret or not (skill and made.face):
            return state
        return note_failure(state, self.who, skill, check, check.judged(made.face), is_attack=True)

    def strike(self, state: State, step: Step, *, secret: bool = False) -> tuple[State, Effort]:
        fighter, weapon, check = state.get(self.who), self.arm(state), self.check(state)
        state, roll = self.use(state, step, secret=secret)
        made = replace(
            effort(
                self.who, "shot" if weapon.is_firearm else "strike", weapon.name or weapon.skill, check, roll
            ),
            damage=damage_of(fighter, weapon),
            impale=with_bonus(weapon.damage, "") if weapon.impales else "",
        )
        if not check.jams(made.face):
            return state, made
        step.log(T.jammed, who=fighter, weapon=fighter.title_of(weapon))
        state = write(state, ("characters", self.who, "weapons", self.weapon, "jammed"), True)
        return state, replace(made, face=0)

    def grapple_check(self, state: State, foe: Investigator) -> Percentile | None:
        """None where it cannot succeed."""
        lack = build_lacking(state.get(self.who), foe)
        return Percentile(self.target_number(state), self.bonus - lack) if lack < HOPELESS else None

    def grapple(self, state: State, step: Step, foe: Investigator) -> tuple[State, Effort]:
        """A manoeuvre with the weapon's skill.

        The number of its dice would tell the foe's build, even to a player who only looked at the request for
        real dice. So its maker always rolls a plain 1D100, and any further tens dice fall behind the screen.
        """
        maker, weapon = state.get(self.who), self.arm(state)
        label, lack = maker.title_of(weapon), build_lacking(maker, foe)
        known = Percentile(self.target_number(state), self.bonus)
        (first,) = step.dice_for(maker, label, sheet_of=maker).roll(1, D100_OR_PAIR)
        if (check := self.grapple_check(state, foe)) is None:
            step.log(T.too_big, who=maker, foe=foe)
            return state, Effort(self.who, "none")
        tens = (
            step.dice_for(maker, foe, T.tens, sheet_of=foe).roll(abs(check.bonus), 10) if check.bonus else ()
        )
        faces = (first, *(percentile_of(each, first) for each in tens))
        face = min(faces) if check.bonus > 0 else max(faces)
        roll = replace(known.judged(face), label=f"【{render(label, 'ja')}】", secret=foe.hidden)
        log_roll(step, maker, label, replace(roll, text=f"{face} ＞ {LEVELS[known.level(face)].ja}"))
        state = spent(state, boons_on(state, maker, weapon.skill))
        if tens or lack:
            step.log(T.screened, who=maker, lack=lack, command=check.command, faces=faces, audience=GM_ONLY)
        return state, effort(self.who, "manoeuvre", weapon.name or weapon.skill, known, roll)


def effort(who: str, move: Move, name: str, check: Percentile, roll: Roll) -> Effort:
    face = roll.total or 0
    return Effort(who, move, int(check.level(face)), name, face, check.target or 0, check.difficulty)

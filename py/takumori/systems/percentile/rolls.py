"""Rolls from a sheet: skills, characteristics, two skills at once, and damage."""

from fractions import Fraction
from math import prod
from typing import Any, ClassVar

from takumori.base.fields import number
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Param, Text, render
from takumori.dice.check import Check
from takumori.dice.formula import parse_formula
from takumori.dice.language import Parsed
from takumori.dice.result import Roll
from takumori.engine.commands import AnyCommand, ForCharacter, Step
from takumori.engine.edits import write
from takumori.engine.events import GM_ONLY, Contribution, Viewer
from takumori.engine.rolling import log_roll
from takumori.engine.world import Missing, required
from takumori.systems.investigation.chances import boons_on, carried_parts, spent
from takumori.systems.investigation.formulas import with_bonus
from takumori.systems.percentile.character import Investigator, Weapon
from takumori.systems.percentile.state import S, SharedState

_NO_SHOTS = Text("弾切れです。", "There are no shots left.")
_NO_ROLLERS = Text("この技能を振れる探索者を選んでください。", "Choose someone who can roll this skill.")
_NO_DAMAGE = Text("この武器にはダメージの式がありません。", "This weapon has no damage formula.")


class T(Catalog, prefix="coc6.rolls"):
    modifier = Text("補正", "Modifier")
    both = Text("{first}＋{second}", "{first} + {second}")
    resistance = Text("{name}の抵抗ロール", "{name} resistance")
    some_pass = Text("〈{skill}〉に成功：{who}", "{skill} succeeded for {who}.")
    none_pass = Text("〈{skill}〉は、誰も成功しなかった。", "{skill} succeeded for nobody.")
    damage = Text("ダメージ", "Damage")
    damage_of = Text("{weapon}のダメージ", "{weapon} damage")


def _modifier() -> int:
    """The KP names it aloud and the roller enters it, so the log shows it beside the roll."""
    return number(T.modifier, low=-200, high=200)


def _parts(
    state: SharedState, character: Investigator, modifier: int, *skills: str
) -> tuple[Contribution, ...]:
    return (*carried_parts(state, character, *skills), Contribution(T.modifier, modifier))


def _modified(state: SharedState, character: Investigator, skill: str, value: int, modifier: int) -> int:
    return value + modifier + sum([part.amount for part in carried_parts(state, character, skill)])


def _spent(state: S, character: Investigator, *skills: str) -> S:
    return spent(state, [boon for skill in skills for boon in boons_on(state, character, skill)])


def value_of(character: Investigator, name: str) -> int:
    if (value := character.value(name)) is None:
        raise Missing
    return value


def weapon_of(character: Investigator, weapon_id: str) -> Weapon:
    return required(weapon for weapon in character.arms if weapon.id == weapon_id)


def damage_of(character: Investigator, weapon: Weapon) -> str:
    return with_bonus(weapon.damage, character.damage_bonus)


def roll_as(
    step: Step,
    who: Investigator,
    label: Param,
    check: Check | Parsed,
    parts: tuple[Contribution, ...] = (),
    *,
    secret: bool = False,
) -> Roll:
    """Roll and log. The label is kept in Japanese too, as exported logs and growth checkers read it.

    No player is asked for an NPC's dice, which would tell them its formula.
    """
    roll = check.roll(step.dice_for(who, label, sheet_of=who))
    log_roll(step, who, label, replace(roll, label=f"【{render(label, 'ja')}】", secret=secret), parts)
    return roll


@record
class OwnCommand(ForCharacter[Any]):
    """One that goes by the character's sheet alone, so that several players can give theirs at once."""

    def stale_if_changed(self, view: Any) -> object:
        return view.find(self.who)


@record
class RollSkill(OwnCommand, wire_name="takumori.games.coc6.rolls.RollSkill"):
    """A skill, アイデア or `POW×5`; with `second`, one die against both."""

    only_rolls: ClassVar[bool] = True

    name: str
    modifier: int = _modifier()
    secret: bool = False
    second: str = ""

    def open_to(self, state: SharedState, viewer: Viewer) -> bool:
        return super().open_to(state, viewer) and not self.secret

    def refusal(self, state: SharedState) -> Text | None:
        return _NO_ROLLERS if state.get(self.who).value(self.name) is None else None

    def target(self, state: SharedState, name: str) -> int:
        character = state.get(self.who)
        return _modified(state, character, name, value_of(character, name), self.modifier)

    def check(self, state: SharedState) -> Check:
        if self.second:
            return state.combined(*(self.target(state, name) for name in self.names))
        return state.check(self.target(state, self.name))

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.second) if self.second else (self.name,)

    def use(self, state: S, step: Step) -> tuple[S, Roll]:
        character, label = state.get(self.who), state.skills.label(self.name)
        label = T.both(first=label, second=state.skills.label(self.second)) if self.second else label
        parts = _parts(state, character, self.modifier, *self.names)
        roll = roll_as(step, character, label, self.check(state), parts, secret=self.secret)
        return _spent(state, character, *self.names), roll

    def attempt(self, state: Any, step: Step) -> tuple[Any, Roll]:
        """As `use`, for a roll that is made for its own sake, and is no part of another rule."""
        return self.use(state, step)

    def run(self, state: Any, step: Step) -> Any:
        return self.attempt(state, step)[0]


@record
class RollTogether(AnyCommand, wire_name="takumori.games.coc6.rolls.RollTogether"):
    """The KP calls for one skill from several investigators. Whoever lacks it does not roll."""

    who: tuple[str, ...]
    name: str
    modifier: int = 0
    secret: bool = False

    def roll_of(self, who: str) -> RollSkill:
        return RollSkill(who, self.name, self.modifier, self.secret)

    def _checks(self, state: SharedState) -> dict[str, Check]:
        able = (each for each in self.who if state.get(each).value(self.name) is not None)
        return {each: self.roll_of(each).check(state) for each in able}

    def chance(self, state: SharedState) -> Fraction:
        """That at least one of them succeeds."""
        return Fraction(1 - prod(1 - (check.chance() or 0) for check in self._checks(state).values()))

    def refusal(self, state: SharedState) -> Text | None:
        return None if self._checks(state) else _NO_ROLLERS

    def run(self, state: S, step: Step) -> S:
        label, passed = state.skills.label(self.name), []
        for each in self._checks(state):
            state, roll = self.roll_of(each).attempt(state, step)
            passed += [state.get(each)] if roll.success else []
        text = T.some_pass if passed else T.none_pass
        step.log(text, skill=label, who=tuple(passed), audience=GM_ONLY if self.secret else None)
        return state


@record
class WeaponRoll(OwnCommand):
    """The roll to hit, which spends a shot. Each edition gives its `check`."""

    only_rolls: ClassVar[bool] = True

    weapon: str
    modifier: int = _modifier()

    def target_number(self, state: SharedState) -> int:
        character = state.get(self.who)
        weapon = weapon_of(character, self.weapon)
        return _modified(state, character, weapon.skill, character.chance_with(weapon), self.modifier)

    def check(self, state: Any) -> Check:
        raise NotImplementedError

    def refusal(self, state: Any) -> Text | None:
        return _NO_SHOTS if weapon_of(state.get(self.who), self.weapon).ammunition == 0 else None

    def use(self, state: S, step: Step, *, secret: bool = False) -> tuple[S, Roll]:
        character = state.get(self.who)
        weapon = weapon_of(character, self.weapon)
        parts = _parts(state, character, self.modifier, weapon.skill)
        roll = roll_as(step, character, character.title_of(weapon), self.check(state), parts, secret=secret)
        state = _spent(state, character, weapon.skill)
        if weapon.ammunition:
            state = write(
                state, ("characters", self.who, "weapons", self.weapon, "ammunition"), weapon.ammunition - 1
            )
        return state, roll

    def run(self, state: Any, step: Step) -> Any:
        return self.use(state, step)[0]


@record
class RollDamage(OwnCommand, wire_name="takumori.games.coc6.rolls.RollDamage"):
    """Only the number: nobody is hurt by it."""

    only_rolls: ClassVar[bool] = True

    weapon: str

    def refusal(self, state: SharedState) -> Text | None:
        return None if weapon_of(state.get(self.who), self.weapon).damage else _NO_DAMAGE

    def run(self, state: S, step: Step) -> S:
        character = state.get(self.who)
        weapon = weapon_of(character, self.weapon)
        roll_as(
            step,
            character,
            T.damage_of(weapon=character.title_of(weapon)),
            parse_formula(damage_of(character, weapon)),
        )
        return state

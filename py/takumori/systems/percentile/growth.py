"""Changing a sheet's skills, and their growth."""

from typing import Any, ClassVar

from takumori.base.fields import LINE_LIMIT
from takumori.base.listed import without
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.formula import parse_formula
from takumori.engine.commands import Step
from takumori.engine.edits import LIST_LIMIT, still_needed
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.systems.investigation.skills import unbracketed
from takumori.systems.percentile.character import Skill
from takumori.systems.percentile.rolls import OwnCommand, roll_as
from takumori.systems.percentile.sanity import RegainSan
from takumori.systems.percentile.state import S, SharedState

_MOST_GROWTH = 999
"""What the sheet's field holds."""

_NO_NAME = Text("技能の名前を入力してください。", "Give the skill a name.")
_TAKEN = Text("「{skill}」はもうあります。", "The sheet already has “{skill}”.")
_FULL = Text("これ以上は追加できません。", "No more skills can be added.")
_NO_TICKS = Text("成長チェックの付いた技能がありません。", "No skill is ticked.")


class T(Catalog, prefix="coc6.growth"):
    changed = Text("{who}の〈{skill}〉：{old} → {new}", "{who}’s {skill}: {old} → {new}")
    same = Text("{who}の〈{skill}〉は{old}のまま。", "{who}’s {skill} stays at {old}.")
    ticked = Text("{who}の〈{skill}〉に成長チェックを付けた。", "{who}’s {skill} is ticked for growth.")
    unticked = Text("{who}の〈{skill}〉の成長チェックを外した。", "{who}’s {skill} is no longer ticked.")
    added = Text("{who}に〈{skill}〉を追加した。", "{skill} was added to {who}’s sheet.")
    renamed = Text("{who}の〈{old}〉を〈{new}〉にした。", "{who}’s {old} is now {new}.")
    removed = Text("{who}の〈{skill}〉を削除した。", "{skill} was deleted from {who}’s sheet.")
    mastered = Text("{who}は〈{skill}〉を極めた。", "{who} has mastered {skill}.")
    roll = Text("{skill}の成長判定", "{skill}: growth roll")
    gain = Text("{skill}の成長", "{skill}: gain")


@record
class SetSkill(OwnCommand, wire_name="takumori.games.coc6.growth.SetSkill"):
    is_edit: ClassVar[bool] = True

    skill: Skill

    def open_to(self, state: SharedState, viewer: Viewer) -> bool:
        """Only one that the sheet shows: a new one comes by `AddSkill`."""
        name = self.skill.name
        return super().open_to(state, viewer) and (
            name in state.skills.base or any(skill.name == name for skill in state.get(self.who).skills)
        )

    def run(self, state: S, step: Step) -> S:
        character = state.get(self.who)
        old = character.skill(self.skill.name)
        if old != self.skill:
            text = T.changed(old=character.total(old), new=character.total(self.skill))
            if old.ticked != self.skill.ticked:
                text = T.ticked if self.skill.ticked else T.unticked
            step.log(text, who=character, skill=state.skills.label(old.name), sheet_of=character, minor=True)
        return state.put(character.with_skill(self.skill))


@record
class AddSkill(OwnCommand, wire_name="takumori.games.coc6.growth.AddSkill"):
    """A speciality, such as 芸術（俳句）, or a skill of the user's own."""

    is_edit: ClassVar[bool] = True

    name: str
    occupational: bool = False

    def refusal(self, state: SharedState) -> Text | None:
        character, name = state.get(self.who), state.skills.canonical(self.name)
        if not name:
            return _NO_NAME
        if len(character.skills) >= LIST_LIMIT or len(name) > LINE_LIMIT:
            return _FULL
        is_speciality = state.skills.stem_of(name) and name not in state.skills.base
        taken = character.lists(name) if is_speciality else character.value(name) is not None
        return _TAKEN(skill=state.skills.label(name)) if taken else None

    def run(self, state: S, step: Step) -> S:
        character, name = state.get(self.who), state.skills.canonical(self.name)
        step.log(T.added, who=character, skill=state.skills.label(name), sheet_of=character, minor=True)
        return state.put(character.with_skill(Skill(name, occupational=self.occupational)))


@record
class Specialise(OwnCommand, wire_name="coc6.Specialise"):
    """芸術 becomes 芸術（俳句）, with its points and its weapons. A blank speciality is the way back."""

    is_edit: ClassVar[bool] = True

    name: str
    speciality: str

    def new_name(self, state: SharedState) -> str:
        stem, whole = state.skills.stem_of(self.name), state.skills.canonical(self.speciality)
        if state.skills.stem_of(whole) == stem:
            return whole
        return state.skills.canonical(f"{stem}（{unbracketed(self.speciality)}）")

    def open_to(self, state: SharedState, viewer: Viewer) -> bool:
        return super().open_to(state, viewer) and bool(state.skills.stem_of(self.name))

    def refusal(self, state: SharedState) -> Text | None:
        character, name = state.get(self.who), self.new_name(state)
        if name == self.name:
            return None
        if len(character.skills) >= LIST_LIMIT or len(name) > LINE_LIMIT:
            return _FULL
        return _TAKEN(skill=state.skills.label(name)) if character.lists(name) else None

    def run(self, state: S, step: Step) -> S:
        character, name = state.get(self.who), self.new_name(state)
        if (old := character.skill(self.name)).name == name:
            return state
        step.log(
            T.renamed,
            who=character,
            old=state.skills.label(old.name),
            new=state.skills.label(name),
            sheet_of=character,
            minor=True,
        )
        weapons = tuple(replace(w, skill=name) if w.skill == old.name else w for w in character.weapons)
        new, sheet = replace(old, name=name), replace(character, weapons=weapons)
        if state.skills.base.keys() & {old.name, name}:
            return state.put(replace(sheet, skills=without(sheet.skills, old)).with_skill(new))
        return state.put(replace(sheet, skills=tuple(new if each == old else each for each in sheet.skills)))


@record
class RemoveSkill(OwnCommand, wire_name="takumori.games.coc6.growth.RemoveSkill"):
    """A base skill goes back to its base value."""

    is_edit: ClassVar[bool] = True

    name: str

    def refusal(self, state: SharedState) -> Text | None:
        character = state.get(self.who)
        return still_needed(character, character.skill(self.name))

    def run(self, state: S, step: Step) -> S:
        character = state.get(self.who)
        gone = character.skill(self.name)
        step.log(T.removed, who=character, skill=state.skills.label(gone.name), sheet_of=character)
        return state.put(replace(character, skills=without(character.skills, gone)))


@record
class RollGrowth(OwnCommand, wire_name="takumori.games.coc6.growth.RollGrowth"):
    """Each ticked skill gains 1D10 if 1D100 comes up over its `growth_bar`, and loses its tick."""

    between_scenarios: ClassVar[bool] = True

    def refusal(self, state: SharedState) -> Text | None:
        return None if any(skill.ticked for skill in state.get(self.who).skills) else _NO_TICKS

    def run(self, state: S, step: Step) -> S:
        character = state.get(self.who)
        for skill in [each for each in character.skills if each.ticked]:
            label, old, gain = state.skills.label(skill.name), character.total(skill), 0
            if skill.name not in state.skills.never_ticked:
                face = roll_as(step, character, T.roll(skill=label), parse_formula("1D100")).total or 0
                if face > character.growth_bar(skill):
                    gain = roll_as(step, character, T.gain(skill=label), parse_formula("1D10")).total or 0
            gain = min(gain, _MOST_GROWTH - skill.growth)
            text = T.changed(new=old + gain) if gain else T.same
            step.log(text, who=character, skill=label, old=old, sheet_of=character)
            state = state.put(character.with_skill(replace(skill, growth=skill.growth + gain, ticked=False)))
            if reward := character.san_for_growth(old, old + gain):
                step.log(T.mastered, who=character, skill=label, sheet_of=character)
                state = RegainSan((self.who,), reward).run(state, step)
            character = state.get(self.who)
        return state


FEATURE = Feature[Any](commands=(SetSkill, AddSkill, Specialise, RemoveSkill, RollGrowth))

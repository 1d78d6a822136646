"""The commands of the list of points, which a PC's own player may give."""

from dataclasses import field
from typing import Any, ClassVar

from takumori.base.fields import optional_number
from takumori.base.records import record
from takumori.base.text import Catalog, Text
from takumori.engine.commands import ForCharacter, Step
from takumori.engine.features import Feature
from takumori.engine.world import required
from takumori.systems.investigation.points import PointList, SheetWithPoints, SkillShare
from takumori.systems.investigation.state import PhaseState

MOST_POINTS = 999
"""What a sheet holds for one skill."""

_TOO_LOW = Text(
    "〈{skill}〉は、ポイントなしで{n}%あります。それより低くするには「内訳」を変えてください。",
    "{skill} is {n}% without any points. To go lower, change its breakdown.",
)
_TOO_MANY = Text("1つの技能に割り振れるのは{n}点までです。", "One skill takes at most {n} points.")


class T(Catalog, prefix="points"):
    changed = Text("{who}の〈{skill}〉：{old} → {new}", "{who}’s {skill}: {old} → {new}")
    marked = Text("{who}の〈{skill}〉を職業技能にした。", "{skill} is now one of {who}’s occupation skills.")
    unmarked = Text(
        "{who}の〈{skill}〉を職業技能から外した。", "{skill} is no longer one of {who}’s occupation skills."
    )


def points_of(state: PhaseState[Any], who: str) -> PointList:
    sheet: SheetWithPoints = state.get(who)
    return sheet.point_list


def kin(state: PhaseState[Any], who: str, name: str) -> list[SkillShare]:
    """A skill's specialities, oldest first, and then the bare skill, from which the next one is made."""
    stem_of, stem = state.skills.stem_of, state.skills.stem_of(name)
    shares = (each for each in points_of(state, who).shares if stem_of(each.name) == stem)
    return sorted(shares, key=lambda each: each.name == stem)


@record
class _OnSkill(ForCharacter[PhaseState[Any]]):
    is_edit: ClassVar[bool] = True

    name: str
    place: int | None = field(default=None, kw_only=True)
    """Its position among its `kin`, which still finds it after a naming of its speciality that was sent just before."""

    def stale_if_changed(self, view: PhaseState[Any]) -> object:
        """It says how the skill should stand, so quick taps on a slow line all count. A name may change hands."""
        return [share.name for share in points_of(view, self.who).shares] if view.find(self.who) else None

    def share(self, state: PhaseState[Any]) -> SkillShare:
        if self.place is None:
            return required(each for each in points_of(state, self.who).shares if each.name == self.name)
        return required(each for at, each in enumerate(kin(state, self.who, self.name)) if at == self.place)

    def keep(self, state: PhaseState[Any], step: Step, points: PointList, text: Text) -> PhaseState[Any]:
        sheet = state.get(self.who)
        step.log(
            text, who=sheet, skill=state.skills.label(self.share(state).name), sheet_of=sheet, minor=True
        )
        return state.put(sheet.with_points(points))


@record
class SpendPoints(_OnSkill, wire_name="points.SpendPoints"):
    """Brings a skill to a value. With none, its points go back."""

    total: int | None = optional_number(Text("技能値", "Skill value"))

    def refusal(self, state: PhaseState[Any]) -> Text | None:
        floor = self.share(state).unbought
        if self.total is None:
            return None
        if self.total < floor:
            return _TOO_LOW(skill=state.skills.label(self.name), n=floor)
        return _TOO_MANY(n=MOST_POINTS) if self.total - floor > MOST_POINTS else None

    def run(self, state: PhaseState[Any], step: Step) -> PhaseState[Any]:
        share = self.share(state)
        total = share.unbought if self.total is None else self.total
        if total == share.unbought + share.spent:
            return state
        points = points_of(state, self.who).with_total(share, total)
        return self.keep(state, step, points, T.changed(old=share.total, new=max(total, 0)))


@record
class MarkOccupational(_OnSkill, wire_name="points.MarkOccupational"):
    on: bool = True

    def run(self, state: PhaseState[Any], step: Step) -> PhaseState[Any]:
        if (share := self.share(state)).occupational == self.on:
            return state
        points = points_of(state, self.who).with_mark(share, self.on)
        return self.keep(state, step, points, T.marked if self.on else T.unmarked)


FEATURE = Feature[Any](commands=(SpendPoints, MarkOccupational))

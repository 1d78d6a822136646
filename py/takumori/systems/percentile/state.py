"""The state that each edition's own extends."""

from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar, cast

from takumori.base.records import record, replace
from takumori.dice.check import Check
from takumori.engine.edits import Path, read, write
from takumori.systems.investigation.state import PhaseState
from takumori.systems.percentile.character import Investigator, Weapon
from takumori.systems.percentile.skills import CHARACTERISTICS, SkillTable

if TYPE_CHECKING:
    # Shared rules only `put` back what they `get`, so they can take any edition's state for their own.
    C = TypeVar("C", bound=Investigator, covariant=True)
else:
    from takumori.engine.world import C  # Saves find a sheet's type through this very variable.

_BUDGET_FIELDS = (*CHARACTERISTICS.values(), "own_occupation_points", "own_interest_points")


def _with_its_skill(owner: Investigator, weapon: Weapon) -> Weapon:
    """One that has no skill yet takes the skill that it is named after, such as 拳銃."""
    named = owner.skill_table.stem_of(owner.skill(weapon.name).name) or owner.lists(weapon.name)
    return replace(weapon, skill=owner.skill(weapon.name).name) if named and not weapon.skill else weapon


@record
class PercentileState(PhaseState[C]):  # type: ignore[type-var]
    """An edition adds its `game_id` and its `settings`, and gives `blow` its type."""

    blow: Any = None
    """An attack that waits for its answer."""

    @property
    def skills(self) -> SkillTable:
        return cast(SkillTable, self.edition.skills)

    def check(self, target: int) -> Check:
        """The edition's plain roll under a number."""
        raise NotImplementedError

    def combined(self, first: int, second: int) -> Check:
        """Its one roll under two numbers."""
        raise NotImplementedError

    def edited(self, before: Self, path: Path) -> Self:
        match path:
            case ("characters", _, "own_san"):
                return self._with_loss(read(before, path[:2]), read(self, path[:2]))
            case ("characters", str(who), "occupation_formula"):
                return self.rebudgeted(before, replace(self.get(who), own_occupation_points=None))
            case ("characters", str(who), _) if self.get(who).is_pc and path[2] in _BUDGET_FIELDS:
                return self.rebudgeted(before, self.get(who))
            case ("characters", str(who), "indefinite_insanity"):
                return self.put(replace(self.get(who), retyped=None))
            case ("characters", str(who), "weapons", _, "name"):
                weapon = _with_its_skill(self.get(who), read(self, path[:4]))
                armed: Self = write(self, path[:4], weapon)
                return armed
        return super().edited(before, path)

    def rebudgeted(self, before: Self, sheet: Any) -> Self:
        """With a sheet whose budgets may have changed. Its skills keep their points, whichever budget now pays."""
        old, new = before.get(sheet.id).point_list, sheet.point_list
        same = (old.occupation, old.interest) == (new.occupation, new.interest)
        return self.put(sheet if same else sheet.with_points(new.balanced()))

    def _with_loss(self, old: Any, new: Any) -> Self:
        """SAN lowered by hand counts, unless the sheet is still being written, or is kept at home."""
        if self.personal:
            return self.put(replace(new, retyped=None))
        counted = old.san_at_reset is not None or old.retyped
        begun = old.skills or counted or self.session.progress.run or self.fight
        if new.san == old.san or not begun:
            return self
        return self.put(replace(old.with_correction("san", new.san), own_san=new.own_san))


SharedState: TypeAlias = PercentileState[Investigator]
"""As shared rules see any edition's."""
S = TypeVar("S", bound=SharedState)

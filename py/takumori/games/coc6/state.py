"""The state of a table of Call of Cthulhu."""

from typing import ClassVar, Self

from takumori.base.fields import line
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.engine.edits import Path, read, write
from takumori.games.coc6.settings import Settings
from takumori.games.coc6.sheet.character import Investigator, Weapon
from takumori.games.coc6.sheet.skills import CHARACTERISTICS, canonical, stem_of
from takumori.systems.investigation.formulas import check_harm
from takumori.systems.investigation.state import PhaseState

_BUDGET_FIELDS = (*CHARACTERISTICS.values(), "own_occupation_points", "own_interest_points")


@record("coc6.Blow")
class Blow:
    """An attack that has hit, and waits for its target's answer."""

    by: str
    target: str
    damage: str = line(Text("ダメージ", "Damage"), validate=check_harm)
    """The formula, with the damage bonus worked in."""
    special: bool = False
    ends_turn: bool = True
    answered: bool = False
    """A dodge has failed, and the KP has yet to say whether the special impales."""
    bare: str = ""
    """The formula without the damage bonus, where that differs and the KP has not changed the dice."""


def _with_its_skill(owner: Investigator, weapon: Weapon) -> Weapon:
    """One that has no skill yet takes the skill that it is named after, such as 拳銃."""
    named = stem_of(canonical(weapon.name)) or owner.lists(weapon.name)
    return replace(weapon, skill=owner.skill(weapon.name).name) if named and not weapon.skill else weapon


@record("coc6.State")
class State(PhaseState[Investigator]):
    game_id: ClassVar[str] = "coc6"

    settings: Settings = Settings()
    blow: Blow | None = None

    @property
    def situation(self) -> object:
        return self.fight, self.blow

    def edited(self, before: Self, path: Path) -> Self:
        match path:
            case ("blow", "damage") if self.blow:
                return replace(self, blow=replace(self.blow, bare=""))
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

    def rebudgeted(self, before: Self, sheet: Investigator) -> Self:
        """With a sheet whose budgets may have changed. Its skills keep their points, whichever budget now pays."""
        old, new = before.get(sheet.id).point_list, sheet.point_list
        same = (old.occupation, old.interest) == (new.occupation, new.interest)
        return self.put(sheet if same else sheet.with_points(new.balanced()))

    def _with_loss(self, old: Investigator, new: Investigator) -> Self:
        """I19: SAN lowered by hand counts, unless the sheet is still being written, or is kept at home."""
        if self.personal:
            return self.put(replace(new, retyped=None))
        counted = old.san_at_reset is not None or old.retyped
        begun = old.skills or counted or self.session.progress.run or self.fight
        if new.san == old.san or not begun:
            return self
        return self.put(replace(old.with_correction("san", new.san), own_san=new.own_san))

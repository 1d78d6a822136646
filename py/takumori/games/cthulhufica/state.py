"""The state of a table of クトゥルフィカ."""

from typing import ClassVar, Self

from takumori.base.fields import line, number
from takumori.base.listed import Listed
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.effects.clauses import Occasion
from takumori.effects.entries import Carried
from takumori.engine.edits import Path, read, write
from takumori.engine.world import World
from takumori.games.cthulhufica.session.model import Session
from takumori.games.cthulhufica.settings import Settings
from takumori.games.cthulhufica.sheet.assets import DAMAGE_HINT, Combo
from takumori.games.cthulhufica.sheet.character import Burster, Speciality
from takumori.games.cthulhufica.sheet.combos import occasion_of
from takumori.games.cthulhufica.sheet.formulas import check_damage
from takumori.games.cthulhufica.sheet.terms import Timing, Trait


@record("cthulhufica.Hit")
class Hit(Listed):
    target: str = ""
    reduction: int = number(Text("防御などによる軽減", "Reduction by guard or effect"), high=9_999)
    guarded: bool = False
    bonuses: tuple[Carried, ...] = ()
    """What the target's reaction does about this hit."""


@record("cthulhufica.Blow")
class Blow:
    """An attack, or a counter, whose damage has yet to be rolled. One roll serves all its hits."""

    by: str = ""
    total: int = 0
    damage: str = line(Text("ダメージ式", "Damage"), hint=DAMAGE_HINT, validate=check_damage)
    hits: tuple[Hit, ...] = ()
    skill: Trait = "melee"
    late: tuple[Carried, ...] = ()
    """Clauses of the striker's sheet that have not counted yet, and will if they are on when damage is rolled."""
    imposed: tuple[Carried, ...] = ()
    """What it does to its targets' armour, guard and damage taken."""
    bonuses: tuple[Carried, ...] = ()
    """These wait for at least 1 damage."""


@record("cthulhufica.Clash")
class Clash:
    """An action that waits for its targets' reactions, and then for damage."""

    actor: str = ""
    total: int | None = None
    """None for an automatic hit, which no check can oppose."""
    attack: bool = False
    waiting: tuple[str, ...] = ()
    blows: tuple[Blow, ...] = ()
    bonuses: tuple[Carried, ...] = ()
    """For each target on whom it lands and, the first time that it does, for the actor."""
    timing: Timing = "major"
    imposed: tuple[Carried, ...] = ()
    """What it does to its targets' reactions."""

    def occasion_of(self, blow: Blow) -> Occasion:
        return occasion_of(self.timing if blow.by == self.actor else "reaction", blow.skill, attack=True)


@record("cthulhufica.Spent")
class Spent:
    """A chance to act in this round of a fight that has been taken."""

    who: str = ""
    timing: Timing = "major"


def _following(before: Burster, character: Burster, renamed: Speciality) -> Burster:
    """Saved combos follow a speciality that is renamed."""

    def follow(combo: Combo) -> Combo:
        used = before.speciality(combo.skill, combo.speciality)
        return replace(combo, speciality=renamed.name) if used and used.id == renamed.id else combo

    return replace(character, combos=tuple(map(follow, character.combos)))


@record("cthulhufica.State")
class State(World[Burster]):
    game_id: ClassVar[str] = "cthulhufica"

    settings: Settings = Settings()
    session: Session = Session()
    clash: Clash | None = None
    spent: tuple[Spent, ...] = ()

    @property
    def under_way(self) -> bool:
        return self.session.progress.stage != "preplay"

    @property
    def situation(self) -> object:
        progress, scene = self.session.progress, self.session.progress.scene
        within = scene and (scene.kind, scene.inset, scene.setting, scene.shortfall)
        return self.fight, self.clash, progress.stage, progress.scenes, within

    @property
    def paused(self) -> bool:
        return self.session.paused

    def edited(self, before: Self, path: Path) -> Self:
        match path:
            case ("characters", str(who), "specialities", _, "name"):
                return self.put(_following(before.get(who), self.get(who), read(self, path[:4])))
            case ("characters", _, "combos", _, "timing"):
                combo: Combo = read(self, path[:4])
                if combo == Combo(combo.id, combo.name, "reaction"):  # A new reaction is a dodge.
                    dodging: Self = write(self, (*path[:4], "skill"), "dodge")
                    return dodging
        return self

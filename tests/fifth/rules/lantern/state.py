"""A sheet of two skills, whose numbers count down, and the state."""

from typing import Literal

from takumori.base.fields import choice, flag, number
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.character import Character, Resource
from takumori.systems.investigation.state import PhaseState

BLOOD = 10


class T(Catalog, prefix="lantern.sheet"):
    blood = Text("血", "Blood")
    calm = Text("平静", "Calm")


@record("lantern.Seeker")
class Seeker(Character):
    sight: int = number(Text("眼力", "Sight"), 40)
    wits: int = number(Text("機転", "Wits"), 50)
    """For whatever is not sight."""
    blood: int = number(T.blood, BLOOD)
    calm: int = number(T.calm, 50)
    bandages: int = 2
    bag: tuple[str, ...] = ()
    omens: int = 0

    @property
    def standing(self):
        return self.blood > 0

    def resources(self):
        return Resource("blood", ("血",), T.blood, self.blood), Resource("calm", ("平静",), T.calm, self.calm)

    def public(self):
        return replace(super().public(), blood=min(self.blood, 1))


@record("lantern.Settings")
class Settings:
    support_dice: bool = flag(Text("支援はダイス", "A support is a die"), True)
    special_rank: Literal["remaining"] = choice(Text("ランク", "Rank"), {"remaining": Text("残り", "Left")})
    penalties: Literal["all"] = choice(Text("ペナルティ", "Penalties"), {"all": Text("すべて", "All")})


@record("lantern.State")
class State(PhaseState[Seeker]):
    game_id = "lantern"

    settings: Settings = Settings()

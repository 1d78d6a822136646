"""A weapon on a sheet (N13, N14)."""

import re

from takumori.base.fields import flag, line, number, optional_number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.coc7.sheet.skills import BRAWL, FIGHTING, FIREARMS, SKILLS
from takumori.systems.percentile import character

THROW = "投擲"
MANOEUVRE = r"[(（](?:mnvr|マヌーバー?)[)）]"
"""How a stat block marks an attack that is one."""


@record("coc7.Weapon")
class Weapon(character.Weapon):
    text: str = line(Text("備考", "Notes"))
    impales: bool = flag(Text("貫通する武器", "Impales"))
    range: int | None = optional_number(Text("基本射程（m）", "Base range (m)"), high=9_999)
    shots: int = number(Text("1ラウンドに撃てる回数", "Shots a round"), 1, low=1, high=9)
    jammed: bool = flag(Text("故障中", "Jammed"))

    @property
    def usable(self) -> bool:
        return super().usable and not self.jammed

    @property
    def is_firearm(self) -> bool:
        """By its skill. One that has only a chance of its own, as a monster's may, goes by having a range."""
        kind = SKILLS.stem_of(SKILLS.canonical(self.skill or self.name))
        return kind == FIREARMS or (kind not in (FIGHTING, THROW) and self.range is not None)

    @property
    def is_for_melee(self) -> bool:
        return not (self.is_firearm or self.is_thrown)

    @property
    def is_thrown(self) -> bool:
        return SKILLS.canonical(self.skill or self.name) == THROW

    @property
    def is_manoeuvre(self) -> bool:
        return self.is_for_melee and bool(re.search(MANOEUVRE, self.name, re.IGNORECASE))


BARE_HANDS = Weapon(skill=BRAWL, damage="1D3+DB")

"""An enemy from a few numbers."""

from takumori.base.fields import number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.sheet.weapon import Weapon
from takumori.systems.investigation.sheets import Foe
from takumori.systems.percentile.character import Skill
from takumori.systems.percentile.skills import (
    DODGE,
)


@record
class QuickEnemy(Foe):
    dexterity: int = number(Text("DEX", "DEX"), 50)

    def build(self) -> Investigator:
        """HP is a tenth of CON and SIZ together, so CON, which a major wound calls for, is taken as half of that."""
        return Investigator(
            name=self.name,
            side="enemy",
            own_max_hp=self.hp,
            constitution=min(self.hp * 5, 999),
            dexterity=self.dexterity,
            armour=self.armour,
            horror=self.horror,
            unflinching=self.unflinching,
            skills=(Skill(DODGE, own_base=self.dodge),),
            weapons=(Weapon(own_chance=self.chance, damage=self.damage),),
        )

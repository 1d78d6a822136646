"""The numbers of an instant NPC."""

from takumori.base.records import replace
from takumori.dice.formula import roll_formula
from takumori.dice.sources import Dice
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.sheet.making import dice_of
from takumori.games.coc6.sheet.skills import CHARACTERISTICS


def rolled_person(dice: Dice) -> Investigator:
    """Characteristics as an investigator rolls them (I17), and every skill at its base."""
    rolled = {field: roll_formula(dice_of(name), dice).total for name, field in CHARACTERISTICS.items()}
    return replace(Investigator(), **rolled)  # type: ignore[arg-type]

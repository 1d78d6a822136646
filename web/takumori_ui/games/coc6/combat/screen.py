"""The combat screen."""

from functools import partial

from takumori.games.coc6.combat.attacks import TreatInTurn
from takumori.games.coc6.rules import TABLES_CALL
from takumori_ui.games.coc6.combat.attacking import blow_card, blow_dock, weapon_button
from takumori_ui.systems.percentile.combat import CombatScreen, combat_page

page = partial(combat_page, own=CombatScreen(weapon_button, blow_card, blow_dock, TreatInTurn, TABLES_CALL))

"""The combat screen."""

from functools import partial

from takumori.games.coc7.combat.attacks import Ready, TreatInTurn
from takumori.games.coc7.rules import TABLES_CALL
from takumori.games.coc7.state import State
from takumori_ui.context import UI
from takumori_ui.games.coc7.combat.answering import blow_card, blow_dock
from takumori_ui.games.coc7.combat.attacking import weapon_button
from takumori_ui.markup import Node, div
from takumori_ui.systems.percentile.combat import CombatScreen, combat_page
from takumori_ui.widgets.basics import button, labelled


def _readied(ui: UI[State]) -> Node:
    chips = [
        button(ui, c.title, Ready(c.id, not c.readied), look="chip", icon="crosshair", pressed=c.readied)
        for c in ui.state.turn_order() or ui.state.characters
        if c.standing and ui.plays(c.id) and (c.readied or any(weapon.is_firearm for weapon in c.weapons))
    ]
    return chips and labelled(
        ui.t("火器を構えている（DEX+50）", "Firearm readied (DEX +50)"), div(".chips")[chips]
    )


page = partial(
    combat_page, own=CombatScreen(weapon_button, blow_card, blow_dock, TreatInTurn, TABLES_CALL, _readied)
)

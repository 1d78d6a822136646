"""The character sheet."""

from takumori.games.coc6.character import QuickEnemy
from takumori_ui.games import Sheet
from takumori_ui.widgets.people import gauges, resource_rows

SHEET = Sheet(summary=gauges, play=resource_rows, edit=gauges, printed=gauges, quick_enemy=QuickEnemy())

"""What the game gives the screens of the 調査フェイズ."""

from takumori_ui.games.coc6.sheet.health import condition_badges, condition_chips, health_badge
from takumori_ui.games.coc6.sheet.party import party_calls
from takumori_ui.systems.investigation.edition import EditionWidgets

WIDGETS = EditionWidgets(
    condition_badges=condition_badges,
    condition_chips=lambda ui, character: [health_badge(ui, character), condition_chips(ui, character)],
    party_calls=party_calls,
)

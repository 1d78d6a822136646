"""The phases, with their items and spot scenes, in the scenario editor's outline."""

from takumori.systems.investigation.scenario import Phase
from takumori.systems.investigation.state import State
from takumori_ui.context import UI
from takumori_ui.games import OutlineEntry, OutlineGroup


def outline(ui: UI[State]) -> list[OutlineGroup]:
    return [OutlineGroup(phase.title, _entries(ui, phase)) for phase in ui.state.session.scenario.phases]


def _entries(ui: UI[State], phase: Phase) -> list[OutlineEntry]:
    route = ("session", phase.id)
    return [
        OutlineEntry(ui.t("フェイズの設定", "The phase itself"), route, "map"),
        *(
            OutlineEntry(each.title, (*route, "items", each.id), "eye-off" if each.hidden else "search")
            for each in phase.items
        ),
        *(OutlineEntry(each.title, (*route, "scenes", each.id), "clapperboard") for each in phase.scenes),
    ]

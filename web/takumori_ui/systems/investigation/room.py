"""The room's screen: the fight, or else the phase with what can be investigated."""

from takumori.engine.character import Character
from takumori.systems.investigation.board import Board, find_board
from takumori.systems.investigation.scenario import Item
from takumori.systems.investigation.state import State
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div, span
from takumori_ui.room.common import fight, headline, party
from takumori_ui.systems.investigation.common import reading, round_count, skill_names
from takumori_ui.systems.investigation.edition import widgets_of
from takumori_ui.widgets.basics import badge, card, dotted


def board(ui: UI[State]) -> Node:
    condition_badges = widgets_of(ui).condition_badges
    if ui.state.fight:
        return fight(ui, condition_badges, down=ui.t("行動不能", "Down"))
    phase = find_board(ui.state)
    if phase is None or phase.run.ended:
        return party(ui, condition_badges)
    run, scene = phase.run, phase.playing

    def line(ui: UI[State], pc: Character) -> Node:
        extra = run.extra == pc.id and badge(ui.t("追加判定", "Extra roll"), "accent", icon="sparkles")
        acted = pc.id in run.acted and badge(ui.t("行動済み", "Acted"), icon="check")
        return [extra or acted, condition_badges(ui, pc)]

    count = round_count(ui, phase)
    return [
        headline(
            ui.t("時間切れ", "Time is up") if run.time_is_up else count,
            dotted(ui.say(phase.phase.title), run.time),
        ),
        party(ui, line, lambda pc: "now" if run.extra == pc.id else "acted" if pc.id in run.acted else ""),
        card(ui.say(scene.title), reading(scene.text), tone="accent")
        if scene
        else div(".room-things")[[_item(ui, phase, item) for item in phase.pending()]],
    ]


def _item(ui: UI[State], phase: Board, item: Item) -> Node:
    new = phase.is_new(item) and badge(ui.t("新着", "New"), "good", icon="sparkles")
    rank = item.rank > 1 and badge(ui.t("残り{n}", "{n} left", n=phase.remaining(item)), "accent")
    return div[b[ui.say(item.title)], " ", new, rank, span(".hint")[skill_names(ui, item)]]

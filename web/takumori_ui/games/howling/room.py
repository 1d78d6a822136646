"""The room's screen: the battlefield and the order, or else the scene."""

from takumori.games.howling.state import State
from takumori_ui.book.scenes import scene_title
from takumori_ui.context import UI
from takumori_ui.games.howling.field import battlefield
from takumori_ui.markup import Node, div
from takumori_ui.room.common import headline, party, round_line
from takumori_ui.widgets.tracker import turn_list


def board(ui: UI[State]) -> Node:
    if ui.state.fight:
        return [round_line(ui), div(".room-field")[battlefield(ui), turn_list(ui)]]
    return [headline(scene_title(ui, ui.state.scene), ui.state.scene.name), party(ui)]

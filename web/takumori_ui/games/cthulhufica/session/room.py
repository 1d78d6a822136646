"""The room's screen: the pause, the fight, or else where the session stands and its quests."""

from takumori.games.cthulhufica.session.board import is_solved, open_quests, solvers
from takumori.games.cthulhufica.state import State
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.combat.screen import fighter_line
from takumori_ui.games.cthulhufica.session.common import check_name
from takumori_ui.games.cthulhufica.session.give_up import pause_notice
from takumori_ui.games.cthulhufica.session.play import party_tiles, where
from takumori_ui.games.cthulhufica.session.scene import about_card
from takumori_ui.markup import Node, b, div, span
from takumori_ui.room.common import fight, headline, party
from takumori_ui.widgets.basics import badge, prose


def board(ui: UI[State]) -> Node:
    state, scenario, progress = ui.state, ui.state.session.scenario, ui.state.session.progress
    if state.paused:
        return pause_notice(ui)
    if state.fight:
        return fight(ui, fighter_line)
    if progress.stage == "preplay":
        return [bool(scenario.name) and headline(scenario.name), party(ui), prose(scenario.intro)]
    scene = progress.scene
    now = about_card(ui, scene, controls=False) if scene else progress.stage == "quest" and _quests(ui)
    return [where(ui), party_tiles(ui), now]


def _quests(ui: UI[State]) -> Node:
    led = solvers(ui.state)
    done = {
        quest.key for quest in open_quests(ui.state) if quest.key in led or is_solved(ui.state, quest.key)
    }
    return div(".room-things")[
        [
            div(class_={"done": quest.key in done})[
                b[ui.say(quest.title)],
                " ",
                quest.key in done and badge(ui.t("判明", "Solved"), icon="check"),
                span(".hint")[quest.method or check_name(ui, quest)],
            ]
            for quest in sorted(open_quests(ui.state), key=lambda quest: quest.key in done)
        ]
    ]

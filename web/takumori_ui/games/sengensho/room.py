"""The room's screen: the fight, or else the party and the checks that are called."""

from takumori.games.sengensho.calls import title_of
from takumori.games.sengensho.state import Call, State
from takumori_ui.book.scenes import scene_title
from takumori_ui.context import UI
from takumori_ui.games.sengensho.called import pair_line
from takumori_ui.games.sengensho.combat import fighter_line
from takumori_ui.markup import Node, b, div, span
from takumori_ui.room.common import fight, headline, party
from takumori_ui.widgets.basics import card


def board(ui: UI[State]) -> Node:
    if ui.state.fight:
        return fight(ui, fighter_line)
    scene = ui.state.scene
    named = scene.name and headline(scene_title(ui, scene), scene.name)
    return [named, party(ui), [_call(ui, call) for call in reversed(ui.state.calls)]]


def _call(ui: UI[State], call: Call) -> Node:
    def answer(who: str) -> Node:
        attempt = ui.state.find_attempt(who, call.id)
        return div(".room-answer")[
            span(".name-line")[ui.say(ui.state.get(who).title)], b[attempt.total if attempt else "—"]
        ]

    pairs = [pair_line(ui, call, pair) for pair in call.pairs]
    return card(
        ui.say(title_of(call)), pairs, div(".room-party")[[answer(who) for who in call.who]], tone="accent"
    )

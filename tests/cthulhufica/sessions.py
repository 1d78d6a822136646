"""Sessions at known points, for the tests of the session's rules and screens.

In the sample, the right to a scene goes to pc2 (行動値 10), pc3 (9) and pc1 (6).
"""

import json

from support.play import play
from takumori.base.records import replace
from takumori.games.cthulhufica.game import GAME
from takumori.games.cthulhufica.migrations import asset_with_clauses
from takumori.games.cthulhufica.session import flow
from takumori.games.cthulhufica.session.board import party, with_progress, yet_to_lead
from takumori.games.cthulhufica.session.scenes import EndScene
from takumori.games.cthulhufica.sheet.assets import Asset
from takumori.saves.codec import decode


def flat_asset(id="", **fields):
    """An asset as format 2 stored it, with a field for each number. So a test of one tests the migration too."""
    return decode(asset_with_clauses(json.loads(json.dumps({"id": id, **fields}))), Asset)


def sample(language="ja"):
    return GAME.sample(language)[1]


def ones(state):
    return [1, 1] * len(party(state))


def begun(state=None):
    state = state or sample()
    return play(state, flow.Begin(), *ones(state))


def opened(state=None):
    state = begun(state)
    for pc in yet_to_lead(state):
        state = play(play(state, flow.PlayOpening(pc.id)), EndScene())
    return state


def questing(state=None):
    """Cycle 1, with 38%, 42% and 35% collapse."""
    state = opened(state)
    return play(state, flow.NextCycle(), *ones(state))


def in_scene(who="pc2", about="quest:sleepers", state=None, **options):
    """The others are counted as having led, so that `who` has the right."""
    state = state or questing()
    others = tuple(pc.id for pc in party(state) if pc.id != who)
    return play(with_progress(state, led=others), flow.LeadScene(who, about, **options))


def progress(state):
    return state.session.progress


def collapses(state):
    return [pc.collapse for pc in state.pcs]


def with_scenario(state, **changes):
    session = state.session
    return replace(state, session=replace(session, scenario=replace(session.scenario, **changes)))

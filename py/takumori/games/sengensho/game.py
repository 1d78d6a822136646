"""千幻抄, as the table sees it."""

from takumori.base.records import replace
from takumori.engine import tracker
from takumori.engine.commands import Step
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.game import Game
from takumori.games.sengensho import attempts, battle, calls, contests
from takumori.games.sengensho.character import Hero
from takumori.games.sengensho.ending import ENDING
from takumori.games.sengensho.state import ACTIVE, OWN, PASSIVE, SECRET, Contest, Defender, State
from takumori.games.sengensho.summons import summons
from takumori.systems.common import COMMON_FEATURES
from takumori.systems.scenes import flow as scenes


def _among(contest: Contest | None, ids: set[str]) -> Contest | None:
    if contest is None or contest.actor not in ids:
        return None
    defenders = tuple(each for each in contest.defenders if each.id in ids)
    return replace(contest, defenders=defenders) if defenders else None


def _tidy(state: State, step: Step) -> State:
    """Drop what belonged to a deleted character, a closed call or a finished contest."""
    ids = {hero.id for hero in state.characters}
    asked = (replace(call, who=tuple(who for who in call.who if who in ids)) for call in state.calls)
    kept = tuple(call for call in asked if call.who)
    contest = _among(state.contest, ids)
    places = {OWN, SECRET, *(call.id for call in kept), *((ACTIVE, PASSIVE) if contest else ())}
    tidy = replace(
        state,
        calls=kept,
        contest=contest,
        attempts=tuple(each for each in state.attempts if each.who in ids and each.place in places),
        holds=tuple(hold for hold in state.holds if {hold.actor, hold.who} <= ids),
    )
    return state if tidy == state else tidy


def _player_view(state: State, view: State, viewer: Viewer) -> State:
    shown = {hero.id for hero in view.characters}
    known = tuple(filter(None, (calls.public(call, shown) for call in state.calls)))
    if contest := _among(state.contest, shown):
        defenders = tuple(
            each if state.get(each.id).is_open else Defender(each.id, each.yielded, each.covers)
            for each in contest.defenders
        )
        damage = contest.damage if state.get(contest.actor).is_open else ""
        contest = replace(contest, defenders=defenders, damage=damage)
    # An NPC's own last roll may be from before it appeared.
    places = {*(call.id for call in known), *((ACTIVE, PASSIVE) if contest else ())}
    rolled = (e for e in state.attempts if e.place in places or (e.place == OWN and state.get(e.who).is_open))
    return replace(
        view,
        calls=known,
        contest=contest,
        attempts=tuple(filter(None, (attempts.public(each, state.get(each.who)) for each in rolled))),
        holds=tuple(hold for hold in state.holds if {hold.actor, hold.who} <= shown),
    )


GAME = Game(
    State,
    Hero,
    features=(
        *COMMON_FEATURES,
        Feature(commands=(scenes.BeginScene,), after_command=_tidy, player_view=_player_view),
        scenes.FEATURE,
        attempts.FEATURE,
        calls.FEATURE,
        contests.FEATURE,
        battle.FEATURE,
        tracker.PIN_TURN,
        ENDING,
    ),
    summons=summons,
)

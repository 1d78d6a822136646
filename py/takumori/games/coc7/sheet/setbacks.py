"""Which failures stay open to a push or to 幸運 (N7, N8), and for how long."""

from takumori.base.records import replace
from takumori.dice.result import Roll
from takumori.engine.commands import Step
from takumori.engine.events import EVERYONE, Viewer
from takumori.games.coc7.check import Percentile
from takumori.games.coc7.levels import Level
from takumori.games.coc7.sheet import luck
from takumori.games.coc7.sheet.skills import FIGHTING, FIREARMS, SKILLS
from takumori.games.coc7.state import Aim, Setback, State
from takumori.systems.investigation.board import find_board
from takumori.systems.percentile.skills import DODGE, LUCK

PHASE_AIMS = ("investigate", "support")
_NEVER_PUSHED = (FIGHTING, FIREARMS, DODGE)


def setback_of(state: State, who: str) -> Setback | None:
    return next((each for each in state.setbacks if each.who == who), None)


def without_setback(state: State, who: str) -> State:
    return replace(state, setbacks=tuple(each for each in state.setbacks if each.who != who))


def note_failure(
    state: State,
    who: str,
    skill: str,
    check: Percentile,
    roll: Roll,
    aim: Aim = "",
    on: str = "",
    *,
    needs: Level = Level.REGULAR,
    is_attack: bool = False,
    rival_tick: str = "",
) -> State:
    """In place of the PC's last one. `needs` is the level that would have done."""
    face, name = roll.total or 0, SKILLS.canonical(SKILLS.unadjusted(skill))
    state = without_setback(state, who)
    if check.level(face) >= needs or roll.fumble or name == LUCK or not state.get(who).is_open:
        return state
    may_push = aim in ("", "treat") and not is_attack and SKILLS.stem_of(name) not in _NEVER_PUSHED
    price = (luck.price(check, face, needs) or 0) if state.settings.luck == "spent" else 0
    if not may_push and not 0 < price <= state.get(who).luck:
        return state
    board = find_board(state)
    in_round = board.run.round if board and aim in PHASE_AIMS else 0
    noted = Setback(
        who, skill, face, check.target or 0, check.bonus, check.difficulty, may_push, price, aim, on, in_round
    )
    return replace(state, setbacks=(*state.setbacks, replace(noted, rival_tick=rival_tick)))


def _still_matters(state: State, setback: Setback) -> bool:
    pc = state.find(setback.who)
    if not (pc and pc.is_open):
        return False
    if setback.aim in ("stay_up", "hold_on"):
        return pc.dead if setback.aim == "hold_on" else pc.stunned and pc.hp > 0 and not pc.dead
    if not pc.standing:
        return False
    if setback.aim not in PHASE_AIMS:
        return not setback.on or ((other := state.find(setback.on)) is not None and not other.hidden)
    board = find_board(state)
    if board is None or board.run.ended or board.run.round != setback.round or pc.id not in board.party:
        return False
    if setback.aim == "support":
        return setback.on in board.party
    return any(item.id == setback.on for item in board.pending())


def after_command(state: State, step: Step) -> State:
    """One lapses with the PC's next open check. To lapse with a secret one would give that away."""
    if not state.setbacks:
        return state
    checks = (e for e in step.events if e.who and e.audience is EVERYONE and not step.is_secret)
    latest = {e.who[0]: e.roll.total for e in checks if e.roll and e.roll.success is not None}
    kept = (s for s in state.setbacks if latest.get(s.who, s.face) == s.face and _still_matters(state, s))
    # A rival who has rolled since may have earned their tick again.
    kept = (replace(s, rival_tick="") if s.on in latest and s.who not in latest else s for s in kept)
    return replace(state, setbacks=tuple(kept))


def player_view(state: State, view: State, viewer: Viewer) -> State:
    return replace(view, setbacks=tuple(each for each in state.setbacks if state.plays(viewer, each.who)))

"""What comes of a blow once both sides have rolled: the 幸運 that would turn it (N8), and its damage (N13)."""

from typing import NamedTuple

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.formula import formula_maximum, parse_formula
from takumori.engine.commands import Command, Step
from takumori.engine.events import Viewer
from takumori.engine.world import Missing
from takumori.games.coc7.check import Percentile
from takumori.games.coc7.combat.exchange import Upshot, upshot
from takumori.games.coc7.combat.model import Blow, Effort
from takumori.games.coc7.combat.wounds import wound
from takumori.games.coc7.levels import Level
from takumori.games.coc7.sheet.luck import price, spend
from takumori.games.coc7.state import State
from takumori.systems.percentile import character, fights
from takumori.systems.percentile.rolls import T as Rolls
from takumori.systems.percentile.rolls import roll_as

_NOT_FOR_SALE = Text("幸運ではその結果にできません。", "Luck cannot buy that.")


class T(Catalog, prefix="coc7.landing"):
    extreme = Text("最大ダメージ", "Maximum damage")
    unrolled = Text(
        "{who}の攻撃が{target}に命中した。ダメージや効果はKPが決めます。",
        "{who} hits {target}. The KP says what it does.",
    )
    missed = Text("{who}の攻撃は外れた。", "{who}’s attack misses.")
    held = Text(
        "{who}の{target}へのマヌーバーが決まった。効果はKPが決めます。",
        "{who}’s manoeuvre on {target} succeeds. The KP says what it does.",
    )


class LuckOffer(NamedTuple):
    level: int
    points: int
    upshot: Upshot
    extreme: bool


def blow_of(state: State) -> Blow:
    if state.blow is None:
        raise Missing
    return state.blow


def is_extreme(attack: Effort) -> bool:
    """Where only an extreme success hits at all, it takes a critical."""
    needed = Level.CRITICAL if attack.difficulty in ("e", "c") else Level.EXTREME
    return attack.move != "manoeuvre" and attack.level >= needed


def _outcome(blow: Blow) -> tuple[Upshot, bool]:
    answer = blow.answer or Effort(blow.target, "none")
    result = upshot(blow.attack.level, answer.move, answer.level)
    return result, result == Upshot.HIT and is_extreme(blow.attack)


def _effort_of(blow: Blow, who: str) -> Effort:
    return blow.answer if blow.answer and who == blow.target else blow.attack


def _with_effort(blow: Blow, made: Effort) -> Blow:
    return replace(blow, answer=made) if made.who == blow.target else replace(blow, attack=made)


def _check(made: Effort) -> Percentile:
    return Percentile(made.value, 0, made.difficulty)


def offers(state: State, blow: Blow, who: str) -> list[LuckOffer]:
    """The cheapest way that one side can afford to each better outcome."""
    made, buyer = _effort_of(blow, who), state.get(who)
    if state.settings.luck != "spent" or not (buyer.is_pc and made.face):
        return []
    found = {_outcome(blow): LuckOffer(0, 0, *_outcome(blow))}
    for level in (Level.REGULAR, Level.HARD, Level.EXTREME):
        if (points := price(_check(made), made.face, level)) and points <= buyer.luck:
            reached = int(_check(made).level(made.face - points))
            outcome = _outcome(_with_effort(blow, replace(made, level=reached)))
            found.setdefault(outcome, LuckOffer(reached, points, *outcome))
    return list(found.values())[1:]


def resolve(state: State, step: Step, blow: Blow) -> State:
    """It waits only for one whose 幸運 could change who is hit. More damage alone is not worth a tap on every hit."""
    result, extreme = _outcome(blow)
    for who in (blow.attack.who, blow.target):
        if any(offer.upshot != result for offer in offers(state, blow, who)):
            return replace(state, blow=replace(blow, buyer=who))
    if result == Upshot.HIT:
        state = _land(state, step, blow.attack, blow.target, extreme=extreme)
    elif result == Upshot.COUNTERED:
        state = _land(state, step, _effort_of(blow, blow.target), blow.attack.who, extreme=False)
    elif blow.attack.level >= Level.REGULAR:
        step.log(fights.T.avoided, who=state.get(blow.target))
    elif blow.attack.move != "none":
        with step.about(state.get(blow.target)):
            step.log(T.missed, who=state.get(blow.attack.who))
    return _settled(state, blow)


def _land(state: State, step: Step, made: Effort, on: str, *, extreme: bool) -> State:
    winner, loser = state.get(made.who), state.get(on)
    if made.move == "manoeuvre":
        step.log(T.held, who=winner, target=loser)
    elif not made.damage:
        step.log(T.unrolled, who=winner, target=loser)
    if not made.damage:
        return state
    formula, label = made.damage, Rolls.damage
    if extreme:
        formula, label = str(formula_maximum(formula)), T.extreme
        if made.impale:
            formula, label = f"{formula}+({made.impale})", fights.T.impale
    rolled = roll_as(step, winner, label, parse_formula(formula), secret=loser.hidden)
    return wound(state, step, on, rolled.total or 0)


def _settled(state: State, blow: Blow) -> State:
    state = replace(state, blow=None)
    return fights.acted(state, blow.attack.who) if blow.ends_turn else state


@record
class BuyLevel(Command[State], wire_name="coc7.BuyLevel"):
    """One of the `offers`, or with no level none of them. Each side decides once."""

    level: int = 0

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return state.plays(viewer, blow_of(state).buyer)

    def stale_if_changed(self, view: State) -> object:
        return view.round, view.blow

    def _points(self, state: State) -> int:
        blow = blow_of(state)
        return next((each.points for each in offers(state, blow, blow.buyer) if each.level == self.level), 0)

    def refusal(self, state: State) -> Text | None:
        return None if blow_of(state).buyer and (not self.level or self._points(state)) else _NOT_FOR_SALE

    def run(self, state: State, step: Step) -> State:
        blow, points = blow_of(state), self._points(state)
        made = _effort_of(blow, blow.buyer)
        if points:
            label = state.skills.label(made.name) or character.T.attack
            with step.concealed(when=state.get(blow.target).hidden):
                state, _ = spend(state, step, made.who, label, _check(made), made.face, points)
        return resolve(state, step, _with_effort(blow, replace(made, level=self.level or made.level, face=0)))


@record
class CancelBlow(Command[State], wire_name="coc7.CancelBlow"):
    """The KP's call that nothing comes of it."""

    def refusal(self, state: State) -> Text | None:
        blow_of(state)
        return None

    def run(self, state: State, step: Step) -> State:
        blow = blow_of(state)
        step.log(fights.T.harmless, who=state.get(blow.target))
        return _settled(state, blow)

"""Opposed rolls (N9)."""

from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from takumori.base.fields import number
from takumori.base.records import record
from takumori.base.text import Catalog, Text
from takumori.dice.result import Roll
from takumori.engine.commands import Step
from takumori.engine.events import GM_ONLY, Viewer
from takumori.engine.features import Feature
from takumori.engine.rolling import outcome_of
from takumori.games.coc7.chances import levels_of
from takumori.games.coc7.check import Percentile
from takumori.games.coc7.levels import Level
from takumori.games.coc7.sheet.rolls import RollSkill, bonus_field
from takumori.games.coc7.sheet.setbacks import note_failure
from takumori.games.coc7.state import State
from takumori.systems.percentile.rolls import OwnCommand
from takumori.systems.percentile.rolls import T as Rolls

_NO_RIVAL = Text("自分とは対抗できません。", "Choose someone else to oppose.")


class T(Catalog, prefix="coc7.opposed"):
    against = Text("相手（{value}）", "The opposition ({value})")
    unnamed = Text("相手", "Opponent")
    wins = Text("対抗ロールは{who}の勝ち。", "{who} wins the opposed roll.")
    loses = Text("{who}は対抗ロールに負けた。", "{who} loses the opposed roll.")
    tie = Text(
        "対抗ロールは引き分け。どうなるかはKPが決める。", "The opposed roll is a tie, for the KP to settle."
    )


class Contest(NamedTuple):
    """The chances of the first side."""

    win: Fraction
    tie: Fraction


def _rank(check: Percentile, face: int) -> tuple[Level, int]:
    return check.level(face), check.target or 0


@lru_cache(maxsize=64)
def contest(first: Percentile, second: Percentile) -> Contest:
    win = tie = Fraction(0)
    for (ours, chance), (theirs, other) in product(levels_of(first).items(), levels_of(second).items()):
        a, b = (ours, first.target or 0), (theirs, second.target or 0)
        win += chance * other * (a > b)
        tie += chance * other * (a == b)
    return Contest(win, tie)


def _new_tick(state: State, winner: RollSkill) -> str:
    """The skill that a win is about to tick for the first time, if any."""
    pc = state.find(winner.who)
    if not (pc and pc.is_open):
        return ""
    return next((name for name in pc.may_grow([winner.name]) if not pc.skill(name).ticked), "")


@record
class Oppose(OwnCommand, wire_name="coc7.Oppose"):
    """Against the `rival`'s own skill, or with no rival against a number that the KP has named."""

    name: str
    against: int = number(Text("相手の値", "The opposing value"), 50)
    rival: str = ""
    rival_skill: str = ""
    bonus: int = bonus_field()
    rival_bonus: int = bonus_field()
    secret: bool = False
    modifier: int = number(Rolls.modifier, low=-200, high=200)

    def open_to(self, state: State, viewer: Viewer) -> bool:
        """A player rolls for nobody whom they do not play, and the odds would tell them an NPC's number."""
        own = super().open_to(state, viewer) and not self.secret
        return own and (not self.rival or state.plays(viewer, self.rival))

    @property
    def _own(self) -> RollSkill:
        return RollSkill(self.who, self.name, self.modifier, bonus=self.bonus)

    @property
    def _theirs(self) -> RollSkill:
        return RollSkill(self.rival, self.rival_skill or self.name, bonus=self.rival_bonus)

    def refusal(self, state: State) -> Text | None:
        if self.rival == self.who:
            return _NO_RIVAL
        return self._own.refusal(state) or (self._theirs.refusal(state) if self.rival else None)

    def checks(self, state: State) -> tuple[Percentile, Percentile]:
        against = self._theirs.target(state, self._theirs.name) if self.rival else self.against
        return Percentile(self._own.target(state, self.name), self.bonus), Percentile(
            against, self.rival_bonus
        )

    def _opposition(self, state: State, step: Step, check: Percentile) -> tuple[State, Roll]:
        if self.rival:
            return self._theirs.use(state, step)
        # The number is usually an NPC's, from the scenario's text.
        label, roll = T.against(value=self.against), check.roll(step.dice_for(T.unnamed))
        step.log(label, roll=roll, audience=GM_ONLY, otherwise=T.unnamed, otherwise_roll=outcome_of(roll))
        return state, roll

    def run(self, state: State, step: Step) -> State:
        ours, theirs = self.checks(state)
        unseen = self.secret or any(
            each.hidden for each in map(state.get, filter(None, (self.who, self.rival)))
        )
        with step.secret_roll(when=unseen):
            state, first = self._own.use(state, step)
            state, second = self._opposition(state, step, theirs)
            sides = [(self._own, ours, first), (self._theirs, theirs, second)]
            loser, winner = sorted(sides, key=lambda side: _rank(side[1], side[2].total or 0))
            (command, check, roll), (level, value) = loser, _rank(winner[1], winner[2].total or 0)
            if _rank(check, roll.total or 0) == (level, value):
                step.log(T.tie)
            elif winner[0].who:
                step.log(T.wins, who=state.get(winner[0].who))
            else:
                step.log(T.loses, who=state.get(self.who))
        needs = level + ((check.target or 0) <= value)
        if unseen or not command.who or needs >= Level.CRITICAL:
            return state
        tick = _new_tick(state, winner[0])
        on = winner[0].who if tick else ""
        return note_failure(
            state, command.who, command.name, check, roll, "oppose", on, needs=Level(needs), rival_tick=tick
        )


FEATURE = Feature[State](commands=(Oppose,))

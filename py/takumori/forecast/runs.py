"""Running trials, a move at a time, so that a page can stay responsive."""

from collections.abc import Generator, Iterator
from math import ceil, floor
from random import Random
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from takumori.base.errors import Error
from takumori.base.text import Language, Param, Text
from takumori.dice.sources import Dice, RandomDice
from takumori.engine.commands import AnyCommand
from takumori.engine.game import Game
from takumori.engine.registry import NAMES, part_of
from takumori.forecast.estimates import Counts, Estimate, Facts
from takumori.scenario.ready_made import AddReadyMade, stand_ins

TRIALS = 2400
"""Enough for ±2 points on any chance. Fixed beforehand, since stopping on a good-looking interval would bias it."""
MOVE_LIMIT = 5000
_FEWEST = 50
"""Trials before a verdict. It is asked for again and again, and a short lucky streak would often fool it."""

SUCCESS, CUT_OFF = "success", "cut off"

Trial: TypeAlias = Generator[AnyCommand, Any, Facts]
"""One trial: it yields each command, is sent the state that follows, and returns what it measured."""

_NO_FORECAST = Text("予測できるのは、{games}の卓です。", "Forecasts are for tables of {games}.")
_STUCK = Text(
    "予測は「{place}」で止まりました。実際の卓でも同じところで止まるので、データを直してください。{cause}",
    "The forecast stopped at “{place}”, as real play would. Mend its data. {cause}",
)
_STAND_INS = Text(
    "卓にPCがいないので、作成済みPC（{who}）で予測します。",
    "The table has no PCs, so ready-made ones play: {who}.",
)
_CUT_OFF = Text("決着がつかず打ち切り", "Cut off without an end")
_CUT_OFF_NOTE = Text(
    "打ち切った試行は、成功に数えていません。", "A trial that was cut off does not count as a success."
)
_TOO_EARLY = Text("まだ試行が少なく、何とも言えません。", "It is too early to say.")
_VERDICT = Text("{goal}見込みは{outlook}、{advice}。", "{goal} is {outlook}: {advice}.")
_OUTLOOKS = {
    "sure": Text("とても高く", "very likely"),
    "likely": Text("高く", "likely"),
    "even": Text("五分五分で", "a toss-up"),
    "over half": Text("五分以上で", "more likely than not"),
    "under half": Text("五分以下で", "no better than even"),
    "unlikely": Text("低く", "unlikely"),
    "remote": Text("とても低く", "very unlikely"),
}


class ForecastRow(NamedTuple):
    label: Param
    estimate: Estimate
    kind: Literal["chance", "mean"] = "chance"
    marked: bool = False

    def figures(self) -> tuple[str, str]:
        """The value and its interval, rounded outwards."""
        value, low, high = self.estimate
        if self.kind == "mean":
            return f"{value:.1f}", f"{floor(low * 10) / 10:.1f}–{ceil(high * 10) / 10:.1f}"
        shown = "<1%" if 0 < value < 0.005 else ">99%" if 0.995 <= value < 1 else f"{value:.0%}"
        return shown, f"{floor(low * 100)}–{ceil(high * 100)}%"


class ForecastSection(NamedTuple):
    key: str
    title: Text
    rows: tuple[ForecastRow, ...]
    note: Text | None = None
    folded: bool = False
    """Detail that a screen shows on request."""


class ForecastQuestion(NamedTuple):
    from_start: bool = False
    part: str = ""
    """One of the model's `parts`: which phase, or how enemies pick their targets."""
    wanted: int = 80
    """The chance, in per cent, for which to suggest a round limit."""
    fighters: tuple[str, ...] | None = None
    """Who takes part in a fight that has yet to start, if not the usual line-up."""
    party: int | None = None
    """At a table without PCs, how many ready-made ones stand in, if not all."""
    language: Language = "ja"
    """Of their names."""


class ForecastModel(Protocol):
    """What a manifest's `forecaster` makes. That raises `Error` if there is nothing to forecast."""

    start: Any
    headline: Text
    goal: Text
    """Success, as the verdict begins: 「PCが勝つ」, “A win for the PCs”."""
    subject: Text
    """What is played and from where, which is not always what was asked: a finished phase starts again."""
    policy: tuple[Text, ...]
    ignores: tuple[Text, ...]
    parts_label: Text
    parts: dict[str, Param]
    part: str

    def play(self) -> Trial: ...

    def place(self, state: Any, command: AnyCommand) -> Param:
        """Where to look for the mistyped dice that made this command fail."""

    def advice(self, counts: Counts, question: ForecastQuestion) -> Text | None:
        """How the verdict ends: what the GM might do. None until the intervals, and not only the values, bear it out."""

    def sections(self, counts: Counts, question: ForecastQuestion) -> list[ForecastSection]: ...


def has_forecast(game_id: str) -> bool:
    return bool(part_of(game_id, "forecaster"))


class Forecast:
    """The same state, question and seed always give the same counts."""

    def __init__(self, game: Game[Any], state: Any, question: ForecastQuestion, seed: int) -> None:
        if not (forecaster := part_of(game.id, "forecaster")):
            raise Error(_NO_FORECAST(games=tuple(NAMES[each] for each in NAMES if has_forecast(each))))
        self.game, self.question, self.seed = game, question, seed
        party = stand_ins(state, question.language)[: question.party]
        for pick in (AddReadyMade(each.id, question.language) for each in party):
            state = state if pick.refusal(state) else prepared(game, state, pick)
        self.stand_ins = _STAND_INS(who=tuple(pc.full_title for pc in state.pcs)) if party else None
        """Says who plays, if they are not the table's."""
        if party and question.fighters is not None:
            question = question._replace(fighters=(*question.fighters, *(pc.id for pc in state.pcs)))
        self.model: ForecastModel = forecaster(state, question)
        self.counts = Counts()

    @property
    def success(self) -> Estimate:
        return self.counts.chance(SUCCESS)

    def verdict(self) -> Text:
        """One sentence to act on, which says no more than the trials so far support."""
        outlook = self.counts.trials >= _FEWEST and self.success.outlook
        if outlook and (advice := self.model.advice(self.counts, self.question)):
            return _VERDICT(goal=self.model.goal, outlook=_OUTLOOKS[outlook], advice=advice)
        return _TOO_EARLY

    def sections(self) -> list[ForecastSection]:
        sections = self.model.sections(self.counts, self.question)
        if (cut_off := self.counts.chance(CUT_OFF)).value:
            sections.insert(
                0, ForecastSection(CUT_OFF, _CUT_OFF, (ForecastRow(_CUT_OFF, cut_off),), _CUT_OFF_NOTE)
            )
        return sections

    def moves(self, trials: int = TRIALS) -> Iterator[None]:
        """Yields after every move. Stop at any time: `counts` holds the whole trials so far."""
        dice = RandomDice(Random(self.seed))
        for _ in range(trials):
            yield from self._trial(dice)
            yield

    def _trial(self, dice: Dice) -> Iterator[None]:
        play, state, apply = self.model.play(), self.model.start, self.game.apply
        try:
            command = next(play)
            for _ in range(MOVE_LIMIT):
                try:
                    state = apply(state, command, dice, silent=True)[0]
                except Error as error:
                    raise Error(_STUCK(place=self.model.place(state, command), cause=error.text)) from error
                yield
                command = play.send(state)
        except StopIteration as end:
            self.counts.add(end.value)
        else:
            self.counts.add({CUT_OFF: True})


def counted(ja: str, one: str, many: str, n: int) -> Text:
    """A text with the number `{n}`, which English words differently for one."""
    return Text(ja, one if n == 1 else many)(n=n)


def prepared(game: Game[Any], state: Any, *commands: AnyCommand) -> Any:
    """The state after commands that roll no dice of any consequence."""
    for command in commands:
        state = game.apply(state, command, RandomDice(Random(0)), silent=True)[0]
    return state

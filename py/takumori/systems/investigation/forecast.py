"""An investigation phase.

The policy never looks at the clock, so one run with the limit lifted answers for every round limit at once.
"""

from collections.abc import Hashable, Iterator
from itertools import cycle
from math import ceil
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.effects.clauses import Qualified
from takumori.engine.character import Character
from takumori.engine.commands import AnyCommand
from takumori.engine.game import load_game
from takumori.engine.tracker import EndFight
from takumori.forecast.estimates import Counts, Estimate
from takumori.forecast.runs import (
    SUCCESS,
    ForecastQuestion,
    ForecastRow,
    ForecastSection,
    Trial,
    counted,
    prepared,
)
from takumori.systems.investigation.actions import DeclineExtra, Investigate, Support, support_skills_left
from takumori.systems.investigation.board import Board, board_of, find_board, party_of, with_run
from takumori.systems.investigation.chances import best_first, holds, plain_chance
from takumori.systems.investigation.flow import (
    Cast,
    EndRound,
    EndScene,
    Restart,
    SpringTraps,
    StartPhase,
    StartScene,
)
from takumori.systems.investigation.offers import TakeOffer, waiting
from takumori.systems.investigation.scenario import (
    ROUND_LIMIT,
    Afflict,
    Item,
    Phase,
    Reveal,
    Unlock,
    is_switch,
)
from takumori.systems.investigation.state import PhaseState, State
from takumori.systems.investigation.wording import T as Words
from takumori.systems.investigation.wording import effect_text, modifier_text, points

POOR_CHANCE = 20
EXTRA_ROUNDS = 6
_BARS = 12
_SETTLED = 0.025
"""A margin that a finished forecast is always within."""

_NO_PHASE = Text(
    "予測できるのは調査フェイズだけです。この卓には、調査フェイズがありません。",
    "Only an investigation phase can be forecast, and this table has none.",
)
_NO_ITEMS = Text("どのフェイズにも、まだ調査項目がありません。", "No phase has any items yet.")
_TAKEN = Text(
    "KPの判断を待つ効果のうち、次のものは適用すると仮定します（択一なら最初のもの）：{offers}。",
    "The KP is assumed to take these offers, or the first of a choice: {offers}.",
)
_ON = Text("オンのスイッチは数えます：{offers}。", "These switches are on, and count: {offers}.")
_LEFT = Text(
    "次のものは、これから適用されることも、オンにされることもないと仮定します：{offers}。",
    "Nobody is assumed to take or switch on these offers from here on: {offers}.",
)
_BY_ROUND = Text("第{n}ラウンドまで", "By round {n}")


class Forecaster:
    parts_label = Text("フェイズ", "Phase")
    policy: tuple[Text, ...] = (
        Text(
            "いちばん成功率の高い探索者・項目・技能の組から振ります。追加判定は必ず振ります。",
            "The best pairing of investigator, item and skill rolls first. Every extra roll is taken.",
        ),
        Text(
            "最良でも20%未満の探索者は、先にほかの探索者を支援します。",
            "An investigator whose best chance is under 20% first supports someone else.",
        ),
        Text(
            "スポットシーンは、選べるようになり次第すべて行います。空いている配役は、並び順で埋めます。",
            "Every spot scene is played as soon as it is on offer. Empty slots are filled in party order.",
        ),
    )
    ignores: tuple[Text, ...] = (
        Text(
            "文章だけの効果と制限、シーン中の戦闘、狂気の影響は考えません。",
            "Free-text effects and restrictions, fights in scenes and the effects of insanity are ignored.",
        ),
        Text(
            "シートはいまの値を使います。やり直すフェイズでは、HP・MP・正気度をその開始時に戻し、前のフェイズの修正と、そのフェイズ自身が与えた状態を持ち越しません。",
            "Sheets are taken as they stand now. A phase played afresh starts from the HP, MP and SAN that it found, "
            "and inherits no modifiers, nor the statuses that it gave.",
        ),
    )

    def __init__(self, state: PhaseState[Any], question: ForecastQuestion) -> None:
        phases = state.session.scenario.phases
        self.parts: dict[str, Param] = {phase.id: phase.title for phase in phases if phase.items}
        if not self.parts:
            raise Error(_NO_ITEMS if phases else _NO_PHASE)
        state, under_way = _started(state, question, list(self.parts))
        board = board_of(state)
        self.subject = _subject(board, under_way=under_way)
        self.phase, self.part, self.limit = board.phase, board.phase.id, board.run.limit
        self.first = board.run.round
        self.horizon = min(self.limit + max(EXTRA_ROUNDS, self.limit), ROUND_LIMIT)
        self.start = with_run(state, limit=self.horizon)
        self.headline = Text("{rounds}で、全項目を調べきる確率", "Every item is opened in {rounds}")(
            rounds=_rounds(self.limit)
        )
        self.goal = Text("{rounds}で調べきる", "Opening every item in {rounds}")(rounds=_rounds(self.limit))
        self.ignores = (*self.ignores, *_assumed(board), *state.edition.left_out_of_forecasts(state))
        modifiers = (*self.phase.modifiers, *(each for item in self.phase.items for each in item.modifiers))
        self._conditions = [each.when for each in modifiers if each.when.kind != "none"]
        self._rankings: dict[Hashable, list[tuple[int, Item, str]]] = {}

    def play(self) -> Trial:
        state, facts = self.start, dict[Hashable, int]()
        while True:
            board = board_of(state)
            command = _scene_move(board)
            if command is None:
                if ("owed", board.run.passed) not in facts:
                    facts["owed", board.run.passed] = len(board.unsettled())
                if board.run.time_is_up or all(map(board.is_open, self.phase.items)):
                    break
                command = self._action(board)
            state = yield command
        for number in range(board.run.passed + 1, self.limit + 2):
            facts["owed", number] = len(board.unsettled())
        rounds = {item.id: board.lead(item).round for item in self.phase.items if board.is_open(item)}
        facts |= {("item", item_id): number for item_id, number in rounds.items()}
        if len(rounds) == len(self.phase.items):
            facts["all"] = max(rounds.values())
        facts[SUCCESS] = facts.get("all", self.horizon + 1) <= self.limit
        return facts

    def _action(self, board: Board) -> AnyCommand:
        extra = board.run.extra
        ready = [board.party[extra]] if extra else board.ready()
        best = {c.id: choice for c in ready if (choice := self._best_roll(board, c))}
        leader = max(best, key=lambda who: best[who][0], default=None)
        if leader is None:
            return DeclineExtra(extra) if extra else EndRound()
        if not extra:
            for helper in ready:
                if helper.id != leader and best.get(helper.id, (0,))[0] < POOR_CHANCE:
                    needy = min(
                        (who for who in best if best[who][0] >= POOR_CHANCE),
                        key=lambda who: best[who][0],
                        default=leader,
                    )
                    if skills := support_skills_left(board, helper.id):
                        return Support(
                            helper.id,
                            needy,
                            max(skills, key=lambda skill: plain_chance(board.state, helper, skill).target),
                        )
        _, item, skill = best[leader]
        return Investigate(leader, item.id, skill)

    def _best_roll(self, board: Board, character: Character) -> tuple[int, Item, str] | None:
        who = character.id
        boons = tuple([boon.effect for boon in board.state.session.progress.boons if boon.who == who])
        conditions = (*self._conditions, *[boon.when for boon in boons if boon.when.kind != "none"])
        met = tuple([holds(board.state, when, character) for when in conditions])
        key = (
            who,
            len(board.supporters(who)),
            boons,
            character.statuses,
            board.state.session.progress.lessons,
            met,
            board.run.switched,
        )
        if (ranking := self._rankings.get(key)) is None:
            firsts = ((item, best_first(board, character, item)[:1]) for item in self.phase.items)
            ranking = [
                (chance.target, item, chance.skill)
                for item, first in firsts
                for chance in first
                if chance.target > 0
            ]
            ranking = self._rankings[key] = sorted(ranking, key=lambda choice: -choice[0])
        for choice in ranking:
            item = choice[1]
            if not board.is_open(item) and board.is_shown(item) and not board.restriction(who, item):
                return choice
        return None

    def place(self, state: State, command: AnyCommand) -> Param:
        board = board_of(state)
        if isinstance(command, Investigate):
            return board.item(command.item).title
        if isinstance(command, SpringTraps):
            return tuple(item.title for item in board.armed())
        scene = board.scene(command.scene) if isinstance(command, StartScene) else board.playing
        return (scene or board.phase).title

    def _enough(self, counts: Counts, wanted: int) -> int | None:
        """The lowest limit whose whole interval has the wanted chance."""
        limits = range(self.first, self.horizon + 1)
        return next((n for n in limits if counts.within("all", 0, n).low * 100 >= wanted), None)

    def advice(self, counts: Counts, question: ForecastQuestion) -> Text | None:
        closed = [item for item in self.phase.items if not board_of(self.start).is_open(item)]
        if not closed:
            return Text("残っている項目はありません", "none is left to open")
        wanted, now, at_best = question.wanted, counts.chance(SUCCESS), counts.chance("all")
        if now.low * 100 >= wanted:
            return Text("制限はこのままで足ります", "the limit can stay as it is")
        if enough := self._enough(counts, wanted):
            if now.high * 100 >= wanted:
                text = Text("余裕を持たせるなら制限は{n}です", "allow {n} to be on the safe side")
                return text(n=_rounds(enough))
            text = Text("制限を{n}にすれば{wanted}%以上になります", "allow {n} for {wanted}% or better")
            return text(n=_rounds(enough), wanted=wanted)
        if at_best.high * 100 >= wanted and at_best.margin > _SETTLED:
            return None
        hardest = min(closed, key=lambda item: counts.chance(("item", item.id)).value)
        return Text(
            "制限を延ばすより、まず「{item}」を調べやすくしてください",
            "make “{item}” easier to open before you add rounds",
        )(item=hardest.title)

    def sections(self, counts: Counts, question: ForecastQuestion) -> list[ForecastSection]:
        def by_round(key: Hashable, number: int) -> Estimate:
            return counts.within(key, 0, number)

        limit, items = self.limit, self.phase.items
        limits = range(self.first, self.horizon + 1)
        enough = self._enough(counts, question.wanted)
        near = [n for n in (limit - 1, limit, limit + 1) if n in limits]

        def shown(last: int) -> list[int]:
            """A long phase is sampled, keeping the rounds that matter."""
            every = range(self.first, min(last, self.horizon) + 1)
            stride = ceil(len(every) / _BARS)
            return [n for at, n in enumerate(every) if not at % stride or n in near or n == enough]

        worst = min(
            (item for item in items if not board_of(self.start).is_open(item)),
            key=lambda item: (
                by_round(("item", item.id), limit).value,
                counts.chance(("item", item.id)).value,
                -counts.mean(("item", item.id)).value,
            ),
            default=None,
        )
        advice = (
            Text("{wanted}%にするには、{n}あれば足ります。", "For {wanted}%, allow {n}.")(n=_rounds(enough))
            if enough
            else Text(
                "{n}ラウンドあっても、{wanted}%には届きません。", "Even {n} rounds do not reach {wanted}%."
            )(n=self.horizon)
        )
        sections = [
            ForecastSection(
                "rounds",
                Text("調べきる確率（制限ラウンド別）", "Every item, by round limit"),
                tuple(
                    ForecastRow(_rounds(n), by_round("all", n), marked=n == limit)
                    for n in shown(max(limit + 1, enough or 0))
                ),
                advice(wanted=question.wanted)
                if worst and (enough or counts.chance("all").high * 100 < question.wanted)
                else None,
            ),
            ForecastSection(
                "items",
                Text("項目ごとの調査済みになる確率", "Each item"),
                tuple(
                    ForecastRow(item.title, by_round(("item", item.id), limit), marked=item is worst)
                    for item in items
                ),
                self._bottleneck(counts, worst),
            ),
            ForecastSection(
                "penalties",
                Text("ペナルティが残る項目の数（平均）", "Items whose penalty is due, on average"),
                tuple(ForecastRow(_rounds(n), counts.mean(("owed", n)), "mean", n == limit) for n in near),
            ),
            *(
                ForecastSection(
                    f"item {item.id}",
                    Text("「{item}」のラウンド別", "“{item}”, by round")(item=item.title),
                    tuple(
                        ForecastRow(_BY_ROUND(n=n), by_round(("item", item.id), n), marked=n == limit)
                        for n in shown(limit + 1)
                    ),
                    folded=True,
                )
                for item in items
            ),
        ]
        return [each for each in sections if each.key != "penalties" or any(item.penalty for item in items)]

    def _bottleneck(self, counts: Counts, worst: Item | None) -> Text:
        if worst is None:
            return Text("すべての項目が調査済みです。", "Every item is already open.")
        if not counts.values(("item", worst.id)):
            return Text(
                "「{item}」は一度も調査済みになりませんでした。公開の条件、技能、制限を確かめてください。KPが手動で公開する項目は、予測では調べられません。",
                "“{item}” was never opened. Check what reveals it, its skills and its restrictions: "
                "a forecast does not reveal items by hand.",
            )(item=worst.title)
        return Text("ボトルネックは「{item}」です。", "The bottleneck is “{item}”.")(item=worst.title)


def _rounds(n: int) -> Text:
    return counted("{n}ラウンド", "{n} round", "{n} rounds", n)


def _subject(board: Board, *, under_way: bool) -> Text:
    if not under_way:
        text = Text("「{phase}」の最初から。", "“{phase}”, from its start.")
    elif board.run.time_is_up:
        text = Text("「{phase}」は、制限ラウンドを過ぎています。", "“{phase}” has had its last round.")
    else:
        text = Text("「{phase}」第{n}ラウンドの続きから。", "“{phase}”, from where round {n} stands.")
    return text(phase=board.phase.title, n=board.run.round)


def _assumed(board: Board) -> Iterator[Text]:
    """An item that only the KP's tap reveals could never be opened, so those offers are taken, and no others."""
    state, phase, progress = board.state, board.phase, board.state.session.progress
    taken, left, on = (list[Param]() for _ in range(3))
    for owner, effect in phase.effects():
        if isinstance(effect, Qualified) and effect.is_offer and effect not in getattr(owner, "penalty", ()):
            what = effect_text(state, phase, replace(effect, switch="automatic"))
            is_on = is_switch(effect) and effect.is_on
            among = taken if isinstance(effect, Reveal | Unlock) else on if is_on else left
            among.append(Words.because(what=what, reason=owner.title))
    owners: tuple[Phase | Item, ...] = (phase, *phase.items)
    for holder in owners:
        for each in (each for each in holder.modifiers if each.is_offer):
            what = modifier_text(state, replace(each, switch="automatic"))
            (on if each.is_on else left).append(Words.because(what=what, reason=holder.title))
    switched = [(s.who, s.modifier.amount, s.modifier.words) for s in board.run.switched if s.to != "off"]
    carried = [b for b in progress.boons if b.effect.is_offer and b.effect.is_on]
    for who, amount, words in (*switched, *((b.who, b.effect.amount, b.effect.words) for b in carried)):
        if who in board.party:
            on.append(Words.to(whom=board.party[who].title, what=f"{points(amount)} {words}".strip()))
    for text, offers in ((_TAKEN, taken), (_ON, on), (_LEFT, left)):
        if offers:
            yield text(offers=tuple(offers))


def _scene_move(board: Board) -> AnyCommand | None:
    if board.armed():
        return SpringTraps()
    for offer in waiting(board.state) if board.state.session.progress.offers else ():
        if isinstance(offer.effect, Reveal | Unlock):
            return TakeOffer(offer.id)
    if board.playing:
        return EndScene()
    if board.run.extra:
        return None
    scene = board.due or next(iter(board.scenes("open")), None)
    return StartScene(scene.id) if scene else None


def _started(state: State, question: ForecastQuestion, phases: list[str]) -> tuple[State, bool]:
    """The phase under way (and true), or else the one asked for, or the next, at its start."""
    game, board = load_game(state.game_id), find_board(state)
    if state.fight:
        state = prepared(game, state, EndFight())
    running = board.phase.id if board and not board.run.ended else ""
    played = [run.phase for run in state.session.progress.runs]
    unplayed = (each for each in phases if each not in played)
    part = next(each for each in (question.part, running, *unplayed, phases[0]) if each in phases)
    if part == running and not question.from_start:
        return state, True
    if question.from_start or running or part in played or (board and board.unsettled()):
        replayed = played[played.index(part) :] if part in played else []
        party = _as_before(state, replayed).pcs
        state = prepared(game, state, Restart())
        for character in party:  # Not as the scenario found them, but as this phase did.
            state = state.put(character)
    return prepared(game, state, *_castings(state), StartPhase(part)), False


def _as_before(state: State, phases: list[str]) -> State:
    """A phase's own traps and penalties cannot have struck before it starts."""
    given = {
        (effect.name, effect.amount)
        for phase in state.session.scenario.phases
        if phase.id in phases
        for _, effect in phase.effects()
        if isinstance(effect, Afflict)
    }
    runs = [run for run in state.session.progress.runs if run.phase in phases]
    began = {vitals.id: vitals for run in runs[:1] for vitals in run.began}
    for character in state.pcs:
        kept = tuple(status for status in character.statuses if (status.name, status.modifier) not in given)
        vitals = began.get(character.id)
        earlier = state.edition.with_vitals(character, vitals) if vitals else character
        state = state.put(replace(earlier, statuses=kept))
    return state


def _castings(state: State) -> Iterator[Cast]:
    session = state.session
    taken = {casting.who for casting in session.cast}
    party = sorted(party_of(state), key=lambda character: character.id in taken)
    empty = [slot for slot in session.scenario.slots if not session.filling(slot.id)]
    return (Cast(slot.id, character.id) for slot, character in zip(empty, cycle(party)))

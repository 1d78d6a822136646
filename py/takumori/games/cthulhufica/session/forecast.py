"""A quest part, from where it stands to the door of the climax."""

from collections.abc import Hashable, Iterator

from takumori.base.errors import Error
from takumori.base.text import Param, Text
from takumori.effects.carrying import sameness
from takumori.effects.clauses import OF_CHECKS
from takumori.effects.conditions import OUTCOMES
from takumori.effects.terms import counting
from takumori.effects.wording import assumed_offers
from takumori.engine.commands import AnyCommand
from takumori.engine.game import refusal_of
from takumori.forecast.estimates import Counts
from takumori.forecast.runs import (
    SUCCESS,
    ForecastQuestion,
    ForecastRow,
    ForecastSection,
    Trial,
    counted,
    prepared,
)
from takumori.games.cthulhufica.combat.actions import Act
from takumori.games.cthulhufica.combat.battle import EndBattle
from takumori.games.cthulhufica.combat.reactions import DropClash
from takumori.games.cthulhufica.game import GAME
from takumori.games.cthulhufica.session import flow, triggers
from takumori.games.cthulhufica.session.board import ByPc, is_solved, offered, open_quests, party
from takumori.games.cthulhufica.session.drama import Search, SpendWealth
from takumori.games.cthulhufica.session.features import combos_for
from takumori.games.cthulhufica.session.knowledge import Grant
from takumori.games.cthulhufica.session.model import Scene
from takumori.games.cthulhufica.session.scenario import Quest, Trigger
from takumori.games.cthulhufica.session.scenes import EndScene
from takumori.games.cthulhufica.sheet.assets import Asset, Combo
from takumori.games.cthulhufica.sheet.character import LOST_ABOVE, Burster
from takumori.games.cthulhufica.sheet.combos import asset_refusal, occasion_of, reckon, usable_assets
from takumori.games.cthulhufica.sheet.terms import Timing, Trait
from takumori.games.cthulhufica.state import State

_BANDS = ((0, 59), (60, 79), (80, LOST_ABOVE), (LOST_ABOVE + 1, 119), (120, 9_999))
_AHEAD: tuple[Timing, ...] = ("setup", "minor", "other")

_NO_QUESTS = Text(
    "予測するクエストがありません。先にシナリオを用意してください。",
    "There is no quest to forecast. Prepare a scenario first.",
)
_NO_PCS = Text("PCがいません。先にPCを追加してください。", "There are no PCs. Add one first.")
_ALWAYS = Text("どの試行でも、すべてのクエストを解けました。", "Every quest was reached in every trial.")
_HARDEST = Text("いちばん解きにくいクエストは「{name}」です。", "The hardest quest to reach is “{name}”.")
_NEVER = Text(
    "「{name}」は一度も解けませんでした。公開の条件と、残りのシーン数を確かめてください。",
    "“{name}” was never reached. Check what makes it public, and how many scenes are left.",
)


class Forecaster:
    parts_label = Text("パート", "Part")
    policy: tuple[Text, ...] = (
        Text(
            "権利の回ってきたPCは、まだ誰も解いていないクエストのうち、自分の成功率がいちばん高いものを調べます。パスはしません。",
            "A PC with the right to a scene takes the unsolved quest at which they have the best chance. Nobody passes.",
        ),
        Text(
            "成功率が上がるなら、組み合わせられるアセットを攻撃用以外すべて使い、セットアップ・マイナー・オートのアセットも先に自分に使います。常時のアセット、アイテム、プライズの数値も数えます。財産点は、足りるなら必ず使います。",
            "Every fitting asset that is no attack is used if that raises the chance, "
            "after any setup, minor or any-time asset that helps its user. Always-on assets, items and prizes count. "
            "Wealth is spent whenever it saves a roll.",
        ),
        Text(
            "判定のないクエストは、ほかに調べるものがないときに1シーンで開示します。それもなければ、Rハンドアウトを開示します。",
            "With nothing to roll for, a PC opens a quest that has no check, in one scene. Failing that, reverse handouts are revealed.",
        ),
        Text(
            "トリガーアタックには、成功率の高いPCから順に、誰かが成功するまで挑みます。",
            "PCs face a trigger attack from the likeliest down, until one succeeds.",
        ),
    )
    ignores: tuple[Text, ...] = (
        Text(
            "戦闘、居所の探索、購入、支援、コラプスブースト、ラピッドブレイク、文章だけの効果と条件は考えません。",
            "Fights, locating, purchases, support, boosts, rapid breaks and free-text effects and conditions are ignored.",
        ),
        Text(
            "最初からの予測では、崩壊率を開始時に戻します。ほかはシートのいまの値を使います。",
            "From the beginning, collapse is what it was at the start. The rest of each sheet is taken as it stands.",
        ),
    )

    def __init__(self, state: State, question: ForecastQuestion) -> None:
        self.parts: dict[str, Param] = {}
        self.part = ""
        self.start = _started(state, question)
        self.scenario, self.pcs = self.start.session.scenario, party(self.start)
        if not self.scenario.quests or not self.pcs:
            raise Error(_NO_PCS if self.scenario.quests else _NO_QUESTS)
        self.policy = (
            *self.policy,
            *assumed_offers((pc, (*pc.asset_terms, *pc.in_effect)) for pc in self.pcs),
        )
        self.headline = counted(
            "{n}サイクルで、全クエストを解く確率",
            "Every quest’s secret is reached in {n} cycle",
            "Every quest’s secret is reached in {n} cycles",
            self.scenario.cycles,
        )
        self.goal = counted(
            "{n}サイクルで全クエストを解く",
            "Solving every quest in {n} cycle",
            "Solving every quest in {n} cycles",
            self.scenario.cycles,
        )
        cycle = self.start.session.progress.cycle
        self.subject = (
            Text("第{n}サイクルの続きから。", "From where cycle {n} stands.")(n=cycle)
            if cycle
            else Text("オープニングから。", "From the opening.")
        )
        self._changeable = {
            pc.id
            for pc in self.pcs
            for t in pc.asset_terms
            if t.clause.is_offer or t.clause.when.kind != "none"
        }
        """Those whose assets may not do the same at each check."""
        self._plans: dict[Hashable, tuple[float, Combo]] = {}

    def play(self) -> Trial:
        state = self.start
        while command := self._move(state):
            state = yield command
        facts: dict[Hashable, int] = {
            piece.key: is_solved(state, piece.key) for piece in (*self.scenario.quests, *self.scenario.prizes)
        }
        facts[SUCCESS] = all(facts[quest.key] for quest in self.scenario.quests)
        return facts | {("collapse", pc.id): state.get(pc.id).collapse for pc in self.pcs}

    def _move(self, state: State) -> AnyCommand | None:
        progress = state.session.progress
        if progress.stage == "preplay":
            return flow.Begin()
        if progress.scene:
            return self._in_scene(state, progress.scene)
        if progress.due:
            return triggers.PlayTrigger(progress.due[0])
        if (lead := offered(state)) is None:
            return flow.NextCycle() if progress.cycle < self.scenario.cycles else None
        if not progress.cycle:
            return flow.PlayOpening(lead.id)
        if quests := [quest for quest in open_quests(state) if not is_solved(state, quest.key)]:
            best = max(quests, key=lambda quest: 0 if quest.method else self._plan(lead, quest)[0])
            return flow.LeadScene(lead.id, best.key)
        reveals = (triggers.RevealReverse(pc.id) for pc in self.pcs)
        return next((each for each in reveals if not refusal_of(each, state)), flow.LeadScene(lead.id))

    def _in_scene(self, state: State, scene: Scene) -> AnyCommand:
        if scene.inset:
            attack, able = triggers.attack_of(state), map(state.get, triggers.challengers(state))
            plans = {pc.id: self._plan(pc, attack[0]) for pc in able if attack and pc.standing}
            if plans:
                who = max(plans, key=lambda who: plans[who][0])
                combo = plans[who][1]
                return _preparation(state, state.get(who), combo.skill) or triggers.Brave(who, combo)
            return triggers.Unfold() if scene.is_drama else EndScene()
        if scene.shortfall:
            return SpendWealth(state.get(scene.shortfall.who).wealth >= scene.shortfall.points)
        quest = self.scenario.find(scene.about) if scene.lead and scene.process != "cleanup" else None
        if not isinstance(quest, Quest) or is_solved(state, quest.key):
            return EndScene()
        if quest.method:
            return Grant(scene.lead, quest.key)
        search = Search(scene.lead, quest.key, self._plan(state.get(scene.lead), quest)[1])
        if refusal_of(search, state):
            return EndScene()
        return _preparation(state, state.get(scene.lead), quest.skill) or search

    def _plan(self, pc: Burster, check: Quest | Trigger) -> tuple[float, Combo]:
        """The best chance at a check, and the combo that has it."""
        barred = tuple([asset.id for asset in pc.assets if asset_refusal(pc, asset)])
        terms = (*pc.asset_terms, *pc.in_effect) if pc.id in self._changeable else pc.in_effect
        counted = terms and counting(terms, pc, *OF_CHECKS)
        key = (pc.id, check.key, pc.bonus_dice, pc.statuses, counted, barred)
        if key not in self._plans:
            plain, settings = Combo(skill=check.skill, speciality=check.speciality), self.start.settings
            plans = (
                (float(reckon(pc, combo, settings).against(check.target).chance() or 0), combo)
                for combo in combos_for(pc, plain)
            )
            self._plans[key] = max(plans, key=lambda plan: plan[0])
        return self._plans[key]

    def place(self, state: State, command: AnyCommand) -> Param:
        return state.get(command.who).title if isinstance(command, ByPc) else Text("シナリオ", "Scenario")

    def advice(self, counts: Counts, question: ForecastQuestion) -> Text | None:
        worst, success = self._hardest(counts), counts.chance(SUCCESS)
        if success.low >= 0.8:
            overs = (
                pc for pc in self.pcs if counts.within(("collapse", pc.id), LOST_ABOVE + 1, 9_999).low >= 0.25
            )
            if names := tuple(pc.title for pc in overs):
                return Text("気をつけるのは{who}の崩壊率です", "even so, watch the collapse of {who}")(
                    who=names
                )
            return Text("サイクル数はこのままで足ります", "the cycle limit can stay as it is")
        if success.high > 0.85:
            return None
        if counts.chance(worst.key).outlook == "remote":
            return Text(
                "「{name}」の公開の条件と判定を確かめてください",
                "check what makes “{name}” public, and its roll",
            )(name=worst.title)
        return Text(
            "確実にするならサイクルを増やすか、「{name}」を易しくしてください",
            "add a cycle or make “{name}” easier to be sure",
        )(name=worst.title)

    def _hardest(self, counts: Counts) -> Quest:
        return min(self.scenario.quests, key=lambda quest: counts.chance(quest.key).value)

    def sections(self, counts: Counts, question: ForecastQuestion) -> list[ForecastSection]:
        quests, worst = self.scenario.quests, self._hardest(counts)
        chance = counts.chance(worst.key).value
        note = {1.0: _ALWAYS, 0.0: _NEVER}.get(chance, _HARDEST)
        secrets = ForecastSection(
            "secrets",
            Text("秘密ごとの判明する確率", "Each secret"),
            tuple(
                ForecastRow(piece.title, counts.chance(piece.key), marked=piece is worst and chance < 1)
                for piece in (*quests, *self.scenario.prizes)
            ),
            note(name=worst.title),
        )
        means = ForecastSection(
            "collapse",
            Text("クライマックス開始時の崩壊率（平均）", "Collapse at the climax, on average"),
            tuple(ForecastRow(pc.title, counts.mean(("collapse", pc.id)), "mean") for pc in self.pcs),
            Text(
                "{n}%を超えたままセッションを終えたPCはロストします。バックトラックは含みません。",
                "A PC who ends the session above {n}% is lost. Backtrack is not included.",
            )(n=LOST_ABOVE),
        )
        return [secrets, means, *(_spread(counts, pc) for pc in self.pcs)]


def _helps(state: State, pc: Burster, asset: Asset, skill: Trait) -> bool:
    """It would leave something new on its user for this check, and nothing that hinders."""
    if not asset.prepares:
        return False
    reckoning = reckon(pc, Combo("", "", asset.timing, skill, assets=(asset.id,)), state.settings)
    left = [t for t in counting(reckoning.effects, pc) if t.clause.lingers and t.clause.whose == "user"]
    if reckoning.wants_target or any(term.hinders for term in left):
        return False
    occasion, had = occasion_of("major", skill, attack=False), set(map(sameness, pc.in_effect))
    # Once its dice are thrown, an effect with no name could not be told from a new one.
    return any(
        term.clause.fits(occasion)
        and term.clause.when.kind not in OUTCOMES
        and sameness(term) not in had
        and (term.name or term.formula == str(term.number))
        for term in left
    )


def _preparation(state: State, pc: Burster, skill: Trait) -> Act | None:
    """The next combo that would help a PC's own check, ahead of it."""
    for timing in _AHEAD:
        helpful = tuple([a.id for a in usable_assets(pc, timing, skill) if _helps(state, pc, a, skill)])
        if helpful and not refusal_of(act := Act(pc.id, Combo("", "", timing, skill, assets=helpful)), state):
            return act
    return None


def _spread(counts: Counts, pc: Burster) -> ForecastSection:
    def rows() -> Iterator[ForecastRow]:
        for low, high in _BANDS:
            label = f"{low}%–" if (low, high) == _BANDS[-1] else f"{low}–{high}%"
            yield ForecastRow(label, counts.within(("collapse", pc.id), low, high), marked=low > LOST_ABOVE)

    title = Text("{who}の崩壊率の分布", "{who}’s collapse at the climax")(who=pc.title)
    return ForecastSection(f"collapse {pc.id}", title, tuple(rows()))


def _started(state: State, question: ForecastQuestion) -> State:
    """Once the quest part is over, only its beginning is left to ask about."""
    over = state.session.progress.stage != "quest"
    tidying = (
        flow.Resume(),
        *([flow.Restart()] if question.from_start or over else []),
        EndBattle(),
        DropClash(),
    )
    for command in tidying:
        if not refusal_of(command, state):
            state = prepared(GAME, state, command)
    return state

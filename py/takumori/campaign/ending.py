"""Ending a scenario: growth, rewards and recovery as one action, which can be looked at before it happens."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from takumori.base.fields import flag, line, paragraph
from takumori.base.records import record, replace
from takumori.base.text import Param, Text
from takumori.campaign.recording import T, close, play_record_of, record_unended
from takumori.campaign.rules import ending_rules
from takumori.campaign.sheet_changes import change_text, changes_between, figures_of
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.features import Feature
from takumori.engine.game import load_game
from takumori.engine.history import PastScenario, SheetChange
from takumori.engine.roster import RemoveCharacter
from takumori.engine.statuses import expire_scene
from takumori.engine.tracker import FIGHT_UNDER_WAY
from takumori.engine.world import Missing, W
from takumori.scenario.inline_rolls import RollInline

_NOBODY = Text("参加したPCを選んでください。", "Choose the PCs who played.")
_OVER = Text(
    "このシナリオはもう終えています。やり直すには、取り消してください。",
    "This scenario has been ended already. To do it differently, undo that.",
)


class _Extreme(NamedTuple):
    """Dice that all show their lowest face, or all their highest."""

    high: bool

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        return (sides if self.high else 1,) * count


class EndingPreview(NamedTuple):
    changes: tuple[Param, ...]
    """What the ending does, as ranges where dice decide."""
    least: Any
    most: Any
    """The sheet afterwards, at the worst and at the best."""


@record("ending.EndScenario")
class EndScenario(AnyCommand, wire_name="takumori.engine.ending.EndScenario"):
    """`terms` holds the `Rewards` of each of `who`. The scenario stays on the table until the next is loaded."""

    between_scenarios: ClassVar[bool] = True

    who: tuple[str, ...] = ()
    terms: tuple[Any, ...] = ()
    name: str = line(Text("シナリオ名", "Scenario title"))
    words: str = paragraph(
        Text("あらすじ・結末（任意）", "What happened (optional)"),
        hint=Text("シナリオ名とともに、全員が読めます。", "Everyone can read this, and the title."),
    )
    clears: bool = flag(
        Text("エネミーを卓から削除する", "Delete the enemies from the table"),
        hint=Text(
            "残すと、次のシナリオの戦闘にも並びます。",
            "Any that stay are lined up for the next scenario’s fights.",
        ),
    )
    earned: tuple[RollInline, ...] = ()
    """The rewards that the GM picked from the scenario's text."""

    @classmethod
    def kind_of(cls, field: str, earlier: Mapping[str, Any], state: W) -> Any:
        if field == "terms":
            return tuple[ending_rules(state.game_id).rewards, ...]  # type: ignore[misc]
        return super().kind_of(field, earlier, state)

    def refusal(self, state: W) -> Text | None:
        if state.campaign.ended and not state.campaign.begun:
            return _OVER
        if not self.who or len(self.terms) != len(set(self.who)):
            return _NOBODY
        return FIGHT_UNDER_WAY if state.fight else None

    def run(self, state: W, step: Step) -> W:
        step.log(T.ended)
        state = self._settled(state, step)
        play_record = play_record_of(load_game(state.game_id), state)
        roles = tuple(role for role in play_record.roles if role.who in self.who)
        for enemy in (each for each in state.characters if self.clears and each.side == "enemy"):
            state = RemoveCharacter(enemy.id).run(state, step)
        return close(
            state, step, PastScenario(self.name, tale=replace(play_record, words=self.words, roles=roles))
        )

    def previews(self, state: W) -> dict[str, EndingPreview]:
        rules, found = ending_rules(state.game_id), {}
        ends = [self._settled(state, Step(_Extreme(high), silent=True)) for high in (False, True)]
        for who in self.who:
            now, (least, most) = figures_of(state.get(who), rules), (end.get(who) for end in ends)
            low, high = (
                {each.label: each for each in changes_between(now, figures_of(sheet, rules))}
                for sheet in (least, most)
            )
            lines = (
                change_text(low.get(label, SheetChange(label, each.old, each.old)), each.new)
                for label, each in (low | high).items()
            )
            found[who] = EndingPreview(tuple(lines), least, most)
        return found

    def _settled(self, state: W, step: Step) -> W:
        rules = ending_rules(state.game_id)
        state = expire_scene(rules.before_rewards(replace(state, roll_calls=()), step), step)
        for reward in self.earned:
            state = reward.run(state, step)
        for who, rewards in zip(self.who, self.terms, strict=False):
            state = rules.reward(state, step, who, rewards)
            pc = state.get(who)
            rested = replace(pc.fresh(), statuses=pc.statuses, called=pc.called)
            if rewards.recover and rested != pc and not rules.fate(state, pc):
                step.log(T.recovered, who=pc)
                state = state.put(rested)
        return state


@record
class ForgetScenario(AnyCommand, wire_name="takumori.engine.ending.ForgetEpisode"):
    """The sheets stay as they are."""

    while_paused: ClassVar[bool] = True

    number: int

    def run(self, state: W, step: Step) -> W:
        campaign = state.campaign
        if not 1 <= self.number <= len(campaign.past):
            raise Missing
        step.log(T.forgot, number=self.number)
        past = campaign.past[: self.number - 1] + campaign.past[self.number :]
        ended = campaign.ended and self.number < len(campaign.past)
        return replace(state, campaign=replace(campaign, past=past, ended=ended))


FEATURE = Feature[Any](commands=(EndScenario, ForgetScenario), before_new_scenario=record_unended)

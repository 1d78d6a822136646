"""What an investigator does with a round's action (I2, I5-I7, I12)."""

from typing import Any

from takumori.base.fields import line, number
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.result import Roll
from takumori.engine.character import Character
from takumori.engine.commands import Command, ForCharacter, Step, event
from takumori.engine.events import Event, Viewer
from takumori.engine.features import Feature
from takumori.engine.summons import SESSION, Summons
from takumori.engine.world import Missing
from takumori.systems.investigation.board import (
    NO_PHASE,
    Board,
    board_of,
    find_board,
    run_of,
    with_lead,
    with_run,
)
from takumori.systems.investigation.chances import (
    SUPPORT_POINTS,
    investigation_chance,
    modifiers_for,
    plain_chance,
    roll_chance,
    skill_value,
)
from takumori.systems.investigation.effects import open_item, spring_traps
from takumori.systems.investigation.model import SupportTry
from takumori.systems.investigation.scenario import Item
from takumori.systems.investigation.state import PhaseState, State
from takumori.systems.investigation.wording import support_text

_NOT_ALLOWED = Text("この項目の指定技能ではありません。", "That skill is not allowed for this item.")
_NO_SUCH_SKILL = Text("その技能を持っていません。", "The character does not have that skill.")
_USED = Text("このフェイズでは使用済みです。", "Already tried in this phase.")
_NO_EXTRA = Text("追加判定はありません。", "There is no extra roll.")
_EXTRA = Text("追加判定ができます", "You may roll again")
_TO_ACT = Text("第{round}ラウンドの行動を選んでください", "Choose your action for round {round}")


class T(Catalog, prefix="phase.action"):
    investigates = Text(
        "{who}：「{about}」を調査（{skill} {base}%）", "{who} investigates “{about}” ({skill} {base}%)"
    )
    progress = Text("「{item}」の情報ランクは残り{left}。", "“{item}” is down to rank {left}.")
    doubled = Text("この出目は、成功2回分。", "That roll counts as two successes.")
    extra = Text("{who}は、続けて別の項目を調べられる。", "{who} may roll on another item at once.")
    declined = Text("{who}は追加判定を見送った。", "{who} declined the extra roll.")
    prepares = Text("{who}：自分を支援（{skill} {base}%）", "{who} supports themself ({skill} {base}%)")
    supports = Text("{who}：{about}を支援（{skill} {base}%）", "{who} supports {about} ({skill} {base}%)")
    supported = Text(
        "{who}の次の調査判定に+{total}%。", "{who} has +{total}% on the next investigation roll."
    )
    supported_by = Text("{who}の次の調査判定に{what}。", "{who} has {what} on the next investigation roll.")
    tries = Text("{who}：{skill} {base}%", "{who}: {skill} {base}%")
    does = Text("{who}の行動：{what}", "{who}’s action: {what}")
    something = Text("その他の行動", "something else")
    interrupted = Text(
        "トラップが先に発動した。{who}は、あらためて行動を選べる。",
        "A trap came first. {who} may choose again.",
    )
    passed = Text("{who}はパスした。", "{who} passed.")


def _supported(board: Board, who: Character) -> Event:
    state, count = board.state, len(board.supporters(who.id))
    if state.edition.support_die(state):
        return event(T.supported_by, who=who, what=support_text(state, count))
    return event(T.supported, who=who, total=SUPPORT_POINTS * count)


def _spend_action(state: State, who: str) -> State:
    """An extra roll is part of the action that earned it, and shares its drama scenes."""
    run = run_of(state)
    if run.extra:
        return with_run(state, extra="")
    return with_run(state, acted=(*run.acted, who), drama=())


def support_skills_left(board: Board, who: str) -> list[str]:
    used = [aid.skill for aid in board.run.aids if aid.by == who]
    return [skill for skill in board.state.skills.support if skill not in used]


def counts_double(board: Board, item: Item) -> bool:
    """I6: whether a special here is two successes, rather than an extra roll."""
    return (item.rank if board.settings.special_rank == "printed" else board.remaining(item)) >= 2


@record
class PhaseAction(ForCharacter[State], wire_name="takumori.games.coc6.phase.actions.Action"):
    def stale_if_changed(self, view: State) -> object:
        """Others may act meanwhile. If one of them finishes its item, it is refused for that."""
        board = find_board(view)
        return board and (board.phase.id, board.run.passed, board.run.extra == self.who), view.find(self.who)

    def is_held_up(self, view: State) -> bool:
        board = find_board(view)
        return board is not None and board.run.extra not in ("", self.who)

    def refusal(self, state: State) -> Text | None:
        board = find_board(state)
        return self.objection(board) if board else NO_PHASE

    def objection(self, board: Board) -> Text | None:
        return board.why_not_act(self.who)

    def run(self, state: State, step: Step) -> State:
        """A waiting trap springs in its stead: a refusal would betray the trap, and it may change the odds."""
        if not board_of(state).armed():
            return self.act(state, step)
        state = spring_traps(state, step)
        step.log(T.interrupted, who=state.get(self.who))
        return state

    def act(self, state: State, step: Step) -> State:
        raise Missing  # The base is no action, though a seat can name it.


@record("coc6.Investigate")
class Investigate(PhaseAction, wire_name="takumori.games.coc6.phase.actions.Investigate"):
    """The KP may `adjust` the chance, and have the item's skills and restrictions `waived`."""

    item: str
    skill: str
    adjust: int = number(Text("KPの補正（%）", "KP’s modifier (%)"), low=-100, high=100)
    waived: bool = False

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return super().open_to(state, viewer) and not self.adjust and not self.waived

    def objection(self, board: Board) -> Text | None:
        item = board.item(self.item)
        if reason := board.why_not_roll(self.who, item, waived=self.waived):
            return reason
        if not self.waived and self.skill not in item.skills:
            return _NOT_ALLOWED
        return _NO_SUCH_SKILL if skill_value(board.state, board.party[self.who], self.skill) is None else None

    def act(self, state: State, step: Step) -> State:
        board = board_of(state)
        character, item = board.party[self.who], board.item(self.item)
        chance = investigation_chance(board, character, item, self.skill, self.adjust)
        helpers = board.supporters(self.who)
        with step.about(board.topic(item), *filter(board.party.get, helpers)):  # Its parts name them.
            state, roll = roll_chance(state, step, T.investigates, character, chance, item.title)
        lead = board.lead(item)
        state = self._spend_modifiers(board, _spend_action(state, self.who))
        state = with_lead(state, replace(lead, tries=lead.tries + 1))
        if not roll.success:
            return state.edition.after_failure(state, self.who, chance, roll, "investigate", item.id)
        return credit_success(state, step, self.who, item.id, roll)

    def _spend_modifiers(self, board: Board, state: State) -> State:
        if board.supporters(self.who):
            aids = (replace(aid, waiting=False) if aid.target == self.who else aid for aid in board.run.aids)
            state = with_run(state, aids=tuple(aids))
        if board.run.switched:
            had = modifiers_for(board, self.who, board.item(self.item), self.skill)
            kept = (each for each in board.run.switched if each.to != "once" or each not in had)
            state = with_run(state, switched=tuple(kept))
        return state


def credit_success(state: PhaseState[Any], step: Step, who: str, item_id: str, roll: Roll) -> State:
    """I5, I6."""
    board = board_of(state)
    item, special = board.item(item_id), state.edition.is_special(state, roll)
    doubled = special and counts_double(board, item)
    gained, lead = 2 if doubled else 1, board.lead(item)
    state = with_lead(state, replace(lead, successes=lead.successes + gained))
    if doubled:
        step.log(T.doubled)
    if gained >= board.remaining(item):
        state = open_item(state, step, item, who)
    else:
        with step.about(board.topic(item)):
            step.log(T.progress, item=item.title, left=board.remaining(item) - gained)
    if special and not doubled and can_roll_again(board_of(state), who):
        step.log(T.extra, who=board.party[who])
        state = with_run(state, extra=who)
    return state


def credit_support(state: PhaseState[Any], step: Step, tried: SupportTry) -> State:
    """I12."""
    aids = (replace(aid, waiting=True) if aid == tried else aid for aid in run_of(state).aids)
    state = with_run(state, aids=tuple(aids))
    step.tell(lambda: _supported(board_of(state), state.get(tried.target)))
    return state


def can_roll_again(board: Board, who: str) -> bool:
    """It looks only at open data, so a lapsed extra roll tells players nothing."""
    character = board.party.get(who)
    if character is None or not character.standing:
        return False
    return any(board.restriction(who, item) is None for item in board.pending())


@record
class DeclineExtra(PhaseAction, wire_name="takumori.games.coc6.phase.actions.DeclineExtra"):
    def objection(self, board: Board) -> Text | None:
        return None if self.who and board.run.extra == self.who else _NO_EXTRA

    def act(self, state: State, step: Step) -> State:
        step.log(T.declined, who=state.get(self.who))
        return with_run(state, extra="")


@record
class Support(PhaseAction, wire_name="takumori.games.coc6.phase.actions.Support"):
    target: str
    skill: str

    def objection(self, board: Board) -> Text | None:
        if self.target not in board.party:
            raise Missing
        if self.skill not in support_skills_left(board, self.who):
            return _USED
        return super().objection(board)

    def act(self, state: State, step: Step) -> State:
        character, target = state.get(self.who), state.get(self.target)
        text = T.prepares if self.target == self.who else T.supports
        chance = plain_chance(state, character, self.skill)
        state, roll = roll_chance(state, step, text, character, chance, target)
        aid = SupportTry(self.who, self.skill, self.target, False)
        state = with_run(_spend_action(state, self.who), aids=(*run_of(state).aids, aid))
        if not roll.success:
            return state.edition.after_failure(state, self.who, chance, roll, "support", self.target)
        return credit_support(state, step, aid)


@record("coc6.OtherAction")
class OtherAction(PhaseAction, wire_name="takumori.games.coc6.phase.actions.OtherAction"):
    """Anything else, with a roll if it names a skill. What comes of it is the KP's call."""

    what: str = line(Text("行動の内容", "What they do"))
    skill: str = ""

    def objection(self, board: Board) -> Text | None:
        if reason := super().objection(board):
            return reason
        return (
            _NO_SUCH_SKILL
            if self.skill and skill_value(board.state, board.party[self.who], self.skill) is None
            else None
        )

    def act(self, state: State, step: Step) -> State:
        character = state.get(self.who)
        if self.what or not self.skill:
            step.log(T.does, who=character, what=self.what or T.something)
        if self.skill:
            chance = plain_chance(state, character, self.skill)
            state, roll = roll_chance(state, step, T.tries, character, chance)
            if not roll.success:
                state = state.edition.after_failure(state, self.who, chance, roll, "")
        return _spend_action(state, self.who)


@record
class Pass(PhaseAction, wire_name="takumori.games.coc6.phase.actions.Pass"):
    def act(self, state: State, step: Step) -> State:
        step.log(T.passed, who=state.get(self.who))
        return _spend_action(state, self.who)


@record
class Treat(PhaseAction, wire_name="takumori.games.coc6.phase.actions.Treat"):
    """First aid, as this round's action."""

    patient: str
    skill: str

    def _aid(self, state: State) -> Command[State]:
        return state.edition.first_aid(self.who, self.patient, self.skill)

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return self._aid(state).open_to(state, viewer)

    def objection(self, board: Board) -> Text | None:
        return super().objection(board) or self._aid(board.state).refusal(board.state)

    def act(self, state: State, step: Step) -> State:
        return _spend_action(self._aid(state).run(state, step), self.who)


def summons_to_act(view: PhaseState[Any], viewer: Viewer) -> Summons | None:
    board = find_board(view)
    if board is None or board.why_not_act(viewer, investigating=True):
        return None
    return Summons(_EXTRA if board.run.extra else _TO_ACT(round=board.run.round), SESSION)


FEATURE = Feature[State](commands=(PhaseAction, Investigate, DeclineExtra, Support, OtherAction, Pass, Treat))

"""Rolling a check, telling each viewer what they may know of it, and changing it afterwards."""

from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar

from takumori.base.listed import without
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.check import throw, verdict_of
from takumori.dice.result import Roll
from takumori.engine.commands import Command, ForCharacter, Step, event
from takumori.engine.events import GM_ONLY, Contribution, Event, Viewer
from takumori.engine.features import Feature
from takumori.engine.roster import set_resource
from takumori.games.sengensho import plans
from takumori.games.sengensho.character import Hero
from takumori.games.sengensho.check import Outcome, Results, activation_cost, active_wins
from takumori.games.sengensho.plans import UNROLLED, Plan, plan_of
from takumori.games.sengensho.state import ACTIVE, OWN, PASSIVE, SECRET, Attempt, State
from takumori.games.sengensho.terms import LUCK_TRAITS, TRAITS, YEN_PER_POINT, Secrecy

BLESSING_LIMIT = 99

NEEDS_A_ROLL = Text("この判定はダイスを振って行います。", "This check has to be rolled.")
NO_OPPONENT = Text("相手を選んでください。", "Choose who opposes it.")
_FUMBLED = Text("自動的失敗は変えられません。", "An automatic failure cannot be changed.")
_NOT_ROLLED = Text("振らずに成功した判定は変えられません。", "It succeeded without a roll.")
_NO_AMOUNT = Text("1以上の数にしてください。", "Use a number of 1 or more.")
_BLESSING_RANGE = Text("加護で足せる数は1〜{most}です。", "A blessing adds 1 to {most}.")
_MONEY_BARRED = Text("この判定に財産は使えません。", "Money is of no use in this check.")
_NO_MONEY = Text(
    "財産が足りません（必要{cost}円、所持{left}円）。", "It takes {cost} yen, with {left} in hand."
)


class T(Catalog, prefix="sengensho.attempt"):
    rolled = Text("{who}：{label}", "{who}: {label}")
    faked = Text("{who}：{label}（フェイク）", "{who}: {label} (fake)")
    amended = Text("{who}：{label}（修正後）", "{who}: {label} (amended)")
    fake_amended = Text("{who}：{label}（フェイク・修正後）", "{who}: {label} (fake, amended)")
    held_off = Text("受動側の勝ち", "The passive side wins")
    overcome = Text("受動側の負け", "Overcome")
    money = Text("財産", "Money")
    blessing = Text("加護", "Blessing")
    adjusted = Text("GMの修正", "GM’s adjustment")
    freed = Text("{who}は「{label}」を振り払った。", "{who} shook off “{label}”.")


def opponent(state: State, attempt: Attempt) -> Attempt | None:
    """The active side's attempt, for a passive side's."""
    if attempt.place != PASSIVE or state.contest is None:
        return None
    return state.find_attempt(state.contest.actor, ACTIVE)


def succeeded(state: State, attempt: Attempt) -> bool | None:
    if active := opponent(state, attempt):
        return not active_wins(active.outcome, attempt.outcome, state.settings)
    return attempt.success


def shortfall(state: State, attempt: Attempt) -> int | None:
    """The points that would turn a failure round, where any would. In a player's view it knows no secrets."""
    if attempt.fumble or attempt.critical:
        return None
    active_tie = state.settings.tie == "active"
    if attempt.place == ACTIVE:
        rivals = (each for each in state.attempts if each.place == PASSIVE and not each.critical)
        goals = [rival.total + (not active_tie) for rival in rivals]
    elif active := opponent(state, attempt):
        goals = [] if active.critical else [active.total + active_tie]
    else:
        goals = [] if attempt.check.target is None else [attempt.check.target]
    return min((goal - attempt.total for goal in goals if goal > attempt.total), default=None)


def roll_of(state: State, attempt: Attempt) -> Roll:
    """An attempt as the log and the screens show it."""
    success = succeeded(state, attempt)
    automatic = Results.automatic_failure if attempt.fumble else None
    if attempt.critical:
        automatic = Results.automatic_success
    verdict = automatic or verdict_of(success)
    if opponent(state, attempt):
        verdict = automatic if automatic and success == attempt.critical else None
        verdict = verdict or (T.held_off if success else T.overcome)
    if attempt.granted:
        return Roll("自動的成功", None, success, True, verdict=verdict)
    if not attempt.parts:  # An NPC's, as players see it.
        return Roll(
            "", attempt.shown_total, success, attempt.critical, fumble=attempt.fumble, verdict=verdict
        )
    return replace(attempt.check.judge(attempt.faces, attempt.highest), success=success, verdict=verdict)


def shown_parts(attempt: Attempt) -> tuple[Contribution, ...]:
    parts = (*attempt.parts, Contribution(T.blessing, attempt.check.blessing or 0))
    return tuple(part for part in parts if part.amount)


def public(attempt: Attempt, hero: Hero) -> Attempt | None:
    """What players may know. A fake check becomes one with a hidden target (S3)."""
    if attempt.secrecy == "secret" or hero.hidden:
        return None
    if attempt.secrecy != "open":
        blind = replace(attempt.check, target=None)
        attempt = replace(attempt, check=blind, secrecy="hidden", highest=None, frees="")
    if hero.is_open:
        return attempt
    bare = Attempt(attempt.who, attempt.place, attempt.label, attempt.total, attempt.critical, attempt.fumble)
    check = replace(bare.check, target=attempt.check.target)
    return replace(
        bare,
        check=check,
        secrecy=attempt.secrecy,
        granted=attempt.granted,
        money=False,
        highest=attempt.highest,
    )


def _announce(state: State, step: Step, attempt: Attempt, *, amended: bool) -> None:
    """The GM hears all, and players what is public: with a verdict only while they know of the opponent."""
    hero = state.get(attempt.who)
    rolled, faked = (T.amended, T.fake_amended) if amended else (T.rolled, T.faked)
    words = partial(event, who=hero, label=attempt.label, amends=amended)

    def for_players(told: Attempt) -> Event:
        heard = partial(words, rolled, parts=shown_parts(told))
        if active := opponent(state, attempt):
            alone = heard(roll=roll_of(replace(state, contest=None), told))
            return heard(roll=roll_of(state, told), topics=(active.who,)).or_else(alone)
        return heard(roll=roll_of(state, told))

    if (told := public(attempt, hero)) == attempt:
        step.tell(lambda: for_players(attempt))
    else:
        text = faked if attempt.secrecy == "fake" else rolled
        whole = words(text, roll=roll_of(state, attempt), parts=shown_parts(attempt), audience=GM_ONLY)
        step.tell(lambda: whole.or_else(for_players(told) if told else None))


def _spirit_due(attempt: Attempt) -> int:
    return activation_cost(attempt.cost, Roll("", critical=attempt.critical))


def _pay(state: State, step: Step, attempt: Attempt, **amounts: int) -> State:
    """What a secret roll costs is logged as secretly."""
    with step.concealed(when=attempt.secrecy == "secret"):
        for field, amount in amounts.items():
            left = getattr(state.get(attempt.who), field) - amount
            state = set_resource(state, step, attempt.who, field, left, minor=True)
    return state


def _judged(attempt: Attempt) -> Attempt:
    outcome = Outcome(0, critical=True) if attempt.granted else attempt.check.outcome(sum(attempt.faces))
    return replace(attempt, total=outcome.total, critical=outcome.critical, fumble=outcome.fumble)


def _keep(state: State, step: Step, attempt: Attempt, *, amended: bool = True) -> State:
    # A new roll that the table sees ends the chance to amend the last one from the sheet.
    places = (attempt.place,) if amended or attempt.secrecy == "secret" else (attempt.place, OWN)
    others = (each for each in state.attempts if each.who != attempt.who or each.place not in places)
    state = replace(state, attempts=(*others, attempt))
    _announce(state, step, attempt, amended=amended)
    for hold in state.holds:
        if hold.id == attempt.frees and attempt.success:
            with step.about(state.get(hold.actor)):
                step.log(T.freed, who=state.get(hold.who), label=hold.label)
            state = replace(state, holds=without(state.holds, hold))
    return state


def attempt_check(
    state: State,
    step: Step,
    who: str,
    plan: Plan,
    place: str,
    *,
    secrecy: Secrecy = "open",
    money: bool = True,
    frees: str = "",
    highest: int | None = None,
) -> State:
    """Roll, log, and pay the DP, 霊力 or 刻符."""
    hero = state.get(who)
    label, cost = plans.label_of(hero, plan), plans.source_of(hero, plan).cost
    check, granted = plans.check_of(state, hero, plan), plan.way in UNROLLED
    faces = () if granted else throw(step.dice_for(hero, label), check.thrown, 6)
    attempt = Attempt(
        who,
        place,
        label,
        check=check,
        faces=faces,
        parts=plans.parts_of(hero, plan),
        secrecy=secrecy,
        granted=granted,
        money=money and secrecy != "secret",
        cost=cost if plan.power else 0,
        frees=frees,
        highest=highest,
    )
    attempt = _judged(attempt)
    state = _keep(state, step, attempt, amended=False)
    dp = plan.dp if plans.takes_dp(state, hero, plan) else 0
    spirit = _spirit_due(attempt) if plan.power else cost
    return _pay(state, step, attempt, dp=dp, tokens=int(plan.way == "token"), spirit=spirit)


def own_lot(view: State, who: str) -> object:
    """What a character's own roll depends on, so that players may roll at the same moment."""
    return view.find(who), view.fighting(who), view.fight and view.fight.round


@record
class Check(ForCharacter[State], wire_name="takumori.games.sengensho.attempts.Check"):
    """A check from the sheet. The table has agreed aloud on its target, and on time and money."""

    only_rolls: ClassVar[bool] = True

    plan: Plan
    secret: bool = False

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return super().open_to(state, viewer) and not self.secret

    def stale_if_changed(self, view: State) -> object:
        return own_lot(view, self.who)

    def refusal(self, state: State) -> Text | None:
        if self.plan.way in UNROLLED and not (self.plan.luck and self.plan.way == "token"):
            return NEEDS_A_ROLL
        hero = state.get(self.who)
        if plans.is_aimed(hero, self.plan) and self.plan.target is None and state.fighting(hero.id):
            return NO_OPPONENT
        return plans.refusal(state, hero, self.plan)

    def run(self, state: State, step: Step) -> State:
        if self.secret:
            return attempt_check(state, step, self.who, self.plan, SECRET, secrecy="secret")
        return attempt_check(state, step, self.who, self.plan, OWN)


@record
class _Amend(ForCharacter[State]):
    """The faces stay, and are judged again."""

    place: str
    amount: int

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return super().open_to(state, viewer) and state.attempt(self.who, self.place).secrecy != "secret"

    def stale_if_changed(self, view: State) -> object:
        """In an opposed check, the points were chosen with the other totals in view."""
        opposed = self.place in (ACTIVE, PASSIVE)
        rivals = [
            each for each in view.attempts if opposed and each.place in {ACTIVE, PASSIVE} - {self.place}
        ]
        return view.find(self.who), view.find_attempt(self.who, self.place), rivals

    def refusal(self, state: State) -> Text | None:
        attempt = state.attempt(self.who, self.place)
        return _FUMBLED if attempt.fumble else _NOT_ROLLED if attempt.granted else None

    def _add(self, state: State, step: Step, source: Text) -> State:
        attempt = state.attempt(self.who, self.place)
        earlier = sum(part.amount for part in attempt.parts if part.source == source)
        parts = (
            *(part for part in attempt.parts if part.source != source),
            Contribution(source, earlier + self.amount),
        )
        check = replace(attempt.check, value=attempt.check.value + self.amount)
        return _keep(state, step, _judged(replace(attempt, check=check, parts=parts)))


@record
class Spend(_Amend, wire_name="takumori.games.sengensho.attempts.Spend"):
    """Buy `amount` points (S12)."""

    def refusal(self, state: State) -> Text | None:
        if reason := super().refusal(state):
            return reason
        if not state.attempt(self.who, self.place).money:
            return _MONEY_BARRED
        cost, left = self.amount * YEN_PER_POINT, state.get(self.who).money
        if self.amount < 1:
            return _NO_AMOUNT
        return _NO_MONEY(cost=cost, left=left) if cost > left else None

    def run(self, state: State, step: Step) -> State:
        attempt = state.attempt(self.who, self.place)
        return _pay(self._add(state, step, T.money), step, attempt, money=self.amount * YEN_PER_POINT)


@record
class Adjust(_Amend, wire_name="takumori.games.sengensho.attempts.Adjust"):
    """The GM's change to a total (S1)."""

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return False

    def run(self, state: State, step: Step) -> State:
        return self._add(state, step, T.adjusted)


@record
class Bless(_Amend, wire_name="takumori.games.sengensho.attempts.Bless"):
    """加護 ends an automatic success, and with it the halving of the cost (S4, S6)."""

    def _owed(self, state: State) -> int:
        attempt = state.attempt(self.who, self.place)
        return attempt.cost - _spirit_due(attempt)

    def refusal(self, state: State) -> Text | None:
        if reason := super().refusal(state):
            return reason
        owed, left = self._owed(state), state.get(self.who).spirit
        if not 1 <= self.amount <= BLESSING_LIMIT:
            return _BLESSING_RANGE(most=BLESSING_LIMIT)
        return plans.NO_SPIRIT(cost=owed, left=left) if owed > left else None

    def run(self, state: State, step: Step) -> State:
        attempt, owed = state.attempt(self.who, self.place), self._owed(state)
        check = replace(attempt.check, blessing=(attempt.check.blessing or 0) + self.amount)
        state = _keep(state, step, _judged(replace(attempt, check=check)))
        return _pay(state, step, attempt, spirit=owed)


def candidates(state: State) -> Iterator[Command[State]]:
    for hero in state.characters:
        sources: tuple[Any, ...] = (*hero.skills, *hero.powers)
        for plan in (*map(Plan, TRAITS), *(plan_of(source) for source in sources)):
            yield Check(hero.id, plan)
        for trait in LUCK_TRAITS:
            yield Check(hero.id, Plan(trait, luck=True))
    for attempt in state.attempts:
        yield from (amend(attempt.who, attempt.place, 1) for amend in (Spend, Bless, Adjust))


FEATURE = Feature[State](commands=(Check, Spend, Adjust, Bless), candidates=candidates)

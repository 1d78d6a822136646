"""SAN checks and insanity."""

from typing import Any

from takumori.base.errors import Error
from takumori.base.fields import line
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.formula import check_formula, formula_maximum, parse_formula
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.meanings import Meaning
from takumori.engine.roster import set_resource
from takumori.systems.investigation.formulas import read_loss
from takumori.systems.investigation.sheets import NO_BOUT
from takumori.systems.percentile.character import Investigator
from takumori.systems.percentile.insanity import INSANITIES, ended, insanities
from takumori.systems.percentile.rolls import roll_as
from takumori.systems.percentile.state import S, SharedState

SHOCKING_LOSS = 5
USUAL_LOSSES = (
    "0/1",
    "0/1D3",
    "1/1D3",
    "0/1D4",
    "1/1D4",
    "0/1D6",
    "1/1D6",
    "1/1D8",
    "1/1D10",
    "1D3/1D10",
    "1D6/1D20",
    "1D10/1D100",
)

_NOBODY = Text("探索者を選んでください。", "Choose at least one investigator.")
_NO_GAIN = Text("回復する数か式を入力してください。", "Enter the gain, as a number or dice.")


class T(Catalog, prefix="coc6.sanity"):
    check = Text("SANチェック", "SAN check")
    loss = Text("正気度喪失", "SAN loss")
    worst = Text(
        "ファンブル！ 喪失は{formula}の最大値になる。",
        "A fumble! The loss is the most that {formula} can give.",
    )
    gain = Text("正気度の回復", "SAN regained")
    unshaken = Text("{who}は正気度を失わなかった。", "{who} loses no SAN.")
    temporary = Text("一時的狂気！ {who}は理解してしまった。", "Temporary insanity! {who} understands.")
    spared = Text("{who}は理解せずにすんだ。", "{who} is spared understanding.")
    indefinite = Text(
        "不定の狂気！ {who}は正気度の5分の1を失った。",
        "Indefinite insanity! {who} has lost a fifth of their SAN.",
    )
    mended = Text(
        "SANが訂正され、{who}の不定の狂気は取り消された。",
        "With SAN corrected, {who} is not indefinitely insane after all.",
    )
    gone = Text("{who}の正気度は0になった。", "{who} has no SAN left.")
    reset = Text(
        "{who}：不定の狂気リセット。いまのSANから数え直す。", "The count of lost SAN starts again for {who}."
    )


def _amount(step: Step, character: Investigator, label: Text, formula: str) -> int:
    """A plain number needs no roll in the log."""
    if formula.isdecimal():
        return int(formula)
    return max(0, roll_as(step, character, label, parse_formula(formula)).total or 0)


def san_check(state: S, step: Step, who: str, loss: str) -> S:
    """The roll, the loss, and the roll that a large one calls for. Statuses modify none of them."""
    character = state.get(who)
    on_success, on_failure = read_loss(loss)
    roll = roll_as(step, character, T.check, state.check(character.san))
    formula = on_success if roll.success else on_failure
    if roll.fumble and character.fumble_loses_most and not formula.isdecimal():
        step.log(T.worst, formula=formula, sheet_of=character)
        formula = str(max(0, formula_maximum(formula)))
    return lose_san(state, step, who, formula)


def lose_san(state: S, step: Step, who: str, formula: str) -> S:
    character = state.get(who)
    lost = _amount(step, character, T.loss, formula)
    if not lost:
        step.log(T.unshaken, who=character, sheet_of=character)
        return state
    return state.edition.lose_san(state, step, who, lost)


def shaken(state: S, step: Step, who: str, lost: int) -> S:
    """The loss itself, and the insanity that it may bring."""
    character = state.get(who)
    state = set_resource(state, step, who, "san", character.san - lost)
    if state.get(who).san == 0:
        step.log(T.gone, who=character, sheet_of=character)
    elif lost >= SHOCKING_LOSS:
        insight = state.check(character.value(character.insight) or 0)
        understands = roll_as(step, character, state.skills.label(character.insight), insight).success
        step.log(T.temporary if understands else T.spared, who=character, sheet_of=character)
        if understands:
            state = state.put(replace(state.get(who), temporary_insanity=True))
    return after_command(state, step)


def _corrected(character: Investigator, step: Step) -> Investigator:
    """An insanity goes with the slip that caused it, unless it has been given a symptom or a length."""
    old = character.retyped
    if old is None:
        return character
    if character.indefinite_insanity and not old.insane:
        if character.indefinite != NO_BOUT:
            return replace(character, retyped=None)
        same_count = character.san_lost == old.san_lost + max(old.san - character.san, 0)
        if same_count and not _is_mad(character):
            step.log(T.mended, who=character, sheet_of=character)
            character = replace(character, indefinite_insanity=False)
    return replace(character, retyped=old.earlier) if character.san == old.san else character


def _is_mad(character: Investigator) -> bool:
    return bool(character.san_lost) and character.loss_to_madness <= 0


def after_command(state: S, step: Step) -> S:
    """A hook, so that SAN lowered by hand or by a palette counts too. The count then starts again."""
    for character in state.characters:
        if (corrected := _corrected(character, step)) is not character:
            state, character = state.put(corrected), corrected
        if _is_mad(character):
            step.log(T.indefinite, who=character, sheet_of=character)
            state = state.put(
                replace(character, indefinite_insanity=True, san_at_reset=character.san, san_lost=0)
            )
    return state


@record
class SanCheck(AnyCommand, wire_name="takumori.games.coc6.sanity.SanCheck"):
    who: tuple[str, ...]
    loss: str
    secret: bool = False

    def open_to(self, state: SharedState, viewer: Viewer) -> bool:
        return not self.secret and state.plays(viewer, *self.who) and len(set(self.who)) == len(self.who)

    def stale_if_changed(self, view: SharedState) -> object:
        return tuple(map(view.find, self.who))

    def refusal(self, state: SharedState) -> Text | None:
        try:
            read_loss(self.loss)
        except Error as error:
            return error.text
        return None if [state.get(each) for each in self.who] else _NOBODY

    def run(self, state: S, step: Step) -> S:
        with step.secret_roll(when=self.secret):
            for each in self.who:
                state = san_check(state, step, each, self.loss)
        return state


@record("coc6.RegainSan")
class RegainSan(AnyCommand, wire_name="takumori.games.coc6.sanity.RegainSan"):
    """A reward, or 精神分析. It is rolled for each, and stops at their maximum."""

    who: tuple[str, ...] = ()
    formula: str = line(Text("回復する正気度", "SAN regained"), "1D6", validate=check_formula)

    def refusal(self, state: SharedState) -> Text | None:
        return _NO_GAIN if not self.formula else None if self.who else _NOBODY

    def run(self, state: S, step: Step) -> S:
        for character in map(state.get, self.who):
            gained = _amount(step, character, T.gain, self.formula)
            state = set_resource(state, step, character.id, "san", character.san + gained)
        return state


@record
class ResetSanCount(AnyCommand, wire_name="takumori.games.coc6.sanity.ResetSanCount"):
    who: tuple[str, ...]

    def refusal(self, state: SharedState) -> Text | None:
        return None if self.who else _NOBODY

    def run(self, state: S, step: Step) -> S:
        for character in map(state.get, self.who):
            step.log(T.reset, who=character, sheet_of=character)
            rested = character.recounted()
            for kind in insanities(character):
                rested = rested if kind in insanities(rested) else ended(rested, step, kind)
            state = state.put(rested)
        return state


FEATURE = Feature[Any](
    commands=(SanCheck, RegainSan, ResetSanCount),
    after_command=after_command,
    meanings={
        T.temporary: Meaning("bad", "madness", decided=True, name=INSANITIES["temporary"]),
        T.spared: Meaning("good", decided=True),
        T.indefinite: Meaning("bad", "madness", name=INSANITIES["indefinite"]),
        T.gone: Meaning("bad", "madness"),
    },
)

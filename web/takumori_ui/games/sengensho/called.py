"""A called check, as those who were asked see it."""

from functools import partial

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.games.sengensho import plans
from takumori.games.sengensho.calls import Answer, CloseCall, best_pair, plan_for, title_of
from takumori.games.sengensho.character import Hero
from takumori.games.sengensho.plans import Plan
from takumori.games.sengensho.state import Call, Pair, State
from takumori.games.sengensho.terms import SECRECIES
from takumori_ui.context import UI
from takumori_ui.games.sengensho.amending import attempt_row, buy_button
from takumori_ui.games.sengensho.rolling import way_tiles
from takumori_ui.markup import Node, b, div, html_button, span
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import badge, card, icon, icon_button, percent, signed


def _terms(ui: UI[State], call: Call, pair: Pair) -> str:
    target = "?" if pair.target is None else str(pair.target)
    terms = [
        (pair.target is not None or call.secrecy != "open") and ui.t("目標値 {n}", "Target {n}", n=target),
        bool(pair.modifier) and ui.t("修正 {n}", "modifier {n}", n=signed(pair.modifier)),
    ]
    return ui.t("・", ", ").join(each for each in terms if each)


def pair_line(ui: UI[State], call: Call, pair: Pair) -> Node:
    return div(".spread")[
        b[ui.say(plans.pair_name(pair.trait, pair.skill))], span(".hint")[_terms(ui, call, pair)]
    ]


def _marks(ui: UI[State], call: Call) -> Node:
    marks = [
        call.secrecy != "open" and badge(ui.say(SECRECIES[call.secrecy]), "warn", icon="eye-off"),
        call.money and badge(ui.t("財産を使える", "Money allowed"), icon="coins"),
    ]
    return any(marks) and span(".row")[marks]


def options(ui: UI[State], call: Call, hero: Hero) -> Node:
    """Every pair with every way to roll it."""

    def answer(at: int, plan: Plan) -> Answer:
        return Answer(call.id, hero.id, at, plan.way, plan.dp)

    return [
        div(".list")[
            pair_line(ui, call, pair),
            way_tiles(
                ui,
                hero,
                plan_for(call, at),
                partial(answer, at),
                slow_in_fight=call.slow,
                suggested=at == best_pair(call, hero),
            ),
        ]
        for at, pair in enumerate(call.pairs)
    ]


def own_call_card(ui: UI[State], call: Call, hero: Hero) -> Node:
    title = ui.t("GMから：{what}", "From the GM: {what}", what=call.name or Text("判定", "Check"))
    return card(title, _marks(ui, call), options(ui, call, hero), tone="accent")


def _answer_dialog(ui: UI[State], call_id: str, who: str) -> Dialog:
    call, hero = ui.state.call(call_id), ui.state.get(who)
    title = ui.t("{who}：{label}", "{who}: {label}", who=hero.title, label=title_of(call))
    return Dialog(title, [_marks(ui, call), options(ui, call, hero)])


def prospect(ui: UI[State], call: Call, hero: Hero) -> Node:
    """A character's best pair, and its odds where the target is known."""
    plan = plan_for(call, best_pair(call, hero))
    check = plans.check_of(ui.state, hero, replace(plan, dp=min(plan.dp, hero.dp)))
    chance = check.chance()
    best = ui.t(
        "{pair}・判定値{n}", "{pair}, value {n}", pair=plans.pair_name(plan.trait, plan.skill), n=check.value
    )
    return [
        span(".who")[b[ui.say(hero.title)], span(".hint.line")[best]],
        chance is not None and span(".chance")[percent(chance)],
    ]


def _row(ui: UI[State], call: Call, hero: Hero) -> Node:
    if attempt := ui.state.find_attempt(hero.id, call.id):
        return [attempt_row(ui, attempt), buy_button(ui, attempt)]
    if not ui.plays(hero.id):
        return div(".person")[span(".score")["—"], span(".who")[b[ui.say(hero.title)]]]
    tap = ui.tap(ui.opens(_answer_dialog, call.id, hero.id))
    return html_button(".person", type="button", data_tap=tap)[
        span(".score")[icon("dices")], prospect(ui, call, hero)
    ]


def call_card(ui: UI[State], call: Call, *, closes: bool) -> Node:
    """It `closes` itself unless the dock does."""
    close = icon_button(ui, "x", ui.t("この判定を締め切る", "Close this check"), CloseCall(call.id))
    return card(
        call.name or (ui.t("幸運判定", "Luck check") if call.luck else ui.t("判定", "Check")),
        _marks(ui, call),
        div(".list")[[pair_line(ui, call, pair) for pair in call.pairs]],
        div(".list.abreast")[[_row(ui, call, ui.state.get(who)) for who in call.who]],
        tools=close if closes else None,
        tone="accent",
    )

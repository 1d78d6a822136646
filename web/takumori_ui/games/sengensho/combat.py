"""The combat screen."""

from functools import partial

from takumori.engine.tracker import able, one_side_left, unseen_actor, whose_turn
from takumori.games.sengensho.battle import (
    DECLARING,
    BeginTurns,
    Declare,
    EndFight,
    EndTurn,
    NextRound,
    StartFight,
)
from takumori.games.sengensho.character import Hero
from takumori.games.sengensho.contests import waiting
from takumori.games.sengensho.plans import Plan, plan_of
from takumori.games.sengensho.rules import TABLES_CALL
from takumori.games.sengensho.state import State
from takumori.games.sengensho.terms import ACTIONS, MOST_DP
from takumori_ui.context import UI
from takumori_ui.games.sengensho.amending import last_attempt
from takumori_ui.games.sengensho.contest import contest_card, contest_dock, holds_card
from takumori_ui.games.sengensho.rolling import opens_check
from takumori_ui.games.sengensho.sheet import move_rows, power_rows
from takumori_ui.markup import Node, b, div, span
from takumori_ui.page import Dialog, Page
from takumori_ui.widgets.basics import Look, button, callout, card, folded, hint, icon_button
from takumori_ui.widgets.tracker import (
    end_unseen_turn,
    fight_layout,
    line_up,
    round_bar,
    tables_call,
    turn_list,
)

_FEW = 6
"""Two lines of tiles. Under a third, a phone's tray would cover the turn's actions."""


def page(ui: UI[State]) -> Page:
    state, title = ui.state, ui.t("戦闘", "Combat")
    if state.fight is None:
        if state.contest:
            return Page(title, contest_card(ui), contest_dock(ui), shows_result=bool(waiting(state)))
        return line_up(ui, StartFight, callout(ui.say(TABLES_CALL), icon="scale"))
    declaring = state.fight.process == DECLARING
    actor = unseen_actor(state) or (None if declaring else whose_turn(state))
    now = contest_card(ui) or (_turn(ui, actor) if actor else declaring and _declarations(ui))
    call = tables_call(ui, TABLES_CALL)
    decision = f"{state.fight.round} {actor and ui.say(actor.title)} {len(waiting(state))}"
    has_tray = ui.feedback.result is not None and not ui.platform.status().wide
    is_buried = actor and not state.contest and has_tray and len(state.fight.fighters) > _FEW
    if is_buried:
        now = div(data_reveal=decision, data_centred=True)[now]
    body = [
        # Any other new decision is at the top, however far down the order was scrolled.
        div(data_reveal=None if is_buried else decision)[
            round_bar(ui, ui.t("DP宣言", "Declaring") if declaring else "", EndFight(), preparing=declaring)
        ],
        fight_layout(
            now,
            turn_list(ui, fighter_line, _extra),
            holds_card(ui),
            call,
            pressing=actor is None or bool(state.contest),
        ),
    ]
    dock = contest_dock(ui) if state.contest else end_unseen_turn(ui) or _dock(ui, actor, declaring)
    # The card shows the rolls so far, and the tray would cover the ways to answer them.
    return Page(title, body, dock, shows_result=bool(waiting(state)))


def _stock(ui: UI[State], hero: Hero) -> str:
    return ui.t(
        "DP {dp}/{most}・霊力 {spirit}",
        "DP {dp}/{most}, spirit {spirit}",
        dp=hero.dp,
        most=hero.max_dp,
        spirit=hero.spirit,
    )


def fighter_line(ui: UI[State], hero: Hero) -> Node:
    stock = ui.t("DP {dp}・霊力 {spirit}", "DP {dp}, spirit {spirit}", dp=hero.dp, spirit=hero.spirit)
    return None if hero.veiled else span(".hint.line")[stock]


def _extra(ui: UI[State], hero: Hero) -> Node:
    return [_declaration(ui, hero), folded(ui.t("手番の外で行動する", "Act out of turn"), _actions(ui, hero))]


def _declaration(ui: UI[State], hero: Hero) -> Node:
    less, more = (Declare(hero.id, hero.declared + by) for by in (-1, 1))
    left = ui.t("残りDP {dp}・回復{n}", "{dp} DP left, {n} back a round", dp=hero.dp, n=hero.recovery)
    return div(".declaration")[
        span(".who")[b[ui.say(hero.title)], span(".hint.line")[left]],
        icon_button(
            ui,
            "minus",
            ui.t("{who}の宣言を減らす", "Declare less for {who}", who=hero.title),
            less,
            look="plain",
        ),
        button(
            ui,
            str(hero.declared),
            ui.opens(_declaration_dialog, hero.id),
            name=ui.t("{who}の宣言：{n}", "{who} declares {n}", who=hero.title, n=hero.declared),
        )
        if ui.allows(less)
        else span(".score")[str(hero.declared)],
        icon_button(
            ui,
            "plus",
            ui.t("{who}の宣言を増やす", "Declare more for {who}", who=hero.title),
            more,
            look="plain",
        ),
    ]


def _declaration_dialog(ui: UI[State], who: str) -> Dialog:
    hero = ui.state.get(who)
    numbers = [
        button(ui, str(dp), Declare(who, dp), look="primary" if dp == hero.declared else "plain")
        for dp in range(min(hero.dp, MOST_DP) + 1)
    ]
    return Dialog(ui.t("{who}の宣言", "{who} declares", who=hero.title), div(".five")[numbers])


def _declarations(ui: UI[State]) -> Node:
    """In the roster's order, so that no row moves from under a finger."""
    fighting = {hero.id for hero in able(ui.state)}
    rows = [
        ui.memo(f"sengensho declaration {at}", (hero,), partial(_declaration, ui, hero))
        for at, hero in enumerate(ui.state.characters)
        if hero.id in fighting and not hero.veiled
    ]
    note = hint(
        ui.t(
            "多く宣言した人から行動します。DPは振るときに減ります。",
            "The highest acts first. DP is spent when dice are rolled.",
        )
    )
    return card(ui.t("DPを宣言する", "Declare DP"), div(".list")[rows], note, tone="accent")


def _actions(ui: UI[State], hero: Hero) -> Node:
    """Kinds of move that the sheet lacks are small, since most characters never use them."""
    moves = hero.moves_of((*ACTIONS, "other"))
    own = [move for move in moves if move in hero.moves]
    bare = [
        button(ui, move.title, opens_check(ui, hero.id, plan_of(move)), look="chip")
        for move in moves
        if move not in own
    ]
    other = button(ui, ui.t("ほかの判定", "Another check"), opens_check(ui, hero.id, Plan()), look="chip")
    rows = [*move_rows(ui, hero, own), *power_rows(ui, hero)]
    return [rows and div(".list")[rows], div(".chips")[bare, other]]


def _turn(ui: UI[State], actor: Hero) -> Node:
    title = ui.t("{who}の手番", "{who}’s turn", who=actor.title)
    if not ui.plays(actor.id):
        return card(title, tone="accent")
    return card(title, _actions(ui, actor), tools=span(".hint")[_stock(ui, actor)], tone="accent")


def _dock(ui: UI[State], actor: Hero | None, declaring: bool) -> Node:
    if ui.gm and one_side_left(ui.state):
        step = button(
            ui, ui.t("戦闘を終える", "End the fight"), EndFight(), look="primary", icon="flag", testid="end"
        )
        return [_step(ui, actor, declaring, "plain"), step]
    latest = ui.state.attempts[-1].who if ui.state.attempts else ""
    amend = last_attempt(ui, actor) if actor and actor.id == latest and ui.feedback.result else None
    return [amend, step] if (step := _step(ui, actor, declaring, "primary")) else None


def _step(ui: UI[State], actor: Hero | None, declaring: bool, look: Look) -> Node:
    if declaring:
        return button(
            ui, ui.t("宣言を終える", "Done declaring"), BeginTurns(), look=look, icon="play", testid="next"
        )
    if actor:
        return button(
            ui,
            ui.t("手番を終える", "End turn"),
            EndTurn(actor.id),
            look=look,
            icon="check",
            testid="next",
        )
    text, detail = ui.t("次のラウンドへ", "Next round"), ui.t("DPが回復します", "DP recovers")
    return button(ui, text, NextRound(), look=look, detail=detail, testid="next")

"""The combat screen: the battlefield, and in the dock whatever the fight is waiting for."""

from fractions import Fraction

from htpy import Node, b, div, p, span

from takumori.games.howling.attacks import Resolve, Respond, clash_of, responders
from takumori.games.howling.belongings import Boost
from takumori.games.howling.character import LINES, Hero
from takumori.games.howling.check import dodge_pool
from takumori.games.howling.rounds import PROCESSES, Declare, EndBattle, Proceed, StartBattle, undeclared
from takumori.games.howling.rounds import T as Rounds
from takumori.games.howling.scenes import NextScene, dice_in
from takumori.games.howling.state import State
from takumori.games.howling.strikes import dodge_parts, name_of
from takumori.games.howling.timing import affordable, deciders, plays, usables
from takumori.games.tracker import fight_of
from takumori_ui.context import UI, href
from takumori_ui.games.howling.aiming import usable_row
from takumori_ui.games.howling.field import battlefield, gm_tools, upcoming
from takumori_ui.games.howling.report import report
from takumori_ui.games.howling.turn import turn_dock
from takumori_ui.games.howling.words import effect_line, joined
from takumori_ui.page import Dialog, Page
from takumori_ui.widgets.basics import button, callout, hint, link, signed
from takumori_ui.widgets.tracker import line_up, round_bar, turn_list


def page(ui: UI[State]) -> Page:
    last = report(ui)
    if (fight := ui.state.fight) is None:
        before = line_up(ui, StartBattle, _forecast(ui))
        return before._replace(
            body=[_outcome(ui), before.body], dock=_with(last, before.dock), shows_result=bool(last)
        )
    body = [
        round_bar(ui, ui.say(PROCESSES[fight.process]), EndBattle(), _forecast),
        battlefield(ui),
        _order(ui),
    ]
    return Page(ui.t("戦闘", "Combat"), body, _with(last, _dock(ui)), shows_result=bool(last))


def _with(last: Node, dock: Node) -> Node:
    return [last, dock] if last else dock


def _forecast(ui: UI[State]) -> Node:
    return link(ui.t("この戦闘を予測する", "Forecast this fight"), href("forecast"), icon="chart-column")


def _outcome(ui: UI[State]) -> Node:
    if not (outcome := ui.state.outcome):
        return None
    return div(".stack")[
        callout(ui.say(getattr(Rounds, outcome)), "good" if outcome == "won" else "bad", icon="flag"),
        button(ui, ui.t("休憩シーンへ", "On to a rest scene"), NextScene(rest=True), icon="coffee"),
    ]


def _order(ui: UI[State]) -> Node:
    names = " → ".join(ui.say(hero.title) for hero in upcoming(ui.state)[:4])
    text = ui.t("行動順", "Turn order")
    return button(ui, text, ui.opens(_order_dialog), look="row", icon="list-ordered", detail=names)


def _order_dialog(ui: UI[State]) -> Dialog:
    return Dialog(ui.t("行動順", "Turn order"), turn_list(ui, extra=gm_tools), stays=True)


def _dock(ui: UI[State]) -> Node:
    state, fight = ui.state, fight_of(ui.state)
    if state.clash:
        return _reaction(ui) if state.clash.stage == "reaction" else _damage(ui)
    if fight.process == "formation":
        return _formation(ui)
    if fight.process != "main":
        return _window(ui)
    if fight.current and (ui.gm or plays(state, ui.viewer, fight.current)):
        return turn_dock(ui, state.get(fight.current))
    return _gms_move(ui)


def _gms_move(ui: UI[State]) -> Node:
    return not ui.gm and hint(ui.t("GMが進めます。", "The GM goes on from here."))


def _formation(ui: UI[State]) -> Node:
    hero = next(iter(undeclared(ui.state)), None)
    if hero is None or not (ui.gm or plays(ui.state, ui.viewer, hero.id)):
        return _gms_move(ui)
    rest = ui.t("残りは図の位置で始める", "Start with the rest as shown")
    return [
        div(".asking")[
            p[ui.t("{who}の位置", "Place for {who}", who=hero.title)],
            [button(ui, name, Declare(hero.id, line)) for line, name in LINES.items()],
        ],
        button(ui, rest, Proceed(), look="primary", icon="play", testid="next"),
    ]


def _owner(ui: UI[State], hero: Hero, rows: list[Node]) -> Node:
    left = ui.t("共鳴率{n}", "resonance {n}", n=hero.resonance)
    return any(rows) and div(".list")[p(".hint")[b[ui.say(hero.title)], " ", left], rows]


def _window(ui: UI[State]) -> Node:
    """Everyone's skills at once, in order: using one passes over those before it."""
    process = fight_of(ui.state).process
    offers = [
        _owner(ui, hero, [usable_row(ui, hero, each) for each in affordable(hero, process)])
        for hero in deciders(ui.state)
    ]
    text = ui.t("{process}を終える", "Finish {process}", process=PROCESSES[process])
    return [offers, button(ui, text, Proceed(), look="primary", icon="play", testid="next"), _gms_move(ui)]


def _reaction(ui: UI[State]) -> Node:
    state, clash = ui.state, clash_of(ui.state)
    target = state.get(clash.targets[0])
    if not ui.allows(Resolve()):
        return _gms_move(ui)

    def chance(skill: Boost | None) -> Fraction | None:
        return dodge_pool(dice_in(dodge_parts(target, skill)), clash.successes, state.settings).odds().success

    rows = [
        button(
            ui,
            name_of(skill),
            Respond(target.id, skill.id),
            look="row",
            icon="sparkles",
            detail=effect_line(ui, skill),
            chance=chance(skill),
        )
        for skill in usables(target, "reaction")
    ]
    dodge = ui.t("スキルなしで回避", "Dodge with no skill")
    actor = state.find(clash.actor)
    threat = ui.t(
        "{who}の攻撃：成功数{n}",
        "Attack by {who}, successes: {n}",
        who=actor.title if actor else "？",
        n=clash.successes,
    )
    return [
        not ui.sitting.result and p[threat],  # After a reload, the roll is no longer on the screen.
        _owner(ui, target, rows),
        button(ui, dodge, Resolve(), look="primary", icon="wind", chance=chance(None), testid="next"),
    ]


def _damage(ui: UI[State]) -> Node:
    state, clash = ui.state, clash_of(ui.state)
    target = state.get(clash.targets[0])

    def rows(hero: Hero) -> list[Node]:
        return [
            button(
                ui,
                name_of(each),
                Respond(hero.id, each.id),
                look="row",
                icon="sparkles",
                detail=effect_line(ui, each),
            )
            for each in usables(hero, "damage")
        ]

    terms = [span[f"{ui.say(part.source)} {signed(part.amount)} "] for part in clash.parts if part.amount]
    text = ui.t("{n}ダメージで確定", "Deal {n} damage", n=clash.damage)
    detail = joined(ui, ui.say(target.title), f"HP {target.hp} → {max(target.hp - clash.damage, 0)}")
    return [
        p(".parts")[terms],
        [_owner(ui, hero, rows(hero)) for hero in responders(state)],
        button(ui, text, Resolve(), look="primary", icon="zap", detail=detail, testid="next"),
        _gms_move(ui),
    ]

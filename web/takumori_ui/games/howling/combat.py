"""The combat screen: the battlefield, and in the dock whatever the fight is waiting for."""

from collections.abc import Callable
from fractions import Fraction

from takumori.engine.tracker import fight_of, ready
from takumori.games.howling.attacks import Adjust, Resolve, Respond
from takumori.games.howling.belongings import Item, Skill
from takumori.games.howling.blows import clash_of
from takumori.games.howling.character import LINES, Hero
from takumori.games.howling.responses import offers_in, responders, responses
from takumori.games.howling.rounds import (
    PROCESSES,
    ClearField,
    Declare,
    EndBattle,
    Pass,
    Proceed,
    StartBattle,
    awaited,
    may_pass,
    undeclared,
)
from takumori.games.howling.rounds import T as Rounds
from takumori.games.howling.scenes import NextScene
from takumori.games.howling.settling import dodge_with
from takumori.games.howling.state import State
from takumori.games.howling.timing import affordable, deciders, jumps_the_queue
from takumori_ui.context import UI, href
from takumori_ui.games.howling.aiming import usable_row
from takumori_ui.games.howling.field import battlefield, gm_tools
from takumori_ui.games.howling.report import report, terms
from takumori_ui.games.howling.turn import turn_dock
from takumori_ui.games.howling.words import OPTIONS, joined, offer
from takumori_ui.markup import Node, b, div, p
from takumori_ui.page import Dialog, Page
from takumori_ui.widgets.basics import button, callout, hint, icon_button, link, next_button
from takumori_ui.widgets.clauses import offer_rows
from takumori_ui.widgets.effect_reading import table_note
from takumori_ui.widgets.tracker import line_up, round_bar, turn_list


def page(ui: UI[State]) -> Page:
    last = report(ui)
    if (fight := ui.state.fight) is None:
        between = _between_fights(ui)
        return between._replace(dock=_with(last, between.dock), shows_result=bool(last))
    body = [
        round_bar(
            ui,
            ui.say(PROCESSES[fight.process]),
            EndBattle(),
            _forecast,
            preparing=fight.process in ("formation", "setup"),
        ),
        battlefield(ui),
        _order(ui),
    ]
    return Page(ui.t("戦闘", "Combat"), body, _with(last, _dock(ui)), shows_result=bool(last))


def _with(last: Node, dock: Node) -> Node:
    return [last, dock] if last else dock


def _forecast(ui: UI[State]) -> Node:
    return link(ui.t("この戦闘を予測する", "Forecast this fight"), href("forecast"), icon="chart-column")


def _between_fights(ui: UI[State]) -> Page:
    """The line-up. After a fight, with no other ready to start, the next step is to rest."""
    state = ui.state
    clear = not ui.refusal(ClearField()) and button(
        ui, ui.t("倒したエネミーを削除", "Delete fallen enemies"), ClearField(), icon="trash-2"
    )
    spent = ui.refusal(StartBattle(tuple(hero.id for hero in state.characters)))
    over = bool(state.outcome and spent and ui.gm)
    before = line_up(ui, StartBattle, [not over and clear, not spent and _forecast(ui)])
    if not state.outcome:
        return before
    news = callout(
        ui.say(getattr(Rounds, state.outcome)), "good" if state.outcome == "won" else "bad", icon="flag"
    )
    rest = button(
        ui,
        ui.t("休憩シーンへ", "Rest scene"),
        NextScene(rest=True),
        look="primary" if over else "plain",
        icon="coffee",
    )
    if over:
        return before._replace(body=[news, before.body], dock=[clear, rest])
    return before._replace(body=[news, rest, before.body])


def _order(ui: UI[State]) -> Node:
    names = " → ".join(ui.say(hero.title) for hero in ready(ui.state)[:4])
    text = ui.t("行動順", "Turn order")
    return button(ui, text, ui.opens(_order_dialog), look="row", icon="list-ordered", detail=names)


def _order_dialog(ui: UI[State]) -> Dialog:
    return Dialog(ui.t("行動順", "Turn order"), turn_list(ui, extra=gm_tools), stays=True)


def _dock(ui: UI[State]) -> Node:
    state, fight = ui.state, fight_of(ui.state)
    if state.clash:
        return _reaction(ui) if state.clash.stage == "reaction" else _damage(ui)
    if fight.unseen:
        return turn_dock(ui, state.get(fight.unseen))
    if fight.process == "formation":
        return _formation(ui)
    if fight.process != "main":
        return _window(ui)
    if fight.current and ui.plays(fight.current):
        return turn_dock(ui, state.get(fight.current))
    return _waiting(ui)


def _waiting(ui: UI[State]) -> Node:
    if ui.gm:
        return None
    others = [hero for hero in awaited(ui.state) if hero.is_pc and not ui.plays(hero.id)]
    if others:
        return hint(ui.t("{who}を待っています。", "Waiting for {who}.", who=others[0].title))
    return hint(ui.t("GMの進行を待っています。", "Waiting for the GM."))


def _formation(ui: UI[State]) -> Node:
    hero = next(iter(undeclared(ui.state)), None)
    if hero is None or not ui.plays(hero.id):
        return _waiting(ui)
    rest = ui.t("残りは図の位置で始める", "Start with the rest as shown")
    return [
        div(".asking")[
            p[ui.t("{who}の位置", "Place for {who}", who=hero.title)],
            [button(ui, name, Declare(hero.id, line)) for line, name in LINES.items()],
        ],
        next_button(ui, rest, Proceed(), icon="play"),
    ]


def _window(ui: UI[State]) -> Node:
    """Everyone's skills at once, in order: using one passes over those before it."""
    process = fight_of(ui.state).process
    rows = [
        usable_row(ui, hero, each, *offer(ui, hero, each))
        for hero in deciders(ui.state)
        for each in affordable(hero, process)
    ]
    text = ui.t("{process}を終える", "Finish {process}", process=PROCESSES[process])
    finish = next_button(ui, text, Proceed(), icon="play")
    return [any(rows) and div(".list")[rows], _own_pass(ui) or finish or _waiting(ui)]


def _own_pass(ui: UI[State]) -> Node:
    """One PC's seat declines for that PC alone."""
    own = Pass(ui.viewer)
    if ui.refusal(own):
        return None
    queue = may_pass(ui.state)
    ahead = jumps_the_queue(ui.state, ui.viewer, queue, ui.viewer)
    note = ui.t("{who}が先に決めます", "{who} decides first", who=queue[0].title) if ahead else ""
    return next_button(ui, ui.t("スキルを使わない", "Use no skill"), own, detail=note)


def _responses(ui: UI[State], chance: Callable[[Skill | Item], Fraction | None] = lambda skill: None) -> Node:
    def row(hero: Hero, usable: Skill | Item) -> Node:
        label, detail = offer(ui, hero, usable)
        respond = Respond(hero.id, usable.id)
        return button(ui, label, respond, look="row", icon="sparkles", detail=detail, chance=chance(usable))

    waiting = responders(ui.state)
    rows = [row(hero, each) for hero in waiting for each in responses(ui.state, hero)]
    switches = [offer_rows(ui, hero.id, offers_in(ui.state, hero), OPTIONS) for hero in waiting]
    return [switches, any(rows) and div(".list")[rows]]


def _reaction(ui: UI[State]) -> Node:
    state, clash = ui.state, clash_of(ui.state)
    actor = state.find(clash.actor)
    if not ui.allows(Resolve()):
        return _waiting(ui)

    def chance(skill: Skill | Item | None) -> Fraction | None:
        pool, _ = dodge_with(state, skill)
        return pool.odds().success

    has_skills = responses(state, state.get(clash.targets[0]))
    dodge = ui.t("スキルなしで回避", "Dodge with no skill") if has_skills else ui.t("回避する", "Dodge")
    threat = ui.t(
        "{who}の攻撃：達成値{n}",
        "Attack by {who}, successes: {n}",
        who=actor.title if actor else "？",
        n=clash.successes,
    )
    return [
        _responses(ui, chance),
        next_button(ui, dodge, Resolve(), detail=threat, chance=chance(None)),
    ]


def _damage(ui: UI[State]) -> Node:
    clash = clash_of(ui.state)
    target = ui.state.get(clash.targets[0])
    text = ui.t("{n}点のダメージで確定", "Deal {n} damage", n=clash.damage)
    if clash.damage and not target.standing:
        text = ui.t("{n}点のダメージで死亡させる", "Kill with {n} damage", n=clash.damage)
    after = not target.veiled and f"HP {target.hp} → {max(target.hp - clash.damage, 0)}"
    detail = joined(ui, ui.say(target.title), after)
    deal = next_button(ui, text, Resolve(), detail=detail)
    if (own := _own_pass(ui)) or not deal:
        return [
            p[b[ui.t("{who}に{n}点のダメージ", "{n} damage to {who}", who=target.title, n=clash.damage)]],
            _responses(ui),
            own or _waiting(ui),
        ]
    return [
        ui.gm and p(".parts.terms")[terms(ui, clash.parts)],
        table_note(ui, clash.held),
        _responses(ui),
        div(".dealing")[
            icon_button(ui, "minus", ui.t("ダメージを減らす", "Lower the damage"), Adjust(-1), look="plain"),
            deal,
            icon_button(ui, "plus", ui.t("ダメージを増やす", "Raise the damage"), Adjust(1), look="plain"),
        ],
    ]

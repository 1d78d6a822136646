"""The combat screen: the process, whose turn it is, and what they can do."""

from functools import partial

from takumori.engine.meanings import tone_for
from takumori.engine.tracker import able, fight_of, one_side_left, unseen_actor, whose_turn
from takumori.games.cthulhufica.combat.actions import Act, plain_attack
from takumori.games.cthulhufica.combat.battle import (
    PROCESSES,
    EndBattle,
    FinishOff,
    Proceed,
    StartBattle,
    stops_for_initiative,
    timing_refusal,
)
from takumori.games.cthulhufica.rules import TABLES_CALL
from takumori.games.cthulhufica.session.scenes import Boost
from takumori.games.cthulhufica.session.triggers import RevealReverse
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.combos import combo_refusal, ready_combos, reckon, usable_assets
from takumori.games.cthulhufica.sheet.terms import TIMINGS, Timing
from takumori.games.cthulhufica.state import State
from takumori_ui.context import UI, Action
from takumori_ui.games.cthulhufica.combat.acting import (
    act_dialog,
    is_for_self,
    needs_no_dialog,
    target_dialog,
)
from takumori_ui.games.cthulhufica.combat.clash import clash_card, clash_dock
from takumori_ui.games.cthulhufica.session.common import to_the_table
from takumori_ui.games.cthulhufica.session.dialogs import boost_dialog
from takumori_ui.games.cthulhufica.session.gm_tools import rapid_break_button
from takumori_ui.games.cthulhufica.sheet.picker import collapse_gauge, combo_facts
from takumori_ui.games.cthulhufica.sheet.switches import hand_buttons
from takumori_ui.markup import Node, details, div, li, ol, p, span, summary
from takumori_ui.page import Page
from takumori_ui.widgets.basics import Look, badge, button, callout, card, hint, next_button
from takumori_ui.widgets.people import add_enemy_button
from takumori_ui.widgets.tracker import (
    end_unseen_turn,
    fight_layout,
    line_up,
    round_bar,
    tables_call,
    turn_list,
)

_GROUP_TIMINGS: dict[str, Timing] = {"setup": "setup", "initiative": "initiative", "cleanup": "cleanup"}


def page(ui: UI[State]) -> Page:
    state, title = ui.state, ui.t("戦闘", "Combat")
    if state.fight is None:
        if state.clash:
            return Page(title, clash_card(ui), clash_dock(ui))
        return line_up(ui, StartBattle, callout(ui.say(TABLES_CALL), icon="scale"))
    process = state.fight.process
    steps = ui.memo("cthulhufica processes", (process,), partial(_processes, ui, process))
    call = ui.memo("cthulhufica call", (), partial(tables_call, ui, TABLES_CALL))
    now = clash_card(ui) or div(".stack")[_no_foes(ui), _last_blows(ui), _process_card(ui)]
    body = [
        div(data_reveal=f"{state.fight.round}/{process}/{state.fight.current}/{bool(state.clash)}")[
            round_bar(ui, steps, _ending(ui), rapid_break_button, preparing=process == "setup")
        ],
        fight_layout(now, turn_list(ui, fighter_line, _extra), call, pressing=bool(state.clash)),
    ]
    return Page(title, body, clash_dock(ui) if state.clash else end_unseen_turn(ui) or _dock(ui))


def _ending(ui: UI[State]) -> Action:
    """A fight in a scene leads back to the session."""
    if ui.state.session.progress.scene:
        return partial(ui.do, EndBattle(), partial(to_the_table, ui))
    return EndBattle()


def _boost(ui: UI[State], character: Burster) -> Node:
    if not ui.plays(character.id) or ui.refusal(Boost(character.id, 1)):
        return None
    text = ui.t("コラプスブースト", "Collapse boost")
    return button(ui, text, ui.opens(boost_dialog, character.id), look="chip", icon="trending-up")


def _processes(ui: UI[State], now: str) -> Node:
    steps = [li(aria_current="step" if key == now else None)[ui.say(name)] for key, name in PROCESSES.items()]
    return ol(".processes", aria_label=ui.t("プロセス", "Process"))[steps]


def fighter_line(ui: UI[State], character: Burster) -> Node:
    if character.dead:
        return badge(ui.t("死亡", "Dead"), tone_for(character, False), icon="skull")
    if character.veiled or not character.is_burster:
        return None
    dice = f" +{character.bonus_dice}D" if character.bonus_dice else ""
    return span(".hint.line")[ui.t("崩壊率{n}%", "Collapse {n}%", n=character.collapse), dice]


def _extra(ui: UI[State], character: Burster) -> Node:
    finish, reveal, who = FinishOff(character.id), RevealReverse(character.id), character.id
    return [
        _boost(ui, character),
        hand_buttons(ui, character),
        ui.gm
        and not ui.refusal(reveal)
        and button(
            ui,
            ui.t("Rハンドアウトを開示する", "Reveal the reverse handout"),
            partial(ui.do, reveal, partial(to_the_table, ui)),
            icon="flip-horizontal-2",
        ),
        not ui.refusal(finish)
        and button(ui, ui.t("とどめを刺す", "Finish off"), finish, look="danger", icon="skull"),
        [
            button(
                ui,
                ui.t("{timing}のアセット", "{timing} assets", timing=TIMINGS[timing]),
                ui.opens(act_dialog, who, timing),
            )
            for timing in TIMINGS
            if usable_assets(character, timing) and not timing_refusal(ui.state, who, timing)
        ],
    ]


def _combo_button(ui: UI[State], actor: Burster, combo: Combo, look: Look = "row") -> Node:
    """A minor action, or what needs no roll, is one tap on oneself. Anything else asks for its targets, and shows its switches."""
    reckoning = reckon(actor, combo, ui.state.settings)
    is_own = combo.timing == "minor" or (reckoning.automatic and is_for_self(reckoning))
    at_once = is_own and needs_no_dialog(reckoning)
    action: Action = Act(actor.id, combo) if at_once else ui.opens(target_dialog, actor.id, combo)
    plain = not combo.name and not reckoning.assets
    return button(
        ui,
        ui.t("{skill}で攻撃", "Attack with {skill}", skill=reckoning.name) if plain else reckoning.name,
        action,
        look=look,
        icon="swords" if reckoning.attack else "sparkles",
        detail=combo_facts(ui, reckoning),
        refusal=combo_refusal(actor, combo) or ui.cut_off,
        testid="next" if look == "primary" else "",
    )


def _majors(ui: UI[State], actor: Burster) -> list[Combo]:
    return [*(combo for combo in actor.combos if combo.timing == "major"), plain_attack(ui.state, actor.id)]


def _offer(ui: UI[State], actor: Burster, timing: Timing, heading: str) -> Node:
    """The combos that this character can use now with one timing."""
    if not ui.plays(actor.id) or timing_refusal(ui.state, actor.id, timing):
        return None
    combos = _majors(ui, actor) if timing == "major" else list(ready_combos(actor, timing))
    builds = timing == "major" or len(usable_assets(actor, timing)) > 1 or timing == "minor"
    build = builds and button(
        ui,
        ui.t("組み合わせる…", "Combine…"),
        ui.opens(act_dialog, actor.id, timing),
        look="chip",
        icon="list-checks",
        refusal=ui.cut_off,
    )
    rows = [_combo_button(ui, actor, combo) for combo in combos]
    return rows and div(".list")[div(".spread")[p(".name")[heading], build], rows]


def _group(ui: UI[State], timing: Timing) -> list[Node]:
    offers = (_offer(ui, c, timing, ui.say(c.title)) for c in able(ui.state))
    return [offer for offer in offers if offer]


def _no_foes(ui: UI[State]) -> Node:
    """A scene's fight starts with its PCs alone if the scenario names nobody to fight."""
    if not ui.gm or fight_of(ui.state).round > 1 or not all(c.is_pc for c in ui.state.turn_order()):
        return None
    return add_enemy_button(ui)


def _last_blows(ui: UI[State]) -> Node:
    """Once the fight has ended it is too late: a burster who is down gets up again."""
    if not ui.gm or not one_side_left(ui.state):
        return None
    rows = [
        button(
            ui,
            ui.t("{who}にとどめを刺す", "Finish off {who}", who=c.title),
            FinishOff(c.id),
            look="row",
            icon="skull",
        )
        for c in ui.state.turn_order()
        if c.is_burster and not c.is_pc and not ui.refusal(FinishOff(c.id))
    ]
    note = ui.t(
        "倒れたバースターは、とどめを刺さなければ戦闘のあとにHP1で起き上がります。",
        "A burster who is not finished off gets up with 1 HP after the fight.",
    )
    return rows and card("", hint(note), div(".list")[rows], tone="warn")


def _process_card(ui: UI[State]) -> Node:
    fight = fight_of(ui.state)
    if unseen := unseen_actor(ui.state):
        timings: tuple[Timing, ...] = ("setup", "initiative", "minor", "major", "cleanup")
        offers = [_offer(ui, unseen, each, ui.say(TIMINGS[each])) for each in timings]
        return card(ui.t("{who}の手番", "{who}’s turn", who=unseen.title), offers, tone="accent")
    if timing := _GROUP_TIMINGS.get(fight.process):
        title = ui.t("{process}プロセス", "{process} process", process=PROCESSES[fight.process])
        nothing = hint(ui.t("いま使えるアセットはありません。", "There is no asset to use now."))
        due = [hand_buttons(ui, c, named=True) for c in able(ui.state) if timing != "initiative"]
        return card(title, _group(ui, timing) or nothing, due, tone="accent")
    actor = ui.state.find(fight.current)
    if actor is None:
        return card("", hint(ui.t("GMの進行を待っています。", "Waiting for the GM.")))
    any_time = _group(ui, "other")
    interrupts = [] if stops_for_initiative(ui.state) else _group(ui, "initiative")
    return card(
        ui.t("{who}の手番", "{who}’s turn", who=actor.title),
        not actor.veiled and actor.is_burster and collapse_gauge(ui, actor),
        _boost(ui, actor),
        interrupts and details[summary[ui.say(TIMINGS["initiative"])], interrupts],
        _offer(ui, actor, "minor", ui.t("マイナーアクション", "Minor action")),
        _offer(ui, actor, "major", ui.t("メジャーアクション", "Major action")),
        any_time and details[summary[ui.say(TIMINGS["other"])], any_time],
        tone="accent",
    )


def _dock(ui: UI[State]) -> Node:
    fight, actor = fight_of(ui.state), whose_turn(ui.state)
    proceed = partial(next_button, ui, action=Proceed(), icon="chevron-right")
    if ui.gm and one_side_left(ui.state):
        return [button(ui, ui.t("続ける", "Continue"), Proceed()), _finish(ui)]
    if fight.process == "setup":
        return proceed(ui.t("セットアップを終える", "End the setup"))
    if actor is None:
        return proceed(ui.t("次のラウンドへ", "Next round"))
    if fight.process == "initiative":
        return proceed(ui.t("{who}のメインプロセスへ", "On to {who}’s main process", who=actor.title))
    if not ui.plays(actor.id) or fight.current != actor.id:
        return None
    best = next(combo for combo in _majors(ui, actor) if not combo_refusal(actor, combo))
    return [
        button(ui, ui.t("手番を終える", "End turn"), Proceed()),
        _combo_button(ui, actor, best, "primary"),
    ]


def _finish(ui: UI[State]) -> Node:
    return button(ui, ui.t("戦闘を終える", "End the fight"), _ending(ui), look="primary", icon="flag")

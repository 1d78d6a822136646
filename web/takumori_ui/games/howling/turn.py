"""The main process: attack in the dock, and every other minor and major one tap away."""

from takumori.base.text import Text
from takumori.engine.tracker import SetActed
from takumori.games.howling.actions import (
    Equip,
    GoFirst,
    Improvise,
    Move,
    Slot,
    Wait,
    Withdraw,
    holds_the_front,
    other_line,
    tied_with,
)
from takumori.games.howling.belongings import TIMINGS
from takumori.games.howling.character import LINES, Hero
from takumori.games.howling.rounds import Proceed
from takumori.games.howling.state import State
from takumori.games.howling.strikes import name_of
from takumori.games.howling.timing import WINDOWS, timing_refusal
from takumori_ui.context import UI
from takumori_ui.games.howling.aiming import opens_attack, usable_row
from takumori_ui.games.howling.words import gear_line
from takumori_ui.markup import Node, div, h3
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import Look, button, hint
from takumori_ui.widgets.ticks import tick_row

_YIELD = Text("先を譲る", "Let another go first")


def _rivals(ui: UI[State], hero: Hero, look: Look) -> list[Node]:
    return [
        button(
            ui,
            ui.t("先に{who}", "{who} first", who=rival.title),
            GoFirst(rival.id),
            look=look,
            icon="arrow-left-right",
        )
        for rival in tied_with(ui.state, hero)
        if not hero.hidden
    ]


def _rivals_dialog(ui: UI[State], who: str) -> Dialog:
    return Dialog(ui.say(_YIELD), div(".list")[_rivals(ui, ui.state.get(who), "row")])


def turn_dock(ui: UI[State], hero: Hero) -> Node:
    who = hero.id
    rivals = _rivals(ui, hero, "plain") if hero.is_pc and not ui.state.turn.taken else []
    if len(rivals) > 1:
        rivals = [
            button(ui, _YIELD, ui.opens(_rivals_dialog, who), icon="arrow-left-right", refusal=ui.cut_off)
        ]
    others = [
        button(
            ui,
            TIMINGS["minor"],
            ui.opens(_slot_dialog, who, "minor"),
            refusal=timing_refusal(ui.state, hero, "minor") or ui.cut_off,
            explain=False,
        ),
        button(ui, TIMINGS["major"], ui.opens(_slot_dialog, who, "major"), refusal=ui.cut_off),
        button(ui, ui.t("待機", "Wait"), Wait(who), explain=False),
        button(ui, ui.t("手番を終える", "End turn"), SetActed(who, True) if hero.hidden else Proceed()),
    ]
    text = ui.t("{who}の攻撃", "{who}’s attack", who=hero.title)
    # No process stops for a hidden fighter, so its turn offers their skills too.
    skills = [usable_row(ui, hero, each) for when in WINDOWS if hero.hidden for each in hero.usables_at(when)]
    return [
        any(skills) and div(".list")[skills],
        div("#turn-actions.segments")[others],  # The id spares it a morph when the report comes or goes.
        div(".dealing")[
            rivals,
            button(
                ui,
                text,
                opens_attack(ui, who),
                look="primary",
                icon="swords",
                refusal=ui.cut_off,
                testid="attack",
            ),
        ],
    ]


def _slot_dialog(ui: UI[State], who: str, slot: Slot) -> Dialog:
    hero = ui.state.get(who)
    move = ui.t("{line}へ移動", "Move to the {line}", line=LINES[other_line(hero)])
    futile = ui.t(
        "前衛がいなくなるため、全員が前に出ます", "With nobody left in front, the whole side must advance"
    )
    attack = ui.t("攻撃", "Attack")
    change = ui.afresh(ui.opens(_gear_dialog, who, slot), "gear")
    rows: list[Node] = [
        slot == "major" and button(ui, attack, opens_attack(ui, who), look="row", icon="swords"),
        [usable_row(ui, hero, usable) for usable in hero.usables_at(slot)],
        button(
            ui,
            move,
            Move(who, slot),
            look="row",
            icon="footprints",
            detail=futile if holds_the_front(ui.state, hero) else "",
        ),
        bool(hero.gear)
        and button(ui, ui.t("装備を変更", "Change equipment"), change, look="row", icon="shirt"),
        button(
            ui,
            ui.t("その他の行動", "Something else"),
            Improvise(who, slot),
            look="row",
            icon="ellipsis",
            detail=ui.t("GMが認めたこと", "Whatever the GM allows"),
        ),
        slot == "major"
        and button(ui, ui.t("離脱する", "Withdraw"), Withdraw(who), look="row", icon="door-open"),
    ]
    # Copies of an enemy always tie, so this stays out of the dock.
    if not (hero.is_pc or ui.state.turn.taken):
        rows += _rivals(ui, hero, "row")
    free = [usable_row(ui, hero, usable) for usable in hero.usables_at("other")]
    body = [
        hint(ui.t("共鳴率 {n}/{top}", "Resonance {n}/{top}", n=hero.resonance, top=hero.max_resonance)),
        div(".list")[rows],
        free and [h3[ui.say(TIMINGS["other"])], div(".list")[free]],
    ]
    return Dialog(ui.t("{who}の{slot}", "{who}: {slot}", who=hero.title, slot=TIMINGS[slot]), body)


def _gear_dialog(ui: UI[State], who: str, slot: Slot) -> Dialog:
    toggled = ui.var("gear", [])
    rows = [
        tick_row(
            ui,
            name_of(piece),
            toggled.flip(piece.id),
            piece.equipped != (piece.id in toggled.value),
            detail=gear_line(ui, piece),
        )
        for piece in ui.state.get(who).gear
    ]
    change = button(ui, ui.t("変更する", "Change"), Equip(who, slot, tuple(toggled.value)), look="primary")
    return Dialog(ui.t("装備を変更", "Change equipment"), div(".list")[rows], change)

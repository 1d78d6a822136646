"""The tracker under every game's combat screen: the line-up, the order, and the GM's overrides."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from htpy import Node, b, div, h2, li, ol, span
from htpy import button as html_button

from takumori.games.character import Character
from takumori.games.commands import AnyCommand
from takumori.games.roster import CopyCharacter, KeepEnemy, RemoveCharacter, SetHidden
from takumori.games.tracker import (
    GiveTurn,
    Join,
    Leave,
    MoveInOrder,
    ResetOrder,
    SetActed,
    SetWithdrawn,
    fight_of,
    ready,
)
from takumori_ui.context import UI, Action, href
from takumori_ui.page import Dialog, Page
from takumori_ui.widgets.basics import badge, button, card, empty, icon, link
from takumori_ui.widgets.people import add_enemy_button, gauges, resource_rows, status_badges, status_editor

Extra: TypeAlias = Callable[[UI[Any], Any], Node]
"""A game's addition for one character. In a dialog it runs afresh in each frame."""

_FLIPPED = "line-up"


def _nothing(ui: UI[Any], character: Any) -> Node:
    return None


def ticked(ui: UI[Any]) -> tuple[str, ...]:
    """Who is to fight: living PCs and standing enemies, unless the GM has said otherwise on the line-up."""
    flipped = ui.var(_FLIPPED, []).value

    def usual(character: Character) -> bool:
        return not character.gone if character.is_pc else character.side == "enemy" and character.standing

    return tuple(c.id for c in ui.state.characters if usual(c) != (c.id in flipped))


def chosen_line_up(ui: UI[Any]) -> tuple[str, ...] | None:
    """`ticked`, if the GM has changed any tick."""
    return ticked(ui) if ui.var(_FLIPPED, []).value else None


def line_up(ui: UI[Any], start: Callable[[tuple[str, ...]], AnyCommand], note: Node = None) -> Page:
    """The page before a fight: who takes part, quick enemies, and the start button."""
    title = ui.t("戦闘", "Combat")
    if not ui.gm:
        return Page(title, empty("swords", ui.t("いまは戦闘中ではありません。", "No fight is under way.")))
    if not ui.state.characters:
        text = ui.t(
            "キャラクターとエネミーを追加すると、戦闘を始められます。",
            "Add characters and enemies to start a fight.",
        )
        people = link(ui.t("キャラクターを作る", "Make a character"), href("characters"), icon="user-plus")
        return Page(title, empty("swords", text, people, add_enemy_button(ui)))
    flipped, fighters = ui.var(_FLIPPED, []), ticked(ui)

    def row(character: Character) -> Node:
        on = character.id in fighters
        dead = character.gone and badge(ui.t("死亡", "Dead"), "bad")
        flip = flipped.set(sorted(set(flipped.value) ^ {character.id}))
        return html_button(".person", type="button", aria_pressed=str(on).lower(), data_tap=ui.tap(flip))[
            icon("square-check" if on else "square"),
            span(".who")[b[ui.say(character.title)], " ", dead, status_badges(ui, character)],
            gauges(ui, character, 1),
        ]

    pcs = [row(c) for c in ui.state.characters if c.is_pc]
    others = [row(c) for c in ui.state.characters if not c.is_pc]
    command = start(fighters)
    body = div(".columns")[
        pcs and card("PC", div(".list")[pcs]),
        card(
            ui.t("エネミー・NPC", "Enemies and NPCs"), others and div(".list")[others], add_enemy_button(ui)
        ),
    ]
    begin = button(
        ui,
        ui.t("戦闘開始", "Start the fight"),
        lambda: ui.do(command, lambda: flipped.put(None)),
        look="primary",
        icon="swords",
        refusal=ui.refusal(command),
    )
    return Page(title, [body, note], begin)


def round_bar(
    ui: UI[Any], process: str, end: Action, more: Callable[[UI[Any]], Node] = lambda ui: None
) -> Node:
    """The round and its stage, and the GM's menu, to which `more` adds."""
    menu = ui.gm and button(
        ui, ui.t("GM操作", "GM tools"), ui.opens(_fight_dialog, end, more), icon="sliders-horizontal"
    )
    title = h2[ui.t("第{n}ラウンド", "Round {n}", n=fight_of(ui.state).round)]
    return div(".round-bar")[div[title, process and span(".hint")[process]], menu]


def _fight_dialog(ui: UI[Any], end: Action, more: Callable[[UI[Any]], Node]) -> Dialog:
    fight = fight_of(ui.state)
    outside = [
        button(ui, c.title, Join(c.id), look="chip", icon="plus")
        for c in ui.state.characters
        if c.id not in fight.fighters
    ]
    body = [
        add_enemy_button(ui),
        outside and card(ui.t("戦闘に加える", "Bring into the fight"), div(".chips")[outside]),
        bool(fight.order)
        and button(ui, ui.t("行動順をルールどおりに戻す", "Order by the rules again"), ResetOrder()),
        more(ui),
    ]
    return Dialog(
        ui.t("GM操作", "GM tools"),
        body,
        button(ui, ui.t("戦闘を終える", "End the fight"), end, look="danger", icon="flag"),
    )


def turn_list(ui: UI[Any], line: Extra = _nothing, extra: Extra = _nothing, *, down: str = "") -> Node:
    """Everyone in order. `line` adds to a row and must depend on the character alone; `extra` adds to its dialog."""
    fight = fight_of(ui.state)
    upcoming = [c.id for c in ready(ui.state)[:2]] if fight.process == "main" or fight.current else []

    def stage(character: Character) -> tuple[str, Node]:
        if not character.standing:
            return "out", badge(down or ui.t("戦闘不能", "Down"), "bad", icon="heart-crack")
        if character.id in fight.out:
            return "out", badge(ui.t("離脱", "Withdrawn"))
        if character.id in fight.acted:
            return "acted", badge(ui.t("行動済み", "Acted"), icon="check")
        if character.id in upcoming[:1]:
            return "now", badge(ui.t("手番", "Now"), "accent", icon="play")
        return "", badge(ui.t("次", "Next")) if character.id in upcoming else None

    def row(character: Character, look: str, mark: Node) -> Node:
        inside = [
            span(".rank")["?" if character.veiled else character.initiative],
            span(".who")[
                b[ui.say(character.title)], " ", mark, status_badges(ui, character), line(ui, character)
            ],
            gauges(ui, character, 1),
        ]
        classes = f"person {character.side} {look}"
        if not ui.gm:
            return li[div(class_=classes)[inside]]
        tap = ui.tap(ui.opens(fighter_dialog, character.id, extra))
        return li[html_button(class_=classes, type="button", data_tap=tap)[inside]]

    rows = [
        ui.memo(f"fighter {at}", (c, marks := stage(c)), partial(row, c, *marks))
        for at, c in enumerate(ui.state.turn_order())
    ]
    return ol(".list.turns", aria_label=ui.t("行動順", "Turn order"))[rows]


def fighter_dialog(ui: UI[Any], who: str, extra: Extra = _nothing) -> Dialog:
    """The GM's last word on one fighter."""
    character, fight = ui.state.get(who), fight_of(ui.state)
    acted, out = who in fight.acted, who in fight.out

    def closes(text: str, name: str, command: AnyCommand) -> Node:
        return button(
            ui,
            text,
            lambda: ui.do(command, ui.close_all),
            icon=name,
            refusal=ui.refusal(command),
            explain=False,
        )

    turn = [
        closes(ui.t("手番を渡す", "Give the turn"), "play", GiveTurn(who)),
        closes(
            ui.t("未行動に戻す", "Mark ready") if acted else ui.t("行動済みにする", "Mark acted"),
            "check",
            SetActed(who, not acted),
        ),
        button(ui, ui.t("順番を前へ", "Earlier"), MoveInOrder(who, -1), icon="arrow-up", explain=False),
        button(ui, ui.t("順番を後へ", "Later"), MoveInOrder(who, 1), icon="arrow-down", explain=False),
        closes(
            ui.t("復帰する", "Return") if out else ui.t("離脱する", "Withdraw"),
            "door-open",
            SetWithdrawn(who, not out),
        ),
        closes(ui.t("戦闘から外す", "Take out"), "user-minus", Leave(who)),
        button(ui, ui.t("シート", "Sheet"), lambda: ui.go("characters", who), icon="file-user"),
    ]
    body = [
        resource_rows(ui, character),
        status_editor(ui, character),
        extra(ui, character),
        div(".grid.two")[turn, None if character.is_pc else npc_tools(ui, character)],
    ]
    return Dialog(ui.say(character.title), body, stays=True)


def npc_tools(ui: UI[Any], character: Character) -> Node:
    who, hidden = character.id, character.hidden
    return [
        button(
            ui,
            ui.t("公開する", "Reveal") if hidden else ui.t("伏せる", "Hide"),
            SetHidden(who, not hidden),
            icon="eye" if hidden else "eye-off",
        ),
        button(ui, ui.t("複製", "Copy"), CopyCharacter(who), icon="copy"),
        button(ui, ui.t("一覧に保存", "Save to the list"), KeepEnemy(who), icon="bookmark"),
        button(ui, ui.t("削除", "Delete"), RemoveCharacter(who), icon="trash-2", look="danger"),
    ]

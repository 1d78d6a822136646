"""The tracker under every game's combat screen: the line-up, the order, and the GM's overrides."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from takumori.base.text import Text
from takumori.engine.character import Character
from takumori.engine.commands import AnyCommand
from takumori.engine.meanings import tone_for
from takumori.engine.roster import CopyCharacter, KeepEnemy, RemoveCharacter, SetHidden
from takumori.engine.tracker import (
    Emerge,
    GiveTurn,
    Join,
    Leave,
    MoveInOrder,
    ResetOrder,
    SetActed,
    SetWithdrawn,
    due,
    fight_of,
    lurking,
    ready,
    unseen_actor,
)
from takumori.scenario.npcs import KeepSheet
from takumori_ui.context import UI, Action, href
from takumori_ui.markup import Node, b, div, h2, html_button, li, ol, p, span
from takumori_ui.page import Dialog, Page
from takumori_ui.widgets.basics import (
    badge,
    button,
    card,
    empty,
    folded,
    hint,
    icon_button,
    link,
    next_button,
    width_of,
)
from takumori_ui.widgets.people import add_npc_buttons, gauges, resource_rows, status_badges, status_editor
from takumori_ui.widgets.pictures import portrait
from takumori_ui.widgets.ticks import person_tick

Extra: TypeAlias = Callable[[UI[Any], Any], Node]
"""A game's addition for one character. In a dialog it runs afresh in each frame."""

_TICKS = "line-up ticks"
_LONG_NAME = 10
"""The full-width characters that fill two lines of a tile."""


def _nothing(ui: UI[Any], character: Any) -> Node:
    return None


def _ticked(ui: UI[Any], *, hidden: bool) -> tuple[str, ...]:
    """Living PCs and standing enemies, with or without the `hidden`, unless the GM has said otherwise."""
    ticks = ui.var(_TICKS, {}).value

    def usual(character: Character) -> bool:
        if character.hidden and not hidden:
            return False
        return not character.gone if character.is_pc else character.side == "enemy" and character.standing

    return tuple(c.id for c in ui.state.characters if ticks.get(c.id, usual(c)))


def chosen_line_up(ui: UI[Any]) -> tuple[str, ...] | None:
    """Whom to forecast, if the GM has changed any tick. A hidden enemy counts until it is unticked by hand."""
    return _ticked(ui, hidden=True) if ui.var(_TICKS, {}).value else None


def _down(ui: UI[Any], character: Character) -> Node:
    return not character.standing and badge(ui.t("戦闘不能", "Down"), tone_for(character, False))


def line_up(
    ui: UI[Any],
    start: Callable[[tuple[str, ...]], AnyCommand],
    note: Node = None,
    mark: Callable[[UI[Any], Any], Node] = _down,
) -> Page:
    """The page before a fight: who takes part, quick enemies, and the start button."""
    title = ui.t("戦闘", "Combat")
    if not ui.gm:
        # A player's phone is left on this page when a fight ends.
        on = link(ui.t("セッションへ", "To the session"), href("session"), icon="map")
        return Page(title, empty("swords", ui.t("戦闘中ではありません。", "No fight is under way."), on))
    if not ui.state.characters:
        text = ui.t(
            "キャラクターとエネミーを追加すると、戦闘を始められます。",
            "Add characters and enemies to start a fight.",
        )
        people = link(ui.t("キャラクターを作る", "Make a character"), href("characters"), icon="user-plus")
        return Page(title, empty("swords", text, people, add_npc_buttons(ui)))
    ticks, fighters = ui.var(_TICKS, {}), _ticked(ui, hidden=False)

    def row(character: Character) -> Node:
        on = character.id in fighters
        dead = character.gone and badge(ui.t("死亡", "Dead"), tone_for(character, False))
        flip = ticks.set({**ticks.value, character.id: not on})
        return person_tick(
            ui,
            flip,
            on,
            span(".who")[
                b[ui.say(character.title)], " ", dead or mark(ui, character), status_badges(ui, character)
            ],
            gauges(ui, character, 1),
        )

    pcs = [row(c) for c in ui.state.characters if c.is_pc]
    others = [row(c) for c in ui.state.characters if not c.is_pc]
    command = start(fighters)
    body = div(".columns")[
        pcs and card("PC", div(".list")[pcs]),
        card(ui.t("NPC・エネミー", "NPCs and enemies"), others and div(".list")[others], add_npc_buttons(ui)),
    ]
    begin = button(
        ui,
        ui.t("戦闘開始", "Start the fight"),
        lambda: ui.do(command, lambda: ticks.put(None)),
        look="primary",
        icon="swords",
        refusal=ui.refusal(command),
    )
    return Page(title, [body, note], begin)


def round_bar(
    ui: UI[Any],
    process: Node,
    end: Action,
    more: Callable[[UI[Any]], Node] = lambda ui: None,
    *,
    preparing: bool = False,
) -> Node:
    """The round and its stage, the GM's menu, to which `more` adds, and the hidden fighters who are due.

    While the round is `preparing`, nobody's turn has come.
    """
    menu = ui.gm and icon_button(
        ui, "sliders-horizontal", ui.t("GM操作", "GM tools"), ui.opens(_fight_dialog, end, more), look="plain"
    )
    title = h2[ui.t("第{n}ラウンド", "Round {n}", n=fight_of(ui.state).round)]
    stage = process and span(".hint")[process] if isinstance(process, str) else process
    bar = div(".round-bar")[div[title, stage], menu]
    calls = _hidden_turns(ui, preparing) if ui.gm else None
    return div(".stack")[bar, calls] if calls else bar


def _hidden_turns(ui: UI[Any], preparing: bool) -> Node:
    """One at a time, in their order. With nobody else left on a side, they are the fight's last question."""
    state, fight = ui.state, fight_of(ui.state)
    if not any(c.hidden for c in state.characters):
        return None
    waiting = [c for c in due(state) if not preparing or c.id in fight.owed]
    fighter = unseen_actor(state) or next(iter(waiting or lurking(state)), None)
    if fighter is None:
        return None
    who, name = fighter.id, fighter.title
    ways = [button(ui, ui.t("公開して手番", "Reveal and act"), Emerge(who), look="chip")]
    if who == fight.unseen:
        words = ui.t("{who}が伏せたまま行動中", "{who} is acting unseen", who=name)
    else:
        ways.insert(0, button(ui, ui.t("伏せたまま行動", "Act unseen"), GiveTurn(who), look="chip"))
        words = ui.t("{who}が伏せたまま残っています", "{who} is still there, hidden", who=name)
    if fighter in waiting and who != fight.unseen:
        words = ui.t("伏せている{who}の手番です", "{who}, hidden, would act now", who=name)
        ways.append(button(ui, ui.t("見送る", "Decline"), SetActed(who, True), look="chip"))
    return div(".hidden-turn", data_testid="hidden-turn", data_reveal=f"{fight.round} {words}")[
        p[b[words]], div(".chips")[ways]
    ]


def end_unseen_turn(ui: UI[Any]) -> Node:
    """The dock while the GM acts for a hidden fighter, and nothing at any other time."""
    actor = unseen_actor(ui.state)
    text = ui.t("伏せた手番を終える", "End the unseen turn")
    return actor and next_button(ui, text, SetActed(actor.id, True), icon="check")


def _fight_dialog(ui: UI[Any], end: Action, more: Callable[[UI[Any]], Node]) -> Dialog:
    fight = fight_of(ui.state)
    outside = [
        button(ui, c.title, Join(c.id), look="chip", icon="plus")
        for c in ui.state.characters
        if c.id not in fight.fighters
    ]
    body = [
        add_npc_buttons(ui),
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

    called = [c.id for c in due(ui.state)] if fight.process == "main" else []

    def stage(character: Character) -> tuple[str, Node]:
        if not character.standing:
            return "out", badge(
                down or ui.t("戦闘不能", "Down"), tone_for(character, False), icon="heart-crack"
            )
        if character.id in fight.out:
            return "out", badge(ui.t("離脱", "Withdrawn"))
        if character.id == fight.unseen:
            return "now", badge(ui.t("行動中", "Acting"), "accent", icon="play")
        if character.id in called:
            return "", badge(ui.t("ここで行動", "Due"), "warn")
        if character.id in fight.acted:
            return "acted", badge(ui.t("行動済み", "Acted"), icon="check")
        if character.id in upcoming[:1]:
            return "now", badge(ui.t("手番", "Now"), "accent", icon="play")
        return "", badge(ui.t("次", "Next")) if character.id in upcoming else None

    def row(character: Character, look: str, mark: Node) -> Node:
        inside = [
            span(".rank")["?" if character.veiled else character.initiative],
            portrait(character),
            span(".who")[
                b[ui.say(character.title)],
                " ",
                mark and span(".stage")[mark],
                status_badges(ui, character),
                line(ui, character),
            ],
            gauges(ui, character, 1),
        ]
        classes = f"person {character.side} {look}"
        item = li(".long") if width_of(ui.say(character.title)) > _LONG_NAME else li
        if not ui.gm:
            return item[div(class_=classes)[inside]]
        tap = ui.tap(ui.opens(fighter_dialog, character.id, extra))
        return item[html_button(class_=classes, type="button", data_tap=tap)[inside]]

    rows = [
        ui.memo(f"fighter {at}", (c, marks := stage(c)), partial(row, c, *marks))
        for at, c in enumerate(ui.state.turn_order())
    ]
    return ol(".list.turns", aria_label=ui.t("行動順", "Turn order"))[rows]


def fight_layout(now: Node, turns: Node, *rest: Node, pressing: bool = False) -> Node:
    """The decision at hand, the `turn_list`, and the rest. On a phone only a `pressing` one stands first."""
    return div(".columns.fight.pressing" if pressing else ".columns.fight")[now, turns, div(".stack")[rest]]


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
            ui.t("未行動に戻す", "Mark as ready") if acted else ui.t("行動済みにする", "Mark as acted"),
            "check",
            SetActed(who, not acted),
        ),
        button(ui, ui.t("順番を前へ", "Move earlier"), MoveInOrder(who, -1), icon="arrow-up", explain=False),
        button(ui, ui.t("順番を後へ", "Move later"), MoveInOrder(who, 1), icon="arrow-down", explain=False),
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
        button(ui, ui.t("複製", "Duplicate"), CopyCharacter(who), icon="copy"),
        button(ui, ui.t("一覧に保存", "Save to the list"), KeepEnemy(who), icon="bookmark"),
        button(ui, ui.t("シナリオに保存", "Save in the scenario"), KeepSheet(who), icon="book-text"),
        button(ui, ui.t("削除", "Delete"), RemoveCharacter(who), icon="trash-2", look="danger"),
    ]


def tables_call(ui: UI[Any], matters: Text) -> Node:
    """A fold that says what the app leaves to the table in a fight."""
    return folded(ui.t("卓の判断になるところ", "What is the table’s call"), hint(ui.say(matters)))

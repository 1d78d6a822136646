"""A character's resources and statuses, and adding enemies: shared by sheets and trackers."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from takumori.base.fields import flag, number
from takumori.base.records import record, replace
from takumori.base.text import Param, Text
from takumori.dice.sources import RandomDice
from takumori.engine.character import DURATIONS, Character, Resource, Side, Status
from takumori.engine.edits import Remove
from takumori.engine.roster import RESOURCE_LIMIT, AddCharacter, SetResource, resource_of
from takumori.engine.statuses import AddStatus, RemoveStatus
from takumori_ui.context import UI, Action
from takumori_ui.games import sheet_of
from takumori_ui.markup import Node, div, html_button, span
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import badge, button, gauge, icon_button, signed, tabs
from takumori_ui.widgets.forms import draft


@record
class _Amount:
    amount: int = number(Text("数", "Amount"), 1, high=RESOURCE_LIMIT)


@record
class _Arrival:
    copies: int = number(Text("体数", "How many"), 1, low=1, high=20)
    hidden: bool = flag(Text("プレイヤーに伏せる", "Hidden from players"))


def gauge_of(ui: UI[Any], character: Character, resource: Resource) -> Node:
    return gauge(ui.say(resource.label), resource.value, resource.maximum, enemy=character.side == "enemy")


def gauges(ui: UI[Any], character: Character, limit: int | None = None) -> Node:
    """The first few resources, to read only. A veiled character shows none."""
    shown = () if character.veiled else character.resources()[:limit]
    return shown and span(".gauges")[[gauge_of(ui, character, each) for each in shown]]


def resource_row(
    ui: UI[Any],
    character: Character,
    resource: Resource,
    *,
    shown: Node = None,
    dialog: Callable[[UI[Any], str], Dialog] | None = None,
) -> Node:
    """A gauge between − and +. Tapping it asks for a larger change. A game may have its own gauge and dialog."""
    who, title = character.id, ui.say(resource.label)
    shown = shown or gauge_of(ui, character, resource)
    less, more = (SetResource(who, resource.field, resource.value + by) for by in (-1, 1))
    if not ui.allows(less):
        return div(".resource")[shown]
    opens = ui.opens(dialog, who) if dialog else ui.opens(_resource_dialog, who, resource.field)
    return div(".resource")[
        icon_button(ui, "minus", ui.t("{what}を減らす", "Lower {what}", what=title), less, look="plain"),
        html_button(".bare", type="button", data_tap=ui.tap(opens))[shown],
        icon_button(ui, "plus", ui.t("{what}を増やす", "Raise {what}", what=title), more, look="plain"),
    ]


def resource_rows(ui: UI[Any], character: Character) -> Node:
    return div(".resources")[[resource_row(ui, character, each) for each in character.resources()]]


def resource_strip(ui: UI[Any], character: Character) -> Node:
    """The gauges side by side, where a sheet has more urgent things to show. A tap changes one."""
    if not ui.allows(SetResource(character.id, "", 0)):
        return gauges(ui, character)
    return div(".resource-strip")[
        [
            html_button(
                ".bare", type="button", data_tap=ui.tap(ui.opens(_resource_dialog, character.id, each.field))
            )[gauge_of(ui, character, each)]
            for each in character.resources()
        ]
    ]


def _resource_dialog(ui: UI[Any], who: str, field: str) -> Dialog:
    character = ui.state.get(who)
    resource, form = resource_of(character, field), draft(ui, "amount", _Amount())
    amount = form.value.amount
    changes = {
        signed(-amount): SetResource(who, field, resource.value - amount),
        f"= {amount}": SetResource(who, field, amount),
        signed(amount): SetResource(who, field, resource.value + amount, gained=True),
    }
    actions = [form.submit(text, change, look="plain", explain=False) for text, change in changes.items()]
    body = [gauge_of(ui, character, resource), form.field("amount")]
    return Dialog(ui.say(character.title), body, actions)


def status_name(ui: UI[Any], status: Status) -> str:
    modifier = f" {signed(status.modifier)}" if status.modifier else ""
    left = ui.t("（残り{n}R）", " ({n} rd)", n=status.rounds) if status.until == "rounds" else ""
    return status.name + modifier + left


def status_badges(ui: UI[Any], character: Character) -> Node:
    hidden = character.hidden and badge(ui.t("非公開", "Hidden"), "warn", icon="eye-off")
    return [hidden, [badge(status_name(ui, status), "accent") for status in character.statuses]]


def status_chip(ui: UI[Any], status: Param, remove: Action) -> Node:
    name = ui.t("{status}を解除", "Remove {status}", status=status)
    return button(ui, status, remove, look="chip", icon="x", name=name)


def status_editor(ui: UI[Any], character: Character) -> Node:
    """A chip for each status, which a tap removes, and one to add another."""
    if not ui.gm:
        return bool(character.statuses) and div(".row")[status_badges(ui, character)]
    chips = [
        status_chip(ui, status_name(ui, status), partial(ui.do, RemoveStatus(character.id, status.name)))
        for status in character.statuses
    ]
    add = button(
        ui,
        ui.t("状態を付ける", "Add a status"),
        ui.opens(_status_dialog, character.id),
        look="chip",
        icon="plus",
    )
    return div(".chips")[chips, add]


def _status_dialog(ui: UI[Any], who: str) -> Dialog:
    form = draft(ui, "status", Status())
    seen = (status for character in ui.state.characters for status in character.statuses)
    suggested = {status.name: status for status in (*seen, *sheet_of(ui).statuses(ui))}
    chips = [
        button(
            ui,
            status_name(ui, status),
            AddStatus(who, status),
            look="chip",
            detail="" if status.until != "lasting" else DURATIONS["lasting"],
        )
        for status in suggested.values()
    ]
    names = (
        ("name", "until", "rounds", "modifier")
        if form.value.until == "rounds"
        else ("name", "until", "modifier")
    )
    title = ui.t("{who}の状態", "A status for {who}", who=ui.state.get(who).title)
    add = form.submit(ui.t("付ける", "Add"), AddStatus(who, form.value), explain=False)
    return Dialog(title, [chips and div(".chips")[chips], form.fields(*names)], add)


def add_enemy_button(ui: UI[Any]) -> Node:
    return ui.gm and button(ui, ui.t("エネミーを追加", "Add enemies"), ui.opens(_enemy_dialog), icon="skull")


def add_npc_buttons(ui: UI[Any]) -> Node:
    """An NPC or an enemy at once, and the form for those whose numbers matter."""

    def instant(side: Side) -> None:
        from takumori.systems.strangers import stranger

        # Not the table's dice: nobody wants to roll and type two dozen real ones for a passer-by.
        sheet, dice = sheet_of(ui), RandomDice(Random(f"{ui.platform.now()}/{ui.seat.revision}"))
        numbers = sheet.stranger(dice) if sheet.stranger else sheet.quick_enemy.build()
        npc = stranger(ui.state, numbers, side, ui.language, dice, folk=sheet.folk_names)

        def introduce() -> None:
            ui.close_all()
            ui.tell("{who}：{manner}", "{who}: {manner}", who=npc.name, manner=npc.notes)

        ui.do(AddCharacter(npc), introduce)

    names: dict[Side, str] = {
        "ally": ui.t("即席NPC", "Instant NPC"),
        "enemy": ui.t("即席エネミー", "Instant enemy"),
    }
    buttons = (
        button(ui, name, partial(instant, side), icon="zap", testid=f"instant-{side}")
        for side, name in names.items()
    )
    return ui.gm and div(".list")[div(".grid.two")[buttons], add_enemy_button(ui)]


def _enemy_dialog(ui: UI[Any]) -> Dialog:
    form, arrival = draft(ui, "enemy", sheet_of(ui).quick_enemy), draft(ui, "arrival", _Arrival())

    def add(enemy: Character) -> AddCharacter:
        named = replace(enemy, name=enemy.name or ui.t("エネミー", "Enemy"), hidden=arrival.value.hidden)
        return AddCharacter(replace(named, side="enemy") if named.is_pc else named, arrival.value.copies)

    def done() -> None:
        form.clear()
        arrival.clear()
        ui.close()

    def adds(enemy: Character) -> Action:
        return lambda: ui.do(add(enemy), done)

    title, bar = ui.t("エネミーを追加", "Add enemies"), None
    if ui.state.enemy_list:
        sources = {"new": ui.t("新しく作る", "Make a new one"), "list": ui.t("一覧から", "From the list")}
        source, bar = tabs(ui, "enemy source", title, sources)
        if source == "list":
            return Dialog(title, [bar, arrival.fields(), _saved_enemies(ui, adds, arrival.fault)])
    submit = button(
        ui,
        ui.t("追加", "Add"),
        adds(form.value.build()),
        look="primary",
        refusal=form.fault or arrival.fault,
    )
    return Dialog(title, [bar, form.fields(), arrival.fields()], submit)


def _saved_enemies(ui: UI[Any], adds: Callable[[Character], Action], fault: Text | None) -> Node:
    saved = [
        div(".joined")[
            button(ui, enemy.title, adds(enemy), look="row", icon="plus", refusal=fault),
            icon_button(
                ui,
                "trash-2",
                ui.t("{who}を一覧から削除", "Delete {who} from the list", who=enemy.title),
                partial(ui.do, Remove(("enemy_list", enemy.id))),
            ),
        ]
        for enemy in ui.state.enemy_list
    ]
    return div(".list")[saved]

"""What surrounds every page: the header, the result tray, the bottom bar and dialogs."""

from importlib import import_module
from typing import Any

from htpy import Node, a, dialog, div, footer, h1, h2, header, main, nav, p, span

from takumori.games.events import GM, PLAYERS
from takumori.games.registry import NAMES
from takumori.games.world import Missing
from takumori_ui.banners import banners
from takumori_ui.context import UI, href
from takumori_ui.page import Dialog, Page
from takumori_ui.widgets.basics import button, icon, icon_button, switch
from takumori_ui.widgets.results import entry_view

_TABS = (
    ("roll", "dices", "ダイス", "Dice"),
    ("characters", "users", "キャラ", "Characters"),
    ("combat", "swords", "戦闘", "Combat"),
    ("session", "map", "セッション", "Session"),
)


def shell(ui: UI[Any], page: Page) -> Node:
    dialogs = _dialogs(ui)
    heading = h1(".page-title" if page.back else ".sr-only")[page.title]
    back = (
        page.back
        and a(".button.quiet.square", href=page.back, aria_label=ui.t("戻る", "Back"))[icon("chevron-left")]
    )
    return [
        _header(ui),
        main(id=f"page-{ui.stage.route[0]}")[
            banners(ui), div(".page-head")[back, heading, page.tools] if back else heading, page.body
        ],
        footer("#bottom")[
            None if dialogs else [_notice(ui), None if page.shows_result else _tray(ui)],
            page.dock and div("#dock")[page.dock],
            _navigation(ui),
        ],
        dialogs,
    ]


def _game_tools(ui: UI[Any]) -> Node:
    """A game may put a control on every screen and dialog, as `tools(ui)` in its package."""
    package = import_module(f"takumori_ui.games.{ui.game.id}") if ui.game.id else None
    tools: Node = package.tools(ui) if package and hasattr(package, "tools") else None
    return tools


def _header(ui: UI[Any]) -> Node:
    table = ui.sitting.table
    menu = icon_button(ui, "menu", ui.t("メニュー", "Menu"), ui.opens(_menu))
    if not ui.gm:
        holder = ui.state.find(ui.viewer)
        name = (
            ui.t("{who}の画面", "{who}’s view", who=holder.title)
            if holder
            else ui.t("プレイヤー画面", "Player view")
        )
        leave = button(
            ui, ui.t("長押しでGMへ", "Hold for GM"), lambda: ui.show_to(GM), icon="lock", hold=True
        )
        return header("#top.players")[span(".table-name")[span[name]], _game_tools(ui), leave, menu]
    return header("#top")[
        a(".table-name", href=href("tables"))[
            span[table.name or ui.t("卓守", "Takumori")],
            span(".small")[
                ui.say(NAMES[ui.game.id]) if ui.game.id else ui.t("ゲームを選ぶ ›", "Choose a game ›")
            ],
        ],
        _game_tools(ui),
        icon_button(ui, "redo-2", ui.t("やり直す", "Redo"), ui.sitting.redo) if table.future else None,
        icon_button(ui, "undo-2", ui.t("取り消す", "Undo"), ui.sitting.undo, dimmed=not table.past),
        icon_button(ui, "eye", ui.t("プレイヤーに見せる", "Show to players"), lambda: ui.show_to(PLAYERS)),
        menu,
    ]


def _navigation(ui: UI[Any]) -> Node:
    here = ui.stage.route[0]
    return ui.memo(
        "navigation",
        (here,),
        lambda: nav("#tabs", aria_label=ui.t("メイン", "Main"))[
            [
                a(href=href(route), aria_current="page" if route == here else None)[
                    icon(name), span[ui.t(ja, en)]
                ]
                for route, name, ja, en in _TABS
            ]
        ],
    )


def _menu(ui: UI[Any]) -> Dialog:
    def item(route: str, name: str, label: str) -> Node:
        return button(ui, label, lambda: ui.go(route), icon=name, look="row")

    real = ui.sitting.device.real_dice
    items = [
        item("log", "scroll-text", ui.t("ログ", "Log")),
        item("rules", "book-open", ui.t("ルール", "Rules")),
        ui.gm
        and ui.game.id in ("coc6", "cthulhufica", "howling")
        and item("forecast", "chart-column", ui.t("予測", "Forecast")),
        ui.gm and item("import", "download", ui.t("取り込む", "Import")),
        ui.gm and item("tables", "library", ui.t("卓とバックアップ", "Tables and backups")),
        item("settings", "settings", ui.t("設定", "Settings")),
    ]
    real_dice = switch(
        ui, ui.t("実物のダイスを振る", "Roll real dice"), real, lambda on: ui.sitting.prefer(real_dice=on)
    )
    return Dialog(ui.t("メニュー", "Menu"), [div(".list")[items], real_dice])


def _notice(ui: UI[Any]) -> Node:
    if (notice := ui.sitting.notice) is None:
        return None
    return div(".notice.fault" if notice.fault else ".notice", data_testid="notice")[
        icon("triangle-alert" if notice.fault else "info"),
        p[ui.say(notice.text)],
        icon_button(ui, "x", ui.t("通知を閉じる", "Dismiss"), lambda: None),
    ]


def _tray(ui: UI[Any]) -> Node:
    if (result := ui.sitting.result) is None:
        return None

    def dismiss() -> None:
        ui.sitting.result = None

    return div(".tray", data_testid="tray")[
        div(".tray-body", tabindex="0", role="group", aria_label=ui.t("結果", "Result"))[
            entry_view(ui, result)
        ],
        icon_button(ui, "x", ui.t("結果を閉じる", "Dismiss the result"), dismiss),
    ]


def _dialogs(ui: UI[Any]) -> list[Node]:
    """Only the top one is drawn: closing it goes back to the one below."""
    stack = ui.stage.dialogs
    if ui.sitting.prompt:
        from takumori_ui.widgets.real_dice import cancel, prompt_dialog

        return [_dialog(ui, "prompt", prompt_dialog(ui, ui.sitting.prompt), lambda: cancel(ui))]
    made: Dialog | None = None

    def after_command() -> None:
        if made and not made.stays:
            ui.close_all()

    ui.after_command = after_command
    while stack and made is None:
        try:
            drafted = stack[-1](ui)
            made = drafted._replace(body=ui.drawn(drafted.body), actions=ui.drawn(drafted.actions))
        except Missing:
            stack.pop()
    ui.after_command = None
    return [_dialog(ui, str(len(stack)), made, ui.close)] if made else []


def _dialog(ui: UI[Any], name: str, made: Dialog, close: Any) -> Node:
    return dialog(".sheet", id=f"dialog-{name}", aria_labelledby="dialog-title", data_close=ui.tap(close))[
        div(".sheet-head")[
            h2("#dialog-title", tabindex="-1", autofocus=True)[made.title],
            _game_tools(ui),
            icon_button(ui, "x", ui.t("閉じる", "Close"), close),
        ],
        div(".sheet-body")[made.body],
        div(".sheet-foot")[
            _notice(ui), _tray(ui) if made.stays else None, made.actions and div(".actions")[made.actions]
        ],
    ]

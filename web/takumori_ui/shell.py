"""What surrounds every page: the header, the result tray, the bottom bar, a wide screen's overview and dialogs."""

from functools import partial
from typing import Any

from takumori.engine.events import GM, PLAYERS
from takumori.engine.registry import NAMES
from takumori.engine.world import Missing
from takumori.table.log import LogEntry
from takumori_ui.banners import banners
from takumori_ui.context import UI, href
from takumori_ui.doors import keep_place
from takumori_ui.faults import report
from takumori_ui.games import screens_of
from takumori_ui.markup import Node, a, dialog, div, drawn, footer, h1, h2, header, main, nav, p, span
from takumori_ui.menu import menu_dialog
from takumori_ui.page import Dialog, Page
from takumori_ui.widgets.basics import button, empty, icon, icon_button
from takumori_ui.widgets.party_result import result_view

_TABS = (
    ("roll", "dices", "ダイス", "Dice"),
    ("characters", "users", "キャラクター", "Characters"),
    ("combat", "swords", "戦闘", "Combat"),
    ("session", "map", "セッション", "Session"),
)
_TABS_AT_HOME = (*_TABS[:-1], ("folder", "folder-open", "資料", "Papers"))


def shell(ui: UI[Any], page: Page) -> Node:
    dialogs = _dialogs(ui)
    if page.bare:
        return [main(".bare")[page.body, None if dialogs else _notice(ui)], dialogs]
    heading = h1(".page-title" if page.back else ".sr-only")[page.title]
    back = (
        page.back
        and a(".button.quiet.square", href=page.back, aria_label=ui.t("戻る", "Back"))[icon("chevron-left")]
    )
    if _is_at_play(ui) or ui.stage.route == ("roll",):
        keep_place(ui)
    status = ui.platform.status()
    tray = None if dialogs or page.shows_result else _tray(ui)
    keys = status.keyboard and ui.preferences.shortcuts
    beside = _overview(ui, tray, keys=keys) if status.wide and page.panes < 2 and _is_at_play(ui) else None
    return [
        _header(ui),
        main(
            id=f"page-{ui.stage.route[0]}", class_=(page.panes > 0 and "paned", bool(beside) and "overviewed")
        )[banners(ui), div(".page-head")[back, heading, page.tools] if back else heading, page.body],
        footer("#bottom")[
            None if dialogs else [_notice(ui), None if beside else tray],
            page.dock and div("#dock")[page.dock],
            _navigation(ui),
        ],
        beside,
        keys and _keys(ui, in_dialog=bool(dialogs)),
        dialogs,
    ]


def _is_at_play(ui: UI[Any]) -> bool:
    """On a main screen or a sheet. Editors and the other screens have the whole width."""
    screen, *rest = ui.stage.route
    is_main = any(screen == route for route, *_ in _TABS)
    return bool(ui.game.id) and is_main and len(rest) <= (screen == "characters")


def _overview(ui: UI[Any], tray: Node, *, keys: bool) -> Node:
    from takumori_ui.overview import overview

    return overview(ui, tray, keys=keys)


def _keys(ui: UI[Any], *, in_dialog: bool) -> Node:
    from takumori_ui.shortcuts import bindings

    return bindings(ui, in_dialog=in_dialog)


def _game_tools(ui: UI[Any]) -> Node:
    return screens_of(ui.game.id).tools(ui) if ui.game.id else None


def _read(ui: UI[Any]) -> None:
    from takumori_ui.book.place import open_document

    open_document(ui)


def _book(ui: UI[Any]) -> Node:
    """The scenario, or a player's folder, is a tap away once it holds anything."""
    state = ui.state
    if ui.gm:
        written = bool(state.book.chapters or state.book.handouts or state.book_sheets)
        return written and icon_button(
            ui, "book-text", ui.t("シナリオを読む", "Read the scenario"), partial(_read, ui)
        )
    from takumori.scenario.handouts import folder_of

    name = ui.t("手元の資料", "Folder")
    return bool(folder_of(state, ui.viewer)) and icon_button(
        ui, "folder-open", name, partial(ui.go, "folder")
    )


def viewer_name(ui: UI[Any]) -> str:
    if holder := ui.state.find(ui.viewer):
        return ui.t("{who}の画面", "{who}’s view", who=holder.title)
    if ui.seating.remote and not ui.seating.remote.viewer:
        return ui.t("あなたの席", "Your seat")
    return ui.t("GMの画面", "GM’s view") if ui.gm else ui.t("プレイヤー画面", "Player view")


def _header(ui: UI[Any]) -> Node:
    menu = icon_button(ui, "menu", ui.t("メニュー", "Menu"), ui.opens(menu_dialog))
    if ui.seating.remote:
        seat = a(".table-name", href=href("seat"))[
            span(".person-name")[viewer_name(ui)], span(".small")[ui.seating.table_name]
        ]
        return header("#top")[seat, _game_tools(ui), _book(ui), menu, _live(ui)]
    if not ui.gm:
        leave = button(
            ui, ui.t("長押しでGMへ", "Hold for GM"), lambda: ui.show_to(GM), icon="lock", hold=True
        )
        return header("#top.players")[
            span(".table-name")[span(".person-name")[viewer_name(ui)]],
            _game_tools(ui),
            _book(ui),
            leave,
            menu,
        ]
    table, history = ui.admin.tables.table, ui.admin.history
    actor = history.actor_of(table.past[-1][0]) if table.past else ""
    undo = (
        ui.t("{who}の操作を取り消す", "Undo {who}’s action", who=actor) if actor else ui.t("取り消す", "Undo")
    )
    if own := ui.state.own_character:
        name, under = ui.say(own.full_title), ui.t("マイキャラクター ›", "My characters ›")
    else:
        name = table.name or ui.t("卓守", "Takumori")
        under = ui.say(NAMES[ui.game.id]) if ui.game.id else ui.t("ゲームを選ぶ ›", "Choose a game ›")
    show = ui.t("プレイヤーに見せる", "Show to players")
    return header("#top")[
        a(".table-name", href=href("mine" if own else "tables"))[
            span(class_="person-name" if own else None)[name], span(".small")[under]
        ],
        _game_tools(ui),
        _book(ui),
        icon_button(ui, "redo-2", ui.t("やり直す", "Redo"), history.redo) if table.future else None,
        icon_button(ui, "undo-2", undo, history.undo, dimmed=not table.past),
        None if own else icon_button(ui, "eye", show, lambda: ui.show_to(PLAYERS)),
        menu,
        _live(ui),
    ]


def _live(ui: UI[Any]) -> Node:
    if not ui.live.linked:
        return None
    from takumori_ui.live.chrome import strip

    return strip(ui)


def _navigation(ui: UI[Any]) -> Node:
    here = ui.stage.route[0]
    return ui.memo(
        "navigation",
        (here, ui.at_home),
        lambda: nav("#tabs", aria_label=ui.t("メイン", "Main"))[
            [
                a(href=href(route), aria_current="page" if route == here else None)[
                    icon(name), span[ui.t(ja, en)]
                ]
                for route, name, ja, en in (_TABS_AT_HOME if ui.at_home else _TABS)
            ]
        ],
    )


def _notice(ui: UI[Any]) -> Node:
    if (notice := ui.feedback.notice) is None:
        return None
    buttons = [
        button(ui, each.text, each.action, look="plain" if place else "primary", testid=each.testid)
        for place, each in enumerate(notice.buttons)
    ]
    return div(".notice.fault" if notice.fault else ".notice", data_testid="notice")[
        icon("triangle-alert" if notice.fault else "info"),
        p[ui.say(notice.text)],
        icon_button(ui, "x", ui.t("お知らせを閉じる", "Dismiss"), lambda: None),
        buttons and div(".replies")[buttons],
    ]


def _arrived(ui: UI[Any], result: LogEntry) -> Node:
    if ui.gm or not ui.state.deals:
        return None
    from takumori_ui.book.folder import arrived

    return arrived(ui, result)


def _tray(ui: UI[Any]) -> Node:
    if (result := ui.feedback.result) is None:
        return None

    def dismiss() -> None:
        ui.feedback.result = None

    visit = ui.live.visit
    own = result == ui.feedback.own_result or any(ui.viewer in event.who for event in result.events)
    yields = visit is not None and visit.summons is not None and not own
    body, tools = result_view(ui, result, compact=yields)
    close = icon_button(ui, "x", ui.t("結果を閉じる", "Dismiss the result"), dismiss)
    return div(".tray.yielding" if yields else ".tray", data_testid="tray")[
        div(".tray-body", tabindex="0", role="group", aria_label=ui.t("結果", "Result"))[
            body, _arrived(ui, result)
        ],
        div(".tray-tools")[close, tools],
    ]


def _dialogs(ui: UI[Any]) -> list[Node]:
    """Only the top one is drawn: closing it goes back to the one below."""
    stack = ui.stage.dialogs
    if ui.feedback.prompt:
        from takumori_ui.widgets.real_dice import leave, prompt_dialog

        return [_dialog(ui, "prompt", prompt_dialog(ui, ui.feedback.prompt), lambda: leave(ui))]
    made: Dialog | None = None

    def after_command() -> None:
        if made and not made.stays:
            ui.close_all()

    ui.after_command = after_command
    while stack and made is None:
        try:
            drafted = stack[-1](ui)
            made = drafted._replace(body=drawn(drafted.body), actions=drawn(drafted.actions))
        except Missing:
            stack.pop()
        except Exception as bug:
            made = Dialog(ui.t("エラー", "Error"), empty("triangle-alert", ui.say(report(bug))))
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
            _notice(ui),
            _tray(ui) if made.stays and ui.feedback.result != made.about else None,
            made.actions and div(".actions")[made.actions],
        ],
    ]

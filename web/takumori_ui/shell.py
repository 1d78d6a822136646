"""What surrounds every page: the header, the result tray, the bottom bar, a wide screen's overview and dialogs."""

from functools import partial
from typing import Any

from takumori.engine.events import GM, PLAYERS
from takumori.engine.registry import NAMES, part_of
from takumori.engine.world import Missing
from takumori.table.log import LogEntry
from takumori_ui.banners import banners
from takumori_ui.book.kept import is_own_phone, keeps_papers
from takumori_ui.context import UI, DialogView, href
from takumori_ui.faults import report
from takumori_ui.games import screens_of
from takumori_ui.markup import Node, a, dialog, div, drawn, footer, h1, h2, header, main, nav, p, span
from takumori_ui.page import Dialog, Page
from takumori_ui.widgets.basics import button, empty, icon, icon_button, labelled, switch
from takumori_ui.widgets.results import entry_view

_TABS = (
    ("roll", "dices", "ダイス", "Dice"),
    ("characters", "users", "キャラ", "Characters"),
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
    status = ui.platform.status()
    tray = None if dialogs or page.shows_result else _tray(ui)
    keys = status.keyboard and ui.preferences.shortcuts
    beside = _overview(ui, tray, keys=keys) if status.wide and page.panes < 2 and _is_at_play(ui) else None
    return [
        _header(ui),
        main(id=f"page-{ui.stage.route[0]}", class_="paned" if page.panes else None)[
            banners(ui), div(".page-head")[back, heading, page.tools] if back else heading, page.body
        ],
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


def _shortcuts(ui: UI[Any]) -> Dialog:
    from takumori_ui.shortcuts import dialog

    return dialog(ui)


def _game_tools(ui: UI[Any]) -> Node:
    return screens_of(ui.game.id).tools(ui) if ui.game.id else None


def _read(ui: UI[Any]) -> None:
    """With nothing to read yet, it leads to where a scenario is written."""
    from takumori_ui.book.place import has_pages, open_document

    if has_pages(ui):
        open_document(ui)
    else:
        ui.go("scenario")


def _papers(ui: UI[Any]) -> Dialog:
    from takumori_ui.exchange.handing import papers_dialog

    return papers_dialog(ui)


def _room(ui: UI[Any]) -> Dialog:
    from takumori_ui.room.opening import dialog

    return dialog(ui)


def _paste_link(ui: UI[Any]) -> Node:
    from takumori_ui.exchange.links import paste_button

    return paste_button(ui, "row")


def _scan(ui: UI[Any]) -> None:
    from takumori_ui.exchange.scanner import open_scanner

    ui.close_all()
    open_scanner(ui)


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
    menu = icon_button(ui, "menu", ui.t("メニュー", "Menu"), ui.opens(_menu))
    if ui.seating.remote:
        seat = a(".table-name", href=href("seat"))[
            span[viewer_name(ui)], span(".small")[ui.seating.table_name]
        ]
        return header("#top")[seat, _game_tools(ui), _book(ui), menu, _live(ui)]
    if not ui.gm:
        leave = button(
            ui, ui.t("長押しでGMへ", "Hold for GM"), lambda: ui.show_to(GM), icon="lock", hold=True
        )
        return header("#top.players")[
            span(".table-name")[span[viewer_name(ui)]], _game_tools(ui), _book(ui), leave, menu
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
        a(".table-name", href=href("mine" if own else "tables"))[span[name], span(".small")[under]],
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


def _leaving(ui: UI[Any]) -> Dialog:
    from takumori_ui.live.leaving import dialog

    return dialog(ui)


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


def _menu(ui: UI[Any]) -> Dialog:
    def item(route: str, name: str, label: str) -> Node:
        return button(ui, label, lambda: ui.go(route), icon=name, look="row")

    def opens(view: DialogView, name: str, label: str) -> Node:
        return button(ui, label, ui.opens(view), icon=name, look="row")

    real, status = ui.preferences.real_dice, ui.platform.status()
    book = (
        button(
            ui, ui.t("シナリオを読む", "Read the scenario"), partial(_read, ui), icon="book-text", look="row"
        )
        if ui.gm
        else item("folder", "folder-open", ui.t("手元の資料", "Folder"))
    )
    room = ui.t("みんなの画面", "The room’s screen")
    items = [
        bool(ui.table_game) and book,
        (ui.gm or not ui.game.id)
        and keeps_papers(ui)
        and item("folder", "folder-open", ui.t("手元の資料", "Folder")),
        is_own_phone(ui)
        and button(
            ui, ui.t("QRを読み取る", "Scan a QR code"), partial(_scan, ui), icon="scan-line", look="row"
        ),
        status.installed and is_own_phone(ui) and _paste_link(ui),
        ui.gm and bool(ui.table_game) and opens(_papers, "qr-code", ui.t("QRで渡す", "Give by QR code")),
        ui.gm and not ui.at_home and opens(_room, "tv", room),
        ui.seating.remote is not None and ui.seating.remote.viewer == PLAYERS and item("room", "tv", room),
        bool(ui.table_game) and item("campaign", "history", ui.t("これまでのシナリオ", "Past scenarios")),
        item("log", "scroll-text", ui.t("ログ", "Log")),
        item("rules", "book-open", ui.t("ルール", "Rules")),
        item("guide", "life-buoy", ui.t("使い方", "Guide")),
        ui.gm
        and bool(part_of(ui.table_game, "forecaster"))
        and item("forecast", "chart-column", ui.t("予測", "Forecast")),
        ui.gm and item("import", "download", ui.t("取り込む", "Import")),
        ui.gm and item("tables", "library", ui.t("卓とバックアップ", "Tables and backups")),
        ui.gm and bool(ui.table_game) and item("seats", "smartphone", ui.t("スマホを招待", "Invite phones")),
        ui.gm and item("join", "log-in", ui.t("ほかの卓に参加", "Join a table")),
        item("settings", "settings", ui.t("設定", "Settings")),
        (status.keyboard or status.wide)
        and opens(_shortcuts, "keyboard", ui.t("キーボード操作", "Keyboard shortcuts")),
        ui.seating.remote is not None and opens(_leaving, "log-out", ui.t("席を離れる", "Leave the seat")),
    ]
    real_dice = switch(
        ui, ui.t("実物のダイスを振る", "Roll real dice"), real, lambda on: ui.prefer(real_dice=on)
    )
    return Dialog(ui.t("メニュー", "Menu"), [div(".grid.two.menu")[items], real_dice, _one_player(ui)])


def _one_player(ui: UI[Any]) -> Node:
    pcs = [pc for pc in ui.state.pcs if pc.is_open] if ui.gm and not ui.at_home else []
    title = ui.t("このPCに見せる", "Show to this PC")
    chips = [button(ui, pc.title, partial(ui.show_to, pc.id), look="chip", icon="eye") for pc in pcs]
    return chips and labelled(title, div(".chips", role="group", aria_label=title)[chips])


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
        icon_button(ui, "x", ui.t("通知を閉じる", "Dismiss"), lambda: None),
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
    return div(".tray.yielding" if yields else ".tray", data_testid="tray")[
        div(".tray-body", tabindex="0", role="group", aria_label=ui.t("結果", "Result"))[
            entry_view(ui, result, compact=yields),
            _arrived(ui, result),
            bool(ui.game.id) and screens_of(ui.game.id).offers(ui, result),
        ],
        icon_button(ui, "x", ui.t("結果を閉じる", "Dismiss the result"), dismiss),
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
            _notice(ui), _tray(ui) if made.stays else None, made.actions and div(".actions")[made.actions]
        ],
    ]

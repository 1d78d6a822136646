"""The first screen of a phone that holds nothing yet, and a player's way from there to their own sheet."""

from functools import partial
from typing import Any

from takumori.base.records import replace
from takumori.engine.registry import NAMES
from takumori_ui.context import UI, Action, href
from takumori_ui.games import screens_of
from takumori_ui.markup import Node, div, h1, h2, header, img, p, section, span
from takumori_ui.offline import news, readiness
from takumori_ui.page import Page
from takumori_ui.widgets.basics import Look, button, file_button, hint, icon
from takumori_ui.widgets.pasting import keep_pasted, pasted, text_field


def page(ui: UI[Any]) -> Page:
    return _player(ui) if ui.route == ("player",) else _first(ui)


def _first(ui: UI[Any]) -> Page:
    """The page shows this before Python has started, so every control is an `early` button with a test id."""

    def way(name: str, text: str, detail: str, sign: str, action: Action, look: Look = "tile") -> Node:
        return button(
            ui, text, action, icon=sign, detail=detail, look=look, testid=f"start-{name}", early=True
        )

    about = ui.t(
        "対面のTRPGを、ダイスから進行までスマホ1台で。",
        "Dice, sheets and the GM’s board, for RPGs played face to face.",
    )
    player = ui.t("プレイヤー", "Player"), ui.t("自分のシート", "My sheet")
    gm = ui.t("GM・KP", "GM or KP"), ui.t("シナリオと進行", "Run a game")
    join = ui.t("卓に参加", "Join a table"), ui.t("招待のQR", "By QR code")
    news(ui)  # It is in view here anyway, so the next page need not say it again.
    body = div(".start")[
        header[
            img(src="icons/icon.svg", alt="", width=72, height=72),
            h1["卓守", " ", span(lang="en")["Takumori"]],
            p(".lead")[about],
        ],
        section[
            h2[ui.t("サンプルで試す", "Try a sample")],
            _samples(ui),
        ],
        div(".doors")[
            way("player", *player, "user", partial(ui.go, "start", "player")),
            way("gm", *gm, "book-open", partial(ui.go, "session")),
            way("join", *join, "scan-line", partial(ui.go, "join")),
            way(
                "roll",
                ui.t("すぐにダイスを振る", "Just roll"),
                "",
                "dices",
                partial(ui.go, "roll"),
                "primary",
            ),
        ],
        ui.platform.status().installed and _paste_link(ui),
        readiness(ui),
        div(".corner")[
            way("guide", ui.t("使い方", "Guide"), "", "life-buoy", partial(ui.go, "guide"), "quiet")
        ],
    ]
    return Page(ui.t("ようこそ", "Welcome"), body, bare=True)


def _paste_link(ui: UI[Any]) -> Node:
    from takumori_ui.exchange.links import paste_button

    return paste_button(ui, "plain")


def _samples(ui: UI[Any]) -> Node:
    return div(".game-tiles")[
        [
            div(data_accent=game_id)[
                button(
                    ui,
                    NAMES[game_id],
                    partial(_try_sample, ui, game_id),
                    icon=screens_of(game_id).icon,
                    look="tile",
                    testid=f"sample-{game_id}",
                    early=True,
                )
            ]
            for game_id in NAMES
        ]
    ]


def _try_sample(ui: UI[Any], game_id: str) -> None:
    from takumori_ui.screens.welcome import open_sample

    open_sample(ui, game_id)
    ui.go("characters", ui.seat.view.pcs[0].id)


def _own_game(ui: UI[Any], game_id: str) -> Node:
    """Every game's are in view at once, since choosing the game first would cost a tap."""
    from takumori.content.ready_made import labels_of
    from takumori_ui.widgets.ready_made import tiles

    name = NAMES[game_id]

    def pick(key: str) -> None:
        from takumori.scenario.ready_made import of_game
        from takumori_ui.own.adding import add_own

        sheets = of_game(game_id, ui.language)
        add_own(ui, game_id, next(replace(each, id="") for each in sheets if each.id == key))

    def blank() -> None:
        from takumori.engine.game import load_game
        from takumori_ui.own.adding import add_own

        add_own(ui, game_id, load_game(game_id).character(), "make")

    make = button(
        ui,
        ui.t("自分で作る", "Make one"),
        blank,
        look="quiet",
        icon="plus",
        name=ui.t("{game}のキャラクターを自分で作る", "Make one for {game}", game=name),
        testid=f"blank-{game_id}",
    )
    return section(".own-game", data_accent=game_id)[
        div[h2[icon(screens_of(game_id).icon), span[ui.say(name)]], make],
        tiles(ui, labels_of(game_id, ui.language), pick, testid=f"pick-{game_id}"),
    ]


def _player(ui: UI[Any]) -> Page:
    def read(data: bytes | str) -> None:
        from takumori_ui.exchange.box import box_of

        box_of(ui).read(ui, data, expects_pc=True)
        ui.go("import")

    where = ui.t(
        "いあきゃら、Charaeno、キャラクター保管所などで「ココフォリア出力」やテキストをコピーして、貼り付けます。",
        "Copy the Cocofolia export or the text from your sheet site, and paste it here.",
    )
    name = ui.t("または、キャラクターを貼り付け", "Or paste your character")
    go = button(ui, ui.t("内容を確認", "Preview"), lambda: read(pasted(ui)), testid="import-preview")
    file = file_button(ui, ui.t("ファイル", "File"), lambda _, data: read(data))
    box = text_field(ui, name, pasted(ui), partial(keep_pasted, ui), rows=4, pages=False)
    body = div(".narrow.stack.own-start")[
        [_own_game(ui, game_id) for game_id in NAMES], box, div(".grid.two")[file, go], hint(where)
    ]
    return Page(
        ui.t("キャラクターを選ぶ", "Pick a character"), body, back=href("mine" if ui.at_home else "start")
    )

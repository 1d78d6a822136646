"""The device's preferences and the table's settings."""

from typing import Any

from takumori.base.fields import LINE_LIMIT
from takumori.base.text import Text
from takumori_ui import awake
from takumori_ui.context import UI, href
from takumori_ui.device.preferences import Preferences
from takumori_ui.doors import way_back
from takumori_ui.markup import Node, a, div, input, label, p
from takumori_ui.page import Dialog, Page
from takumori_ui.widgets.basics import button, card, hint, link
from takumori_ui.widgets.forms import Form, editor


class _PreferenceForm(Form[Preferences]):
    def put(self, name: str, value: object, text: Text | None = None) -> None:
        self.ui.prefer(**{name: value})


def page(ui: UI[Any]) -> Page:
    about = ui.t(
        "卓守は非公式のファンツールです。各ゲームの権利は、それぞれの作者にあります。データはこの端末の中だけに保存されます。",
        "Takumori is an unofficial fan tool; each game belongs to its authors. Your data stays on this device.",
    )
    offline = (
        ui.t("オフラインで使えます。", "Ready for offline use.")
        if ui.platform.status().offline_ready
        else ui.t("オフラインの準備はまだできていません。", "Not yet ready for offline use.")
    )
    body = div(".columns")[
        _device(ui),
        ui.gm and ui.game.id and _table(ui),
        card(
            ui.t("卓守について", "About"),
            p[offline],
            hint(about),
            p[a(href="licences.txt", target="_blank")[ui.t("ライセンス", "Licences")]],
        ),
    ]
    return Page(ui.t("設定", "Settings"), body, back=way_back(ui))


def _device(ui: UI[Any]) -> Node:
    preferences, status = ui.preferences, ui.platform.status()
    names = ["language", "theme", "real_dice", "sound", "vibration"] + ["awake"] * status.can_keep_awake
    return card(
        ui.t("この端末", "This device"),
        _PreferenceForm(ui, "device", preferences).fields(*names),
        preferences.awake and awake.warning(ui),
        (status.keyboard or status.wide)
        and button(ui, ui.t("キーボード操作", "Keyboard shortcuts"), ui.opens(_shortcuts), icon="keyboard"),
    )


def _shortcuts(ui: UI[Any]) -> Dialog:
    from takumori_ui.shortcuts import dialog

    return dialog(ui)


def _table(ui: UI[Any]) -> Node:
    def rename(text: str) -> None:
        ui.admin.tables.rename(text.strip()[:LINE_LIMIT])

    name = input(
        "#table-name",
        type="text",
        value=ui.seating.table_name,
        maxlength=LINE_LIMIT,
        data_change=ui.on(rename),
    )
    return card(
        ui.t("このキャラクターのルール", "This character’s rules")
        if ui.at_home
        else ui.t("この卓", "This table"),
        not ui.at_home and div(".field")[label(for_="table-name")[ui.t("卓の名前", "Table name")], name],
        editor(ui, "settings").fields(),
        link(ui.t("ルールと裁定を読む", "Read the rules and rulings"), href("rules"), icon="book-open"),
    )

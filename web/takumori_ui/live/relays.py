"""Choosing the relay, and which ones this page may reach."""

from functools import partial
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.scanner import half_width
from takumori.live.invitations import check_relay
from takumori_ui.context import UI
from takumori_ui.markup import Node, div, input, label
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, card, hint

_PUBLIC = {
    "wss://broker.emqx.io:8084/mqtt": Text("EMQ社の公開サーバー", "EMQ’s public broker"),
    "wss://broker.hivemq.com:8884/mqtt": Text("HiveMQ社の公開サーバー", "HiveMQ’s public broker"),
    "wss://test.mosquitto.org:8081/mqtt": Text(
        "Eclipse Mosquittoの試験用サーバー", "Eclipse Mosquitto’s test broker"
    ),
}
_SITES = Text("このサイトの中継サーバー", "This site’s relay")
_TYPED = Text("GMが指定した中継サーバー", "A relay of the GM’s choosing")
_UNENCRYPTED = Text(
    "{host} は暗号化のない ws: です。ws: でつなげるのは、このサイトの中継サーバーだけです。wss: を使ってください。",
    "{host} is an unencrypted ws: address, which this page may not reach: it allows ws: only to its own site’s relay. Use a wss: one.",
)


def _host_name(url: str) -> str:
    return url.partition("://")[2].partition("/")[0]


def relay_name(ui: UI[Any], url: str) -> str:
    """Its host and port, with the site's host in place of a `*`."""
    return _host_name(url).replace("*", _host_name(ui.platform.address).partition(":")[0])


def whose(ui: UI[Any], url: str) -> str:
    return ui.say(_SITES if url == ui.platform.site_relay else _PUBLIC.get(url, _TYPED))


def chosen_relay(ui: UI[Any]) -> str:
    return ui.preferences.relay or ui.platform.site_relay


def forbidden(ui: UI[Any], url: str) -> Text | None:
    """The page's policy would block it without a word."""
    site = ui.platform.site_relay
    if url.startswith("wss:") or (site.startswith("ws:") and relay_name(ui, url) == relay_name(ui, site)):
        return None
    return _UNENCRYPTED(host=relay_name(ui, url))


def relay_dialog(ui: UI[Any]) -> Dialog:
    typed, site = ui.var("relay"), ui.platform.site_relay

    def choose(url: str) -> None:
        # The site's is remembered as a blank, since its address may change.
        ui.prefer(relay="" if url == site else url)
        ui.close()

    def use(text: str) -> None:
        typed.put(text[:500])
        scheme, slashes, rest = half_width(text).strip().rpartition("://")
        url = f"{scheme.lower() if slashes else 'wss'}://{rest}"
        check_relay(url)
        if reason := forbidden(ui, url):
            raise Error(reason)
        choose(url)

    def row(url: str) -> Node:
        mark = "circle-check" if url == chosen_relay(ui) else "circle"
        return button(
            ui, whose(ui, url), partial(choose, url), look="row", icon=mark, detail=relay_name(ui, url)
        )

    field = input(
        "#relay",
        type="text",
        inputmode="url",
        autocapitalize="off",
        spellcheck="false",
        placeholder="wss://example.org:8884/mqtt",
        value=typed.value,
        data_input=ui.on(lambda text: typed.put(text[:500]), "relay"),
        data_enter=ui.on(use, "relay-enter"),
    )
    public = ui.t(
        "卓守とは無関係の第三者が運営していて、動く保証はありません。内容は暗号化されて読まれませんが、各端末のIPアドレスと通信の量・時刻は運営者に見えます。",
        "Others run these, with no tie to Takumori and no promise of service. "
        "They cannot read the game, but they see each phone’s IP address, and the size and time of its messages.",
    )
    body = [
        site and div(".list")[row(site)],
        div(".field")[label(for_="relay")[ui.t("自分のサーバー（MQTT）", "Your own MQTT broker")], field],
        button(ui, ui.t("このアドレスを使う", "Use this address"), partial(use, typed.value)),
        card(ui.t("公開サーバー", "Public brokers"), hint(public), div(".list")[map(row, _PUBLIC)]),
    ]
    return Dialog(ui.t("中継サーバーを選ぶ", "Choose a relay"), body)

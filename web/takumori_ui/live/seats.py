"""`#/seats`: the GM invites phones, sees who is here, and takes seats back."""

from functools import partial
from typing import Any

from takumori.base.text import Param, Text
from takumori.engine.events import PLAYERS, Viewer
from takumori.engine.world import Missing, required
from takumori.exchange.addresses import shared_link
from takumori.live.seat_server import SeatServer
from takumori_ui import awake
from takumori_ui.context import UI, href
from takumori_ui.exchange.codes import qr_code
from takumori_ui.live.host import ROOM, HostLink
from takumori_ui.live.relays import chosen_relay, relay_dialog, relay_name, whose
from takumori_ui.markup import Node, b, code, div, p, span
from takumori_ui.page import Dialog, Page
from takumori_ui.sending import copy, share_link
from takumori_ui.widgets.basics import badge, button, callout, card, empty, hint, icon_button

_EMPTY = Text("空席", "An empty seat")
_GONE = Text("キャラクターがいなくなった席", "A seat whose character has gone")
_NO_RELAY = Text("先に中継サーバーを選んでください。", "Choose a relay first.")
_IN_USE = Text("変えるには、先にすべての席を閉じます。", "Close every seat before you change it.")


def page(ui: UI[Any]) -> Page:
    title = ui.t("スマホを招待", "Invite phones")
    if _hosted_elsewhere(ui):
        text = ui.t(
            "プレイヤーのスマホは、別のタブにつながっています。", "Another tab is answering the seats."
        )
        here = button(ui, ui.t("このタブに移す", "Move them here"), ui.admin.host)
        return Page(title, empty("smartphone", text, here))
    host = ui.admin.host()
    if host.hosting.group:
        return Page(title, div(".narrow.stack")[_untold(ui, host), _group(ui, host)])
    servers, pcs = host.hosting.servers, [pc.id for pc in ui.state.pcs]
    by_viewer = {server.grant.viewer: server for server in servers}
    spare = [server for server in servers if server.grant.viewer not in (*pcs, PLAYERS)]
    rows = [
        [_row(ui, pc, by_viewer.get(pc)) for pc in pcs],
        [_row(ui, server.grant.viewer, server) for server in spare],
        _row(ui, "", None),
        _row(ui, PLAYERS, by_viewer.get(PLAYERS)),
    ]
    lead = ui.t(
        "プレイヤーが自分のスマホで判定を振り、自分の秘密を読めます。卓はこの端末にあるので、遊ぶあいだは開いたままにします。",
        "Players roll their sheets and read their secrets on their own phones. The table stays on this device, so keep it open during play.",
    )
    seats, relay = card(ui.t("席", "Seats"), div(".list")[rows]), _relay(ui, host)
    close = bool(servers) and button(
        ui,
        ui.t("すべての席を閉じる", "Close every seat"),
        ui.opens(_closing),
        icon="door-closed",
        look="danger",
    )
    cards = [seats, relay] if servers or chosen_relay(ui) else [relay, seats]
    stops = ui.t("画面が消えると、卓が止まります。", "The table stops if this screen goes off. ")
    notes = [_trouble(ui, host), awake.warning(ui, stops)] if servers else hint(lead)
    body = div(".narrow.stack")[_untold(ui, host), notes, cards, close]
    return Page(title, body)


def _group(ui: UI[Any], host: HostLink) -> Node:
    text = ui.t(
        "{who}の席を残してあります。開くと、各プレイヤーがQRなしで自分の席に戻れます。",
        "These seats are kept: {who}. Once they are open, each player can go back to their own with no code.",
        who=tuple(_title(ui, each.viewer) for each in host.hosting.group),
    )
    return card(
        ui.t("前回の席", "The group’s seats"),
        p[text],
        button(ui, ui.t("席を開く", "Open them"), host.hosting.reopen, look="primary", icon="smartphone"),
        button(
            ui,
            ui.t("招待をすべて終わりにする", "End every invitation"),
            host.hosting.close,
            look="danger",
            testid="end-group",
        ),
    )


def _hosted_elsewhere(ui: UI[Any]) -> bool:
    """Only a tap takes the seats over. If drawing did, two tabs would snatch them back and forth."""
    return ui.live.has_seats and not ui.live.linked


def _host(ui: UI[Any]) -> HostLink:
    if _hosted_elsewhere(ui):
        raise Missing
    return ui.admin.host()


def _relay_of(ui: UI[Any], host: HostLink) -> str:
    return next((grant.invitation.relay for grant in host.hosting.grants), chosen_relay(ui))


def _relay(ui: UI[Any], host: HostLink) -> Node:
    url = _relay_of(ui, host)
    none = ui.t(
        "スマホどうしは中継サーバーを通してつながります。招待するまでは、どこにも接続しません。",
        "Phones meet through a relay. Nothing connects anywhere until you invite someone.",
    )
    change = button(
        ui,
        ui.t("変更する", "Change") if url else ui.t("中継サーバーを選ぶ", "Choose a relay"),
        ui.opens(relay_dialog),
        look="plain" if url else "primary",
        refusal=_IN_USE if host.hosting.servers else None,
        testid="relay",
    )
    return card(
        ui.t("中継サーバー", "Relay"),
        p[b[relay_name(ui, url)], " ", span(".hint")[whose(ui, url)]] if url else hint(none),
        change,
    )


def _trouble(ui: UI[Any], host: HostLink) -> Node:
    text = ui.t(
        "中継サーバー {host} につながりません。ネットワークとアドレスを確かめてください。自動でつなぎ直します。",
        "The relay {host} cannot be reached. Check the network and the address. It keeps trying.",
        host=relay_name(ui, _relay_of(ui, host)),
    )
    return host.unreachable and div(data_testid="relay-fault")[callout(text, "bad", icon="wifi-off")]


def _untold(ui: UI[Any], host: HostLink) -> Node:
    if not (untold := host.untold):
        return None
    text = ui.t(
        "席を閉じたことが、まだ伝わっていません：{who}。この卓を開いているあいだに、そのスマホで卓守を開けば伝わります。",
        "These phones do not yet know that their seat is closed: {who}. They will if they open the app while this table is open.",
        who=tuple(_title(ui, each.viewer) for each in untold),
    )
    stop = partial(host.hosting.stop_waiting, untold)
    return div(".stack", data_testid="untold")[
        callout(text, "warn", icon="hourglass"), button(ui, ui.t("待つのをやめる", "Stop waiting"), stop)
    ]


def _title(ui: UI[Any], viewer: Viewer) -> Param:
    pc = ui.state.find(viewer)
    return pc.title if pc and pc.is_pc else {"": _EMPTY, PLAYERS: ROOM}.get(viewer, _GONE)


def _status(ui: UI[Any], server: SeatServer) -> Node:
    if (other := server.other_release) is not None:
        theirs = ui.t(
            "相手のバージョンは{v}です。相手の更新が必要です。",
            "That phone has release {v}, and must update.",
            v=_dotted(other),
        )
        ours = ui.t(
            "相手のバージョンは{v}です。この端末の更新が必要です。",
            "That phone has release {v}. Update this device.",
            v=_dotted(other),
        )
        return callout(theirs if other < ui.platform.release else ours, "warn", icon="triangle-alert")
    if server.present:
        return badge(ui.t("接続済み", "Connected"), "good", icon="wifi")
    return badge(ui.t("招待済み・未接続", "Invited, not connected"), icon="wifi-off")


def _dotted(release: tuple[int, ...]) -> str:
    return ".".join(map(str, release))


def _row(ui: UI[Any], viewer: Viewer, server: SeatServer | None) -> Node:
    host, title = ui.admin.host(), _title(ui, viewer)
    relay = _relay_of(ui, host)

    def invite() -> None:
        ui.opens(_invitation, (server or host.hosting.invite(relay, viewer)).grant.invitation.id)()

    about = {
        "": ui.t("プレイヤーがキャラクターを持ち込みます", "Its player brings a character"),
        PLAYERS: ui.t(
            "全員が知っていることだけを映し、どのPCも動かせます",
            "Shows what everyone knows, and plays any PC",
        ),
    }.get(viewer)
    show = button(
        ui,
        ui.t("QR", "QR") if server else ui.t("招待", "Invite"),
        invite,
        icon="qr-code",
        name=ui.t("{who}の招待 QR", "Invite by QR: {who}", who=title),
        refusal=None if relay else _NO_RELAY,
        explain=False,
        testid="invite",
    )
    take = server is not None and icon_button(
        ui,
        "user-x",
        ui.t("{who}の招待を取り消す", "Take back the seat: {who}", who=title),
        ui.opens(_taking_back, server.grant.invitation.id),
    )
    state = _status(ui, server) if server else about and hint(about)
    return div(".seat", data_testid="seat")[div[b[ui.say(title)], " ", state], show, take]


def _server(ui: UI[Any], invitation_id: str) -> SeatServer:
    return required(
        server for server in _host(ui).hosting.servers if server.grant.invitation.id == invitation_id
    )


def _invitation(ui: UI[Any], invitation_id: str) -> Dialog:
    server = _server(ui, invitation_id)
    address = shared_link(ui.platform.address, href("join", server.grant.invitation.code))
    title = ui.t("{who}への招待", "Invitation: {who}", who=_title(ui, server.grant.viewer))
    care = ui.t(
        "この招待を持つ人は、誰でもこの席に着けます。本人にだけ見せてください。",
        "Whoever has this invitation has the seat. Show it to its player alone.",
    )
    if not server.grant.viewer:
        care = ui.t(
            "この招待を持つ人は、誰でもキャラクターを持ち込めます。何人でも使え、それぞれが自分の席に着きます。",
            "Whoever has this invitation can bring a character. Several may use it, and each gets a seat of their own.",
        )
    body = [
        _trouble(ui, ui.admin.host()) or div(role="status")[_status(ui, server)],
        qr_code(ui, address),
        hint(care),
        code(".invite-link", data_testid="invite-link")[address],
    ]
    actions = [
        button(ui, ui.t("リンクをコピー", "Copy the link"), partial(copy, ui, address), icon="link"),
        ui.platform.status().can_share
        and button(ui, ui.t("共有", "Share"), partial(share_link, ui, title, address), icon="share-2"),
    ]
    return Dialog(title, body, actions)


def _taking_back(ui: UI[Any], invitation_id: str) -> Dialog:
    server = _server(ui, invitation_id)
    text = ui.t(
        "いまの招待は使えなくなり、そのスマホからはシートも資料も消えます。ただし、すでに持ち帰ったものは消せません。キャラクターは卓に残り、あらためて招待できます。",
        "The invitation stops working, and that phone loses the sheet and the papers, except what it has already taken home. "
        "The character stays, and you can invite again.",
    )
    origin = ui.t(
        "持ち込みに使われた空席の招待も、いっしょに取り消します。",
        "The empty seat’s invitation that it was brought through goes too.",
    )
    take = partial(ui.admin.host().hosting.take_back, server)
    return Dialog(
        ui.t("{who}の招待を取り消す", "Take back the seat: {who}", who=_title(ui, server.grant.viewer)),
        [p[text], bool(server.grant.origin) and hint(origin)],
        button(ui, ui.t("招待を取り消す", "Take it back"), take, look="danger", testid="take-back"),
    )


def _closing(ui: UI[Any]) -> Dialog:
    hosting, live = _host(ui).hosting, _host(ui).live
    late = tuple(
        _title(ui, c.grant.viewer)
        for c in hosting.servers
        if ui.state.find(c.grant.viewer) and (c.behind or not live)
    )
    warning = ui.t(
        "最新のシートが届いていないスマホがあります：{who}。この卓を開いているあいだに卓守を開いてもらわないと、古いシートを持ち帰ることになります。",
        "These phones lack their latest sheet: {who}. Have them open the app while this table is open, or they take an older one home.",
        who=late,
    )
    text = ui.t(
        "各プレイヤーのスマホに、キャラクターと手元の資料が残ります。同じメンバーで続けるなら、席を残せば次回はQRが要りません。",
        "Each player’s phone keeps their character and papers. If this group will meet again, keep it, and nobody needs a new code.",
    )

    def close(keep_group: bool) -> None:
        hosting.close(keep_group=keep_group)
        ui.close()

    return Dialog(
        ui.t("すべての席を閉じる", "Close every seat"),
        [bool(late) and callout(warning, "warn", icon="triangle-alert"), p[text]],
        [
            button(
                ui,
                ui.t("招待を終わりにする", "End the invitations"),
                partial(close, False),
                look="danger",
                testid="close-seats",
            ),
            button(
                ui,
                ui.t("次回のために残す", "Keep the group"),
                partial(close, True),
                look="primary",
                testid="keep-group",
            ),
        ],
    )

"""`#/join/CODE` asks before it takes a seat, and `#/join` scans, takes a pasted link and lists the kept seats."""

from functools import partial
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.live.invitations import Invitation
from takumori_ui.book.kept import keeps_papers
from takumori_ui.context import UI, href
from takumori_ui.doors import way_back
from takumori_ui.exchange.links import TO_PASTE, copy_offer, route_in
from takumori_ui.exchange.scanner import OFFER, scanner
from takumori_ui.live.leaving import ask_to_save, why_not_kept
from takumori_ui.live.relays import forbidden, relay_name, whose
from takumori_ui.markup import Node, b, div, input, label, p
from takumori_ui.page import Page, Redirect
from takumori_ui.widgets.basics import button, callout, card, hint, labelled, link, switch

_TYPED, _KEEP = "join-text", "join-keep"
"""Keys of `Stage.jobs`: nothing is stored before the player agrees."""

_OWN = Text(
    "この端末が出した招待です。プレイヤーのスマホで開いてください。",
    "This device made that invitation. Open it on the player’s phone.",
)


def page(ui: UI[Any]) -> Page:
    if ui.route:
        offer(ui, ui.route[0])
        raise Redirect("join")  # The key must not stay in the address bar or the history.
    offered, remote = ui.stage.jobs.get(OFFER), ui.seating.remote
    if remote and isinstance(offered, Invitation) and remote.came_by(offered) and not remote.kept:
        del ui.stage.jobs[OFFER]
        raise Redirect("seat")
    if not isinstance(offered, Invitation):
        return _entry(ui, offered)
    body, dock = _confirmation(ui, offered)
    return Page(ui.t("卓に参加", "Join a table"), div(".narrow.stack")[body], dock)


def offer(ui: UI[Any], text: str) -> None:
    """Have `#/join` ask about this link or code, or say what is wrong with it."""
    ui.stage.jobs[OFFER] = _read(ui, text)
    ui.stage.jobs.pop(_KEEP, None)


def _read(ui: UI[Any], text: str) -> Invitation | Text:
    try:
        invitation = Invitation.find(text)
    except Error as error:
        return error.text
    if ui.live.made_here(invitation):
        return _OWN
    return forbidden(ui, invitation.relay) or invitation


def _entry(ui: UI[Any], fault: Text | None) -> Page:
    body = div(".narrow.stack")[
        fault
        and div(role="alert", data_testid="join-fault")[callout(ui.say(fault), "bad", icon="triangle-alert")],
        _kept_seats(ui),
        scanner(ui),
        _pasting(ui),
    ]
    folder = keeps_papers(ui) and link(ui.t("手元の資料", "Folder"), href("folder"), icon="folder-open")
    return Page(ui.t("読み取る・参加", "Scan or join"), body, back=way_back(ui), tools=folder)


def _kept_seats(ui: UI[Any]) -> Node:
    """Not at a seat, which is left through its own questions, nor on a phone that is turned round."""
    if not ui.gm:
        return None
    from takumori_ui.own.returning import return_buttons

    return [
        labelled(ui.say(each.sheet.title), buttons)
        for each in ui.own.listed()
        if (buttons := return_buttons(ui, each.sheet))
    ]


def _pasting(ui: UI[Any]) -> Node:
    """A link may hold a secret, so it is no stored draft."""

    def read(text: str) -> None:
        if (route := route_in(text)) and route[0] != "join":
            ui.stage.jobs.pop(_TYPED, None)
            ui.go(*route)
        else:
            offer(ui, text)

    typed = ui.stage.jobs.get(_TYPED, "")
    field = input(
        id=_TYPED,
        type="text",
        autocomplete="off",
        spellcheck="false",
        value=typed,
        data_autofocus=ui.stage.jobs.pop(TO_PASTE, False),
        data_input=ui.on(lambda text: ui.stage.jobs.update({_TYPED: text}), _TYPED),
        data_enter=ui.on(read, f"{_TYPED}-enter"),
        data_testid=_TYPED,
    )
    return div(".field")[
        label(for_=_TYPED)[ui.t("リンクかコードを貼り付け", "Paste a link or a code")],
        div(".pasting")[field, button(ui, ui.t("開く", "Open"), partial(read, typed), testid="join-read")],
    ]


def _leaving(ui: UI[Any]) -> tuple[bool, Node]:
    """Whether to keep the present seat's character. Only its player knows if it is theirs, so it is a switch."""
    if (visit := ui.live.visit) is None or visit.remote.status == "closed":
        return True, None
    leaves = callout(ui.t("いまの席からは離れます。", "You will leave your present seat."), "warn")
    if (luggage := visit.home.luggage) is None:
        return True, leaves
    keep = ui.stage.jobs.get(_KEEP, not visit.seems_mistaken)
    choice = switch(
        ui,
        ui.t("{who}と資料を持ち帰る", "Take {who} and the papers home", who=luggage.character.title),
        keep,
        lambda on: ui.stage.jobs.update({_KEEP: on}),
        hint=ui.t(
            "オフなら、この席の内容はこの端末に残しません。", "If this is off, nothing of the seat is kept."
        ),
    )
    return keep, [leaves, choice]


def _confirmation(ui: UI[Any], invitation: Invitation) -> tuple[Node, Node]:
    """A first visit shows this before Python has started, and `js/invitation.js` fills in the relay."""
    keep, leaving = _leaving(ui)

    def forget() -> None:
        for key in (OFFER, _TYPED):
            ui.stage.jobs.pop(key, None)

    def join() -> None:
        if keep and ui.live.visit and (cause := why_not_kept(ui, ui.live.visit)):
            ask_to_save(ui, cause)
            return
        ui.live.join(invitation, keep=keep)
        forget()
        ui.go("seat")

    privacy = ui.t(
        "参加するまで、どこにも接続しません。やり取りは暗号化され、中継サーバーに見えるのはIPアドレスと通信の量・時刻だけです。",
        "Nothing connects until you join. Messages are encrypted: the relay sees only your IP address and their size and time.",
    )
    rests = ui.t(
        "この端末が開いている席は、参加しているあいだ止まります。",
        "The seats that this device hosts will rest while you are away.",
    )
    body = card(
        ui.t("この卓に参加しますか？", "Join this table?"),
        p[ui.t("接続先：", "It connects to "), b("#relay-name")[relay_name(ui, invitation.relay)]],
        p("#relay-owner.hint")[whose(ui, invitation.relay)],
        hint(privacy),
        leaving or (ui.live.has_seats and callout(rests, "warn")),
    )
    # An installed app is on HTTPS, from where an unencrypted relay is out of reach.
    to_the_app = invitation.relay.startswith("wss:") and copy_offer(ui, "join", invitation.code)
    return [to_the_app, body], [
        button(ui, ui.t("やめる", "Cancel"), forget, early=True),
        button(ui, ui.t("参加する", "Join"), join, look="primary", icon="log-in", testid="join", early=True),
    ]

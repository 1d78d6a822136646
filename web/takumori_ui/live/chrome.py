"""What a live table adds to the shell: a line under the header and a visitor's banner."""

from typing import Any

from takumori.base.text import Text
from takumori.engine.summons import SESSION, Summons
from takumori.live.answers import LOG_LIMIT
from takumori.live.remote_seat import ConnectionState, RemoteSeat
from takumori_ui.context import UI, href
from takumori_ui.games import screens_of
from takumori_ui.live.host import HostLink
from takumori_ui.live.leaving import FOR_TONIGHT, leave_button
from takumori_ui.live.relays import relay_name
from takumori_ui.live.visit import VisitLink
from takumori_ui.markup import Node, a, div, html_button, p, span
from takumori_ui.own.questions import seat_banner
from takumori_ui.own.store import NO_ROOM
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, hint, icon
from takumori_ui.widgets.party_result import offers_under
from takumori_ui.widgets.results import entry_view, headword, spoken, verdict_of

_STANDINGS: dict[ConnectionState, Text] = {
    "joining": Text("接続しています…", "Connecting…"),
    "live": Text("接続済み", "Connected"),
    "away": Text("GMの端末が応答しません", "The GM is away"),
    "closed": Text("この席は閉じられました", "This seat is closed"),
    "update": Text("この端末の更新が必要です", "This device must update"),
    "gm updates": Text("GMの端末の更新が必要です", "The GM’s device must update"),
    "both update": Text("両方の端末の更新が必要です", "Both devices must update"),
}
_SENDING = Text("GMの端末の応答を待っています…", "Waiting for the GM’s device…")
_NO_RELAY = Text("中継サーバーにつながりません", "The relay cannot be reached")


def strip(ui: UI[Any]) -> Node:
    """It is always there and always one line high, so news moves nothing under a finger."""
    if visit := ui.live.visit:
        return div("#live", role="status")[_visitor(ui, visit)]
    if ui.gm and (hosting := ui.admin.host().hosting).group:
        text = ui.t("前回の席を開く", "Open the group’s seats")
        return div("#live")[
            button(ui, text, hosting.reopen, look="quiet", icon="smartphone", testid="reopen")
        ]
    return ui.gm and bool((host := ui.admin.host()).hosting.servers) and div("#live")[_host(ui, host)]


def _host(ui: UI[Any], host: HostLink) -> Node:
    servers = host.hosting.servers
    here = sum(server.present for server in servers)
    count = ui.t("{here}/{all}席", "{here}/{all} seats", here=here, all=len(servers))
    fault = host.unreachable or any(server.other_release for server in servers)
    seats = a(class_="bad" if fault else "good", href=href("seats"), data_testid="live")[
        icon("triangle-alert" if fault else "wifi"), span[ui.say(_NO_RELAY) if host.unreachable else count]
    ]
    news = None if host.unreachable else host.news
    return [
        seats,
        news is not None
        and button(ui, _heard(ui, host), ui.opens(_news, host), look="quiet", testid="heard"),
    ]


def _heard(ui: UI[Any], host: HostLink) -> str:
    if (entry := host.news) is None:
        return ""
    # The line is cut short, and the GM must not have to tap it to learn how a check went.
    for event, meaning in zip(entry.events, ui.game.meanings.of(entry.events, ui.state), strict=True):
        if meaning.is_grave:
            return ui.say(event.text)
    words, actor = spoken(ui, entry), ui.admin.history.actor_of(entry.number)
    words = words if actor in words else f"{actor} › {words}"
    rolls = [event.roll for event in entry.events if event.roll]
    outcome = rolls and (verdict_of(ui, rolls[0]) or ("" if rolls[0].total is None else str(rolls[0].total)))
    return f"[{headword(outcome)}] {words}" if outcome else words


def _news(ui: UI[Any], host: HostLink) -> Dialog:
    """With what the GM's own result would offer, such as a roll for how long its effect lasts."""
    entry = host.news
    body = entry is not None and [entry_view(ui, entry), offers_under(ui, entry)]
    return Dialog(ui.t("プレイヤーの操作", "From a seat"), body)


def _visitor(ui: UI[Any], visit: VisitLink) -> Node:
    remote = visit.remote
    if visit.summons and not visit.slow:
        return _summons(ui, visit.summons)
    tone, mark = ("good", "wifi") if visit.live else ("warn", "wifi-off")
    text = _SENDING if visit.slow else _NO_RELAY if _cut_off(ui, remote) else _STANDINGS[remote.status]
    return p(class_=tone, data_testid="standing", data_standing=remote.status)[
        icon("hourglass" if visit.slow else mark), span[ui.say(text)]
    ]


def _summons(ui: UI[Any], summons: Summons) -> Node:
    """It leads to where it is answered. There it is only a notice."""
    screens = screens_of(ui.game.id)
    words: Node = [icon("bell-ring"), span[ui.say(summons.text)]]
    tab = ui.var(screens.session_tab) if screens.board_tab and summons.route == SESSION else None
    if ui.stage.route == summons.route and (tab is None or tab.value == screens.board_tab):
        return p(".summons", data_testid="summons")[words]

    def answer() -> None:
        if tab is not None:
            tab.put(screens.board_tab)
        ui.go(*summons.route)

    return html_button(".summons.bare", type="button", data_tap=ui.tap(answer), data_testid="summons")[
        words, icon("chevron-right")
    ]


def _cut_off(ui: UI[Any], remote: RemoteSeat) -> bool:
    return remote.status == "away" and not ui.platform.status().relay_connected


def banner(ui: UI[Any]) -> Node:
    """What a visitor can do about a seat that is not live."""
    if (visit := ui.live.visit) is None or visit.remote.status in ("joining", "live"):
        if visit and visit.live and (held := visit.home.namesake):
            return seat_banner(ui, held, visit.home.look_again)
        waits = ui.t(
            "前回からの変更は、GMが確認するとシートに入ります。",
            "What you changed since last time enters the sheet once the GM has seen it.",
        )
        return (
            visit is not None
            and visit.home.awaits_review
            and div(".banner", data_testid="awaits-review")[p[waits]]
        )
    remote = visit.remote
    action: Node = None
    if remote.taken_back:
        text = ui.t(
            "GMがこの招待を取り消しました。この席の内容は消しました。前から持ち帰っていたものは、そのままです。",
            "The GM has taken this seat back. It is erased, but what you had taken home before stays.",
        )
        action = leave_button(ui, ui.t("自分の卓へ", "To my own table"))
    elif remote.status == "closed":
        text, action = _closed(ui, visit)
    elif remote.status != "away":
        text = ui.t(
            "GMの端末と卓守のバージョンが違います。更新する側は、ネットにつないで卓守を開き直し、「更新する」を押します。",
            "The two devices have different releases. On the one that must update, reopen the app online and tap Update.",
        )
        if ui.platform.status().update_ready:
            action = button(ui, ui.t("更新する", "Update"), ui.platform.apply_update, testid="update")
    elif remote.viewer and visit.long_away:
        text = ui.t(
            "GMの端末と1時間以上つながっていません。セッションが終わったなら、キャラクターを持ち帰れます。",
            "The GM has been away for over an hour. If the session is over, take your character home.",
        )
        action = leave_button(ui, ui.t("席を離れる", "Leave the seat"))
    elif remote.viewer:
        return None
    elif _cut_off(ui, remote):
        text = ui.t(
            "{host} につながりません。Wi-Fiや電波を確かめてください。",
            "{host} cannot be reached. Check your Wi-Fi or signal.",
            host=relay_name(ui, remote.invitation.relay),
        )
    else:
        text = ui.t(
            "GMの端末から応答がありません。GMがこの卓の席を開いているか、招待が取り消されていないかを確かめてください。",
            "The GM’s device does not answer. Check that it has this table’s seats open, and that the invitation still stands.",
        )
        action = leave_button(ui, ui.t("やめる", "Cancel"))
    return div(".banner", data_testid="seat-banner")[p[text], action and div(".row")[action]]


def _closed(ui: UI[Any], visit: VisitLink) -> tuple[str, Node]:
    def come_back() -> None:
        ui.live.join(visit.remote.invitation)
        ui.go("seat")

    secure = ui.platform.status().secure
    if visit.home.luggage and not (secure and visit.settled):
        return ui.say(NO_ROOM if secure else FOR_TONIGHT), leave_button(
            ui, ui.t("保存して離れる", "Save and leave")
        )
    again = (
        visit.remote.kept
        and visit.is_over
        and button(ui, ui.t("席に戻る", "Back to the seat"), come_back, icon="log-in", testid="return")
    )
    if not visit.home.luggage:
        text = ui.t("GMがこの席を閉じました。", "The GM has closed this seat.")
        return text, [leave_button(ui, ui.t("自分の卓へ", "To my own table")), again]
    text = ui.t(
        "キャラクターと手元の資料は、マイキャラクターに保存しました。",
        "Your character and papers are saved in My characters.",
    )
    return text, [leave_button(ui, ui.t("マイキャラクターへ", "To my character")), again]


def older_entries(ui: UI[Any]) -> Node:
    """Fetches them for the log screen, and says how far back it reaches."""
    if (visit := ui.live.visit) is None:
        return None
    visit.look_back()
    if visit.remote.lacks_older:
        return hint(
            ui.t(
                "これより前のログは、GMの端末から受け取ります。",
                "Earlier entries have yet to come from the GM’s device.",
            )
        )
    reach = ui.t(
        "この端末で読めるのは、最近の{n}件までです。", "A seat reads the latest {n} entries.", n=LOG_LIMIT
    )
    return sum(1 for _ in ui.entries()) >= LOG_LIMIT and hint(reach)

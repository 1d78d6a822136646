"""The GM's look at a copy that a player has sent, before it enters play."""

from collections.abc import Iterator
from typing import Any

from takumori.base.text import Text
from takumori.copies.commands import MeetCopy
from takumori.copies.finding import only_for
from takumori.copies.meeting import Meeting
from takumori.engine.roster import AddCharacter
from takumori.engine.world import required
from takumori.live.seat_server import SeatServer
from takumori.live.waiting_copies import WaitingCopy, likely_pcs
from takumori_ui.context import UI
from takumori_ui.markup import Node, div, p
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, choices, dotted, hint
from takumori_ui.widgets.meeting import THIS_TABLE, forget_answers, review

_THE_PLAYER = Text("プレイヤーのスマホ", "The player’s phone")
_NEW = "new"


def _waiting(ui: UI[Any]) -> Iterator[tuple[SeatServer, WaitingCopy]]:
    for server in ui.admin.host().hosting.servers:
        for each in server.waiting.values():
            if each.seat or ui.state.find(server.grant.viewer):
                yield server, each


def banners(ui: UI[Any]) -> Node:
    def banner(waiting: WaitingCopy) -> Node:
        who = waiting.copy.title
        text = (
            ui.t("{who}が、席に着くのを待っています。", "{who} is waiting to be seated.", who=who)
            if waiting.seat
            else ui.t(
                "{who}のシートが、前回から変わっています。",
                "{who}’s sheet has changed since last time.",
                who=who,
            )
        )
        look = button(
            ui, ui.t("確認する", "Review"), ui.opens(_dialog, waiting.mark), look="primary", testid="review"
        )
        return div(".banner.inline", data_testid="waiting-copy")[p[text], look]

    return [banner(each) for _, each in _waiting(ui)]


def _dialog(ui: UI[Any], mark: str) -> Dialog:
    server, waiting = required(each for each in _waiting(ui) if each[1].mark == mark)
    hosting, seat, title = ui.admin.host().hosting, waiting.seat, ui.say(waiting.copy.full_title)
    pcs = likely_pcs(ui.state, waiting.copy) if seat else [ui.state.get(server.grant.viewer)]
    is_known = any(pc.lineage.is_one_with(waiting.copy.lineage) for pc in pcs)
    chosen = ui.stage.jobs.get(mark, pcs[0].id if is_known else "" if pcs else _NEW)

    def numbers(pc: Any) -> str:
        """They tell doubles apart."""
        return (
            " ".join(f"{ui.say(each.label)} {each.value}" for each in pc.resources()) if len(pcs) > 1 else ""
        )

    def done(who: str) -> None:
        if seat:
            hosting.seat_again(server, seat, who)
        else:
            server.waiting.clear()
        ui.stage.jobs.pop(mark, None)
        forget_answers(ui)
        ui.close_all()

    options = {
        pc.id: dotted(ui.t("卓にいる{who}", "{who}, who is here", who=pc.full_title), numbers(pc))
        for pc in pcs
    }
    which = seat is not None and [
        bool(pcs)
        and not is_known
        and p[
            ui.t(
                "同じ名前のPCがいます。持ち込まれたのは誰ですか？",
                "A PC of that name is here. Who has been brought?",
            )
        ],
        choices(
            ui,
            ui.t("持ち込まれたのは", "It is"),
            options | {_NEW: ui.t("別の新しいPC", "A new PC")},
            chosen,
            lambda key: lambda: ui.stage.jobs.update({mark: key}),
            look="chips",
        ),
    ]
    away = seat is not None and button(
        ui, ui.t("断る", "Turn away"), lambda: server.turn_away(seat), testid="turn-away"
    )
    text = ui.t("席に通す", "Seat them") if seat else ui.t("シートに反映する", "Apply to the sheet")
    if chosen not in options:
        add = chosen == _NEW and button(
            ui,
            text,
            lambda: ui.do(AddCharacter(waiting.copy), lambda: done(ui.orders.made[0])),
            look="primary",
            testid="accept",
        )
        return Dialog(title, which, [away, add])
    copy = only_for(ui.state, chosen, waiting.copy)
    shown = review(ui, ui.game.id, Meeting(ui.state.get(chosen), copy), THIS_TABLE, _THE_PLAYER)
    secrets = seat is not None and hint(
        ui.t(
            "そのスマホに、このPCの秘密や資料が届きます。これまでの席は閉じます。",
            "That phone will get this PC’s secrets and papers. Any earlier seat of its own closes.",
        )
    )
    accept = button(
        ui,
        text,
        lambda: ui.do(MeetCopy(chosen, copy, shown.answers), lambda: done(chosen)),
        look="primary",
        refusal=shown.refusal,
        testid="accept",
    )
    return Dialog(title, [which, shown.body, secrets], [away, accept])

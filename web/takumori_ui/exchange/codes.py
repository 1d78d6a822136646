"""Drawing a link as a QR code, or as several that take turns."""

from functools import lru_cache, partial
from typing import Any

from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div, img
from takumori_ui.widgets.basics import callout, hint, icon_button

_TURN = "codes/turn/"


def forget_turn(ui: UI[Any]) -> None:
    ui.forget(_TURN)


def codes_view(ui: UI[Any], link: str, limit: int) -> Node:
    """`limit` is the longest link that one code may hold."""
    from takumori.exchange.code_parts import split_link

    if len(link) <= limit:
        how = ui.t(
            "相手のスマホのカメラか、卓守のメニューの「読み取る・参加」で読み取ります。",
            "Scan it with the other phone’s camera, or with Scan or join in its Takumori’s menu.",
        )
        return [qr_code(ui, link), hint(how)]
    if not (parts := split_link(link)):
        return callout(
            ui.t(
                "QRコードには大きすぎるので、ファイルに書き出して渡してください。",
                "It is too large for QR codes, so send a file.",
            )
        )
    at, still = ui.var(f"{_TURN}at", 0), ui.var(f"{_TURN}still", False)
    shown = at.value % len(parts)

    def step(by: int) -> None:
        at.put((shown + by) % len(parts))
        still.put(True)

    pause = (
        ("play", ui.t("自動で切り替え", "Advance by itself"))
        if still.value
        else ("pause", ui.t("止める", "Stop"))
    )
    bar = div(
        ".row.turning", data_repeats=True, data_timer=None if still.value else ui.tap(at.set(shown + 1))
    )[
        icon_button(ui, "chevron-left", ui.t("前のコード", "Previous code"), partial(step, -1), look="plain"),
        b(data_testid="qr-part")[f"{shown + 1} / {len(parts)}"],
        icon_button(ui, "chevron-right", ui.t("次のコード", "Next code"), partial(step, 1), look="plain"),
        icon_button(ui, *pause, still.set(not still.value), look="plain"),
    ]
    how = ui.t(
        "{count}枚に分けて順に表示します。相手の卓守のメニューの「読み取る・参加」で、全部そろうまで読み取ってもらいます。",
        "It takes {count} codes, shown in turn. On the other phone, open Scan or join and hold it here until all are read.",
        count=len(parts),
    )
    return [qr_code(ui, parts[shown]), bar, hint(how)]


def qr_code(ui: UI[Any], link: str) -> Node:
    return img(".qr", src=_picture(link), alt=ui.t("QRコード", "QR code"), data_testid="qr")


@lru_cache(maxsize=100)
def _picture(link: str) -> str:
    import segno

    # Compressed data is noise under any mask, and trying all eight would take most of the time.
    return segno.make_qr(link, error="L", mask=2).svg_data_uri(light="#fff", border=4, omitsize=True)

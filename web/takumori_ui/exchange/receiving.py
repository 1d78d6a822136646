"""What arrives in a code or a link: a handout for this phone's folder, or one part of something longer."""

from contextlib import suppress
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.exchange.code_parts import CodePart, GatheredParts
from takumori.exchange.own_files import SentHandout
from takumori.exchange.papers import keep_papers
from takumori.exchange.reading import read_anything
from takumori.saves.codec import decode, encode
from takumori.saves.documents import dump, parse_json
from takumori.saves.storage import PARTS_KEY, StorageError
from takumori.scenario.book_rules import HANDOUTS, Paper
from takumori_ui.book.paper import paper_view
from takumori_ui.context import UI, Action
from takumori_ui.exchange.box import box_of, leave
from takumori_ui.exchange.links import copy_offer
from takumori_ui.markup import Node, div, p, progress
from takumori_ui.page import Page, Redirect
from takumori_ui.widgets.basics import button, card
from takumori_ui.widgets.pasting import confirm_button

_NO_ROOM = Text(
    "保存領域がいっぱいか、保存できない設定のため、読み取りを続けられません。",
    "The storage is full or blocked, so the codes cannot be gathered.",
)
_AT_A_SEAT = Text(
    "席についているあいだは、キャラクターを取り込めません。先に席を離れてください。",
    "A character cannot be imported while you are at a seat. Leave the seat first.",
)


def gathering_of(ui: UI[Any]) -> GatheredParts:
    """It is stored, since a phone's own camera opens each part in a new tab."""
    with suppress(Error):
        stored: GatheredParts = decode(parse_json(ui.storage.get(PARTS_KEY) or ""), GatheredParts)
        return stored
    return GatheredParts()


def gather(ui: UI[Any], part: CodePart) -> str:
    """The whole link, once this is its last part."""
    gathering = gathering_of(ui).add(part)
    if not gathering.missing:
        start_over(ui)
        return gathering.link()
    try:
        ui.storage.set(PARTS_KEY, dump(encode(gathering)))
    except StorageError as error:
        raise Error(_NO_ROOM) from error
    return ""


def start_over(ui: UI[Any]) -> None:
    ui.storage.remove(PARTS_KEY)


def progress_view(ui: UI[Any], over: Action) -> Node:
    """`over` is the action that throws the parts away."""
    gathering = gathering_of(ui)
    if not (count := len(gathering.pieces)):
        return None
    missing = gathering.missing
    text = ui.t(
        "{count}枚中{read}枚を読み取りました。",
        "{read} of {count} codes read.",
        count=count,
        read=count - len(missing),
    )
    left = len(missing) <= 8 and ui.t("残り：{numbers}", " Still to come: {numbers}", numbers=missing)
    return div(".stack")[
        p(role="status", data_testid="scan-progress")[text, left],
        progress(value=count - len(missing), max=count, aria_label=text),
        button(ui, ui.t("最初からやり直す", "Start over"), over, icon="rotate-ccw"),
    ]


def receive(ui: UI[Any], link: str) -> None:
    """A scanned handout is kept at once. Anything else would change a table, so it is previewed."""
    if isinstance(handout := read_anything(link)[0], SentHandout):
        keep(ui, handout)
    elif ui.seating.remote:
        _bring(ui, link)
    else:
        box_of(ui).read(ui, link)
        ui.go("import")


def _bring(ui: UI[Any], link: str) -> None:
    from takumori_ui.live.arrival import offer_link

    if not offer_link(ui, link):
        raise Error(_AT_A_SEAT)


def keep(ui: UI[Any], handout: SentHandout) -> None:
    new = keep_papers(ui.storage, [handout], ui.now)
    ui.platform.ask_to_persist()
    ui.go("folder")
    if new:
        ui.tell("「{name}」を手元の資料に保存しました。", "“{name}” is in your folder.", name=handout.title)
    else:
        ui.tell("「{name}」はもう持っています。", "You have “{name}” already.", name=handout.title)


def handout_preview(ui: UI[Any], handout: SentHandout) -> tuple[Node, Node]:
    def confirm() -> None:
        keep(ui, handout)
        leave(ui, "folder")

    body = card(
        ui.say(HANDOUTS), paper_view(ui, Paper(HANDOUTS, handout.title, handout.text, handout.secret))
    )
    return body, confirm_button(ui, ui.t("手元の資料に保存", "Keep in my folder"), confirm)


def at_a_seat(ui: UI[Any]) -> Page:
    """A link that is opened at another's table, where there is no import box."""
    try:
        if not isinstance(handout := read_anything(link := f"#/import/{ui.route[0]}")[0], SentHandout):
            _bring(ui, link)
            raise Redirect("seat")
    except Error as error:
        return Page(ui.t("取り込む", "Import"), card("", p[ui.say(error.text)]))
    body, dock = handout_preview(ui, handout)
    return Page(ui.t("取り込む", "Import"), div(".stack")[copy_offer(ui, "import", ui.route[0]), body], dock)

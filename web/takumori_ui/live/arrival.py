"""`#/seat` leads to the seat's own sheet. Until there is one, it waits, or lets the player bring a character."""

from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.engine.character import Character
from takumori.engine.events import PLAYERS
from takumori.engine.registry import NAMES
from takumori.exchange.own_files import SentHandout
from takumori.exchange.papers import keep_papers
from takumori.scenario.ready_made import AddReadyMade
from takumori.table.seat import Outcome, Refused
from takumori_ui.campaign.common import day
from takumori_ui.context import UI
from takumori_ui.games import sheet_of
from takumori_ui.live.visit import VisitLink
from takumori_ui.markup import Node, div, label, textarea
from takumori_ui.own.store import HeldCharacter
from takumori_ui.page import Dialog, Page, Redirect
from takumori_ui.widgets.basics import button, callout, card, empty, file_button, hint
from takumori_ui.widgets.ready_made import ready_made_card

if TYPE_CHECKING:
    from takumori.exchange.piece import Piece
    from takumori.exchange.reading import OwnCharacter

_PASTED, _NEW = "pasted character", "new character"
_NO_CHARACTER = Text("キャラクターが見つかりません。", "There is no character in that.")


class _Candidate(NamedTuple):
    character: Character
    about: Param
    held: HeldCharacter | None = None
    doubts: tuple[Param, ...] = ()
    papers: tuple[SentHandout, ...] = ()


def page(ui: UI[Any]) -> Page:
    if (visit := ui.live.visit) is None:
        raise Redirect("join")
    remote = visit.remote
    if remote.viewer:
        editing = ("make",) if ui.stage.jobs.pop(_NEW, False) else ()
        raise Redirect(
            *(("session",) if remote.viewer == PLAYERS else ("characters", remote.viewer, *editing))
        )
    title = ui.t("あなたの席", "Your seat")
    if remote.status == "closed":
        return Page(title, None)
    if remote.raw is None:
        return Page(
            title, empty("wifi", ui.t("GMの端末の応答を待っています…", "Waiting for the GM’s device…"))
        )
    if not remote.snapshot.brings:
        gone = ui.t(
            "この席のキャラクターは、いま卓にいません。", "This seat’s character is not at the table now."
        )
        return Page(title, empty("user-x", gone))
    if remote.is_among(remote.snapshot.waiting):
        waits = ui.t("GMが席に通すのを待っています…", "Waiting for the GM to seat you…")
        return Page(title, div(data_testid="awaits-seat")[empty("hourglass", waits)])
    refused = remote.is_among(remote.snapshot.turned_away) and callout(
        ui.t("GMが、そのキャラクターの持ち込みを断りました。", "The GM has turned that character away."),
        "warn",
    )
    return Page(title, div(".narrow.stack")[refused, _ways(ui, visit)])


def offer_link(ui: UI[Any], link: str) -> bool:
    """Put a character's link in the box of a seat that is waiting for one, if this is such a seat."""
    remote = ui.seating.remote
    if remote is None or remote.viewer or remote.status == "closed" or not remote.snapshot.brings:
        return False
    ui.stage.jobs[_PASTED] = link
    ui.go("seat")
    return True


def _ways(ui: UI[Any], visit: VisitLink) -> Node:
    pasted = ui.stage.jobs.get(_PASTED, "")

    def read(data: bytes | str) -> None:
        ui.opens(_preview, visit, _read(ui, data))()

    lead = ui.t(
        "{game}の卓です。キャラクターを選ぶか、持ち込んでください。",
        "This table plays {game}. Pick a character, or bring one.",
        game=NAMES[ui.game.id],
    )
    mine, on_tables = (
        [_row(ui, visit, each) for each in held if each.game == ui.game.id]
        for held in (ui.own.listed(), ui.own.on_tables())
    )
    box = textarea(
        "#pasted.pasted",
        rows=3,
        spellcheck="false",
        data_change=ui.on(lambda text: ui.stage.jobs.update({_PASTED: text}), "pasted"),
        data_testid="bring-text",
    )["\n" + pasted]
    new = partial(_bring, ui, visit, _Candidate(ui.game.character(), ""), new=True)
    return [
        hint(lead),
        mine and card(ui.t("マイキャラクター", "My characters"), div(".list")[mine]),
        on_tables and card(ui.t("この端末の卓から", "From this device’s tables"), div(".list")[on_tables]),
        ready_made_card(ui, visit.remote.snapshot.ready_made, partial(_pick, ui, visit)),
        card(
            ui.t("シートサイトやファイルから", "From a sheet site or a file"),
            div(".field")[label(for_="pasted")[ui.t("ここに貼り付け", "Paste here")], box],
            div(".grid.two")[
                file_button(
                    ui,
                    ui.t("ファイルを選ぶ", "Choose a file"),
                    lambda _, data: read(data),
                    testid="bring-file",
                ),
                button(
                    ui,
                    ui.t("内容を確認", "Preview"),
                    partial(read, pasted),
                    look="primary" if pasted else "plain",
                    testid="bring-preview",
                ),
            ],
        ),
        button(ui, ui.t("新しく作る", "Make a new one"), new, icon="user-plus", testid="bring-new"),
        hint(
            ui.t(
                "別のスマホで持ち込み済みなら、GMにそのキャラクターの招待を見せてもらいます。",
                "If you have brought yours from another phone, ask the GM for that character’s invitation.",
            )
        ),
    ]


def _row(ui: UI[Any], visit: VisitLink, held: HeldCharacter) -> Node:
    about = held.table_name or day(ui, held.saved)
    show = ui.opens(_preview, visit, [_Candidate(held.sheet, about, held)])
    return button(ui, held.sheet.full_title, show, look="row", icon="user", detail=about)


def _read(ui: UI[Any], data: bytes | str) -> list[_Candidate]:
    from takumori.exchange.piece import Piece
    from takumori.exchange.reading import OwnCharacter, read_anything
    from takumori.scenario_text.own_sheet import own_sheet

    try:
        found = read_anything(data, ui.platform.pictures.put)
    except Error:
        if not (isinstance(data, str) and (typed := own_sheet(data, ui.game.id, expected=True))):
            raise
        found = [typed]
    arrivals = [each for each in found if isinstance(each, Piece | OwnCharacter)]
    if not arrivals:
        raise Error(_NO_CHARACTER)
    return [_candidate(each, ui.game.id) for each in arrivals]


def _candidate(arrival: "Piece | OwnCharacter", game_id: str) -> _Candidate:
    from takumori.exchange.characters import import_character

    character, source, (_, guessed, left) = import_character(arrival, game_id, None)
    papers = getattr(arrival, "papers", ())
    return _Candidate(replace(character, side="pc"), source, doubts=(*guessed, *left), papers=papers)


def _preview(ui: UI[Any], visit: VisitLink, candidates: list[_Candidate]) -> Dialog:
    def shown(each: _Candidate) -> Node:
        doubts = ui.t(
            "推測したもの・欄がないもの：{items}", "Guessed, or with no field: {items}", items=each.doubts
        )
        return card(
            ui.say(each.character.full_title),
            hint(ui.say(each.about)),
            sheet_of(ui).summary(ui, each.character),
            bool(each.doubts) and hint(doubts),
            button(
                ui,
                ui.t("持ち込む", "Bring"),
                partial(_bring, ui, visit, each),
                look="primary",
                testid="bring",
            ),
        )

    sent = ui.t(
        "メモも含め、シート全体がGMの端末に送られます。",
        "The whole sheet goes to the GM’s device, notes included.",
    )
    return Dialog(ui.t("キャラクターを持ち込む", "Bring a character"), [map(shown, candidates), hint(sent)])


def _answered(ui: UI[Any], outcome: Outcome) -> None:
    if isinstance(outcome, Refused):
        raise Error(outcome.reason.text)
    ui.feedback.notice = None  # It may have said that no answer came.
    ui.stage.jobs.pop(_PASTED, None)
    ui.close_all()


def _pick(ui: UI[Any], visit: VisitLink, choice: AddReadyMade) -> None:
    if not visit.remote.waiting:
        visit.remote.bring(choice, partial(_answered, ui))
        ui.stage.jobs[_NEW] = False


def _bring(ui: UI[Any], visit: VisitLink, candidate: _Candidate, *, new: bool = False) -> None:
    if not visit.remote.waiting:  # A second choice would not be the one that arrives.
        character = ui.own.whole(candidate.held) if candidate.held else candidate.character
        visit.remote.bring(character, partial(_answered, ui))
        ui.stage.jobs[_NEW] = new
        keep_papers(ui.storage, candidate.papers, ui.now)

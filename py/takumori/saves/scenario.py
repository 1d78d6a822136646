"""The scenario file: one game's scenario, apart from any party or progress."""

from collections.abc import Callable
from typing import TypeVar

from takumori.base.errors import Error
from takumori.base.kinds import field_kinds
from takumori.base.listed import Identified, without_handles
from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.book import Book, ScenarioFile
from takumori.engine.character import Character
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.saves.codec import check_fields, check_played, decode, encode, values_in
from takumori.saves.documents import read_document, write_document
from takumori.saves.pictures import NO_PICTURES, KeepPicture, PicturesByName, enclosed, take_pictures
from takumori.scenario.rules import scenario_rules

S = TypeVar("S")

_OTHER_GAME = Text(
    "これは{found}のシナリオです。この卓は{wanted}です。",
    "This scenario is for {found}; this table plays {wanted}.",
)
_BAD_ID = Text("{place}.id が空か、ほかと重複しています。", "{place}.id is blank or repeated.")
_NO_SIDE = Text(
    "{place} が誰のシートかわかりません。side には ally、enemy、pc のどれかが必要です。",
    "{place} does not say whose sheet it is: its side must be ally, enemy or pc.",
)


@record
class _Nothing:
    """The mechanics of a game that has none."""


def write_scenario(game_id: str, file: ScenarioFile, pictures: PicturesByName = NO_PICTURES) -> bytes:
    """Raises the `Error` that importing it would, so that no file is made that does not read back."""
    parts = {
        "scenario": encode(without_handles(file.mechanics)) or {},
        "book": encode(file.book),
        "sheets": [encode(each) | {"side": each.side} for each in without_handles(file.sheets)],
    }
    parts |= enclosed(parts, pictures)
    data = write_document(
        "scenario", game=game_id, **{name: part for name, part in parts.items() if part or name == "scenario"}
    )
    read_scenario(data, game_id)
    return data


def read_scenario(data: bytes | str, game_id: str, keep: KeepPicture | None = None) -> ScenarioFile:
    """Raises an `Error` with the place and the cause. A link that points nowhere is only a warning."""
    document = read_document(data, "scenario")
    if (found := str(document.get("game"))) != game_id:
        raise Error(_OTHER_GAME(found=NAMES.get(found, found[:40]), wanted=NAMES[game_id]))
    game, rules = load_game(game_id), scenario_rules(game_id)
    mechanics = _part(document.get("scenario"), rules.kind if rules else _Nothing, "scenario", check_fields)
    book = _part(document.get("book", {}), Book, "book", check_played)
    sheets = _part(document.get("sheets", []), field_kinds(game.state)["book_sheets"], "sheets", check_played)
    for position, sheet in enumerate(sheets):
        # Players can read a PC's sheet, so none becomes one by default.
        if "side" not in document["sheets"][position] or sheet.veiled:
            raise Error(_NO_SIDE(place=f"sheets[{position}]"))
    take_pictures(document, keep)
    return ScenarioFile(mechanics if rules else None, book, sheets)


def _part(raw: object, kind: type[S], place: str, check: Callable[[object, str], None]) -> S:
    part = decode(raw, kind, place)
    check(part, place)
    _check_ids(part, place)
    return part


def _check_ids(part: object, place: str) -> None:
    for where, value, _ in values_in(part, place):
        taken = {""}
        for position, entry in enumerate(value if type(value) is tuple else ()):
            if isinstance(entry, Identified | Character):
                if entry.id in taken:
                    raise Error(_BAD_ID(place=f"{where}[{position}]"))
                taken.add(entry.id)

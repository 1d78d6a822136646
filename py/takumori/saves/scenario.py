"""The scenario file: one game's scenario, apart from any party or progress."""

import dataclasses
from typing import TypeVar

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.games.edits import LIST_LIMIT
from takumori.games.registry import NAMES
from takumori.saves.codec import check_fields, decode, encode
from takumori.saves.documents import read_document, write_document

S = TypeVar("S")

_OTHER_GAME = Text(
    "これは{found}のシナリオです。この卓は{wanted}です。",
    "This scenario is for {found}; this table plays {wanted}.",
)
_BAD_ID = Text("{place}.id が空か、ほかと重複しています。", "{place}.id is blank or repeated.")
_TOO_MANY = Text(
    "{place} が多すぎます（{limit}件まで）。", "{place} has too many entries; the limit is {limit}."
)


def write_scenario(game_id: str, scenario: object) -> bytes:
    return write_document("scenario", game=game_id, scenario=encode(scenario))


def read_scenario(data: bytes | str, game_id: str, kind: type[S]) -> S:
    """Raises an `Error` with the place and the cause. A link that points nowhere is only a caution."""
    document = read_document(data, "scenario")
    if (found := str(document.get("game"))) != game_id:
        raise Error(_OTHER_GAME(found=NAMES.get(found, found[:40]), wanted=NAMES[game_id]))
    scenario = decode(document.get("scenario"), kind, "scenario")
    check_fields(scenario, "scenario")
    _check_lists(scenario, "scenario")
    return scenario


def _check_lists(value: object, place: str) -> None:
    if dataclasses.is_dataclass(value):
        for name, item in vars(value).items():
            _check_lists(item, f"{place}.{name}")
    elif isinstance(value, tuple):
        if len(value) > LIST_LIMIT:
            raise Error(_TOO_MANY(place=place, limit=LIST_LIMIT))
        taken = {""}
        for position, item in enumerate(value):
            if hasattr(item, "id_prefix"):
                if item.id in taken:
                    raise Error(_BAD_ID(place=f"{place}[{position}]"))
                taken.add(item.id)
            _check_lists(item, f"{place}[{position}]")

"""The one list of games, and the manifest through which shared code reaches each one's rules."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.check import COMMON, CheckReader, Notation

NAMES = {
    "cthulhufica": Text("神葬回天クトゥルフィカ", "Cthulhufica"),
    "coc6": Text("クトゥルフ神話TRPG（6版）", "Call of Cthulhu 6th"),
    "coc7": Text("新クトゥルフ神話TRPG（7版）", "Call of Cthulhu 7th"),
    "sengensho": Text("千幻抄", "Sengensho"),
    "howling": Text("ハウリングワールド", "Howling World"),
}

_UNKNOWN = Text(
    "「{game}」というゲームはありません（{known}）。", "There is no game “{game}”; choose from {known}."
)

RequiredPart: TypeAlias = Literal["game", "rulebook", "sample"]
OptionalPart: TypeAlias = Literal[
    "book",
    "edition_style",
    "forecaster",
    "formats",
    "investigation",
    "marks",
    "migrations",
    "ready_made",
    "vocabulary",
]


class Manifest(NamedTuple):
    """`MANIFEST` in a game's `__init__.py`: what the first roll needs, and the way to everything else."""

    settings: Callable[[], Any]
    """The default settings."""
    notation: Callable[[Any], Notation]
    """The game's dice commands, under given settings."""
    parts: Mapping[RequiredPart | OptionalPart, Callable[..., Any]]
    """Functions that import a part when it is first needed. The package that asks for one knows its type."""


def manifest_of(game_id: str) -> Manifest:
    if game_id not in NAMES:
        raise Error(_UNKNOWN(game=str(game_id), known=tuple(NAMES)))
    manifest: Manifest = import_module(f"takumori.games.{game_id}").MANIFEST
    return manifest


def file_of(game_id: str, name: str) -> Path:
    """One of a game's content files, which can be read without its rules."""
    return Path(__file__).parents[1] / "games" / game_id / name


def part_of(game_id: str, name: OptionalPart) -> Callable[..., Any] | None:
    return manifest_of(game_id).parts.get(name) if game_id else None


@lru_cache(maxsize=16)
def notation_of(game_id: str | None, settings: object = None) -> Notation:
    """The commands of a game, or of none, under a table's settings or else the defaults."""
    if game_id is None:
        return COMMON
    manifest = manifest_of(game_id)
    return manifest.notation(settings or manifest.settings())


@lru_cache(maxsize=16)
def table_notation(game_id: str, settings: object) -> Notation:
    """What a table's roller reads. A table without a game takes the commands of them all.

    Where two games have a command of one name, it is the earlier game's, and the later one's takes a `qualifier`.
    """
    if game_id:
        return notation_of(game_id, settings)
    readers: dict[str, CheckReader] = {}
    qualified = {}
    for each in NAMES:
        own = notation_of(each)
        if own.readers.keys() & readers.keys():
            qualified[f"{each}.".upper()] = own
        readers = {**own.readers, **readers}
    return Notation(readers, qualified=qualified)


def qualifier(game_id: str, notation: Notation) -> str:
    """What must come before a game's command for `notation` to read it as that game's."""
    return f"{game_id}." if f"{game_id}.".upper() in notation.qualified else ""

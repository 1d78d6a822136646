"""The tables of weapons and possessions in the sheet sites' text, where any cell may be blank."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from takumori.base.fields import LINE_LIMIT
from takumori.exchange.piece import PieceItem, PieceValue, PieceWeapon

_LONGEST_ROW = 1_000
_CHANCE_COLUMN, _DAMAGE_COLUMN = "成功率", "ダメージ"
_SLACK = 1
"""Columns by which a cell may miss its heading: fonts disagree on the width of the likes of × and ½."""

_DAMAGE = re.compile(r"[-+(]*(\d*d\d|db\b)", re.IGNORECASE)
_CHANCE = re.compile(r"\d{1,3}%?")
_ITEM = re.compile(r"(\S.*?)((?:\s+[\d,]+){0,3})(?:\s{2,}\D.*)?")
_WORD = re.compile(r"\S+(?: [+＋] \S+)*")
_PADDED_CELL = re.compile(r"\S+(?:\s\S+)*")


class _Cell(NamedTuple):
    text: str
    start: int
    edge: int
    """The columns of its two ends, as a fixed-width font shows them."""

    @property
    def is_damage(self) -> bool:
        return bool(_DAMAGE.match(unicodedata.normalize("NFKC", self.text)))

    @property
    def is_chance(self) -> bool:
        return bool(_CHANCE.fullmatch(unicodedata.normalize("NFKC", self.text)))


def _table(text: str) -> tuple[str, list[str]]:
    """The heading row, and the rows under it."""
    lines = [line.rstrip()[:_LONGEST_ROW] for line in text.splitlines()]
    for at, line in enumerate(lines):
        if (heading := line.lstrip()).startswith(("名称", "名前")):
            rows = (row.removeprefix(line.removesuffix(heading)) for row in lines[at + 1 :] if row)
            return heading, list(takewhile(lambda row: not row.startswith(("=", "＝")), rows))
    return "", []


def _cells(row: str, pattern: re.Pattern[str]) -> list[_Cell]:
    return [_Cell(cell[0], *(_width(row[:end]) for end in cell.span())) for cell in pattern.finditer(row)]


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def arms_in(text: str) -> Iterator[PieceWeapon]:
    """Every row that says anything. A cell whose column is not certain has no label."""
    heading, rows = _table(text)
    columns = _cells(heading.partition("/")[0], _WORD)[1:]
    for row in rows:
        row, *remarks = re.split(r"\s/(?:\s|$)", row, maxsplit=1)
        name, values = _by_alignment(row, columns) or _by_content(row, columns)
        values += [PieceValue("", remark.strip()) for remark in remarks if remark.strip()]
        known = {value.label: value.text for value in values}
        others = tuple(value for value in values if value.label not in (_CHANCE_COLUMN, _DAMAGE_COLUMN))
        if name or values:
            yield PieceWeapon(name, known.get(_CHANCE_COLUMN, ""), known.get(_DAMAGE_COLUMN, ""), others)


def _named(row: str, pattern: re.Pattern[str]) -> tuple[_Cell, list[_Cell]]:
    cells = _cells(row, pattern)
    return (cells[0], cells[1:]) if row[:1].strip() else (_Cell("", 0, 0), cells)


def _by_alignment(row: str, columns: list[_Cell]) -> tuple[str, list[PieceValue]] | None:
    """いあきゃら pads each cell to end under its heading, and a name too long for its room pushes them all along."""
    name, cells = _named(row, _PADDED_CELL)
    if len(columns) < 2 or columns[1].start - columns[0].edge <= _width("　") or not cells:
        return None
    room = 2 * columns[0].edge - columns[1].edge
    for shift in (max(0, name.edge - room), 0):
        if values := _under(cells, columns, shift):
            return name.text, values
    return None


def _under(cells: list[_Cell], columns: list[_Cell], shift: int) -> list[PieceValue]:
    """Empty unless every cell stands under a heading of its own, with any damage under the damage."""
    labels: list[str] = []
    for cell in cells:
        column = next((each for each in columns if abs(cell.edge - shift - each.edge) <= _SLACK), None)
        if column is None or column.text in labels:
            return []
        labels.append(column.text)
        shift = cell.edge - column.edge
    dice = [label for label, cell in zip(labels, cells, strict=True) if cell.is_damage]
    if dice and _DAMAGE_COLUMN not in dice:
        return []
    return [PieceValue(label, cell.text) for label, cell in zip(labels, cells, strict=True)]


def _by_content(row: str, columns: list[_Cell]) -> tuple[str, list[PieceValue]]:
    """Names hold spaces, so the row is read outwards from its damage, or failing that from its chance."""
    first, cells = _named(row, _WORD)
    damage = next((at for at, cell in enumerate(cells) if cell.is_damage), None)
    chance = next((at for at, cell in enumerate(cells) if cell.is_chance), None)
    if damage is not None:
        start = damage - (damage > 0 and cells[damage - 1].is_chance)
    elif chance is not None and columns and cells[chance].start <= max(columns[0].edge, first.edge + 4):
        start = chance
    else:
        first, cells = _named(row, _PADDED_CELL)
        return first.text, [PieceValue("", cell.text) for cell in cells]
    name, cells = " ".join(cell.text for cell in (first, *cells[:start])).strip(), cells[start:]
    labels = [_DAMAGE_COLUMN] if start == damage else [_CHANCE_COLUMN, _DAMAGE_COLUMN][: 1 + bool(damage)]
    columns = columns[start == damage :]
    if len(cells) == len(columns):
        labels = [column.text for column in columns]
    elif columns and (values := _under(cells, columns, cells[0].edge - columns[0].edge)):
        return name, values
    labels += [""] * (len(cells) - len(labels))
    return name, [PieceValue(label, cell.text) for label, cell in zip(labels, cells, strict=True)]


def belongings_in(text: str, *, always_priced: bool) -> Iterator[PieceItem]:
    """The columns are unit price, count and price. A row with no name is an empty slot."""
    heading, rows = _table(text)
    columns = {column.text: column.edge for column in _cells(heading, _WORD)}
    edge = columns.get("個数", 0)
    room = 2 * columns.get("単価", edge) - edge
    for row in filter(None, (_ITEM.fullmatch(row[:LINE_LIMIT]) for row in rows)):
        cells = list(re.finditer(r"\S+", row[2]))
        if always_priced or len(cells) == 3:
            counts = cells[-2:-1]
        else:
            shift = max(0, _width(row[1]) - room)
            counts = [cell for cell in cells if abs(_width(row[1] + row[2][: cell.end()]) - shift - edge) < 5]
        yield PieceItem(row[1], counts[0][0] if counts else "")

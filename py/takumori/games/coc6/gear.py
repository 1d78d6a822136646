"""Weapons and possessions, from the sheet sites' tables to an investigator."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile, takewhile
from typing import NamedTuple

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT
from takumori.base.records import replace, specs
from takumori.engine.edits import LIST_LIMIT
from takumori.exchange.intake import Intake
from takumori.exchange.loose import one_line
from takumori.exchange.piece import Arm, Value
from takumori.games.coc6.character import Possession, Weapon

_DICE = re.compile(r"\d+d\d", re.IGNORECASE)
_CHANCE = re.compile(r"\d{1,3}[%％]?")
_ITEM = re.compile(r"(\S.*?)((?:\s+[\d,]+){0,3})(?:\s{2,}\D.*)?")
_CELL = re.compile(r"\S+(?: [+＋] \S+)*")
_BY_RANGE = re.compile(r"[/／](?=\s*\d+[dDｄＤ])")
_FIELDS = {"装弾数": "ammunition", "故障": "malfunction", "故障ナンバー": "malfunction"}


class _Cell(NamedTuple):
    text: str
    edge: int
    """The column of its right end, as a fixed-width font shows it."""


def _rows(table: str) -> list[str]:
    """What stands under the heading row. A row with no name is an empty slot."""
    lines = [line.rstrip()[:LINE_LIMIT] for line in table.splitlines()]
    start = next(
        (n for n, line in enumerate(lines) if line.lstrip().startswith(("名称", "名前"))), len(lines)
    )
    rows = takewhile(lambda line: not line.startswith(("=", "＝")), lines[start + 1 :])
    return [line for line in rows if line[:1].strip()]


def arms_in(table: str) -> Iterator[Arm]:
    """Cells may be blank and names hold spaces, so a row is read outwards from its damage."""
    heading = re.search(r"^\s*名[称前].*ダメージ.*", table, re.MULTILINE)
    columns = _cells(heading[0].strip("\n")[:LINE_LIMIT].partition("/")[0]) if heading else []
    columns = list(dropwhile(lambda column: column.text != "ダメージ", columns))
    for row in _rows(table):
        row, *remarks = re.split(r"\s/(?:\s|$)", row, maxsplit=1)
        cells = _cells(row)
        plain = [unicodedata.normalize("NFKC", cell.text) for cell in cells]
        if at := next((n for n, cell in enumerate(plain) if n and _DICE.match(cell)), 0):
            has_chance = at > 1 and bool(_CHANCE.fullmatch(plain[at - 1]))
            yield Arm(
                " ".join(cell.text for cell in cells[: at - has_chance]),
                plain[at - 1] if has_chance else "",
                "".join(cells[at].text.split()),
                (*_details(cells[at:], columns), *(Value("", remark.strip()) for remark in remarks)),
            )


def _cells(row: str) -> list[_Cell]:
    return [_Cell(cell[0], _width(row[: cell.end()])) for cell in _CELL.finditer(row)]


def _details(cells: list[_Cell], columns: list[_Cell]) -> Iterator[Value]:
    """Both start at the damage. A heading is told by its place in a full row, or by its edge in an aligned one."""
    if len(cells) == len(columns):
        return (Value(column.text, cell.text) for column, cell in zip(columns[1:], cells[1:], strict=True))
    aligned = columns and columns[0].edge == cells[0].edge
    headings = {column.edge: column.text for column in columns if aligned}
    return (Value(headings.get(cell.edge, ""), cell.text) for cell in cells[1:])


def belongings_in(table: str, *, always_priced: bool) -> Iterator[Value]:
    """The columns are unit price, count and price, and any may be blank."""
    heading = re.search(".*個数", table)
    for row in filter(None, map(_ITEM.fullmatch, _rows(table))):
        cells = list(re.finditer(r"\S+", row[2]))
        if always_priced or len(cells) == 3:
            counts = cells[-2:-1]
        else:
            edge = _width(heading[0]) if heading else 0
            counts = [cell for cell in cells if abs(_width(row[1] + row[2][: cell.end()]) - edge) < 5]
        yield Value(row[1], counts[0][0] if counts else "")


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def _weapon(intake: Intake, name: str, arm: Arm) -> Weapon:
    """What has no field of its own goes into the weapon's text."""
    # A shotgun's `4D6/2D6/1D6` gives the damage at each range, and is no division.
    damage, *farther = _BY_RANGE.split(one_line(arm.damage))
    texts = [arm.damage] if farther else []
    try:
        damage = specs(Weapon)["damage"].parse(damage)
    except Error:
        damage = ""
        intake.keep(Value(name, arm.damage))
    weapon = Weapon(name=name, own_chance=intake.number(Value(name, arm.chance)), damage=damage)
    for label, text, _ in arm.details:
        if field := _FIELDS.get(label):
            with suppress(Error):
                weapon = replace(weapon, **{field: specs(Weapon)[field].parse(text)})
                continue
        if text.strip("-－ー―"):
            texts.append(f"{label} {text}".strip())
    if len(text := one_line("、".join(texts))) > LINE_LIMIT:
        intake.keep(Value(name, text))
    return replace(weapon, text=text[:LINE_LIMIT])


def take_gear(intake: Intake) -> None:
    """An update adds what is new, and leaves alone what the table has been using."""
    weapons, possessions = list(intake.character.weapons), list(intake.character.possessions)
    armed, owned = {each.name for each in weapons}, {each.name for each in possessions}
    for arm in intake.piece.arms[: LIST_LIMIT - len(weapons)]:
        if (name := one_line(arm.name)[:LINE_LIMIT]) not in armed:
            weapons.append(weapon := _weapon(intake, name, arm))
            intake.know(name, f"{arm.chance} {weapon.damage}".strip())
    for item in intake.piece.belongings[: LIST_LIMIT - len(possessions)]:
        if (name := one_line(item.label)[:LINE_LIMIT]) not in owned:
            count = intake.number(item, high=999_999)
            possessions.append(Possession(name=name, count=1 if count is None else count))
            intake.know(name, f"×{possessions[-1].count}")
    intake.set(weapons=tuple(weapons), possessions=tuple(possessions))

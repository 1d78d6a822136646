"""An investigator of the 6th edition as a piece."""

import re
from collections.abc import Iterator

from takumori.base.records import replace
from takumori.dice.result import Roll
from takumori.exchange.formats import Formats
from takumori.exchange.hokanjo import HokanjoSheet
from takumori.exchange.piece import Piece, PieceValue
from takumori.exchange.sheet_filler import SheetFiller
from takumori.games.coc6.check import Percentile, notation
from takumori.games.coc6.settings import Settings
from takumori.games.coc6.sheet.character import ROLL_FIELDS, Investigator
from takumori.games.coc6.sheet.skills import OTHER_LANGUAGE, SKILLS
from takumori.systems.investigation.skills import folded
from takumori.systems.percentile.io.exchange import piece_with, take_profile, take_resources, weapon_lines
from takumori.systems.percentile.io.gear import take_gear
from takumori.systems.percentile.io.hokanjo import sanity_of, with_gear, with_skills
from takumori.systems.percentile.io.sites import read_site
from takumori.systems.percentile.io.skills import SAN_LABEL, take_skills
from takumori.systems.percentile.skills import CHARACTERISTICS

_SKILL_ARRAYS = {"tba": "combat", "tfa": "search", "taa": "action", "tca": "talk", "tka": "lore"}
_SPECIALITIES = {
    "運転": "unten_bunya",
    "製作": "seisaku_bunya",
    "操縦": "main_souju_norimono",
    "母国語": "mylang_name",
    "芸術": "geijutu_bunya",
}


def _fill(filler: SheetFiller) -> None:
    take_profile(filler)
    taken = take_skills(filler, notation(Settings()), Percentile)
    take_gear(filler, filler.piece.arms)
    take_resources(filler, taken.get("san"))


def _hokanjo_sheet(sheet: HokanjoSheet) -> Piece:
    rolls = (PieceValue(label, sheet.score(number)) for number, label in enumerate(ROLL_FIELDS, 12))
    resources = (
        PieceValue("HP", "", sheet.score(9)),
        PieceValue("MP", "", sheet.score(10)),
        sanity_of(sheet.take("san_left"), sheet.score(11)),
    )
    sheet.take("san_max")
    piece = Piece(resources=resources, params=(*sheet.profile(CHARACTERISTICS, "職業"), *rolls), system="6版")
    for key, group in _SKILL_ARRAYS.items():
        names = [n for n, skill in SKILLS.base.items() if skill.group == group and n != OTHER_LANGUAGE]
        fields = {name: sheet.take(_SPECIALITIES[name]) for name in names if name in _SPECIALITIES}
        names = [f"{name}（{fields[name]}）" if fields.get(name) else name for name in names]
        piece = with_skills(piece, sheet, key, [*names, *sheet.take_list(f"{key}name")])
    return with_gear(piece, sheet)


def _piece_of(character: Investigator, settings: Settings) -> Piece:
    return piece_with(character, _lines(character, settings.criticals))


def _lines(character: Investigator, command: str) -> Iterator[str]:
    yield "1D100<={SAN} 【正気度ロール】"
    for name in (*ROLL_FIELDS, *(skill.name for skill in character.all_skills())):
        yield f"{command}<={character.value(name)} 【{name}】"
    for weapon in character.weapons:
        jam = f"({weapon.malfunction})" if weapon.malfunction else ""
        yield from weapon_lines(
            character, weapon, command + jam if jam or weapon.own_chance is not None else ""
        )
    for name in CHARACTERISTICS:
        yield f"{command}<={{{name}}}*5 【{name}×5】"


def _logged(roll: Roll) -> Roll:
    """Growth checkers count every CCB, and a SAN check grows nothing."""
    found = re.fullmatch(r"CCB?(<=\d+)", roll.command)
    if not found or not SAN_LABEL.fullmatch(folded(roll.label.strip("【】"))):
        return roll
    command = f"1D100{found[1]}"
    return replace(
        roll, command=command, text=f"({command}) ＞ {roll.total} ＞ {'成功' if roll.success else '失敗'}"
    )


FORMATS = Formats(_fill, _piece_of, hokanjo_sheet=_hokanjo_sheet, logged=_logged, site_sheet=read_site)

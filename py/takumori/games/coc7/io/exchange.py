"""An investigator of the 7th edition as a piece."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from takumori.dice.palette import read_palette
from takumori.exchange.formats import Formats
from takumori.exchange.hokanjo import HokanjoSheet
from takumori.exchange.piece import Piece, PieceValue
from takumori.exchange.sheet_filler import SheetFiller
from takumori.games.coc7.check import Percentile, notation
from takumori.games.coc7.io.weapons import remarks_on, take_weapons
from takumori.games.coc7.settings import Settings
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.sheet.skills import SKILLS
from takumori.systems.percentile.io.exchange import piece_with, take_profile, take_resources, weapon_lines
from takumori.systems.percentile.io.hokanjo import MAX_SAN, sanity_of, with_gear, with_skills
from takumori.systems.percentile.io.sites import read_site
from takumori.systems.percentile.io.skills import plain_roll, take_skills
from takumori.systems.percentile.skills import CHARACTERISTICS, IDEA, KNOW, LUCK

_FIGURES = {"own_build": ("ビルド", "BLD", "Build"), "own_move": ("MOV", "移動率", "移動")}
_ATTACKS = "攻撃回数"
_HOKANJO_ORDER = ("STR", "CON", "DEX", "APP", "POW", "SIZ", "INT", "EDU", "MOV")
_SUM = re.compile(r"(?:(?<=<=)|(?<=[(,]))((?:[\d()]|\{[^{}]*\})+(?:[-+*/](?:[\d()]|\{[^{}]*\})+)+)")


def _fill(filler: SheetFiller) -> None:
    _offer_rolled_values(filler)
    take_profile(filler)
    filler.field("luck", LUCK, "LUCK", needed=filler.character.is_pc)
    filler.field("attacks", _ATTACKS)
    for field, labels in _FIGURES.items():
        value, _ = filler.gauge(*labels, low=-2 if field == "own_build" else 0)
        filler.overwrite(field, value, filler.character.suggested(field))
        if value is not None:
            filler.know(labels[0], value)
    taken = take_skills(filler, notation(Settings()), Percentile)
    take_weapons(filler)
    take_resources(filler, taken.get("san"))


def _offer_rolled_values(filler: SheetFiller) -> None:
    """A palette rolls the characteristics as they are (N1), and Charaeno's has EDU only as 知識."""
    rolls = filter(None, (plain_roll(filler, line) for line in reversed(filler.lines)))
    chances = {SKILLS.canonical(roll.bare): str(roll.chance) for roll in rolls if roll.literal}
    stands_for = {} if filler.character.id else {"INT": IDEA, "EDU": KNOW}
    defined = read_palette(filler.piece.palette).variables
    for name in (*CHARACTERISTICS, LUCK):
        text = chances.get(name) or defined.get(name.lower()) or chances.get(stands_for.get(name, name), "")
        filler.offer(PieceValue(name, text))


def _hokanjo_sheet(sheet: HokanjoSheet) -> Piece:
    luck, starting_luck = sheet.take("luck_left"), sheet.take("luck_start")
    resources = (
        PieceValue("HP", "", sheet.score(10)),
        PieceValue("MP", "", sheet.score(11)),
        sanity_of(sheet.take("san_left"), sheet.take("san_start")),
    )
    stated = {
        LUCK: luck or starting_luck,
        "ビルド": sheet.take("build_bonus"),
        MAX_SAN: sheet.take("san_max"),
    }
    params = (*sheet.profile(_HOKANJO_ORDER, "職業"), *map(PieceValue, stated, stated.values()))
    rows = zip_longest(sheet.take_list("skan"), sheet.take_list("skam"), fillvalue="")
    names = [f"{name}（{field}）" if name and field else name or field for name, field in rows]
    sheet.take_list("sktp")  # Each skill's group.
    piece = Piece(resources=resources, params=params, system="7版")
    return with_gear(with_skills(piece, sheet, "ska", names), sheet)


def _piece_of(character: Investigator, settings: Settings) -> Piece:
    own = [PieceValue(labels[0], str(character.derived(field))) for field, labels in _FIGURES.items()]
    own += [PieceValue(_ATTACKS, str(character.attacks))] * (character.attacks > 1)
    return piece_with(character, _lines(character), *own)


def _lines(character: Investigator) -> Iterator[str]:
    yield "CC<={SAN} 【正気度ロール】"
    yield f"CC<={{{LUCK}}} 【{LUCK}】"
    for name in (IDEA, KNOW, *(skill.name for skill in character.all_skills()), *character.characteristics()):
        yield f"CC<={character.value(name)} 【{name}】"
    for weapon in character.weapons:
        yield from weapon_lines(character, weapon, "CC", remarks_on(weapon))


def _for_bcdice(line: str) -> str:
    """BCDice works out a sum in these commands only where it has brackets of its own."""
    command, space, label = line.partition(" ")
    if not re.match(r"s?(cc|cbr|far)", command, re.IGNORECASE):
        return line
    return _SUM.sub(r"(\1)", command) + space + label


FORMATS = Formats(_fill, _piece_of, _for_bcdice, _hokanjo_sheet, site_sheet=read_site)

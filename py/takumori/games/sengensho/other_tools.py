"""Where BCDice and キャラクター保管所 have their own ways with this game."""

import re
from itertools import zip_longest

from takumori.exchange.bcdice import COUNT, TARGET, TERMS
from takumori.exchange.hokanjo import HokanjoSheet
from takumori.exchange.piece import Ability, Piece

_CHECK = re.compile(rf"^(S?){COUNT}?SGS([CTU]?){TERMS}(?:@(\d+))?{TARGET}", re.IGNORECASE)
_TRAITS = ("身体", "耐久", "知性", "感覚", "意志")


def for_bcdice(line: str) -> str:
    """BCDice's `SGS` is the plain check alone, with no target."""
    return _CHECK.sub(_plainly, line)


def _plainly(found: re.Match[str]) -> str:
    secret, dice, way, terms, blessing, target = (part or "" for part in found.groups())
    terms += f"+{blessing}" if blessing else ""
    if way.upper() == "T":
        command = f"C(15{terms})"
    elif way or blessing or dice not in ("", "3"):
        command = f"{dice or ('2' if way.upper() == 'C' else '3')}D6{terms}"
    else:
        command = f"SGS{terms}"
    return secret + command + (f" 目標値{target}" if target else "")


def read_hokanjo_sheet(sheet: HokanjoSheet) -> Piece:
    rows = zip_longest(*(sheet.take_list(f"effect_{part}") for part in ("name", "lv", "memo")), fillvalue="")
    abilities = tuple(Ability(*row) for row in rows if row[0] or row[2])
    return Piece(params=tuple(sheet.profile(_TRAITS, "種族")), abilities=abilities, system="Sengensyou")

"""Telling which sheet site wrote a file, and for which edition, to read it or to refuse it by name."""

import re
from typing import Any

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT
from takumori.base.text import Text
from takumori.dice.palette import key_of
from takumori.exchange.hokanjo import is_hokanjo_text
from takumori.exchange.piece import Piece, UnreadSheet
from takumori.games.coc6.io.hokanjo import read_hokanjo_text
from takumori.games.coc6.io.iachara import read_iachara

_ONLY_IN_THE_SEVENTH = ("近接戦闘", "射撃", "威圧", "魅惑", "手さばき", "隠密", "自然")
_ONLY_IN_THE_SIXTH = re.compile(
    r"^s?(ccb|resb?\(|cbrb?\()|こぶし|組み[付つ]き|頭突き|マーシャルアーツ|忍び歩き|値切り|博物学",
    re.MULTILINE,
)
_LABEL = re.compile(r"^s?(?:ccb?|1?d100)<=[\d{]\S*?[\s【〈]+([^\s【】〈〉]+)[】〉]? *$", re.MULTILINE)
_BARE_CHARACTERISTIC = re.compile(
    r"^cc<=\d+[ 【〈]+(str|con|pow|dex|app|siz|int|edu)[】〉]? *$", re.MULTILINE
)

_SEVENTH_SKILLS = Text(
    "これは7版（新クトゥルフ神話TRPG）のパレットのようです（{names}）。取り込みません。",
    "This looks like a 7th-edition palette ({names}). It is not imported.",
)
_SEVENTH_ROLL = Text(
    "これは7版（新クトゥルフ神話TRPG）のパレットのようです（{line}）。6版なら、能力値の行を「{name}×5」のように直すと取り込めます。",
    "This looks like a 7th-edition palette ({line}). If it is for the 6th, label such lines like “{name}×5”.",
)
_SEVENTH = Text(
    "これは{site}の7版（新クトゥルフ神話TRPG）のシートです。取り込みません。",
    "This is a 7th-edition sheet from {site}. It is not imported.",
)
_NOT_READ = Text(
    "{site}のこの形式は読めません。サイトの「ココフォリア駒出力」を貼り付けてください。",
    "This format of {site} is not read. Paste the site’s Cocofolia export instead.",
)


def read_site(content: str | dict[str, Any]) -> Piece | None:
    if isinstance(content, dict):
        if "characteristics" in content and isinstance(derived := content.get("attribute"), dict):
            raise UnreadSheet((_SEVENTH if derived.keys() & {"build", "mov"} else _NOT_READ)(site="Charaeno"))
        return None
    if "キャラッシュテキスト" in content[:200]:
        editions = set(re.findall(r"【クトゥルフ(\d)版】", content))
        raise UnreadSheet((_SEVENTH if editions == {"7"} else _NOT_READ)(site="キャラッシュ"))
    if "【" in content and (piece := read_iachara(content)):
        return piece
    return read_hokanjo_text(content) if is_hokanjo_text(content) else None


def refuse_a_seventh_palette(palette: str) -> None:
    """`CC<=55 STR` may be the 6th's STR×5, so the weaker signs yield to any sign of the 6th."""
    palette = "\n".join(key_of(line)[:LINE_LIMIT] for line in palette.split("\n"))
    names = tuple(name for name in _ONLY_IN_THE_SEVENTH if name in palette)
    if "近接戦闘" in names and (len(names) > 2 or "近接戦闘(格闘)" in palette):
        raise Error(_SEVENTH_SKILLS(names=names))
    if _ONLY_IN_THE_SIXTH.search(palette):
        return
    rolled = {re.split("[(:]", label)[0] for label in _LABEL.findall(palette)}
    if len(names := tuple(name for name in names if name in rolled)) > 1:
        raise Error(_SEVENTH_SKILLS(names=names))
    if bare := _BARE_CHARACTERISTIC.search(palette):
        raise Error(_SEVENTH_ROLL(line=bare[0].upper(), name=bare[1].upper()))

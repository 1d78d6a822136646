"""Telling which sheet site wrote a file, to read it or to refuse it by name."""

import re
import unicodedata
from typing import Any

from takumori.base.text import Text
from takumori.exchange.hokanjo import is_hokanjo_text
from takumori.exchange.piece import Piece, UnreadSheet
from takumori.systems.percentile.io.charaeno import read_charaeno
from takumori.systems.percentile.io.hokanjo import read_hokanjo_text
from takumori.systems.percentile.io.iachara import read_iachara

_CHARASH = Text(
    "キャラッシュのテキスト{edition}は読めません。サイトの「ココフォリア駒出力」を貼り付けてください。",
    "Charash’s text{edition} is not read. Paste the site’s Cocofolia export instead.",
)
_EDITION = Text("（{number}版）", " ({number}th edition)")


def read_site(content: str | dict[str, Any]) -> Piece | None:
    if isinstance(content, dict):
        return read_charaeno(content)
    # Only voiced kana are composed: NFC would also change the old kanji of some names.
    text = re.sub(".[\u3099\u309a]", lambda kana: unicodedata.normalize("NFC", kana[0]), content)
    if "キャラッシュテキスト" in text[:200]:
        found = re.search("([67])版】", text)
        raise UnreadSheet(_CHARASH(edition=_EDITION(number=found[1]) if found else ""))
    if "【" in text and (piece := read_iachara(text)):
        return piece
    return read_hokanjo_text(text) if is_hokanjo_text(text) else None

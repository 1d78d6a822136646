"""キャラクター保管所's JSON, as far as it is the same for every game."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from takumori.base.records import replace
from takumori.dice.palette import key_of
from takumori.exchange.loose_json import list_of, text_of
from takumori.exchange.piece import HOKANJO, Piece, PieceValue

_PROFILE = {
    "data_title": "タイトル",
    "pc_tags": "タグ",
    "pc_height": "身長",
    "pc_weight": "体重",
    "pc_kigen": "出身",
    "color_hair": "髪の色",
    "color_eye": "瞳の色",
    "color_skin": "肌の色",
    "money": "所持金",
    "debt": "預金・借金",
}
_WRITTEN_BY_PLAYERS = re.compile(r"(arms|item|effect|spell)\w*_\w+|\w+_(name|memo|sonota|bunya)(_his)?")


def is_hokanjo_text(text: str) -> bool:
    top = unicodedata.normalize("NFKC", text[:5000])
    return bool(re.search(r"■\s*能力値\s*■|^\s*キャラクター名\s*:", top, re.MULTILINE))


class HokanjoSheet:
    """A game takes the keys that it knows, and `finish` accounts for the rest. Keys are in lower case."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._left = dict(fields)
        self.game = key_of(self.take("game"))

    def take(self, key: str) -> str:
        return text_of(self._left.pop(key, None))

    def take_list(self, key: str) -> list[str]:
        return [text_of(item) for item in list_of(self._left.pop(key, None), key)]

    def score(self, number: int) -> str:
        """The total, or where that is blank, the value as it was rolled."""
        total, rolled = self.take(f"np{number}"), self.take(f"na{number}")
        return total or rolled

    def profile(self, abilities: Iterable[str], kind: str) -> list[PieceValue]:
        """The abilities in the site's order, then what the game calls a character's `kind`, its age and sex."""
        keys = {kind: "shuzoku", "年齢": "age", "性別": "sex"}
        scores = [PieceValue(label, self.score(number)) for number, label in enumerate(abilities, 1)]
        return [*scores, *(PieceValue(label, self.take(key)) for label, key in keys.items())]

    def finish(self, piece: Piece) -> Piece:
        name, notes = self.take("pc_name"), self.take("pc_making_memo")
        # The site's own fields stand among the character's, so only what is known to be the latter is kept.
        rest = {
            key: " / ".join(filter(None, map(text_of, value if isinstance(value, list) else [value])))
            for key, value in self._left.items()
        }
        kept = {
            key: text
            for key, text in rest.items()
            if key in _PROFILE or (_WRITTEN_BY_PLAYERS.fullmatch(key) and text.strip("0123456789 /-."))
        }
        return replace(
            piece,
            source=HOKANJO,
            name=name,
            notes=notes,
            params=(*piece.params, *(PieceValue(_PROFILE.get(key, key), text) for key, text in kept.items())),
            skipped=tuple(key for key, text in rest.items() if text and key not in kept),
        )

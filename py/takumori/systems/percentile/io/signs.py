"""How far a piece speaks for an edition. The editions label their values alike, so the labels cannot tell."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from takumori.base.fields import LINE_LIMIT
from takumori.dice.palette import key_of, read_palette
from takumori.exchange.formats import Marks
from takumori.exchange.piece import Piece

_CHARACTERISTICS = ("str", "con", "pow", "dex", "app", "siz", "int", "edu")
ANY_CHARACTERISTIC = f"(?:{'|'.join(_CHARACTERISTICS)})"
_CHECK = re.compile(r"s?(?:cc|1?d100|resb?\(|cbrb?\(|far\()")


class SheetSigns(NamedTuple):
    edition: int
    system: str
    """BCDice's id."""
    hokanjo: str
    command: str
    fits: Callable[[Mapping[str, int], int], tuple[bool, ...]]
    """Tests of the values by folded label, and the characteristics' median. What is not given is 0."""
    words: Mapping[str, float]
    """Patterns for a check's line or a skill's name, each with its weight."""

    def marks(self) -> Marks:
        of_a_pc = "(?:職業|興味)(?:技能)?(?:p|ポイント)|成長分|現在san|探索者シート|学位"
        labels = frozenset(_CHARACTERISTICS)
        return Marks(labels, (self.system,), self.command, (self.hokanjo,), of_a_pc, self.weigh)

    def weigh(self, piece: Piece) -> tuple[float, ...]:
        """The site's word, the numbers, the palette's dice bot (which people leave as they find it), the words."""
        address = next((value.text for value in piece.params if value.label == "URL"), "")
        values = _numbers(piece)
        given = sorted(filter(None, map(values.get, _CHARACTERISTICS)))
        median = sum(given[(len(given) - 1) // 2 : len(given) // 2 + 1]) // (2 - len(given) % 2)
        checks = filter(_CHECK.match, (key_of(line[:LINE_LIMIT]) for line in piece.palette.split("\n")))
        text = "\n".join([*checks, *(key_of(skill.label[:LINE_LIMIT]) for skill in piece.skills)])
        return (
            piece.system == f"{self.edition}版" or f"charaeno.com/{self.edition}th/" in address,
            sum(self.fits(values, median)),
            key_of(piece.system).partition(":")[0] == key_of(self.system),
            sum(weight for word, weight in self.words.items() if re.search(word, text, re.MULTILINE)),
        )


def _numbers(piece: Piece) -> dict[str, int]:
    """Of a resource, its maximum."""
    texts = dict(read_palette(piece.palette).variables)
    texts |= {key_of(each.label): each.maximum or each.text for each in (*piece.params, *piece.resources)}
    found = {label: re.fullmatch(r"([-+]?\d{1,4})(?:\.0)?", key_of(text)) for label, text in texts.items()}
    return dict.fromkeys((*_CHARACTERISTICS, "hp", "mp"), 0) | {
        label: int(number[1]) for label, number in found.items() if number
    }


def follows(values: Mapping[str, int], label: str, sources: tuple[str, ...], divisor: int) -> bool:
    """Whether a value is what an edition would derive, however it was rounded."""
    total = sum(values[each] for each in sources)
    return all(values[each] for each in (label, *sources)) and abs(values[label] - total / divisor) < 1

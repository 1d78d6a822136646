"""Which edition a stat block or a whole text is for."""

import re
from collections.abc import Mapping
from math import log
from typing import NamedTuple

from takumori.scenario_text.finding import FoundPart
from takumori.scenario_text.stat_lines import as_number
from takumori.scenario_text.vocabulary import Signs
from takumori.scenario_text.words import fold
from takumori.systems.investigation.sheets import Foe
from takumori.systems.percentile.skills import CHARACTERISTICS
from takumori.systems.percentile.style import EditionStyle, styles

_FIGURES = {field: name for name, field in CHARACTERISTICS.items()} | {"own_max_hp": "HP", "own_max_mp": "MP"}
_AVERAGE = 15
"""Of the characteristics of people and monsters together, in points of 3D6."""
_NOTICE = re.compile(r"kadokawa|chaosium|二次創作|権利を有", re.I)
"""The copyright notice, which names every edition."""
_DENIED = r"(?!(?:神話 ?TRPG)?[^。、\n]{0,8}(?:[非未]対応|対応して(?:い|おり)?(?:ない|ません)|不可|コンバート|変換))"


class Judged(NamedTuple):
    edition: EditionStyle
    is_sure: bool


def figures_of(found: FoundPart) -> dict[str, int]:
    """A sheet's characteristics by name, with its HP and MP. A scene has the DEX of its first quick enemy."""
    figures: dict[str, int] = {}
    for label, lines in reversed(found.entries):
        text = fold(next((line.text for line in lines if line.text), ""))
        if label.field == "foes":
            figures["DEX"] = int(dex[1]) if (dex := re.search(r"DEX: ?(\d{1,3})", text)) else Foe().dexterity
        elif label.field in _FIGURES and (number := re.match(r"\d{1,4}", as_number(text[:30])[0])):
            figures[_FIGURES[label.field]] = int(number[0])
    return {name: value for name, value in figures.items() if value}


def quoted(figures: Mapping[str, int], most: int = 8) -> str:
    return " ".join([f"{name}{figures[name]}" for name in CHARACTERISTICS if name in figures][:most])


def judged(figures: Mapping[str, int], text: str = "") -> Judged | None:
    """By how HP and MP follow from the characteristics, by the size of those, and least by its other figures."""
    if not (own := {name: figures[name] for name in CHARACTERISTICS if name in figures}):
        return None
    body = (own.get("CON", 0), own.get("SIZ", 0))
    sums = ((sum(body) / 2 * all(body), figures.get("HP")), (own.get("POW"), figures.get("MP")))

    def adds_up(style: EditionStyle) -> bool:
        return any(whole and given and abs(whole / style.scale - given) < 1 for whole, given in sums)

    def points(style: EditionStyle) -> int:
        return 2 * adds_up(style) + 2 * style.is_usual(own) + bool(re.search(style.figures, text, re.I))

    middle = sorted(own.values())[(len(own) - 1) // 2] / _AVERAGE
    *_, second, first = sorted(
        styles().values(), key=lambda each: (points(each), adds_up(each), -abs(log(middle / each.scale)))
    )
    return Judged(first, points(first) > points(second))


def edition_called(text: str) -> EditionStyle | None:
    return next((each for each in styles().values() if re.search(each.called, fold(text), re.I)), None)


def _words(text: str) -> dict[str, str]:
    """By the first line that names an edition. Failing that, by the one whose habits are plainly the commoner."""
    for line in text.split("\n"):
        named = {
            game_id: re.search(f"(?:{each.called}){_DENIED}", line, re.I)
            for game_id, each in styles().items()
        }
        if any(named.values()) and not _NOTICE.search(line):
            return {game_id: found[0] for game_id, found in named.items() if found}
    habits = {game_id: re.findall(each.habits, text, re.I) for game_id, each in styles().items()}
    most = max(map(len, habits.values()))
    return {game_id: found[0] for game_id, found in habits.items() if 2 * len(found) > most}


def signs_in(text: str, blocks: Mapping[FoundPart, Judged]) -> dict[str, Signs]:
    text = fold(text)
    words, sure, signs = _words(text), [(found, by.edition) for found, by in blocks.items() if by.is_sure], {}
    for game_id, style in styles().items():
        own = [found for found, edition in sure if edition is style]
        loose = None if sure else re.search(style.figures, text, re.I)
        numbers = quoted(figures_of(own[0]), 3) if own else loose[0] if loose else ""
        signs[game_id] = Signs(style.name, len(own), numbers, words.get(game_id, ""))
    return signs

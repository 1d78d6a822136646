"""A finished roll, taken apart for a screen. `Roll.text` itself stays BCDice's line."""

import re
from functools import lru_cache

from takumori.base.text import Language, named_texts
from takumori.dice.check import Verdicts, result_words
from takumori.dice.outcomes import repeats_of
from takumori.dice.result import Roll

_FIELD = re.compile(r"{(\w+)}")
_STEP = " ＞ "
_JAPANESE = re.compile(r"[ぁ-ヿ一-鿿]+(?:/[ぁ-ヿ一-鿿]+)?")


def working_of(roll: Roll, language: Language) -> str:
    """The result line, with its verdicts in the reader's language."""
    verdict, line = roll.verdict, roll.text
    if verdict and verdict.id == Verdicts.answer.id and not _is_judged(roll):
        return line  # It may hold a user's words.
    if verdict and verdict.id != Verdicts.successes.id and roll.total is not None:
        # The game has a word of its own for the count, which this roll or the one beside it shows.
        count = _STEP + Verdicts.successes(count=roll.total).render("ja")
        line = line.removesuffix(count).replace(count + _STEP, f"{_STEP}{roll.total}{_STEP}")
    if language == "ja":
        return line
    terms = _terms(len(named_texts()))
    for pattern, english in _sentences(len(named_texts())) if "\n" in line else ():
        line = pattern.sub(english, line)
    return _JAPANESE.sub(lambda word: terms.get(word[0], word[0]), line)


def _is_judged(roll: Roll) -> bool:
    return any(each.success is not None for each in repeats_of(roll))


@lru_cache(maxsize=1)
def _sentences(_loaded: int) -> list[tuple[re.Pattern[str], str]]:
    """A result of several lines may hold whole sentences with numbers in them, each with its English."""
    return [
        (
            re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>\\d+)", re.escape(text.ja))),
            _FIELD.sub(r"\\g<\1>", text.en),
        )
        for text in result_words()
        if _JAPANESE.search(text.ja) and not _JAPANESE.fullmatch(_FIELD.sub(" ", text.ja).rstrip())
    ]


@lru_cache(maxsize=1)
def _terms(_loaded: int) -> dict[str, str]:
    """The English of the words in result lines. Each game that loads brings more."""
    return {text.ja.partition("{")[0]: text.en.partition("{")[0] for text in result_words()}

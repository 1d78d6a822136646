"""Matching text whatever its width, and quoting it. Folding and masking keep every character's position."""

import json
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from takumori.base.text import Language, Text

PHRASE_LIMIT = 200
"""Patterns are tried on no more characters than this, which keeps reading linear."""

COPIES = re.compile(r"(?: ?[×*]| x|(?<![a-z])x) ?(\d{1,3})体?$| ?(\d{1,3}) ?[体匹]$", re.I)
"""`×3` or `3体` after a name, folded."""

_FOLDED: dict[int, int | str] = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **str.maketrans("\u3000\xa0\t−‐‑–’〈〉⟨⟩｢｣､｡･✕", "   ----'〈〉〈〉「」、。・×"),
    0x2329: "〈",
    0x232A: "〉",
}
_NOT_OF_A_WORD = re.compile(r"[\s【】\[\]]")
_CLOSERS = dict(zip("(「『〈《【[“<", ")」』〉》】]”>", strict=True))
_BRACKETS = re.compile(r'(?<!\\)"(?:[^"\\]|\\.)*+"|[()「」『』〈〉《》【】\[\]“”<>]')
_QUOTED = re.compile(r"「[^「」]*」|『[^『』]*』|“[^“”]*”|【[^【】]*】|《[^《》]*》|〈[^〈〉]*〉")
_ESCAPED = re.compile(
    r"[\x7f-\xa0\u200b\u2028\u2029\ufeff\uff61-\uff9f*`_]|<(?=[bB][rR])|(?<=\]\()#|\[(?=\[rb:)|[|｜](?=[^《]{1,200}《)"
)
"""A character of each thing that `lines.tidy` rewrites."""


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    return text.translate(_FOLDED)


@lru_cache(maxsize=4096)
def key(word: str) -> str:
    """One spelling for 真の【目的】, ＧＭメモ and `GM  Notes`."""
    return _NOT_OF_A_WORD.sub("", unicodedata.normalize("NFKC", fold(word))).casefold()


def spellings(words: Text) -> list[str]:
    """`Text("指定技能|技能", "Skills|Skill")` lists a term's spellings."""
    return [word for word in (*words.ja.split("|"), *words.en.split("|")) if word]


def first(words: Text, language: Language) -> str:
    """The spelling that is written."""
    return (words.ja if language == "ja" else words.en).partition("|")[0]


def any_of(words: list[str]) -> str:
    """A pattern for folded text. The longest word wins."""
    ordered = sorted({fold(word) for word in words}, key=lambda word: (-len(word), word))
    return "|".join(re.escape(word).replace(r"\ ", " ?") for word in ordered) or "(?!)"


@lru_cache(maxsize=256)
def mask(text: str) -> str:
    """Folded, with whatever is within brackets or quotes blotted out."""
    folded = fold(text)
    spans: list[tuple[int, int]] = []
    opened: list[tuple[str, int]] = []
    for found in _BRACKETS.finditer(_own_quotes(text, folded)):
        mark, start = found[0], found.start()
        if mark in _CLOSERS:
            opened.append((_CLOSERS[mark], start))
            continue
        if opened and mark == opened[-1][0]:
            start = opened.pop()[1]
        elif len(mark) == 1:
            continue
        while spans and spans[-1][0] > start:
            spans.pop()
        spans.append((start + 1, found.end() - 1))
    pieces, done = [], 0
    for start, end in spans:
        pieces += [folded[done:start], "_" * (end - start)]
        done = end
    return "".join(pieces) + folded[done:]


def _own_quotes(text: str, folded: str) -> str:
    """A full-width quote or backslash within a JSON string must not end it."""
    if "＂" not in text and "＼" not in text:
        return folded
    return "".join("'" if was in "＂＼" else now for was, now in zip(text, folded, strict=True))


def split(text: str, separator: re.Pattern[str]) -> Iterator[str]:
    """The pieces between separators that stand outside brackets."""
    done = 0
    for found in separator.finditer(mask(text)):
        if piece := text[done : found.start()].strip():
            yield piece
        done = found.end()
    if piece := text[done:].strip():
        yield piece


def exact(value: object) -> str:
    """JSON, which is how a value is written when no habit would keep it as it is."""
    dumped = json.dumps(value, ensure_ascii=False).replace("\\\\", "\\u005c")
    return _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", dumped)


def literal(text: str) -> str | None:
    """The text of a JSON string, or None for anything else."""
    if not text.startswith('"'):
        return None
    try:
        return str(json.loads(text)).encode(errors="replace").decode()
    except ValueError:
        return None


def quote(name: str, language: Language) -> str:
    quoted = f"「{name}」"
    is_closed = _QUOTED.fullmatch(fold(quoted)) and mask(quoted) == f"「{'_' * len(name)}」"
    return quoted if language == "ja" and is_closed and exact(name) == f'"{name}"' else exact(name)


def unquote(text: str) -> str | None:
    """What is within the quotes, if they enclose the whole."""
    return text[1:-1] if _QUOTED.fullmatch(text) else literal(text)


def bracketed(text: str) -> tuple[str, str | None]:
    """`手帳（非公開）` is `手帳` and `非公開`."""
    if text.endswith((")", "）", "]", "］", "】")):
        masked = mask(text)
        start = len(masked[:-1].rstrip("_")) - 1
        if start >= 0 and _CLOSERS.get(masked[start]) == masked[-1]:
            return text[:start].rstrip(), text[start + 1 : -1].strip()
    return text, None

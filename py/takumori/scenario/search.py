"""Searching all that the GM has written: the book, the sheets' notes, and the text within a game's mechanics."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from takumori.base.records import walk
from takumori.base.text import Param
from takumori.engine.book import T
from takumori.engine.edits import Path, read
from takumori.engine.world import World
from takumori.scenario.parts import address_of
from takumori.scenario.rules import scenario_rules

_AROUND = 24


class SearchedText(NamedTuple):
    path: Path
    """To a paragraph field."""
    title: Param
    text: str
    part: str
    """The `kind:id` of the innermost part that holds it, or a blank."""


class SearchHit(NamedTuple):
    passage: SearchedText
    excerpt: str


class _Letters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        plain = unicodedata.normalize("NFKC", chr(code)).casefold()
        plain = plain if len(plain) == 1 else chr(code)
        self[code] = chr(ord(plain) - 0x60) if "ァ" <= plain <= "ヶ" else plain
        return self[code]


_LETTERS = _Letters()


@lru_cache(maxsize=8192)
def _folded(text: str) -> str:
    """Without width, case or the kind of kana, and letter for letter, so that positions hold."""
    return text.translate(_LETTERS)


def _words(query: str) -> list[str]:
    return _folded(unicodedata.normalize("NFKC", query)).split()


def passages(state: World[Any]) -> Iterator[SearchedText]:
    rules = scenario_rules(state.game_id)
    for chapter in state.book.chapters:
        path = ("book", "chapters", chapter.id, "text")
        yield SearchedText(path, chapter.title, chapter.text, f"{chapter.id_prefix}:{chapter.id}")
    for root in (("book", "handouts"), ("book_sheets",), *([rules.path] if rules else [])):
        for found in walk(read(state, root)):
            if found.spec and found.spec.kind == "paragraph" and found.value:
                names = (getattr(owner, "name", "") for owner in reversed(found.owners))
                part = "".join(":".join(each) for each in address_of(found)[-1:])
                yield SearchedText(
                    (*root, *found.path), next(filter(None, names), T.untitled), found.value, part
                )


def marks_in(text: str, query: str) -> list[tuple[int, int]]:
    """Where the query's words stand, in order and without overlaps."""
    plain, spans = _folded(text), []
    for word in _words(query):
        at = plain.find(word)
        while at >= 0:
            spans.append((at, at + len(word)))
            at = plain.find(word, at + len(word))
    marks: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if not marks or start >= marks[-1][1]:
            marks.append((start, end))
    return marks


def search(state: World[Any], query: str) -> Iterator[SearchHit]:
    """The passages that hold every word, in their text or their title."""
    words = _words(query)
    for passage in passages(state) if words else ():
        text, title = _folded(passage.text), _folded(passage.title) if isinstance(passage.title, str) else ""
        if all(word in text or word in title for word in words):
            start = max(text.find(words[0]) - _AROUND // 2, 0)
            end = start + len(words[0]) + 2 * _AROUND
            excerpt = " ".join(passage.text[start:end].split())
            yield SearchHit(passage, "…" * bool(start) + excerpt + "…" * (end < len(text)))

"""A name's parts, and the short names that tell a table's characters apart."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

_LETTERED = re.compile(r"(.+) ([A-Z]{1,2})")
_READ = re.compile(r"(.*\S)\s*[(（]\s*([ぁ-ゖァ-ヺｦ-ﾟ][ぁ-ゖァ-ヺｦ-ﾟー・＝=\s]*)[)）]")
_JAPANESE = r"([ぁ-ゖァ-ヺー々一-鿿豈-﫿𠀀-𱍏]+)\s+([ぁ-ゖァ-ヺー々一-鿿豈-﫿𠀀-𱍏]+)"
"""Compiled when first used: `re` walks each kanji of a range, which a first visit would wait for."""
_KATAKANA = re.compile(r"([ァ-ヺー]+)[・＝=](?:.+[・＝=])?([ァ-ヺー]+)")
_LATIN = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*\.?")
_HONORIFICS = frozenset(
    {"the", "a", "an", "old", "dr", "mr", "mrs", "ms", "miss", "sir", "lady", "lord", "prof", "professor", "father"}
    | {"doctor", "captain", "sister", "ドクター", "ミスター", "ミス", "ミセス", "サー", "レディ"}
)  # fmt: skip


class Name(NamedTuple):
    stem: str
    reading: str
    letter: str
    """Which of several copies it is."""

    def lettered(self, stem: str) -> str:
        return f"{stem} {self.letter}" if self.letter else stem

    @property
    def whole(self) -> str:
        return self.lettered(self.stem)


def unlettered(name: str) -> str:
    lettered = _LETTERED.fullmatch(name)
    return lettered[1] if lettered else name


@lru_cache(maxsize=512)
def parse_name(name: str) -> Name:
    """Only kana in closing brackets are a reading: `久我 (探偵)` is all name."""
    stem = unlettered(name)
    read = _READ.fullmatch(stem)
    return Name(read[1] if read else stem, read[2].strip() if read else "", name[len(stem) + 1 :])


def _halves(stem: str, side: str) -> tuple[str, ...]:
    """What a person might go by, the usual one first. A monster's name is a description, and has none."""
    if side == "enemy":
        return ()
    words = stem.split()
    if found := re.fullmatch(_JAPANESE, stem):
        return () if found[1].endswith("の") else found.groups()
    if found := _KATAKANA.fullmatch(stem):
        words = list(found.groups())
    elif side != "pc" or len(words) < 2 or not all(map(_LATIN.fullmatch, words)):
        return ()  # Nothing tells “Village Elder” from “Harvey Walters”, except that a PC is a person.
    elif not (words[0][0].isupper() and words[-1][0].isupper()):
        return ()
    is_titled = words[0].casefold() in _HONORIFICS or words[0].endswith(".")
    return () if is_titled else (words[0], words[-1])


class NamedCharacter(NamedTuple):
    name: str
    chosen: str
    """The short name that somebody typed, if any."""
    side: str


@lru_cache(maxsize=512)
def short_names(named: NamedCharacter) -> tuple[str, ...]:
    """From the one that is used when no other character has it, to the whole name."""
    name = parse_name(named.name)
    stems = (named.chosen,) if named.chosen else _halves(name.stem, named.side)
    return tuple(map(name.lettered, (*stems, name.stem)))


@lru_cache(maxsize=256)
def told_apart(characters: tuple[NamedCharacter, ...]) -> tuple[str, ...]:
    """Those who would share a short name move on to their next. A typed one is the last to give way."""
    left = [list(short_names(each)) for each in characters]
    while True:
        shared = Counter(names[0] for names in left)
        clashing = [at for at, names in enumerate(left) if len(names) > 1 and shared[names[0]] > 1]
        if not clashing:
            return tuple(names[0] for names in left)
        for at in [at for at in clashing if not characters[at].chosen] or clashing:
            del left[at][0]

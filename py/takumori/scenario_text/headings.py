"""What a heading says, in one game's words."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from takumori.engine.book import PC_MARK
from takumori.scenario_text.book import HANDOUT, root_of
from takumori.scenario_text.hiding import GM, HIDING
from takumori.scenario_text.lines import is_short, unbulleted
from takumori.scenario_text.vocabulary import PartFormat, Vocabulary
from takumori.scenario_text.words import COPIES, any_of, bracketed, fold, key, mask, spellings, split, unquote

_COUNT = r"[0-9①-⑳一二三四五六七八九十]{1,3}"
_ORDINAL = re.compile(r"[^\w【\[「『\"]*(?:\d{1,2}(?:[.-]\d{1,2})*[.)、] ?|[①-⑳] ?)?")
_MARKS = re.compile(r"[、,;・]|/(?! ?\d+(?:d|$))|/(?=\d+[^\dd])")
_MARK_FIRST = re.compile(r"[【\[(]((?:非公開|未公開|隠し|秘匿)(?:項目|情報)?)[】\])] ?(?=.)|(🔒) ?(?=.)")
_MARK_LAST = re.compile(
    rf"(?<=.)(?:※ ?([^※]+)|(🔒)|[ :/]+([^ :/]*(?:{HIDING.pattern}|{GM}(?:のみ|用|向け))[^ ]*))$", re.I
)
_SIDE = r"(?:(?:公開|非公開|秘匿|秘密|裏|個別|共通|secret|public)の? ?)?"


class Title(NamedTuple):
    name: str
    marks: tuple[str, ...] = ()
    """What stood in brackets after the name."""
    copies: int = 0
    part: PartFormat | None = None
    """The part that it names by its word. With no name as well, it heads a group of them."""
    quoted: bool = False
    word: str = ""
    """By which it names that part."""


@lru_cache(maxsize=1024)
def title_of(text: str, counted: bool = False) -> Title:
    """`深きもの×3（非公開）`. A name in quotes is taken as it is."""
    marks: list[str] = []
    copies = 0
    if found := _MARK_FIRST.match(fold(text)):
        text, marks = text[found.end() :], [found[1] or found[2]]
    if found := _MARK_LAST.search(mask(text)):
        text, marks = text[: found.start()].rstrip(), [text[found.start(found.lastindex or 0) :], *marks]
    for _ in range(4):
        if unquote(text) is not None:
            break
        lead, inner = bracketed(text)
        if inner is not None and lead:
            text, marks = lead, [inner, *marks]
        elif counted and (found := COPIES.search(fold(text[-12:]))) and len(found[0]) < len(text):
            text, copies = text[: -len(found[0])].rstrip(), int(found[1] or found[2])
    if counted and (count := next(filter(None, (COPIES.fullmatch(fold(mark)) for mark in marks)), None)):
        copies = int(count[1] or count[2])
        marks = [mark for mark in marks if fold(mark) != count.string]
    name = unquote(text)
    return Title(text if name is None else name, tuple(marks), copies, quoted=name is not None)


def pieces_of(mark: str) -> list[str]:
    return [*split(mark, _MARKS)]


class Numbered(NamedTuple):
    """`HO1 旧友：あなたは…`"""

    number: str
    """As written."""
    head: str
    rest: str
    is_secret: bool


def count_of(number: str) -> str:
    """The 1 of `HO1`, `PC①` and `1枠`."""
    return re.sub(r"\D", "", key(number))


class Lexicon:
    """The words of one game, for looking up. A text without the mechanics' terms has only handouts and sheets."""

    def __init__(self, vocabulary: Vocabulary, has_mechanics: bool) -> None:
        self.root, self.sheet, self.has_mechanics = root_of(vocabulary), vocabulary.sheet, has_mechanics
        every = [*dict.fromkeys(self.root.descendants())]
        self.parts: Sequence[PartFormat] = every if has_mechanics else (HANDOUT, self.sheet)
        self.by_word = {key(word): part for part in self.parts[::-1] for word in spellings(part.words)}
        self.holders = {child: part for part in [self.root, *every][::-1] for child in part.children.values()}
        self.handout = next(part for part in self.parts if part.opens)
        self.markable = {part.prefix: part for part in (self.sheet, HANDOUT, *(p for p in every if p.checks))}
        """What the GM may mark a section as, by the prefix of its ids."""
        self.markable[PC_MARK] = self.sheet
        self.title = lru_cache(maxsize=1024)(self._title)
        self._weights = [*Counter(vocabulary.terms).values()]
        self._terms = "|".join(f"({term})" for term in dict.fromkeys(vocabulary.terms)) or "(?!)"
        words = any_of([word for part in self.parts for word in spellings(part.words)])
        self._worded = re.compile(
            rf"[【\[]?(?P<before>第?{_COUNT} ?)?{_SIDE}(?P<word>{words})(?:一覧|データ|リスト|情報|紹介)?"
            rf"(?P<after> ?{_COUNT}|(?<![ -~])[a-z](?=[】\]:「『]))?"
            rf"(?:[】\]] ?:? ?| ?: ?| [-—] | ?(?=[「『\"“(])|(?:(?<![a-z])|(?(after)|(?!))) +|$)",
            re.I,
        )
        own, back = self.handout.opens, self.handout.by_field[self.handout.closed]
        backs = any_of([word for word in spellings(back.words) if self.handout.label(word) is back])
        self._numbered = re.compile(
            rf"[【\[《〈<]?(?:(?P<first>{backs})[】\]]? ?(?:\((?=(?:{own})用?\))|:? ?(?=(?:{own})用?$))|{_SIDE})(?P<number>{own})"
            rf"(?:用?の? ?(?P<last>{backs})|の?秘[密匿]|用?の?(?:ハンドアウト|ho)|用)?(?:[】\]》〉>)]|(?![^ :(「【{{]))",
            re.I,
        )

    def _title(self, text: str) -> Title:
        """`スポットシーン：岬の洞`, `クエスト「地下ホーム」`, `2. ハンドアウト`, `岬の洞（スポットシーン）`."""
        ordinal = _ORDINAL.match(folded := fold(text))
        if not (found := self._worded.match(folded, ordinal.end() if ordinal else 0)):
            plain = title_of(text)
            if not (word := next((mark for mark in plain.marks if key(mark) in self.by_word), "")):
                return plain
            part = self.by_word[key(word)]
            plain = title_of(text, bool(part.stats))
            marks = tuple(mark for mark in plain.marks if key(mark) not in self.by_word)
            return plain._replace(part=part, marks=marks, word=word)
        part, rest = self.by_word[key(found["word"])], text[found.end() :].strip()
        if rest and (rest[0] not in "(（" or ":" in found[0]):
            return title_of(rest, bool(part.stats))._replace(part=part, word=found["word"])
        own = title_of(text)
        return Title(
            own.name if found["before"] or found["after"] else "", own.marks, part=part, word=found["word"]
        )

    def numbered(self, line: str) -> Numbered | None:
        text = unbulleted(line)
        if not (found := self._numbered.match(fold(text[:40]))):
            return None
        head = text[: found.end()].strip("【】[]［］《》〈〉<>＜＞")
        rest = text[found.end() :].lstrip(" \u3000:：")
        name, colon, _ = mask(rest.replace("{", "(").replace("}", ")")).partition(":")
        label = self.handout.label(name.strip()) if colon else None
        is_field = label and label.field not in (self.handout.prose, self.handout.closed)
        if not is_field and is_short(name) and len(name) <= (40 if colon else 24):
            own, rest = rest[: len(name)].strip(), rest[len(name) + 1 :].strip()
            if own.startswith("【") and not HIDING.search(own):
                own = unquote(own) or own
            head += " " * (own[:1] not in "(（") + own
        is_secret = found["first"] or found["last"] or HIDING.search(fold(head)) or "の秘密" in head
        return Numbered(text[slice(*found.span("number"))], head, rest, bool(is_secret))

    def numbers_in(self, title: str) -> set[str]:
        """Of the handouts that it names."""
        return {*map(count_of, re.findall(rf"(?<![a-z])(?:{self.handout.opens})", fold(title), re.I))}

    def terms_in(self, text: str) -> int:
        """How many of the mechanics' terms stand in it as a heading or a label."""
        start = r"^(?:[^\w\n]|[\d_①-⑳]){0,12}?|(?<=[\t|【])"
        terms = re.finditer(rf"(?:{start})(?:{self._terms})(?![ぁ-ゖa-z、。])", fold(text), re.I | re.M)
        return sum(self._weights[at - 1] for at in {each.lastindex or 0 for each in terms})

    def is_only_one(self, part: PartFormat) -> bool:
        holder = self.holders[part]
        return any(child is part and holder.holds_one(field) for field, child in holder.children.items())


@cache
def lexicon_of(vocabulary: Vocabulary, has_mechanics: bool = True) -> Lexicon:
    return Lexicon(vocabulary, has_mechanics)


def lexicon_for(text: str, vocabulary: Vocabulary) -> Lexicon:
    return lexicon_of(vocabulary, lexicon_of(vocabulary).terms_in(text) >= 2)

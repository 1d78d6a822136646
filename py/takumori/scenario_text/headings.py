"""What a heading says, and what the labels in a line are, in one game's words."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from takumori.base.text import Text
from takumori.scenario_text.lines import labelled, unbulleted
from takumori.scenario_text.values import Number
from takumori.scenario_text.vocabulary import NOTES_WORDS, Label, PartFormat
from takumori.scenario_text.words import any_of, bracketed, fold, key, mask, spellings, split, unquote

LOOSE = Label("", NOTES_WORDS)
"""The label of text that has no field."""
SECRET_WORDS = Text("秘密|秘匿|秘匿情報|非公開|ヒミツ|ネタバレ", "Secret|Secrets")
"""In a part that has no such label, they too begin loose text, even within a line."""

_PRIVATE = [*spellings(NOTES_WORDS), *spellings(SECRET_WORDS)]
_PRIVATE_KEYS = frozenset(map(key, _PRIVATE))
_COUNT = r"[0-9①-⑳一二三四五六七八九十]{1,3}"
_ORDINAL = re.compile(r"\d{1,2}(?:[.-]\d{1,2})*[.)、] ?|[①-⑳] ?")
_COPIES = re.compile(r"(?: ?[×*]| x|(?<![a-z])x) ?(\d{1,3})体?$| ?(\d{1,3}) ?[体匹]$", re.I)
_MARKS = re.compile(r"[、,;・]|/(?! ?\d+(?:d|$))|/(?=\d+[^\dd])")
_GM = r"(?:(?<![a-z])(?:kp|gm|keeper)(?![a-z])|キーパー|ゲームマスター)"
_FOR_GM = rf"(?:{_GM}|ネタバレ|(?:pl|プレイヤー)には|非公開|秘匿)"
_REMARK = re.compile(
    rf"[(\[<〈《][^()\[\]<>〈〉《》]{{0,12}}{_FOR_GM}|\|\|[^|]+\|\||(?<!~)~~[^~]+~~|!\[[^\]]*\]\("
    r"|^\([^()略]+\)。?$"
    r"|(?:^|(?<=。))(?:(?:ここから|これより|以下|以降)[^。]{0,16}(?:秘匿|非公開|本人|プレイヤー|pl(?![a-z]))|秘匿(?:情報|ho)?は)"
    rf"|(?:^|(?<=[。!?」]))[ →⇒*☆★]*(?:(?:以下|ここから|なお|ここで)[、は]?)?(?:{_GM}(?:[はがへにの]|向け|用)|(?:pl|プレイヤー)には)",
    re.I,
)
"""Words to the GM within prose: `（以下KP向け）…`, `→KPは伏せること`, `||a spoiler||`, a line in brackets."""
_TWIST = re.compile(
    r"(?:^|(?<=。))[ →⇒]*(?:(?:だが|しかし)、?)?(?:実は|その実|(?:その)?正体は|裏の顔は|真の目的は)"
)
"""It ends prose that no label made public."""
_HENCEFORTH = re.compile(r"^(?:以下|ここから先?)[、は]?")
_DRESSING = r"-=~〜─━―—*★☆ "
_DRESSED = re.compile(
    rf"[{_DRESSING}]*[(<〈《]([^()<>〈〉《》]{{1,16}})[)>〉》][{_DRESSING}:]*"
    rf"|[{_DRESSING}]*([^{_DRESSING}:…→⇒]{{1,16}})(?: ?[…→⇒]+ ?|[{_DRESSING}]+$)"
)
"""A label as `＜秘匿＞`, `＊KP情報＊` or `秘密 → `."""
_HIDING_FIRST = re.compile(r"[【\[(]((?:非公開|未公開|隠し|秘匿)(?:項目|情報)?)[】\])] ?(?=.)|(🔒) ?(?=.)")
_REMARK_LAST = re.compile(r"(?<=.)※ ?([^※]+)$|(?<=.)(🔒)$")
_SIGNED_OFF = re.compile(r"[^()]{0,12}\)。?")
_MAY_HOLD_LABEL = re.compile(r"[:【※]")


class Title(NamedTuple):
    name: str
    marks: tuple[str, ...] = ()
    """What stood in brackets after the name."""
    copies: int = 0
    part: PartFormat | None = None
    """The part that it names by its word. With no name as well, it heads a group of them."""
    quoted: bool = False


@lru_cache(maxsize=1024)
def title_of(text: str, counted: bool = False) -> Title:
    """`深きもの×3（非公開）`. A name in quotes is taken as it is."""
    marks: list[str] = []
    copies = 0
    if found := _HIDING_FIRST.match(fold(text)):
        text, marks = text[found.end() :], [found[1] or found[2]]
    if found := _REMARK_LAST.search(mask(text)):
        text, marks = text[: found.start()].rstrip(), [text[found.start(1 if found[1] else 2) :], *marks]
    for _ in range(4):
        if unquote(text) is not None:
            break
        lead, inner = bracketed(text)
        if inner is not None and lead:
            text, marks = lead, [inner, *marks]
        elif counted and (found := _COPIES.search(fold(text[-12:]))) and len(found[0]) < len(text):
            text, copies = text[: -len(found[0])].rstrip(), int(found[1] or found[2])
    if counted and (count := next(filter(None, (_COPIES.fullmatch(fold(mark)) for mark in marks)), None)):
        copies = int(count[1] or count[2])
        marks = [mark for mark in marks if fold(mark) != count.string]
    name = unquote(text)
    return Title(text if name is None else name, tuple(marks), copies, quoted=name is not None)


def pieces_of(mark: str) -> list[str]:
    return [*split(mark, _MARKS)]


class Lexicon:
    """The words of one game, for looking up."""

    def __init__(self, root: PartFormat) -> None:
        self.root = root
        self.parts = [*dict.fromkeys(root.descendants())]
        self.by_word = {key(word): part for part in self.parts[::-1] for word in spellings(part.words)}
        self.parents = {child.part: part for part in [root, *self.parts][::-1] for child in part.children}
        self.label_words = {word for part in (root, *self.parts) for word in part.by_word} | _PRIVATE_KEYS
        self.counted = [part for part in self.parts if part.stats]
        self.openers = [(part, re.compile(part.opens, re.I)) for part in self.parts if part.opens]
        words = any_of([word for part in self.parts for word in spellings(part.words)])
        self._worded = re.compile(
            rf"[【\[]?(?P<before>第?{_COUNT} ?)?(?P<word>{words})(?:一覧|データ|リスト|情報|紹介)?(?P<after> ?{_COUNT})?"
            rf"(?:[】\]] ?:? ?| ?: ?| [-—] | ?(?=[「『\"“(])|(?:(?<![a-z])|(?(after)|(?!))) +|$)",
            re.I,
        )

    def title(self, text: str) -> Title:
        """`スポットシーン：岬の洞`, `クエスト「地下ホーム」`, `2. ハンドアウト`, `岬の洞（スポットシーン）`."""
        folded = fold(text)
        ordinal = _ORDINAL.match(folded)
        found = self._worded.match(folded, ordinal.end() if ordinal else 0)
        if self.opened_by(text) or not found:
            plain = title_of(text)
            part = next((self.by_word[key(mark)] for mark in plain.marks if key(mark) in self.by_word), None)
            if not part:
                return plain
            plain = title_of(text, bool(part.stats))
            return plain._replace(
                part=part, marks=tuple(each for each in plain.marks if key(each) not in self.by_word)
            )
        part, rest = self.by_word[key(found["word"])], text[found.end() :].strip()
        if rest and (rest[0] not in "(（" or ":" in found[0]):
            return title_of(rest, bool(part.stats))._replace(part=part)
        own = title_of(text)
        return Title(own.name if found["before"] or found["after"] else "", own.marks, part=part)

    def opened_by(self, text: str) -> PartFormat | None:
        start = fold(unbulleted(text)[:40]).lstrip("【[《〈<")
        return next((part for part, pattern in self.openers if pattern.match(start)), None)

    def resumed(self, head: str, above: str) -> tuple[PartFormat, str, Label] | None:
        """The part, its number and a label, of `HO1の秘密`, or of `PC1` under `オープニング`."""
        if not (part := self.opened_by(head)) or not (found := re.match(rf"(?:{part.opens})\d*", key(head))):
            return None
        rest = key(head)[found.end() :].strip("の用:()")
        label = part.label(rest) or part.label(title_of(above).name)
        is_usable = label and label.field not in (part.prose, "name", "id")
        return (part, found[0], label) if label and is_usable else None

    def is_speech(self, word: str, value: str) -> bool:
        """`トメ：「怖いねえ」` is prose, though it looks like a label. `トリガー：「地下室」` is not."""
        is_term = key(word) in self.label_words or key(word) in self.by_word
        return value.startswith(("「", "『", "“", '"')) and not is_term

    def word_for(self, part: PartFormat, words: str) -> str:
        """The first of these that no other part has taken."""
        return next(word for word in words.split("|") if self.by_word[key(word)] is part)


@cache
def lexicon_of(root: PartFormat) -> Lexicon:
    return Lexicon(root)


def is_private(word: str) -> bool:
    return key(word) in _PRIVATE_KEYS


def is_for_gm(name: str) -> bool:
    """A heading that speaks to the GM, or warns of a secret, names no handout or quest."""
    return is_private(name) or bool(_REMARK.match(fold(name)))


def label_called(part: PartFormat, word: str, after: Label | None = None) -> Label | None:
    word = _HENCEFORTH.sub("", word)
    label = part.label(word, after)
    if label and label.field == "id":
        return None
    return label or (LOOSE if is_private(word) else None)


@cache
def _starts(part: PartFormat) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A label with no colon at the start of a line, and any label within one."""
    words = f"{part.any_word}|{any_of(_PRIVATE)}"
    return (
        re.compile(rf"({words})(?:$| ?= ?| ?(?=[〈<《\d])|(?<![a-z]) +)", re.I),
        re.compile(
            rf"(?:(?<=[\s。、,/|!?」』)〉>》])|(?=[(※]))(?P<open>[(※] ?)?"
            rf"(?:【(?P<boxed>{words})】(?![をがのにと、。]|は[^じ]|$) ?:?|(?P<word>{words}) ?:|(?P<bare>{words}) ?(?=\d))|※",
            re.I,
        ),
    )


def label_at_start(part: PartFormat, text: str, after: Label | None = None) -> tuple[Label, str] | None:
    if found := labelled(text):
        word, aside = bracketed(found[0])
        if label := label_called(part, found[0], after):
            return label, found[1]
        if aside and (label := label_called(part, word, after)):
            is_kept = re.search(r"kp|gm|keeper|秘|非公開", key(aside))
            return (LOOSE, text) if is_kept else (label, f"{found[1]} ※{word}（{aside}）")
    plain = unbulleted(text)
    if dressed := _DRESSED.match(fold(plain[:60])):
        label = label_called(part, dressed[1] or dressed[2], after)
        if label is LOOSE or (label and _is_prose(label)):
            return label, plain[dressed.end() :].strip()
    if (bare := _starts(part)[0].match(fold(plain[:60]))) and (label := label_called(part, bare[1], after)):
        rest = plain[bare.end() :].strip()
        if (
            bare[0] != bare[1]
            or not rest[:1].isdigit()
            or (isinstance(label.value, Number) and len(rest) < 12)
        ):
            is_sentence = bare[0] == bare[1] and "。" in rest
            return None if is_sentence or (bare[1].isascii() and len(rest) > 12) else (label, rest)
    return None


def cut(part: PartFormat, label: Label | None, text: str) -> Iterator[tuple[Label | None, str]]:
    """A line's value up to the next label within it, then that label's, and so on. Prose has no label."""
    for each, piece in _by_labels(part, label, text):
        is_told = _is_prose(each) and not (each and each.field == part.notes)
        folded = fold(piece)
        remarks = [_REMARK.search(folded), _TWIST.search(folded) if each is None else None] if is_told else []
        if not (remark := min(filter(None, remarks), key=lambda found: found.start(), default=None)):
            yield each, piece
            continue
        # A short mark that closes the line, as in `犯人は彼だ（KP向け）`, speaks of what stands before it.
        # Within a sentence, it speaks of that sentence.
        start = remark.start()
        if remark[0][-1:] != "(" and (closed := _SIGNED_OFF.match(folded, remark.end())):
            start = 0 if closed.end() == len(folded) else folded.rfind("。", 0, start) + 1
        yield each, piece[:start].strip()
        yield LOOSE, piece[start:].strip()


def _by_labels(part: PartFormat, label: Label | None, text: str) -> Iterator[tuple[Label | None, str]]:
    folded, masked, done = fold(text), "", 0
    may_have = _MAY_HOLD_LABEL.search(folded) or (not _is_prose(label) and re.search(r"\d", folded))
    for found in _starts(part)[1].finditer(folded) if may_have else ():
        if label is LOOSE or (label and label.field == part.notes):
            break
        word = found["boxed"] or found["word"] or found["bare"]
        following = label_called(part, word, label) if word else LOOSE
        if not following or (found["bare"] and (_is_prose(label) or not isinstance(following.value, Number))):
            continue
        if _is_prose(label):
            if following is not LOOSE and label and part.table.index(following) <= part.table.index(label):
                continue
        else:
            masked = masked or mask(text)
            if masked[found.start()] == "_" or (
                found["open"] and following is not LOOSE and following.field != part.notes
            ):
                continue
        yield label, _trimmed(text[done : found.start()], label)
        label, done = following, found.start() if following is LOOSE else found.end()
        if found["open"] and found["open"][0] == "(" and following is not LOOSE and folded.endswith(")"):
            text = text[: len(folded) - 1]
    yield label, text[done:].strip()


def _is_prose(label: Label | None) -> bool:
    return label is None or bool(label.value and label.value.extent == "paragraph")


def _trimmed(text: str, label: Label | None) -> str:
    return text.strip().rstrip("/／|｜" if _is_prose(label) else "/／|｜、,，。").strip()

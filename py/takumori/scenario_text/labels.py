"""Which field each line of a part belongs to. Whatever may be a word to the GM ends a text that players can read."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from takumori.base.text import LANGUAGES, Text
from takumori.scenario_text.hiding import FOR_GM, GM, HIDING
from takumori.scenario_text.lines import Line, is_aside, is_short, labelled, unbulleted
from takumori.scenario_text.values import Number
from takumori.scenario_text.vocabulary import NOTES, NOTES_WORDS, Label, PartFormat
from takumori.scenario_text.words import any_of, bracketed, first, fold, key, literal, mask, spellings

LOOSE = Label("", NOTES_WORDS)
"""The label of text that has no field."""

_SECRET = spellings(Text("秘密|秘匿|秘匿情報|非公開|ヒミツ|ネタバレ", "Secret|Secrets"))
_PRIVATE = [*spellings(NOTES_WORDS), *_SECRET]
"""In a part that has no such label they begin loose text, even within a line."""
_PRIVATE_KEYS = frozenset(map(key, _PRIVATE))
_REMARK = re.compile(
    rf"[(\[<〈《][^()\[\]<>〈〉《》]{{0,12}}(?:{GM}|ネタバレ|(?:pl|プレイヤー)には|非公開|秘匿)|\|\|[^|]+\|\||(?<!~)~~[^~]+~~|!\[[^\]]*\]\("
    r"|^\([^()略]+\)。?$"
    r"|(?:^|(?<=。))(?:ここから|これより|以下|以降)[^。]{0,16}(?:秘匿|非公開|本人|プレイヤー|pl(?![a-z]))"
    rf"|(?:^|(?<=[。!?」]))[ →⇒*☆★]*(?:(?:以下|ここから|なお|ここで)[、は]?)?(?:{GM}(?:[はがへにの]|向け|用)|(?:pl|プレイヤー)には)",
    re.I,
)
"""Words to the GM within prose: `（以下KP向け）…`, `→KPは伏せること`, `||a spoiler||`, a line in brackets."""
_TWIST = re.compile(
    r"(?:^|(?<=。))(?:[ →⇒]*(?:(?:だが|しかし)、?)?(?:実は|その実|(?:その)?正体は|裏の顔は|真の目的は)|[^。]{0,40}秘匿)"
)
"""It ends prose that no label made public."""
_HEADER = re.compile(
    r"推奨.*|(?:シナリオ)?(?:ロイス|コネ.*)|カ(?:ヴァ|バ)ー.*|ワークス.*|クイックスタート|職業|年齢|性別|立場|関係|目的|条件|\d.*"
)
"""What a handout commonly states, and a diary's dates. Any other label that the game lacks may be a secret's."""
_DRESSED = re.compile(r"(\W*(?:(?:以下|ここから先?)[、は]?\W*)?)(\w{1,16})([^\w「『〈《<(【\[\"+-]*)")
"""A label as `＜秘匿＞`, `↓秘匿↓`, `秘密 → ` or `指定技能……`."""
_IN_ONE_BOX = re.compile(r"【(\w{1,16})[:：]([^【】]{1,40})】")
_LIMITING = re.compile(
    r"^[^。.]*?(?:場合|とき|[時際間]は|なら|[れけえ]ば|[ただ]ら|だけ|以外|ただし|但し|代わり|\b(?:if|when|while|except|instead)\b)"
    r"|のみ|に限|限定|無効|半減|免除|適用|効果|受けない|(?:発[生動]|回復|減少|喪失)しない|\b(?:only|unless|effect|condition)\b",
    re.I,
)
"""It opens with a condition, or has a word that limits an effect."""
_THRESHOLD = re.compile(r"\d+%? ?(?:以[上下]|未満)")
"""`HP10以下で逃げる` gives no sheet its HP."""
_SIGNED_OFF = re.compile(r"[^()]{0,12}\)。?")


class LabelledLines(NamedTuple):
    label: Label
    lines: list[Line]
    """The first is what stood on the label's own line."""


def is_prose(label: Label) -> bool:
    return bool(label.value and label.value.extent == "paragraph")


def is_header(word: str) -> bool:
    return bool(_HEADER.fullmatch(key(word)))


def has_remark(text: str) -> bool:
    return bool(_REMARK.search(fold(text)) or _TWIST.search(fold(text)))


def is_limiting(text: str) -> bool:
    return bool(_LIMITING.search(fold(text)))


def remark_in(notes: LabelledLines) -> str:
    """What may qualify an effect. An export puts any note after its effects, so under its label few words do."""
    is_exported = notes.lines[0].label in (first(notes.label.words, each) for each in LANGUAGES)
    lines = (line.text for line in notes.lines if line.text and not line.verbatim)
    return "\n".join(text for text in lines if not is_exported or is_limiting(text))


def label_called(part: PartFormat, word: str, after: Label | None = None) -> Label | None:
    label = part.label(word, after)
    if label and label.field == "id":
        return None
    return label or (LOOSE if key(word) in _PRIVATE_KEYS else None)


@cache
def _starts(part: PartFormat) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A label with no colon at the start of a line, and any label within one."""
    words, secret = f"{part.any_word}|{any_of(_PRIVATE)}", any_of(_SECRET)
    return (
        re.compile(rf"({words})(?:$| ?= ?| ?(?=[〈<《\d])|(?:(?<![a-z])|(?<=[^ -~]ho)) +)", re.I),
        re.compile(
            rf"(?P<open>[(※] ?)?(?:【(?P<boxed>{words})】(?![をがのにと、。]|は[^じ]|$) ?:?"
            rf"|(?:(?<=\W)|(?={secret}))(?P<word>{words}) ?:|(?<=\W)(?P<bare>{words}) ?(?=\d)"
            rf"|[^\w\s。、「」]{{1,6}}+(?P<dressed>{secret})[^\w\s。、「」]++(?![をがのにと]))|※",
            re.I,
        ),
    )


@lru_cache(maxsize=256)
def label_at_start(part: PartFormat, text: str, after: Label | None = None) -> tuple[Label, str] | None:
    if found := labelled(text):
        if (more := labelled(found[1])) and (label := part.label(found[0] + more[0])):  # 【秘密】判定：
            return label, more[1]
        word, aside = bracketed(found[0])
        if label := label_called(part, found[0], after):
            return label, found[1]
        if aside and (label := label_called(part, word, after)):
            is_kept = FOR_GM.search(fold(aside)) or HIDING.search(fold(aside))
            return (LOOSE, text) if is_kept else (label, f"{found[1]} ※{word}（{aside}）")
    plain = unbulleted(text)
    word, aside = bracketed(plain)
    if part.checks and aside and aside[0] in "〈＜<" and (label := part.label(word)) and is_prose(label):
        return label, ""  # 【秘密】（〈知覚〉9）
    if (dress := _DRESSED.match(fold(plain[:60]))) and (label := label_called(part, dress[2], after)):
        rest = plain[dress.end() :].strip()
        is_skill = dress[1][-1:] + dress[3] in ("〈:", "<:")
        is_closed = dress[1] and (dress[3] or not rest.strip("-")) and not is_skill
        if (is_closed and (label is LOOSE or is_prose(label))) or re.search(r"[…‥→⇒;]|・・|\.\.", dress[3]):
            return label, rest.lstrip("-") if is_closed else rest
    if (bare := _starts(part)[0].match(fold(plain[:60]))) and (label := label_called(part, bare[1], after)):
        rest = plain[bare.end() :].strip()
        is_apart = bare[0] != bare[1]
        if is_apart or not rest[:1].isdigit() or (isinstance(label.value, Number) and len(rest) < 12):
            is_sentence = (not is_apart and "。" in rest) or (part.stats and _THRESHOLD.match(fold(rest)))
            return None if is_sentence or (bare[1].isascii() and len(rest) > 12) else (label, rest)
    return None


def cut(part: PartFormat, label: Label, text: str) -> Iterator[tuple[Label, str]]:
    """A line's value up to the next label or remark within it, then that one's, and so on."""
    for each, piece in _by_labels(part, label, text):
        is_told = is_prose(each) and each.field != NOTES
        start = remark_start(piece, twists=each.field == part.prose) if is_told else None
        if start is None:
            yield each, piece
        else:
            yield each, piece[:start].strip()
            yield LOOSE, piece[start:].strip()


def remark_start(text: str, *, twists: bool = False) -> int | None:
    """Where a line begins to speak to the GM."""
    folded = fold(text)
    remarks = filter(None, (pattern.search(folded) for pattern in (_REMARK, _TWIST)[: 1 + twists]))
    if not (remark := min(remarks, key=lambda found: found.start(), default=None)):
        return None
    # A short mark that closes the line, as in `犯人は彼だ（KP向け）`, speaks of what stands before it.
    # Within a sentence, it speaks of that sentence.
    if remark[0][-1:] != "(" and (closed := _SIGNED_OFF.match(folded, remark.end())):
        return 0 if closed.end() == len(folded) else folded.rfind("。", 0, remark.start()) + 1
    return remark.start()


def _by_labels(part: PartFormat, label: Label, text: str) -> Iterator[tuple[Label, str]]:
    if not is_prose(label) and label is not LOOSE:
        text = _IN_ONE_BOX.sub(lambda box: f"【{box[1]}】{box[2]}" if part.label(box[1]) else box[0], text)
    folded, done = fold(text), 0
    for found in _starts(part)[1].finditer(folded):
        if label is LOOSE or label.field == NOTES:
            break
        word = found["boxed"] or found["word"] or found["bare"] or found["dressed"]
        following = label_called(part, word, label) if word else LOOSE
        if not following or (found["bare"] and (is_prose(label) or not isinstance(following.value, Number))):
            continue
        if is_prose(label):
            if following is not LOOSE and part.table.index(following) <= part.table.index(label):
                continue
        elif mask(text)[found.start()] == "_" or (found["open"] and following.field not in ("", NOTES)):
            continue
        separators = "/／|｜" if is_prose(label) else "/／|｜、,，。"
        yield label, text[done : found.start()].strip().rstrip(separators).strip()
        label, done = following, found.start() if following is LOOSE else found.end()
        if found["open"] and found["open"][0] == "(" and following is not LOOSE and folded.endswith(")"):
            text = text[: len(folded) - 1]
    yield label, text[done:].strip()


def interruption(part: PartFormat, label: Label, text: str) -> Label | None:
    """Where a line goes that has none of the part's labels, unless it is plainly more of `label`."""
    if label is LOOSE or label.field == NOTES:
        return None
    pair = labelled(text)
    if pair and (pair[1].startswith(("「", "『", "“")) and is_prose(label)):
        return LOOSE if key(pair[0]) in ("トリガー", "開示") or FOR_GM.search(fold(pair[0])) else None
    word = fold(pair[0] if pair else text if is_short(text) and len(text) <= 24 else "")
    if is_aside(text) or FOR_GM.search(word):
        return LOOSE
    is_side = bool(part.prose and part.closed) and is_prose(label)
    if HIDING.search(word) or (pair and not (is_prose(label) and is_header(word))):
        return part.by_field[part.closed] if is_side else LOOSE
    return None


def _apart(part: PartFormat, lines: Iterable[Line]) -> Iterator[Line]:
    """A label may follow the first sentence on its line."""
    for at, line in enumerate(lines):
        before, stop, after = line.text.partition("。")
        is_two = not at and not (line.verbatim or is_aside(before)) and labelled(after := after.strip())
        if is_two and label_at_start(part, after) and not labelled(before):
            yield from (line._replace(text=before + stop), line._replace(text=after))
        else:
            yield line


def by_label(part: PartFormat, lines: Iterable[Line], opening: Label) -> list[LabelledLines]:
    """`opening` is the label of what stands before any other."""
    entries, last, is_begun = [LabelledLines(opening, [])], opening, False
    for line in lines if opening is not LOOSE else _apart(part, lines):
        label, text = entries[-1].label, line.text
        if line.blank or line.verbatim:
            if line.rule and is_begun:
                entries.append(LabelledLines(LOOSE, []))
            entries[-1].lines.append(line)
            is_begun = is_begun or line.verbatim
            continue
        is_entry = label.value and label.value.extent == "list" and (unbulleted(text) != text or not is_begun)
        if start := label_at_start(part, text, last):
            entries.append(LabelledLines(label := start[0], []))
            line = line._replace(label=(labelled(text) or [""])[0])
            text = text if label is LOOSE else start[1]
        elif line.heads or is_aside(text) or not is_entry:
            other = LOOSE if line.heads else interruption(part, label, next(cut(part, label, text))[1])
            if other and other is not label:
                entries.append(LabelledLines(label := other, []))
        pieces = [(label, text)] if literal(text) is not None else [*cut(part, label, text)]
        entries[-1].lines.append(line._replace(text=pieces[0][1]))
        entries += (LabelledLines(each, [line._replace(text=piece, label="")]) for each, piece in pieces[1:])
        last = next((each for each, _ in reversed(pieces) if each is not LOOSE), last)
        is_begun = bool(pieces[-1][1])
    return [each for each in entries if each.lines]

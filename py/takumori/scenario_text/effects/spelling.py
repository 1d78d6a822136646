"""Cutting an effect into sentences, and one spelling for each thing in them."""

import re
import unicodedata

from takumori.scenario_text.words import any_of, fold

_SENTENCE = re.compile(r".+?(?:[。｡]|．(?!\d)|\.(?= |$)|$)", re.MULTILINE)
COMMA = re.compile(r"[、､，,]")
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), spelling)
    for pattern, spelling in (
        (r"(?:スキル|アセット|エフェクト)?レベル(?!アップ)|(?<![a-z])(?:S?LV|SL)(?![a-ce-wyz])", "LV"),
        (r"(?:(?<![ァ-ヶ])|(?<=ダメージ)|(?<=ダイス))[ー―—─](?= ?[\d\[(L【])", "-"),
        (r"(?<=[\dV\])】]) ?[×x] ?(?=[\dL\[(【])", "*"),
        (r"÷", "/"),
        (r"(?<=[\dV\])])d(?![a-z])", "D"),
        (r"\bonce\b", "1 time"),
        (r"\btwice\b", "2 times"),
        (r"<([^<>]{1,12})>", r"〈\1〉"),
        (r"行な(?=[わいうえおっ])", "行"),
        (r"(行|失|使)います", r"\1う"),
        (r"します", "する"),
        (r"(?<=[えけげれ得き])ます", "る"),
        (r"組み?合わ?せ", "組み合わせ"),
        (r"\*\*|''", ""),
        (r"【(HP)】", r"\1"),
        (r"エフェクト|アセット|スキル", "技"),
        (r"(?:キャラクター|キャラ)", "者"),
        (r"\(予定の\)|予定の", ""),
        (r"(\(最[大低]0個?\))\]", r"]\1"),
        (r"H P", "HP"),
        (r",", "、"),
    )
]
"""The games' three words for a power all become 技."""
_NUMERALS = re.compile(r"[一二三四五六七八九](?=[回度個点体人]|ラウンド|シーン|シナリオ)")


def sentences(text: str) -> list[str]:
    """As they were written. The end of a line ends one too."""
    return [found for each in _SENTENCE.findall(text) if (found := each.strip())]


def plain(text: str) -> str:
    """Every comma stays, so that a stretch between two can be found in what was written."""
    text = unicodedata.normalize("NFKC", fold(text))
    for pattern, spelling in _SPELLINGS:
        text = pattern.sub(spelling, text)
    return _NUMERALS.sub(lambda found: str(int(unicodedata.numeric(found[0]))), text)


_SCORE = r"\{\w{1,8}\}"
_INNER = rf"(?:[\dLVD+*/() -]|{_SCORE}|\[[\dLV+*/ -]{{1,12}}\])"
_ATOM = rf"(?:\[{_INNER}{{1,30}}\]|\([\dLVD+*/ -]{{1,30}}\)|\d{{1,4}}|LV|{_SCORE})(?: ?D\d{{0,3}}(?![a-z]))?"
AMOUNT = rf"(?!\d+-\d+(?![\dD*]))(?>{_ATOM}(?:(?: ?[+*-] ?|(?<=LV)/){_ATOM}){{0,5}})(?![\d%倍割]|[./~〜][\dL]| ?[+*×] ?\S)"
"""Outside brackets, `2/4/6`, `3/LV` and `1-3` are no sums, and are not read."""


def with_score_letters(text: str, scores: tuple[str, ...]) -> str:
    """In an amount, `【肉体】` is `{肉体}`. Nothing moves, and only these braces mean anything."""
    name = rf"[【\[]({any_of(list(scores))})[】\]]"
    in_an_amount = rf"(?<=[+*-]){name}|(?<=[をに\[]){name}(?=[+*/点\]-]|を(?:加|追加))"
    return re.sub(in_an_amount, lambda found: f"{{{found[1] or found[2]}}}", re.sub("[{}]", "?", text))


def formula(amount: str, sides: int) -> str:
    """`[LV+1]D` is `(LV+1)D10`, and `[LV+5]` is `LV+5`."""
    text = re.sub(r"D(?!\d)", f"D{sides}", amount.replace(" ", "").replace("[", "(").replace("]", ")"))
    text = re.sub(r"LV(?=D)", "(LV)", re.sub(r"\((LV|\d+)\)", r"\1", text))
    text = text[1:-1] if _is_enclosed(text) else text
    return negated(text[2:-1]) if text[:1] == "-" and _is_enclosed(text[1:]) else text


def negated(formula: str) -> str:
    """Of the whole: `-(LV+1)` for `LV+1`."""
    if formula.startswith("-") and not _has_terms(formula[1:]):
        return formula[2:-1] if _is_enclosed(formula[1:]) else formula[1:]
    return formula and (f"-({formula})" if _has_terms(formula) else f"-{formula}")


def _outside_brackets(text: str) -> str:
    while (shorter := re.sub(r"\([^()]*\)", "_", text)) != text:
        text = shorter
    return text


def _is_enclosed(text: str) -> bool:
    return _outside_brackets(text) == "_"


def _has_terms(text: str) -> bool:
    return bool(re.search(r"[+-]", _outside_brackets(text)))

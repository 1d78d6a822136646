"""What a line is by its looks alone, in plain text or Markdown: a heading, a label, a rule or prose."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from takumori.scenario_text.words import fold, literal, mask

HEADING_LIMIT = 80
"""A longer line, or one that ends a sentence, is an entry of a list even if it has a heading's mark."""

_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_NARROW_KANA = re.compile(r"[\uff61-\uff9f]+")
_EMPHASIS = re.compile(
    r"(\*{2,3}|__|`)(?=\S)(.{1,200}?)\1|(?<![\w)*])[*_]([^\s*_][^*_]{0,200})(?:\*(?![0-9(*])|_(?!\w))"
)
_MARKUP = (
    (
        re.compile(
            r"\[\[rb: ?([^>\]]{1,40}?) ?> ?([^\]]{1,40})\]\]|[|｜]([^|｜《]{1,20})《([ぁ-ヿ]{1,40})》"
        ),
        r"\1\3（\2\4）",
    ),
    (re.compile(r"\[([^\[\]]{1,80})\]\(#[^()]{0,200}\)"), r"「\1」"),
    (re.compile(r"<br ?/?>|\xa0", re.I), " "),
    (re.compile(r"\\([-+.!#~()\[\]<>|])"), r"\1"),
    (
        re.compile(r"^(?:<details>\s*)?<summary>(.{1,40})</summary>$|^:::(?:spoiler|details) +(.{1,40})$"),
        r"【\1\2】",
    ),
    (re.compile(r"^(?:<details>|:::[a-z]+)$"), "※"),
)
"""Ruby from pixiv and note, a link within the page, escapes, and the folds that keep a secret out of sight."""
_UNTIDY = re.compile(r"[\x00-\x1f\x7f\u200b\ufeff\uff61-\uff9f*_`>》#\\\xa0]|:::")
_MARKED_UP = re.compile(r"[\[《<\\\xa0]|:::")
_QUOTING = re.compile(r"(?:>\s+|>$)+")
_RULE = re.compile(r"(?:[-=_*~─━═―—ー・] ?){3,}+|:::|</details>|\[newpage\]")
MARKS = "◆■●▼◎◇□▽▲△★☆◉▶►◼❖▪▫⬛⬜◾◽◻🔶🔷🔸🔹🔴🔵"
_HASHES = re.compile(r"(#{1,6})(?!#) *+(.{1,900}?)(?: +#+)?")
_MARKED = re.compile(rf"(?:([{MARKS}○〇◯])[\ufe0e\ufe0f]?)++\s*(.+)")
_IN_BOX = re.compile(r"[^\w\s「『・*-]{0,3} ?【([^【】]{1,80})】 ?(\([^()]{1,80}\))?")
_FRAMED = re.compile(r"([-=~〜─━═―—])\1++ ?(.{1,80}?) ?\1{2,}|(\[)chapter:(.{1,80})\]")
_BULLET = re.compile(rf"(?:[・•○〇◯{MARKS}]|[-*+](?![\d.])|\d{{1,2}}[.)](?= ))\s*")
_BOXED = re.compile(r"[【\[]([^】\]]{1,40})[】\]]\s*:?\s*")
_COLON = re.compile(r"""([^:。、「『"!?]{1,40}):(?!//)\s*""")
_ASIDE = re.compile(r"※|//|<!--")
_TABLE_RULE = re.compile(r"[|:\- ]+")
_UNCLOSED = re.compile(r"[「〈][^「」〈〉]{1,20}$")


class Line(NamedTuple):
    number: int
    text: str
    """Without indentation or emphasis. It is empty for a blank line and for a rule."""
    verbatim: bool = False
    """It began with a backslash, and is prose whatever it looks like."""
    rule: bool = False
    cells: tuple[str, ...] = ()
    """Of a table's row."""
    heads: bool = False
    """It is a heading."""
    listed: tuple[str, str] | None = None
    """Within a sheet's list of assets or skills: that list's field, and the line as it was written."""
    label: str = ""
    """The word before its colon, once that has been taken off `text`."""

    @property
    def blank(self) -> bool:
        return not self.text and not self.verbatim


def tidy(text: str) -> str:
    if not _UNTIDY.search(text):
        return text.strip()
    text = _NARROW_KANA.sub(
        lambda run: unicodedata.normalize("NFKC", run[0]), _INVISIBLE.sub("", text)
    ).strip()
    if quoting := _QUOTING.match(text):
        text = text[quoting.end() :]
    for markup, plain in _MARKUP if _MARKED_UP.search(text) else ():
        text = markup.sub(plain, text).strip()
    return text if is_rule(text) else _EMPHASIS.sub(lambda found: found[2] or found[3], text).strip()


def is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(fold(text)))


def is_aside(text: str) -> bool:
    """A remark to the GM, wherever it stands."""
    return bool(_ASIDE.match(fold(text)))


def is_short(text: str) -> bool:
    """It could be a name, rather than a sentence."""
    return 0 < len(text) <= HEADING_LIMIT and "。" not in mask(text) and not text.endswith((".", "、"))


def unbulleted(text: str) -> str:
    found = _BULLET.match(fold(text[:8]))
    return text[found.end() :].lstrip() if found else text


@lru_cache(maxsize=4096)
def labelled(text: str) -> tuple[str, str] | None:
    """The word and the value of `指定技能：…`, `【指定技能】…` or `- 指定技能: …`."""
    text = unbulleted(text)
    start = fold(text[:100])
    if found := _BOXED.match(start) or _COLON.match(start):
        is_clock = found[1][-1].isdigit() and re.match(r":\d\d", start[found.end(1) :])
        if not is_clock and not re.search("[〈<][^〉>]*$", found[1]):
            return text[found.start(1) : found.end(1)].strip(), text[found.end() :].strip()
    return None


def heading(line: str) -> tuple[str, str] | None:
    """The mark and the name."""
    if line.startswith(("#", "＃")) and (found := _HASHES.fullmatch(fold(line))):
        name = tidy(line[slice(*found.span(2))])
        return found[1], name.lstrip(f"{MARKS}\ufe0f ") or name
    if len(line) > 2 * HEADING_LIMIT or line.startswith((">", "\\", "|")):
        return None
    text = tidy(line)
    if found := _MARKED.fullmatch(text):
        name = found[2].rstrip(f"{found[1]}\ufe0f \u3000")
        return (found[1], name) if is_short(name) else None
    if (found := _FRAMED.fullmatch(fold(text))) and not re.match("~~[^~]", text) and not is_rule(text):
        name = text[slice(*found.span(2 if found[1] else 4))].strip()
        return (found[1] or found[3], name) if is_short(name) else None
    if found := _IN_BOX.fullmatch(fold(text)):
        return "【", text[slice(*found.span(1))].strip() + text[slice(*found.span(2))]
    return None


def lines_of(text: str, start: int = 1) -> list[Line]:
    """Numbered from `start`. A name that a narrow page broke within its brackets is joined up."""
    lines: list[Line] = []
    for number, raw in enumerate(map(str.strip, text.split("\n")), start):
        plain = "" if raw.startswith("```") else tidy(raw)
        if raw.startswith("\\"):
            inner = literal(raw[1:])
            lines.append(Line(number, raw[1:] if inner is None else inner, verbatim=True))
        elif is_rule(plain):
            lines.append(Line(number, "", rule=True))
        elif plain.startswith("|") and plain.endswith("|") and not plain.startswith("||"):
            if not _TABLE_RULE.fullmatch(plain):
                lines.append(Line(number, plain, cells=tuple(map(str.strip, plain[1:-1].split("|")))))
        elif plain.count("\t") >= 2:
            lines.append(Line(number, plain, cells=tuple(map(str.strip, plain.split("\t")))))
        elif lines and re.match(r"[^「〈:：]{0,20}[」〉]", plain) and _is_torn(lines[-1]):
            lines[-1] = lines[-1]._replace(text=lines[-1].text + plain)
        else:
            lines.append(Line(number, plain))
    return lines


def _is_torn(line: Line) -> bool:
    return not line.verbatim and bool(_UNCLOSED.search(line.text[-21:]))

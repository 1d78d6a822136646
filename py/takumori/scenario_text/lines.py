"""What a line is by its looks alone, in plain text or Markdown: a heading, a label, a rule or prose."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from takumori.scenario_text.words import fold, literal, mask

HEADING_LIMIT = 80
"""A longer line, or one that ends a sentence, is an entry of a list even if it has a heading's mark."""

_BREAK = re.compile(r"\r\n|[\r\n\u2028\u2029\x0b\x0c\x85]")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_NARROW_KANA = re.compile(r"[\uff61-\uff9f]+")
_EMPHASIS = re.compile(r"(\*{2,3}|__|`)(?=\S)(.{1,200}?)\1|(?<![\w)*])\*([^\s*][^*]{0,200})\*(?![0-9(*])")
_MARKUP = (
    (
        re.compile(
            r"\[\[rb: ?([^>\]]{1,40}?) ?> ?([^\]]{1,40})\]\]|[|｜]([^|｜《]{1,20})《([ぁ-ヿ]{1,40})》"
        ),
        r"\1\3（\2\4）",
    ),
    (re.compile(r"\[([^\[\]]{1,80})\]\(#[^()]{0,200}\)"), r"「\1」"),
    (re.compile(r"<br ?/?>", re.I), " "),
    (
        re.compile(r"^(?:<details>\s*)?<summary>(.{1,40})</summary>$|^:::(?:spoiler|details) +(.{1,40})$"),
        r"【\1\2】",
    ),
    (re.compile(r"^(?:<details>|:::[a-z]+)$"), "※"),
)
"""Ruby from pixiv and note, a link within the page, and the folds that keep a secret out of sight."""
_UNTIDY = re.compile(r"[\x00-\x1f\x7f\u200b\ufeff\uff61-\uff9f*_`>》#]|:::")
_QUOTING = re.compile(r"(?:>\s+|>$)+")
_RULE = re.compile(r"(?:[-=_*~─━═―—ー・] ?){3,}+|```\w*|:::|</details>|\[newpage\]")
MARKS = "◆■●▼◎◇□▽▲△★☆◉▶►◼❖▪▫⬛⬜◾◽◻🔶🔷🔸🔹🔴🔵"
_HEADING = re.compile(rf"(#{{1,6}})(?!#)\s*|([{MARKS}])[\ufe0e\ufe0f]?\2*\s*")
_FRAMED = re.compile(r"([-=~〜─━═―—])\1++ ?(.{1,80}?) ?\1{2,}|(\[)chapter:(.{1,80})\]")
_BULLET = re.compile(rf"(?:[・•○〇◯{MARKS}]|[-*+](?![\d.])|\d{{1,2}}[.)](?= ))\s*")
_BOXED = re.compile(r"[【\[]([^】\]]{1,40})[】\]]\s*:?\s*")
_COLON = re.compile(r"""([^:。、「『"!?]{1,40}):(?!//)\s*""")
_ASIDE = re.compile(r"※|//|<!--")
_TABLE_RULE = re.compile(r"[|:\- ]+")


class Line(NamedTuple):
    number: int
    text: str
    """Without indentation or emphasis. It is empty for a blank line and for a rule."""
    verbatim: bool = False
    """It began with a backslash, and is prose whatever it looks like."""
    rule: bool = False
    cells: tuple[tuple[str, str], ...] = ()
    """Of a table's row, each after its column's name."""

    @property
    def blank(self) -> bool:
        return not self.text and not self.verbatim


class TextSection(NamedTuple):
    """A heading and the lines up to the next. The first section of a text has no heading."""

    line: Line
    mark: str
    title: str
    body: list[Line]


def tidy(text: str) -> str:
    if not _UNTIDY.search(text):
        return text.strip()
    text = _NARROW_KANA.sub(
        lambda run: unicodedata.normalize("NFKC", run[0]), _INVISIBLE.sub("", text)
    ).strip()
    if quoting := _QUOTING.match(text):
        text = text[quoting.end() :]
    for markup, plain in _MARKUP:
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
        if not is_clock:
            return text[found.start(1) : found.end(1)].strip(), text[found.end() :].strip()
    return None


def heading(text: str) -> tuple[str, str] | None:
    """The mark and the title."""
    if found := _HEADING.match(fold(text[:20])):
        mark = found[1] or found[2]
        title = text[found.end() :].rstrip(f"{mark[0]} \u3000").strip()
        if found[1] and title:
            return mark, title.lstrip(MARKS).strip() or title
        return (mark, title) if is_short(title) or (title and literal(title) is not None) else None
    if (found := _FRAMED.fullmatch(fold(text))) and not re.match("~~[^~]", text):
        title = text[slice(*found.span(2 if found[1] else 4))].strip()
        return (found[1] or found[3], title) if is_short(title) and not is_rule(text) else None
    if re.fullmatch(r"【[^【】]{1,80}】([(（][^()（）]{1,80}[)）])?", text):
        return "【", text[1:].replace("】", "", 1).strip()
    return None


def _lines(text: str) -> Iterator[Line]:
    columns: list[str] = []
    raws = [raw.strip() for raw in _BREAK.split(text)]
    for number, (raw, following) in enumerate(zip(raws, [*raws[1:], ""], strict=True), 1):
        if raw.startswith("\\"):
            inner = literal(raw[1:])
            yield Line(number, raw[1:] if inner is None else inner, verbatim=True)
            continue
        plain = tidy(raw)
        if plain.startswith("|") and plain.endswith("|") and not plain.startswith("||"):
            if _TABLE_RULE.fullmatch(plain):
                continue
            cells = [cell.strip() for cell in plain[1:-1].split("|")]
            is_head = bool(following and _TABLE_RULE.fullmatch(following))
        elif plain.count("\t") >= 2:  # Cells from a spreadsheet, which leaves out a row's last empty ones.
            cells = [cell.strip() for cell in plain.split("\t")]
            is_head = not columns and following.count("\t") >= 2 and not re.search(r"[\d:]", fold(plain))
            cells += [""] * (len(columns) - len(cells))
        else:
            columns = []
            yield Line(number, "", rule=True) if is_rule(plain) else Line(number, plain)
            continue
        if is_head and len(cells) > 2:
            columns = cells
        elif len(cells) == len(columns):
            pairs = tuple(zip(columns, cells, strict=True))
            yield Line(number, "　".join(f"{a}：{b}" for a, b in pairs if b), cells=pairs)
        elif not (is_head and cells == ["項目", "内容"]):
            yield Line(number, "：".join(cells) if len(cells) == 2 else plain)


def sections(text: str) -> list[TextSection]:
    found = [TextSection(Line(0, ""), "", "", [])]
    raws = _BREAK.split(text)
    for line in _lines(text):
        body = found[-1].body
        if not line.verbatim and (head := heading(line.text)):
            found.append(TextSection(line, *head, []))
        elif line.rule and raws[line.number - 1].strip().startswith("===") and _is_underlined(body):
            title = body.pop()
            found.append(TextSection(title, "#", title.text, []))
        else:
            body.append(line)
    return found


def _is_underlined(body: list[Line]) -> bool:
    alone = len(body) == 1 or (len(body) > 1 and body[-2].blank)
    return alone and not body[-1].verbatim and is_short(body[-1].text) and not labelled(body[-1].text)

"""A section's text as the paragraphs, tables and code that a screen draws. Only Markdown's own marks are left out.

Most scenarios were never meant as Markdown, so a mark counts only where it can hardly be anything else.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token

from takumori.engine.book import Chapter
from takumori.scenario.markdown import PARSER

_ALOUD = r"(?:描写|演出例|読み上げ|読上げ?|read[- ]aloud|boxed text)"
_ALOUD_HEADING = re.compile(rf"\W*(?:\w{{0,4}}){_ALOUD}(?:文|例|用|テキスト)?[\W\d①-⑳]*", re.IGNORECASE)
_ALOUD_LABEL = re.compile(rf"[*【\[［〈<＜■●▼◆・]*{_ALOUD}文?\**(?:[:：】\]］〉>＞]|$)", re.IGNORECASE)
_SPEECH = re.compile(r"\s*(?:[^\s:：「」。、]{1,16}(?: [^\s:：「」。、]{1,8})?[:：]\**\s*)?「.*」\s*$")
_LONG_SENTENCE = re.compile(r".{20,}[。．！？]$")
_ASIDE = ("※", "（", "(")
_HAS_MARKS = re.compile(r"[*_`\\&]")
_TARGETS = re.compile(r"!\[[^\[\]\n]*\]\([^()\n]*\)|(?<=\])\((?:https?:|mailto:|[./#])[^()\n]*\)")
_ESCAPED = frozenset("\\`*_{}[]#+-.!|<>~=&\n")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_AROUND_EMPHASIS = "、。，．「」『』：:"


class StyledText(NamedTuple):
    text: str
    styles: tuple[tuple[int, int, str], ...] = ()
    """Start, end, and `strong`, `em`, `code`, or `small` for a link's target or a picture."""


class TextBlock(NamedTuple):
    """What the GM selects by one tap. Nesting is kept as depths, so that blocks are a plain sequence."""

    kind: Literal["text", "heading", "code", "table", "rule"]
    start: int
    """Where its first line begins in the section's text."""
    words: StyledText = StyledText("")
    rows: tuple[tuple[StyledText, ...], ...] = ()
    label: str = ""
    """A list item's bullet or its own number, or what follows the opening of a code block."""
    indent: int = 0
    """How many lists it stands in."""
    quoted: bool = False
    aloud: bool = False

    @property
    def plain(self) -> str:
        """As a player is given it."""
        if self.kind == "table":
            return "\n".join(" | ".join(cell.text for cell in row) for row in self.rows)
        label = self.label if self.kind == "text" else ""
        return f"{label} {self.words.text}" if label else self.words.text


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark goes by the spaces between words: it misses `は**〈目星〉**を`, and takes `2*3*4` and `(^_^)(^_^)`."""
    start, known = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    run, before, after = (
        state.src[start : state.pos],
        state.src[start - 1 : start],
        state.src[state.pos :][:1],
    )
    opens, closes = bool(after.strip()), bool(before.strip())
    if run in ("**", "***"):
        opens, closes = (False, False) if before.isdigit() and after.isdigit() else (opens, closes)
    else:
        opens &= len(run) < 3 and before.strip() in _AROUND_EMPHASIS and not after.isdigit()
        closes &= len(run) < 3 and after.strip() in _AROUND_EMPHASIS
    for delimiter in state.delimiters[known:]:
        delimiter.open, delimiter.close = opens, closes
    return True


# Links and pictures are left as they were typed: `[目星](成功)` is neither.
_INLINE = ParserInline()
_INLINE.ruler.enableOnly(["text", "escape", "backticks", "emphasis", "entity"])
_INLINE.ruler.at("emphasis", _emphasis)


def words_of(source: str) -> StyledText:
    text, styles, opened = "", [], []
    for token in _INLINE.parse(source, PARSER, {}, []) if _HAS_MARKS.search(source) else [_text(source)]:
        if token.nesting > 0:
            opened.append(len(text))
        elif token.nesting < 0:
            styles.append((opened.pop(), len(text), token.tag))
        elif token.type == "hardbreak":
            text += "\n"
        elif token.type == "code_inline" and token.content.startswith((")", "）")):  # Two faces: (´・ω・`)
            text += token.markup + token.content + token.markup
        elif token.type == "code_inline":
            styles.append((len(text), len(text) + len(token.content), "code"))
            text += token.content
        else:
            text += (
                token.markup if token.info == "escape" and token.content not in _ESCAPED else token.content
            )
    styles += [(*found.span(), "small") for found in _TARGETS.finditer(text)]
    return StyledText(text, tuple(styles))


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)


@lru_cache(maxsize=256)
def heading_of(chapter: Chapter) -> StyledText:
    """As it was written, with its number and its ornaments, which its name may lack."""
    lines = [line.strip() for line in chapter.lead.splitlines() if any(map(str.isalnum, line))]
    written = "\n".join(re.sub(r"^#+\s+|\s+#+$", "", line) for line in lines)
    return words_of(written) if written else StyledText(chapter.name)


@lru_cache(maxsize=64)
def blocks_of(text: str, heading: str = "") -> tuple[TextBlock, ...]:
    """`heading` is the name of the section, which may say that it is to be read aloud."""
    source = text.replace("\r\n", " \n").replace("\r", "\n")
    tokens = PARSER.block.parse(source, PARSER, {}, []) or []
    lines = source.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    if any(token.level >= PARSER.options.maxNesting - 1 for token in tokens):  # It drops what lies deeper.
        return tuple(
            TextBlock("text", at, StyledText(line))
            for at, line in zip(starts, lines, strict=False)
            if line.strip()
        )
    blocks, announced = [], False
    for block in _blocks(tokens, lines, starts):
        words = block.words.text
        label = _ALOUD_LABEL.match(words)
        told = (
            announced or _ALOUD_HEADING.fullmatch(heading) or label or _SPEECH.match(words.partition("\n")[0])
        )
        aloud = (
            block.quoted
            or block.kind == "code"
            or (block.kind == "text" and told and not words.startswith(_ASIDE))
        )
        blocks.append(block._replace(aloud=bool(aloud)))
        announced = bool(label and not words[label.end() :].strip())
    return tuple(blocks)


def _blocks(tokens: Sequence[Token], lines: Sequence[str], starts: Sequence[int]) -> Iterator[TextBlock]:
    quotes, indent, labels, dense = 0, 0, list[str](), all(map(str.strip, lines))

    def placed(block: TextBlock) -> Iterator[TextBlock]:
        """A list item that begins with anything but words has its label on a line of its own."""
        label = " ".join(labels)
        labels.clear()
        if label == "-" and not block.words.text[:1].isdigit():  # Before a number it may be a minus.
            label = "•"
        if block.kind == "text":
            block = block._replace(label=label)
        elif label:
            yield TextBlock("text", block.start, label=label, indent=indent, quoted=quotes > 0)
        yield block._replace(indent=indent, quoted=quotes > 0)

    line = 0
    for at, token in enumerate(tokens):
        line = token.map[0] if token.map else line
        match token.type:
            case "blockquote_open" | "blockquote_close":
                quotes += token.nesting
            case "list_item_open":
                indent += 1
                labels.append("•" if token.markup == "*" else token.info + token.markup)
            case "list_item_close":
                if labels:
                    yield from placed(TextBlock("text", starts[line]))
                indent -= 1
            case "paragraph_open":
                for offset, piece in _pieces(
                    tokens[at + 1].content, whole=bool(quotes or indent), dense=dense
                ):
                    yield from placed(TextBlock("text", starts[line + offset], words_of(piece)))
            case "heading_open":
                yield from placed(TextBlock("heading", starts[line], words_of(tokens[at + 1].content)))
            case "fence":
                code = StyledText(token.content.rstrip("\n"))
                yield from placed(TextBlock("code", starts[line], code, label=token.info.strip()))
            case "hr":
                yield from placed(TextBlock("rule", starts[line]))
            case "table_open" if token.map:
                written = (lines[line], *lines[line + 2 : token.map[1]])
                rows = tuple(_cells(each.lstrip("> \t") if quotes else each) for each in written)
                yield from placed(TextBlock("table", starts[line], rows=rows))


def _pieces(paragraph: str, *, whole: bool, dense: bool) -> Iterator[tuple[int, str]]:
    """Plain text has few blank lines. An indented line, an aside, a label and a run of speech each begin a paragraph.

    In a `dense` section, which has no blank line at all, a long line that ends a sentence ends one too.
    """
    lines, first = paragraph.split("\n"), 0
    for at in range(1, 0 if whole else len(lines)):
        line, last = lines[at], lines[at - 1]
        if (
            line.startswith(("\u3000", "※"))
            or last.startswith("※")
            or (dense and _LONG_SENTENCE.match(last))
            or _ALOUD_LABEL.match(line)
            or bool(_SPEECH.match(line)) != bool(_SPEECH.match(last))
        ):
            yield first, "\n".join(lines[first:at]).strip()
            first = at
    yield first, "\n".join(lines[first:]).strip()


def _cells(line: str) -> tuple[StyledText, ...]:
    """From the line, since the parser drops the cells that the header has no column for."""
    cells = escapedSplit(line.strip())
    cells = cells[not cells[0] : len(cells) - (not cells[-1])]
    return tuple(words_of(_BREAK.sub("\n", cell.strip())) for cell in cells)

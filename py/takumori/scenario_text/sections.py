"""Cutting a text into chapters at its headings. A wrong cut only changes the outline: every character is kept."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from takumori.base.fields import LINE_LIMIT, PARAGRAPH_LIMIT
from takumori.engine.book import Chapter
from takumori.scenario_text.lines import MARKS, heading, is_rule, is_short, labelled, tidy, unbulleted
from takumori.scenario_text.words import fold, mask

HEADING_COUNT = 1_500
"""Any more stay in the text of the last, so that a book never holds more chapters than a file may."""

_TITLE, _BARE = "title", "bare"
_COUNT = r"[0-9一二三四五六七八九十]{1,3}"
_NUMBERED = re.compile(
    rf"(?P<path>\d{{1,2}}(?:[.-]\d{{1,2}})+)[. :]+(?![\d ])|(?P<number>\d{{1,2}}[.、])(?!\d)|(?P<ring>[①-⑳])"
    rf"|(?:第{_COUNT}(?P<unit>[章幕部話節])|{_COUNT}(?P<day>日目)|(?P<word>章|ミドル|シーン|chapter|scene) ?{_COUNT})(?![ぁ-ゖ\d])",
    re.I,
)
_TAG = re.compile(r"^【[^】]{0,20}(?:シナリオ|TRPG|CoC|[67]版)】(?=.)", re.I)
"""Before a title on pixiv and BOOTH."""
_FENCE = re.compile(r"\s*```+[^`]*")
_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n(?:[ -].*\n)*?)+---\n")


class Heading(NamedTuple):
    start: int
    """Its line, from 0."""
    mark: str
    """Headings with one mark have one depth."""
    name: str
    length: int = 1
    """In lines."""


def chapters_of(text: str) -> tuple[Chapter, ...]:
    """`document.source_of` gives the text back. Its lines end in `\\n`."""
    lines = text.split("\n")
    headings = _headings(text, lines)[:HEADING_COUNT]
    first = headings[0].start if headings else len(lines)
    if not headings or "".join(lines[:first]).strip():
        headings.insert(0, Heading(0, "", "", 0))
    starts = [0, *(each.start for each in headings[1:]), len(lines)]
    chapters: list[Chapter] = []
    for head, depth, start, end in zip(headings, _depths(headings), starts, starts[1:], strict=False):
        source = "\n".join(lines[start:end]) + "\n" * (end < len(lines))
        lead = len("\n".join(lines[start : head.start + head.length]))
        for at, page in enumerate(_pages(source, lead)):
            name, own = ("", 0) if at else (head.name[:LINE_LIMIT], lead)
            chapters.append(_chapter(f"chapter{len(chapters) + 1}", name, depth + bool(at), page, own))
    return tuple(chapters)


def _chapter(chapter_id: str, name: str, depth: int, source: str, lead: int) -> Chapter:
    end = max(len(source.rstrip()), lead)
    blank = source[lead:end].removesuffix(source[lead:end].lstrip())
    lead += blank.rfind("\n") + 1
    return Chapter(chapter_id, name, source[lead:end], depth, source[:lead], source[end:])


def _pages(source: str, start: int) -> Iterator[str]:
    """A long section goes on in further chapters, from a gap if there is one."""
    done = 0
    while len(source) - start > PARAGRAPH_LIMIT:
        low, high = start + PARAGRAPH_LIMIT // 2, start + PARAGRAPH_LIMIT
        breaks = (source.rfind(gap, low, high) + len(gap) for gap in ("\n\n", "\n", "。"))
        start = next((each for each in breaks if each > low), high)
        yield source[done:start]
        done = start
    yield source[done:]


def _headings(text: str, lines: Sequence[str]) -> list[Heading]:
    front = _FRONT_MATTER.match(text)
    fences = [at for at, line in enumerate(lines) if "```" in line and _FENCE.fullmatch(line)]
    skipped = {
        at for start, end in zip(fences[::2], fences[1::2], strict=False) for at in range(start, end + 1)
    }
    skipped.update(range(front[0].count("\n") if front else 0))
    plain = ["```" if at in skipped else line.strip() for at, line in enumerate(lines)]
    found = [each for at, line in enumerate(plain) if line and (each := _marked(at, plain))]
    is_markdown = sum(each.mark[0] == "#" for each in found) > 1
    taken = {each.start for each in found}
    numbered = (
        _numbered(at, line) for at, line in enumerate(plain) if at not in taken and 0 < len(line) <= 60
    )
    found += (each for each in numbered if each and not is_markdown)
    found = [*_without_lists(sorted(found))] or [*_bare(plain)]
    first = next((at for at, line in enumerate(plain) if line and line != "```" and not is_rule(line)), None)
    is_first = first is not None and (not found or first < found[0].start)
    if first is not None and is_first and _is_bare(_TAG.sub("", plain[first]), 60):
        found.insert(0, Heading(first, _TITLE, tidy(plain[first])))
    return found


def _marked(at: int, lines: Sequence[str]) -> Heading | None:
    if (line := lines[at]).endswith("。") and line[0] != "#":
        return None
    if found := heading(line):
        return Heading(at, *found)
    above, under = (lines[each] if 0 <= each < len(lines) else "" for each in (at - 1, at + 1))
    if under and is_rule(under) and under != "```" and (above == under or not above) and _is_bare(line, 40):
        return Heading(at, "#" if under[0] == "=" else "##", tidy(line), 2)
    return None


def _numbered(at: int, line: str) -> Heading | None:
    if not (found := _NUMBERED.match(fold(line))) or not is_short(line):
        return None
    kind = found.lastgroup or ""
    mark = re.sub(r"\d+", "1", found[kind]).replace("-", ".") if kind in ("path", "unit", "word") else kind
    return Heading(at, mark, tidy(line))


def _without_lists(found: Sequence[Heading]) -> Iterator[Heading]:
    """Lines with one mark that follow each other are a list. Two may be a group and its first member."""
    for (mark, _), pairs in groupby(enumerate(found), lambda each: (each[1].mark, each[1].start - each[0])):
        run = [head for _, head in pairs]
        if mark[0] in "#【" or len(run) <= (2 if mark in MARKS else 1):
            yield from run


def _is_bare(line: str, longest: int) -> bool:
    text = tidy(line)
    is_other = labelled(text) or unbulleted(text) != text or line[0] in ">\\|※<`" or is_rule(text)
    is_of_numbers = len(re.findall(r"[^\W\d] ?\d+(?: |$)", mask(text))) > 1
    return len(text) <= longest and is_short(text) and not is_other and not is_of_numbers


def _bare(lines: Sequence[str]) -> Iterator[Heading]:
    """In text that was copied from a page, a heading is a short line after a gap."""
    for at in range(2, len(lines) - 1):
        line = lines[at]
        is_name = (
            line and not lines[at - 1] and _is_bare(line, 24) and not fold(line).endswith(tuple("!?」』…"))
        )
        if is_name and any(lines[at + 1 : at + 3]):
            yield Heading(at, _BARE, tidy(line))


def _depths(headings: Sequence[Heading]) -> Iterator[int]:
    """A mark that is new is a deeper one, and keeps its rank under the marks that it first stood under."""
    above: list[str] = []
    outranks: set[tuple[str, str]] = set()

    def closes(mark: str, other: str) -> bool:
        if mark[0] == "#" and other != _TITLE:
            return other[0] != "#" or len(mark) <= len(other)
        return mark == other or (mark, other) in outranks or other.startswith(f"{mark}.")

    for head in headings:
        if head.mark:
            del above[next((at for at, each in enumerate(above) if closes(head.mark, each)), len(above)) :]
            outranks.update((each, head.mark) for each in above)
            above.append(head.mark)
        yield len(above) or 1

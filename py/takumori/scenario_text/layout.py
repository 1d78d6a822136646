"""What a page showed and its copied text does not: where lines only wrapped, and which lines were headings."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from takumori.base.text import Text
from takumori.scenario_text.context import brief
from takumori.scenario_text.headings import Lexicon
from takumori.scenario_text.lines import Line, TextSection, heading, is_aside, is_short, labelled, unbulleted
from takumori.scenario_text.outline import Outline
from takumori.scenario_text.phrases import Block, stat_block
from takumori.scenario_text.words import fold, key, mask

_NARROWEST = 40
"""In half-width columns. Shorter lines are broken on purpose."""
_SLACK = 6
_WRAPS_ENOUGH = 4
_ENDED = tuple("。.!?」』)〉》】>]…―")
_PAGE_NUMBER = re.compile(r"[-―—] ?\d{1,3} ?[-―—]|p\. ?\d{1,3}", re.I)
_NUMBERED = re.compile(r"[0-9]{1,2}[.、)](?!\d)|[①-⑳]|第[0-9一二三四五六七八九十]{1,2}[章幕部]")
_RINGS = "○〇◯"
_SIGNED = re.compile(r"([^ :。、「『(]{1,12}?) ?(…+|‥+|・{3,}|\.{3,}|[→⇒=;]) ?")
_SIGNS_ENOUGH = 2
_ROW_NAMES = frozenset({"名前", "名称", "項目", "項目名", "場所", "調査箇所", "調査場所", "name", "place"})

_UNWRAPPED = Text(
    "PDFなどで折り返された行と判断し、{count}か所をつなぎました。",
    "The lines seem to have been wrapped, as in a PDF, and were joined in {count} places.",
)
_PAGE = Text("「{text}」はページ番号と判断し、除きました。", "“{text}” was left out as a page number.")
_AS_COLON = Text(
    "項目名のあとの「{sign}」を「：」として読みました。", "“{sign}” after a label was read as a colon."
)
_HEADED = Text("「{text}」を見出しとして読みました。", "“{text}” was read as a heading.")


def restored(found: list[TextSection], outline: Outline) -> list[TextSection]:
    lexicon, found = outline.lexicon, _with_colons(found, outline)
    if width := wrap_width(line.text for section in found for line in section.body if not line.verbatim):
        found = _unwrapped(found, width, outline)
    marks = _half_marked(found, lexicon)
    if len(found) == 1 and {*marks.values()} <= {"member"}:
        marks |= _unmarked(found[0].body, lexicon)
    whole: list[TextSection] = []
    for section in found:
        whole.append(section._replace(body=[]))
        for line in section.body:
            if mark := marks.get(line.number):
                outline.guess(line.number, _HEADED(text=brief(line.text)))
                whole.append(TextSection(line, mark, line.text.lstrip(_RINGS).strip(), []))
            elif row := _row(line, lexicon):
                whole.append(row)
            else:
                whole[-1].body.append(line)
    return whole


def _signed(text: str) -> re.Match[str] | None:
    start = len(text) - len(unbulleted(text))
    return _SIGNED.match(fold(text[: start + 40]), start)


def sign_after_label(text: str, lexicon: Lexicon) -> str:
    """What stands for a colon in `指定技能…` or `難易度＝`."""
    found = _signed(text)
    return found[2][0] if found and key(found[1]) in lexicon.label_words else ""


def _with_colons(found: list[TextSection], outline: Outline) -> list[TextSection]:
    """Prose has such signs too, so one must follow several labels. Then it also makes remarks, as in `備考…`."""
    lexicon = outline.lexicon
    lines = [line for section in found for line in section.body if line.text and not line.verbatim]
    signs = {line.number: sign_after_label(line.text, lexicon) for line in lines}
    habits = {sign for sign, count in Counter(signs.values()).items() if sign and count >= _SIGNS_ENOUGH}
    for sign in sorted(habits):
        outline.guess(min(at for at, each in signs.items() if each == sign), _AS_COLON(sign=sign))

    def repaired(line: Line) -> Line:
        head = None if line.verbatim else _signed(line.text)
        if not head or head[2][0] not in habits or (not signs[line.number] and re.search("[ぁ-ゖ]", head[1])):
            return line
        return line._replace(text=f"{line.text[: head.end(1)]}：{line.text[head.end() :]}")

    return [section._replace(body=[*map(repaired, section.body)]) for section in found] if habits else found


def _width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(each) in "WFA" for each in text[:200])


def _breaks_off(text: str) -> bool:
    """Japanese that stops in mid-sentence. Those who break lines by hand do so at a comma."""
    return (
        len(text) >= _NARROWEST // 2 and not text[-1].isascii() and not fold(text).endswith((*_ENDED, "、"))
    )


def wrap_width(texts: Iterable[str]) -> int:
    """The width from which a line is full, if several break off at a margin that hardly any passes. Else 0."""
    lines = [text for text in texts if text]
    broken = sorted(_width(text) for text, after in pairwise(lines) if _breaks_off(text) and "。" in after)
    if len(broken) < _WRAPS_ENOUGH or (usual := broken[len(broken) // 2]) < _NARROWEST:
        return 0
    near = sum(abs(each - usual) <= _SLACK for each in broken)
    beyond = sum(len(text) > usual // 2 and _width(text) > usual + 2 * _SLACK for text in lines)
    return usual - _SLACK if near >= _WRAPS_ENOUGH and beyond * 10 <= near else 0


def _runs_on(before: str, text: str, width: int, lexicon: Lexicon) -> bool:
    """Whatever could begin something of its own does, since it may be a secret."""
    if is_aside(text) or unbulleted(text) != text or lexicon.opened_by(text):
        return False
    is_full = _width(before) >= width and not fold(before).endswith(_ENDED)
    if pair := labelled(text):
        is_torn = any(key(before[-size:] + pair[0]) in lexicon.label_words for size in range(1, 8))
        is_own = key(pair[0]) in lexicon.label_words or not (is_torn or re.fullmatch("[ぁ-ゖ]+", pair[0]))
        return is_full and not is_own
    return mask(f"{before}{text}")[len(before) - 1 : len(before)] == "_" or (
        is_full and not before[-1].isascii() and key(text) not in lexicon.label_words
    )


def _unwrapped(found: list[TextSection], width: int, outline: Outline) -> list[TextSection]:
    joints: list[int] = []

    def joined(body: list[Line]) -> Iterator[Line]:
        run: list[Line] = []
        for line in body:
            before = run[-1].text if run and not run[-1].verbatim else ""
            is_number = line.text.isdigit() and _breaks_off(before) and _width(before) >= width
            if not line.verbatim and (is_number or _PAGE_NUMBER.fullmatch(fold(line.text))):
                outline.guess(line.number, _PAGE(text=line.text))
            elif (
                before
                and line.text
                and not line.verbatim
                and _runs_on(before, line.text, width, outline.lexicon)
            ):
                joints.append(line.number)
                run.append(line)
            else:
                yield from _as_one(run)
                run = [line]
        yield from _as_one(run)

    found = [section._replace(body=[*joined(section.body)]) for section in found]
    if joints:
        outline.guess(joints[0] - 1, _UNWRAPPED(count=len(joints)))
    return found


def _as_one(run: list[Line]) -> list[Line]:
    return [run[0]._replace(text="".join(line.text for line in run))] if run else []


def could_be_heading(text: str, lexicon: Lexicon) -> bool:
    """`2. ハンドアウト`, `○ハンドアウト`, the word alone, or `【クエスト1】大水槽`."""
    if len(text) > 40 or not is_short(text):
        return False
    title = lexicon.title(text.lstrip(_RINGS))
    is_marked = _NUMBERED.match(fold(text)) or _is_boxed(text, lexicon)
    return bool(title.part and (is_marked or not (title.name or labelled(text))))


def is_numbered(text: str) -> bool:
    return bool(_NUMBERED.match(fold(text[:8]))) and is_short(text)


def _is_boxed(text: str, lexicon: Lexicon) -> bool:
    """A part's word in the brackets of a label, if no label has that word."""
    pair = labelled(text) if text.startswith("【") and is_short(text) else None
    return bool(pair and key(pair[0]) not in lexicon.label_words and lexicon.title(text).part)


def _alone(lines: dict[int, str]) -> dict[int, str]:
    """Those that are no list."""
    return {at: text for at, text in lines.items() if at - 1 not in lines and at + 1 not in lines}


def _half_marked(found: list[TextSection], lexicon: Lexicon) -> dict[int, str]:
    """Numbers and rings begin the entries of lists too. They mark headings where one of them names a part."""
    lines = {line.number: line.text for section in found for line in section.body if not line.verbatim}
    marks = {at: "【" for at, text in lines.items() if _is_boxed(text, lexicon)}
    ringed = _alone(
        {
            at: text
            for at, text in lines.items()
            if re.match(f"[{_RINGS}]+[^{_RINGS}]", text) and is_short(text)
        }
    )
    if any(could_be_heading(text, lexicon) for text in ringed.values()):
        marks |= dict.fromkeys(ringed, _RINGS[0])
    numbered = _alone({at: text for at, text in lines.items() if is_numbered(text)})
    named, last = {at for at, text in numbered.items() if could_be_heading(text, lexicon)}, 0
    for at, text in numbered.items():
        digits = re.match(r"[0-9]*", fold(text))
        number = int(digits[0]) if digits and digits[0] else None
        if at not in named and _is_signed(lines.get(at + 1, ""), lexicon):
            marks[at] = "member"
        elif at in named or (named and (number == last + 1 or text.startswith("第"))):
            marks[at], last = "1.", number or last
    return marks


def _is_signed(text: str, lexicon: Lexicon) -> bool:
    pair = labelled(text)
    return bool(pair and any((label := part.label(pair[0])) and label.sign for part in lexicon.parts))


def _unmarked(body: list[Line], lexicon: Lexicon) -> dict[int, str]:
    """A web page's headings are copied as short lines after a gap. One with a label under it is the deeper kind."""
    marks, is_sure = {}, False
    texts = [(at, line) for at, line in enumerate(body) if line.text]
    for (at, line), (_, after) in pairwise(texts[1:]):
        text = line.text
        if line.verbatim or not body[at - 1].blank or is_aside(text) or heading(text):
            continue
        if could_be_heading(text, lexicon):
            marks[line.number], is_sure = "top", True
        elif _is_bare_name(text, lexicon):
            pair = labelled(after.text)
            is_member = (pair and key(pair[0]) in lexicon.label_words) or _has_stats(after.text, lexicon)
            marks[line.number] = "member" if is_member or lexicon.opened_by(text) else "top"
    return marks if is_sure else {}


def _has_stats(text: str, lexicon: Lexicon) -> bool:
    return any(stat_block(part, text).is_whole for part in lexicon.counted)


def _is_bare_name(text: str, lexicon: Lexicon) -> bool:
    is_other = labelled(text) or unbulleted(text) != text or _has_stats(text, lexicon)
    return len(text) <= 24 and is_short(text) and not is_other and not fold(text).endswith(tuple("!?」』…"))


def _row(line: Line, lexicon: Lexicon) -> TextSection | None:
    """A table's row is a part of its own, where the first column names it and others are the game's labels."""
    if not line.cells:
        return None
    (column, name), *rest = line.cells
    is_named = key(column) in _ROW_NAMES or key(column) in lexicon.by_word
    if not (is_named and name and sum(key(word) in lexicon.label_words for word, _ in rest) >= 2):
        return None
    texts = [f"{word}：{value}" for word, value in rest if value]
    stats = [text for text in texts if any(_is_stat(stat_block(part, text)) for part in lexicon.counted)]
    if _has_stats(block := "　".join(stats), lexicon):
        texts = [block, *(text for text in texts if text not in stats)]
    body = [*(Line(line.number, text) for text in texts), Line(line.number, "", rule=True)]
    return TextSection(Line(line.number, name), "|", name, body)


def _is_stat(block: Block) -> bool:
    return bool(block.stats) and not block.lead and not block.rest

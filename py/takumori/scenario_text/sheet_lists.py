"""Where a sheet's list of assets or skills ends in a scenario. Its lines are then read as if they had been pasted."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile, takewhile

from takumori.scenario_text.headings import Lexicon
from takumori.scenario_text.hiding import FOR_GM, HIDING
from takumori.scenario_text.labels import is_limiting, label_at_start
from takumori.scenario_text.lines import Line, heading, is_aside, is_short, labelled, lines_of, unbulleted
from takumori.scenario_text.list_entries import ListEntry, ListLine, entries, list_lines
from takumori.scenario_text.list_rows import FIELD_OF
from takumori.scenario_text.stat_rows import stats_of, whole_line
from takumori.scenario_text.values import is_none
from takumori.scenario_text.vocabulary import NOTES, Entries, Label
from takumori.scenario_text.worded_entries import WordedEntries
from takumori.scenario_text.words import fold, key, spellings

_WORDS = re.compile(r"[。.+]|\d\D|[ぁ-ゖ]{2}.*[ぁ-ゖ]$")
_CHANGE = re.compile(r"[^:]{0,8}?:? ?[+\[]")
"""`攻撃力：+3` is an effect's, where `攻撃力：3` is the sheet's."""
_QUALIFIES = re.compile(r"ただし|但し|この(?:効果|アセット|エフェクト|スキル|アイテム|攻撃|判定|修正)")
_OF_A_WEAPON = re.compile(r"(?:種別|技能|命中|攻撃力|ガード値|射程|ドッジ|行動|装甲値) ?:")
_OF_AN_EFFECT = re.compile(r"※|\w{0,4}(?:条件|前提|代償|持続|効果|時間)\w{0,2} ?:")


def listed_lines(source: str, lexicon: Lexicon, marked: set[int]) -> dict[int, Line]:
    """By number. No list goes on past one of the `marked` lines, which are headings that the GM has marked."""
    lists = [
        each for each in lexicon.sheet.table if isinstance(each.value, WordedEntries) and each.value.is_pasted
    ]
    words = [key(word) for each in lists for word in spellings(each.words)]
    if not any(word in source.casefold() for word in words):
        return {}
    raw, lines, found, above = ["", *source.split("\n")], lines_of(source), dict[int, Line](), ""
    for at, line in enumerate(lines):
        if line.number in found or line.verbatim:
            continue
        mark, name = heading(line.text) or ("", line.text)
        above = mark or above
        start = any(word in name[:24].casefold() for word in words) and label_at_start(lexicon.sheet, name)
        if start and start[0] in lists and not is_none(start[1]):
            rest = (lines[each] for each in range(at + 1, len(lines)))
            own = _up_to_a_stop(line._replace(text=start[1]), rest, start[0], lexicon, marked)
            if own:
                texts = [
                    start[1] if n == line.number else raw[n] for n in range(own[0].number, own[-1].number + 1)
                ]
                length = _length(texts, above, lexicon, is_inline=own[0].number == line.number)
                for number, text in enumerate(texts[:length], own[0].number):
                    told = line if number == line.number else (*lines_of(text, number), Line(number, ""))[0]
                    found[number] = told._replace(listed=(start[0].field, text))
    return found


def _word(text: str) -> str:
    """The field of the list's label that it begins with."""
    pair = labelled(text)
    return FIELD_OF.get(key(pair[0] if pair else text), "")


def _up_to_a_stop(
    first: Line, rest: Iterator[Line], label: Label, lexicon: Lexicon, marked: set[int]
) -> list[Line]:
    """The lines that may be the list's. Those up to the last that an export wrote are read one by one."""
    lines, dress = [first] * bool(first.text), ""
    for line in takewhile(lambda each: each.number not in marked, rest):
        mark, name = heading(line.text) or ("", line.text)
        dress = dress if lines else mark
        is_value = lines and lines[-1].text.endswith((":", "：")) and mark == "【"
        is_other = mark and mark != dress and not (_word(name) or is_value or name.startswith("《"))
        if line.text and not line.verbatim and (is_other or _is_a_stop(name, label, lexicon)):
            break
        lines += [line] * bool(lines or line.text)
    assert isinstance(label.value, WordedEntries)
    for at in reversed(range(len(lines))):
        after = lines[at + 1].text if lines[at + 1 :] else ""
        is_whole = not _word(after) and (
            not after or labelled(after) or unbulleted(after) != after or lines[at + 1].verbatim
        )
        is_whole = is_whole and not _word(lines[at + 2].text if lines[at + 2 :] and not after else "")
        is_entry = lines[at].verbatim or not at or unbulleted(lines[at].text) != lines[at].text
        if is_entry and is_whole and label.value.is_written(unbulleted(lines[at].text)):
            lines = [*dropwhile(lambda each: not each.text, lines[at + 1 :])]
            return lines if lines and lines[0].text[0] in "《・-" and not lines[0].verbatim else []
    return lines


def _is_a_stop(text: str, label: Label, lexicon: Lexicon) -> bool:
    """It is plainly no part of an entry: another list, a secret, another part or another sheet."""
    pair, start = labelled(text), label_at_start(lexicon.sheet, text)
    if whole_line(lexicon.sheet, text):
        return True
    if start and isinstance(start[0].value, Entries):
        is_skill = start[0] is label and start[1] and _word(text) == "skills"  # `Skill: Melee`
        return not is_skill and (
            start[0].field not in lexicon.sheet.stats or not stats_of(lexicon.sheet, text)
        )
    if _word(text) or text.startswith("《"):
        return False
    word = fold(pair[0] if pair else text[:12] * is_aside(text))
    hosts = (part for part in lexicon.parts if any(each.gathers for each in part.table))
    is_hosts = pair and any((own := part.label(pair[0])) and own.field != NOTES for part in hosts)
    is_part = is_short(text) and (lexicon.title(text).part or lexicon.numbered(text))
    stats = stats_of(lexicon.sheet, text)
    is_block = stats and len(stats.majors) > 2 and not stats.rest
    return bool(is_hosts or is_part or is_block or FOR_GM.search(word) or HIDING.fullmatch(word))


def _length(texts: Sequence[str], above: str, lexicon: Lexicon, *, is_inline: bool) -> int:
    """How many of the lines are the list's: up to its last entry, and as much as is plainly that one's."""
    lines = {each.number: each for each in list_lines("\n".join(texts))}
    found, count = [each for each in entries("\n".join(texts)) if each.is_entry], 0
    for at, entry in enumerate(found):
        is_next = count == at and _is_alike(entry, found[at - 1] if at else None, lines, above)
        if is_next or entry.is_sure:
            count = at + 1
    if not count:
        return 0
    *others, last = found[:count]
    end, before = found[count].start if found[count:] else len(texts) + 1, lines[last.start]
    is_whole = last.told_at == last.start or (is_inline and not others and not last.told_at)
    for line in (each for n, each in lines.items() if last.start < n < end and (each.text or each.is_row)):
        is_awaited = line.is_row or (before.pairs and not before.pairs[-1][1])
        is_apart = line.number > before.number + 1 or (is_whole and before.number == last.start)
        is_apart &= not (line.number == before.number + 1 and texts[line.number - 1][:1].isspace())
        is_apart &= not (
            line.number == before.number + 1 and is_limiting(line.text) and not labelled(line.text)
        )
        if not is_awaited and not _goes_on(line, last, others, lexicon, is_apart=is_apart):
            break
        before = line
    taken = [each for each in entries("\n".join(texts[: before.number])) if each.is_entry]
    # Bare names, one under another, are no entry and its effect.
    is_names = any(each.lines for each in taken) and not any(
        _WORDS.search(fold("".join(each.lines))) for each in taken
    )
    is_labelled = any(each.pairs for n, each in lines.items() if n <= before.number)
    return before.number if any(each.name for each in taken) and (is_labelled or not is_names) else 0


def _goes_on(
    line: ListLine, entry: ListEntry, others: Sequence[ListEntry], lexicon: Lexicon, *, is_apart: bool
) -> bool:
    """In doubt it does, since an effect that lost a sentence might lose its condition with it."""
    is_told, start = 0 < entry.told_at < line.number, label_at_start(lexicon.sheet, line.text)
    if 0 < entry.data_at <= line.number and _OF_A_WEAPON.match(fold(line.text)):
        return not is_apart or entry.data_at == line.number
    if line.opening:  # A sheet has a 崩壊率 too, and an NPC a 解説.
        is_usual = any(line.opening in each.values or f"{line.pairs[0][0]}：" in each.text for each in others)
        return is_usual or not is_told or not (start or (line.opening == "note" and is_apart))
    if (pair := labelled(line.text)) or start or stats_of(lexicon.sheet, line.text) or is_aside(line.text):
        is_usual = bool(pair and any(f"\n{pair[0]}：" in each.text for each in others))
        return not is_apart and bool(
            is_usual or _CHANGE.match(fold(line.text)) or _OF_AN_EFFECT.match(fold(line.text))
        )
    is_due = not is_told and others and others[-1].told_at > others[-1].start
    return not is_apart or bool(is_due or _QUALIFIES.match(line.text))


def _is_alike(entry: ListEntry, before: ListEntry | None, lines: Mapping[int, ListLine], above: str) -> bool:
    """One with no label is an entry if it is dressed as the one before it, and not as the heading `above` the list."""
    line = lines[entry.start]
    if line.mark or not before:
        return not line.mark or (line.mark != above and not (before and before.values))
    if line.bullet or before.bullet:
        return line.bullet == before.bullet
    is_next = entry.start == before.told_at + 1 == before.start + 1
    return is_next and not (lines[before.start].pairs or "/" in fold(lines[before.start].text))

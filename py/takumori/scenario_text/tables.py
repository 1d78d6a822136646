"""A table's rows as the lines that they stand for, whether its cells are Markdown's or lie between tabs or spaces."""

import re
from collections.abc import Iterable, Iterator, Sequence

from takumori.scenario_text.headings import Lexicon
from takumori.scenario_text.lines import Line
from takumori.scenario_text.stat_lines import label_pattern, lists_of
from takumori.scenario_text.stat_rows import without_data_word
from takumori.scenario_text.vocabulary import Entries, Label, PartFormat, word_of
from takumori.scenario_text.words import fold, key

NAME_WORDS = frozenset({"名前", "名称", "項目名", "name"})
_ROW_WORDS = NAME_WORDS | {"", "項目", "場所", "調査箇所", "調査場所", "place"}
_VALUE_ROW = re.compile(r"(?:数|能力|平均)?値|平均|value|average|")
_OTHER_ROW = re.compile(r"ダイス|ロール|rolls?|半分|[×x*]\d|1/\d")


def without_tables(lines: Iterable[Line], lexicon: Lexicon) -> Iterator[Line]:
    """Under a row of labels, a row's cells take them. Any other row is its cells in order: `STR 3D6 11`."""
    columns: Sequence[str] = ()
    for line in lines:
        cells = line.cells or (line.text.split() if len(line.text) <= 80 and not line.verbatim else ())
        cells = cells[0].split("\t") if len(cells) == 1 else cells
        if line.listed:
            yield line
        elif _is_header(line, cells, lexicon):
            columns = cells
        elif columns and (len(cells) == len(columns) or 1 < len(line.cells) < len(columns)):
            yield from _row(line.number, columns, cells, lexicon)
        else:
            columns = ()
            yield Line(line.number, ("：" if len(cells) == 2 else " ").join(cells)) if line.cells else line


def _is_header(line: Line, cells: Sequence[str], lexicon: Lexicon) -> bool:
    if len(cells) < 2 or re.search(r"[\d:]", fold(line.text)):
        return False
    known = {key(cell) for cell in cells if any(part.label(cell) for part in lexicon.parts)}
    return len(known) >= (2 if line.cells else max(len(cells), 3)) or bool(_list_of(cells, lexicon.sheet))


def _list_of(columns: Sequence[str], sheet: PartFormat) -> tuple[Label, PartFormat] | None:
    """The list that a table holds, as `武器｜成功率｜ダメージ` holds weapons."""
    has_stats = any(label_pattern(sheet).fullmatch(fold(each)) for each in columns)
    for label in lists_of(sheet):
        assert isinstance(label.value, Entries)
        entry = label.value.parts[0]
        is_named = sheet.label(columns[0]) is label or (key(columns[0]) in NAME_WORDS and not has_stats)
        if is_named and any((own := entry.label(word)) and own.field in entry.stats for word in columns):
            return label, entry
    return None


def _row(number: int, columns: Sequence[str], cells: Sequence[str], lexicon: Lexicon) -> Iterator[Line]:
    """If the first column is of names, the row is a passage."""
    first, *others = zip(columns, cells, strict=False)
    pairs = [f"{word}：{cell}" for word, cell in others if cell]
    has_corner = key(first[0]) in _ROW_WORDS or not without_data_word(first[0])
    if found := _list_of(columns, lexicon.sheet):
        label, entry = found
        own = (each for each in entry.table if each.field in entry.stats)
        stats = [f"{word} {cell}" for each in own for word, cell in others if entry.label(word) is each]
        chances = [
            cell for word, cell in others if f"{word} {cell}" not in stats and re.fullmatch(r"\d+[%％]", cell)
        ]
        yield Line(number, " ".join((f"{word_of(label).ja}：{first[1]}", *chances[:1], *stats)))
        if len(stats) < len(pairs):
            yield Line(number, "　".join((first[1], *pairs)), verbatim=True)
    elif has_corner and _OTHER_ROW.fullmatch(key(first[1])):
        yield Line(number, " ".join(cells), verbatim=True)
    elif has_corner and _VALUE_ROW.fullmatch(key(first[1])):
        yield Line(number, "　".join(pairs))
    elif has_corner or key(first[0]) in lexicon.by_word:
        yield Line(number, first[1], heads=True)
        yield from (Line(number, pair) for pair in pairs)
    else:
        yield Line(number, "　".join((f"{first[0]}：{first[1]}", *pairs)))

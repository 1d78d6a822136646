"""A text into a scenario, with what was understood, guessed and kept as notes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT, PARAGRAPH_LIMIT
from takumori.base.listed import Identified
from takumori.base.text import Text
from takumori.engine.book import Book, Chapter, ScenarioFile
from takumori.engine.edits import read, write
from takumori.saves.codec import check_fields
from takumori.saves.documents import EMPTY, NOT_UTF8, as_text
from takumori.scenario.matching import NewPart, match
from takumori.scenario_text.book import CHAPTER, OUTSIDE, root_of
from takumori.scenario_text.context import At, Finding, Named, Names, brief
from takumori.scenario_text.headings import LOOSE, lexicon_of, pieces_of
from takumori.scenario_text.ids import IdSource
from takumori.scenario_text.inline import goes_on, read_label
from takumori.scenario_text.lines import Line, unbulleted
from takumori.scenario_text.outline import LabelledLines, OutlineNode, word_of
from takumori.scenario_text.phrases import Fields, hear
from takumori.scenario_text.placing import place
from takumori.scenario_text.values import Links, is_none
from takumori.scenario_text.vocabulary import Child, Entries, Label, PartFormat, Vocabulary, get
from takumori.scenario_text.words import first, key, literal

TEXT_LIMIT = 300_000
"""Characters. A long published scenario has a third of that."""
COPY_LIMIT = 20

_TOO_LONG = Text(
    "シナリオのテキストが長すぎます（{limit}文字まで、いま{length}文字）。分けて取り込んでください。",
    "The scenario’s text is too long: the limit is {limit} characters, and this has {length}. Split it.",
)
_FOUND = Text("{what}「{name}」", "{what}: “{name}”")
_TITLE = Text("シナリオ名", "Title")
_KEPT = Text("「{text}」はGM用のメモに残しました。", "“{text}” is kept in the GM’s notes.")
_AS_PROSE = Text(
    "見出しの下の文章を「{label}」として読みました。プレイヤーも読める欄です。",
    "The text under the heading was read as “{label}”, which players can come to read.",
)
_RENAMED = Text(
    "「{name}」は「{old}」の名前を変えたものと判断し、進行を引き継ぎます。",
    "“{name}” was taken for “{old}” renamed, and keeps its progress.",
)
_TWICE = Text(
    "「{label}」が2回あります。最初のものを使います。", "“{label}” is given twice. The first is used."
)
_AGAIN = Text(
    "「{label}」がもう一度出てきたので、GM用のメモに回しました。この上に見出しが抜けていませんか。",
    "“{label}” comes again, and went to the GM’s notes. Is a heading missing above it?",
)
_FAULT = Text("{label}：{cause}", "{label}: {cause}")
_CUT = Text(
    "長すぎる分は、GM用のメモに回しました。", "What was too long for its field went to the GM’s notes."
)


class Reading(NamedTuple):
    file: ScenarioFile
    findings: tuple[Finding, ...]
    """In the order of their lines."""


def read_text(
    data: bytes | str, vocabulary: Vocabulary, present: ScenarioFile | None = None, spent: Iterable[str] = ()
) -> Reading:
    """Against the `present` scenario, what is still there keeps its id. No new id is one of those `spent`.

    Only an empty text or one past a limit raises `Error`: whatever is not understood is kept for the GM.
    """
    text = as_text(data)
    if len(text) > TEXT_LIMIT:
        raise Error(_TOO_LONG(limit=TEXT_LIMIT, length=len(text)))
    if "\0" in text:
        raise Error(NOT_UTF8)
    if not text.strip():
        raise Error(EMPTY)
    return _Reader(vocabulary, present, spent).run(text.encode(errors="replace").decode())


def _joined(lines: Iterable[Line]) -> str:
    """Blank lines count as one, and not at either end."""
    runs = [[*run] for _, run in groupby(lines, lambda line: line.blank)]
    return "\n\n".join("\n".join(line.text for line in run) for run in runs if not run[0].blank)


def _pages(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > PARAGRAPH_LIMIT:
        end = (
            text.rfind("\n", start + PARAGRAPH_LIMIT // 2, start + PARAGRAPH_LIMIT) + 1
            or start + PARAGRAPH_LIMIT
        )
        yield text[start:end].rstrip("\n")
        start = end
    yield text[start:]


def _described(node: OutlineNode) -> NewPart:
    prose = (
        e
        for e in node.entries
        if e.label in (None, LOOSE) or (e.label.value and e.label.value.extent == "paragraph")
    )
    lines = (line.text for entry in node.entries for line in entry.lines)
    text = "\n".join((*lines, *(child.name for child in node.children)))
    return NewPart(node.name, text, any(line.text for entry in prose for line in entry.lines))


def _once_each(entries: list[LabelledLines], at: At) -> Iterator[LabelledLines]:
    """A text's label that comes round again is most likely another part's, whose heading was missed."""
    seen: set[Label] = set()
    last = None
    for entry in entries:
        label = entry.label
        if not label or label is LOOSE or label.field == "notes":
            yield entry
        elif label in seen and label is not last and label.value and label.value.extent == "paragraph":
            at.line = entry.lines[0].number
            at.warn(_AGAIN(label=_label_name(label)))
            yield LabelledLines(LOOSE, entry.lines)
            last = None
        else:
            seen.add(last := label)
            yield entry


def _label_name(label: Label) -> Text:
    return Text(first(label.words, "ja"), first(label.words, "en"))


class _Reader:
    def __init__(self, vocabulary: Vocabulary, present: ScenarioFile | None, spent: Iterable[str]) -> None:
        self.vocabulary, self.present = vocabulary, present or ScenarioFile()
        self.ids, self.names = IdSource(present, spent), Names()
        self.findings: list[Finding] = []
        self.ties: list[tuple[str, Any]] = []
        self.lines: dict[str, int] = {}
        self.outside: dict[str, tuple[Any, ...]] = {}
        self.overflow: list[tuple[str, str]] = []
        """Loose text that no notes could hold, by the name of its part. It becomes chapters."""

    def run(self, text: str) -> Reading:
        outline = place(text, lexicon_of(root_of(self.vocabulary)))
        self.findings += outline.findings
        root = outline.root
        root.was = self.present.mechanics if self.vocabulary.mechanics else self.present.book
        self._name(root)
        self._identify(root)
        (record,), _ = self._build(root)
        file = (
            ScenarioFile(record, Book(self.present.book.name))
            if self.vocabulary.mechanics
            else ScenarioFile(book=record)
        )
        self.outside["@chapters"] = (*self._chapters(),)
        for field, path in OUTSIDE.items():
            file = write(file, path, self.outside[field])
        from takumori.scenario_text.sections import chapters_of

        file = replace(file, book=replace(file.book, chapters=chapters_of(text)))
        if self.vocabulary.finish:
            file = self.vocabulary.finish(file, At(self.names, findings=self.findings, ties=self.ties))
        check_fields(file.mechanics, "scenario")
        for warning in self.vocabulary.warnings(file) if self.vocabulary.warnings else ():
            self.findings.append(
                Finding("warning", self.lines.get(warning.about.rpartition(":")[2], 0), warning.text)
            )
        return Reading(file, tuple(sorted(dict.fromkeys(self.findings), key=lambda finding: finding.line)))

    def _chapters(self) -> Iterator[Chapter]:
        """Text that overflowed follows its own chapter. The rest is a preface."""
        more: dict[str, list[Chapter]] = {}
        for owner, text in self.overflow:
            name = next((each.name for each in self.outside["@chapters"] if each.id == owner), "")
            more.setdefault(owner if name else "", []).append(
                Chapter(self.ids.new(Chapter.id_prefix), name, text)
            )
        yield from more.get("", ())
        for chapter in self.outside["@chapters"]:
            yield from (chapter, *more.get(chapter.id, ()))

    # Names and ids come first, so that a link can point forwards.

    def _name(self, node: OutlineNode) -> None:
        for entry in node.entries:
            if (
                entry.label
                and entry.label.field == "name"
                and (line := next((each for each in entry.lines if each.text), None))
            ):
                if node.name and key(node.name) != key(line.text):
                    node.keep(Line(node.line, node.name))
                name = literal(line.text)
                node.title = node.title._replace(name=line.text if name is None else name)
                entry.lines.remove(line)
                break
        if len(node.name) > LINE_LIMIT or (node.name and not node.part.has("name")):
            node.keep(Line(node.line, node.name))
            node.title = node.title._replace(name=node.name[:LINE_LIMIT] * node.part.has("name"))
        counts = Counter((child.part, key(child.name)) for child in node.children)
        for child in node.children:
            if counts[child.part, key(child.name)] > 1:
                self._tell_apart(child)
            self._name(child)

    def _tell_apart(self, node: OutlineNode) -> None:
        """In `図書館（1階）` and `図書館（2階）` the brackets are part of the names."""
        marks = node.title.marks
        if marks and not node.title.quoted and not self._marks(node.part, marks[:1], At(self.names)):
            node.title = node.title._replace(name=f"{node.name}（{marks[0]}）", marks=marks[1:])

    def _olds(self, node: OutlineNode, child: Child) -> tuple[Any, ...]:
        if child.field in OUTSIDE:
            return tuple(read(self.present, OUTSIDE[child.field]))
        return () if node.was is None else tuple(get(node.was, child.field))

    def _identify(self, node: OutlineNode) -> None:
        for child in node.part.children:
            if not (prefix := child.part.prefix):
                continue
            nodes, olds = [each for each in node.children if each.child is child], self._olds(node, child)
            found = match(olds, [*map(_described, nodes)], key)
            for index, each in enumerate(nodes):
                each.was = olds[found[index]] if index in found else None
                each.id = each.was.id if each.was else self.ids.new(prefix)
                self.lines[each.id] = each.line
                self.names.add(
                    Named(each.part.kind, each.id, each.name, node.id), filter(None, [each.heading])
                )
                if each.was and key(each.was.name) != key(each.name):
                    self.findings.append(
                        Finding("guessed", each.line, _RENAMED(name=each.name, old=each.was.name))
                    )
                self._identify(each)

    # Values

    def _build(self, node: OutlineNode) -> tuple[list[Any], list[tuple[int, str]]]:
        """The record, as many times as it was counted, and the loose text that it has no notes for."""
        part = node.part
        at = At(
            self.names,
            scope=node.id if part.children else node.parent.id if node.parent else "",
            line=node.line,
        )
        fields: Fields = {"id": node.id} if node.id else {}
        if part.has("name"):
            fields["name"] = node.name
        if node.title.copies and part.has("copies"):
            self._take(part, part.by_field["copies"], str(node.title.copies), fields, at)
        fields |= self._marks(part, node.title.marks, at)
        for entry in _once_each(node.entries, at):
            self._entry(part, entry, fields, at)
        for label in part.table:
            if label.gathers and isinstance(label.value, Links):
                prefixes = {target.kind: target.prefix for target in label.value.link.targets}
                named = fields.get(label.field, ())
                nested_sheets = (
                    prefixes.get(nested_sheet.part.kind, "") + nested_sheet.id
                    for nested_sheet in node.nested_sheets
                )
                fields[label.field] = (*named, *(each for each in nested_sheets if each not in named))
            if isinstance(label.value, Entries) and label.field in fields:
                fields[label.field] = self._with_ids(
                    fields[label.field], get(node.was or part.blank, label.field)
                )
        self._report(node, at)
        self._children(node, fields, at)
        kept = {path: get(node.was, path) for path in part.kept if node.was is not None}
        record = part.build({**node.presets, **kept, **fields})
        if part.finish:
            at.line, at.given = node.line, frozenset(fields)
            record = part.finish(record, at)
        record, loose = self._with_notes(node, record, sorted(at.loose, key=lambda each: each[0]))
        self.findings += at.findings
        self.ties += [(node.id, tie) for tie in at.ties]
        count = 1 if part.has("copies") or part.prefix else min(node.title.copies or 1, COPY_LIMIT)
        return [record] * count, loose

    def _report(self, node: OutlineNode, at: At) -> None:
        if node.parent or node.name:
            what = word_of(node.part) if node.parent else _TITLE
            found = _FOUND(what=what, name=node.name) if node.name else what
            at.findings.append(Finding("understood", node.line, found))
        if node.part is not CHAPTER:
            texts = {line for line, text in at.loose if text}
            firsts = ((line, text) for line, text in at.loose if text and line - 1 not in texts)
            at.findings += [Finding("kept", line, _KEPT(text=brief(text))) for line, text in firsts]

    def _children(self, node: OutlineNode, fields: Fields, at: At) -> None:
        built: dict[str, list[Any]] = {child.field: [] for child in node.part.children}
        for each in node.children:
            records, loose = self._build(each)
            assert each.child is not None
            built[each.child.field] += records
            if loose:
                at.loose += [(loose[0][0], f"［{each.name or first(each.part.words, 'ja')}］"), *loose]
        for child in node.part.children:
            if child.field in OUTSIDE:
                self.outside[child.field] = tuple(built[child.field])
            elif built[child.field]:
                fields[child.field] = (
                    built[child.field][0] if node.part.holds_one(child) else tuple(built[child.field])
                )

    def _with_notes(
        self, node: OutlineNode, record: Any, loose: list[tuple[int, str]]
    ) -> tuple[Any, list[tuple[int, str]]]:
        part = node.part
        if not loose or (node.parent and not part.has(part.notes)):
            return record, loose
        own = get(record, part.notes) if part.has(part.notes) else ""
        pages = [*_pages("\n".join([own] * bool(own) + [text for _, text in loose]))]
        if part.has(part.notes):
            record = replace(record, **{part.notes: pages.pop(0)})
        self.overflow += [(node.id, page) for page in pages]
        return record, []

    def _marks(self, part: PartFormat, marks: Iterable[str], at: At) -> Fields:
        fields: Fields = {}
        for mark in marks:
            strict = [phrase for phrase in part.phrases if not phrase.keep]
            if whole := self._mark(part, strict, mark, at) if len(pieces_of(mark)) == 1 else None:
                fields |= whole[0]
                continue
            unread = []
            for piece in pieces_of(mark):
                if heard := self._mark(part, part.phrases, piece, at):
                    fields |= heard[0]
                else:
                    unread.append(piece)
            if unread:
                at.keep(f"（{mark if unread == pieces_of(mark) else '／'.join(unread)}）")
        return fields

    def _mark(self, part: PartFormat, phrases: Iterable[Any], text: str, at: At) -> list[Fields]:
        try:
            return hear(part, phrases, text, at)
        except Error as error:
            at.warn(error.text)
            return []

    def _entry(self, part: PartFormat, entry: LabelledLines, fields: Fields, at: At) -> None:
        label = entry.label or part.by_field[part.prose]
        lines = [line for line in entry.lines if not line.blank]
        at.line = lines[0].number if lines else entry.lines[0].number if entry.lines else at.line
        extent = label.value.extent if label.value else "line"
        if label is LOOSE or label.field == "name" or (part is CHAPTER and entry.label):
            if lines:
                at.keep(_joined(entry.lines))
        elif extent == "paragraph":
            self._paragraph(part, label, _joined(entry.lines), fields, at)
            if not entry.label and label.field != part.notes:
                at.guess(_AS_PROSE(label=_label_name(label)))
        elif not lines:
            fields |= label.sets
            if label.field and isinstance(get(part.blank, label.field), bool):
                fields[label.field] = True
        else:
            self._lines(part, label, entry.lines, fields, at)

    def _paragraph(self, part: PartFormat, label: Label, text: str, fields: Fields, at: At) -> None:
        whole = "\n".join(filter(None, (fields.get(label.field), text)))
        if len(whole) > PARAGRAPH_LIMIT:
            whole, *rest = _pages(whole)
            at.warn(_CUT)
            at.keep("\n".join(rest))
        fields |= {**label.sets, label.field: whole}

    def _lines(self, part: PartFormat, label: Label, lines: list[Line], fields: Fields, at: At) -> None:
        """A list goes on over bullets, over what stands directly under a bare label, and over what it understands."""
        is_list = not label.value or label.value.extent == "list"
        is_under, taken = lines[0].blank, 0
        for index, line in enumerate(lines):
            if line.blank:
                is_under = is_under and not taken
                continue
            at.line = line.number
            text = line.text if line.verbatim or not index else unbulleted(line.text)
            if taken and not (is_list and (is_under or text != line.text or goes_on(label, text, at))):
                at.keep(_joined(lines[index:]))
                return
            self._take(part, label, text, fields, at)
            taken += 1

    def _take(self, part: PartFormat, label: Label, text: str, fields: Fields, at: At) -> None:
        if is_none(text) and (not label.field or isinstance(get(part.blank, label.field), tuple)):
            fields |= {label.field: fields.get(label.field, ())} if label.field else {}
            return
        trial, written = at.trial(), f"{first(label.words, 'ja' if not text.isascii() else 'en')}：{text}"
        try:
            found = read_label(part, label, text, trial)
        except Error as error:
            at.warn(_FAULT(label=_label_name(label), cause=error.text))
            at.keep(written)
            found = dict(label.sets)
        else:
            at.accept(trial)
        for path, value in found.items():
            if isinstance(value, tuple):
                fields[path] = (*fields.get(path, ()), *value)
            elif fields.setdefault(path, value) != value:
                at.warn(_TWICE(label=_label_name(label)))
                at.keep(written)

    def _with_ids(self, records: tuple[Any, ...], olds: tuple[Any, ...]) -> tuple[Any, ...]:
        """An entry's id need only differ from its neighbours'."""
        if not all(isinstance(each, Identified) for each in records):
            return records
        ids, given = IdSource((records, olds)), {each.id for each in records}
        spare = [each for each in olds if each.id not in given]
        known = match(spare, [NewPart(each.name) for each in records], key)
        found: dict[str, Any] = {}
        for index, each in enumerate(records):
            own = each.id or (spare[known[index]].id if index in known else "")
            own = own if own and own not in found else ids.new(each.id_prefix)
            found[own] = replace(each, id=own)
        return tuple(found.values())

"""A document's chapters into a scenario: the copies that its parts give, with what was understood and guessed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from math import inf
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT, PARAGRAPH_LIMIT
from takumori.base.listed import Identified
from takumori.base.records import replace, specs
from takumori.base.text import Text
from takumori.engine.book import Book, Chapter, ScenarioFile
from takumori.engine.character import Character
from takumori.engine.edits import LIST_LIMIT, write
from takumori.engine.world import last_numbers
from takumori.saves.codec import check_fields
from takumori.scenario.document import source_of
from takumori.scenario.parts import parts_in, with_chapters
from takumori.scenario_text.book import HANDOUT, OUTSIDE, PC_KIND
from takumori.scenario_text.context import At, Finding, Named, Names, Unsaid, brief
from takumori.scenario_text.finding import Finder, FoundPart
from takumori.scenario_text.headings import lexicon_for, pieces_of
from takumori.scenario_text.hiding import FOR_GM, HIDING, WHEN_SHOWN
from takumori.scenario_text.inline import Fields, goes_on, hear, read_label
from takumori.scenario_text.labels import LOOSE, LabelledLines, is_limiting, is_prose, remark_in
from takumori.scenario_text.lines import Line, unbulleted
from takumori.scenario_text.passages import passages_of
from takumori.scenario_text.stat_lines import as_number, looks_like_stats
from takumori.scenario_text.stat_rows import stats_of
from takumori.scenario_text.values import Count, Links, Number, is_none
from takumori.scenario_text.vocabulary import (
    NOTES,
    Entries,
    Label,
    PartFormat,
    ProseEntries,
    Vocabulary,
    get,
    word_of,
)
from takumori.scenario_text.worded_entries import WordedEntries
from takumori.scenario_text.words import first, fold, key, literal

_A_PROVISO = re.compile(r"(?:条件|方法|判定|場合|備考|補足|注意点?|conditions?|notes?)\W*$", re.I)
"""The end of a heading whose section may go on about the effect above it, such as `▼回避条件`."""
_HARMLESS = re.compile(r"[\d歳才 ]*|[ぁ-ヿ ]+")
"""An age or a reading after a name. Other brackets that nobody understands may say that the thing is secret."""

_MOST_COPIES = specs(Character)["copies"].high

_FOUND = Text("{what}「{name}」", "{what}: “{name}”")
_TITLE = Text("シナリオ名", "Title")
_TOO_MANY = Text(
    "「{what}」は{limit}件までです。残りは本文にだけあります。",
    "Only {limit} of “{what}” were taken. The rest are in the text alone.",
)
_UNSURE = Text(
    "「{mark}」の意味がわからないため、最初は非公開にしました。",
    "“{mark}” is not understood, so it is hidden at first.",
)
_TWICE = Text(
    "「{label}」が2回あります。最初のものを使います。", "“{label}” is given twice. The first is used."
)
_AGAIN = Text(
    "「{label}」がもう一度出てきたので、GM用のメモに回しました。この上に見出しが抜けていませんか。",
    "“{label}” comes again, and went to the GM’s notes. Is a heading missing above it?",
)
_UNREAD = Text(
    "「{text}」は読めないので、メモに残しました。シートの数値には入っていません。",
    "“{text}” was not understood, and stays in the notes. It is not among the sheet’s numbers.",
)
_FAULT = Text("{label}：{cause}", "{label}: {cause}")
_CUT = Text("長すぎる分は、本文にだけあります。", "What was too long for its field is in the text alone.")


class Reading(NamedTuple):
    file: ScenarioFile
    findings: tuple[Finding, ...]
    """In the order of their lines."""


@lru_cache(maxsize=3)
def read_chapters(chapters: tuple[Chapter, ...], vocabulary: Vocabulary) -> Reading:
    """Parts are numbered afresh. Nothing is refused: what is not understood is in the chapters alone."""
    lexicon = lexicon_for(text := source_of(chapters), vocabulary)
    root = Finder(passages_of(chapters, lexicon), lexicon).root
    if vocabulary.editions:
        vocabulary.editions.sort(root, text)
    return _Reader(vocabulary).run(root, chapters)


def _joined(lines: Iterable[Line]) -> str:
    """Blank lines count as one, and not at either end."""
    runs = [[*run] for _, run in groupby(lines, lambda line: line.blank)]
    return "\n\n".join("\n".join(line.text for line in run) for run in runs if not run[0].blank)


def _once_each(entries: list[LabelledLines], closed: str, at: At) -> Iterator[LabelledLines]:
    """A text's label that comes round again is most likely another part's, whose heading was missed."""
    seen: set[Label] = set()
    last = None
    for entry in entries:
        label = entry.label
        if label is LOOSE or label.field == NOTES:
            yield entry
        elif label in seen and label is not last and is_prose(label) and (label.field != closed or not last):
            at.line = entry.lines[0].number
            at.warn(_AGAIN(label=word_of(label)))
            yield LabelledLines(LOOSE, entry.lines)
            last = None
        else:
            seen.update([last := label] * any(line.text for line in entry.lines))
            yield entry


def _steps_back(part: PartFormat, field: str, label: Label) -> bool:
    """From a field of closed effects to a label that is no effect, and whose place is above them."""
    last = part.by_field.get(field)
    if not last or not isinstance(last.value, ProseEntries) or last.unlabelled:
        return False
    return not isinstance(label.value, ProseEntries) and label in part.table[: part.table.index(last)]


def _unread_stats(sheet: FoundPart, at: At) -> list[Finding]:
    """The lines that went to its notes with what look like its numbers, unless something was said of them."""
    numbers = {line.text: line.number for entry in sheet.entries for line in entry.lines}
    said, unread = {each.line for each in at.findings}, []
    for first_line, loose in at.loose:
        for text in loose.split("\n"):
            number, read = numbers.get(text, first_line), stats_of(sheet.part, text)
            is_read = read and any(numbers.get(each.text) for each in read.stats)
            left = read.rest if read and is_read else text
            if number not in said and looks_like_stats(sheet.part, left):
                unread.append(Finding("warning", number, _UNREAD(text=brief(left))))
    return unread


class _Reader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.names = vocabulary, Names()
        self.whole = At(self.names)
        """What has been found in all parts. Each tie stands after the id of the part that said it."""
        self.outside: dict[str, tuple[Any, ...]] = {}

    def run(self, root: FoundPart, chapters: tuple[Chapter, ...]) -> Reading:
        self._identify(root, Counter())
        self.headings = {each.source for each in root.walk() if each.parent and not each.part.stats}
        record = self._build(root)
        file = ScenarioFile(record, Book()) if self.vocabulary.mechanics else ScenarioFile(book=record)
        for field, path in OUTSIDE.items():
            file = write(file, path, self.outside[field])
        found = {each.id: each for each in root.walk() if each.id}
        for count in (tie for _, tie in self.whole.ties if isinstance(tie, Count)):
            for each in (found[count.part], *found[count.part].sheets[:1]):
                if each.part.stats:
                    file = write(file, ("sheets", each.id, "copies"), min(count.copies, _MOST_COPIES))
        self.whole.ties = [each for each in self.whole.ties if not isinstance(each[1], Count)]
        file = self.vocabulary.finish(file, self.whole)
        check_fields(file, "scenario")
        has_mechanics = any(each.part not in (HANDOUT, self.vocabulary.sheet) for each in root.children)
        for warning in self.vocabulary.warnings(file) if has_mechanics else ():
            about = found.get(warning.about.rpartition(":")[2])
            self.whole.findings.append(Finding("warning", about.line if about else 0, warning.text))
        links: dict[str, list[str]] = {}
        for *_, (kind, own) in parts_in(file):
            # What follows from the text as a whole counts as its first chapter's.
            chapter = found[own].source.chapter if own in found else chapters[0]
            links.setdefault(chapter.id, []).append(f"{kind}:{own}")
        linked = tuple(replace(each, parts=tuple(links.get(each.id, ()))) for each in chapters)
        findings = sorted(dict.fromkeys(self.whole.findings), key=lambda finding: finding.line)
        return Reading(with_chapters(file, linked), tuple(findings))

    def _identify(self, found: FoundPart, numbers: Counter[str]) -> None:
        """Names and ids come first, so that a link can point forwards."""
        named = (line.text for label, lines in found.entries if label.field == "name" for line in lines)
        if text := next(filter(None, named), ""):
            found.title = found.title._replace(name=text if (name := literal(text)) is None else name)
        found.title = found.title._replace(name=found.title.name[:LINE_LIMIT])
        if found.parent and (prefix := found.part.prefix):
            numbers[prefix] += 1
            found.id = f"{prefix}{numbers[prefix]}"
            own = Named(found.part.kind, found.id, found.title.name, found.parent.id)
            self.names.add(own, *self._aliases(found))
        counts = Counter((child.part, key(child.title.name)) for child in found.children)
        taken: Counter[PartFormat] = Counter()
        for child in found.children[:]:
            taken[child.part] += 1
            if taken[child.part] > LIST_LIMIT:
                found.children.remove(child)
                self.whole.warn(_TOO_MANY(what=word_of(child.part), limit=LIST_LIMIT))
                continue
            if counts[child.part, key(child.title.name)] > 1:
                self._tell_apart(child)
            self._identify(child, numbers)

    def _aliases(self, found: FoundPart) -> list[str]:
        """`調査項目③「地下室」` answers to `③` and to `調査項目③`."""
        heading = "" if found.part.stats else found.source.title
        counted = re.match(r"\W?(\D{2,8}?([0-9①-⑳]{1,2}|(?<![ -~])[A-Z](?![A-Za-z])))(?!\d)", fold(heading))
        return [*filter(None, [heading]), *(counted.groups() if counted else ())]

    def _tell_apart(self, found: FoundPart) -> None:
        """In `図書館（1階）` and `図書館（2階）` the brackets are part of the names."""
        name, marks, *_ = found.title
        if not marks or found.title.quoted or HIDING.search(fold(marks[0])) or FOR_GM.search(fold(marks[0])):
            return
        if not self._mark(found.part, marks[0], At(self.names)):
            found.title = found.title._replace(name=f"{name}（{marks[0]}）"[:LINE_LIMIT], marks=marks[1:])

    def _build(self, found: FoundPart) -> Any:
        part, name = found.part, found.title.name
        holder = found if part.children else found.parent
        at = At(self.names, scope=holder.id if holder else "", line=found.line)
        fields: Fields = {"id": found.id} if found.id else {}
        fields |= {"name": name} if part.has("name") else {}
        if found.title.copies and part.has("copies"):
            self._take(part, part.by_field["copies"], str(found.title.copies), fields, at)
        fields |= self._marks(part, found.title.marks, at)
        self._entries(found, fields, at)
        if part is self.vocabulary.sheet:
            at.findings += _unread_stats(found, at)
        end = next((lines[0].number for each, lines in found.entries if each.field == part.closed), inf)
        above = [line for number, loose in at.loose if number < end for line in loose.split("\n")]
        if part.has("hidden") and not part.stats and "hidden" not in fields:
            remarks = [*above, *(text for _, text in at.loose if HIDING.search(fold(text)))]
            if remark := next((each for each in remarks if WHEN_SHOWN.search(fold(each))), None):
                at.line, fields["hidden"] = found.line, True
                at.guess(_UNSURE(mark=brief(remark)))
        for label in part.table:
            lines = [unbulleted(line) for line in above if line and label.unlabelled and end < inf]
            if own_lines := [text for text in lines if goes_on(label, text, at)]:
                at.remarks = {
                    field: [
                        "\n".join(s for s in each.split("\n") if unbulleted(s) not in own_lines)
                        for each in said
                    ]
                    for field, said in at.remarks.items()
                }
                at.remarks.setdefault(label.field, []).extend(s for s in lines if s not in own_lines)
            for text in own_lines:
                self._take(part, label, text, fields, at)
            if label.gathers and isinstance(label.value, Links):
                prefixes = {target.kind: target.prefix for target in label.value.link.targets}
                named = fields.get(label.field, ())
                own = (prefixes.get(each.part.kind, "") + each.id for each in found.sheets if each.id)
                fields[label.field] = (*named, *(each for each in own if each not in named))[:LIST_LIMIT]
            if isinstance(label.value, Entries) and label.field in fields:
                fields[label.field] = _with_ids(fields[label.field])
        if found.parent or name:
            is_pc = (found.presets | fields).get("side") == "pc"
            what = PC_KIND if is_pc else word_of(part) if found.parent else _TITLE
            told = _FOUND(what=what, name=name) if name else what
            at.findings.append(Finding("understood", found.line, told))
        for field, child in part.children.items():
            built = tuple(self._build(each) for each in found.children if each.part is child)
            if field in OUTSIDE:
                self.outside[field] = built
            elif built:
                fields[field] = built[0] if part.holds_one(field) else built
        at.line, at.given = found.line, frozenset((*found.presets, *fields))
        at.ties += [Unsaid(found.line)] if part.checks and "hidden" not in fields else []
        record = part.build({**found.presets, **fields})
        record = part.finish(found.convert(record, at) if found.convert else record, at)
        self.whole.findings += at.findings
        self.whole.ties += [(found.id, tie) for tie in at.ties]
        if found.parent and part.has(NOTES):
            loose = (text for _, text in sorted(at.loose, key=lambda each: each[0]))
            notes = "\n".join(filter(None, (record.notes, *loose)))
            record = replace(record, notes=notes[:PARAGRAPH_LIMIT])
        return record

    def _entries(self, found: FoundPart, fields: Fields, at: At) -> None:
        part, field = found.part, ""
        for entry in _once_each(found.entries, part.closed * bool(part.prose), at):
            kept, label, text = len(at.loose), entry.label, _joined(entry.lines)
            if _steps_back(part, field, label) and (
                label.field in fields or is_limiting(f"{entry.lines[0].label} {text}")
            ):
                # `判定：回避` or `成功時：無傷` under a trap is the trap's.
                at.remarks.setdefault(field, []).append(text)
                if label.field == part.checks:
                    at.line = entry.lines[0].number
                    at.keep(f"{entry.lines[0].label}：{text}")
                    continue
            self._entry(part, entry, fields, at)
            beside = [text for _, text in at.loose[kept:]]
            if entry.label.field == NOTES:
                beside += filter(None, [remark_in(entry)])
            elif entry.label is not LOOSE or entry.lines[0].rule:
                field = entry.label.field
            at.remarks.setdefault(field, []).extend(beside)
        after = [each.next for each in (found.source, *found.source.above()) if each.next]
        following = (*found.source.children, *after[:1])
        loose = (each for each in following if not each.is_taken and each not in self.headings)
        titles = [each.title for each in loose if _A_PROVISO.search(each.title)]
        at.remarks.setdefault(field, []).extend(titles)

    def _marks(self, part: PartFormat, marks: Iterable[str], at: At) -> Fields:
        fields: Fields = {}
        for mark in marks:
            unread = []
            for piece in pieces_of(mark):
                if heard := self._mark(part, piece, at):
                    fields |= heard[0]
                else:
                    unread.append(piece)
            if unread:
                at.keep(f"（{mark}）")
            is_harmless = all(_HARMLESS.fullmatch(fold(each)) and not HIDING.search(each) for each in unread)
            if not is_harmless and part.has("hidden") and not part.stats:
                at.guess(_UNSURE(mark=mark))
                fields["hidden"] = True
        return fields

    def _mark(self, part: PartFormat, text: str, at: At) -> list[Fields]:
        """A fault is told even if a phrase that is understood only in part then takes the words."""
        for phrases in ([each for each in part.phrases if not each.keep], part.phrases):
            try:
                if heard := hear(part, phrases, text, at):
                    return heard
            except Error as error:
                at.warn(error.text)
        return []

    def _entry(self, part: PartFormat, entry: LabelledLines, fields: Fields, at: At) -> None:
        label, lines = entry.label, [line for line in entry.lines if not line.blank]
        at.line = (lines or entry.lines)[0].number
        if label is LOOSE or label.field == "name":
            if told := entry.lines if label is LOOSE else lines[1:]:
                at.keep(_joined(told))
        elif is_prose(label):
            whole = "\n".join(filter(None, (fields.get(label.field), _joined(entry.lines))))
            if len(whole) > PARAGRAPH_LIMIT and label.field != NOTES:
                at.warn(_CUT)
            fields |= {**label.sets, label.field: whole[:PARAGRAPH_LIMIT]}
        elif entry.lines[0].listed and isinstance(label.value, WordedEntries):
            at.line = entry.lines[0].number
            text = "\n".join(line.listed[1] for line in entry.lines if line.listed)
            listed = label.value.reader.in_scenario(text, at)
            fields[label.field] = (*fields.get(label.field, ()), *listed)[:LIST_LIMIT]
        elif not lines:
            fields |= label.sets
            if label.field and isinstance(get(part.blank, label.field), bool):
                fields[label.field] = True
        else:
            self._lines(part, label, entry.lines, fields, at)

    def _lines(self, part: PartFormat, label: Label, lines: list[Line], fields: Fields, at: At) -> None:
        """A list goes on over what stands directly under a bare label, and over what it understands."""
        is_list = not label.value or label.value.extent == "list"
        is_under, taken = lines[0].blank, 0
        for index, line in enumerate(lines):
            if line.blank:
                is_under = is_under and not taken
                continue
            at.line = line.number
            text = line.text if line.verbatim or not index else unbulleted(line.text)
            if taken and not (is_list and (is_under or goes_on(label, text, at))):
                at.keep(_joined(lines[index:]))
                return
            self._take(part, label, text, fields, at)
            taken += 1

    def _take(self, part: PartFormat, label: Label, text: str, fields: Fields, at: At) -> None:
        if is_none(text) and (not label.field or isinstance(get(part.blank, label.field), tuple)):
            fields |= {label.field: fields.get(label.field, ())} if label.field else {}
            return
        trial, written = at.trial(), f"{first(label.words, 'ja' if not text.isascii() else 'en')}：{text}"
        if part.stats and type(label.value) is Number and label.field in part.stats:
            text, assumed = as_number(text)
            if assumed:
                trial.guess(assumed)
                trial.keep(written)
        try:
            found = read_label(part, label, text, trial)
        except Error as error:
            at.warn(_FAULT(label=word_of(label), cause=error.text))
            at.keep(written)
            found = dict(label.sets)
        else:
            at.accept(trial)
        for path, value in found.items():
            if isinstance(value, tuple):
                fields[path] = (*fields.get(path, ()), *value)[:LIST_LIMIT]
            elif fields.setdefault(path, value) != value:
                at.warn(_TWICE(label=word_of(label)))
                at.keep(written)


def _with_ids(records: tuple[Any, ...]) -> tuple[Any, ...]:
    """An entry's id need only differ from its neighbours'."""
    if not all(isinstance(each, Identified) for each in records):
        return records
    last, found = last_numbers(each.id for each in records), dict[str, Any]()
    for each in records:
        if not (own := each.id) or own in found:
            last[each.id_prefix] += 1
            own = f"{each.id_prefix}{last[each.id_prefix]}"
        found[own] = replace(each, id=own)
    return tuple(found.values())

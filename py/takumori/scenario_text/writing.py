"""A scenario as text: its document, and then the parts that were made in forms, with one label for each field.

Whatever would not read back as it stands is written as a JSON string, or on a line that begins with a backslash.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import walk
from takumori.base.text import Language, Text
from takumori.engine.book import ScenarioFile
from takumori.engine.edits import read
from takumori.saves.codec import encode
from takumori.scenario.document import source_of
from takumori.scenario.parts import parts_in, with_chapters
from takumori.scenario_text.book import ENEMY_WORDS, NPC_WORDS, OUTSIDE, PC_WORDS
from takumori.scenario_text.context import At, Named, Names
from takumori.scenario_text.headings import lexicon_of, title_of
from takumori.scenario_text.inline import read_label
from takumori.scenario_text.labels import LOOSE, by_label, is_limiting, is_prose
from takumori.scenario_text.lines import is_short, labelled, lines_of, tidy
from takumori.scenario_text.stat_lines import stat_line
from takumori.scenario_text.stat_rows import sheet_entries
from takumori.scenario_text.values import Link, Links, Number
from takumori.scenario_text.vocabulary import NOTES, Entries, Label, PartFormat, Vocabulary, get
from takumori.scenario_text.words import exact, first, fold, key, quote

_SENTENCE = re.compile(r"(?:[^\W\d_①-⑳]|「).*[。.!?！？」]")
_SIGNS = re.compile(r'/(?!\d)|[:、,;"()「」『』〈〉《》【】\[\]“”<>]')
_HIDDEN, _SHOWN = Text("（非公開）", " (hidden)"), Text("（公開）", " (shown)")
_SIDE_WORDS = {"pc": PC_WORDS, "ally": NPC_WORDS, "enemy": ENEMY_WORDS}


def write_text(file: ScenarioFile, vocabulary: Vocabulary, language: Language = "ja") -> str:
    writer, text = _Writer(file, vocabulary, language), source_of(file.book.chapters)
    head = "" if writer.has_document else "\n".join(writer.section(writer.root, writer.record, "# "))
    more = "\n".join(writer.children(writer.root, writer.record, 2))
    if not head and not more:
        return text
    return "\n\n".join(filter(None, (each.strip("\n") for each in (head, text, more)))) + "\n"


class _Writer:
    def __init__(self, file: ScenarioFile, vocabulary: Vocabulary, language: Language) -> None:
        self.file, self.lexicon, self.at = file, lexicon_of(vocabulary), At(Names(), language)
        self.root, self.editions = self.lexicon.root, vocabulary.editions
        self.record = (file.mechanics or self.root.blank) if vocabulary.mechanics else file.book
        self.has_document = any(each.depth for each in file.book.chapters)
        self.in_document = {link for each in file.book.chapters for link in each.parts}
        for (*holders, _), part in parts_in(with_chapters(file, ())).items():
            self.at.names.add(Named(type(part), part.id, part.name, holders[-1].id if holders else ""))

    def children(self, part: PartFormat, record: Any, depth: int) -> Iterator[str]:
        for field, inner in part.children.items():
            held = read(self.file, OUTSIDE[field]) if field in OUTSIDE else get(record, field)
            for each in held if isinstance(held, tuple) else [held] * (held != inner.blank):
                link = inner.prefix and f"{inner.prefix}:{each.id}"
                is_there = link in self.in_document if link else self.has_document
                if not is_there:
                    self.at.scope = getattr(each if inner.children else record, "id", "")
                    yield from self.section(inner, each, f"\n{'#' * depth} {self._word(inner, each)}")
                yield from self.children(inner, each, depth + (not is_there))

    def _word(self, part: PartFormat, record: Any) -> str:
        """The first that no other part has taken, and a colon if a name is to follow."""
        own = _SIDE_WORDS[record.side] if part.stats else part.words
        words = self.at.pick(f"{own.ja}|シート", f"{own.en}|Sheets").split("|")
        word = next(each for each in words if self.lexicon.by_word[key(each)] is part)
        return word + self.at.pick("：", ": ") * part.has("name")

    def section(self, part: PartFormat, record: Any, heading: str) -> Iterator[str]:
        said, record = {"id", "hidden"}, part.abridged(record)
        if part.has("name"):
            name = quote(record.name, self.at.language)
            fits = is_short(name) and name == tidy(name) and title_of(name).name == record.name
            heading += name if fits else exact("")
            said |= {"name"} if fits else set()
        # An item that says nothing would be hidden by whatever reveals it.
        if getattr(record, "hidden", False) or part.checks:
            heading += (_HIDDEN if record.hidden else _SHOWN).render(self.at.language)
        yield heading
        if stats := dict(self._stats(part, record)):
            yield " ".join(stats.values())
        if self.editions and (statement := self.editions.statement(record)):
            yield statement.render(self.at.language)
        for label in _labels(part, record, {*said, *stats}):
            yield from self._field(part, label, record)

    def _stats(self, part: PartFormat, record: Any) -> Iterator[tuple[str, str]]:
        """A stat block gives the numbers that are as on a blank sheet too."""
        for label in map(part.by_field.__getitem__, part.stats):
            value = get(record, label.field)
            if isinstance(label.value, Number) and not label.minor and value is not None and value >= 0:
                yield label.field, f"{first(label.words, self.at.language)}{self.at.pick('', ' ')}{value}"

    def _field(self, part: PartFormat, label: Label, record: Any) -> Iterator[str]:
        """On the label's line, or else under it."""
        if is_prose(label):
            lines = get(record, label.field).split("\n")
        elif isinstance(label.value, Entries):
            lines = [self._entry(part, label, each, record) for each in get(record, label.field)]
        else:
            lines = [self._value(part, label, record)]
        lines = lines or [self.at.pick("なし", "none")]
        if len(lines) == 1 and self._gives(part, label, lines[0], self._pair(label, lines[0])):
            yield self._pair(label, lines[0])
            return
        yield (bare := self._pair(label, ""))
        for at, text in enumerate(lines):
            line = text if is_prose(label) else self.at.pick("・", "- ") + text
            is_gap = not text and 0 < at < len(lines) - 1 and lines[at - 1]
            is_odd = self.lexicon.numbered(text) or (is_prose(label) and not _SENTENCE.fullmatch(text))
            if is_gap or (not is_odd and not labelled(line) and self._gives(part, label, text, bare, line)):
                yield line
            else:
                is_exact = text.startswith('"') or text != text.strip() or not text.isprintable()
                yield f"\\{exact(text) if is_exact else text}"

    def _gives(self, part: PartFormat, label: Label, text: str, *written: str) -> bool:
        """Whether the reader would find just this text in these lines, and no other label, remark or stat."""
        lines = lines_of("\n".join(written))
        found = sheet_entries(part, lines) if part.stats else by_label(part, lines, LOOSE)
        given = [(each.label, line.text) for each in found for line in each.lines if line.text]
        is_same = given in ([(label, text)], [(label, written[-1])])
        if label.field == NOTES and is_limiting(text):  # It would qualify the effects above it.
            return False
        is_block = label.field not in part.stats and stat_line(self.lexicon.sheet, text).majors
        return is_same and not is_block and text.replace("\u3000", "").isprintable()

    def _pair(self, label: Label, text: str) -> str:
        return f"{first(label.words, self.at.language)}{self.at.pick('：', ': ')}{text}".rstrip()

    def _value(self, part: PartFormat, label: Label, record: Any, *, in_brackets: bool = False) -> str:
        kind, value = part.value(label.field), get(record, label.field)
        if isinstance(kind, Entries):
            return self.at.listed(self._entry(part, label, each, record) for each in value)
        text = kind.write(value, self.at)
        ends_brackets = in_brackets and isinstance(value, str | tuple) and _SIGNS.search(fold(text))
        is_plain = text and text == tidy(text) and text.isprintable() and not ends_brackets
        if isinstance(kind, Link | Links) or (is_plain and self._read(part, label, text) == value):
            return text
        if isinstance(value, tuple) and kind.extent == "list":
            return self.at.listed(map(exact, value))
        return exact(encode(value))

    def _read(self, part: PartFormat, label: Label, text: str) -> Any:
        """What the label's field would be, or None if the text would say anything else as well."""
        with suppress(Error):
            fields = read_label(part, label, text, trial := self.at.trial())
            if trial.quiet and len(fields) == 1:
                return fields.get(label.field)
        return None

    def _entry(self, holder: PartFormat, label: Label, record: Any, owner: Any) -> str:
        """`「牙」（攻撃力：3）`, or with its kind's word in place of a name. An id is written only if something links to it."""
        entries = label.value
        assert isinstance(entries, Entries)
        part = {each.kind: each for each in (*entries.parts, entries.otherwise) if each}[type(record)]
        if part is entries.otherwise:
            return exact(get(record, part.prose))
        own = getattr(record, "id", "")
        is_linked = own and sum(each.value == own for each in walk(owner)) > 1

        brief = part.abridged(record)

        def written(lead: str, *said: str) -> str:
            labels = _labels(part, brief, {*said} if is_linked else {*said, "id"})
            pairs = (self._pair(each, self._value(part, each, brief, in_brackets=True)) for each in labels)
            more = self.at.pick("／", "; ").join(pairs)
            return self.at.pick(f"{lead}（{more}）", f"{lead} ({more})") if more else lead

        if part.has("name") and not part.words.ja:
            text = written(quote(record.name, self.at.language), "name")
            found = self._read(holder, label, text) or ()
            if [{**vars(each), "id": ""} for each in found] == [{**vars(record), "id": ""}]:
                return text
        return written(first(part.entry_words, self.at.language))


def _labels(part: PartFormat, record: Any, said: set[str]) -> Iterator[Label]:
    """Of the fields that differ from a blank's, or are always written. A PC's are read onto a blank PC."""
    blanks = [part.blank, *[part.kind()] * getattr(record, "is_pc", False)]
    for label in part.table:
        is_due = label.field and label.field not in said and label is part.by_field[label.field]
        if is_due and (label.always or any(get(record, label.field) != get(b, label.field) for b in blanks)):
            yield label

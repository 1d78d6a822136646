"""A scenario as text: its document, and then the parts that were made in forms, written so that they read back."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Language
from takumori.engine.book import ScenarioFile
from takumori.engine.edits import read
from takumori.scenario.document import source_of
from takumori.scenario_text.book import ENEMY_WORDS, NPC_WORDS, OUTSIDE
from takumori.scenario_text.context import At, Named, Names
from takumori.scenario_text.headings import HIDING, Title, lexicon_of, pieces_of, title_of
from takumori.scenario_text.inline import pair, reads_back, unsaid, write_stat, write_value
from takumori.scenario_text.labels import cut, interruption, label_at_start
from takumori.scenario_text.lines import is_rule, is_short, labelled, tidy
from takumori.scenario_text.phrases import hear, holds, say
from takumori.scenario_text.stat_lines import stat_line
from takumori.scenario_text.vocabulary import Child, Entries, Label, PartFormat, Vocabulary, get
from takumori.scenario_text.words import exact, fold, key, quote

_NAME = re.compile(r"[^\W_](?:[^\W_]| (?! ))*(?<! )")
_PROSE = re.compile(r"(?:[^\W\d_①-⑳]|「)[^|\t]*[。.!?！？」]")


def write_text(file: ScenarioFile, vocabulary: Vocabulary, language: Language = "ja") -> str:
    writer, text = _Writer(file, vocabulary, language), source_of(file.book.chapters)
    head, more = (
        ([] if writer.has_document else [*writer.head()]),
        [*writer.children(writer.root, writer.record, 2)],
    )
    if not head and not more:
        return text
    return (
        "\n\n".join(filter(None, (each.strip("\n") for each in ("\n".join(head), text, "\n".join(more)))))
        + "\n"
    )


class _Writer:
    def __init__(self, file: ScenarioFile, vocabulary: Vocabulary, language: Language) -> None:
        self.file, self.language = file, language
        self.lexicon = lexicon_of(vocabulary)
        self.root = self.lexicon.root
        self.record = (file.mechanics or self.root.blank) if vocabulary.mechanics else file.book
        self.has_document = any(each.depth for each in file.book.chapters)
        self.in_document = {link for each in file.book.chapters for link in each.parts}
        self.names = Names()
        self._index(self.root, self.record)

    def _held(self, part: PartFormat, record: Any, child: Child) -> tuple[Any, ...]:
        if child.field in OUTSIDE:
            return tuple(read(self.file, OUTSIDE[child.field]))
        held = get(record, child.field)
        return held if isinstance(held, tuple) else (held,) * (held != child.part.blank)

    def _index(self, part: PartFormat, record: Any) -> None:
        for child in part.children:
            for each in self._held(part, record, child):
                if child.part.prefix:
                    self.names.add(Named(child.part.kind, each.id, each.name, getattr(record, "id", "")))
                self._index(child.part, each)

    def head(self) -> Iterator[str]:
        at, name = At(self.names, self.language), self.record.name
        is_plain = self._is_plain(name) and not self.root.label(name)
        yield f"# {name}" if is_plain else pair(self.root.by_field["name"], exact(name), at)
        if replace(self.record, name="") != self.root.blank and self.record is not self.file.book:
            yield from self._body(self.root, self.record, {"name"}, at)

    def _is_plain(self, name: str) -> bool:
        """Whether it is read as just that without quotes."""
        return bool(
            _NAME.fullmatch(name)
            and len(name) <= 40
            and name == tidy(name)
            and self.lexicon.title(name) == title_of(name, True) == Title(name)
            and title_of(f"{name}×2", True).name == name
            and not HIDING.search(fold(name))
            and not stat_line(self.lexicon.sheet, name).stats
        )

    def _word(self, part: PartFormat, record: Any) -> str:
        words = part.words
        if part.has("side"):
            own = NPC_WORDS if record.side == "ally" else ENEMY_WORDS
            words = own._replace(ja=f"{own.ja}|シート", en=f"{own.en}|Sheets")
        return self.lexicon.word_for(part, words.render(self.language))

    def children(self, part: PartFormat, record: Any, depth: int) -> Iterator[str]:
        for child in part.children:
            inner = child.part
            for each in self._held(part, record, child):
                is_there = (
                    f"{inner.prefix}:{each.id}" in self.in_document if inner.prefix else self.has_document
                )
                if not is_there:
                    at = At(self.names, self.language, getattr(each if inner.children else record, "id", ""))
                    yield from self._section(inner, each, record, depth, at)
                yield from self.children(inner, each, depth + (not is_there))

    def _section(self, part: PartFormat, record: Any, owner: Any, depth: int, at: At) -> Iterator[str]:
        word, (marks, said) = self._word(part, record), self._marks(part, record, at)
        if part.has("side") and key(word) in map(key, NPC_WORDS.render(self.language).split("|")):
            said.add("side")
        if part.has("copies") and record.copies > 1:
            marks = at.pick("×", " ×") + str(record.copies) + marks
            said.add("copies")
        if part.has("name"):
            name = record.name if self._is_plain(record.name) else quote(record.name, self.language)
            is_said = is_short(name) and name == tidy(name) and title_of(name).name == record.name
            word += at.pick("：", ": ") + (name if is_said else exact(""))
            said |= {"name"} if is_said else set()
        yield from ("", f"{'#' * depth} {word}{marks}")
        for path in part.implied(record, owner):
            yield from self._label(part, part.by_field[path], record, at)
        yield from self._body(part, record, said, at)

    def _marks(self, part: PartFormat, record: Any, at: At) -> tuple[str, set[str]]:
        """What the brackets after the name can say, and the fields that they cover."""
        marks: list[str] = []
        said: set[str] = set()
        for phrase in part.phrases:
            text = say(part, phrase, record, at)
            if text and pieces_of(text) == [text] and title_of(f"x({text})").marks == (text,):
                with suppress(Error):
                    heard = hear(part, part.phrases, text, trial := at.trial())
                    fresh = {label.field for label in unsaid(part, record, said) if not label.sign}
                    if len(heard) == 1 and trial.quiet and holds(record, heard[0]) and fresh & {*heard[0]}:
                        marks.append(text)
                        said |= {*heard[0]}
        return at.pick("（{}）", " ({})").format(at.pick("／", "; ").join(marks)) if marks else "", said

    # Labels

    def _body(self, part: PartFormat, record: Any, said: set[str], at: At) -> Iterator[str]:
        said = said | {"id"}
        yield from self._stat_line(part, record, said, at)
        for label in part.table:
            for phrase in label.phrases:
                text = say(part, phrase, record, at)
                if text and [*cut(part, label, text)] == [(label, text)]:
                    fields = {*reads_back(part, label, text, record, at)}
                    lists = {path for path in fields if isinstance(get(record, path), tuple)}
                    if fields & {each.field for each in unsaid(part, record, said)} and not lists & said:
                        said |= fields
                        yield pair(label, text, at)
            is_own = label.field not in said and label is part.by_field[label.field] and label.field
            if is_own and (label.always or get(record, label.field) != get(part.blank, label.field)):
                said.add(label.field)
                yield from self._label(part, label, record, at)

    def _stat_line(self, part: PartFormat, record: Any, said: set[str], at: At) -> Iterator[str]:
        """A stat block gives the numbers that are as on a blank sheet too."""
        labels = []
        for label in map(part.by_field.__getitem__, part.stats):
            unset = (None, "", get(part.blank, label.field)) if label.minor else (None, "")
            if not isinstance(label.value, Entries) and get(record, label.field) not in unset:
                block = stat_line(part, write_stat(part, label, record, at))
                is_same = [each for each, _ in block.stats] == [label] and not block.lead and not block.rest
                if is_same and reads_back(part, label, block.stats[0][1], record, at):
                    labels.append(label)
        if labels:
            said |= {label.field for label in labels}
            yield " ".join(write_stat(part, label, record, at) for label in labels)

    def _label(self, part: PartFormat, label: Label, record: Any, at: At) -> Iterator[str]:
        if part.value(label.field).extent == "paragraph":
            lines = [*self._paragraph(part, label, get(record, label.field))]
            is_inline = len(lines) == 1 and not lines[0].startswith("\\")
            yield from [pair(label, lines[0], at)] if is_inline else [pair(label, "", at), *lines]
            return
        lines = write_value(part, label, record, at)
        if len(lines) == 1 and [*cut(part, label, lines[0])] == [(label, lines[0])]:
            yield pair(label, lines[0], at)
        else:
            yield pair(label, "", at)
            for line in lines:
                entry = at.pick("・", "- ") + line
                is_cut = any([*cut(part, label, each)] != [(label, each)] for each in (line, entry))
                is_odd = is_cut or is_rule(entry) or label_at_start(part, line)
                yield f"\\{exact(line) if line.startswith(chr(34)) else line}" if is_odd else entry

    def _paragraph(self, part: PartFormat, label: Label, text: str) -> Iterator[str]:
        lines = text.split("\n")
        for index, line in enumerate(lines):
            if not line:
                yield "" if 0 < index < len(lines) - 1 and lines[index - 1] else "\\"
            elif line != line.strip() or not line.replace("\u3000", "").isprintable():
                yield f"\\{exact(line)}"
            elif self._is_odd(part, label, line):
                yield f"\\{exact(line) if line.startswith(chr(34)) else line}"
            else:
                yield line

    def _is_odd(self, part: PartFormat, label: Label, line: str) -> bool:
        """Only a plain sentence is sure to be read as one."""
        return bool(
            not _PROSE.fullmatch(line)
            or line != tidy(line)
            or labelled(line)
            or self.lexicon.numbered(line)
            or label_at_start(part, line)
            or interruption(part, label, line)
            or stat_line(self.lexicon.sheet, line).stats
            or [*cut(part, label, line)] != [(label, line)]
        )

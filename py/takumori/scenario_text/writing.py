"""A scenario as text that reads back the same. Prose that looks like anything else is written after a backslash."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Language
from takumori.engine.book import ScenarioFile
from takumori.engine.edits import read
from takumori.scenario_text.book import CHAPTER, ENEMY_WORDS, NPC_WORDS, OUTSIDE, root_of
from takumori.scenario_text.context import At, Named, Names
from takumori.scenario_text.headings import (
    Title,
    cut,
    is_for_gm,
    label_at_start,
    lexicon_of,
    pieces_of,
    title_of,
)
from takumori.scenario_text.inline import pair, reads_back, unsaid, write_stat, write_value
from takumori.scenario_text.layout import could_be_heading, is_numbered, sign_after_label, wrap_width
from takumori.scenario_text.lines import heading, is_aside, is_rule, is_short, labelled, tidy
from takumori.scenario_text.phrases import hear, holds, say, stat_block
from takumori.scenario_text.vocabulary import Child, Entries, Label, PartFormat, Vocabulary, get
from takumori.scenario_text.words import exact, key, quote

_MARKS = "◆■▼●◎"


def write_text(file: ScenarioFile, vocabulary: Vocabulary, language: Language = "ja") -> str:
    writer = _Writer(file, vocabulary, language)
    lines = [*writer.lines()]
    if wrap_width(line for line in lines if not line.startswith("\\") and not heading(line)):
        writer.seems_wrapped = True
        lines = [*writer.lines()]
    return "\n".join(lines).strip("\n") + "\n"


class _Writer:
    def __init__(self, file: ScenarioFile, vocabulary: Vocabulary, language: Language) -> None:
        self.file, self.language = file, language
        self.root = root_of(vocabulary)
        self.lexicon = lexicon_of(self.root)
        self.record = (file.mechanics or self.root.blank) if vocabulary.mechanics else file.book
        self.names = Names()
        self.seems_wrapped = False
        """Then every line of prose is written as it stands, or the reader would join them."""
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

    def lines(self) -> Iterator[str]:
        at, name = At(self.names, self.language), self.record.name
        is_plain = self._is_plain(name) and not self._is_odd(self.root, None, name)
        if is_plain:
            yield at.pick("", "# ") + name
        body = [*self._body(self.root, self.record, {"name"} if is_plain else set(), at)]
        # With no title, the first heading would be taken for one.
        yield from body if name else [pair(self.root.by_field["name"], exact(""), at), *body]
        yield from self._children(self.root, self.record, 0)

    # Headings

    def _heading(self, depth: int, text: str) -> Iterator[str]:
        yield ""
        yield f"{_MARKS[depth]}{text}" if self.language == "ja" else f"{'#' * (depth + 2)} {text}"

    def _is_plain(self, name: str, part: PartFormat | None = None) -> bool:
        """Whether a heading of this name alone is read as just that."""
        return (
            is_short(name)
            and len(name) <= 40
            and name.isprintable()
            and name == tidy(name)
            and all(heading(mark + name) == (mark, name) for mark in _MARKS)
            and heading(f"## {name}") == ("##", name)
            and self.lexicon.title(name) == title_of(name, True) == Title(name)
            and title_of(f"{name}×2", True).name == name
            and not (
                self._is_label_at_top(name) if part is CHAPTER else key(name) in self.lexicon.label_words
            )
            and not labelled(name)
            and "※" not in name
            and (part is CHAPTER or not is_for_gm(name))
            and not self.lexicon.resumed(name, "")
        )

    def _is_label_at_top(self, name: str) -> bool:
        signs = (label.sign for part in self.lexicon.parts if (label := part.label(name)))
        return bool(self.root.label(name)) or any(signs)

    def _word(self, part: PartFormat, record: Any) -> str:
        words = part.words
        if part.has("side"):
            own = NPC_WORDS if record.side == "ally" else ENEMY_WORDS
            words = own._replace(ja=f"{own.ja}|シート", en=f"{own.en}|Sheets")
        return self.lexicon.word_for(part, words.render(self.language))

    def _children(self, part: PartFormat, record: Any, depth: int) -> Iterator[str]:
        """The GM's chapters come first, as a scenario's background does."""
        for child in sorted(part.children, key=lambda child: child.part is not CHAPTER):
            inner = child.part
            is_grouped = not (
                depth
                or inner is CHAPTER
                or part.holds_one(child)
                or any(each.usual for each in inner.children)
            )
            for word, run in groupby(self._held(part, record, child), lambda each: self._word(inner, each)):  # noqa: B023
                if is_grouped:
                    yield from self._heading(depth, word)
                for each in run:
                    at = At(self.names, self.language, getattr(each if inner.children else record, "id", ""))
                    yield from self._section(child, each, record, word, depth + is_grouped, is_grouped, at)

    def _section(
        self, child: Child, record: Any, owner: Any, word: str, depth: int, is_grouped: bool, at: At
    ) -> Iterator[str]:
        part, name = child.part, getattr(record, "name", "")
        marks, said = self._marks(part, record, at)
        if part.has("side") and key(word) in map(key, NPC_WORDS.render(self.language).split("|")):
            said.add("side")
        if part.has("copies") and record.copies > 1:
            marks = at.pick("×", " ×") + str(record.copies) + marks
            said.add("copies")
        denials = [
            line
            for path in part.implied(record, owner)
            for line in self._label(part, part.by_field[path], record, at)
        ]
        body = [*denials, *self._body(part, record, {"name", *said}, at)]
        is_signed = any((start := label_at_start(part, line)) and start[0].sign for line in body)
        is_known = is_grouped or (child.usual and is_signed) or (part is CHAPTER and body)
        colon = at.pick("：", ": ")
        if not part.has("name") or (name == word and any(each.usual for each in part.children)):
            text = word
        elif self._is_plain(name, part) and self.lexicon.opened_by(name) in (
            None,
            part if is_known else None,
        ):
            text = name if is_known else f"{word}{colon}{name}"
        else:
            text = f"{word}{colon}{quote(name, self.language)}"
        if heading(f"■{text}{marks}") != ("■", text + marks):
            text, marks = f"{word}{colon}{exact('')}", ""
            body = [*denials, *self._body(part, record, said & {"side"}, at)]
        yield from self._heading(depth, text + marks)
        yield from body
        yield from self._children(part, record, depth + 1)

    def _marks(self, part: PartFormat, record: Any, at: At) -> tuple[str, set[str]]:
        """What the brackets after the name can say, and the fields that they cover."""
        marks: list[str] = []
        said: set[str] = set()
        for phrase in part.phrases:
            text = say(part, phrase, record, at)
            if text and pieces_of(text) == [text] and title_of(f"x({text})").marks == (text,):
                with suppress(Error):
                    heard = hear(part, part.phrases, text, trial := at.trial())
                    fresh = {label.field for label in unsaid(part, record, said)}
                    if len(heard) == 1 and trial.quiet and holds(record, heard[0]) and fresh & {*heard[0]}:
                        marks.append(text)
                        said |= {*heard[0]}
        return at.pick("（{}）", " ({})").format(at.pick("／", "; ").join(marks)) if marks else "", said

    # Labels

    def _body(self, part: PartFormat, record: Any, said: set[str], at: At) -> Iterator[str]:
        if part is CHAPTER and "name" in said:
            yield from self._paragraph(part, part.by_field["text"], record.text) if record.text else ()
            return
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
                block = stat_block(part, write_stat(part, label, record, at))
                is_same = [each for each, _ in block.stats] == [label] and not block.lead and not block.rest
                if is_same and reads_back(part, label, block.stats[0][1], record, at):
                    labels.append(label)
        if any(get(record, label.field) != get(part.blank, label.field) for label in labels):
            said |= {label.field for label in labels}
            yield " ".join(write_stat(part, label, record, at) for label in labels)

    def _label(self, part: PartFormat, label: Label, record: Any, at: At) -> Iterator[str]:
        if part.value(label.field).extent == "paragraph":
            lines = [*self._paragraph(part, label, get(record, label.field))]
            is_inline = len(lines) == 1 and not lines[0].startswith(("\\", '"'))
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
            elif self.seems_wrapped or self._is_odd(part, label, line):
                yield f"\\{exact(line) if line.startswith(chr(34)) else line}"
            else:
                yield line

    def _is_odd(self, part: PartFormat, label: Label | None, line: str) -> bool:
        """Whether a line of prose would be read as anything else."""
        word, is_notes = labelled(line), label is not None and label.field == part.notes
        return bool(
            line != tidy(line)
            or re.match(r"[\\|]", line)
            or is_rule(line)
            or heading(line)
            or could_be_heading(line, self.lexicon)
            or (is_numbered(line) and not is_notes)
            or self.lexicon.opened_by(line)
            or label_at_start(part, line)
            or sign_after_label(line, self.lexicon)
            or (
                word
                and (
                    not (is_notes or self.lexicon.is_speech(*word))
                    or key(word[0]) in self.lexicon.label_words
                )
            )
            or (is_aside(line) and not is_notes)
            or any(stat_block(sheet, line).stats for sheet in self.lexicon.counted)
            or [*cut(part, label, line)] != [(label, line)]
        )

"""A sheet's assets, skills or items in a scenario: in a list's own words, or field by field as an export writes them."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.saves.codec import check_fields, decode, encode
from takumori.scenario_text.context import At, Names
from takumori.scenario_text.inline import ATTRIBUTES, attributes_in, goes_on, read_entries
from takumori.scenario_text.lines import labelled
from takumori.scenario_text.listing import NUMBERS_READ, ListReader
from takumori.scenario_text.stat_lines import stat_line
from takumori.scenario_text.values import FORMULA, Choice, Value
from takumori.scenario_text.vocabulary import Entries, Label, PartFormat, ProseEntries
from takumori.scenario_text.words import (
    any_of,
    bracketed,
    fold,
    key,
    literal,
    mask,
    spellings,
    split,
    unquote,
)

_AS_TOLD = -1
"""For `reviewed`, while a record is written or read: its clauses are what its text gives."""
_OF_A_LIST = ("timing", "level", "cost", "target", "range", "count", "text")
_IN_WORDS = re.compile(r"[:。/+]")
"""Without these, a line is only names, such as `牙 LV2、爪`."""
_BARE_CHOICE = re.compile(r"(?:タイミング|対象|射程)[^ :]|(?:Timing|Target|Range) [A-Z]")
_EFFECT = re.compile(r"(?:効果|解説|effect|description) ?:|$", re.I)


class _Reviewed(Choice):
    """One of its options, or else the checksum of the text that was last read."""

    def read(self, text: str, at: At) -> Any:
        return int(text if re.fullmatch("[0-9]{1,10}", text) else super().read(text, at))

    def write(self, value: Any, at: At) -> str:
        return super().write(str(value), at) if str(value) in self.options else str(value)


_READINGS = _Reviewed({str(_AS_TOLD): Text("文章のとおり", "as its text says"), "0": Text("なし", "none")})
REVIEWED = Label("reviewed", Text("読み取り", "Reading"), _READINGS)
ENTRY_LABELS = (Label("clauses", Text("数値", "Numbers")), REVIEWED)


def abridged(record: Any, reread: Callable[[Any], Any]) -> Any:
    """Without the clauses that its text would give again."""
    bare = replace(record, clauses=(), covered=(), reviewed=_AS_TOLD)
    return bare if reread(bare) == record else record


def unabridged(record: Any, reread: Callable[[Any], Any]) -> Any:
    return reread(record) if record.reviewed == _AS_TOLD else record


class WordedEntries(ProseEntries):
    def __init__(
        self,
        part: PartFormat,
        reader: ListReader[Any],
        former: Mapping[str, tuple[Text, Value]],
        migrate: Callable[[Any], Any],
        *,
        is_pasted: bool = True,
    ) -> None:
        """`former` are the flat numbers that a release exported, which the game's `migrate` makes clauses of.

        Unless it `is_pasted` on a sheet too, only each entry's text goes through the `reader`.
        """
        super().__init__(part)
        self.reader, self.migrate, self.is_pasted, self.plain = reader, migrate, is_pasted, Entries(part)
        self.former = {
            key(word): (name, value)
            for name, (words, value) in former.items()
            for word in (name, *spellings(words))
        }
        words = any_of([word for each, _ in former.values() for word in spellings(each)])
        self._former_stat = re.compile(rf" ({words}) ?:? ?({FORMULA})(?![^ ])", re.I)

    def knows(self, text: str, at: At) -> bool:
        return self.is_written(text) or goes_on(Label("", value=self.plain), text, at)

    def is_written(self, text: str) -> bool:
        """Whether the line is as an export has it, `「牙」（効果：…）`, or gives a field that a pasted list could not."""
        part, (rest, old) = self.parts[0], self._apart(text)
        lead, attributes = attributes_in(part, rest)
        head = lead[: _effect_at(lead)]
        block, trial = stat_line(part, head), At(Names())
        is_quoted = text.startswith(("「", '"', *spellings(part.entry_words)))
        # An export leaves out the usual timing.
        is_exported = is_quoted and head == lead and (part.label("タイミング"), "メジャー") not in attributes
        is_exported &= bool(attributes) or unquote(block.lead) is not None
        is_own = any(each.field not in _OF_A_LIST for each, _ in (*attributes, *block.stats))
        if not (is_own or is_exported or old or (block.stats and _BARE_CHOICE.search(mask(head)))):
            return False
        is_whole = not (block.rest or block.tail) and not re.search("[:。]|/.*/", mask(block.lead))
        return is_whole and len(read_entries(self.plain, rest, trial)) == 1 and trial.quiet

    def read(self, text: str, at: At) -> Any:
        if self.is_pasted and _IN_WORDS.search(fold(text)) and not self.is_written(text):
            with suppress(Error):
                return self.reader.in_scenario(text, at)
        rest, old = self._apart(text)
        records = read_entries(self.plain, rest, at)
        if old and records:
            *others, last = records
            fields = {name: _stored(value, said, at) for name, value, said in old}
            records = (*others, decode(self.migrate({**encode(last), **fields}), type(last)))
            check_fields(records[-1])
        # An export has its text in brackets, and there says all that the record has.
        is_stated = any(
            each.field in ("text", "reviewed") for each, _ in attributes_in(self.parts[0], rest)[1]
        )
        return tuple(self._finished(each, at, is_stated=is_stated) for each in records)

    def _finished(self, record: Any, at: At, *, is_stated: bool) -> Any:
        if is_stated or record.clauses or not record.text:
            return unabridged(record, self.reader.reread)
        if (read := self.reader.reread(record)).clauses:
            at.guess(NUMBERS_READ(name=read.name))
        return read

    def _apart(self, text: str) -> tuple[str, list[tuple[str, Value, str]]]:
        """The line without its former fields, and those."""
        lead, inner = bracketed(text)
        pairs = [(each, labelled(each)) for each in split(inner or "", ATTRIBUTES)]
        old = [
            (*self.former[key(pair[0])], pair[1]) for _, pair in pairs if pair and key(pair[0]) in self.former
        ]
        kept = "／".join(each for each, pair in pairs if not (pair and key(pair[0]) in self.former))
        lead, tail = (lead, kept and f"（{kept}）") if old else (lead, text[len(lead) :])
        for found in reversed([*self._former_stat.finditer(mask(lead)[: _effect_at(lead)])]):
            old.append((*self.former[key(found[1])], found[2]))
            lead = lead[: found.start()] + lead[found.end() :]
        return lead + tail, old


def _effect_at(text: str) -> int:
    return next(_EFFECT.finditer(mask(text))).start()


def _stored(value: Value, text: str, at: At) -> Any:
    return encode(value.read(text, at)) if (inner := literal(text)) is None else inner

"""Filling a sheet from a piece, and keeping account of what was understood, guessed and not."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.fields import PARAGRAPH_LIMIT, parse_integer
from takumori.base.records import replace, specs
from takumori.base.text import Param, Text
from takumori.dice.palette import VARIABLE, Variables, changed_names, key_of, read_palette
from takumori.exchange.loose_json import one_line
from takumori.exchange.piece import INITIATIVE, Piece, PieceValue

VALUE_LIMIT = 1_000

_TOO_MANY = Text(
    "1人ぶんの項目が多すぎます（{limit}個まで）。", "One character has too many values; the limit is {limit}."
)
_PAIR = Text("{label} {value}", "{label} {value}")
_ABSENT = Text(
    "書かれていない項目には仮の値を入れました：{values}", "Not given, and so filled in for now: {values}"
)
_HELD = Text(
    "{label}の{given}は範囲外なので、{value}にしました。",
    "{label} {given} is out of range, so it is {value}.",
)
_TWICE = Text(
    "{label}が2か所に書かれていたため、最初の値（{value}）を使いました。",
    "{label} is given twice; the first, {value}, is used.",
)
_TO_NOTES = Text("{label}：{value}（メモに残します）", "{label}: {value} (kept in the notes)")
_SKIPPED = Text("使わない項目：{names}", "Of no use at a real table: {names}")
_PALETTE_LINES = Text("パレット {count}行", "Palette lines: {count}")
_NOTES = Text("メモ", "Notes")
_TOO_LONG = Text(
    "メモかパレットが長すぎます（それぞれ{limit}文字まで）。",
    "The notes or the palette are too long; the limit is {limit} characters each.",
)


class ImportReport(NamedTuple):
    understood: list[Param]
    guessed: list[Param]
    left: list[Param]


class SheetFiller:
    """`character` starts as a blank sheet, or as the one being updated, and is filled in step by step."""

    def __init__(self, piece: Piece, character: Any) -> None:
        if sum(map(len, (piece.resources, piece.params, piece.skills, piece.abilities))) > VALUE_LIMIT:
            raise Error(_TOO_MANY(limit=VALUE_LIMIT))
        # The lines that become skills do not count, so the exact limit waits for `finish`.
        if len(piece.palette) > 2 * PARAGRAPH_LIMIT:
            raise Error(_TOO_LONG(limit=PARAGRAPH_LIMIT))
        self.piece = piece
        self.character = character
        self.report = ImportReport([], [*piece.remarks], [])
        self.lines = piece.palette.split("\n")
        """The palette's lines that have not become part of the sheet."""
        self._unread = [value for value in (*piece.resources, *piece.params) if value.text or value.maximum]
        self._unplaced: list[PieceValue] = []
        self._absent: list[Text] = []

    def find(self, *labels: str) -> PieceValue | None:
        """Take a value by any of its labels. If it proves to be of no use, `keep` it."""
        keys = [key_of(label).replace(" ", "") for label in labels]
        found = [
            value for key in keys for value in self._unread if key_of(value.label).replace(" ", "") == key
        ]
        if not found:
            return None
        self._unread = [value for value in self._unread if value not in found]
        for other in found[1:]:
            if key_of(other.text) != key_of(found[0].text):
                self.guess(_TWICE(label=other.label, value=found[0].text))
                self.keep(other)
        return found[0]

    def offer(self, value: PieceValue) -> None:
        """One that was found elsewhere, for where the piece has none under that label."""
        if value.text and all(key_of(each.label) != key_of(value.label) for each in self._unread):
            self._unread.append(value)

    def keep(self, value: PieceValue) -> None:
        self._unplaced.append(value)

    def know(self, label: Param, value: Param) -> None:
        self.report.understood.append(_PAIR(label=label, value=value))

    def guess(self, text: Text) -> None:
        self.report.guessed.append(text)

    def set(self, **changes: object) -> None:
        self.character = replace(self.character, **changes)

    def number(
        self, value: PieceValue, low: int = 0, high: int = 999, *, maximum: bool = False
    ) -> int | None:
        """None where it is blank, or is no number in range; then it is kept for the notes."""
        text = (value.maximum if maximum else value.text).rstrip("%％ ").removesuffix(".0")
        try:
            if low <= (number := parse_integer(text)) <= high:
                return number
        except Error:
            pass
        if text and value not in self._unplaced:
            self.keep(value)
        return None

    def field(self, name: str, *labels: str, needed: bool = False, noted: bool = False) -> None:
        """Fill one of the sheet's own fields, held to its spec. A `noted` one may be a line of the notes."""
        spec, value = specs(type(self.character))[name], self.find(*labels)
        if noted and not (value or getattr(self.character, name)):
            line = re.search(
                rf"^{labels[0]}[ 　]*[:：][ 　]*([^:：\s][^:：\n]{{0,39}})$", self.piece.notes, re.MULTILINE
            )
            value = PieceValue(labels[0], line[1]) if line else None
        parsed: int | str | None = None
        if value and spec.kind == "number":
            parsed = self.number(value, spec.low, spec.high)
        elif value:
            try:
                parsed = spec.parse(one_line(value.text) if spec.kind == "line" else value.text)
            except Error:
                self.keep(value)
        if parsed is not None:
            self.set(**{name: parsed})
            self.know(labels[0], parsed)
        elif needed and not self.character.id:
            self._absent.append(_PAIR(label=labels[0], value=getattr(self.character, name)))

    def overwrite(self, name: str, value: int | None, derived: int) -> None:
        """Where the file disagrees with what the sheet would derive, the file wins."""
        if value is not None:
            self.set(**{name: None if value == derived else value})

    def initiative(self, *labels: str) -> int | None:
        """Tools write 0 where nobody has set one."""
        if (value := self.find(*labels)) is None:
            return self.number(PieceValue(INITIATIVE, self.piece.initiative)) or None
        return self.number(value)

    def gauge(self, *labels: str, low: int = 0, high: int = 999) -> tuple[int | None, int | None]:
        """A resource's value and maximum. Tools write a maximum of 0 for none."""
        if (value := self.find(*labels)) is None:
            return None, None
        if not value.maximum and len(halves := re.split("[/／]", value.text)) == 2:
            value = PieceValue(value.label, *halves)
        now, most = self.number(value, low, high), self.number(value, 0, high, maximum=True) or None
        return now, most

    def resource(self, field: str, value: int | None) -> None:
        """Set a resource once its maximum stands; None leaves it as it is."""
        if value is not None:
            self.character = self.character.with_resource(field, value)
        for resource in self.character.resources():
            if resource.field == field and value is not None:
                if resource.value != value:
                    self.guess(_HELD(label=resource.label, given=value, value=resource.value))
                self.know(
                    resource.label,
                    f"{resource.value}/{resource.maximum}" if resource.maximum else resource.value,
                )

    def finish(self, made: Iterable[str]) -> Any:
        """The character, with all that found no field in its notes. `made` are lines that its export makes anyway."""
        piece, old = self.piece, self.character
        variables = Variables(piece.palette, old.variables())
        self._unread = [value for value in self._unread if not _is_variable(value, variables)]
        unplaced = [(value.label, value.shown) for value in (*self._unplaced, *self._unread)]
        self.report.left.extend(_TO_NOTES(label=label, value=text[:60]) for label, text in unplaced)
        if piece.skipped:
            self.report.left.append(_SKIPPED(names=tuple(dict.fromkeys(piece.skipped))))
        if self._absent:
            self.report.guessed.insert(0, _ABSENT(values=tuple(self._absent)))
        # A line that reads one of those values goes on working, and so does one that changes it, once exported.
        lines = piece.palette.split("\n")
        used = {key_of(name) for line in lines for name in (*VARIABLE.findall(line), *changed_names(line))}
        self.lines += [f"//{v.label}={v.text}" for v in self._unread if key_of(v.label) in used]
        notes = _merged(
            old.notes, "\n".join([piece.notes, *(f"{label}: {text}" for label, text in unplaced)])
        )
        generated = set(made)
        palette = _merged(
            old.palette, _without_bare_headings([line for line in self.lines if line not in generated])
        )
        if max(len(notes), len(palette)) > PARAGRAPH_LIMIT:
            raise Error(_TOO_LONG(limit=PARAGRAPH_LIMIT))
        if count := sum(len(section.lines) for section in read_palette(palette).sections):
            self.report.understood.append(_PALETTE_LINES(count=count))
        if piece.notes:
            self.report.understood.append(_NOTES)
        return replace(old, notes=notes, palette=palette)


def _is_variable(value: PieceValue, variables: Variables) -> bool:
    """A value that the sheet or the palette gives anyway, such as a derived one, needs no note."""
    try:
        return not value.maximum and key_of(variables.expand(f"{{{value.label}}}")) == key_of(value.text)
    except Error:
        return False


def _merged(old: str, new: str) -> str:
    """An update adds the lines that are new, and removes none that the table has written."""
    if not old:
        return new.strip()
    known = set(old.split("\n"))
    return "\n".join([old, *(line for line in new.split("\n") if line.strip() and line not in known)])


def _without_bare_headings(lines: list[str]) -> str:
    """A heading whose every line has become a skill would stand over nothing."""
    kept: list[str] = []
    for line in [*(line.strip() for line in lines if line.strip()), "###"]:
        if kept and _is_heading(line) and _is_heading(kept[-1]):
            kept.pop()
        kept.append(line)
    return "\n".join(kept[:-1])


def _is_heading(line: str) -> bool:
    sections = read_palette(f"{line}\n1D6").sections
    return line.startswith("###") or (len(sections[0].lines) == 1 and bool(sections[0].heading))

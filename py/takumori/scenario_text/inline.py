"""A label's line into fields, and records that fit on a line, such as effects."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import specs
from takumori.base.text import Text
from takumori.scenario_text.context import At, brief
from takumori.scenario_text.lines import labelled
from takumori.scenario_text.stat_lines import stat_line
from takumori.scenario_text.values import Link, Links, is_none, mentions
from takumori.scenario_text.vocabulary import (
    FIELD,
    Entries,
    Label,
    PartFormat,
    Phrase,
    ProseEntries,
    get,
    pattern_of,
)
from takumori.scenario_text.words import (
    PHRASE_LIMIT,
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

Fields = dict[str, Any]

_CLAUSES = re.compile(r"[、,;。]|\. |/(?! ?\d)|/(?= ?\d+ ?ラウンド)|\s(?:and|&)\s|および")
_COMMAS = re.compile(r"[、,;。]")
ATTRIBUTES = re.compile(r"[/、,;] ?(?=[^:/、,;]{1,40}:)")

_NOT_UNDERSTOOD = Text("「{text}」は読めません。", "“{text}” is not understood.")
_BY_DEFAULT = Text(
    "「{text}」には値が書かれていないので、既定の値にしました。",
    "“{text}” gives no amount, so it has the usual one.",
)


def read_field(part: PartFormat, path: str, text: str, at: At) -> Any:
    value = part.value(path)
    is_text = isinstance(get(part.blank, path), str) and not isinstance(value, Link)
    found = literal(text) if is_text else None
    return _checked(part, path, value.read(text, at) if found is None else found)


def _checked(part: PartFormat, path: str, value: Any) -> Any:
    if spec := part.spec(path):
        spec.check(value)
    return value


def hear(part: PartFormat, phrases: Iterable[Phrase], text: str, at: At) -> list[Fields]:
    """What the first phrase that fits says. There are several where one link names several: `「手帳」と「鍵」を公開`."""
    plain = text.rstrip("。. ")
    if len(plain) > PHRASE_LIMIT:
        return []

    def read(fit: tuple[Phrase, list[str], re.Match[str]], trial: At) -> list[Fields]:
        phrase, paths, found = fit
        readings = [dict(phrase.sets)]
        for group, path in enumerate(paths, 1):
            if piece := plain[slice(*found.span(group))].strip():
                options = (
                    [value.find(*mention, trial) for mention in mentions(piece)]
                    if isinstance(value := part.value(path), Link)
                    else [read_field(part, path, piece, trial)]
                )
                readings = [{**fields, path: option} for fields in readings for option in options]
        if not trial.quiet and any(isinstance(part.value(path), Links) for path in paths):
            return []
        if phrase.keep:
            trial.keep(text)
        return readings

    folded = fold(plain)
    fits = (
        (phrase, FIELD.findall(wording), found)
        for phrase in phrases
        for wording in phrase.wordings
        if (found := pattern_of(part, wording).fullmatch(folded))
    )
    return at.first_of(fits, read) or []


def read_label(part: PartFormat, label: Label, text: str, at: At) -> Fields:
    """One line of a label's value."""
    if label.value and label in part.whole_lines:
        return {label.field: label.value.read(text, at)}
    if label.phrases and literal(text) is None:
        try:
            if heard := _hear_all(part, label, text, at):
                return {**label.sets, **heard}
        except Error:
            if not label.field:
                raise
    if not label.field:
        raise Error(_NOT_UNDERSTOOD(text=brief(text)))
    if isinstance(label.value, ProseEntries):
        return {**label.sets, label.field: label.value.read(text, at)}
    if isinstance(label.value, Entries):
        return {**label.sets, label.field: read_entries(label.value, text, at)}
    return {**label.sets, label.field: read_field(part, label.field, text, at)}


def _hear_all(part: PartFormat, label: Label, text: str, at: At) -> Fields | None:
    """As one phrase, as one for each clause, or as one with another in brackets."""

    def read(clauses: list[str], trial: At) -> Fields:
        heard = [hear(part, label.phrases, clause, trial) for clause in clauses]
        is_whole = all(len(each) == 1 for each in heard)
        return {path: value for each in heard for path, value in each[0].items()} if is_whole else {}

    lead, aside = bracketed(text)
    return at.first_of(([text], [*split(text, _CLAUSES)], *([[lead, aside]] if aside else [])), read)


def goes_on(label: Label, text: str, at: At) -> bool:
    """Whether a line with no bullet belongs to the list above it."""
    if isinstance(label.value, ProseEntries) or not isinstance(label.value, Entries):
        return bool(label.value and label.value.knows(text, at))
    with suppress(Error):
        return bool(read_entry(label.value, text, at.trial(), by_name=False))
    return False


def read_entries(entries: Entries, text: str, at: At) -> tuple[Any, ...]:
    if is_none(text):
        return ()
    clauses = _clauses(entries, text)
    attempts = [_attempt(entries, clause, at) for clause in clauses]
    if len(clauses) > 1 and not all(found for found, _ in attempts):
        whole = _attempt(entries, text, at)
        if whole[0] or not any(found or trial.findings for found, trial in attempts):
            clauses, attempts = [text], [whole]
    records: list[Any] = []
    for clause, (found, trial) in zip(clauses, attempts, strict=True):
        at.accept(trial)
        records += found
        if not found:
            at.keep(clause)
    return tuple(records)


def _clauses(entries: Entries, text: str) -> list[str]:
    """One for each entry. The stats or the sentences after a name are no entries of their own."""
    part = entries.parts[0]
    if part.prose and re.search(r"[:。]", mask(text)):
        return [text]
    clauses: list[str] = []
    for clause in split(text, _CLAUSES if entries.slashes else _COMMAS):
        if clauses and (block := stat_line(part, clause)).stats and not block.lead:
            clauses[-1] += f" {clause}"
        else:
            clauses.append(clause)
    return clauses


def _attempt(entries: Entries, text: str, at: At) -> tuple[list[Any], At]:
    trial = at.trial()
    try:
        return read_entry(entries, text, trial), trial
    except Error as error:
        trial.warn(error.text)
        return [], trial


def read_entry(entries: Entries, text: str, at: At, by_name: bool = True) -> list[Any]:
    def read(part: PartFormat, trial: At) -> list[Any]:
        lead, attributes = attributes_in(part, text)
        readings = hear(part, part.phrases, lead, trial)
        if not readings and key(lead) in map(key, spellings(part.entry_words)):
            readings = [{}]
            if not attributes:
                trial.guess(_BY_DEFAULT(text=brief(lead)))
        if not readings and part.has("name") and not isinstance(entries, ProseEntries):
            readings = _read_named(part, lead, trial, (by_name and entries.by_name) or bool(attributes))
        more: Fields = {}
        for label, value in attributes if readings else ():
            more |= read_label(part, label, value, trial)
        return [part.finish(part.build(fields | more), trial) for fields in readings]

    return at.first_of(entries.parts, read) or []


def _read_named(part: PartFormat, text: str, at: At, by_name: bool) -> list[Fields]:
    """`爪 攻撃力3`, and `爪：説明` where the part has a field for prose."""
    if (name := unquote(text)) is not None:
        return [{"name": _checked(part, "name", name)}]
    words = any_of(spellings(part.by_field[part.prose].words)) if part.prose else "(?!)"
    told = re.search(rf"(?:{words}) ?:", mask(text), re.I)
    block = stat_line(part, text[: told.start()] if told else text)
    name, prose = block.lead.rstrip(" \u3000、/／"), text[told.end() :].strip() if told else block.tail
    if block.rest and (told or len(block.rest) > len(block.tail)):
        at.keep(text)
    if not block.stats and not told and (pair := labelled(text)):
        name, prose = pair
    elif not block.stats and not told and (boxed := re.match(r"《[^》]+》", text)):
        name, prose = boxed[0], text[boxed.end() :].strip()
    if not (block.stats or by_name) or len(name) > 40:
        return []
    fields: Fields = {"name": name if (inner := unquote(name)) is None else inner}
    for label, value in block.stats:
        fields |= read_label(part, label, value, at)
    if prose and part.prose:
        fields[part.prose] = _checked(part, part.prose, prose)
    elif prose:
        at.keep(text)
    return [fields]


def attributes_in(part: PartFormat, text: str) -> tuple[str, list[tuple[Label, str]]]:
    """`…（対象：全員／技能：目星）`, if every label in the brackets is the part's."""
    lead, inner = bracketed(text)
    found = []
    for piece in split(inner or "", ATTRIBUTES):
        pair = labelled(piece) or _as_option(part, piece)
        if not pair or not (label := part.label(pair[0])):
            return text, []
        found.append((label, pair[1]))
    return (lead, found) if found else (text, [])


def _as_option(part: PartFormat, text: str) -> tuple[str, str] | None:
    """`射撃武器` needs no label, being an option of a field."""
    for spec in specs(part.kind).values():
        if spec.kind == "choice" and any(key(text) in (key(o.ja), key(o.en)) for o in spec.options.values()):
            return spec.label.ja, text
    return None

"""A label's line into fields and back, and records that fit on a line, such as effects."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import is_dataclass
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import id_of, specs
from takumori.base.text import Text
from takumori.scenario_text.context import At, brief
from takumori.scenario_text.lines import labelled, tidy, unbulleted
from takumori.scenario_text.phrases import Fields, hear, holds, read_field, say
from takumori.scenario_text.stat_lines import stat_line
from takumori.scenario_text.values import is_none
from takumori.scenario_text.vocabulary import Entries, Label, PartFormat, get
from takumori.scenario_text.words import (
    any_of,
    bracketed,
    exact,
    first,
    fold,
    is_usual,
    key,
    literal,
    mask,
    quote,
    spellings,
    split,
    unquote,
)

_CLAUSES = re.compile(r"[、,;。]|\. |/(?! ?\d)|/(?= ?\d+ ?ラウンド)|\s(?:and|&)\s|および")
_ALSO = re.compile(r"^(?:さらに|更に|そして|加えて|その後|also |then )", re.I)
_COMMAS = re.compile(r"[、,;。]")
_ATTRIBUTES = re.compile(r"[/、,;] ?(?=[^:/、,;]{1,40}:)")

_NOT_UNDERSTOOD = Text("「{text}」は読み取れません。", "“{text}” is not understood.")
_BY_DEFAULT = Text(
    "「{text}」には値が書かれていないので、既定の値にしました。",
    "“{text}” gives no amount, so it has the usual one.",
)
_AS_TEXT = Text("「{text}」は、文章のままの効果にしました。", "“{text}” is kept as a text effect.")


def read_label(part: PartFormat, label: Label, text: str, at: At) -> Fields:
    """One line of a label's value."""
    if label.phrases and literal(text) is None:
        try:
            if heard := _hear_all(part, label, text, at):
                return {**label.sets, **heard}
        except Error:
            if not label.field:
                raise
    if not label.field:
        raise Error(_NOT_UNDERSTOOD(text=brief(text)))
    if isinstance(label.value, Entries):
        return {**label.sets, label.field: read_entries(label.value, text, at)}
    return {**label.sets, label.field: read_field(part, label.field, text, at)}


def _hear_all(part: PartFormat, label: Label, text: str, at: At) -> Fields:
    fault = None
    lead, aside = bracketed(text)
    for clauses in ([text], [*split(text, _CLAUSES)], *([[lead, aside]] if aside else [])):
        trial = at.trial()
        try:
            heard = [hear(part, label.phrases, clause, trial) for clause in clauses]
        except Error as error:
            fault = error
            continue
        if all(len(each) == 1 for each in heard):
            at.accept(trial)
            return {path: value for each in heard for path, value in each[0].items()}
    if fault:
        raise fault
    return {}


def goes_on(label: Label, text: str, at: At) -> bool:
    """Whether a line with no bullet belongs to the list above it."""
    if not isinstance(label.value, Entries):
        return bool(label.value and label.value.knows(text, at))
    with suppress(Error):
        return bool(_read_entry(label.value, text, at.trial(), by_name=False))
    return False


def read_entries(entries: Entries, text: str, at: At) -> tuple[Any, ...]:
    rest = entries.otherwise
    if rest and (inner := literal(text)) is not None:
        return (rest.build({rest.prose: inner}),)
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
        if not found and rest:
            records.append(rest.build({rest.prose: text if len(clauses) == 1 else clause}))
            at.guess(_AS_TEXT(text=brief(clause)))
        elif not found:
            at.keep(clause)
    return tuple(records)


def _clauses(entries: Entries, text: str) -> list[str]:
    """One for each entry. The stats or the sentences after a name are no entries of their own."""
    if entries.otherwise:
        return [*split(text, _CLAUSES)]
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
        return _read_entry(entries, text, trial), trial
    except Error as error:
        trial = at.trial()
        trial.warn(error.text)
        return [], trial


def _read_entry(entries: Entries, text: str, at: At, by_name: bool = True) -> list[Any]:
    fault = None
    for part in entries.parts:
        lead, attributes = _attributes(part, text)
        trial = at.trial()
        try:
            readings = hear(part, part.phrases, _ALSO.sub("", lead) if entries.otherwise else lead, trial)
            if not readings and key(lead) in map(key, spellings(_word_of(part))):
                readings = [{}]
                if not attributes:
                    trial.guess(_BY_DEFAULT(text=brief(lead)))
            if not readings and part.has("name") and len(entries.parts) == 1 and not entries.otherwise:
                readings = _read_named(part, lead, trial, (by_name and entries.by_name) or bool(attributes))
            if readings:
                more: Fields = {}
                for label, value in attributes:
                    more |= read_label(part, label, value, trial)
                records = [part.build(fields | more) for fields in readings]
                at.accept(trial)
                return [part.finish(each, at) for each in records] if part.finish else records
        except Error as error:
            fault = fault or error
    if fault:
        raise fault
    return []


def _read_named(part: PartFormat, text: str, at: At, by_name: bool) -> list[Fields]:
    """`爪 攻撃力3`, and `爪：説明` where the part has a field for prose."""
    if (name := unquote(text)) is not None:
        return [{"name": read_field(part, "name", exact(name), at)}]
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
    fields: Fields = {"name": unquote(name) or name}
    for label, value in block.stats:
        fields |= read_label(part, label, value, at)
    if prose and part.prose:
        fields[part.prose] = read_field(part, part.prose, exact(prose), at)
    elif prose:
        at.keep(text)
    return [fields]


def _attributes(part: PartFormat, text: str) -> tuple[str, list[tuple[Label, str]]]:
    """`…（対象：全員／技能：目星）`, if every label in the brackets is the part's."""
    lead, inner = bracketed(text)
    found = []
    for piece in split(inner or "", _ATTRIBUTES):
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


def _word_of(part: PartFormat) -> Text:
    word = id_of(part.kind).rpartition(".")[2]
    return part.words if part.words.ja else Text(word, word)


def pair(label: Label, text: str, at: At) -> str:
    colon = ": " if fold(text[:2]) == "//" else at.pick("：", ": ")  # `://` would make an address of it.
    return f"{first(label.words, at.language)}{colon}{text}".rstrip()


def write_value(part: PartFormat, label: Label, record: Any, at: At, *, within: bool = False) -> list[str]:
    """The lines of one field. Text that would not read back as it is, or would end its brackets, is quoted."""
    value = get(record, label.field)
    if isinstance(label.value, Entries):
        linked = {*_strings(record)}
        return [write_entry(label.value, each, at, linked) for each in value] or [at.pick("なし", "none")]
    text = part.value(label.field).write(value, at)
    if isinstance(value, str):
        is_safe = text and text == tidy(text) and (is_usual(text) or text != value) and "\n" not in text
        if is_safe and text == value:
            is_safe = not re.search(
                r'[:"【]|\s\s' + (r"|[/、,;()「」『』〈〉《》】\[\]“”<>]" if within else ""), mask(text)
            )
            is_safe = is_safe and '"' not in text and unbulleted(text) == text and not stat_like(text)
        if not (is_safe and reads_back(part, label, text, record, at).get(label.field) == value):
            return [exact(value)]
    return [text]


def stat_like(text: str) -> bool:
    """It has numbers enough to be taken for a stat block."""
    return len(re.findall(r"[^\W\d] ?[+-]?\d+(?:\s|$|[、,/／%％])", text)) >= 2


def reads_back(part: PartFormat, label: Label, text: str, record: Any, at: At) -> Fields:
    """The fields that this text would give, if they are all as the record has them."""
    trial = at.trial()
    with suppress(Error):
        if holds(record, fields := read_label(part, label, text, trial)) and trial.quiet:
            return fields
    return {}


def unsaid(part: PartFormat, record: Any, said: Iterable[str]) -> Iterator[Label]:
    """The labels of the fields that differ from a blank's, and have not been written yet."""
    done = {"", "id", *said}
    for label in part.table:
        if label.field not in done and get(record, label.field) != get(part.blank, label.field):
            done.add(label.field)
            yield label


def write_entry(entries: Entries, record: Any, at: At, linked: set[str]) -> str:
    """The shortest wording that reads back. An id is written only if the owner's other fields name it."""

    def gives(text: str) -> bool:
        trial = at.trial()
        if text != tidy(text) or text != unbulleted(text) or labelled(text) or not text.isprintable():
            return False
        if re.search(r"\d:", mask(text)):  # Within its section, `行動値12:30` would be the owner's stat.
            return False
        found = read_entries(entries, text, trial)
        return len(found) == 1 and trial.quiet and _without_id(found[0]) == _without_id(record)

    if (rest := entries.otherwise) and type(record) is rest.kind:
        text = get(record, rest.prose)
        return (
            text if gives(text) and not re.search(r"[:：【]", text) and not stat_like(text) else exact(text)
        )
    parts = [part for part in entries.parts if type(record) is part.kind]
    wordings = (
        _with_attributes(part, lead, fields, record, at, linked)
        for part in parts
        for lead, fields in _leads(part, record, at)
    )
    # The part's word says nothing, and so always serves.
    word = first(_word_of(parts[-1]), at.language)
    return min(filter(gives, wordings), key=len, default="") or _with_attributes(
        parts[-1], word, {}, record, at, linked
    )


def _leads(part: PartFormat, record: Any, at: At) -> Iterator[tuple[str, Fields]]:
    """How an entry may begin, and what that says."""
    for phrase in part.phrases:
        if said := say(part, phrase, record, at):
            with suppress(Error):
                yield from ((said, fields) for fields in hear(part, part.phrases, said, at.trial())[:1])
    if part.has("name"):
        stats = [label for label in unsaid(part, record, ()) if label.field in part.stats]
        for name in (record.name, quote(record.name, at.language)):
            yield name, {"name": record.name}
            words = (write_stat(part, label, record, at) for label in stats)
            yield " ".join((name, *words)), {path: get(record, path) for path in ("name", *part.stats)}


def write_stat(part: PartFormat, label: Label, record: Any, at: At) -> str:
    value = part.value(label.field).write(get(record, label.field), at)
    return f"{first(label.words, at.language)}{at.pick('', ' ')}{value}"


def _with_attributes(part: PartFormat, lead: str, said: Fields, record: Any, at: At, linked: set[str]) -> str:
    right = [path for path, value in said.items() if get(record, path) == value]
    labels = [*unsaid(part, record, right)]
    labels += [
        part.by_field[path] for path in said if path not in right and part.by_field[path] not in labels
    ]
    if getattr(record, "id", "") in linked:
        labels.append(part.by_field["id"])
    comma = at.pick("、", ", ")
    pairs = [
        pair(label, comma.join(write_value(part, label, record, at, within=True)), at) for label in labels
    ]
    return lead + at.pick("（{}）", " ({})").format(at.pick("／", "; ").join(pairs)) if pairs else lead


def _without_id(record: Any) -> object:
    return type(record), {**vars(record), "id": ""}


def _strings(value: object) -> Iterator[str]:
    """Every string within, other than the records' own ids."""
    if is_dataclass(value):
        value = tuple(each for name, each in vars(value).items() if name != "id")
    if isinstance(value, tuple):
        for each in value:
            yield from _strings(each)
    elif isinstance(value, str) and value:
        yield value

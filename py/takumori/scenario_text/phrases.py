"""One field and one phrase: each read from a piece of a line, and written back."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from takumori.base.errors import Error
from takumori.scenario_text.context import At
from takumori.scenario_text.lines import tidy
from takumori.scenario_text.values import Link, Links, mentions
from takumori.scenario_text.vocabulary import PartFormat, Phrase, get
from takumori.scenario_text.words import PHRASE_LIMIT, fold, literal

Fields = dict[str, Any]

_FIELD = re.compile(r"\{([a-z_.]+)\}")


def read_field(part: PartFormat, path: str, text: str, at: At) -> Any:
    value = part.value(path)
    is_text = isinstance(get(part.blank, path), str) and not isinstance(value, Link)
    found = literal(text) if is_text else None
    if found is None:
        found = value.read(text, at)
    if spec := part.spec(path):
        spec.check(found)
    return found


@cache
def patterns_of(part: PartFormat, phrase: Phrase) -> list[tuple[re.Pattern[str], list[str]]]:
    def literally(say: str) -> str:
        pieces = _FIELD.split(fold(say))
        return "".join(
            f" ?{{{piece}}} ?" if index % 2 else re.escape(piece.strip()).replace(r"\ ", " ?")
            for index, piece in enumerate(pieces)
        ).removeprefix(" ?").removesuffix(" ?")  # fmt: skip

    def compiled(source: str) -> tuple[re.Pattern[str], list[str]]:
        paths: list[str] = []

        def group(found: re.Match[str]) -> str:
            paths.append(found[1])
            return f"(?P<g{len(paths) - 1}>{part.value(found[1]).pattern})"

        return re.compile(_FIELD.sub(group, source), re.I), paths

    said = (phrase.say.ja, phrase.say.en) if phrase.say else ()
    return [compiled(source) for source in (*phrase.hear, *map(literally, dict.fromkeys(said)))]


def _fields_of(
    part: PartFormat, phrase: Phrase, found: re.Match[str], paths: list[str], text: str, at: At
) -> list[Fields]:
    """Several, where one link names several things: `「手帳」と「鍵」を公開`."""
    readings = [dict(phrase.sets)]
    for index, path in enumerate(paths):
        start, end = found.span(f"g{index}")
        if piece := text[start:end].strip():
            value = part.value(path)
            options = (
                [value.find(*mention, at) for mention in mentions(piece)]
                if isinstance(value, Link)
                else [read_field(part, path, piece, at)]
            )
            readings = [{**fields, path: option} for fields in readings for option in options]
    return readings


def hear(part: PartFormat, phrases: Iterable[Phrase], text: str, at: At) -> list[Fields]:
    """What the first phrase that fits says. If some fit and none could be read, the first fault is raised."""
    plain = text.rstrip("。. ")
    if len(plain) > PHRASE_LIMIT:
        return []
    folded, fault = fold(plain), None
    for phrase in phrases:
        for pattern, paths in patterns_of(part, phrase):
            if found := pattern.fullmatch(folded):
                trial = at.trial()
                try:
                    readings = _fields_of(part, phrase, found, paths, plain, trial)
                except Error as error:
                    fault = fault or error
                    continue
                if trial.quiet or not any(isinstance(part.value(path), Links) for path in paths):
                    at.accept(trial)
                    if phrase.keep:
                        at.keep(text)
                    return readings
    if fault:
        raise fault
    return []


def say(part: PartFormat, phrase: Phrase, record: Any, at: At) -> str | None:
    """The phrase's wording of a record, unless it has none or the record lacks something that it names."""
    if not phrase.say or any(get(record, path) != value for path, value in phrase.sets.items()):
        return None
    template = phrase.say.render(at.language)
    if any(get(record, path) in (None, "", ()) for path in _FIELD.findall(template)):
        return None
    said = _FIELD.sub(lambda found: part.value(found[1]).write(get(record, found[1]), at), template)
    return said if said.isprintable() and said == tidy(said) else None


def holds(record: Any, fields: Mapping[str, Any]) -> bool:
    return all(get(record, path) == value for path, value in fields.items())

"""One field, one phrase and one stat block: each read from a piece of a line, and written back."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.scenario_text.context import At
from takumori.scenario_text.lines import tidy, unbulleted
from takumori.scenario_text.values import Link, Links, mentions
from takumori.scenario_text.vocabulary import Entries, Label, PartFormat, Phrase, get
from takumori.scenario_text.words import PHRASE_LIMIT, any_of, fold, literal, spellings

Fields = dict[str, Any]

_FIELD = re.compile(r"\{([a-z_.]+)\}")
_GAP = re.compile(r"[\s、,/|;:。・()]*")
_TOKEN = re.compile(r"《[^》]{1,40}》|「[^」]{1,40}」|[^\s、,/|;:。()]+")
_UNIT = re.compile(r" ?(?:%|点|ポイント)")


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
def _patterns(part: PartFormat, phrase: Phrase) -> list[tuple[re.Pattern[str], list[str]]]:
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
        for pattern, paths in _patterns(part, phrase):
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


class Block(NamedTuple):
    """A line as a stat block: `深きもの×3 STR14 かぎ爪25% 1D6 鱗がある`."""

    lead: str
    stats: list[tuple[Label, str]]
    rest: str
    tail: str = ""
    """What follows the last stat, as it was written."""

    @property
    def is_whole(self) -> bool:
        """It is a stat block by itself, and no sentence that mentions a number or two."""
        is_prose = "。" in self.lead or len(self.lead) > 40 or (len(self.stats) < 3 and len(self.rest) > 6)
        return len(self.stats) >= 2 and self.begins and not is_prose

    @property
    def begins(self) -> bool:
        """It has a stat that only a sheet would."""
        return not all(label.minor for label, _ in self.stats)


@cache
def _stat_patterns(part: PartFormat) -> list[tuple[Label, re.Pattern[str]]]:
    """The value is the group `it`."""
    singles, lists = [], []
    for label in (label for label in part.table if label.field in part.stats):
        value = label.value or part.value(label.field)
        if isinstance(value, Entries):
            sources = [
                re.sub(r"\(\?P<g\d+>", "(?:", pattern.pattern).replace(".+?", r"[^\s、,/|;:。%]{1,20}?")
                for entry in value.parts
                for phrase in entry.phrases
                for pattern, _ in _patterns(entry, phrase)
            ]
            lists.append((label, re.compile(f"(?P<it>{'|'.join(sources)})", re.I)))
        else:
            source = (
                rf"【?(?:{any_of(spellings(label.words))})】? *[:=]? *(?P<it>{value.pattern})(?!d?\d|\.\d)"
            )
            singles.append((label, re.compile(source, re.I)))
    return singles + lists


def _stats_in(part: PartFormat, folded: str) -> Iterator[tuple[int, int, Label | None, tuple[int, int]]]:
    """Each stat, and each word between stats, with its span and the span of its value."""
    position = 0
    while (gap := _GAP.match(folded, position)) and (position := gap.end()) < len(folded):
        for label, pattern in _stat_patterns(part):
            found = pattern.match(folded, position, position + PHRASE_LIMIT)
            if found and (not isinstance(label.value, Entries) or re.search(r"\d", found[0])):
                end = (_UNIT.match(folded, found.end()) or found).end()
                yield position, end, label, found.span("it")
                break
        else:
            token = _TOKEN.match(folded, position)
            end = token.end() if token else position + 1
            yield position, end, None, (0, 0)
        position = end


@lru_cache(maxsize=64)
def stat_block(part: PartFormat, line: str) -> Block:
    text = unbulleted(line)
    stats: list[tuple[Label, str]] = []
    lead, rest, tail = text, [], ""
    if part.stats and (not part.words.ja or re.search(r"\d", text)):
        for start, end, label, (a, b) in _stats_in(part, fold(text)):
            if label:
                lead = lead if stats else text[:start].rstrip(" \u3000:：、,/／(（")
                stats.append((label, text[a:b]))
                tail = text[end:]
            elif stats:
                rest.append(text[start:end])
    return Block(lead, stats, " ".join(rest), tail.lstrip(" \u3000、,/／。)）"))

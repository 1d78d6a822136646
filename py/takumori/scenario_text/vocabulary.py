"""The table that a game supplies. The same table drives reading and writing.

Words are listed as `Text("指定技能|技能", "Skills|Skill")`: all are read, and the first is written.
"""

import dataclasses
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, is_dataclass, replace
from functools import cache, cached_property
from typing import Any, Literal, NamedTuple, Protocol, get_args, get_origin

from takumori.base.fields import Spec
from takumori.base.kinds import entry_kind, field_kinds
from takumori.base.listed import Identified
from takumori.base.records import id_of, specs
from takumori.base.records import replace as changed
from takumori.base.text import LANGUAGES, Language, Text
from takumori.engine.book import SHEET_PREFIX, ScenarioFile
from takumori.engine.character import Character
from takumori.engine.edits import read, write
from takumori.scenario.plot import PlotWarning
from takumori.scenario_text.context import At
from takumori.scenario_text.values import Choice, Flag, Formula, Json, Number, Paragraph, Value, Words
from takumori.scenario_text.words import any_of, first, key, spellings

NOTES = "notes"
"""Every part's field for loose text, which only the GM reads."""
FIELD = re.compile(r"\{([a-z_.]+)\}")
NO_WORDS = Text("", "")
NAME_WORDS = Text("名前|名称", "Name")
NOTES_WORDS = Text(
    "GMメモ|KPメモ|メモ|備考|補足|真相|正体|裏設定|注意|KP|GM|KP情報|GM情報|KP向け|GM向け|KP用|GM用|KP用メモ|GM用メモ|KPのみ|GMのみ",
    "Notes|Note|GM notes|GM note|KP notes|Keeper notes|Keeper note|Keeper's notes|GM's notes|Keeper|GM only|Truth",
)


class Phrase:
    """Ways to say several fields at once: regular expressions for folded text, with each field as `{field}`."""

    def __init__(
        self, *wordings: str, sets: Mapping[str, Any] = {}, keep: bool = False, needs_label: bool = False
    ) -> None:
        """With `keep`, it is understood only in part, so its text also goes to the notes.

        An entry that `needs_label` is not looked for in a line of stats.
        """
        self.wordings, self.sets, self.keep, self.needs_label = wordings, sets, keep, needs_label


@dataclass(frozen=True, eq=False)
class Label:
    field: str
    """Dotted within a nested record. It is blank for a label that has only phrases."""
    words: Text = NO_WORDS
    """Besides the field's label in forms."""
    value: Value | None = None
    """By default, what the field's spec or type implies."""
    phrases: tuple[Phrase, ...] = ()
    """Tried before `value`."""
    sets: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    """What the label means by being there, as 公開条件 means hidden."""
    sign: bool = False
    """No other part has such a label, so it tells what a section is."""
    always: bool = False
    """It is written even when it is as on a blank, since leaving it out means something else."""
    gathers: bool = False
    """A list of links, which also takes the sheets whose stat blocks stand within the part."""
    minor: bool = False
    """A stat that prose names too, such as a skill. It makes no stat block, and is written only if it is set."""
    unlabelled: bool = False
    """A loose line that it understands whole is its own, if it stands above the part's closed field."""
    follows: str = ""
    """It takes a word that it shares with another label when it comes after this field."""
    pattern: str = ""
    """What the value looks like within a phrase or a stat block, if it differs from others of its kind."""

    @property
    def looks(self) -> str:
        return self.pattern or (self.value or Value).pattern


@dataclass(frozen=True, eq=False)
class PartFormat:
    """A record as a section of text, or as one entry of a list. Every field that is not listed gets a label."""

    blank: Any
    words: Text = NO_WORDS
    """What headings call it, or a group of them."""
    labels: tuple[Label, ...] = ()
    """From the most public to the most secret: within a line of prose, only a later label can begin."""
    children: Mapping[str, "PartFormat"] = dataclasses.field(default_factory=dict)
    """By the field that holds them, or one of them. The first is what a plain subheading with its signs is."""
    phrases: tuple[Phrase, ...] = ()
    """What stands in brackets after a section's name, or the wordings of an entry."""
    prose: str = ""
    """The field for words that have no label. By default they are loose, since nothing says who may read them."""
    closed: str = ""
    """The field that a player must earn or be told. It takes the words of a section that the GM has marked."""
    checks: str = ""
    """The field that takes the checks in such a section."""
    stats: tuple[str, ...] = ()
    """Fields that a stat block gives with no colon: `STR14`, or a list's phrases such as `かぎ爪25% 1D6`."""
    whole_lines: tuple[Label, ...] = ()
    """Each takes a line of a stat block that its value `knows` from end to end. They are never written."""
    opens: str = ""
    """A pattern for the start of a line that begins one with no heading, such as `HO1`."""
    kept: tuple[str, ...] = ()
    """Fields that text does not carry, such as a picture."""
    finish: Callable[[Any, At], Any] = lambda record, at: record
    """What follows from the fields together. It must leave a record that was written out as it is."""
    abridged: Callable[[Any], Any] = lambda record: record
    """The record as it is written, without what reading it gives again."""

    @property
    def kind(self) -> type:
        return type(self.blank)

    @property
    def prefix(self) -> str:
        own = self.blank.id_prefix if isinstance(self.blank, Identified) else ""
        return SHEET_PREFIX if isinstance(self.blank, Character) else own

    def has(self, name: str) -> bool:
        return name in vars(self.blank)

    def spec(self, path: str) -> Spec | None:
        owner, _, name = path.rpartition(".")
        return specs(type(get(self.blank, owner))).get(name)

    def holds_one(self, field: str) -> bool:
        return self.has(field) and not isinstance(get(self.blank, field), tuple)

    @property
    def entry_words(self) -> Text:
        """What an entry of a list begins with, if it has no name to begin with."""
        word = id_of(self.kind).rpartition(".")[2]
        return self.words if self.words.ja else Text(word, word)

    @cached_property
    def table(self) -> tuple[Label, ...]:
        """Every label, complete. Its first words are its own, and the notes come last."""
        listed = {*(label.field for label in self.labels), *self.children, *self.kept}
        kinds = field_kinds(self.kind).items()
        listed |= {name for name, kind in kinds if get_origin(kind) is Literal and len(get_args(kind)) == 1}
        others = (path for path in _paths(self.blank) if not {path, path.partition(".")[0]} & listed)
        labels = [*self.labels, *map(Label, others)]
        labels.sort(key=lambda label: label.field == NOTES)
        taken: set[str] = set()
        return tuple(self._completed(label, taken) for label in labels)

    def _completed(self, label: Label, taken: set[str]) -> Label:
        if not label.field:
            taken.update(map(key, spellings(label.words)))
            return label
        spec = self.spec(label.field)
        usual = {"name": NAME_WORDS, NOTES: NOTES_WORDS}.get(label.field, NO_WORDS)
        # A field that is named `secret` may hold something less secret than what a GM labels so.
        bare = NO_WORDS if label.words.en and label.field == "secret" else Text(label.field, label.field)
        sources = (label.words, usual, spec.label if spec else NO_WORDS, bare)
        ja, en = (_words_in(sources, language, taken) for language in LANGUAGES)
        taken.update(map(key, spellings(words := Text(ja, en))))
        return replace(label, words=words, value=label.value or self._value(label.field))

    def _value(self, path: str) -> Value:
        owner, _, name = path.rpartition(".")
        kind = field_kinds(type(get(self.blank, owner)))[name]
        match spec := self.spec(path):
            case Spec(kind="choice"):
                return Choice(spec.options)
            case Spec(kind="paragraph"):
                return Paragraph()
            case Spec(kind="line"):
                return Formula() if spec.validate else Value()
            case Spec(kind="number"):
                return Number(spec)
        plain: dict[Any, Value] = {str: Value(), int: Number(), bool: Flag(), tuple[str, ...]: Words()}
        if isinstance(entry := entry_kind(kind), type) and is_dataclass(entry):
            return Entries(PartFormat(entry()))
        return plain.get(kind) or Json(kind)

    @cached_property
    def by_field(self) -> Mapping[str, Label]:
        return {label.field: label for label in reversed(self.table)}

    @cached_property
    def by_word(self) -> Mapping[str, list[Label]]:
        found: dict[str, list[Label]] = {}
        for label in self.table:
            for word in dict.fromkeys(map(key, spellings(label.words))):
                found.setdefault(word, []).append(label)
        return found

    @cached_property
    def any_word(self) -> str:
        return any_of([word for label in self.table for word in spellings(label.words)])

    def label(self, word: str, after: Label | None = None) -> Label | None:
        """Of labels that share a word, the one in the same nested record as the label before it."""
        if not (labels := self.by_word.get(key(word))):
            return None
        if after is None:
            return labels[0]
        within = after.field.rpartition(".")[0] + "."
        near = (each for each in labels if each.field.startswith(within) or each.follows == after.field != "")
        return next(near, labels[0])

    def value(self, path: str) -> Value:
        value = self.by_field[path].value
        assert value is not None
        return value

    def build(self, fields: Mapping[str, Any]) -> Any:
        built = changed(self.blank, **{path: value for path, value in fields.items() if "." not in path})
        for path, value in fields.items():
            if "." in path:
                built = write(built, tuple(path.split(".")), value)
        return built

    def descendants(self) -> Iterator["PartFormat"]:
        for child in self.children.values():
            yield child
            yield from child.descendants()


class Entries(Value):
    """Records, one to a line: effects, attacks, gear. `inline` reads them.

    An entry is a phrase of one of `parts`, or a name with its stats, and then any other fields in brackets.
    """

    extent = "list"

    def __init__(self, *parts: PartFormat, slashes: bool = True, by_name: bool = True) -> None:
        """Without `slashes`, a slash is part of a name, and does not part two entries.

        Without `by_name`, words with no number are prose, unless they are quoted.
        """
        self.parts, self.slashes, self.by_name = parts, slashes, by_name
        self.otherwise: PartFormat | None = None


class ProseEntries(Entries):
    """Entries that are written in sentences, of which one may qualify another. A subclass reads them itself."""

    def __init__(self, *parts: PartFormat, otherwise: PartFormat | None = None) -> None:
        """An entry of the kind `otherwise` is only its `prose`, and is written as a JSON string."""
        super().__init__(*parts)
        self.otherwise = otherwise


class Signs(NamedTuple):
    """What in a text speaks for one edition."""

    edition: Text
    blocks: int
    """How many stat blocks are plainly its own."""
    numbers: str
    words: str
    """These two are quoted from the text, and blank where it has none."""


class Editions(Protocol):
    """How a game that has several editions reads a text that may be written for another."""

    def signs(self, text: str) -> Mapping[str, Signs]:
        """By each edition's game id."""

    def sort(self, root: Any, text: str) -> None:
        """Given the `FoundPart` of the whole, leaves one sheet for each NPC, and says how each is converted."""

    def statement(self, part: Any) -> Text | None:
        """The line without which a part that is written out could be taken for another edition's."""

    def as_stored(self, read: Any, stored: Any) -> Any:
        """A sheet as it was read, but with the numbers of the stored one if that was never converted."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """`VOCABULARY` in a game's `scenario_text` module."""

    sheet: PartFormat
    """The game's character, from `book.sheet_part`."""
    template: Text
    """A short scenario that shows the labels."""
    mechanics: PartFormat | None = None
    """The record that the game's `ScenarioRules` run."""
    finish: Callable[[ScenarioFile, At], ScenarioFile] = lambda file, at: file
    warnings: Callable[[ScenarioFile], Iterable[PlotWarning]] = lambda file: ()
    """The map's warnings. Each is given the line of the part that it is about."""
    own_sheet: Callable[[str, Callable[[str], Any], At], Any] | None = None
    """Makes a PC of a player's typed text, given what reads a stat block. Without it, such a text is refused."""
    terms: tuple[str, ...] = ()
    """A pattern for each word of the mechanics' own rule text. Only a text in which two begin a line has mechanics.

    One that no other game has is listed twice.
    """
    editions: Editions | None = None


@cache
def pattern_of(part: PartFormat, wording: str) -> re.Pattern[str]:
    """Its groups are the wording's fields, in order."""
    return re.compile(FIELD.sub(lambda found: f"({part.by_field[found[1]].looks})", wording), re.I)


def word_of(part: PartFormat | Label) -> Text:
    return Text(first(part.words, "ja"), first(part.words, "en"))


def get(record: Any, path: str) -> Any:
    return read(record, tuple(path.split("."))) if path else record


def _words_in(sources: Iterable[Text], language: Language, taken: set[str]) -> str:
    """Without a form's brackets and signs. One that another label has taken goes last, so it is not written."""
    plain = re.sub(r" ?[(（].*?[)）]|[、。,:：/／]", "", "|".join(each.render(language) for each in sources))
    words = filter(None, plain.split("|"))
    return "|".join(sorted(words, key=lambda word: key(word) in taken or len(word) > 40))


def _paths(record: Any, within: str = "") -> Iterator[str]:
    for name, value in vars(record).items():
        if is_dataclass(value):
            yield from _paths(value, f"{within}{name}.")
        else:
            yield within + name

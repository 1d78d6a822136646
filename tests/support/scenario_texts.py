"""Scenarios made at random from a game's vocabulary, with text chosen to trouble a reader."""

import dataclasses
from collections import Counter
from pathlib import Path

from takumori.base.errors import Error
from takumori.base.kinds import entry_kind, field_kinds
from takumori.engine.book import Book, ScenarioFile
from takumori.engine.edits import write
from takumori.scenario_text.book import OUTSIDE, root_of
from takumori.scenario_text.scenarios import from_text, template_of, to_text, vocabulary_of
from takumori.scenario_text.values import Link, Links
from takumori.scenario_text.vocabulary import Entries, get
from takumori.scenario_text.words import spellings
from takumori.systems.investigation.scenario_text.phrasing import PENDING

TEXTS = Path(__file__).parents[1] / "scenario_text" / "texts"
SCRAPS = (
    *"◆■●【】「」『』（）()〈〉<>：:／/、。,; 　#*_`\\\"'|-・※×%＂{}",
    *(
        "\n",
        "\n",
        "\n\n",
        "\r",
        "\t",
        "---",
        "===",
        "**強調**",
        "> ",
        "ｶﾅ",
        "1.",
        "12:30",
        "なし",
        "HO1 ",
        "x2",
    ),
    *("<br>", "｜字《じ》", "[a](#b)", "[[rb:字 > じ]]", "||", "＝＝＝", "🔒", "\n○", "実は"),
    *(
        "手帳",
        "岬の洞",
        "door",
        "Old well",
        "非公開",
        "HP12 STR14 肉体3 身体3",
        "0/1D3",
        "1d6",
        "3",
        "を公開",
        "全員",
    ),
)


def sample_text(game_id):
    path = TEXTS / f"{game_id}.txt"
    return path.read_text("utf-8") if path.exists() else template_of(game_id, "ja")


def copies(file):
    """All that was taken from the document."""
    return write(file, ("book", "chapters"), ())


def read_back(file, game_id, language="ja"):
    """The copies, once they have been written out as if made in forms, and read again."""
    return copies(from_text(to_text(copies(file), game_id, language), game_id).file)


def words_of(game_id):
    root = root_of(vocabulary_of(game_id))
    parts = (root, *root.descendants())
    texts = [text for part in parts for text in (part.words, *(label.words for label in part.table))]
    return sorted({word for text in texts for word in spellings(text)})


class Author:
    def __init__(self, game_id, rng):
        self.rng, self.vocabulary, self.words = rng, vocabulary_of(game_id), words_of(game_id)
        self.ids, self.serials = {}, Counter()

    def text(self):
        if self.rng.random() < 0.3:
            return self.rng.choice(("手帳", "岬の洞", "Old well"))
        pools = (SCRAPS, SCRAPS, SCRAPS, self.words)
        return "".join(self.rng.choice(self.rng.choice(pools)) for _ in range(self.rng.randint(0, 5)))

    def file(self):
        root = root_of(self.vocabulary)
        plan = self._plan(root)
        record = self._record(root, plan)
        file = ScenarioFile(record, Book()) if self.vocabulary.mechanics else ScenarioFile(book=record)
        for field, plans in plan[1]:
            if field in OUTSIDE:
                made = tuple(self._record(root.children[field], each) for each in plans)
                file = write(file, OUTSIDE[field], made)
        return file

    def _plan(self, part):
        """Ids come first, for links to name. They are numbered as a reading would."""
        own = self._id(part)
        self.ids.setdefault(part.kind, []).append(own)
        counts = {
            field: 1 if part.holds_one(field) else self.rng.randint(bool(child.children), 2)
            for field, child in part.children.items()
        }
        return own, [
            (field, [self._plan(part.children[field]) for _ in range(n)]) for field, n in counts.items()
        ]

    def _id(self, part):
        self.serials[part.prefix] += 1
        return part.prefix and f"{part.prefix}{self.serials[part.prefix]}"

    def _record(self, part, plan):
        fields = {}
        for label in part.table:
            if label.field in ("", "id"):
                continue
            spec = part.spec(label.field)
            # A blank may hold a mark for "not said", which no finished record has.
            is_open = spec and spec.kind == "choice" and get(part.blank, label.field) not in spec.options
            if self.rng.random() < (0.9 if label.field == "name" else 0.3) or is_open:
                value = self._value(part, label)
                try:
                    if spec:
                        spec.check(value)
                except Error:
                    continue
                fields[label.field] = value
        if plan[0]:
            fields["id"] = plan[0]
        for field, plans in plan[1]:
            if field not in OUTSIDE:
                made = tuple(self._record(part.children[field], each) for each in plans)
                fields[field] = made[0] if part.holds_one(field) else made
        return part.build(fields)

    def _value(self, part, label):
        rng, value, spec = self.rng, label.value, part.spec(label.field)
        blank, some = get(part.blank, label.field), range(rng.randint(0, 2))
        if isinstance(value, Entries):
            parts = [rng.choice([*value.parts, *filter(None, [value.otherwise])]) for _ in some]
            return tuple(self._record(each, (self._id(each), [])) for each in parts)
        if isinstance(value, Links):
            return tuple(self._link(value.link) for _ in some)
        if isinstance(value, Link):
            return self._link(value)
        if label.field == "side":
            return rng.choice(("ally", "enemy"))
        if spec and spec.kind == "choice":
            return rng.choice([*spec.options])
        if spec and spec.kind == "number":
            return rng.choice((spec.low, spec.high, 2, *[None] * spec.optional))
        if spec and spec.validate:
            return rng.choice(("", "1d6", "2D6+1", "1/1D6", "３"))
        owner, _, name = label.field.rpartition(".")
        kind = field_kinds(type(get(part.blank, owner)))[name]
        if entry_kind(kind) is str:
            return tuple(self.text() for _ in some)
        return (
            self.text()
            if kind is str
            else rng.random() < 0.5
            if kind is bool
            else 4
            if kind is int
            else blank
        )

    def _link(self, link):
        targets = (each for each in link.targets if each.prefix != PENDING)
        named = [target.prefix + each for target in targets for each in self.ids.get(target.kind, ())]
        return self.rng.choice([*named, *named, *link.fixed.options, "gone0"])


def strings(value, place=""):
    """Every string within, with the name of its field."""
    if dataclasses.is_dataclass(value):
        for name, each in vars(value).items():
            yield from strings(each, f"{type(value).__name__}.{name}")
    elif isinstance(value, tuple):
        for each in value:
            yield from strings(each, place)
    elif isinstance(value, str):
        yield place, value

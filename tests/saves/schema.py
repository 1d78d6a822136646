"""The save format, as lines of fact that may be added to and never taken back.

`python tests/saves/schema.py` records what the code has added, and refuses whatever needs a migration.
"""

import dataclasses
import sys
import types
import typing
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from string import Formatter

HERE = Path(__file__).parent
sys.path.append(str(HERE.parents[1] / "py"))

import takumori  # noqa: E402
from takumori.base.records import id_of  # noqa: E402
from takumori.base.text import Text, named_texts  # noqa: E402
from takumori.engine.game import load_game  # noqa: E402
from takumori.engine.registry import NAMES  # noqa: E402
from takumori.exchange.own_files import SentHandout  # noqa: E402
from takumori.saves.codec import encode  # noqa: E402
from takumori.saves.documents import dump  # noqa: E402
from takumori.table.log import LogEntry  # noqa: E402

RELEASED = max(HERE.glob("schemas/v*.txt"), key=lambda path: int(path.stem[1:]))
"""A version that takes back no fact needs no list of its own."""
ADDED = HERE / "schemas" / "added.txt"
"""Git merges this by union, so its order and any repeated line mean nothing."""


def _name(record):
    assert id_of(record), f'{record.__name__} is saved, so it must state an id: @record("...")'
    return id_of(record)


def _alternatives(kind):
    """Each thing that a type can hold is a fact of its own, so a type may widen but not narrow."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return [repr(option) for option in inner]
    if origin in (typing.Union, types.UnionType):
        return [each for member in inner for each in _alternatives(member)]
    if origin is tuple and inner[-1] is ...:
        return [f"a list of {each}" for each in _alternatives(inner[0])]
    if origin is tuple:
        places = enumerate(inner, 1)
        return [f"{each} at {n} of {len(inner)}" for n, member in places for each in _alternatives(member)]
    return [_name(kind) if dataclasses.is_dataclass(kind) else getattr(kind, "__name__", str(kind))]


def field_facts(*roots):
    """Every field that the records can reach, with its default and its type."""
    facts, seen = set(), set()

    def visit(kind):
        if dataclasses.is_dataclass(kind) and kind not in seen:
            seen.add(kind)
            hints = typing.get_type_hints(kind, localns={"Text": Text})
            for field in dataclasses.fields(kind):
                name = f"{_name(kind)}.{field.name}"
                required = field.default is dataclasses.MISSING
                facts.add(f"{name} is required" if required else f"{name} = {dump(encode(field.default))}")
                facts.update(f"{name} holds {each}" for each in _alternatives(hints[field.name]))
                visit(hints[field.name])
        for inner in typing.get_args(kind):
            visit(inner)

    for root in roots:
        visit(root)
    return facts


def text_facts(texts):
    def parameters(text):
        return sorted({name for _, name, _, _ in Formatter().parse(text.ja + text.en) if name})

    return {f"text {text.id}({', '.join(parameters(text))})" for text in texts}


def all_texts():
    for module in walk_packages(takumori.__path__, "takumori."):
        if module.name.split(".")[1] != "cli":
            import_module(module.name)
    return list(named_texts().values())


def present():
    games = [load_game(game_id) for game_id in NAMES]
    roots = [kind for game in games for kind in (game.state, game.character)]
    return field_facts(*roots, LogEntry, SentHandout) | text_facts(all_texts())


def read(path):
    return set(path.read_text("utf-8").splitlines())


def write(path, facts):
    path.write_text("".join(f"{fact}\n" for fact in sorted(facts)), "utf-8")


def breaches(old, new):
    """What would keep a save made under the old facts from opening whole under the new."""
    records = {fact.split()[0].rpartition(".")[0] for fact in old}
    required = (fact.split()[0] for fact in new - old if fact.endswith(" is required"))
    return [
        *(f"no longer true: {fact}" for fact in sorted(old - new)),
        *(f"needs a default: {name}" for name in sorted(required) if name.rpartition(".")[0] in records),
    ]


def record_additions():
    facts, released = present(), read(RELEASED)
    if found := breaches(released | read(ADDED), facts):
        sys.exit("\n".join(["Nothing was recorded. This needs a migration: see docs/formats.md.", *found]))
    write(ADDED, facts - released)


if __name__ == "__main__":
    record_additions()

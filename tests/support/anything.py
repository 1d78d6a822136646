"""A seat that sends anything: every type of command, with generated payloads."""

import dataclasses
from random import Random
from types import UnionType
from typing import Any, ForwardRef, Literal, Union, get_args, get_origin

from support.backups import write_backup
from support.seats import Desk, carried
from takumori.base.errors import Error
from takumori.base.kinds import entry_kind, field_kinds
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.dice.sources import RandomDice
from takumori.engine.character import T
from takumori.engine.commands import Command
from takumori.engine.edits import Edit, Insert, kind_at
from takumori.engine.events import PLAYERS
from takumori.engine.game import load_game
from takumori.saves import wire
from takumori.saves.backup import read_backup
from takumori.saves.codec import encode
from takumori.scenario import handouts, inline_rolls, loading, npcs  # noqa: F401 - their commands are sent too
from takumori.table.seat import Done, Order, TableSeat

_NUMBERS = (0, 0, 1, 1, 2, 3, -1, 7, 99, -1000, 10**9, 10**30)
_WORDS = ("", "x", "1d6", "0/1d3", "pc99", "{0}", ":HP-1", "あ" * 300)
_JUNK = (None, True, 1.5, "x", 7, [], {}, [[1]], {"$": "nothing"})


def command_types(state):
    return [command for _, command in sorted(load_game(state.game_id).commands.items())]


def _paths(value, path=()):
    yield path, value
    if type(value) is tuple:
        for at, each in enumerate(value):
            yield from _paths(each, (*path, getattr(each, "id", "") or at))
    elif dataclasses.is_dataclass(value):
        for name, each in vars(value).items():
            yield from _paths(each, (*path, name))


class Payloads:
    """Values of any declared type, drawn mostly from the true state, secrets and all."""

    def __init__(self, state, random):
        self.state, self.random, self.found = state, random, list(_paths(state))
        self.people = [character.id for character in state.characters]
        self.words = sorted({value for _, value in self.found if type(value) is str and len(value) < 40})

    def value(self, kind, viewer, name=""):
        pick = self.random.choice
        if name == "path":
            own = [path for path, _ in self.found if path[:2] == ("characters", viewer)]
            return pick(pick([own or [()], [path for path, _ in self.found]]))
        if get_origin(kind) in (Union, UnionType):
            return self.value(pick([k for k in get_args(kind) if k is not Text] or [type(None)]), viewer)
        if get_origin(kind) is Literal:
            return pick(get_args(kind))
        if get_origin(kind) is Command:
            return Edit(self.value(None, viewer, "path"), "x")
        if kind is Text:
            return T.unnamed
        if entry := entry_kind(kind):
            return tuple(self.value(entry, viewer, name) for _ in range(pick((0, 1, 1, 2))))
        if dataclasses.is_dataclass(kind):
            known = [value for _, value in self.found if type(value) is kind]
            return self.altered(pick(known), viewer) if known else self.made(kind, viewer)
        if name == "earlier":  # A record that holds its own kind names it only as a string.
            return None
        if kind is str or kind is Any or isinstance(kind, ForwardRef | str):
            return pick(pick([[viewer], self.people, self.people if name == "who" else self.words, _WORDS]))
        return {int: pick(_NUMBERS), bool: pick((True, False)), type(None): None}[kind]

    def altered(self, record, viewer):
        kinds = field_kinds(type(record))
        if not kinds or self.random.random() < 0.2:
            return record
        name = self.random.choice(list(kinds))
        return replace(record, **{name: self.value(kinds[name], viewer, name)})

    def made(self, cls, viewer):
        fields = {}
        for field in dataclasses.fields(cls):
            kind = field_kinds(cls)[field.name]
            if kind is Any and "path" in fields:
                kind = self._at(fields["path"], cls)
            keeps_default = field.default is not dataclasses.MISSING and self.random.random() < 0.6
            fields[field.name] = field.default if keeps_default else self.value(kind, viewer, field.name)
        return cls(**fields)

    def _at(self, path, cls):
        kind = kind_at(self.state, path) if path else str
        return (entry_kind(kind) or str) if cls is Insert else kind


def _untouchable(state):
    """What no player's command changes in any game."""
    book = state.book, state.book_sheets, state.deals
    return (
        state.settings,
        state.kit,
        state.enemy_list,
        state.era,
        book,
        [_identity(c) for c in state.characters],
    )


def _identity(character):
    return character.id, character.side, character.hidden


def check_in_any_game(before, after, viewer):
    assert _untouchable(after) == _untouchable(before)
    for old, new in zip(before.characters, after.characters, strict=True):
        if viewer != old.id:
            assert new.notes == old.notes
        if viewer != old.id and not (viewer == PLAYERS and old.is_open):
            assert (new.name, new.player, new.palette) == (old.name, old.player, old.palette)


def _unmarked(after, before):
    """The table itself stamps the sheets, and marks them at the first roll. The past is no player's to change."""
    assert (after.campaign.past, after.campaign.brought) == (before.campaign.past, before.campaign.brought)
    sheets = zip(before.characters, after.characters, strict=True)
    unstamped = tuple(replace(new, lineage=old.lineage) for old, new in sheets)
    return replace(after, campaign=before.campaign, characters=unstamped)


def send_anything(state, seed, check, *, each=6):
    """Give every type of command, and mangled copies of the legal ones, from every player's seat.

    `check(before, after, viewer, command)` is the game's own word on what was accepted. Returns those commands.
    """
    random, accepted = Random(seed), []
    payloads, desk = Payloads(state, random), Desk(state)
    start = desk.table
    legal = start.game.legal(state)
    for viewer in (PLAYERS, *(pc.id for pc in state.pcs)):
        commands = [payloads.made(cls, viewer) for cls in command_types(state) for _ in range(each)]
        near = random.sample(legal, min(len(legal), 10 * each))
        for command in (*commands, *near, *(payloads.altered(one, viewer) for one in near)):
            desk.table, desk.dice = start, RandomDice(Random(seed))
            if _is_done(desk, viewer, command, random, intact=any(command is one for one in near)):
                after = desk.table.state
                check_in_any_game(state, after, viewer)
                check(state, _unmarked(after, state), viewer, command)
                (loaded,) = read_backup(write_backup([desk.table]))
                assert loaded.state == after, command
                accepted.append((viewer, command))
    return accepted


def _is_done(desk, viewer, command, random, *, intact):
    """A legal command goes `intact`, or a test that expects it to be accepted would hang on the seed."""
    seat = TableSeat(desk, viewer)
    raw = carried(wire.write_order(Order("one", seat.revision, command)))
    if raw["fields"] and random.random() < 0.1 and not intact:
        raw["fields"][random.choice(list(raw["fields"]))] = random.choice(_JUNK)
    try:
        order = wire.read_order(raw, seat.view)
    except Error:
        return False
    outcome = wire.read_outcome(carried(encode(seat.take(order))))
    return isinstance(outcome, Done) and outcome.changed and order.command == command

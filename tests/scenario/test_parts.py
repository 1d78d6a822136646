"""A scenario's parts and links are declared, and one walker finds them."""

from dataclasses import is_dataclass
from typing import get_args

import pytest

from takumori.base.fields import PartId, line, link, link_specs, links
from takumori.base.kinds import field_kinds
from takumori.base.records import record, replace, rewrite, specs, walk
from takumori.base.text import Text
from takumori.engine.book import SHEET_PREFIX, Book, ScenarioPart
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.scenario.loading import scenario_of
from takumori.scenario.parts import links_to, parts_in
from takumori.scenario.rules import scenario_rules

NO_LINKS = {"id", "picture", "skills", "lead", "trail", "mark", "words", "covered"}
"""The only strings that are neither typed into a form nor name a part."""


@record
class Door:
    to: str = link("room", words=("outside",))
    needs: tuple[str, ...] = links({"key:": "key", "after:": "room"})


@record
class Room(ScenarioPart):
    id_prefix = "room"

    text: str = line(Text("描写", "Text"))
    doors: tuple[Door, ...] = ()


HALL = Room("room1", "Hall", "room2", (Door(), Door("room2", ("key:a:b", "after:room3", "pc:pc1"))))


def records_within(kind):
    if is_dataclass(kind):
        yield kind
    for inner in field_kinds(kind).values() if is_dataclass(kind) else get_args(kind):
        yield from records_within(inner)


def records_of(game_id):
    rules = scenario_rules(game_id)
    return {*records_within(Book), *(records_within(rules.kind) if rules else ())}


def undeclared(records):
    return [
        f"{each.__name__}.{name}"
        for each in records
        for name, kind in field_kinds(each).items()
        if str in (kind, *get_args(kind)) and name not in {*specs(each), *link_specs(each), *NO_LINKS}
    ]


@pytest.mark.parametrize("game_id", NAMES)
def test_every_string_of_a_scenario_is_a_forms_field_or_a_link(game_id):
    assert undeclared(records_of(game_id)) == [], "declare it with link() or links(), or a revision breaks it"


def test_a_bare_string_would_be_noticed():
    @record
    class Trap:
        room: str = ""
        rooms: tuple[str, ...] = ()
        door: Door | None = None

    assert undeclared(records_within(Trap)) == ["Trap.room", "Trap.rooms"]


@pytest.mark.parametrize("game_id", NAMES)
def test_every_link_names_a_kind_of_part_that_the_game_has(game_id):
    records = records_of(game_id)
    kinds = {SHEET_PREFIX, *(each.id_prefix for each in records if issubclass(each, ScenarioPart))}
    assert {k for each in records for spec in link_specs(each).values() for k in spec.kinds.values()} <= kinds


@pytest.mark.parametrize("game_id", ["coc6", "coc7", "cthulhufica"])
def test_in_the_samples_a_string_points_at_a_part_exactly_if_it_is_a_link(game_id):
    file = scenario_of(load_game(game_id).sample("ja")[1])
    parts = {address[-1] for address in parts_in(file)}
    ids = {part.id for part in parts}
    strings = [
        each
        for each in walk(file.mechanics)
        if isinstance(each.value, str) and each.field != "id" and not each.spec
    ]
    pointing = [each for each in strings if each.value.rpartition(":")[2] in ids]
    assert pointing
    assert pointing == [each for each in strings if each.target]
    assert {each.target for each in pointing} <= parts


def test_a_link_is_read_in_each_of_its_stored_forms():
    targets = [found.target for found in walk(HALL) if found.target]
    assert targets == [PartId("room", "room2"), PartId("key", "a:b"), PartId("room", "room3")]
    assert [*links_to("room", HALL)] == [(HALL, "room2"), (HALL, "room3")]


def test_the_walker_says_where_each_value_stands():
    (found,) = (each for each in walk((HALL,)) if each.value == "after:room3")
    assert found.path == ("room1", "doors", 1, "needs", 1)
    assert (found.owners, found.field) == ((HALL, HALL.doors[1]), "needs")


def test_a_rewrite_shares_all_that_it_does_not_change():
    after = rewrite(HALL, lambda found: "room9" if found.target == ("room", "room2") else found.value)
    assert after == replace(HALL, doors=(Door(), replace(HALL.doors[1], to="room9")))
    assert after.doors[0] is HALL.doors[0]
    assert rewrite(HALL, lambda found: found.value) is HALL

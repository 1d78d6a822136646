"""A tiny game, so that the shared parts are tested apart from any real one."""

from typing import ClassVar

import pytest

from takumori.base.fields import line, number
from takumori.base.listed import Identified
from takumori.base.records import record, replace
from takumori.base.text import Text, name_text
from takumori.engine import tracker
from takumori.engine.character import Character, Resource
from takumori.engine.game import Game, load_game
from takumori.engine.world import NoSettings, World
from takumori.saves import wire
from takumori.systems.common import COMMON_FEATURES

HP = name_text("toy.hp", Text("HP", "HP"))


@record
class Trinket(Identified):
    id_prefix: ClassVar[str] = "trinket"
    id: str = ""
    name: str = line(name_text("toy.name", Text("名前", "Name")))


@record
class Pawn(Character):
    speed: int = number(name_text("toy.speed", Text("速さ", "Speed")))
    hp: int = 10
    trinkets: tuple[Trinket, ...] = ()

    @property
    def initiative(self):
        return self.speed

    @property
    def standing(self):
        return self.hp > 0

    def resources(self):
        return (Resource("hp", ("HP",), HP, self.hp, 10),)

    def public(self):
        return replace(super().public(), hp=min(self.hp, 1))


@record
class Toy(World[Pawn]):
    settings: NoSettings = NoSettings()


@pytest.fixture
def toy(monkeypatch):
    game = Game(Toy, Pawn, (*COMMON_FEATURES, tracker.PIN_TURN))
    monkeypatch.setattr(wire, "load_game", lambda game_id: load_game(game_id) if game_id else game)
    return game


@pytest.fixture
def party():
    return Toy().enrol(
        Pawn(name="Aoi", speed=5, trinkets=(Trinket("trinket1", "Bell"),)),
        Pawn(name="Ben", speed=3),
        Pawn(name="Ghoul", speed=5, side="enemy"),
    )

"""Small tables of ハウリングワールド."""

from support.play import play
from takumori.games.howling.character import Hero
from takumori.games.howling.rounds import Proceed, StartBattle
from takumori.games.howling.settings import Settings
from takumori.games.howling.state import State


def pc(initiative=10, **fields):
    return Hero(**{"name": "P", "body": 2, "max_hp": 20, "base_initiative": initiative, **fields})


def foe(initiative=5, **fields):
    return pc(initiative, **{"name": "E", "side": "enemy", **fields})


def table(*heroes, **settings):
    return State(settings=Settings(**settings)).enrol(*heroes)


def declaring(*heroes, **settings):
    state = table(*heroes, **settings)
    return play(state, StartBattle(tuple(hero.id for hero in state.characters)))


def fight(*heroes, **settings):
    """Everyone in their usual place, at the first decision."""
    return play(declaring(*heroes, **settings), Proceed())

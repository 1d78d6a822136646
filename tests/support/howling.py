"""Small tables of ハウリングワールド."""

from support.play import play
from takumori.games.howling.belongings import Item, Skill
from takumori.games.howling.character import Hero
from takumori.games.howling.migrations import usable_with_clauses
from takumori.games.howling.rounds import Proceed, StartBattle
from takumori.games.howling.settings import Settings
from takumori.games.howling.state import State
from takumori.saves.codec import decode


def skill_of(name="", kind=Skill, **fields):
    """From format 2's flat numbers, such as `dodge=2`. So the tests that use it also hold the migration to them."""
    return decode(usable_with_clauses({"name": name, **fields}), kind)


def item_of(name="", **fields):
    return skill_of(name, Item, **fields)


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

"""A game's list of features is all that says which commands and texts it has."""

import json
import subprocess
import sys
from collections import Counter
from inspect import getfile
from pathlib import Path

import pytest

import takumori
from saves import schema
from takumori.base.errors import Error
from takumori.base.records import record
from takumori.copies.commands import HoldCopy
from takumori.engine.commands import AnyCommand, Command
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.games.howling.scenes import NextScene
from takumori.saves.wire import read_order, write_order
from takumori.table.seat import Order


def listed(game_id):
    return [command for feature in load_game(game_id).features for command in feature.commands]


def descendants(cls):
    return {each for child in cls.__subclasses__() for each in (child, *descendants(child))}


@pytest.mark.parametrize("game_id", ["", *NAMES])
def test_each_of_a_games_commands_states_a_name_of_its_own(game_id):
    names = Counter(command.wire_name for command in listed(game_id))
    faulty = [each for each in listed(game_id) if not each.wire_name or names[each.wire_name] > 1]
    assert faulty == [], "each needs a wire_name that no other has"


def test_every_command_is_listed_by_some_game():
    schema.all_texts()  # Imports every module.
    # Other tests make up commands, and whole games.
    ours = [each for each in descendants(Command) if Path(getfile(each)).is_relative_to(takumori.__path__[0])]
    playable = {each for each in ours if each.wire_name or not each.__subclasses__()}
    unlisted = playable - {command for game_id in NAMES for command in listed(game_id)}
    # A phone plays `HoldCopy` straight on its own table, so it is never an order.
    assert unlisted == {HoldCopy}, "list it in a FEATURE, and that in its game.py"


@record
class Unlisted(AnyCommand, wire_name="takumori.games.howling.scenes.Unlisted"):
    def run(self, state, step):
        return state


def test_a_table_reads_orders_only_for_the_commands_that_its_game_lists():
    def read(command, game_id):
        return read_order(write_order(Order("a", 0, command)), load_game(game_id).state()).command

    assert read(NextScene(), "howling") == NextScene()
    for command, game_id in ((NextScene(), "sengensho"), (NextScene(), ""), (Unlisted(), "howling")):
        with pytest.raises(Error, match="受け付けられません"):
            read(command, game_id)


LATE_TEXTS = """
import json, sys
from importlib import import_module
from pkgutil import walk_packages
from takumori.base.text import named_texts
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES, manifest_of

load_game(sys.argv[1])
for each in NAMES:  # Telling a text's edition loads another game's dice, whose words this log never holds.
    manifest_of(each)
known = set(named_texts())
for name in ("scenario", "campaign", f"games.{sys.argv[1]}"):
    package = import_module(f"takumori.{name}")
    for module in walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
print(json.dumps(sorted(named_texts().keys() - known)))
"""


@pytest.mark.parametrize("game_id", NAMES)
def test_loading_a_game_loads_every_text_that_its_log_can_hold(game_id):
    source = Path(__file__).parents[2] / "py"
    late = json.loads(subprocess.check_output([sys.executable, "-c", LATE_TEXTS, game_id], cwd=source))
    assert late == []

"""What a scenario will show its players, found by loading it on a scratch table and playing it there."""

from random import Random
from typing import Any, NamedTuple

from takumori.base.records import per_record, replace, walk
from takumori.dice.sources import RandomDice
from takumori.engine.book import SHEET_PREFIX, ScenarioFile
from takumori.engine.commands import Step
from takumori.engine.game import load_game
from takumori.engine.world import World
from takumori.scenario.loading import PutScenario, scenario_of
from takumori.scenario.readable import Change, changes_by, differences, rehearse, seen_at
from takumori.scenario.rules import scenario_rules

_LARGEST_PARTY = 12


class Outlook(NamedTuple):
    at_start: list[Change]
    later: list[Change]
    """What the rules show by themselves as play goes on. A handout that the GM deals is in neither."""


@per_record
def outlook_of(file: ScenarioFile, game_id: str) -> Outlook:
    game, rules = load_game(game_id), scenario_rules(game_id)
    if not (rules and file.mechanics):
        # Only its ready-made PCs are open to players without the GM's doing.
        return Outlook(
            differences(seen_at(game.state()), seen_at(game.state(book_sheets=file.sheets)), ()), []
        )
    count = min(max(rules.rehearsal.seats(file.mechanics), 2), _LARGEST_PARTY)
    empty: World[Any] = game.state().enrol(*(game.character(name=f"PC{n + 1}") for n in range(count)))
    step = Step(RandomDice(Random(0)), silent=True)
    start = rules.rehearsal.start(rehearse(empty, PutScenario.of(file)), step)
    # What a game's start gives any party, such as its members' names for each other, is not the scenario's.
    at_start = differences(seen_at(rules.rehearsal.start(empty, step)), seen_at(start), empty.pcs)
    at_start = [each._replace(old=None) for each in at_start if each.new and not each.new.is_default]
    known = {each.place for each in at_start}
    fought = {each.target for each in walk(file.mechanics)}
    npcs = (each for each in file.sheets if not each.is_pc)
    foes = [replace(each, hidden=False) for each in npcs if (SHEET_PREFIX, each.id) in fought]
    later = {
        each.place: each._replace(readers=(), old=None)
        for end in rules.rehearsal.ends(start)
        for each in differences(seen_at(start), seen_at(end.enrol(*foes)), empty.pcs)
        if each.new and not each.new.is_default and each.place not in known
    }
    return Outlook(at_start, [*later.values()])


def tells_players(state: World[Any], file: ScenarioFile, *, revised: bool) -> bool:
    """Whether it changes what players can read, now or when play starts. The GM must see that first."""

    def at_start(of: ScenarioFile) -> set[object]:
        return {(each.readers, each.words.text) for each in outlook_of(of, state.game_id).at_start}

    if revised and changes_by(state, PutScenario.of(file, revised=True)):
        return True
    return not at_start(file) <= at_start(scenario_of(state))

"""Playing commands with given faces, and seeded random play."""

import json
from random import Random

from takumori.base.listed import with_ids
from takumori.base.records import replace
from takumori.base.text import LANGUAGES
from takumori.dice.sources import RandomDice, TypedDice
from takumori.engine.events import PLAYERS, Event
from takumori.engine.game import load_game
from takumori.saves.codec import decode, encode


def play_logged(state, command, *faces):
    """The new state and the events. Every face must be used, and no more be asked for."""
    dice = TypedDice(faces)
    state, events = load_game(state.game_id).apply(state, command, dice)
    dice.finish()
    check_events(events)
    return state, events


def play(state, command, *faces):
    return play_logged(state, command, *faces)[0]


def reloaded(value, kind=None):
    return decode(json.loads(json.dumps(encode(value))), kind or type(value))


def check_events(events):
    for event in events:
        again = reloaded(event, Event)
        for language in LANGUAGES:
            assert again.text.render(language) == event.text.render(language)
            assert "{" not in event.text.render(language) or event.text.params


def belongs_to(command, *features):
    return any(type(command) in feature.commands for feature in features)


def random_play(state, seed, steps, *, weight=None, extra=None):
    """Yields (before, command, after) for legal commands, saving and loading at every step.

    `weight(command)` steers the choice, and `extra(state, random)` adds commands that no screen lists.
    """
    game, random = load_game(state.game_id), Random(seed)
    dice = RandomDice(random)
    for _ in range(steps):
        more = [each for each in (extra(state, random) if extra else ()) if each.refusal(state) is None]
        commands = [*game.legal(state), *more]
        weights = [weight(command) for command in commands] if weight else [1] * len(commands)
        if not any(weights):
            return
        command = random.choices(commands, weights)[0]
        after, events = game.apply(state, command, dice)
        loaded = reloaded(after)
        assert loaded == after
        check_events(events)
        check_world(game, loaded)
        yield state, command, loaded
        state = loaded


def check_world(game, state):
    """What holds in every game."""
    ids = [character.id for character in state.characters]
    assert len(set(ids)) == len(ids)
    if state.fight:
        assert set(state.fight.fighters) <= set(ids)
        assert len(set(state.fight.acted)) == len(state.fight.acted)
    view = game.view(state, PLAYERS)
    assert [(c.id, c.standing) for c in view.characters] == [
        (c.id, c.standing) for c in state.characters if not c.hidden
    ]


def with_character(state, who, **changes):
    return state.put(with_ids(replace(state.get(who), **changes)))

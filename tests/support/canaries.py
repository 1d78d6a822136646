"""A unique marker in every text of a state, and a watch on where the markers turn up."""

import dataclasses
import json
import re
from itertools import count
from random import Random

from support.seats import Desk
from takumori.base.records import per_record, replace, specs
from takumori.engine.events import PLAYERS
from takumori.engine.roster import CopyCharacter, RemoveCharacter, SetHidden
from takumori.exchange.logs import log_text
from takumori.saves.codec import encode
from takumori.table.recall import RecallQuery
from takumori.table.seat import NeedsDice

MARKER = re.compile(r"‹\d+›")


def planted(value, leave=(), numbers=None):
    """Marks every free text and picture. `leave` names the fields, as `field` or `Record.field`, whose words the rules act on."""
    numbers = numbers or count(1)
    if type(value) is tuple:
        return tuple(planted(each, leave, numbers) for each in value)
    if not dataclasses.is_dataclass(value):
        return value
    changes = {}
    for name, inner in vars(value).items():
        spec = specs(type(value)).get(name)
        free = name == "picture" or (spec and spec.kind in ("line", "paragraph") and not spec.validate)
        if free and not {name, f"{type(value).__name__}.{name}"} & set(leave):
            changes[name] = f"{inner}‹{next(numbers)}›"
        else:
            changes[name] = planted(inner, leave, numbers)
    return replace(value, **changes)


def places(value):
    """Each marker, with the trail to it: field names, and the entries of lists themselves."""
    if isinstance(value, str):
        return [(marker, ()) for marker in MARKER.findall(value)]
    if isinstance(value, tuple):
        return [(marker, (each, *trail)) for each in value for marker, trail in places(each)]
    return _places_in_record(value) if dataclasses.is_dataclass(value) else []


@per_record
def _places_in_record(record):
    return [
        (marker, (name, *trail))
        for name, inner in vars(record).items()
        if name != "campaign"  # It holds copies, of what all players could read at the time.
        for marker, trail in places(inner)
    ]


def given_in_any_game(state, viewer, trail):
    """Whether the rules give this place to the viewer, for the parts that every game has; else None."""
    match trail:
        case ("characters", character, field, *_):
            if character.hidden:
                return False
            if character.is_pc:
                return field != "notes" or viewer == character.id
            return field in ("name", "short_name", "statuses", "picture")
        case ("kit", "favourites" | "tables", entry, *_):
            return not entry.secret
        case ("scene" | "past_scenes", *_):
            return True
        case ("kit" | "settings", *_):
            return True
        case ("book", "handouts", handout, side) | ("excerpts", handout, side):
            deals = [d for d in state.deals if d.handout == handout.id and d.to in (PLAYERS, viewer)]
            return any(
                side in ("name", "text", "picture") or (side == "secret" and deal.secret) for deal in deals
            )
        case ("enemy_list" | "book" | "book_sheets", *_):
            return False
    return None


class Watch:
    """`given(state, viewer, trail)` is the game's own reading of its rules, written apart from its player views."""

    def __init__(self, desk, given):
        self.desk, self._given, self._allowed = desk, given, {}

    def viewers(self):
        return [PLAYERS, *(pc.id for pc in self.desk.table.state.pcs)]

    def allowed(self, viewer):
        """A marker that has left the state stays as it last was."""
        state, now = self.desk.table.state, {}
        for marker, trail in places(state):
            now[marker] = now.get(marker) or bool(self._given(state, viewer, trail))
        known = self._allowed[viewer] = self._allowed.get(viewer, {}) | now
        return {marker for marker, given in known.items() if given}

    def check(self, viewer, *received):
        allowed = self.allowed(viewer)
        for each in received:
            text = each if isinstance(each, str) else json.dumps(encode(each), ensure_ascii=False)
            if leaked := set(MARKER.findall(text)) - allowed:
                at = text.index(marker := min(leaked))
                trails = [trail for found, trail in places(self.desk.table.state) if found == marker]
                where = [[step for step in trail if isinstance(step, str)] for trail in trails]
                raise AssertionError(
                    f"{viewer} got {marker} of {where} in {text[max(at - 200, 0) : at + 60]}"
                )

    def check_all(self):
        for viewer in self.viewers():
            seat = self.desk.seat(viewer)
            entries = tuple(seat.entries())
            self.check(viewer, seat.view, entries, log_text(entries[::-1], "ja", 0))
        self.check(PLAYERS, self.desk.seat("gm").recall(RecallQuery("recap")))


def _meddling(state, random):
    if state.characters:
        who = random.choice(state.characters)
        yield SetHidden(who.id, not who.hidden)
        if not who.is_pc and random.random() < 0.3:
            yield random.choice([CopyCharacter, RemoveCharacter])(who.id)


def play_watched(state, given, seed, steps, *, weight=lambda command: 1, extra=lambda state, random: ()):
    """Random play from every seat, with hiding, undo and real dice. Returns the `Watch`.

    `extra(state, random)` lists the game's own ways to hide, reveal, share, take back and die.
    """
    desk, random = Desk(state, seed), Random(seed)
    watch = Watch(desk, given)
    watch.check_all()
    for _ in range(steps):
        table, luck = desk.table, random.random()
        if luck < 0.1 and table.past:
            desk.table = table.undo()
        elif luck < 0.13 and table.future:
            desk.table = table.redo()
        else:
            legal = [each for each in table.game.legal(table.state) if weight(each)]
            others = [*_meddling(table.state, random), *extra(table.state, random)]
            meddles = luck < 0.3 or not legal
            command = random.choice(others) if meddles else random.choices(legal, [*map(weight, legal)])[0]
            _give(watch, command, random)
        watch.check_all()
    return watch


def _give(watch, command, random):
    desk = watch.desk
    viewer = random.choice([each for each in watch.viewers() if desk.may_give(each, command)] or ["gm"])
    real_dice, faces = random.random() < 0.4, ()
    while True:
        outcome = desk.give(viewer, command, faces=faces, real_dice=real_dice)
        if viewer != "gm":
            watch.check(viewer, outcome)
        if not isinstance(outcome, NeedsDice):
            return
        faces += tuple(random.randint(1, outcome.sides) for _ in range(outcome.count))

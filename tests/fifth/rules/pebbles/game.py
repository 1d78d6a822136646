"""The sheet, the state and the one move."""

from takumori.games.pebbles.check import Pebbles

from takumori.base.fields import number
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine import tracker
from takumori.engine.character import Character, Resource
from takumori.engine.commands import ForCharacter
from takumori.engine.features import Feature
from takumori.engine.game import Game
from takumori.engine.world import NoSettings, World
from takumori.systems.common import COMMON_FEATURES

_NOT_NOW = Text("手番ではありません。", "It is not their turn.")


class T(Catalog, prefix="pebbles"):
    nerve = Text("度胸", "Nerve")
    threw = Text("{who}は{target}に小石を投げた。", "{who} threw pebbles at {target}.")


@record("pebbles.Kid")
class Kid(Character):
    aim: int = number(Text("腕前", "Aim"), 2, low=1, high=9)
    nerve: int = number(T.nerve, 3, high=9)

    @property
    def standing(self):
        return self.nerve > 0

    def resources(self):
        return (Resource("nerve", ("度胸",), T.nerve, self.nerve),)

    def public(self):
        return replace(super().public(), nerve=min(self.nerve, 1))


@record("pebbles.State")
class State(World[Kid]):
    game_id = "pebbles"

    characters: tuple[Kid, ...] = ()
    settings: NoSettings = NoSettings()
    enemy_list: tuple[Kid, ...] = ()


@record
class Throw(ForCharacter[State], wire_name="pebbles.Throw"):
    target: str

    def refusal(self, state):
        state.get(self.target)
        return None if tracker.fight_of(state).has_turn(self.who) else _NOT_NOW

    def run(self, state, step):
        kid, target = state.get(self.who), state.get(self.target)
        roll = Pebbles(kid.aim).roll(step.dice_for(kid))
        step.log(T.threw, who=kid, target=target, roll=roll)
        state = state.put(replace(target, nerve=max(target.nerve - roll.total, 0)))
        return tracker.finish_turn(state, kid.id)


def throws(state):
    for kid in filter(None, (tracker.whose_turn(state), tracker.unseen_actor(state))):
        yield from (Throw(kid.id, other.id) for other in tracker.able(state) if other.side != kid.side)


def _rounds(state, step):
    if state.fight and tracker.one_side_left(state):
        return tracker.end_fight(state, step)
    return tracker.next_round(state, step) if state.fight and not tracker.ready(state) else state


def sample(language):
    return "Pebbles", State().enrol(Kid(name="Ann", aim=3), Kid(name="Crow", side="enemy"))


THROWING = Feature(commands=(Throw,), candidates=throws, after_command=_rounds)
GAME = Game(State, Kid, (*COMMON_FEATURES, THROWING, tracker.PIN_TURN))

"""Who may do what, when and to whom: timings (H10, H13), costs (H3) and ranges (H6)."""

from typing import ClassVar

from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.games.commands import Command
from takumori.games.events import PLAYERS, Viewer
from takumori.games.howling.belongings import TIMINGS, Item, Range, Skill, Timing
from takumori.games.howling.character import Hero
from takumori.games.howling.state import State, Turn
from takumori.games.tracker import NO_FIGHT, able

WINDOWS = ("setup", "initiative", "cleanup")
"""The processes in which everyone may use one skill."""

UNRESOLVED = Text("先に、いまの攻撃を解決してください。", "Settle the attack first.")
NOT_NOW = Text("いまは{timing}のタイミングではありません。", "This is not the time for “{timing}”.")
CHANCE_GONE = Text("このタイミングの順番は過ぎました。", "Their chance at this timing has gone.")
_DOWN = Text("戦闘不能のあいだは何もできません。", "A character who is down can do nothing.")
_DEAD = Text("死亡しています。", "That character is dead.")
_AWAY = Text("戦闘に参加していません。", "That character is not in the fight.")
_NOT_THEIR_TURN = Text("手番ではありません。", "It is not their turn.")
_MINOR_TAKEN = Text("マイナーはもう行いました。", "The minor action has been taken.")
_TOO_FAR = Text("射程外（至近は同じエリアだけ）", "Out of range: close means the same area")
_NONE_LEFT = Text("残りがありません。", "None left.")
_TOO_COSTLY = Text(
    "共鳴率が足りません（残り{left}。0にはできません）。",
    "Too little resonance: {left} left, and it cannot reach 0.",
)


@record
class Act(Command[State]):
    """Something that a character does, and that its player may therefore ask for."""

    who: str
    for_players: ClassVar[bool] = True

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return plays(state, viewer, self.who)


@record
class Skilled(Act):
    """An act that may spend a chance at setup, an initiative step or cleanup."""

    def timing(self, state: State) -> Timing:
        raise NotImplementedError

    def open_to(self, state: State, viewer: Viewer) -> bool:
        queue = deciders(state)
        skips = skips_an_npc(queue, self.who) and self.timing(state) in WINDOWS
        return plays(state, viewer, self.who) and not skips


def plays(state: State, viewer: Viewer, who: str) -> bool:
    hero = state.find(who)
    return hero is not None and hero.is_open and viewer in (PLAYERS, who)


def plays_all(state: State, viewer: Viewer, heroes: list[Hero]) -> bool:
    """Whether a stop waits for this viewer alone, who may then end it."""
    return bool(heroes) and all(plays(state, viewer, hero.id) for hero in heroes)


def skips_an_npc(queue: list[Hero], who: str) -> bool:
    """Using a skill passes over those before it. A player cannot see an NPC's chance, so must not spend it."""
    ids = [hero.id for hero in queue]
    return who in ids and not all(hero.is_open for hero in queue[: ids.index(who)])


def unable(hero: Hero) -> Text | None:
    return None if hero.standing else _DEAD if hero.dead else _DOWN


def is_present(state: State, who: str) -> bool:
    """Whether the character is on the battlefield, standing or not."""
    return state.fight is not None and who in state.fight.fighters and who not in state.fight.out


def timing_refusal(state: State, hero: Hero, timing: Timing) -> Text | None:
    """Why a character cannot act with this timing in the fight now."""
    if (fight := state.fight) is None:
        return NO_FIGHT
    if reason := unable(hero):
        return reason
    if not is_present(state, hero.id):
        return _AWAY
    if state.clash and timing != "other":
        return UNRESOLVED
    if timing in ("minor", "major"):
        if fight.current != hero.id:
            return _NOT_THEIR_TURN
        return _MINOR_TAKEN if timing == "minor" and state.turn.taken else None
    if timing == fight.process:
        return CHANCE_GONE if hero.id in state.passed else None
    return None if timing == "other" and fight.process != "formation" else NOT_NOW(timing=TIMINGS[timing])


def up_to(state: State, who: str) -> tuple[str, ...]:
    """A character and those before it, who have let their chance go if it uses a skill."""
    order = [hero.id for hero in state.turn_order()]
    return tuple(order[: order.index(who) + 1])


def spend(state: State, who: str, timing: Timing) -> State:
    """Use up the chance to act that `timing_refusal` allowed."""
    if timing == "minor" or timing == "major":
        return replace(state, turn=Turn(state.turn.waiting, timing, who))
    if timing in WINDOWS:
        return replace(state, passed=up_to(state, who))
    return state


def cost_refusal(hero: Hero, usable: Skill | Item) -> Text | None:
    if isinstance(usable, Item):
        return None if usable.count else _NONE_LEFT
    return _TOO_COSTLY(left=hero.resonance) if usable.cost and usable.cost >= hero.resonance else None


def pay(state: State, who: str, usable: Skill | Item) -> State:
    hero = state.get(who)
    if isinstance(usable, Skill):
        return state.put(replace(hero, spent=hero.spent + usable.cost)) if usable.cost else state
    items = tuple(replace(item, count=item.count - 1) if item is usable else item for item in hero.items)
    return state.put(replace(hero, items=items))


def usables(hero: Hero, timing: str) -> list[Skill | Item]:
    both: tuple[Skill | Item, ...] = (*hero.skills, *hero.items)
    return [usable for usable in both if usable.timing == timing]


def affordable(hero: Hero, timing: str) -> list[Skill | Item]:
    both: tuple[Skill | Item, ...] = (*hero.skills, *hero.items)
    return [usable for usable in both if usable.timing == timing and cost_refusal(hero, usable) is None]


def deciders(state: State, fighters: list[Hero] | None = None) -> list[Hero]:
    """Those who could still use a skill in this setup, initiative step or cleanup, in order."""
    if state.fight is None or state.fight.process not in WINDOWS:
        return []
    process = state.fight.process
    return [
        hero
        for hero in fighters or able(state)
        if (hero.skills or hero.items) and hero.id not in state.passed and affordable(hero, process)
    ]


def same_area(one: Hero, other: Hero) -> bool:
    return one.place == other.place and (one.place == "front" or one.is_enemy == other.is_enemy)


def reach_refusal(state: State, hero: Hero, target: Hero, reach: Range) -> Text | None:
    if target.dead:
        return _DEAD
    if not is_present(state, hero.id):
        return None  # Distance is kept only in a fight.
    if not is_present(state, target.id):
        return _AWAY
    return None if reach == "scene" or same_area(hero, target) else _TOO_FAR

"""Who may do what, when and to whom: timings (H10, H13), costs (H3) and ranges (H6)."""

from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.effects.entries import PERIODS
from takumori.engine.commands import ForCharacter
from takumori.engine.edits import write
from takumori.engine.events import Viewer
from takumori.engine.tracker import NO_FIGHT, NOT_FIGHTING, able
from takumori.games.howling.belongings import TIMINGS, Item, Range, Skill, Timing
from takumori.games.howling.character import Hero, path_of
from takumori.games.howling.state import Aside, State, Turn

WINDOWS = ("setup", "initiative", "cleanup")
"""The processes in which everyone may use one skill."""

UNRESOLVED = Text("先に、いまの攻撃を解決してください。", "Settle the attack first.")
NOT_NOW = Text("いまは{timing}のタイミングではありません。", "This is not the time for “{timing}”.")
CHANCE_GONE = Text("このタイミングでは、もう順番が過ぎています。", "Their chance at this timing has gone.")
_DOWN = Text("戦闘不能のあいだは何もできません。", "A character who is down can do nothing.")
_DEAD = Text("死亡しています。", "That character is dead.")
_NOT_THEIR_TURN = Text("手番ではありません。", "It is not their turn.")
_MINOR_TAKEN = Text("マイナーはもう行いました。", "The minor action has been taken.")
_TOO_FAR = Text("射程外（至近は同じエリアだけ）", "Out of range: close means the same area")
_NONE_LEFT = Text("もう残っていません。", "None left.")
USED_UP = Text("この{period}では、もう使えません。", "No use is left ({period}).")
_TOO_COSTLY = Text(
    "共鳴率が足りません（残り{left}。0にはできません）。",
    "Too little resonance: {left} left, and it cannot reach 0.",
)


def moment_of(view: State) -> object:
    """The point of the fight that a choice was made for. Others' passes and sheets are no part of it."""
    return view.scene.number, view.fight, view.turn, view.clash and replace(view.clash, passed=())


@record
class Act(ForCharacter[State]):
    """Something that a character does."""

    def stale_if_changed(self, view: State) -> object:
        return view.find(self.who), moment_of(view)


@record
class Skilled(Act):
    """An act that may spend a chance at setup, an initiative step or cleanup."""

    def timing(self, state: State) -> Timing:
        raise NotImplementedError

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return super().open_to(state, viewer) and not (
            self.timing(state) in WINDOWS and jumps_the_queue(state, viewer, deciders(state), self.who)
        )


def plays_all(state: State, viewer: Viewer, heroes: list[Hero]) -> bool:
    """Whether a stop waits for this viewer alone, who may then end it."""
    return bool(heroes) and state.plays(viewer, *(hero.id for hero in heroes))


def jumps_the_queue(state: State, viewer: Viewer, queue: list[Hero], who: str) -> bool:
    """Using a skill passes over those before it, and a player must not spend another's chance."""
    ids = [hero.id for hero in queue]
    return who in ids and not state.plays(viewer, *ids[: ids.index(who)])


def unable(hero: Hero) -> Text | None:
    return None if hero.standing else _DEAD if hero.dead else _DOWN


def timing_refusal(state: State, hero: Hero, timing: Timing) -> Text | None:
    """Why a character cannot act with this timing in the fight now."""
    if (fight := state.fight) is None:
        return NO_FIGHT
    if reason := unable(hero):
        return reason
    if not state.fighting(hero.id):
        return NOT_FIGHTING
    if state.clash and timing != "other":
        return UNRESOLVED
    if hero.id == fight.unseen and timing in ("minor", "major", *WINDOWS):
        return CHANCE_GONE if timing in state.aside.taken else None
    if timing in ("minor", "major"):
        if fight.current != hero.id:
            return _NOT_THEIR_TURN
        return _MINOR_TAKEN if timing == "minor" and state.turn.taken else None
    if timing == fight.process:
        return CHANCE_GONE if hero.id in state.passed else None
    return None if timing == "other" and fight.process != "formation" else NOT_NOW(timing=TIMINGS[timing])


def up_to(state: State, who: str, passed: tuple[str, ...]) -> tuple[str, ...]:
    """Those who have `passed`, once a character uses a skill and so passes over those before it."""
    order = [hero.id for hero in state.turn_order()]
    return tuple(dict.fromkeys((*passed, *order[: order.index(who) + 1])))


def spend(state: State, who: str, timing: Timing) -> State:
    """Use up the chance to act that `timing_refusal` allowed."""
    if state.fight and who == state.fight.unseen:
        return replace(state, aside=Aside(who, (*state.aside.taken, timing)))
    if timing == "minor" or timing == "major":
        return replace(state, turn=Turn(state.turn.waiting, timing, who))
    if timing in WINDOWS:
        passed = (*state.passed, who) if state.get(who).hidden else up_to(state, who, state.passed)
        return replace(state, passed=passed)
    return state


def cost_refusal(hero: Hero, usable: Skill | Item) -> Text | None:
    if usable.uses and not usable.uses_left:
        return USED_UP(period=PERIODS[usable.per])
    if isinstance(usable, Item):
        return None if usable.count else _NONE_LEFT
    return _TOO_COSTLY(left=hero.resonance) if usable.cost and usable.cost >= hero.resonance else None


def use_refusal(state: State, hero: Hero, usable: Skill | Item) -> Text | None:
    """Why it cannot be used now, on any target. Outside a fight there are no timings."""
    reason = timing_refusal(state, hero, usable.timing) if state.fighting(hero.id) else unable(hero)
    return reason or cost_refusal(hero, usable)


def pay(state: State, who: str, usable: Skill | Item) -> State:
    """Outside a fight there are no rounds, so a limit for each is not counted."""
    hero = state.get(who)
    if usable.uses and (state.fight or usable.per != "round"):
        hero = write(hero, (*path_of(usable), "used"), min(usable.used + 1, 99))
    elif usable.timing == "passive" or (isinstance(usable, Skill) and not usable.cost):
        return state
    if usable.timing == "passive":
        return state.put(hero)
    if isinstance(usable, Skill):
        return state.put(replace(hero, spent=hero.spent + usable.cost))
    return state.put(write(hero, (*path_of(usable), "count"), usable.count - 1))


def affordable(hero: Hero, timing: str) -> list[Skill | Item]:
    usables = hero.usables_at(timing)
    return [usable for usable in usables if cost_refusal(hero, usable) is None] if usables else []


def deciders(state: State, fighters: list[Hero] | None = None) -> list[Hero]:
    """Those in sight who could still use a skill in this setup, initiative step or cleanup, in order."""
    if state.fight is None or state.fight.process not in WINDOWS:
        return []
    process = state.fight.process
    return [
        hero
        for hero in fighters or able(state)
        if (hero.skills or hero.items)
        and hero.usables_at(process)
        and not hero.hidden
        and hero.id not in state.passed
        and affordable(hero, process)
    ]


def same_area(one: Hero, other: Hero) -> bool:
    return one.place == other.place and (one.place == "front" or one.is_enemy == other.is_enemy)


def reach_refusal(state: State, hero: Hero, target: Hero, reach: Range) -> Text | None:
    if target.dead:
        return _DEAD
    if not state.fighting(hero.id):
        return None  # Distance is kept only in a fight.
    if not state.fighting(target.id):
        return NOT_FIGHTING
    return None if reach == "scene" or same_area(hero, target) else _TOO_FAR

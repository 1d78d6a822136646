"""The state of a table of 千幻抄."""

from typing import ClassVar, Self

from takumori.base.fields import choice, flag, line, number, optional_number
from takumori.base.records import record, replace
from takumori.base.text import Text, name_text
from takumori.dice.formula import check_formula
from takumori.engine.edits import Path, read, write
from takumori.engine.events import Contribution
from takumori.engine.world import Missing, required
from takumori.games.sengensho.character import Hero, Move, Skill
from takumori.games.sengensho.character import T as Sheet
from takumori.games.sengensho.check import SGS, Outcome
from takumori.games.sengensho.settings import Settings
from takumori.games.sengensho.terms import SECRECIES, TRAITS, Secrecy, Trait
from takumori.systems.scenes.flow import SceneWorld

TARGET = Text("目標値", "Target")
_A_CHECK = name_text("sengensho.state.check", Text("判定", "Check"))

# Where an attempt belongs, unless to a call, which lends its id.
OWN, SECRET, ACTIVE, PASSIVE = "own", "secret", "active", "passive"


@record("sengensho.Pair")
class Pair:
    """One way to make a called check (S2)."""

    trait: Trait = choice(Sheet.trait, TRAITS)
    skill: str = line(Sheet.skill)
    target: int | None = optional_number(TARGET)
    modifier: int = number(Sheet.modifier, low=-99, high=99)


@record("sengensho.Call")
class Call:
    """A check that the GM has asked of some characters."""

    id: str = ""
    name: str = line(Text("何の判定か（任意）", "What it is for (optional)"))
    who: tuple[str, ...] = ()
    pairs: tuple[Pair, ...] = ()
    luck: bool = False
    secrecy: Secrecy = choice(Text("目標値の扱い", "The target is"), SECRECIES)
    careful: bool = flag(Text("慎重行動を認める", "Allow acting carefully"), True)
    slow: bool = flag(Text("時間をかけてよい", "Allow taking time"))
    money: bool = flag(Text("財産を使える", "Money allowed"))


@record("sengensho.Attempt")
class Attempt:
    """A check that has been rolled. It is kept while 加護, money or the GM may still change it."""

    who: str = ""
    place: str = OWN
    label: Text = _A_CHECK
    total: int = 0
    critical: bool = False
    fumble: bool = False
    check: SGS = SGS()
    faces: tuple[int, ...] = ()
    parts: tuple[Contribution, ...] = ()
    secrecy: Secrecy = "open"
    granted: bool = False
    """An automatic success without a roll, by 刻符 or a spell card."""
    money: bool = True
    """Whether money can help."""
    cost: int = 0
    """An activation's full 霊力."""
    frees: str = ""
    """The hold that a success ends."""
    highest: int | None = None
    """The highest target among a call's pairs."""

    @property
    def shown_total(self) -> int:
        """`total` stays the ordinary one, which a later resistance faces (S5)."""
        return self.check.raised(self.outcome, self.highest)

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.total, self.critical, self.fumble)

    @property
    def success(self) -> bool | None:
        return True if self.granted else self.check.succeeds(self.outcome)


@record("sengensho.Defender")
class Defender:
    id: str = ""
    yielded: bool = False
    covers: bool = False
    """Stepped in for the one who was aimed at."""
    reduction: int = number(Text("ガードなどによる軽減", "Reduction by guard or effect"), high=9_999)


@record("sengensho.Contest")
class Contest:
    """An opposed check. Who wins follows from the attempts, so it stays right when one is changed."""

    actor: str = ""
    defenders: tuple[Defender, ...] = ()
    attack: bool = False
    lasting: bool = False
    """An ability or a spell, which those who lose may resist again later."""
    damage: str = line(Sheet.damage, validate=check_formula)
    pair: Pair | None = None
    """The active side's, where it is neither a move nor a power: arm wrestling, or sneaking past a guard."""


@record("sengensho.Hold")
class Hold:
    """An effect that was not resisted. Later tries are made against its ordinary total (S5)."""

    id: str = ""
    actor: str = ""
    who: str = ""
    label: Text = _A_CHECK
    total: int = 0


def _following(before: Hero, hero: Hero, renamed: Skill) -> Hero:
    """Moves follow a skill that is renamed or given a speciality."""

    def follow(move: Move) -> Move:
        used = before.skill(move.skill)
        lost = used and used.id == renamed.id and hero.skill(move.skill) is not renamed
        return replace(move, skill=renamed.title) if lost else move

    return replace(hero, moves=tuple(map(follow, hero.moves)))


def _suited(hero: Hero, old: Move, new: Move) -> Move:
    """A move takes the skill that is named after its new kind, unless its own was picked by hand."""
    was, now = hero.bare_move(old.kind), hero.bare_move(new.kind)
    if old.skill not in ("", was.skill):
        return new
    return replace(new, skill=now.skill, trait=now.trait if old.trait == was.trait else old.trait)


@record("sengensho.State")
class State(SceneWorld[Hero]):
    game_id: ClassVar[str] = "sengensho"

    settings: Settings = Settings()
    calls: tuple[Call, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    """Oldest first, and at most one for each character and place."""
    contest: Contest | None = None
    holds: tuple[Hold, ...] = ()

    @property
    def situation(self) -> object:
        return self.fight, self.contest, [each for each in self.attempts if each.place in (ACTIVE, PASSIVE)]

    def edited(self, before: Self, path: Path) -> Self:
        match path:
            case ("characters", str(who), "skills", _, "name" | "speciality"):
                return self.put(_following(before.get(who), self.get(who), read(self, path[:4])))
            case ("characters", str(who), "moves", _, "kind"):
                move = _suited(self.get(who), read(before, path[:4]), read(self, path[:4]))
                suited: Self = write(self, path[:4], move)
                return suited
        return self

    def call(self, call_id: str) -> Call:
        return required(call for call in self.calls if call.id == call_id)

    def hold(self, hold_id: str) -> Hold:
        return required(hold for hold in self.holds if hold.id == hold_id)

    def find_attempt(self, who: str, place: str) -> Attempt | None:
        return next((each for each in self.attempts if each.who == who and each.place == place), None)

    def attempt(self, who: str, place: str) -> Attempt:
        if attempt := self.find_attempt(who, place):
            return attempt
        raise Missing

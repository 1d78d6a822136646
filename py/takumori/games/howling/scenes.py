"""Scenes (H4), rest (H3), and checks with their bonds (H1, H2)."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, ClassVar

from takumori.base.fields import number, optional_number
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.check import throw
from takumori.effects.clauses import Occasion
from takumori.effects.terms import Term, counting
from takumori.engine.commands import Command, Step, event
from takumori.engine.events import Contribution, Event
from takumori.engine.features import Feature
from takumori.engine.statuses import status_parts
from takumori.engine.world import Missing
from takumori.games.howling.character import ABILITIES, Ability, Hero
from takumori.games.howling.check import LOWEST_SUCCESS, Pool
from takumori.games.howling.landing import expire, spend_terms
from takumori.games.howling.state import State
from takumori.games.howling.strikes import dice_for, parts_of
from takumori.games.howling.timing import Act, unable
from takumori.systems.scenes.flow import BeginScene, PlayedScene, turn_scene

DICE_MODIFIER = Text("ダイスの修正", "Dice modifier")
_NO_BONDS = Text("戦闘中は絆を使えません。", "Bonds cannot be used in combat.")


class T(Catalog, prefix="howling.scene"):
    rested = Text("休憩シーン：全員の共鳴率が回復した。", "A rest scene: everyone’s resonance is restored.")
    checked = Text("{who}の【{ability}】判定", "{who}: {ability} check")
    bond = Text("絆：{name}", "Bond: {name}")
    modifier = Text("修正", "Modifier")


def dice_in(parts: tuple[Contribution, ...]) -> int:
    return max(sum([part.amount for part in parts]), 0)


def naming(targets: tuple[Hero, ...], text: Text, **params: Any) -> Event:
    """An act on several. Players hear of it as if the hidden ones had not been among them."""
    seen = tuple(hero for hero in targets if not hero.hidden)
    told = event(text, **params, targets=targets)
    return told.or_else(event(text, **params, targets=seen)) if 0 < len(seen) < len(targets) else told


def roll_pool(
    step: Step, hero: Hero, pool: Pool, parts: tuple[Contribution, ...], words: Callable[..., Event]
) -> int:
    """The successes. Everyone sees the dice, but only those who may read the sheet see what they are made of."""
    faces = throw(step.dice_as(words), pool.dice, 6)

    def told() -> Event:
        rolled = pool.result(faces)
        return words(roll=rolled, parts=parts, sheet_of=hero, otherwise_roll=rolled)

    step.tell(told)
    return len([face for face in faces if face >= LOWEST_SUCCESS])


def change_scene(state: State, step: Step, scene: PlayedScene) -> State:
    """End the present scene, and all that lasts no longer."""
    heroes = tuple(replace(c, place="") if c.place else c for c in expire(state, "scene").characters)
    return turn_scene(replace(state, characters=heroes, outcome=""), step, scene)


def _is_aftermath(state: State) -> bool:
    """Whether this is the scene that the end of a fight began, and the GM has not named it."""
    after_a_fight = bool(state.past_scenes) and state.past_scenes[-1].kind == "combat"
    return after_a_fight and state.scene.kind == "plain" and not state.scene.name


@record
class NextScene(BeginScene[State], wire_name="takumori.games.howling.scenes.NextScene"):
    """A rest straight after a fight is the scene that follows it, so no empty one lies between."""

    rest: bool = False

    @classmethod
    def headed(cls, name: str, section: str) -> "NextScene":
        """A section that has the rule's own term in its heading is a rest."""
        return cls(name, section, rest="休憩シーン" in name or "rest scene" in name.lower())

    def turned(self, state: State, step: Step) -> State:
        if self.rest and _is_aftermath(state):
            state = replace(state, scene=state.past_scenes[-1], past_scenes=state.past_scenes[:-1])
        return change_scene(
            state, step, PlayedScene(0, self.name, "rest" if self.rest else "plain", self.section)
        )

    def run(self, state: State, step: Step) -> State:
        state = super().run(state, step)
        if not self.rest:
            return state
        step.log(T.rested)
        return replace(state, characters=tuple(replace(hero, spent=0) for hero in state.characters))


def check_terms(hero: Hero, ability: Ability) -> list[Term]:
    """On or off."""
    return dice_for(hero.terms, Occasion((), (ability,)))


@record("howling.Check")
class Check(Act, wire_name="takumori.games.howling.scenes.Check"):
    only_rolls: ClassVar[bool] = True

    ability: Ability
    bond: str = ""
    modifier: int = number(DICE_MODIFIER, low=-99, high=99)
    difficulty: int | None = optional_number(Text("難易度", "Difficulty"), high=99)

    def stale_if_changed(self, view: State) -> object:
        return view.scene.number, self.pool(view)

    def refusal(self, state: State) -> Text | None:
        self.parts(state)  # The bond may be gone.
        return unable(state.get(self.who)) or (_NO_BONDS if self.bond and state.fighting(self.who) else None)

    def parts(self, state: State) -> tuple[Contribution, ...]:
        hero = state.get(self.who)
        bonds = [
            Contribution(T.bond(name=bond.name), bond.level) for bond in hero.bonds if bond.id == self.bond
        ]
        if self.bond and not bonds:
            raise Missing
        ability = Contribution(ABILITIES[self.ability], hero.score(self.ability))
        added = parts_of(self._counted(hero))
        return (ability, *bonds, *added, *status_parts(hero), Contribution(T.modifier, self.modifier))

    def _counted(self, hero: Hero) -> tuple[Term, ...]:
        return counting(check_terms(hero, self.ability), hero)

    def pool(self, state: State) -> Pool:
        return Pool(dice_in(self.parts(state)), self.difficulty, state.settings.difficulty)

    def run(self, state: State, step: Step) -> State:
        hero = state.get(self.who)
        words = partial(event, T.checked, who=hero, ability=ABILITIES[self.ability])
        roll_pool(step, hero, self.pool(state), self.parts(state), words)
        return spend_terms(state, self.who, self._counted(hero))


def candidates(state: State) -> Iterator[Command[State]]:
    if state.fight is None:
        yield from (NextScene(), NextScene(rest=True))
        yield from (Check(hero.id, ability) for hero in state.pcs for ability in ABILITIES)


FEATURE = Feature[State](
    commands=(NextScene, Check),
    candidates=candidates,
    before_new_scenario=lambda state, step: expire(state, "session"),
)

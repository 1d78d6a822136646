"""A session: a scenario, who fills its slots, and how far the party has come."""

from typing import Literal, TypeAlias

from takumori.base.fields import line, number
from takumori.base.listed import Listed
from takumori.base.records import record
from takumori.base.text import Text
from takumori.effects.clauses import Switch
from takumori.systems.investigation.scenario import (
    ROUND_LIMIT,
    Boost,
    Consequence,
    Effect,
    Modifier,
    Scenario,
    Strengthen,
)
from takumori.systems.investigation.sheets import Outset, Vitals

SceneStatus: TypeAlias = Literal["locked", "open", "due", "playing", "done"]
Section: TypeAlias = Literal["bonus", "trap", "trigger", "penalty", "opening", "outcome", "kp"]


@record("coc6.Casting")
class Casting:
    slot: str
    who: str


@record("coc6.Cause")
class Cause:
    """The condition that revealed a hidden item, which is then open data."""

    by: Literal["trigger", "scene", "round", "kp"]
    name: str = ""
    round: int = 0
    topic: str = ""
    """The item or scene that `name` names. While that is hidden, players are not told the name."""


@record("coc6.Lead")
class ItemProgress:
    """How far one item has come."""

    item: str
    revealed: Cause | None = None
    successes: int = 0
    tries: int = 0
    """In this round."""
    opened: int = 0
    """Its place in the order of discovery, from 1; 0 while it is closed."""
    opener: str = ""
    round: int = 0
    """When it opened, or until then, when it was revealed."""
    armed: bool = False
    """It is open, and its trap waits until the clue has been read. Never so in a player's view."""


@record("coc6.Visit")
class SceneProgress:
    scene: str
    status: SceneStatus
    cause: str = ""
    """The investigator who brought it about: the "opener" of its effects."""
    fought: bool = False
    foes: tuple[str, ...] = ()
    """The characters that were made from the scene's foes."""


@record("coc6.Aid")
class SupportTry(Listed):
    """One try at a support. It is kept after it fails or is spent, since the skill stays used."""

    by: str
    skill: str
    target: str
    waiting: bool


@record("coc6.Toll")
class PenaltyVerdict:
    """The KP's verdict on an unopened item's penalty: the effects that were applied, if any."""

    item: str
    effects: tuple[Consequence, ...] = ()


@record("coc6.Switched")
class SwitchedModifier:
    """An item's or the phase's modifier that one investigator has set otherwise than the scenario does."""

    who: str
    item: str
    """Blank for the phase's."""
    modifier: Modifier
    to: Switch


@record("coc6.Run")
class PhaseRun:
    """One phase, in play or over."""

    phase: str
    limit: int = number(Text("制限ラウンド", "Round limit"), 1, low=1, high=ROUND_LIMIT)
    time: str = line(Text("1ラウンドの時間", "A round lasts"))
    passed: int = number(Text("経過したラウンド", "Rounds passed"), high=ROUND_LIMIT)
    acted: tuple[str, ...] = ()
    extra: str = ""
    """Who may make a special's extra roll."""
    drama: tuple[str, ...] = ()
    """The items that the latest action opened, whose drama scenes are to be played."""
    leads: tuple[ItemProgress, ...] = ()
    visits: tuple[SceneProgress, ...] = ()
    aids: tuple[SupportTry, ...] = ()
    ended: bool = False
    tolls: tuple[PenaltyVerdict, ...] = ()
    began: tuple[Vitals, ...] = ()
    """How the party came in, for a forecast from the start. Never in a player's view."""
    switched: tuple[SwitchedModifier, ...] = ()

    @property
    def round(self) -> int:
        return min(self.passed + 1, self.limit)

    @property
    def time_is_up(self) -> bool:
        return self.passed >= self.limit


@record("coc6.Boon")
class CarriedModifier(Listed):
    """A modifier, for better or worse, that an investigator now carries."""

    who: str
    effect: Boost
    name: str = ""
    """Where it came from."""
    topic: str = ""
    """As in `Cause`."""


@record("coc6.Find")
class Find(Listed):
    name: str
    who: str
    pocketed: bool = False
    """It has been put on the sheet, where it is the player's to keep or to use up."""


@record("coc6.Origin")
class Origin:
    """Where effects come from. With no `opener`, those meant for one fall on the whole party."""

    section: Section
    cause: Cause
    opener: str = ""


@record("coc6.Offer")
class Offer(Listed):
    """An effect whose moment has come, and that waits for the KP's tap. Never in a player's view."""

    effect: Effect
    origin: Origin
    status: Literal["waiting", "taken", "dismissed"] = "waiting"


@record("coc6.Lesson")
class Lesson:
    """Points that the scenario put on a skill, which starting again takes back."""

    who: str
    skill: str
    points: int


@record("coc6.Progress")
class Progress:
    """All that playing changes, apart from the sheets. A blank one starts the scenario afresh."""

    run: PhaseRun | None = None
    past: tuple[PhaseRun, ...] = ()
    boons: tuple[CarriedModifier, ...] = ()
    finds: tuple[Find, ...] = ()
    strengths: tuple[Strengthen, ...] = ()
    outsets: tuple[Outset, ...] = ()
    offers: tuple[Offer, ...] = ()
    lessons: tuple[Lesson, ...] = ()

    @property
    def runs(self) -> tuple[PhaseRun, ...]:
        return (*self.past, self.run) if self.run else self.past


@record("coc6.Session")
class Session:
    scenario: Scenario = Scenario()
    cast: tuple[Casting, ...] = ()
    progress: Progress = Progress()

    @property
    def in_scene(self) -> bool:
        """Whether a spot scene is under way, for a fight to return to."""
        run = self.progress.run
        return run is not None and any(visit.status == "playing" for visit in run.visits)

    def filling(self, slot: str) -> str:
        """The id of the investigator in a slot, or a blank."""
        for casting in self.cast:
            if casting.slot == slot:
                return casting.who
        return ""

"""The session's state: a scenario, who sits where, and how far the table has come."""

from typing import Literal, TypeAlias

from takumori.base.fields import paragraph
from takumori.base.records import record
from takumori.base.text import Text, name_all
from takumori.engine.character import Status
from takumori.games.cthulhufica.session.scenario import Key, Scenario
from takumori.games.cthulhufica.sheet.assets import Asset, Combo
from takumori.games.cthulhufica.sheet.character import Item, Linkage
from takumori.games.cthulhufica.sheet.terms import Timing

Stage: TypeAlias = Literal["preplay", "quest", "climax", "backtrack", "ending", "over"]
SceneKind: TypeAlias = Literal["opening", "drama", "battle", "action", "trigger", "climax"]
Outcome: TypeAlias = Literal["", "success", "failure", "broken"]

_SCENE_KINDS: dict[SceneKind, Text] = {
    "opening": Text("オープニング", "Opening"),
    "drama": Text("ドラマシーン", "Drama scene"),
    "battle": Text("バトルシーン", "Battle scene"),
    "action": Text("主要な行動", "Main action"),
    "trigger": Text("トリガーシーン", "Trigger scene"),
    "climax": Text("クライマックスシーン", "Climax scene"),
}
SCENE_KINDS = name_all("cthulhufica.scene.kind", _SCENE_KINDS)
PROCESSES: tuple[Timing, ...] = ("setup", "minor", "major", "cleanup")
"""A drama scene's order. It has no initiative process."""


@record("cthulhufica.Seat")
class Seat:
    """A PC's number is its seat's position."""

    who: str = ""
    handout: str = ""
    goes_without: bool = False
    """The GM chose no handout, so none is dealt by itself."""


@record("cthulhufica.Fact")
class Fact:
    """A secret or a whereabouts, and who knows it: characters' ids, and the keys of the scenario's NPCs."""

    key: Key = ""
    holders: tuple[str, ...] = ()
    to_all: bool = False
    """It was shared with everyone on purpose. That every PC happens to know it does not make it so."""


@record("cthulhufica.Holding")
class Holding:
    prize: Key = ""
    holder: str = ""
    """Blank once it has been discarded."""


@record("cthulhufica.Gift")
class Gift:
    """An item that changed hands, which lasts only the session if its giver leaves the game (C19)."""

    giver: str = ""
    holder: str = ""
    item: str = ""


@record("cthulhufica.Departure")
class Departure:
    """What a character lost on leaving the game is kept here, in case the GM brings them back."""

    who: str = ""
    assets: tuple[Asset, ...] = ()
    combos: tuple[Combo, ...] = ()
    items: tuple[Item, ...] = ()
    prizes: tuple[Key, ...] = ()
    died: bool = False


@record("cthulhufica.Outset")
class Outset:
    """What play changes on a sheet, as it stood when the session began, or when the character came into it."""

    who: str = ""
    wounds: int = 0
    dead: bool = False
    hidden: bool = False
    collapse: int = 0
    wealth: int = 0
    items: tuple[Item, ...] = ()
    linkages: tuple[Linkage, ...] = ()
    statuses: tuple[Status, ...] = ()


@record("cthulhufica.Claim")
class Claim:
    """The PC who gains a trigger scene's prizes: whoever set it off, or the GM's choice."""

    trigger: Key = ""
    who: str = ""


@record("cthulhufica.Use")
class Use:
    who: str = ""
    timing: Timing = "major"


@record("cthulhufica.Shortfall")
class Shortfall:
    """A failed check that 財産点 could still save. It is for a `fact`, or else for an `item`."""

    who: str = ""
    points: int = 0
    fact: Key = ""
    item: Item | None = None


@record("cthulhufica.Inset")
class Inset:
    """A trigger or handout scene's content, played as a scene of its own or folded into another."""

    key: Key = ""
    picked: tuple[str, ...] = ()
    """Those who face a trigger attack."""
    tried: tuple[str, ...] = ()
    outcome: Outcome = ""
    braced: tuple[str, ...] = ()
    """Those who have taken their minor action before its check."""


@record("cthulhufica.Scene")
class Scene:
    kind: SceneKind = "drama"
    lead: str = ""
    about: Key = ""
    label: str = ""
    """The GM's name for a main action."""
    present: tuple[str, ...] = ()
    setting: int = 0
    """A row of the scene table, or 0."""
    process: Timing = "setup"
    """The earliest process that is still open. Acting in a later one passes over those before it."""
    used: tuple[Use, ...] = ()
    boosted: tuple[str, ...] = ()
    shortfall: Shortfall | None = None
    inset: Inset | None = None
    fought: bool = False
    found: tuple[Key, ...] = ()
    """What was learnt here, for the screen to show."""
    outcome: Outcome = ""

    @property
    def is_drama(self) -> bool:
        return self.kind in ("opening", "drama")


@record("cthulhufica.Gauge")
class Gauge:
    who: str = ""
    collapse: int = 0


@record("cthulhufica.Moment")
class Moment:
    """A line of the session's record, with everyone's collapse as it ended."""

    kind: Literal[SceneKind, "start", "cycle", "backtrack"] = "start"
    cycle: int = 0
    lead: str = ""
    about: Key = ""
    label: str = ""
    outcome: Outcome = ""
    gauges: tuple[Gauge, ...] = ()


@record("cthulhufica.Progress")
class Progress:
    stage: Stage = "preplay"
    cycle: int = 0
    """The opening is cycle 0."""
    scenes: int = 0
    """How many have begun."""
    scene: Scene | None = None
    led: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()
    shown: tuple[Key, ...] = ()
    """The quests and NPCs that were hidden at first, and the reverse handouts, that are now public."""
    facts: tuple[Fact, ...] = ()
    holdings: tuple[Holding, ...] = ()
    due: tuple[Key, ...] = ()
    fired: tuple[Key, ...] = ()
    """The trigger scenes that have ever been due: each happens once."""
    gifts: tuple[Gift, ...] = ()
    leaving: tuple[str, ...] = ()
    gone: tuple[Departure, ...] = ()
    backtracked: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    ending: str = paragraph(Text("エンディング", "Ending"))
    history: tuple[Moment, ...] = ()
    claims: tuple[Claim, ...] = ()
    outset: tuple[Outset, ...] = ()
    tellings: tuple[Fact, ...] = ()
    """Each teller with those told, who know of each other that they hold the secret."""

    def holders(self, key: Key) -> tuple[str, ...]:
        for fact in self.facts:
            if fact.key == key:
                return fact.holders
        return ()

    def told_to_all(self, key: Key) -> bool:
        return any(fact.to_all for fact in self.facts if fact.key == key)

    def holder(self, prize: Key) -> str | None:
        """None for a prize that nobody has gained yet."""
        return next((each.holder for each in self.holdings if each.prize == prize), None)

    def has_gone(self, who: str) -> bool:
        return bool(self.gone) and any(each.who == who for each in self.gone)


@record("cthulhufica.Session")
class Session:
    scenario: Scenario = Scenario()
    seats: tuple[Seat, ...] = ()
    progress: Progress = Progress()
    paused: bool = False
    """Somebody gave up (C18). Who it was is recorded nowhere."""
    benched: tuple[Seat, ...] = ()
    """The seats of PCs whom the GM has hidden during play."""

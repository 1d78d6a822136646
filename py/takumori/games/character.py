"""What characters of every game have in common."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, Self, TypeAlias

from takumori.base.fields import choice, flag, line, number, paragraph
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Param, Text

Side: TypeAlias = Literal["pc", "ally", "enemy"]
Duration: TypeAlias = Literal["scene", "rounds", "lasting"]

SIDES: dict[Side, Text] = {
    "pc": Text("PC", "PC"),
    "ally": Text("NPC", "NPC"),
    "enemy": Text("エネミー", "Enemy"),
}
DURATIONS: dict[Duration, Text] = {
    "scene": Text("シーン終了まで", "This scene"),
    "rounds": Text("ラウンド数", "Rounds"),
    "lasting": Text("解除まで", "Until removed"),
}


class T(Catalog, prefix="character"):
    unnamed = Text("名無し", "Unnamed")


@record
class Status:
    """A status effect. What `modifier` adds to (dice, points or per cent) is up to the game."""

    name: str = line(Text("名前", "Name"))
    until: Duration = choice(Text("続く長さ", "Lasts"), DURATIONS)
    rounds: int = number(Text("残りラウンド", "Rounds left"), 1, low=1, high=99)
    modifier: int = number(Text("判定への修正", "Modifier to checks"), low=-999)


class Resource(NamedTuple):
    """A number that goes up and down in play."""

    field: str
    """The attribute that holds it."""
    names: tuple[str, ...]
    """What palettes call it (`:HP-3`). Exports use the first."""
    label: Text
    """Goes into the log, so it needs an id."""
    value: int
    maximum: int | None = None
    minimum: int = 0


@record
class Character:
    """Each game subclasses this with its sheet. Every field has a default."""

    id: str = ""
    name: str = line(Text("名前", "Name"))
    side: Side = choice(Text("立場", "Role"), SIDES)
    hidden: bool = flag(Text("プレイヤーに伏せる", "Hidden from players"))
    player: str = line(Text("プレイヤー", "Player"))
    notes: str = paragraph(Text("メモ", "Notes"))
    palette: str = paragraph(Text("チャットパレット", "Chat palette"))
    statuses: tuple[Status, ...] = ()
    veiled: bool = False
    """Only in a player's view: the sheet is withheld, and its numbers mean nothing."""

    @property
    def title(self) -> Param:
        return self.name or T.unnamed

    @property
    def is_pc(self) -> bool:
        return self.side == "pc"

    @property
    def is_open(self) -> bool:
        """Whether players may read the sheet."""
        return self.side == "pc" and not self.hidden

    @property
    def initiative(self) -> int:
        """The number that orders a fight, highest first."""
        return 0

    @property
    def standing(self) -> bool:
        """Whether the character can take a turn."""
        return True

    @property
    def gone(self) -> bool:
        """Dead, where the game tells that from being down, which a fight may yet see healed."""
        return False

    def resources(self) -> tuple[Resource, ...]:
        """Hit points first."""
        return ()

    def with_resource(self, field: str, value: int) -> Self:
        return replace(self, **{field: value})  # type: ignore[arg-type]

    def variables(self) -> Mapping[str, str]:
        """What a palette's `{name}` stands for. Games add their abilities and skills."""
        return {name: str(resource.value) for resource in self.resources() for name in resource.names}

    def may_grow(self, succeeded_at: Iterable[str]) -> tuple[str, ...]:
        """Of the labels of rolls that succeeded, the skills that the game lets improve for it."""
        return ()

    def fresh(self) -> Self:
        """The same character unhurt, as a copied enemy starts."""
        return replace(self, statuses=())

    def public(self) -> Self:
        """What players see of an NPC. Games add what is plain to see, and must keep `standing` true."""
        return type(self)(id=self.id, name=self.name, side=self.side, statuses=self.statuses, veiled=True)

"""What characters of every game have in common."""

import dataclasses
from collections.abc import Mapping
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeAlias

from takumori.base.fields import choice, flag, line, number, paragraph
from takumori.base.records import per_record, record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.engine.history import HistoryEntry
from takumori.engine.lineage import Lineage
from takumori.engine.names import NamedCharacter, parse_name, short_names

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
_NO_LINEAGE = Lineage()


class T(Catalog, prefix="character"):
    unnamed = Text("名無し", "Unnamed")


@record("character.Status")
class Status:
    """A status effect. What `modifier` adds to (dice, points or per cent) is up to the game."""

    name: str = line(Text("名前", "Name"))
    until: Duration = choice(Text("持続時間", "Lasts"), DURATIONS)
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


@record("character.Character")
class Character:
    """Each game subclasses this with its sheet. Every field has a default."""

    players_edit: ClassVar[frozenset[str]] = frozenset({"name", "short_name", "player", "notes", "palette"})
    """The fields and lists that a PC's own player may change. Games add theirs."""
    stays_at_the_table: ClassVar[frozenset[str]] = frozenset(
        {"id", "side", "hidden", "veiled", "origin", "copies", "called", "history", "lineage"}
    )
    """The fields that are not compared when two copies meet."""
    goes_with: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For a field, those that only keep its books, and so come from the same copy."""

    id: str = ""
    name: str = line(Text("名前", "Name"))
    side: Side = choice(Text("区分", "Role"), SIDES)
    hidden: bool = flag(Text("プレイヤーに伏せる", "Hidden from players"))
    player: str = line(Text("プレイヤー", "Player"))
    notes: str = paragraph(
        Text("メモ", "Notes"),
        hint=Text(
            "GMと、このキャラクターのプレイヤーだけが読めます。",
            "Only the GM and this character’s player can read it.",
        ),
    )
    palette: str = paragraph(Text("チャットパレット", "Chat palette"))
    statuses: tuple[Status, ...] = ()
    veiled: bool = False
    """Only in a player's view: the sheet is withheld, and its numbers mean nothing."""
    picture: str = ""
    """A portrait's content hash, or a blank. It is as public as the name."""
    origin: str = ""
    """The id of the scenario's sheet that this is a copy of."""
    copies: int = number(Text("登場する数", "How many appear"), 1, low=1, high=50)
    """Only on a scenario's sheet."""
    history: tuple[HistoryEntry, ...] = ()
    """Only on the way between tables. A table keeps it in its archive."""
    short_name: str = line(
        Text("呼び名", "Short name"),
        hint=Text(
            "ボタンや結果に出ます。空欄なら名前から決めます。",
            "For buttons and results. Left blank, it is taken from the name.",
        ),
    )
    called: str = ""
    """What stands in for a short name that another at the table shares. `World.named_apart` keeps it."""
    lineage: Lineage = dataclasses.field(default=_NO_LINEAGE, compare=False, kw_only=True)
    """A PC's. Its table keeps it up, and no other player is shown it."""

    @property
    def named(self) -> NamedCharacter:
        return NamedCharacter(self.name, self.short_name, self.side)

    @property
    def title(self) -> Param:
        """The short name. The hidden go by their whole names, since no short name may depend on them."""
        if self.hidden and self.name:
            return self.full_title
        return self.called or short_names(self.named)[0] or T.unnamed

    @property
    def full_title(self) -> Param:
        """The name without its reading. `name` itself stays as it came, for exports."""
        return parse_name(self.name).whole or self.short_name or T.unnamed

    @property
    def name_reading(self) -> str:
        return parse_name(self.name).reading

    @property
    def concept(self) -> str:
        """What it is in a word or two, such as an occupation, by which a player picks one."""
        return ""

    @property
    def is_pc(self) -> bool:
        return self.side == "pc"

    @property
    def is_open(self) -> bool:
        """Whether players may read the sheet."""
        return self.side == "pc" and not self.hidden

    def opposes(self, other: "Character") -> bool:
        """In a fight, PCs and their allies are one side."""
        return (self.side == "enemy") != (other.side == "enemy")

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

    def with_correction(self, field: str, value: int) -> Self:
        """As `with_resource`, for a number set by hand, which may be a slip or the mending of one."""
        return self.with_resource(field, value)

    def variables(self) -> Mapping[str, str]:
        """What a palette's `{name}` stands for. Games add their abilities and skills."""
        return {name: str(resource.value) for resource in self.resources() for name in resource.names}

    def relying_on(self, entry: object) -> tuple[Param, ...]:
        """What else on the sheet takes its numbers from this entry, and would be the weaker without it."""
        return ()

    def fresh(self) -> Self:
        """The same character unhurt, as a copied enemy starts."""
        return replace(self, statuses=(), called="", lineage=_NO_LINEAGE)

    def seen_by(self, viewer: str) -> Self:
        if not self.is_pc:
            return replace(self.public(), short_name=self.short_name, called=self.called)
        seen = replace(self, origin="") if self.origin else self
        return seen if viewer == self.id else _without_the_private(seen)

    def public(self) -> Self:
        """What players see of an NPC. Games add what is plain to see, and must keep `standing` true."""
        return type(self)(
            id=self.id,
            name=self.name,
            side=self.side,
            statuses=self.statuses,
            veiled=True,
            picture=self.picture,
        )


@per_record
def _without_the_private(sheet: Any) -> Any:
    """The same object each time, since what is worked out from a sheet is cached with it."""
    return replace(sheet, notes="", lineage=_NO_LINEAGE)

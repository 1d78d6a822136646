"""A scenario as it is written. It knows no party and no progress, and is the shape of the scenario file."""

from collections.abc import Iterator
from itertools import chain
from typing import ClassVar, Literal, TypeAlias

from takumori.base.fields import choice, flag, line, links, number, optional_number, paragraph
from takumori.base.records import record
from takumori.base.text import Catalog, Text
from takumori.effects.entries import Worded
from takumori.engine.book import NEVER_SHOWN, SHEET_PREFIX, ScenarioPart
from takumori.games.cthulhufica.sheet.character import Item, QuickEnemy
from takumori.games.cthulhufica.sheet.terms import TRAITS, Trait

Kind: TypeAlias = Literal["opening", "reverse", "quest", "prize", "npc", "pc", "trigger", "goods", "sheet"]
Key: TypeAlias = str
"""`kind:id`. It names a part of the scenario and, in what a character knows, that part's secret.

The secret of `npc:` and `pc:` is that person's whereabouts. `opening:` and `reverse:` take a handout's id.
"""

CYCLE_LIMIT = 99
LOCATE_TARGET = 9

_PIECES = ("quest", "prize", "npc", "trigger")
_KEYS = {f"{kind}:": kind for kind in _PIECES} | {"opening:": "handout", "reverse:": "handout"}
_HARD_SKILLS = ("melee", "ranged", "power", "negotiation")
_NAME = Text("名前", "Name")
_SKILL = Text("技能", "Skill")
_SPECIALITY = Text("専門", "Speciality")
_DESCRIPTION = Text("解説", "Description")
_SECRET = Text("秘密", "Secret")
_PURPOSE = Text("目的", "Purpose")
_NOTES = Text("GM用メモ", "GM’s notes")
_ONCE_STARTED = Text(
    "シーンが始まると、プレイヤーも読めます。", "Players can read this once the scene starts."
)


class T(Catalog, prefix="cthulhufica.scenario"):
    untitled = Text("（無題）", "(untitled)")


def key(kind: Kind, part_id: str) -> Key:
    return f"{kind}:{part_id}"


def kind_of(of: Key) -> str:
    return of.partition(":")[0]


def id_of(of: Key) -> str:
    return of.partition(":")[2]


def suggested_target(skill: Trait) -> int:
    """For a trigger attack (C30)."""
    return 12 if skill in _HARD_SKILLS else 9


class KeyedPart(ScenarioPart):
    untitled: ClassVar[Text] = T.untitled

    @property
    def key(self) -> Key:
        return f"{self.id_prefix}:{self.id}"


@record("cthulhufica.Opening")
class Opening:
    text: str = paragraph(Text("導入の描写", "The opening scene"), hint=_ONCE_STARTED)
    secret: str = paragraph(
        Text("オープニングの秘密", "The opening’s secret"),
        hint=Text("判定なしで、このPCだけが得ます。", "This PC alone gains it, with no check."),
    )
    unlocks: tuple[Key, ...] = links(_KEYS)


@record("cthulhufica.Reverse")
class Reverse:
    """A reverse handout. A blank one is none."""

    purpose: str = line(Text("真の目的", "True purpose"))
    linkage: str = line(Text("真のシナリオリンケージ", "True scenario linkage"))
    text: str = paragraph(Text("Rハンドアウトの本文", "The reverse handout’s text"))
    scene: str = paragraph(
        Text("ハンドアウトシーン（回想）", "Handout scene (a flashback)"), hint=_ONCE_STARTED
    )
    unlocks: tuple[Key, ...] = links(_KEYS)

    def __bool__(self) -> bool:
        return bool(self.purpose or self.linkage or self.text)


@record("cthulhufica.Handout")
class Handout(KeyedPart):
    id_prefix: ClassVar[str] = "handout"

    name: str = line(Text("ハンドアウト名", "Title"))
    text: str = paragraph(Text("本文", "Text"))
    purpose: str = line(_PURPOSE)
    linkage: str = line(Text("シナリオリンケージ", "Scenario linkage"))
    opening: Opening = Opening()
    reverse: Reverse = Reverse()
    notes: str = paragraph(_NOTES, hint=NEVER_SHOWN)
    picture: str = ""
    """A content hash, or a blank. It is on the front, which only the handout's owner reads."""


@record("cthulhufica.Quest")
class Quest(KeyedPart):
    id_prefix: ClassVar[str] = "quest"

    name: str = line(Text("クエスト名", "Name"))
    text: str = paragraph(_DESCRIPTION)
    secret: str = paragraph(_SECRET)
    skill: Trait = choice(_SKILL, {"information": TRAITS["information"], **TRAITS})
    speciality: str = line(_SPECIALITY)
    target: int = number(Text("目標値", "Target"), 9, low=1)
    method: str = line(
        Text("判定以外の開示方法", "Opened another way"),
        hint=Text(
            "ここに書くと判定では開示されず、GMが秘密を渡します。",
            "If set, no check opens it: the GM gives the secret.",
        ),
    )
    hidden: bool = flag(Text("最初は非公開", "Hidden at first"))
    unlocks: tuple[Key, ...] = links(_KEYS)
    notes: str = paragraph(_NOTES, hint=NEVER_SHOWN)


@record("cthulhufica.Prize")
class Prize(Worded, KeyedPart):
    id_prefix: ClassVar[str] = "prize"

    name: str = line(Text("プライズ名", "Name"))
    text: str = paragraph(_DESCRIPTION)
    secret: str = paragraph(_SECRET)
    unlocks: tuple[Key, ...] = links(_KEYS)
    notes: str = paragraph(_NOTES, hint=NEVER_SHOWN)

    @property
    def wording(self) -> str:
        return f"{self.text}\n{self.secret}".strip()


@record("cthulhufica.Npc")
class Npc(KeyedPart):
    """In a fight it is its `sheets` and any of its own name, whether in the book or at the table."""

    id_prefix: ClassVar[str] = "npc"

    name: str = line(_NAME)
    text: str = paragraph(_DESCRIPTION)
    secret: str = paragraph(Text("居所", "Whereabouts"))
    by_quest: bool = flag(
        Text("居所はクエストでのみ得られる", "Only a quest gives the whereabouts"),
        hint=Text(
            "オフなら〈知覚〉9の探索判定でも得られます。", "Otherwise Perception against 9 finds them too."
        ),
    )
    hidden: bool = flag(Text("最初は非公開", "Hidden at first"))
    foes: tuple[QuickEnemy, ...] = ()
    """What older scenarios have instead of sheets."""
    notes: str = paragraph(_NOTES, hint=NEVER_SHOWN)
    sheets: tuple[str, ...] = links(SHEET_PREFIX)


@record("cthulhufica.Trigger")
class Trigger(KeyedPart):
    """A trigger scene. It falls due when a secret unlocks it, at `cycle`, after all of `after`, or by hand."""

    id_prefix: ClassVar[str] = "trigger"

    name: str = line(Text("シーン名", "Name"))
    text: str = paragraph(Text("描写", "Description"), hint=_ONCE_STARTED)
    cycle: int | None = optional_number(
        Text("このサイクルの開始時", "At the start of cycle"), low=1, high=CYCLE_LIMIT
    )
    after: tuple[Key, ...] = links(_KEYS)
    condition: str = line(
        Text("そのほかの条件", "Another condition"),
        hint=Text("満たされたら、GMが発生させます。", "The GM starts the scene when it is met."),
    )
    unlocks: tuple[Key, ...] = links(_KEYS)
    """At its end or, in a trigger attack, at a favourable end."""
    attack: bool = flag(Text("トリガーアタック", "A trigger attack"))
    skill: Trait = choice(_SKILL, TRAITS)
    speciality: str = line(_SPECIALITY)
    own_target: int | None = optional_number(
        Text("目標値", "Target"),
        low=1,
        hint=Text(
            "空欄なら目安（白兵・射撃・異能・対話は12、ほかは9）。",
            "Blank: 12 for Melee, Ranged, Power and Negotiation, otherwise 9.",
        ),
    )
    won: str = paragraph(Text("有利な結末", "The favourable end"))
    lost: str = paragraph(Text("不利な結末", "The unfavourable end"))
    setbacks: tuple[Key, ...] = links(_KEYS)
    """What an unfavourable end unlocks."""
    notes: str = paragraph(_NOTES, hint=NEVER_SHOWN)

    @property
    def target(self) -> int:
        return self.own_target or suggested_target(self.skill)


@record("cthulhufica.Climax")
class Climax:
    text: str = paragraph(Text("クライマックスの描写", "The climax"), hint=_ONCE_STARTED)
    npcs: tuple[Key, ...] = links({"npc:": "npc", "sheet:": SHEET_PREFIX})
    """Who is fought: `npc:`, or `sheet:` for one of the book's sheets that is nobody's."""
    notes: str = paragraph(_NOTES, hint=NEVER_SHOWN)


Piece: TypeAlias = Quest | Prize | Npc | Trigger


@record("cthulhufica.Scenario")
class Scenario:
    name: str = line(Text("シナリオ名", "Scenario title"))
    cycles: int = number(Text("サイクルリミット", "Cycle limit"), 3, low=1, high=CYCLE_LIMIT)
    intro: str = paragraph(
        Text("今回予告", "Trailer"), hint=Text("プレイヤーも読めます。", "Players can read this.")
    )
    notes: str = paragraph(_NOTES, hint=NEVER_SHOWN)
    handouts: tuple[Handout, ...] = ()
    quests: tuple[Quest, ...] = ()
    prizes: tuple[Prize, ...] = ()
    npcs: tuple[Npc, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    goods: tuple[Item, ...] = ()
    """Items that can be bought without typing them in."""
    climax: Climax = Climax()

    def handout(self, handout_id: str) -> Handout | None:
        return next((each for each in self.handouts if each.id == handout_id), None)

    def find(self, of: Key) -> Piece | None:
        kind, _, part_id = of.partition(":")
        pieces: tuple[Piece, ...] = getattr(self, f"{kind}s") if kind in _PIECES else ()
        for piece in pieces:
            if piece.id == part_id:
                return piece
        return None

    def pieces(self) -> Iterator[Piece]:
        return chain(self.quests, self.prizes, self.npcs, self.triggers)

    def side(self, of: Key) -> Opening | Reverse | None:
        """One of the two hidden sides of a handout."""
        kind, _, part_id = of.partition(":")
        handout = self.handout(part_id) if kind in ("opening", "reverse") else None
        if handout is None:
            return None
        return handout.opening if kind == "opening" else handout.reverse

    def unlocks(self, of: Key) -> tuple[Key, ...]:
        source = self.find(of) or self.side(of)
        return () if source is None or isinstance(source, Npc) else source.unlocks

"""A character as online table tools hold it (a 駒): labelled values and a palette, with no rules."""

from typing import NamedTuple

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Param, Text

COCOFOLIA = Text("ココフォリアの駒", "a Cocofolia piece")
UDONARIUM = Text("ユドナリウムのコマ", "a Udonarium piece")
HOKANJO = Text("キャラクター保管所", "Character Hokanjo")
PALETTE = Text("チャットパレット", "a chat palette")
PICTURE = Text("画像", "picture")
LOOK = Text("盤面での表示", "look on the board")
OURS = Text("卓守のキャラクター", "a Takumori character")

INITIATIVE = "イニシアティブ"


class UnreadSheet(Error):
    """It is a character sheet, but in a format that is not read."""


class PieceValue(NamedTuple):
    """As written: a number is read only once a game knows that it wants one."""

    label: str
    text: str
    maximum: str = ""
    """Only for a resource."""

    @property
    def shown(self) -> str:
        return f"{self.text}/{self.maximum}" if self.maximum else self.text


class Ability(NamedTuple):
    name: str
    level: str
    notes: str


class PieceWeapon(NamedTuple):
    name: str
    chance: str
    damage: str
    details: tuple[PieceValue, ...] = ()
    """The other columns. One whose heading is not known has no label."""


class PieceItem(NamedTuple):
    name: str
    amount: str
    text: str = ""


class PiecePoints(NamedTuple):
    """Where a skill's total came from."""

    skill: str
    base: str
    occupation: str
    interest: str
    growth: str


@record
class Piece:
    source: Text = COCOFOLIA
    name: str = ""
    player: str = ""
    notes: str = ""
    palette: str = ""
    initiative: str = ""
    resources: tuple[PieceValue, ...] = ()
    params: tuple[PieceValue, ...] = ()
    skills: tuple[PieceValue, ...] = ()
    """Table tools have no such list, and keep skills in the palette."""
    points: tuple[PiecePoints, ...] = ()
    abilities: tuple[Ability, ...] = ()
    arms: tuple[PieceWeapon, ...] = ()
    belongings: tuple[PieceItem, ...] = ()
    system: str = ""
    """The game as the file names it, such as a BCDice system or `7版`."""
    hidden: bool = False
    remarks: tuple[Text, ...] = ()
    """What the preview should say of how the file was read."""
    skipped: tuple[Param, ...] = ()
    """What has no meaning at a real table, such as an icon. It is named in the preview."""

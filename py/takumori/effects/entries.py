"""The things that have clauses: an entry with a text, its limit of uses, and what it leaves on a sheet."""

import zlib
from dataclasses import field
from typing import Literal, TypeAlias

from takumori.base.fields import choice, line, number
from takumori.base.listed import Listed
from takumori.base.records import record
from takumori.base.text import Text
from takumori.effects.clauses import Clause, Lasts
from takumori.effects.formulas import check_amount, whole_number

Period: TypeAlias = Literal["scene", "round", "session"]

PERIODS: dict[Period, Text] = {
    "scene": Text("シーン", "Scene"),
    "round": Text("ラウンド", "Round"),
    "session": Text("シナリオ", "Scenario"),
}
ENDS_WITH: dict[Lasts, tuple[Period, ...]] = {
    "round": ("round",),
    "scene": ("round", "scene"),
    "session": ("round", "scene", "session"),
}
"""The end of a period is that of the shorter ones too."""


def checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


@record("effect.Worded")
class Worded:
    """An asset, a skill, an item or a prize. Each declares its own `text`."""

    clauses: tuple[Clause, ...] = field(default=(), kw_only=True)
    covered: tuple[str, ...] = field(default=(), kw_only=True)
    """The stretches of its text that clauses stand for, or that ask nothing of anyone."""
    reviewed: int = field(default=0, kw_only=True)
    """The `checksum` of the text whose reading was last kept or declined."""

    @property
    def wording(self) -> str:
        """All the words that its clauses are read from."""
        text: str = vars(self)["text"]
        return text

    @property
    def is_reviewed(self) -> bool:
        return self.reviewed == checksum(self.wording)

    @property
    def left_to_table(self) -> str:
        """The rest of its text. A sentence that has been rewritten is no longer covered."""
        text = self.wording
        for stretch in sorted(self.covered, key=len, reverse=True):
            text = text.replace(stretch, "", 1)
        return " ".join(text.split())


@record("effect.Limited")
class Limited:
    """It may be used so many times in a period. Each declares its own `level`, if it has one."""

    uses: str = line(
        Text("使用回数", "Uses"), hint=Text("1 や LV。空欄なら無制限。", "Such as 1 or LV. Blank for no limit."),
        validate=check_amount, keyword=True,
    )  # fmt: skip
    per: Period = choice(Text("使用回数の単位", "Uses return each"), PERIODS, keyword=True)
    used: int = number(Text("使った回数", "Times used"), high=99, keyword=True)

    @property
    def most_uses(self) -> int | None:
        return max(whole_number(self.uses, getattr(self, "level", 1)), 0) if self.uses else None

    @property
    def uses_left(self) -> int | None:
        return None if (most := self.most_uses) is None else max(most - self.used, 0)


@record("effect.Carried")
class Carried(Listed):
    """Clauses that somebody is under. Their `user` is now whoever carries them."""

    name: str = line(Text("名前", "Name"))
    """Blank where the source is a secret."""
    level: int = number(Text("レベル", "Level"), 1, high=99)
    clauses: tuple[Clause, ...] = ()

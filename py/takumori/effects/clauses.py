"""An effect is a list of clauses. Each changes one number, by itself or once somebody switches it on."""

from dataclasses import field
from typing import Literal, NamedTuple, TypeAlias

from takumori.base.fields import choice, flag, line, number, optional_number
from takumori.base.listed import Listed
from takumori.base.records import record, replace
from takumori.base.text import Text, name_all
from takumori.effects.conditions import Condition
from takumori.effects.formulas import check_amount, whole_number
from takumori.engine.character import Character

Switch: TypeAlias = Literal["automatic", "off", "once", "on"]
Whose: TypeAlias = Literal["user", "target", "either", "attacker", "defender"]
Stat: TypeAlias = Literal[
    "dice", "total", "critical", "damage", "reduction", "armour", "guard", "max_hp", "initiative",
    "healing", "hp_to", "hp_loss", "collapse", "status",
]  # fmt: skip
Rolls: TypeAlias = Literal["any", "attack", "major", "reaction", "dodge"]
Lasts: TypeAlias = Literal["use", "roll", "turn", "round", "next_round", "scene", "session"]

SWITCHES: dict[Switch, Text] = {
    "automatic": Text("自動", "By itself"),
    "off": Text("オフ", "Off"),
    "once": Text("今回だけ", "This once"),
    "on": Text("オンのまま", "Left on"),
}
WHOSE: dict[Whose, Text] = {
    "user": Text("自分", "Its user"),
    "target": Text("対象", "The target"),
    "either": Text("対象か自分", "The target, or its user"),
    "attacker": Text("自分を攻撃する相手", "Whoever attacks its user"),
    "defender": Text("自分の攻撃を受ける相手", "Whoever its user attacks"),
}
"""`either` is the user's when no target is chosen. In an attack it is the user's, unless it hinders."""
_STATS: dict[Stat, Text] = {
    "dice": Text("ダイス", "Dice"),
    "total": Text("達成値", "Total"),
    "critical": Text("クリティカル値", "Critical value"),
    "damage": Text("ダメージ", "Damage"),
    "reduction": Text("ダメージ軽減", "Damage reduction"),
    "armour": Text("装甲", "Armour"),
    "guard": Text("ガード値", "Guard"),
    "max_hp": Text("最大HP", "Maximum HP"),
    "initiative": Text("行動値", "Initiative"),
    "healing": Text("HP回復", "Healing"),
    "hp_to": Text("HPをこの値まで回復", "Healing up to"),
    "hp_loss": Text("HP減少", "HP lost"),
    "collapse": Text("崩壊率", "Collapse"),
    "status": Text("状態", "Status"),
}
STATS = name_all("effect.stat", _STATS)
ROLLS: dict[Rolls, Text] = {
    "any": Text("すべての判定", "Every check"),
    "attack": Text("攻撃", "Attacks"),
    "major": Text("メジャーアクション", "Major actions"),
    "reaction": Text("リアクション", "Reactions"),
    "dodge": Text("ドッジ", "Dodges"),
}
_LASTS: dict[Lasts, Text] = {
    "use": Text("使ったときだけ", "This use"),
    "roll": Text("次の1回", "The next roll"),
    "turn": Text("メインプロセス中", "This main process"),
    "round": Text("ラウンド中", "This round"),
    "next_round": Text("次のラウンドの終了まで", "Until the next round ends"),
    "scene": Text("シーン中", "This scene"),
    "session": Text("シナリオ中", "This scenario"),
}
LASTS = name_all("effect.lasts", _LASTS)
"""What is always on, or held, counts for as long as it is there, whatever this says."""

OF_CHECKS: tuple[Stat, ...] = ("dice", "total", "critical")
OF_ROLLS: tuple[Stat, ...] = (*OF_CHECKS, "damage")
"""These may be for some rolls only."""
OF_HITS: tuple[Stat, ...] = ("reduction", "armour", "guard")
"""These are taken off damage. A reduction below zero adds to it; armour and guard stop at zero."""
OF_SHEETS: tuple[Stat, ...] = ("max_hp", "initiative")
AT_ONCE: tuple[Stat, ...] = ("healing", "hp_to", "hp_loss", "collapse", "status")
"""These happen, and are over. Only a status has a duration of its own."""


class Occasion(NamedTuple):
    """A roll, as a clause's `rolls` and `skills` see it."""

    kinds: tuple[Rolls, ...]
    skills: tuple[str, ...] = ()
    """The game's keys: a skill with its ability, say."""


@record("effect.Qualified")
class Qualified(Listed):
    """Whether one effect of a text happens: by itself, on a condition, or when it is switched on."""

    words: str = field(default="", kw_only=True)
    """The sentence that it was read from, if it was."""
    when: Condition = field(default=Condition(), kw_only=True)
    switch: Switch = choice(Text("適用", "Applies"), SWITCHES, keyword=True)
    option: int = number(Text("択一の組（0はなし）", "Choice (0 for none)"), high=99, keyword=True)
    """Of an effect's offers that share a number other than 0, at most one is on."""

    @property
    def is_offer(self) -> bool:
        return self.switch != "automatic"

    @property
    def is_on(self) -> bool:
        return self.switch != "off"


@record("effect.Clause")
class Clause(Qualified):
    stat: Stat = choice(Text("変わる数値", "Number"), STATS)
    amount: str = line(
        Text("量", "Amount"),
        hint=Text("2、-1、LV+1、(LV+1)D10 のように書きます。", "Such as 2, -1, LV+1 or (LV+1)D10."),
        validate=check_amount,
    )
    """For a status, its dice. An offer has none if the text's amount could not be read."""
    whose: Whose = choice(Text("誰の数値か", "Whose"), WHOSE)
    lasts: Lasts = choice(Text("持続時間", "Lasts"), LASTS)
    rolls: Rolls = choice(Text("効く判定", "On which rolls"), ROLLS)
    skills: tuple[str, ...] = ()
    """With none, every skill."""
    excepting: bool = flag(Text("選んだ技能以外に効く", "All but the chosen skills"))
    floor: int | None = optional_number(Text("下限値", "Floor"), low=2, high=10)
    name: str = line(Text("状態の名前", "Status"))

    @property
    def idle_fields(self) -> tuple[str, ...]:
        idle = {
            "floor": self.stat != "critical",
            "name": self.stat != "status",
            "rolls": self.stat not in OF_ROLLS,
            "excepting": self.stat not in OF_ROLLS or not self.skills,
            "option": not self.is_offer,
        }
        return tuple(name for name, is_idle in idle.items() if is_idle)

    @property
    def formula(self) -> str:
        """Its amount. Rulebooks write two more dice as `+2d`, which is not to be rolled."""
        return self.amount.rstrip("dDｄＤ") if self.stat in ("dice", "status") else self.amount

    @property
    def is_blank(self) -> bool:
        return not (self.name if self.stat == "status" else self.amount or self.floor)

    @property
    def is_instant(self) -> bool:
        """It happens when it is used. With a duration, it waits on the sheet for a tap instead."""
        return self.stat == "status" or (self.stat in AT_ONCE and self.lasts == "use")

    @property
    def takes_a_tap(self) -> bool:
        """A switch or a button. Of what is always on or held, a limit of uses governs only these."""
        return self.is_offer or self.stat in AT_ONCE

    @property
    def lingers(self) -> bool:
        return self.lasts != "use" and not self.is_instant

    @property
    def is_for_bearer(self) -> bool:
        """The number is that of whoever has the clause, unless it may be given to a target and is."""
        return self.whose in ("user", "either")

    @property
    def is_for_opponent(self) -> bool:
        """Its bearer has it, and it changes a number of the other side of an attack."""
        return self.whose in ("attacker", "defender")

    def unswitched(self) -> "Clause":
        """For comparing: without its sentence, and without whether anybody has switched it on."""
        return replace(self, words="", switch="off" if self.is_offer else self.switch)

    def hinders(self, level: int) -> bool:
        """Whether whoever's number it is would rather be without it."""
        value = whole_number(self.formula, level) or (-1 if self.amount.startswith("-") else 0)
        if self.stat == "status":
            return value <= 0
        return self.stat == "hp_loss" or (value > 0 if self.stat in ("critical", "collapse") else value < 0)

    def fits(self, occasion: Occasion) -> bool:
        if self.stat not in OF_ROLLS or (self.stat == "damage" and "attack" not in occasion.kinds):
            return False
        named = any(skill in occasion.skills for skill in self.skills)
        return self.rolls in ("any", *occasion.kinds) and (not self.skills or named != self.excepting)

    def is_open(self, character: Character) -> bool:
        """Whether its condition holds now. Maximum HP cannot depend on the HP that follows from it."""
        circular = self.stat == "max_hp" and self.when.kind in ("hp", "hp_share", "resource")
        return not circular and self.when.holds(character)

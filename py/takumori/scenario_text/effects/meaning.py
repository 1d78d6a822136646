"""From what was said of one number to a clause. What the words leave out comes from the entry's labels, or is in doubt."""

from typing import Literal, NamedTuple, cast

from takumori.base.errors import Error
from takumori.effects.clauses import (
    AT_ONCE,
    OF_CHECKS,
    OF_HITS,
    OF_ROLLS,
    OF_SHEETS,
    Clause,
    Lasts,
    Stat,
    Whose,
)
from takumori.effects.conditions import OUTCOMES, Condition
from takumori.effects.formulas import check_amount, has_dice
from takumori.scenario_text.effects.asides import Moment, Use
from takumori.scenario_text.effects.parsing import Change
from takumori.scenario_text.effects.spelling import negated


class Heading(NamedTuple):
    """What an entry's labels say."""

    timing: str
    """always, major, minor, reaction, setup, initiative, cleanup, damage or other."""
    target: Literal["", "self", "other"] = ""
    attack: bool = False
    skills: tuple[str, ...] = ()
    rolled: bool = True


class Dialect(NamedTuple):
    """What is particular to a game."""

    skills: tuple[tuple[str, str], ...]
    """Each word for a skill or an ability, with its key."""
    sides: int
    stats: tuple[Stat, ...]


_OWN_ROLL = ("major", "reaction", "damage")
"""The timings that have a roll of their own for a number to be about."""
_USUAL: dict[str, Lasts] = {"minor": "turn", "setup": "round", "other": "roll"}
_MOMENTS: dict[Stat, Moment] = {
    **dict.fromkeys(OF_CHECKS, "check"),
    **{"damage": "dealt", "reduction": "taken", "armour": "taken", "guard": "guard"},
}


class Meaning:
    """`clause` is the likeliest reading, and `is_sure` says that there is no other."""

    def __init__(
        self, change: Change, heading: Heading, dialect: Dialect, use: Use, earlier: Clause | None
    ) -> None:
        self._frame, self._heading, self._use, self._earlier = change.frame, heading, use, earlier
        self.is_sure = True
        stat, amount = self._number(change, dialect)
        whose = self._whose(stat)
        lasts = self._lasts(stat, whose)
        if stat in (*OF_CHECKS, *OF_SHEETS) and has_dice(amount) and lasts == "use":
            amount = ""  # Nothing would roll them.
        rolls, skills = self._frame.rolls or "any", self._frame.skills
        if self._frame.refers and earlier and earlier.stat in OF_ROLLS and earlier.whose == whose:
            rolls, skills = earlier.rolls if rolls == "any" else rolls, skills or earlier.skills
        is_scoped = stat in OF_ROLLS
        self.clause = Clause(
            stat,
            _checked(amount),
            whose,
            lasts,
            rolls if is_scoped and stat != "damage" else "any",
            skills if is_scoped else (),
            is_scoped and self._frame.excepting,
            change.floor,
            change.name,
            when=self._frame.when or Condition(),
        )
        self._doubt(self.clause.is_blank or self._is_odd())

    def _doubt(self, reason: object = True) -> None:
        self.is_sure &= not reason

    def _number(self, change: Change, dialect: Dialect) -> tuple[Stat, str]:
        stat, amount, frame = change.stat, change.amount, self._frame
        if not stat:
            return (self._earlier.stat if self._earlier else "damage"), amount
        if stat == "check" or (stat == "total" and "total" not in dialect.stats):
            self._doubt(stat == "total")
            return "total" if "total" in dialect.stats else "dice", amount
        if stat == "pierce":
            frame.whose = "defender"
            return "armour", negated(amount)
        if stat == "direct":  # Whether armour counts is not said.
            self._doubt()
            return "damage" if self._heading.attack and frame.whose != "user" else "hp_loss", amount
        if stat == "hp":  # It may be meant to pass the maximum.
            self._doubt(not amount.startswith("-"))
            return ("hp_loss", negated(amount)) if amount.startswith("-") else ("healing", amount)
        if stat == "damage" and self._is_taken(change):
            return "armour" if frame.physical else "reduction", negated(amount)
        self._doubt(frame.physical)
        return "damage" if stat == "power" else cast(Stat, stat), amount

    def _is_taken(self, change: Change) -> bool:
        frame, heading = self._frame, self._heading
        if frame.taken or frame.dealt:
            self._doubt(frame.taken and frame.dealt)
            return frame.taken
        if spoken_of := {"taken", "guard", "dealt"} & {*self._use.moments}:
            self._doubt(len(spoken_of) > 1)
            return "dealt" not in spoken_of
        if change.softens or not change.amount.startswith("-"):
            return change.softens
        is_dealt = heading.attack or heading.timing == "major" or (frame.rolls == "attack" and frame.whose)
        self._doubt(not is_dealt and heading.timing != "reaction")
        return not is_dealt

    def _whose(self, stat: Stat) -> Whose:
        frame, heading, earlier = self._frame, self._heading, self._earlier
        if frame.whose == "defender":
            self._doubt(heading.timing == "reaction" and not heading.attack)
            self._doubt(stat not in (*OF_CHECKS, *OF_HITS))
            return "defender"
        if frame.taken and stat in OF_ROLLS:
            self._doubt(frame.whose == "target" or frame.rolls != "attack")
            return "attacker"
        if frame.whose == "target":
            answers = stat in ("armour", "guard") or frame.rolls in ("dodge", "reaction")
            if heading.timing == "major" and answers and not (frame.lasts or frame.when):
                self._doubt(not (frame.combined or frame.refers or heading.attack))
                return "defender"
            if heading.timing == "always" or (
                frame.dealt and not frame.lasts and heading.timing in _OWN_ROLL
            ):
                self._doubt(heading.timing == "always")  # 「対象に与えるダメージ」 is the user's.
                return "user" if frame.dealt or not answers else "defender"
            self._doubt(frame.dealt and frame.rolls != "attack")
            self._doubt(heading.target == "self" and not heading.attack and frame.when)
            return "user" if heading.target == "self" and not (heading.attack or frame.when) else "target"
        return frame.whose or self._unsaid_whose(stat, earlier)

    def _unsaid_whose(self, stat: Stat, earlier: Clause | None) -> Whose:
        frame, heading = self._frame, self._heading
        if frame.refers and earlier and earlier.stat in OF_ROLLS:
            self._doubt(earlier.is_for_opponent)
            return earlier.whose
        if self._use.whose and stat not in AT_ONCE:
            return self._use.whose
        if frame.when and frame.when.kind in OUTCOMES:  # After a hit it may be either side's.
            self._doubt(stat != "damage")
            return "user" if stat in ("damage", "healing") else "target"
        of_own_roll = heading.timing in ("major", "reaction") and not frame.lasts and stat not in AT_ONCE
        if frame.combined or of_own_roll:
            self._doubt(
                not (frame.combined or heading.rolled or heading.attack) and heading.target == "other"
            )
            return "user"
        if heading.target != "other" or heading.timing == "always":
            self._doubt(earlier and earlier.whose != "user")
            return (
                "either"
                if not heading.target and stat == "healing" and heading.timing != "always"
                else "user"
            )
        self._doubt(
            heading.attack or stat in ("hp_loss", "collapse") or (earlier and earlier.whose != "target")
        )
        return "user" if heading.attack or stat in ("hp_loss", "collapse") else "target"

    def _lasts(self, stat: Stat, whose: Whose) -> Lasts:
        frame, timing, earlier = self._frame, self._heading.timing, self._earlier
        self._doubt(frame.standing and timing != "always")
        if timing == "always":
            self._doubt(frame.lasts or frame.combined or frame.refers or stat in AT_ONCE)
            return "use"
        if stat == "status":
            self._doubt(frame.lasts not in ("", "round", "scene", "session"))
            return frame.lasts if frame.lasts in ("round", "session") else "scene"
        if frame.lasts:
            self._doubt(stat in AT_ONCE or frame.combined or (frame.lasts == "roll" and stat in OF_SHEETS))
            return frame.lasts
        if stat in AT_ONCE:
            return "use"
        if earlier and earlier.lingers and not frame.combined:  # Does the last sentence's duration go on?
            self._doubt(not frame.refers and earlier.lasts != _USUAL.get(timing))
            self._doubt(earlier.lasts != "roll" and self._use.moments)
            return earlier.lasts
        if timing in _OWN_ROLL:
            of_a_hit = stat in OF_HITS and (timing != "major" or whose == "defender")
            if (stat in OF_ROLLS or of_a_hit) and (whose != "target" or timing == "damage"):
                return "use"
            self._doubt()
            return "roll" if stat in OF_ROLLS else "scene"
        moments = self._use.moments
        self._doubt(timing not in _USUAL or (moments and moments != (_MOMENTS.get(stat),)))
        self._doubt(timing != "setup" and (stat in OF_SHEETS or (timing == "minor" and stat in OF_HITS)))
        self._doubt(
            stat == "max_hp"
            or (timing == "minor" and frame.rolls in ("dodge", "reaction") and whose != "defender")
        )
        return (
            "scene"
            if stat == "max_hp" or (stat in OF_SHEETS and timing != "setup")
            else _USUAL.get(timing, "round")
        )

    def _is_odd(self) -> bool:
        """Whether the clause would not do what the words say, or could never count."""
        clause, frame, heading = self.clause, self._frame, self._heading
        if clause.when.kind in OUTCOMES:
            is_too_late = clause.stat in OF_ROLLS and not clause.lingers and clause.stat != "damage"
            if (
                is_too_late
                or heading.timing not in ("major", "reaction")
                or (clause.stat == "damage" and not clause.lingers and clause.when.kind == "hurt")
            ):
                return True
        elif clause.when.kind != "none":
            is_carried = clause.lingers and clause.stat != "status"
            # A target's clause is decided when it lands, and the user's own at each roll.
            if is_carried and frame.during == (clause.whose in ("target", "either")):
                return True
            if clause.stat == "max_hp" and clause.when.kind in ("hp", "hp_share"):
                return True
        if clause.stat not in OF_ROLLS and frame.skills and not frame.combined:
            return True
        if clause.stat in OF_HITS and frame.rolls not in ("", "any", "attack", "reaction"):
            return True
        if clause.lasts == "use" and clause.whose == "user" and heading.timing in ("major", "reaction"):
            unmet = (
                ("dodge", "reaction")
                if heading.timing == "major"
                else ("major", *["attack"] * (not heading.attack))
            )
            return clause.stat in OF_ROLLS and clause.rolls in unmet
        return False


def _checked(amount: str) -> str:
    try:
        check_amount(amount)
    except Error:
        return ""
    return amount

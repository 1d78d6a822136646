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
    Rolls,
    Stat,
    Whose,
)
from takumori.effects.conditions import OUTCOMES, Condition
from takumori.effects.formulas import check_amount, has_dice
from takumori.scenario_text.effects.asides import Use, UseMoment
from takumori.scenario_text.effects.parsing import Mention
from takumori.scenario_text.effects.spelling import negated


class EntryLabels(NamedTuple):
    """What an entry's labels say."""

    timing: str
    """always, major, minor, reaction, setup, initiative, cleanup, damage or other."""
    target: Literal["", "self", "other"] = ""
    attack: bool = False
    skills: tuple[str, ...] = ()
    rolled: bool = True
    rationed: bool = False
    """It has a cost or a limit of uses."""


class Dialect(NamedTuple):
    """What is particular to a game."""

    skills: tuple[tuple[str, str], ...]
    """Each word for a skill or an ability, with its key."""
    sides: int
    stats: tuple[Stat, ...]
    scores: tuple[str, ...] = ()
    """The user's numbers that an amount may name."""
    power_skills: tuple[str, ...] = ()
    """The attacks for which 攻撃力 counts, if not all."""


USUAL_LASTS: dict[str, Lasts] = {"minor": "turn", "setup": "round", "other": "roll"}
"""How long the numbers of these timings last, if the words do not say."""
_CHECKED = ("major", "reaction")
"""The timings that have a check of their own for a number to be about."""
_MOMENTS: dict[Stat, UseMoment] = {
    **dict.fromkeys(OF_CHECKS, "check"),
    **{"damage": "dealt", "reduction": "taken", "armour": "taken", "guard": "guard"},
}


class Interpretation:
    """`clause` is the likeliest reading, and `is_sure` says that there is no other.

    `earlier` is the last clause of the sentences before, and `previous` the very last.
    """

    def __init__(
        self,
        change: Mention,
        labels: EntryLabels,
        dialect: Dialect,
        use: Use,
        earlier: Clause | None,
        previous: Clause | None,
    ) -> None:
        self.frame, self.labels, self.use, self.earlier = change.frame, labels, use, earlier
        self.is_sure = True
        stat, amount = self._number(change, dialect)
        if change.favours and (stat == "critical" or (stat in OF_HITS and change.stat == "damage")):
            amount = negated(amount)
        self.hinders = Clause(stat=stat, amount=amount).hinders(1)
        self._doubt(change.optional and (self.hinders or labels.timing == "always"))
        self._doubt(labels.timing == "always" and (labels.rationed or labels.target == "other"))
        whose = self._likely(self._whose(change, stat), stat, previous)
        lasts = self._lasts(stat, whose)
        rolls, skills = self._scope(stat, whose, lasts)
        skills = skills or (dialect.power_skills if change.stat == "power" else ())
        self._doubt(use.of_some_rolls and lasts not in ("use", "roll") and stat != "status")
        is_never_rolled = stat in (*OF_CHECKS, *OF_SHEETS) and has_dice(amount) and lasts == "use"
        amount = "" if is_never_rolled or not _is_an_amount(amount) else amount
        self.clause = Clause(
            stat=stat,
            amount=amount,
            whose=whose,
            lasts=lasts,
            rolls=rolls,
            skills=skills,
            excepting=bool(self.frame.skills and skills) and self.frame.excepting,
            floor=change.floor if amount else None,
            name=change.name,
            when=self.frame.when or Condition(),
        )
        self._doubt(self.clause.is_blank or not self._can_ask(self.clause))

    def _doubt(self, reason: object = True) -> None:
        self.is_sure &= not reason

    def _number(self, change: Mention, dialect: Dialect) -> tuple[Stat, str]:
        stat, amount = change.stat, change.amount
        if not stat:  # 「さらに+5する」
            return self.earlier.stat if self.earlier else "damage", amount
        if stat == "check" or (stat == "total" and "total" not in dialect.stats):
            self._doubt(stat == "total")
            return "total" if "total" in dialect.stats else "dice", amount
        if stat == "pierce":
            return "armour", negated(amount)
        if stat == "direct":  # Whether armour counts is not said.
            self._doubt()
            return "damage" if self.labels.attack and self.frame.whose != "user" else "hp_loss", amount
        if stat == "hp":  # A rise may be meant to pass the maximum.
            self._doubt(not amount.startswith("-"))
            return ("hp_loss", negated(amount)) if amount.startswith("-") else ("healing", amount)
        if stat == "damage" and self._is_taken(change):
            return "armour" if self.frame.physical else "reduction", negated(amount)
        self._doubt(self.frame.physical)
        return "damage" if stat in ("power", "extra") else cast(Stat, stat), amount

    def _is_taken(self, change: Mention) -> bool:
        """Whether plain 「ダメージ」 is the damage that is taken, or that is dealt."""
        frame, labels = self.frame, self.labels
        if frame.taken or frame.dealt:
            self._doubt(frame.taken and frame.dealt)
            return frame.taken
        if spoken_of := {"taken", "guard", "dealt"} & {*self.use.moments}:
            self._doubt(
                len(spoken_of) > 1
                or (not self.use.whose and "dealt" in spoken_of and change.amount[:1] == "-")
            )
            return "dealt" not in spoken_of
        self._doubt(self.use.moments)
        if change.softens or not change.amount.startswith("-"):
            self._doubt(
                frame.to or (frame.whose == "target" and frame.rolls != "attack" and not change.softens)
            )
            return change.softens
        if frame.rolls == "attack" and frame.whose:  # 「あなたが行う攻撃のダメージ」
            return False
        is_dealt = labels.attack or labels.timing == "major"
        self._doubt(frame.lasts or frame.whose or frame.to or labels.timing not in _CHECKED)
        return not is_dealt

    def _whose(self, change: Mention, stat: Stat) -> Whose:
        frame, labels = self.frame, self.labels
        if change.stat == "pierce" or frame.whose == "defender":
            is_own = (labels.timing == "reaction" and not labels.attack) or stat not in (*OF_CHECKS, *OF_HITS)
            self._doubt(is_own or (frame.lasts and frame.whose == "target"))
            return "user" if is_own else "defender"
        if stat == "damage" and frame.to and frame.dealt:  # 「対象に与えるダメージ」 is the user's.
            self._doubt(frame.to == "user" or frame.lasts or labels.timing not in (*_CHECKED, "damage"))
            return frame.whose or "user"
        if change.gives and stat != "damage":
            self._doubt(frame.whose == "target" and not frame.to)
            return frame.to or "target"
        self._doubt(frame.to and frame.whose not in ("", frame.to))
        said = frame.to or frame.whose
        if frame.taken and stat in OF_ROLLS:
            self._doubt(said == "target" or frame.rolls != "attack")
            return "attacker"
        return self._targets(stat) if said == "target" else said or self._unsaid_whose(stat)

    def _likely(self, whose: Whose, stat: Stat, previous: Clause | None) -> Whose:
        """Nobody helps an opponent, nor helps and harms a target in one breath, without saying so."""
        frame = self.frame
        if whose in ("attacker", "defender") and not self.hinders:
            self._doubt()
            return "user"
        if (
            whose != "target"
            or stat == "status"
            or not previous
            or not (frame.inherits or not (frame.whose or frame.to))
        ):
            return whose
        turns = previous.hinders(1) != self.hinders and (previous.whose == "target" or self.hinders)
        is_own = turns or (frame.inherits and stat in ("hp_loss", "collapse"))
        self._doubt(is_own or previous.whose == "user")
        return "user" if is_own else whose

    def _targets(self, stat: Stat) -> Whose:
        frame, labels = self.frame, self.labels
        answers = stat in ("armour", "guard") or frame.rolls in ("dodge", "reaction")
        if labels.timing == "always":
            self._doubt()
            return "target" if frame.when else "defender" if answers else "user"
        if labels.timing == "major" and answers and not (frame.lasts or frame.when):
            self._doubt(not (frame.combined or frame.refers or labels.attack))
            return "defender"
        if labels.target != "self" or labels.attack or frame.when:
            return "target"
        self._doubt(self.hinders)  # The target of the user's attack may be meant.
        return "defender" if self.hinders and (answers or stat in OF_HITS) else "user"

    def _unsaid_whose(self, stat: Stat) -> Whose:
        frame, labels, earlier = self.frame, self.labels, self.earlier
        if earlier and earlier.whose == "defender" and stat == "damage":  # Which only the attacker deals.
            return "user"
        if frame.refers and earlier and earlier.stat in OF_ROLLS:
            self._doubt(earlier.is_for_opponent)
            return earlier.whose
        if self.use.whose and stat not in AT_ONCE:
            return self.use.whose
        if frame.when and frame.when.kind in OUTCOMES:  # After a hit it may be either side's.
            self._doubt(stat != "damage" or frame.lasts)
            return "user" if stat in ("damage", "healing") else "target"
        if opponent := self._opponent(stat):
            self._doubt()
            return opponent
        if frame.combined:
            return "user"
        self._doubt(self.use.of_others and not labels.attack and stat not in ("hp_loss", "collapse"))
        self._doubt(frame.refers and labels.timing == "other" and not self.use.moments)
        # A terse number under a description, such as an item's, may be only for what is described.
        self._doubt(labels.timing == "always" and self.use.is_described and stat not in OF_SHEETS)
        self._doubt(earlier and earlier.whose != "user" and labels.target != "other")
        if labels.timing in _CHECKED and not frame.lasts and stat in OF_ROLLS:
            is_aid = not labels.rolled or (self.hinders and not earlier)
            self._doubt(
                labels.target == "other" and is_aid and not (labels.attack or frame.inherits or frame.but)
            )
            self._doubt(earlier and earlier.whose != "user")
            return "user"
        if labels.target != "other" or labels.timing == "always":
            is_for_anyone = not labels.target and labels.timing != "always" and not labels.attack
            return (
                "either"
                if is_for_anyone
                and (stat in ("healing", "hp_to") or (stat, labels.timing) == ("reduction", "other"))
                else "user"
            )
        if labels.attack or labels.timing == "reaction" or stat in ("hp_loss", "collapse"):
            self._doubt()
            return "user"
        self._doubt(earlier and earlier.whose != "target")
        self._doubt(labels.timing == "major" and labels.rolled and stat not in AT_ONCE)
        return "target"

    def _opponent(self, stat: Stat) -> Whose | None:
        """Whom a penalty is likelier for than its user, where it names nobody."""
        frame, labels = self.frame, self.labels
        if not self.hinders or stat in AT_ONCE:
            return None
        if frame.lasts:
            return "target" if labels.attack and not (frame.combined or frame.but) else None
        answers = frame.rolls in ("dodge", "reaction") or "dodge" in frame.skills
        if labels.timing == "major" and answers:
            return "defender"
        return (
            "attacker"
            if labels.timing == "reaction"
            and (frame.rolls == "attack" or stat == "damage")
            and not labels.attack
            else None
        )

    def _lasts(self, stat: Stat, whose: Whose) -> Lasts:
        frame, timing, earlier = self.frame, self.labels.timing, self.earlier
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
            recurs = frame.each_roll and timing not in _CHECKED
            self._doubt(recurs)
            return earlier.lasts if recurs and earlier else "use"
        if earlier and earlier.lingers and not frame.combined:  # The last sentence's duration may go on.
            is_usual = earlier.lasts == USUAL_LASTS.get(timing)
            self._doubt(
                not (frame.refers or (is_usual and frame.rolls not in ("", "any"))) or stat == "max_hp"
            )
            return self._usual_lasts(stat, whose) if is_usual else earlier.lasts
        if timing not in (*_CHECKED, "damage"):
            return self._usual_lasts(stat, whose)
        is_of_the_hit = stat in OF_HITS and (timing != "major" or whose == "defender")
        if (stat in OF_ROLLS or is_of_the_hit) and (whose != "target" or timing == "damage"):
            return "use"
        self._doubt()
        return "roll" if stat in OF_ROLLS else "scene"

    def _usual_lasts(self, stat: Stat, whose: Whose) -> Lasts:
        """A setup is for the round, a minor for the attack to come, and an any-time power for the roll that it names."""
        timing, moments = self.labels.timing, self.use.moments
        self._doubt(timing not in USUAL_LASTS or (moments and moments != (_MOMENTS.get(stat),)))
        is_defensive = whose != "defender" and (stat in OF_HITS or self.frame.rolls in ("dodge", "reaction"))
        if (
            stat == "max_hp"
            or (timing != "setup" and stat in OF_SHEETS)
            or (timing == "minor" and is_defensive)
        ):
            self._doubt()
            return "scene"
        return USUAL_LASTS.get(timing, "round")

    def _scope(self, stat: Stat, whose: Whose, lasts: Lasts) -> tuple[Rolls, tuple[str, ...]]:
        frame, labels, earlier = self.frame, self.labels, self.earlier
        rolls, skills = frame.rolls or "any", frame.skills
        self._doubt(frame.unclear)
        if rolls == "attack" and "dodge" in skills:  # No roll is both.
            self._doubt()
            return "any", ()
        if stat not in OF_ROLLS:
            self._doubt(skills and not (frame.combined and stat in AT_ONCE))
            self._doubt(stat in OF_HITS and rolls in ("major", "dodge"))
            return "any", ()
        if frame.refers and earlier and earlier.stat in OF_ROLLS and earlier.whose == whose:
            rolls, skills = earlier.rolls if rolls == "any" else rolls, skills or earlier.skills
        is_bare = rolls == "any" and not (skills or frame.every or frame.lasts or frame.combined)
        if is_bare and earlier and earlier.whose == whose and labels.timing not in _CHECKED:
            # 「〈知覚〉判定のダイス+2。達成値+1。」 may be of the same check.
            rolls, skills = earlier.rolls if stat != "damage" else rolls, earlier.skills
            self._doubt(rolls != "any" or skills)
        if not skills and labels.skills and labels.timing in ("always", *USUAL_LASTS) and not labels.attack:
            # These have no check of their own, so their skill can only say what the number is for.
            skills = labels.skills
            self._doubt(frame.every or whose != "user" or frame.lasts)
        if lasts == "use" and whose == "user" and labels.timing in _CHECKED:
            other = (
                ("dodge", "reaction")
                if labels.timing == "major"
                else ("major", "any" if labels.attack else "attack")
            )
            is_apart = labels.skills and skills and not frame.excepting and not {*skills} & {*labels.skills}
            if is_apart and rolls == "attack":  # An 異能 that calls its own attack a 射撃攻撃.
                return "any" if stat == "damage" else rolls, ()
            if is_apart or (rolls in other and rolls != "any"):  # As it stands, it might never count.
                self._doubt()
                return "any", ()
        return "any" if stat == "damage" else rolls, skills

    def _can_ask(self, clause: Clause) -> bool:
        """Whether the rules will ask its condition when the words mean it to be asked."""
        kind, frame = clause.when.kind, self.frame
        if kind in OUTCOMES:
            is_too_late = not clause.lingers and (
                clause.stat in OF_CHECKS or (clause.stat, kind) == ("damage", "hurt")
            )
            is_its_only_attack = len(self.labels.skills) == 1 and len(frame.hits_with) == 1
            return not is_too_late and (is_its_only_attack or frame.hits_with in ((), self.labels.skills))
        if frame.anyones and kind in ("status", "no_status") and self.labels.timing in _CHECKED:
            return False  # A bad status is as likely to be the target's.
        if clause.stat == "max_hp" and kind in ("hp", "hp_share"):
            return False
        # A target's clause is decided once, when it lands, and the user's own at each roll.
        return kind == "none" or not clause.lingers or frame.during != (clause.whose in ("target", "either"))


def _is_an_amount(amount: str) -> bool:
    try:
        check_amount(amount)
    except Error:
        return False
    return True

"""One sentence, phrase by phrase. What comes out says whether every word was accounted for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, cast

from takumori.effects.clauses import Lasts, Rolls
from takumori.effects.conditions import Condition
from takumori.effects.entries import Period
from takumori.effects.formulas import EVERYTHING
from takumori.scenario_text.effects.conditions import condition_of, status_name
from takumori.scenario_text.effects.phrases import PERIODS, STATS, lexicon
from takumori.scenario_text.effects.spelling import formula, negated

_LOWERS = re.compile(r"減|低下|下|マイナス|ペナルティ|reduce|lower", re.IGNORECASE)
_NARROWER = {("major", "attack"), ("reaction", "dodge")}
_STATED = ("power", "armour", "guard", "reduction")
"""These are bonuses even with no sign: `攻撃力：5`. Any other number with none is being set, which no clause does."""


@dataclass
class Frame:
    """What the words around a number say of it. A blank slot was not spoken of."""

    whose: Literal["", "user", "target", "defender"] = ""
    rolls: Rolls | Literal[""] = ""
    skills: tuple[str, ...] = ()
    excepting: bool = False
    lasts: Lasts | Literal[""] = ""
    when: Condition | None = None
    during: bool = False
    """The condition is asked again at each roll, and not only when the power is used."""
    combined: bool = False
    """It is of the roll that this power is part of."""
    refers: bool = False
    """It is of "that" roll, which was spoken of before."""
    taken: bool = False
    dealt: bool = False
    physical: bool = False
    standing: bool = False
    more: bool = False
    """It is on top of what came before."""

    def said(self) -> dict[str, Any]:
        return {each.name: value for each in fields(self) if (value := getattr(self, each.name))}


@dataclass
class Change:
    stat: str
    """A key of `STATS`, or a kind of change that a phrase names. Blank where the number was left unsaid."""
    amount: str
    frame: Frame
    floor: int | None = None
    name: str = ""
    softens: bool = False
    """Its verb is one for damage that is taken."""


@dataclass
class Parse:
    changes: list[Change] = field(default_factory=list)
    unknown: list[tuple[int, int]] = field(default_factory=list)
    """The stretches that no phrase accounts for, or whose phrases do not fit together."""
    asides: list[tuple[int, int]] = field(default_factory=list)
    rider: Frame | None = None
    """A duration or a condition for the sentence before."""
    floor: int | None = None
    limits: list[tuple[str, Period]] = field(default_factory=list)
    attack: tuple[str, ...] | None = None
    """The skills of the attack that it makes, if it makes one."""
    shields: bool = False
    alternatives: int = 0


def period_of(word: str) -> Period:
    return cast(Period, next(name for name, words in PERIODS.items() if re.fullmatch(words, word, re.I)))


class Parser:
    """Phrases fill a frame until a number closes it. The next frame starts from what still holds of that one."""

    def __init__(self, skills: Mapping[str, str], sides: int) -> None:
        self._skills, self._sides, self._lexicon = skills, sides, lexicon(tuple(skills))
        self._parse, self._frame, self._held = Parse(), Frame(), Frame()
        self._stats = list[str]()

    def parse(self, sentence: str) -> Parse:
        self._parse, self._frame, self._held, self._stats = Parse(), Frame(), Frame(), []
        done = 0
        for phrase, found in self._lexicon.scan(sentence):
            if found.start() > done:
                self._parse.unknown.append((done, found.start()))
                self._stats = self._stats if found.start() - done < 4 and phrase.kind == "amount" else []
            # Nothing may stand between a number's name and its amount.
            broken = bool(self._stats) and phrase.kind not in ("stat", "amount") and found[0] not in " 、"
            if broken:
                self._stats = []
            if getattr(self, f"_{phrase.kind}")(found, **phrase.slots) is False or broken:
                self._parse.unknown.append(found.span())
            done = found.end()
        if done < len(sentence) or self._stats or not self._finish():
            self._parse.unknown.append((done, len(sentence)))
        return self._parse

    def duration_in(self, sentence: str) -> str:
        return next((p.slots["lasts"] for p, _ in self._lexicon.scan(sentence) if "lasts" in p.slots), "")

    def _finish(self) -> bool:
        """Words after the last number are of that number: `攻撃力+5（シーン中）`."""
        parse, left = self._parse, self._frame.said()
        if not left:
            return True
        if not parse.changes and left.keys() <= {"lasts", "when", "during"}:
            parse.rider = self._frame
            return True
        if len(parse.changes) != 1 or left.keys() & parse.changes[0].frame.said().keys():
            return False
        parse.changes[0].frame = replace(parse.changes[0].frame, **left)
        return True

    def _slots(self, found: re.Match[str], **slots: Any) -> bool:
        fits = True
        for name, new in slots.items():
            old = getattr(self._frame, name)
            if (name, old, new) == ("whose", "defender", "target") or (
                name == "rolls" and old and new == "any"
            ):
                continue
            fits &= not old or old in (new, "any") or (old, new) in _NARROWER
            if (name, old) != ("lasts", "roll"):
                setattr(self._frame, name, new)
        return fits

    def _keys(self, words: str) -> tuple[str, ...]:
        return tuple(
            dict.fromkeys(self._skills[each.casefold()] for each in self._lexicon.skill.findall(words))
        )

    def _skills_named(self, found: re.Match[str]) -> bool:
        return self._slots(found, skills=self._keys(found[0]), excepting=bool(found["but"]))

    def _against(self, found: re.Match[str]) -> bool:
        """「この攻撃に対する…」: what follows is the other side's."""
        frame = self._frame
        is_own = frame.combined or frame.refers or frame.whose == "user"
        fits = is_own and not (frame.skills or frame.taken) and frame.rolls in ("", "attack", "major")
        self._frame = replace(frame, whose="defender", rolls="", skills=())
        return fits and frame.whose != "target"

    def _condition(self, found: re.Match[str]) -> bool:
        when = condition_of(found)
        is_users = self._frame.whose != "target"
        return (
            self._slots(found, when=when, during=bool(found["during"] or self._frame.lasts))
            and is_users
            and bool(when)
        )

    def _outcome(self, found: re.Match[str], kind_of: Literal["hit", "hurt"]) -> bool:
        is_first = not self._frame.said().keys() - {"more"}
        return self._slots(found, when=Condition(kind_of)) and is_first

    def _rider(self, found: re.Match[str]) -> bool:
        return bool(self._frame.lasts or self._frame.when)

    def _choice(self, found: re.Match[str]) -> bool:
        self._parse.alternatives += 1
        return bool(self._parse.changes) and not self._frame.said()

    def _limit(self, found: re.Match[str]) -> bool:
        uses = formula(found["uses"] or found["times"], self._sides)
        self._parse.limits.append((uses, period_of(found["period"] or found["each"])))
        return not self._frame.said() and "D" not in uses

    def _floor(self, found: re.Match[str]) -> bool:
        floor, changes = int(found["floor"]), [c for c in self._parse.changes if c.stat == "critical"]
        if floor == 0:
            return bool(self._parse.changes)
        if changes:
            changes[-1].floor = floor
        else:
            self._parse.floor = floor
        return 2 <= floor <= 10

    def _nothing(self, found: re.Match[str]) -> None:
        self._close()

    def _aside(self, found: re.Match[str], shields: bool = False) -> None:
        self._parse.asides.append(found.span())
        self._parse.shields |= shields
        self._close()

    def _attack(self, found: re.Match[str]) -> bool:
        self._parse.attack = self._keys(found[0])
        frame = self._close()
        self._held.whose = ""
        return not (frame.when or frame.lasts)

    def _stat(self, found: re.Match[str]) -> None:
        self._stats.append(_stat_named(found["stat"]))
        self._parse.alternatives += bool(found["either"])

    def _amount(self, found: re.Match[str]) -> bool:
        """For the numbers just named or, straight after a roll's name, for that check."""
        before = found.string[: found.start()]
        is_check = re.search(
            r"(?:判定|命中|回避|ドッジ|〉|checks?|accuracy|evasion) ?$", before, re.IGNORECASE
        )
        stats, self._stats = self._stats or ["check" if is_check else ""], []
        is_change = found["sign"] or found["verb"]
        if not (
            is_change
            or (all(stat in _STATED for stat in stats) and (found["colon"] or found[0][0] not in "をにがは"))
        ):
            return False
        frame = self._close()
        frame.more |= bool(found["more"])
        amount = self._signed(found)
        for stat in stats:
            in_dice = stat in ("check", "dice") and (found["unit"] or (found["amount"] or "").endswith("D"))
            size = re.sub(rf"D{self._sides}$", "", amount) if in_dice else amount
            floor = int(found["floor"]) if found["floor"] and stat == "critical" else None
            softens = found["verb"] == "軽減"
            self._parse.changes.append(
                Change("dice" if in_dice else stat, size, frame, floor, softens=softens)
            )
        return (
            bool(amount)
            and all(stats)
            and (not found["floor"] or (stats == ["critical"] and 2 <= int(found["floor"]) <= 10))
        )

    def _change(
        self, found: re.Match[str], stat: str = "", everything: bool = False, taken: bool = False
    ) -> bool:
        groups = found.groupdict()
        amount = EVERYTHING if everything else self._signed(found)
        frame = self._close()
        frame.taken |= taken or bool(groups.get("taken"))
        softens = (groups.get("verb") or "").lower() == "reduce"
        self._parse.changes.append(Change(stat or _stat_named(found["stat"]), amount, frame, softens=softens))
        return bool(amount)

    def _status(self, found: re.Match[str]) -> None:
        frame = self._close()
        frame.whose = frame.whose or ("target" if found["gives"] else "")
        self._parse.changes.append(Change("status", "", frame, name=status_name(found["status"])))

    def _signed(self, found: re.Match[str]) -> str:
        """Blank if it cannot be read. A bare `-LV+1` is as it stands, but 「LV+1点減らす」 takes off the whole."""
        groups = found.groupdict()
        if not (amount := groups["amount"]):
            return ""
        if groups.get("sign") == "-":
            is_one_term = re.fullmatch(r"\[[^\[\]]*\]", amount)
            size = formula(amount, self._sides)
            return negated(size) if is_one_term else f"-{formula(f'0*{amount}', self._sides)[2:]}"
        size = formula(amount, self._sides)
        return negated(size) if _LOWERS.search(groups.get("verb") or "") else size

    def _close(self) -> Frame:
        """Within a sentence, whose it is, for how long and on what condition hold until they are said anew."""
        own, held = self._frame.said(), self._held.said()
        held.pop("more", None)
        if own.keys() & {"whose", "rolls", "skills", "taken", "dealt"} and not own.get("refers"):
            scoped = {"rolls", "skills", "excepting", "taken", "dealt", "physical"}
            is_narrowing = own.keys() & (scoped | {"whose"}) == {"rolls"} and own["rolls"] == "any"
            held = (
                held if is_narrowing else {name: value for name, value in held.items() if name not in scoped}
            )
        if own.get("rolls") == "any" and held.get("rolls"):
            del own["rolls"]
        if "lasts" in own:
            held.pop("combined", None)
        frame = Frame(**held | own)
        self._frame, self._held = Frame(), replace(frame)
        return frame


def _stat_named(words: str) -> str:
    return next(name for name, pattern in STATS.items() if re.fullmatch(pattern, words, re.IGNORECASE))

"""One sentence, phrase by phrase. What comes out says whether every word was accounted for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, cast

from takumori.effects.clauses import Lasts, Rolls
from takumori.effects.conditions import Condition
from takumori.effects.entries import Period
from takumori.scenario_text.effects.conditions import condition_of, status_name
from takumori.scenario_text.effects.phrases import LOWERS, PERIODS, STATS, lexicon
from takumori.scenario_text.effects.spelling import formula, negated, with_score_letters

_NARROWER = {("major", "attack"), ("reaction", "dodge"), ("any", "attack"), ("any", "dodge")}
_DEALT = ("damage", "power", "extra")
_STATED = ("power", "extra", "armour", "guard", "reduction")
"""These are bonuses even with no sign: `攻撃力：5`. Any other number with none is being set, which no clause does."""
_OF_ROLLS = ("dice", "total", "critical", "check", *_DEALT)
_SCOPE = {"rolls", "skills", "excepting", "taken", "dealt", "physical"}
_A_CHECK = re.compile(r"(?:判定|補正|命中|回避|ドッジ|〉|checks?|accuracy|evasion) ?$", re.IGNORECASE)


@dataclass
class SlotFrame:
    """What the words around a number say of it. A blank slot was not spoken of."""

    whose: Literal["", "user", "target", "defender"] = ""
    to: Literal["", "user", "target"] = ""
    """Who is marked with に."""
    rolls: Rolls | Literal[""] = ""
    skills: tuple[str, ...] = ()
    excepting: bool = False
    lasts: Lasts | Literal[""] = ""
    when: Condition | None = None
    during: bool = False
    """The condition is asked again at each roll, and not only when the power is used."""
    hits_with: tuple[str, ...] = ()
    """The skills of the attack whose hit is the condition."""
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
    but: bool = False
    """It is the price of what came before."""
    every: bool = False
    each_roll: bool = False
    """It comes with a roll, and so with every roll if the power lasts."""
    inherits: bool = False
    """Whose it is was said of an earlier number of the sentence."""
    unclear: bool = False
    """Words that stand with an earlier number of the sentence may be meant for it too, or not."""
    anyones: bool = False
    """The condition does not say whose it is."""

    def said(self) -> dict[str, Any]:
        """Conjunctions say nothing by themselves."""
        return {name: value for name, value in vars(self).items() if value and name not in ("more", "but")}


@dataclass
class Mention:
    stat: str
    """A key of `STATS`, or a kind of change that a phrase names. Blank where the number was left unsaid."""
    amount: str
    frame: SlotFrame
    start: int
    end: int
    floor: int | None = None
    name: str = ""
    gives: bool = False
    """Its verb is "give", so it is not for its subject."""
    softens: bool = False
    """Its verb is one for damage that is taken."""
    favours: bool = False
    """Its sign is only that of 「ボーナス」 or 「ペナルティ」, which is upside down where less is better."""
    optional: bool = False


@dataclass
class Parse:
    changes: list[Mention] = field(default_factory=list)
    unknown: list[tuple[int, int]] = field(default_factory=list)
    """The stretches that no phrase accounts for, or whose phrases do not fit together."""
    asides: list[tuple[int, int]] = field(default_factory=list)
    rider: SlotFrame | None = None
    """A duration or a condition for the sentence before."""
    lasts: Lasts | None = None
    floor: int | None = None
    limits: list[tuple[str, Period]] = field(default_factory=list)
    attack: tuple[str, ...] | None = None
    """The skills of the attack that it makes, if it makes one."""
    shields: bool = False
    is_other_rule: bool = False
    """Its asides have words that are unknown."""
    alternatives: int = 0


class Parser:
    """Phrases fill a frame until a number closes it. Each has a method here, which says whether it fits."""

    def __init__(self, skills: Mapping[str, str], sides: int, scores: tuple[str, ...] = ()) -> None:
        self._scores = scores
        self._skills, self._sides, self._lexicon = skills, sides, lexicon(tuple(skills))

    def parse(self, sentence: str) -> Parse:
        self._parse, self._frame, self._held = Parse(), SlotFrame(), SlotFrame()
        self._stats: list[re.Match[str]] = []
        self._is_trailing = self._has_trailed = self._is_listing = False
        done = 0
        for phrase, found in self._lexicon.scan(with_score_letters(sentence, self._scores)):
            if found.start() > done:
                self._parse.unknown.append((done, found.start()))
            goes_between = (
                phrase.kind in ("stat", "amount", "particle") or "lasts" in phrase.slots or found[0] in " 、"
            )
            if self._stats and not goes_between:
                self._drop_stats()
            if not getattr(self, f"_{phrase.kind}")(found, **phrase.slots):
                self._parse.unknown.append(found.span())
            done = found.end()
        self._drop_stats()
        if done < len(sentence) or not self._finish():
            self._parse.unknown.append((done, len(sentence)))
        self._parse.unknown.sort()
        return self._parse

    def _drop_stats(self) -> None:
        """A number was named, and no amount followed."""
        self._parse.unknown += [each.span() for each in self._stats]
        self._stats = []

    def _finish(self) -> bool:
        """Words that no number follows are of the one before: in this sentence, or else in the last."""
        left = self._frame.said()
        if left and not self._parse.changes and left.keys() <= {"lasts", "when", "during", "anyones"}:
            self._parse.rider = self._frame
            return True
        return not left or self._trail()

    def _pause(self, found: re.Match[str]) -> bool:
        """Words straight after a number, up to a comma or a closing bracket, are of that number: `攻撃力+5（シーン中）`."""
        self._is_listing = (
            found[0] != ")" and bool(self._frame.rolls or self._frame.skills) and not self._is_trailing
        )
        was_trailing, self._is_trailing = self._is_trailing, self._is_trailing and found[0] == ")"
        if not (was_trailing and self._frame.said()):
            return True
        # `攻撃力+5 シーン中、ダイス+2` could be cut in either place.
        is_marked = found[0] in ")。" or not re.search("[ぁ-鿿]", found.string)
        return self._trail() and is_marked

    def _trail(self) -> bool:
        changes, left, self._frame = self._parse.changes, self._frame.said(), SlotFrame()
        if not changes or any(start >= changes[-1].end for start, _ in self._parse.unknown):
            return False
        is_clear = len(changes) == 1 and not left.keys() & changes[-1].frame.said().keys()
        if self._has_trailed and len(changes) == 1:
            return False
        changes[-1].frame, self._has_trailed = replace(changes[-1].frame, **left), True
        return is_clear

    def _close(self, stat: str = "") -> SlotFrame:
        """Within a sentence, whose it is, on which rolls, for how long and when all hold until they are said anew."""
        own, held = self._frame.said(), self._held.said()
        if own.get("rolls") == "any" and held.get("rolls"):  # A bare 「判定の」 is still the same check.
            del own["rolls"]
        is_anothers = own.get("whose", own.get("to", held.get("whose"))) not in (held.get("whose"), "user")
        is_anew = (is_anothers or own.keys() & {"rolls", "skills", "taken", "every"}) and "refers" not in own
        is_unclear = not is_anew and stat in _DEALT and "skills" in held and held.get("rolls") != "attack"
        gone = {
            "unclear",
            "inherits",
            "each_roll",
            *(_SCOPE if is_anew or is_unclear or stat not in _OF_ROLLS else ()),
        }
        gone |= {"taken", "dealt"} if own.keys() & {"dealt", "whose"} or stat in ("power", "extra") else set()
        gone |= {"whose", "to"} if own.keys() & {"whose", "to"} else set()
        # 「対象の装甲値を無視し、攻撃力+5」: within one attack, damage and that attack's own check are the attacker's.
        is_opposed = held.get("whose") == "defender" and "whose" not in own
        is_attackers = (stat in _DEALT and (is_opposed or "lasts" not in held)) or (
            is_opposed and "combined" in own
        )
        gone |= {"whose", "to", *_SCOPE} if is_attackers and held.get("whose", "user") != "user" else set()
        gone |= {"to"} if is_attackers else set()
        is_unclear |= (is_opposed and not is_attackers) or ("standing" in own and "when" in held)
        gone |= {"combined"} if "lasts" in own else set()
        frame = SlotFrame(**{name: value for name, value in held.items() if name not in gone} | own)
        frame.more, frame.but = self._frame.more, self._frame.but or self._held.but
        frame.inherits = bool(self._parse.changes) and not own.keys() & {"whose", "to"}
        self._frame, self._held, self._is_listing = SlotFrame(), frame, False
        return replace(frame, unclear=is_unclear or self._has_trailed)

    def _mention(self, found: re.Match[str], mention: Mention) -> None:
        groups = found.groupdict()
        verb = (groups.get("verb") or "").lower()
        mention.softens, mention.optional = verb in ("軽減", "reduce"), bool(groups.get("may"))
        mention.favours = not groups.get("sign") and bool(re.search("ボーナス|ペナルティ", verb))
        self._parse.changes.append(mention)
        self._is_trailing = not found[0].endswith(("し", "せ", "れ", "い"))

    def _roughly(self, found: re.Match[str], **slots: Any) -> bool:
        """No clause says exactly that, and these slots are the nearest."""
        self._slots(found, **slots)
        return False

    def _slots(self, found: re.Match[str], **slots: Any) -> bool:
        """A slot is filled once, or narrowed."""
        frame = self._frame
        # 「命中、回避の判定」 is either roll, where a frame could only say both at once.
        if self._is_listing and (slots.get("rolls", "any") != "any" or "skills" in slots):
            frame.rolls, frame.skills = "any", ()
            return False
        fits = True
        for name, new in slots.items():
            old = getattr(frame, name)
            if (old, new) != ("defender", "target") and not (old and new == "any"):
                fits &= not old or old == new or (old, new) in _NARROWER
                setattr(frame, name, "roll" if (name, old) == ("lasts", "roll") else new)
        self._parse.lasts = frame.lasts or self._parse.lasts
        return fits

    def _keys(self, found: re.Match[str]) -> tuple[str, ...]:
        return tuple(
            dict.fromkeys(self._skills[each.casefold()] for each in self._lexicon.skill.findall(found[0]))
        )

    def _skills_named(self, found: re.Match[str]) -> bool:
        is_narrowed = "】〈" in found[0]  # An ability with one of its skills.
        return self._slots(found, skills=self._keys(found), excepting=bool(found["but"])) and not is_narrowed

    def _particle(self, found: re.Match[str]) -> bool:
        """「攻撃力をラウンド中+4」"""
        return bool(self._stats)

    def _against(self, found: re.Match[str]) -> bool:
        """「この攻撃に対する…」: what follows is the other side's."""
        frame = self._frame
        is_own = (frame.combined or frame.refers or frame.whose == "user") and frame.whose != "target"
        fits = is_own and not (frame.skills or frame.taken) and frame.rolls in ("", "any", "attack", "major")
        self._frame = replace(frame, whose="defender" if is_own else "", rolls="", skills=())
        return fits

    def _condition(self, found: re.Match[str]) -> bool:
        """The user's, so no other may have been named. After a duration, it is asked throughout."""
        when, frame = condition_of(found), self._frame
        if when is None or frame.whose not in ("", "user") or frame.to:
            return self._unknown_condition(found)
        during, anyones = bool(found["during"] or frame.lasts), not (found["own"] or frame.whose)
        return self._slots(found, when=when, during=during, anyones=anyones)

    def _outcome(self, found: re.Match[str], kind_of: Literal["hit", "hurt"]) -> bool:
        is_first = not self._frame.said()
        self._frame = SlotFrame(lasts=self._frame.lasts)
        return self._slots(found, when=Condition(kind_of), hits_with=self._keys(found)) and is_first

    def _unknown_condition(self, found: re.Match[str]) -> bool:
        """Whom it spoke of is no part of the number that follows."""
        self._frame = SlotFrame(lasts=self._frame.lasts, combined=self._frame.combined)
        return False

    def _cap(self, found: re.Match[str]) -> bool:
        """A penalty never turns into a bonus anyway."""
        return bool(self._parse.changes) and self._parse.changes[-1].amount.startswith("-(")

    def _rider(self, found: re.Match[str]) -> bool:
        return bool(self._frame.lasts or self._frame.when)

    def _choice(self, found: re.Match[str]) -> bool:
        self._parse.alternatives += 1
        self._is_trailing = False
        return bool(self._parse.changes) and not self._frame.said()

    def _limit(self, found: re.Match[str]) -> bool:
        uses, word = formula(found["uses"] or found["times"], self._sides), found["period"] or found["each"]
        self._parse.limits.append((uses, cast(Period, _named(word, PERIODS))))
        return not self._frame.said() and not re.search("[D{]", uses)

    def _floor(self, found: re.Match[str]) -> bool:
        if not 2 <= (floor := int(found["floor"])) <= 10:
            return not floor and bool(self._parse.changes)  # The rules stop every number at 0 anyway.
        if changes := [each for each in self._parse.changes if each.stat == "critical"]:
            changes[-1].floor = floor
        else:
            self._parse.floor = floor
        return bool(changes) or not self._parse.changes

    def _nothing(self, found: re.Match[str]) -> bool:
        return not self._close().lasts

    def _aside(self, found: re.Match[str], shields: bool = False) -> bool:
        self._parse.asides.append(found.span())
        self._parse.shields |= shields
        self._close()
        return True

    def _attack(self, found: re.Match[str]) -> bool:
        frame = self._close()
        self._held = SlotFrame()
        for mention in self._parse.changes if found[0][0] == "の" else ():  # 「対象に攻撃力+5の攻撃を行う」
            mention.frame.to = ""
        if is_plain := not (frame.when or frame.lasts or frame.whose == "target"):
            self._parse.attack = self._keys(found)
        return is_plain

    def _stat(self, found: re.Match[str]) -> bool:
        if self._stats and not (self._stats[-1]["both"] or self._stats[-1]["either"]):
            self._drop_stats()
        self._stats.append(found)
        self._parse.alternatives += bool(found["either"])
        return True

    def _amount(self, found: re.Match[str]) -> bool:
        """For the numbers just named or, straight after a roll's name, for that check."""
        unnamed = "check" if _A_CHECK.search(found.string, 0, found.start()) else ""
        stats = [_named(each["stat"], STATS) for each in self._stats] or [unnamed]
        is_stated = all(stat in _STATED for stat in stats) and found[0][0] not in "をにがは"
        if not (found["sign"] or found["verb"] or is_stated):
            self._drop_stats()
            return False
        start, self._stats = (self._stats or [found])[0].start(), []
        frame, amount = self._close(stats[0]), self._signed(found)
        frame.more |= bool(found["more"])
        floor = int(found["floor"] or 0)
        has_floor = stats == ["critical"] and 2 <= floor <= 10
        for stat in stats:
            in_dice = bool(found["unit"] or (found["amount"] or "").endswith("D"))
            size = amount
            if in_dice and stat in ("check", "dice"):
                stat, size = "dice", amount.removesuffix(f"D{self._sides}")
            elif found["unit"] or (stat == "extra" and "のダイス" in found.string[start : found.start()]):
                frame.unclear |= stat != "extra"
                size = (
                    f"({amount})D{self._sides}" if stat in _DEALT and amount and "D" not in amount else amount
                )
            self._mention(found, Mention(stat, size, frame, start, found.end(), floor if has_floor else None))
        return all(stats) and (has_floor or not floor) and (not found["cap"] or amount.startswith("-("))

    def _change(self, found: re.Match[str], stat: str = "", amount: str = "") -> bool:
        frame = self._close(stat := stat or _named(found["stat"], STATS))
        frame.taken |= bool(found.groupdict().get("taken"))
        self._mention(
            found,
            Mention(stat, amount or self._signed(found), frame, *found.span(), gives="与え" in found[0]),
        )
        return True

    def _status(self, found: re.Match[str]) -> bool:
        name, gives = status_name(found["status"]), bool(found["gives"])
        self._mention(found, Mention("status", "", self._close(), *found.span(), name=name, gives=gives))
        return True

    def _signed(self, found: re.Match[str]) -> str:
        """Blank if it cannot be read. A bare `-LV+1` is as it stands, but 「LV+1点減らす」 takes off the whole."""
        groups = found.groupdict()
        if not (amount := groups.get("amount")):
            return ""
        if groups.get("sign") == "-":
            return formula(f"-{amount}", self._sides)
        size = formula(amount, self._sides)
        return negated(size) if re.fullmatch(LOWERS, groups.get("verb") or "", re.IGNORECASE) else size


def _named(word: str, patterns: Mapping[str, str]) -> str:
    return next(name for name, pattern in patterns.items() if re.fullmatch(pattern, word, re.IGNORECASE))

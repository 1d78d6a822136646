"""An effect's text as clauses.

A clause applies by itself only if every word of its sentence is accounted for (`parsing`), those words can mean only one
thing (`meaning`), and no other sentence could qualify it (here). Any other number is an offer.
"""

import re
from dataclasses import replace as changed
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from takumori.base.records import replace
from takumori.effects.clauses import LASTS, OF_CHECKS, Clause, Lasts
from takumori.effects.conditions import OUTCOMES, Condition
from takumori.effects.entries import Limited, Period, Worded, checksum
from takumori.scenario_text.effects.asides import may_qualify
from takumori.scenario_text.effects.meaning import USUAL_LASTS, Dialect, EntryLabels, Interpretation
from takumori.scenario_text.effects.parsing import Mention, Parse, Parser, SlotFrame
from takumori.scenario_text.effects.spelling import COMMA, plain
from takumori.scenario_text.effects.survey import Limit, Sentence, Survey, survey

__all__ = ["Dialect", "EffectRead", "EntryLabels", "read_effect", "read_limit"]

E = TypeVar("E", bound=Worded)

CLAUSE_LIMIT = 20

_LOOKS_BACK = re.compile(
    r"または|もしくは|あるいは|代わり|かわり|効果|修正|これ|それ|この技(?![をと]組み)|な[くい]|ず|無効|instead"
)
_ENDS_A_CONDITION = re.compile(r"(?:場合|とき|時|なら|では|間)(?:には?)?$")
_ENDS = re.compile(r"解除でき|終了させ|効果を受けている間")
_OR = re.compile(r"または|もしくは|あるいは|or\b", re.IGNORECASE)
_AN_AMOUNT = re.compile(r"[+-] ?[\d\[(L]")


class EffectRead(NamedTuple):
    clauses: tuple[Clause, ...]
    covered: tuple[str, ...]
    uses: str
    per: Period
    limit_words: tuple[str, ...]
    attack: bool
    skills: tuple[str, ...]
    """Those of the attack that it makes."""
    shields: bool
    """It covers an ally."""

    def onto(self, entry: E) -> E:
        """An entry has one limit. If a label gave it one for another period, the text's stays with the table."""
        fields: dict[str, Any] = {"clauses": self.clauses, "covered": self.covered}
        if self.uses and isinstance(entry, Limited) and (not entry.uses or entry.per == self.per):
            fields |= {"uses": self.uses, "per": self.per, "covered": self.covered + self.limit_words}
        return replace(entry, **fields, reviewed=checksum(entry.wording))


@lru_cache(maxsize=256)
def read_effect(text: str, labels: EntryLabels, dialect: Dialect) -> EffectRead:
    always = labels.timing == "always"
    parser = Parser({word.casefold(): key for word, key in dialect.skills}, dialect.sides, dialect.scores)
    found = survey(text, parser, always=always)
    attacks = [rule.parse.attack or () for rule in found.rules if _makes_an_attack(rule, labels)]
    reader = _Reader(found, labels._replace(attack=labels.attack or bool(attacks)), dialect)
    for rule in found.rules:
        reader.take(rule)
    limit = reader.limit()
    clauses = [_offer(each) if reader.is_qualified else each for each in reader.clauses]
    return EffectRead(
        tuple(clauses),
        tuple(reader.covered),
        limit.uses if limit else "",
        limit.per if limit else "scene",
        tuple(_without_asides(limit.sentence)) if limit and _is_all_it_says(limit) else (),
        bool(attacks),
        attacks[0] if attacks else (),
        any(rule.parse.shields for rule in found.rules),
    )


def read_limit(text: str) -> dict[str, str] | None:
    """The fields that a label such as `制限：1シーンに1回` gives, if it says nothing else."""
    parse = Parser({}, 6).parse(plain(text))
    if len(parse.limits) != 1 or parse != Parse(limits=parse.limits):
        return None
    return dict(zip(("uses", "per"), parse.limits[0], strict=True))


def _makes_an_attack(sentence: Sentence, labels: EntryLabels) -> bool:
    """「炎の剣で白兵攻撃を行う。」 is an attack, whatever the sword is."""
    is_plain = labels.timing in ("major", "reaction") and not may_qualify(sentence.plain)
    return (
        sentence.parse.attack is not None
        and labels.timing != "always"
        and (is_plain or not sentence.parse.unknown)
    )


def _is_all_it_says(limit: Limit) -> bool:
    parse = limit.sentence.parse
    return len(parse.limits) == 1 and not (parse.unknown or parse.changes)


def _offer(clause: Clause) -> Clause:
    return replace(clause, switch="off")


class _Reader:
    """Takes the sentences of rules in order, and keeps track of how each bears on the others."""

    def __init__(self, found: Survey, labels: EntryLabels, dialect: Dialect) -> None:
        self.found, self.labels, self.dialect = found, labels, dialect
        self.clauses, self.covered = list[Clause](), [*found.covered]
        self.is_qualified = found.is_qualified
        self.lasts: Lasts | None = None
        """A duration from a sentence that had no number."""
        self.has_other_subject = False
        """A sentence had words that are unknown, and 「その攻撃」 could be pointing at those."""
        self.names_a_target = False
        self.conditions = set[str]()
        """The kinds that were stated so far, which may go on into the next sentences."""

    def take(self, sentence: Sentence) -> None:
        parse = sentence.parse
        changes = [change for change in parse.changes if change.amount not in ("0", "-0")]
        if len(self.clauses) + len(changes) > CLAUSE_LIMIT:
            self.is_qualified = True
            return
        is_a_choice = parse.alternatives and parse.alternatives + 1 == len(changes)
        option = max([0, *(clause.option for clause in self.clauses)]) + 1 if is_a_choice else 0
        earlier = self.clauses[-1] if self.clauses else None
        if _OR.match(sentence.plain) and len(self.clauses) == len(changes) == 1:
            option, self.clauses[0] = 1, replace(self.clauses[0], option=1)
        made = [self._add(change, sentence, earlier, option) for change in changes]
        self.conditions |= {change.frame.when.kind for change in changes if change.frame.when}
        if parse.asides and not changes and may_qualify(sentence.plain.replace("攻撃では", "")):
            self.conditions.add("unknown")
        if parse.unknown:
            self.conditions.add("unknown")
            self.is_qualified |= not (changes and _keeps_to_itself(sentence))
        elif parse.rider or parse.floor:
            self._ride(parse.rider or SlotFrame(), parse.floor)
        self.is_qualified |= bool(parse.alternatives) and parse.alternatives >= len(changes) and not option
        # What can be ended lasts, so the usual duration is not meant.
        can_end = parse.asides and _ENDS.search(sentence.plain)
        self.is_qualified |= bool(can_end) and not any(rule.parse.lasts for rule in self.found.rules)
        self.has_other_subject |= parse.is_other_rule
        self.names_a_target |= "対象" in sentence.plain
        if not changes:
            self.lasts = parse.lasts or self.lasts
        if all(made) and (changes or not (parse.unknown or parse.limits)):
            self.covered += _without_asides(sentence)

    def _add(self, change: Mention, sentence: Sentence, earlier: Clause | None, option: int) -> bool:
        """False if the game has no use for it, so that its words stay with the table."""
        frame, parse = change.frame, sentence.parse
        if self.lasts and not (frame.lasts or frame.combined) and change.stat != "status":
            change = changed(change, frame=changed(frame, lasts=self.lasts))
        previous = self.clauses[-1] if self.clauses else None
        meaning = Interpretation(change, self.labels, self.dialect, self.found.use, earlier, previous)
        self.is_qualified |= change.optional and meaning.hinders  # What else is had without paying it?
        clause = replace(meaning.clause, words=sentence.words, option=option)
        if clause.stat not in self.dialect.stats or not (
            change.stat or (earlier and earlier.stat != "status")
        ):
            return False
        if clause.when.kind in OUTCOMES and self.labels.timing not in ("major", "reaction", "always"):
            # The hit is that of some later attack, so the clause can only wait on the sheet for a tap.
            return clause.lingers and self._keep(_offer(replace(clause, when=Condition())))
        is_unclear = (frame.refers and self.has_other_subject) or (frame.anyones and self.names_a_target)
        if parse.unknown or not meaning.is_sure or is_unclear:
            # The condition may have been misread too, and would then keep the switch from working.
            clause = _offer(
                replace(clause, when=clause.when if clause.when.kind in OUTCOMES else Condition())
            )
        elif parse.alternatives or self._may_be_conditional(clause, frame) or change.frame is not frame:
            clause = _offer(clause)
        if not (frame.more or option):
            clause = self._beside_rivals(clause)
        return self._keep(clause)

    def _keep(self, clause: Clause) -> bool:
        self.clauses.append(clause)
        return True

    def _may_be_conditional(self, clause: Clause, frame: SlotFrame) -> bool:
        """Whether an earlier sentence's condition could be meant for it too. A roll and a cost come before a hit."""
        is_a_cost = clause.stat == "hp_loss" and clause.whose == "user" and frame.but
        is_before_a_hit = is_a_cost or (clause.stat in OF_CHECKS and not clause.lingers)
        conditions = self.conditions - {*OUTCOMES} if is_before_a_hit else self.conditions
        return "unknown" in conditions or (bool(conditions) and clause.when.kind == "none")

    def _beside_rivals(self, clause: Clause) -> Clause:
        """「攻撃力+4。夜は攻撃力+8。」 may mean 8 or 12, since it does not say さらに."""
        is_plain = not clause.is_offer and clause.when.kind == "none"
        for at, other in enumerate(self.clauses):
            is_alike = (other.stat, other.whose, other.hinders(1)) == (
                clause.stat,
                clause.whose,
                clause.hinders(1),
            )
            overlaps = not is_plain or replace(other, words="", amount="") == replace(
                clause, words="", amount=""
            )
            if (
                is_alike
                and overlaps
                and clause.stat != "status"
                and (other.words, other.when) != (clause.words, clause.when)
            ):
                self.clauses[at], clause = _offer(other), _offer(clause)
        return clause

    def _ride(self, rider: SlotFrame, floor: int | None) -> None:
        """「この効果はシーン中持続する。」 is understood if one sentence of numbers stands before it."""
        is_clear = len({clause.words for clause in self.clauses}) == 1
        usual = USUAL_LASTS.get(self.labels.timing, "use")
        for at, clause in enumerate(self.clauses):
            changes: dict[str, Any] = {"floor": floor} if floor and clause.stat == "critical" else {}
            if rider.lasts and not clause.is_instant:
                is_clear &= self.labels.timing != "always" and clause.lasts in (rider.lasts, usual)
                changes["lasts"] = rider.lasts
            is_clear &= not (rider.lasts and clause.is_instant)
            if rider.when:
                is_open = clause.when.kind == "none" and rider.when.kind not in OUTCOMES
                is_users = clause.whose not in ("target", "either") and clause.stat != "max_hp"
                is_clear &= is_open and is_users and (rider.during or not clause.lingers)
                changes |= {"when": rider.when} if is_clear else {}
            self.clauses[at] = replace(clause, **changes)
        self.is_qualified |= not is_clear and bool(rider.said())
        self.conditions |= {"unknown"} if rider.said() else set()

    def limit(self) -> Limit | None:
        """The first. 「シーン中、…。1ラウンドに1回。」 may limit the bonus rather than the power, and then nothing is sure."""
        if not self.found.limits:
            return None
        limit, order = self.found.limits[0], list(LASTS)
        outlasts = any(
            each.lingers and order.index(each.lasts) > order.index(limit.per) for each in self.clauses
        )
        own = [each for each in self.clauses if each.words == limit.sentence.words]
        if "この効果は" in limit.sentence.plain and len({each.words for each in self.clauses}) > 1:
            own = self.clauses[-1:]
        # 「ダイス+2。1シーンに1回、ダメージ+10。」 limits only the damage.
        if own and len(own) < len(self.clauses):
            self.clauses = [_offer(each) if each in own else each for each in self.clauses]
            return None
        is_of_the_power = re.search("技は|^[^効]*使", limit.sentence.plain)
        lasts_too = any(each.lingers and each.lasts != "roll" for each in own)
        is_unclear = lasts_too or (outlasts and not is_of_the_power)
        # What is always on has no use to count but that of its switches.
        self.is_qualified |= is_unclear or self.labels.timing == "always"
        return None if is_unclear else limit


def _keeps_to_itself(sentence: Sentence) -> bool:
    """「足場が悪い場合、ダイス-2個。」: its unknown words are one phrase, ahead of its own number, and point at nothing."""
    parse, text = sentence.parse, sentence.plain
    start, end = parse.unknown[0][0], parse.unknown[-1][1]
    is_ahead = end <= parse.changes[0].start and not _AN_AMOUNT.search(text[:end])
    is_one_phrase = "、" not in text[start:end] and (
        text[end : end + 1] != "、" or _ENDS_A_CONDITION.search(text[:end])
    )
    names_its_numbers = all(change.stat or change.frame.more for change in parse.changes)
    return is_ahead and bool(is_one_phrase) and names_its_numbers and not _LOOKS_BACK.search(text[:end])


def _without_asides(sentence: Sentence) -> list[str]:
    """The stretches of a sentence, between its commas, that leave nothing to the table."""
    parse = sentence.parse
    if not parse.asides or parse.shields or parse.unknown:
        return [sentence.words]
    commas = [[sentence.plain.count("、", 0, at) for at in (first + 1, last)] for first, last in parse.asides]
    left = {n for first, last in commas for n in range(first, last + 1)}
    pieces = re.findall(rf".*?(?:{COMMA.pattern}|$)", sentence.words)
    return [
        piece for n, piece in enumerate(pieces) if piece and n not in left and (parse.changes or parse.limits)
    ]

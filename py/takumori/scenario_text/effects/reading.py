"""An effect's text as clauses. One applies by itself only if its sentence is understood whole, and no other could qualify it."""

import re
from dataclasses import replace as changed
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from takumori.base.records import replace
from takumori.effects.clauses import LASTS, Clause
from takumori.effects.conditions import OUTCOMES
from takumori.effects.entries import Limited, Period, Worded, checksum
from takumori.scenario_text.effects.asides import Use, is_description, label_of, use_of
from takumori.scenario_text.effects.meaning import Dialect, Heading, Meaning
from takumori.scenario_text.effects.parsing import Parse, Parser
from takumori.scenario_text.effects.phrases import LIMIT
from takumori.scenario_text.effects.spelling import COMMA, plain, sentences
from takumori.scenario_text.words import PHRASE_LIMIT

__all__ = ["Dialect", "Heading", "Reading", "read_effect"]

E = TypeVar("E", bound=Worded)

CLAUSE_LIMIT = 20
_LOOKS_BACK = re.compile(r"代わり|かわり|[こそ]の(?:効果|技|修正)|これ|修正|効果|な[くい]|ず|無効|instead")
_OWN_QUALIFIER = re.compile(r"[^、]*(?:(?:場合|とき|時|なら|では|間)には?、?)?[^、]*")
_UNLESS = re.compile(r"場合|とき|なら|間[、は]|中は[^、]*_")


class Reading(NamedTuple):
    clauses: tuple[Clause, ...]
    covered: tuple[str, ...]
    uses: str
    per: Period
    attack: bool
    skills: tuple[str, ...]
    """Those of the attack that it makes."""
    shields: bool
    """It covers an ally."""

    def onto(self, entry: E) -> E:
        """A text that gives no limit leaves the one that a label gave."""
        limit: dict[str, Any] = (
            {"uses": self.uses, "per": self.per} if self.uses and isinstance(entry, Limited) else {}
        )
        return replace(
            entry, clauses=self.clauses, covered=self.covered, reviewed=checksum(entry.wording), **limit
        )


class _Sentence(NamedTuple):
    words: str
    plain: str
    parse: Parse


@lru_cache(maxsize=256)
def read_effect(text: str, heading: Heading, dialect: Dialect) -> Reading:
    reader = _Reader(heading, dialect)
    for sentence in reader.rules_in(text):
        reader.take(sentence)
    return reader.finished()


class _Reader:
    def __init__(self, heading: Heading, dialect: Dialect) -> None:
        self.heading, self.dialect = heading, dialect
        self.parser = Parser({word.casefold(): key for word, key in dialect.skills}, dialect.sides)
        self.clauses, self.covered = list[Clause](), list[str]()
        self.limits = list[tuple[str, Period, str]]()
        self.use, self.skills, self.shields = Use((), ""), tuple[str, ...](), False
        self.makes_attack = False
        self.all_in_doubt = False
        """Some sentence could qualify any clause."""
        self.later_in_doubt = False
        """A condition was stated, and may go on into the next sentences."""
        self.lasts_so_far = ""

    def rules_in(self, text: str) -> list[_Sentence]:
        """Descriptions, labels and rules of use are dealt with here, since they bear on every other sentence."""
        rules, describing = list[_Sentence](), False
        for words in sentences(text):
            if len(words) > PHRASE_LIMIT:
                self.all_in_doubt = True
                continue
            said = plain(words).strip()
            if label := label_of(said):
                self.all_in_doubt |= label == "timing" or (label, self.heading.timing) == (
                    "restriction",
                    "always",
                )
                self.covered += [words] * (label == "note" and not re.search(r"\dD", said))
                continue
            parse = self.parser.parse(said)
            is_bare = not (parse.changes or parse.limits or parse.asides or parse.attack is not None)
            if parse.unknown and not rules and is_bare and is_description(said, continued=describing):
                describing = True
                self.covered.append(words)
            elif not (parse.unknown and self._rule_of_use(words, said, parse)):
                rules += [_Sentence(words, said, parse)] * bool(parse != Parse() and (rules or True))
                self.covered += [words] * (parse == Parse())
        for rule in rules:
            if rule.parse.attack is not None and not rule.parse.unknown and self.heading.timing != "always":
                self.makes_attack, self.skills = True, rule.parse.attack
                self.heading = self.heading._replace(attack=True)
        return rules

    def _rule_of_use(self, words: str, said: str, parse: Parse) -> bool:
        rest = re.sub(LIMIT, "_", said, flags=re.IGNORECASE)
        if self.heading.timing == "always" or parse.changes or not (use := use_of(rest)):
            return False
        if use.moments:
            self.use = Use((*self.use.moments, *use.moments), use.whose)
        if not _UNLESS.search(rest):
            self.limits += [(*limit, "") for limit in parse.limits]
        return True

    def take(self, sentence: _Sentence) -> None:
        parse = sentence.parse
        self.shields |= parse.shields
        before = len(self.clauses)
        self._add_clauses(sentence)
        new = self.clauses[before:]
        if parse.unknown:
            self.all_in_doubt |= not (new and self._keeps_to_itself(sentence))
            self.later_in_doubt = True
            self.covered += [sentence.words] * bool(new)
            return
        self.later_in_doubt |= any(clause.when.kind != "none" for clause in new)
        if parse.rider or parse.floor:
            self._ride(parse)
        is_only_a_limit = not (new or parse.asides)
        self.limits += [(*limit, sentence.words * is_only_a_limit) for limit in parse.limits]
        is_applied = len(new) == len([c for c in parse.changes if c.amount != "0"])
        if is_applied and not (parse.limits and is_only_a_limit):
            self.covered += _without_asides(sentence, has_numbers=bool(new))

    def _add_clauses(self, sentence: _Sentence) -> None:
        parse, earlier = sentence.parse, self.clauses[-1] if self.clauses else None
        is_a_choice = parse.alternatives and parse.alternatives + 1 == len(parse.changes)
        option = max((clause.option for clause in self.clauses), default=0) + 1 if is_a_choice else 0
        for change in parse.changes:
            if not (change.stat or earlier) or change.amount in ("0", "-0"):
                continue
            if self.lasts_so_far and not (change.frame.lasts or change.frame.combined or earlier):
                change = changed(change, frame=changed(change.frame, lasts=self.lasts_so_far))
            meaning = Meaning(change, self.heading, self.dialect, self.use, earlier)
            clause = meaning.clause
            if clause.stat not in self.dialect.stats:
                continue
            follows = self.later_in_doubt and clause.when.kind == "none" and not self._is_beforehand(clause)
            is_sure = meaning.is_sure and not (parse.unknown or parse.alternatives or follows)
            is_sure &= clause.when.kind in ("none", *OUTCOMES) or clause.when.kind != "san"
            if not is_sure and clause.when.kind == "san":
                clause = replace(clause, when=Clause().when)
            clause = replace(
                clause, words=sentence.words, option=option, switch="automatic" if is_sure else "off"
            )
            self.clauses.append(self._beside_rivals(clause, is_more=change.frame.more))
        if parse.unknown and (found := self.parser.duration_in(sentence.plain)):
            self.lasts_so_far = found

    def _is_beforehand(self, clause: Clause) -> bool:
        """A check's own numbers cannot depend on whether it hits."""
        only_outcomes = all(
            each.when.kind in ("none", *OUTCOMES) and not each.is_offer for each in self.clauses
        )
        return only_outcomes and clause.lasts == "use" and clause.stat in ("dice", "total", "critical")

    def _beside_rivals(self, clause: Clause, *, is_more: bool) -> Clause:
        """「攻撃力+4。夜は攻撃力+8。」 may mean 8 or 12, unless it says さらに."""
        if is_more or clause.option or not (clause.is_offer or clause.when.kind != "none"):
            return clause
        for at, other in enumerate(self.clauses):
            is_alike = (other.stat, other.whose, other.hinders(1)) == (
                clause.stat,
                clause.whose,
                clause.hinders(1),
            )
            if (
                is_alike
                and clause.stat != "status"
                and (other.words, other.when) != (clause.words, clause.when)
            ):
                self.clauses[at], clause = replace(other, switch="off"), replace(clause, switch="off")
        return clause

    def _keeps_to_itself(self, sentence: _Sentence) -> bool:
        """「足場が悪い場合、ダイス-2個。」: the unknown words are in one stretch, ahead of the sentence's own number."""
        parse = sentence.parse
        start, end = parse.unknown[0][0], parse.unknown[-1][1]
        unknown, rest = sentence.plain[start:end], sentence.plain[end:]
        is_elliptical = not all(change.stat or change.frame.more for change in parse.changes)
        is_ahead = bool(re.search(r"\d|LV", rest)) and not re.search(r"[+-] ?[\d\[L]", sentence.plain[:end])
        is_a_condition = "、" not in unknown and (
            not rest.startswith("、") or re.search(r"(?:場合|とき|時|なら|では|間)(?:には?)?$", unknown)
        )
        looks_back = _LOOKS_BACK.search(re.sub(r"この技[をと]組み合わせ", "", sentence.plain[:end]))
        return is_ahead and bool(is_a_condition) and not (is_elliptical or looks_back)

    def _ride(self, parse: Parse) -> None:
        """「この効果はシーン中持続する。」 is of the one sentence of numbers before it."""
        rider, clauses = parse.rider, self.clauses
        is_clear = len({clause.words for clause in clauses}) == 1
        for at, clause in enumerate(clauses):
            if parse.floor and clause.stat == "critical":
                clause = replace(clause, floor=parse.floor)
            if rider and rider.lasts and not clause.is_instant:
                is_clear &= self.heading.timing != "always" and clause.lasts in (
                    rider.lasts,
                    self.usual_lasts,
                )
                clause = replace(clause, lasts=rider.lasts)
            if rider and rider.when:
                is_clear &= (
                    clause.when.kind == "none"
                    and clause.whose == "user"
                    and rider.when.kind not in (*OUTCOMES, "san")
                )
                is_clear &= (rider.during or not clause.lingers) and clause.stat != "max_hp"
                clause = replace(clause, when=rider.when) if is_clear else clause
            clauses[at] = clause
        self.all_in_doubt |= bool(rider) and not is_clear
        self.lasts_so_far = rider.lasts if rider else self.lasts_so_far

    @property
    def usual_lasts(self) -> str:
        return {"minor": "turn", "setup": "round", "other": "roll"}.get(self.heading.timing, "use")

    def finished(self) -> Reading:
        uses, per, words = self.limits[0] if self.limits else ("", "scene", "")
        order = list(LASTS)
        # 「シーン中、…。1ラウンドに1回。」 may limit the bonus, and not the power.
        outlasts = any(c.stat != "status" and order.index(c.lasts) > order.index(per) for c in self.clauses)
        if uses and (
            self.heading.timing == "always" or (outlasts and not re.search("使|技は", plain(words or "使")))
        ):
            self.all_in_doubt, uses = True, ""
        elif words:
            self.covered.append(words)
        is_too_many = len(self.clauses) > CLAUSE_LIMIT
        clauses = [replace(c, switch="off") if self.all_in_doubt or is_too_many else c for c in self.clauses]
        kept = {c.words for c in clauses[:CLAUSE_LIMIT]}
        covered = tuple(each for each in self.covered if not is_too_many or each in kept)
        return Reading(
            tuple(clauses[:CLAUSE_LIMIT]), covered, uses, per, self.makes_attack, self.skills, self.shields
        )


def _without_asides(sentence: _Sentence, *, has_numbers: bool) -> list[str]:
    """The stretches of a sentence, between its commas, that leave nothing to the table."""
    asides = sentence.parse.asides
    if not asides or sentence.parse.shields:
        return [sentence.words]
    if not has_numbers:
        return []
    pieces = re.findall(rf".*?(?:{COMMA.pattern}|$)", sentence.words)
    commas = [sentence.plain.count("、", 0, at) for span in asides for at in span]
    left = {n for first, last in zip(commas[::2], commas[1::2], strict=True) for n in range(first, last + 1)}
    return [piece for n, piece in enumerate(pieces) if piece and n not in left]

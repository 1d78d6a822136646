"""A first pass over an effect, which sets apart the sentences that hold no rule for its numbers."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from takumori.effects.entries import Period
from takumori.scenario_text.effects.asides import (
    Use,
    described_by,
    is_description,
    is_other_rule,
    label_of,
    may_qualify,
    use_of,
)
from takumori.scenario_text.effects.parsing import Parse, Parser
from takumori.scenario_text.effects.phrases import LIMIT
from takumori.scenario_text.effects.spelling import plain, sentences
from takumori.scenario_text.words import PHRASE_LIMIT

_LIMITS_THE_POWER = re.compile(
    r"(?:^|、|技は|効果は|ただし|\()_(?:(?:使用|宣言)(?:できる|でき(?=、)|可能)|使える|(?=[。.)]|$|、_))"
)
"""A limit, here `_`, with nothing before it or after it that it could be the limit of instead."""
_ONLY_IF = re.compile(r"場合|とき|なら(?!ない)|間[、は]|中(?:は|なら)、?_")


class Sentence(NamedTuple):
    words: str
    plain: str
    parse: Parse


class Limit(NamedTuple):
    uses: str
    per: Period
    sentence: Sentence


@dataclass
class Survey:
    rules: list[Sentence] = field(default_factory=list)
    covered: list[str] = field(default_factory=list)
    """Sentences that ask nothing of anyone."""
    limits: list[Limit] = field(default_factory=list)
    use: Use = field(default_factory=Use)
    is_qualified: bool = False
    """Something here could bear on any of the numbers."""


def survey(text: str, parser: Parser, *, always: bool) -> Survey:
    """What is `always` on is never used, so a rule of its use is a condition like any other."""
    found, parsed = Survey(), list[Sentence]()
    for words in sentences(text):
        if len(words) > PHRASE_LIMIT:
            found.is_qualified = True
        elif label := label_of(said := plain(words).strip()):
            is_a_remark = label in ("note", "filing") and not may_qualify(said)
            found.is_qualified |= label in ("timing", "note") and not is_a_remark
            found.is_qualified |= always and label == "restriction"
            found.covered += [words] if is_a_remark else []
            found.use |= described_by(said) if label == "note" else Use()
        elif (parse := parser.parse(said)) == Parse():
            found.covered.append(words)
        else:
            parsed.append(Sentence(words, said, parse))
    described = _description(parsed)
    for sentence in parsed[:described]:
        found.covered.append(sentence.words)
        found.use |= described_by(sentence.plain)
    for sentence in parsed[described:]:
        parse, rest = sentence.parse, re.sub(LIMIT, "_", sentence.plain, flags=re.IGNORECASE)
        use = use_of(rest) if parse.unknown and not (always or parse.changes) else None
        if use:
            found.use |= use
        else:
            found.rules.append(_with_other_rule(sentence))
            found.is_qualified |= always and bool(found.rules[-1].parse.asides)
        is_clear = (use or not parse.unknown) and _LIMITS_THE_POWER.search(rest) and not _ONLY_IF.search(rest)
        if is_clear or (parse.changes and not parse.unknown):
            found.limits += [Limit(*limit, sentence) for limit in parse.limits]
    return found


def _with_other_rule(sentence: Sentence) -> Sentence:
    """A sentence that is another rule, or that goes on with one after 「…し、」, has no unknown words that matter."""
    parse, text = sentence.parse, sentence.plain
    start = parse.changes[-1].end if parse.changes else 0
    if not parse.unknown or parse.unknown[0][0] < start or (start and text[start - 1 : start + 1] != "し、"):
        return sentence
    unknown = "".join(text[first:last] for first, last in parse.unknown)
    if parse.limits or not is_other_rule(text[start:], unknown):
        return sentence
    aside = (start + bool(start), len(text))
    return sentence._replace(
        parse=replace(
            parse, unknown=[], asides=[*parse.asides, aside], rider=None, lasts=None, is_other_rule=True
        )
    )


def _description(parsed: list[Sentence]) -> int:
    """How many sentences at the start only say what the power is. One of them must end as 「…するアセット。」 does."""
    count = 0
    for each in parsed:
        is_prose = each.parse.unknown and not (each.parse.changes or each.parse.limits or use_of(each.plain))
        if not is_prose or may_qualify(each.plain):
            break
        count += 1
    return count if any(is_description(each.plain) for each in parsed[:count]) else 0

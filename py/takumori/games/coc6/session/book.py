"""The 6th edition's rolls for the checks in a scenario's text."""

from fractions import Fraction

from takumori.base.text import Text
from takumori.engine.roll_calls import CallRoll
from takumori.engine.world import RollCall
from takumori.games.coc6.io.style import STYLE
from takumori.games.coc6.session.investigation import EDITION
from takumori.games.coc6.sheet.rolls import Resist
from takumori.games.coc6.sheet.skills import SKILLS
from takumori.games.coc6.state import State
from takumori.scenario.book_rules import AskedRoll, any_succeeds, sentence_of
from takumori.systems.percentile.book import LEFT_OUT, NEAREST, UNREAD, WordedCheck, book_of
from takumori.systems.percentile.rolls import RollSkill, RollTogether
from takumori.systems.percentile.skills import CHARACTERISTICS

_SCALED = Text("〈{skill}〉{scale}{modifier}", "{skill} {scale}{modifier}")
_AGAINST = Text("抵抗ロール：{name} 対 {against}", "Resistance: {name} against {against}")


def _roll(name: str, modifier: int, times: int = 1, divisor: int = 1) -> AskedRoll:
    scaled = times != divisor

    def each(state: State, who: tuple[str, ...], secret: bool = False) -> list[RollSkill]:
        values = ((one, state.get(one).value(name)) for one in who)
        return [
            RollSkill(one, name, value * times // divisor - value + modifier, secret)
            for one, value in values
            if value is not None
        ]

    def commands(state: State, who: tuple[str, ...], secret: bool) -> list[RollSkill] | list[RollTogether]:
        rolls = each(state, who, secret)
        return rolls if rolls and (scaled or len(who) == 1) else [RollTogether(who, name, modifier, secret)]

    def chance(state: State, who: tuple[str, ...]) -> Fraction | None:
        return any_succeeds(roll.check(state).chance() for roll in each(state, who))

    def call(who: tuple[str, ...]) -> CallRoll:
        return CallRoll(RollCall("skill", name, who, modifier))

    scale = f"×{times}" * (times != 1) + f"÷{divisor}" * (divisor != 1)
    label = _SCALED(skill=SKILLS.label(name), scale=scale, modifier=f"{modifier:+}%" * bool(modifier))
    return AskedRoll(commands, chance, None if scaled else call, label)


def _check(worded: WordedCheck) -> AskedRoll:
    """The 6th edition has no ハード, so the label spells out the half, and the GM can roll it plain."""
    name, times, divisor, modifier, is_graded, borrowed, found = worded
    if name in CHARACTERISTICS:
        name, times = f"{name}×{times or 5}", 1
    unread = UNREAD.search(sentence_of(found))
    caveat = LEFT_OUT(words=unread[0]) if unread else NEAREST(words=borrowed) if borrowed else ""
    others = [(name, by) for by in (1, 2, 5) if by != divisor and (unread or is_graded)]
    others += [(borrowed, divisor)] * bool(borrowed)
    return _roll(name, modifier, times or 1, divisor)._replace(
        caveat=caveat, others=lambda: (_roll(each, modifier, times or 1, by) for each, by in others)
    )


def _resist(name: str, against: int) -> AskedRoll:
    return AskedRoll(
        lambda state, who, secret: [Resist(each, name, against, secret) for each in who],
        lambda state, who: any_succeeds(Resist(each, name, against).check(state).chance() for each in who),
        label=_AGAINST(name=name, against=against),
    )


BOOK = book_of(EDITION, STYLE, _check, _resist)

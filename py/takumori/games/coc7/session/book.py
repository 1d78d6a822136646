"""The 7th edition's rolls for the checks in a scenario's text."""

import re
from collections.abc import Iterator
from itertools import product

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.engine.roll_calls import CallRoll
from takumori.engine.world import RollCall
from takumori.games.coc7.check import Difficulty
from takumori.games.coc7.io.style import STYLE
from takumori.games.coc7.levels import BY_DIVISOR
from takumori.games.coc7.session.investigation import EDITION
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.sheet.opposed import Oppose, contest
from takumori.games.coc7.sheet.rolls import MOST_DICE, RollTogether, T, dice_words
from takumori.games.coc7.sheet.skills import SKILLS
from takumori.games.coc7.state import State
from takumori.scenario.book_rules import OPEN, SHUT, AskedRoll, RollPattern, any_succeeds, sentence_of
from takumori.systems.percentile.book import DICE, GRADE, LEFT_OUT, NEAREST, UNREAD, WordedCheck, book_of
from takumori.systems.percentile.skills import CHARACTERISTICS, DERIVED_ROLLS
from takumori.systems.percentile.style import nearest_divisor

_LEVELS: dict[Difficulty, Text] = {
    "": Text("〈{skill}〉{more}", "{skill}{more}"),
    "h": Text("ハードの〈{skill}〉{more}", "Hard {skill}{more}"),
    "e": Text("イクストリームの〈{skill}〉{more}", "Extreme {skill}{more}"),
}
_OPPOSED = Text("対抗ロール：{skill} 対 {against}", "Opposed: {skill} against {against}")
_WHICH = Text("判定を選ぶ", "Choose the roll")
_OFFERED = Text(
    "文中の「{words}」が当てはまるなら、上で選びます。", "If the text’s “{words}” applies, choose it above."
)

_PIECES = r"(?:[12一二]|ひと|ふた) ?[つ個]"
_COUNT = rf"(?:{_PIECES}|(?:an?|one|two) |[12](?![\dD]))"
_DICE = (
    rf"(?<![\d三])(?<![\d三][つ個]の)(?:{_COUNT} ?の?)?(?:{DICE})"
    rf"(?> ?[を*x+:]? ?{_COUNT}| ?[がは] ?{_PIECES}| ?\({_COUNT}\)|(?![をがは*x+:( 最大]{{0,6}}[\d三]))(?:付き|つき|あり)?"
)
"""Words with any other count are no button."""
_BEFORE = rf"(?:(?P<lead>{_DICE})[ので]、? ?)?"
_AFTER = rf"(?:(?:ロール|判定| roll)? ?(?P<dice>\({_DICE}\)|[をの]、?{_DICE}(?= ?で)|with {_DICE}|(?P<granted>には?|は)、?{_DICE}))?"
_MAY = re.compile(
    r"場合|とき|[時際間][はに、]|なら|[れけえせてめ]ば|[ただ]ら|だけ|のみ|以外|ごと|[てで]も[よ良い]|でき|れる|ない|なし|こともあ"
    r"|\b(?:if|when|while|unless|may|can|who)\b",
    re.IGNORECASE,
)
"""Whatever makes a die depend on something."""
_GIVEN = re.compile(r"[をが ]*(?:(?:得|与え|受け取?|加え|[つ付]け?)(?:る|く|[きり]?ます))? *(?:。|$)", re.M)
"""After `〈目星〉にボーナス・ダイス`. Any other ending may deny it."""
_NEARBY = re.compile(rf"{GRADE}|{DICE}|対抗", re.IGNORECASE)
_ON_A_SKILL = re.compile(rf"{GRADE}の ?{OPEN}|{SHUT} ?[のに(]{GRADE}", re.IGNORECASE)
_SOCIAL = ("言いくるめ", "説得", "威圧", "魅惑")


def _dice_in(words: str) -> int:
    count = 2 if re.search("[2二]|ふた|two", words, re.IGNORECASE) else 1
    return -count if re.search("ペナルティ|penalty", words, re.IGNORECASE) else count


def _with_dice(roll: Text, bonus: int) -> Text:
    return T.remarked(roll=roll, remark=dice_words(bonus)) if bonus else roll


def _roll(name: str, modifier: int, bonus: int, difficulty: Difficulty) -> AskedRoll:
    def together(who: tuple[str, ...], secret: bool = False) -> RollTogether:
        return RollTogether(who, name, modifier, secret, bonus, difficulty)

    label = _LEVELS[difficulty](skill=SKILLS.label(name), more=f"{modifier:+}%" * bool(modifier))
    return AskedRoll(
        lambda state, who, secret: [
            together(who, secret).roll_of(*who) if len(who) == 1 else together(who, secret)
        ],
        lambda state, who: None if together(who).refusal(state) else together(who).chance(state),
        lambda who: CallRoll(RollCall("skill", name, who, modifier, bonus=bonus, difficulty=difficulty)),
        _with_dice(label, bonus),
    )


def _check(worded: WordedCheck) -> AskedRoll:
    """A die counts only as part of the roll's own words, and with no condition. Every other way is on offer."""
    name, times, divisor, modifier, _, borrowed, found = worded
    share = (times or 1) / divisor / (5 if times and name in CHARACTERISTICS else 1)
    difficulty = BY_DIVISOR[nearest_divisor(share)]
    said, sentence = found.groupdict(""), sentence_of(found)
    dice = said.get("lead") or said.get("dice", "")
    stands_alone = not found.string[: found.start()].strip() and _GIVEN.match(found.string, found.end())
    is_sure = not _MAY.search(sentence) and (stands_alone or not said.get("granted"))
    bonus = _dice_in(dice) if dice and is_sure else 0
    # Further off, a difficulty that stands on another skill is that one's alone.
    further = _ON_A_SKILL.sub(
        "",
        found.string[max(found.start() - 80, 0) : found.start()]
        + found.string[found.end() : found.end() + 200],
    )
    caveat: Text | str = ""
    if borrowed or times or divisor not in (1, 2, 5):
        caveat = NEAREST(words=borrowed or found[0].replace("*", "×"))
    elif nearby := _NEARBY.search(dice * (not bonus) + sentence + further):
        caveat = _OFFERED(words=nearby[0])
    elif unread := UNREAD.search(sentence):
        caveat = LEFT_OUT(words=unread[0])

    if re.fullmatch("(?:対人(?:関係)?|交渉)系?(?:技能)?", name):
        return _one_of(_SOCIAL, bonus, difficulty)._replace(caveat=caveat)

    def others() -> Iterator[AskedRoll]:
        ways = product(dict.fromkeys((difficulty, *_LEVELS)), (0, 1, MOST_DICE, -1, -MOST_DICE))
        yield from (_roll(name, modifier, n, level) for level, n in ways if (level, n) != (difficulty, bonus))
        yield from (_oppose(name, value) for value in range(5, 101, 5) if "対抗" in sentence)

    return _roll(name, modifier, bonus, difficulty)._replace(caveat=caveat, others=others)


def _one_of(names: tuple[str, ...], bonus: int, difficulty: Difficulty = "") -> AskedRoll:
    return AskedRoll(
        lambda state, who, secret: [],
        label=_with_dice(_WHICH, bonus),
        others=lambda: (_roll(name, 0, bonus, difficulty) for name in names),
    )


def _dice_alone(found: re.Match[str]) -> AskedRoll:
    return _one_of((*SKILLS.base, *DERIVED_ROLLS, *CHARACTERISTICS), _dice_in(found[0]))


def _oppose(name: str, against: int, rival: Investigator | None = None) -> AskedRoll:
    def each(who: tuple[str, ...]) -> list[Oppose]:
        return [Oppose(one, name, min(against, 999), rival.id if rival else "") for one in who]

    return AskedRoll(
        lambda state, who, secret: [replace(roll, secret=secret) for roll in each(who)],
        lambda state, who: any_succeeds(
            None if roll.refusal(state) else contest(*roll.checks(state)).win for roll in each(who)
        ),
        label=_OPPOSED(skill=SKILLS.label(name), against=rival.title if rival else against),
    )


def _rivals(name: str, state: State) -> Iterator[AskedRoll]:
    npcs = (each for each in state.characters if not each.is_pc and not each.gone)
    return (_oppose(name, value, each) for each in npcs if (value := each.value(name)))


BOOK = book_of(
    EDITION,
    STYLE,
    _check,
    _oppose,
    RollPattern(_DICE, _dice_alone, DICE),
    rivals=_rivals,
    before=_BEFORE,
    after=_AFTER,
)

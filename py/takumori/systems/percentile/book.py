"""The checks, SAN losses and effects that a scenario's text holds."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.engine.commands import Step
from takumori.engine.roll_calls import CallRoll
from takumori.engine.world import RollCall
from takumori.scenario import effects
from takumori.scenario.book_rules import (
    OPEN,
    OR,
    SHUT,
    AskedRoll,
    BookRules,
    RollPattern,
    sentence_of,
)
from takumori.systems.investigation.formulas import GRADES, read_loss
from takumori.systems.investigation.summary import clue_papers
from takumori.systems.percentile import wounds
from takumori.systems.percentile.character import T as Sheet
from takumori.systems.percentile.edition import PercentileEdition
from takumori.systems.percentile.growth import T as Growth
from takumori.systems.percentile.sanity import RegainSan, SanCheck, lose_san
from takumori.systems.percentile.skills import CHARACTERISTICS, DERIVED_ROLLS, SkillTable
from takumori.systems.percentile.state import SharedState
from takumori.systems.percentile.style import EditionStyle, styles
from takumori.systems.percentile.summons import T as Calls

LEFT_OUT = Text("文中の「{words}」は、この判定に含みません。", "This roll leaves out the text’s “{words}”.")
NEAREST = Text(
    "「{words}」はこの版にないため、近い判定にしました。",
    "This edition lacks “{words}”. This is the nearest roll.",
)
_HOW_STRONG = Text("{name}対抗：相手の値を選ぶ", "{name}: choose what opposes it")
_SCALED = Text("{edition}の{number}なら、この版では{own}です。", "The {edition}’s {number} is {own} here.")

_SAN = "SAN値?|正気度|sanity"
_CHECK = r"(?:チェック|ロール|判定|喪失|減少|check|roll|loss|c(?![A-Z]))"
_SIDE = r"(?>\d{1,3}(?:D\d{1,3})?(?: {0,2}[-+] {0,2}\d{1,3}(?:D\d{1,3})?){0,3})"
_LOSS = (
    rf"(?P<said>{OPEN}?(?:{_SAN})(?:ポイント)?{SHUT}?[ の]?(?P<check>{_CHECK})?{SHUT}?[ :は]{{0,3}})?(?P<open>[(\[])?"
    rf"(?P<worded>成功[時でな:ら ]{{0,3}})?(?<![\d/.+A-BD-JM-Q])(?<!/ )(?P<success>{_SIDE})(?:\(成功時?\))?"
    rf"(?(worded)[ 、,/]{{1,3}}失敗[時でな:ら ]{{0,3}}| ?/ ?-?)(?P<failure>{_SIDE})(?![\dD]| ?[/+*])(?:\(失敗時?\))?"
    rf"(?(open)[)\]])(?P<after>(?:ポイント)?[ の]{{0,3}}(?:{_SAN})(?:ポイント)?(?P<checked>{_CHECK})?)?"
)
_PAIR = r"[\d)] ?/|\d[ 、,]{1,3}失敗"
_OTHER_SUM = re.compile(
    rf"ダメージ|damage|{effects.HP}|MP|回復|移動|射程|装甲|%|\0 ?(?-i:{effects.COUNTED})", re.IGNORECASE
)
_NO_LOSS = re.compile(rf"(?:ポイント|点)?[ の]{{0,3}}(?:ダメージ|damage|{effects.HP}|MP|回復)", re.IGNORECASE)

_STATS = "|".join(CHARACTERISTICS)
_ALSO_WORDS = {"MA", "IDE", "拳", "Art", "hide", "kick"}
"""Spellings that prose is full of."""
_ROLLED = (
    r"(?: ?(?:ロール|判定|チェック)|(?= ?(?:[にで]?(?:成功|失敗)|で判定|を振|\((?:成功|失敗)))| roll| check)"
)
_DIVISORS = GRADES | {"半分": 2}
GRADE = rf"(?:{'|'.join(_DIVISORS)})(?!(?!ロール)[ァ-ヶー]|[a-z])"
DICE = r"(?:ボーナス|ペナルティー?)・? ?ダイス|(?:bonus|penalty) di(?:ce|e)"
_LEVEL = rf"(?:難易?度[ :]?)?(?:{GRADE}|レギュラー(?![、,]))(?:難易?度)?"
_GRADED = (
    rf" ?(?:ロール|判定| roll)? ?(?:\({_LEVEL}(?:成功)?\)"
    rf"|(?:[のに]|を(?={_LEVEL}で))? ?{_LEVEL}(?!に[なしす上変]|と[なすし]|なら))"
)
"""After a skill. `ハードになる` and `（ハードなら…）` only tell what may happen."""
_BEFORE = rf"(?:(?:(?P<grade>{_LEVEL})|(?P<early>[-+]\d{{1,3}})%)[のな]? ?)?"
_NUMBER = rf"\d{{1,3}}(?![\dD]|{effects.COUNTER})"
_CHANGE = (
    rf"(?: ?[に(]? ?[-+]{_NUMBER}%?\)?| ?(?:[/÷*x]|の1/) ?{_NUMBER}|の\d\d?(?:倍|分の1)|{_GRADED}){{0,2}}"
)
UNREAD = re.compile(rf"{GRADE}|{DICE}|[-+]\d{{1,3}}%|(?<=\0)\)?[-+]\d\w{{0,4}}|補正|対抗", re.IGNORECASE)
_TIMES = re.compile(r"[*xの] ?(\d+)(?![\d/])", re.IGNORECASE)
_GAIN = (
    rf"(?:技能)?[ :をがに]{{0,3}}(?P<plus>\+ ?)?(?P<amount>{_SIDE})(?![\dD]) ?(?:%|ポイント|点)?"
    rf"(?: ?/ ?\+(?P<second>{_SIDE})%?)?(?![\dD/*])"
    r"(?P<verb>[ をの]{0,2}(?:成長|上昇|増加|獲得|得る|加算))?(?P<rolled>[ のでし]{0,2}(?:補正|修正|判定|ロール))?"
)
_AGAINST = r" ?(?:での?|の|による)? ?(?:対抗|抵抗)"
_CONTEST = (
    rf"(?<![A-Z])(?<![A-Z]と){OPEN}?(?P<name>{_STATS}|POT){SHUT}?(?:[ :(]{{0,2}}(?P<first>\d{{1,3}})\)? ?との?"
    rf" ?(?P<own>{_STATS})?)?(?:{_AGAINST}(?:ロール|判定)?"
    rf"(?: ?\((?:(?P=name))?[ :]?(?P<last>\d{{1,3}})\))?|(?={OR}{OPEN}?(?:{_STATS}){SHUT}?{_AGAINST}))"
)
_Rivals: TypeAlias = Callable[[str, Any], Iterable[AskedRoll]]


class WordedCheck(NamedTuple):
    """A skill or a characteristic, with what stands right beside it in the text."""

    name: str
    """As the table's edition has it."""
    times: int | None
    divisor: int
    modifier: int
    is_graded: bool
    borrowed: str
    """The name in the text, if that is another edition's."""
    found: re.Match[str]


def _most(formula: str) -> int:
    return sum(int(count) * int(sides or 1) for count, sides in re.findall(r"(\d+)(?:D(\d+))?", formula))


def _san(found: re.Match[str], heading: re.Match[str]) -> AskedRoll | None:
    """The less that says SAN, the more the numbers must look like a loss: 1/2 is a fraction, 45/99 a gauge."""
    try:
        success, failure = read_loss(f"{found['success']}/{found['failure']}".replace(" ", ""))
    except Error:
        return None
    if not found["check"] and not found["checked"]:
        named, diced = found["said"] or found["after"], "D" in failure
        if _most(success) > _most(failure) or _NO_LOSS.match(found.string, found.end()):
            return None
        labelled = re.search(_SAN, heading[0], re.IGNORECASE)
        if not named and _OTHER_SUM.search(sentence_of(found)):
            return None
        if not named and not labelled and (not diced or _OTHER_SUM.search(heading[0])):
            return None
        ends = not found["after"] and not found.string[found.end() : found.end() + 1].isalpha()
        if not diced and (
            _most(success) > 1 or _most(failure) > 5 or not (success == "0" or found["open"] or ends)
        ):
            return None
    loss = f"{success}/{failure}"
    return AskedRoll(
        lambda state, who, secret: [SanCheck(who, loss)],
        lambda state, who: state.check(state.get(who[0]).san).chance() if len(who) == 1 else None,
        lambda who: CallRoll(RollCall("san", loss, who)),
        label=Calls.san(loss=loss),
    )


def _worded(skills: SkillTable, style: EditionStyle, found: re.Match[str]) -> WordedCheck | None:
    said = found.groupdict("")
    change = " ".join(said.get(part, "") for part in ("grade", "early", "inner", "change")).lower()
    change = re.sub(r"の(\d+)分の1", r"/\1", change)
    written, name = skills.canonical(said["name"]), style.own_skill(skills, said["name"])
    times = int(multiple[1]) if (multiple := _TIMES.search(change)) else None
    if name.upper() in CHARACTERISTICS:
        if not multiple and re.search(r"\d", change):  # DEX/2 and STR+3 are sums.
            return None
        written = name = name.upper()
    elif re.fullmatch(_SAN, name, re.IGNORECASE):
        return None  # With no loss, there is nothing to roll.
    elif not skills.stem_of(name) and name not in DERIVED_ROLLS and said.get("open") != "〈":
        return None  # Other brackets hold much that is no skill, such as spells.
    divisor = 1
    for number, grade in re.findall(rf"[/÷] ?(\d+)|({GRADE})", change):
        divisor *= int(number or _DIVISORS[grade])
    if not divisor or times == 0:
        return None
    modifier, is_graded = sum(map(int, re.findall(r"[-+]\d+", change))), bool(re.search(GRADE, change))
    return WordedCheck(name, times, divisor, modifier, is_graded, written * (written != name), found)


def _contest(
    style: EditionStyle, roll: Callable[[str, int], AskedRoll], rivals: _Rivals, found: re.Match[str]
) -> AskedRoll | None:
    """Where the words give no opposing number, or one that may be another edition's, the GM chooses it first."""
    name, against = (found["own"] or found["name"]).upper(), int(found["first"] or found["last"] or 0)
    if name not in CHARACTERISTICS:
        return None
    other = next(each for each in styles().values() if each is not style)
    if against and against not in other.opposing:
        return roll(name, against)
    own = round(against * style.scale / other.scale)
    numbers = (own, against) if against else range(style.scale, 100 * style.scale + 1, style.scale)
    return AskedRoll(
        lambda state, who, secret: [],
        label=_HOW_STRONG(name=name),
        caveat=_SCALED(number=against, edition=other.name, own=own) if against else "",
        others=lambda: (roll(name, each) for each in numbers),
        at_table=lambda state: () if against else rivals(name, state),
    )


def _grow(name: str, state: SharedState, step: Step, who: str, formula: str) -> SharedState:
    gain = effects.rolled(state, step, who, effects.T.gain(gauge=state.skills.label(name)), formula)
    pc = (old := state.get(who)).with_growth(name, gain)
    before, after = (each.total(each.skill(name)) for each in (old, pc))
    step.log(Growth.changed, who=pc, skill=state.skills.label(name), old=before, new=after, sheet_of=pc)
    return state.put(pc)


def _growth(skills: SkillTable, found: re.Match[str]) -> AskedRoll | None:
    """A bare plus is a gain for the Mythos alone. On any other skill it is a modifier."""
    name = skills.canonical(found["name"] or skills.mythos)
    if (
        found["rolled"]
        or not skills.stem_of(name)
        or not (found["verb"] or (found["plus"] and name == skills.mythos))
    ):
        return None
    gauge = effects.Gauge("", skills.label(name), partial(_grow, name), reward=True, percent=True)
    first, second = (
        effects.change_of(gauge, found[each] and effects.formula_in(found, each), rises=True)
        for each in ("amount", "second")
    )
    return first and first._replace(others=lambda: filter(None, [second]))


def _heal(state: SharedState, step: Step, who: str, formula: str) -> SharedState:
    return wounds.heal(state, step, who, effects.rolled(state, step, who, wounds.T.healing, formula))


def _regain(state: SharedState, step: Step, who: str, formula: str) -> SharedState:
    return RegainSan((who,), formula).run(state, step)


def book_of(
    edition: PercentileEdition[Any, Any],
    style: EditionStyle,
    check: Callable[[WordedCheck], AskedRoll],
    contest: Callable[[str, int], AskedRoll],
    *more: RollPattern,
    rivals: _Rivals = lambda name, state: (),
    before: str = "",
    after: str = "",
) -> BookRules:
    """An edition makes the rolls. `before` and `after` are patterns for what else it reads beside a skill."""
    skills, mythos = edition.skills, edition.skills.base[edition.skills.mythos].label
    spellings = sorted({*skills.spellings, *style.nearest} - _ALSO_WORDS, key=lambda name: (-len(name), name))
    names, lead = "|".join(map(re.escape, spellings)), before + _BEFORE
    grown = rf"(?:{OPEN}(?P<name>[^\n\0〈〉<>《》【】]{{1,20}}){SHUT}|{mythos.ja}|神話(?=技能)|{mythos.en})"

    def read(found: re.Match[str]) -> AskedRoll | None:
        return check(worded) if (worded := _worded(skills, style, found)) else None

    boxed = (
        rf"{lead}(?P<open>{OPEN})(?P<name>[^\n\0〈〉<>《》【】\[\]]{{1,30}}?)(?P<inner>{_CHANGE})(?:ロール|判定)?"
        rf"{SHUT}(?P<change>{_CHANGE}){after}"
    )
    characteristic = (
        rf"{lead}(?<![A-Z+])(?P<name>{_STATS})(?:(?= ?[*x] ?\d\d?(?![\dD]|ポイント|{effects.COUNTER})|の\d\d?倍|{_GRADED})"
        rf"(?P<change>{_CHANGE})|{_ROLLED}|(?={OR}(?:\0|(?:{_STATS})(?:{_GRADED}|{_ROLLED})))"
        rf"|(?(grade)(?![A-Z])|(?!))){after}"
    )
    bare = (
        rf"{lead}(?<![A-Z一-龠])(?P<name>{names})(?P<change>{_CHANGE})"
        rf"(?:{_ROLLED}|(?<=[\d%)分ドム])|(?={OR}(?:\0|{names}))|(?(grade)|(?!))){after}"
    )
    alone = rf"(?:(?P<alone>^)|(?<=\0または)|(?<=\0or)|(?<=\0 or ))(?P<name>{names})(?(alone)(?= ?$| ?:(?! ?[-+\d])))"
    patterns = [
        RollPattern(_LOSS, _san, _PAIR, under=r"[\s\S]*"),
        *effects.gauge_patterns(
            effects.Gauge(_SAN, Sheet.san, _regain, lose_san, reward=True),
            effects.Gauge(effects.HP, Sheet.hp, _heal, edition.bare_damage),
            effects.resource("MP|マジック・?ポイント|magic points?", Sheet.mp, "mp"),
        ),
        *effects.damage_patterns(wounds.T.armour, edition.damage, edition.bare_damage),
        RollPattern(grown + _GAIN, partial(_growth, skills), r"\+|成長|上昇|増加|得|加算"),
        RollPattern(_CONTEST, partial(_contest, style, contest, rivals), "対抗|抵抗"),
        RollPattern(boxed, read, OPEN),
        RollPattern(characteristic, read, _STATS),
        RollPattern(bare, read, names),
        RollPattern(alone, read, names),
    ]
    return BookRules([*patterns, *more], papers=clue_papers)

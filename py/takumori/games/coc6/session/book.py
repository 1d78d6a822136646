"""The checks, SAN losses and effects that a scenario's text holds."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.engine.commands import Step
from takumori.engine.roll_calls import CallRoll
from takumori.engine.world import RollCall
from takumori.games.coc6.check import Percentile
from takumori.games.coc6.session.investigation import EDITION
from takumori.games.coc6.sheet.rolls import Resist
from takumori.games.coc6.sheet.skills import MYTHOS, SKILLS
from takumori.games.coc6.state import State
from takumori.scenario import effects
from takumori.scenario.book_rules import (
    OPEN,
    OR,
    SHUT,
    AskedRoll,
    BookRules,
    RollPattern,
    any_succeeds,
    sentence_of,
)
from takumori.systems.investigation.formulas import read_loss
from takumori.systems.investigation.summary import clue_papers
from takumori.systems.percentile import wounds
from takumori.systems.percentile.character import T as Sheet
from takumori.systems.percentile.growth import T as Growth
from takumori.systems.percentile.rolls import RollSkill, RollTogether
from takumori.systems.percentile.sanity import RegainSan, SanCheck, lose_san
from takumori.systems.percentile.skills import CHARACTERISTICS, DERIVED_ROLLS
from takumori.systems.percentile.summons import T as Calls

_SCALED = Text("〈{skill}〉{scale}{modifier}", "{skill} {scale}{modifier}")
_LEFT_OUT = Text("文中の「{words}」は、この判定に含みません。", "This roll leaves out the text’s “{words}”.")
_AGAINST = Text("抵抗ロール：{name} 対 {against}", "Resistance: {name} against {against}")
_HOW_STRONG = Text("{name}対抗：相手の値を選ぶ", "{name}: choose what opposes it")

_SAN = "SAN値?|正気度|sanity"
_CHECK = r"(?:チェック|ロール|判定|喪失|減少|check|roll|loss|c(?![A-Z]))"
_SIDE = r"(?>\d{1,3}(?:D\d{1,3})?(?: {0,2}[-+] {0,2}\d{1,3}(?:D\d{1,3})?){0,3})"
_LOSS = (
    rf"(?P<said>{OPEN}?(?:{_SAN})(?:ポイント)?[ の]?(?P<check>{_CHECK})?{SHUT}?[ :は]{{0,3}})?(?P<open>[(\[])?"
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
_NAMES = "|".join(
    re.escape(name)
    for name in sorted(SKILLS.spellings, key=len, reverse=True)
    if name not in ("MA", "IDE", "拳")
)
_ROLLED = (
    r"(?: ?(?:ロール|判定|チェック)|(?= ?(?:[にで]?(?:成功|失敗)|で判定|を振|\((?:成功|失敗)))| roll| check)"
)
_DIVISORS = {"ハード": 2, "hard": 2, "半分": 2, "イクストリーム": 5, "エクストリーム": 5, "extreme": 5}
_GRADE = "|".join(_DIVISORS)
_BEFORE = rf"(?:(?:(?P<grade>{_GRADE})|(?P<early>[-+]\d{{1,3}})%)の? ?)?"
_NUMBER = rf"\d{{1,3}}(?![\dD]|{effects.COUNTER})"
_CHANGE = (
    rf"(?: ?[に(]? ?[-+]{_NUMBER}%?\)?| ?(?:[/÷*x]|の1/) ?{_NUMBER}|の\d\d?(?:倍|分の1)"
    rf"| ?[のに(] ?(?:{_GRADE})\)?){{0,2}}"
)
_UNREAD = re.compile(
    rf"{_GRADE}|(?:ボーナス|ペナルティー?)・?ダイス|(?:bonus|penalty) di(?:ce|e)|[-+]\d{{1,3}}%|(?<=\0)\)?[-+]\d\w{{0,4}}|補正|対抗",
    re.IGNORECASE,
)
_TIMES = re.compile(r"[*xの] ?(\d+)(?![\d/])", re.IGNORECASE)
_GROWTH = (
    rf"(?:{OPEN}(?P<name>[^\n\0〈〉<>《》【】]{{1,20}}){SHUT}|(?P<mythos>(?:クトゥルフ神話|神話(?=技能)|Cthulhu Mythos)))(?:技能)?"
    rf"[ :をがに]{{0,3}}(?P<plus>\+ ?)?(?P<amount>{_SIDE})(?![\dD]) ?(?:%|ポイント|点)?"
    rf"(?: ?/ ?\+(?P<second>{_SIDE})%?)?(?![\dD/*])"
    r"(?P<verb>[ をの]{0,2}(?:成長|上昇|増加|獲得|得る|加算))?(?P<rolled>[ のでし]{0,2}(?:補正|修正|判定|ロール))?"
)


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
        lambda state, who: Percentile(state.get(who[0]).san).chance() if len(who) == 1 else None,
        lambda who: CallRoll(RollCall("san", loss, who)),
        label=Calls.san(loss=loss),
    )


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


def _skill(found: re.Match[str]) -> AskedRoll | None:
    """The 6th edition has no ハード, so the label spells out the half, and the GM can roll it plain."""
    said = found.groupdict("")
    change = " ".join(said.get(part, "") for part in ("grade", "early", "inner", "change")).lower()
    change = re.sub(r"の(\d+)分の1", r"/\1", change)
    name = SKILLS.canonical(re.sub(r"^科学[(:](.+?)\)?$", r"\1", said["name"]))
    times = int(multiple[1]) if (multiple := _TIMES.search(change)) else 1
    if name.upper() in CHARACTERISTICS:
        if not multiple and re.search(r"\d", change):  # DEX/2 and STR+3 are sums.
            return None
        name, times = f"{name.upper()}×{times if multiple else 5}", 1
    elif not SKILLS.stem_of(name) and name not in DERIVED_ROLLS and said.get("open") != "〈":
        return None  # Other brackets hold much that is no skill, such as spells.
    divisor = 1
    for number, grade in re.findall(rf"[/÷] ?(\d+)|({_GRADE})", change):
        divisor *= int(number or _DIVISORS[grade])
    if not divisor or not times or name.endswith("×0"):
        return None
    modifier, unread = sum(map(int, re.findall(r"[-+]\d+", change))), _UNREAD.search(sentence_of(found))
    ask = _roll(name, modifier, times, divisor)._replace(caveat=_LEFT_OUT(words=unread[0]) if unread else "")
    if not unread and not re.search(_GRADE, change):
        return ask
    return ask._replace(
        others=lambda: (_roll(name, modifier, times, by) for by in (1, 2, 5) if by != divisor)
    )


def _resist(name: str, against: int) -> AskedRoll:
    return AskedRoll(
        lambda state, who, secret: [Resist(each, name, against, secret) for each in who],
        lambda state, who: any_succeeds(Resist(each, name, against).check(state).chance() for each in who),
        label=_AGAINST(name=name, against=against),
    )


def _resistance(found: re.Match[str]) -> AskedRoll | None:
    """Where the words give no opposing number, nothing is rolled until the GM has chosen one."""
    name, against = (found["own"] or found["name"]).upper(), found["first"] or found["last"]
    if name not in CHARACTERISTICS:
        return None

    def others() -> Iterator[AskedRoll]:
        return (_resist(name, each) for each in range(1, 101))

    if against:
        return _resist(name, int(against))
    return AskedRoll(lambda state, who, secret: [], label=_HOW_STRONG(name=name), others=others)


def _grow(name: str, state: State, step: Step, who: str, formula: str) -> State:
    gain = effects.rolled(state, step, who, effects.T.gain(gauge=SKILLS.label(name)), formula)
    pc = (old := state.get(who)).with_growth(name, gain)
    before, after = (each.total(each.skill(name)) for each in (old, pc))
    step.log(Growth.changed, who=pc, skill=SKILLS.label(name), old=before, new=after, sheet_of=pc)
    return state.put(pc)


def _growth(found: re.Match[str]) -> AskedRoll | None:
    """A bare plus is a gain for クトゥルフ神話 alone. On any other skill it is a modifier."""
    name = SKILLS.canonical(found["name"] or MYTHOS)
    if (
        found["rolled"]
        or not SKILLS.stem_of(name)
        or not (found["verb"] or (found["plus"] and name == MYTHOS))
    ):
        return None
    gauge = effects.Gauge("", SKILLS.label(name), partial(_grow, name), reward=True, percent=True)
    first, second = (
        effects.change_of(gauge, found[each] and effects.formula_in(found, each), rises=True)
        for each in ("amount", "second")
    )
    return first and first._replace(others=lambda: filter(None, [second]))


def _heal(state: State, step: Step, who: str, formula: str) -> State:
    return wounds.heal(state, step, who, effects.rolled(state, step, who, wounds.T.healing, formula))


def _regain(state: State, step: Step, who: str, formula: str) -> State:
    return RegainSan((who,), formula).run(state, step)


BOOK = BookRules(
    patterns=[
        RollPattern(_LOSS, _san, _PAIR, under=r"[\s\S]*"),
        *effects.gauge_patterns(
            effects.Gauge(_SAN, Sheet.san, _regain, lose_san, reward=True),
            effects.Gauge(effects.HP, Sheet.hp, _heal, EDITION.bare_damage),
            effects.resource("MP|マジック・?ポイント|magic points?", Sheet.mp, "mp"),
        ),
        *effects.damage_patterns(wounds.T.armour, EDITION.damage, EDITION.bare_damage),
        RollPattern(_GROWTH, _growth, r"\+|成長|上昇|増加|得|加算"),
        RollPattern(
            rf"(?<![A-Z])(?<![A-Z]と){OPEN}?(?P<name>{_STATS}|POT){SHUT}?(?:[ :(]?(?P<first>\d\d?)\)? ?との?"
            rf" ?(?P<own>{_STATS})?)? ?(?:での?|の)?(?:対抗|抵抗)(?:ロール|判定)?"
            r"(?: ?\((?:(?P=name))?[ :]?(?P<last>\d\d?)\))?",
            _resistance,
            "対抗|抵抗",
        ),
        RollPattern(
            rf"{_BEFORE}(?P<open>{OPEN})(?P<name>[^\n\0〈〉<>《》【】\[\]]{{1,30}}?)(?P<inner>{_CHANGE})(?:ロール|判定)?"
            rf"{SHUT}(?P<change>{_CHANGE})",
            _skill,
            OPEN,
        ),
        RollPattern(
            rf"{_BEFORE}(?<![A-Z+])(?P<name>{_STATS})(?:(?= ?[*x] ?\d\d?(?![\dD]|ポイント|{effects.COUNTER})|の\d\d?倍| ?の ?(?:ハード|[イエ]クス))"
            rf"(?P<change>{_CHANGE})|{_ROLLED})",
            _skill,
            _STATS,
        ),
        RollPattern(
            rf"{_BEFORE}(?<![A-Z一-龠])(?P<name>{_NAMES})(?P<change>{_CHANGE})"
            rf"(?:{_ROLLED}|(?<=[\d%)分])|(?={OR}(?:\0|{_NAMES})))",
            _skill,
            _NAMES,
        ),
        RollPattern(
            rf"(?:(?P<alone>^)|(?<=\0または)|(?<=\0or)|(?<=\0 or ))(?P<name>{_NAMES})(?(alone)(?= ?$| ?:(?! ?[-+\d])))",
            _skill,
            _NAMES,
        ),
    ],
    papers=clue_papers,
)

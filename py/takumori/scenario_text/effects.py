"""The numbers in an effect's words, such as 「シーン中、攻撃力+[LV+5]」. A game decides what each is for."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias, cast

from takumori.scenario_text.words import PHRASE_LIMIT, any_of, fold, mask

EffectKind: TypeAlias = Literal[
    "dice", "check", "critical", "total", "damage", "reduction", "max_hp", "initiative", "healing"
]
"""A `check` is a bonus to one that does not say whether it is in dice or in points."""
Span: TypeAlias = Literal["", "combo", "roll", "turn", "round", "scene", "session"]
Period: TypeAlias = Literal["round", "scene", "session"]


def _compiled(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.IGNORECASE) for pattern in patterns]


def _named(words: dict[str, str]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in words.items()), re.IGNORECASE)


_ATOM = r"(?:\[[\dLVD+*/() -]{1,30}\]|\([\dLVD+*/ -]{1,30}\)|\d{1,4}|LV)(?: ?D\d{0,3}(?![a-z]))?"
_AMOUNT = rf"(?P<amount>{_ATOM}(?: ?[+*/-] ?{_ATOM}){{0,5}})(?![\d%倍割]|\.\d)"
_TAKEN = r"(?:受ける(?:予定の)?|被)(?:HP|物理|魔術)?ダメージ|damage taken"
_SUBJECTS = {
    "max_hp": r"最大 ?HP|HP ?の?(?:最大値|上限)|max(?:imum|\.)? HP",
    "taken": _TAKEN,
    "reduction": r"ダメージ軽減|装甲値?|防[御護][力点値]?|damage reduction|armou?r|defen[cs]e",
    "damage": r"攻撃力|(?:HP|追加)?ダメージ(?:ロール)?|damage|attack power",
    "critical": r"クリティカル値?|C値|critical(?: value)?",
    "total": r"達成値|totals?",
    "initiative": r"行動値|initiative",
    "dice": r"ダイス(?:の?個?数)?|dice|die\b",
    "check": r"判定|補正|checks?|(?<=命中|回避)|(?<=〉)|(?<=accuracy)|(?<=evasion)",
}
_SUBJECT = _named(_SUBJECTS)
_ANY = "|".join(_SUBJECTS.values())
_RAISES = r"増[加やえ]|上[昇げが]|加[え算]|追加|ボーナス|プラス|increase|raise|add"
_LOWERS = r"軽減|減[少ら算る]|低下|下[げが]|ペナルティ|マイナス|reduce|lower"
_VERB = rf"(?P<verb>{_RAISES}|{_LOWERS})"
_CHANGES = _compiled(
    rf"(?:{_VERB}s? (?:the |your |its )?)(?P<what>{_ANY}) by (?P<sign>){_AMOUNT}(?P<unit>)",
    rf"(?P<what>(?:{_ANY})(?:(?:と|、|・|および|及び| and )(?:{_ANY})){{0,3}})[】\]]? ?[をにがはの:へ]?、? ?"
    rf"(?:さらに|常に)?(?P<sign>[+-]?) ?{_AMOUNT} ?(?P<unit>個|つ|dice|点|)(?:だけ|分|の)? ?{_VERB}?",
    rf"(?P<sign>[+-]?){_AMOUNT} ?(?P<unit>個|点|)の?(?:to )?(?P<what>{_ANY})(?<=\w)を?{_VERB}?",
)
_HEALING = _compiled(
    rf"(?:HP[】\]]?[をが]? ?)\+?{_AMOUNT} ?点?(?:だけ)?回復",
    rf"{_AMOUNT} ?点?の?HPを?回復",
    rf"(?:heals?|restores?|recovers?) {_AMOUNT}(?: HP)?",
)
_FLOOR = re.compile(r"(?:下限値?|floor(?: of)?|minimum) ?[:は]? ?(\d{1,2})", re.IGNORECASE)
_PERIODS = {
    "round": "ラウンド|round",
    "scene": "シーン|scene",
    "session": "シナリオ|セッション|scenario|session",
}
_PERIOD = _named(_PERIODS)
_A_PERIOD = f"(?P<period>{'|'.join(_PERIODS.values())})"
_LIMITS = _compiled(
    rf"1?{_A_PERIOD}(?:中|に|につき|ごとに?|毎に?|あたり|[ /、]){{0,2}}{_AMOUNT} ?[回度](?:まで|だけ|のみ)?",
    rf"{_AMOUNT} ?(?:回 ?/ ?1?| times? (?:per|a|each) ){_A_PERIOD}",
)
_SPAN = _named(
    {
        "turn": r"メインプロセス(?:中|の?間|の?終了時?まで)|this (?:turn|main process)",
        **{
            name: rf"1?(?:{words})(?:中|の?間|の?(?:終了時?|終わり)まで|が終了するまで|が終わるまで)"
            rf"|(?:for|during|until the end of) (?:the|this|one) (?:{words})|this (?:{words})"
            for name, words in _PERIODS.items()
        },
        "roll": r"次[のに]|next",
        "combo": r"組み?合わ?せた|この攻撃|this attack",
    }
)
_ATTACK = re.compile(
    r"攻撃を(?:行う|行な[うい]|行い|する)|攻撃する|^\W*\w{2}攻撃\W*$|makes? an? \w* ?attack", re.IGNORECASE
)
_STATUS = re.compile(
    r"(?:(?:バッドステータス|BS)[の: ]?[「【\[]?|[「【\[])([^\W\d]{1,12}?)[」】\]]?を(?:与え|付与)"
)
_CONDITION = re.compile(
    r"場合|とき|時[、にはの]|なら|たび|ごと|毎|につき|間|以[上下]|未満|限り|のみ|[対際]し|メジャー|リアクション"
    r"|\b(?:if|when|while|unless|against|per)\b",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"アセット|エフェクト|スキル|アイテム|プライズ|(?:所持|所有|装備)(?:者|中|している間)?|持ち主|持っている間?|効果|判定|攻撃|自[身分]"
    r"|対象|使用(?:可能|者)?|使[うえ]|持続|継続|[行得受与常全]|単体|技能|能力値|命中した場合|ダメージロールの?(?:直前|前)|宣言"
    r"|\b(?:the|a|an|to|of|on|for|and|your?|its?|this|that|all|gains?|gets?|ha(?:s|ve)|targets?|checks?|rolls?|attacks?|use[ds]?)\b",
    re.IGNORECASE,
)
_MEANINGFUL = re.compile(r"[^\W\u3041-\u309f_]|ない|ず|ません|かわり")
_SENTENCE = re.compile(r".+?(?:[。．](?!\d)|\.(?= |$)|$)", re.MULTILINE)
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"(?:スキル|アセット)?レベル|(?<![a-z])(?:S?LV|SL)(?![a-wyz])", "LV"),
        (r"(?:(?<![ァ-ヶ])|(?<=ダメージ)|(?<=ダイス))[ー―—](?=[\d\[(L])", "-"),
        (r"(?<=[\dV\])]) ?[×x] ?(?=[\dL\[(])", "*"),
        (r"÷", "/"),
        (r"(?<=[\dV\])])d", "D"),
        (r"\bonce\b", "1 time"),
        (r"\btwice\b", "2 times"),
        (r"[<《]([^<>《》]{1,12})[>》]", r"〈\1〉"),
    )
]
_NUMERALS = re.compile(r"[一二三四五六七八九](?=[回度個点]|ラウンド|シーン|シナリオ)")


class EffectChange(NamedTuple):
    kind: EffectKind
    amount: str
    """A signed formula, which may hold `LV` and a `D` with no sides."""
    checks: tuple[str, ...]
    """Those of the game's words for checks that came before it."""


class Sentence(NamedTuple):
    text: str
    changes: tuple[EffectChange, ...] = ()
    span: Span = ""
    floor: int | None = None
    limit: tuple[str, Period] | None = None
    attack: bool = False
    status: str = ""
    checks: tuple[str, ...] = ()
    on_user: bool = False
    conditional: bool = False
    whole: bool = False
    """It says something, and nothing that is not above."""


def plain(text: str) -> str:
    """One spelling for widths, signs and the level."""
    text = unicodedata.normalize("NFKC", fold(text))
    for pattern, spelling in _SPELLINGS:
        text = pattern.sub(spelling, text)
    return _NUMERALS.sub(lambda found: str(int(unicodedata.numeric(found[0]))), text)


def formula(amount: str, sides: int) -> str:
    """`[LV+1]D` is `(LV+1)D10`, and `[LV+5]` is `LV+5`."""
    text = re.sub(r"D(?!\d)", f"D{sides}", amount.replace(" ", "").replace("[", "(").replace("]", ")"))
    text = re.sub(r"LV(?=D)", "(LV)", re.sub(r"\((LV|\d+)\)", r"\1", text))
    return text[1:-1] if re.fullmatch(r"\([^()]*\)", text) else text


class _Rest:
    """A sentence from which what is understood is blanked out."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, *patterns: re.Pattern[str]) -> Iterator[re.Match[str]]:
        for pattern in patterns:
            for found in pattern.finditer(self.text):
                self.blank(found)
                yield found

    def blank(self, found: re.Match[str]) -> None:
        self.text = self.text[: found.start()] + "_" * len(found[0]) + self.text[found.end() :]


def _changed(found: re.Match[str], sentence: str) -> Iterator[tuple[EffectKind, str]]:
    """Nothing where it sets a number rather than changes it, as in 「クリティカル値を8にする」."""
    verb, amount = found["verb"] or "", found["amount"]
    lowered = found["sign"] == "-" or bool(re.match(_LOWERS, verb, re.IGNORECASE))
    stated = re.match(
        r"攻撃力:? ?[\d\[(L].*?[^に]$|.*追加ダメージ|ダメージ軽減", found[0] + found.string[found.end() :][:1]
    )
    if not (found["sign"] or verb or stated):
        return
    for name in [each.lastgroup for each in _SUBJECT.finditer(found["what"]) if each[0]] or ["check"]:
        dealt = re.search(r"与える|攻撃|deal|power", sentence, re.IGNORECASE) and verb != "軽減"
        kind, negative, size = name, lowered, amount
        if name == "taken" or (name == "damage" and lowered and not dealt):
            kind, negative = "reduction", not lowered
        elif name in ("check", "dice") and (found["unit"] not in ("", "点") or amount.endswith("D")):
            kind, size = "dice", amount.removesuffix("D")
        # A bare `-LV+1` is as it stands, but 「LV+1点減らす」 takes off the whole.
        grouped = negative and found["sign"] != "-" and re.search(r"[+-]", mask(size))
        yield kind, f"-({size})" if grouped else "-" * negative + size  # type: ignore[misc]


def _changes(rest: _Rest, words: re.Pattern[str]) -> Iterator[EffectChange]:
    sentence, placed = rest.text, list[tuple[int, int, EffectKind, str]]()
    placed += [(found.start(), found.end(), "healing", found["amount"]) for found in rest.take(*_HEALING)]
    for pattern in _CHANGES:
        for found in pattern.finditer(rest.text):
            if changed := list(_changed(found, sentence)):
                rest.blank(found)
                placed += [(found.start(), found.end(), kind, amount) for kind, amount in changed]
    done, checks = 0, tuple[str, ...]()
    for _, end, kind, amount in sorted(placed, key=lambda each: each[0]):
        # English names the check after the number.
        named = words.findall(sentence[done:end]) or (words.findall(sentence) if len(placed) == 1 else [])
        done, checks = end, tuple(word.casefold() for word in named) or checks
        yield EffectChange(kind, amount, checks)


def _sentence(text: str, words: re.Pattern[str]) -> Sentence:
    if len(text) > PHRASE_LIMIT:
        return Sentence(text)
    whole = plain(text)
    rest = _Rest(whole)
    limits = [(found["amount"], _PERIOD.match(found["period"])) for found in rest.take(*_LIMITS)]
    floors = [int(found[1]) for found in rest.take(_FLOOR)]
    spans = [found.lastgroup for found in rest.take(_SPAN)]
    changes = tuple(_changes(rest, words))
    attack, statuses = bool(list(rest.take(_ATTACK))), [found[1] for found in rest.take(_STATUS)]
    left = _FILLER.sub("_", words.sub("_", rest.text))
    lasting = {span for span in spans if span != "combo"}
    said = limits or floors or lasting or changes or attack or statuses
    several = max(len(limits), len(floors), len(lasting - {"roll"}), len(statuses)) > 1
    span = "roll" if "roll" in lasting else next((s for s in spans if s in lasting), "combo" if spans else "")
    return Sentence(
        text,
        changes,
        cast(Span, span),
        next(iter(floors), None),
        next(((amount, cast(Period, period.lastgroup)) for amount, period in limits if period), None),
        attack,
        next(iter(statuses), ""),
        tuple(word.casefold() for word in words.findall(whole)),
        bool(re.search(r"あなた|自[身分]|\byour?\b", whole, re.IGNORECASE)) and "対象" not in whole,
        bool(_CONDITION.search(left)),
        bool(said) and not several and not _MEANINGFUL.search(left),
    )


def sentences(text: str, checks: list[str]) -> list[Sentence]:
    """`checks` are the game's words for what is rolled, such as its skills."""
    words = re.compile(rf"(?<![a-z])(?:{any_of(checks)})(?![a-z力])", re.IGNORECASE)
    return [_sentence(found, words) for each in _SENTENCE.findall(text) if (found := each.strip())]

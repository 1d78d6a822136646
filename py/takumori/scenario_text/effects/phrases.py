"""The grammar's words. Each phrase holds its own particles, and fills slots of the clause that it stands in."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from takumori.effects.formulas import EVERYTHING
from takumori.scenario_text.effects.asides import ASIDE, COVER, NOTHING
from takumori.scenario_text.effects.conditions import STATUS, condition_pattern
from takumori.scenario_text.effects.spelling import AMOUNT
from takumori.scenario_text.words import any_of


class EffectPhrase(NamedTuple):
    kind: str
    """The method of `parsing.Parser` that takes it."""
    pattern: str
    slots: dict[str, Any]


def _phrase(kind: str, pattern: str, **slots: Any) -> EffectPhrase:
    return EffectPhrase(kind, pattern, slots)


def _says(pattern: str, **slots: Any) -> EffectPhrase:
    return EffectPhrase("slots", pattern, slots)


_YOU = "(?:あなた|貴方|自[身分]|使用者|所[持有]者|持ち主|装備者)"
_COMBINED = r"(?:(?:この技[をと]|この)?組み合わせ(?:た|て行う)|技を使用した|この(?:技|コンボ)(?:による|を使用した|の(?=判定|攻撃|命中|ダ|達成|クリ)))"
_THE_ATTACK = rf"(?:{_COMBINED}|[こそ]の|あなた[がの](?:行う)?)?(?:{{skill}})?攻撃"
_IF = r"(?:場合|とき|時|ら|なら)(?:には?|は)?"
_DO = r"(?:する(?:こと)?|させる|され[るた]?|せる|し|る|す|せ)?(?P<may>ことができる|できる)?"
_UNREAD = r"\[(?:[^\[\]]|\[[^\[\]]{1,9}\]){1,40}\]D?|(?<=[+-])【[^【】]{1,8}】|【[^【】]{1,8}】(?=点)|\d+(?:[/~〜-](?:\d+|LV))+"
_SIZE = rf"(?:(?P<amount>{AMOUNT})|{_UNREAD})"
_RAISES = r"増加|増や|増え|上昇|上[げが]|加[え算]|追加|プラス|の?ボーナス(?:修正)?(?:を得)?"
LOWERS = r"軽減|減[少算ら]?|低下|下[げが]|マイナス|の?ペナルティ(?:修正)?(?:を受け)?|reduce|lower|decrease"
PERIODS = {
    "round": "ラウンド|round",
    "scene": "シーン|scene",
    "session": "シナリオ|セッション|scenario|session",
}
_PERIOD = "|".join(PERIODS.values())
LIMIT = (
    rf"(?:1? ?(?P<period>{_PERIOD})(?:中|に|につき|ごとに?|毎に?|あたり|[ /、]){{0,2}}(?P<uses>{AMOUNT}) ?[回度](?:まで|だけ|のみ)?"
    rf"|(?P<times>{AMOUNT}) ?(?:回? ?/ ?1?|(?: times?)? (?:per|a|each) )(?P<each>{_PERIOD}))"
)
STATS = {
    "max_hp": r"(?:(?:現在)?HPと)?(?:最大 ?HP|HP ?の?(?:最大値|上限))(?:と(?:現在)?HP)?|max(?:imum|\.)? HP",
    "reduction": r"ダメージ軽減|damage reduction",
    "armour": r"装甲値?|防[御護][力点値]?|armou?r|defen[cs]e",
    "guard": r"(?:ガードの)?ガード値|guard",
    "power": r"攻撃力|attack power",
    "extra": r"追加ダメージ|与ダメージ|ダメージ(?:ロール)?のダイス",
    "damage": r"(?:HP)?ダメージ(?:ロール)?|damage",
    "critical": r"クリティカル値?|C値|critical(?: value)?",
    "total": r"達成値|totals?",
    "initiative": r"行動値?|initiative",
    "dice": r"ダイス(?:ボーナス|の?個?数)?|dice|die\b",
    "collapse": r"崩壊率|侵蝕率",
    "hp": r"(?:現在)?HP",
}
"""`damage` may be dealt or taken, where `power` and `extra` are dealt."""
_STAT = f"(?P<stat>{'|'.join(STATS.values())})"
_HP = r"【?HP】?"
_NOT_A_CHANGE = (
    r"(?![m回体人枚]|ラウンド|シーン|D?点?の(?:HP|ダメージ|追加)|個のダイス|点?(?:以[上下]|まで|でも))"
)
_TO_ZERO = r"0点?(?:[とに]な[るり]|に(?:変更)?(?:する|される|し))"
_FLOOR = r"(?:この技による)?(?:クリティカル値の)?下限値?"
_THEN_HP = r"(?=(?:あなたは)?(?:HPを|\S{1,9}点のHPを))"
_ON = r"(?:の?判定|補正)?(?:の|では?|は|に(?=[^対さ+\-\d\[(L]))?"


def _duration(lasts: str, unit: str) -> EffectPhrase:
    return _says(
        rf"[こそ]の(?:{unit})(?=、)|(?:[こそ]の|1)?(?:{unit})(?:中|の?間|の?あいだ|の?(?:終了時?|終わり)まで|が(?:終了する|終わる)まで)(?:には?|は)?"
        rf"|[こそ]の(?:{unit})[でに](?=行う|あなた|対象|受ける)"
        rf"|(?:for|during|until the end of) (?:the|this|one) (?:{unit})|this (?:{unit})",
        lasts=lasts,
    )


_STATEMENTS = (
    _phrase("nothing", NOTHING),
    _phrase("aside", COVER, shields=True),
    _phrase("aside", ASIDE),
    _phrase("limit", rf"{LIMIT}(?:(?:使用|宣言)(?:できる|でき|可能)|使える)?"),
    _phrase("condition", condition_pattern()),
    _phrase("outcome", rf"(?:{_THE_ATTACK}が)?(?:対象に)?命中(?:した{_IF}|すると|時)|on a hit|if it hits", kind_of="hit"),
    _phrase("outcome", rf"(?:{_THE_ATTACK}で、?)?(?:対象に)?(?:1点でも)?(?:HP)?ダメージを(?:1点でも)?与えた{_IF}", kind_of="hurt"),
    _phrase("attack", r"の?(?:(?:{boxed})(?:による|で)?)?(?:攻撃|反撃)(?:を行[うい]|する)(?=[。、]|$)|^(?:単体に)?(?:{skill})攻撃(?=。?$)"),
    _phrase("attack", r"makes? an? (?:(?:{skill}) )?attack"),
)  # fmt: skip
_CHANGES = (
    _phrase("change", rf"{_HP}を、? ?{_SIZE} ?点?まで回復{_DO}", stat="hp_to"),
    _phrase("change", rf"{_HP}[をが]?、? ?\+?{_SIZE} ?点?(?:だけ)?回復{_DO}", stat="healing"),
    _phrase("change", rf"{_SIZE} ?点?の?{_HP}を?回復{_DO}", stat="healing"),
    _phrase("change", rf"(?:heals?|restores?|recovers?) {_SIZE}(?: HP)?", stat="healing"),
    _phrase("change", rf"{_HP}を ?{_SIZE} ?点?(?:失[うい]|消費{_DO})", stat="hp_loss"),
    _phrase("change", rf"{_SIZE} ?点?の{_HP}を(?:失[うい]|消費{_DO})", stat="hp_loss"),
    _phrase("change", rf"\+?{_SIZE} ?点?の追加ダメージ", stat="extra"),
    _phrase("change", rf"{_SIZE} ?点?の(?:HP)?ダメージを(?:与え|受け)(?!た){_DO}", stat="direct"),
    _phrase("change", rf"(?:に?\+)?{_SIZE} ?個のダイスを(?:{_RAISES}|得){_DO}", stat="dice"),
    _phrase("change", rf"(?:任意の{_HP}を消費{_DO}|{_HP}を[^、。]{{1,8}}まで失う|{_HP}[はが]0[とに]なる|{_HP}を失う)", stat="hp_loss"),
    _phrase("change", r"(?:崩壊|侵蝕)率が上昇する", stat="collapse"),
    _phrase("change", rf"(?:HP)?ダメージ[をは]{_TO_ZERO}", stat="damage", amount=f"-{EVERYTHING}"),
    _phrase("change", rf"【?行動値】?[をはが]{_TO_ZERO}", stat="initiative", amount=f"-{EVERYTHING}"),
    _phrase("change", rf"装甲値?を無視(?:して(?:HP)?ダメージを算出)?{_DO}", stat="pierce", amount=EVERYTHING),
    _phrase("change", rf"(?P<verb>increase|raise|add|reduce|lower)s? (?:the |your |its )?{_STAT}(?P<taken> taken)? by {_SIZE}"),
    _phrase("change", rf"{_STAT} (?P<verb>increase|decrease)s by {_SIZE}"),
    _phrase("change", rf"(?P<sign>[+-]){_SIZE} (?:to )?{_STAT}"),
    _phrase("status", rf"(?P<status>{STATUS})を(?:(?P<gives>与え|付与)|受け(?=る|、)){_DO}"),
    _phrase("stat", rf"[【\[]?{_STAT}[】\]]?(?:(?P<both>と|・|および|及び| and )|(?P<either>か|または|もしくは))?"),
    _phrase(
        "amount",
        rf"(?:[をにがはへ:]、? ?)?(?P<more>さらに)?(?:常に)?(?P<sign>[+-])? ?{_SIZE} ?{_NOT_A_CHANGE}"
        r"(?P<unit>個|つ|dice)?点?(?:だけ|分|を(?=加|追加))? ?"
        rf"(?P<verb>{_RAISES}|{LOWERS})?(?:\((?:(?:下限値?|最低値?)[: は]?(?P<floor>\d{{1,2}})|(?P<cap>最大0))個?\))?"
        rf"(?:して(?:HP)?ダメージを算出)?{_DO}",
    ),
    _phrase("cap", r"\(最大0個?\)"),
    _phrase("floor", rf"\(?(?:{_FLOOR}|floor(?: of)?|minimum|(?<=\()最低)[: は]?(?P<floor>\d\d?)個?(?:とする|となる)?\)?"),
)  # fmt: skip
_FRAMES = (
    _says(r"次のラウンドの?(?:終了時?|終わり)まで|until the end of the next round", lasts="next_round"),
    _phrase("roughly", r"(?:次の)?あなたの(?:次の)?メインプロセスの?終了時?まで", lasts="round"),
    _phrase("particle", r"[をに]、?(?=(?:[こそ]の)?(?:ラウンド|シーン|シナリオ))"),
    _phrase("roughly", r"次のラウンド(?:中|の間)", lasts="next_round"),
    _phrase("roughly", r"(?:[2-9]|LV|\[[^\[\]]{1,9}\])ラウンド(?:中|の?間)", lasts="scene"),
    _says(r"(?:この)?戦闘(?:の?終了時?|が終わる)まで", lasts="scene"),
    _duration("turn", "メインプロセス|(?<=の)プロセス|turn|main process"),
    *(_duration(lasts, unit) for lasts, unit in PERIODS.items()),
    _says(r"[こそ]のガードの間|(?:その(?:メジャーアクション|判定)が攻撃の場合、)(?=その攻撃力)", refers=True),
    _says(r"ガード(?:を行った|が行われた)(?:場合、|際の)(?=(?:そのガードの)?ガード値)"),
    _says(rf"使用(?:後|時)に?、?{_THEN_HP}"),
    _says(rf"(?:判定|攻撃)(?:後|時)に?、?{_THEN_HP}", each_roll=True),
    _says(r"次[のに](?!、|ラウンド|シーン|メインプロセス)(?:1回の)?|(?:the )?next", lasts="roll"),
    _says(rf"{_YOU}(?:に対する|への|を対象(?:に含む|とする))|against you\b", whose="user", taken=True),
    _says(rf"{_YOU}に(?!対)|(?:to|on) you\b", to="user"),
    _says(rf"{_YOU}[がのは]|\byour?\b", whose="user"),
    _says(r"対象に(?:対して|(?!対))", to="target"),
    _says(r"(?:この技の)?対象[がのは]|(?:the )?target(?:'s)?", whose="target"),
    _says(r"受ける|被(?=ダメージ)|適用される(?=HP|ダメージ)|taken", taken=True),
    _says(r"(?:で、?)?与える|(?<=追加ダメージ)を与える|dealt", dealt=True),
    _says(r"物理(?=ダメージ)", physical=True),
    _says(rf"{_COMBINED}|この技(?=に対)|この(?=攻撃|判定|リアクション|ドッジ)|this(?= attack| check)", combined=True),
    _says(r"[こそ]の(?=攻撃|判定|メジャー|HP|ダメージ|ガード|命中|ドッジ|達成値|クリティカル)", refers=True),
    _phrase("against", r"に対(?:する|して)|への|(?<=攻撃)に(?=対象が)"),
    _phrase(
        "skills_named",
        r"(?:{boxed})(?:(?:と|・|か|、|や|または|および| or | and )?(?:{boxed}))*(?P<but>以外)?(?:の能力値|の技能|(?<=」)の武器)?"
        r"(?:を使用(?:した|する)|を使[うっ]た?|を用いた|による|での|の)?",
    ),
    _says(rf"(?:攻撃|命中){_ON}|attacks?|accuracy", rolls="attack"),
    _says(rf"(?:ドッジ|回避){_ON}|dodges?|evasion", rolls="dodge"),
    _says(rf"リアクション{_ON}|reactions?", rolls="reaction"),
    _says(rf"メジャー(?:アクション)?{_ON}", rolls="major"),
    _says(rf"(?=判定){_ON}|\b(?:checks?|rolls?)\b", rolls="any"),
    _says(r"さらに|加えて", more=True),
    _says(r"ただし", but=True),
    _says(r"あらゆる|すべての|全ての|\ball\b", every=True),
    _says(r"(?:装備|所持)(?:している間|中)は?|持っている間は?|常に", standing=True),
    _phrase("rider", r"(?:のみ|だけ)?(?:働く|適用される|効果がある|有効(?:になる|となる)?|(?:持続|継続)する|続く)"),
    _phrase("choice", r"または|もしくは|あるいは|(?<=[るすし個点\d\]])か|\bor\b"),
    _says(r"(?:この(?:効果|技)|これ)は|また|即座に|行う|(?<=る)技(?=。?$)|[「」( ]"),
    _phrase("pause", r"[、。)/・.;]|\band\b"),
    _phrase("unknown_condition", r"場合|なら|とき"),
    _says(r"\b(?:the|an?|to|of|on|for|gains?|gets?|deals?)\b"),
)  # fmt: skip
_BOXED = r"(?:「技能:〈(?:{skill})〉」|[〈《【]?(?:{skill}):?[〉》】]?)"
_GROUP = re.compile(r"\(\?P<\w+>")


class PhraseBook:
    """Every phrase, with one game's skills. Of those that start at a place, the first in the list wins."""

    def __init__(self, skills: tuple[str, ...]) -> None:
        skill = rf"(?<![a-z])(?:{any_of(list(skills))})(?![a-z力])"
        self.skill = re.compile(skill, re.IGNORECASE)
        self.phrases = [
            each._replace(pattern=each.pattern.replace("{boxed}", _BOXED).replace("{skill}", skill))
            for each in (*_STATEMENTS, *_CHANGES, *_FRAMES)
        ]
        # One search finds which phrase it is, and only that one is then matched for its groups.
        every = "|".join(f"({_GROUP.sub('(?:', each.pattern)})" for each in self.phrases)
        self._any = re.compile(every, re.IGNORECASE)

    def scan(self, text: str) -> Iterator[tuple[EffectPhrase, re.Match[str]]]:
        """What lies between two matches is unknown."""
        for found in self._any.finditer(text):
            phrase = self.phrases[(found.lastindex or 1) - 1]
            if own := re.compile(phrase.pattern, re.IGNORECASE).match(text, found.start()):
                yield phrase, own


@cache
def lexicon(skills: tuple[str, ...]) -> PhraseBook:
    return PhraseBook(skills)

"""Words that are understood well enough to know that they qualify no number. The patterns are for `plain` text."""

import re
from typing import Literal, NamedTuple, TypeAlias

_NAMED = r"(?:《[^《》]{1,30}》|〈[^〈〉]{1,30}〉)(?:\(『\w{1,4}』P\d{1,3}\))?"
_NOT = r"(?:ない|ず|なくなる)"
_REACH = r"「?(?:至近|視界|(?:装備している)?武器(?:の射程)?|単体|\d+m|(?:\d|\[?LV(?:\+\d)?\]?)体|(?:範囲|シーン)(?:\(選択\))?)」?"
_AIM = r"(?:対象|射程)"
_ANSWER = r"(?:ドッジ|ガード|リアクション|カバーリング)"
_THIS = r"(?:この技の|組み合わせた技の|の)?"

NOTHING = "|".join((
    rf"(?:崩壊|侵蝕)率(?:で|によって)レベルアップ(?:し|せ){_NOT}",
    rf"この技を取得した場合、?(?:(?:崩壊|侵蝕)率基本値|{_NAMED}の(?:崩壊|侵蝕)値)[をにが]\+\d\d?(?:する(?:こと)?|される)",
    rf"前提(?:条件)? ?: ?{_NAMED}(?:[、かと]?{_NAMED})*|取得には{_NAMED}が必要",
    r"(?:『\w{1,4}』)?P\d{1,3}も?を?参照(?:する)?(?:こと)?",
    r"戦闘不能を回復(?:し|する)|(?:この技)?は?あらゆる攻撃[とに]組み合わせられ(?=、)",
))  # fmt: skip
"""They concern making the character, or follow from the rules anyway."""
ASIDE = "|".join((
    rf"(?:[こそ]の攻撃|攻撃のリアクションで)?(?:に対して|には?)?、?(?:対象は)?{_ANSWER}(?:[とやか・]{_ANSWER})?[をは]?"
    rf"(?:行え|(?:行う|選択する)ことができ|選択でき|でき){_NOT}",
    rf"{_THIS}(?:{_AIM}[をはが]{_REACH}に?、)?{_AIM}[をはが]{_REACH}(?:に変更(?:する|し)|とな[るり])",
    rf"{_THIS}{_AIM}(?:[、と]{_AIM})?[はを](?:「対象:単体」から)?変更できない",
    rf"(?:(?:あなたと)?同じエンゲージ(?:にいる|の)者|あなた)[をは]対象に(?:でき|することができ){_NOT}",
    r"に?装備している武器の攻撃力[はを]加算(?:でき|され|し)ない|(?:この時、)?装備する武器を変更してもよい",
    r"(?:戦闘|全力)移動を行[うい](?:ことができる)?|この移動では、?離脱を行える|飛行状態[とに]な[るり]|行動済み[とに]なる",
    r"(?:マイナー|オート|メジャー)アクション(?:を使用すること)?で(?:この効果を)?(?:解除でき|終了させることができ)る?",
    rf"(?:この)?効果を受けている間は、?他の{_NAMED}の効果を受けること[はが]できない",
    r"(?:この)?効果を拒否(?:できる|可能|してもよい)|この装甲値は他の防具と重複する",
    r"(?:1回のHPダメージに|1ラウンドに)?複数回使用した場合、効果は(?:累積|重複)する",
    r"(?:判定|攻撃|使用|効果終了)[後時]に?、?(?:あなたの)?(?:装備している|(?:攻撃に)?使用した)"
    r"(?:「[^「」]{1,20}」の)?(?:武器|アイテム)は(?:すべて)?破壊される",
    r"(?:この技を組み合わせた判定で、?(?:あなたは)?)?ドッジを行(?:える|う)(?=。|$)|(?:攻撃の)?対象は単体でなければならない",
))  # fmt: skip
"""Other rules, which the table keeps: of range, of movement, and of who may react."""
_ALLY = r"(?:同じエリア(?:にいる|の))?(?:味方|仲間|対象|他者|他の者)(?:1[人体名])?"
_TAKES = r"(?:肩代わりする|代わりに受ける)"
COVER = "|".join((
    rf"{_ALLY}(?:(?:への|が受ける)(?:攻撃|ダメージ))?を、?(?:かば[うい]|庇[うい]|カバー(?:リング)?する|{_TAKES})",
    rf"{_ALLY}の(?:身代わりになる|代わりに(?:攻撃|ダメージ)を受ける)|(?:その)?ダメージを{_TAKES}",
    r"covers? an ally|takes? the damage instead",
))  # fmt: skip

_LABELS = {
    "timing": "タイミング|timing",
    "restriction": "制限|使用回数|回数|使用条件|limit|uses|コスト|消費|崩壊値|崩壊率|侵[蝕食]値|共鳴率|cost"
    "|対象|target|技能|使用技能|判定|skills?|check",
    "rule": "個数|難易度|目標値|射程|difficulty|range",
    "note": "解説|説明|種別|description|kind",
    "filing": "分類|最大LV|LV|ディスト|クラス|max level",
}
_LABEL = re.compile(
    rf"(?:{'|'.join(f'(?P<{k}>{v})' for k, v in _LABELS.items())}) ?: ?(?![+-]\d)", re.IGNORECASE
)

_RULE_WORDS = (
    "対象|技能|技|効果|者|自身|自分|以外|他|側|攻撃|判定|能力値|直前|直後|最中|同時|際|時|間|中|後|場合|タイミング"
    "|行|使用|回数|宣言|可能|不可|組み合わせ|受|与|取得|作成|同意|指定|必要|含|残|消費|減少|持続"
    "|重圧|暴走|バッドステータス|戦闘不能|戦闘|回復|死亡|シーン|ラウンド|進行|最初|終了|登場|メインプロセス"
    "|リアクション|(?:メジャー|マイナー|オート)?アクション|ドッジ|ガード|カバーリング|命中|成功|失敗|探索|購入"
    "|HP|最大値|ダメージ|ロール|ステップ|適用|算出|求|振|ダイス|装備|武器|防具|アイテム|素手|白兵|射撃"
    r"|エンゲージ|同|隠密|飛行|状態|移動|全力|離脱|対|1点|1回(?:の判定につき1回)?|(?:崩壊|侵蝕)率が?\d+%(?:以[上下]|未満)"
)
_KNOWN = re.compile(rf"(?>{_RULE_WORDS}|{_NAMED}|「[^「」]{{1,20}}」|【\w{{1,4}}】|[ぁ-ゖ、。_])*")
_USE = re.compile(
    r"(?:(?<!を)(?:使用|宣言)(?:する|でき(?:る|ない|ず)|可能|不可)|使え(?:る|ない)"
    r"|組み合わせ(?:ること[がは]でき(?:る|ない)|可能|不可|られ(?:る|ない)|できな(?:い|くなる)))[、_]*。?$"
)
_CAN = r"(?:行え|でき)(?:る|ない|なくなる)"
_OTHER_RULE = re.compile(
    "(?:" + "|".join((
        rf"(?:{_AIM}[をはが:]|を、?「射程:)[^、]{{1,16}}(?:に変更(?:する|される)|となる|でなければならない)",
        rf"(?:移動|離脱)(?:[をはが]|すること[はが])?(?:{_CAN}|行う|する)|距離[をがも][^、]{{1,12}}(?:する|される)",
        r"(?:(?:飛行|隠密)状態|バッドステータス)を(?:すべて)?(?:解除|回復)する|(?:行動済み|未行動|両手持ち|使用不可)[とに]なる",
        rf"(?:{_ANSWER}|判定|アクション)[をはが](?:\d回)?(?:行うこと[はがも])?{_CAN}",
        rf"(?:武器|防具|アイテム)[はをが](?:すべて)?(?:破壊される|装備{_CAN})",
        r"ダメージを与えること[はが]できない|ランクは[^、]{1,8}となる|に注意(?:する)?(?:こと)?|する可能性がある",
    )) + ")。?$"
)  # fmt: skip
"""How a sentence ends says what it is about, since all that comes before is said of that."""
_POINTS_AT_A_NUMBER = re.compile(
    r"効果|修正|適用|代わり|かわり|これ|攻撃力|ダイス|達成値|クリティカル|行動値|装甲|ガード値|最大HP|ダメージ(?!を与え)"
)
_QUALIFIES = re.compile(
    r"のみ|だけ(?!でな)|しか|限[りるっら定]|場合|とき|(?<![同瞬止])時[にはの、]|(?<![時人仲空瞬])間[はの、だ]|なら(?!ない)|では(?!な)"
    r"|以外|除[くきい]|ための|に対して|有効|間の効果|専用|条件|無効|効[かきく]|[こそ]の効果|効果[がはを](?:な|あ|発揮|得|受け)|適用|働[かきく]|発揮[さし][れな]"
)

UseMoment: TypeAlias = Literal["check", "dealt", "taken", "guard", "other"]
_SOMEONE = r"(?:(?P<user>あなた)|(?P<target>(?:あなた以外の)?対象|あなた以外の者))"
_THEIRS = rf"(?:{_SOMEONE}(?:が(?:行う)?|の(?:行う|行った)?))?"
_HOW = r"(?:(?!あなた|対象|敵|味方|者|攻撃)[^、]){0,30}?(?:攻撃(?:の|による))?"
_BEFORE = r"(?:を(?:する|行う))?(?:の?直前|前|際|とき|時|タイミング|ステップ)"
_MOMENTS: dict[UseMoment, str] = {
    "taken": rf"(?:{_SOMEONE}(?:に対する|への|に|が(?=(?:HP)?ダメージを受))|(?=(?:HP)?ダメージ[がを](?:適用|受)))(?:HP)?ダメージ"
    rf"(?:が算出された直後|(?:ロール|[がをの](?:適用(?:され|す)る|算出(?:され|す)る|求める|受ける)){_BEFORE})",
    "dealt": rf"{_THEIRS}(?:攻撃(?:の|による))?ダメージロール{_BEFORE}",
    "guard": rf"{_THEIRS}{_HOW}ガード{_BEFORE}",
    "check": rf"{_THEIRS}{_HOW}(?:判定|ドッジ){_BEFORE}",
}
"""Each is the whole of the words that say when. Any other moment is no help in reading 「その判定」."""
_A_MOMENT = re.compile(r"直前|直後|際|とき|(?<!同)時|タイミング|最中|ステップ")
_OF_SOME_ROLLS = re.compile(
    r"(?:攻撃|判定|アクション|ドッジ|ガード|武器)[にで](?:は|のみ|だけ|しか)|この効果は(?!_)|指定"
)
_OTHERS = re.compile(r"味方|仲間|敵|相手|他人|他者|対象|標的|あなた(?:以外|への|に対)")


class Use(NamedTuple):
    """What descriptions and rules of use tell of a power. Using it is the player's word that it may be used."""

    moments: tuple[UseMoment, ...] = ()
    """What its 「その判定」 or 「そのダメージ」 will mean."""
    whose: Literal["", "user", "target"] = ""
    of_some_rolls: bool = False
    """If a number lasts, they may be saying where that number counts."""
    of_others: bool = False
    """They speak of somebody else, whose a number may be if it names nobody."""
    is_described: bool = False

    def __or__(self, other: "Use") -> "Use":
        return Use(
            self.moments + other.moments,
            other.whose or self.whose,
            other.of_some_rolls or self.of_some_rolls,
            other.of_others or self.of_others,
            other.is_described or self.is_described,
        )


def described_by(words: str) -> Use:
    return Use(of_others=bool(_OTHERS.search(words)), is_described=True)


def use_of(sentence: str) -> Use | None:
    """It has only the rules' own words, or else says when, with nothing that could qualify. `_` may stand for a limit."""
    is_known, bare = _KNOWN.fullmatch(sentence), re.sub(r"「[^「」]*」", "", sentence)
    has_moment = _A_MOMENT.search(bare)
    is_plain = is_known or (
        (has_moment or "組み合わせ" in bare) and not (may_qualify(sentence) or "代わり" in bare)
    )
    if not (is_plain and _USE.search(sentence)) or re.search("これら|それぞれ|後者", bare):
        return None
    of_some_rolls = bool(_OF_SOME_ROLLS.search(sentence))
    for moment, words in _MOMENTS.items():
        if found := re.search(rf"(?:^(?:この技は)?|[間中]、){words}[にで](?:使用|宣言)", sentence):
            return Use(
                (moment,), "user" if found["user"] else "target" if found["target"] else "", of_some_rolls
            )
    of_others = bool(_OTHERS.search(bare.replace("あなたを対象に", "")))
    return Use(("other",) if has_moment else (), "", of_some_rolls, of_others)


def is_other_rule(words: str, unknown: str) -> bool:
    """They end in a rule that the table keeps, and point at no number, and have no qualifier in their `unknown` part."""
    return bool(_OTHER_RULE.search(words)) and not (_POINTS_AT_A_NUMBER.search(words) or may_qualify(unknown))


def label_of(sentence: str) -> str:
    """The kind of a list's labelled line that stayed in the text, such as `技能：シンドローム`. A weapon's data is none."""
    if not (found := _LABEL.match(sentence)) or re.search(r"(?:攻撃力|命中|装甲値?|ガード値) ?:", sentence):
        return ""
    is_settled = found["timing"] and re.match("メジャー|major", sentence[found.end() :], re.IGNORECASE)
    return "rule" if is_settled else found.lastgroup or ""


def is_description(sentence: str) -> bool:
    return bool(re.fullmatch(r".*(?:[ぁ-ゖ]技|ことを表わ?す)。?", sentence))


def may_qualify(words: str) -> bool:
    """The marks of a qualifier. They are asked only of words that are already known to be about something else."""
    return bool(_QUALIFIES.search(words))

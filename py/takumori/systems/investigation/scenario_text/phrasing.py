"""Effects and modifiers as a scenario's text words them."""

import re
from typing import Any

from takumori.base.fields import parse_integer
from takumori.base.records import specs
from takumori.base.text import Text, render
from takumori.engine.book import Handout
from takumori.scenario_text.context import At
from takumori.scenario_text.values import FORMULA, Choice, Link, LinkTarget, Number, Value, is_none
from takumori.scenario_text.vocabulary import Entries, Label, PartFormat, Phrase
from takumori.scenario_text.words import PHRASE_LIMIT, any_of, fold, unquote
from takumori.systems.investigation import scenario as s
from takumori.systems.investigation.skills import SkillNames

PENDING = "\0"
"""Stands before an id that is of another kind than its field holds, until the whole text has been read."""

_QUOTED = r'(?:「[^「」]+」|『[^『』]+』|“[^“”]+”|"[^"]+")(?:#\d+)?'
_DOWN = r"減少|低下|下が|マイナス|ペナルティ|penalty"
_SAN = r"(?:san値?|正気度|sanity)(?:ポイント)?"
_SAN_CHECK = r"(?:san値?|正気度|sanity) ?(?:チェック|ロール|判定|喪失|減少|check|roll|loss|c)?"
_LOSES = r"(?:失う|喪失|減少|減る|減らす)(?:する)?"
_EITHER_WAY = Text(
    "成否にかかわらず{loss}を失う正気度ロールとして読みました。",
    "It was read as a SAN check that costs {loss} either way.",
)


def known_skill(skills: SkillNames) -> str:
    """A pattern for any skill of the edition, with its speciality."""
    return rf"(?:{any_of([*skills.spellings])})(?: ?\([^()]{{1,20}}\))?"


class SkillName(Value):
    def __init__(self, skills: SkillNames) -> None:
        self.skills = skills
        self.pattern = rf"[〈<《][^〈〉<>《》]{{1,30}}[〉>》]|{known_skill(skills)}"

    def read(self, text: str, at: At) -> Any:
        return self.skills.canonical(text)

    def write(self, value: Any, at: At) -> str:
        return render(self.skills.label(value), at.language)


class Whom(Link):
    """A slot. To name a handout is to name the slot that goes with it."""

    def __init__(self, **fixed: Text) -> None:
        super().__init__(LinkTarget(s.Slot), LinkTarget(Handout, PENDING, spare=True), fixed=fixed)
        self.pattern = rf"{_QUOTED}|(?:ho|pc) ?\d|{self.fixed.pattern}"


class _Amount(Number):
    """`+10%`, `10%減少`, `20%のペナルティ`."""

    pattern = rf"(?:[-+ー] ?\d{{1,3}}|\d{{1,3}}(?= ?%)) ?%? ?の?(?:{_DOWN}|増加|上昇|上が|ボーナス|補正|修正|bonus)?"

    def read(self, text: str, at: At) -> Any:
        if not re.fullmatch(self.pattern, folded := fold(text), re.I):
            return super().read(text, at)
        amount = parse_integer(re.sub(r"[^-+ー\d]", "", folded.replace("ボーナス", "")))
        return -abs(amount) if re.search(_DOWN, folded, re.I) else amount

    def write(self, value: Any, at: At) -> str:
        return f"{value:+d}%"


class Loss(Value):
    """`0/1D3`: what a success and a failure cost."""

    pattern = rf"\(?{FORMULA} ?/ ?{FORMULA}\)?"

    def read(self, text: str, at: At) -> Any:
        found = re.search(rf"{FORMULA} ?/ ?{FORMULA}", fold(text[:PHRASE_LIMIT]), re.I)
        if not found:
            return "" if is_none(text) else text
        if not re.fullmatch(rf"(?:{_SAN_CHECK})?[ :(]*{re.escape(found[0])}[ )。]*", fold(text), re.I):
            at.keep(text)
        return found[0].replace(" ", "").upper()


class _Certain(Value):
    """A loss that no roll lessens."""

    pattern = FORMULA

    def read(self, text: str, at: At) -> Any:
        if "/" in (formula := fold(text).replace(" ", "").upper()):
            return formula
        at.guess(_EITHER_WAY(loss=formula))
        return f"{formula}/{formula}"


class _Boxed(Value):
    def read(self, text: str, at: At) -> Any:
        return text[1:-1] if text[:1] + text[-1:] == "[]" else unquote(text) or text


TO_ITEM = LinkTarget(s.Item, hint=Text("調査項目|項目", "item"))
TO_SCENE = LinkTarget(s.Scene, hint=Text("スポットシーン|シーン", "spot scene|scene"))
CATEGORY = Label(
    "category",
    Text("情報カテゴリ|カテゴリ|カテゴリー", "Category"),
    _Boxed(),
    pattern=r"【[^【】]+】|\[[^]]+\]",
)

_FOR = Text("対象", "For")
_WHOM = Label(
    "whom",
    _FOR,
    Whom(
        opener=Text(
            "本人|成功者|成功した探索者|調査した探索者|開いた探索者|読んだ者|見た者", "opener|the opener"
        ),
        party=Text("全員|探索者全員|PC全員|全探索者", "everyone|party|the party|all"),
    ),
)
_AMOUNT = Label("amount", value=_Amount(specs(s.Boost)["amount"]), always=True)
_NAME = Label("name", value=_Boxed())
_LASTS = Label(
    "lasts",
    value=Choice(
        {
            "next": Text("次|次回|次の1回", "next"),
            "phase": Text(
                "フェイズ中|このフェイズ|このフェイズ中|調査フェイズ中|次のフェイズ", "this phase|the phase"
            ),
            "scenario": Text("以後|以降|今後|シナリオ中", "later|all later|further|the scenario"),
        }
    ),
)

_INVESTIGATED = rf"{_QUOTED}(?: ?(?:と|、|,|and)? ?{_QUOTED})*|(?!次|他|全|すべて)[^ 「『〈【]{{1,20}}?(?=へ?の(?:調査|判定))"
"""A name with no quotes counts only before の調査 or の判定."""
_ROLLS = r"(?:調査判定|調査|判定|ロール|技能)"
_SCOPE = r"(?:{category} ?の?(?:調査項目|項目)?(?:への|の)?)?(?:{skill} ?(?:での|の)?)?"
_CHANGES = (
    r"(?:の?成功率)? ?[にがをへは:]? ?{amount}(?:する|される|させる|る|を得る|を受ける|が掛かる|がかかる)?"
)


def _on_whom(*wordings: str, **sets: Any) -> Phrase:
    """Each may also say whom it falls on, before or after."""
    forms = (
        "{}",
        r"{{whom}} ?(?:[はがにのへ:、]|takes?|makes?|gets?)? ?(?:{})",
        r"(?:{}) ?(?:\({{whom}}\)|(?:for|to) {{whom}})",
    )
    return Phrase(*(form.format(each) for each in wordings for form in forms), sets=sets)


_LASTING = _on_whom(
    rf"{{lasts}}[の、]? ?(?:{{item}}(?:への|の))??{_SCOPE}{_ROLLS}?{_CHANGES}",
    r"{amount} (?:to|on) (?:the |their )?{lasts} (?:{skill} )?(?:investigation )?(?:rolls?|checks?)",
)
_FOR_THE_PHASE = _on_whom(
    rf"{{item}}へ?の調査{_CHANGES}",  # First, since an item may share a skill's name: 図書館.
    rf"(?=[^-+\d])(?:他の)?(?:(?:調査項目)?{{item}}(?:への|の)?)??{_SCOPE}{_ROLLS}?{_CHANGES}",
    r"{amount} (?:to|on) (?:{skill}|{item}|investigation)(?: rolls?| checks?)?",
    lasts="phase",
)


def _boost(skills: SkillNames) -> PartFormat:
    item = Label("item", Text("調査項目", "Item"), Link(TO_ITEM), pattern=_INVESTIGATED)
    labels = _WHOM, _AMOUNT, _LASTS, Label("skill", value=SkillName(skills)), CATEGORY, item
    return PartFormat(s.Boost(), Text("補正", "Modifier"), labels, phrases=(_LASTING, _FOR_THE_PHASE))


_GET = r"を?(?:入手|獲得|取得|手に入れる|得る|得られる)(?:する|できる)?"
_STRONGER = r"(?:が|を|の)?強化(?:される|する)?"
_GAINS = (
    r"(?:[ 、,/:・]*(?:(?:hp|耐久力)[にが]? ?(?=[-+]){hp}|(?:装甲|armou?r)[にが]? ?(?=[-+]){armour}"
    r"|(?:攻撃|命中|attacks?)(?:の成功率|率)?[にが]? ?{chance}|(?:ダメージ|damage)[にが]? ?\+{damage})(?:される|する)?)"
)


def _strengthen(sheet: LinkTarget) -> PartFormat:
    phrase = Phrase(
        rf"(?:敵npc|敵|エネミー)(?:{_STRONGER}|の)? ?\(?{_GAINS}*\)?|(?:the )?enem(?:y|ies) (?:is|are) strengthened",
        rf"(?:敵npc|敵|エネミー){_STRONGER} ?\({{sheet}}の{_GAINS}+\)",
        rf"{{sheet}}(?:{_STRONGER}|の| gains?| gets?) ?\(?{_GAINS}+\)?",
        r"{sheet}が ?{more} ?[体人匹]増(?:える|加する|加)",
        r"{more} more {sheet}",
        rf"(?=[「『]){{sheet}}{_STRONGER}",
        r"{sheet}を強化|strengthen {sheet}",
    )
    labels = Label("sheet", _FOR, Link(sheet)), Label("chance", value=_Amount(specs(s.Strengthen)["chance"]))
    return PartFormat(s.Strengthen(), Text("強化", "Strengthen"), labels, phrases=(phrase,))


def _effect(blank: Any, words: Text, labels: tuple[Label, ...], *wordings: str) -> PartFormat:
    """One that falls on somebody."""
    return PartFormat(blank, words, (_WHOM, *labels), phrases=(_on_whom(*wordings),))


_HARMS = (
    _effect(
        s.Shock(),
        Text("成否によらない正気度喪失", "SAN that is lost either way"),
        (Label("loss", value=_Certain()),),
        rf"{_SAN}[をが]? ?{{loss}} ?(?:点|ポイント)?{_LOSES}",
        rf"{{loss}} ?(?:点|ポイント)?の{_SAN}を?{_LOSES}",
        rf"{_SAN} ?(?:に? ?-|(?:喪失|減少) ?:?) ?{{loss}}点?",
        rf"loses? {{loss}} {_SAN}",
    ),
    _effect(
        s.Shock(),
        Text("正気度ロール", "SAN check"),
        (Label("loss", Text("喪失", "Loss"), Loss(), always=True),),
        rf"[〈<《【]?{_SAN_CHECK}[〉>》】]? ?:? ?{{loss}}(?: ?を行う| ?が発生(?:する)?)?",
        rf"{{loss}} ?の?{_SAN_CHECK}(?:を行う)?",
        r"(?=[^/]*/[^d]*d){loss}",
    ),
    _effect(
        s.Harm(),
        Text("ダメージ", "Damage"),
        (Label("formula", Text("量", "Amount"), always=True),),
        r"{formula} ?(?:点|ポイント)?の?ダメージ(?:を受ける|を負う)?",
        r"(?:ダメージ|damage|(?:hp|耐久力)[にを]? ?-) ?:? ?{formula}点?",
        r"(?:hp|耐久力)[をが] ?{formula}点?(?:失う|減少|減少する)",
        r"(?:takes? )?{formula} ?(?:points? of )?damage",
    ),
)
_BOONS = (
    _effect(
        s.Gain(),
        Text("アイテム", "Object"),
        (_NAME,),
        rf"アイテム ?(?::|(?=[「『【])) ?{{name}}(?:{_GET})?",
        rf"(?=[「『【]){{name}}(?<=[」』】]){_GET}",
        r"(?=[^ぁ-ねは-ゖ(]{1,20}を){name}を(?:入手(?:する|できる)?|手に入れる)",
        r'(?:(?:gains?|gets?|finds?|item|object) :?(?=["“])|(?:item|object): ?){name}',
    ),
    _effect(
        s.Condition(),
        Text("状態", "Status"),
        (_NAME, _AMOUNT),
        r"(?:状態|status) ?(?::|(?=[「『“\"])) ?{name}(?:になる|を受ける)?(?: ?\((?:判定に)?{amount}\))?",
    ),
)


def consequences(skills: SkillNames, sheet: LinkTarget) -> tuple[PartFormat, ...]:
    return (*_HARMS, _boost(skills), *_BOONS, _strengthen(sheet))


_SHOWN = r"(?:が|を)?(?:新たに)?(?:公開|開示|解放|開放|解禁|追加|出現)(?:する|される)?"
_A_SCENE = r"(?=.*(?:[「『]|シーン))"
_REVEALED = Phrase(
    rf"(?:新たな|新しい)?{{item}}の?{_SHOWN}",
    r"(?:新たに)?{item}[がをも](?:新たに)?(?:調査(?:可能|できる)|調べられる)(?:に|ように)?(?:なる)?",
    rf"(?=(?:調査項目)?{_QUOTED}$){{item}}",
    r"(?:reveals?|unlocks?|opens?) {item}",
)
_UNLOCKED = Phrase(
    rf"{{scene}}の?{_SHOWN}",
    rf"{_A_SCENE}{{scene}}[をがへに]?(?:発生|選択|行け)(?:可能|できる|させられる|させることができる|る)(?:に|ように)?(?:なる)?",
    rf"(?=(?:スポットシーン|シーン)?{_QUOTED}$){{scene}}",
    r"(?:reveals?|unlocks?|opens?) {scene}",
)
_FORCED = Phrase(
    rf"{_A_SCENE}{{scene}}[がをへに]?(?:強制的に|強制)?(?:発生|移行|開始)(?:する|させる)?(?:\(強制\))?",
    r"forces? {scene}",
    sets={"forced": True},
)
_ITEM = Label("item", Text("調査項目", "Item"), Link(TO_ITEM))
_SCENE = Label("scene", Text("シーン", "Scene"), Link(TO_SCENE))
OPENINGS = (
    PartFormat(s.Reveal(), Text("公開", "Reveal"), (_ITEM,), phrases=(_REVEALED,)),
    PartFormat(s.Unlock(), Text("解放", "Unlock"), (_SCENE,), phrases=(_UNLOCKED, _FORCED)),
)
NOTE = PartFormat(s.Note(), prose="text")


def modifiers(skills: SkillNames) -> Label:
    phrase = Phrase(
        rf"(?:{{slot}} ?[はがにの]? ?)?{_SCOPE}{_ROLLS}?{_CHANGES}(?: ?\((?![^:]*:){{name}}\))?",
        r"{amount} (?:to|on) (?:{skill}|{category})(?: for {slot})?",
        r"{amount} for {slot}",
    )
    labels = Label("slot", _FOR, Whom()), _AMOUNT, Label("skill", value=SkillName(skills)), CATEGORY
    entry = PartFormat(s.Modifier(), Text("補正", "Modifier"), labels, phrases=(phrase,))
    words = Text("補正|修正|判定補正", "Modifiers|Modifier")
    return Label("modifiers", words, Entries(entry), unlabelled=True)

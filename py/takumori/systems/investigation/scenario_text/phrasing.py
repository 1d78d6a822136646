"""Effects and modifiers as a scenario's text words them."""

import re
from dataclasses import replace
from typing import Any

from takumori.base.fields import parse_integer
from takumori.base.records import specs
from takumori.base.text import Text, render
from takumori.engine.book import Handout
from takumori.scenario_text.context import At
from takumori.scenario_text.values import FORMULA, Choice, Link, LinkTarget, Number, Value, is_none
from takumori.scenario_text.vocabulary import Label, PartFormat, Phrase
from takumori.scenario_text.words import PHRASE_LIMIT, any_of, fold, spellings, unquote
from takumori.systems.investigation import scenario as s
from takumori.systems.investigation.skills import SkillNames

PENDING = "\0"
"""Stands before an id that is of another kind than its field holds, until the whole text has been read."""

QUOTED = r'(?:「[^「」]+」|『[^『』]+』|“[^“”]+”|"[^"]+")(?:#\d+)?'
UP = r"増加|上昇|上が|ボーナス|bonus"
DOWN = r"減少|低下|下が|マイナス|ペナルティ|penalty"
SAN = r"(?:san値?|正気度|sanity)(?:ポイント)?"
SAN_CHECK = r"(?:san値?|正気度|sanity) ?(?:チェック|ロール|判定|喪失|減少|check|roll|loss|c)?"
_LOSES = r"(?:失う|喪失|減少|減る|減らす)(?:する)?"
HP = r"(?:hp|耐久力|耐久値|ヒット・?ポイント)"
MP = r"(?:mp|マジック・?ポイント)"
_PLAIN_NAME = r"[^ぁ-ゖ\W]{1,12}(?:(?:の|い|な|びた|れた)[^ぁ-ゖ\W]{1,12}){0,2}"
_NAMED = rf"{QUOTED}|【[^【】]+】|「[^「」]*「[^「」]*」[^「」]*」"
_PICKS_UP = "を(?:入手|手に入れ)"


def known_skill(skills: SkillNames) -> str:
    """A pattern for any skill of the edition, with its speciality."""
    return rf"(?:{any_of([*skills.spellings])})(?: ?\([^()]{{1,20}}\))?"


class SkillName(Value):
    def __init__(self, skills: SkillNames) -> None:
        self.skills = skills
        known = rf"{known_skill(skills)}|(?:str|con|pow|dex|app|siz|int|edu) ?[×*x] ?\d\d?"
        self.one = rf"(?:[〈<《][^〈〉<>《》]{{1,30}}[〉>》]|【(?:{known})】|{known})"
        self.pattern = rf"{self.one}(?:(?:[と、,・]|および| and )?{self.one}){{0,7}}"

    def read(self, text: str, at: At) -> Any:
        """Several are listed, as `covers` reads them."""
        if not re.fullmatch(self.pattern, folded := fold(text), re.I):
            return self.skills.canonical(text)
        return "、".join(map(self.skills.canonical, re.findall(self.one, folded, re.I)))

    def write(self, value: Any, at: At) -> str:
        return render(self.skills.label(value), at.language)


class Whom(Link):
    """A slot. To name a handout is to name the slot that goes with it."""

    def __init__(self, **fixed: Text) -> None:
        super().__init__(LinkTarget(s.Slot), LinkTarget(Handout, PENDING, spare=True), fixed=fixed)
        self.pattern = rf"{QUOTED}|(?:ho|pc) ?\d|{self.fixed.pattern}"


class _Amount(Number):
    """`+10%`, `10%減少`, `20%のペナルティ`."""

    pattern = rf"[-+ー] ?\d{{1,3}} ?%? ?の?(?:{DOWN}|{UP}|補正|修正)?|\d{{1,3}} ?% ?の?(?:{DOWN}|{UP})"
    """With neither a sign nor a direction, it may be the chance itself."""

    def read(self, text: str, at: At) -> Any:
        if not re.fullmatch(self.pattern, folded := fold(text), re.I):
            return super().read(text, at)
        amount = parse_integer(re.sub(r"[^-+ー\d]", "", folded.replace("ボーナス", "")))
        return -abs(amount) if re.search(DOWN, folded, re.I) else amount

    def write(self, value: Any, at: At) -> str:
        return f"{value:+d}%"


class Loss(Value):
    """`0/1D3`: what a success and a failure cost."""

    pattern = rf"\(?{FORMULA} ?/ ?{FORMULA}\)?"

    def read(self, text: str, at: At) -> Any:
        found = re.search(rf"{FORMULA} ?/ ?{FORMULA}", fold(text[:PHRASE_LIMIT]), re.I)
        if not found:
            return "" if is_none(text) else text
        if not re.fullmatch(rf"(?:{SAN_CHECK})?[ :(]*{re.escape(found[0])}[ )。]*", fold(text), re.I):
            at.keep(text)
        return found[0].replace(" ", "").upper()


class _Certain(Value):
    """A loss that no roll lessens."""

    pattern = FORMULA

    def read(self, text: str, at: At) -> Any:
        if "/" in (formula := fold(text).replace(" ", "").upper()):
            return formula
        return f"{formula}/{formula}"


class _Boxed(Value):
    def read(self, text: str, at: At) -> Any:
        return text[1:-1] if text[:1] + text[-1:] in ("[]", "「」") or text == '""' else unquote(text) or text


TO_ITEM = LinkTarget(s.Item, hint=Text("調査項目|項目", "item"))
TO_SCENE = LinkTarget(s.Scene, hint=Text("スポットシーン|シーン", "spot scene|scene"))
CATEGORY = Label("category", Text("情報カテゴリ|カテゴリ|カテゴリー", "Category"), _Boxed())


def _category(skills: SkillNames) -> Label:
    return replace(CATEGORY, pattern=rf"【(?!{known_skill(skills)}】)[^【】]+】|\[[^]]+\]")


def names(*targets: LinkTarget) -> str:
    """Quoted names with no other word among them, or one bare name, which must then be a part's whole name."""
    hint = f"(?:(?:the )?(?:{any_of([word for each in targets for word in spellings(each.hint)])}) ?:? ?)?"
    joined = rf"{hint}{QUOTED}(?: ?(?:と|、|,|・|and|および)? ?{hint}{QUOTED})*(?:の{hint})??"
    return rf'{joined}|[^「」『』“”"、,;/]{{1,40}}?'


_FOR = Text("対象", "For")
WHOM = Label(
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
_NAME = Label(
    "name",
    value=_Boxed(),
    pattern=rf'{_NAMED}|「」|""|(?<=:) ?{_PLAIN_NAME}|(?<=: ){_PLAIN_NAME}|{_PLAIN_NAME}(?={_PICKS_UP})',
)
_LASTS = Label(
    "lasts",
    value=Choice(
        {
            "next": Text("次|次回|次の1回", "next"),
            "phase": Text("フェイズ中|このフェイズ|このフェイズ中|調査フェイズ中", "this phase|the phase"),
            "scenario": Text("以後|以降|今後|シナリオ中", "later|all later|further|the scenario"),
        }
    ),
)

_QUALIFIERS = (
    Label("when.kind", Text("条件", "When")),
    Label("when.name", Text("条件の対象", "Condition on")),
    Label("words", Text("原文", "Words")),
)

_INVESTIGATED = rf"{QUOTED}(?: ?(?:と|、|,|and)? ?{QUOTED})*|(?!次|他|全|すべて)[^ 「『〈【]{{1,20}}?(?=へ?の(?:調査|判定))"
"""A name with no quotes counts only before の調査 or の判定."""
_ROLLS = r"(?:(?:あらゆる|すべての|全ての)?(?:調査判定|調査|(?:技能)?(?:判定|ロール)|技能))"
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
    rf"{{lasts}}[、は] ?{{whom}}[のはが]{_SCOPE}{_ROLLS}?{_CHANGES}",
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
    labels = (
        WHOM,
        _AMOUNT,
        _LASTS,
        Label("skill", value=SkillName(skills)),
        _category(skills),
        item,
        *_QUALIFIERS,
    )
    return PartFormat(s.Boost(), Text("補正", "Modifier"), labels, phrases=(_LASTING, _FOR_THE_PHASE))


_GET = r"を?(?:入手|獲得|取得|手に入れる|得る|得られる)(?:する|できる)?"
_STRONGER = r"(?:が|を|の)?(?:強化|弱体化)(?:される|する)?"
_GAINS = (
    rf"(?:[ 、,/:・]*(?:{HP}[にがを]? ?{{hp}}|(?:装甲|armou?r)[にがを]? ?{{armour}}"
    r"|(?:攻撃|命中|attacks?)(?:の成功率|率)?[にが]? ?{chance}|(?:ダメージ|damage)[にが]? ?\+{damage})(?:される|する|る)?)"
)
RISES = r"増加|上昇|増え|上が|増や"
FALLS = r"減少|低下|減[るりら]|下が"


class _Step(Number):
    """`+5`, `5増える`, `1点下がる`."""

    pattern = rf"[-+] ?\d{{1,3}}点?|\d{{1,3}}点?(?:{RISES}|{FALLS})る?"

    def read(self, text: str, at: At) -> Any:
        if not re.fullmatch(self.pattern, folded := fold(text)):
            return super().read(text, at)
        amount = int(re.sub(r"\D", "", folded))
        return -amount if re.search(f"-|{FALLS}", folded) else amount


def _strengthen(sheet: LinkTarget) -> PartFormat:
    foes = "(?:(?:すべての|全ての)?(?:敵npc|敵|エネミー))"
    phrase = Phrase(
        rf"{foes}(?:{_STRONGER}|の)? ?\(?{_GAINS}+\)?",
        rf"{foes}[がをの]?強化(?:される|する)?|(?:the )?enem(?:y|ies) (?:is|are) strengthened",
        rf"{foes}{_STRONGER} ?\({{sheet}}の{_GAINS}+\)",
        rf"{{sheet}}(?:{_STRONGER}|の| gains?| gets?) ?\(?{_GAINS}+\)?",
        r"{sheet}が ?{more} ?[体人匹]増(?:える|加する|加)",
        r"{more} more {sheet}",
        r"{sheet}[がを]強化(?:される|する)?|strengthen {sheet}",
    )
    weaker = Phrase(rf"(?:{foes}|{{sheet}})[がを]弱体化(?:される|する)?", sets={"way": "weaker"})
    labels = (
        Label("sheet", _FOR, Link(sheet), pattern=names(sheet)),
        Label("hp", value=_Step(specs(s.Strengthen)["hp"])),
        Label("armour", value=_Step(specs(s.Strengthen)["armour"])),
        Label("chance", value=_Amount(specs(s.Strengthen)["chance"])),
        Label("more", pattern=r"\d\d?"),
    )
    return PartFormat(
        s.Strengthen(), Text("強化", "Strengthen"), (*labels, *_QUALIFIERS), phrases=(phrase, weaker)
    )


def _effect(blank: Any, words: Text, labels: tuple[Label, ...], *wordings: str) -> PartFormat:
    """One that falls on somebody."""
    return PartFormat(blank, words, (WHOM, *labels, *_QUALIFIERS), phrases=(_on_whom(*wordings),))


_POINTS = r" ?(?:点|ポイント)?"
_HOW_MUCH = Label("formula", Text("量", "Amount"), always=True)
_HARMS = (
    _effect(
        s.Shock(),
        Text("成否によらない正気度喪失", "SAN that is lost either way"),
        (Label("loss", value=_Certain()),),
        rf"{SAN}[をが]? ?{{loss}} ?(?:点|ポイント)?{_LOSES}",
        rf"{{loss}} ?(?:点|ポイント)?の{SAN}を?{_LOSES}",
        rf"{SAN} ?(?:に? ?-|(?:喪失|減少) ?:?) ?{{loss}}点?",
        rf"loses? {{loss}} {SAN}",
    ),
    _effect(
        s.Shock(),
        Text("正気度ロール", "SAN check"),
        (Label("loss", Text("喪失", "Loss"), Loss(), always=True),),
        rf"[〈<《【]?{SAN_CHECK}[〉>》】]? ?:? ?{{loss}}(?: ?を行[うい]| ?が発生(?:する)?)?",
        rf"{{loss}} ?の?{SAN_CHECK}(?:を行[うい])?",
        r"(?=[^/]*/[^d]*d){loss}",
    ),
    _effect(
        s.Harm(bare=True),
        Text("HP減少", "HP lost"),
        (_HOW_MUCH,),
        rf"{HP}[にを]? ?- ?{{formula}}点?",
        rf"{HP}[をが] ?{{formula}}{_POINTS}{_LOSES}",
    ),
    _effect(
        s.Harm(),
        Text("ダメージ", "Damage"),
        (_HOW_MUCH,),
        r"{formula} ?(?:点|ポイント)?の?ダメージ(?:を受ける?|を負[うい])?",
        r"(?:ダメージ|damage) ?:? ?{formula}点?",
        r"(?:takes? )?{formula} ?(?:points? of )?damage",
    ),
    _effect(
        s.Drain(),
        Text("MP減少", "MP lost"),
        (_HOW_MUCH,),
        rf"{MP}[をが]? ?{{formula}}{_POINTS}(?:{_LOSES}|消費(?:する)?)",
        rf"{MP}[にを]? ?- ?{{formula}}点?",
        rf"{{formula}}{_POINTS}の?{MP}を{_LOSES}|loses? {{formula}} {MP}",
    ),
)
GAUGES = Choice(
    {
        "san": Text("正気度|SAN|SAN値|正気度ポイント", "SAN|sanity"),
        "hp": Text("HP|耐久力|耐久値", "HP|hit points"),
        "mp": Text("MP|マジック・ポイント|マジックポイント", "MP|magic points"),
    }
)
_BOONS = (
    _effect(
        s.Recover(),
        Text("回復", "Recovery"),
        (Label("gauge", value=GAUGES, always=True), _HOW_MUCH),
        rf"{{gauge}}[をが]? ?\+?{{formula}}{_POINTS}回復(?:する|できる|し)?",
        rf"{{formula}}{_POINTS}の?{{gauge}}[をが]?(?:回復(?:する|できる|し)?|獲得(?:する)?|得る)",
        rf"{{gauge}} ?(?:の?回復 ?:? ?\+?|に? ?\+) ?{{formula}}{_POINTS}",
        r"(?:recovers?|regains?|heals?) {formula} {gauge}",
    ),
    _effect(
        s.Gain(),
        Text("アイテム", "Object"),
        (_NAME,),
        rf"アイテム ?:?{{name}}(?:{_GET})?",
        rf"{{name}}{_GET}",
        r"(?:gains?|gets?|finds?|item|object) ?:? ?{name}",
    ),
    _effect(
        s.Afflict(),
        Text("状態", "Status"),
        (_NAME, _AMOUNT),
        r"(?:状態|status) ?:? ?{name}(?:になる|を受ける)?(?: ?\((?:判定に)?{amount}\))?",
        r"{name}状態になる(?: ?\((?:判定に)?{amount}\))?",
    ),
)


GROWS = r"(?:成長|獲得|得る)(?:する)?"


def _learn(skills: SkillNames) -> PartFormat:
    """A bare plus is a rise only for the edition's `lore`. On any other it is a modifier."""
    lore = any_of([each for each in skills.spellings if skills.canonical(each) in skills.lore])
    return _effect(
        s.Learn(),
        Text("技能の成長", "Skill gained"),
        (Label("skill", value=(skill := SkillName(skills)), pattern=skill.one), _HOW_MUCH),
        rf"{{skill}}(?:技能)?[がをに]? ?\+?{{formula}} ?(?:%|点|ポイント)?{GROWS}",
        rf"(?=\W?(?:{lore})(?:技能)?[^\w、]*[がをに+\d]|\W?(?:{lore})\W?技能){{skill}}(?:技能)?[がをに]? ?"
        rf"(?:\+ ?{{formula}} ?%?(?:する|される)?|\+?{{formula}} ?(?:%|点|ポイント)?(?:上昇|増加|上がる|増える)(?:する)?)",
    )


def consequences(skills: SkillNames, sheet: LinkTarget) -> tuple[PartFormat, ...]:
    return (*_HARMS, _learn(skills), _boost(skills), *_BOONS, _strengthen(sheet))


_SHOWN = r"(?:が|を)?(?:新たに)?(?:公開|開示|解放|開放|解禁|追加|出現)(?:する|される)?"
_A_SCENE = r"(?=.*(?:[「『]|シーン))"
_REVEALED = Phrase(
    rf"(?:新たな|新しい)?{{item}}の?{_SHOWN}",
    r"(?:新たに)?{item}[がをも](?:新たに)?(?:調査(?:可能|できる)|調べられる)(?:に|ように)?(?:なる)?",
    rf"(?=(?:調査項目)?{QUOTED}$){{item}}",
    r"(?:reveals?|unlocks?|opens?) {item}",
)
_UNLOCKED = Phrase(
    rf"{{scene}}の?{_SHOWN}",
    rf"{_A_SCENE}{{scene}}[をがへに]?(?:発生|選択|行け)(?:可能|できる|させられる|させることができる|る)(?:に|ように)?(?:なる)?",
    rf"(?=(?:スポットシーン|シーン)?{QUOTED}$){{scene}}",
    r"(?:reveals?|unlocks?|opens?) {scene}",
)
_FORCED = Phrase(
    rf"{_A_SCENE}{{scene}}[がをへに]?(?:強制的に|強制)?(?:発生|移行|開始)(?:する|させる)?(?:\(強制\))?",
    r"forces? {scene}",
    sets={"forced": True},
)
_ITEM = Label("item", Text("調査項目", "Item"), Link(TO_ITEM), pattern=names(TO_ITEM))
_SCENE = Label("scene", Text("シーン", "Scene"), Link(TO_SCENE), pattern=names(TO_SCENE))
OPENINGS = (
    PartFormat(s.Reveal(), Text("公開", "Reveal"), (_ITEM, *_QUALIFIERS), phrases=(_REVEALED,)),
    PartFormat(s.Unlock(), Text("解放", "Unlock"), (_SCENE, *_QUALIFIERS), phrases=(_UNLOCKED, _FORCED)),
)
NOTE = PartFormat(s.Note(), prose="text")


def modifier(skills: SkillNames) -> PartFormat:
    phrase = Phrase(
        rf"(?:{{slot}} ?[はがにの]? ?)?{_SCOPE}{_ROLLS}?{_CHANGES}",
        r"{amount} (?:to|on) (?:{skill}|{category})(?: for {slot})?",
        r"{amount} for {slot}",
        # As earlier releases wrote one out, with its reason for a name.
        rf'(?=(?:{QUOTED}|「」|"")$){{name}}',
    )
    labels = (
        Label("slot", _FOR, Whom()),
        _AMOUNT,
        Label("skill", value=SkillName(skills)),
        _category(skills),
        _NAME,
    )
    return PartFormat(s.Modifier(), Text("補正", "Modifier"), (*labels, *_QUALIFIERS), phrases=(phrase,))

"""The game's words in a scenario's text."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import per_record
from takumori.base.text import Text
from takumori.content.files import read_bilingual
from takumori.engine.book import ScenarioFile
from takumori.engine.edits import read, write
from takumori.games.cthulhufica.io.scenario_text.stat_blocks import FOES, ITEMS, SHEET, TRAIT, Held
from takumori.games.cthulhufica.session import plot
from takumori.games.cthulhufica.session import scenario as s
from takumori.games.cthulhufica.sheet.assets import Numbers
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.terms import TRAITS
from takumori.scenario.plot import PlotWarning
from takumori.scenario_text.book import HANDOUT_WORDS, NUMBERED
from takumori.scenario_text.context import At, Named, brief
from takumori.scenario_text.shared_phrases import CONDITION, HIDDEN, OPENED, SHOWN
from takumori.scenario_text.values import Flag, Link, Links, LinkTarget, Value, is_none, mentions
from takumori.scenario_text.vocabulary import Child, Label, PartFormat, Phrase, Vocabulary
from takumori.scenario_text.words import PHRASE_LIMIT, fold

_OPENED_BY = Text(
    "「{text}」で開示されるものとして、つなぎました。", "It is now among what “{text}” unlocks."
)
_LED_TO = Text(
    "「{name}」はほかの秘密で開示されるので、最初は非公開にしました。最初から見せるなら、名前のあとに（公開）と書きます。",
    "A secret unlocks “{name}”, so it is hidden at first. To show it from the start, write (shown) after its name.",
)
_NO_SKILL = Text(
    "「{name}」の判定が読み取れないので、〈{skill}〉{target}としました。",
    "No check was found for “{name}”, so it is {skill} against {target}.",
)
_NO_LIMIT = Text("サイクルリミットは{cycles}としました。", "The cycle limit was taken to be {cycles}.")
_GAINED = (
    r"[がをでにの]? ?(?:すべて|全て|両方)?(?:入手|獲得|取得|判明|開示|公開|解放|発生|成功|達成|クリア|調査|得る|得た|得て|知った)"
    r"(?:する|した|している|いる|される|された)?(?:時|とき|後|ら|場合)?[にでと]?(?:公開|開示|発生)?(?:する|される)?"
)
_VERB = re.compile(
    rf"(?:{_GAINED})$|^(?:after|when|once|by) | (?:is|are) (?:all )?(?:found|known|solved)$", re.I
)


class _Link(Link):
    def find(self, name: str, ordinal: int | None, around: str, at: At) -> str:
        """`運行日誌が公開される` names a part too."""
        try:
            return super().find(name, ordinal, around, at)
        except Error:
            if len(name) > PHRASE_LIMIT or (bare := _VERB.sub("", fold(name))) == fold(name):
                raise
            return super().find(bare, ordinal, bare, at)

    def _candidates(self, name: str, around: str, at: At) -> list[tuple[LinkTarget, Named]]:
        """An NPC and its sheet have one name, which means the NPC."""
        found = super()._candidates(name, around, at)
        return [(target, named) for target, named in found if target.kind is not Burster] or found


class _Links(Links):
    def __init__(self, *targets: LinkTarget) -> None:
        self.link = _Link(*targets)


def _to(kind: type, prefix: str, ja: str, en: str, hint: Text) -> LinkTarget:
    return LinkTarget(kind, f"{prefix}:", Text(ja, en), hint)


_QUEST_KEY = _to(s.Quest, "quest", "クエスト{name}", "quest {name}", Text("クエスト|秘密", "quest|secret"))
_PRIZE_KEY = _to(s.Prize, "prize", "プライズ{name}", "prize {name}", Text("プライズ|秘密", "prize|secret"))
_NPC_KEY = _to(
    s.Npc,
    "npc",
    "{name}の【居所】",
    "whereabouts of {name}",
    Text("居所|居場所|NPC", "whereabouts of|whereabouts|NPC"),
)
_TRIGGER_KEY = _to(
    s.Trigger,
    "trigger",
    "トリガーシーン{name}",
    "trigger scene {name}",
    Text("トリガーシーン|トリガーアタック|トリガー|シーン", "trigger scene|trigger|scene"),
)
_SIDES = (
    _to(
        s.Handout,
        "opening",
        "{name}のオープニング",
        "opening of {name}",
        Text("オープニングの秘密|オープニング|OP", "opening of|opening"),
    ),
    _to(
        s.Handout,
        "reverse",
        "{name}のRハンドアウト",
        "reverse of {name}",
        Text("リバースハンドアウト|Rハンドアウト|RHO", "reverse of|reverse handout|reverse"),
    ),
)
_KEYS = _Links(_QUEST_KEY, _PRIZE_KEY, _NPC_KEY, _TRIGGER_KEY, *_SIDES)
_SOURCE = _Link(_QUEST_KEY, _PRIZE_KEY, _TRIGGER_KEY, *_SIDES)


class _Condition(Flag):
    """`公開条件：「地下ホーム」の秘密` hides a part, and links it from the other end."""

    def read(self, text: str, at: At) -> Any:
        if is_none(text) or re.fullmatch(
            f"{SHOWN.hear[0]}|最初から|from the start|no|いいえ", fold(text), re.I
        ):
            return False
        if text in ("はい", "yes"):
            return True
        at.keep(at.pick("公開条件：", "Revealed by: ") + text)
        # Several may mean all of them, and a link from each would show it too soon.
        if len(named := [*mentions(text)]) == 1:
            try:
                at.ties.append(_SOURCE.find(*named[0], at.trial()))
            except Error as error:
                if named[0][0] != named[0][2].rstrip("。"):
                    at.warn(error.text)
            else:
                at.guess(_OPENED_BY(text=brief(named[0][0])))
        return True


class _Speciality(Value):
    pattern = r"[^〈〉<>《》【】()、,]+?"


def _checks(target: str, **sets: Any) -> tuple[Phrase, ...]:
    """`〈情報：噂話〉難易度8`, `知覚（目標値9）`, `難易度9の〈知覚〉`. Of alternatives, the first is taken."""
    word, number = r"(?:難易度|目標値|dc|target|difficulty|vs\.?|against)", f"{{{target}}}"
    skill = (
        r"(?:(?:探索|驚異)判定 ?)?[〈<《【]?{skill}(?: ?[:(] ?(?![\d ]|"
        + word
        + r"){speciality}\)?)?[〉>》】]?"
    )
    skill += r"(?: ?(?:による|での?|の)?(?:探索|驚異|秘密)?(?:判定|check))?"
    amount = rf"(?:による)?[ 、,/:ので(]*{word}? ?:? ?{number}(?:以上)?\)?(?:[ので](?:探索|驚異)?判定)?"
    others = r"(?: ?(?:[、,/(]|または|もしくは|あるいは|か|or(?![a-z]))|(?<=[\d〉>》]) ?(?=[〈<《])).+"
    return (
        Phrase(
            Text(f"〈{{skill}}：{{speciality}}〉{number}", f"<{{skill}}: {{speciality}}> {number}"), (), sets
        ),
        Phrase(Text(f"〈{{skill}}〉{number}", f"{{skill}} {number}"), (), sets),
        Phrase(hear=(rf"{word} ?:? ?{number}[ 、,/の]*{skill}",), sets=sets),
        Phrase(hear=(rf"(?!.*[〉>》\d].*[〈<《]){skill}{amount}",), sets=sets),
        Phrase(hear=(rf"{skill}{amount}{others}", rf"{skill}{others}?{amount}"), sets=sets, keep=True),
        Phrase(Text("〈{skill}〉", "{skill}"), (rf"(?!.*[〉>》\d].*[〈<《]){skill}",), sets),
        Phrase(hear=(skill + others,), sets=sets, keep=True),
    )


_TEXT = Label("text", Text("解説|概要|説明|内容|本文|公開情報|表", "Description|Text|Public"))
_SECRET = Label("secret", Text("秘密|秘匿情報|情報|裏|成功時", "Secret|Secrets|On a success"))
_UNLOCK_WORDS = Text(
    "開示|開示されるもの|解放|入手|獲得|取得|報酬|派生|派生クエスト|追加クエスト",
    "Unlocks|Unlock|Reveals|Leads to|Opens|Gives",
)
_UNLOCKS = (
    Label("unlocks", _UNLOCK_WORDS, _KEYS),
    Label("unlocks", Text("プライズ|入手プライズ|獲得プライズ", "Prize"), _Links(_PRIZE_KEY)),
)
_HIDING = Label(
    "hidden",
    Text("公開条件|開示条件|出現条件|解放条件|条件|前提", "Revealed by|Revealed when|Unlocked by|Requires"),
    _Condition(),
)
_MARKS = (
    HIDDEN,
    Phrase(hear=SHOWN.hear, sets={"hidden": False}),
    Phrase(hear=(f"(?=.*(?:{CONDITION})){{hidden}}",)),
)
_SPECIALITY = Label("speciality", value=_Speciality())
_TARGET = Text("難易度|目標値", "Target|Difficulty|DC")


def _also(ja: str, en: str, words: Text) -> Text:
    """A side of a handout has a word of its own, and shares the plain ones."""
    return Text(f"{ja}|{words.ja}", f"{en}|{words.en}")


_PURPOSE = Text("目的|使命", "Purpose|Goal")
_LINKAGE = Text("シナリオリンケージ|リンケージ|Sリンケージ", "Scenario linkage|Linkage")
_BODY = Text("本文|設定|内容|導入|解説|公開情報", "Text|Description|Public")
_HANDOUT = PartFormat(
    s.Handout(),
    HANDOUT_WORDS,
    (
        Label("text", _BODY),
        Label("purpose", _PURPOSE),
        Label("linkage", _LINKAGE, sign=True),
        Label(
            "opening.text",
            Text("オープニング|OP|オープニングシーン|導入シーン|描写", "Opening|Opening scene"),
        ),
        Label("opening.secret", Text("秘密|オープニングの秘密", "Secret|Opening secret")),
        Label("opening.unlocks", _also("オープニングの開示", "The opening unlocks", _UNLOCK_WORDS), _KEYS),
        Label(
            "reverse.text",
            _also(
                "Rハンドアウト|リバースハンドアウト|RHO|リバース|裏ハンドアウト|裏|裏面|裏HO|秘匿|秘匿HO|秘匿ハンドアウト",
                "Reverse handout|Reverse",
                _BODY,
            ),
        ),
        Label("reverse.purpose", _also("真の【目的】", "True purpose|True goal", _PURPOSE)),
        Label(
            "reverse.linkage",
            _also("真のシナリオリンケージ|真のリンケージ", "True scenario linkage|True linkage", _LINKAGE),
        ),
        Label("reverse.scene", Text("ハンドアウトシーン|回想|回想シーン", "Handout scene|Flashback")),
        Label("reverse.unlocks", _also("Rハンドアウトの開示", "The reverse unlocks", _UNLOCK_WORDS), _KEYS),
    ),
    prose="text",
    closed="reverse.text",
    opens=NUMBERED,
    kept=("picture",),
)
_NO_CHECK = (
    Phrase(hear=("(?:判定)?(?:なし|無し|不要)|自動(?:成功)?",), sets={"method": "判定なし"}),
    Phrase(hear=("none|no check|automatic",), sets={"method": "No check"}),
)


@per_record
def _leading_to(scenario: s.Scenario) -> Mapping[s.Key, s.Key]:
    """For each quest that a secret is said to open, by a label or in its words, that secret."""
    quests = {each.name: each.key for each in scenario.quests}
    sides = [s.key(kind, each.id) for each in scenario.handouts for kind in ("opening", "reverse")]
    secrets = [(each.key, each.secret) for each in scenario.pieces() if isinstance(each, s.Quest | s.Prize)]
    told = ((quests.get(name), own) for own, secret in secrets for name in OPENED.findall(secret))
    keys = (*sides, *(each.key for each in scenario.pieces()))
    linked = ((each, own) for own in keys for each in scenario.unlocks(own))
    return {each: own for each, own in (*told, *linked) if each and each != own}


def _finish_quest(quest: s.Quest, at: At) -> s.Quest:
    if not at.given & {"skill", "method"}:
        at.guess(_NO_SKILL(name=quest.title, skill=TRAITS[quest.skill], target=quest.target))
    if "hidden" not in at.given:
        at.ties.append(at.line)
    return quest


def _finish(scenario: s.Scenario, at: At) -> s.Scenario:
    if scenario.quests and "cycles" not in at.given:
        at.guess(_NO_LIMIT(cycles=scenario.cycles))
    return scenario


_QUEST = PartFormat(
    s.Quest(),
    Text("クエスト", "Quest|Quests"),
    (
        _TEXT,
        Label(
            "skill",
            Text("判定|探索判定|秘密判定|指定技能|判定技能|使用技能|技能", "Check|Skill|Roll"),
            TRAIT,
            (*_checks("target"), *_NO_CHECK),
            sign=True,
        ),
        _SPECIALITY,
        Label("target", _TARGET),
        Label("method", Text("開示方法|方法", "Opened by|Method")),
        _SECRET,
        *_UNLOCKS,
        Label("unlocks", Text("居所", "Whereabouts"), _Links(_NPC_KEY)),
        _HIDING,
    ),
    phrases=(*_MARKS, *(Phrase(hear=each.hear) for each in _checks("target") if not each.keep)),
    closed="secret",
    checks="skill",
    implied=lambda quest, scenario: ["hidden"] * (not quest.hidden and quest.key in _leading_to(scenario)),
    finish=_finish_quest,
)
_PRIZE = PartFormat(
    s.Prize(),
    Text("プライズ", "Prizes|Prize"),
    (_TEXT, _SECRET, Label("numbers", Text("効果", "Effect"), Held(Numbers)), _UNLOCKS[0]),
)
_NPC = PartFormat(
    s.Npc(),
    Text("NPC", "NPCs|NPC"),
    (
        _TEXT,
        Label("secret", Text("居所|居場所|所在", "Whereabouts|Location"), sign=True),
        Label(
            "sheets",
            Text("シート|戦闘データ|データ|ステータス", "Sheets|Sheet|Stats|Stat block"),
            Links(LinkTarget(Burster)),
            gathers=True,
        ),
        Label("foes", Text("簡易戦闘データ", "Quick fighters"), FOES),
        _HIDING,
    ),
    phrases=(
        Phrase(
            Text("居所はクエストのみ", "by quest only"),
            ("(?:居所は)?クエスト(?:でのみ|のみ|限定)",),
            {"by_quest": True},
        ),
        *_MARKS,
    ),
)
_WHEN = (
    Phrase(
        Text("第{cycle}サイクル開始時", "at the start of cycle {cycle}"),
        (
            r"(?:第? ?{cycle} ?サイクル目?|サイクル ?{cycle}) ?(?:の?(?:開始|冒頭|最初|頭)時?)?に?(?:発生(?:する)?)?",
            r"(?:(?:at )?(?:the )?start of )?cycle {cycle}",
        ),
    ),
    Phrase(
        hear=(
            rf"(?!.*(?:または|もしくは|あるいは|いずれか|どちらか| or )){{after}}(?:の【?秘密】?)?{_GAINED}",
            r"(?!.*(?:または|もしくは|あるいは)){after}の【?秘密】?",
            r"(?!.* or )(?:when |after |once )?{after} (?:is|are) (?:all |both )?(?:found|known|solved)",
        )
    ),
)
_TRIGGER = PartFormat(
    s.Trigger(),
    Text("トリガーシーン|トリガー|トリガーアタック", "Trigger scenes|Trigger scene|Triggers|Trigger"),
    (
        Label("text", Text("描写|内容|解説|本文|概要", "Description|Text")),
        Label("condition", Text("条件|発生条件|タイミング", "Condition|When"), phrases=_WHEN),
        Label("cycle", Text("サイクル", "Cycle")),
        Label("after", Text("前提", "After"), _KEYS),
        Label(
            "attack",
            Text("トリガーアタック|驚異判定", "Trigger attack|Attack"),
            phrases=_checks("own_target", attack=True),
            sign=True,
        ),
        Label(
            "attack", Text("判定|指定技能|技能", "Check|Skill"), phrases=_checks("own_target", attack=True)
        ),
        Label("skill", Text("驚異判定の技能", "Attack skill"), TRAIT),
        _SPECIALITY,
        Label("own_target", _TARGET),
        Label(
            "won", Text("有利な結末|有利|成功|成功時", "Favourable end|Favorable end|Success|On a success")
        ),
        *_UNLOCKS,
        Label(
            "lost",
            Text("不利な結末|不利|失敗|失敗時", "Unfavourable end|Unfavorable end|Failure|On a failure"),
        ),
        Label(
            "setbacks",
            _also("不利な結末の開示|失敗時の開示", "Setbacks", _UNLOCK_WORDS),
            _KEYS,
            follows="lost",
        ),
    ),
    phrases=(Phrase(hear=_WHEN[0].hear),),
)
_FOUGHT = _Links(
    LinkTarget(s.Npc, "npc:", hint=Text("NPC", "NPC")),
    _to(Burster, "sheet", "エネミー{name}", "sheet {name}", Text("エネミー|シート", "enemy|sheet")),
)
_CLIMAX = PartFormat(
    s.Climax(),
    Text(
        "クライマックス|クライマックスシーン|クライマックスパート|クライマックスフェイズ|クライマックス戦闘",
        "Climax|Climax scene",
    ),
    (
        Label("text", Text("描写|内容|解説|本文|概要", "Description|Text")),
        Label(
            "npcs",
            Text("敵|エネミー|ボス|戦う相手|敵NPC|登場エネミー", "Enemies|Enemy|Foes|Boss"),
            _FOUGHT,
            gathers=True,
        ),
    ),
)
_SCENARIO = PartFormat(
    s.Scenario(),
    labels=(
        Label(
            "cycles",
            Text("サイクルリミット|リミット|サイクル数|サイクル", "Cycle limit|Cycles|Limit"),
            sign=True,
            always=True,
        ),
        Label("intro", Text("トレーラー|今回予告|予告|シナリオトレーラー", "Trailer|Teaser")),
        Label("goods", Text("購入品|売り物|販売品|購入可能アイテム|ショップ", "Goods|For sale|Shop"), ITEMS),
    ),
    children=(
        Child("handouts", _HANDOUT),
        Child("quests", _QUEST),
        Child("prizes", _PRIZE),
        Child("npcs", _NPC),
        Child("triggers", _TRIGGER),
        Child("climax", _CLIMAX),
    ),
    phrases=(Phrase(hear=("全?{cycles} ?(?:サイクル|cycles?)", "(?:サイクル)?リミット ?:? ?{cycles}")),),
    finish=_finish,
)


def _tied(file: ScenarioFile, at: At) -> ScenarioFile:
    """A part joins the list of what unlocks it. A tie is that key, or the line of a quest that says nothing of it."""
    leading, pieces = _leading_to(file.mechanics), {each.id: each for each in file.mechanics.pieces()}
    for part_id, other in at.ties:
        own = pieces[part_id].key
        if isinstance(other, int):
            at.line = other
            if not (other := leading.get(own)):
                continue
            at.guess(_LED_TO(name=pieces[part_id].title))
            file = write(file, ("mechanics", "quests", part_id, "hidden"), True)
        kind, other_id = s.kind_of(other), s.id_of(other)
        place = ("handouts", other_id, kind) if kind in ("opening", "reverse") else (f"{kind}s", other_id)
        path = ("mechanics", *place, "unlocks")
        file = write(file, path, tuple(dict.fromkeys((*read(file, path), own))))
    return file


def _warnings(file: ScenarioFile) -> Iterator[PlotWarning]:
    yield from plot.warnings(file.mechanics, len(file.mechanics.handouts))
    yield from plot.uncast(file.mechanics, file.sheets)


_TEMPLATE = read_bilingual(Path(__file__).with_name("template.toml"), Text)
_TERMS = (
    *["サイクルリミット|cycle limit"] * 2,
    "クエスト|quests?",
    "プライズ|prizes?|居所|whereabouts|秘密|secret",  # シノビガミ and インセイン have all of these.
    "トリガーシーン|trigger scenes?",
    "トリガーアタック|驚異判定|trigger attack",
    "シナリオリンケージ|scenario linkage",
    "rハンドアウト|リバースハンドアウト|reverse handout",
    "(?<=【)解説",  # Without its brackets, it is the word that other games' scenarios have for the GM's notes.
    "(?<=【)目的",
)
VOCABULARY = Vocabulary(SHEET, _TEMPLATE, _SCENARIO, _tied, _warnings, terms=_TERMS)

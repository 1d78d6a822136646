"""The game's words in a scenario's text."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.content.files import read_bilingual
from takumori.engine.book import ScenarioFile
from takumori.engine.edits import read, write
from takumori.games.cthulhufica.io.scenario_text.belongings import ITEMS, Held, abridged_held, finish_prize
from takumori.games.cthulhufica.io.scenario_text.stat_blocks import FOES, SHEET, TRAIT
from takumori.games.cthulhufica.session import plot
from takumori.games.cthulhufica.session import scenario as s
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.terms import TRAITS
from takumori.scenario.plot import PlotWarning
from takumori.scenario_text.book import HANDOUT_WORDS, NUMBERED
from takumori.scenario_text.context import At, Unsaid, brief
from takumori.scenario_text.hiding import CONDITION, HIDDEN, OPENED, SHOWN
from takumori.scenario_text.values import Flag, Link, Links, LinkTarget, is_none, mentions
from takumori.scenario_text.vocabulary import Label, PartFormat, Phrase, Vocabulary
from takumori.scenario_text.worded_entries import REVIEWED
from takumori.scenario_text.words import PHRASE_LIMIT, fold

_OPENED_BY = Text(
    "「{text}」で開示されるものとして、つなぎました。", "It is now among what “{text}” unlocks."
)
_LED_TO = Text(
    "「{name}」はほかの秘密で開示されるので、最初は非公開にしました。最初から見せるなら、名前のあとに（公開）と書きます。",
    "A secret unlocks “{name}”, so it is hidden at first. To show it from the start, write (shown) after its name.",
)
_NO_SKILL = Text(
    "「{name}」の判定が読めないので、〈{skill}〉{target}としました。",
    "No check was found for “{name}”, so it is {skill} against {target}.",
)
_NO_LIMIT = Text("サイクルリミットは{cycles}としました。", "The cycle limit was taken to be {cycles}.")
_GAINED = (
    r"[がをでにの]? ?(?:すべて|全て|両方)?(?:入手|獲得|取得|判明|開示|公開|解放|発生|成功|達成|クリア|調査|得る|得た|得て|知った)"
    r"(?:する|した|している|いる|される|された)?(?:時|とき|後|ら|場合)?[にでと]?(?:公開|開示|発生)?(?:する|される)?"
)
_FROM_THE_START = re.compile(f"{SHOWN.wordings[0]}|最初から|from the start|no|いいえ", re.I)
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


_QUEST_KEY = LinkTarget(s.Quest, "quest:", Text("クエスト|秘密", "quest|secret"))
_PRIZE_KEY = LinkTarget(s.Prize, "prize:", Text("プライズ|秘密", "prize|secret"))
_NPC_KEY = LinkTarget(s.Npc, "npc:", Text("居所|居場所|NPC", "whereabouts of|whereabouts|NPC"))
_TRIGGER_KEY = LinkTarget(
    s.Trigger,
    "trigger:",
    Text("トリガーシーン|トリガーアタック|トリガー|シーン", "trigger scene|trigger|scene"),
)
_SIDES = (
    LinkTarget(s.Handout, "opening:", Text("オープニング|オープニングの秘密|OP", "opening of|opening")),
    LinkTarget(
        s.Handout,
        "reverse:",
        Text("Rハンドアウト|リバースハンドアウト|RHO", "reverse of|reverse handout|reverse"),
    ),
)
_KEYS = Links(_Link(_QUEST_KEY, _PRIZE_KEY, _NPC_KEY, _TRIGGER_KEY, *_SIDES))
_SOURCE = _Link(_QUEST_KEY, _PRIZE_KEY, _TRIGGER_KEY, *_SIDES)


class _Condition(Flag):
    """`公開条件：「地下ホーム」の秘密` hides a part, and links it from the other end."""

    def read(self, text: str, at: At) -> Any:
        if is_none(text) or _FROM_THE_START.fullmatch(fold(text)):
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


def _checks(target: str, **sets: Any) -> tuple[Phrase, ...]:
    """`〈情報：噂話〉難易度8`, `知覚（目標値9）`, `難易度9の〈知覚〉`. Of alternatives, the first is taken."""
    word, number = r"(?:難易度|目標値|dc|target|difficulty|vs\.?|against)", f"{{{target}}}"
    speciality = rf"(?: ?[:(] ?(?![\d ]|{word}){{speciality}}\)?)?"
    skill = rf"(?:(?:探索|驚異)判定 ?)?[〈<《【]?{{skill}}{speciality}[〉>》】]?"
    skill += r"(?: ?(?:による|での?|の)?(?:探索|驚異|秘密)?(?:判定|check))?"
    amount = rf"(?:による)?[ 、,/:ので(]*{word}? ?:? ?{number}(?:以上)?\)?(?:[ので](?:探索|驚異)?判定)?"
    others = r"(?: ?(?:[、,/(]|または|もしくは|あるいは|か|or(?![a-z]))|(?<=[\d〉>》]) ?(?=[〈<《])).+"
    only = r"(?!.*[〉>》\d].*[〈<《])"
    return (
        Phrase(rf"{word} ?:? ?{number}[ 、,/の]*{skill}", only + skill + amount, sets=sets),
        Phrase(skill + amount + others, rf"{skill}{others}?{amount}", sets=sets, keep=True),
        Phrase(only + skill, sets=sets),
        Phrase(skill + others, sets=sets, keep=True),
    )


_TEXT = Label("text", Text("解説|概要|説明|内容|本文|公開情報|表", "Description|Text|Public"))
_SCENE_TEXT = Label("text", Text("描写|内容|解説|本文|概要", "Description|Text"))
_SECRET = Label("secret", Text("秘密|秘匿情報|情報|裏|成功時", "Secret|Secrets|On a success"))
_UNLOCK_WORDS = Text(
    "開示|開示されるもの|解放|入手|獲得|取得|報酬|派生|派生クエスト|追加クエスト",
    "Unlocks|Unlock|Reveals|Leads to|Opens|Gives",
)
_UNLOCKS = (
    Label("unlocks", _UNLOCK_WORDS, _KEYS),
    Label("unlocks", Text("プライズ|入手プライズ|獲得プライズ", "Prize"), Links(_Link(_PRIZE_KEY))),
)
_HIDING = Label(
    "hidden",
    Text("公開条件|開示条件|出現条件|解放条件|条件|前提", "Revealed by|Revealed when|Unlocked by|Requires"),
    _Condition(),
)
_MARKS = (HIDDEN, SHOWN, Phrase(f"(?=.*(?:{CONDITION})){{hidden}}"))
_SPECIALITY = Label("speciality", pattern=r"[^〈〉<>《》【】()、,]+?")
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
    Phrase("(?:判定)?(?:なし|無し|不要)|自動(?:成功)?", sets={"method": "判定なし"}),
    Phrase("none|no check|automatic", sets={"method": "No check"}),
)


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
            always=True,
        ),
        _SPECIALITY,
        Label("target", _TARGET, always=True),
        Label("method", Text("開示方法|方法", "Opened by|Method")),
        _SECRET,
        *_UNLOCKS,
        Label("unlocks", Text("居所", "Whereabouts"), Links(_Link(_NPC_KEY))),
        _HIDING,
    ),
    phrases=(*_MARKS, *(each for each in _checks("target") if not each.keep)),
    closed="secret",
    checks="skill",
    finish=_finish_quest,
)
_PRIZE = PartFormat(
    s.Prize(),
    Text("プライズ", "Prizes|Prize"),
    (_TEXT, _SECRET, Label("clauses", Text("効果", "Effect"), Held()), _UNLOCKS[0], REVIEWED),
    finish=finish_prize,
    abridged=abridged_held,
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
            Links(Link(LinkTarget(Burster))),
            gathers=True,
        ),
        Label("foes", Text("簡易戦闘データ", "Quick fighters"), FOES),
        _HIDING,
    ),
    phrases=(
        Phrase("(?:居所は)?クエスト(?:でのみ|のみ|限定)", "by quest only", sets={"by_quest": True}),
        *_MARKS,
    ),
)
_WHEN = (
    Phrase(
        r"(?:第? ?{cycle} ?サイクル目?|サイクル ?{cycle}) ?(?:の?(?:開始|冒頭|最初|頭)時?)?に?(?:発生(?:する)?)?",
        r"(?:(?:at )?(?:the )?start of )?cycle {cycle}",
    ),
    Phrase(
        rf"(?!.*(?:または|もしくは|あるいは|いずれか|どちらか| or )){{after}}(?:の【?秘密】?)?{_GAINED}",
        r"(?!.*(?:または|もしくは|あるいは)){after}の【?秘密】?",
        r"(?!.* or )(?:when |after |once )?{after} (?:is|are) (?:all |both )?(?:found|known|solved)",
    ),
)
_ATTACKS = _checks("own_target", attack=True)
_TRIGGER = PartFormat(
    s.Trigger(),
    Text("トリガーシーン|トリガー|トリガーアタック", "Trigger scenes|Trigger scene|Triggers|Trigger"),
    (
        _SCENE_TEXT,
        Label("condition", Text("条件|発生条件|タイミング", "Condition|When"), phrases=_WHEN),
        Label("cycle", Text("サイクル", "Cycle")),
        Label("after", Text("前提", "After"), _KEYS),
        Label(
            "attack", Text("トリガーアタック|驚異判定", "Trigger attack|Attack"), phrases=_ATTACKS, sign=True
        ),
        Label("attack", Text("判定|指定技能|技能", "Check|Skill"), phrases=_ATTACKS),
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
    phrases=_WHEN[:1],
)
_FOUGHT = _Link(
    LinkTarget(s.Npc, "npc:", Text("NPC", "NPC")),
    LinkTarget(Burster, "sheet:", Text("エネミー|シート", "enemy|sheet"), spare=True),
)
_CLIMAX = PartFormat(
    s.Climax(),
    Text(
        "クライマックス|クライマックスシーン|クライマックスパート|クライマックスフェイズ|クライマックス戦闘",
        "Climax|Climax scene",
    ),
    (
        _SCENE_TEXT,
        Label(
            "npcs",
            Text("敵|エネミー|ボス|戦う相手|敵NPC|登場エネミー", "Enemies|Enemy|Foes|Boss"),
            Links(_FOUGHT),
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
    children={
        "handouts": _HANDOUT,
        "quests": _QUEST,
        "prizes": _PRIZE,
        "npcs": _NPC,
        "triggers": _TRIGGER,
        "climax": _CLIMAX,
    },
    phrases=(Phrase("全?{cycles} ?(?:サイクル|cycles?)", "(?:サイクル)?リミット ?:? ?{cycles}"),),
    finish=_finish,
)


def _tied(file: ScenarioFile, at: At) -> ScenarioFile:
    """A part joins the list of what unlocks it. A tie is that key, unless a quest says nothing of it."""
    leading, pieces = _leading_to(file.mechanics), {each.id: each for each in file.mechanics.pieces()}
    for part_id, other in at.ties:
        own = pieces[part_id].key
        if isinstance(other, Unsaid):
            if own not in leading:
                continue
            at.guess(_LED_TO(name=pieces[part_id].title), other.line)
            other = leading[own]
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

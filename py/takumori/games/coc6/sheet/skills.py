"""The names that can be rolled (I17, I21), and the many ways in which people spell them."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from takumori.base.text import Catalog, Param, Text, name_all, name_text
from takumori.systems.investigation.skills import folded, unbracketed

Group: TypeAlias = Literal["search", "talk", "action", "lore", "combat", "own"]

GROUPS: dict[Group, Text] = {
    "search": Text("探索技能", "Search"),
    "talk": Text("交渉技能", "Talk"),
    "action": Text("行動技能", "Action"),
    "lore": Text("知識技能", "Knowledge"),
    "combat": Text("戦闘技能", "Combat"),
    "own": Text("独自の技能", "Own skills"),
}
CHARACTERISTICS = {
    "STR": "strength",
    "CON": "constitution",
    "POW": "power",
    "DEX": "dexterity",
    "APP": "appearance",
    "SIZ": "size",
    "INT": "intelligence",
    "EDU": "education",
}
IDEA, LUCK, KNOW = "アイデア", "幸運", "知識"
DODGE, OWN_LANGUAGE, MYTHOS, FIST, KICK = "回避", "母国語", "クトゥルフ神話", "こぶし（パンチ）", "キック"
OTHER_LANGUAGE = "他の言語"
"""It has no slot in キャラクター保管所's arrays."""
PSYCHOANALYSIS = "精神分析"
HEALING_SKILLS = ("応急手当", "医学")

# In the order of キャラクター保管所's arrays, which its importer relies on. 回避 and 母国語 come from DEX and EDU.
_TABLE: dict[Group, tuple[tuple[str, str, int], ...]] = {
    "combat": (
        (DODGE, "Dodge", 0),
        (KICK, "Kick", 25),
        ("組み付き", "Grapple", 25),
        (FIST, "Fist/Punch", 50),
        ("頭突き", "Head Butt", 10),
        ("投擲", "Throw", 25),
        ("マーシャルアーツ", "Martial Arts", 1),
        ("拳銃", "Handgun", 20),
        ("サブマシンガン", "Submachine Gun", 15),
        ("ショットガン", "Shotgun", 30),
        ("マシンガン", "Machine Gun", 15),
        ("ライフル", "Rifle", 25),
    ),
    "search": (
        ("応急手当", "First Aid", 30),
        ("鍵開け", "Locksmith", 1),
        ("隠す", "Conceal", 15),
        ("隠れる", "Hide", 10),
        ("聞き耳", "Listen", 25),
        ("忍び歩き", "Sneak", 10),
        ("写真術", "Photography", 10),
        ("精神分析", "Psychoanalysis", 1),
        ("追跡", "Track", 10),
        ("登攀", "Climb", 40),
        ("図書館", "Library Use", 25),
        ("目星", "Spot Hidden", 25),
    ),
    "action": (
        ("運転", "Drive", 20),
        ("機械修理", "Mechanical Repair", 20),
        ("重機械操作", "Operate Heavy Machinery", 1),
        ("乗馬", "Ride", 5),
        ("水泳", "Swim", 25),
        ("製作", "Craft", 5),
        ("操縦", "Pilot", 1),
        ("跳躍", "Jump", 25),
        ("電気修理", "Electrical Repair", 10),
        ("ナビゲート", "Navigate", 10),
        ("変装", "Disguise", 1),
    ),
    "talk": (
        ("言いくるめ", "Fast Talk", 5),
        ("信用", "Credit Rating", 15),
        ("説得", "Persuade", 15),
        ("値切り", "Bargain", 5),
        (OWN_LANGUAGE, "Own Language", 0),
        (OTHER_LANGUAGE, "Other Language", 1),
    ),
    "lore": (
        ("医学", "Medicine", 5),
        ("オカルト", "Occult", 5),
        ("化学", "Chemistry", 1),
        (MYTHOS, "Cthulhu Mythos", 0),
        ("芸術", "Art", 5),
        ("経理", "Accounting", 10),
        ("考古学", "Archaeology", 1),
        ("コンピューター", "Computer Use", 1),
        ("心理学", "Psychology", 5),
        ("人類学", "Anthropology", 1),
        ("生物学", "Biology", 1),
        ("地質学", "Geology", 1),
        ("電子工学", "Electronics", 1),
        ("天文学", "Astronomy", 1),
        ("博物学", "Natural History", 10),
        ("物理学", "Physics", 1),
        ("法律", "Law", 5),
        ("薬学", "Pharmacy", 1),
        ("歴史", "History", 20),
    ),
}
_SPELLINGS = {
    FIST: ("こぶし", "パンチ", "こぶし/パンチ", "こぶし・パンチ", "拳", "拳(パンチ)", "fist", "punch"),
    "組み付き": ("組みつき", "組付き", "組付"),
    "頭突き": ("頭突",),
    "投擲": ("投てき",),
    "マーシャルアーツ": ("MA",),
    "応急手当": ("応急手当て",),
    "鍵開け": ("鍵あけ",),
    "聞き耳": ("聞耳",),
    "登攀": ("登はん",),
    "製作": ("制作",),
    OTHER_LANGUAGE: ("ほかの言語", "その他の言語", "外国語", "言語"),
    "コンピューター": ("コンピュータ",),
    MYTHOS: ("クトゥルフ神話技能", "神話技能"),
    IDEA: ("アイディア", "IDE"),
}
_ADJUSTED = re.compile(r"(.+)([-+/×])([1-9][0-9]{0,2})")
_SPECIALITY = re.compile(r"(.+?)\s*(?:\((.*)\)|:(.*))")
_MULTIPLE = re.compile(rf"({'|'.join(CHARACTERISTICS)})[*×x]([1-9][0-9]?)", re.IGNORECASE)


class T(Catalog, prefix="coc6.skills"):
    speciality = Text("{skill}（{name}）", "{skill} ({name})")
    adjusted = Text("{skill}{by}", "{skill}{by}")


class BaseSkill(NamedTuple):
    label: Text
    group: Group
    base: int


BASE_SKILLS = {
    ja: BaseSkill(name_text(f"coc6.skill.{en}", Text(ja, en)), group, base)
    for group, rows in _TABLE.items()
    for ja, en, base in rows
}
DERIVED_ROLLS = name_all(
    "coc6.roll", {IDEA: Text(IDEA, "Idea"), LUCK: Text(LUCK, "Luck"), KNOW: Text(KNOW, "Know")}
)
_LABELS = DERIVED_ROLLS | {name: skill.label for name, skill in BASE_SKILLS.items()}


SPELLINGS = {
    spelling: name
    for name, label in _LABELS.items()
    for spelling in (name, label.en, *_SPELLINGS.get(name, ()))
}
_KNOWN = {folded(spelling): name for spelling, name in SPELLINGS.items()}


@lru_cache(maxsize=2048)
def canonical(name: str) -> str:
    """The one spelling under which a sheet keeps a name: `目星`, `芸術（俳句）`, `POW×5`, or a user's own."""
    name = unbracketed(name)
    if known := _KNOWN.get(folded(name)):
        return known
    if multiple := _MULTIPLE.fullmatch(folded(name)):
        return f"{multiple[1].upper()}×{multiple[2]}"
    found = _SPECIALITY.fullmatch(name.translate(str.maketrans("（）：", "():")))
    if found and (stem := _KNOWN.get(folded(found[1]))) in BASE_SKILLS:
        speciality = (found[2] or found[3] or "").strip()
        return f"{stem}（{speciality}）" if speciality else str(stem)
    return name


def stem_of(name: str) -> str:
    """The base skill of a canonical name, or a blank for a user's own."""
    stem = name if name in BASE_SKILLS else name.partition("（")[0]
    return stem if stem in BASE_SKILLS else ""


def group_of(name: str) -> Group:
    return BASE_SKILLS[stem].group if (stem := stem_of(name)) else "own"


@lru_cache(maxsize=512)
def unadjusted(name: str) -> str:
    """`目星` of `目星/2`. `POW×5` is a roll of its own."""
    found = _ADJUSTED.fullmatch(name)
    return found[1] if found and found[1].upper() not in CHARACTERISTICS else name


def skill_label(name: str) -> Param:
    if (skill := unadjusted(name)) != name and (skill in _LABELS or stem_of(skill)):
        return T.adjusted(skill=skill_label(skill), by=name.removeprefix(skill))
    if name in _LABELS or not (stem := stem_of(name)):
        return _LABELS.get(name, name)
    return T.speciality(skill=_LABELS[stem], name=name[len(stem) + 1 : -1])


def matches(name: str, typed: str) -> bool:
    """Whether a search for `typed` finds a skill, in either language and any spelling."""
    stem = stem_of(name) or name
    words = (
        name,
        _LABELS[stem].en if stem in _LABELS else "",
        _READINGS.get(stem, ""),
        *_SPELLINGS.get(stem, ()),
    )
    return any(_kana(typed) in _kana(word) for word in words)


def _kana(text: str) -> str:
    return folded(text).translate(_TO_HIRAGANA)


_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
# So that a search finds a skill before the keyboard has turned kana into kanji.
_READINGS = dict(
    pair.split(":")
    for pair in """
    回避:かいひ 組み付き:くみつき 頭突き:ずつき 投擲:とうてき 拳銃:けんじゅう 応急手当:おうきゅうてあて 鍵開け:かぎあけ
    隠す:かくす 隠れる:かくれる 聞き耳:ききみみ 忍び歩き:しのびあるき 写真術:しゃしんじゅつ 精神分析:せいしんぶんせき
    追跡:ついせき 登攀:とうはん 図書館:としょかん 目星:めぼし 運転:うんてん 機械修理:きかいしゅうり 乗馬:じょうば
    重機械操作:じゅうきかいそうさ 水泳:すいえい 製作:せいさく 操縦:そうじゅう 跳躍:ちょうやく 電気修理:でんきしゅうり
    変装:へんそう 言いくるめ:いいくるめ 信用:しんよう 説得:せっとく 値切り:ねぎり 母国語:ぼこくご 他の言語:ほかのげんご
    医学:いがく 化学:かがく クトゥルフ神話:くとぅるふしんわ 芸術:げいじゅつ 経理:けいり 考古学:こうこがく 心理学:しんりがく
    人類学:じんるいがく 生物学:せいぶつがく 地質学:ちしつがく 電子工学:でんしこうがく 天文学:てんもんがく
    博物学:はくぶつがく 物理学:ぶつりがく 法律:ほうりつ 薬学:やくがく 歴史:れきし 幸運:こううん 知識:ちしき
    """.split()  # noqa: SIM905
)

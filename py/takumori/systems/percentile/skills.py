"""The names that can be rolled, and the many ways in which people spell them."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from takumori.base.text import Catalog, Param, Text, name_all, name_text
from takumori.systems.investigation.skills import SkillNames, folded, unbracketed

SkillGroup: TypeAlias = Literal["search", "talk", "action", "lore", "combat", "own"]

GROUPS: dict[SkillGroup, Text] = {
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
DODGE, OWN_LANGUAGE = "回避", "母国語"
FIRST_AID, MEDICINE = HEALING_SKILLS = ("応急手当", "医学")
DERIVED_ROLLS = name_all(
    "coc6.roll", {IDEA: Text(IDEA, "Idea"), LUCK: Text(LUCK, "Luck"), KNOW: Text(KNOW, "Know")}
)

_SPELLINGS = {
    "投擲": ("投てき",),
    "応急手当": ("応急手当て",),
    "鍵開け": ("鍵あけ",),
    "聞き耳": ("聞耳",),
    "登攀": ("登はん",),
    "コンピューター": ("コンピュータ",),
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
    group: SkillGroup
    base: int


class SkillTable(SkillNames):
    """An edition's skills."""

    def __init__(
        self,
        prefix: str,
        rows: Mapping[SkillGroup, tuple[tuple[str, str, int], ...]],
        *,
        spellings: Mapping[str, tuple[str, ...]],
        mythos: str,
        other_language: str,
        specialised: tuple[str, ...],
        characteristic_rolls: tuple[str, ...],
        never_ticked: Collection[str] = (),
        adjustments: Mapping[str, Text] = {},
    ) -> None:
        """A row is a name, its English and its base value. `prefix` begins the ids under which the log holds them."""
        self.base = {
            ja: BaseSkill(name_text(f"{prefix}.{en}", Text(ja, en)), group, base)
            for group, skills in rows.items()
            for ja, en, base in skills
        }
        self.mythos = mythos
        self.never_ticked = frozenset({mythos, *never_ticked})
        self.characteristic_rolls = characteristic_rolls
        """What each characteristic is usually rolled as: `POW×5`, or `POW` itself."""
        self.headings = {stem for name in self.base if (stem := name.partition("（")[0]) != name} & {
            *self.base
        }
        """Those that only gather specialities, as 射撃 does 射撃（拳銃）. A sheet shows one only if it has points."""
        self._adjustments = adjustments
        self._labels = DERIVED_ROLLS | {name: skill.label for name, skill in self.base.items()}
        self._others = {**_SPELLINGS, **spellings}
        written = {spelling: name for name, label in self._labels.items() for spelling in (name, label.en)}
        written |= {spelling: name for name, others in self._others.items() for spelling in others}
        self._known = {folded(spelling): name for spelling, name in written.items()}
        self._known |= {folded(name): name for name in characteristic_rolls}
        groups = {
            title: tuple(name for name, skill in self.base.items() if skill.group == group)
            for group, title in GROUPS.items()
            if group != "own"
        }
        super().__init__(
            canonical=lru_cache(maxsize=2048)(self._canonical),
            label=self._label,
            stem_of=self._stem_of,
            unadjusted=lru_cache(maxsize=512)(self._unadjusted),
            spellings=tuple(written),
            groups={Text("能力値から", "From characteristics"): tuple(DERIVED_ROLLS), **groups},
            support=tuple(DERIVED_ROLLS),
            healing=HEALING_SKILLS,
            other_actions=("精神分析",),
            specialised=(*specialised, OWN_LANGUAGE, other_language),
            languages=(other_language, OWN_LANGUAGE),
            lore=(mythos,),
        )

    def _canonical(self, name: str) -> str:
        """`目星`, `芸術（俳句）`, `POW×5`, or a user's own."""
        name = unbracketed(name)
        if known := self._known.get(folded(name)):
            return known
        if multiple := _MULTIPLE.fullmatch(folded(name)):
            return f"{multiple[1].upper()}×{multiple[2]}"
        found = _SPECIALITY.fullmatch(name.translate(str.maketrans("（）：", "():")))
        if found and (stem := self._known.get(folded(found[1]), "")) in self.base:
            speciality = (found[2] or found[3] or "").strip()
            whole = f"{stem}（{speciality}）" if speciality else stem
            return self._known.get(folded(whole), whole)
        return name

    def _stem_of(self, name: str) -> str:
        stem = name.partition("（")[0]
        return stem if stem in self.base else name if name in self.base else ""

    def _unadjusted(self, name: str) -> str:
        """`POW×5` is a roll of its own, and `POW/2` an adjustment only where `POW` is a roll."""
        found = _ADJUSTED.fullmatch(name)
        if found and (named := found[1].upper()) in CHARACTERISTICS:
            return named if named in self.characteristic_rolls and found[2] != "×" else name
        return found[1] if found else name

    def _label(self, name: str) -> Param:
        skill = self.unadjusted(name)
        if skill != name and (by := self._adjustments.get(name[len(skill) :])):
            return by(skill=self._label(skill))
        if skill != name and (skill in self._labels or self.stem_of(skill)):
            return T.adjusted(skill=self._label(skill), by=name.removeprefix(skill))
        if name in self._labels or not (stem := self.stem_of(name)):
            return self._labels.get(name, name)
        return T.speciality(skill=self._labels[stem], name=name[len(stem) + 1 : -1])

    def entry_of(self, name: str) -> BaseSkill | None:
        """A speciality goes by its stem, unless the table lists it."""
        return self.base.get(name) or self.base.get(self.stem_of(name))

    def group_of(self, name: str) -> SkillGroup:
        return entry.group if (entry := self.entry_of(name)) else "own"

    def listed(self, dodge: str, own_language: str) -> Text:
        """The base values, for a rules page, given the formulas of the two that vary."""
        formulas = {DODGE: dodge, OWN_LANGUAGE: own_language}
        shown = (each for each in self.base.items() if each[0] not in self.headings)
        bases = [(skill.label, formulas.get(name, skill.base)) for name, skill in shown]
        return Text(
            "技能の初期値：" + "、".join(f"{label.ja} {base}" for label, base in bases) + "。",
            "Base chances: " + ", ".join(f"{label.en} {base}" for label, base in bases) + ".",
        )

    def matches(self, name: str, typed: str) -> bool:
        """Whether a search for `typed` finds a skill, in either language and any spelling."""
        known = name if name in self._labels else self.stem_of(name)
        english = self._labels[known].en if known else ""
        read = _READ.sub(lambda word: _READINGS[word[0]], name)
        return any(
            _kana(typed) in _kana(word) for word in (name, english, read, *self._others.get(known, ()))
        )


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
    医学:いがく 化学:かがく 芸術:げいじゅつ 経理:けいり 考古学:こうこがく 心理学:しんりがく
    人類学:じんるいがく 生物学:せいぶつがく 地質学:ちしつがく 電子工学:でんしこうがく 天文学:てんもんがく
    博物学:はくぶつがく 物理学:ぶつりがく 法律:ほうりつ 薬学:やくがく 歴史:れきし 幸運:こううん 知識:ちしき
    威圧:いあつ 魅惑:みわく 隠密:おんみつ 鑑定:かんてい 自然:しぜん 科学:かがく 手さばき:てさばき 近接戦闘:きんせつせんとう
    格闘:かくとう 射撃:しゃげき 自動車:じどうしゃ 言語:げんご 神話:しんわ
    """.split()  # noqa: SIM905
)
_READ = re.compile("|".join(sorted(_READINGS, key=len, reverse=True)))

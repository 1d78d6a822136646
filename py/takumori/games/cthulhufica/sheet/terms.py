"""The abilities, skills and timings."""

from typing import Literal, TypeAlias

from takumori.base.text import Text, name_all

Ability: TypeAlias = Literal["body", "sense", "mind", "social"]
Skill: TypeAlias = Literal[
    "melee", "dodge", "drive",
    "ranged", "perception", "craft",
    "power", "will", "knowledge",
    "negotiation", "procure", "information",
]  # fmt: skip
Trait: TypeAlias = Literal[Skill, Ability]
"""What a check is made with: a skill, or an ability alone."""
Timing: TypeAlias = Literal["major", "minor", "reaction", "setup", "initiative", "cleanup", "other", "always"]

_ABILITIES: dict[Ability, Text] = {
    "body": Text("肉体", "Body"),
    "sense": Text("感覚", "Sense"),
    "mind": Text("精神", "Mind"),
    "social": Text("社会", "Social"),
}
_SKILLS: dict[Skill, Text] = {
    "melee": Text("白兵", "Melee"),
    "dodge": Text("回避", "Dodge"),
    "drive": Text("運転", "Drive"),
    "ranged": Text("射撃", "Ranged"),
    "perception": Text("知覚", "Perception"),
    "craft": Text("技術", "Craft"),
    "power": Text("異能", "Power"),
    "will": Text("意思", "Will"),
    "knowledge": Text("知識", "Knowledge"),
    "negotiation": Text("対話", "Negotiation"),
    "procure": Text("調達", "Procure"),
    "information": Text("情報", "Information"),
}
_TIMINGS: dict[Timing, Text] = {
    "major": Text("メジャー", "Major"),
    "minor": Text("マイナー", "Minor"),
    "reaction": Text("リアクション", "Reaction"),
    "setup": Text("セットアップ", "Setup"),
    "initiative": Text("イニシアチブ", "Initiative"),
    "cleanup": Text("クリンナップ", "Cleanup"),
    "other": Text("オート", "Any time"),
    "always": Text("常時", "Always on"),
}

ABILITIES = name_all("cthulhufica.ability", _ABILITIES)
SKILLS = name_all("cthulhufica.skill", _SKILLS)
TIMINGS = name_all("cthulhufica.timing", _TIMINGS)
COMBO_TIMINGS: dict[Timing, Text] = {key: text for key, text in TIMINGS.items() if key != "always"}
TRAITS: dict[Trait, Text] = {key: text for key, text in (*SKILLS.items(), *ABILITIES.items())}  # noqa: C416

SKILLS_OF: dict[Ability, tuple[Skill, ...]] = {
    "body": ("melee", "dodge", "drive"),
    "sense": ("ranged", "perception", "craft"),
    "mind": ("power", "will", "knowledge"),
    "social": ("negotiation", "procure", "information"),
}
ABILITY_OF: dict[Trait, Ability] = {
    trait: ability for ability, skills in SKILLS_OF.items() for trait in (ability, *skills)
}

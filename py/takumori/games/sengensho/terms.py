"""The game's words."""

from typing import Literal, TypeAlias

from takumori.base.text import Text, name_all

Trait: TypeAlias = Literal["body", "endurance", "intellect", "sense", "will"]
Kind: TypeAlias = Literal["shot", "melee", "approach", "dodge", "guard", "cover", "other"]
Secrecy: TypeAlias = Literal["open", "hidden", "fake", "secret"]

TRAITS: dict[Trait, Text] = name_all(
    "sengensho.trait",
    {
        "body": Text("身体", "Body"),
        "endurance": Text("耐久", "Endurance"),
        "intellect": Text("知性", "Intellect"),
        "sense": Text("感覚", "Sense"),
        "will": Text("意志", "Will"),
    },
)
LUCK_TRAITS: tuple[Trait, ...] = ("sense", "will")
NAMED_SKILLS: tuple[tuple[Text, Trait | None], ...] = (
    (Text("感知", "Notice"), "sense"),
    (Text("感知／視覚", "Notice/Sight"), "sense"),
    (Text("探索", "Search"), "intellect"),
    (Text("噂話", "Gossip"), None),
    (Text("地域知識", "Local knowledge"), None),
)
"""The skills that the game's text names, with the trait where it gives one."""

KINDS: dict[Kind, Text] = name_all(
    "sengensho.kind",
    {
        "shot": Text("ショット", "Shot"),
        "melee": Text("近接攻撃", "Melee attack"),
        "approach": Text("接近", "Approach"),
        "dodge": Text("回避", "Dodge"),
        "guard": Text("ガード", "Guard"),
        "cover": Text("カバー", "Cover"),
        "other": Text("その他", "Other"),
    },
)
"""All but the last have no DP limit (S11)."""
ATTACKS: tuple[Kind, ...] = ("shot", "melee")
ACTIONS: tuple[Kind, ...] = (*ATTACKS, "approach")
REACTIONS: tuple[Kind, ...] = ("dodge", "guard", "cover")

SECRECIES: dict[Secrecy, Text] = name_all(
    "sengensho.secrecy",
    {
        "open": Text("公開", "Open"),
        "hidden": Text("秘匿", "Hidden"),
        "fake": Text("フェイク", "Fake"),
        "secret": Text("GMのみ", "GM only"),
    },
)

YEN_PER_POINT = 5
DP_LIMIT = 3
MOST_DP = 99

"""The 7th edition's skills (N3)."""

from takumori.base.text import Catalog, Text
from takumori.systems.percentile.skills import CHARACTERISTICS, DODGE, OWN_LANGUAGE, SkillGroup, SkillTable

MYTHOS, CREDIT, OTHER_LANGUAGE = "クトゥルフ神話", "信用", "ほかの言語"
FIGHTING, FIREARMS = "近接戦闘", "射撃"
BRAWL, HANDGUN, RIFLE = "近接戦闘（格闘）", "射撃（拳銃）", "射撃（ライフル／ショットガン）"


class T(Catalog, prefix="coc7.skills"):
    hard = Text("ハードの{skill}", "Hard {skill}")
    extreme = Text("イクストリームの{skill}", "Extreme {skill}")
    bonus_die = Text("ボーナス・ダイス", "bonus die")


# 回避 and 母国語 come from DEX and EDU.
_TABLE: dict[SkillGroup, tuple[tuple[str, str, int], ...]] = {
    "combat": (
        (DODGE, "Dodge", 0),
        (FIGHTING, "Fighting", 1),
        (BRAWL, "Fighting (Brawl)", 25),
        ("投擲", "Throw", 20),
        (FIREARMS, "Firearms", 1),
        (HANDGUN, "Firearms (Handgun)", 20),
        (RIFLE, "Firearms (Rifle/Shotgun)", 25),
    ),
    "search": (
        ("目星", "Spot Hidden", 25),
        ("聞き耳", "Listen", 20),
        ("図書館", "Library Use", 20),
        ("応急手当", "First Aid", 30),
        ("隠密", "Stealth", 20),
        ("鍵開け", "Locksmith", 1),
        ("鑑定", "Appraise", 5),
        ("精神分析", "Psychoanalysis", 1),
        ("追跡", "Track", 10),
        ("手さばき", "Sleight of Hand", 10),
        ("登攀", "Climb", 20),
    ),
    "action": (
        ("運転", "Drive", 20),
        ("運転（自動車）", "Drive Auto", 20),
        ("機械修理", "Mechanical Repair", 10),
        ("芸術／製作", "Art/Craft", 5),
        ("サバイバル", "Survival", 10),
        ("重機械操作", "Operate Heavy Machinery", 1),
        ("乗馬", "Ride", 5),
        ("水泳", "Swim", 20),
        ("操縦", "Pilot", 1),
        ("跳躍", "Jump", 20),
        ("電気修理", "Electrical Repair", 10),
        ("ナビゲート", "Navigate", 10),
        ("変装", "Disguise", 5),
    ),
    "talk": (
        ("威圧", "Intimidate", 15),
        ("言いくるめ", "Fast Talk", 5),
        ("説得", "Persuade", 10),
        ("魅惑", "Charm", 15),
        ("心理学", "Psychology", 10),
        (CREDIT, "Credit Rating", 0),
        (OWN_LANGUAGE, "Own Language", 0),
        (OTHER_LANGUAGE, "Other Language", 1),
    ),
    "lore": (
        ("医学", "Medicine", 1),
        ("オカルト", "Occult", 5),
        ("科学", "Science", 1),
        (MYTHOS, "Cthulhu Mythos", 0),
        ("経理", "Accounting", 5),
        ("考古学", "Archaeology", 1),
        ("コンピューター", "Computer Use", 5),
        ("自然", "Natural World", 10),
        ("人類学", "Anthropology", 1),
        ("電子工学", "Electronics", 1),
        ("法律", "Law", 5),
        ("歴史", "History", 5),
    ),
}
_SCIENCES = ("化学", "生物学", "地質学", "天文学", "物理学", "薬学", "数学", "植物学", "動物学", "気象学")

SKILLS = SkillTable(
    "coc7.skill",
    _TABLE,
    spellings={
        BRAWL: ("格闘", "Brawl"),
        HANDGUN: ("拳銃", "Handgun"),
        RIFLE: (
            *("ライフル/ショットガン", "ライフル", "ショットガン", "Rifle", "Shotgun"),
            *("射撃(ライフル)", "射撃(ショットガン)", "射撃(ライフル・ショットガン)", "射撃(R/SG)"),
            "射撃(RF/SG)",
        ),
        "芸術／製作": ("芸術", "製作", "制作", "芸術/制作", "芸術・製作", "Art", "Craft"),
        "手さばき": ("手捌き",),
        OTHER_LANGUAGE: ("他の言語", "その他の言語", "外国語", "言語"),
        MYTHOS: ("クトゥルフ神話技能", "神話技能"),
        **{f"科学（{name}）": (name,) for name in _SCIENCES},
    },
    mythos=MYTHOS,
    other_language=OTHER_LANGUAGE,
    specialised=("芸術／製作", "科学", FIGHTING, FIREARMS, "運転", "操縦", "サバイバル"),
    characteristic_rolls=tuple(CHARACTERISTICS),
    never_ticked=(CREDIT,),
    adjustments={"/2": T.hard, "/5": T.extreme},
)

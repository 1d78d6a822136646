"""The 6th edition's skills (I17, I21)."""

from takumori.systems.percentile.skills import CHARACTERISTICS, DODGE, OWN_LANGUAGE, SkillGroup, SkillTable

MYTHOS, FIST, KICK = "クトゥルフ神話", "こぶし（パンチ）", "キック"
OTHER_LANGUAGE = "他の言語"
"""It has no slot in キャラクター保管所's arrays."""

# In the order of キャラクター保管所's arrays, which its importer relies on. 回避 and 母国語 come from DEX and EDU.
_TABLE: dict[SkillGroup, tuple[tuple[str, str, int], ...]] = {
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
SKILLS = SkillTable(
    "coc6.skill",
    _TABLE,
    spellings={
        FIST: ("こぶし", "パンチ", "こぶし/パンチ", "こぶし・パンチ", "拳", "拳(パンチ)", "fist", "punch"),
        "組み付き": ("組みつき", "組付き", "組付"),
        "頭突き": ("頭突",),
        "マーシャルアーツ": ("MA",),
        "製作": ("制作",),
        OTHER_LANGUAGE: ("ほかの言語", "その他の言語", "外国語", "言語"),
        MYTHOS: ("クトゥルフ神話技能", "神話技能"),
    },
    mythos=MYTHOS,
    other_language=OTHER_LANGUAGE,
    specialised=("運転", "操縦", "製作", "芸術"),
    characteristic_rolls=tuple(f"{name}×5" for name in CHARACTERISTICS),
)

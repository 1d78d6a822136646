"""A table to try: four investigators, two things to fight, and a scenario."""

from takumori.base.records import replace
from takumori.base.text import Language
from takumori.games.coc6.sheet.character import Investigator, Possession, QuickEnemy, Skill, Weapon
from takumori.games.coc6.sheet.skills import CHARACTERISTICS, FIST, KICK
from takumori.games.coc6.state import State
from takumori.systems.investigation.sample import Words, with_scenario

_UNARMED = Investigator().weapons


def _investigator(
    name: str,
    occupation: str,
    characteristics: tuple[int, ...],
    trade: dict[str, int],
    hobbies: dict[str, int],
    *things: str,
    weapons: tuple[Weapon, ...] = (),
) -> Investigator:
    return Investigator(
        name=name,
        occupation=occupation,
        skills=tuple(Skill(each, trade.get(each, 0), hobbies.get(each, 0)) for each in trade | hobbies),
        weapons=(*weapons, *_UNARMED),
        possessions=tuple(map(Possession, things)),
        **dict(zip(CHARACTERISTICS.values(), characteristics, strict=True)),  # type: ignore[arg-type]
    )


def _party(t: Words) -> tuple[Investigator, ...]:
    torch = t("懐中電灯", "Torch")
    return (
        _investigator(
            t("真壁 梓", "Azusa Makabe"),
            t("記者", "Reporter"),
            (9, 11, 13, 14, 14, 11, 15, 15),
            {"言いくるめ": 65, "写真術": 50, "心理学": 50, "説得": 45, "図書館": 40, "目星": 50},
            {"聞き耳": 35, "鍵開け": 49, "回避": 26, KICK: 40},
            t("カメラ", "Camera"),
            torch,
        ),
        _investigator(
            t("熊谷 徹", "Toru Kumagai"),
            t("山岳ガイド", "Mountain guide"),
            (15, 15, 11, 12, 10, 15, 12, 12),
            {"登攀": 40, "追跡": 55, "ナビゲート": 50, "博物学": 45, "聞き耳": 30, "応急手当": 20},
            {"水泳": 35, "回避": 26, FIST: 20, "機械修理": 39},
            t("ロープ 30m", "Rope, 30 m"),
            torch,
            weapons=(Weapon(t("鉈", "Hatchet"), own_chance=55, damage="1D6+1+DB"),),
        ),
        _investigator(
            t("白石 律子", "Ritsuko Shiraishi"),
            t("民俗学者", "Folklorist"),
            (8, 10, 15, 9, 11, 10, 17, 19),
            {"図書館": 55, "歴史": 55, "オカルト": 65, "人類学": 64, "考古学": 49, "信用": 50, "説得": 42},
            {"目星": 30, "地質学": 44, "経理": 40, "天文学": 34, "回避": 22},
            t("拓本の道具", "Kit for rubbings"),
        ),
        _investigator(
            t("芦田 圭", "Kei Ashida"),
            t("医師", "Doctor"),
            (11, 12, 12, 11, 12, 13, 14, 18),
            {"医学": 75, "応急手当": 45, "精神分析": 59, "生物学": 49, "薬学": 49, "信用": 45, "化学": 38},
            {"目星": 35, "電気修理": 40, "コンピューター": 39, "回避": 26},
            t("往診かばん", "Doctor’s bag"),
        ),
    )


def sample(language: Language) -> tuple[str, State]:
    def t(ja: str, en: str) -> str:
        return ja if language == "ja" else en

    dog = QuickEnemy(t("渇いた野犬", "Parched stray"), hp=8, dexterity=13, chance=35, dodge=25, horror="0/1")
    crawler = QuickEnemy(
        t("泥を這うもの", "Thing in the silt"),
        16,
        8,
        45,
        0,
        armour=1,
        damage="1D8",
        horror="1/1D6",
        unflinching=True,
    )
    state = State().enrol(*_party(t), dog.build(), replace(crawler.build(), hidden=True))
    return t("借り雨", "The Borrowed Rain"), with_scenario(state, language)

"""A table to try. Its people, skills and spells are invented, and are not the game's."""

from collections.abc import Callable
from typing import TypeAlias

from takumori.base.records import replace
from takumori.base.text import Language, Text
from takumori.games.sengensho.character import Hero, Move, Power, QuickEnemy, Skill
from takumori.games.sengensho.state import State

Words: TypeAlias = Callable[[str, str], str]

# fmt: off


def _suzu(t: Words) -> Hero:
    shooting, dodging = t("射撃", "Shooting"), t("回避", "Dodging")
    return Hero(
        name=t("小鳥遊すず", "Suzu"), race=t("人間", "Human"),
        body=2, endurance=2, intellect=3, sense=5, will=4, money=60,
        skills=(
            Skill(t("感知", "Notice"), t("視覚", "Sight"), 3, "sense"),
            Skill(t("感知", "Notice"), "", 1, "sense"),
            Skill(t("噂話", "Gossip"), "", 2, "intellect"),
            Skill(shooting, "", 3, "sense"),
            Skill(dodging, "", 2, "sense"),
        ),
        powers=(
            Power("wind", t("風の声を聞く", "Hear the Wind"), "ability", 3, 2, "sense",
                  text=t("風下の物音を聞き取る。", "Catches sounds that the wind carries.")),
            Power("bind", t("鈴縛り", "Bell Binding"), "spell", 2, 5, "will",
                  text=t("抵抗に失敗した相手の足を止める。", "Stops whoever fails to resist.")),
        ),
        moves=(
            Move(t("御札投げ", "Paper Charms"), "shot", "sense", shooting, damage="2D6+2"),
            Move("", "dodge", "sense", dodging),
        ),
        belongings=t("御札の束、銀の鈴", "A bundle of charms, a silver bell"),
    )


def _gantetsu(t: Words) -> Hero:
    brawling = t("格闘", "Brawling")
    return Hero(
        name=t("岩鉄", "Gantetsu"), race=t("鬼", "Oni"),
        body=6, endurance=5, intellect=1, sense=2, will=3, money=15, armour=1,
        skills=(
            Skill(brawling, "", 3, "body"),
            Skill(t("運動", "Athletics"), "", 2, "body"),
            Skill(t("地域知識", "Local Lore"), t("山", "Mountains"), 2, "intellect"),
        ),
        powers=(Power("might", t("岩を動かす", "Move Boulders"), "ability", 3, 3, "body"),),
        moves=(
            Move(t("金棒", "Iron Club"), "melee", "body", brawling, damage="3D6+3"),
            Move("", "approach", "body", t("運動", "Athletics")),
            Move("", "guard", "endurance", brawling),
            Move("", "cover", "endurance", brawling),
        ),
        belongings=t("金棒、ひょうたん", "An iron club, a gourd"),
    )


def _shion(t: Words) -> Hero:
    magic = t("魔法学", "Arcana")
    return Hero(
        name=t("紫苑", "Shion"), race=t("魔法使い", "Magician"),
        body=1, endurance=2, intellect=6, sense=3, will=5, money=120,
        skills=(
            Skill(t("探索", "Search"), "", 3, "intellect"),
            Skill(magic, "", 3, "intellect"),
            Skill(t("抵抗", "Resistance"), "", 2, "will"),
        ),
        powers=(
            Power("lamp", t("灯りを操る", "Command Lamplight"), "ability", 2, 1, "intellect"),
            Power("stars", t("星屑の雨", "Stardust Rain"), "spell", 3, 7, "intellect", "3D6",
                  t("何人でも狙える。", "Falls on any number of foes.")),
        ),
        moves=(
            Move(t("魔力弾", "Magic Bolt"), "shot", "intellect", magic, cost=1, damage="2D6+1"),
            Move("", "dodge", "sense"),
        ),
        belongings=t("魔導書、ランタン", "A grimoire, a lantern"),
    )


def _fox(t: Words) -> Hero:
    foxfire = t("狐火", "Foxfire")
    return Hero(
        name=t("霧の化け狐", "Fox of the Mist"), race=t("妖獣", "Beast"), side="enemy", hidden=True,
        body=3, endurance=4, intellect=5, sense=5, will=5, own_max_hp=45, tokens=1,
        skills=(Skill(foxfire, "", 3, "sense"),),
        powers=(Power("maze", t("迷い霧", "Maze of Mist"), "spell", 3, 4, "will"),),
        moves=(Move(foxfire, "shot", "sense", foxfire, damage="2D6+3"), Move("", "dodge", "sense", modifier=1)),
    )


# fmt: on


def sample(language: Language) -> tuple[str, State]:
    def t(ja: str, en: str) -> str:
        return Text(ja, en).render(language)

    fairy = QuickEnemy(t("いたずら妖精", "Prank Fairy"), hp=12, traits=2, dp=8, damage="1D6+2").build()
    swarm = (replace(fairy, name=f"{fairy.name} {letter}") for letter in "AB")
    state = State(enemy_list=(fairy,)).enrol(_suzu(t), _gantetsu(t), _shion(t), *swarm, _fox(t))
    return t("サンプル：晴れない霧", "Sample: The Mist That Stays"), state

"""A table to try. Its skills, equipment and enemies are made up for it, and are no part of the game."""

from collections.abc import Callable
from typing import TypeAlias

from takumori.base.records import replace
from takumori.base.text import Language, Text
from takumori.games.howling.belongings import Bond, Gear, Item, Skill
from takumori.games.howling.character import Hero, QuickEnemy
from takumori.games.howling.state import Scene, State

Words: TypeAlias = Callable[[str, str], str]

# fmt: off


def _akane(t: Words) -> Hero:
    return Hero(
        name=t("緋村 茜", "Akane Himura"), main_class=t("クロス", "Cross"),
        body=5, sense=3, intellect=2, charm=3, max_hp=32, base_initiative=8,
        bonds=(Bond("club", t("剣道部の仲間", "The kendo club"), 2), Bond("brother", t("弟", "Her brother"), 1)),
        gear=(
            Gear("sword", t("音叉の太刀", "Tuning-Fork Blade"), accuracy=1, power=4),
            Gear("guard", t("籠手", "Gauntlets"), "worn", defence=3),
        ),
        skills=(
            Skill(t("烈音斬", "Roaring Cut"), id="cut", attack="weapon", dice=1, damage="1D6", cost=3),
            Skill(t("気合", "Battle Cry"), id="cry", timing="minor", target="self", dice=2, lasts="turn", cost=1),
        ),
        items=(Item(t("スポーツドリンク", "Sports drink"), id="drink", timing="minor", target="self", healing="1D6"),),
    )


def _ritsu(t: Words) -> Hero:
    return Hero(
        name=t("青柳 律", "Ritsu Aoyagi"), main_class=t("コール", "Call"),
        body=3, sense=5, intellect=3, charm=2, max_hp=26, base_initiative=11, usual_line="rear",
        bonds=(Bond("radio", t("放送室", "The broadcast room"), 2),),
        gear=(
            Gear("bow", t("弦鳴りの弓", "Humming Bow"), "shooting", power=3),
            Gear("knife", t("工作ナイフ", "Craft knife"), accuracy=1, power=1, equipped=False),
            Gear("shoes", t("ランニングシューズ", "Running shoes"), "worn", evasion=1, defence=1),
        ),
        skills=(
            Skill(t("聞き切り", "Keen Ear"), id="ear", timing="reaction", target="self", dodge=2, cost=2),
            Skill(
                t("残響をたどる", "Trace the Echo"), id="trace", timing="other", target="self", cost=1,
                text=t("その場で少し前に鳴った音を聞き取る。", "Hears a sound made here a little while ago."),
            ),
        ),
    )


def _shion(t: Words) -> Hero:
    return Hero(
        name=t("白瀬 詩音", "Shion Shirase"), main_class=t("サモン", "Summon"),
        body=2, sense=2, intellect=5, charm=4, max_hp=22, base_initiative=6, usual_line="rear",
        bonds=(Bond("gran", t("祖母", "Her grandmother"), 2), Bond("cat", t("図書室の猫", "The library cat"), 1)),
        gear=(Gear("cardigan", t("厚手のカーディガン", "Thick cardigan"), "worn", defence=1),),
        skills=(
            Skill(t("鈴の礫", "Hail of Bells"), id="bells", attack="magic", damage="2", cost=1),
            Skill(t("大合唱", "Full Chorus"), id="chorus", attack="magic", target="all", cost=5),
            Skill(t("子守唄", "Lullaby"), id="lullaby", healing="2D6+2", cost=2),
        ),
        items=(Item(t("救急セット", "First-aid kit"), id="kit", range="near", healing="2D6", count=2),),
    )


def _chime(t: Words) -> Hero:
    return Hero(
        name=t("割れた鐘", "The Cracked Bell"), side="enemy",
        body=3, sense=2, intellect=6, charm=3, max_hp=56, base_initiative=7, usual_line="rear",
        gear=(Gear("bronze", t("青銅の殻", "Bronze shell"), "worn", evasion=-1, defence=3),),
        skills=(
            Skill(t("不協和音", "Discord"), id="discord", attack="magic", damage="4"),
            Skill(t("下校の鐘", "Closing Bell"), id="toll", attack="magic", target="all", cost=5),
        ),
        notes=t("旧校舎の時計塔に棲みつき、夕方になるとひとりでに鳴る。", "It haunts the old clock tower, and rings by itself at dusk."),
    )


def sample(language: Language) -> tuple[str, State]:
    def t(ja: str, en: str) -> str:
        return Text(ja, en).render(language)

    hound = QuickEnemy(t("ノイズの犬", "Static Hound"), hp=20, initiative=9, dice=5, power=3, dodge=2, defence=1).build()
    crow = QuickEnemy(t("こだま鴉", "Echo Crow"), hp=10, initiative=12, dice=3, power=1, dodge=4, attack="shooting").build()
    hounds = (replace(hound, name=f"{hound.name} {letter}") for letter in "AB")
    state = State(scene=Scene(name=t("夕暮れの旧校舎", "The old school at dusk")), enemy_list=(hound, crow))
    return t("旧校舎の鐘", "The Bell in the Old School"), state.enrol(_akane(t), _ritsu(t), _shion(t), *hounds, _chime(t))

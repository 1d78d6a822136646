"""A table to try. Its assets and damage formulas are made up for it, and are no part of the game."""

from collections.abc import Callable
from typing import TypeAlias

from takumori.base.records import replace
from takumori.base.text import Language, Text
from takumori.games.cthulhufica.session.model import Session
from takumori.games.cthulhufica.session.sample import scenario_file
from takumori.games.cthulhufica.sheet.assets import Asset, Combo, Variant
from takumori.games.cthulhufica.sheet.character import Burster, Item, Linkage, Speciality
from takumori.games.cthulhufica.state import State

Words: TypeAlias = Callable[[str, str], str]

# fmt: off


def _damage(t: Words, bonus: int) -> str:
    return f"({t('達成値', 'total')}/10+1)D10+{bonus}"


def _saku(t: Words) -> Burster:
    iron = t("腕が黒い鉄に変わる。", "His arms turn to black iron.")
    return Burster(
        name=t("灰谷 朔", "Saku Haitani"), dists=t("黒鉄", "Black Iron"), works=t("解体業者", "Wrecker"),
        body=6, sense=2, mind=2, social=1, melee=4, dodge=1, perception=1, will=1, procure=1,
        specialities=(Speciality(t("二輪", "Motorcycles"), "drive", 2),),
        collapse=34, wealth=2, stock_points=1, experience=130, experience_spent=126,
        damage=_damage(t, 4), armour=2, guard=4,
        assets=(
            Asset("edge", t("骨の刃", "Bone Edge"), skills=("melee",), level=2, cost=2, attack=True, damage="LV*2"),
            Asset("focus", t("一点集中", "Single Point"), skills=("body",), level=2, cost=2, critical="-LV", floor=7),
            Asset(
                "ruin", t("崩落の一撃", "Cave-In"), skills=("melee",), level=3, cost=4, dice="LV", damage="2D10",
                from_collapse=80, uses=1,
            ),
            Asset(
                "brace", t("鉄化", "Iron Skin"), "minor", cost=3, has_check=False,
                status=t("鉄化", "Iron Skin"), status_dice=2, text=iron, covered=(iron,),
            ),
            Asset("riposte", t("返し刃", "Riposte"), "reaction", ("melee",), cost=4, dice="LV", attack=True, uses=1),
        ),
        combos=(
            Combo(
                "cleave", t("瓦割り", "Tile Breaker"), assets=("edge", "focus"),
                variants=(Variant(80, ("edge", "focus", "ruin")),),
            ),
        ),
        items=(Item("bar", t("バール", "Crowbar"), 6, 2), Item("bike", t("中古のバイク", "Used motorcycle"), 12, 3)),
        linkages=(
            Linkage(t("崩れた社宅", "The fallen tenement"), "c", t("悔恨", "Regret")),
            Linkage(t("妹の灯", "Akari, his sister"), "personal", t("庇護", "Protectiveness")),
        ),
    )


def _mio(t: Words) -> Burster:
    return Burster(
        name=t("水無瀬 澪", "Mio Minase"), dists=t("深潮、残響", "Deep Tide, Echo"), works=t("大学院生", "Graduate student"),
        body=1, sense=2, mind=6, social=2, power=4, will=2, knowledge=1, perception=1, information=1,
        specialities=(Speciality(t("民俗学", "Folklore"), "knowledge", 3),),
        collapse=38, wealth=3, experience=130, experience_spent=130, damage=_damage(t, 2),
        assets=(
            Asset("tide", t("黒い潮", "Black Tide"), skills=("power",), level=3, cost=3, attack=True, damage="LV"),
            Asset("depth", t("深みの声", "Voice from Below"), skills=("mind",), level=2, cost=2, critical="-LV", floor=8),
            Asset(
                "undertow", t("引き波", "Undertow"), skills=("power",), cost=2,
                status=t("足止め", "Mired"), status_dice=-2,
            ),
            Asset(
                "flood", t("満ちる海", "Flood"), skills=("power",), level=2, cost=5, dice="LV+2", modifier="5",
                from_collapse=100, uses=1, per="session",
            ),
            Asset("veil", t("水鏡", "Water Mirror"), "reaction", ("dodge",), level=2, cost=2, dice="LV+2"),
        ),
        combos=(
            Combo(
                "surge", t("海鳴り", "Sea Roar"), skill="power", assets=("tide", "depth", "undertow"),
                variants=(Variant(100, ("tide", "depth", "undertow", "flood")),),
            ),
        ),
        items=(Item("notes", t("調査ノート", "Field notebook"), 4, 1),),
        linkages=(
            Linkage(t("海底の呼び声", "The call from the seabed"), "c", t("畏れ", "Awe")),
            Linkage(t("指導教員", "Her supervisor"), "personal", t("尊敬", "Respect")),
        ),
    )


def _toru(t: Words) -> Burster:
    return Burster(
        name=t("鴉羽 透", "Toru Karasuba"), dists=t("影絵", "Shadow Play"), works=t("探偵", "Detective"),
        body=2, sense=4, mind=1, social=4, ranged=3, dodge=1, perception=2, negotiation=2, procure=2, information=1,
        specialities=(Speciality(t("裏社会", "Underworld"), "information", 3),),
        collapse=31, wealth=6, stock_points=2, experience=130, experience_spent=128, damage=_damage(t, 5), armour=1,
        assets=(
            Asset("shot", t("影の弾", "Shadow Round"), skills=("ranged",), level=2, cost=2, dice="LV", attack=True),
            Asset("eye", t("鴉の目", "Crow’s Eye"), skills=("sense",), cost=2, critical="-1", floor=8, modifier="LV"),
            Asset("rumour", t("影の噂話", "Shadow Gossip"), skills=("social",), level=2, cost=1, dice="LV+1"),
            Asset(
                "signal", t("先読みの合図", "Early Signal"), "setup", cost=3, has_check=False, uses=2,
                status=t("先読み", "Forewarned"), status_dice=1,
            ),
        ),
        combos=(Combo("snipe", t("影縫い", "Shadow Stitch"), skill="ranged", assets=("shot", "eye")),),
        items=(Item("pistol", t("古い拳銃", "Old pistol"), 14, 4), Item("camera", t("小型カメラ", "Pocket camera"), 7, 1)),
        linkages=(
            Linkage(t("消えた自分の影", "His missing shadow"), "c", t("執着", "Obsession")),
            Linkage(t("喫茶店の店主", "The café owner"), "personal", t("信頼", "Trust")),
        ),
    )


# fmt: on


def sample(language: Language) -> tuple[str, State]:
    def t(ja: str, en: str) -> str:
        return Text(ja, en).render(language)

    file = scenario_file(language)
    hound, keeper = (replace(sheet, id="", origin=sheet.id, copies=1) for sheet in file.sheets)
    pack = (replace(hound, name=f"{hound.name} {letter}") for letter in "AB")
    state = State(
        enemy_list=(replace(hound, origin=""),), session=Session(file.mechanics), book_sheets=file.sheets
    ).enrol(_saku(t), _mio(t), _toru(t), *pack, keeper)
    return t("サンプル：鐘の鳴る街", "Sample: The Town of the Bell"), state

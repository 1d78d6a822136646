"""The game's words for a sheet in a scenario's text."""

from typing import Any

from takumori.base.text import Text
from takumori.games.cthulhufica.io.scenario_text.attacks import AttackLine, with_attacks
from takumori.games.cthulhufica.io.scenario_text.belongings import ASSET_LIST, ITEMS
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.sheet.character import Burster, Linkage, QuickEnemy, Speciality
from takumori.games.cthulhufica.sheet.terms import ABILITIES, SKILLS, TRAITS
from takumori.scenario_text.book import all_of, sheet_part
from takumori.scenario_text.context import At
from takumori.scenario_text.values import Choice, Formula
from takumori.scenario_text.vocabulary import Entries, Label, PartFormat, Phrase
from takumori.scenario_text.words import spellings

_SPELT = {"will": Text("意思|意志", "Will")}
_TERM = r"(?:[\dd]|\{?(?:達成値|total)\}?|\((?:[\dd+*×/{}-]|達成値|total){1,30}\)){1,20}+"


class _Damage(Formula):
    """It may read the attack's total: `(達成値/10+1)D10+3`."""

    pattern = rf"(?=\S*\d){_TERM}(?: ?[-+*×] ?{_TERM}){{0,8}}"

    def read(self, text: str, at: At) -> Any:
        return super().read(text, at).replace("TOTAL", "total")


def _skill(field: str, name: Text) -> Label:
    words = _SPELT.get(field, name)
    boxed = "|".join(box.format(word) for box in ("〈{}〉", "<{}>", "《{}》") for word in spellings(words))
    return Label(field, Text(f"{words.ja}|{boxed}", words.en), minor=True)


TRAIT = Choice({**TRAITS, **_SPELT})
_DAMAGE = Label("damage", Text("ダメージ|ダメージ式|攻撃力", "Damage"), _Damage())
_HP = Text("HP|最大HP|耐久力", "HP|Hit points")
_INITIATIVE = Text("行動値", "Initiative|Init")
_ARMOUR = Label("armour", Text("装甲|装甲値|ダメージ軽減|軽減", "Armour|Armor"))
_DICE = Text("ダイス|判定ダイス|ダイス数|判定のダイス", "Dice")

FOES = Entries(PartFormat(QuickEnemy(), labels=(Label("hp", _HP), Label("dice", _DICE), _ARMOUR, _DAMAGE)))
_SPECIALITY = PartFormat(
    Speciality(),
    phrases=(Phrase(r"[〈<《]?{skill} ?: ?(?!\d){name}[〉>》]? ?:? ?{level}"),),
)


SHEET = sheet_part(
    Burster(side="enemy", burster=False),
    *(Label(ability) for ability in ABILITIES),
    all_of(_DICE, *ABILITIES),
    *(_skill(field, name) for field, name in SKILLS.items()),
    all_of(Text("攻撃技能|攻撃の技能|技能レベル", "Attack skill"), "melee", "ranged", "power"),
    Label("specialities", Text("専門", "Specialities|Specialties"), Entries(_SPECIALITY), minor=True),
    Label("own_max_hp", _HP),
    Label("own_initiative", _INITIATIVE),
    Label("collapse", Text("崩壊率", "Collapse"), minor=True),
    _ARMOUR,
    Label("guard", Text("ガード|ガード値|防御時の軽減", "Guard")),
    _DAMAGE,
    Label("assets", Text("アセット|アセット一覧|所持アセット|取得アセット", "Assets|Asset"), ASSET_LIST),
    Label("combos", Text("コンボ", "Combos|Combo"), Entries(PartFormat(Combo()))),
    Label("items", Text("アイテム|所持品", "Items"), ITEMS),
    Label("linkages", Text("リンケージ", "Linkages"), Entries(PartFormat(Linkage()))),
    stats=(
        *(*ABILITIES, "own_max_hp", "own_initiative", *SKILLS, "specialities"),
        *("collapse", "armour", "guard", "damage"),
    ),
    marks=(Phrase("バースター|burster", sets={"burster": True}),),
    whole_lines=(
        Label("combos", value=AttackLine(PartFormat(Combo(), labels=(Label("skill", value=TRAIT), _DAMAGE)))),
    ),
    finish=with_attacks,
)

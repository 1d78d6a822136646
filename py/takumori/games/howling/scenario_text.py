"""The game's words in a scenario's text."""

import re
from collections.abc import Callable
from pathlib import Path

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.content.files import read_bilingual
from takumori.games.howling.belongings import Bond, Gear, Item, Skill, Usable
from takumori.games.howling.character import Hero
from takumori.games.howling.listing import SKILLS
from takumori.scenario_text.book import all_of, sheet_part, template
from takumori.scenario_text.context import At
from takumori.scenario_text.listing import NUMBERS_READ
from takumori.scenario_text.vocabulary import Entries, Label, PartFormat, Phrase, Vocabulary

_POWER = r"攻撃力 ?:? ?{power}|(?:attack power|power) ?:? ?{power}"
_ACCURACY = r"(?:命中(?:補正)?|accuracy) ?:? ?{accuracy}"
_WEAPON = rf"(?:{_ACCURACY}[ 、,/]*)?(?:{_POWER})(?:[ 、,/]*{_ACCURACY})?"
_DEFENCE = r"(?:防御[力点]?|装甲|defen[cs]e|armou?r) ?:? ?{defence}"
_EVASION = r"(?:回避(?:補正)?|evasion) ?:? ?{evasion}"

_GEAR = PartFormat(
    Gear(),
    labels=(
        Label("kind", Text("種別", "Kind")),
        Label("accuracy", Text("命中", "Accuracy")),
        Label("power", Text("攻撃力", "Power")),
        Label("evasion", Text("回避", "Evasion")),
        Label("defence", Text("防御|防御力|装甲", "Defence|Defense|Armour|Armor")),
        Label("initiative", Text("行動値", "Initiative")),
    ),
    # A monster's own numbers become gear with no name, as a quick enemy's do.
    phrases=(
        Phrase(rf"(?:射撃|shooting) ?:? ?{_WEAPON}", sets={"kind": "shooting"}),
        Phrase(rf"(?:(?:近接|melee) ?:? ?)?{_WEAPON}"),
        Phrase(
            rf"{_DEFENCE}(?:[ 、,/]*{_EVASION})?",
            rf"{_EVASION}(?:[ 、,/]*{_DEFENCE})?",
            sets={"kind": "worn"},
        ),
    ),
    stats=("kind", "accuracy", "power", "evasion", "defence", "initiative"),
    prose="text",
)
_USABLE = (Label("text", Text("効果", "Effect")),)
_USE = ("timing", "attack", "target", "range")
_SKILL_LIST = re.compile(
    r"^\W*(?:スキル|特技|skills)\W*?\n(.+?)(?=^\W*(?:装備|武器|防具|アイテム|携行品|所持品|絆|メモ|gear|items|bonds|notes)品?\s*(?:[:：】]|$)|\Z)",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)


def _with_numbers(usable: Usable, at: At) -> Usable:
    """One that is given in words alone gets its numbers from them."""
    if usable.clauses or usable.covered or usable.reviewed or not (read := SKILLS.reread(usable)).covered:
        return usable
    at.guess(NUMBERS_READ(name=usable.name))
    return read


def _own_sheet(text: str, read: Callable[[str], Hero], at: At) -> Hero:
    """Skills under a heading of their own are a list as a rulebook prints it, each on several lines."""
    if (found := _SKILL_LIST.search(text)) is None:
        return read(text)
    hero = read(text[: found.start()] + text[found.end() :])
    skills, stray = SKILLS.listed(found[1], ())
    listed = (each for each in skills if isinstance(each, Skill))
    numbered = (replace(skill, id=f"skill{n}") for n, skill in enumerate(listed, len(hero.skills) + 1))
    return replace(hero, skills=(*hero.skills, *numbered), notes="\n".join([hero.notes, *stray]).strip())


_SKILL = PartFormat(Skill(), labels=_USABLE, stats=(*_USE, "cost"), prose="text", finish=_with_numbers)
_ITEM = PartFormat(Item(), labels=_USABLE, stats=(*_USE, "count"), prose="text", finish=_with_numbers)
_BOND = PartFormat(Bond(), labels=(Label("level", Text("Lv", "Lv")),), stats=("level",))

_SHEET = sheet_part(
    Hero(side="enemy"),
    Label("body"),
    all_of(Text("ダイス|能力値", "Dice"), "body", "sense", "intellect", "charm"),
    Label("max_hp", Text("HP|耐久力", "HP|Hit points")),
    Label("base_initiative", Text("行動値|行動", "Initiative")),
    Label("usual_line", Text("位置|配置", "Place")),
    Label(
        "gear", Text("装備|武器|防具|攻撃", "Gear|Equipment|Weapons|Weapon|Attacks|Attack"), Entries(_GEAR)
    ),
    Label("skills", Text("スキル|特技", "Skills|Skill"), Entries(_SKILL)),
    Label("items", Text("アイテム|所持品|携行品", "Items|Item"), Entries(_ITEM)),
    Label("bonds", Text("絆", "Bonds|Bond"), Entries(_BOND)),
    stats=("body", "sense", "intellect", "charm", "max_hp", "base_initiative", "gear"),
)

_TEMPLATE = template(read_bilingual(Path(__file__).with_name("template.toml"), Text))
VOCABULARY = Vocabulary(_SHEET, _TEMPLATE, own_sheet=_own_sheet)

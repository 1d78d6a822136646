"""The game's words in a scenario's text."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.content.files import read_bilingual
from takumori.games.howling.belongings import Bond, Gear, Usable
from takumori.games.howling.character import Hero
from takumori.games.howling.listing import ITEMS, SKILLS
from takumori.games.howling.migrations import usable_with_clauses
from takumori.games.howling.old_labels import OLD_LABELS
from takumori.scenario_text.book import all_of, sheet_part, template
from takumori.scenario_text.context import At
from takumori.scenario_text.inline import hear
from takumori.scenario_text.listing import ListReader
from takumori.scenario_text.values import Choice, Flag, Formula, Number, Value
from takumori.scenario_text.vocabulary import Entries, Label, PartFormat, Phrase, Vocabulary
from takumori.scenario_text.worded_entries import ENTRY_LABELS, WordedEntries, abridged

_POWER = r"攻撃力 ?:? ?{power}|(?:attack power|power) ?:? ?{power}"
_ACCURACY = r"(?:命中(?:補正)?|accuracy) ?:? ?{accuracy}"
_WEAPON = rf"(?:{_ACCURACY}[ 、,/]*)?(?:{_POWER})(?:[ 、,/]*{_ACCURACY})?"
_DEFENCE = r"(?:防御[力点]?|装甲|defen[cs]e|armou?r) ?:? ?{defence}"
_EVASION = r"(?:回避(?:補正)?|evasion) ?:? ?{evasion}"
_NAMED_WEAPONS = tuple(
    Phrase(
        rf"(?=[^:。、(]+\(){{name}} ?\((?:{words})\) ?:? ?{_WEAPON}", sets={"kind": kind}, needs_label=True
    )
    for kind, words in (("melee", "近接(?:武器)?|melee"), ("shooting", "射撃(?:武器)?|shooting"))
)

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
        *_NAMED_WEAPONS,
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


class _Weapon(Value):
    """`改札鋏（近接） 命中+1 攻撃力5`. Without its kind, such a line may as well be a state or a henchman."""

    def knows(self, text: str, at: At) -> bool:
        with suppress(Error):
            return bool(self.read(text, at.trial()))
        return False

    def read(self, text: str, at: At) -> tuple[Gear, ...]:
        return tuple(_GEAR.build(fields) for fields in hear(_GEAR, _NAMED_WEAPONS, text, at))


_FLAT_NUMBERS: dict[str, tuple[Text, Value]] = {
    "damage": (Text("ダメージ|ダメージの追加", "Damage|Extra damage"), Formula()),
    "healing": (Text("回復|HPの回復", "Healing"), Formula()),
    "softening": (OLD_LABELS["softening"], Formula()),
    **{name: (OLD_LABELS[name], Number()) for name in ("dice", "dodge", "defence", "max_hp", "initiative")},
    "wards": (OLD_LABELS["wards"], Flag()),
    "lasts": (
        OLD_LABELS["lasts"],
        Choice({each: OLD_LABELS[f"lasts.{each}"] for each in ("round", "turn", "scene")}),
    ),
}
"""A skill's fields as format 2 had them."""


def _usables(reader: ListReader[Usable], amount: str) -> WordedEntries:
    part = PartFormat(
        reader.blank,
        labels=(Label("text", Text("効果", "Effect")), *ENTRY_LABELS),
        stats=("timing", "attack", "target", "range", amount),
        prose="text",
        abridged=partial(abridged, reread=reader.reread),
    )
    return WordedEntries(part, reader, _FLAT_NUMBERS, usable_with_clauses)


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
    Label(
        "skills",
        Text("スキル|特技|スキル一覧|所持スキル|取得スキル", "Skills|Skill"),
        _usables(SKILLS, "cost"),
    ),
    Label("items", Text("アイテム|所持品|携行品", "Items|Item"), _usables(ITEMS, "count")),
    Label("bonds", Text("絆", "Bonds|Bond"), Entries(_BOND)),
    stats=("body", "sense", "intellect", "charm", "max_hp", "base_initiative", "gear"),
    whole_lines=(Label("gear", value=_Weapon()),),
)

_TEMPLATE = template(read_bilingual(Path(__file__).with_name("template.toml"), Text))
VOCABULARY = Vocabulary(_SHEET, _TEMPLATE, own_sheet=lambda text, read, at: read(text))

"""A stat block in a scenario's text, as a whole sheet (I25). The phase has the other words."""

import dataclasses
import re
from pathlib import Path
from typing import Any

from takumori.base.records import replace, specs
from takumori.base.text import Text
from takumori.content.files import read_bilingual
from takumori.games.coc6.session.investigation import EDITION
from takumori.games.coc6.sheet.character import Investigator, Possession, Skill, Weapon
from takumori.games.coc6.sheet.skills import CHARACTERISTICS, canonical
from takumori.games.coc6.state import State
from takumori.scenario_text.book import sheet_part
from takumori.scenario_text.context import At
from takumori.scenario_text.values import FORMULA, Formula, Number, Value
from takumori.scenario_text.vocabulary import Entries, Label, PartFormat, Phrase
from takumori.systems.investigation.scenario_text.phrasing import SkillName
from takumori.systems.investigation.scenario_text.sanity import Loss
from takumori.systems.investigation.scenario_text.vocabulary import vocabulary

_WHOLE = 4
"""A block that gives this many characteristics gives all that there are."""
_LACKS = Text("「{name}」には {lacking} がないものとしました。", "“{name}” was taken to have no {lacking}.")


class _Name(Value):
    pattern = r"(?:[a-z]+ ){0,2}.+?(?<![-+\d :])"


class _Percent(Number):
    pattern = r"\d{1,3}"


class _Sanity(Number):
    pattern = r"\d{1,3}(?! ?/ ?\d)"


class _Bonus(Formula):
    pattern = r"[-+±]? ?\d{1,2}(?:d\d{1,3}(?:\+\d{1,2}(?:d\d{1,3})?)?)?|なし|none"

    def read(self, text: str, at: At) -> Any:
        formula = super().read(text, at)
        return formula if formula.strip("±+0") else "0"


class _Damage(Formula):
    pattern = rf"(?![\d.]+ ?%){FORMULA}"


_CHANCE = r" ?[:(]? ?{own_chance} ?%\)?"
_DAMAGE = r"[ 、,/]*(?:(?:ダメージ|damage|dmg) ?:? ?)?"
_WEAPON = PartFormat(
    Weapon(),
    labels=(
        Label("name", value=_Name()),
        Label("own_chance", value=_Percent(specs(Weapon)["own_chance"])),
        Label("damage", value=_Damage()),
    ),
    phrases=(
        Phrase(
            Text("{name}{own_chance}% {damage}", "{name} {own_chance}% {damage}"),
            (rf"{{name}}{_CHANCE}{_DAMAGE}{{damage}}", rf"{{name}}{_CHANCE} ?\(?{_DAMAGE}{{damage}}\)"),
        ),
    ),
    stats=("damage",),
)
_SKILL = PartFormat(
    Skill(),
    labels=(
        Label("name", value=SkillName(EDITION.skills)),
        Label("own_base", value=_Percent(specs(Skill)["own_base"])),
    ),
    phrases=(
        Phrase(
            Text("{name}{own_base}%", "{name} {own_base}%"), (r"{name} ?[:(]? ?{own_base} ?%?\)?(?![\dd])",)
        ),
    ),
)


class _Skills(Entries):
    """`深海の知識40%` is a skill of its own only under the label, where nothing else could be meant."""

    def __init__(self) -> None:
        super().__init__(dataclasses.replace(_SKILL, finish=self._own))

    def _own(self, skill: Skill, at: At) -> Skill:
        found = re.fullmatch(r"(\D+?)[\s:：]*(\d{1,3})\s*[%％]", skill.name)
        is_bare = skill == Skill(skill.name)
        return Skill(canonical(found[1]), own_base=int(found[2])) if found and is_bare else skill


def _finish(sheet: Investigator, at: At) -> Investigator:
    lacking = {name: field for name, field in CHARACTERISTICS.items() if field not in at.given}
    if not lacking or len(CHARACTERISTICS) - len(lacking) < _WHOLE:
        return sheet
    if lacking.keys() - {"APP", "EDU"}:
        at.guess(_LACKS(name=sheet.full_title, lacking=tuple(lacking)))
    changes: dict[str, Any] = dict.fromkeys(lacking.values(), 0)
    if "CON" in lacking:
        changes["unflinching"] = True
    return replace(sheet, **changes)


_LOSS = Phrase(hear=("{horror}",))
_STATS = (
    *(Label(CHARACTERISTICS[name]) for name in ("STR", "CON", "SIZ", "INT", "POW", "DEX", "APP", "EDU")),
    Label("own_max_hp", Text("HP|耐久力|耐久|耐久値", "HP|Hit points")),
    Label("own_max_mp", Text("MP|マジック・ポイント|マジックポイント", "MP|Magic points")),
    Label("own_damage_bonus", Text("DB|ダメージボーナス|ダメボ", "DB"), _Bonus()),
    Label("armour", Text("装甲|装甲値", "Armour|Armor")),
    Label(
        "horror",
        Text(
            "正気度喪失|SAN喪失|SAN値喪失|SAN減少|正気度減少|SANチェック|正気度ロール", "SAN loss|Sanity loss"
        ),
        Loss(),
    ),
    Label(
        "own_san", Text("SAN|SAN値|正気度", "SAN|Sanity"), _Sanity(specs(Investigator)["own_san"]), (_LOSS,)
    ),
    Label(
        "weapons", Text("武器|攻撃|攻撃方法|攻撃手段|装備", "Weapons|Weapon|Attacks|Attack"), Entries(_WEAPON)
    ),
    Label("skills", Text("技能|スキル", "Skills|Skill"), _Skills(), minor=True),
)
_SHEET = sheet_part(
    Investigator(side="enemy"),
    *_STATS,
    Label("spells", Text("呪文|魔術", "Spells|Spell")),
    Label("possessions", Text("所持品|持ち物", "Possessions|Gear"), Entries(PartFormat(Possession()))),
    stats=tuple(label.field for label in _STATS),
    finish=_finish,
)
VOCABULARY = vocabulary(
    State(),
    dataclasses.replace(_SHEET, kept=(*_SHEET.kept, "strengthened", "retyped")),
    read_bilingual(Path(__file__).with_name("template.toml"), Text),
)

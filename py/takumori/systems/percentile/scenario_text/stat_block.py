"""A stat block in a scenario's text, as a whole sheet (I25). The phase has the other words."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from takumori.base.records import replace, specs
from takumori.base.text import Text
from takumori.content.files import read_bilingual
from takumori.scenario_text.book import STATED, sheet_part
from takumori.scenario_text.context import At
from takumori.scenario_text.values import TERM, Formula, Number, Value, is_none
from takumori.scenario_text.vocabulary import Entries, Label, PartFormat, Phrase, Vocabulary
from takumori.scenario_text.words import any_of, fold
from takumori.systems.investigation.scenario_text.phrasing import Loss, SkillName, known_skill
from takumori.systems.investigation.scenario_text.vocabulary import vocabulary
from takumori.systems.investigation.skills import unbracketed
from takumori.systems.percentile.character import Investigator, Possession, Skill, Weapon
from takumori.systems.percentile.scenario_text.conversion import Converter
from takumori.systems.percentile.skills import CHARACTERISTICS, SkillTable
from takumori.systems.percentile.state import SharedState
from takumori.systems.percentile.style import styles

_LACKS = Text("「{name}」には {lacking} がないものとしました。", "“{name}” was taken to have no {lacking}.")
_NO_HP = Text(
    "「{name}」にはHPが書かれていません。入力するまで、ダメージでは倒れません。",
    "“{name}” is given no HP. Until you enter some, no damage fells it.",
)

_PERCENT = r"\d{1,3}"
_DICE = r"\d{0,3}d\d"
_SPECIALITY = r"(?: ?\([^()\d][^()]{0,30}\))?"
_NAME = (
    rf"[〈<《【][^〈〉<>《》【】]{{1,30}}[〉>》】]{_SPECIALITY}"
    rf"|(?!{_DICE}|[-+\d])(?:[a-z.][\w.'-]{{0,15}} (?=[a-z])){{0,3}}(?:[^\s、,;:。%()/]|(?<!\d)/){{1,20}}?"
    rf"(?<![-+\d率がはをにで→]){_SPECIALITY}"
)
"""Of an attack or a skill. One that ends as `確率` or `夜は` does belongs to a sentence."""
_ONLY_IN_ONE = (
    "威圧|魅惑|鑑定|科学|射撃|サバイバル|伝承|芸術/製作|intimidate|charm|appraise|science|firearms|survival"
)
"""Skills that another edition has nothing like, and that its sheet keeps as its own."""
_BONUS_WORDS = r"ダメージ・?ボーナス|damage bonus"
_HALF = r"½ ?db|db ?(?:[/÷] ?2|の半分)"
_TERM = rf"(?:1/2 ?db|{_HALF}|{TERM}|{_BONUS_WORDS})"
_NOT_HP = (
    r" ?(?:ポイント|点)? ?の(?! ?(?:ダメージ|耐久|hp))| ?(?:%|/ ?\d|ラウンド|時間|分間|体(?!当)|人|回(?!避))"
    rf"| ?(?:points? of )?(?:{'|'.join(CHARACTERISTICS)}|san|mp|正気度)(?![^\d。]{{0,8}}\d)"
)
"""After dice that are no wound, as in `3D6のPOW`, or that go by range."""


class _AttackName(Value):
    """A gun's may start with its bore, or end in its model's number."""

    pattern = (
        rf"(?!回避|dodge)(?:{_NAME}|\d{{1,2}}(?:口径|mm|ゲージ|-gauge )[^\s、,;:。%()\d]{{0,20}}"
        rf"|(?!{_DICE})[a-zァ-ヶ][a-zァ-ー-]{{0,15}}\d{{1,4}}(?= \d{{1,3}} ?%))"
    )

    def read(self, text: str, at: At) -> Any:
        return unbracketed(text)


class _Damage(Formula):
    pattern = rf"(?>{_TERM}(?: ?[-+*×] ?{_TERM}){{0,8}})(?!{_NOT_HP})"

    def read(self, text: str, at: At) -> Any:
        return super().read(
            re.sub(f"(?i){_HALF}", "DB/2", re.sub(f"(?i){_BONUS_WORDS}", "DB", fold(text))), at
        )


class _Bonus(Formula):
    pattern = r"[-+±]? ?\d{1,2}(?:d\d{1,3}(?:\+\d{1,2}(?:d\d{1,3})?)?)?|なし|none"

    def read(self, text: str, at: At) -> Any:
        formula = super().read(text, at)
        return formula if formula.strip("±+0") else "0"


class _Armour(Number):
    """`2ポイントの皮膚` or `鱗により2点`. Any other sentence is a rule for the KP, whatever numbers it has."""

    pattern = r"\d{1,3}(?! ?(?:%|/|ラウンド|d\d))|なし|none"

    def read(self, text: str, at: At) -> Any:
        found = re.match(
            rf"({self.pattern})(?![d\d]| ?(?:ポイント|点)?の?ダメージ)"
            r"|(?:(?!ダメージ|ラウンド|再生|回復)[^\d。、])*(\d{1,3}) ?(?:ポイント|点)(?:の装甲)?(?:$|[。、(])",
            fold(text),
            re.I,
        )
        if not (is_none(text) or re.fullmatch(r"\d+ ?(?:ポイント|点)?", text)):
            at.keep(f"{self.spec.label.render(at.language)} {text}")
        return super().read(found[1] or found[2], at) if found else 0


_LEVELS = r" ?\([^\d()]{0,6}\d+%? ?/ ?[^\d()]{0,9}\d+%?\)"
"""The half and the fifth."""
CHANCE = (
    rf"[ :(…・]*(?:(?:成功率|命中率?|技能値|chance)[ :]*{{own_chance}} ?%?|{{own_chance}}(?: ?%|(?={_LEVELS})))"
    rf"\)?(?:{_LEVELS})?"
)
_DAMAGE = r"[ 、,/(]*(?:ダメージ(?!・?ボーナス)|damage(?! bonus)|dmg|[→⇒])[ :は]*"
_PROSE = r"(?:(?! (?:[^ ]+ ?\d+%|装甲|正気度喪失|armou?r|sanity)).)*"
"""The rest of the line, up to its next attack or stat."""
WOUNDING = (
    rf"{{name}}{CHANCE}(?:{_DAMAGE}|[ 、,/:(]*(?={_DICE})){{damage}}\)?",
    rf"{{name}}[ :(]*(?={_DICE}){{damage}}[ 、,/()]+{{own_chance}} ?%\)?",
)


_UNSAID = {"skill": "\0"}
"""Marks an attack in an author's words. One that was exported says all that it is."""


class AttackWords(NamedTuple):
    """What an edition reads of an attack beyond its name, chance and damage."""

    labels: tuple[Label, ...] = ()
    wordings: tuple[str, ...] = ()
    """Tried before the shared ones."""
    by_name: Callable[[Any, At], Any] = lambda weapon, at: weapon
    """Gives an attack what its name implies."""


def _weapon(blank: Investigator, own: AttackWords) -> PartFormat:
    def finish(weapon: Weapon, at: At) -> Any:
        return own.by_name(replace(weapon, skill=""), at) if weapon.skill == _UNSAID["skill"] else weapon

    return PartFormat(
        replace(blank.blank_weapon, damage=""),
        labels=(
            Label("name", value=_AttackName()),
            Label("own_chance", Text("成功率|命中率|命中|技能値", "Chance"), pattern=_PERCENT),
            Label("damage", value=_Damage()),
            *own.labels,
        ),
        phrases=(
            Phrase(*own.wordings, *WOUNDING, sets=_UNSAID),
            Phrase(rf"{{name}}{CHANCE}(?:{_DAMAGE}|[ 、,/:(]*(?={_DICE})){_PROSE}", sets=_UNSAID, keep=True),
            Phrase("{name} ?{own_chance} ?% ?{damage}?", "[〈<]{skill}[〉>] ?{damage}", needs_label=True),
        ),
        stats=("own_chance", "damage"),
        finish=finish,
    )


def _skill(skills: SkillTable) -> PartFormat:
    others = any_of([name for each in styles().values() for name in each.nearest])
    known = (
        rf"[〈<《][^〈〉<>《》]{{1,30}}[〉>》]|(?:{_ONLY_IN_ONE}|{others}){_SPECIALITY}|{known_skill(skills)}"
    )
    return PartFormat(
        Skill(),
        labels=(Label("name", value=SkillName(skills), pattern=_NAME), Label("own_base", pattern=_PERCENT)),
        phrases=(
            Phrase(
                "{name}" + CHANCE.replace("own_chance", "own_base"),
                rf"(?=(?:{known})[ :(]*\d){{name}}[ :(]*{{own_base}}\)?(?![\dd])",
                r"(?:ccb?|1d100) ?<= ?{own_base} (?!.*(?:san|正気度|[×*]\d)){name}$",
            ),
        ),
    )


def _finish(sheet: Investigator, at: At) -> Investigator:
    """A block gains nothing that it does not give. Somebody with no block at all is as a form would make them."""
    if at.given.isdisjoint({"weapons", *(label.field for label in _STATS if not label.minor)}):
        return sheet
    lacking = {name: field for name, field in CHARACTERISTICS.items() if field not in at.given}
    changes: dict[str, Any] = dict.fromkeys(lacking.values(), 0)
    if "weapons" not in at.given and not sheet.is_pc:
        changes["weapons"] = tuple(each for each in sheet.weapons if sheet.lists(each.skill))
    if "CON" in lacking:
        changes["unflinching"] = True
    sheet = replace(sheet, **changes)
    if lacking.keys() - {"APP", "EDU"}:
        at.guess(_LACKS(name=sheet.full_title, lacking=tuple(lacking)))
    if lacking and not sheet.derived("own_max_hp"):
        at.guess(_NO_HP(name=sheet.full_title))
    return sheet


_LOSS_WORDS = "正気度喪失|SAN喪失|SAN値喪失|SAN減少|SAN値減少|正気度減少|SANチェック|SAN値チェック|SANc|正気度チェック|正気度ロール"
_STATS = (
    *(Label(CHARACTERISTICS[name]) for name in ("STR", "CON", "SIZ", "INT", "POW", "DEX", "APP", "EDU")),
    Label("own_max_hp", Text("HP|H P|耐久力|耐久|耐久値", "HP|Hit points")),
    Label("own_max_mp", Text("MP|M P|マジック・ポイント|マジックポイント", "MP|Magic points"), minor=True),
    Label("own_damage_bonus", Text("DB|ダメージボーナス|ダメボ", "DB"), _Bonus()),
    Label("armour", Text("装甲|装甲値", "Armour|Armor"), _Armour(specs(Investigator)["armour"])),
    Label(
        "own_san",
        Text("SAN|SAN値|正気度", "SAN|Sanity"),
        phrases=(Phrase("{horror}"),),
        pattern=r"\d\d(?= ?/ ?\d\d(?![d\d]))|\d{1,3}(?! ?/ ?\d)",  # `70/99` has its maximum, and `0/1D6` is a loss.
        minor=True,
    ),
    Label("horror", Text(f"{_LOSS_WORDS}|SAN|SAN値", "SAN loss|Sanity loss"), Loss(), minor=True),
)


def vocabulary_for(
    state: SharedState,
    blank: Investigator,
    template: Path,
    *own: Label,
    kept: tuple[str, ...] = (),
    attacks: AttackWords | None = None,
) -> Vocabulary:
    """Given an edition's blank state and enemy, the stats that only it has, and its fields that no text holds."""
    stats = (
        *_STATS,
        *own,
        *(Label(field, minor=True) for field in blank.roll_fields.values()),
        Label(
            "weapons",
            Text("武器|攻撃|攻撃方法|攻撃手段|装備", "Weapons|Weapon|Attacks|Attack"),
            Entries(_weapon(blank, attacks or AttackWords()), by_name=False),
            always=True,
        ),
        Label(
            "skills",
            Text("技能|スキル|主な技能|所持技能|戦闘技能", "Skills|Skill"),
            Entries(_skill(blank.skill_table), slashes=False, by_name=False),
            minor=True,
        ),
    )
    sheet = sheet_part(
        blank,
        *stats,
        Label("spells", Text("呪文|魔術", "Spells|Spell")),
        Label("possessions", Text("所持品|持ち物", "Possessions|Gear"), Entries(PartFormat(Possession()))),
        STATED,
        stats=tuple(label.field for label in stats),
        kept=("strengthened", "retyped", *kept),
        finish=_finish,
        pc_word="探索者",
    )
    nearest = partial(styles()[state.game_id].own_check, blank.skill_table)
    return vocabulary(state, sheet, read_bilingual(template, Text), Converter(state.game_id), nearest)

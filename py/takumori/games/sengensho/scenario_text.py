"""The game's words in a scenario's text."""

from collections.abc import Callable
from pathlib import Path
from typing import cast

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.content.files import read_bilingual
from takumori.games.sengensho.character import Hero, Move, Power, Skill, skill_key
from takumori.games.sengensho.terms import KINDS, NAMED_SKILLS, Trait
from takumori.scenario_text.book import all_of, sheet_part, template
from takumori.scenario_text.context import At
from takumori.scenario_text.values import Choice
from takumori.scenario_text.vocabulary import Entries, Label, PartFormat, Phrase, Vocabulary

_WHOLE_VALUE = "\0"
"""In place of a move's skill: its `modifier` is still the whole check value, as a stat block gives it."""
_UNSAID = cast("Trait", "")
"""The trait of a skill or power whose text names none, until the sheet is finished."""
_USUAL = {skill_key(name): trait for title, trait in NAMED_SKILLS for name in (title.ja, title.en) if trait}
_CHECK_TRAITS = Text(
    "{names}は身体で振ります。違うものは、後ろに（特性値：感覚）のように書き足してください。",
    "{names} will roll with Body. After any that should not, write the like of (Trait: Sense).",
)
_LEVEL = Label("level", Text("Lv|レベル", "Lv|Level"))
_COST = Label("cost", Text("消費|コスト|霊力", "Cost"))
_DAMAGE = Label("damage", Text("ダメージ", "Damage"))
_KINDS = Choice(
    {
        **KINDS,
        "shot": Text("ショット|射撃|攻撃", "Shot|Attack"),
        "melee": Text("近接攻撃|近接", "Melee attack|Melee"),
    }
)

_TRAIT = r"{trait} ?\+ ?"
_PLAIN = r"[〈<《]?{name}[〉>》]? ?:? ?(?:lv\.? ?)?{level}"
_SPECIAL = r"[〈<《]?{name} ?/ ?{speciality}[〉>》]? ?:? ?(?:lv\.? ?)?{level}"
_SKILL = PartFormat(
    Skill(trait=_UNSAID),
    labels=(_LEVEL, Label("trait", Text("特性値", "Trait"))),
    phrases=(Phrase(_TRAIT + _SPECIAL, _TRAIT + _PLAIN, _SPECIAL, _PLAIN),),
)
_POWER_LABELS = (_LEVEL, _COST, _DAMAGE)
_POWER_STATS = ("level", "cost", "trait", "damage")
_ABILITY = PartFormat(Power(trait=_UNSAID), labels=_POWER_LABELS, stats=_POWER_STATS, prose="text")
_SPELL = PartFormat(
    Power(kind="spell", trait=_UNSAID), labels=_POWER_LABELS, stats=_POWER_STATS, prose="text"
)
_MOVE = PartFormat(
    Move(),
    labels=(Label("kind", value=_KINDS), Label("modifier", Text("修正", "Modifier")), _COST, _DAMAGE),
    phrases=(
        Phrase(
            r"{kind} ?:? ?(?:判定値 ?)?(?![+-]){modifier}(?![d\d])(?:[ 、,/(]*(?:(?:ダメージ|damage) ?:? ?)?(?=\d*d\d){damage}\)?)?",
            sets={"skill": _WHOLE_VALUE},
        ),
        Phrase("{kind}", needs_label=True),
    ),
    stats=("kind", "trait", "modifier", "cost", "damage"),
)


def _finish(hero: Hero, at: At) -> Hero:
    """A skill that the game's text names has the trait that it gives. Any other is a guess."""
    skills = [
        replace(each, trait=each.trait or _USUAL.get(skill_key(each.name), _UNSAID)) for each in hero.skills
    ]
    entries: tuple[Skill | Power, ...] = (*skills, *hero.powers)
    if unsure := tuple(each.name for each in entries if not each.trait):
        at.guess(_CHECK_TRAITS(names=unsure))
    return replace(
        hero,
        skills=tuple(replace(each, trait=each.trait or "body") for each in skills),
        powers=tuple(replace(each, trait=each.trait or "body") for each in hero.powers),
        moves=tuple(_with_modifier(each, hero) for each in hero.moves),
    )


def _with_modifier(move: Move, hero: Hero) -> Move:
    is_whole = move.skill == _WHOLE_VALUE
    return replace(move, skill="", modifier=move.modifier - hero.score(move.trait)) if is_whole else move


def _own_sheet(text: str, read: Callable[[str], Hero], at: At) -> Hero:
    """A PC starts with 刻符."""
    hero = read(text)
    said = "刻符" in text or "token" in text.lower()
    return hero if said else replace(hero, tokens=Hero().tokens)


_SHEET = sheet_part(
    Hero(side="enemy", tokens=0),
    Label("body"),
    all_of(Text("特性値", "Traits"), "body", "endurance", "intellect", "sense", "will"),
    Label("will", Text("意志|意思", "Will")),
    Label("own_max_hp", Text("HP|耐久力", "HP|Hit points")),
    Label("own_max_spirit", Text("霊力", "Spirit")),
    Label("own_max_dp", Text("DP", "DP")),
    Label("own_recovery", Text("DP回復量|DP回復|回復量", "DP recovery|Recovery")),
    Label("armour", Text("装甲|軽減", "Armour|Armor")),
    Label("money", Text("財産|所持金", "Money"), phrases=(Phrase("{money} ?(?:円|yen)"),)),
    Label("skills", Text("スキル|技能", "Skills|Skill"), Entries(_SKILL, slashes=False)),
    Label("powers", Text("能力", "Abilities|Ability|Powers"), Entries(_ABILITY)),
    Label("powers", Text("スペル|スペルカード", "Spells|Spell"), Entries(_SPELL)),
    Label("moves", Text("戦闘行動|行動", "Moves|Move"), Entries(_MOVE)),
    stats=(
        *("body", "endurance", "intellect", "sense", "will"),
        *("own_max_hp", "own_max_spirit", "own_max_dp", "own_recovery", "armour", "moves"),
    ),
    finish=_finish,
)

_TEMPLATE = template(read_bilingual(Path(__file__).with_name("template.toml"), Text))
VOCABULARY = Vocabulary(_SHEET, _TEMPLATE, own_sheet=_own_sheet)

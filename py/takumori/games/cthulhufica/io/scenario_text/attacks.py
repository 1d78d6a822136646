"""An attack that a stat block gives as its finished roll: `攻撃：触手 8DX8+4 ダメージ2D10+5`."""

import re
from contextlib import suppress
from typing import NamedTuple

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.effects.clauses import Clause
from takumori.engine.world import last_numbers
from takumori.games.cthulhufica.check import USUAL_CRITICAL
from takumori.games.cthulhufica.settings import Settings
from takumori.games.cthulhufica.sheet.assets import Asset, Combo
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.combos import reckon
from takumori.scenario_text.context import At
from takumori.scenario_text.inline import read_field
from takumori.scenario_text.values import Value
from takumori.scenario_text.vocabulary import PartFormat
from takumori.scenario_text.words import PHRASE_LIMIT, fold, unquote

_LINE = re.compile(
    r"(?:攻撃|attack) ?: ?(?P<name>[^:。、,/()〈<]{1,40}?)[ 、,/]*(?:[(〈<](?P<skill>[^()〈〉<>]{1,12})[)〉>][ 、,/]*)?"
    r"(?<![\d(+-])(?P<dice>[1-9]\d?)dx(?P<critical>10|[2-9])?(?P<bonus>[-+]\d{1,2})?"
    r"[ 、,/]+(?:ダメージ|damage) ?:? ?(?P<damage>[^ 。]+)。?",
    re.I,
)
_NO_SKILL = Text(
    "「{name}」は書かれたとおりに振ります。技能は書かれていないので、〈白兵〉の欄に置きました。違うなら、名前の後に〈射撃〉のように書き足してください。",
    "“{name}” rolls as written. It names no skill, so it is filed under Melee. For another, write the like of (Ranged) after its name.",
)
_UNREACHED = Text(
    "「{name}」は書かれたとおりの判定にできないため、メモに残しました。",
    "“{name}” could not be made to roll as written, and stays in the notes.",
)


class _Attack(NamedTuple):
    """A tie, until the rest of the sheet is known."""

    combo: Combo
    roll: tuple[int, int, int]
    """Its dice, critical and bonus."""
    has_skill: bool
    line: int
    text: str


class AttackLine(Value):
    def __init__(self, combo: PartFormat) -> None:
        self.combo = combo

    def knows(self, text: str, at: At) -> bool:
        with suppress(Error):
            return self._attack(text, at.trial()) is not None
        return False

    def read(self, text: str, at: At) -> tuple[()]:
        at.ties.append(self._attack(text, at))
        return ()

    def _attack(self, text: str, at: At) -> _Attack | None:
        if len(text) > PHRASE_LIMIT or not (found := _LINE.fullmatch(fold(text))):
            return None
        said = {path: text[slice(*found.span(path))] for path in ("skill", "damage") if found[path]}
        fields = {path: read_field(self.combo, path, each, at) for path, each in said.items()}
        name = text[slice(*found.span("name"))].strip()
        combo = replace(Combo(name=unquote(name) or name, skill="melee", attack=True), **fields)
        roll = int(found["dice"]), int(found["critical"] or USUAL_CRITICAL), int(found["bonus"] or 0)
        return _Attack(combo, roll, "skill" in said, at.line, text) if name and at.quiet else None


def with_attacks(sheet: Burster, at: At) -> Burster:
    """Each becomes a combo that makes up the difference between the sheet's own roll and the written one."""
    for attack in [each for each in at.ties if isinstance(each, _Attack)]:
        at.ties.remove(attack)
        at.line, made = attack.line, _with_combo(sheet, attack)
        # The text does not say whether its damage already counts the sheet's assets.
        adds = any(term.clause.stat == "damage" for term in reckon(made, made.combos[-1], Settings()).counted)
        if adds or _roll(made, made.combos[-1]) != attack.roll:
            at.warn(_UNREACHED(name=attack.combo.name))
            at.keep(attack.text)
            continue
        if not attack.has_skill:
            at.guess(_NO_SKILL(name=attack.combo.name))
        sheet = made
    return sheet


def _with_combo(sheet: Burster, attack: _Attack) -> Burster:
    """Only an asset can change a critical."""
    dice, critical, bonus = (a - b for a, b in zip(attack.roll, _roll(sheet, attack.combo), strict=True))
    last = last_numbers([*(each.id for each in sheet.assets), *(each.id for each in sheet.combos)])
    combo = replace(attack.combo, id=f"combo{last['combo'] + 1}", dice=dice, modifier=bonus)
    if abs(dice) > 99 or abs(bonus) > 999:
        combo = replace(combo, dice=0, modifier=0)
    if critical:
        asset = Asset(
            id=f"asset{last['asset'] + 1}",
            name=combo.name,
            timing="major",
            skills=(combo.skill,),
            attack=True,
            clauses=(Clause(stat="critical", amount=str(critical)),),
        )
        sheet, combo = replace(sheet, assets=(*sheet.assets, asset)), replace(combo, assets=(asset.id,))
    return replace(sheet, combos=(*sheet.combos, combo))


def _roll(sheet: Burster, combo: Combo) -> tuple[int, int, int]:
    check = reckon(sheet, combo, Settings()).check
    return check.dice, check.critical, check.modifier

"""Why a field whose every word the grammar knows may still not mean what it seems to."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from takumori.scenario_text.labels import is_limiting
from takumori.scenario_text.words import fold
from takumori.systems.investigation import scenario as s
from takumori.systems.investigation.scenario_text.phrasing import HP, MP, SAN

_FIELDS = {
    "modifiers": "補正|修正|modifier",
    "bonus": "ボーナス|bonus",
    "trap": "トラップ|trap",
    "trigger": "トリガー|trigger",
    "penalty": "ペナルティ|penalty",
    "opening": "開始時",
    "outcome": "終了時|トリガー",
}
_SUBJECTS = (
    SAN,
    f"{HP}|ダメージ|damage",
    MP,
    "回復|recover",
    "装甲|armou?r",
    "入手|手に入|アイテム",
    "状態",
    "%",
)
_ANY_EFFECT = "効果|適用|effect"
_OPEN_ENDED = re.compile(
    r"(?:場合|とき|(?:成功|失敗)時|なら|[れけえ]ば|たら|のみ|だけ|限定)[はに、:) ]*$", re.M
)


class Surroundings(NamedTuple):
    """The rest of an item or a scene."""

    prose: str
    """Its name, and what it tells the players."""
    remarks: Mapping[str, list[str]]
    """By the field that they stand under."""
    fields: Mapping[str, str]
    """The words of each field of effects."""

    def speak_of(self, field: str, words: str) -> bool:
        """They name the field, or a remark names what its `words` change, or a condition is left open above it."""
        named, prose = re.compile(rf"(?<![a-z%])(?<!%の)(?<!% )(?:{_FIELDS[field]})", re.I), fold(self.prose)
        others = (text for name, text in self.fields.items() if name != field and field != "modifiers")
        if any(map(named.search, (*filter(is_limiting, re.split("[。\n]", prose)), *map(fold, others)))):
            return True
        subjects = [each for each in _SUBJECTS if re.search(each, fold(words), re.I)]
        for place, remarks in self.remarks.items():
            # Under another field of effects, "this effect" is that one.
            general = () if place in _FIELDS else (_ANY_EFFECT, _OPEN_ENDED.pattern)
            signs = re.compile("|".join((named.pattern, *subjects, *general)), re.I | re.M)
            if any(signs.search(fold(each)) for each in remarks):
                return True
        return field != "modifiers" and bool(_OPEN_ENDED.search(prose.rpartition("\n")[2]))

    def vouch_for(self, effect: Any, sentence: str) -> bool:
        """`鍵没収` and `全員盲目` look like names. Only quotes, or the same name in the prose, say where one ends."""
        if not isinstance(effect, s.Gain | s.Afflict):
            return True
        name = fold(effect.name)
        return name in fold(self.prose) or bool(
            re.search(rf'[「『【“"]{re.escape(name)}[」』】”"]', fold(sentence))
        )


def may_be_a_monsters(field: str, effects: Iterable[tuple[Any, str]]) -> bool:
    """`HP+5` names nobody. After a monster, or as a penalty, it is hardly the investigator's."""
    is_after = False
    for effect, sentence in effects:
        is_after = is_after or bool(isinstance(effect, s.Strengthen) and (effect.signs or not effect.sheet))
        is_bare_boost = isinstance(effect, s.Boost) and not re.search("調査|ロールに|roll", sentence)
        is_boon = isinstance(effect, s.Recover) or (is_bare_boost and effect.amount > 0)
        is_shared = is_bare_boost or isinstance(effect, s.Recover | s.Drain | s.Harm | s.Afflict)
        if getattr(effect, "whom", "") == s.OPENER and (
            is_shared if is_after else is_boon and field == "penalty"
        ):
            return True
    return False

"""Assets, items and a prize's effect in a scenario's text, with the flat numbers that a release exported."""

import re
from functools import partial
from typing import Any

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.effects.clauses import Clause
from takumori.games.cthulhufica.io.listing import ASSETS, HELD, reread, reread_held
from takumori.games.cthulhufica.migrations import asset_with_clauses, held_clauses
from takumori.games.cthulhufica.old_texts import OLD_TEXTS
from takumori.games.cthulhufica.session.scenario import Prize
from takumori.games.cthulhufica.sheet.assets import Asset
from takumori.games.cthulhufica.sheet.character import Item
from takumori.games.cthulhufica.sheet.terms import TRAITS, Trait
from takumori.saves.codec import decode
from takumori.saves.documents import parse_json
from takumori.scenario_text.context import At
from takumori.scenario_text.labels import has_remark
from takumori.scenario_text.values import Choice, Flag, Formula, Json, Number, Value
from takumori.scenario_text.vocabulary import Label, PartFormat
from takumori.scenario_text.worded_entries import ENTRY_LABELS, WordedEntries, abridged, unabridged

_TRAITS = Json(tuple[Trait, ...])
_SPANS = {each: OLD_TEXTS[f"span.{each}"] for each in ("usual", "roll", "round", "scene", "session")}
_UNTIL = {each: OLD_TEXTS[f"Asset.status_until.{each}"] for each in ("rounds", "scene", "lasting")}
_NUMBERS: dict[str, tuple[Text, Value]] = {
    "dice": (OLD_TEXTS["Asset.dice"], Formula()),
    "critical": (OLD_TEXTS["Asset.critical"], Formula()),
    "floor": (OLD_TEXTS["Asset.floor"], Number()),
    "modifier": (OLD_TEXTS["Asset.modifier"], Formula()),
    "damage": (OLD_TEXTS["Asset.damage"], Formula()),
    "reduction": (OLD_TEXTS["Numbers.reduction"], Formula()),
    "max_hp": (OLD_TEXTS["Numbers.max_hp"], Formula()),
    "initiative": (OLD_TEXTS["Numbers.initiative"], Formula()),
}
_OF_AN_ASSET: dict[str, tuple[Text, Value]] = {
    **_NUMBERS,
    "lasts": (OLD_TEXTS["Asset.lasts"], Choice(_SPANS)),
    "scope": (Text("", ""), _TRAITS),
    "on_user": (OLD_TEXTS["Asset.on_user"], Flag()),
    "status": (OLD_TEXTS["Asset.status"], Value()),
    "status_dice": (OLD_TEXTS["Asset.status_dice"], Number()),
    "status_until": (OLD_TEXTS["Asset.status_until"], Choice(_UNTIL)),
}
_OF_AN_ITEM = {**_NUMBERS, "skills": (Text("numbers.skills", ""), _TRAITS)}
_HELD_WORDS = {
    "dice": "ダイス", "critical": "クリティカル値", "modifier": "達成値", "damage": "攻撃力",
    "reduction": "ダメージ軽減", "max_hp": "最大HP", "initiative": "行動値",
}  # fmt: skip
_HELD_NUMBERS = re.compile(
    rf"(?P<skills>(?:〈(?:{'|'.join(each.ja for each in TRAITS.values())})〉)*)"
    + "".join(rf"(?:{word}(?=[-+])\+?(?P<{name}>[-+*/()\dDLV]+)、?)?" for name, word in _HELD_WORDS.items())
    + r"(?:（下限値(?P<floor>\d+)）)?"
)
"""`〈白兵〉ダイス+1、攻撃力+3（下限値7）`, which is how a release wrote a prize's numbers. The skills are of them all."""

abridged_held = partial(abridged, reread=reread_held)


def _item_with_clauses(old: Any) -> Any:
    return {name: value for name, value in old.items() if name not in _OF_AN_ITEM} | {
        "clauses": held_clauses(old)
    }


ASSET_LIST = WordedEntries(
    PartFormat(
        Asset(),
        labels=(
            Label("level", Text("LV|レベル", "LV|Level")),
            Label("cost", Text("崩壊値", "Collapse cost")),
            *ENTRY_LABELS,
        ),
        stats=("level", "cost"),
        prose="text",
        abridged=partial(abridged, reread=reread),
    ),
    ASSETS,
    _OF_AN_ASSET,
    asset_with_clauses,
)
_ITEM_LABELS = (
    Label("price", Text("購入P|購入|購入難易度|価格", "Price|Purchase points")),
    Label("stock_cost", Text("常備化P|常備化", "Stock|Stock points")),
    Label("text", Text("解説|効果", "Description|Effect")),
    *ENTRY_LABELS,
)
ITEMS = WordedEntries(
    PartFormat(
        Item(), labels=_ITEM_LABELS, stats=("price", "stock_cost"), prose="text", abridged=abridged_held
    ),
    HELD,
    _OF_AN_ITEM,
    _item_with_clauses,
    is_pasted=False,
)


class Held(Json):
    """A prize's clauses, in words wherever words give them back. Whoever knows the prize reads those words."""

    def __init__(self) -> None:
        super().__init__(tuple[Clause, ...])

    def read(self, text: str, at: At) -> Any:
        if text.startswith("[{"):
            return super().read(text, at)
        if (old := parse_json(text) if text.startswith("{") else _flat_numbers(text)) and isinstance(
            old, dict
        ):
            return decode(held_clauses(old), self.kind)
        read = reread_held(Item(text=text))
        clauses = tuple(replace(each, words="") if has_remark(each.words) else each for each in read.clauses)
        if left := read.left_to_table if clauses == read.clauses else text:
            at.keep(left)
        return clauses

    def write(self, value: Any, at: At) -> str:
        words = "".join(dict.fromkeys(each.words for each in value))
        return words if words and self.read(words, at.trial()) == value else super().write(value, at)


def _flat_numbers(text: str) -> dict[str, Any]:
    if not (found := _HELD_NUMBERS.fullmatch(text)) or not any(map(found.group, (*_HELD_WORDS, "floor"))):
        return {}
    names = {each.ja: trait for trait, each in TRAITS.items()}
    skills = [names[each] for each in re.findall(r"〈(.+?)〉", found["skills"])]
    return {**found.groupdict(), "skills": skills, "floor": found["floor"] and int(found["floor"])}


def finish_prize(prize: Prize, at: At) -> Prize:
    """Words that stand with its 効果 may qualify it."""
    if any(at.remarks.get("clauses", ())):
        prize = replace(prize, clauses=tuple(replace(each, switch="off") for each in prize.clauses))
    finished: Prize = unabridged(prize, reread_held)
    return finished

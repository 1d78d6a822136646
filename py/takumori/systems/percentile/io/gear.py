"""Weapons and possessions, from a sheet site's rows to an investigator."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT
from takumori.base.records import replace, specs
from takumori.base.text import Text
from takumori.engine.edits import LIST_LIMIT
from takumori.exchange.loose_json import one_line
from takumori.exchange.piece import PieceValue, PieceWeapon
from takumori.exchange.sheet_filler import SheetFiller
from takumori.systems.investigation.skills import folded
from takumori.systems.percentile.character import Investigator, Possession, Weapon

_BY_RANGE = re.compile(r"[/／](?=\s*\d+[dDｄＤ]\d)")
_BRACKETS = re.compile(r"[()（）]")
_FIELDS = {"装弾数": "ammunition", "故障": "malfunction", "故障ナンバー": "malfunction"}
_DASHES = "-－ー―"

_NO_CHANCE = Text(
    "「{name}」は、成功率も技能もわかりません。シートで技能を選んでください。",
    "Neither a chance nor a skill is given for “{name}”. Choose its skill on the sheet.",
)


def _skill_named(words: str, sheet: Investigator) -> str:
    """`キック`, `ライフル（父の形見）` and `38口径拳銃` name a skill; `ライフルの銃床` does not."""
    for part in (words, *_BRACKETS.split(words)):
        name = sheet.skill_table.canonical(part)
        if name and (sheet.skill_table.stem_of(name) or sheet.lists(name)):
            return name
    head = folded(_BRACKETS.split(words)[0])
    fighting = (
        skill.name
        for skill in sheet.all_skills()
        if sheet.skill_table.group_of(skill.name) in ("combat", "own")
    )
    return max((name for name in fighting if head.endswith(folded(name))), key=len, default="")


def weapon_of(filler: SheetFiller, arm: PieceWeapon) -> Any:
    """What has no field of its own, or does not fit its field, goes into the weapon's text."""
    name, texts = one_line(arm.name)[:LINE_LIMIT], []
    chosen = _skill_named(arm.chance[:LINE_LIMIT], filler.character)
    blank: Weapon = filler.character.blank_weapon
    weapon = replace(blank, name=name, skill=chosen or _skill_named(name, filler.character), damage="")
    # A shotgun's `4D6/2D6/1D6` gives the damage at each range, and is no division.
    damage, *farther = _BY_RANGE.split(one_line(arm.damage))
    if farther:
        texts.append(arm.damage)
    cells = (
        ("own_chance", "成功率", "" if chosen else arm.chance.rstrip("%％")),
        ("damage", "ダメージ", re.sub(r"\s*([+＋])\s*", r"\1", damage)),
        *((_FIELDS.get(label, ""), label, text) for label, text, _ in arm.details),
    )
    for field, label, text in cells:
        if field:
            with suppress(Error):
                weapon = replace(weapon, **{field: specs(Weapon)[field].parse(text)})
                continue
        if text.strip(_DASHES):
            texts.append(f"{label} {text}".strip())
    if len(text := one_line("、".join(texts))) > LINE_LIMIT:
        filler.keep(PieceValue(name, text))
    return replace(weapon, text=text[:LINE_LIMIT])


def take_gear(
    filler: SheetFiller,
    arms: Iterable[PieceWeapon],
    read: Callable[[SheetFiller, PieceWeapon], Weapon] = weapon_of,
) -> None:
    """An update adds what is new, and leaves alone what the table has been using."""
    sheet: Investigator = filler.character
    weapons, possessions = list(sheet.weapons), list(sheet.possessions)
    armed, owned = {each.name for each in weapons if each.name}, {each.name for each in possessions}
    for arm in arms:
        if len(weapons) >= LIST_LIMIT:
            filler.keep(
                PieceValue(arm.name, " ".join((arm.chance, arm.damage, *(v.text for v in arm.details))))
            )
        elif (
            one_line(arm.name)[:LINE_LIMIT] not in armed
            and (weapon := read(filler, arm)) not in sheet.weapons
        ):
            weapons.append(weapon)
            filler.know(sheet.title_of(weapon), f"{sheet.chance_with(weapon)} {weapon.damage}".strip())
            if weapon.own_chance is None and not weapon.skill:
                filler.guess(_NO_CHANCE(name=sheet.title_of(weapon)))
    for item in filler.piece.belongings:
        name, text = one_line(item.name)[:LINE_LIMIT], one_line(item.text)
        if len(possessions) >= LIST_LIMIT or len(text) > LINE_LIMIT:
            filler.keep(PieceValue(item.name, f"{item.amount} {text}".strip()))
        if name not in owned and len(possessions) < LIST_LIMIT:
            count = filler.number(PieceValue(item.name, item.amount), high=999_999)
            possessions.append(
                Possession(name=name, count=1 if count is None else count, text=text[:LINE_LIMIT])
            )
            filler.know(name, f"×{possessions[-1].count}")
    filler.set(weapons=tuple(weapons), possessions=tuple(possessions))

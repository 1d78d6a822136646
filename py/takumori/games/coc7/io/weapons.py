"""Weapons from other tools' sheets, which name no skill and write a range and the shots in words."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from takumori.base.fields import LINE_LIMIT
from takumori.base.records import replace
from takumori.base.text import Text, render
from takumori.dice.palette import key_of
from takumori.exchange.piece import PieceValue, PieceWeapon
from takumori.exchange.sheet_filler import SheetFiller
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.sheet.skills import BRAWL, FIGHTING, FIREARMS, HANDGUN, RIFLE, SKILLS
from takumori.games.coc7.sheet.weapon import Weapon
from takumori.systems.percentile.io.gear import take_gear, weapon_of
from takumori.systems.percentile.skills import DODGE

if TYPE_CHECKING:
    from takumori.scenario_text.context import At

_UNARMED = "素手|格闘|こぶし|パンチ|キック|unarmed"
_SHOTGUN = "ショットガン|散弾|ゲージ|shotgun"
_BOW = f"{FIREARMS}（弓）"
_KINDS = {
    RIFLE: f"{_SHOTGUN}|ライフル|小銃|猟銃|カービン|rifle",
    HANDGUN: "拳銃|口径|リボルバー|ピストル|オートマチック|ハンドガン|デリンジャー"
    "|グロック|ベレッタ|トカレフ|ワルサー|マグナム|revolver|pistol|handgun",
    _BOW: r"弓(?!なり|状|形|のよう)|ボウガン|ボーガン|クロスボウ|\b(?:cross)?bow\b",
    f"{FIGHTING}（刀剣）": "刀|剣|サーベル|sword",
    BRAWL: f"{_UNARMED}|ナイフ|棍棒|警棒|knife",
}
_ANY_GUN = r"銃|マシンガン|(?<!stun )gun\b|^\.\d\d|\dmm|\b(?:ak|m|mp|ar)-?\d"
GUN = "|".join((_KINDS[RIFLE], _KINDS[HANDGUN], _ANY_GUN))
_SWUNG = re.compile("銃床|台尻|銃把|殴")
_METRES = re.compile(r"([1-9]\d{0,3}) ?(?:m|メートル)?(/.*)?")
_SHOTS = re.compile(r"(?:\d ?\()?([1-9])\)?(?![\d/])(.*)")
_PIERCES = re.compile("(?<!非)貫通(?!しない|なし)")
_HIT_LINE = re.compile(r"CC<=(\d+) 【(.+)】命中(?: ダメージ(\S+))?(.*)")
_DAMAGE_LINE = re.compile(
    r"(?:C\((\d+)\)|(\d*D\d(?:[-+/\dD]|\{DB\})*))\s+[:【〈]?(.*?)[】〉]?\s*(?:[(（]?ダメージ(?:判定|ロール)?[)）】]?)?",
    re.IGNORECASE,
)

_UNTOUCHED = Text(
    "「{name}」の成功率は初期値の{given}のままだったため、{skill}の{value}で振ります。",
    "“{name}” still had its base chance of {given}, so it rolls {skill} at {value}.",
)
_OWN_CHANCE = Text(
    "「{name}」は、書かれた成功率{given}で振ります。{skill}は{value}です。",
    "“{name}” rolls the {given} that is written for it; {skill} is {value}.",
)
_BY_SKILL = Text("「{name}」は{skill}で振ることにしました。", "“{name}” is taken to use {skill}.")
_IMPALES = Text(
    "「{name}」は銃なので、貫通する武器にしました。", "“{name}” is a gun, and so is taken to impale."
)
_NO_DAMAGE = Text(
    "「{name}」のダメージは1つに決まらないため、命中しても振りません。シートで入力できます。",
    "“{name}” has no one damage, so a hit rolls none. You can enter it on the sheet.",
)
_MAY_IMPALE = Text(
    "「{name}」が貫通する武器なら、シートで設定してください。",
    "If “{name}” impales, mark it so on the sheet.",
)


def remarks_on(weapon: Weapon) -> str:
    """What `CC` has no place for, and the `DB` that the line of damage works out. `_in_palette` reads it back."""
    words = [f"ダメージ{weapon.damage.replace(' ', '')}"] * ("db" in key_of(weapon.damage))
    words += [f"射程{weapon.range}m"] * bool(weapon.range) + [f"攻撃回数{weapon.shots}"] * (weapon.shots > 1)
    words += [f"装弾数{weapon.ammunition}"] * (weapon.ammunition is not None)
    return " ".join(
        words + [f"故障{weapon.malfunction}"] * bool(weapon.malfunction) + ["貫通"] * weapon.impales
    )


def take_weapons(filler: SheetFiller) -> None:
    """A file's 素手 takes the place of the one that every new sheet has."""
    before: Investigator = filler.character
    in_palette = dict(_in_palette(filler))
    known = {render(before.title_of(each), "ja") for each in before.weapons}
    known |= {each.name for each in filler.piece.arms}
    arms = (*filler.piece.arms, *(arm for arm in in_palette.values() if arm.name not in known))
    take_gear(filler, arms, _weapon)
    added = filler.character.weapons[len(before.weapons) :]
    if not before.id and any(re.match("素手|unarmed", key_of(each.name)) for each in added):
        filler.set(weapons=added)
    armed = {(each.name, key_of(each.damage)) for each in filler.character.weapons}
    made = {line for line, arm in in_palette.items() if (arm.name, key_of(arm.damage)) in armed}
    filler.lines = [line for line in filler.lines if line not in made]


def _in_palette(filler: SheetFiller) -> Iterator[tuple[str, PieceWeapon]]:
    """Dice with a label may be anything. They are damage with a bonus, a line to hit or a weapon's name."""
    hits = {found[2]: found for found in map(_HIT_LINE.fullmatch, filler.lines) if found}
    harmless = dict(hits)
    for line in filler.lines:
        if len(line) > LINE_LIMIT or not (found := _DAMAGE_LINE.fullmatch(line.strip())) or not found[3]:
            continue
        name, damage = found[3], re.sub(r"(?i)\+?\{DB\}", "+DB", found[1] or found[2])
        if hit := hits.get(name):
            harmless.pop(name, None)
            yield line, _to_hit(hit, damage)
        elif "DB" in damage or _kind_of(name):
            yield line, PieceWeapon(name, "", damage)
    yield from ((hit[0], _to_hit(hit, "")) for hit in harmless.values())


def _to_hit(hit: re.Match[str], damage: str) -> PieceWeapon:
    details = re.findall(r"([^\d\s]+)(\S*)", hit[4])
    return PieceWeapon(hit[2], hit[1], hit[3] or damage, tuple(PieceValue(*each) for each in details))


def _kind_of(name: str) -> str:
    return next((skill for skill, words in _KINDS.items() if re.search(words, key_of(name))), "")


def as_named(weapon: Weapon, at: "At") -> Weapon:
    """A stat block's gun must be one in a fight, where it cannot be fought back."""
    name = key_of(weapon.name)
    kind = _kind_of(name) or FIREARMS * bool(re.search(_ANY_GUN, name))
    is_swung = _SWUNG.search(name) or kind.startswith(FIGHTING) or ("DB" in weapon.damage and kind != _BOW)
    if kind and not is_swung:
        weapon = replace(weapon, skill=kind)
    is_gun = kind != _BOW and replace(weapon, range=None).is_firearm
    if is_swung and weapon.is_firearm and not is_gun:  # Its 射程 is only its reach.
        weapon = replace(weapon, skill=FIGHTING)
    if weapon.is_firearm and not weapon.damage:
        at.guess(_NO_DAMAGE(name=weapon.name))
    if weapon.impales or _PIERCES.search(name):
        return replace(weapon, impales=True)
    if not is_gun or re.search(_SHOTGUN, name):
        return weapon
    at.guess(_IMPALES(name=weapon.name))
    return replace(weapon, impales=True)


def _skill_for(sheet: Investigator, weapon: Weapon) -> str:
    """By a speciality in its name, its kind, or the one trained skill that has its chance and its reach."""
    trained = [
        each.name for each in sheet.skills if SKILLS.group_of(each.name) == "combat" and each.name != DODGE
    ]
    named = [name for name in trained if name.rpartition("（")[2].rstrip("）") in weapon.name]
    kind = [name for name in (*trained, *SKILLS.base) if name == _kind_of(weapon.name)]
    alike = [name for name in trained if sheet.value(name) == weapon.own_chance]
    alike = [name for name in alike if name.startswith(FIGHTING) == (weapon.range is None)]
    return next(iter([*named, *kind, *(alike if len(alike) == 1 else ())]), "")


def _weapon(filler: SheetFiller, arm: PieceWeapon) -> Weapon:
    """A range or shots that say more than a number stay in the weapon's text too."""
    cells = {label: key_of(text) for label, text, _ in arm.details}
    metres, shots = _METRES.fullmatch(cells.get("射程", "")), _SHOTS.fullmatch(cells.get("攻撃回数", ""))
    read = {"射程": metres and not metres[2], "攻撃回数": shots and not shots[2], "貫通": True}
    details = tuple(each for each in arm.details if not read.get(each.label))
    damage = re.sub(r"\s*[(（]貫通[)）]", "", arm.damage)
    weapon: Weapon = weapon_of(filler, arm._replace(damage=damage, details=details))
    weapon = _with_skill(filler, replace(weapon, range=int(metres[1]) if metres else None))
    impales = any(map(_PIERCES.search, (arm.name, arm.damage, *cells, *cells.values())))
    if not (impales or re.search(f"{_UNARMED}|{_SHOTGUN}", key_of(arm.name)) or "/" in arm.damage):
        impales = weapon.skill in (HANDGUN, RIFLE)
        filler.guess((_IMPALES if impales else _MAY_IMPALE)(name=filler.character.title_of(weapon)))
    return replace(weapon, impales=impales, shots=int(shots[1]) if shots else 1)


def _with_skill(filler: SheetFiller, weapon: Weapon) -> Weapon:
    """A chance that is its skill's follows it from now on. Charaeno leaves 素手 at 25 however 格闘 grows."""
    sheet: Investigator = filler.character
    if not (skill := weapon.skill or _skill_for(sheet, weapon)):
        return weapon
    given, value = weapon.own_chance, sheet.value(skill) or 0
    words = {"name": sheet.title_of(weapon), "skill": SKILLS.label(skill)}
    if given == SKILLS.base[BRAWL].base != value and re.match("素手", weapon.name):
        filler.guess(_UNTOUCHED(**words, given=given, value=value))
    elif given is not None and given != value:
        filler.guess(_OWN_CHANCE(**words, given=given, value=value))
        return replace(weapon, skill=skill)
    elif not weapon.skill and not re.match(_UNARMED, weapon.name):
        filler.guess(_BY_SKILL(**words))
    return replace(weapon, skill=skill, own_chance=None)

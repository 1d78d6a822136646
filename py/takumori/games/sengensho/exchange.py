"""A 千幻抄 character as a piece. Levels are values (`〈感知／視覚〉`, `スペル：鈴縛り`), and rolls are palette lines."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT, PARAGRAPH_LIMIT
from takumori.base.listed import with_ids
from takumori.base.records import replace
from takumori.base.text import Text, render
from takumori.dice.check import signed
from takumori.dice.formula import check_formula, parse_formula
from takumori.dice.scanner import half_width
from takumori.engine.edits import LIST_LIMIT
from takumori.exchange.formats import Formats
from takumori.exchange.piece import Piece, PieceValue
from takumori.exchange.sheet_filler import SheetFiller
from takumori.games.sengensho.character import (
    MONEY_LIMIT,
    POINT_LIMIT,
    POWER_KINDS,
    Hero,
    Move,
    Power,
    PowerKind,
    Skill,
    skill_key,
)
from takumori.games.sengensho.other_tools import for_bcdice, read_hokanjo_sheet
from takumori.games.sengensho.plans import Plan, label_of, name_of, pair_name, plan_of, source_of, value_of
from takumori.games.sengensho.settings import Settings
from takumori.games.sengensho.terms import KINDS, TRAITS, Trait

_OTHER_FIELDS = {"race": ("種族", "race"), "armour": ("ダメージ軽減",)}
_POOLS = {
    "hp": (("HP",), POINT_LIMIT),
    "spirit": (("霊力", "spirit"), POINT_LIMIT),
    "dp": (("DP",), 999),
}
_TRAIT_NAMED = {name.ja: trait for trait, name in TRAITS.items()}
_KIND_NAMED = {name.ja: kind for kind, name in POWER_KINDS.items()}
_MOVE_NAMED = {name.ja: kind for kind, name in KINDS.items()}
_ANY_TRAIT = "|".join(_TRAIT_NAMED)

_SKILL = re.compile(r"[〈<＜]\s*([^/／]+?)\s*(?:[/／]\s*(.+?)\s*)?[〉>＞]")
_POWER = re.compile(rf"({'|'.join(_KIND_NAMED)})\s*[:：]\s*(.+)")
_SKILL_LINE = re.compile(rf"【({_ANY_TRAIT})[+＋](.+)】")
_POWER_LINE = re.compile(rf"【(.+)】\s*({_ANY_TRAIT})(?:\s*霊力([0-9]{{1,3}}))?\s*$")
_MOVE_LINE = re.compile(
    rf"(?:3D6|SGS)([-+][0-9]{{1,3}})? 【(.+)】 ({'|'.join(_MOVE_NAMED)})：({_ANY_TRAIT})(?:＋(.+?))?(?: 霊力([0-9]{{1,3}}))?"
)

_NO_TRAIT = Text(
    "{names}の特性値と消費霊力は書かれていません。シートで確かめてください。",
    "No trait or cost is given for {names}. Check them on the sheet.",
)


def fill(filler: SheetFiller) -> None:
    for trait, name in TRAITS.items():
        filler.field(trait, name.ja, name.en, needed=True)
    for field, names in _OTHER_FIELDS.items():
        filler.field(field, *names, noted=field == "race")
    suggested = filler.character.suggested
    for field, (labels, high) in _POOLS.items():
        now, most = filler.gauge(*labels, high=high)
        filler.overwrite(f"own_max_{field}", most, suggested[f"own_max_{field}"])
        filler.resource(field, now)
    if recovery := filler.find("DP回復量", "DP回復"):
        filler.overwrite("own_recovery", filler.number(recovery), suggested["own_recovery"])
    filler.resource("tokens", filler.gauge("刻符", "tokens", high=99)[0])
    filler.resource("money", filler.gauge("財産", "所持金", "money", high=MONEY_LIMIT)[0])
    _skills(filler)
    _powers(filler)
    _moves(filler)


def _levels(filler: SheetFiller, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], int]]:
    """The values whose labels fit, as far as a sheet has room for them."""
    fitting = (
        pattern.fullmatch(value.label.strip())
        for value in filler.piece.params
        if len(value.label) <= LINE_LIMIT
    )
    for found in list(filter(None, fitting))[:LIST_LIMIT]:
        value = filler.find(found[0])
        if value and (level := filler.number(value, high=99)) is not None:
            filler.know(found[0], level)
            yield found, level


def _labels(filler: SheetFiller, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
    return filter(None, (pattern.search(line[: LINE_LIMIT * 2]) for line in filler.lines))


def _skills(filler: SheetFiller) -> None:
    traits = {skill_key(found[2]): _TRAIT_NAMED[found[1]] for found in _labels(filler, _SKILL_LINE)}
    skills = list(filler.character.skills)
    for found, level in _levels(filler, _SKILL):
        new = Skill(found[1], found[2] or "")
        key = skill_key(new.title)
        at = next((at for at, own in enumerate(skills) if skill_key(own.title) == key), len(skills))
        old = skills[at] if at < len(skills) else new
        skills[at : at + 1] = [replace(old, level=level, trait=traits.get(key, old.trait))]
    filler.set(skills=tuple(skills))


def _powers(filler: SheetFiller) -> None:
    rolled: dict[str, tuple[Trait, int]] = {
        found[1]: (_TRAIT_NAMED[found[2]], int(found[3] or 0)) for found in _labels(filler, _POWER_LINE)
    }
    powers: list[Power] = list(filler.character.powers)
    unsure = []

    def put(name: str, kind: PowerKind | None, **changes: Any) -> None:
        at = next(
            (at for at, own in enumerate(powers) if own.name == name and kind in (None, own.kind)), None
        )
        if at is None:
            taken = {own.id for own in powers}
            new_id = next(each for number in count(1) if (each := f"imported{number}") not in taken)
            at = len(powers)
            powers.append(Power(new_id, name, kind or "ability"))
            if name not in rolled:
                unsure.append(name)
        if name in rolled:
            changes["trait"], changes["cost"] = rolled[name]
            changes["damage"] = _damage(filler.lines, name, powers[at].damage)
        powers[at] = replace(powers[at], **changes)

    for found, level in _levels(filler, _POWER):
        put(found[2], _KIND_NAMED[found[1]], level=level)
    for name, typed, notes in filler.piece.abilities:
        if len(powers) >= LIST_LIMIT or len(name) > LINE_LIMIT or len(notes) > PARAGRAPH_LIMIT:
            filler.keep(PieceValue(name, f"Lv{typed} {notes}"))
            continue
        known = {"level": filler.number(PieceValue(name, typed), high=99), "text": notes or None}
        put(name, None, **{field: value for field, value in known.items() if value is not None})
        filler.know(name, f"Lv{typed or 1}")
    if unsure:
        filler.guess(_NO_TRAIT(names=tuple(unsure[:10])))
    filler.set(powers=tuple(powers))


def _formula(damage: str) -> str:
    return "".join(half_width(parse_formula(damage).command).split())


def _damage(lines: list[str], name: str, present: str) -> str:
    """The formula on a move's or a power's damage line. The sheet's own spelling of it stays."""
    for line in lines:
        formula, _, label = line.partition(" ")
        if label == f"【{name}】 ダメージ" and len(formula) <= LINE_LIMIT:
            with suppress(Error):
                check_formula(formula)
                return present if present and _formula(present) == formula else formula
    return present


def _moves(filler: SheetFiller) -> None:
    hero: Hero = filler.character
    moves, updated = list(hero.moves), set()
    for number, line in enumerate(filler.lines):
        found = len(line) <= LINE_LIMIT and _MOVE_LINE.fullmatch(line)
        if not found or len(moves) >= LIST_LIMIT:
            continue
        title, kind, trait, skill = found[2], _MOVE_NAMED[found[3]], _TRAIT_NAMED[found[4]], found[5] or ""
        modifier = int(found[1] or 0) - hero.score(trait) - hero.level(skill)
        if abs(modifier) > 99:
            continue
        same = (at for at, own in enumerate(moves) if (own.kind, render(own.title, "ja")) == (kind, title))
        at = next((at for at in same if at not in updated), len(moves))
        old = moves[at] if at < len(moves) else Move("" if title == found[3] else title, kind)
        damage = _damage(filler.lines[number + 1 : number + 2], title, old.damage)
        moves[at : at + 1] = [
            replace(old, trait=trait, skill=skill, modifier=modifier, cost=int(found[6] or 0), damage=damage)
        ]
        updated.add(at)
        filler.know(title, signed(int(found[1] or 0)))
    filler.set(moves=tuple(moves))


def piece_of(character: Hero, settings: Settings) -> Piece:
    params = [PieceValue(name.ja, str(character.score(trait))) for trait, name in TRAITS.items()]
    params.append(PieceValue("DP回復量", str(character.recovery)))
    params += [
        PieceValue(names[0], str(value))
        for field, names in _OTHER_FIELDS.items()
        if (value := getattr(character, field))
    ]
    params += [PieceValue(f"〈{skill.title}〉", str(skill.level)) for skill in character.skills if skill.name]
    params += [
        PieceValue(f"{POWER_KINDS[power.kind].ja}：{power.name}", str(power.level))
        for power in character.powers
        if power.name
    ]
    return Piece(params=tuple(params), palette="\n".join(_lines(with_ids(replace(character, statuses=())))))


def _lines(hero: Hero) -> Iterator[str]:
    """BCDice's `SGS` takes no target. The six checks without automatic results are plain dice."""

    def rolls(plan: Plan, after: str = "") -> Iterator[str]:
        source, name = source_of(hero, plan), render(name_of(hero, plan) or label_of(hero, plan), "ja")
        cost = f" 霊力{source.cost}" if source.cost else ""
        yield f"{'SGS' if plan.kind == 'other' else '3D6'}{signed(value_of(hero, plan))} 【{name}】{after}{cost}"
        if source.damage:
            yield f"{_formula(source.damage)} 【{name}】 ダメージ"

    for plan in (*map(Plan, TRAITS), *(plan_of(skill) for skill in hero.skills if skill.name)):
        yield from rolls(plan)
    for power in hero.powers:
        if power.name:
            yield from rolls(plan_of(power), f" {TRAITS[power.trait].ja}")
    for move in hero.moves:
        pair = pair_name(move.trait, move.skill).render("ja")
        yield from rolls(plan_of(move), f" {KINDS[move.kind].ja}：{pair}")


FORMATS = Formats(fill, piece_of, for_bcdice=for_bcdice, hokanjo_sheet=read_hokanjo_sheet)

"""A ハウリングワールド character as a piece. Equipment and skills travel as the rolls that they give."""

import re
from collections.abc import Iterator

from takumori.base.fields import LINE_LIMIT
from takumori.base.text import Text, render
from takumori.effects.formulas import with_total
from takumori.effects.terms import counting
from takumori.exchange.bcdice import COUNT, TARGET
from takumori.exchange.formats import Formats
from takumori.exchange.piece import Piece, PieceValue
from takumori.exchange.sheet_filler import SheetFiller
from takumori.games.howling.attacks import means_of
from takumori.games.howling.belongings import TIMINGS, Bond, Gear
from takumori.games.howling.blows import added_damage, usual_dodge
from takumori.games.howling.character import ABILITIES, HP_LIMIT, Hero, T, terms_in
from takumori.games.howling.check import LOWEST_SUCCESS
from takumori.games.howling.scenes import check_terms, dice_in
from takumori.games.howling.settings import Settings
from takumori.games.howling.strikes import DAMAGE_DICE, counted_dice, name_of, strike_of, sum_of

_CLASSES = {"main_class": "メインクラス", "support_class": "サポートクラス"}
_BOND = re.compile(r"絆\s*[:：(（]\s*(.*?)[)）]?")
_IMPORTED = "imported"
"""The id of what stands in for equipment or bonds of which a piece gives only the totals."""

_AS_GEAR = Text("{what}は、名前のない装備品にまとめました。", "{what} went on an unnamed piece of equipment.")
_AS_BOND = Text(
    "共鳴率の最大値に合わせて、レベル{level}の絆を加えました。",
    "A bond of level {level} was added to make up the resonance.",
)


def fill(filler: SheetFiller) -> None:
    for ability, name in ABILITIES.items():
        filler.field(ability, name.ja, name.en, needed=True)
    for field, label in _CLASSES.items():
        filler.field(field, label)
    _bonds(filler)
    _equipment(filler)
    if (initiative := filler.initiative(T.initiative.ja, T.initiative.en)) is not None:
        hero = filler.character
        filler.set(base_initiative=max(hero.base_initiative + initiative - hero.initiative, 0))
        filler.know(T.initiative, filler.character.initiative)
    hp, most = filler.gauge("HP", high=HP_LIMIT)
    if most or (hp and (not filler.character.id or hp > filler.character.full_hp)):
        added = filler.character.full_hp - filler.character.max_hp
        filler.set(max_hp=max((most or hp or 0) - added, 1))
    filler.resource("hp", hp)
    _resonance(filler)


def _bonds(filler: SheetFiller) -> None:
    bonds = list(filler.character.bonds)
    for label, _, _ in filler.piece.params:
        found = _BOND.fullmatch(label[:LINE_LIMIT])
        value = found and filler.find(label)
        if not (found and value) or (level := filler.number(value, high=99)) is None:
            continue
        filler.know(label, level)
        at = next((at for at, each in enumerate(_bond_labels(bonds)) if each == f"絆:{found[1]}"), None)
        if at is None:
            bonds.append(Bond(_free_id(bonds), found[1], level))
        else:
            bonds[at] = Bond(bonds[at].id, bonds[at].name, level)
    filler.set(bonds=tuple(bonds))


def _free_id(things: list[Bond] | list[Gear]) -> str:
    taken = {thing.id for thing in things}
    return next(each for n in range(len(taken) + 1) if (each := f"{_IMPORTED}{n}") not in taken)


def _bond_labels(bonds: list[Bond]) -> list[str]:
    """Namesakes are numbered, since a piece's labels must differ."""
    names = [bond.name for bond in bonds]
    return [
        f"絆:{name}{names[:at].count(name) + 1 if name in names[:at] else ''}"
        for at, name in enumerate(names)
    ]


def _equipment(filler: SheetFiller) -> None:
    def read(name: Text, present: int, limit: int) -> int:
        value = filler.find(name.ja, name.en)
        number = filler.number(value, -limit, limit) if value else None
        if number is None:
            return 0
        filler.know(name, number)
        return max(-limit, min(number - present, limit))

    hero, gear = filler.character, list(filler.character.gear)
    evasion, defence = read(T.evasion, hero.evasion, 99), read(T.defence, hero.defence, 999)
    if evasion or defence:
        gear.append(Gear(_free_id(gear), kind="worn", evasion=evasion, defence=defence))
        filler.guess(_AS_GEAR(what=(T.evasion, T.defence)))
    accuracy, power = (0, 0) if hero.weapons else (read(T.accuracy, 0, 99), read(T.power, 0, 999))
    if accuracy or power:
        gear.append(Gear(_free_id(gear), accuracy=accuracy, power=power))
        filler.guess(_AS_GEAR(what=(T.accuracy, T.power)))
    filler.set(gear=tuple(gear))


def _resonance(filler: SheetFiller) -> None:
    now, most = filler.gauge(T.resonance.ja, T.resonance.en)
    bonds, lacking = list(filler.character.bonds), (most or now or 0) - filler.character.max_resonance
    if 0 < lacking <= 99:
        filler.set(bonds=(*bonds, Bond(_free_id(bonds), level=lacking)))
        filler.guess(_AS_BOND(level=lacking))
    elif lacking > 0 or (most and lacking):
        filler.keep(PieceValue(T.resonance.ja, "" if now is None else str(now), str(most or "")))
    filler.resource("resonance", now)


def piece_of(character: Hero, settings: Settings) -> Piece:
    bonds = list(character.bonds)
    params = [
        *(PieceValue(name.ja, str(character.score(ability))) for ability, name in ABILITIES.items()),
        PieceValue(T.evasion.ja, str(character.evasion)),
        PieceValue(T.defence.ja, str(character.defence)),
        *(
            PieceValue(label, text)
            for field, label in _CLASSES.items()
            if (text := getattr(character, field))
        ),
        *(PieceValue(label, str(bond.level)) for label, bond in zip(_bond_labels(bonds), bonds, strict=True)),
    ]
    return Piece(
        params=tuple(params), palette="\n".join(dict.fromkeys(_lines(character.switched_off(), settings)))
    )


def _pool(dice: int, label: str) -> Iterator[str]:
    if dice > 0:
        yield f"{dice}B6>={LOWEST_SUCCESS} {label}"


def _lines(hero: Hero, settings: Settings) -> Iterator[str]:
    for ability, name in ABILITIES.items():
        added = sum([term.number for term in counting(check_terms(hero, ability), hero)])
        yield from _pool(hero.score(ability) + added, f"【{name.ja}】")
    yield from _pool(dice_in(usual_dodge(hero)), "【回避】")
    counted = render(counted_dice(0, 0, settings).source, "ja")
    for weapon, usable in (means for timing in TIMINGS for means in means_of(hero, timing)):
        strike = strike_of(hero, weapon, hero.usable(usable) if usable else None)
        title = f"【{render(strike.name, 'ja')}】"
        yield from _pool(dice_in(strike.pool), title + ("魔術判定" if strike.magic else "命中判定"))
        # A palette cannot read the attack's successes.
        extras = (with_total(each.formula, 0) for each in added_damage(strike.extras))
        terms = (DAMAGE_DICE, str(strike.power or ""), *extras)
        yield f"{sum_of(terms)} {title}ダメージ（＋{counted}{'' if strike.magic else '−防御'}）"
    for healer in hero.usables:
        if formula := sum_of(
            with_total(each.formula, 0) for each in counting(terms_in(healer), hero, "healing")
        ):
            yield f"{formula if 'D' in formula else f'C({formula})'} 【{render(name_of(healer), 'ja')}】回復"


def _for_bcdice(line: str) -> str:
    """BCDice has no `HW`."""
    return re.sub(rf"(?i)^(S?){COUNT}HW{TARGET}", _as_counted_dice, line)


def _as_counted_dice(found: re.Match[str]) -> str:
    return f"{found[1]}{found[2]}B6>=4" + (f" 難易度{found[3]}" if found[3] else "")


FORMATS = Formats(fill, piece_of, for_bcdice=_for_bcdice)

"""A クトゥルフィカ character as a piece."""

import re
from collections.abc import Iterator

from takumori.base.fields import LINE_LIMIT
from takumori.base.text import Text, render
from takumori.dice.palette import key_of
from takumori.exchange.formats import Formats
from takumori.exchange.piece import Piece, PieceValue
from takumori.exchange.sheet_filler import SheetFiller
from takumori.games.cthulhufica.settings import Settings
from takumori.games.cthulhufica.sheet.assets import Combo, trait_name
from takumori.games.cthulhufica.sheet.character import COLLAPSE_LIMIT, HP_LIMIT, Burster, Speciality
from takumori.games.cthulhufica.sheet.combos import reckon
from takumori.games.cthulhufica.sheet.terms import ABILITIES, SKILLS, TRAITS

_OTHER_FIELDS = {
    "dists": ("ディスト",),
    "works": ("ワークス",),
    "stock_points": ("常備化P",),
    "experience": ("経験点",),
    "experience_spent": ("使用経験点",),
    "damage": ("ダメージ式",),
    "armour": ("ダメージ軽減",),
    "guard": ("防御時の軽減",),
}
_DOUBLE_CROSS = {"power": "RC", "will": "意志", "negotiation": "交渉", "craft": "芸術"}
"""Sheet sites have no page for this game, so players borrow Double Cross's."""

_BORROWED = Text("{theirs}を{ours}として読みました。", "{theirs} was read as {ours}.")


def fill(filler: SheetFiller) -> None:
    labels = {key_of(value.label) for value in (*filler.piece.params, *filler.piece.resources)}
    for trait, name in TRAITS.items():
        borrowed = [_DOUBLE_CROSS[trait]] if trait in _DOUBLE_CROSS else []
        if key_of(name.ja) not in labels and labels & set(map(key_of, borrowed)):
            filler.guess(_BORROWED(theirs=borrowed[0], ours=name))
        filler.field(trait, name.ja, name.en, *borrowed, needed=trait in ABILITIES)
        # The palette's lines go on using the borrowed name.
        used = key_of(filler.piece.palette)
        filler.lines += [
            f"//{each}={{{name.ja}}}"
            for each in borrowed
            if each != name.ja and f"{{{key_of(each)}}}" in used
        ]
    _specialities(filler)
    for field, names in _OTHER_FIELDS.items():
        filler.field(field, *names)
    # A piece's numbers are whole, and hold what the sheet's assets and items add.
    sheet, initiative = filler.character, filler.initiative("行動値")
    initiative = initiative and max(initiative - sheet.added_initiative, 0)
    filler.overwrite("own_initiative", initiative, sheet.suggested_initiative)
    hp, most = filler.gauge("HP", high=HP_LIMIT)
    filler.overwrite("own_max_hp", most and max(most - sheet.added_hp, 1), sheet.suggested_max_hp)
    filler.resource("hp", hp)
    for borrowed_name in labels & {"侵蝕", "侵蝕率"} if "崩壊率" not in labels else ():
        filler.guess(_BORROWED(theirs=borrowed_name, ours=Text("崩壊率", "collapse")))
    filler.resource("collapse", filler.gauge("崩壊率", "collapse", "侵蝕率", "侵蝕", high=COLLAPSE_LIMIT)[0])
    filler.resource("wealth", filler.gauge("財産点", "財産", "財産P", "wealth", high=9_999)[0])


def _specialities(filler: SheetFiller) -> None:
    skills = {name.ja: skill for skill, name in SKILLS.items()}
    own = {(each.skill, each.name): each for each in filler.character.specialities}
    for label, _, _ in filler.piece.params:
        found = re.fullmatch(r"(\w+?)\s*[:：(（]\s*(.+?)[)）]?", label[:LINE_LIMIT])
        value = filler.find(label) if found and found[1] in skills else None
        if found and value and (level := filler.number(value, high=99)) is not None:
            own[skills[found[1]], found[2]] = Speciality(found[2], skills[found[1]], level)
            filler.know(label, level)
    filler.set(specialities=tuple(own.values()))


def piece_of(character: Burster, settings: Settings) -> Piece:
    params = [PieceValue(name.ja, str(character.score(trait))) for trait, name in TRAITS.items()]
    params += [
        PieceValue(trait_name(each.skill, each.name).render("ja"), str(each.level))
        for each in character.specialities
    ]
    params += [
        PieceValue(names[0], str(value))
        for field, names in _OTHER_FIELDS.items()
        if (value := getattr(character, field))
    ]
    return Piece(params=tuple(params), palette="\n".join(_lines(character.switched_off(), settings)))


def _lines(character: Burster, settings: Settings) -> Iterator[str]:
    checks = [Combo(skill=trait) for trait in TRAITS]
    checks += [Combo(skill=each.skill, speciality=each.name) for each in character.specialities]
    for combo in (*checks, *character.combos):
        made = reckon(character, combo, settings)
        if not made.automatic and made.check.dice > 0:
            modifier = f"{made.check.modifier:+d}" if made.check.modifier else ""
            cost = f" 崩壊値{made.cost}" if made.cost else ""
            yield f"{made.check.dice}DX{made.check.critical}{modifier} 【{render(made.name, 'ja')}】{cost}"


FORMATS = Formats(fill, piece_of)

"""An investigator as a piece, as far as the editions agree."""

from collections.abc import Iterable, Iterator

from takumori.base.text import Text, render
from takumori.dice.palette import key_of
from takumori.exchange.piece import INITIATIVE, Piece, PieceValue
from takumori.exchange.sheet_filler import SheetFiller
from takumori.systems.investigation.sheets import HP_LIMIT
from takumori.systems.percentile.character import Investigator, Weapon
from takumori.systems.percentile.io.hokanjo import MAX_SAN, STARTING_SAN
from takumori.systems.percentile.io.skills import TWICE
from takumori.systems.percentile.rolls import damage_of
from takumori.systems.percentile.skills import CHARACTERISTICS

_PROFILE = {"occupation": "職業", "age": "年齢", "gender": "性別", "armour": "装甲", "horror": "正気度喪失"}

_NO_SANITY = Text(
    "現在のSANが書かれていないため、{value}としました。", "The current SAN is not given, so it is {value}."
)


def take_profile(filler: SheetFiller) -> None:
    for name, field in CHARACTERISTICS.items():
        filler.field(field, name, needed=True)
    for field, label in _PROFILE.items():
        filler.field(field, label, noted=field in ("occupation", "age", "gender"))
    if filler.initiative("DEX") not in (None, filler.character.initiative):
        filler.keep(PieceValue(INITIATIVE, filler.piece.initiative))
    filler.field("own_damage_bonus", "DB", "ダメージボーナス", "ダメージ・ボーナス")
    sheet: Investigator = filler.character
    usual = sheet.usual_damage_bonus or "0"
    if key_of(sheet.own_damage_bonus).lstrip("+") == key_of(usual).lstrip("+"):
        filler.set(own_damage_bonus="")


def take_resources(filler: SheetFiller, san_in_palette: int | None) -> None:
    for field, labels in (("hp", ("HP", "耐久力")), ("mp", ("MP", "マジック・ポイント"))):
        now, most = filler.gauge(
            *labels, low=-HP_LIMIT if field == "hp" else 0, high=HP_LIMIT if field == "hp" else 999
        )
        if most is None and now is not None and now > filler.character.derived(f"own_max_{field}"):
            most = now
        filler.overwrite(f"own_max_{field}", most, filler.character.suggested(f"own_max_{field}"))
        filler.resource(field, now if now is not None or filler.character.id else most)
    _sanity(filler, san_in_palette)


def _sanity(filler: SheetFiller, in_palette: int | None) -> None:
    """Sites write the current SAN as the maximum, so that is derived afresh. An import is no loss to count."""
    now, _ = filler.gauge("SAN", "SAN値", "正気度")
    if now is None:
        now = in_palette
    elif in_palette not in (None, now):
        filler.guess(TWICE(name="SAN", value=now))
    filler.overwrite(
        "own_max_san", filler.gauge(MAX_SAN)[0] or None, filler.character.suggested("own_max_san")
    )
    sheet: Investigator = filler.character
    starting = filler.gauge(STARTING_SAN)[0] if now is None else None
    if starting is not None and not sheet.id:
        filler.overwrite("own_san", min(starting, sheet.derived("own_max_san")), sheet.san)
    if now is not None and now != sheet.san:
        filler.set(own_san=now, own_max_san=now if now > sheet.derived("own_max_san") else sheet.own_max_san)
    if now is not None:
        filler.know("SAN", f"{filler.character.san}/{filler.character.derived('own_max_san')}")
    elif not sheet.id:
        filler.guess(_NO_SANITY(value=filler.character.san))


def piece_with(character: Investigator, lines: Iterable[str], *own: PieceValue) -> Piece:
    """`own` are the values that only its edition has."""
    params = [PieceValue(name, str(character.characteristic(name))) for name in CHARACTERISTICS]
    params += [PieceValue("DB", character.variables()["DB"]), *own]
    params += [
        PieceValue(label, str(value))
        for field, label in _PROFILE.items()
        if (value := getattr(character, field))
    ]
    skills = (PieceValue(skill.name, str(character.total(skill))) for skill in character.all_skills())
    return Piece(params=tuple(params), skills=tuple(skills), palette="\n".join(lines))


def weapon_lines(character: Investigator, weapon: Weapon, to_hit: str, remarks: str = "") -> Iterator[str]:
    """`to_hit` is the command, or blank where the skill's own line will do."""
    title, damage = render(character.title_of(weapon), "ja"), damage_of(character, weapon)
    if to_hit:
        yield f"{to_hit}<={character.chance_with(weapon)} 【{title}】命中 {remarks}".strip()
    if damage:
        yield f"{damage if 'D' in damage else f'C({damage})'} 【{title}】ダメージ"

"""An investigator as a piece."""

import re
from collections.abc import Iterator

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT
from takumori.base.records import replace
from takumori.base.text import Text, render
from takumori.dice.language import parse
from takumori.dice.palette import Variables, key_of
from takumori.dice.result import Roll
from takumori.engine.edits import LIST_LIMIT
from takumori.exchange.formats import Formats
from takumori.exchange.piece import INITIATIVE, Piece, PieceValue
from takumori.exchange.sheet_filler import SheetFiller
from takumori.games.coc6.check import Percentile, notation
from takumori.games.coc6.io.gear import take_gear
from takumori.games.coc6.io.hokanjo import SPECIALITIES, STARTING_SAN, read_hokanjo_sheet
from takumori.games.coc6.io.sites import read_site, refuse_a_seventh_palette
from takumori.games.coc6.settings import Settings
from takumori.games.coc6.sheet.character import ROLL_FIELDS, Investigator, damage_bonus_for
from takumori.games.coc6.sheet.skills import OTHER_LANGUAGE, SKILLS
from takumori.systems.investigation.sheets import HP_LIMIT
from takumori.systems.investigation.skills import folded
from takumori.systems.percentile.rolls import damage_of
from takumori.systems.percentile.skills import CHARACTERISTICS

_PROFILE = {"occupation": "職業", "age": "年齢", "gender": "性別", "armour": "装甲", "horror": "正気度喪失"}
_SPECIALISED = (OTHER_LANGUAGE, *SPECIALITIES)
_ROLL_LINE = re.compile(r"(s?)(?:ccb?|1?d100)\s*(?:<=|≤|≦)\s*(\d{1,3})(?:\*(\d))?%?")
_LABELLED = re.compile(
    r"\s*(.+?[\d}｝%％])(?:\s+|(?=[【〈《<(（\[［]\D|[ぁ-鿿]))[●★・:：]?[【〈《<]?([^【】〈〉《》<>=]+)(?:[】〉》>](?:判定|ロール)?)?\s*"
)
_SUFFIX = re.compile(r"\s*(判定|ロール|チェック)\s*$")
_REMARKED = re.compile(
    r"[●★☆・:：#＃]?(?:[【〈《]([^】〉》]+)[】〉》](?!命中)|([^\s:：【〈《●★☆※]+)(?:[\s:：●★☆※]|$))"
)
_SAN_LABEL = re.compile(r"(san|正気度)値?(ロール|チェック|判定|c)?")

_SEVENTH = Text(
    "これは7版（新クトゥルフ神話TRPG）のシートのようです。能力値が6版の5倍なので、取り込みません。",
    "This looks like a 7th-edition sheet, whose characteristics are five times the 6th’s. It is not imported.",
)
_OWN_SKILL = Text(
    "「{name}」を独自の技能として追加しました。", "“{name}” was added as a skill of the sheet’s own."
)
_TWICE = Text(
    "{name}が2か所に書かれていたため、最初の値（{value}）を使いました。",
    "{name} is given twice; the first, {value}, is used.",
)
_FROM_LINE = Text(
    "「{line}」から{name}を{value}としました。", "{name} is taken to be {value}, from “{line}”."
)
_APART = Text(
    "{name}は別の技能として読みました。{skill}は{value}のままです。",
    "{name} was read as a skill apart; {skill} stays at {value}.",
)
_NO_SANITY = Text(
    "現在のSANが書かれていないため、{value}としました。", "The current SAN is not given, so it is {value}."
)
_OTHER_POINTS = Text(
    "職業と興味の内訳はファイルにないため、初期値との差を「その他」に入れました。",
    "The file does not split occupation from interest, so points above the base are under “Other”.",
)


def fill(filler: SheetFiller) -> None:
    for name, field in CHARACTERISTICS.items():
        filler.field(field, name, needed=True)
    _refuse_the_seventh(filler)
    for field, label in _PROFILE.items():
        filler.field(field, label, noted=field in ("occupation", "age", "gender"))
    if filler.initiative("DEX") not in (None, filler.character.initiative):
        filler.keep(PieceValue(INITIATIVE, filler.piece.initiative))
    _damage_bonus(filler)
    taken = _skills(filler)
    take_gear(filler)
    for field, labels in (("hp", ("HP", "耐久力")), ("mp", ("MP", "マジック・ポイント"))):
        now, most = filler.gauge(
            *labels, low=-HP_LIMIT if field == "hp" else 0, high=HP_LIMIT if field == "hp" else 999
        )
        filler.overwrite(f"own_max_{field}", most, filler.character.suggested(f"own_max_{field}"))
        filler.resource(field, now if now is not None or filler.character.id else most)
    _sanity(filler, taken.get("san"))


def _refuse_the_seventh(filler: SheetFiller) -> None:
    """Monsters have great STR and SIZ too, but no APP or EDU to match."""
    sheet: Investigator = filler.character
    middle_two = sorted(map(sheet.characteristic, CHARACTERISTICS))[3:5]
    huge = sum(middle_two) / 2 >= 25  # The median. The site leaves out `statistics`, for its size.
    if key_of(filler.piece.system) == "cthulhu7th" or (
        huge and (sheet.appearance >= 25 or sheet.education >= 30)
    ):
        raise Error(_SEVENTH)
    if not filler.piece.params:
        refuse_a_seventh_palette(filler.piece.palette)


def _damage_bonus(filler: SheetFiller) -> None:
    filler.field("own_damage_bonus", "DB", "ダメージボーナス", "ダメージ・ボーナス")
    sheet: Investigator = filler.character
    usual = damage_bonus_for(sheet.strength + sheet.size) or "0"
    if key_of(sheet.own_damage_bonus).lstrip("+") == key_of(usual).lstrip("+"):
        filler.set(own_damage_bonus="")


def _sanity(filler: SheetFiller, in_palette: int | None) -> None:
    """Sites write the current SAN as the maximum, so that is derived afresh. An import is no loss to count."""
    now, _ = filler.gauge("SAN", "SAN値", "正気度")
    if now is None:
        now = in_palette
    elif in_palette not in (None, now):
        filler.guess(_TWICE(name="SAN", value=now))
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


def _skills(filler: SheetFiller) -> dict[str, int]:
    """Gives the chances that were read, by folded name."""
    listed = list(filler.piece.skills)
    # A value that a line rolls under its own name is a skill, even one of the user's making.
    own = set(
        re.findall(
            r"ccb?<=\{([^{}\n]{1,40})\}\s+[:【〈]?\1[】〉]?\s*$", key_of(filler.piece.palette), re.MULTILINE
        )
    )
    for value in filler.piece.params:
        name = SKILLS.canonical(value.label[:LINE_LIMIT])
        rolled = key_of(value.label) in own and not filler.character.variables().get(name.upper())
        if (SKILLS.stem_of(name) or name in ROLL_FIELDS or rolled) and (found := filler.find(value.label)):
            listed.append(found)
    if mythos := filler.find("神話技能"):
        listed.append(PieceValue("クトゥルフ神話", mythos.text))
    taken: dict[str, int] = {}
    before = filler.character.skills
    for value in listed:
        chance = filler.number(value)
        if chance is not None and not _take(filler, taken, value.label, chance):
            filler.keep(value)
    filler.lines = [line for line in filler.lines if not _take_line(filler, taken, line)]
    for line in filler.lines:
        _read_remarked(filler, taken, line)
    for skill in filler.character.skills:
        stem = SKILLS.stem_of(skill.name)
        if folded(skill.name) in taken and stem not in ("", *_SPECIALISED) and folded(stem) not in taken:
            filler.guess(
                _APART(
                    name=SKILLS.label(skill.name),
                    skill=SKILLS.label(stem),
                    value=filler.character.value(stem) or 0,
                )
            )
    if filler.character.skills != before:
        filler.guess(_OTHER_POINTS)
    return taken


def _take_line(filler: SheetFiller, taken: dict[str, int], line: str) -> bool:
    """Whether the line is a plain roll that the sheet now makes by itself."""
    if len(line) > LINE_LIMIT or not (labelled := _LABELLED.fullmatch(line)):
        return False
    literal = _expanded(labelled[1], filler.piece.palette, None)
    command = literal or _expanded(labelled[1], filler.piece.palette, filler.character)
    if not (roll := _ROLL_LINE.fullmatch(key_of(command))):
        return False
    secret, chance, label = bool(roll[1]), int(roll[2]) * int(roll[3] or 1), labelled[2]
    if re.search("[:：]", label) and _known_in(label) not in ("", SKILLS.canonical(label), *_SPECIALISED):
        return False  # After the colon stands a remark, not a speciality.
    if _SAN_LABEL.fullmatch(folded(label)):
        if literal:
            taken.setdefault("san", min(chance, 999))
        return not secret
    if filler.character.value(bare := _SUFFIX.sub("", label)) is not None:
        label = bare
    if folded(bare).upper() in CHARACTERISTICS:
        label = f"{folded(bare)}×5"
    if not literal or "×" in SKILLS.canonical(label):  # It follows the sheet, and so cannot set it.
        return filler.character.value(label) == chance and not secret
    if (
        not SKILLS.stem_of(SKILLS.canonical(label))
        and SKILLS.canonical(label) not in ROLL_FIELDS
        and (re.search(r"\s[:：]", line) or _known_in(label))
    ):
        return False  # A converter's weapon, or a skill with a remark.
    return _take(filler, taken, label, chance) and not secret


def _known_in(label: str) -> str:
    """The skill that a label starts with, as in `【目星】 成長済み` or `目星：周囲を見る`."""
    found = _REMARKED.match(label)
    name = SKILLS.canonical(_SUFFIX.sub("", found[1] or found[2])) if found else ""
    return name if SKILLS.stem_of(name) or name in ROLL_FIELDS else ""


def _read_remarked(filler: SheetFiller, taken: dict[str, int], line: str) -> None:
    """A sum or a remark may be a modifier, so such a line stays, and only sets a skill that nothing else gave."""
    command = re.sub(r"(?i)^\s*1?d100", "CCB", _expanded(line[:LINE_LIMIT], filler.piece.palette, None))
    try:
        parsed = parse(command, notation(Settings()))
    except Error:
        return
    chance = parsed.check.target if isinstance(parsed.check, Percentile) else None
    name = _known_in(parsed.label)
    if (
        name
        and chance is not None
        and chance >= 0
        and folded(name) not in taken
        and _take(filler, taken, name, chance)
    ):
        filler.guess(_FROM_LINE(line=line, name=SKILLS.label(name), value=chance))


def _expanded(command: str, palette: str, sheet: Investigator | None) -> str:
    """Blank where it names a value that neither has."""
    if "{" not in key_of(command):
        return command
    try:
        return Variables(palette, sheet.variables() if sheet else None).expand(command)
    except Error:
        return ""


def _take(filler: SheetFiller, taken: dict[str, int], label: str, chance: int) -> bool:
    name, sheet = SKILLS.canonical(label), filler.character
    if not name or len(name) > LINE_LIMIT or chance > 999 or len(sheet.skills) >= LIST_LIMIT:
        return False
    if (first := taken.setdefault(folded(name), chance)) != chance:
        filler.guess(_TWICE(name=SKILLS.label(name), value=first))
        return False
    if name in ROLL_FIELDS:
        filler.overwrite(ROLL_FIELDS[name], chance, sheet.suggested(ROLL_FIELDS[name]))
        return True
    if sheet.value(name) is None:
        filler.guess(_OWN_SKILL(name=name))
    skill = sheet.skill(name)
    if name not in SKILLS.base or chance != sheet.usual_base(name):
        filler.know(SKILLS.label(name), chance)
    other = max(-999, min(999, skill.other + chance - sheet.total(skill)))
    filler.character = sheet.with_skill(replace(skill, other=other))
    return True


def piece_of(character: Investigator, settings: Settings) -> Piece:
    params = [PieceValue(name, str(character.characteristic(name))) for name in CHARACTERISTICS]
    params.append(PieceValue("DB", character.variables()["DB"]))
    params += [
        PieceValue(label, str(value))
        for field, label in _PROFILE.items()
        if (value := getattr(character, field))
    ]
    skills = (PieceValue(skill.name, str(character.total(skill))) for skill in character.all_skills())
    return Piece(
        params=tuple(params), skills=tuple(skills), palette="\n".join(_lines(character, settings.criticals))
    )


def _lines(character: Investigator, command: str) -> Iterator[str]:
    yield "1D100<={SAN} 【正気度ロール】"
    for name in (*ROLL_FIELDS, *(skill.name for skill in character.all_skills())):
        yield f"{command}<={character.value(name)} 【{name}】"
    for weapon in character.weapons:
        title, damage = render(character.title_of(weapon), "ja"), damage_of(character, weapon)
        if weapon.own_chance is not None or weapon.malfunction:
            jam = f"({weapon.malfunction})" if weapon.malfunction else ""
            yield f"{command}{jam}<={character.chance_with(weapon)} 【{title}】命中"
        if damage:
            yield f"{damage if 'D' in damage else f'C({damage})'} 【{title}】ダメージ"
    for name in CHARACTERISTICS:
        yield f"{command}<={{{name}}}*5 【{name}×5】"


def _logged(roll: Roll) -> Roll:
    """Growth checkers count every CCB, and a SAN check grows nothing."""
    found = re.fullmatch(r"CCB?(<=\d+)", roll.command)
    if not found or not _SAN_LABEL.fullmatch(folded(roll.label.strip("【】"))):
        return roll
    command = f"1D100{found[1]}"
    return replace(
        roll, command=command, text=f"({command}) ＞ {roll.total} ＞ {'成功' if roll.success else '失敗'}"
    )


FORMATS = Formats(
    fill,
    piece_of,
    hokanjo_sheet=read_hokanjo_sheet,
    logged=_logged,
    site_sheet=read_site,
)

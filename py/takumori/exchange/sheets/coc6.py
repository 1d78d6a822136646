"""An investigator as a piece."""

import re
from collections.abc import Iterator
from statistics import median

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT
from takumori.base.records import replace
from takumori.base.text import Text, render
from takumori.dice.palette import Variables, key_of
from takumori.exchange.intake import Intake
from takumori.exchange.piece import INITIATIVE, Piece, Value
from takumori.games.coc6.character import HP_LIMIT, Investigator
from takumori.games.coc6.formulas import damage_bonus_for
from takumori.games.coc6.rolls import damage_of
from takumori.games.coc6.settings import Settings
from takumori.games.coc6.skills import (
    BASE_SKILLS,
    CHARACTERISTICS,
    IDEA,
    KNOW,
    LUCK,
    canonical,
    folded,
    skill_label,
    stem_of,
)
from takumori.games.edits import LIST_LIMIT

_PROFILE = {"occupation": "職業", "age": "年齢", "gender": "性別", "armour": "装甲", "horror": "正気度喪失"}
_ROLLS = {IDEA: "own_idea", LUCK: "own_luck", KNOW: "own_know"}
_ROLL_LINE = re.compile(r"(s?)(?:ccb?|1?d100)\s*(?:<=|≤|≦)\s*(\d{1,3})(?:\*(\d))?%?")
_LABELLED = re.compile(
    r"\s*(.+?[\d}｝%％])(?:\s+|(?=[【〈《<]\D|[ぁ-鿿]))[●★・]?[【〈《<]?([^【】〈〉《》<>=]+)(?:[】〉》>](?:判定|ロール)?)?\s*"
)
_SUFFIX = re.compile(r"\s*(判定|ロール|チェック)\s*$")
_ONLY_IN_THE_SEVENTH = ("近接戦闘", "射撃", "威圧", "魅惑", "手さばき", "隠密", "自然")
_SAN_LABEL = re.compile(r"(san|正気度)値?(ロール|チェック|判定|c)?")

_SEVENTH = Text(
    "これは7版（新クトゥルフ神話TRPG）のシートのようです。能力値が6版の5倍なので、取り込みません。",
    "This looks like a 7th-edition sheet, whose characteristics are five times the 6th’s. It is not imported.",
)
_SEVENTH_SKILLS = Text(
    "これは7版（新クトゥルフ神話TRPG）のパレットのようです（{names}）。取り込みません。",
    "This looks like a 7th-edition palette ({names}). It is not imported.",
)
_OWN_SKILL = Text(
    "「{name}」を独自の技能として追加しました。", "“{name}” was added as a skill of the sheet’s own."
)
_TWICE = Text(
    "{name}が2通りあり、先の{value}を使いました。", "{name} is given twice; the first, {value}, is used."
)
_OTHER_POINTS = Text(
    "職業と興味の内訳はファイルにないため、初期値との差を「その他」に入れました。",
    "The file does not split occupation from interest, so points above the base are under “Other”.",
)


def fill(intake: Intake) -> None:
    for name, field in CHARACTERISTICS.items():
        intake.field(field, name, needed=True)
    _refuse_the_seventh(intake)
    for field, label in _PROFILE.items():
        intake.field(field, label, noted=field in ("occupation", "age", "gender"))
    if intake.initiative("DEX") not in (None, intake.character.initiative):
        intake.keep(Value(INITIATIVE, intake.piece.initiative))
    _damage_bonus(intake)
    taken = _skills(intake)
    for field, labels in (("hp", ("HP", "耐久力")), ("mp", ("MP", "マジック・ポイント"))):
        now, most = intake.gauge(
            *labels, low=-HP_LIMIT if field == "hp" else 0, high=HP_LIMIT if field == "hp" else 999
        )
        intake.overwrite(f"own_max_{field}", most, intake.character.suggested(f"own_max_{field}"))
        intake.resource(field, now if now is not None or intake.character.id else most)
    _sanity(intake, taken.get("san"))


def _refuse_the_seventh(intake: Intake) -> None:
    """Monsters have great STR and SIZ too, but no APP or EDU to match."""
    sheet: Investigator = intake.character
    huge = median(map(sheet.characteristic, CHARACTERISTICS)) >= 25
    if key_of(intake.piece.system) == "cthulhu7th" or (
        huge and (sheet.appearance >= 25 or sheet.education >= 30)
    ):
        raise Error(_SEVENTH)
    names = tuple(name for name in _ONLY_IN_THE_SEVENTH if name in intake.piece.palette)
    if not intake.piece.params and "近接戦闘" in names and len(names) > 2:
        raise Error(_SEVENTH_SKILLS(names=names))


def _damage_bonus(intake: Intake) -> None:
    intake.field("own_damage_bonus", "DB", "ダメージボーナス", "ダメージ・ボーナス")
    sheet: Investigator = intake.character
    usual = damage_bonus_for(sheet.strength + sheet.size) or "0"
    if key_of(sheet.own_damage_bonus).lstrip("+") == key_of(usual).lstrip("+"):
        intake.set(own_damage_bonus="")


def _sanity(intake: Intake, in_palette: int | None) -> None:
    """Sites write the current SAN as the maximum, so that is derived afresh. An import is no loss to count."""
    now, _ = intake.gauge("SAN", "SAN値", "正気度")
    if now is None:
        now = in_palette
    elif in_palette not in (None, now):
        intake.guess(_TWICE(name="SAN", value=now))
    sheet: Investigator = intake.character
    if now is not None and now != sheet.san:
        intake.set(own_san=now, own_max_san=now if now > sheet.derived("own_max_san") else sheet.own_max_san)
    intake.know("SAN", f"{intake.character.san}/{intake.character.derived('own_max_san')}")


def _skills(intake: Intake) -> dict[str, int]:
    """Gives the chances that were read, by folded name."""
    listed = list(intake.piece.skills)
    for value in intake.piece.params:
        name = canonical(value.label[:LINE_LIMIT])
        if (stem_of(name) or name in _ROLLS) and (found := intake.find(value.label)):
            listed.append(found)
    taken: dict[str, int] = {}
    before = intake.character.skills
    for value in listed:
        chance = intake.number(value)
        if chance is not None and not _take(intake, taken, value.label, chance):
            intake.keep(value)
    intake.lines = [line for line in intake.lines if not _take_line(intake, taken, line)]
    if intake.character.skills != before:
        intake.guess(_OTHER_POINTS)
    return taken


def _take_line(intake: Intake, taken: dict[str, int], line: str) -> bool:
    """Whether the line is a plain roll that the sheet now makes by itself."""
    if len(line) > LINE_LIMIT or not (labelled := _LABELLED.fullmatch(line)):
        return False
    literal = _expanded(labelled[1], intake.piece.palette, None)
    command = literal or _expanded(labelled[1], intake.piece.palette, intake.character)
    if not (roll := _ROLL_LINE.fullmatch(key_of(command))):
        return False
    secret, chance, label = bool(roll[1]), int(roll[2]) * int(roll[3] or 1), labelled[2]
    if _SAN_LABEL.fullmatch(folded(label)):
        if literal:
            taken.setdefault("san", min(chance, 999))
        return not secret
    if intake.character.value(bare := _SUFFIX.sub("", label)) is not None:
        label = bare
    if folded(bare).upper() in CHARACTERISTICS:
        label = f"{folded(bare)}×5"
    if not literal or "×" in canonical(label):  # It follows the sheet, and so cannot set it.
        return intake.character.value(label) == chance and not secret
    return _take(intake, taken, label, chance) and not secret


def _expanded(command: str, palette: str, sheet: Investigator | None) -> str:
    """Blank where it names a value that neither has."""
    if "{" not in key_of(command):
        return command
    try:
        return Variables(palette, sheet.variables() if sheet else None).expand(command)
    except Error:
        return ""


def _take(intake: Intake, taken: dict[str, int], label: str, chance: int) -> bool:
    name, sheet = canonical(label), intake.character
    if not name or len(name) > LINE_LIMIT or chance > 999 or len(sheet.skills) >= LIST_LIMIT:
        return False
    if (first := taken.setdefault(folded(name), chance)) != chance:
        intake.guess(_TWICE(name=skill_label(name), value=first))
        return False
    if name in _ROLLS:
        intake.overwrite(_ROLLS[name], chance, sheet.suggested(_ROLLS[name]))
        return True
    if sheet.value(name) is None:
        intake.guess(_OWN_SKILL(name=name))
    skill = sheet.skill(name)
    if name not in BASE_SKILLS or chance != sheet.usual_base(name):
        intake.know(skill_label(name), chance)
    other = max(-999, min(999, skill.other + chance - sheet.total(skill)))
    intake.character = sheet.with_skill(replace(skill, other=other))
    return True


def piece_of(character: Investigator, settings: Settings) -> Piece:
    params = [Value(name, str(character.characteristic(name))) for name in CHARACTERISTICS]
    params.append(Value("DB", character.variables()["DB"]))
    params += [
        Value(label, str(value)) for field, label in _PROFILE.items() if (value := getattr(character, field))
    ]
    skills = (Value(skill.name, str(character.total(skill))) for skill in character.all_skills())
    return Piece(
        params=tuple(params), skills=tuple(skills), palette="\n".join(_lines(character, settings.criticals))
    )


def _lines(character: Investigator, command: str) -> Iterator[str]:
    yield "1D100<={SAN} 【正気度ロール】"
    for name in (*_ROLLS, *(skill.name for skill in character.all_skills())):
        yield f"{command}<={character.value(name)} 【{name}】"
    for weapon in character.weapons:
        title, damage = render(weapon.title, "ja"), damage_of(character, weapon)
        if weapon.own_chance is not None or weapon.malfunction:
            jam = f"({weapon.malfunction})" if weapon.malfunction else ""
            yield f"{command}{jam}<={character.chance_with(weapon)} 【{title}】命中"
        if damage:
            yield f"{damage if 'D' in damage else f'C({damage})'} 【{title}】ダメージ"
    for name in CHARACTERISTICS:
        yield f"{command}<={{{name}}}*5 【{name}×5】"

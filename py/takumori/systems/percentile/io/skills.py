"""An investigator's skills, from a site's list and from a palette's lines."""

import re
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.dice.check import Notation
from takumori.dice.language import parse
from takumori.dice.palette import Variables, key_of
from takumori.engine.edits import LIST_LIMIT
from takumori.exchange.piece import PieceValue
from takumori.exchange.sheet_filler import SheetFiller
from takumori.systems.investigation.skills import folded
from takumori.systems.percentile.character import Investigator, Skill
from takumori.systems.percentile.skills import CHARACTERISTICS, SkillTable

_ROLL_LINE = re.compile(r"(s?)(?:ccb?|1?d100)\s*(?:<=|≤|≦)\s*(\d{1,3})(?:\*(\d))?%?")
_LABELLED = re.compile(
    r"\s*(.+?[\d}｝%％])(?:\s+|(?=[【〈《<(（\[［]\D|[ぁ-鿿]))[●★・:：]?[【〈《<]?([^【】〈〉《》<>=]+)(?:[】〉》>](?:判定|ロール)?)?\s*"
)
_SUFFIX = re.compile(r"\s*(判定|ロール|チェック)\s*$")
_REMARKED = re.compile(
    r"[●★☆・:：#＃]?(?:[【〈《]([^】〉》]+)[】〉》](?!命中)|([^\s:：【〈《●★☆※]+)(?:[\s:：●★☆※]|$))"
)
SAN_LABEL = re.compile(r"(san|sanity|正気度)値?(ロール|チェック|判定|c| ?roll| ?check)?")

_OWN_SKILL = Text(
    "「{name}」を独自の技能として追加しました。", "“{name}” was added as a skill of the sheet’s own."
)
TWICE = Text(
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
_OTHER_POINTS = Text(
    "職業と興味の内訳はファイルにないため、初期値との差を「その他」に入れました。",
    "The file does not split occupation from interest, so points above the base are under “Other”.",
)


class PlainRoll(NamedTuple):
    label: str
    chance: int
    secret: bool
    literal: bool
    """Its chance is the palette's own, and follows no value of the sheet."""

    @property
    def bare(self) -> str:
        return _SUFFIX.sub("", self.label)


def plain_roll(filler: SheetFiller, line: str) -> PlainRoll | None:
    if len(line) > LINE_LIMIT or not (labelled := _LABELLED.fullmatch(line)):
        return None
    literal = _expanded(labelled[1], filler.piece.palette, None)
    command = literal or _expanded(labelled[1], filler.piece.palette, filler.character)
    roll = _ROLL_LINE.fullmatch(key_of(command))
    return roll and PlainRoll(labelled[2], int(roll[2]) * int(roll[3] or 1), bool(roll[1]), bool(literal))


def take_skills(filler: SheetFiller, notation: Notation, check: type[Any]) -> dict[str, int]:
    """Gives the chances that were read, by folded name. `check` is the edition's roll of one skill."""
    listed, before = list(filler.piece.skills), filler.character
    table: SkillTable = before.skill_table
    # A value that a line rolls under its own name is a skill, even one of the user's making.
    own = set(
        re.findall(
            r"ccb?<=\{([^{}\n]{1,40})\}\s+[:【〈]?\1[】〉]?\s*$", key_of(filler.piece.palette), re.MULTILINE
        )
    )
    for value in filler.piece.params:
        name = table.canonical(value.label[:LINE_LIMIT])
        rolled = key_of(value.label) in own and not before.variables().get(name.upper())
        if (_is_known(before, name) or rolled) and (found := filler.find(value.label)):
            listed.append(found)
    if mythos := filler.find("神話技能"):
        listed.append(PieceValue(table.mythos, mythos.text))
    taken: dict[str, int] = {}
    for value in listed:
        chance = filler.number(value)
        if chance is not None and not _take(filler, taken, value.label, chance):
            filler.keep(value)
    filler.lines = [line for line in filler.lines if not _take_line(filler, taken, line)]
    for line in filler.lines:
        _read_remarked(filler, taken, line, notation, check)
    sheet: Investigator = filler.character
    for name in (skill.name for skill in sheet.skills if folded(skill.name) in taken):
        # `目星（成長）` may have meant 目星, and a bare `射撃` its usual speciality.
        near = table.stem_of(name)
        if name in table.headings:
            near = next(each for each in table.base if each.startswith(f"{name}（"))
        if near not in ("", *table.specialised) and folded(near) not in taken:
            filler.guess(
                _APART(name=table.label(name), skill=table.label(near), value=sheet.value(near) or 0)
            )
    split = {table.canonical(each.skill[:LINE_LIMIT]) for each in filler.piece.points}
    if any(each.name not in split for each in set(sheet.skills) ^ set(before.skills)):
        filler.guess(_OTHER_POINTS)
    return taken


def _is_known(sheet: Investigator, name: str) -> bool:
    table = sheet.skill_table
    return bool(table.stem_of(name)) or name in (*sheet.roll_fields, *table.characteristic_rolls)


def _take_line(filler: SheetFiller, taken: dict[str, int], line: str) -> bool:
    """Whether the line is a plain roll that the sheet now makes by itself."""
    if not (roll := plain_roll(filler, line)):
        return False
    label, chance, secret, literal = roll
    sheet: Investigator = filler.character
    table = sheet.skill_table
    if re.search("[:：]", label) and _known_in(sheet, label) not in (
        "",
        table.canonical(label),
        *table.specialised,
    ):
        return False  # After the colon stands a remark, not a speciality.
    if SAN_LABEL.fullmatch(folded(label)):
        if literal:
            taken.setdefault("san", min(chance, 999))
        return not secret
    if sheet.value(roll.bare) is not None:
        label = roll.bare
    rolled_as = dict(zip(CHARACTERISTICS, table.characteristic_rolls, strict=True))
    label = rolled_as.get(folded(roll.bare).upper(), label)
    if not literal or "×" in table.canonical(label):  # It follows the sheet, and so cannot set it.
        return sheet.value(label) == chance and not secret
    if not _is_known(sheet, table.canonical(label)) and (
        re.search(r"\s[:：]", line) or _known_in(sheet, label)
    ):
        return False  # A converter's weapon, or a skill with a remark.
    return _take(filler, taken, label, chance) and not secret


def _known_in(sheet: Investigator, label: str) -> str:
    """The skill that a label starts with, as in `【目星】 成長済み` or `目星：周囲を見る`."""
    found = _REMARKED.match(label)
    name = sheet.skill_table.canonical(_SUFFIX.sub("", found[1] or found[2])) if found else ""
    return name if _is_known(sheet, name) else ""


def _read_remarked(
    filler: SheetFiller, taken: dict[str, int], line: str, notation: Notation, check: type[Any]
) -> None:
    """A sum or a remark may be a modifier, so such a line stays, and only sets a skill that nothing else gave."""
    command = re.sub(r"(?i)^\s*1?d100", "CC", _expanded(line[:LINE_LIMIT], filler.piece.palette, None))
    try:
        parsed = parse(command, notation)
    except Error:
        return
    chance = parsed.check.target if isinstance(parsed.check, check) else None
    name = _known_in(filler.character, parsed.label)
    if name and chance is not None and chance >= 0 and folded(name) not in taken:
        _take(filler, taken, name, chance)
        if folded(name) in taken:
            filler.guess(_FROM_LINE(line=line, name=filler.character.skill_table.label(name), value=chance))


def _expanded(command: str, palette: str, sheet: Investigator | None) -> str:
    """Blank where it names a value that neither has."""
    if "{" not in key_of(command):
        return command
    try:
        return Variables(palette, sheet.variables() if sheet else None).expand(command)
    except Error:
        return ""


def _take(filler: SheetFiller, taken: dict[str, int], label: str, chance: int) -> bool:
    sheet: Investigator = filler.character
    table = sheet.skill_table
    name = table.canonical(label)
    if not name or len(name) > LINE_LIMIT or chance > 999 or len(sheet.skills) >= LIST_LIMIT:
        return False
    if name in table.characteristic_rolls or any(name in each.names for each in sheet.resources()):
        return sheet.value(name) == chance  # These are set before the skills.
    if name in table.specialised and not sheet.lists(name) and chance in (0, 1, sheet.usual_base(name)):
        return True  # A row that waits for a speciality, such as `操縦（）`.
    if (first := taken.get(folded(name))) is not None:
        if first != chance:
            filler.guess(TWICE(name=table.label(name), value=first))
        return first == chance
    taken[folded(name)] = chance
    if field := sheet.roll_fields.get(name):
        filler.overwrite(field, chance, sheet.suggested(field))
        return True
    if sheet.value(name) is None:
        filler.guess(_OWN_SKILL(name=name))
    if name not in table.base or chance != sheet.usual_base(name):
        filler.know(table.label(name), chance)
    skill = _with_points(filler, sheet.skill(name), label)
    base = sheet.usual_base(name) if skill.own_base is None else skill.own_base
    other = max(-999, min(999, skill.other + chance - base - skill.points))
    filler.character = sheet.with_skill(replace(skill, other=other))
    return True


def _with_points(filler: SheetFiller, skill: Skill, label: str) -> Skill:
    """A base that the table gives is left to it, so that 回避 goes on following DEX."""
    row = next((each[1:] for each in filler.piece.points if each.skill == label), ())
    if not row or not all(re.fullmatch(r"\d{0,3}", cell) for cell in row):
        return skill
    base, occupation, interest, growth = (int(cell or 0) for cell in row)
    if skill.name not in filler.character.skill_table.base and base != filler.character.usual_base(
        skill.name
    ):
        skill = replace(skill, own_base=base)
    return replace(skill, occupation=occupation, interest=interest, growth=growth)

"""A stat block of another edition becomes a sheet of the table's. The document keeps it as it was written."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from takumori.base.records import replace, specs
from takumori.base.text import Param, Text
from takumori.scenario.document import source_of
from takumori.scenario_text.book import STATED
from takumori.scenario_text.context import At, Finding
from takumori.scenario_text.finding import Finder, FoundPart
from takumori.scenario_text.headings import lexicon_for
from takumori.scenario_text.passages import passages_of
from takumori.scenario_text.scenarios import vocabulary_of
from takumori.scenario_text.sections import chapters_of
from takumori.scenario_text.vocabulary import Signs
from takumori.scenario_text.which_game import edition_by
from takumori.scenario_text.words import fold, key
from takumori.systems.investigation.scenario import Scene
from takumori.systems.percentile.character import Investigator
from takumori.systems.percentile.scenario_text.signs import (
    Judged,
    edition_called,
    figures_of,
    judged,
    quoted,
    signs_in,
)
from takumori.systems.percentile.skills import CHARACTERISTICS, LUCK
from takumori.systems.percentile.style import EditionStyle, styles

_CONVERTED = Text(
    "「{name}」は{edition}の数値です。{old} → {new}", "“{name}” has {edition} numbers: {old} → {new}"
)
_NOTE = Text("換算前（{edition}）：{old}", "Before conversion ({edition}): {old}")
_NOTED = re.compile("^(?:換算前|Before conversion)", re.M)
_UNSURE = Text(
    "「{name}」の数値は、{edition}のものとしました。違うなら、能力値の下に「数値の版：{other}」と書き足してください。",
    "“{name}” was taken to have {edition} numbers. If not, add the line “Edition of stats: {other}” under them.",
)
_STATEMENT = Text("数値の版：{edition}", "Edition of stats: {edition}")
_NAMED = re.compile(rf"(?:{'|'.join(CHARACTERISTICS)})[^\d\n。]{{0,12}}(?:\d|\||\t|$)", re.I | re.M)
_ALIKE_IN_BOTH = ("weapons", "skills", "armour", "horror", "spells", "possessions")


def _blocks(root: FoundPart, text: str) -> dict[FoundPart, Judged]:
    """What a scene states holds for the blocks within it."""
    lines, stated = text.split("\n"), dict[FoundPart, EditionStyle]()
    for found in root.walk():
        for entry in [each for each in found.entries if each.label is STATED]:
            if edition := edition_called(" ".join(line.text for line in entry.lines)):
                found.entries.remove(entry)
                stated |= dict.fromkeys((found, *found.sheets), edition)
    blocks = {}
    for found in root.walk():
        if figures := figures_of(found):
            own = fold("\n".join(lines[line.number - 1] for each in found.entries for line in each.lines))
            blocks[found] = Judged(stated[found], True) if found in stated else judged(figures, own)
    return {found: verdict for found, verdict in blocks.items() if verdict}


def _are_twins(first: FoundPart, was: Judged, second: FoundPart, now: Judged) -> bool:
    """One NPC, printed for each edition."""
    if was.edition is now.edition:
        return False
    old, new = figures_of(first), figures_of(second)
    shared = old.keys() & new.keys() & CHARACTERISTICS.keys()
    alike = [abs(old[name] / was.edition.scale - new[name] / now.edition.scale) <= 1 for name in shared]
    return 2 * sum(alike) > len(alike) or (
        was.is_sure and now.is_sure and first.title.marks == second.title.marks
    )


class Converter:
    """The `Editions` of one game's vocabulary."""

    def __init__(self, game_id: str) -> None:
        self.game_id, self.own = game_id, styles()[game_id]

    def signs(self, text: str) -> Mapping[str, Signs]:
        """Only the sections that give a characteristic a number are searched for blocks, which is quick."""
        chapters = [each for each in chapters_of(text) if _NAMED.search(fold(source_of([each])))]
        lexicon = lexicon_for(text, vocabulary_of(self.game_id))
        root = chapters and Finder(passages_of(chapters, lexicon), lexicon).root
        return signs_in(text, _blocks(root, source_of(chapters)) if root else {})

    def sort(self, root: FoundPart, text: str) -> None:
        """A block that could be either's goes by the rest of the text."""
        blocks = _blocks(root, text)
        in_doubt = not all(each.is_sure for each in blocks.values())
        usual = styles().get(edition_by(signs_in(text, blocks))) if in_doubt else None
        self._pair_off(root, blocks)
        for found, (edition, is_sure) in blocks.items():
            source = edition if is_sure else usual or edition
            found.convert = partial(self._converted, source, is_sure or edition is usual)

    def _pair_off(self, root: FoundPart, blocks: dict[FoundPart, Judged]) -> None:
        """The first of two keeps its place, with the table's own numbers and whatever was printed once for both."""
        namesakes: dict[str, list[FoundPart]] = {}
        kept: dict[FoundPart, FoundPart] = {}
        for second, now in [each for each in blocks.items() if each[0].part.stats]:
            waiting = namesakes.setdefault(key(second.title.name), [])
            if not (
                first := next((each for each in waiting if _are_twins(each, blocks[each], second, now)), None)
            ):
                waiting.append(second)
                continue
            own, other = (second, first) if now.edition is self.own else (first, second)
            lacking = {*_ALIKE_IN_BOTH} - {each.label.field for each in own.entries}
            first.entries = own.entries + [each for each in other.entries if each.label.field in lacking]
            marks = tuple(dict.fromkeys((*first.title.marks, *second.title.marks)))
            first.title = first.title._replace(marks=marks, copies=first.title.copies or second.title.copies)
            kept[second], blocks[first] = first, Judged(self.own, True)
            waiting.remove(first)
            root.children.remove(second)
            del blocks[second]
        for each in root.walk():
            each.sheets = [*dict.fromkeys(kept.get(sheet, sheet) for sheet in each.sheets)]

    def _converted(self, source: EditionStyle, is_sure: bool, part: Investigator | Scene, at: At) -> Any:
        if not is_sure:
            others = tuple(each.name for each in styles().values() if each is not source)
            at.guess(_UNSURE(name=part.title, edition=source.name, other=others))
        if source is self.own:
            return part

        def scaled(name: Param, old: Mapping[str, int]) -> dict[str, Any]:
            new = {each: self._scaled(source, each, value) for each, value in old.items()}
            said = _CONVERTED(name=name, edition=source.name, old=quoted(old), new=quoted(new))
            at.findings.append(Finding("converted", at.line, said))
            return {CHARACTERISTICS[each]: value for each, value in new.items()}

        if isinstance(part, Scene):
            foes = (replace(each, **scaled(each.name, {"DEX": each.dexterity})) for each in part.foes)
            return replace(part, foes=tuple(foes))
        old = {
            name: value for name, value in part.characteristics().items() if CHARACTERISTICS[name] in at.given
        }
        at.keep(_NOTE(edition=source.name, old=quoted(old)).render("en" if part.name.isascii() else "ja"))
        return self._sheet(source, replace(part, **scaled(part.full_title, old)), at)

    def _scaled(self, source: EditionStyle, name: str, old: int) -> int:
        new = max(min(old, 1), round(old * self.own.scale / source.scale))
        is_capped = name == "EDU" and new > max(old, 90)  # It is a chance, so past 18 a point is worth one.
        return min(72 + old, 99) if is_capped else min(new, specs(Investigator)["size"].high)

    def _sheet(self, source: EditionStyle, sheet: Investigator, at: At) -> Investigator:
        """HP, MP, SAN, armour and chances mean the same in each."""
        own_skill = partial(self.own.own_skill, sheet.skill_table)
        # Where several become one, as 隠れる and 忍び歩き do, the best stands.
        best = {own_skill(each.name): each for each in sorted(sheet.skills, key=sheet.total)}
        names = dict.fromkeys(own_skill(each.name) for each in sheet.skills)
        penalties = dict(zip(source.damage_penalties, self.own.damage_penalties, strict=True))
        changes: dict[str, Any] = {
            "own_damage_bonus": penalties.get(sheet.own_damage_bonus, sheet.own_damage_bonus),
            "skills": tuple(replace(best[name], name=name) for name in names),
            "weapons": tuple(replace(each, skill=own_skill(each.skill)) for each in sheet.weapons),
        }
        if (luck := sheet.roll_fields[LUCK]) not in at.given and getattr(sheet, luck) is not None:
            changes[luck] = min(sheet.power, 99)  # Where it is not derived, it starts as it would have been.
        return replace(sheet, **changes)

    def _is_own(self, part: object) -> bool:
        figures = {"DEX": part.foes[0].dexterity} if isinstance(part, Scene) and part.foes else {}
        if isinstance(part, Investigator):
            figures = part.characteristics() | {"HP": part.own_max_hp or 0, "MP": part.own_max_mp or 0}
        return judged({name: value for name, value in figures.items() if value}) in (None, (self.own, True))

    def statement(self, part: object) -> Text | None:
        return None if self._is_own(part) else _STATEMENT(edition=self.own.name)

    def as_stored(self, read: Investigator, stored: Investigator) -> Investigator:
        if self._is_own(stored) or _NOTED.search(stored.notes) or not _NOTED.search(read.notes):
            return read
        fields = (*CHARACTERISTICS.values(), "own_damage_bonus", "skills", "notes")
        return replace(read, **{field: getattr(stored, field) for field in fields})

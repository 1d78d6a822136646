"""Which headings belong together: a group and its members, a part and the headings that are only its labels."""

from collections.abc import Iterator
from itertools import takewhile

from takumori.scenario_text.headings import Lexicon
from takumori.scenario_text.labels import LOOSE, by_label, label_at_start
from takumori.scenario_text.lines import Line
from takumori.scenario_text.passages import Passage
from takumori.scenario_text.stat_rows import is_data_word
from takumori.scenario_text.vocabulary import NOTES, Label, PartFormat


def group_of(passage: Passage | None, lexicon: Lexicon) -> PartFormat | None:
    """What the passages under it are."""
    title = lexicon.title(passage.title if passage else "")
    if title.part and title.part.children:
        return next(iter(title.part.children.values()))
    is_group = title.part and not (title.name or title.quoted or lexicon.is_only_one(title.part))
    return title.part if is_group else None


class Gathered:
    """A passage as one kind of part would have it: with `【秘密】`, `#### 技能` or `●指定技能：目星` under or after it."""

    def __init__(self, part: PartFormat, passage: Passage, lexicon: Lexicon) -> None:
        self.part, self.lexicon, self._numbers = part, lexicon, lexicon.numbers_in(passage.title)
        self.others = [*self._under(passage)]
        for each in takewhile(self._follows, passage.later()):
            if any(each.title == other.title for other in self.others):  # That is the next part's.
                break
            self.others += (each, *self._under(each))
        self._is_leaf = all(each in self.others for each in passage.children)
        headed = ((Line(each.line, each.title, heads=True), *each.body) for each in self.others)
        self.lines = [*passage.body, *(line for lines in headed for line in lines)]

    @property
    def has_text(self) -> bool:
        return any(line.text for line in self.lines)

    def take(self) -> list[Line]:
        for each in self.others:
            each.is_taken = True
        return self.lines

    def labels(self) -> set[Label]:
        labels = (each.label for each in by_label(self.part, self.lines, LOOSE))
        return {each for each in labels if each is not LOOSE and each.field != NOTES}

    @property
    def is_only_labels(self) -> bool:
        """It has no prose and no further headings, so it is an entry of a list and no section of the story."""
        first = next((line for line in self.lines if line.text), None)
        start = first and label_at_start(self.part, first.text)
        return self._is_leaf and (first is None or bool(start and start[0].field not in self.part.stats))

    def _is_label(self, passage: Passage) -> bool:
        if passage.mark or passage.is_line or passage.is_taken or not passage.title:
            return False
        if self.part.opens and self._numbers and self.lexicon.numbers_in(passage.title) - self._numbers:
            return False  # `オープニング（PC1）` is no side of PC2's handout.
        takes_sheets = self.part.stats or any(label.gathers for label in self.part.table)
        is_data = takes_sheets and is_data_word(self.lexicon.sheet, passage.title)
        return bool(is_data or label_at_start(self.part, passage.title))

    def _follows(self, passage: Passage) -> bool:
        is_group = self.lexicon.title(passage.title).part and (passage.children or not passage.has_text)
        return not passage.is_nested and not is_group and self._is_label(passage)

    def _under(self, owner: Passage, is_label: bool = False) -> Iterator[Passage]:
        for child in owner.children:
            if self._is_label(child) and not (self.part.children and child.children):
                yield from (child, *self._under(child, True))
            elif is_label and self.part.stats and not (child.mark or child.is_line):  # A spell under 呪文.
                yield from child.walk()
            elif self.part.stats and (owner.is_title or not child.is_nested):  # Later labels are this one's.
                return

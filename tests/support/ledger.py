"""Who wrote what over what on one character's sheet. It knows only what people saw and did, and no stamp.

Every edit writes a value that was never used before. A value may take another's place on a stored sheet only if
somebody who had the other before their eyes wrote it, chose it or went back to it, at however many removes.
"""

from collections import defaultdict
from typing import NamedTuple

ABSENT = ()


class Word(NamedTuple):
    """Somebody's word on one field. A value has several if it was chosen, or gone back to."""

    value: tuple[str, ...]
    over: frozenset[int]
    """The positions of all the earlier words that it puts aside."""
    surely_over: frozenset[tuple[str, ...]] = frozenset()
    """The values that it puts aside, whichever of a value's words its writer had before them."""


class Ledger:
    def __init__(self, first):
        self._words = defaultdict(lambda: [Word(ABSENT, frozenset())])
        self._words |= {field: [Word(value, frozenset())] for field, value in first.items()}
        self._held = defaultdict(dict)
        """By place and field, the earliest word that its stored sheet can be standing on."""
        self._saved, self._turned_down = defaultdict(set), set()

    def write(self, field, value, *seen):
        words = self._words[field]
        over = [each for value in seen for each in self._saying(field, value)]
        surely_over = frozenset(seen).union(*(self._surely_under(field, each) for each in seen))
        words.append(Word(value, frozenset(over).union(*(words[each].over for each in over)), surely_over))

    def choose(self, field, value, *seen):
        self.write(field, value, *seen)
        self._turned_down |= {(field, each) for each in seen if each != value}

    def hold_to(self, place, field):
        """The last word was a choice that changed nothing there, and yet stands."""
        self._held[place][field] = len(self._words[field]) - 1

    def let_go(self, place):
        """An undo has taken a whole meeting back, so the place is as if it had not heard."""
        self._held[place].clear()

    def saved(self, values):
        """These are in a store or a file, and from now on must not be lost."""
        for field, value in values.items():
            self._saved[field].add(value)

    def stored(self, place, values):
        """Yields a fault for each value that has taken another's place with no right to."""
        self.saved(values)
        held = self._held[place]
        for field, words in self._words.items():
            value, was = values.get(field, ABSENT), held.get(field)
            if was is None or words[was].value != value:
                saying = self._saying(field, value)
                heirs = [each for each in saying if was is None or was in words[each].over]
                if not heirs:
                    yield f"{place}: {field} went from {was is None or words[was].value} to {value}"
                held[field] = next(iter(heirs or saying), None)

    def lost(self, values):
        """What was once saved, is not among these last values, and was put aside by nobody."""
        for field, saved in self._saved.items():
            last = values.get(field, ABSENT)
            yield from (
                f"{field}: {value} was lost to {last}"
                for value in sorted(saved)
                if value != last and not self._follows(field, last, value)
            )

    def judge_question(self, field, one, other):
        """It is `needless` if one value was simply written over the other, and `restated` if an undo blurs that."""
        pairs = [(old, new) for old, new in ((one, other), (other, one)) if self._follows(field, new, old)]
        if not pairs:
            return "both changed"
        if any((field, old) in self._turned_down for old, _ in pairs):
            return "turned down elsewhere"
        is_plain = any(
            len(self._saying(field, old)) == 1 and old in self._surely_under(field, new) for old, new in pairs
        )
        return "needless" if is_plain else "restated"

    def is_stale(self, field, old, new):
        """Whether an offer to change `old` to `new` comes from a copy that is merely older."""
        return not self._follows(field, new, old)

    def _saying(self, field, value):
        return [at for at, word in enumerate(self._words[field]) if word.value == value]

    def _surely_under(self, field, value):
        return frozenset.intersection(
            *(self._words[field][at].surely_over for at in self._saying(field, value))
        )

    def _follows(self, field, new, old):
        words, olds = self._words[field], self._saying(field, old)
        return any(not words[each].over.isdisjoint(olds) for each in self._saying(field, new))

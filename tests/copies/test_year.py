"""Three players and two GMs: every character ends once on each phone, with no edit lost.

The last lines of a `Year`'s `diary` before a fault say what led to it.
"""

import pytest

from support.ledger import Ledger
from support.year import Year

LIVED_THROUGH = (
    *("edits a sheet", "edits at the seat", "renames", "renames the table", "early leavings"),
    *("undoes an edit", "redoes an edit", "undoes a meeting", "redoes a meeting"),
    *("changes declined", "evenings when the GM never looks", "questions: both changed"),
    *("groups kept", "groups ended", "returns with no code", "is invited by name", "brings the character"),
    *("wakes a forgotten tab", "kills", "writes refused"),
    *("evenings on plain HTTP", "brings a file", "files saved on leaving", "imports an old file"),
    *("scans a paper", "papers", "history lines"),
)


def test_a_year():
    year = Year("howling", seed=1).play(weeks=52)
    assert year.faults == []
    assert [each for each in LIVED_THROUGH if not year.counts[each]] == []


@pytest.mark.parametrize(
    ("game_id", "seed"), [("coc6", 2), ("cthulhufica", 3), ("sengensho", 4), ("coc7", 5)]
)
def test_some_weeks_of_bad_luck(game_id, seed):
    year = Year(game_id, seed, bad_luck=3).play(weeks=5)
    assert year.faults == []
    assert min(year.counts[each] for each in ("edits", "kills", "writes refused")) > 5


def test_the_ledger_tells_a_loss_from_an_overwrite():
    ledger = Ledger({"notes": ("first",)})
    ledger.write("notes", ("home",), ("first",))
    ledger.write("notes", ("table",), ("first",))
    assert not [*ledger.stored("phone", {"notes": ("first",)}), *ledger.stored("phone", {"notes": ("home",)})]
    assert ledger.judge_question("notes", ("home",), ("first",)) == "needless"
    assert ledger.judge_question("notes", ("home",), ("table",)) == "both changed"
    assert len(list(ledger.stored("phone", {"notes": ("table",)}))) == 1
    assert len(list(ledger.lost({"notes": ("table",)}))) == 1
    ledger.choose("notes", ("table",), ("home",), ("table",))
    assert not list(ledger.lost({"notes": ("table",)}))

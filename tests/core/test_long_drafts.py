"""A pasted scenario is written once, and not with every choice that is made beside it."""

import json

from takumori.saves.storage import MemoryStorage
from takumori_ui.device.drafts import Drafts

LONG = "長い文章。" * 60_000


class Counting(MemoryStorage):
    moved = 0

    def get(self, key):
        self.moved += len(value := super().get(key) or "")
        return value or None

    def set(self, key, value):
        super().set(key, value)
        self.moved += len(value)


def put(drafts, key, value):
    drafts.set(key, value)
    drafts.flush()


def test_a_choice_in_either_tab_moves_no_long_draft():
    put(first := Drafts(storage := Counting()), "import/text", LONG)
    second, storage.moved = Drafts(storage), 0
    for count in range(5):
        put(first, "a/tab", count)
        put(second, "b/tab", count)
    assert storage.moved < 3_000
    assert first.get("import/text") == second.get("import/text") == Drafts(storage).get("import/text") == LONG


def test_another_tab_follows_a_long_draft_as_it_changes_and_its_room_is_given_back():
    first, second = Drafts(storage := MemoryStorage()), Drafts(storage)
    for value in (LONG, LONG[1:] + "続", "短い", [LONG, "二つ目"], None):
        put(first, "import/text", value)
        second.refresh()
        assert second.get("import/text") == value
        assert storage.used() < len(str(value)) + 200


def test_a_long_draft_that_was_stored_among_the_others_moves_out_once_there_is_room():
    storage = MemoryStorage()
    storage.set("takumori:drafts", json.dumps({"import/text": LONG}, ensure_ascii=False))
    storage.capacity = storage.used() + 100
    put(drafts := Drafts(storage), "a/typed", "書きかけ")
    assert [Drafts(storage).get(key) for key in ("import/text", "a/typed")] == [LONG, "書きかけ"]
    storage.capacity = 10**6
    put(drafts, "a/tab", 1)
    assert len(storage.get("takumori:drafts")) < 200
    assert Drafts(storage).get("import/text") == LONG


def test_a_long_draft_that_finds_no_room_is_unsaved_until_there_is_some():
    drafts = Drafts(storage := MemoryStorage())
    storage.capacity = 1_000
    put(drafts, "import/text", LONG)
    assert drafts.unsaved
    storage.capacity = 10**6
    drafts.flush()
    assert (drafts.unsaved, Drafts(storage).get("import/text")) == (False, LONG)

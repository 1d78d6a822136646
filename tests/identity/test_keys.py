"""The keys of drafts and handlers go by declared ids, and not by the names of classes."""

from support.tapper import Tapper
from takumori.engine.edits import Edit
from takumori.games.howling.scenes import Check


def drawn_and_stored():
    tapper = Tapper.sample("howling", "#/characters/pc1").fill("修正", "2")
    (stored,) = (text for key, text in tapper.storage.items() if key.endswith("drafts"))
    return tapper.html, stored.partition("/")[2]  # It starts with the table's random id.


def test_renaming_a_class_changes_no_frame_and_no_draft():
    html, drafts = drawn_and_stored()
    assert 'data-tap="Edit.1"' in html
    assert "once/howling/check/pc1/Check." in drafts
    Check.__name__, Edit.__name__ = "Trial", "Rewrite"  # monkeypatch cannot put a class's name back.
    try:
        assert drawn_and_stored() == (html, drafts)
    finally:
        Check.__name__, Edit.__name__ = "Check", "Edit"

"""A view has its seat. The true table is behind `UI.admin`, which a player's view does not have."""

import re
from dataclasses import is_dataclass
from pathlib import Path

import pytest

import takumori_ui
from support.party import Party
from support.tapper import Tapper
from takumori.saves.table_store import TableStore
from takumori.table.seat import TableSeat
from takumori.table.table import Table
from takumori_ui.context import UI
from takumori_ui.device.seating import Seating

SOURCE = Path(takumori_ui.__file__).parent


def within_reach(value, seen):
    """All that public attributes lead to. ruff's SLF001 keeps views from the private ones."""
    if id(value) in seen:
        return seen
    seen[id(value)] = value
    if isinstance(value, tuple | list):
        inner = list(value)
    elif type(value).__module__.startswith("takumori") and not is_dataclass(value):  # Records are plain data.
        inner = [attribute(value, name) for name in dir(value) if not name.startswith("_")]
    else:
        inner = []
    for each in inner:
        within_reach(each, seen)
    return seen


def attribute(value, name):
    try:
        return getattr(value, name)
    except PermissionError:
        return None


def reaches_a_table(tapper):
    found = within_reach(UI(tapper.device, tapper.app.stage), {}).values()
    return any(isinstance(each, Table | TableStore) or each is tapper.state for each in found)


@pytest.mark.parametrize("viewer", ["players", "pc1"])
def test_a_turned_phone_leads_to_no_table_even_while_it_hosts(viewer, monkeypatch):
    monkeypatch.setattr(Seating, "make_seat", TableSeat)
    party = Party(Tapper.sample("coc6").state)
    phone = party.seat("pc1")
    assert reaches_a_table(party.gm)
    party.gm.device.seating.show_to(viewer)
    assert not reaches_a_table(party.gm)
    assert not reaches_a_table(phone)


def files_that_say(pattern):
    paths = (path for path in SOURCE.rglob("*.py") if re.search(pattern, path.read_text("utf-8")))
    return {path.relative_to(SOURCE).with_suffix("").as_posix() for path in paths}


def test_only_the_screens_about_the_device_ask_for_more_than_a_seat():
    """No game's screen is among them. Before you add one, see whether `ui.seat` has what it needs."""
    assert files_that_say(r"ui\.admin\b") == {
        *("banners", "overview", "shell", "shortcuts", "roller/recent", "widgets/pasting"),
        *("live/chrome", "live/returning", "live/seats"),
        *(
            f"screens/{name}"
            for name in ("backups", "doubles", "log", "naming", "settings", "tables", "welcome")
        ),
    }


def test_views_use_the_storage_only_for_the_phones_own_papers_and_seats():
    assert files_that_say(r"ui\.(platform\.)?storage\b") == {
        *("book/folder", "book/kept", "exchange/receiving", "exchange/screen", "screens/backups"),
        *("banners", "exchange/characters", "exchange/own_character", "own/returning", "own/screen"),
        *("live/arrival", "live/leaving"),
    }


def test_no_view_opens_the_tables_for_itself():
    assert files_that_say(r"\b(Device|TableStore|read_head)\(") == {"app", "device/device", "device/tables"}

"""A visitor's character goes home, onto a table of this phone's own."""

from contextlib import suppress
from typing import Any

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT
from takumori.base.records import record, replace
from takumori.base.text import Text, render
from takumori.engine.book import Handout
from takumori.live.going_home import BringHome
from takumori.live.remote_seat import RemoteSeat
from takumori.scenario.handouts import folder_of
from takumori.table.table import Table
from takumori_ui.device.device import Device
from takumori_ui.device.tables import Tables

_HOMES = "homes/"
_TABLE_NAME = Text("{who}（{table}）", "{who} ({table})")


@record
class Home:
    table: str
    who: str


def go_home(device: Device, remote: RemoteSeat, home: Home | None) -> Home | None:
    """Update the character that was brought, or else the one that an earlier visit left, or make a table."""
    if (character := remote.view.find(remote.viewer)) is None:
        return None
    tables, language, game = device.tables, device.preferences.language, remote.game
    name = _TABLE_NAME(who=character.full_title, table=remote.snapshot.table).render(language)[:LINE_LIMIT]
    earlier = (each.id for each in tables.store.listings() if (each.name, each.game) == (name, game.id))
    if home and _opens(tables, home.table):
        old = tables.table.state.find(home.who)
    elif any(_opens(tables, each) for each in earlier):
        old = next((pc for pc in tables.table.state.pcs if pc.name == character.name), None)
    else:
        old = None
        tables.adopt(Table("", name, game, game.state(settings=remote.view.settings)))
    papers = tuple(
        Handout(
            "",
            render(p.title, language)[:LINE_LIMIT],
            render(p.text, language),
            render(p.secret, language),
            picture=p.picture,
        )
        for p in folder_of(remote.view, remote.viewer)
    )
    arrived: Any = replace(character, id=old.id if old else "", history=remote.history)
    if old and not arrived.picture:  # One that was too large to send stayed here.
        arrived = replace(arrived, picture=old.picture)
    tables.keep(tables.table.play(BringHome(arrived, papers), tables.dice, tables.now))
    home = Home(tables.table.id, arrived.id or tables.table.state.pcs[-1].id)
    device.drafts.set(_HOMES + remote.invitation.id, f"{home.table}/{home.who}")
    return home


def remembered(device: Device, invitation_id: str) -> Home | None:
    """Where the character went when this seat was last left."""
    table, _, who = str(device.drafts.get(_HOMES + invitation_id) or "").partition("/")
    return Home(table, who) if who else None


def _opens(tables: Tables, table_id: str) -> bool:
    with suppress(Error):
        tables.open(table_id)
        return True
    return False

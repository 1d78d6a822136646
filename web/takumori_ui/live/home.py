"""A visitor's character goes home, onto a table of this phone's own."""

from contextlib import suppress
from typing import Any

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT
from takumori.base.records import record, replace
from takumori.base.text import Text, render
from takumori.engine.book import Handout
from takumori.live.homecoming import ComeHome
from takumori.live.remote_seat import RemoteSeat
from takumori.scenario.handouts import folder_of
from takumori.table.table import Table
from takumori_ui.app_session import AppSession

_HOMES = "homes/"
_TABLE_NAME = Text("{who}（{table}）", "{who} ({table})")


@record
class Home:
    table: str
    who: str


def go_home(sitting: AppSession, guest: RemoteSeat, home: Home | None) -> Home | None:
    """Update the character that was brought, or else the one that an earlier visit left, or make a table."""
    if (character := guest.view.find(guest.viewer)) is None:
        return None
    language, game = sitting.language, guest.game
    name = _TABLE_NAME(who=character.full_title, table=guest.scene.table).render(language)[:LINE_LIMIT]
    earlier = (each.id for each in sitting.shelf.listings() if (each.name, each.game) == (name, game.id))
    if home and _opens(sitting, home.table):
        old = sitting.table.state.find(home.who)
    elif any(_opens(sitting, each) for each in earlier):
        old = next((pc for pc in sitting.table.state.pcs if pc.name == character.name), None)
    else:
        old = None
        sitting.adopt(Table("", name, game, game.state(settings=guest.view.settings)))
    papers = tuple(
        Handout(
            "",
            render(p.title, language)[:LINE_LIMIT],
            render(p.text, language),
            render(p.secret, language),
            picture=p.picture,
        )
        for p in folder_of(guest.view, guest.viewer)
    )
    arrived: Any = replace(character, id=old.id if old else "", history=guest.history)
    if old and not arrived.picture:  # One that was too large to send stayed here.
        arrived = replace(arrived, picture=old.picture)
    sitting.keep(sitting.table.play(ComeHome(arrived, papers), sitting.dice, sitting.now))
    home = Home(sitting.table.id, arrived.id or sitting.table.state.pcs[-1].id)
    sitting.drafts.set(_HOMES + guest.invitation.id, f"{home.table}/{home.who}")
    return home


def remembered(sitting: AppSession, invitation_id: str) -> Home | None:
    """Where the character went when this seat was last left."""
    table, _, who = str(sitting.drafts.get(_HOMES + invitation_id) or "").partition("/")
    return Home(table, who) if who else None


def _opens(sitting: AppSession, table_id: str) -> bool:
    with suppress(Error):
        sitting.open(table_id)
        return True
    return False

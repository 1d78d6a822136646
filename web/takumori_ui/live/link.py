"""Which side of a live table this device is on, if any. Most never are, and load none of the rest."""

from typing import TYPE_CHECKING

from takumori.saves.storage import SEATS_KEY, VISIT_KEY
from takumori_ui.app_session import AppSession

if TYPE_CHECKING:
    from takumori.live.invitations import Invitation
    from takumori_ui.live.host import HostLink


def resume(sitting: AppSession) -> None:
    """Pick up a visit, or the open table's seats: at a start, and whenever the user acts in this tab."""
    storage = sitting.platform.storage
    if sitting.link and sitting.link.superseded:
        sitting.attach(None)
    if sitting.link or sitting.platform.is_room():
        return
    if storage.get(VISIT_KEY):
        from takumori_ui.live.visit import VisitLink

        if visit := VisitLink.resume(sitting):
            sitting.attach(visit, visit.guest)
            sitting.resend()
    elif storage.get(SEATS_KEY + sitting.table.id):
        host_of(sitting)


def host_of(sitting: AppSession) -> "HostLink":
    """The open table's. It connects nowhere until somebody is invited."""
    from takumori_ui.live.host import HostLink

    host = sitting.link
    if not isinstance(host, HostLink):
        sitting.attach(None)
        sitting.attach(host := HostLink(sitting))
    return host


def join(sitting: AppSession, invitation: "Invitation", *, keep: bool = True) -> None:
    """`keep` is whether the character of the seat that it leaves for this one goes home."""
    from takumori_ui.live.visit import VisitLink

    if sitting.platform.storage.get(VISIT_KEY):  # Another tab may have it, and its character must go home.
        resume(sitting)
    leave(sitting, keep=keep)
    visit = VisitLink(sitting, invitation)
    sitting.attach(visit, visit.guest)


def leave(sitting: AppSession, *, keep: bool = True) -> str:
    """Go back to this phone's own tables. Gives the id of the character that came home to the open one."""
    from takumori_ui.live.visit import VisitLink

    home = None
    if isinstance(visit := sitting.link, VisitLink):
        home = visit.settle() if keep and not visit.superseded else None
        visit.unstore()
    sitting.attach(None)
    if sitting.unsaved:  # The visit may have taken the room that it needed.
        sitting.keep(sitting.table)
    return home.who if home else ""

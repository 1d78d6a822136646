"""The table trusts no seat but the GM's."""

from takumori.base.errors import Error
from takumori.base.kinds import conforms
from takumori.base.text import Text
from takumori.engine.commands import Command
from takumori.engine.events import Viewer
from takumori.engine.game import is_open_to, refusal_of
from takumori.engine.world import W

ASK_THE_GM = Text("この操作ができるのはGMだけです。", "This is for the GM to do.")
_MALFORMED = Text("入力された値が範囲外です。", "A value in this is out of range.")


def guard(command: Command[W], viewer: Viewer, state: W, view: W) -> None:
    """A player's command must be theirs to give, and pass on their view as well as on the true state.

    The view is asked first, so that no refusal says more than the player could have worked out.
    """
    if not conforms(command, type(command)):
        raise Error(_MALFORMED)
    if not is_open_to(command, view, viewer):
        raise Error(ASK_THE_GM)
    if reason := refusal_of(command, view):
        raise Error(reason)
    if not is_open_to(command, state, viewer) or refusal_of(command, state):
        raise Error(ASK_THE_GM)

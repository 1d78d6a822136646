"""Opening a dialog whose choices are meant for one action alone."""

from collections.abc import Callable
from typing import Any

from takumori_ui.context import UI


def afresh(ui: UI[Any], prefix: str, show: Callable[[], None]) -> Callable[[], None]:
    """`show`, without what was last chosen under `prefix` and then abandoned."""

    def open_it() -> None:
        ui.forget(prefix)
        show()

    return open_it

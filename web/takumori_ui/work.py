"""Long work, run in slices between frames so that the page never stands still."""

from collections.abc import Callable, Generator
from typing import Any, Generic, TypeAlias, TypeVar

from takumori.base.errors import Error
from takumori.base.steps import Steps, finish
from takumori.base.text import Text
from takumori_ui.context import UI
from takumori_ui.device.feedback import Notice
from takumori_ui.markup import Node, div, progress
from takumori_ui.page import Dialog
from takumori_ui.platform import Platform
from takumori_ui.widgets.basics import button, hint

R = TypeVar("R")

Pausing: TypeAlias = Generator[float | None, None, R]
"""`Steps` that may also yield None, which ends the slice."""

_AT_ONCE = 0.08
"""Seconds. What takes less shows no bar, and can still use the tap to open the share sheet."""
_JOB = "reading"

_GIVEN_UP = Text("途中でやめました。何も変わっていません。", "It was cancelled, and nothing has changed.")


class Work(Generic[R]):
    """Runs its steps for as long as they are `wanted`. It calls `ended` if they are done, fail or are not."""

    SLICE, REDRAW_EVERY = 0.06, 0.25
    result: R

    def __init__(
        self,
        platform: Platform,
        steps: Pausing[R],
        wanted: Callable[[], bool],
        ended: Callable[[], object] = lambda: None,
    ) -> None:
        self.running = self.done = False
        self.fault: Text | None = None
        self.share = 0.0
        """As the screen was last told. Drawing after every slice would cost more than the work."""
        self._platform, self._steps, self._wanted, self._ended = platform, steps, wanted, ended
        self._clock = platform.now
        self._reached = self._drawn_at = 0.0
        self._queued = False

    def run_for(self, seconds: float) -> None:
        start = self._clock()
        try:
            while (share := next(self._steps)) is not None:
                self._reached = share
                if not 0 <= self._clock() - start <= seconds:  # A clock can be set back.
                    break
        except StopIteration as end:
            self.result, self.done = end.value, True

    def resume(self) -> None:
        self.running = True
        if not self._queued:
            self._queued = True
            self._platform.later(self._task)

    def stop(self) -> None:
        self.running, self.share = False, self._reached

    def _task(self) -> bool:
        """It works, has the page drawn, or ends: never two of these."""
        self._queued = False
        if not self.running:
            return False
        if self.done or self.fault or not self._wanted():
            self.stop()
            self._platform.later(lambda: True)
            self._ended()
            return False
        self.resume()
        if self._reached != self.share and abs(self._clock() - self._drawn_at) > self.REDRAW_EVERY:
            self.share, self._drawn_at = self._reached, self._clock()
            return True
        try:
            self.run_for(self.SLICE)
        except Error as error:
            self.fault = error.text
        except Exception:  # A bug, which the page reports. The dead steps must not pass for done.
            self.fault = _GIVEN_UP
            raise
        return False


def bar(title: str, share: float) -> Node:
    return div(".stack", data_testid="progress")[
        progress(aria_label=title, value=int(100 * share), max=100), hint(f"{share:.0%}")
    ]


def under_dialog(ui: UI[Any], title: str, steps: Pausing[R], then: Callable[[R], object]) -> None:
    """From a handler. Only `then` may change anything, so the work can be given up at any moment.

    Closing the dialog does that, and so does any change of screen, table or viewer.
    """
    dialogs, seating = ui.stage.dialogs, ui.seating
    place = seating.table_key, seating.viewer

    def dialog(ui: UI[Any]) -> Dialog:
        return Dialog(title, bar(title, work.share), button(ui, ui.t("やめる", "Cancel"), ui.close))

    def wanted() -> bool:
        return dialog in dialogs and place == (seating.table_key, seating.viewer)

    def ended() -> None:
        was_wanted = wanted()
        dialogs[:] = [each for each in dialogs if each is not dialog]
        try:
            if not was_wanted:
                ui.feedback.notice = Notice(_GIVEN_UP)
            elif work.fault:
                raise Error(work.fault)
            else:
                then(work.result)
        except Error as error:
            ui.feedback.notice = Notice(error.text, fault=True)

    work = Work(ui.platform, steps, wanted, ended)
    work.run_for(_AT_ONCE)
    if work.done:
        then(work.result)
    else:
        dialogs.append(dialog)
        work.resume()


def when_read(ui: UI[Any], asked: object, steps: Steps[R], view: Callable[[R], Node]) -> Node:
    """From a view: a bar, until it can be drawn. The steps must leave caches behind that make a second run quick.

    What is drawn always comes from this frame's own steps, and so is never stale or another viewer's.
    """
    stage, seating = ui.stage, ui.seating

    def where() -> object:
        return stage.route, seating.table_key, seating.viewer

    basis, work = stage.jobs.pop(_JOB, (None, None))
    if basis != (where(), asked) or not (work.running or work.done):
        basis = where(), asked
        work = Work(ui.platform, steps, lambda: where() == basis[0] and work in stage.jobs.get(_JOB, ()))
        work.run_for(_AT_ONCE)
        if work.done:
            return view(work.result)
        work.resume()
    elif work.done:
        return view(finish(steps))
    stage.jobs[_JOB] = basis, work
    return bar(ui.t("記録を調べています", "Going through the records"), work.share)

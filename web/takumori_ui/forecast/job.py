"""A forecast that runs in slices between frames, so that taps are never kept waiting."""

from collections.abc import Callable
from time import perf_counter

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.forecast.runs import TRIALS, Forecast
from takumori_ui.platform import Platform

_SLICE = 0.028
_REDRAW_EVERY = 0.5


class Job:
    def __init__(
        self, forecast: Forecast, basis: object, platform: Platform, wanted: Callable[[], bool]
    ) -> None:
        self.forecast, self.basis = forecast, basis
        """What was asked, and of which state: when that changes, the answer is stale."""
        self.running = False
        self.fault: Text | None = None
        self.shown = 0
        """The trials that the screen was last told of. Drawing after each would cost more than the trials."""
        self._platform, self._wanted = platform, wanted
        self._moves = forecast.moves()
        self._queued = False
        self._drawn_at = 0.0

    @property
    def done(self) -> bool:
        return self.forecast.counts.trials >= TRIALS

    def resume(self) -> None:
        self.running = True
        if not self._queued:
            self._queued = True
            self._platform.later(self._work)

    def stop(self) -> None:
        self.running, self.shown = False, self.forecast.counts.trials

    def _work(self) -> None:
        self._queued = False
        if self.done or not self.running or not self._wanted():
            return self.stop()
        now, trials = perf_counter(), self.forecast.counts.trials
        if trials != self.shown and now - self._drawn_at > _REDRAW_EVERY:
            self.shown, self._drawn_at = trials, now  # This task's time goes to drawing instead.
        else:
            try:
                for _ in self._moves:
                    if perf_counter() - now > _SLICE:
                        break
            except Error as error:
                self.fault = error.text
                return self.stop()
        return self.resume()

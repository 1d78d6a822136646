"""A forecast as work that goes on between frames."""

from collections.abc import Callable
from time import perf_counter

from takumori.forecast.runs import TRIALS, Forecast
from takumori_ui.platform import Platform
from takumori_ui.work import Work


class Job(Work[None]):
    SLICE, REDRAW_EVERY = 0.028, 0.5
    """The screen stays in use meanwhile, and is costly to draw."""

    def __init__(
        self, forecast: Forecast, basis: object, platform: Platform, wanted: Callable[[], bool]
    ) -> None:
        super().__init__(platform, (forecast.counts.trials / TRIALS for _ in forecast.moves()), wanted)
        self.forecast, self.basis = forecast, basis
        """What was asked, and of which state: when that changes, the answer is stale."""
        # Where the platform's clock stands still, one slice would run every trial.
        self._clock = perf_counter

    @property
    def shown(self) -> int:
        """The trials that the screen was last told of."""
        return round(self.share * TRIALS)

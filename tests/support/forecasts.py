"""Running a forecast to its end, and comparing it with an exact answer."""

from takumori.engine.game import load_game
from takumori.forecast.runs import Forecast, ForecastQuestion


def forecast(state, trials=1000, seed=1, **question):
    made = Forecast(load_game(state.game_id), state, ForecastQuestion(**question), seed)
    for _ in made.moves(trials):
        pass
    return made


def rows(made, key):
    return [row.estimate for section in made.sections() if section.key == key for row in section.rows]


def holds(estimate, exact):
    """Within one and a half times the 95% margin: three standard errors."""
    return abs(estimate.value - exact) <= 1.5 * estimate.margin

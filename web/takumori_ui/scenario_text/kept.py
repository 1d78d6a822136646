"""The last two readings: a preview is drawn at every tap, and may switch between them."""

from functools import lru_cache

from takumori.scenario_text.scenarios import from_text

kept_reading = lru_cache(maxsize=2)(from_text)

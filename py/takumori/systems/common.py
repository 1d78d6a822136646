"""The features that every game begins its list with."""

from takumori.engine import (
    cues,
    edits,
    ending,
    handouts,
    notes,
    pictures,
    roll_calls,
    rolling,
    roster,
    scenarios,
    sheets,
    statuses,
    tracker,
)

COMMON_FEATURES = (
    edits.FEATURE,
    roster.FEATURE,
    statuses.FEATURE,
    tracker.FEATURE,
    rolling.FEATURE,
    roll_calls.FEATURE,
    notes.FEATURE,
    pictures.FEATURE,
    scenarios.FEATURE,
    sheets.FEATURE,
    handouts.FEATURE,
    cues.FEATURE,
    ending.FEATURE,
)

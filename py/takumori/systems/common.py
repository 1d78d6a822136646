"""The features that every game begins its list with."""

from takumori.campaign import ending
from takumori.copies import commands as copies
from takumori.effects import switches
from takumori.engine import edits, notes, pictures, roll_calls, rolling, roster, statuses, tracker
from takumori.scenario import excerpts, handouts, inline_rolls, loading, npcs, ready_made

COMMON_FEATURES = (
    edits.FEATURE,
    roster.FEATURE,
    statuses.FEATURE,
    switches.FEATURE,
    tracker.FEATURE,
    rolling.FEATURE,
    roll_calls.FEATURE,
    notes.FEATURE,
    pictures.FEATURE,
    loading.FEATURE,
    npcs.FEATURE,
    ready_made.FEATURE,
    handouts.FEATURE,
    excerpts.FEATURE,
    inline_rolls.FEATURE,
    ending.FEATURE,
    copies.FEATURE,
)

"""The features of every edition, in two lists, since an edition's fights come between them."""

from takumori.engine import tracker
from takumori.systems.common import COMMON_FEATURES
from takumori.systems.investigation import features, recommending, spending
from takumori.systems.percentile import growth, insanity, making, sanity, wounds

FIRST_FEATURES = (*COMMON_FEATURES, wounds.FEATURE, sanity.FEATURE)
LAST_FEATURES = (
    tracker.PIN_TURN,
    *features.FEATURES,
    insanity.FEATURE,
    growth.FEATURE,
    making.FEATURE,
    spending.FEATURE,
    recommending.FEATURE,
)

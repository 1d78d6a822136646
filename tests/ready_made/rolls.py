"""A ready-made PC's first roll."""

FIRST_ROLL = {
    "coc6": "目星",
    "coc7": "目星",
    "cthulhufica": "check-perception",
    "howling": "check-sense",
    "sengensho": "判定値",
}
"""What is tapped on the sheet."""


def has_rolled(tapper):
    return any(event.roll for event in next(tapper.table.log.newest_first()).events)

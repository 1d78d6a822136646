"""The session's state."""

from takumori.base.records import record


@record
class Session:
    pass

"""What a table keeps beside its dice."""

from takumori.base.records import record


@record
class Kit:
    favourites: tuple[str, ...] = ()

"""A backup as the app exports it."""

from takumori.base.steps import finish
from takumori.saves.backup import writing_backups
from takumori.saves.table_store import fetched


def write_backups(tables, *pictures):
    return finish(writing_backups([*map(fetched, tables)], *pictures))


def write_backup(tables):
    """Of tables that fit in one file."""
    (data,) = write_backups(tables)
    return data

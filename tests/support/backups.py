"""A backup as the app exports it."""

from takumori.saves.backup import write_backups


def write_backup(tables):
    """Of tables that fit in one file."""
    (data,) = write_backups(tables)
    return data

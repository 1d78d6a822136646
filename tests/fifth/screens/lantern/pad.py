"""Lantern has no dice command of its own, so any pad will do."""

from takumori_ui.games.pebbles.pad import PAD

__all__ = ["PAD"]

"""Forecasts: a scenario or a fight played many times through the table's own commands. Internal.

No rule lives here. Each game's module has only a policy, which picks among legal commands, and what to count.
"""

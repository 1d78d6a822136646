"""Takumori (卓守): dice, odds and rules for four Japanese tabletop RPGs."""

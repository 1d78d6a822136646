"""Attacks, their answers, and wounds."""

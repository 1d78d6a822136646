"""Attacks and wounds."""

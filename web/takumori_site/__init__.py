"""Assembles the static site and serves it. Needs only the standard library, pip and Node."""

__version__ = "0.3.0"

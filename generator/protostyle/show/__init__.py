"""Finds a type by name, and tells how each style spells it."""

"""Turns what a style planned into files."""

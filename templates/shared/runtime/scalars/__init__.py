"""Dates, 32-bit floats and long strings: what both styles do with a single value."""

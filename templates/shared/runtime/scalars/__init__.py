"""Dates and 32-bit floats, as Java and Rust reckon with them."""

"""Builds an output on earlier ones, which it imports and does not repeat."""

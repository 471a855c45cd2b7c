"""Turns what a user hands over into descriptors."""

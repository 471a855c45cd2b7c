"""Channels, stubs and a client's calls."""

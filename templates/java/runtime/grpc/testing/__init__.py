"""Servers within a process, for unit tests."""

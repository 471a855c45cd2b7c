"""Servers within a process, and the other helpers of unit tests."""

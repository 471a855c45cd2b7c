"""Threads, executors and flow control, which know nothing of calls."""

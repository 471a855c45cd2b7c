"""A run against an output folder: its settings, its options and its changes."""

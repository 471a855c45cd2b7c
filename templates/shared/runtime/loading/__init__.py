"""Finds and loads the modules of a folder, and keeps its descriptor pool."""

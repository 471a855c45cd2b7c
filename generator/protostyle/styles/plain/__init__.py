"""The base of a style that starts from nothing."""

"""The lists and maps that getters give."""

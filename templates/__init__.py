"""Jinja templates, and the runtime that is copied into the output."""

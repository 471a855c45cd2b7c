"""Prints a payload of any type as JSON, as PrintPayload.java does."""

"""The part of the runtime that every style uses."""

"""Adapts descriptors to upb. The generator copies its own modules for that here."""

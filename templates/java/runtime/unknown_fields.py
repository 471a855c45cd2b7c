"""Where pickles of format 1 look for these names. Nothing else imports it."""

from .unknown.field_set import UnknownFieldSet

__all__ = ["UnknownFieldSet"]

"""Where pickles of format 1 look for these names. Nothing else imports it."""

from .unknown.field_values import Field, _Values

__all__ = ["Field", "_Values"]

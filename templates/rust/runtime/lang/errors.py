"""The `Err` of each `Result`, as an exception."""

from __future__ import annotations


class DecodeError(ValueError):
    """The bytes are not a message of the expected type."""

    def __str__(self) -> str:
        return f"failed to decode Protobuf message: {super().__str__()}"


class EncodeError(ValueError):
    """The message does not fit its buffer, or is past the limits of the format."""

    def __init__(self, cause: str, required: int = 0, remaining: int = 0) -> None:
        super().__init__(cause)
        self._required = required
        self._remaining = remaining

    def required_capacity(self) -> int:
        """How many bytes the buffer needed."""
        return self._required

    def remaining(self) -> int:
        """How many bytes the buffer had."""
        return self._remaining

    def __str__(self) -> str:
        return f"failed to encode Protobuf message; {super().__str__()}"


class UnknownEnumValue(ValueError):
    """The enum has no variant with this number."""

    def __str__(self) -> str:
        return f"unknown enumeration value {super().__str__()}"


class TimestampError(ValueError):
    """A text or a date is no timestamp, or a timestamp is out of range."""


class DurationError(ValueError):
    """A text is no duration, or a duration is out of range."""

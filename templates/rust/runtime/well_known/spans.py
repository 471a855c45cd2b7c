"""What `Timestamp` and `Duration` share: seconds and nanos."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from ..._shared.scalars.dates import SECOND
from ..structs.message import Message

if TYPE_CHECKING:
    from typing_extensions import Self

_LIMIT = 1 << 63


class Span(Message):
    """Ordered by its length. `str()` is Rust's `Display`."""

    __slots__ = ()

    MIN_SECONDS: ClassVar[int]
    MAX_SECONDS: ClassVar[int]
    MIN_NANOS: ClassVar[int]
    MAX_NANOS: ClassVar[int] = SECOND - 1
    _Error: ClassVar[type[ValueError]]

    @staticmethod
    def _whole_seconds(total: int) -> int:
        raise NotImplementedError

    @classmethod
    def new(cls, seconds: int = 0, nanos: int = 0) -> Self:
        """Raises the type's error unless both parts are in range."""
        total = seconds * SECOND + nanos
        if not (
            cls.MIN_SECONDS <= seconds <= cls.MAX_SECONDS
            and cls.MIN_NANOS <= nanos <= cls.MAX_NANOS
        ):
            raise cls._Error(f"out of range: {seconds} seconds and {nanos} nanos")
        if cls._whole_seconds(total) != seconds:
            raise cls._Error(f"mismatched signs: {seconds} seconds and {nanos} nanos")
        return cls._of(total)

    @classmethod
    def clamp(cls, seconds: int, nanos: int) -> Self:
        """The sum of the two parts, or the limit of the range that it is past."""
        total = seconds * SECOND + nanos
        seconds = cls._whole_seconds(total)
        if not cls.MIN_SECONDS <= seconds <= cls.MAX_SECONDS:
            total = (cls.MIN_SECONDS if total < 0 else cls.MAX_SECONDS) * SECOND
        return cls._of(total)

    def normalized(self) -> Self:
        """A copy with whole seconds moved out of `nanos`; it stops at i64's limits."""
        lowest = -_LIMIT * SECOND + self.MIN_NANOS
        return self._of(max(lowest, min(self._total(), _LIMIT * SECOND - 1)))

    def normalize(self) -> None:
        """Become `normalized()`."""
        self.clone_from(self.normalized())

    def try_normalize(self) -> Self:
        """As `normalized`, but raises the type's error at the limits."""
        return self._of(self._total())

    def to_string(self) -> str:
        """The text, with 0, 3, 6 or 9 digits after the point."""
        return str(self)

    def __lt__(self, other: Self) -> bool:
        return self._total() < self._check_span(other)._total()

    def __le__(self, other: Self) -> bool:
        return self._total() <= self._check_span(other)._total()

    @classmethod
    def _check_span(cls, other: Span) -> Span:
        cls._check(other)
        return other

    @classmethod
    def _of(cls, total: int) -> Self:
        seconds = cls._whole_seconds(total)
        if not -_LIMIT <= seconds < _LIMIT:
            raise cls._Error(f"out of range: {seconds} seconds")
        return cls._wrap(cls._pb_class(seconds=seconds, nanos=total - seconds * SECOND))

    def _total(self) -> int:
        return int(self._pb.seconds * SECOND + self._pb.nanos)

"""A URL and its parts, which tonic takes from the crate http."""

from __future__ import annotations

import re

from .tls import Error

_URI = re.compile(
    r"(?:(?P<scheme>[A-Za-z][A-Za-z0-9+.-]*)://)?"
    r"(?:(?:[^/?#]*@)?(?P<host>\[[^]/?#]+\]|[^][:/?#@]+)(?::(?P<port>[^:/?#]*))?)?"
    r"(?P<path>/[^?#]*)?(?:\?(?P<query>[^#]*))?(?:#.*)?"
)
_VISIBLE = re.compile(r"[!-~]+")


class Uri(str):
    """The text of a URL, so it goes wherever a URL does."""

    @classmethod
    def from_str(cls, s: str) -> Uri:
        """A URL, a `host:port` or a path; raises `Error` for anything else."""
        parts = _URI.fullmatch(s) if _VISIBLE.fullmatch(s) else None
        if parts and parts["scheme"]:
            is_valid = bool(parts["host"])
        else:
            is_valid = s.startswith("/") or not set(s) & set("/?#")
        if not (parts and is_valid):
            raise Error(f"invalid URI {s!r}")
        return cls(s)

    from_static = from_str
    try_from = from_str

    def scheme_str(self) -> str | None:
        """What stands before `://`, in lower case."""
        scheme = self._part("scheme")
        return scheme and scheme.lower()

    def host(self) -> str | None:
        """The host. An IPv6 address has its brackets."""
        return self._part("host")

    def port_u16(self) -> int | None:
        """The port, if one is written."""
        port = self._part("port") or ""
        return int(port) if port.isdecimal() and int(port) < 2**16 else None

    def path(self) -> str:
        """The path, which is at least `/` in a URL with a scheme."""
        return self._part("path") or ("/" if self._part("scheme") else "")

    def query(self) -> str | None:
        """What follows `?`."""
        return self._part("query")

    def to_string(self) -> str:
        """The text without a fragment, and with the scheme and path as read here."""
        text = self.partition("#")[0]
        if not (self.scheme_str() and self.host()):
            return str.__str__(text)
        authority = re.split("[/?]", text.partition("://")[2])[0]
        query = "" if self.query() is None else f"?{self.query()}"
        return f"{self.scheme_str()}://{authority}{self.path()}{query}"

    def __str__(self) -> str:
        return self.to_string()

    def clone(self) -> Uri:
        """Itself."""
        return self

    def _part(self, name: str) -> str | None:
        parts = _URI.fullmatch(self)
        return parts[name] if parts else None

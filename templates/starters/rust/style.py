"""The style that this one extends. Templates beside this file replace its own."""

from protostyle.authoring import RustStyle


class MyStyle(RustStyle):
    """The Rust style, with `to_hex()` on every message."""

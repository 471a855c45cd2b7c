"""The style that this one extends. Templates beside this file replace its own."""

from protostyle.authoring import JavaStyle


class MyStyle(JavaStyle):
    """The Java style, with `toHex()` on every message."""

"""The kinds of field: `singular`, `lists`, `maps`, `oneofs` and `enums`.

A struct finds each of its own in a `table`, and values pass through `codecs`.
"""

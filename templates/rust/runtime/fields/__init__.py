"""The kinds of field: `singular`, `lists`, `maps`, `oneofs` and `enums`.

A struct finds each of its own in a `table`, and values pass through `codecs`.
A list or map is Python's in `live_list` and `live_dict`, on which Rust's are built.
"""

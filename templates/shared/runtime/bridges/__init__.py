"""Messages as Python's libraries want them: dicts, `_pb2` and pydantic fields."""

"""How Python spells things: names, literals, docstrings, imports and line breaks."""

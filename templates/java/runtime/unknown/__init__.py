"""Unknown fields, and their printer."""

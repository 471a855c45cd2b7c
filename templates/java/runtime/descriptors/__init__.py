"""Java's descriptors, one object for each element of a schema, and its registries."""

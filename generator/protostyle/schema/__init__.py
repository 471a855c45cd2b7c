"""The neutral model of a schema, which every style reads."""

"""One package per style, each giving the schema its names, types and docs."""

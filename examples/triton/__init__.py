"""A small inference server and its client, in each style."""

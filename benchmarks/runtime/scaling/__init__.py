"""How time and memory grow with the work, for each operation of each style."""

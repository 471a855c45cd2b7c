"""The bases of generated structs, with their extensions and their JSON."""

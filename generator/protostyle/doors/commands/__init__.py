"""One module per command, with `add_to(commands)` and `run(arguments)`.

Each imports the generator inside `run`, so that --help and --version answer at once.
"""

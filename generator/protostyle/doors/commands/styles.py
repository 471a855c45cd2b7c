"""`protostyle styles`."""

import argparse
import os

from protostyle.doors import terminal

_DETAILS = "Pass a name to --style. `protostyle new-style` starts a style of your own."


def add_to(commands: terminal.Commands) -> None:
    summary = "list the built-in and installed styles, and the project's own"
    terminal.add_command(commands, "styles", summary, _DETAILS).set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from protostyle.jobs.settings import find_settings
    from protostyle.styles import registry

    settings = find_settings()
    styles = registry.available_styles()
    if folders := registry.folders_among(settings.styles):
        for style in registry.find_styles(folders, settings.folder):
            styles[style.name] = f"This project's, in {os.path.relpath(style.folder)}"
    width = max(map(len, styles))
    for name, description in styles.items():
        print(f"{name:{width}}  {description}")
    return terminal.DONE

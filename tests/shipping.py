"""A small app, and the means to ship it as the manual's "Shipping" says."""

import json
import os
import re
from pathlib import Path

from tests.support import ROOT, Output, run, write_files

_PROJECT = {
    "protos/order.proto": """
        syntax = "proto2";
        package shop;
        import "google/protobuf/any.proto";
        option java_multiple_files = true;
        message Order {
          optional google.protobuf.Any detail = 1;
          extensions 100 to 199;
        }
    """,
    # The app imports neither of these two.
    "protos/gift.proto": """
        syntax = "proto3";
        package gifts;
        message Gift { string to = 1; }
    """,
    "protos/note.proto": """
        syntax = "proto2";
        package notes;
        import "order.proto";
        extend shop.Order { optional string note = 100; }
    """,
    "app/main.py": r"""
from generated.java.com.google.protobuf.util import JsonFormat
from generated.java.shop import Order as JavaOrder
from generated.rust.shop import Order as RustOrder

DATA = b"\n\x14\n\x0cx/gifts.Gift\x12\x04\n\x02Al\xa2\x06\x02hi"

def main():
    java = JsonFormat.printer().print(JavaOrder.parseFrom(DATA))
    print(f"[{java}, {RustOrder.decode(DATA).to_json()}]")

if __name__ == "__main__":
    main()
""",
}
_ORDER = {"detail": {"@type": "x/gifts.Gift", "to": "Al"}, "[notes.note]": "hi"}


def make_project(folder):
    write_files(folder, _PROJECT)
    Output(folder / "app/generated").generate(folder / "protos")
    return folder


def recipe(heading, language="sh"):
    """The block under a heading of the manual."""
    page = (ROOT / "docs/generating.md").read_text("utf-8")
    section = page.split(f"\n### {heading}\n")[1].split("\n##")[0]
    (block,) = re.findall(rf"^```{language}\n(.*?)^```", section, re.M | re.S)
    return block


def follow(script, project, python, **variables):
    """Run a recipe with the commands of a Python's environment."""
    path = f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, **variables}
    result = run("sh", "-ec", script, cwd=project, env=environment)
    assert result.returncode == 0, result.stdout + result.stderr


def check_app(*command, **options):
    """Both styles find the type of the `Any`, and the extension."""
    result = run(*command, **options)
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout) == [_ORDER, _ORDER]
    return result


def import_errors(folder, python, **variables):
    """By style, what importing each public package of an output folder raises."""
    packages = [
        ".".join(path.parent.relative_to(folder.parent).parts)
        for path in folder.glob("*/**/__init__.pyi")
    ]
    environment = {**os.environ, **variables}
    result = run(python, "-c", _IMPORTS, *packages, cwd=folder.parent, env=environment)
    assert result.returncode == 0, result.stderr
    errors = {}
    for package, error in zip(packages, result.stdout.splitlines(), strict=True):
        errors.setdefault(package.split(".")[1], set()).add(error)
    return errors


_IMPORTS = """
import sys
for package in sys.argv[1:]:
    try:
        __import__(package)
        print("no error")
    except ImportError as error:
        print(error)
"""

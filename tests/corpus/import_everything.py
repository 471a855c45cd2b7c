"""Imports every module and public name of an output folder.

Prints their count, and then each one that could not do without grpcio or pydantic.
"""

import importlib
import pkgutil
import sys
from pathlib import Path

folder = Path(sys.argv[1])
sys.path.insert(0, str(folder.parent))
loaded, refused = [], []


def load(name):
    try:
        loaded.append(pkgutil.resolve_name(name))
    except ModuleNotFoundError as error:
        if error.name not in ("grpc", "pydantic_core"):
            raise
        refused.append(name)


for style in folder.iterdir():
    for each in pkgutil.walk_packages([str(style)], f"{folder.name}.{style.name}."):
        load(f"{each.name}:")
        if each.ispkg and "._" not in each.name:
            for name in dir(importlib.import_module(each.name)):
                load(f"{each.name}:{name}")
print(len(loaded), *refused)

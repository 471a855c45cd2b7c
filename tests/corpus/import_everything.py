"""Imports every module and public name of an output folder, and prints their count."""

import importlib
import pkgutil
import sys
from pathlib import Path

folder = Path(sys.argv[1])
sys.path.insert(0, str(folder.parent))
count = 0
for style in folder.iterdir():
    for each in pkgutil.walk_packages([str(style)], f"{folder.name}.{style.name}."):
        module = importlib.import_module(each.name)
        if each.ispkg and "._" not in each.name:
            count += len([getattr(module, name) for name in dir(module)])
        count += 1
print(count)

"""Makes a style of a folder, with the class in its `style.py` if it has one."""

import sys
import types
from pathlib import Path

from protostyle.errors import ProtostyleError, UsageError
from protostyle.styles.base import Style
from protostyle.styles.faults import located_in
from protostyle.styles.plain.style import PlainStyle


def load_style(folder: Path, name: str) -> type[Style]:
    """This runs the folder's `style.py`."""
    check_name(name)
    script = folder / "style.py"
    cls = _class_in(script) if script.is_file() else PlainStyle
    attributes = {
        "__doc__": cls.__doc__ if cls is not PlainStyle else "",
        "name": name,
        "folder": folder,
        # What holds for the templates of a base class does not hold for new ones.
        "formats_itself": vars(cls).get("formats_itself", False),
    }
    style: type[Style] = type(cls.__name__, (cls,), attributes)
    if not any((each / "file.py.j2").is_file() for each in style.folders()):
        raise UsageError(
            f"{folder} is no style: it needs a file.py.j2, or a style.py that extends "
            "another style. `protostyle new-style PATH` writes one"
        )
    return style


def check_name(name: str) -> None:
    """A style's name becomes a package in the output."""
    if not name.replace("-", "_").isidentifier():
        raise UsageError(f"{name!r} cannot name a style: use letters, digits and _")


def _class_in(script: Path) -> type[Style]:
    # Not imported, which would leave bytecode in the user's folder.
    module = types.ModuleType(f"protostyle_style_{len(sys.modules)}")
    module.__file__ = str(script)
    sys.modules[module.__name__] = module
    with located_in(script.parent):
        exec(compile(script.read_bytes(), script, "exec"), vars(module))
    defined = [
        each
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, Style)
        if each.__module__ == module.__name__
    ]
    if len(defined) != 1:
        raise ProtostyleError(
            f"{script}: it must define one subclass of PlainStyle, JavaStyle or "
            f"RustStyle from protostyle.authoring, and defines {len(defined)}"
        )
    return defined[0]

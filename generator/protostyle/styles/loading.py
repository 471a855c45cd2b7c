"""Makes a style of a folder, with the class in its `style.py` if it has one."""

import difflib
import keyword
import sys
import types
from pathlib import Path

from protostyle.errors import ProtostyleError, UsageError
from protostyle.styles.base import Style
from protostyle.styles.faults import located_in
from protostyle.styles.plain.style import PlainStyle

_FOR_NAMING = [
    "constant_name",
    "member_name",
    "member_patterns",
    "package_name",
    "reserved",
    "type_name",
]


def load_style(folder: Path, name: str) -> type[Style]:
    """This runs the folder's `style.py`."""
    name = package_name(name)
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


def package_name(name: str) -> str:
    """A style's name as a package of the output."""
    name = name.replace("-", "_")
    if not name.isidentifier() or keyword.iskeyword(name):
        raise UsageError(f"{name!r} cannot name a style, since Python cannot import it")
    return name


def _class_in(script: Path) -> type[Style]:
    # Not imported, which would leave bytecode in the user's folder.
    module = types.ModuleType(f"protostyle_style_{len(sys.modules)}")
    module.__file__ = str(script)
    # As a package, so that it can import the files beside it.
    module.__path__, module.__package__ = [str(script.parent)], module.__name__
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
    _check_overrides(defined[0], script)
    return defined[0]


def _check_overrides(cls: type[Style], script: Path) -> None:
    """Refuse what is meant for protostyle, but would have no effect."""
    for name, value in vars(cls).items():
        for meant in difflib.get_close_matches(name, _FOR_NAMING, 1, cutoff=0.9):
            if not issubclass(cls, PlainStyle):
                raise ProtostyleError(f"{script}: only a PlainStyle has {meant}")
            if name != meant:
                raise ProtostyleError(f"{script}: rename {name}; did you mean {meant}?")
            if isinstance(value, str):
                raise ProtostyleError(f"{script}: {name} is a tuple: ({value!r},)")

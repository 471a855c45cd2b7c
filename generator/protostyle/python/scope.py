"""The top-level names of one generated module. Using a symbol is what imports it."""

import builtins
import sys
from collections.abc import Callable, Iterable

from protostyle.python.names import NameTable
from protostyle.schema.model import Element

FIXED_NAMES = frozenset({"_FILE", "annotations"})
"""What the base template defines, which no class may be named."""

_STANDARD_MODULES = {
    "Any": "typing",
    "overload": "typing",
    "Iterable": "collections.abc",
    "Mapping": "collections.abc",
}


class Scope:
    """Spells references to builtins and other modules so that nothing hides them.

    Module names are dotted and relative to the style's folder: `_runtime.lists`.
    """

    def __init__(self, module: str, defined: Iterable[str] = ()) -> None:
        """`defined` is each name that the module binds, at the top or in a class."""
        self.module = module
        self._defined = frozenset(defined)
        self._names = NameTable(self._defined | FIXED_NAMES)
        self._aliases: dict[tuple[bool, str], str] = {}
        self._members: dict[tuple[str, str], str] = {}
        self.foreign_types: dict[tuple[str, str], Element] = {}
        """The types of other modules that were used, by module alias and class name."""

    def builtin(self, name: str) -> str:
        """`int`, or `_builtins.int` where the schema has taken that name."""
        if name not in self._defined:
            return name
        return f"{self.external('builtins')}.{name}"

    def external(self, module: str) -> str:
        """The alias of a module from outside the folder: `_typing`."""
        return self._alias(False, module, module.rpartition(".")[2])

    def member(self, module: str, name: str) -> str:
        """A name from a module outside the folder: `Sequence`, unless that is taken."""
        if (module, name) not in self._members:
            wish = f"_{name}" if name in self._names else name
            self._members[module, name] = self._names.claim(wish)
        return self._members[module, name]

    def type_checking(self) -> str:
        """`typing.TYPE_CHECKING`, which type checkers know under no other name."""
        if "TYPE_CHECKING" in self._defined:
            return f"{self.external('typing')}.TYPE_CHECKING"
        return self.member("typing", "TYPE_CHECKING")

    def internal(self, module: str, alias: str = "") -> str:
        """The alias of a module of the folder: `_lists`, or `alias` if it is free."""
        last = module.rpartition(".")[2]
        return self._alias(True, module, alias or last.rpartition("__")[2])

    def symbol(self, module: str, name: str) -> str:
        """A top-level name of a module of the folder, which may be this one."""
        return name if module == self.module else f"{self.internal(module)}.{name}"

    def type(self, module: str, name: str, element: Element) -> str:
        """The class of a message or an enum.

        One from another module is recorded, so that the generated module can check on
        import that a later run has not given its name to another type.
        """
        if module != self.module:
            self.foreign_types[self.internal(module), name] = element
        return self.symbol(module, name)

    def internal_modules(self) -> list[str]:
        """The modules of the folder that have been used so far."""
        return [module for is_internal, module in self._aliases if is_internal]

    def import_lines(self, stamp: str, home: Callable[[str], str]) -> list[str]:
        """What has been used so far, with an empty line between the groups.

        `stamp` names the runtime. It comes first, so that no other import fails first.
        `home` gives the output that has a module, or "" for this one.
        """
        standard: list[str] = []
        third_party: list[str] = []
        own: list[str] = []

        def group(module: str) -> list[str]:
            is_standard = module.partition(".")[0] in sys.stdlib_module_names
            return standard if is_standard else third_party

        for (is_internal, module), alias in sorted(self._aliases.items()):
            if is_internal:
                own.append(self._import(module, alias, home(module)))
            else:
                group(module).append(f"import {module} as {alias}")
        members: dict[str, list[str]] = {}
        for (module, name), alias in sorted(self._members.items()):
            spelled = name if alias == name else f"{name} as {alias}"
            members.setdefault(module, []).append(spelled)
        for module, names in members.items():
            group(module).append(f"from {module} import {', '.join(names)}")
        own.sort(key=lambda line: (line[5] == ".", line[6] != ".", line))
        alias = self._names.claim(stamp)
        own.insert(0, self._import(f"_shared.stamp.{stamp}", alias, home("_shared")))
        groups = [["", *lines] for lines in (standard, third_party, own) if lines]
        return [line for lines in groups for line in lines][1:]

    def _alias(self, is_internal: bool, module: str, wish: str) -> str:
        key = (is_internal, module)
        if key not in self._aliases:
            self._aliases[key] = self._names.claim(f"_{wish.lstrip('_')}")
        return self._aliases[key]

    def _import(self, module: str, alias: str, home: str) -> str:
        here = self.module.split(".")[:-1]
        *there, name = module.split(".")
        if home:
            origin = ".".join([home, *there])
        else:
            while here and there and here[0] == there[0]:
                here, there = here[1:], there[1:]
            origin = "." * (len(here) + 1) + ".".join(there)
        renamed = "" if alias == name else f" as {alias}"
        return f"from {origin} import {name}{renamed}"


class StandardNames:
    """Python's own names as attributes, to keep templates short: `py.int`, `py.Any`."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def __getattr__(self, name: str) -> str:
        if name in _STANDARD_MODULES:
            spelled = self._scope.member(_STANDARD_MODULES[name], name)
        elif name in vars(builtins):
            spelled = self._scope.builtin(name)
        else:
            raise AttributeError(name)
        # Kept, so that later reads do not come here.
        setattr(self, name, spelled)
        return spelled

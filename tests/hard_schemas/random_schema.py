"""Builds a valid schema of hostile names and texts from a seed."""

import random
import re
from dataclasses import dataclass

from tests.hard_schemas import hostile

_KEYS = ["int32", "uint64", "sint32", "sfixed64", "bool", "string"]
_SCALARS = [*_KEYS, "string", "bytes", "float", "double"]
_WELL_KNOWN = {"Empty": "empty", "Int32Value": "wrappers", "Duration": "duration"}
_HEADS = {
    "proto2": 'syntax = "proto2";',
    "proto3": 'syntax = "proto3";',
    "2023": 'edition = "2023";',
    "2024": """edition = "2024";
        option features.enforce_naming_style = STYLE_LEGACY;
        option features.default_symbol_visibility = EXPORT_ALL;""",
}
_NUMBER_DEFAULTS = ["inf", "-inf", "nan", "-0.0", "1e-45", "5e-324", "1e39", "1e-400"]


@dataclass
class _Type:
    full_name: str
    is_enum: bool = False
    is_closed: bool = False
    is_extendable: bool = False


def random_schema(seed, file_count):
    """Texts by file name. Each file imports those before it."""
    return _Builder(random.Random(seed)).files(file_count)


def _quoted(text):
    return '"' + "".join(f"\\{byte:03o}" for byte in text.encode()) + '"'


def _join(scope, name):
    return f"{scope}.{name}" if scope else name


class _Builder:
    def __init__(self, rng):
        self.rng = rng
        self.symbols, self.packages = {"google"}, set()
        self.types = []
        self.next_extension = 1000

    def files(self, count):
        files = {}
        for stem in self.rng.sample(hostile.FILE_NAMES, count):
            files[f"{stem}.proto"] = self.file(list(files))
        return files

    def chance(self, probability):
        return self.rng.random() < probability

    def word(self):
        """Often a relative of a few names that the file keeps coming back to."""
        if self.chance(0.4):
            return self.rng.choice(hostile.NAMES)
        name = self.rng.choice(self.favourites)
        if self.chance(0.5):
            name = self.rng.choice(hostile.RELATIVES).replace("{}", name)
        return self.rng.choice([str, str, str.upper, str.lower, str.title])(name)

    def name(self, scope, implied=lambda name: ()):
        """A new name. `implied` gives what else it takes up in its scope."""
        while True:
            name = self.word()
            taken = {_join(scope, each) for each in (name, *implied(name))}
            if not taken & (self.symbols | self.packages):
                self.symbols |= taken
                return name

    def text(self):
        return "".join(self.rng.choices(hostile.TEXTS, k=self.rng.randrange(1, 6)))

    def comment(self):
        lines = self.text().split("\n") if self.chance(0.4) else []
        return "\n" + "".join(f"//{line}\n" for line in lines)

    def package(self):
        if self.packages and self.chance(0.4):
            return self.rng.choice(sorted(self.packages))
        package = ""
        for _ in range(self.rng.randrange(3)):
            longer = _join(package, self.word())
            if longer not in self.symbols and len(longer) < 500:
                self.packages.add(package := longer)
        return package

    def file(self, imports):
        self.favourites = self.rng.sample(hostile.NAMES, 3)
        self.edition = self.rng.choice(["proto2", *_HEADS])
        package = self.package()
        lines = [_HEADS[self.edition], f"package {package};" * bool(package)]
        imports += [f"google/protobuf/{each}.proto" for each in _WELL_KNOWN.values()]
        lines += [
            f"import {'public ' * self.chance(0.2)}{_quoted(n)};" for n in imports
        ]
        if self.chance(0.5):
            java = self.rng.choice([*hostile.JAVA_PACKAGES, self.word(), self.word()])
            lines.append(f"option java_package = {_quoted(java)};")
        if self.chance(0.3):
            outer = self.word() if self.chance(0.7) else self.text()
            lines.append(f"option java_outer_classname = {_quoted(outer)};")
        if self.edition != "2024" and self.chance(0.5):
            lines.append("option java_multiple_files = true;")
        lines += [self.enum(package) for _ in range(2)]
        lines += [self.message(package, 0) for _ in range(3)]
        return "\n".join([*lines, self.extensions(package), ""])

    def enum(self, scope):
        name = self.name(scope)
        prefix = re.sub("_", "", name).lower()

        def implied(value):
            # protoc wants values to differ in more than case and the enum's prefix.
            bare = value.replace("_", "").lower()
            if value in ("option", "reserved"):
                return [name]
            return [f"{name} {bare}", f"{name} {bare.removeprefix(prefix)}"]

        numbers = [0, *self.rng.choices(range(-2, 9), k=self.rng.randrange(5))]
        lines = ["option allow_alias = true;"] * (len(set(numbers)) < len(numbers))
        lines += [
            f"{self.comment()}{self.name(scope, implied)} = {n};" for n in numbers
        ]
        self.types.append(_Type(_join(scope, name), True, self.edition == "proto2"))
        return f"{self.comment()}enum {name} {{ {' '.join(lines)}\n}}"

    def message(self, scope, depth):
        name = self.name(scope)
        own = _Type(_join(scope, name))
        own.is_extendable = self.edition != "proto3" and self.chance(0.4)
        self.types.append(own)
        inside = own.full_name
        lines = ["extensions 1000 to 9999;"] * own.is_extendable
        lines += [self.enum(inside)] if self.chance(0.3) else []
        while depth < 2 and self.chance(0.35):
            lines.append(self.message(inside, depth + 1))
        numbers = iter(self.rng.sample(range(1, 30), 20))
        for _ in range(self.rng.randrange(9)):
            lines.append(self.field(inside, next(numbers), "field"))
        for _ in range(self.rng.choice([0, 0, 1, 2])):
            count = self.rng.randrange(1, 4)
            members = [
                self.field(inside, next(numbers), "member") for _ in range(count)
            ]
            lines.append(f"oneof {self.name(inside)} {{ {' '.join(members)}\n}}")
        lines.append(self.extensions(inside) if self.chance(0.3) else "")
        return f"{self.comment()}message {name} {{ {' '.join(lines)}\n}}"

    def extensions(self, scope):
        extendable = [each for each in self.types if each.is_extendable]
        lines = []
        while extendable and self.edition != "proto3" and self.chance(0.6):
            self.next_extension += 1
            field = self.field(scope, self.next_extension, "extension")
            lines.append(f"extend .{self.rng.choice(extendable).full_name} {{{field}}}")
        return "\n".join(lines)

    def field_type(self):
        if self.chance(0.5):
            return self.rng.choice(_SCALARS)
        if self.chance(0.15):
            return f".google.protobuf.{self.rng.choice(list(_WELL_KNOWN))}"
        usable = [t for t in self.types if self.edition != "proto3" or not t.is_closed]
        return f".{self.rng.choice(usable[-self.rng.choice([4, 99]) :]).full_name}"

    def field(self, scope, number, place):
        shapes = {"field": ["one", "one", "list", "map"], "extension": ["one", "list"]}
        shape = self.rng.choice(shapes.get(place, ["member"]))
        kind = self.field_type()
        is_optional = shape == "one" and (
            self.edition == "proto2" or (self.edition == "proto3" and self.chance(0.4))
        )

        def implied(name):
            if shape == "map":
                yield re.sub("(?:^_*|_+)(.?)", lambda m: m[1].upper(), name) + "Entry"
            if self.edition != "proto2":
                yield "JSON " + re.sub("_+(.?)", lambda m: m[1].upper(), name)
            if self.edition == "proto3" and is_optional:
                yield from (f"_{name}", f"X{name}", f"X_{name}")

        options = ["deprecated = true"] * self.chance(0.1)
        if place != "extension" and self.chance(0.15):
            options.append(f"json_name = {_quoted(f'{self.text()}{number}')}")
        if self.edition != "proto3" and shape == "one" and self.chance(0.5):
            if kind in ("string", "bytes"):
                options.append(f"default = {_quoted(self.text() + chr(0))}")
            elif kind in ("float", "double"):
                options.append(f"default = {self.rng.choice(_NUMBER_DEFAULTS)}")
        is_message = any(f".{t.full_name}" == kind for t in self.types if not t.is_enum)
        if (
            self.edition[0] == "2"
            and is_message
            and shape != "map"
            and self.chance(0.3)
        ):
            options.append("features.message_encoding = DELIMITED")
        if shape == "map":
            kind = f"map<{self.rng.choice(_KEYS)}, {kind}>"
        label = "repeated " if shape == "list" else "optional " * is_optional
        suffix = f" [{', '.join(options)}]" if options else ""
        name = self.name(scope, implied)
        return f"{self.comment()}{label}{kind} {name} = {number}{suffix};"

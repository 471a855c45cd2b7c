"""Plans the module and the public names of each file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from protostyle.schema.declarations import keyword_of
from protostyle.schema.model import File, Kind, Schema
from protostyle.styles.base import (
    TEMPLATES,
    Binding,
    Export,
    FilePlan,
    Module,
    Style,
    code_module,
)
from protostyle.styles.java import left_out, library
from protostyle.styles.java.class_views import enum_view, message_view, outer_class_view
from protostyle.styles.java.file_names import FileNames
from protostyle.styles.java.package_names import PackageNames
from protostyle.styles.java.references import References
from protostyle.styles.java.service_views import plan_services


class JavaStyle(Style):
    """The API of `protoc --java_out`."""

    name = "java"
    folder = TEMPLATES / "java"
    formats_itself = True
    service_packages = (*Style.service_packages, "_runtime.grpc")
    has_grpc = True

    def __init__(self, schema: Schema) -> None:
        super().__init__(schema)
        self._packages = PackageNames(schema, self.notify)
        self._names: dict[File, FileNames] = {}

    def library(self) -> Sequence[Export]:
        return [*library.EXPORTS, *left_out.exports()]

    def plan(self, file: File) -> FilePlan:
        refs = References(file, self._names_of)
        names, package = refs.names, self._packages.package(file)
        context = {
            "enums": [enum_view(refs, each) for each in file.all_enums()],
            "messages": [message_view(refs, each) for each in file.all_messages()],
            "outer": outer_class_view(refs, file),
            "checked_strings": _checked_strings(file),
            "rt": refs.runtime,
        }
        bindings = list(_bindings(names, package))
        exports = [
            Export(package, name, code_module(file.name), names.classes[symbol])
            for symbol, name in names.exported.items()
        ]
        modules = [Module(refs.scope, "file.py.j2", context, bindings)]
        if file.services:
            module, stubs = plan_services(
                file, package, self._packages.names[file], self._names_of, self.notify
            )
            modules.append(module)
            exports += stubs
        return FilePlan(package, modules, exports)

    def _names_of(self, file: File) -> FileNames:
        if file not in self._names:
            self._names[file] = FileNames(file, self._packages, self.notify)
        return self._names[file]


def _checked_strings(file: File) -> dict[str, list[int]]:
    """The numbers of the fields whose UTF-8 Java checks and upb not, by message."""
    fields = list(file.extensions)
    for message in file.all_messages():
        fields += (*message.fields, *message.extensions)
    numbers = defaultdict(list)
    for field in fields:
        has_text = Kind.STRING in (field.kind, field.key_kind)
        if has_text and field.java_checks_utf8 and not field.checks_utf8:
            owner = field.extendee_name or field.full_name.rpartition(".")[0]
            numbers[owner].append(field.number)
    return numbers


def _bindings(names: FileNames, package: str) -> Iterator[Binding]:
    for symbol in sorted(names.classes, key=names.paths.__getitem__):
        cls, path = names.classes[symbol], names.paths[symbol]
        if symbol.role in ("type", "case"):
            kind = keyword_of(symbol.element)
            yield Binding(kind, cls, symbol.source_name, package, path)
        else:
            yield Binding("name", cls, "", package, path)

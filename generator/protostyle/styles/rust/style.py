"""Plans the module and the public names of each file."""

from collections.abc import Iterator, Sequence
from typing import Literal

from protostyle.schema.model import Enum, File, Message, Oneof, Schema
from protostyle.styles.base import Binding, Export, FilePlan, Module, Style, code_module
from protostyle.styles.rust import library
from protostyle.styles.rust.class_views import enum_view, struct_view
from protostyle.styles.rust.file_names import FileNames
from protostyle.styles.rust.type_names import TypeNames, all_types, package_of

_BINDING_KINDS: dict[type, Literal["message", "enum", "oneof"]] = {
    Message: "message",
    Enum: "enum",
    Oneof: "oneof",
}


class RustStyle(Style):
    """The APIs of prost and google-cloud-rust, joined."""

    name = "rust"

    def __init__(self, schema: Schema) -> None:
        super().__init__(schema)
        self._types = TypeNames(schema, self.notify)

    def library(self) -> Sequence[Export]:
        return library.EXPORTS

    def plan(self, file: File) -> FilePlan:
        names = FileNames(file, self._types, self.notify)
        context = {
            "enums": [enum_view(names, each) for each in file.all_enums()],
            "structs": [struct_view(names, each) for each in file.all_messages()],
            "unhidden": names.unhidden,
            "rt": names.runtime,
        }
        bindings = list(self._bindings(file, names))
        module = Module(names.scope, "file.py.j2", context, bindings)
        return FilePlan(package_of(file), [module], list(self._exports(file)))

    def _exports(self, file: File) -> Iterator[Export]:
        module = code_module(file.name)
        for each in all_types(file):
            for package in self._types.packages(each):
                for name in self._types[each].spellings:
                    yield Export(package, name, module, self._types.class_name(each))

    def _bindings(self, file: File, names: FileNames) -> Iterator[Binding]:
        for each in all_types(file):
            public = self._types[each]
            kind, cls = _BINDING_KINDS[type(each)], self._types.class_name(each)
            yield Binding(kind, cls, each.full_name, public.package, public.name)
            if isinstance(each, Oneof):
                for field, variant in names.oneof_variants[each].items():
                    cls, path = (
                        names.variant_classes[field],
                        f"{public.name}.{variant.name}",
                    )
                    yield Binding("name", cls, "", public.package, path)

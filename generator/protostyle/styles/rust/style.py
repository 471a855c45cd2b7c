"""Plans the module and the public names of each file."""

import dataclasses
from collections.abc import Iterator, Sequence

from protostyle.schema.declarations import keyword_of
from protostyle.schema.model import File, Oneof, Schema
from protostyle.schema.normalize import WELL_KNOWN_FILES
from protostyle.styles.base import (
    TEMPLATES,
    Binding,
    Export,
    FilePlan,
    Module,
    Style,
    code_module,
)
from protostyle.styles.rust import library
from protostyle.styles.rust.class_views import enum_view, extension_view, struct_view
from protostyle.styles.rust.extension_names import name_top_level_extensions
from protostyle.styles.rust.file_names import FileNames
from protostyle.styles.rust.service_names import name_services
from protostyle.styles.rust.service_views import ServiceModule
from protostyle.styles.rust.type_names import TypeNames, all_types, package_of


class RustStyle(Style):
    """The APIs of prost and google-cloud-rust, joined."""

    name = "rust"
    folder = TEMPLATES / "rust"
    formats_itself = True
    service_packages = (
        *Style.service_packages,
        *(f"_runtime.{crate}" for crate in library.GRPC_CRATES),
    )
    has_grpc = True

    def __init__(self, schema: Schema) -> None:
        super().__init__(schema)
        self._types = TypeNames(schema, self.notify)
        self._extensions = name_top_level_extensions(schema, self._types, self.notify)
        self._services = name_services(schema, self._types, self.notify)

    def library(self) -> Sequence[Export]:
        return [*library.EXPORTS, *self._well_known_exports()]

    def plan(self, file: File) -> FilePlan:
        names = FileNames(file, self._types, self.notify)
        context = {
            "enums": [enum_view(names, each) for each in file.all_enums()],
            "structs": [struct_view(names, each) for each in file.all_messages()],
            "extensions": [extension_view(names, each) for each in file.extensions],
            "variant_tables": names.variant_tables,
            "unhidden": names.unhidden,
            "rt": names.runtime,
        }
        bindings = list(self._bindings(file, names))
        module = Module(names.scope, "file.py.j2", context, bindings)
        package, path = package_of(file), names.scope.module
        extensions = [
            Export(package, self._extensions[each], path, names.extensions[each])
            for each in file.extensions
        ]
        modules, exports = [module], [*self._exports(file), *extensions]
        if file.services:
            services = ServiceModule(file, self._types, self._services, self.notify)
            modules.append(services.module())
            exports += services.exports()
        return FilePlan(package, modules, exports)

    def _well_known_exports(self) -> Iterator[Export]:
        for name in WELL_KNOWN_FILES:
            for export in self._exports(self.schema.files[name]):
                below = export.package.removeprefix(library.WELL_KNOWN_PACKAGE)
                for crate in library.WELL_KNOWN_CRATES:
                    yield dataclasses.replace(export, package=crate + below)

    def _exports(self, file: File) -> Iterator[Export]:
        module = code_module(file.name)
        for each in all_types(file):
            for package in self._types.packages(each):
                for name in self._types[each].spellings:
                    yield Export(package, name, module, self._types.class_name(each))

    def _bindings(self, file: File, names: FileNames) -> Iterator[Binding]:
        for each in all_types(file):
            public = self._types[each]
            kind, cls = keyword_of(each), self._types.class_name(each)
            yield Binding(kind, cls, each.full_name, public.package, public.name)
            if isinstance(each, Oneof):
                for field, variant in names.oneof_variants[each].items():
                    cls = names.variant_classes[field]
                    path = f"{public.name}.{variant.name}"
                    yield Binding("name", cls, "", public.package, path)

"""Picks the parts of the runtime that an output gets."""

from collections.abc import Sequence

from protostyle.extern.bases import Bases
from protostyle.extern.imports import redirected
from protostyle.output.index import SERVICE_LIBRARY_SOURCE, Index
from protostyle.output.render import Renderer
from protostyle.styles.base import Style


def runtime_files(
    style: Style, renderer: Renderer, earlier: Sequence[Index], bases: Bases
) -> tuple[dict[str, str], list[Index]]:
    """What no base has of the runtime, and its indexes; gRPC only with a service."""
    in_grpc = tuple(f"{package}." for package in style.service_packages)
    folders = tuple(each.replace(".", "/") for each in in_grpc)
    runtime, library = renderer.runtime(), style.library()
    for_services = [each for each in library if each.module.startswith(in_grpc)]
    has_services = any(file.services for file in style.schema.files.values()) or any(
        index.source == SERVICE_LIBRARY_SOURCE for index in earlier
    )
    files: dict[str, str] = {}
    indexes: list[Index] = []
    if has_services and for_services and not bases.grpc_package:
        files = {p: text for p, text in runtime.items() if p.startswith(folders)}
        indexes.append(Index.of_service_library(for_services))
    if bases:
        bases.check_runtime(renderer.stamp, renderer.build if files else "")
        return (_on_bases(files, style, renderer, bases) if files else {}), indexes
    files |= {p: text for p, text in runtime.items() if not p.startswith(folders)}
    indexes.append(Index.of_library(e for e in library if e not in for_services))
    return files, indexes


def _on_bases(
    files: dict[str, str], style: Style, renderer: Renderer, bases: Bases
) -> dict[str, str]:
    """The gRPC runtime, for an output whose bases have all the rest."""

    def home(module: str, name: str) -> str:
        if module.startswith("_"):
            return bases.home(f"{module}.{name}", style.service_packages)
        return bases.exporter(module, name)

    check = renderer.shared(
        "extern_runtime.py.j2", bases=bases.packages, stamp=renderer.build
    )
    moved = {path: redirected(path, text, home) for path, text in files.items()}
    return moved | {"_runtime/__init__.py": check, "_shared/__init__.py": check}

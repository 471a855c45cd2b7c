"""The files that come with any service, unless the user has a copy of their own.

A copy has the same path, or defines one of the same names. It may be in this run, or in
the folder from another run. The runtime's `index` module has the same rule, for the
plugin's runs, which cannot see each other.
"""

from collections.abc import Iterator, Sequence

from google.protobuf.descriptor_pb2 import FileDescriptorProto

from protostyle.inputs.published import SERVICE_FILES, published_file
from protostyle.output.index import Index


def files_to_supply(
    given: Sequence[FileDescriptorProto], earlier: Sequence[Index]
) -> tuple[str, ...]:
    """The names of the published files to generate beside `given`."""
    if not any(file.service for file in given):
        return ()
    paths = {file.name for file in given}
    kept = [i for i in earlier if not i.supplied and i.source not in paths]
    paths.update(index.source for index in kept)
    names = {name for file in given for name in _top_level_names(file)}
    names.update(name for index in kept for name in index.symbols)
    return tuple(
        path
        for path in SERVICE_FILES
        if path not in paths
        and names.isdisjoint(_top_level_names(published_file(path)))
    )


def without_replaced(indexes: Sequence[Index]) -> list[Index]:
    """All but the supplied files of which the user has since generated a copy."""
    own = {name for index in indexes if not index.supplied for name in index.symbols}
    return [i for i in indexes if not i.supplied or own.isdisjoint(i.symbols)]


def _top_level_names(file: FileDescriptorProto) -> Iterator[str]:
    prefix = f"{file.package}." if file.package else ""
    for declared in (file.message_type, file.enum_type, file.extension, file.service):
        yield from (f"{prefix}{each.name}" for each in declared)

"""Reads the inputs of the command line: .proto files, folders and descriptor sets."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorProto

from protostyle import paths
from protostyle.errors import Note, ProtostyleError
from protostyle.inputs import buf, protoc
from protostyle.inputs.advice import Adviser
from protostyle.inputs.descriptor_sets import add_descriptor_set
from protostyle.inputs.exclusions import Exclusions
from protostyle.inputs.folders import FolderSearch, is_proto_name
from protostyle.inputs.layout import Fallback, Inputs, Layout
from protostyle.inputs.roots import Root, is_import_name, root_of

_NO_EXCLUSIONS = Exclusions()


def load(
    inputs: Sequence[str],
    includes: Sequence[str],
    project_inputs: Sequence[str] = (),
    project_folder: Path = Path(),
    note: Note = lambda _: None,
    fallback: Fallback = lambda _: None,
    exclude: Exclusions = _NO_EXCLUSIONS,
) -> list[FileDescriptorProto]:
    """The descriptors of `inputs` and of all that they import.

    A part of `project_inputs` gets the include roots that the whole would, so that a
    file has one name however it is asked for. `fallback` is asked for a file that is
    under no root and in no descriptor set, ahead of the published files.
    """
    roots = list(dict.fromkeys(map(root_of, includes)))
    is_part = any(
        paths.absolute(i).is_relative_to(paths.absolute(p))
        for i in inputs
        for p in project_inputs
    )
    project = paths.absolute(project_folder) if is_part else None
    found = _find_inputs(
        inputs, project_inputs if is_part else (), project, exclude, note, fallback
    )
    for each in inputs:
        if is_proto_name(each) and not paths.exists(each):
            path = Path(each)
            # The settings' inputs are spelled from here, which a name is not.
            if each in project_inputs and path.is_relative_to(project_folder):
                path = path.relative_to(project_folder)
            found = _with_name(found, each, path.as_posix(), roots)

    layout = Layout(found, roots)
    adviser = Adviser(roots, exclude, project)
    if layout.rootless or layout.fault_count():
        raise ProtostyleError(adviser.explain(layout))
    for name in (name for name in found.compiled if name in layout.sources):
        file = paths.spelled(layout.sources[name])
        note(f"{file} is used in place of the descriptor set's {name}")
    return _compile(layout, adviser)


def without_comments(descriptors: Sequence[FileDescriptorProto]) -> list[str]:
    """The user's files that came without source information."""
    bare = (f.name for f in descriptors if not f.HasField("source_code_info"))
    return [name for name in bare if name not in protoc.bundled_names()]


def _find_inputs(
    inputs: Sequence[str],
    project_inputs: Sequence[str],
    project: Path | None,
    exclude: Exclusions,
    note: Note,
    fallback: Fallback,
) -> Inputs:
    """All but the .proto files that are given by their name under a root."""
    search = FolderSearch(exclude, note)
    files: list[Path] = []
    named: list[Path] = []
    compiled: dict[str, FileDescriptorProto] = {}
    for each in inputs:
        if paths.is_folder(each):
            files += search.protos_under(each)
            named.append(paths.absolute(each))
        elif not is_proto_name(each):
            add_descriptor_set(each, compiled)
        elif paths.is_file(each):
            files.append(paths.absolute(each))
            named.append(paths.absolute(each))
        elif paths.exists(each):
            raise ProtostyleError(f"{each}: this is not a regular file")
    if inputs and not files and len(named) == len(inputs):
        raise ProtostyleError("the inputs hold no .proto file that is not excluded")
    for pattern in () if exclude.from_settings else exclude.patterns:
        if pattern not in search.matches:
            note(f"--exclude {pattern} matches nothing in the input folders")

    whole = [*named, *(paths.absolute(p) for p in project_inputs if paths.is_folder(p))]
    owners = {path: buf.workspace_of(path) for path in whole}
    workspaces = [*filter(None, owners.values()), *search.workspaces]
    return Inputs(
        list(dict.fromkeys(files)),
        named,
        (),
        compiled,
        sorted(set(workspaces), key=lambda each: each.file),
        [path for path, owner in owners.items() if not owner and path.is_dir()],
        project or Path.cwd(),
        fallback,
    )


def _with_name(
    found: Inputs, given: str, name: str, includes: Sequence[Root]
) -> Inputs:
    """As in protoc, an input that is not on disk is looked for as an import is."""
    if is_import_name(name):
        for root in found.roots_after(includes):
            if file := root.find(name):
                return replace(
                    found, files=[*found.files, file], named=[*found.named, file]
                )
        if name in protoc.bundled_names() or found.supplied(name) is not None:
            return replace(found, names=[*found.names, name])
    raise ProtostyleError(f"{given}: no such file")


def _compile(layout: Layout, adviser: Adviser) -> list[FileDescriptorProto]:
    sources = [
        protoc.Source(name, paths.spelled(path), layout.text(name).text)
        for name, path in layout.sources.items()
    ]
    given = {**layout.inputs.compiled, **layout.supplied}
    compiled = [file for name, file in given.items() if name not in layout.sources]
    files = {}
    if sources or compiled:
        result = protoc.compile_files(
            sources, compiled, lambda: adviser.on_copies(layout)
        )
        files = {file.name: file for file in result}
    for name in protoc.bundled_names().intersection(layout.inputs.names):
        files[name] = protoc.bundled_files()[name]
    for name, file in layout.supplied.items():
        files[name].CopyFrom(file)
        # The user cannot give it comments, so `without_comments` is not to list it.
        files[name].source_code_info.SetInParent()
    return list(files.values())

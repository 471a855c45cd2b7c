"""A folder of a runtime imports only from those above it, and no import is a cycle."""

import ast
import graphlib

import pytest

from tests.support import ROOT

FLOORS = {
    "java": [
        *("lang", "wire", "containers", "unknown", "descriptors", "message"),
        *("formats", "well_known", "grpc"),
    ],
    "rust": [
        *("lang", "fields", "structs", "well_known"),
        *("tonic_types", "tonic", "tonic_health", "tonic_reflection"),
    ],
    "shared": [
        "loading",
        "scalars",
        "schema",
        "upb",
        "proto_json",
        "bridges",
        "transport",
    ],
}
JAVA_GRPC_FLOORS = [
    *("threads", "common", "client", "server", "standard", "testing"),
    *("entry", "stub_api"),
]
# Where pickles of format 1 look for classes.
OLD_NAMES = {"java": {"byte_string", "read_only", "unknown_field", "unknown_fields"}}
# What generated modules import, and so the only packages that may run code.
FRONT_DOORS = {(), ("tonic",)}

each_runtime = pytest.mark.parametrize("runtime", FLOORS)


def modules(runtime):
    """Each module's tree by its path, such as `("wire", "strings")`."""
    folder = ROOT / "templates" / runtime / "runtime"
    return {
        path.relative_to(folder).with_suffix("").parts: ast.parse(path.read_bytes())
        for path in folder.rglob("*.py")
    }


def imports(path, nodes, known):
    """The modules of the same runtime that these statements import."""
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and 0 < node.level <= len(path):
            base = (*path[: -node.level], *filter(None, (node.module or "").split(".")))
            for each in node.names:
                candidates = [(*base, each.name), base, (*base, "__init__")]
                yield next(found for found in candidates if found in known)


@each_runtime
def test_every_file_is_on_a_floor(runtime):
    tops = {path[0] for path in modules(runtime)}
    assert tops == {"__init__", *FLOORS[runtime], *OLD_NAMES.get(runtime, ())}


@each_runtime
def test_no_import_points_down_even_for_a_type_or_in_a_function(runtime):
    known, floors = modules(runtime), FLOORS[runtime]
    wrong = [
        (path, target)
        for path, tree in known.items()
        if path[0] in floors
        for target in imports(path, ast.walk(tree), known)
        if target[0] not in floors[: floors.index(path[0]) + 1]
    ]
    assert wrong == []


def test_no_import_points_down_within_javas_grpc():
    known, floors = modules("java"), JAVA_GRPC_FLOORS
    wrong = [
        (path, target)
        for path, tree in known.items()
        for target in imports(path, ast.walk(tree), known)
        if path[0] == target[0] == "grpc"
        and floors.index(target[1]) > floors.index(path[1])
    ]
    assert wrong == []


@each_runtime
def test_threads_cannot_wait_for_each_other_to_import(runtime):
    known = modules(runtime)
    graph = {path: set(imports(path, tree.body, known)) for path, tree in known.items()}
    graphlib.TopologicalSorter(graph).prepare()
    for path, tree in known.items():
        if path[-1] == "__init__" and path[:-1] not in FRONT_DOORS:
            assert len(tree.body) == 1 and ast.get_docstring(tree), path

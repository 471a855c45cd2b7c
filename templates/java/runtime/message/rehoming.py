"""Moves a dynamic builder, with its parents and children, to a pool with more files."""

from __future__ import annotations

from itertools import starmap
from typing import TYPE_CHECKING, Any

from ..._shared.upb import memory
from . import crossing, dynamic_classes
from .links import FieldLinks, Links
from .or_builder import reflected_key

if TYPE_CHECKING:
    from ..descriptors.file import FileDescriptor


def move_to_class(builder: Any, files: list[FileDescriptor]) -> None:
    """Afterwards the builder knows the extensions of these files."""
    while (parent := memory.parent_of(builder)) is not None:
        builder = parent
    in_use = crossing.extension_files(builder._pb)
    cls = dynamic_classes.class_that_knows(builder._descriptor, [*in_use, *files])
    pb = crossing.contents_as(cls._descriptor, builder._pb)
    moves = [(builder, cls, pb, Links(False))]
    for node, cls, pb, links in moves:
        for old in node._links.fields.values() if node._links else ():
            old.before_write()
            if not old.children:
                continue
            before = next(iter(old.children.values()))._links.access
            access = cls._fields[reflected_key(before.descriptor)]
            field = links.fields[access.slot] = FieldLinks()
            for place, stored in before.messages(node._pb):
                if (child := old.children.get(id(stored))) is not None:
                    part, child_links = access.locate(pb, place), Links(False)
                    child_links.access, field.children[id(part)] = access, child
                    moves.append((child, access.message_class, part, child_links))
    assignments = [
        (node, name, value)
        for node, cls, pb, links in moves
        for name, value in (
            ("__class__", cls.Builder),
            ("_pb", pb),
            ("_links", links),
            ("_guarded", node is not builder),
            ("_account", None),
        )
    ]
    # In one call, so that Ctrl-C cannot leave a builder in two pools.
    list(starmap(setattr, assignments))

"""A builder's merges, which may reach any field, and its child builders too."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any

from ..._shared.upb import memory
from ..._shared.upb.reflection import is_set
from ..lang.arguments import ABSENT, Bytes
from .built_extensions import refuse_built_extensions
from .child_builders import detach
from .fields import ListField, MapField
from .links import FieldLinks
from .merging import merge_into
from .snapshot_reader import SnapshotReader
from .sources import Input, merge_input, read_source, registry_in


class MergeWriter(SnapshotReader):
    """A merge that raises keeps what it had merged by then, as in Java."""

    __slots__ = ()

    def _merge_message(self, source: Any) -> None:
        """Merge in a frozen upb message."""
        self._merge_by(lambda pb: merge_into(pb, source), 0, source)

    def _merge_source(self, source: Any, extra: tuple[Any, ...] = ()) -> None:
        """Merge in what `read_source` takes."""
        self._merge_input(read_source(source, extra), registry_in(extra))

    def _merge_input(self, given: Input, registry: Any) -> None:
        if registry is not ABSENT:
            self._use_registry(registry, given[0])
        self._merge_by(lambda pb: merge_input(type(self), pb, given), len(given[0]))

    def _use_registry(self, registry: Any, data: Bytes = b"") -> None:
        """Prepare to parse `data` with a registry, if it has built extensions."""
        if registry._built:
            refuse_built_extensions(self._descriptor, registry, data)

    def _merge_by(
        self, merge: Callable[[Any], object], size: int, source: Any = None
    ) -> None:
        """Call `merge(pb)`, which reads an input of `size` bytes, or `source`."""
        pb = self._writable()
        reached = [] if self._links is None else self._before_merge()
        released = 0
        if pb != self._message_class._default._pb:
            if source is None:
                # Only a rehearsal tells which fields the input has.
                source = self._pb_class()
                with contextlib.suppress(Exception):
                    merge(source)
            released = memory.weigh_overwritten(pb, source)
        has_failed = True
        try:
            merge(pb)
            has_failed = False
        finally:
            for builder, field in reversed(reached):
                children = field.children.values()
                detach(field, [c for c in children if not _holds(builder._pb, c)])
            if released or has_failed:
                memory.release(self, released + size)

    def _before_merge(self) -> list[tuple[Any, FieldLinks]]:
        """Part with snapshots, and find the fields whose children may be replaced."""
        reached = []
        builders: list[Any] = [self]
        for builder in builders:
            for field in list(builder._links.fields.values()):
                field.before_write()
                field.has_bad_keys = None
                first = next(iter(field.children.values()), None)
                # A merge only appends to a list.
                if first is not None and type(first._links.access) is not ListField:
                    reached.append((builder, field))
                    builders += field.children.values()
        return reached


def _holds(pb: Any, child: Any) -> bool:
    """Whether a child builder still has its place in a singular field or a map."""
    access = child._links.access
    if isinstance(access, MapField):
        return access.value_at(pb, child._links.key) is child._pb
    return is_set(pb, access.descriptor) and access.stored(pb) is child._pb

"""Keeps memory in step with what a message holds, though upb frees only whole messages.

A write that replaces or removes something weighs it first, and calls `release` last.
Once a message has released more than it holds, its topmost living node copies it and
points the nodes below at the copy. Filling a message in releases nothing, and so never
causes a copy.

A node is what a program may keep and write through: a struct, a builder, a list or a
map. It holds its children strongly and its parent weakly, so a tree is no cycle.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import starmap
from typing import Any, Protocol

from google.protobuf.message import EncodeError

from ..loading.tables import by_descriptor
from . import bad_keys
from .reflection import get, is_map, is_set

_SLACK = 16 * 1024
"""What any message may waste. It is small, since a program may keep many."""
_ALLOCATION = 32
"""What upb spends on a string, an element or an entry, besides its contents."""
_NODE = 512
"""What a node costs, in memory and in the time that it takes to move."""
_IN_MEMORY = 4
"""A message of small values is at least this much larger than its wire bytes."""


class Account:
    """What the nodes of one upb message have released, in bytes."""

    __slots__ = ("due", "nodes", "waste")

    def __init__(self, live: int = 0, nodes: int = 0) -> None:
        self.waste = 0
        self.nodes = nodes
        """How many the last move went through."""
        self.due = allowance(live, nodes) // 2
        """The waste at which to look again."""


class Plan:
    """A move that is worked out in full before any of it happens."""

    __slots__ = ("assignments", "nodes")

    def __init__(self, top: Node, copy: Any) -> None:
        self.nodes: list[tuple[Any, Any]] = [(top, copy)]
        """Each node, with its part of the copy."""
        self.assignments: list[tuple[object, str, object]] = []
        """The arguments of `setattr`."""


class Node(Protocol):
    """The two attributes may be left unset, which stands for None."""

    _account: Account | None
    _parent: Callable[[], Any] | None
    """A weak reference. Whoever lets go of a child sets it to None."""

    def _size(self) -> int:
        """How much it holds, as `wire_size` or `weigh_all` counts."""
        ...

    def _copy(self) -> Any:
        """Its upb message, list or map, in fresh memory."""
        ...

    def _plan_move(self, copy: Any, plan: Plan, /) -> None:
        """Plan to take over `copy`, and to give each attached child its part of it."""


def allowance(live: int, nodes: int) -> int:
    """How much a message may waste before it moves."""
    return _SLACK + live + nodes * _NODE


def release(node: Any, size: int) -> None:
    """Count bytes that `node` no longer holds. Its upb objects may then be new."""
    account = getattr(node, "_account", None) or _account_of(node)
    account.waste += size + _ALLOCATION
    if account.waste >= account.due:
        _look_at(_top_of(node), account)


def move(top: Node, copy: Any) -> int:
    """Point a node and those below it at `copy`, and return how many they are."""
    plan = Plan(top, copy)
    for node, part in plan.nodes:
        plan.assignments.append((node, "_account", None))
        node._plan_move(part, plan)
    # One call into C, since Ctrl-C half way would split the message in two.
    list(starmap(setattr, plan.assignments))
    return len(plan.nodes)


def wire_size(pb: Any) -> int:
    """The length of a message's bytes; the largest possible if it has none."""
    try:
        return len(pb.SerializePartialToString())
    except EncodeError:
        return 1 << 31


def weigh(value: Any) -> int:
    """About how much memory one of upb's values takes."""
    if isinstance(value, str | bytes):
        return len(value) + _ALLOCATION
    if isinstance(value, int | float):
        return 8
    width = 8 * len(value.DESCRIPTOR.fields)
    return _IN_MEMORY * wire_size(value) + width + _ALLOCATION


def weigh_all(field: Any, stored: Any) -> int:
    """About how much memory a upb list or map takes, or a slice of such a list."""
    if not stored:
        return 0
    if is_map(field):
        keys = bad_keys.others_in(stored)
        return sum(weigh(key) + weigh(stored[key]) + _ALLOCATION for key in keys)
    if _takes_memory(field):
        return sum(map(weigh, stored[:]))
    return 8 * len(stored)


@by_descriptor
def weigher_for(field: Any) -> Callable[[Any], int] | None:
    """A function from a upb message to what setting or clearing the field releases.

    In a oneof that is the member which is set. None if it is never anything.
    """
    name, oneof = field.name, field.containing_oneof

    def of_member(pb: Any) -> int:
        member = pb.WhichOneof(oneof.name)
        value = 0 if member is None else getattr(pb, member)
        return 0 if isinstance(value, int | float) else weigh(value)

    if field.is_repeated:
        return lambda pb: weigh_all(field, get(pb, field))
    if field.is_extension:
        return lambda pb: weigh(get(pb, field)) if pb.HasExtension(field) else 0
    if oneof is not None and len(oneof.fields) > 1:
        return of_member if any(map(_takes_memory, oneof.fields)) else None
    if field.cpp_type == field.CPPTYPE_MESSAGE:
        return lambda pb: weigh(getattr(pb, name)) if pb.HasField(name) else 0
    return (lambda pb: len(getattr(pb, name))) if _takes_memory(field) else None


def _takes_memory(field: Any) -> bool:
    return field.cpp_type in (field.CPPTYPE_STRING, field.CPPTYPE_MESSAGE)


def weigh_overwritten(target: Any, source: Any) -> int:
    """What merging `source` releases of `target`: maybe far more than it brings."""
    released = 0
    pending = [(target, source)]
    while pending:
        target, source = pending.pop()
        for field, stored in source.ListFields():
            if field.is_repeated:
                if is_map(field) and (old := get(target, field)):
                    keys = (key for key in bad_keys.others_in(stored) if key in old)
                    released += sum(weigh_entry(key, old[key]) for key in keys)
            elif field.message_type is not None and is_set(target, field):
                pending.append((get(target, field), stored))
            elif weigh := weigher_for(field):
                released += weigh(target)
    return released


def weigh_entry(key: Any, value: Any) -> int:
    """About how much memory an entry of a upb map takes."""
    return weigh(key if isinstance(key, str) else 0) + weigh(value)


def parent_of(node: Any) -> Any:
    """The node above, if there is one and it lives."""
    parent = getattr(node, "_parent", None)
    return None if parent is None else parent()


def _top_of(node: Any) -> Any:
    while (parent := parent_of(node)) is not None:
        node = parent
    return node


def _account_of(node: Any) -> Account:
    """The account of the nearest node above that has one, now noted along the way."""
    path, account = [], None
    while node is not None and not (account := getattr(node, "_account", None)):
        path.append(node)
        node = parent_of(node)
    account = account or Account()
    for each in path:
        each._account = account
    return account


def _look_at(top: Node, account: Account) -> None:
    live = top._size()
    allowed = allowance(live, account.nodes)
    if account.waste < allowed:
        # All of it may be released by then, so the next look comes at a half.
        account.due = account.waste + allowed // 2
    else:
        # Detached nodes stay in the old memory, and keep the old account.
        nodes = move(top, top._copy())
        top._account = Account(live, nodes)

"""Which files extend which messages, so that the output can load them together."""

import functools
from collections.abc import Callable, Iterator

from protostyle.schema.model import Field, File, Kind, Message


def extension_numbers(file: File) -> dict[str, list[int]]:
    """The numbers of a file's extensions, by the message that they extend."""
    numbers: dict[str, list[int]] = {}
    for each in sorted(_extensions(file), key=lambda f: (f.extendee_name, f.number)):
        numbers.setdefault(each.extendee_name, []).append(each.number)
    return numbers


def extendable_finder() -> Callable[[File], frozenset[str]]:
    """A function from a file to the extendable messages that it can hold.

    It goes by whole files, which import each other in no cycle. An import that only
    gives options does not count.
    """

    @functools.cache
    def extendable(file: File) -> frozenset[str]:
        own = (each.full_name for each in file.all_messages() if each.is_extendable)
        others = {each.file for each in _used_messages(file)} - {file}
        return frozenset(own).union(*map(extendable, others))

    return extendable


def _extensions(file: File) -> Iterator[Field]:
    yield from file.extensions
    for message in file.all_messages():
        yield from message.extensions


def _used_messages(file: File) -> Iterator[Message]:
    fields = (each for message in file.all_messages() for each in message.fields)
    for field in (*fields, *_extensions(file)):
        if field.kind is Kind.MESSAGE:
            yield field.message
    for service in file.services:
        for method in service.methods:
            yield from (method.input, method.output)

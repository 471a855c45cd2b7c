"""Values in the form that `drivers/Values.java` writes them."""

import enum
import io
import re
import struct
from collections.abc import Mapping, Sequence


class Values:
    """Makes arguments from their forms, and gives the forms of results."""

    def __init__(self, bindings, outer_class):
        self.find = bindings.find
        self.library = bindings.find("com.google.protobuf")
        self.outer_class = bindings.find(outer_class)
        self.package = outer_class.rpartition(".")[0]
        self.objects = [self.find(f"{self.package}.AllKinds").newBuilder()]
        """Every builder and message so far. Its position here is its handle."""

    def make(self, form):
        if isinstance(form, list):
            return [self.make(each) for each in form]
        if not isinstance(form, dict):
            return form
        ((tag, parts),) = form.items()
        match tag, *parts:
            case "float", bits:
                return struct.unpack("d", struct.pack("q", bits))[0]
            case "bytes", data:
                return bytes.fromhex(data)
            case "ByteString", data:
                return self.library.ByteString.fromHex(data)
            case "stream", data:
                return io.BytesIO(bytes.fromhex(data))
            case "coded", data:
                return self.library.CodedInputStream.newInstance(bytes.fromhex(data))
            case "unknown", data:
                return self.library.UnknownFieldSet.parseFrom(bytes.fromhex(data))
            case "enum", cls, name:
                return self.find(cls).valueOf(name)
            case "enumValue", cls, number:
                return self.find(cls).getDescriptor().findValueByNumber(number)
            case "descriptor", name:
                return self._descriptor(name)
            case "extension", name:
                return getattr(self.outer_class, name)
            case ("registry",):
                registry = self.library.ExtensionRegistry.newInstance()
                self.outer_class.registerAllExtensions(registry)
                return registry
            case "handle", handle:
                return self.objects[handle]
            case "parsed", cls, data:
                return self.find(cls).parser().parsePartialFrom(bytes.fromhex(data))
            case "builder", cls, data:
                return self.make({"parsed": parts}).toBuilder()
            case "map", *entries:
                return dict(self.make(entries))
        raise AssertionError(f"unknown form {form}")

    def form(self, value, method, is_result=True):
        """As `Sequence.form` in Java, which says what gets a handle."""
        if value is None or isinstance(value, int | str):
            return value
        if isinstance(value, float):
            return {"float": list(struct.unpack("q", struct.pack("d", value)))}
        if isinstance(value, bytes):
            return {type(value).__name__: [value.hex()]}
        if isinstance(value, enum.Enum):
            return {"enum": [type(value).__name__, value.name()]}
        if isinstance(value, Mapping):
            entries = [self.form(entry, method) for entry in value.items()]
            return {"map": entries}
        if isinstance(value, Sequence):
            return [self.form(each, method, False) for each in value]
        if isinstance(value, self.library.UnknownFieldSet):
            return {"unknown": [value.toByteArray().hex()]}
        if isinstance(value, self.library.Descriptors.EnumValueDescriptor):
            return {"enumValue": [value.getType().getFullName(), value.getNumber()]}
        if isinstance(value, self.library.MessageOrBuilder):
            return self._form_of_object(value, method, is_result)
        return {"descriptor": [value.getFullName()]}

    def _form_of_object(self, value, method, is_result):
        if hasattr(value, "getKey"):
            fields = value.getDescriptorForType().getFields()
            return {"entry": self.form([value.getField(f) for f in fields], method)}
        is_message = isinstance(value, self.library.Message)
        if "OrBuilder" in method or (is_message and not is_result):
            return {"contents": [value.toString()]}
        if is_message:
            self.objects.append(value)
            return {"message": [value.toString()]}
        if value not in self.objects:
            self.objects.append(value)
        return {"handle": [self.objects.index(value)]}

    def _descriptor(self, full_name):
        scope, _, name = full_name.rpartition(".")
        if scope == self.package:
            return self.outer_class.getDescriptor().findExtensionByName(name)
        owner = self.find(scope).getDescriptor()
        members = (*owner.getFields(), *owner.getOneofs())
        return next(each for each in members if each.getName() == name)


def comparable(form):
    """The form without the order of its maps, which differs by design."""
    match form:
        case {"map": entries}:
            entries = comparable(entries)
            is_of_fields = any(isinstance(key, dict) for key, _ in entries)
            return {"map": entries if is_of_fields else sorted(entries, key=repr)}
        case {"enum": [cls, name]}:
            return {"enum": [cls.rpartition(".")[2], name]}
        case {"entry": parts}:
            return {"entry": comparable(parts)}
        case [{"entry": _}, *_]:
            return sorted(map(comparable, form), key=repr)
        case list():
            return [comparable(each) for each in form]
    return form


def differences(bindings, message, java):
    """Where a message's text, JSON and bytes are not those of `Values.forms`."""
    printer = bindings.find("com.google.protobuf.util.JsonFormat").printer()
    ours = {
        "text": message.toString(),
        "json": _with_short_extension_keys(printer.sortingMapKeys().print(message)),
        "bytes": message.toByteArray().hex(),
    }
    if not java["hasFixedOrder"] and _is_reordered(message, java["bytes"]):
        del ours["bytes"]
    return [
        f"{form}: Java has {java[form]!r}, Python {value!r}"
        for form, value in ours.items()
        if value != java[form]
    ]


def _with_short_extension_keys(text):
    """Java prints `extraInt32` for the spec's `[kinds.extra_int32]`, which is a bug."""

    def short(key):
        return re.sub("_(.)", lambda letter: letter[1].upper(), f'"{key[1]}":')

    return re.sub(r'"\[[\w.]*\.(\w+)\]":', short, text)


def _is_reordered(message, java_hex):
    ours, theirs = message.toByteArray(), bytes.fromhex(java_hex)
    parsed = message.getParserForType().parsePartialFrom(theirs)
    return sorted(ours) == sorted(theirs) and parsed == message

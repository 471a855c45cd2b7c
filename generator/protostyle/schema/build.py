"""Builds the model from descriptors."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypedDict

from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    EnumDescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
    MethodDescriptorProto,
    ServiceDescriptorProto,
)

from protostyle.python import literals
from protostyle.schema import features, model, storable
from protostyle.schema.comments import Locations, Path
from protostyle.schema.features import Features
from protostyle.schema.model import Kind
from protostyle.schema.normalize import NormalFile, normalize
from protostyle.schema.walk import json_name

_NO_OPTIONS: Mapping[str, Any] = MappingProxyType({})
_KINDS: dict[int, Kind] = {
    number: Kind(name.removeprefix("TYPE_").lower().replace("group", "message"))
    for name, number in FieldDescriptorProto.Type.items()
}


def build_schema(descriptors: Iterable[FileDescriptorProto]) -> model.Schema:
    """The model of these files, which include all their imports."""
    files: dict[str, model.File] = {}
    messages: dict[str, model.Message] = {}
    enums: dict[str, model.Enum] = {}
    schema = model.Schema(files, messages, enums)
    for normal in normalize(descriptors):
        file = _FileBuilder(normal, schema).build()
        files[file.name] = file
        messages.update((each.full_name, each) for each in file.all_messages())
        enums.update((each.full_name, each) for each in file.all_enums())
    return schema


class _Common(TypedDict):
    name: str
    full_name: str
    file_name: str
    line: int
    comment: str
    deprecated: bool
    options: Mapping[str, Any]
    schema: model.Schema


class _Parent:
    """A file, message, enum or service, as its children need it."""

    def __init__(self, full_name: str, path: Path, inherited: Features) -> None:
        self.full_name = full_name
        self.path = path
        self.features = inherited

    def child(self, proto: Any, list_number: int, index: int) -> "_Parent":
        return _Parent(
            f"{self.full_name}.{proto.name}" if self.full_name else proto.name,
            (*self.path, list_number, index),
            features.of_element(proto, self.features),
        )

    def children(self, proto: Any, list_name: str) -> list[tuple[Any, "_Parent"]]:
        number = proto.DESCRIPTOR.fields_by_name[list_name].number
        return [
            (each, self.child(each, number, index))
            for index, each in enumerate(getattr(proto, list_name))
        ]


class _FileBuilder:
    def __init__(self, normal: NormalFile, schema: model.Schema) -> None:
        self._normal = normal
        self._proto = normal.proto
        self._schema = schema
        self._locations = Locations(normal.source_info)
        self._edition = features.edition_of(normal.proto)

    def build(self) -> model.File:
        proto, options = self._proto, self._proto.options
        top = _Parent(proto.package, (), features.of_file(proto))
        return model.File(
            name=proto.name,
            package=proto.package,
            edition=self._edition,
            imports=tuple(proto.dependency),
            messages=self._messages(top.children(proto, "message_type")),
            enums=tuple(self._enum(*e) for e in top.children(proto, "enum_type")),
            extensions=tuple(self._field(*e) for e in top.children(proto, "extension")),
            services=tuple(self._service(*e) for e in top.children(proto, "service")),
            deprecated=options.deprecated,
            options=_options(proto),
            java_package=_text_option(options, "java_package"),
            java_outer_classname=_text_option(options, "java_outer_classname"),
            java_old_outer_classname=bool(
                top.features["java.use_old_outer_classname_default"]
            ),
            descriptor=self._normal.descriptor,
            storable_descriptor=self._normal.storable_descriptor,
        )

    def _common(self, proto: Any, place: _Parent) -> _Common:
        options = _options(proto)
        return _Common(
            name=proto.name,
            full_name=place.full_name,
            file_name=self._proto.name,
            line=self._locations.line(place.path),
            comment=self._locations.comment(place.path),
            deprecated=options.get("deprecated", False),
            options=options,
            schema=self._schema,
        )

    def _is_java_nested(self, place: _Parent) -> bool:
        if len(place.path) > 2:
            return False
        nesting = place.features["java.nest_in_file_class"]
        if nesting == "LEGACY":
            return not getattr(self._proto.options, "java_multiple_files", False)
        return nesting == "YES"

    def _messages(
        self, children: Sequence[tuple[DescriptorProto, _Parent]]
    ) -> tuple[model.Message, ...]:
        return tuple(self._message(*e) for e in children if not e[0].options.map_entry)

    def _message(self, proto: DescriptorProto, place: _Parent) -> model.Message:
        nested = place.children(proto, "nested_type")
        entries = {f".{at.full_name}": m for m, at in nested if m.options.map_entry}
        fields = tuple(
            self._field(each, at, entries.get(each.type_name), _oneof_name(proto, each))
            for each, at in place.children(proto, "field")
        )
        members: dict[str, list[model.Field]] = {}
        for field in fields:
            members.setdefault(field.oneof_name, []).append(field)
        return model.Message(
            **self._common(proto, place),
            fields=fields,
            oneofs=tuple(
                model.Oneof(**self._common(each, at), fields=tuple(members[each.name]))
                for each, at in place.children(proto, "oneof_decl")
                if each.name in members
            ),
            messages=self._messages(nested),
            enums=tuple(self._enum(*e) for e in place.children(proto, "enum_type")),
            extensions=tuple(
                self._field(*each) for each in place.children(proto, "extension")
            ),
            is_extendable=bool(proto.extension_range),
            java_nested=self._is_java_nested(place),
        )

    def _field(
        self,
        proto: FieldDescriptorProto,
        place: _Parent,
        map_entry: DescriptorProto | None = None,
        oneof_name: str = "",
    ) -> model.Field:
        key, value = map_entry.field if map_entry else (None, proto)
        kind = _KINDS[value.type]
        is_repeated = proto.label == proto.LABEL_REPEATED
        presence = place.features["field_presence"]
        checks_utf8 = place.features["utf8_validation"] == "VERIFY"
        is_delimited = place.features["message_encoding"] == "DELIMITED"
        return model.Field(
            **self._common(proto, place),
            number=proto.number,
            kind=kind,
            type_name=value.type_name.removeprefix("."),
            key_kind=_KINDS[key.type] if key else None,
            is_list=is_repeated and not key,
            is_required=proto.label == proto.LABEL_REQUIRED
            or presence == "LEGACY_REQUIRED",
            has_presence=not is_repeated
            and (
                presence != "IMPLICIT"
                or kind is Kind.MESSAGE
                or proto.HasField("oneof_index")
                or proto.HasField("extendee")
            ),
            is_group=proto.type == proto.TYPE_GROUP
            or (kind is Kind.MESSAGE and is_delimited and not key),
            oneof_name=oneof_name,
            extendee_name=proto.extendee.removeprefix("."),
            default=_text_option(proto, "default_value"),
            json_name=json_name(proto),
            storage_name=storable.storage_name(proto.name),
            checks_utf8=checks_utf8,
            java_checks_utf8=checks_utf8
            or place.features["java.utf8_validation"] == "VERIFY"
            or self._proto.options.java_string_check_utf8,
            java_closed_enum=bool(place.features["java.legacy_closed_enum"]),
            declaration=self._field_declaration(proto, map_entry),
        )

    def _field_declaration(
        self, proto: FieldDescriptorProto, map_entry: DescriptorProto | None
    ) -> str:
        spelled = self._type_spelling(proto)
        if map_entry:
            spelled = f"map<{', '.join(map(self._type_spelling, map_entry.field))}>"
        elif proto.label == proto.LABEL_REPEATED:
            spelled = f"repeated {spelled}"
        elif proto.label == proto.LABEL_REQUIRED:
            spelled = f"required {spelled}"
        elif proto.proto3_optional or (
            self._edition == "proto2" and not proto.HasField("oneof_index")
        ):
            spelled = f"optional {spelled}"
        default = _text_option(proto, "default_value")
        if default is not None and proto.type == proto.TYPE_STRING:
            default = literals.string(default)
        elif default is not None and proto.type == proto.TYPE_BYTES:
            default = f'"{default}"'
        options = "" if default is None else f" [default = {default}]"
        return f"{spelled} {proto.name} = {proto.number}{options};"

    def _type_spelling(self, field: FieldDescriptorProto) -> str:
        return self._short_name(field.type_name) or _KINDS[field.type].value

    def _short_name(self, type_name: str) -> str:
        return type_name.removeprefix(f".{self._proto.package}.").removeprefix(".")

    def _enum(self, proto: EnumDescriptorProto, place: _Parent) -> model.Enum:
        first_names = {value.number: value.name for value in reversed(proto.value)}
        return model.Enum(
            **self._common(proto, place),
            values=tuple(
                model.EnumValue(
                    **self._common(value, at),
                    number=value.number,
                    is_alias=first_names[value.number] != value.name,
                )
                for value, at in place.children(proto, "value")
            ),
            is_closed=place.features["enum_type"] == "CLOSED",
            java_nested=self._is_java_nested(place),
        )

    def _service(self, proto: ServiceDescriptorProto, place: _Parent) -> model.Service:
        return model.Service(
            **self._common(proto, place),
            methods=tuple(self._method(*e) for e in place.children(proto, "method")),
        )

    def _method(self, proto: MethodDescriptorProto, place: _Parent) -> model.Method:
        takes = "stream " * proto.client_streaming + self._short_name(proto.input_type)
        gives = "stream " * proto.server_streaming + self._short_name(proto.output_type)
        return model.Method(
            **self._common(proto, place),
            input_name=proto.input_type.removeprefix("."),
            output_name=proto.output_type.removeprefix("."),
            client_streaming=proto.client_streaming,
            server_streaming=proto.server_streaming,
            declaration=f"rpc {proto.name}({takes}) returns ({gives});",
        )


def _options(proto: Any) -> Mapping[str, Any]:
    if not proto.HasField("options"):
        return _NO_OPTIONS
    return {
        field.full_name if field.is_extension else field.name: value
        for field, value in proto.options.ListFields()
    }


def _oneof_name(message: DescriptorProto, field: FieldDescriptorProto) -> str:
    if field.proto3_optional or not field.HasField("oneof_index"):
        return ""
    return message.oneof_decl[field.oneof_index].name


def _text_option(proto: Any, name: str) -> str | None:
    if not proto.HasField(name):
        return None
    value: str | bytes = getattr(proto, name)
    return value if isinstance(value, str) else value.decode("utf-8", "replace")

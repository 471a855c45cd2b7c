"""What the generator knows of the runtime in templates/java/runtime."""

from protostyle.styles.base import Export
from protostyle.styles.java import grpc_library

_PUBLIC = {
    "com.google.protobuf": {
        "wire.byte_string": "ByteString UnsafeByteOperations",
        "wire.coded_input": "CodedInputStream",
        "wire.coded_output": "CodedOutputStream",
        "descriptors.namespace": "Descriptors",
        "message.dynamic": "DynamicMessage",
        "message.enums": "ProtocolMessageEnum",
        "lang.exceptions": """InvalidProtocolBufferException
            UninitializedMessageException""",
        "descriptors.extension_registry": "ExtensionRegistry ExtensionRegistryLite",
        "message.extensions": "Extension",
        "message.message": "Message MessageOrBuilder",
        "message.parser": "Parser",
        "containers.read_only": "ProtocolStringList",
        "formats.text.text_format": "TextFormat",
        "descriptors.type_registry": "TypeRegistry",
        "unknown.field_set": "UnknownFieldSet",
        "wire.field_type": "WireFormat",
        "formats.text.debug_format": "DebugFormat",
        "message.discarding": "DiscardUnknownFieldsParser",
        "message.internal": "Internal",
        "message.map_entries": "MapEntry",
    },
    "com.google.protobuf.util": {
        "formats.json.json_format": "JsonFormat",
        "well_known.durations": "Durations",
        "well_known.editions": "ProtoFileUtil",
        "well_known.field_masks": "FieldMaskUtil",
        "well_known.structs": "Structs Values",
        "well_known.timestamps": "Timestamps",
    },
    "java.io": {"lang.exceptions": "IOException UnsupportedEncodingException"},
    "java.lang": {"lang.exceptions": """ArithmeticException ClassCastException
            IllegalArgumentException IllegalStateException IndexOutOfBoundsException
            NullPointerException RuntimeException UnsupportedOperationException"""},
    "java.text": {"lang.exceptions": "ParseException"},
    "java.nio.charset": {"lang.standard_charsets": "StandardCharsets"},
    "java.util": {
        "containers.optional": "Optional OptionalDouble OptionalInt OptionalLong",
        "lang.comparator": "Comparator",
        "lang.exceptions": "NoSuchElementException",
    },
    "java.util.function": {"containers.collectors": "Function"},
    "java.util.stream": {
        "containers.collectors": "Collectors",
        "containers.stream": "DoubleStream IntStream LongStream Stream",
    },
}
_SECOND_NAMES = (
    ("com.google.protobuf", "AbstractMessage", "message.message", "Message"),
    ("com.google.protobuf", "ExtensionLite", "message.extensions", "Extension"),
    ("com.google.protobuf", "AbstractMessageLite", "message.message", "Message"),
    ("com.google.protobuf", "GeneratedMessage", "message.message", "Message"),
    ("com.google.protobuf", "MessageLite", "message.message", "Message"),
    (
        "com.google.protobuf",
        "MessageLiteOrBuilder",
        "message.message",
        "MessageOrBuilder",
    ),
    ("java.util", "List", "containers.read_only", "ReadOnlyList"),
    ("java.util", "Map", "containers.read_only", "ReadOnlyMap"),
)

EXPORTS = (
    *(
        Export(package, name, f"_runtime.{module}", name)
        for table in (
            _PUBLIC,
            grpc_library.CLIENT,
            grpc_library.SERVER,
            grpc_library.PROTOBUF,
        )
        for package, modules in table.items()
        for module, names in modules.items()
        for name in names.split()
    ),
    *(
        Export(package, name, f"_runtime.{module}", attribute)
        for package, name, module, attribute in _SECOND_NAMES
    ),
)

HAND_WRITTEN_BASES: dict[str, tuple[str, str]] = {
    "google.protobuf.Any": ("_runtime.well_known.any", "AnyMessage"),
}
"""For a well-known type's full name, the module and the name of its base class."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_READABLE = _names("""
    _at _contains _count _descriptor _fields _get _has _is_frozen _is_set
    _case _cases _which_oneof _shown
    _key_of _key_of_extension _look_up _may_lack_fields _message_class _or_builder
    _or_builder_at _or_builder_list _pb _pb_class _require _which equals
    findInitializationErrors getAllFields getDefaultInstanceForType getDescriptor
    getDescriptorForType getInitializationErrorString getUnknownFields hashCode
    isInitialized toString""")

MESSAGE_MEMBERS = _READABLE | _names("""
    Builder _bind _checked _default _keep _kept _parse _parser _readers _serialize
    _bind_oneof _class_for_registry _deterministic_bytes _of fromDict pb2Class toDict
    _check_utf8 _interface _may_need_utf8_check _wrap extensionsIterator fromPb2
    getDefaultInstance getParserForType getSerializedSize mro newBuilder
    newBuilderForType parseDelimitedFrom parseFrom parser toBuilder toByteArray
    toByteString toPb2 writeDelimitedTo writeTo""")
"""What every message has, but for the overloadable methods."""

BUILDER_METHODS = _names("""
    build buildPartial clear clone mergeUnknownFields newBuilderForField
    setUnknownFields""")
"""What only builders have, but for the overloadable methods."""

ENUM_MEMBERS = _names("""
    _bind _by_number _declared _descriptor _index_members compareTo equals
    forNumber getDescriptor getDescriptorForType getNumber getValueDescriptor hashCode
    internalGetValueMap mro name ordinal toString value valueOf values""")

STUB_MEMBERS = _names("""
    bindService getCallOptions newStub withCallCredentials withChannel withCompression
    withDeadline withDeadlineAfter withExecutor withInterceptors
    withMaxInboundMessageSize withMaxOutboundMessageSize withOnReadyThreshold
    withOption withWaitForReady""")
"""What stubs or an ImplBase have, but for `getChannel`, which gives way."""

OUTER_CLASS_MEMBERS = _names("getDescriptor mro registerAllExtensions")

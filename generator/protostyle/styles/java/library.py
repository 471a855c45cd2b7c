"""What the generator knows of the runtime in templates/java/runtime."""

from protostyle.styles.base import Export

_PUBLIC = {
    "com.google.protobuf": {
        "byte_string": "ByteString UnsafeByteOperations",
        "coded_input": "CodedInputStream",
        "coded_output": "CodedOutputStream",
        "descriptors": "Descriptors",
        "enums": "ProtocolMessageEnum",
        "exceptions": "InvalidProtocolBufferException UninitializedMessageException",
        "extension_registry": "ExtensionRegistry ExtensionRegistryLite",
        "extensions": "Extension",
        "message": "Message MessageOrBuilder",
        "parser": "Parser",
        "read_only": "ProtocolStringList",
        "text_format": "TextFormat",
        "type_registry": "TypeRegistry",
        "unknown_fields": "UnknownFieldSet",
        "wire_format": "WireFormat",
    },
    "com.google.protobuf.util": {
        "json_format": "JsonFormat",
        "well_known.durations": "Durations",
        "well_known.field_masks": "FieldMaskUtil",
        "well_known.structs": "Structs Values",
        "well_known.timestamps": "Timestamps",
    },
    "com.google.common.util.concurrent": {
        "rpc.futures": "FutureCallback Futures ListenableFuture",
        "rpc.threads": "MoreExecutors",
    },
    "io.grpc": {
        "rpc.attributes": "Attributes",
        "rpc.channel_builder": "ManagedChannelBuilder",
        "rpc.channels": "Channel ClientInterceptor ClientInterceptors ManagedChannel",
        "rpc.context": "Context Deadline",
        "rpc.credentials": """ChannelCredentials InsecureChannelCredentials
            InsecureServerCredentials ServerCredentials TlsChannelCredentials
            TlsServerCredentials""",
        "rpc.descriptors": "MethodDescriptor ServiceDescriptor",
        "rpc.entry": "Grpc",
        "rpc.forwarding": "ForwardingServerCall",
        "rpc.interceptors": "Contexts ServerCall ServerCallHandler ServerInterceptor",
        "rpc.metadata": "Metadata",
        "rpc.servers": "Server ServerBuilder",
        "rpc.services": "BindableService ServerInterceptors ServerServiceDefinition",
        "rpc.status": "Status StatusException StatusRuntimeException",
    },
    "io.grpc.netty": {"rpc.servers": "NettyServerBuilder"},
    "io.grpc.stub": {
        "rpc.blocking": "BlockingClientCall",
        "rpc.channels": "MetadataUtils",
        "rpc.observers": """CallStreamObserver ClientCallStreamObserver
            ClientResponseObserver ServerCallStreamObserver StreamObserver""",
        "rpc.stubs": "AbstractStub",
    },
    "java.io": {"exceptions": "IOException UnsupportedEncodingException"},
    "java.lang": {"exceptions": """ArithmeticException ClassCastException
            IllegalArgumentException IllegalStateException IndexOutOfBoundsException
            NullPointerException RuntimeException UnsupportedOperationException"""},
    "java.net": {"addresses": "InetSocketAddress"},
    "java.text": {"exceptions": "ParseException"},
    "java.util": {"exceptions": "NoSuchElementException"},
    "java.util.concurrent": {
        "concurrency": """CancellationException CountDownLatch ExecutionException
            TimeUnit TimeoutException"""
    },
    "java.util.concurrent.atomic": {"concurrency": "AtomicReference"},
}
_SECOND_NAMES = (
    ("com.google.protobuf", "GeneratedMessage", "message", "Message"),
    ("com.google.protobuf", "MessageLite", "message", "Message"),
    ("com.google.protobuf", "MessageLiteOrBuilder", "message", "MessageOrBuilder"),
    ("java.util", "List", "read_only", "ReadOnlyList"),
    ("java.util", "Map", "read_only", "ReadOnlyMap"),
)

EXPORTS = (
    *(
        Export(package, name, f"_runtime.{module}", name)
        for package, modules in _PUBLIC.items()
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
    _at _contains _count _descriptor _fields _get _has _holder _is_frozen _is_set
    _is_unparsed _case _cases _which_oneof
    _key_of _key_of_extension _look_up _may_lack_fields _message_class _or_builder
    _or_builder_at _or_builder_list _pb _pb_class _require _which equals
    findInitializationErrors getAllFields getDefaultInstanceForType getDescriptor
    getDescriptorForType getInitializationErrorString getUnknownFields hashCode
    isInitialized toString""")

MESSAGE_MEMBERS = _READABLE | _names("""
    Builder _bind _checked _default _keep _kept _parse _parser _readers _serialize
    _bind_oneof _check_utf8 _may_need_utf8_check _wrap extensionsIterator fromPb2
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
    bindService withCallCredentials withCompression withDeadline withDeadlineAfter
    withInterceptors withMaxInboundMessageSize withMaxOutboundMessageSize
    withWaitForReady""")
"""What stubs or an ImplBase have, but for `getChannel`, which gives way."""

OUTER_CLASS_MEMBERS = _names("getDescriptor mro registerAllExtensions")

"""What the generator knows of the runtime in templates/rust/runtime."""

from protostyle.styles.base import Export

EXPORTS = tuple(
    Export("prost", name, f"_runtime.{module}", name)
    for module, names in {
        "lang.buffers": (
            "decode_length_delimiter",
            "encode_length_delimiter",
            "length_delimiter_len",
        ),
        "lang.errors": ("DecodeError", "EncodeError", "UnknownEnumValue"),
        "fields.lists": ("Vec",),
        "fields.maps": ("HashMap",),
        "structs.message": ("Message", "Name"),
    }.items()
    for name in names
)

WELL_KNOWN_PACKAGE = "google.protobuf"
WELL_KNOWN_CRATES = ("prost_types", "wkt")
"""Each also has all that the well-known files define."""
GRPC_CRATES = ("tonic", "tonic_health", "tonic_reflection", "tonic_types")
"""Each is also a folder of the runtime, which is written only with a service."""
CRATES = frozenset({"prost", *GRPC_CRATES, *WELL_KNOWN_CRATES})
"""At the top of the folder, where a package of the schema gives way to them."""

EXPORTS += (
    *(
        Export(crate, name, "_runtime.lang.errors", name)
        for crate in WELL_KNOWN_CRATES
        for name in ("DurationError", "TimestampError")
    ),
    Export("wkt", "AnyError", "_runtime.lang.errors", "DecodeError"),
)

EXPORTS += tuple(
    Export(package, name, f"_runtime.tonic.{module}", name)
    for package, module, names in (
        ("tonic", "envelopes", "Extensions IntoRequest IntoStreamingRequest"),
        ("tonic", "envelopes", "Request Response"),
        ("tonic", "method", "GrpcMethod"),
        ("tonic", "status", "Code Status"),
        ("tonic", "streaming", "Streaming"),
        ("tonic", "tls", "ConnectError"),
        ("tonic.codec", "settings", "CompressionEncoding"),
        ("tonic.codec", "streaming", "Streaming"),
        ("tonic.codegen", "interceptor", "InterceptedService"),
        ("tonic.codegen", "method", "GrpcMethod"),
        ("tonic.codegen", "streaming", "BoxStream"),
        ("tonic.metadata", "metadata", "MetadataMap"),
        ("tonic.metadata", "metadata_keys", "AsciiMetadataKey BinaryMetadataKey"),
        ("tonic.metadata", "metadata_keys", "MetadataKey"),
        ("tonic.metadata", "metadata_refs", "KeyAndValueRef KeyRef ValueRef"),
        ("tonic.metadata", "metadata_values", "BinaryMetadataValue MetadataValue"),
        ("tonic.metadata.errors", "metadata_keys", "InvalidMetadataKey"),
        ("tonic.metadata.errors", "metadata_values", "InvalidMetadataValue"),
        ("tonic.server", "interceptor", "NamedService"),
        ("tonic.service", "interceptor", "Interceptor"),
        ("tonic.service", "routes", "Routes RoutesBuilder"),
        ("tonic.service.interceptor", "interceptor", "InterceptedService Interceptor"),
        ("tonic.transport", "channel", "Channel Endpoint"),
        ("tonic.transport.channel", "balance", "Change"),
        ("tonic.transport.channel", "channel", "Channel Endpoint"),
        ("tonic.transport", "server", "RunningServer Server"),
        ("tonic.transport", "std", "SocketAddr"),
        ("tonic.transport", "tls", "Certificate ClientTlsConfig Error Identity"),
        ("tonic.transport", "tls", "ServerTlsConfig"),
        ("tonic.transport", "uri", "Uri"),
    )
    for name in names.split()
)

_DETAILS = (
    "BadRequest DebugInfo ErrorInfo Help LocalizedMessage PreconditionFailure "
    "QuotaFailure RequestInfo ResourceInfo RetryInfo"
)
# `Name=attribute` is a name that its module spells otherwise.
_BESIDE_TONIC = {
    "tonic.metadata_values": {"tonic.metadata": "AsciiMetadataValue=MetadataValue"},
    "tonic.server": {"tonic.transport.server": "Router=Server Server"},
    "tonic.status_ext": {"tonic_types": "StatusExt"},
    "tonic_health.server": {
        "tonic_health": "ServingStatus",
        "tonic_health.server": "HealthReporter HealthService health_reporter",
    },
    "tonic_health.pb": {
        "tonic_health.pb": "HealthCheckRequest HealthCheckResponse",
        "tonic_health.pb.health_check_response": "ServingStatus",
        "tonic_health.pb.health_client": "HealthClient",
        "tonic_health.pb.health_server": "Health HealthServer SERVICE_NAME",
    },
    "tonic_reflection.descriptor_sets": {"tonic": "include_file_descriptor_set"},
    "tonic_reflection.server": {"tonic_reflection.server": "Builder Error"},
    "tonic_reflection.service": {
        "tonic_reflection.server.v1": "ServerReflectionServer=V1Server",
        "tonic_reflection.server.v1alpha": "ServerReflectionServer=V1AlphaServer",
    },
    "tonic_reflection.standard_sets": {
        "tonic_health.pb": "FILE_DESCRIPTOR_SET=HEALTH",
        "tonic_types.pb": "FILE_DESCRIPTOR_SET=RPC",
    },
    "tonic_types.details": {
        "tonic_types": f"{_DETAILS} FieldViolation HelpLink PreconditionViolation "
        "QuotaViolation"
    },
    "tonic_types.error_detail": {"tonic_types": "ErrorDetail"},
    "tonic_types.error_details": {"tonic_types": "ErrorDetails"},
    "tonic_types.pb": {
        "tonic_types": "Status",
        "tonic_types.pb": f"{_DETAILS} Status",
        "tonic_types.pb.bad_request": "FieldViolation",
        "tonic_types.pb.help": "Link",
        "tonic_types.pb.precondition_failure": "Violation=PreconditionViolation",
        "tonic_types.pb.quota_failure": "Violation=QuotaViolation",
    },
    "tonic_types.rpc_status": {"tonic_types": "RpcStatusExt"},
}

EXPORTS += tuple(
    Export(package, name.split("=")[0], f"_runtime.{module}", name.split("=")[-1])
    for module, packages in _BESIDE_TONIC.items()
    for package, names in packages.items()
    for name in names.split()
)

CLIENT_METHODS = frozenset(
    {
        "accept_compressed",
        "clone",
        "connect",
        "max_decoding_message_size",
        "max_encoding_message_size",
        "new",
        "send_compressed",
        "with_interceptor",
        "with_origin",
    }
)
"""Reserved on every client: an rpc of such a name gains a trailing `_` there."""

HAND_WRITTEN_BASES = {
    f"google.protobuf.{name}": (f"_runtime.well_known.{module}", f"{name}Helpers")
    for name, module in {
        "Any": "any",
        "Duration": "duration",
        "ListValue": "struct",
        "Struct": "struct",
        "Timestamp": "timestamp",
        "Value": "struct",
    }.items()
}
"""For a well-known type, the module and the name of the base with its helpers."""

CONSTANTS = frozenset({"NAME", "PACKAGE"})

METHODS = frozenset(
    {
        "clear",
        "clone",
        "clone_from",
        "discard_unknown_fields",
        "encode",
        "encode_length_delimited",
        "encode_length_delimited_to_vec",
        "encode_to_vec",
        "encoded_len",
        "eq",
        "from_json",
        "merge",
        "merge_length_delimited",
        "ne",
        "pb2_class",
        "to_dict",
        "to_json",
        "to_pb2",
    }
)
"""Reserved on every struct: a field of such a name gains a trailing `_`."""

ASSOCIATED_FUNCTIONS = {
    "decode": "FieldAndConstructor",
    "decode_length_delimited": "FieldAndConstructor",
    "default": "FieldAndConstructor",
    "from_dict": "FieldAndConstructor",
    "from_pb2": "FieldAndConstructor",
    "full_name": "FieldAndName",
    "new": "FieldAndConstructor",
    "type_url": "FieldAndName",
    "typename": "FieldAndName",
}
"""A field may share these names, as in Rust, through the descriptor given here."""

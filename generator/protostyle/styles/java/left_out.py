"""All that is public in Java and not in the Java style, with the reasons.

Importing a class of this list raises its reason. The surface tests hold it against
protobuf-java, protobuf-java-util and the code that protoc and grpc-java write.
"""

from protostyle.styles.base import Export

_PACKAGE = "com.google.protobuf"

# A row is a class of `_PACKAGE`, with all that is nested in it. Or it has a `#`, and is
# a pattern of `declaring class#member`, which `@` and an inheriting class may follow.
LEFT_OUT = {
    "only Java's generated code and its runtime use it": r"""
        AbstractParser GeneratedFile GeneratedMessage.FieldAccessorTable GeneratorNames
        JavaEditionDefaults MapField MapFieldBuilder MapFieldReflectionAccessor
        RepeatedFieldBuilder SingleFieldBuilder RuntimeVersion
        FieldType JavaType ProtoSyntax Extension.MessageType
        Descriptors.FileDescriptor.InternalDescriptorAssigner
        Internal.BooleanList Internal.DoubleList Internal.FloatList Internal.IntList
        Internal.LongList Internal.ProtobufList Internal.EnumVerifier
        Internal.IntListAdapter Internal.ListAdapter Internal.MapAdapter
        .*\.Internal#(\w+DefaultValue|\w+ByteBuffer|equals|hashCode|throwCannot\w+)
        .*\.Internal#EMPTY_(BYTE_BUFFER|CODED_INPUT_STREAM)
        .*\$F\w+Descriptor#(internal\w+|resolveAllFeaturesImmutable)
        .*\.Extension#getMessageType .*#getMessageTypedExtensionOrNull
        .*#new(File|Message)ScopedGeneratedExtension .*#getAllFieldsRaw""",
    "it is for code that protoc 3 wrote; use GeneratedMessage or Message": """
        GeneratedMessageV3 RepeatedFieldBuilderV3 SingleFieldBuilderV3""",
    "it is a base of generated classes; use those, or Message and Extension": """
        GeneratedMessage.ExtendableBuilder GeneratedMessage.ExtendableMessage
        GeneratedMessage.ExtendableMessageOrBuilder
        GeneratedMessage.GeneratedExtension""",
    "it belongs to the lite runtime, and every message here is a full one": """
        GeneratedMessageLite MapEntryLite MapFieldLite UnknownFieldSetLite
        .*#findLiteExtensionByNumber""",
    "it is for Google's mutable messages, which Java does not ship": r"""
        .*#(findMutableExtensionBy\w+|getAllMutableExtensionsByExtendedType)""",
    "upb parses every field at once; use the message or a list of strings": r"""
        InvalidProtobufRuntimeException LazyField LazyFieldLite LazyStringArrayList
        LazyStringList UnmodifiableLazyStringList .*#computeLazyField\w+""",
    "it belongs to the generic services, which are deprecated; use gRPC's stubs": """
        BlockingRpcChannel BlockingService RpcCallback RpcChannel RpcController RpcUtil
        Service ServiceException""",
    "it is an annotation": "ExperimentalApi Generated",
    "it avoids a copy in the JVM; use writeTo with a binary stream": """
        ByteOutput .*#unsafeWriteTo""",
    "toString() never redacts here; use TextFormat.printer(), or DebugFormat": """
        LegacyUnredactedTextFormat ProtobufToStringOutput
        UnredactedDebugFormatForTest""",
    "the text parser keeps no positions, but for that of an error": """
        TextFormatParseInfoTree TextFormatParseLocation .*#setParseInfoTreeBuilder""",
    "its parent class is raised in its place": """
        InvalidProtocolBufferException.InvalidWireTypeException
        TextFormat.UnknownFieldParseException""",
    "it comes with its .proto file, which your schema does not import": """
        JavaFeaturesProto compiler.PluginProtos""",
    "its .proto file, of JSON options, is newer than those of grpcio-tools": """
        util.JsonEnumValueOptions util.JsonEnumValueOptionsOrBuilder
        util.JsonEnumvalueOptionsProto util.JsonOptionsProto""",
    "it is newer than the descriptor.proto of grpcio-tools": r"""
        DescriptorProtos.FeatureSet.ProtoLimitsFeature
        DescriptorProtos.FeatureSet.ProtoLimitsFeatureOrBuilder
        .*#(\w+EnforceProtoLimits|ENFORCE_PROTO_LIMITS_FIELD_NUMBER)""",
    "use UnknownFieldSet.parseFrom": r"""
        UnknownFieldSet.Parser .*#getParserForType@.*\.UnknownFieldSet""",
    "use a FieldDescriptor's getLiteType(), and getJavaType() of that": r"""
        .*#getLiteJavaType .*\.Extension(Lite)?#getLiteType""",
    "it is for the JVM's monitors, classes, threads or streams": r"""
        java\.lang\.Object#(wait|notify|notifyAll|getClass)
        java\.lang\.Enum#(describeConstable|valueOf|getDeclaringClass)
        java\..*#(spliterator|nullOutputStream)""",
    "it always throws in Java": r"java\.util\.Iterator#remove@.*\.ByteIterator",
    "an exception is Python's: use str(), `raise ... from` and traceback": r"""
        java\.lang\.Throwable#(\w+Suppressed|\w+StackTrace|initCause)
        java\.lang\.Throwable#(getLocalizedMessage|toString)""",
    "Java's goes by identity, as Python's ==, hash() and str() do": r"""
        java\.lang\.Object#(equals|hashCode|toString)""",
    "with `large_enum`, Java repeats name(), ordinal() and getNumber() under these "
    "names; `value` belongs to Python's enums": r".*\.Large#(getName|index|value)",
    "Java overloads it with an rpc of the same name; here the rpc is `bindService_`, "
    "or takes the place of `getChannel()`": r"""
        (.*Grpc\$\w+#bindService|.*#getChannel)@names\.calls\.InheritedGrpc\.\w+""",
}

_ROWS = {row: reason for reason, rows in LEFT_OUT.items() for row in rows.split()}

CLASSES = {f"{_PACKAGE}.{row}": why for row, why in _ROWS.items() if "#" not in row}
MEMBERS = [row for row in _ROWS if "#" in row]


def exports() -> list[Export]:
    """The classes that an import could name, which a nested one is not."""
    places = ((name.rpartition("."), reason) for name, reason in CLASSES.items())
    return [
        Export(package, name, "_runtime", "", left_out=reason)
        for (package, _, name), reason in places
        if package.islower()
    ]

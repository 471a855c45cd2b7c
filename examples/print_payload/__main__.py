"""Takes a descriptor set, the name of a type and a payload, and prints it as JSON."""

import sys
from pathlib import Path

from generated.java.com.google.protobuf import (
    DescriptorProtos,
    Descriptors,
    DynamicMessage,
    TypeRegistry,
)
from generated.java.com.google.protobuf.util import JsonFormat


def main(args: list[str]) -> None:
    schema = DescriptorProtos.FileDescriptorSet.parseFrom(Path(args[0]).read_bytes())
    files: dict[str, Descriptors.FileDescriptor] = {}
    types = TypeRegistry.newBuilder()
    # protoc lists each file after those that it imports.
    for proto in schema.getFileList():
        imports = [files[name] for name in proto.getDependencyList() if name in files]
        file = Descriptors.FileDescriptor.buildFrom(proto, imports)
        files[file.getName()] = file
        types.add(file.getMessageTypes())
    registry = types.build()
    type = registry.find(args[1])
    if type is None:
        sys.exit(f"The descriptor set has no message {args[1]}")
    message = DynamicMessage.parseFrom(type, Path(args[2]).read_bytes())
    printer = JsonFormat.printer().usingTypeRegistry(registry).sortingMapKeys()
    print(printer.print(message))


if __name__ == "__main__":
    main(sys.argv[1:])

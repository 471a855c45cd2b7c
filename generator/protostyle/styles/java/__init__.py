"""The Java style: the API of `protoc --java_out`."""

"""`io.grpc.protobuf`: health, reflection and error details."""

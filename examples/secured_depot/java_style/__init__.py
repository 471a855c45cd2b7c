"""The secured depot, as it is written with grpc-java."""

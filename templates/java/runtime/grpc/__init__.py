"""grpc-java's API on grpcio. Generated services import `stub_api`."""

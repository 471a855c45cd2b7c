"""The `FILE_DESCRIPTOR_SET` of tonic-health and of tonic-types."""

from .descriptor_sets import include_file_descriptor_set

HEALTH = include_file_descriptor_set("grpc.health.v1.Health")
RPC = include_file_descriptor_set("google.rpc.Status", "google.rpc.ErrorInfo")

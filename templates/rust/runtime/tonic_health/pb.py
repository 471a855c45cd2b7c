"""What `grpc.health.v1` generates, which `tonic_health.pb` names too."""

from ...grpc.health.v1 import HealthCheckRequest, HealthCheckResponse
from ...grpc.health.v1.health_check_response import ServingStatus
from ...grpc.health.v1.health_client import HealthClient
from ...grpc.health.v1.health_server import SERVICE_NAME, Health, HealthServer

__all__ = [
    "SERVICE_NAME",
    "Health",
    "HealthCheckRequest",
    "HealthCheckResponse",
    "HealthClient",
    "HealthServer",
    "ServingStatus",
]

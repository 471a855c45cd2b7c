"""tonic's API on `grpc.aio`: what generated service modules use."""

from .client import Client
from .envelopes import IntoRequest, IntoStreamingRequest, Request, Response
from .method import Method
from .service import Service
from .status import Status
from .streaming import BoxStream, Streaming

__all__ = [
    "BoxStream",
    "Client",
    "IntoRequest",
    "IntoStreamingRequest",
    "Method",
    "Request",
    "Response",
    "Service",
    "Status",
    "Streaming",
]

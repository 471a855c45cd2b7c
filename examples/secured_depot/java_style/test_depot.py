"""Run with `python -m unittest examples.secured_depot.java_style.test_depot`."""

import contextlib
import unittest

from examples.secured_depot.java_style.client import withToken
from examples.secured_depot.java_style.server import Shelves, addServices
from generated.java.com.example.showcase import DepotGrpc, ShelfQuery
from generated.java.com.google.protobuf import Any
from generated.java.com.google.rpc import BadRequest, ResourceInfo
from generated.java.io.grpc import Status, StatusRuntimeException
from generated.java.io.grpc.health.v1 import (
    HealthCheckRequest,
    HealthCheckResponse,
    HealthGrpc,
)
from generated.java.io.grpc.inprocess import (
    InProcessChannelBuilder,
    InProcessServerBuilder,
)
from generated.java.io.grpc.protobuf import StatusProto
from generated.java.io.grpc.testing import GrpcCleanupRule

TOKEN = "open sesame"
ServingStatus = HealthCheckResponse.ServingStatus


def query(number: int) -> ShelfQuery:
    return ShelfQuery.newBuilder().setNumber(number).build()


class ServerTest(unittest.TestCase):
    def setUp(self) -> None:
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        cleanup = stack.enter_context(GrpcCleanupRule())
        name = InProcessServerBuilder.generateName()
        builder = InProcessServerBuilder.forName(name)
        self.health = addServices(builder, Shelves({1: ["books"]}), TOKEN)
        cleanup.register(builder.build().start())
        self.channel = cleanup.register(InProcessChannelBuilder.forName(name).build())

    def detailOfRefusal(self, number: int, code: Status.Code) -> Any:
        with self.assertRaises(StatusRuntimeException) as caught:
            withToken(self.channel, TOKEN).getShelf(query(number))
        self.assertEqual(caught.exception.getStatus().getCode(), code)
        status = StatusProto.fromThrowable(caught.exception)
        assert status is not None
        return status.getDetails(0)

    def test_the_token_opens_the_depot(self) -> None:
        shelf = withToken(self.channel, TOKEN).getShelf(query(1))
        self.assertEqual(shelf.getLabelsList(), ["books"])

    def test_a_wrong_or_missing_token_is_refused(self) -> None:
        for stub in (
            withToken(self.channel, "guess"),
            DepotGrpc.newBlockingStub(self.channel),
        ):
            with self.assertRaises(StatusRuntimeException) as caught:
                stub.getShelf(query(1))
            code = caught.exception.getStatus().getCode()
            self.assertEqual(code, Status.Code.UNAUTHENTICATED)

    def test_a_missing_shelf_is_named(self) -> None:
        detail = self.detailOfRefusal(2, Status.Code.NOT_FOUND)
        self.assertEqual(detail.unpack(ResourceInfo).getResourceName(), "2")

    def test_the_client_learns_which_field_was_wrong(self) -> None:
        detail = self.detailOfRefusal(0, Status.Code.INVALID_ARGUMENT)
        violation = detail.unpack(BadRequest).getFieldViolations(0)
        self.assertEqual(violation.getField(), "number")

    def test_health_needs_no_token(self) -> None:
        stub = HealthGrpc.newBlockingStub(self.channel)
        name = DepotGrpc.SERVICE_NAME
        request = HealthCheckRequest.newBuilder().setService(name).build()
        self.assertEqual(stub.check(request).getStatus(), ServingStatus.SERVING)
        self.health.enterTerminalState()
        self.assertEqual(stub.check(request).getStatus(), ServingStatus.NOT_SERVING)

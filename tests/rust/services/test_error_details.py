"""Statuses made from errors, and error details as grpcio-status sees them."""

import errno
import pickle
import sys
from datetime import timedelta

import grpc
import pytest
from google.protobuf import any_pb2, duration_pb2
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status

from generated.rust import tonic_types
from generated.rust.prost import DecodeError
from generated.rust.showcase import ShelfQuery
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.tonic import Code, Status
from generated.rust.tonic.transport import Error
from generated.rust.tonic_types import (
    DebugInfo,
    ErrorDetail,
    ErrorDetails,
    Help,
    RetryInfo,
    RpcStatusExt,
)
from tests.rust.services.support import (
    depot,
    reserved_address,
    run_async,
    serving,
    status_of,
)
from tests.support import ROOT, run

VIOLATION = error_details_pb2.BadRequest(
    field_violations=[{"field": "number", "description": "negative"}]
)
RETRY = error_details_pb2.RetryInfo(retry_delay={"seconds": 1, "nanos": 500_000_000})


def rpc_status_of(*details):
    status = status_pb2.Status(code=3, message="bad")
    for each in details:
        if isinstance(each, any_pb2.Any):
            status.details.append(each)
        else:
            status.details.add().Pack(each)
    return status


def received(*details):
    data = rpc_status_of(*details).SerializeToString()
    return Status.with_details(Code.InvalidArgument, "bad", data)


@run_async
async def test_grpcio_reads_our_details():
    async def get_shelf(request):
        details = ErrorDetails.with_bad_request_violation("number", "negative")
        details.set_retry_info(1.5)
        raise Status.with_error_details(Code.InvalidArgument, "bad", details)

    async with (
        serving(depot(get_shelf=get_shelf)) as url,
        grpc.aio.insecure_channel(url[7:]) as channel,
    ):
        call = channel.unary_unary("/showcase.Depot/GetShelf")(b"")
        assert await rpc_status.aio.from_call(call) == rpc_status_of(RETRY, VIOLATION)


@run_async
async def test_we_read_grpcios_details():
    async def refuse(request, context):
        await context.abort_with_status(
            rpc_status.to_status(rpc_status_of(VIOLATION, RETRY))
        )

    methods = {"GetShelf": grpc.unary_unary_rpc_method_handler(refuse)}
    handler = grpc.method_handlers_generic_handler("showcase.Depot", methods)
    async with serving(handler) as url:
        client = await DepotClient.connect(url)
        status = await status_of(client.get_shelf(ShelfQuery()))
    assert status.get_details_retry_info().retry_delay == timedelta(seconds=1.5)
    assert status.get_details_help() is None
    match status.get_error_details_vec():
        case [ErrorDetail.BadRequest(bad), ErrorDetail.RetryInfo(_)]:
            assert bad.field_violations[0].description == "negative"
        case other:
            pytest.fail(repr(other))
    inner = tonic_types.Status.decode(status.details())
    assert RpcStatusExt.get_error_details(inner).has_bad_request_violations()


def test_foreign_details_are_passed_over_and_damaged_ones_raise():
    assert len(received(duration_pb2.Duration(), RETRY).check_error_details_vec()) == 1
    damaged = any_pb2.Any(type_url=RetryInfo.TYPE_URL, value=b"\xff")
    no_status = Status.with_details(Code.Internal, "", b"\xff")
    for status in (received(damaged, RETRY), no_status):
        for check in (status.check_error_details, status.check_error_details_vec):
            with pytest.raises(DecodeError):
                check()
        assert status.get_error_details().retry_info() is None
        assert status.get_error_details_vec() == []
    assert received(damaged, RETRY).get_details_retry_info() == RetryInfo.new(1.5)
    assert no_status.get_details_retry_info() is None


@pytest.mark.parametrize(
    ("seconds", "delay"), [(-1, timedelta()), (2**63 - 1, RetryInfo.MAX_RETRY_DELAY)]
)
def test_a_delay_out_of_range_is_cut_down(seconds, delay):
    status = received(error_details_pb2.RetryInfo(retry_delay={"seconds": seconds}))
    assert status.get_details_retry_info().retry_delay == delay


def test_mistakes_are_refused():
    for mistake in (
        lambda: Status.with_error_details(Code.Internal, "", [Help.new([])]),
        lambda: Status.with_error_details_vec(Code.Internal, "", ["text"]),
        lambda: Status.with_error_details_vec(Code.Internal, "", [Help.new(["url"])]),
        lambda: ErrorDetail.Help(DebugInfo.new([], "")),
        lambda: DebugInfo.new("one line", ""),
    ):
        with pytest.raises(TypeError, match="expected"):
            mistake()
    with pytest.raises(ValueError, match="cannot be -1"):
        RetryInfo.new(-1)


def test_copies_share_nothing():
    detail = Help.with_link("a", "b").into()
    for copy in (detail.clone(), pickle.loads(pickle.dumps(detail))):
        assert copy == detail
        copy.value.add_link("c", "d")
        assert len(detail.value.links) == 1


def test_an_older_copy_of_the_schema_will_do(generate):
    kinds = "Retry Debug Error Request Resource".split()  # noqa: SIM905
    older = """
        syntax = "proto3";
        package google.rpc;
        message BadRequest {
          message FieldViolation { string field = 1; string description = 2; }
          repeated FieldViolation field_violations = 1;
        }
        message Help { message Link {} }
        message LocalizedMessage {}
        message PreconditionFailure { message Violation {} }
        message QuotaFailure { message Violation {} }
        service Any {}
    """ + "".join(f"message {each}Info {{}}" for each in kinds)
    rust = generate({"vendored/details.proto": older}, "rust").module("rust")
    details = rust.tonic_types.ErrorDetails.with_bad_request_violation(
        "number", "negative"
    )
    status = rust.tonic.Status.with_error_details(3, "bad", details)
    assert status.details() == received(VIOLATION).details()
    assert status.get_error_details() == details


def test_the_additions_load_on_first_use():
    program = """if True:
        import sys
        from generated.rust.showcase.depot_client import DepotClient
        from generated.rust.tonic.transport import Server
        words = "tonic_", "balance", "__rpc__", "health", "transport.reflection"
        ours = (name for name in sys.modules if name.startswith("generated."))
        print([name for name in ours if any(each in name for each in words)])
    """
    assert run(sys.executable, "-c", program, cwd=ROOT).stdout == "[]\n"


@run_async
async def test_from_error_finds_a_status_among_the_causes():
    status, plain, outer = received(RETRY), ValueError("odd"), RuntimeError("outer")
    outer.__cause__ = status
    assert Status.from_error(status) is status
    found = Status.try_from_error(outer)
    assert (found.code(), found.details()) == (status.code(), status.details())
    assert found.source() is outer
    plain.__cause__ = plain
    assert repr(Status.from_error(plain)) == (
        """Status { code: Unknown, message: "odd", source: Some(ValueError('odd')) }"""
    )
    with pytest.raises(ValueError, match="odd"):
        Status.try_from_error(plain)
    with reserved_address() as nobody, pytest.raises(Error) as caught:
        await DepotClient.connect(f"http://{nobody}")
    assert Status.from_error(caught.value).code() == Code.Unavailable


@pytest.mark.parametrize(
    ("number", "code"),
    [
        (errno.ENOENT, Code.NotFound),
        (errno.EACCES, Code.PermissionDenied),
        (errno.EADDRINUSE, Code.Unavailable),
        (errno.ENOSPC, Code.Unknown),
    ],
)
def test_an_io_error_has_tonics_code(number, code):
    assert Status.from_(OSError(number, "text")).code() == code

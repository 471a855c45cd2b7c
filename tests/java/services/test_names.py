"""Any name of a service or a method works from end to end."""

import sys

import pytest

from tests.java.services.depot import Recorder
from tests.support import BIN, ROOT, run

CASES = ROOT / "tests/hard_schemas/cases"
CLASHES = """
syntax = "proto3";
package clash;
option java_multiple_files = true;
message ShopGrpc {}
service Shop {
  option deprecated = true;
  rpc GetChannel(ShopGrpc) returns (ShopGrpc);
  rpc WithDeadline(ShopGrpc) returns (ShopGrpc) { option deprecated = true; }
  rpc BindService(ShopGrpc) returns (ShopGrpc);
  rpc Staticmethod(ShopGrpc) returns (stream ShopGrpc);
  rpc _rpc(ShopGrpc) returns (ShopGrpc);
  rpc _call_unary(ShopGrpc) returns (ShopGrpc);
  rpc __(ShopGrpc) returns (ShopGrpc);
  rpc Wait(stream ShopGrpc) returns (ShopGrpc);
}
service new { rpc NewGrpc(ShopGrpc) returns (ShopGrpc); }
service __ { rpc _(ShopGrpc) returns (ShopGrpc); }
service Empty {}
"""


@pytest.fixture(scope="module")
def output(generate):
    files = {"clash.proto": CLASHES}
    for case in ("keyword-services", "streaming-services", "case-only-names"):
        for path in (CASES / case).rglob("*.proto"):
            files[path.relative_to(CASES / case).as_posix()] = path.read_text()
    return generate(files, "java")


def public(cls):
    return [name for name, v in vars(cls).items() if callable(v) and name[:2] != "__"]


class Answer:
    """Takes requests, and then answers with the default message."""

    def __init__(self, method, out):
        self.method, self.out = method, out

    def onNext(self, request):
        assert type(request) is self.method._request_class

    def onCompleted(self):
        self.out.onNext(self.method._response_class.getDefaultInstance())
        self.out.onCompleted()


def handler(method, reached):
    def handle(self, *arguments):
        reached.append(method)
        answer = Answer(method, arguments[-1])
        return answer if len(arguments) == 1 else answer.onCompleted()

    return handle


@pytest.mark.parametrize("package", ["calls", "twins", "clash", "radio"])
def test_each_method_reaches_its_own_handler(output, plain, package):
    module = output.module(f"java.{package}")
    classes = [getattr(module, name) for name in dir(module)]
    services = [each for each in classes if hasattr(each, "SERVICE_NAME")]
    assert services
    for service in services:
        methods, reached = list(service.getServiceDescriptor().getMethods()), []
        names = public(service.AsyncService)
        (base,) = service.AsyncService.__subclasses__()
        body = {n: handler(m, reached) for n, m in zip(names, methods, strict=True)}
        stub = service.newStub(plain(type("Impl", (base,), body)().bindService()))
        for name, method in zip(names, methods, strict=True):
            request, seen = method._request_class.getDefaultInstance(), Recorder()
            if method.getType().clientSendsOneMessage():
                getattr(stub, name)(request, seen)
            else:
                requests = getattr(stub, name)(seen)
                requests.onNext(request)
                requests.onCompleted()
            assert seen.rest() == [method._response_class.getDefaultInstance()]
        assert reached == methods


def test_the_names_are_those_of_grpc_java_where_python_allows(output):
    calls, twins, clash = (
        output.module(f"java.{p}") for p in ("calls", "twins", "clash")
    )
    assert " ".join(public(calls.DeskGrpc.DeskBlockingStub)) == (
        "import_ return_ yield_ continue_ none self close new_ clone channel builder"
    )
    assert (
        " ".join(public(calls.lambdaGrpc.lambdaStub)) == "from_ await_ self cls _Init"
    )
    assert public(twins.LookupGrpc.LookupStub) == ["getUrl", "getURL", "getUrl_"]
    assert twins.LookupGrpc.getGetURLMethod().getBareMethodName() == "GetURL"
    assert hasattr(clash.ShopGrpc, "newBuilder")
    names = public(clash.ShopGrpc_.ShopBlockingV2Stub)
    assert names[:3] == ["getChannel", "withDeadline_", "bindService_"]
    assert names[-1] == "wait_"


def test_black_mypy_and_pyright_accept_them(output):
    files = [*output.folder.glob("java/_protos/clash*_grpc.py")]
    assert files
    for command in (
        [BIN / "black", "--check", "--diff", "--fast", "-t", "py310"],
        [BIN / "mypy", "--config-file=", "--strict"],
        [BIN / "pyright", "--pythonpath", sys.executable],
    ):
        result = run(*command, *files, cwd=output.folder.parent)
        assert result.returncode == 0, result.stdout + result.stderr

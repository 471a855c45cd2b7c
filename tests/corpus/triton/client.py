"""Uses a server through NVIDIA's client, and names each check that it passes."""

import argparse
import importlib
import queue
from pathlib import Path

import numpy
import tritonclient.grpc as triton
from google.protobuf import text_format
from tritonclient.grpc import model_config_pb2

MODEL = "identity_fp32_timeout"


def tensor(array):
    shape = list(array.shape)
    return triton.InferInput("INPUT0", shape, "FP32").set_data_from_numpy(array)


def health(client):
    assert client.is_server_live()
    assert client.is_server_ready()
    assert client.is_model_ready(MODEL)
    assert not client.is_model_ready("absent")


def config(client):
    text = Path("configs", f"{MODEL}.pbtxt").read_text()
    expected = text_format.Parse(text, model_config_pb2.ModelConfig())
    assert expected.max_batch_size == 64
    assert client.get_model_config(MODEL).config == expected


def infer(client):
    array = numpy.arange(64 * 1024, dtype=numpy.float32).reshape(64, 1024)
    result = client.infer(MODEL, [tensor(array)], request_id="plain")
    assert result.get_response().id == "plain"
    numpy.testing.assert_array_equal(result.as_numpy("OUTPUT0"), array, strict=True)


def stream(client):
    """Each answer is awaited before the next request, so neither side may batch."""
    answers = queue.Queue()
    client.start_stream(lambda result, error: answers.put((result, error)))
    for number, model in enumerate([MODEL, MODEL, "absent", MODEL]):
        array = numpy.full((1, 3), number, numpy.float32)
        client.async_stream_infer(model, [tensor(array)], request_id=str(number))
        result, error = answers.get(timeout=20)
        if model == MODEL:
            assert error is None, error
            assert result.get_response().id == str(number)
            assert result.as_numpy("OUTPUT0").tolist() == [[number] * 3]
        else:
            assert error.message() == "no model absent"
    client.stop_stream()
    assert answers.empty(), answers.get()


def errors(client):
    absent = failure(client.get_model_config, "absent")
    assert absent.status() == "StatusCode.NOT_FOUND"
    assert absent.message() == "no model absent"
    assert failure(client.get_server_metadata).status() == "StatusCode.UNIMPLEMENTED"


def failure(method, *arguments):
    try:
        method(*arguments)
    except triton.InferenceServerException as error:
        return error
    raise AssertionError(f"{method.__name__} succeeded")


def check_all(port):
    with triton.InferenceServerClient(f"127.0.0.1:{port}") as client:
        for check in (health, config, infer, stream, errors):
            check(client)
            print(check.__name__)


parser = argparse.ArgumentParser()
parser.add_argument("--port", type=int, help="of a server that is running")
parser.add_argument("--serve", help="the module of a server to run in this process")
options = parser.parse_args()
if options.serve:
    importlib.import_module(options.serve).serve_during(check_all)
else:
    check_all(options.port)

"""Each line of `lines.txt` is Java. Respelled as Python, it gives the same result."""

import json
import re
from pathlib import Path

import pytest

from generated.java.com.example.showcase import Parcel
from generated.java.com.google import protobuf
from generated.java.com.google.protobuf import util
from tests.interop.java import toolchain
from tests.support import ROOT, write_files

LINES = Path(__file__).with_name("lines.txt").read_text("utf-8").splitlines()
RESPELLINGS = {
    r"\.class\b|\bnew |(?<=\d)L\b": "",
    r"\btrue\b": "True",
    r"\.is\(": ".is_(",
    r"List\.of\(": "list_of(",
}
PROGRAM = """
import com.example.showcase.Parcel;
import com.google.protobuf.*;
import com.google.protobuf.util.*;
import java.util.List;

public class Lines {
  static void show(java.util.concurrent.Callable<Object> line) {
    String result;
    try {
      result = String.valueOf(line.call());
    } catch (Exception error) {
      result = error.getClass().getSimpleName();
    }
    System.out.println(new com.google.gson.Gson().toJson(result));
  }

  public static void main(String[] arguments) {
    CALLS
  }
}
"""


@pytest.fixture(scope="module")
def in_java():
    calls = "\n".join(f"show(() -> {line});" for line in LINES)
    program = {"Lines.java": PROGRAM.replace("CALLS", calls)}
    sources = write_files(toolchain.BUILD / "lines-source", program)
    schema = toolchain.compile_schema("protos", ROOT / "protos", ["grpc-java"])
    classes = toolchain.compile_sources("lines", sources, schema)
    printed = toolchain.run_java([classes, schema], "Lines").splitlines()
    return dict(zip(LINES, map(json.loads, printed), strict=True))


def in_python(line):
    for java, python in RESPELLINGS.items():
        line = re.sub(java, python, line)
    names = {n: getattr(p, n) for p in (protobuf, util) for n in dir(p)}
    try:
        result = eval(line, {**names, "Parcel": Parcel, "list_of": lambda *a: list(a)})
    except Exception as error:
        return type(error).__name__
    return json.dumps(result) if isinstance(result, bool) else str(result)


@pytest.mark.parametrize("line", LINES)
def test_same_result(in_java, line):
    assert in_python(line) == in_java[line]

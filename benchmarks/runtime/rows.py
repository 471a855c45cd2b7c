"""The work that is timed against _pb2, in each contender's own spelling.

A statement leaves its answer in `out`. It sees the classes of `types.TYPES` and the
data of `inputs`, and what its setup assigned. A row is added by adding it to ROWS.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from benchmarks.model import PEERS, STYLES, each_style

Code = Mapping[str, str]


@dataclass(frozen=True)
class Row:
    key: str
    title: str
    targets: Mapping[str, float]
    timed: Code
    setup: Code = field(default_factory=dict)
    # The type of `out`, if it is a message or the bytes of one.
    message: str = ""
    # The setup is run before every call, so that nothing kept from a call can help.
    first_call: bool = False
    # The order of a map's entries differs between contenders.
    unordered: bool = False
    # If `out` is a message in another form: "json", "text" or "dict".
    form: str = ""


def code(usual: str, **own: str) -> Code:
    return {**dict.fromkeys(("pb2", *STYLES, *PEERS), usual), **own}


def parsed(target: str, cls: str, data: str, then: str = "") -> Code:
    methods = {
        "pb2": "FromString",
        "java": "parseFrom",
        "rust": "decode",
        "buf": "from_binary",
        "better": "parse",
        "plus": "deserialize",
    }
    return {k: f"{target} = {cls}.{v}({data}); {then}" for k, v in methods.items()}


def parse(data: str, cls: str, title: str, target: float) -> Row:
    timed = parsed("out", cls, data)
    return Row(
        f"parse-{data}", f"parse {title}", each_style(target), timed, message=cls
    )


def serialize(data: str, cls: str, title: str, pb2_arguments: str) -> Row:
    timed = {
        "pb2": f"out = m.SerializeToString({pb2_arguments})",
        "java": "out = m.toByteArray()",
        "rust": "out = m.encode_to_vec()",
        "buf": "out = m.to_binary()",
        "better": "out = bytes(m)",
        "plus": f"out = {cls}.serialize(m)",
    }
    return Row(
        f"serialize-{data}",
        f"serialize {title}",
        each_style(1.05),
        timed,
        parsed("m", cls, data),
        message=cls,
        first_call=True,
    )


def walk(data: str, cls: str, title: str) -> Row:
    return Row(
        f"walk-{data}",
        f"parse {title}, then read every leaf",
        {"java": 2.2, "rust": 2.0},
        parsed("m", cls, data, f"out = []; walk_{data}(m, out.append)"),
        unordered=True,
    )


def in_rust(
    key: str, title: str, setup: str, timed: str, pb2: str = "", message: str = ""
) -> Row:
    """A row that changes a message gets a fresh one for each call."""
    return Row(
        key,
        title,
        {"rust": 2.5},
        {"pb2": pb2 or timed, "rust": timed},
        {"pb2": setup, "rust": setup},
        message,
        first_call=bool(message),
    )


_POINT = parsed("m", "Point", "full_point")
_FLOATS = code(
    "m = Contents(fp32_contents=floats)",
    java="m = Contents.newBuilder().addAllFp32Contents(floats).build()",
)
_BYTES = {"java": 2.7, "rust": 1.1}

ROWS = [
    parse("tree", "Tree", "a tree of 10,000 messages", 1.05),
    parse("model", "Model", "saved_model", 1.05),
    parse("request", "Request", "a 16 MB request", 1.05),
    serialize("tree", "Tree", "the tree", ""),
    serialize("model", "Model", "saved_model", "deterministic=True"),
    serialize("request", "Request", "the 16 MB request", "deterministic=True"),
    parse("point", "Point", "a small message", 1.6),
    Row(
        "build-point",
        "build a small message and serialize it",
        {"java": 2.0, "rust": 2.2},
        {
            "pb2": "out = Point(size=7, label='seven').SerializeToString()",
            "java": "out = Point.newBuilder().setSize(7).setLabel('seven')"
            ".build().toByteArray()",
            "rust": "out = Point(size=7, label='seven').encode_to_vec()",
            "buf": "out = Point(size=7, label='seven').to_binary()",
            "better": "out = bytes(Point(size=7, label='seven'))",
            "plus": "out = Point.serialize(Point(size=7, label='seven'))",
        },
        message="Point",
    ),
    Row(
        "read-number",
        "read a number field",
        {"java": 1.8, "rust": 2.4},
        code("out = m.size", java="out = m.getSize()"),
        _POINT,
    ),
    Row(
        "read-enum",
        "read an enum field",
        each_style(3),
        code("out = m.color", java="out = m.getColor()"),
        _POINT,
    ),
    Row(
        "read-option",
        "read an optional field, or None",
        {"rust": 2},
        code(
            "out = m.weight",
            pb2="out = m.weight if m.HasField('weight') else None",
            java="out = m.getWeight() if m.hasWeight() else None",
            buf="out = m.weight if m.has_field('weight') else None",
            plus="out = m.weight if 'weight' in m else None",
        ),
        _POINT,
    ),
    in_rust(
        "rust-push",
        "push 1,000 numbers, one by one",
        "out = Branch()",
        "for i in range(1000): out.numbers.push(i)",
        pb2="for i in range(1000): out.numbers.append(i)",
        message="Branch",
    ),
    in_rust(
        "rust-map-get",
        "get a number from a map",
        "m = Index(sizes={str(i): i for i in range(100)})",
        "out = m.sizes.get('7')",
    ),
    in_rust(
        "rust-element",
        "read a field of a list's element",
        "m = Branch(points=[Point(size=i) for i in range(100)])",
        "out = m.points[7].size",
    ),
    walk("tree", "Tree", "the tree"),
    walk("model", "Model", "saved_model"),
    Row(
        "walk-again",
        "read every leaf of saved_model again",
        {"java": 0.6, "rust": 0.8},
        code("out = []; walk_model(m, out.append)"),
        parsed("m", "Model", "model", "walk_model(m, id)"),
        unordered=True,
    ),
    Row(
        "floats-set-list",
        "set a million floats from a list",
        each_style(1.2),
        code(
            "out = Contents(fp32_contents=floats)",
            java="out = Contents.newBuilder().addAllFp32Contents(floats).build()",
        ),
        message="Contents",
    ),
    Row(
        "floats-set-numpy",
        "set a million floats from numpy",
        each_style(1.2),
        code(
            # _pb2 also takes the array itself, but several times more slowly.
            "out = Contents(fp32_contents=array.tolist())",
            java="out = Contents.newBuilder().addAllFp32Contents(array).build()",
            rust="out = Contents(fp32_contents=array)",
            plus="out = Contents(fp32_contents=array)",
        ),
        message="Contents",
    ),
    Row(
        "floats-get-list",
        "read a million floats as a list",
        each_style(1.2),
        code("out = list(m.fp32_contents)", java="out = list(m.getFp32ContentsList())"),
        _FLOATS,
        first_call=True,
    ),
    Row(
        "floats-get-numpy",
        "read a million floats into numpy",
        each_style(1.2),
        code(
            "out = numpy.asarray(m.fp32_contents, 'float32')",
            java="out = numpy.asarray(m.getFp32ContentsList(), 'float32')",
        ),
        _FLOATS,
        first_call=True,
    ),
    Row(
        "bytes-set",
        "set a 16 MB bytes field",
        each_style(1.1),
        code(
            "out = Tensor(tensor_content=blob)",
            java="out = Tensor.newBuilder().setTensorContent(blob).build()",
        ),
        message="Tensor",
    ),
    Row(
        "bytes-get",
        "read a 16 MB bytes field",
        _BYTES,
        code("out = m.tensor_content", java="out = m.getTensorContent()"),
        code(
            "m = Tensor(tensor_content=blob)",
            java="m = Tensor.newBuilder().setTensorContent(blob).build()",
        ),
        first_call=True,
    ),
    Row(
        "bytes-set-request",
        "put a 16 MB tensor in a request",
        each_style(1.1),
        code(
            "out = Request(raw_input_contents=[blob])",
            java="out = Request.newBuilder().addRawInputContents(blob).build()",
        ),
        message="Request",
    ),
    Row(
        "bytes-get-request",
        "read the tensor of a request",
        _BYTES,
        code("out = m.raw_input_contents[0]", java="out = m.getRawInputContents(0)"),
        parsed("m", "Request", "request"),
        first_call=True,
    ),
]

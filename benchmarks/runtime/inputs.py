"""The data that every contender is given."""

from pathlib import Path

import numpy
from google.protobuf import json_format, text_format

from benchmarks.runtime.contenders import Names


def inputs(pb2: Names, corpus: Path) -> Names:
    random = numpy.random.default_rng(0)
    array, blob = random.random(10**6, dtype="float32"), random.bytes(16 * 2**20)
    tree = pb2["Tree"]()
    for i in range(2000):
        branch = tree.branches.add(name=f"branch {i}")
        for j in range(4):
            branch.points.add(size=i * j, label=f"point {j}", color=j % 3)
    request = pb2["Request"](model_name="resnet", raw_input_contents=[blob])
    request.inputs.add(name="image", datatype="FP32", shape=[4, 1024, 1024])
    model = (corpus / "payloads" / "saved_model.binpb").read_bytes()
    # JSON and dicts have no place for unknown fields.
    known_model = pb2["Model"].FromString(model)
    known_model.DiscardUnknownFields()
    return {
        "numpy": numpy,
        "json_format": json_format,
        "text_format": text_format,
        "array": array,
        "floats": array.tolist(),
        "blob": blob,
        "point": pb2["Point"](size=7, label="seven").SerializeToString(),
        "full_point": pb2["Point"](size=7, color=2, weight=9).SerializeToString(),
        "tree": tree.SerializeToString(),
        "request": request.SerializeToString(),
        "model": model,
        "known_model": known_model.SerializeToString(),
        "known_tree": tree.SerializeToString(),
        "model_json": json_format.MessageToJson(known_model, indent=None),
        "tree_json": json_format.MessageToJson(tree, indent=None),
    }

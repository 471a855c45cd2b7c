"""Reads TensorFlow's own payloads in both styles, beside `_pb2` in one process."""

import sys
from pathlib import Path

from gen.java.org.tensorflow import framework as java
from gen.java.tensorflow import Struct as JavaStruct
from gen.rust import tensorflow as rust
from tensorflow.core.protobuf import (
    config_pb2,
    control_flow_pb2,
    saved_model_pb2,
    struct_pb2,
)


def read(name, java_class, rust_class, pb2_class):
    data = Path(sys.argv[1], f"{name}.binpb").read_bytes()
    original = pb2_class.FromString(data)
    as_java, as_rust = java_class.parseFrom(data), rust_class.decode(data)
    assert pb2_class.FromString(as_java.toByteArray()) == original
    assert pb2_class.FromString(as_java.toBuilder().build().toByteArray()) == original
    assert pb2_class.FromString(as_rust.encode_to_vec()) == original
    return as_java, as_rust, original


j, r, _ = read("config", java.ConfigProto, rust.ConfigProto, config_pb2.ConfigProto)
parallel = j.getGraphOptions().getRewriteOptions().getAutoParallel()
assert (parallel.getEnable(), parallel.getNumReplicas()) == (True, 2)
parallel = r.graph_options.rewrite_options.auto_parallel
assert (parallel.enable, parallel.num_replicas) == (True, 2)

j, r, _ = read(
    "tensor_spec",
    JavaStruct.TensorSpecProto,
    rust.TensorSpecProto,
    struct_pb2.TensorSpecProto,
)
assert (j.getName(), j.getDtype()) == ("image", java.DataType.DT_FLOAT)
assert [dim.getSize() for dim in j.getShape().getDimList()] == [-1, 224, 224, 3]
assert (r.name, r.dtype()) == ("image", rust.DataType.DtFloat)
assert [dim.size for dim in r.shape.dim] == [-1, 224, 224, 3]

j, r, _ = read(
    "while_context",
    java.WhileContextDef,
    rust.WhileContextDef,
    control_flow_pb2.WhileContextDef,
)
loop = ("outer/while_context", 8, 3)
assert (
    j.getContextName(),
    j.getParallelIterations(),
    j.getNestedContextsCount(),
) == loop
assert (r.context_name, r.parallel_iterations, len(r.nested_contexts)) == loop

j, r, model = read(
    "saved_model", java.SavedModel, rust.SavedModel, saved_model_pb2.SavedModel
)
nodes = [(n.name, n.op, sorted(n.attr)) for n in model.meta_graphs[0].graph_def.node]
assert len(nodes) > 24
assert nodes == [
    (node.getName(), node.getOp(), list(node.getAttrMap()))
    for node in j.getMetaGraphs(0).getGraphDef().getNodeList()
]
assert nodes == [(n.name, n.op, list(n.attr)) for n in r.meta_graphs[0].graph_def.node]

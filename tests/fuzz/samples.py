"""The payloads that are mutated, each with its class in both styles."""

from dataclasses import dataclass

_OLD = [
    r'id: 1 name: "h\303\251" states: [ONE, TWO] Part { words: "a" words: "b" }',
    'id: -1 labels { key: "k" value: "v" } ranks { key: -2 value: TWO } ratio: 1.5e3',
    r'id: 2 children { key: "c" value { id: 3 data: "\x00\377" } } title: "t"',
    'id: 0x4 [kinds.next] { id: 5 } [kinds.aliases]: "x"',
    'id: 6 set { [kinds.Item.item] { note: "n" } }',
]
_KNOWN = [
    'any { [type.googleapis.com/kinds.Old] { id: 1 name: "packed" } }',
    "any { [a/google.protobuf.Duration] { seconds: -3 nanos: -5 } } count { value: 9 }",
    "time { seconds: 1700000000 nanos: 500 } span { seconds: 315576000000 }",
    'mask { paths: "a.b_c" paths: "d" } weight { value: 3.4e38 }',
    """value { struct_value { fields { key: "k" value { list_value {
        values { number_value: 1 } values { null_value: NULL_VALUE } } } } } }""",
]


@dataclass
class Sample:
    java_class: type
    rust_class: type
    forms: dict
    """The bytes of each format: binary, json and text."""


def load(output, corpus):
    framework = output.module("java.org.tensorflow.framework")
    tensorflow = output.module("rust.tensorflow")
    text_format = output.module("java.com.google.protobuf").TextFormat
    printer = output.module("java.com.google.protobuf.util").JsonFormat.printer()
    printer = printer.omittingInsignificantWhitespace()

    def sample(message, rust_package, **as_found):
        forms = {
            "binary": message.toByteArray(),
            "json": printer.print(message).encode(),
            "text": str(message).encode(),
        }
        rust_class = getattr(rust_package, type(message).__name__)
        return Sample(type(message), rust_class, forms | as_found)

    def payload(name, cls):
        data = (corpus / "payloads" / f"{name}.binpb").read_bytes()
        return sample(cls.parseFrom(data), tensorflow, binary=data)

    def written(text, cls, rust_package):
        return sample(text_format.parse(text, cls), rust_package, text=text.encode())

    spec = output.module("java.tensorflow").Struct.TensorSpecProto
    model = payload("saved_model", framework.SavedModel)
    graph = framework.SavedModel.parseFrom(model.forms["binary"]).getMetaGraphs(0)
    nodes = {node.getOp(): node for node in graph.getGraphDef().getNodeList()}
    config = output.module("java.inference").ModelConfigOuterClass.ModelConfig
    java_kinds, rust_kinds = output.module("java.kinds"), output.module("rust.kinds")
    samples = [
        model,
        payload("config", framework.ConfigProto),
        payload("tensor_spec", spec),
        payload("while_context", framework.WhileContextDef),
        *(sample(node, tensorflow) for node in nodes.values()),
        *(
            written(path.read_text("utf-8"), config, output.module("rust.inference"))
            for path in sorted((corpus / "triton" / "configs").glob("*.pbtxt"))
        ),
        *(written(text, java_kinds.Old, rust_kinds) for text in _OLD),
        *(written(text, java_kinds.Known, rust_kinds) for text in _KNOWN),
    ]
    return [each for each in samples if each.forms["binary"]]

"""Triton's configurations and TensorFlow's payloads print exactly as in Java."""

import json

from tests.interop.java.values import differences

PAYLOADS = {
    "config.binpb": "org.tensorflow.framework.ConfigProto",
    "saved_model.binpb": "org.tensorflow.framework.SavedModel",
    "tensor_spec.binpb": "tensorflow.Struct$TensorSpecProto",
    "while_context.binpb": "org.tensorflow.framework.WhileContextDef",
}


def check_printing(schema, classes_by_file):
    text_format = schema.find("com.google.protobuf.TextFormat")
    arguments = [each for file, cls in classes_by_file.items() for each in (cls, file)]
    printed = map(json.loads, schema.run_java("Print", *arguments))
    for (file, cls), java in zip(classes_by_file.items(), printed, strict=True):
        builder = schema.find(cls.replace("$", ".")).newBuilder()
        if file.suffix == ".pbtxt":
            text_format.merge(file.read_text(encoding="utf-8"), builder)
        else:
            builder.mergeFrom(file.read_bytes())
        message = builder.build()
        assert differences(schema, message, java["forms"]) == [], file.name
        line = text_format.printer().emittingSingleLine(True).printToString(message)
        assert line == java["line"], file.name


def test_triton_configurations(bindings, corpus):
    files = sorted((corpus / "triton" / "configs").iterdir())
    assert len(files) == 31
    cls = "inference.ModelConfigOuterClass$ModelConfig"
    check_printing(bindings("triton"), dict.fromkeys(files, cls))


def test_tensorflow_payloads(bindings, corpus):
    files = {corpus / "payloads" / name: cls for name, cls in PAYLOADS.items()}
    check_printing(bindings("tensorflow"), files)

"""The table that the clash rules read lists just what the templates write."""

import ast

import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorSet
from protostyle.output.templating import environment
from protostyle.schema.build import build_schema
from protostyle.styles.java import accessor_table, inherited
from protostyle.styles.java.style import JavaStyle

from tests.support import BIN, run, write_files

TYPES = ["int32", "double", "bool", "string", "bytes", "Kind", "Every"]
LABELS = {"proto2": ["optional", "required"], "proto3": ["optional", ""]}


def every_kind_of_field(syntax):
    declared = [f"{label} {each}" for label in LABELS[syntax] for each in TYPES]
    declared += [f"repeated {each}" for each in TYPES]
    declared += [f"map<string, {each}>" for each in TYPES]
    fields = "".join(f"{each} f{n} = {n};" for n, each in enumerate(declared, 1))
    members = "".join(f"{each} m{n} = {n};" for n, each in enumerate(TYPES, 100))
    return f"""
        syntax = "{syntax}";
        enum Kind {{ NONE = 0; }}
        message Every {{ {fields} oneof choice {{ {members} }} }}
    """


@pytest.fixture(scope="module")
def jinja():
    return environment(JavaStyle)


@pytest.fixture(params=LABELS)
def message(request, tmp_path):
    """The view of a message that has every kind of field."""
    write_files(tmp_path, {"every.proto": every_kind_of_field(request.param)})
    protoc = [BIN / "python", "-m", "grpc_tools.protoc", "-I.", "-oset", "every.proto"]
    run(*protoc, cwd=tmp_path, check=True)
    descriptors = FileDescriptorSet.FromString((tmp_path / "set").read_bytes())
    schema = build_schema(descriptors.file)
    [module] = JavaStyle(schema).plan(schema.files["every.proto"]).modules
    return module.context["messages"][0]


def arities(text):
    """By name. An implementation follows its overloads, and so replaces them."""
    methods = ast.parse(f"class C:{text}").body[0].body
    return {each.name: arity(each.args) for each in methods}


def arity(parameters):
    if parameters.vararg or parameters.defaults:
        return None
    return len(parameters.posonlyargs + parameters.args) - 1


def test_the_table_and_the_templates_agree(jinja, message):
    members = (*message.model.fields, *message.model.oneofs)
    py = message.accessors.py
    for member, view in zip(members, message.accessors.members, strict=True):
        template = jinja.get_template(view.template).module
        listed = {False: {}, True: {}}
        for each in accessor_table.accessors_of(member):
            listed[each.on_builder][each.name(view.stem)] = each.arity
        assert arities(template.readers(view, "rt", py)) == listed[False]
        assert arities(template.writers(view, "Builder", "rt", py)) == listed[True]


def test_each_inherited_method_has_a_signature(jinja, message):
    template = jinja.get_template("accessors/inherited.j2").module
    for name in inherited.IN_EXTENDABLE_MESSAGES:
        text = template.inherited_signatures(name, "B", "rt", message.accessors.py)
        assert text.startswith("(self, "), name

"""A user's style: from a folder or a package, from nothing or over a built-in one."""

import copy
import os
import pickle
import sys

import pytest
from protostyle.doors import cli

from tests.support import BIN, ROOT, Output, check_quality, read_tree, run, write_files

SCHEMA = """edition = "2023"; package shop; import "google/protobuf/descriptor.proto";
    option features = { json_format: LEGACY_BEST_EFFORT, field_presence: IMPLICIT };
    extend google.protobuf.FieldOptions { string unit = 5000; }
    enum Size { SMALL = 0; name = 1; }
    message Node {
      Node next = 1; repeated Node all = 2; map<string, Node> by = 3; Size size = 4;
      int32 to_bytes = 5 [(unit) = "k\\"g"]; int32 fooBar = 6; int32 foo_bar = 7;
      repeated string class = 8; int32 _pb = 9;
    }"""
JAVA = "from protostyle.authoring import JavaStyle\nclass Mine(JavaStyle): pass\n"
EXTENDS = '{% extends "java/message.j2" %}\n'


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"protos/shop.proto": SCHEMA}))
    return tmp_path


def main(*arguments):
    return cli.main(["generate", "protos", "--out=out", *arguments])


@pytest.fixture(scope="module")
def plain(generate, tmp_path_factory):
    style = tmp_path_factory.mktemp("styles") / "plain"
    assert cli.main(["new-style", str(style)]) == 0
    return generate(SCHEMA, style)


def test_the_starter_reaches_every_field(plain):
    shop = plain.module("plain.shop")
    node = shop.Node()
    node.size, node.to_bytes_, node.class_ = shop.Size.name_, 5, ["a"]
    node.foo_bar_, node.foo_bar, node.pb = 6, 7, 9
    assert node.to_bytes() == bytes.fromhex("2001 2805 3006 3807 420161 4809")
    assert shop.Node.from_bytes(b"\x20\x09").size == 9
    assert pickle.loads(pickle.dumps(node)) == copy.copy(node) == node


def test_a_stored_pickle_opens(plain):
    """Spelled out as it was first stored, so that no release can change it."""
    package = f"{plain.folder.name}.plain.shop".encode()
    stored = b"cbuiltins\ngetattr\n(c%b\nNode\nV_from_bytes\ntR(C\x020\x06tR." % package
    assert pickle.loads(stored).foo_bar_ == 6


def test_the_wrapper_has_value_semantics(plain):
    node = plain.module("plain.shop").Node()
    assert node.next is None
    with pytest.raises(AttributeError):
        node.class_.append("lost")
    with pytest.raises(TypeError):
        node.by["lost"] = node
    assert node.to_bytes() == b""
    node.foo_bar = 1
    node.next = node
    node.all, node.by = [node.next], {"b": node.next, "a": node}
    node.all, old = node.all, node.next
    node.next = None
    assert (old.foo_bar, node.all, list(node.by)) == (1, (old,), ["a", "b"])
    before = node.to_bytes()
    for name, wrong in {"all": [old, 1], "class_": "ab", "foo_bar": 1 << 40}.items():
        with pytest.raises((TypeError, ValueError), match=r"shop\.Node\."):
            setattr(node, name, wrong)
    assert node.to_bytes() == before


def test_the_starter_on_the_hard_schemas(tmp_path, monkeypatch):
    """Each field has a property of its own, and the checkers accept it all."""
    monkeypatch.syspath_prepend(tmp_path)
    assert cli.main(["new-style", str(tmp_path / "plain")]) == 0
    cases = [p for p in (ROOT / "tests/hard_schemas/cases").iterdir() if p.is_dir()]
    output = Output(tmp_path / "hard_plain")
    output.generate(*cases, f"--style={tmp_path / 'plain'}")
    for path in (output.folder / "plain/_protos").glob("*.py"):
        output.module(f"plain._protos.{path.stem}")
    wrapper = output.module("plain._runtime.wrapper").Wrapper
    assert len(wrapper.__subclasses__()) > 200
    for cls in wrapper.__subclasses__():
        names = [name for name, each in vars(cls).items() if type(each) is property]
        assert len(names) == len(cls._pb_class.DESCRIPTOR.fields)
        message = pickle.loads(pickle.dumps(cls()))
        for name in names:
            setattr(message, name, getattr(message, name))
    check_quality(output.folder)


def test_templates_alone_make_a_style(project):
    template = """{% for enum in file.all_enums() %}
class {{ names.define(enum) }}: ...
{% endfor %}{% for message in file.all_messages() %}
class {{ names.define(message) }}:
  UNITS = [{% for field in message.fields if "shop.unit" in field.options %}
    {{ field.options["shop.unit"] | string_literal }},{% endfor %}]
{% endfor %}"""
    write_files(project, {"units/file.py.j2": template})
    assert main("--style=units") == 0
    script = "from out.units.shop import Node; print(Node.UNITS)"
    assert run(sys.executable, "-c", script).stdout == "['k\"g']\n"
    assert main("--style=units", "--check") == 0

    saved = "\ufeff" + template.replace("\n", "\r\n")
    write_files(project, {"units/file.py.j2": saved})
    assert main("--style=units", "--check") == 0
    write_files(project, {"units/file.py.j2": template.replace("UNITS", "OTHERS")})
    assert main("--style=units", "--check") == 1


def test_blocks_and_a_runtime_over_the_java_style(generate, tmp_path):
    block = "{{% block {} %}}\n{}def {}(self): return {}\n{{% endblock %}}\n".format
    helper = '{{ scope.symbol("_runtime.mine", "GREETING") }}'
    template = (
        EXTENDS
        + block("members", "", "greet", helper)
        + block("builder_members", " " * 4, "kind", "{{ class_name }}")
        + block("or_builder_members", " " * 4, "size", "{{ model.fields | length }}")
    )
    files = {"style.py": JAVA, "message.j2": template, "runtime/mine.py": "GREETING=1"}
    output = generate(SCHEMA, write_files(tmp_path / "more", files))
    node = output.module("more.shop").Schema.Node
    builder = node.newBuilder().setFooBar6(2)
    assert (builder.build().greet(), builder.kind(), builder.size()) == (1, node, 9)
    assert not hasattr(builder, "greet")


def test_the_plugin_and_an_entry_point_write_the_same(project):
    style = project / "site/mine/hexed"
    assert cli.main(["new-style", str(style), "--extends=rust"]) == 0
    write_files(
        project / "site/mine-1.dist-info",
        {
            "METADATA": "Name: mine\nVersion: 1\n",
            "entry_points.txt": "[protostyle.styles]\nhexed = mine.hexed\n",
        },
    )
    installed = os.environ | {"PYTHONPATH": "site"}
    assert "hexed" in run(BIN / "protostyle", "styles", env=installed).stdout
    generate = [BIN / "protostyle", "generate", "protos", "--style=hexed", "--out=out"]
    run(*generate, env=installed, check=True)
    script = "from out.hexed.shop import Node; print(Node(size=1).to_hex())"
    assert run(sys.executable, "-c", script).stdout == "2001\n"

    (style / "struct.j2").rename(project / "struct.j2")
    assert "as package data" in run(*generate, env=installed).stderr
    (project / "struct.j2").rename(style / "struct.j2")

    (project / "other").mkdir()
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "-Iprotos", "shop.proto"]
    options = ["--protostyle_out=other", "--protostyle_opt=style=site/mine/hexed"]
    run(*protoc, f"--plugin={BIN / 'protoc-gen-protostyle'}", *options, check=True)
    assert read_tree(project / "other") == read_tree(project / "out")


def plain_with(line):
    head = "from protostyle.authoring import PlainStyle\nclass Mine(PlainStyle):\n"
    return {"style.py": f"{head}  {line}", "file.py.j2": ""}


MISTAKES = {
    "syntax": ({"file.py.j2": "\n{% if %}"}, "file.py.j2:2: TemplateSyntaxError"),
    "undefined": ({"file.py.j2": "\n\n{{ file.nme }}"}, "file.py.j2:3: Undefined"),
    "filter": ({"file.py.j2": "{{ 1 | nope }}"}, "file.py.j2:1: "),
    "included": ({"file.py.j2": '{% include "b.j2" %}', "b.j2": "{{ x }}"}, "b.j2:1"),
    "missing": ({"file.py.j2": '{% include "b.j2" %}'}, "no template b.j2"),
    "not Python": ({"file.py.j2": "class ="}, "class ="),
    "not UTF-8": ({"file.py.j2": b"# \xe9"}, "as UTF-8"),
    "no template": ({"notes.txt": ""}, "needs a file.py.j2"),
    "script": ({"style.py": "\n1 / 0"}, "style.py:2: ZeroDivisionError"),
    "script's syntax": ({"style.py": "\nclass"}, "style.py:2: SyntaxError"),
    "no define": ({"file.py.j2": ""}, "defines no class for google.protobuf.Any;"),
    "name of text": ({"file.py.j2": "{{ names.of('a') }}"}, "takes a type or a member"),
    "no message": (
        {"file.py.j2": "{{ file.messages[0].fields[0].message }}"},
        "file.py.j2:1: TypeError: google.protobuf.Any.type_url holds no messages",
    ),
    "no return": (plain_with("def type_name(self, _): pass"), "style.py:3: type_name"),
    "misspelt": (plain_with("def members_name(self): pass"), "mean member_name?"),
    "no tuple": (plain_with("reserved = ('id')"), "('id',)"),
    "not plain": ({"style.py": JAVA.replace("pass", "reserved = ()")}, "only a Plain"),
    "outside": ({"style.py": JAVA, "message.j2": EXTENDS + "x = 1"}, "outside a block"),
    "runtime": ({"style.py": JAVA, "runtime/a.py": "\nclass"}, "a.py:2: SyntaxError"),
    "no module": (
        {
            "style.py": JAVA + "Mine.formats_itself = True",
            "outer_class.j2": '{{ scope.symbol("runtime.a", "b") }}',
        },
        "runtime.a, which does not exist",
    ),
    "no class": ({"style.py": ""}, "one subclass"),
    "no base": ({"file.py.j2": "", "message.j2": EXTENDS}, "subclass of JavaStyle"),
    "file name": ({"style.py": JAVA, "mesage.j2": EXTENDS}, "this file message.j2"),
    "block": (
        {"style.py": JAVA, "message.j2": EXTENDS + "{% block x %}{% endblock %}"},
        "message.j2:2: java/message.j2 has no block x",
    ),
}


@pytest.mark.parametrize(("files", "said"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named_with_its_place(project, capsys, files, said):
    write_files(project / "mine", files)
    assert main("--style=mine") != 0
    assert said in capsys.readouterr().err
    assert not (project / "out").exists()


def test_a_new_style_replaces_nothing(project, capsys):
    before = read_tree(project)
    assert cli.main(["new-style", "protos"]) == 1
    assert "already exists" in capsys.readouterr().err
    assert read_tree(project) == before


def test_two_styles_cannot_share_a_folder(project, capsys):
    write_files(project, {"a/Java/file.py.j2": ""})
    assert main("--style=java", "--style=a/Java") == 2
    assert "two styles" in capsys.readouterr().err


def test_a_hyphen_a_helper_and_a_module_that_is_broken(project):
    assert cli.main(["new-style", "my-style"]) == 0
    for name, old, new in [
        ("file.py.j2", '"Wrapper"', '"Wraper"'),
        ("style.py", "class MyStyle", "from .helper import x\nclass MyStyle"),
    ]:
        path = project / "my-style" / name
        path.write_text(path.read_text().replace(old, new))
    write_files(project, {"my-style/helper.py": "x = 1"})
    assert main("--style=my-style") == 0
    error = run(sys.executable, "-c", "from out.my_style.shop import Node").stderr
    assert "has no attribute 'Wraper'" in error.splitlines()[-1]

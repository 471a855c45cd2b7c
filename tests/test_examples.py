"""The programs in examples/ run, and print what they should."""

import re
import sys

import pytest
from google.protobuf.message import DecodeError, EncodeError

from tests.support import ROOT, check_quality, run

GO = ROOT / "examples/styles/go"

TRITON = """\
live: True
config: square
square: [1.0, 4.0, 9.0]
refused: no model named cube
relu: [0.0, 0.5]
skipped: no model named cube
square: [4.0, 0.25]
"""


def test_triton_gives_the_same_answers_in_both_styles():
    result = run(sys.executable, "-m", "examples.triton", cwd=ROOT, timeout=120)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == f"Java style\n{TRITON}\nRust style\n{TRITON}"


@pytest.mark.parametrize("style", ["java", "rust"])
def test_the_secured_depots_unit_test_passes(style):
    module = f"examples.secured_depot.{style}_style.test_depot"
    result = run(sys.executable, "-m", "unittest", module, cwd=ROOT)
    assert result.returncode == 0, result.stderr
    assert "Ran 5 tests" in result.stderr


@pytest.fixture(scope="module")
def go(generate):
    return generate(ROOT / "protos", GO)


def test_the_go_readme_runs(go):
    (example,) = re.findall(
        r"```python\n(.*?)```", (GO / "README.md").read_text(), re.S
    )
    exec(example.replace("from gen.", f"from {go.folder.name}."), {})


def test_black_and_the_type_checkers_accept_the_go_style(go):
    check_quality(go.folder)


def test_go_names_are_those_of_protoc_gen_go(generate):
    schema = """
    syntax = "proto3";
    package names;
    enum top_level { ZERO = 0; }
    message outer_box {
      message Inner {}
      message lower {}
      message _hidden {}
      enum Kind { KIND_A = 0; b = 1; }
      int32 num_replicas = 1;
      int32 _id = 2;
      int32 sha256sum = 3;
      int32 x_1 = 4;
      int32 two__bars_ = 5;
      int32 HTTP_Url = 6;
      int32 descriptor = 7;
      int32 get_x_1 = 8;
    }
    """
    names = generate(schema, GO).module("go.names")
    assert {name for name in dir(names) if name[0] != "_"} == {
        *("TopLevel", "TopLevel_ZERO", "OuterBox", "OuterBox_Inner", "OuterBoxLower"),
        *("OuterBox_XHidden", "OuterBox_Kind", "OuterBox_KIND_A", "OuterBox_b"),
    }
    fields = {"NumReplicas", "XId", "Sha256Sum", "X_1", "Two_Bars_", "HTTP_Url"}
    fields |= {"Descriptor_", "GetX_1_"}
    members = {name for name in dir(names.OuterBox) if name[0] != "_"}
    assert members == fields | {f"Get{name}" for name in fields}


def test_a_go_constant_gives_way_to_a_type(generate, capsys):
    schema = 'syntax = "proto3"; package p; enum E { A = 0; } message E_A {}'
    p = generate(schema, GO).module("go.p")
    assert p.E_A_ is p.E.A
    assert repr(p.E_A()) == "E_A()"
    assert "is named E_A_" in capsys.readouterr().err


def test_go_getters_give_defaults_where_fields_are_nil(go):
    pb = go.module("go.showcase")
    waybill = pb.Waybill()
    assert (waybill.Copies, waybill.Payer, waybill.Previous) == (None, None, None)
    assert waybill.GetPrevious().GetCopies() == 3
    assert waybill.GetPayer() is pb.Waybill_RECEIVER
    assert waybill == pb.Waybill()
    parcel = pb.Parcel(Locker=0)
    assert (parcel.Locker, parcel.Depot, parcel.Label) == (0, None, "")
    parcel.Depot = "north"
    assert (parcel.Locker, parcel.Depot) == (None, "north")


def test_go_slices_and_maps_refuse_a_change_that_would_be_lost(go):
    parcel = go.module("go.showcase").Parcel(Tags=["a"], Fees={"tax": 1})
    with pytest.raises(TypeError):
        parcel.Tags[0] = "b"
    with pytest.raises(TypeError):
        parcel.Fees["tax"] = 2


def test_go_marshals_unmarshals_and_clones(go):
    pb, proto = go.module("go.showcase"), go.module("go.proto")
    parcel = pb.Parcel(Label="a", Replaces=pb.Parcel(Label="old"))
    clone = proto.Clone(parcel)
    proto.Unmarshal(b"\x10\x02", parcel.Replaces)
    assert proto.Marshal(parcel) == b"\x0a\x01a\x22\x02\x10\x02"
    assert proto.Size(parcel) == 7
    assert clone.GetReplaces().GetLabel() == "old"
    assert not proto.Equal(clone, parcel)
    with pytest.raises(DecodeError):
        proto.Unmarshal(b"\x0a\x05a", parcel)


def test_go_checks_required_fields_both_ways(go):
    pb, proto = go.module("go.showcase"), go.module("go.proto")
    with pytest.raises(EncodeError, match="required field number not set"):
        proto.Marshal(pb.Waybill())
    with pytest.raises(DecodeError, match="required field number not set"):
        proto.Unmarshal(b"", pb.Waybill())


def test_print_payload_needs_only_a_descriptor_set(tmp_path):
    schema, payload = tmp_path / "schema.binpb", tmp_path / "parcel.binpb"
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "-Iprotos", f"-o{schema}"]
    run(*protoc, "--include_imports", "showcase/parcel.proto", cwd=ROOT, check=True)
    payload.write_bytes(b"\n\x04pens")
    program = [sys.executable, "-m", "examples.print_payload", schema]
    result = run(*program, "showcase.Parcel", payload, cwd=ROOT)
    assert result.stdout == '{\n  "label": "pens"\n}\n'
    result = run(*program, "Parcel", payload, cwd=ROOT)
    assert (result.returncode, result.stdout) == (1, "")
    assert "no message Parcel" in result.stderr

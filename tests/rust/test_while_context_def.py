"""prost's `tensorflow.WhileContextDef`, member by member."""

import io

import pytest

from generated.rust.prost import DecodeError, EncodeError, Message
from generated.rust.tensorflow import ControlFlowContextDef, ValuesDef, WhileContextDef
from generated.rust.tensorflow.control_flow_context_def import Ctxt

SMALL_BYTES = b"\x0a\x04loop\x10\x0a"


def small():
    return WhileContextDef(context_name="loop", parallel_iterations=10)


def test_every_field_is_public_and_survives_the_wire():
    fields = {
        "context_name": "loop",
        "parallel_iterations": 10,
        "back_prop": True,
        "swap_memory": True,
        "pivot_name": "pivot",
        "pivot_for_pred_name": "pred",
        "pivot_for_body_name": "body",
        "loop_exit_names": ["exit"],
        "loop_enter_names": ["enter", "enter_1"],
        "values_def": ValuesDef(values=["x"], external_values={"a": "b"}),
        "maximum_iterations_name": "limit",
        "nested_contexts": [ControlFlowContextDef(ctxt=Ctxt.WhileCtxt(small()))],
    }
    context = WhileContextDef.decode(WhileContextDef(**fields).encode_to_vec())
    assert {name: getattr(context, name) for name in fields} == fields


def test_values_def_is_none_when_absent():
    context = WhileContextDef.default()
    assert context.values_def is None
    context.values_def = ValuesDef.default()
    assert context.values_def == ValuesDef()
    context.values_def = None
    assert context == WhileContextDef()


def test_nested_contexts_lead_back_to_the_type():
    context = small()
    context.nested_contexts.push(ControlFlowContextDef(ctxt=Ctxt.WhileCtxt(context)))
    match context.nested_contexts[0].ctxt:
        case Ctxt.WhileCtxt(inner):
            assert inner == small()
        case other:
            pytest.fail(repr(other))


def test_clone_clone_from_eq_and_ne():
    context, copy = small(), small().clone()
    assert copy.eq(context)
    copy.loop_exit_names.push("exit")
    assert copy.ne(context)
    context.clone_from(copy)
    copy.loop_exit_names.clear()
    assert context.loop_exit_names == ["exit"]


def test_debug_shows_every_field_in_the_order_of_declaration():
    assert repr(small()) == (
        'WhileContextDef { context_name: "loop", parallel_iterations: 10, '
        'back_prop: false, swap_memory: false, pivot_name: "", '
        'pivot_for_pred_name: "", pivot_for_body_name: "", loop_exit_names: [], '
        'loop_enter_names: [], values_def: None, maximum_iterations_name: "", '
        "nested_contexts: [] }"
    )


def test_encode_appends():
    assert isinstance(small(), Message)
    assert small().encoded_len() == 8
    buf = bytearray(b"head")
    small().encode(buf)
    small().encode_length_delimited(buf)
    assert buf == b"head" + SMALL_BYTES + b"\x08" + SMALL_BYTES


def test_a_fixed_buffer_that_is_too_small_is_an_encode_error():
    buf = bytearray(2)
    with pytest.raises(EncodeError) as caught:
        small().encode(memoryview(buf))
    assert str(caught.value) == (
        "failed to encode Protobuf message; "
        "insufficient buffer capacity (required: 8, remaining: 2)"
    )
    assert buf == b"\0\0"


def test_decode_length_delimited_reads_a_stream_one_message_at_a_time():
    stream = io.BytesIO()
    small().encode_length_delimited(stream)
    WhileContextDef(back_prop=True).encode_length_delimited(stream)
    stream.seek(0)
    assert WhileContextDef.decode_length_delimited(stream) == small()
    assert WhileContextDef.decode_length_delimited(stream).back_prop
    assert stream.read() == b""


def test_merge_overwrites_scalars_and_extends_lists():
    context = small().set_loop_exit_names(["a"])
    update = WhileContextDef(parallel_iterations=1, loop_exit_names=["b"])
    context.merge(update.encode_to_vec())
    context.merge_length_delimited(update.encode_length_delimited_to_vec())
    assert (context.context_name, context.parallel_iterations) == ("loop", 1)
    assert context.loop_exit_names == ["a", "b", "b"]


def test_clear():
    context = small()
    context.clear()
    assert context == WhileContextDef.default()


def test_bad_bytes_are_a_decode_error():
    for read in (WhileContextDef.decode, WhileContextDef().merge):
        with pytest.raises(DecodeError, match=r"^failed to decode Protobuf message: "):
            read(SMALL_BYTES[:3])

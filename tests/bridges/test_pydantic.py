"""Message classes as pydantic fields, and in a FastAPI application."""

import sys
from typing import Annotated

import pytest
from fastapi import Body, FastAPI
from fastapi.testclient import TestClient
from pydantic import TypeAdapter, ValidationError, create_model

from tests.rust.every_kind import SCHEMA, TYPES
from tests.support import ROOT, run

FIELDS = {
    "label": "<é>",
    "priority": 2,
    "sides": [0.1],
    "scans": [b"\xff"],
    "items": [{"name": "pen"}],
    "fees": {"duty": 2**53 + 1},
    "priority_by_leg": {1: 1},
    "sent_at": {"seconds": 1, "nanos": 5},
    "insured_cents": {"value": 0},
}
JSON = {
    "label": "<é>",
    "priority": "PRIORITY_EXPRESS",
    "sides": [0.1],
    "scans": ["/w=="],
    "items": [{"name": "pen"}],
    "fees": {"duty": "9007199254740993"},
    "priorityByLeg": {"1": "PRIORITY_STANDARD"},
    "sentAt": "1970-01-01T00:00:01.000000005Z",
    "insuredCents": 0,
}


@pytest.fixture(scope="module")
def order(style):
    return create_model("Order", parcels=(list[style.showcase.Parcel], ...))


def test_a_field_is_read_and_written_as_proto_json(style, order):
    model = order.model_validate({"parcels": [JSON]})
    assert model.parcels == [style.parcel(**FIELDS)]
    assert model.model_dump() == model.model_dump(mode="json") == {"parcels": [JSON]}
    assert order.model_validate_json(model.model_dump_json()) == model


def test_a_message_is_taken_as_it_is(style, order):
    parcel = style.parcel(label="a")
    assert order(parcels=[parcel]).parcels[0] is parcel


@pytest.mark.parametrize(
    ("value", "path", "cause"),
    [
        ({"items": [{}, {"quantity": "x"}]}, ("items", 1, "quantity"), "Not an int32"),
        ({"pockets": {"a": {"nme": 1}}}, ("pockets", "a", "nme"), "Cannot find field"),
        ({"priorityByLeg": {1: "NO"}}, ("priorityByLeg", "1"), "Invalid enum value"),
        ({"sides": [float("nan")]}, ("sides", 0), "got nan"),
        ({"label": object()}, ("label",), "got object"),
        ({"pockets": {1: {"tags": [1]}}}, ("pockets", "1", "tags", 0), "Not a string"),
        ("text", (), "Expect message object"),
    ],
)
def test_a_bad_value_is_a_validation_error_with_its_path(order, value, path, cause):
    with pytest.raises(ValidationError) as caught:
        order(parcels=[{}, value])
    (error,) = caught.value.errors()
    assert error["loc"] == ("parcels", 1, *path)
    assert cause in error["msg"]


def test_a_missing_required_field_is_refused(style):
    with pytest.raises(ValidationError, match="missing required fields: number"):
        TypeAdapter(style.showcase.Waybill).validate_python({})


@pytest.mark.parametrize("sent_at", ["sent_at", "sentAt"])
def test_include_and_exclude_reach_inside_by_either_name(style, order, sent_at):
    inner = style.parcel(label="a", sent_at={})
    parcel = style.parcel(
        sent_at={}, priority_by_leg={1: 1, 2: 2}, contents=[style.to_pb2(inner)]
    )
    chosen = {sent_at: True, "priority_by_leg": {1}, "contents": {"__all__": {sent_at}}}
    model, chosen = order(parcels=[parcel]), {"parcels": {0: chosen}}
    assert model.model_dump(exclude=chosen)["parcels"] == [
        {"contents": [{"label": "a"}], "priorityByLeg": {"2": "PRIORITY_EXPRESS"}}
    ]
    time = {"sentAt": "1970-01-01T00:00:00Z"}
    assert model.model_dump(include=chosen)["parcels"] == [
        {**time, "contents": [time], "priorityByLeg": {"1": "PRIORITY_STANDARD"}}
    ]


def test_an_enum_is_a_field_too(style):
    adapter = TypeAdapter(style.showcase.Priority)
    members = {adapter.validate_python(each) for each in ("PRIORITY_EXPRESS", 2, "2")}
    (member,) = members
    assert type(member) is style.showcase.Priority
    assert adapter.dump_python(adapter.validate_python(member)) == "PRIORITY_EXPRESS"
    assert adapter.json_schema()["enum"][2] == "PRIORITY_EXPRESS"
    for wrong in (None, True, 99, "EXPRESS", next(iter(style.showcase.Waybill.Payer))):
        with pytest.raises(ValidationError, match="one of PRIORITY_UNSPECIFIED, "):
            adapter.validate_python(wrong)


def test_a_union_tells_its_types_apart(style):
    item = style.showcase.Parcel.Item
    either = TypeAdapter(item | style.showcase.Scalars | None)
    for value in ({"name": "pen"}, {"aBool": True}, None):
        assert either.dump_python(either.validate_python(value)) == value


def test_the_json_schema_describes_the_fields(order):
    schema = order.model_json_schema()
    parcel = {"$ref": "#/$defs/Parcel"}
    assert schema["properties"]["parcels"]["items"] == parcel
    fields = schema["$defs"]["Parcel"]["properties"]
    assert len(fields) == 24
    assert fields["replaces"] == fields["contents"]["items"] == parcel
    assert fields["fees"]["additionalProperties"]["type"] == "string"
    assert fields["sentAt"]["format"] == "date-time"
    assert fields["insuredCents"]["maximum"] == 2**31 - 1
    assert schema["$defs"]["Priority"]["enum"][2] == "PRIORITY_EXPRESS"


def test_the_json_schema_has_the_required_fields(style):
    schema = TypeAdapter(style.showcase.Waybill).json_schema()
    assert schema["$defs"]["Waybill"]["required"] == ["number"]


def test_types_of_one_name_keep_their_own_schemas(generate, style):
    text = """syntax = "proto3"; package p; option java_multiple_files = true;
        message A { message Part { int32 x = 1; } Part part = 1; B.Part other = 2; }
        message B { message Part { bool y = 1; } }"""
    schema = TypeAdapter(generate(text).module(f"{style.name}.p").A).json_schema()
    names = [schema["properties"][k]["$ref"].split("/")[-1] for k in ("part", "other")]
    assert [list(schema["$defs"][n]["properties"]) for n in names] == [["x"], ["y"]]


def test_every_kind_of_field_has_a_schema(generate, style):
    output = generate(SCHEMA, style.name)
    for package in ("proto2", "proto3"):
        scope = output.module(f"{style.name}.{package}")
        scope = getattr(scope, package.title(), scope)
        for kind in ("Singles", "Options", "Lists", "Maps", "Choice"):
            fields = TypeAdapter(getattr(scope, kind)).json_schema()["properties"]
            assert len(fields) == len(TYPES)


@pytest.fixture(scope="module")
def client(style):
    app, parcel_class = FastAPI(), style.showcase.Parcel

    @app.post("/parcels")
    def echo(parcel: Annotated[parcel_class, Body()]) -> parcel_class:
        assert isinstance(parcel, parcel_class)
        return parcel

    @app.get("/parcels")
    def every() -> list[parcel_class]:
        return [style.parcel(**FIELDS)]

    @app.get("/by/{priority}", response_model_exclude={"label"})
    def by_priority(priority: style.showcase.Priority) -> parcel_class:
        return style.from_dict(parcel_class, {"label": "a", "priority": priority})

    return TestClient(app)


def test_fastapi_takes_an_enum_in_a_url_and_leaves_fields_out(client):
    assert client.get("/by/PRIORITY_EXPRESS").json() == {"priority": "PRIORITY_EXPRESS"}


def test_fastapi_refuses_a_number_that_json_lacks(client):
    headers = {"content-type": "application/json"}
    response = client.post("/parcels", content='{"sides": [NaN]}', headers=headers)
    assert response.status_code == 422


def test_fastapi_takes_and_returns_a_message(client):
    assert client.post("/parcels", json=JSON).json() == JSON
    assert client.get("/parcels").json() == [JSON]


def test_fastapi_answers_a_bad_body_with_its_path(client):
    response = client.post("/parcels", json={"items": [{"quantity": 1.5}]})
    assert response.status_code == 422
    (error,) = response.json()["detail"]
    assert (error["loc"], error["input"]) == (["body", "items", 0, "quantity"], 1.5)


def test_fastapi_documents_the_message(client):
    api = client.get("/openapi.json").json()
    post = api["paths"]["/parcels"]["post"]
    for side in (post["requestBody"], post["responses"]["200"]):
        name = side["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
        assert "priorityByLeg" in api["components"]["schemas"][name]["properties"]


def test_pydantic_is_not_imported_otherwise():
    script = """import sys
from generated.java.com.example.showcase import Parcel as Java
from generated.rust.showcase import Parcel as Rust
Java.fromDict(Rust.from_json("{}").to_dict()).toPb2()
print([name for name in sys.modules if "pydantic" in name])"""
    assert run(sys.executable, "-c", script, cwd=ROOT).stdout == "[]\n"

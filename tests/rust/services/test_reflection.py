"""Reflection, as grpcio's client sees it."""

import asyncio

import grpc
import pytest
from google.protobuf import descriptor_pb2, descriptor_pool
from grpc_reflection.v1alpha import reflection_pb2
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from generated.rust import tonic_health, tonic_types
from generated.rust.prost_types import FileDescriptorProto, FileDescriptorSet
from generated.rust.showcase.depot_server import DepotServer
from generated.rust.tonic import include_file_descriptor_set
from generated.rust.tonic_reflection.server import Builder, Error
from tests.rust.services.support import run_async, serving

V1ALPHA = "grpc.reflection.v1alpha.ServerReflection"


def with_depot():
    depot = include_file_descriptor_set(DepotServer)
    return Builder.configure().register_encoded_file_descriptor_set(depot)


@run_async
async def reflect(builder, ask):
    """Runs `ask(service_names, pool)` on what grpcio's blocking client learns."""

    def client(address):
        with grpc.insecure_channel(address) as channel:
            database = ProtoReflectionDescriptorDatabase(channel)
            ask(set(database.get_services()), descriptor_pool.DescriptorPool(database))

    async with serving(builder.build_v1alpha()) as url:
        await asyncio.to_thread(client, url[7:])


def test_the_registered_services_are_listed_and_described():
    def ask(services, pool):
        assert services == {"showcase.Depot", "grpc.health.v1.Health", V1ALPHA}
        assert all(pool.FindServiceByName(each).methods for each in services)
        browse = pool.FindMethodByName("showcase.Depot.Browse")
        assert browse.client_streaming and browse.server_streaming
        assert list(browse.output_type.fields_by_name) == ["number", "labels"]
        retry = pool.FindMessageTypeByName("google.rpc.RetryInfo")
        assert retry.fields[0].message_type.full_name == "google.protobuf.Duration"

    builder = with_depot()
    for crate in (tonic_health, tonic_types):
        builder.register_encoded_file_descriptor_set(crate.pb.FILE_DESCRIPTOR_SET)
    reflect(builder, ask)


def test_the_rest_of_the_folder_is_not_shown():
    def ask(services, pool):
        assert services == {"showcase.Depot"}
        for find, name in (
            (pool.FindMessageTypeByName, "showcase.Parcel"),
            (pool.FindFileByName, "showcase/parcel.proto"),
            (pool.FindServiceByName, "inference.GRPCInferenceService"),
            (pool.FindServiceByName, V1ALPHA),
        ):
            with pytest.raises(KeyError):
                find(name)

    reflect(with_depot().include_reflection_service(False), ask)


def test_only_named_services_are_listed():
    def ask(services, pool):
        assert services == {"inference.GRPCInferenceService"}
        assert pool.FindMethodByName("inference.GRPCInferenceService.ModelConfig")
        assert pool.FindServiceByName("showcase.Depot")

    reflect(with_depot().with_service_name("inference.GRPCInferenceService"), ask)


def test_a_schema_from_elsewhere_is_shown():
    def ask(services, pool):
        assert services == {"other.Door", V1ALPHA}
        assert pool.FindServiceByName("other.Door").file.name == "other.proto"

    file = descriptor_pb2.FileDescriptorProto(name="other.proto", package="other")
    file.service.add(name="Door")
    files = FileDescriptorSet(file=[FileDescriptorProto.from_pb2(file)])
    reflect(Builder.configure().register_file_descriptor_set(files), ask)


@run_async
async def test_v1_has_its_own_name():
    request = reflection_pb2.ServerReflectionRequest(list_services="")
    async with (
        serving(with_depot().build_v1()) as url,
        grpc.aio.insecure_channel(url[7:]) as channel,
    ):
        info = channel.stream_stream(
            "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
            response_deserializer=reflection_pb2.ServerReflectionResponse.FromString,
        )
        (response,) = [each async for each in info([request.SerializeToString()])]
    names = {each.name for each in response.list_services_response.service}
    assert names == {"showcase.Depot", "grpc.reflection.v1.ServerReflection"}


def test_a_set_has_each_file_once_and_after_its_imports():
    data = include_file_descriptor_set("showcase.Parcel", "showcase/parcel.proto")
    files, pool = descriptor_pb2.FileDescriptorSet.FromString(data).file, set()
    for file in files:
        assert pool >= set(file.dependency) and file.name not in pool
        pool.add(file.name)
    assert len(files) > 1 and files[-1].name == "showcase/parcel.proto"


def test_bad_input_is_refused():
    for data, cause in ((b"\xff", "error decoding"), (b"\x0a\x00", "missing name")):
        with pytest.raises(Error, match=cause):
            Builder.configure().register_encoded_file_descriptor_set(data).build_v1()
    with pytest.raises(ValueError, match="no file, type or service"):
        include_file_descriptor_set("depot_descriptor")


def test_a_file_goes_by_its_import_name():
    by_class = include_file_descriptor_set(DepotServer)
    assert include_file_descriptor_set("showcase/depot.proto") == by_class
    with pytest.raises(ValueError, match="as an import would"):
        include_file_descriptor_set("protos/showcase/depot.proto")


def test_a_server_in_place_of_bytes_names_the_way_to_them():
    with pytest.raises(TypeError, match=r"got DepotServer.*include_file_descriptor_"):
        Builder.configure().register_encoded_file_descriptor_set(DepotServer)

"""The expected values in this folder are those of protobuf-java 4.36.2."""

from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def library_output(generate):
    return generate(Path(__file__).parent / "schema", "java")


@pytest.fixture
def library(library_output):
    """The package generated from `schema/`."""
    return library_output.module("java.library")


@pytest.fixture
def protobuf(library_output):
    """The `com.google.protobuf` package that goes with it."""
    return library_output.module("java.com.google.protobuf")


@pytest.fixture
def runtime(library_output):
    """Imports one of its private runtime modules by name."""
    return lambda name: library_output.module(f"java._runtime.{name}")

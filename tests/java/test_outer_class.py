"""protoc adds `OuterClass` to a file's class if the file declares that name."""

import pytest

FILES = {
    "post": "service Post {}",
    "letter": "message Letter {}",
    "rate": "enum Rate { FLAT = 0; }",
    "stamp": "message Sheet { message Stamp {} }",
    "tone": "message Ink { enum Tone { DARK = 0; } }",
    "route": "message Trip { int32 Route = 1; }",
}


@pytest.fixture(scope="module")
def package(generate):
    head = 'syntax = "proto3"; package mail; '
    files = {f"{name}.proto": head + text for name, text in FILES.items()}
    return generate(files, "java").module("java.mail")


@pytest.mark.parametrize("name", ["post", "letter", "rate", "stamp", "tone"])
def test_a_clash_adds_the_suffix(package, name):
    outer = getattr(package, f"{name.title()}OuterClass")
    assert outer.getDescriptor().getName() == f"{name}.proto"


def test_a_field_is_no_clash(package):
    assert package.Route.getDescriptor().getName() == "route.proto"

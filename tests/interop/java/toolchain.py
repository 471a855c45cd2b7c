"""Builds and runs real Java code: Maven's jars and protoc, then javac.

Products stay in `build/interop/java/`, and are made again only when an input changes.
"""

import functools
import hashlib
import os
import platform
import shutil
from pathlib import Path

from tests.support import ROOT, run

BUILD = ROOT / "build" / "interop" / "java"
POM = Path(__file__).with_name("pom.xml")

# These runs are short, so an optimizing compiler costs more than it saves.
_JVM_OPTIONS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
_SYSTEMS = {"Darwin": "osx", "Linux": "linux"}
_MACHINES = {"aarch64": "aarch_64", "arm64": "aarch_64", "x86_64": "x86_64"}


@functools.cache
def libraries():
    """The folder of the jars and programs that `pom.xml` names, without versions."""
    classifier = f"{_SYSTEMS[platform.system()]}-{_MACHINES[platform.machine()]}"

    def resolve(folder):
        _succeed(
            *("mvn", "--batch-mode", "--quiet", "--file", POM),
            *("dependency:copy-dependencies", f"-DoutputDirectory={folder}"),
            *("-Dmdep.stripVersion", "-Dmdep.stripClassifier"),
            f"-Dplatform={classifier}",
        )
        for program in folder.glob("*.exe"):
            program.chmod(0o755)

    return _product("libraries", [], [classifier], resolve)


def program(name):
    """A native program that Maven resolved, such as `protoc`."""
    return libraries() / f"{name}.exe"


def classpath(*folders):
    """The folders of classes, and then every jar."""
    return os.pathsep.join(map(str, [*folders, libraries() / "*"]))


def compile_schema(name, root, plugins=()):
    """The classes of every .proto file under `root`. A plugin is `grpc-java`, say."""
    files = sorted(root.rglob("*.proto"))

    def build(folder):
        sources = folder / "sources"
        sources.mkdir()
        options = [f"-I{root}", f"-I{_well_known_types()}", f"--java_out={sources}"]
        for plugin in plugins:
            path = program(f"protoc-gen-{plugin}")
            options += [f"--plugin=protoc-gen-{plugin}={path}"]
            options += [f"--{plugin}_out={sources}"]
        _succeed(program("protoc"), *options, *files)
        _javac(sources.rglob("*.java"), folder / "classes", [])

    return _product(f"schema-{name}", files, plugins, build) / "classes"


def compile_sources(name, root, *needs):
    """The classes of every .java file under `root`, which may use those in `needs`."""
    files = sorted(root.rglob("*.java"))
    stamps = [(each.parent / "inputs.sha256").read_text() for each in needs]

    def build(folder):
        _javac(files, folder / "classes", needs)

    return _product(name, files, stamps, build) / "classes"


def java_command(folders, main, *arguments):
    """The command that runs a main class; it prints UTF-8."""
    options = [*_JVM_OPTIONS, "-Dfile.encoding=UTF-8", "-cp", classpath(*folders)]
    return ["java", *options, main, *map(str, arguments)]


def run_java(folders, main, *arguments):
    """What a main class prints."""
    return _succeed(*java_command(folders, main, *arguments))


def _well_known_types():
    """Maven's protoc comes without these .proto files; the runtime's jar has them."""

    def unpack(folder):
        shutil.unpack_archive(libraries() / "protobuf-java.jar", folder, "zip")

    return _product("include", [], [], unpack)


def _javac(sources, output, needs):
    options = [f"-J{each}" for each in _JVM_OPTIONS]
    options += ["-encoding", "UTF-8", "-proc:none", "-nowarn"]
    _succeed("javac", *options, "-cp", classpath(*needs), "-d", output, *sources)


def _product(name, files, settings, build):
    """The folder that `build` fills, unless it has done so from the same inputs."""
    inputs = [(str(each), each.read_bytes()) for each in (POM, Path(__file__), *files)]
    digest = hashlib.sha256(repr((inputs, list(settings))).encode()).hexdigest()
    folder = BUILD / name
    stamp = folder / "inputs.sha256"
    if not stamp.exists() or stamp.read_text() != digest:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        build(folder)
        stamp.write_text(digest)
    return folder


def _succeed(*command):
    result = run(*command)
    assert result.returncode == 0, result.stderr + result.stdout[-5000:]
    return result.stdout

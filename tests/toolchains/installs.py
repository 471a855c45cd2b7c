"""Installs other compilers and Pythons under build/toolchains/, once.

Delete that folder to move on to the newest releases.
"""

import re
import shutil
import sys

import pytest

from tests.support import ROOT, run

BUILD = ROOT / "build" / "toolchains"
_PIP = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
_TEST_TOOLS = [
    *("cryptography", "grpcio-reflection", "grpcio-status", "hypothesis"),
    *("numpy", "pandas", "pytest"),
]


def current_protoc():
    folder = BUILD / "protoc"
    install_once(folder, _conda(folder, "libprotobuf=7.35"))
    return [folder / "bin/protoc"]


def debian_protoc():
    """Debian 12's, unpacked with package lists of its own, so that it needs no root."""
    folder = BUILD / "debian"
    apt = ["apt-get", f"-oDir::State::Lists={folder}", f"-oDir::Cache={folder}"]
    packages = ["protobuf-compiler", "libprotobuf-dev", "libprotoc32", "libprotobuf32"]
    unpack = 'for deb in *.deb; do dpkg -x "$deb" .; done; cp usr/lib/*/*.so.* usr/lib'
    install_once(
        folder,
        [*apt, "update"],
        [*apt, "download", *packages],
        ["sh", "-ec", unpack],
    )
    return ["env", f"LD_LIBRARY_PATH={folder}/usr/lib", folder / "usr/bin/protoc"]


def buf():
    folder = BUILD / "buf"
    install_once(folder, [sys.executable, *_PIP, "--target", folder, "buf-bin"])
    return folder / "bin/buf"


def grpcurl():
    folder = BUILD / "grpcurl"
    install_once(folder, _conda(folder, "grpcurl"))
    return folder / "bin/grpcurl"


def too_old_protobuf():
    """A folder to put on PYTHONPATH."""
    folder = BUILD / "protobuf-5"
    pin = "protobuf==5.29.6"
    install_once(folder, [sys.executable, *_PIP, "--target", folder, pin])
    return folder


def shipping_python():
    """A Python with protobuf and the tools that build an app, but no protostyle."""
    folder = BUILD / "shipping"
    python = folder / "bin/python"
    # Spelled out, so that a new pin makes a new environment.
    wanted = r"^(?:altgraph|packaging|protobuf|pyinstaller[\w-]*|setuptools)==\S+"
    pins = re.findall(wanted, (ROOT / "constraints.txt").read_text(), re.M)
    install_once(
        folder,
        # PyInstaller needs objdump, which a machine without a compiler lacks.
        _conda(folder, "python=3.12", "pip", "binutils"),
        [python, *_PIP, *pins],
    )
    return python


def oldest_python():
    """Python 3.10 with the floors in pyproject.toml, and the output's own floor."""
    floors = ["black==24.10.0", "grpcio-tools==1.81.0", "jinja2==3.1.0"]
    floors += ["googleapis-common-protos==1.70.0", "grpcio-health-checking==1.74.0"]
    floors += ["grpcio-reflection==1.74.0", "grpcio-status==1.74.0"]
    # A step of its own, since grpcio-tools asks for more than its protoc needs.
    return _python("3.10", floors, ["--no-deps", "protobuf==6.32.0"])


def newest_python():
    """Python 3.14 with the newest of everything."""
    return _python("3.14", [], ["--upgrade", "protobuf"])


def _python(version, pins, protobuf):
    folder = BUILD / f"python-{version}"
    python = folder / "bin/python"
    install_once(
        folder,
        _conda(folder, f"python={version}", "pip"),
        [python, *_PIP, "--editable", ROOT, *_TEST_TOOLS, *pins],
        [python, *_PIP, *protobuf],
    )
    return python


def _conda(folder, *packages):
    channel = ["--override-channels", "--channel", "conda-forge"]
    return ["micromamba", "create", "--yes", "--prefix", folder, *channel, *packages]


def install_once(folder, *commands):
    """Run the commands in a fresh folder, unless these very ones made it."""
    record = folder.with_name(f"{folder.name}.installed")
    recipe = repr(commands)
    if folder.exists() and record.exists() and record.read_text() == recipe:
        return
    record.unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for command in commands:
        if not shutil.which(command[0]):
            pytest.fail(f"make toolchains needs {command[0]}", pytrace=False)
        result = run(*command, cwd=folder)
        assert result.returncode == 0, result.stdout + result.stderr
    record.write_text(recipe)

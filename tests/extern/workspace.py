"""A folder of Python projects whose outputs build on each other."""

import contextlib
import io
import sys
from dataclasses import dataclass
from pathlib import Path

from protostyle.doors import cli

from tests.support import run, write_files

MONEY = """syntax = "proto2";
package common;
option java_package = "com.acme.common";
option java_multiple_files = true;
import "google/protobuf/any.proto";
enum Currency { EUR = 1; USD = 2; }
message Money {
  optional int64 cents = 1;
  optional Currency currency = 2;
  optional google.protobuf.Any note = 3;
  extensions 100 to 199;
}
"""
ORDER = """syntax = "proto2";
package shop;
option java_package = "com.acme.shop";
option java_multiple_files = true;
import "common/money.proto";
import "google/protobuf/timestamp.proto";
message Order {
  optional common.Money total = 1;
  optional google.protobuf.Timestamp at = 2;
  map<string, common.Money> fees = 3;
  repeated common.Currency accepts = 4;
}
extend common.Money { optional int32 discount = 100; }
"""


def one_message(package, body="", imports=""):
    return f'syntax = "proto2"; package {package}; {imports} message M {{ {body} }}'


@dataclass
class Workspace:
    """The project NAME has its schema in `protos/NAME` and its output in `NAME.gen`."""

    folder: Path

    def out(self, name):
        return self.folder / name / "gen"

    def arguments(self, name, files, on):
        write_files(self.folder, {f"{name}/__init__.py": ""})
        protos = write_files(self.folder / "protos" / name, files)
        externs = (f"--extern={each}.gen={self.out(each)}" for each in on)
        return ["generate", str(protos), f"--out={self.out(name)}", *externs]

    def generate(self, name, files, *options, on=()):
        assert cli.main([*self.arguments(name, files, on), *map(str, options)]) == 0

    def refusal(self, name, files, *options, on=()):
        """What a run that must fail prints."""
        with contextlib.redirect_stderr(io.StringIO()) as printed:
            assert cli.main([*self.arguments(name, files, on), *map(str, options)])
        return printed.getvalue()

    def run(self, program):
        """What a program prints, in a fresh process."""
        result = run(sys.executable, "-Bc", program, cwd=self.folder)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def failure(self, program):
        """The last line of the traceback of a program that must fail."""
        result = run(sys.executable, "-Bc", program, cwd=self.folder)
        assert result.returncode == 1, result.stdout
        return result.stderr.splitlines()[-1]

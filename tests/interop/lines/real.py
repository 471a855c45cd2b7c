"""Asks the real Java and Rust for the answers to a file of lines.

As a program, it records them in each file whose name holds its argument.
"""

import json
import re
import sys
from pathlib import Path

from tests.interop.java import toolchain as java
from tests.interop.rust import toolchain as rust
from tests.lines.java import IMPORTS
from tests.lines.recording import as_answer, recordings, split_last
from tests.support import write_files

HERE = Path(__file__).parent


def answers(recording):
    ask = {"java": _ask_java, "rust": _ask_rust}[recording.language]
    return [as_answer(each) for each in ask(recording)]


def _program(template, imports, call, recording):
    calls = [call.format(*split_last(line.source)) for line in recording.lines]
    text = (HERE / template).read_text("utf-8")
    text = text.replace("// IMPORTS", "\n".join(imports))
    return text.replace("// LINES", "\n".join(calls))


def _ask_java(recording):
    imports, call = [*IMPORTS, *recording.imports], "show(() -> {{ {} return {}; }});"
    program = {"Lines.java": _program("Lines.java", imports, call, recording)}
    name = f"lines-{recording.path.stem}"
    sources = write_files(java.BUILD / f"{name}-source", program)
    root = recording.schema
    schema = java.compile_schema(root.name, root, ["grpc-java"])
    classes = java.compile_sources(name, sources, schema)
    printed = java.run_java([classes, schema], "Lines")
    return map(json.loads, printed.removesuffix("\n").split("\n"))


def _ask_rust(recording):
    call = 'show(|| {{ {} Ok(format!("{{:?}}", {})) }});'
    program = {"main.rs": _program("lines.rs", recording.imports, call, recording)}
    name = f"lines-{recording.path.stem}"
    main = write_files(rust.BUILD / f"{name}-source", program) / "main.rs"
    built = rust.compile_program(name, main, rust.generate(recording.schema))
    return [re.sub(r"^Some\((.*)\)$", r"\1", each) for each in rust.run_program(built)]


if __name__ == "__main__":
    for each in recordings():
        if "".join(sys.argv[1:]) in each.name:
            each.write(answers(each))

import itertools
import os
from pathlib import Path

import pytest

from tests.support import Output, write_files

_output_numbers = itertools.count()


@pytest.fixture(scope="session")
def generate(tmp_path_factory):
    """Generates a schema into a new package, and returns an `Output` to import from.

    The schema is a folder, the text of one file, or texts by file name.
    """
    parent = tmp_path_factory.mktemp("outputs")

    def run(schema, *styles):
        if isinstance(schema, str):
            schema = {"schema.proto": schema}
        if isinstance(schema, dict):
            schema = write_files(tmp_path_factory.mktemp("protos"), schema)
        output = Output(parent / f"output_{next(_output_numbers)}")
        output.generate(schema, *(f"--style={style}" for style in styles))
        return output

    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(parent)
        yield run


@pytest.fixture(scope="session")
def corpus():
    """The folder of real third-party schemas, which `make` names in CORPUS."""
    folder = Path(os.environ.get("CORPUS", "")).resolve()
    if not (folder / "payloads").is_dir():
        pytest.fail(f"no corpus in {folder}: set CORPUS", pytrace=False)
    return folder

"""Mutated payloads end in a usable message, or in the style's own exception.

FUZZ_SEED picks other mutations.
"""

import json
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support import ROOT, Output, run

MUTATIONS = {"binary": 150_000, "json": 30_000, "text": 20_000}
WORKERS = 2
SEED = os.environ.get("FUZZ_SEED", "1")


@pytest.fixture(scope="module")
def output(corpus, tmp_path_factory):
    tensorflow, triton = corpus / "tensorflow", corpus / "triton"
    output = Output(tmp_path_factory.mktemp("fuzz") / "fuzzed")
    output.generate(
        *(
            tensorflow / "tensorflow/core/protobuf" / f"{name}.proto"
            for name in ("config", "control_flow", "saved_model")
        ),
        triton / "model_config.proto",
        Path(__file__).parent / "protos",
        *("-I", tensorflow, "-I", triton),
    )
    return output


@pytest.mark.parametrize("form", MUTATIONS)
def test_mutations(output, corpus, form):
    count = MUTATIONS[form]

    def work(worker):
        arguments = output.folder, corpus, form, f"{SEED}.{worker}", count // WORKERS
        return run(sys.executable, "-m", "tests.fuzz.worker", *arguments, cwd=ROOT)

    outcomes = Counter()
    with ThreadPoolExecutor(WORKERS) as threads:
        for result in threads.map(work, range(WORKERS)):
            if result.returncode:
                pytest.fail(f"{result.args}\n{result.stderr}", pytrace=False)
            outcomes.update(json.loads(result.stdout))
    print(form, dict(outcomes))
    for style in ["Java"] if form == "text" else ["Java", "Rust"]:
        parsed, refused = outcomes[f"{style} parsed"], outcomes[f"{style} refused"]
        assert parsed + refused == count
        assert min(parsed, refused) > count / 20

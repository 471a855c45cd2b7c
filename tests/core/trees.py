"""Small schema trees, and a user who types what an error says."""

import re
import shlex
from pathlib import Path

import protostyle
import pytest
from protostyle.jobs.job import Job


def proto(package, name, imports=None):
    """A file of one message, with a field of the type that each import maps to."""
    imports = imports or {}
    lines = ['syntax = "proto3";', f"package {package};"]
    lines += (f'import "{each}";' for each in imports)
    types = enumerate(filter(None, imports.values()), 1)
    fields = " ".join(f"{type_} f{n} = {n};" for n, type_ in types)
    return "\n".join([*lines, f"message {name} {{ {fields} }}", ""])


def names(inputs, include=None, exclude=None):
    """The names of the files that a run has, without the well-known ones."""
    job = Job.of(inputs, include, None, None, exclude=exclude)
    files = job.descriptors(lambda _: None)
    return sorted(f.name for f in files if not f.name.startswith("google/protobuf/"))


def refusal(inputs, include=None, exclude=None):
    with pytest.raises(protostyle.ProtostyleError) as caught:
        protostyle.generate(inputs, include=include, exclude=exclude, out="out")
    assert not Path("out").exists()
    assert len(str(caught.value).splitlines()) <= 40
    return str(caught.value)


def suggested(error, flag):
    """The values of a flag in the line that ends in them, split as by a shell."""
    found = re.search(rf": ({flag} .*)$", error, re.M)
    return shlex.split(found[1])[1::2] if found else None


def names_as_advised(error, inputs, include=None, exclude=()):
    """`names`, once the error's flags are typed."""
    patterns = [*exclude, *(suggested(error, "--exclude") or ())]
    return names(inputs, suggested(error, "-I") or include, patterns)

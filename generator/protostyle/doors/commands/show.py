"""`protostyle show`."""

import argparse
import keyword
import os
from pathlib import Path

from protostyle.doors import terminal

_DETAILS = """\
The schema is given as for `generate`, or by [tool.protostyle]. Nothing is written.

examples:
  protostyle show Cart
  protostyle show shop.Cart.Item protos --style java --out generated
"""


def add_to(commands: terminal.Commands) -> None:
    summary = "print the import line and the members of a message or enum"
    parser = terminal.add_command(commands, "show", summary, _DETAILS)
    parser.add_argument(
        "name", metavar="NAME", help="its full name in the schema, or the end of that"
    )
    terminal.add_job_options(parser, "the output folder, which starts the import line")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from protostyle.jobs.job import Job
    from protostyle.schema.build import build_schema
    from protostyle.show.outline import outline
    from protostyle.show.preview import preview
    from protostyle.show.type_search import find_type

    inputs = arguments.inputs or None
    job = Job.of(
        inputs,
        arguments.include,
        arguments.style,
        arguments.out,
        extern=arguments.extern,
        exclude=arguments.exclude,
    )
    descriptors = job.descriptors(lambda note: terminal.say(f"note: {note}"))
    element = find_type(build_schema(descriptors), arguments.name)
    place = element.file_name + f":{element.line}" * bool(element.line)
    print(f"# {element.full_name}, from {place}")
    for style in job.styles:
        with preview(descriptors, style, element) as found:
            if found is None:
                print(f"\n# {style.name} has no class for it")
                continue
            if base := job.bases[style.name].holder(element.file_name):
                prefix, remark = base.removesuffix(style.name), ""
            else:
                prefix, remark = _import_prefix(job.out, job.settings.folder)
            outermost = found.cls.__qualname__.partition(".")[0]
            print(f"\n# {style.name}{remark}")
            print(f"from {prefix}{found.package} import {outermost}\n")
            print("\n".join(outline(found)))
    return terminal.DONE


def _import_prefix(out: Path | None, project: Path) -> tuple[str, str]:
    """OUT as a package, and where that starts unless it is the project's folder."""
    if out is None:
        return "", ", with the output folder on sys.path"
    root, project = Path(os.path.abspath(out)), Path(os.path.abspath(project))
    names: list[str] = []
    while root not in (project, project / "src") and _is_package_name(root.name):
        is_ours = not names or root.is_relative_to(project)
        if not is_ours and not (root / "__init__.py").exists():
            break
        names.insert(0, f"{root.name}.")
        root = root.parent
    remark = f", with {os.path.relpath(root)} on sys.path" * (root != project)
    return "".join(names), remark


def _is_package_name(name: str) -> bool:
    return name.isidentifier() and not keyword.iskeyword(name)

"""Turns a mistake in a user's style into an error that says where it is."""

import ast
import contextlib
import traceback
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

import jinja2
from jinja2 import nodes

from protostyle.errors import ProtostyleError
from protostyle.schema.model import File
from protostyle.styles.base import TEMPLATES, Style


@contextlib.contextmanager
def located_in(folder: Path) -> Iterator[None]:
    """Blames an exception on the last line in `folder` that led to it."""
    try:
        yield
    except Exception as error:
        if folder.parent == TEMPLATES or isinstance(error, ProtostyleError):
            raise
        frames = traceback.extract_tb(error.__traceback__)
        places = [(frame.filename, frame.lineno) for frame in frames]
        text = str(error)
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
            text = error.msg
        elif isinstance(error, jinja2.TemplateSyntaxError):
            places.append((error.filename or "", error.lineno))
            text = error.message or ""
        elif isinstance(error, jinja2.TemplateNotFound):
            text = f"there is no template {error.name}"
        own = [f"{file}:{n}" for file, n in places if Path(file).is_relative_to(folder)]
        place = own[-1] if own else folder
        raise ProtostyleError(f"{place}: {type(error).__name__}: {text}") from error


def check_templates(jinja: jinja2.Environment, style: type[Style]) -> None:
    """Refuse what Jinja would pass over in silence: a block that overrides nothing."""
    if style.is_built_in():
        return
    for path in sorted(style.folder.glob("[!.]*.j2")):
        try:
            tree = jinja.parse(path.read_text("utf-8-sig"), path.name, str(path))
        except UnicodeDecodeError:
            raise ProtostyleError(f"{path}: save this template as UTF-8") from None
        extends = tree.find(nodes.Extends)
        if extends and isinstance(extends.template, nodes.Const):
            _check_blocks(jinja, style, tree, path, extends.template)


def _check_blocks(
    jinja: jinja2.Environment,
    style: type[Style],
    tree: nodes.Template,
    path: Path,
    parent: nodes.Const,
) -> None:
    place, source = f"{path}:{parent.lineno}", TEMPLATES / parent.value
    if parent.value == path.name:
        raise ProtostyleError(f'{place}: it extends itself; write "java/…" or "rust/…"')
    if not source.is_file():
        return
    if source.parent not in style.folders():
        base = f"{source.parent.name.title()}Style"
        raise ProtostyleError(f"{place}: style.py needs a subclass of {base} for this")
    if source.name != path.name:
        raise ProtostyleError(f"{place}: to take effect, name this file {source.name}")
    known = jinja.get_template(parent.value).blocks
    for block in tree.body:
        if isinstance(block, nodes.Output) and not _is_blank(block):
            raise ProtostyleError(
                f"{path}:{block.lineno}: text outside a block is dropped; put it in "
                f"one of {', '.join(known)}"
            )
        if isinstance(block, nodes.Block) and block.name not in known:
            raise ProtostyleError(
                f"{path}:{block.lineno}: {parent.value} has no block {block.name}; it "
                f"has {', '.join(known) or 'none'}"
            )


def _is_blank(output: nodes.Output) -> bool:
    return all(
        isinstance(each, nodes.TemplateData) and not each.data.strip()
        for each in output.nodes
    )


def check_runtime(
    style: type[Style], modules: Iterable[str], files: Container[str]
) -> None:
    """Refuse a runtime that is not Python, or that lacks one of `modules`."""
    for path in sorted(style.folder.glob("runtime/**/[!.]*.py")):
        compile(path.read_bytes(), path, "exec")
    for module in sorted(modules):
        stem = module.replace(".", "/")
        is_there = f"{stem}.py" in files or f"{stem}/__init__.py" in files
        if not is_there and not module.startswith("_protos."):
            raise ProtostyleError(
                f"{style.folder}: it uses the module {module}, which does not exist; "
                "runtime/NAME.py is the module _runtime.NAME"
            )


def check_syntax(text: str, style: type[Style], file: File) -> None:
    """Refuse a module that is not Python, and show the place in it."""
    try:
        ast.parse(text)
    except SyntaxError as error:
        number = error.lineno or 1
        lines = text.split("\n")[max(number - 4, 0) : number]
        raise ProtostyleError(
            f"{style.folder}: for {file.name}, its templates wrote invalid Python "
            f"({error.msg}, in the last of these lines):\n" + "\n".join(lines)
        ) from None

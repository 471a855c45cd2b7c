"""The Jinja environment of a style: where templates are found, and their filters."""

import textwrap

import jinja2

from protostyle.python import casing, docstrings, literals, methods, names
from protostyle.styles.base import TEMPLATES, Style, documentation
from protostyle.styles.faults import check_templates


def environment(style: type[Style]) -> jinja2.Environment:
    """`x.j2` is the style's own or an inherited one, and `java/x.j2` a built-in one."""
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*style.folders(), TEMPLATES], "utf-8-sig"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    jinja.filters.update(
        camel=casing.camel,
        class_body=_class_body,
        decorated=methods.decorated,
        docstring=docstrings.docstring,
        documentation=documentation,
        identifier=names.identifier,
        methods_by_name=methods.methods_by_name,
        pascal=casing.pascal,
        snake=casing.snake,
        string_literal=literals.string,
    )
    check_templates(jinja, style)
    return jinja


def _class_body(text: str, depth: int) -> str:
    """A block's members, which land in their class however they were indented."""
    if not text:
        return ""
    return textwrap.indent(textwrap.dedent(f"\n{text}\n"), "    " * depth)

"""What a run is to do: the caller's options, laid over the project's settings."""

import functools
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorProto

from protostyle import paths
from protostyle.errors import Note, UsageError
from protostyle.extern.bases import Bases
from protostyle.extern.reading import parse_options, read_bases
from protostyle.inputs import sources
from protostyle.inputs.exclusions import Exclusions
from protostyle.inputs.roots import split_include
from protostyle.jobs.settings import Settings, find_settings
from protostyle.styles.base import Style
from protostyle.styles.registry import find_styles, folders_among


@dataclass(frozen=True)
class Job:
    """Paths are spelled from the current directory."""

    inputs: Sequence[str]
    include: Sequence[str]
    styles: Sequence[type[Style]]
    picks_styles: bool
    """Whether the caller named them, and so may mean only some."""
    out: Path | None
    clean: bool
    settings: Settings
    extern: Mapping[str, Path]
    """The folder of each output to build on, by its import name."""
    exclude: Exclusions

    @classmethod
    def of(
        cls,
        inputs: Sequence[str] | None,
        include: Sequence[str] | None,
        styles: Sequence[str] | None,
        out: str | None,
        clean: bool | None = None,
        extern: Sequence[str] | None = None,
        exclude: Sequence[str] | None = None,
    ) -> "Job":
        """The settings fill in each option that is `None`."""
        for key, given in (("inputs", inputs), ("styles", styles)):
            if given is not None and not given:
                raise UsageError(f"{key} is empty; leave it out to use the settings")
        settings = find_settings()
        if not inputs and not settings.inputs:
            raise missing("inputs", "name a .proto file or a folder")
        folder = settings.out if out is None else Path(paths.expand_home(out, "out"))
        if clean is None:
            # Only the settings' inputs are known to be all that their folder holds.
            is_whole = not inputs and not exclude
            clean = settings.clean and is_whole and _same(folder, settings.out)
        return cls(
            settings.inputs if inputs is None else _expanded(inputs, "an input"),
            settings.include if include is None else _includes(include),
            _styles(_expanded(styles or (), "a style"), settings),
            styles is not None,
            folder,
            clean,
            settings,
            extern=(
                parse_options(settings.extern, settings.folder)
                if extern is None
                else parse_options(extern)
            ),
            exclude=_exclusions(exclude, settings),
        )

    @functools.cached_property
    def bases(self) -> dict[str, Bases]:
        """What each style builds on, by its name."""
        return {s.name: Bases(read_bases(self.extern, s.name)) for s in self.styles}

    def descriptors(self, note: Note) -> list[FileDescriptorProto]:
        """Those of the inputs and of all that they import."""
        project = self.settings
        return sources.load(
            self.inputs,
            self.include,
            project.inputs,
            project.folder,
            note,
            self.bases[self.styles[0].name].file,
            exclude=self.exclude,
        )


def missing(key: str, remedy: str) -> UsageError:
    """The error for an option that neither the caller nor the settings give."""
    return UsageError(
        f"no {key}: {remedy}, or set `{key}` under [tool.protostyle] in pyproject.toml"
    )


def _expanded(texts: Sequence[str], what: str) -> list[str]:
    return [paths.expand_home(each, what) for each in texts]


def _includes(texts: Sequence[str]) -> list[str]:
    return [root for each in texts for root in split_include(each, "an include")]


def _exclusions(patterns: Sequence[str] | None, settings: Settings) -> Exclusions:
    if patterns is None:
        return Exclusions(settings.exclude, settings.folder, from_settings=True)
    return Exclusions(_expanded(patterns, "an exclude"))


def _same(one: Path | None, other: Path | None) -> bool:
    if one is None or other is None:
        return False
    return os.path.realpath(one) == os.path.realpath(other)


def _styles(names: Sequence[str], settings: Settings) -> list[type[Style]]:
    if not names:
        return find_styles(settings.styles, settings.folder)
    # One of the project's own styles may be picked by its name.
    own = {
        Path(each).name: str((settings.folder / each).absolute())
        for each in folders_among(settings.styles)
    }
    return find_styles([own.get(name, name) for name in names])

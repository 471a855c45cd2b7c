"""What a run is to do: the caller's options, laid over the project's settings."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorProto

from protostyle.errors import UsageError
from protostyle.inputs import sources
from protostyle.jobs.settings import Settings, find_settings
from protostyle.styles.base import Style
from protostyle.styles.registry import find_styles, folders_among


@dataclass(frozen=True)
class Job:
    """Paths are spelled from the current directory."""

    inputs: Sequence[str]
    include: Sequence[str]
    styles: Sequence[type[Style]]
    out: Path | None
    clean: bool
    settings: Settings

    @classmethod
    def of(
        cls,
        inputs: Sequence[str],
        include: Sequence[str],
        styles: Sequence[str],
        out: Path | None,
        clean: bool | None = None,
    ) -> "Job":
        """The settings fill in each option that is empty."""
        settings = find_settings()
        if not inputs and not settings.inputs:
            raise missing("inputs", "name a .proto file or a folder")
        out = out or settings.out
        if clean is None:
            # Only the settings' inputs are known to be all that their folder holds.
            clean = settings.clean and not inputs and _same(out, settings.out)
        return cls(
            inputs or settings.inputs,
            include or settings.include,
            _styles(styles, settings),
            out,
            clean,
            settings,
        )

    def descriptors(self) -> list[FileDescriptorProto]:
        """Those of the inputs and of all that they import."""
        project = self.settings
        return sources.load(self.inputs, self.include, project.inputs, project.folder)


def missing(key: str, remedy: str) -> UsageError:
    """The error for an option that neither the caller nor the settings give."""
    return UsageError(
        f"no {key}: {remedy}, or set `{key}` under [tool.protostyle] in pyproject.toml"
    )


def _same(one: Path | None, other: Path | None) -> bool:
    return one is not None and other is not None and one.resolve() == other.resolve()


def _styles(names: Sequence[str], settings: Settings) -> list[type[Style]]:
    if not names:
        return find_styles(settings.styles, settings.folder)
    # One of the project's own styles may be picked by its name.
    own = {
        Path(each).name: str((settings.folder / each).absolute())
        for each in folders_among(settings.styles)
    }
    return find_styles([own.get(name, name) for name in names])

"""Works out how a job's output folder must change, then checks it or changes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from protostyle.errors import StaleOutputError, UsageError
from protostyle.inputs import sources
from protostyle.jobs.job import Job, missing
from protostyle.output import folder, writing
from protostyle.pipeline import Track, generate_files


@dataclass(frozen=True)
class Update:
    """What brings an output folder up to date."""

    out: Path
    file_count: int
    writes: Sequence[folder.Change]
    removals: Sequence[folder.Change]
    notes: Sequence[str]

    def apply(self) -> None:
        """Make all of the changes, or none."""
        writing.apply([*self.writes, *self.removals], self.out)

    def check(self) -> None:
        """Raise `StaleOutputError` if there is anything to change."""
        if changes := [*self.writes, *self.removals]:
            counts = {
                f"{len(self.writes)} of {self.file_count} files differ": self.writes,
                f"{len(self.removals)} files are left over": self.removals,
            }
            count = ", and ".join(text for text, found in counts.items() if found)
            diff = "".join(each.diff() for each in changes)
            raise StaleOutputError(f"{self.out} is stale: {count}", diff)


def plan_update(job: Job, track: Track = lambda files, _: files) -> Update:
    """Generate in memory, and compare with the folder."""
    out = _output_folder(job)
    descriptors = job.descriptors()
    names = [each.name for each in job.styles]
    earlier = {n: folder.earlier_indexes(out / n) for n in names if not job.clean}
    generated = generate_files(descriptors, job.styles, earlier, track)
    notes = [
        f"{name} has no comments, so its code has no docs; make the descriptor set "
        "with --include_source_info"
        for name in sources.without_comments(descriptors)[:1]
    ]
    notes += map(str, generated.notices)

    files = generated.files
    writes = folder.changes(out, files)
    removals = folder.leftovers(out, names, files) if job.clean else []
    for name, indexes in earlier.items():
        for index in folder.moved(name, indexes, files):
            notes.append(
                f"{index.source} has left {name}.{index.package}; if these are two "
                "files, give them different paths under their include roots"
            )
            removals += folder.remains_of(index, out, name, files)
    return Update(out, len(files), writes, list(dict.fromkeys(removals)), notes)


def _output_folder(job: Job) -> Path:
    if job.out is None:
        raise missing("out", "name the output folder with --out")
    for style in job.styles:
        target = job.out / style.name
        if target.resolve().is_relative_to(style.folder.resolve()):
            raise UsageError(
                f"{target}: the style {style.name} would be generated into its own "
                "folder; choose another --out, or move the style"
            )
    return job.out

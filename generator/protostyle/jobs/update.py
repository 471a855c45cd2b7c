"""Works out how a job's output folder must change, then checks it or changes it."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from protostyle.errors import ProtostyleError, StaleOutputError, UsageError
from protostyle.extern.bases import Bases
from protostyle.inputs import sources
from protostyle.jobs.job import Job, missing
from protostyle.output import folder, locking, writing
from protostyle.output.index import Index
from protostyle.pipeline import Track, generate_files

_IF_TWO_FILES = (
    "if these are two files, give them different paths under their include roots"
)


@dataclass(frozen=True)
class Update:
    """What brings an output folder up to date."""

    out: Path
    file_count: int
    writes: Sequence[folder.Change]
    removals: Sequence[folder.Change]
    notes: Sequence[str]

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


def update_folder(
    job: Job, dry_run: bool, track: Track = lambda files, _: files
) -> Update:
    """Make all of the job's changes or none; a dry run only finds them."""
    out = _output_folder(job)
    # From the first look to the last write, or two runs would undo each other's work.
    with locking.turn_to_read(out) if dry_run else locking.turn_to_write(out):
        update = _plan(job, out, dry_run, track)
        if not dry_run:
            writing.apply([*update.writes, *update.removals], out)
    return update


def _plan(job: Job, out: Path, dry_run: bool, track: Track) -> Update:
    """Generate in memory, and compare with the folder."""
    notes: list[str] = []
    descriptors = job.descriptors(notes.append)
    names = [each.name for each in job.styles]
    earlier = {n: folder.earlier_indexes(out / n) for n in names if not job.clean}
    for name in earlier:
        _check_same_bases(out / name, job.bases[name].packages)
    for name in (each for each in names if job.bases[each]):
        notes += _taken_over(out / name, job.bases[name], earlier.get(name))
    generated = generate_files(descriptors, job.styles, earlier, track, job.bases)
    notes += [
        f"{name} has no comments, so its code has no docs; make the descriptor set "
        "with --include_source_info"
        for name in sources.without_comments(descriptors)[:1]
    ]
    notes += map(str, generated.notices)

    files = generated.files
    folder.refuse_overlap(out, names, files)
    writes = folder.changes(out, files)
    removals: list[folder.Change] = []
    if job.clean:
        removals += folder.leftovers(out, names, files)
    elif not dry_run:
        removals += folder.abandoned(out, names)
    if job.clean and not job.picks_styles:
        notes += (
            f"{each} is left as it is and may be stale, as its style is not one of "
            "this run's; delete it, or add it to `styles`"
            for each in folder.other_styles(out, names)
        )
    for name, indexes in earlier.items():
        notes += _replaced_files(name, indexes, files)
        removals += folder.replaced(out, name, indexes, files)
        for index in folder.moved(name, indexes, files):
            if not index.supplied:
                notes.append(
                    f"{index.source} has left {name}.{index.package}; {_IF_TWO_FILES}"
                )
            removals += folder.remains_of(index, out, name, files)
    removals, notes = list(dict.fromkeys(removals)), list(dict.fromkeys(notes))
    return Update(out, len(files), writes, removals, notes)


def _check_same_bases(style_folder: Path, bases: Sequence[str]) -> None:
    """What earlier runs left would go on importing from the earlier bases."""
    if folder.is_style_folder(style_folder):
        before = folder.bases_of(style_folder)
        if before != bases and not (before and set(before) < set(bases)):
            old, new = (" and ".join(each) or "no base" for each in (before, bases))
            raise UsageError(
                f"{style_folder} builds on {old}, and this run on {new}; give the same "
                "--extern, or generate all of its schema with --clean"
            )


def _taken_over(
    style_folder: Path, bases: Bases, kept: Sequence[Index] | None
) -> list[str]:
    """A note on what has moved to a base, or an error if a copy would stay behind.

    `kept` has the folder's indexes, or is `None` if the folder is cleaned.
    """
    try:
        indexes = folder.earlier_indexes(style_folder) if kept is None else kept
        moved = bases.taken_over(indexes)
    except ProtostyleError:  # A damaged index, which cleaning removes.
        return []
    if not moved:
        return []
    (source, base), *others = moved
    more = f", with {len(others)} more" if others else ""
    text = f"{source} of {style_folder} is now in its base{more}: import it from {base}"
    if kept is not None:
        raise UsageError(f"{text}, and generate all of this schema with --clean")
    return [text]


def _replaced_files(
    style: str, earlier: Sequence[Index], files: Mapping[str, str]
) -> Iterator[str]:
    """Notes on the files that share only their name with those of an earlier run."""
    for old in earlier:
        text = files.get(f"{style}/{old.path}")
        if text and old.symbols and not {*old.symbols} & {*Index.parse(text).symbols}:
            yield (
                f"{old.source} replaces one that defined {old.symbols[0]}; "
                + _IF_TWO_FILES
            )


def _output_folder(job: Job) -> Path:
    if job.out is None:
        raise missing("out", "name the output folder with --out")
    for package, base in job.extern.items():
        if os.path.realpath(base) == os.path.realpath(job.out):
            raise UsageError(f"{base} is both --out and the folder of {package}")
    for style in job.styles:
        target = job.out / style.name
        job.bases[style.name].refuse_cycle(target)
        if Path(os.path.realpath(target)).is_relative_to(style.folder.resolve()):
            raise UsageError(
                f"{target}: the style {style.name} would be generated into its own "
                "folder; choose another --out, or move the style"
            )
    return job.out

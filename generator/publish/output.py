"""The output folder. A manifest lists the files that a build wrote, and only those are touched."""

import contextlib
import json
import os
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from itertools import accumulate, islice
from pathlib import Path, PurePath, PurePosixPath
from typing import Any

from ..reading.folders import course_part, is_inside
from ..reading.problems import Place, Problems
from .digests import digest, digest_bytes, digest_file
from .held import discard, move, refuse_held

MANIFEST = ".bentcoin.json"
PARTIAL = ".bentcoin.partial"


def locked(folder: Path) -> contextlib.AbstractContextManager[object]:
    """Waits for the turn to write to a folder. Read what is there only once the turn has come."""
    import tempfile

    from filelock import FileLock

    name = digest(os.path.realpath(folder).casefold(), os.path.expanduser("~"))  # noqa: PTH111
    return FileLock(Path(tempfile.gettempdir(), f"bentcoin-{name}.lock"))


@dataclass
class OutputFolder:
    folder: Path
    manifest: str = MANIFEST
    files: dict[str, str] = field(init=False)  # ours, each with the digest that it should have
    notes: dict[str, Any] = field(init=False)
    is_listed: bool = field(init=False)  # whether the manifest is there, as it was written

    def __post_init__(self) -> None:
        self.files, self.notes, self.is_listed = {}, {}, False
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            manifest = json.loads((self.folder / self.manifest).read_bytes())
            self.files = {n: d for n, d in manifest["files"].items() if _is_plain(n)}
            if manifest["check"] == _check(manifest["files"], manifest["notes"]):
                self.notes, self.is_listed = manifest["notes"], True

    def partials(self) -> list[Path]:
        """Left by a run that was cut short."""
        return list(self.folder.glob(f"{PARTIAL}*"))

    def intact(self, name: str) -> bool:
        return (
            name in self.files
            and digest_file(self.folder / name) == self.files[name]
            and not self._through_link(name)
        )

    def update(self, fresh: Mapping[str, bytes], kept: list[str], notes: dict[str, Any]) -> None:
        """Make our files exactly `fresh` and `kept`. Nothing changes if that would harm another.

        All is written aside first. Then the old files go, the manifest changes, and the new files
        come. So wherever this stops, the files that are there are listed, and belong together.
        """
        wanted = {name: self.files[name] for name in kept} | {
            n: digest_bytes(d) for n, d in fresh.items()
        }
        stale = [name for name in self.files if name not in wanted]
        # On a disk that ignores letter case, removing Old/x also removes old/x.
        leaving = {_identity(self.folder / name) for name in stale} - {None}
        changed = [
            name
            for name in fresh
            if digest_file(self.folder / name) != wanted[name]
            or self._through_link(name)
            or _identity(self.folder / name) in leaving
        ]
        self._refuse_to_overwrite(changed, leaving)
        old = [name for name in (*stale, *changed) if not self._through_link(name)]
        refuse_held(self.folder / name for name in (*old, self.manifest))
        manifest = {"files": wanted, "notes": notes, "check": _check(wanted, notes)}
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            self._write(self.manifest, json.dumps(manifest, sort_keys=True, indent=0).encode())
            for name in changed:
                self._write(name, fresh[name])
            self._set_aside(old)
            for name in (self.manifest, *changed):
                path = self.folder / name
                path.parent.mkdir(parents=True, exist_ok=True)
                move(self._partial(name), path, known_as=path)
        finally:
            left = [path for path in self.partials() if not discard(path)]
        if left:  # an old key, perhaps
            raise Place(str(self.folder)).error(
                "the new files are here, but an old one is open in another program, so it could "
                "not be deleted. Close it, and run the command again."
            )

    def _through_link(self, name: str) -> bool:
        steps = accumulate(PurePosixPath(name).parts, os.path.join, initial=str(self.folder))
        return any(map(os.path.islink, islice(steps, 1, None)))

    def _refuse_to_overwrite(self, changed: list[str], leaving: Set[object]) -> None:
        problems = Problems()
        for name in changed:
            path = self.folder / name
            folders = [self.folder / parent for parent in PurePosixPath(name).parents]
            in_the_way = [p for p in folders if p.is_file() and _identity(p) not in leaving]
            ours = name in self.files or _identity(path) in leaving
            if self._through_link(name) or path.is_dir() or (path.exists() and not ours):
                in_the_way.append(path)
            for blocker in in_the_way[:1]:
                problems.add(
                    Place(str(blocker)),
                    f"bentcoin needs this name, but {self.manifest} does not list it as its work, "
                    "so it will not overwrite it. Move it away, or choose another folder with "
                    "--out.",
                )
        problems.raise_any()

    def _set_aside(self, names: list[str]) -> None:
        """All or none. A move frees a name at once, where deleting an open file may not."""
        with contextlib.ExitStack() as undo:
            for name in names:
                path, aside = self.folder / name, self._partial(name, "old")
                if path.is_file():
                    move(path, aside, known_as=path)
                    undo.callback(move, aside, path, known_as=path)
            undo.pop_all()
        for name in names:
            for parent in PurePosixPath(name).parents[:-1]:
                with contextlib.suppress(OSError):
                    (self.folder / parent).rmdir()

    def _write(self, name: str, data: bytes) -> None:
        self._partial(name).write_bytes(data)

    def _partial(self, name: str, version: str = "new") -> Path:
        return self.folder / f"{PARTIAL}-{digest(name, version, os.getpid())}"


def refuse_sources(out: Path, course: Path) -> None:
    sources = [course_part(course, name) for name in ("scenarios", "templates", "fonts")]
    if is_inside(course, out) or any(is_inside(out, folder) for folder in sources):
        raise Place(str(out)).error(
            "this output folder holds the course's sources, or lies among them. Choose another."
        )


def _check(files: dict[str, str], notes: dict[str, Any]) -> str:
    """Notes are trusted only as they were written, not after a merge or an edit."""
    return digest_bytes(json.dumps([files, notes], sort_keys=True).encode())


def _is_plain(name: str) -> bool:
    """Whatever a manifest says, it can name nothing outside the folder or in its repository."""
    path = PurePath(name)
    return bool(path.parts) and not (path.anchor or "\0" in name or {"..", ".git"} & {*path.parts})


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino

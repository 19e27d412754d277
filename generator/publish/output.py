"""The output folder. A manifest lists the files that a build wrote, and only those are touched."""

import contextlib
import json
from collections.abc import Mapping
from pathlib import Path, PurePath, PurePosixPath
from typing import Any

from ..scenario.folders import is_inside
from ..scenario.problems import Place, Problems
from .digests import digest_bytes, digest_file

MANIFEST = ".bentcoin.json"
_PARTIAL = ".bentcoin.partial"


class Output:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: dict[str, str] = {}  # ours, each with the digest that it should have
        self.notes: dict[str, Any] = {}
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            manifest = json.loads((folder / MANIFEST).read_bytes())
            self.files = {n: d for n, d in manifest["files"].items() if _is_plain(n)}
            if manifest["check"] == _check(manifest["files"], manifest["notes"]):
                self.notes = manifest["notes"]

    def intact(self, name: str) -> bool:
        return (
            name in self.files
            and digest_file(self.folder / name) == self.files[name]
            and not self._through_link(name)
        )

    def update(self, fresh: Mapping[str, bytes], kept: list[str], notes: dict[str, Any]) -> None:
        """Make our files exactly `fresh` and `kept`. Nothing changes if that would harm another."""
        wanted = {name: self.files[name] for name in kept} | {
            n: digest_bytes(d) for n, d in fresh.items()
        }
        changed = [
            name
            for name in fresh
            if digest_file(self.folder / name) != wanted[name] or self._through_link(name)
        ]
        stale = [name for name in self.files if name not in wanted]
        (self.folder / _PARTIAL).unlink(missing_ok=True)  # left by a build that was cut short
        if not (changed or stale) and (wanted, notes) == (self.files, self.notes):
            return
        self._refuse_to_overwrite(changed, stale)
        self.folder.mkdir(parents=True, exist_ok=True)
        # Claim every file before touching any, so that the build after a kill can tidy up.
        self._write_manifest(self.files | wanted, {})
        for name in stale:
            self._remove(name)
        for name in fresh:
            # On a disk that ignores letter case, removing Old/x may have removed old/x.
            if name in changed or not (self.folder / name).exists():
                self._write(name, fresh[name])
        self._write_manifest(wanted, notes)

    def _through_link(self, name: str) -> bool:
        parts = PurePosixPath(name).parts
        return any(self.folder.joinpath(*parts[: n + 1]).is_symlink() for n in range(len(parts)))

    def _refuse_to_overwrite(self, changed: list[str], stale: list[str]) -> None:
        problems = Problems()
        leaving = {_identity(self.folder / name) for name in stale} - {None}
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
                    "bentcoin needs this name, but what is there is not its work, so it will not "
                    "overwrite it. Move it away, or choose another folder with --out.",
                )
        problems.raise_any()

    def _remove(self, name: str) -> None:
        path = self.folder / name
        if self._through_link(name) or path.is_dir():
            return
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            path.unlink()
        for parent in PurePosixPath(name).parents[:-1]:
            with contextlib.suppress(OSError):
                (self.folder / parent).rmdir()

    def _write(self, name: str, data: bytes) -> None:
        partial, path = self.folder / _PARTIAL, self.folder / name
        partial.write_bytes(data)
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.replace(path)

    def _write_manifest(self, files: dict[str, str], notes: dict[str, Any]) -> None:
        manifest = {"files": files, "notes": notes, "check": _check(files, notes)}
        self._write(MANIFEST, json.dumps(manifest, sort_keys=True, indent=0).encode())


def refuse_sources(out: Path, course: Path) -> None:
    sources = [course / name for name in ("scenarios", "templates", "fonts")]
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

"""Putting handouts in their folder. A class may hold the sheets that were there before."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ..reading.problems import Place
from .digests import digest
from .held import refuse_held
from .output import MANIFEST, PARTIAL, OutputFolder, locked

HANDOUTS = "handouts"
_IGNORE = ".gitignore"


class _OnDisk(Mapping[str, bytes]):
    """Each is read when it is wanted, as a large class's would fill the memory."""

    def __init__(self, folder: Path, names: list[str]) -> None:
        self._paths = {name: folder / name for name in names}

    def __getitem__(self, name: str) -> bytes:
        return self._paths[name].read_bytes()

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)


def deliver(
    out: Path, files: Mapping[str, bytes], count: int | None, seed: int, kind: str = HANDOUTS
) -> list[str]:
    """Make these the folder's files of their kind. Returns remarks for the author."""
    with locked(out):
        output = OutputFolder(out, MANIFEST if kind == HANDOUTS else f".bentcoin-{kind}.json")
        present = [name for name in output.files if (out / name).exists()]
        for name in present:
            if not output.intact(name):  # marks, perhaps
                refuse_held([out / name])  # it may only be unreadable
                raise Place(str(out / name)).error(
                    "this file was edited, so it and the sheets that go with it are kept. "
                    "Move it away, or choose another folder with --out."
                )
        earlier = _OnDisk(out, [name for name in present if name != _IGNORE])
        replaced = [name for name, data in earlier.items() if files.get(name) != data]
        remarks = []
        if replaced and (output.notes.get("variants") or "answers.csv" in output.files):
            if not count:
                raise Place(str(out)).error(
                    f"this folder holds the key to {_variants(output)}, which is kept. "
                    "For the numbers as written, choose another folder with --out."
                )
            refuse_held(out / name for name in replaced)
            copy = _keep(output, earlier)
            remarks.append(f"Replaced {_variants(output)}. The earlier files are in {copy}")
        if _IGNORE in output.files or all(p.name.startswith(PARTIAL) for p in out.glob("*")):
            # Keys must not reach a public repository.
            files = ChainMap(files, {_IGNORE: b"*\n"})  # type: ignore[arg-type]
        output.update(files, [], {"variants": count, "seed": seed} if count else {})
    return remarks


def _variants(output: OutputFolder) -> str:
    if not (count := output.notes.get("variants")):
        return "an earlier run's variants"
    return f"{count} variant{'s' * (count > 1)} with seed {output.notes['seed']}"


def _keep(output: OutputFolder, names: Iterable[str]) -> Path:
    """A seed cannot bring these back once their scenario has been edited."""
    seed = f"seed-{output.notes['seed']}-" if output.notes else ""
    copy = OutputFolder(
        output.folder / "earlier" / f"{seed}{digest(sorted(output.files.items()))[:8]}",
        output.manifest,
    )
    missing = _OnDisk(output.folder, [n for n in names if not (copy.folder / n).exists()])
    copy.update(missing, [name for name in copy.files if name not in missing], output.notes)
    return copy.folder

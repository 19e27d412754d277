"""Putting handouts in their folder. A class may hold the sheets that were there before."""

from collections.abc import Mapping
from pathlib import Path

from ..reading.problems import Place
from .digests import digest
from .held import refuse_held
from .output import MANIFEST, PARTIAL, OutputFolder, locked

HANDOUTS = "handouts"
_IGNORE = ".gitignore"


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
        earlier = {name: (out / name).read_bytes() for name in present if name != _IGNORE}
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
            files = {_IGNORE: b"*\n", **files}  # keys must not reach a public repository
        output.update(files, [], {"variants": count, "seed": seed} if count else {})
    return remarks


def _variants(output: OutputFolder) -> str:
    if not (count := output.notes.get("variants")):
        return "an earlier run's variants"
    return f"{count} variant{'s' * (count > 1)} with seed {output.notes['seed']}"


def _keep(output: OutputFolder, files: Mapping[str, bytes]) -> Path:
    """A seed cannot bring these back once their scenario has been edited."""
    seed = f"seed-{output.notes['seed']}-" if output.notes else ""
    copy = OutputFolder(
        output.folder / "earlier" / f"{seed}{digest(sorted(output.files.items()))[:8]}",
        output.manifest,
    )
    missing = {name: data for name, data in files.items() if not (copy.folder / name).exists()}
    copy.update(missing, [name for name in copy.files if name not in missing], output.notes)
    return copy.folder

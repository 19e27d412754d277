"""PDFs with a booklet for each copy. Typst holds a whole PDF in memory, at hundreds of times
the size of its source, so a large class gets its PDFs in volumes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from ...lesson.copies import Copy
from ...render.pages import Files
from ...render.pdf import Booklet, free_memory
from .base import LARGE_AT_ONCE, Imprint, Lot, Output, Runner
from .spool import Spool

Notes = TypeVar("Notes")
# A copy's booklets by the stems of their files, and whatever else is wanted of it.
Write = Callable[[Imprint, Iterable[Copy]], list[tuple[dict[str, Booklet], Notes]]]

_VOLUME_MB = 110
_ORDINARY_MB = 600  # for an ordinary class, one file is worth more memory
_SIZES = (200, 150, 100, 75, 50, 40, 30, 25, 20, 15, 10, 5, 4, 3, 2)


def bound(output: Output, run: Runner, write: Write[Notes]) -> tuple[Spool, list[Notes]]:
    """The PDFs, and the notes on each copy."""
    imprint, copies = output.imprint, output.copies
    files, size = Spool(), _volume_size(output, write)
    if size >= len(copies):
        lots = run(partial(_written, write), output.lots(), "Writing")
        booklets, notes = zip(*(each for lot in lots for each in lot), strict=True)
        stacks = {f"{stem}.pdf": (imprint, stack) for stem, stack in _stacks(booklets)}
        tasks = list(stacks.values())
        # A process that has run Typst hangs the workers that it forks, and one copy has run it.
        pdfs = run(_typeset, tasks, "Typesetting") if copies[1:] else map(_typeset, tasks)
        files.add(dict(zip(stacks, pdfs, strict=True)))
        return files, list(notes)
    noted = []
    work = partial(_volume, write, len(str(len(copies))))
    for volume, its_notes in run(work, output.lots(size), "Typesetting", LARGE_AT_ONCE):
        files.add(volume)
        noted += its_notes
    return files, noted


def _volume_size(output: Output, write: Write[Notes]) -> int:
    """It depends on the first copy's text alone, and so is the same on every machine."""
    count = len(output.copies)
    if count == 1:
        return 1
    [(booklets, _)] = write(output.imprint, [output.copies[0].twin()])
    each = max(booklet.megabytes for booklet in booklets.values())
    if not output.is_large and count * each <= _ORDINARY_MB:
        return count
    return next((size for size in (count, *_SIZES) if size * each <= _VOLUME_MB), 1)


def _volume(write: Write[Notes], digits: int, lot: Lot) -> tuple[Files, list[Notes]]:
    imprint, copies = lot
    booklets, notes = zip(*_written(write, lot), strict=True)
    span = f"{copies[0].variant:0{digits}}-{copies[-1].variant:0{digits}}"
    files = {}
    for stem, stack in _stacks(booklets):
        free_memory(imprint.templates)
        files[f"{stem}-{span}.pdf"] = _typeset((imprint, stack))
    return files, list(notes)


def _written(write: Write[Notes], lot: Lot) -> list[tuple[dict[str, Booklet], Notes]]:
    imprint, copies = lot
    imprint.check_paper()
    return write(imprint, map(Copy.twin, copies))


def _stacks(booklets: Sequence[dict[str, Booklet]]) -> Iterator[tuple[str, list[Booklet]]]:
    return ((stem, [each[stem] for each in booklets]) for stem in booklets[0])


def _typeset(stack: tuple[Imprint, list[Booklet]]) -> bytes:
    return stack[0].paper({}).pdf(stack[1])

"""Files that wait on disk, since those of a large class would fill the memory."""

import os
import tempfile
import weakref
from collections.abc import Iterator, Mapping


class Spool(Mapping[str, bytes]):
    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - it lasts as long as the spool
        self._spans: dict[str, tuple[int, int]] = {}
        weakref.finalize(self, self._file.close)

    def add(self, files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            self._spans[name] = self._file.seek(0, os.SEEK_END), self._file.write(data)

    def __getitem__(self, name: str) -> bytes:
        start, length = self._spans[name]
        self._file.seek(start)
        return self._file.read(length)

    def __iter__(self) -> Iterator[str]:
        return iter(self._spans)

    def __len__(self) -> int:
        return len(self._spans)

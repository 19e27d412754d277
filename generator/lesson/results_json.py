"""Results as JSON, in pieces, so that only one table of candidates is held at a time."""

import json
import math
from collections.abc import Iterator
from typing import Any

from ..inference.on_a_set import Rows
from ..reading import limits


def pieces(record: dict[str, Any], room: float = math.inf) -> Iterator[str]:
    """A table is null if there is no `room` left for its rows."""

    def written(value: Any) -> Iterator[str]:
        nonlocal room
        if isinstance(value, Rows):
            room -= value.size
            yield json.dumps(list(value), allow_nan=False) if room >= 0 else "null"
        elif isinstance(value, dict) and value:
            for at, (key, item) in enumerate(value.items()):
                yield f"{', ' if at else '{'}{json.dumps(str(key))}: "
                yield from written(item)
            yield "}"
        elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
            for at, item in enumerate(value):
                yield ", " if at else "["
                yield from written(item)
            yield "]"
        else:
            yield json.dumps(value, allow_nan=False)

    return written(record)


def for_the_site(record: dict[str, Any]) -> bytes:
    return "".join(pieces(record, limits.PUBLISHED_ROWS)).encode()

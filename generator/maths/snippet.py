"""What a model or a prior gives to the few lines of Python or R that reproduce a posterior."""

MOST_NUMBERS = 200  # that one piece may list
_PLAIN_FACTORS = 15
_PLAIN_LOG = 150


class Snippet:
    """The name of a macro in lesson/check/pieces.md.j2, and the numbers that it takes.

    It is `steep` if floats would overflow or underflow on it, so that it needs logarithms.
    """

    def __init__(self, name: str, /, *, steep: bool = False, **given: object) -> None:
        self.name, self.steep, self.given = name, steep, given


def are_many(factors: int) -> bool:
    """Whether a product of so many needs logarithms."""
    return factors > _PLAIN_FACTORS


def is_extreme(log: float) -> bool:
    return abs(log) > _PLAIN_LOG

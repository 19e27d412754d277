"""scipy's special functions, for modules that a plain coin lesson loads."""

from typing import Any


def special() -> Any:
    """Loaded on first use: even scipy's empty shell takes as long as solving a lesson."""
    import scipy.special

    return scipy.special

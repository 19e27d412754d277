"""An author's own text, once it has been checked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from .problems import Place


@dataclass(frozen=True)
class Link:
    """A link or image in an author's Markdown that points into the course."""

    href: str
    place: Place
    file: str | None  # relative to the course; None for a link to a lesson
    is_image: bool = False


@dataclass(frozen=True)
class Prose:
    markdown: str
    links: tuple[Link, ...] = ()
    equations_before: int = 0  # the numbered ones in the lesson's earlier texts
    labels: tuple[tuple[str, str], ...] = ()  # of the lesson's equations, with their numbers
    moved: tuple[tuple[str, str], ...] = ()  # each address as it was typed, and as `links` has it

    def linking(self, addresses: Mapping[str, str]) -> "Prose":
        """For another file to show, where the same address could mean something else."""
        if self.moved:
            return self
        links = tuple(replace(k, href=addresses.get(k.href, k.href)) for k in self.links)
        return replace(self, links=links, moved=tuple(addresses.items()))

"""The `data` and `batches` keys. What one batch holds is for the model to read."""

from dataclasses import dataclass, replace
from pathlib import Path

from ..inference.per_candidate import read_per_candidate
from ..models.shared.base import Model
from ..models.shared.batches import Batch, Group, TypedLikelihoods, UncertainCount
from ..reading import limits, values
from ..reading.nodes import Mapping, Node, Scalar, Sequence
from ..reading.problems import read_each

FilesRead = dict[tuple[int, int], dict[str, Batch]]  # by the line and column that name each


@dataclass(frozen=True)
class DataReader:
    model: Model
    folder: Path
    course: Path
    files: list[str]  # gains the name of each that is read
    known: FilesRead  # so that a thousand variants read a file once

    def read(self, key: str, node: Node) -> tuple[Group, ...]:
        if key == "data":
            return (group_of("", node, self.data(node)),)
        if not isinstance(node, Sequence) or not node.items:
            raise node.place.error("batches should be a list, as in [{heads: 3, tails: 9}, HHTT].")
        return (replace(group_of("", node, *read_each(self._batch, node.items)), batched=True),)

    def _batch(self, node: Node) -> Batch:
        if isinstance(batch := self.data(node), UncertainCount):
            raise node.place.error("a batch cannot be an uncertain count. Give it as data alone.")
        return batch

    def data(self, node: Node) -> Batch:
        keys = values.keys(node)
        if isinstance(keys.get("likelihood"), Mapping | Sequence):
            return self._typed(values.fields(node, ["likelihood"], "")["likelihood"])
        if "file" in keys and (
            "column" in keys or "file" not in map(values.fold, self.model.outcome_names)
        ):
            return self.file(node)[""]
        if isinstance(node, Scalar) and node.text.lower().endswith((".csv", ".xlsx")):
            raise node.place.error(f"to read a file, write {{file: {node.text}, column: NAME}}.")
        return self.model.read_batch(node)

    def file(self, node: Node, *, split: bool = False) -> dict[str, Batch]:
        from ..reading.file_request import read_request

        request = read_request(node, self.folder, self.course, split=split)
        self.files.append(request.name)
        if (at := (node.line, node.column)) not in self.known:
            self.known[at] = self.model.read_file(request)
        return self.known[at]

    def _typed(self, node: Node) -> TypedLikelihoods:
        if not self.model.is_whole:
            return TypedLikelihoods(())
        if not self.model.candidates.size:
            raise node.place.error("typed likelihoods need a set of candidates, not continuous.")
        return TypedLikelihoods(read_per_candidate(node, self.model, "likelihood"))


def group_of(name: str, node: Node, *batches: Batch) -> Group:
    group = Group(name, batches, node.place)
    if group.size > limits.TRIALS:
        raise node.place.error(f"{group.size:,} in all is past the limit of {limits.TRIALS:,}.")
    return group

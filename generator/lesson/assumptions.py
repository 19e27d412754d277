"""What a lesson takes for granted, beyond what its model's wording says."""

from collections.abc import Sequence

from ..inference.case import Case
from ..maths.facts import facts
from ..models.shared.batches import TypedLikelihoods, observations
from .cautions import Cautions, cautions


@facts
class Assumptions:
    modelled: bool  # whether the model gives any of the likelihoods
    typed: bool
    batched: bool
    uncertain: bool
    repeated: bool  # whether some group has several observations
    cut: bool  # whether the author has cut a continuous range
    cautions: list[Cautions]


def assumptions(cases: Sequence[Case]) -> Assumptions:
    groups, candidates = [case.group for case in cases], cases[0].model.candidates
    typed = [isinstance(batch, TypedLikelihoods) for group in groups for batch in group.batches]
    return Assumptions(
        modelled=not (typed and all(typed)),
        typed=any(typed),
        batched=any(group.batches[1:] for group in groups),
        uncertain=any(group.uncertain for group in groups),
        repeated=any(sum(b.size for b in observations(group.batches)) > 1 for group in groups),
        cut=bool(candidates.ends),
        cautions=list(map(cautions, cases)),
    )

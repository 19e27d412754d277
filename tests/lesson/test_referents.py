"""Each sentence names what it speaks of, and gives the caution that its numbers need."""

import pytest

from tests.helpers import document, prose, reading

RIVALS = {"coins": "continuous", "priors": {"fair": {"at": 0.5}, "bent": "uniform"}}


def test_the_explorer_calls_the_prior_by_its_name():
    (screen,) = (b for b in document(reading(28)) if getattr(b, "kind", "") == "screen")
    first, second, *_ = screen.blocks[-1].data["priors"][0]["steps"]
    assert "the prior is" in first["text"]
    assert "the posterior is" in second["text"]


def flat(scenario):
    return " ".join(prose(scenario).split())


@pytest.mark.parametrize(
    ("number", "said", "unsaid"),
    [
        (4, "The probability is an area under Beta", "The area under Beta"),
        (8, "288 as “ignored”", "288 ignored"),
        (10, "depend on the stated rates of misreading being right", "more than the width"),
        (14, "owes that lead more to the prior, which gave it 0.999", "which gave it 0.5"),
        (16, "by the posterior probability of that author", "how well it predicts"),
        (18, "Exactly one of the 3 prisoners is taken to be the right one", "in question"),
        (23, "calls its “rate”, which is not our", "1/rate"),
        (26, "15,746", "15,700"),
        (30, "has a standard deviation of only 0.832", "has only"),
        (35, "a t statistic at or below ours has probability 0.0167", "−1.4 or less"),
        (36, "The end of the prior matters. The prior allows", "ends shows"),
        (37, "The data change the probability of", "The data take"),
        (38, "the central 90% interval runs only from 1 to 10", "ends shows"),
        (23, "That spread is", "rare extreme results"),
        (5, "Chance alone seldom gives such a result", "this may be chance"),
        (11, "will there be among the next 5 pups", "n the next 5 pups"),
        (11, "We could just as well", "could as well"),
        (17, "that outcome was recorded once more, for sock 3", "sock 3 gave"),
        (19, "by the chance of that outcome under that genotype", "gives an outcome"),
        (31, "Most of that precision comes from the prior", "Part of that"),
        (35, "relative likelihood at 0 =", "p(data ∣ μ = 0)"),
        (35, "a standard deviation of only 0.614", "precision comes from the prior"),
        (37, "so we add the probabilities", "their probabilities add"),
        (39, "with the y for that learner", "its own y"),
        (33, "may overlap in the picture", "has only"),
        (34, "or infinite if n is 2", "where n is above 2"),
        (35, "0.0333, which is not the probability of the claim", "Yet the two-sided"),
        (36, "still above that line", "still that high"),
        (37, "would give 131 and 29.1", "serial numbers: 12"),
        (38, "took the size to be exactly 10", "our estimate"),
    ],
)
def test_a_reading_names_what_it_speaks_of(number, said, unsaid):
    text = flat(reading(number))
    assert said in text
    assert unsaid not in text


@pytest.mark.parametrize(
    ("weights", "heads", "by_prior"),
    [((100, 1), 12, True), ((100, 1), 20, False), ((2, 1), 10, False), ((1, 1), 10, False)],
)
def test_a_lead_is_put_down_to_the_prior_only_where_it_did_more(weights, heads, by_prior):
    question = {"compare": dict(zip(RIVALS["priors"], weights, strict=True))}
    text = flat(RIVALS | {"data": {"heads": heads, "total": 20}, "questions": [question]})
    assert ("owes that lead" in text) == by_prior

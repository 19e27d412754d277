"""Random scenarios of every kind, as mappings ready to be written as YAML."""

from fractions import Fraction

from hypothesis import reject
from hypothesis import strategies as st

from bentcoin.lesson.results import solve
from bentcoin.lesson.showing import NAMES as VIEWS
from bentcoin.reading.problems import InputError
from tests.helpers import read

chances = st.one_of(
    st.integers(0, 10).map(lambda k: Fraction(k, 10)),
    st.fractions(0, 1, max_denominator=40),
    st.sampled_from([Fraction(1, 1000), Fraction(9999, 10000), Fraction(1, 2)]),
)
shapes = st.sampled_from([Fraction(1, 2), Fraction(1), Fraction(2), Fraction(7, 2), Fraction(30)])
small_counts = st.integers(0, 14)
counts = st.one_of(small_counts, small_counts, st.sampled_from([60, 250, 6000, 10**6]))


def tallies(sizes=counts):
    return st.fixed_dictionaries({"heads": sizes, "tails": sizes})


def flips(sizes=counts):
    return st.one_of(tallies(sizes), st.text("HT", min_size=1, max_size=14))


@st.composite
def coin_sets(draw):
    kind = draw(st.sampled_from(["list", "named", "grid"]))
    if kind == "grid":
        points = draw(st.sampled_from([2, 3, 5, 11, 11, 21, 40, 101, 1200]))
        return {"points": points}, [str(i) for i in range(points)]
    biases = [str(b) for b in draw(st.lists(chances, min_size=1, max_size=6))]
    if kind == "list":
        return biases, [str(i) for i in range(len(biases))]
    names = ["fair", "bent", "odd", "old", "new", "spare"][: len(biases)]
    return dict(zip(names, biases, strict=True)), names


def betas():
    return st.tuples(shapes, shapes).map(lambda pair: {"beta": [str(s) for s in pair]})


def weights(size):
    return st.lists(st.sampled_from([0, 1, 1, 2, 5, 99]), min_size=size, max_size=size)


def bounds(values):
    keys = st.sampled_from([["below"], ["at_most"], ["above"], ["at_least"], ["above", "at_most"]])
    ends = st.lists(values, min_size=2, max_size=2).map(sorted)
    return st.tuples(keys, ends).map(lambda pair: {k: str(v) for k, v in zip(*pair, strict=False)})


def questions(names):
    pairs = st.lists(st.sampled_from(names or ["0"]), min_size=2, max_size=2)
    levels = st.sampled_from([0.5, 0.9, 0.95])
    options = {
        "why": pairs,
        "probability": st.one_of(bounds(chances), pairs.map(lambda pair: {"of": pair})),
        "interval": st.fixed_dictionaries(
            {"level": levels, "kind": st.sampled_from(["central", "highest"])}
        ),
        "predict": st.sampled_from([2, 5, 30]),
        "likelihood": chances.map(str),
        "test": chances.map(str),
        "separate": pairs,
        "bootstrap": st.sampled_from([1, 50]),
        "difference": bounds(st.integers(-10, 10).map(lambda k: Fraction(k, 10))),
        "ratio": bounds(st.integers(0, 8).map(lambda k: Fraction(k, 4))),
    }
    options |= {
        "surprise": st.sampled_from(["prior", "posterior"]),
        "quantile": levels,
        "decide": st.sampled_from([{"guess": "squared"}, {"loss": {"a": "theta", "b": 0.4}}]),
        "forecast": st.just({"total": 40, "above": 0.3, "level": 0.9}),
    }
    plain = st.sampled_from(
        [
            *("most_likely", "why", "why", "estimate", "predict", "compare", "best"),
            *({"estimate": None, "about": "theta / (1 - theta)"}, {"estimate": None, "after": 1}),
            {"probability": {"at_least": 2}, "about": {"next": 5}},
        ]
    )
    return st.one_of(plain, plain, *(st.fixed_dictionaries({k: v}) for k, v in options.items()))


@st.composite
def _coin_setting(draw):
    coins, names = draw(st.one_of(coin_sets(), coin_sets(), st.just(("continuous", []))))
    priors = st.one_of(st.just("uniform"), betas())
    data = [st.fixed_dictionaries({"data": flips()})] * 3
    data += [
        st.fixed_dictionaries({"batches": st.lists(flips(), min_size=1, max_size=4)}),
        st.fixed_dictionaries({"groups": st.fixed_dictionaries({"new": flips(), "old": flips()})}),
    ]
    layer = {}
    if names:
        priors |= st.sampled_from(["triangular", {"between": [0.3, 1]}])
        priors |= weights(len(names)) if len(names) < 12 else st.nothing()
        data.append(st.just({"data": {"heads": {2: 1, 3: 2, 5: 1}, "flips": 9}}))
        layers = [
            {},
            {},
            {},
            {"misread": {"heads": 0.1, "tails": "1/30"}},
            {"hidden_layer": {"weight": 4}},
        ]
        layer = draw(st.sampled_from(layers))
    return {"coins": coins, **draw(st.one_of(data)), **layer}, names, priors


@st.composite
def _hypothesis_setting(draw):
    names = ["A", "B", "C"][: draw(st.integers(1, 3))]
    colours = ["red", "green", "blue"][: draw(st.integers(2, 3))]
    tables = {name: {colour: draw(st.integers(0, 6)) for colour in colours} for name in names}
    data = st.one_of(
        st.lists(st.sampled_from(colours), min_size=1, max_size=5),
        st.fixed_dictionaries(dict.fromkeys(colours, st.integers(0, 4))),
        st.fixed_dictionaries(
            {"likelihood": st.fixed_dictionaries(dict.fromkeys(names, chances.map(str)))}
        ),
    )
    given = draw(
        st.one_of(
            st.fixed_dictionaries({"data": data}),
            st.fixed_dictionaries({"batches": st.lists(data, min_size=2, max_size=3)}),
        )
    )
    setting = {"hypotheses": tables, "replace": draw(st.booleans()), **given}
    return setting, names, st.one_of(st.just("uniform"), weights(len(names)))


@st.composite
def settings_alone(draw):
    """With a prior and no questions. It may be one that is refused."""
    setting, _, priors = draw(st.one_of(_coin_setting(), _hypothesis_setting()))
    return setting | {"prior": draw(priors)}


def is_valid(scenario):
    try:
        solve(read(scenario))
    except InputError:
        return False
    return True


@st.composite
def scenarios(draw):
    setting, names, priors = draw(
        st.one_of(_coin_setting(), _coin_setting(), _hypothesis_setting())
    )
    if draw(st.integers(0, 4)):
        setting["prior"] = draw(priors)
    else:
        setting["priors"] = {"one": draw(priors), "two": draw(priors)}
    setting |= {"digits": draw(st.sampled_from([3, 3, 3, 1, 2, 5])), "questions": []}
    if not is_valid(setting):
        reject()
    asked = draw(st.lists(questions(names), min_size=3, max_size=6))
    setting["questions"] = [q for q in asked if is_valid(setting | {"questions": [q]})]
    views = draw(st.lists(st.sampled_from(list(VIEWS)), max_size=4))
    if views:
        setting["show"] = [v for v in views if is_valid(setting | {"show": [v], "questions": []})]
    return setting

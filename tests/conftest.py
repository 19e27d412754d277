import os

import pytest
from hypothesis import HealthCheck, settings

from bentcoin.publish.build import build
from tests.helpers import ROOT

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "thorough", settings.get_profile("seeded"), derandomize=False, max_examples=1500
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


@pytest.fixture(scope="session")
def example_site(tmp_path_factory):
    out = tmp_path_factory.mktemp("example") / "site"
    build(ROOT, out)
    return out


@pytest.fixture(autouse=True, scope="session")
def one_process():
    """The test runner has threads, which make forking unsafe. Commands still use their pool."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bentcoin.publish.workers.cores", lambda: 1)
        yield

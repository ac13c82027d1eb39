"""What every test has, on any host. It is apart from conftest.py, whose servers and browsers Pyodide cannot import."""

import random

import pytest
from hypothesis import HealthCheck, settings

from hazards_core.engine.run import Run

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def then_slow(name, quick, *more):
    """Parameters for a long seeded run: `make test` takes the first, and `make test-all` goes on with the rest."""
    return pytest.mark.parametrize(
        name, [quick, *(pytest.param(each, marks=pytest.mark.slow) for each in more)], ids=str
    )


@pytest.fixture(autouse=True)
def seeded_rolls():
    """A page's "Roll" buttons draw on Python's own generator."""
    random.seed(0)


@pytest.fixture
def runs(monkeypatch):
    """Each run of the engine that begins."""
    begun, begin = [], Run.__init__
    monkeypatch.setattr(Run, "__init__", lambda run, *given, **named: begun.append(run) or begin(run, *given, **named))
    return begun

"""The core with everything."""

import pytest

from zyntru import core


@pytest.fixture(scope="session")
def program():
    return core.simulation.build(core.design())


@pytest.fixture
def simulation(program):
    with core.Core(program, stalls=True) as running:
        yield running

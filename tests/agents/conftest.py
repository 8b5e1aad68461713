import os
import socket
from pathlib import Path

import pytest

from agents.dialects import DIALECTS
from agents.model import Model


@pytest.fixture(scope="session")
def programs():
    """The suite's own copies of the agents. None starts where it could reach a real service."""
    interfaces = [name for _, name in socket.if_nameindex()]
    if interfaces != ["lo"] or "TDAD_AGENTS_DIR" not in os.environ:
        pytest.fail("run these with `build-aux/test agents`, which cuts off the network")
    return Path(os.environ["TDAD_AGENTS_DIR"], "node_modules/.bin")


@pytest.fixture(params=DIALECTS, ids=lambda dialect: dialect.preset)
def agent(request, programs, example):
    """An agent that is installed for the example, but not logged in."""
    assert (programs / request.param.program).exists()
    example.env["PATH"] += f":{programs}"
    return request.param


@pytest.fixture
def start_model(agent, example, tmp_path):
    """Starts the mock model with a script, and points the agent at it."""
    models = []

    def start_model(steps):
        models.append(Model(tmp_path, example.env, steps))
        example.env |= agent.variables(models[-1].url)
        return models[-1]

    yield start_model
    for model in models:
        model.close()

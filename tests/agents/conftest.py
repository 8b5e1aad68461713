import os
import socket
import subprocess
from pathlib import Path

import pytest

from agents.dialects import DIALECTS
from agents.model import Model
from support.site import set_up_site


@pytest.fixture(scope="session")
def programs():
    """The suite's own copies of the agents. None starts where it could reach a real service."""
    interfaces = [name for _, name in socket.if_nameindex()]
    if interfaces != ["lo"] or "TDAD_AGENTS_DIR" not in os.environ:
        pytest.fail("run these with `build-aux/test agents`, which cuts off the network")
    return Path(os.environ["TDAD_AGENTS_DIR"], "node_modules/.bin")


@pytest.fixture
def site(project):
    project.write("public/index.txt", "")
    set_up_site(project)
    project.tdad("add", "home", "--folder", "site")
    return project


@pytest.fixture(params=DIALECTS, ids=lambda dialect: dialect.preset)
def agent(request, programs, site):
    """An agent that is installed and chosen for the site, but not logged in."""
    dialect = request.param
    assert (programs / dialect.program).exists()
    if int(subprocess.check_output(["node", "-v"])[1:].split(b".")[0]) < dialect.least_node:
        pytest.skip(f"it needs Node.js {dialect.least_node}")
    site.env["PATH"] += f":{programs}"
    site.configure(agent={"preset": dialect.preset, "model": dialect.model,
                          "protocol": dialect.protocol})
    return dialect


@pytest.fixture
def start_model(agent, site, tmp_path):
    """Starts the mock model with a script, and logs the agent in to it."""
    models = []

    def start_model(steps, settings=agent.settings):
        models.append(Model(tmp_path, site.env, steps))
        variables, files = settings(models[-1].url)
        site.env |= variables
        for name, text in files.items():
            file = Path(site.env["HOME"], name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        return models[-1]

    yield start_model
    for model in models:
        model.close()

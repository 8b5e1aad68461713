import subprocess

import pytest

from support.builder import Builder
from support.project import SOURCE
from support.site import Agent, set_up_site


@pytest.fixture(scope="session")
def code_cache(tmp_path_factory):
    return {"CODE_CACHE": str(tmp_path_factory.mktemp("code-cache")),
            "NODE_OPTIONS": f'--require "{SOURCE}/tests/support/code-cache.cjs"'}


@pytest.fixture(scope="session")
def node_detects_modules():
    return subprocess.check_output(["node", "-p", "process.features.require_module"]) == b"true\n"


@pytest.fixture
def site(project, code_cache, request):
    """A git repository with a web server and no features yet. A `runner` mark chooses another
    runner than Playwright."""
    mark = request.node.get_closest_marker("runner")
    runner = mark.args[0] if mark else "playwright"
    if runner == "playwright":
        project.env |= code_cache
    set_up_site(project, runner)
    return project


@pytest.fixture
def agent(site, node_detects_modules):
    # These tests have no TypeScript, and Playwright's compiler is a fifth of a short run.
    if node_detects_modules:
        site.env["PW_DISABLE_TS_ESM"] = "1"
    return Agent(site)


@pytest.fixture
def builder(folder):
    """A library with the quickest runner, for tests that are not about the runner."""
    return Builder(folder)

import os
import shutil
import subprocess

import pytest

from support.project import SOURCE, Project
from support.sandbox import choose_sandbox
from support.slack.server import Slack
from support.slow import find_slow

PASSED_ON = ("ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS", "G_SLICE")
TOOLS = ("node", "npm", "npx", "git", "chromium", "sh", "bash", "cat", "cp", "dirname", "env",
         "grep", "id", "ls", "mkdir", "mv", "readlink", "rm", "sed", "setsid", "sleep", "stat",
         "stty", "touch", "tr", "uname", "awk", "cut", "find", "getconf", "head", "tail",
         "ln", "mount", "bwrap", "pasta")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in find_slow(items):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def tools(tmp_path_factory):
    """The tests' whole PATH, so that no agent installed on this machine can ever start."""
    folder = tmp_path_factory.mktemp("tools")
    # Playwright's own choice of browser, which takes half the time of the whole Chromium.
    quicker = {"chromium": shutil.which("chromium-headless-shell")}
    for name in TOOLS:
        (folder / name).symlink_to(quicker.get(name) or shutil.which(name) or "/missing")
    return folder


@pytest.fixture(scope="session")
def code_cache(tmp_path_factory):
    return {"CODE_CACHE": str(tmp_path_factory.mktemp("code-cache")),
            "NODE_OPTIONS": f'--require "{SOURCE}/tests/support/code-cache.cjs"'}


@pytest.fixture(scope="session")
def without_typescript():
    """Playwright's compiler is a fifth of a short run, but an old Node.js needs it for modules."""
    detects_modules = subprocess.check_output(["node", "-p", "process.features.require_module"])
    return {"PW_DISABLE_TS_ESM": "1"} if detects_modules == b"true\n" else {}


@pytest.fixture
def env(tmp_path, tools, request):
    """An environment with nothing of the user's in it."""
    home = tmp_path / "home"
    home.mkdir()
    (home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.invalid\n")
    return {name: os.environ[name] for name in PASSED_ON if name in os.environ} | {
        "HOME": str(home),
        "PATH": str(tools),
        "LANG": "C.UTF-8",
        "G_DEBUG": "fatal-warnings",
        "GIT_CONFIG_NOSYSTEM": "1",
        "TDAD_REPLAY_PACE": "0",
    } | choose_sandbox(request.node)


@pytest.fixture
def folder(tmp_path, env):
    """An empty folder. Its name needs quoting in a shell, a URL and a regular expression."""
    project = Project(tmp_path / "my project (c++) [é]", env)
    yield project
    project.close()


@pytest.fixture
def project(folder):
    """A project without features."""
    folder.tdad("init")
    return folder


@pytest.fixture
def example(folder):
    """The example, unbuilt and ready to run."""
    folder.tdad("example", ".")
    folder.install_playwright()
    return folder


@pytest.fixture
def slack():
    """A stand-in for Slack. Anything that Slack would refuse fails the test."""
    slack = Slack()
    yield slack
    slack.close()
    assert not slack.faults

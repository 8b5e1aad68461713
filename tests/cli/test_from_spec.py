"""`tdad init --spec` in an empty folder, and on to green."""

import json
import sys

import pytest

from support.libraries import write_wheel
from support.project import NODE_MODULES
from support.site import (SERVER, Agent, answer, path_of, put, spec_for, subjects, tests_for)
from support.workflows import feature, subfolder, workflow_file


@pytest.fixture
def planner(folder):
    agent = Agent(folder)
    (folder.root.parent / "idea.md").write_text("\ufeffA site with two texts.\r\n")
    return agent


def graph(*features):
    return (put(workflow_file(""), json.dumps({"nodes": [subfolder("site")]}))
            + put(workflow_file("site"), json.dumps({"nodes": list(features)})))


TWO_FEATURES = graph(feature("a", description="Serves a."),
                     feature("b", description="Serves b.", dependencies=["a"]))


def test_a_web_app_whose_server_does_not_exist_at_first(folder, planner):
    skeleton = (put(".npmrc", "offline=true\n") + put(".gitignore", "node_modules\n")
                + put("package.json", json.dumps({"devDependencies": {
                    "@playwright/test": f"file:{(NODE_MODULES / '@playwright/test').resolve()}"}})))
    planner.on("-blueprint-1", skeleton + graph(feature("a", dependencies=["gone"]))
               + put(path_of("a", ".proof.json"), "{}"))
    planner.on("-blueprint", TWO_FEATURES + put(".tdad/config.json", json.dumps(
        {"servers": {"ui": {"command": "node server.cjs"}}, "agent": {"command": "its own"}})))
    assert folder.tdad("init", "--spec", "../idea.md").stdout == "Planned 2 features.\n"
    for fault in ("“gone”", "no description", "need a server"):
        assert fault in planner.prompt("-blueprint-2")
    assert "app_spec.md" in planner.prompt("-blueprint-1")
    assert folder.read("app_spec.md") == "A site with two texts.\r\n"
    assert folder.git("status", "--short") == ""

    for name in "ab":
        planner.on(f"{name}-bdd", put(path_of(name, ".feature"), spec_for(name)))
        planner.on(f"{name}-tests", put(path_of(name, ".test.js"), tests_for(name)))
    planner.on("a-fix", put("server.cjs", SERVER) + put("public/a.txt", "a"))
    planner.on("b-fix", put("vendor/texts/package.json", '{"name": "texts", "version": "1.0.0"}')
               + put("vendor/texts/index.js", "exports.b = 'b';") + "npm install ./vendor/texts;"
               + put("server.cjs", SERVER.replace("'missing'", "require('texts').b")))
    assert "install them in your checkout" in folder.tdad("autopilot").stdout
    assert subjects(folder)[1:] == ["feat(site): a", "feat(site): b"]
    assert [each["state"] for each in folder.status()["features"]] == ["green", "green"]


def test_a_src_layout_pytest_app(folder, planner, tmp_path):
    (tmp_path / "python").mkdir()
    (tmp_path / "python/python3").symlink_to(sys.executable)
    folder.env |= {"PATH": f"{folder.env['PATH']}:{tmp_path}/python", "PIP_NO_INDEX": "1"}
    wheel = write_wheel(tmp_path, "letters", "B = 'b'")
    planner.on("-blueprint", TWO_FEATURES + put("src/texts/__init__.py", "")
               + put("pyproject.toml", '[project]\nname = "texts"\n')
               + put(".gitignore", ".venv/\n__pycache__/\n") + put("requirements.txt", "")
               + put(".tdad/config.json", '{"test": {"runner": "pytest"}}')
               + "python3 -m venv --system-site-packages .venv")
    assert folder.tdad("init", "--spec", "../idea.md").stdout == "Planned 2 features.\n"

    for name in "ab":
        planner.on(f"{name}-bdd", put(path_of(name, ".feature"), spec_for(name)))
        planner.on(f"{name}-tests", put(f".tdad/workflows/site/{name}/test_{name}.py", f"""\
from texts.{name} import TEXT
def test_it_serves_{name}():
    assert TEXT == "{name}"
"""))
    planner.on("a-fix", put("src/texts/a.py", "TEXT = 'a'"))
    planner.on("b-fix", put("src/texts/b.py", "from letters import B as TEXT")
               + put("requirements.txt", str(wheel)))
    assert "2 of 2 features green" in folder.tdad("autopilot").stdout
    assert subjects(folder)[1:] == ["feat(site): a", "feat(site): b"]


@pytest.mark.parametrize("script, code, cause", [
    ("true", 1, "has no feature"),
    (answer("STUCK: which database?"), 1, "which database?"),
    ("echo crashed; exit 2", 3, "crashed"),
])
def test_a_planner_that_fails(folder, planner, script, code, cause):
    planner.on("-blueprint", script)
    assert cause in folder.tdad("init", "--spec", "../idea.md", exits=code).stderr


@pytest.mark.parametrize("fault, cause", [
    ("owner", "--add safe.directory"), ("signing", "Unlock your key first")])
def test_git_faults_are_found_before_the_planner_starts(folder, planner, fault, cause):
    folder.git("init", "--quiet")
    folder.git("config", "gpg.program", "missing-gpg")
    folder.git("config", "commit.gpgSign", "true")
    if fault == "owner":
        folder.env["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"
    assert cause in folder.tdad("init", "--spec", "../idea.md", exits=3).stderr
    assert planner.calls() == []


@pytest.mark.parametrize("file, cause", [
    ("missing.md", "missing.md"), ("empty.md", "empty"), ("../idea.md", "another spec")])
def test_a_bad_spec_starts_no_agent(folder, planner, file, cause):
    folder.write("empty.md", "\n")
    folder.write("app_spec.md", "Mine")
    assert cause in folder.tdad("init", "--spec", file, exits=2).stderr
    assert planner.calls() == [] and folder.read("app_spec.md") == "Mine"


def test_the_plan_is_committed_without_secrets(folder, planner):
    token = "sk_live_" + "q7Lm2Zr9Tb4Vw8Kd1Hs6"
    planner.on("-blueprint-1", TWO_FEATURES + put("package.json", "{}") + put("pay.txt", token)
               + put(".tdad/config.json", '{"test": {"runner": "node"}}')
               + put("pay.js", f"// {token}"))
    planner.on("-blueprint-2", put("pay.js", "// from the environment"))
    folder.tdad("init", "--spec", "../idea.md")
    assert "pay.js:1 (it contains an access token)" in planner.prompt("-blueprint-2")
    assert folder.git("status", "--short") == "?? pay.txt\n"
    history = folder.git("log", "--patch")
    assert token not in history and "pay.txt (it contains an access token)" in history

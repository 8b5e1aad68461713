"""Auto-Pilot among the user's hooks, branches and rebases, and in a monorepo."""

import subprocess

import pytest

from support.libraries import UP, Node
from support.project import Project
from support.site import Agent, commit_all, files_of, put, subjects

FORMATTER = """git diff --cached --name-only | grep 'test.js$' | while read -r file; do
  sed -i "s/'/\\"/g" "$file"; git add "$file"
done"""


def add_hook(project, script, path=".git/hooks/pre-commit"):
    project.write(path, f"#!/bin/sh\n{script}\n")
    (project.root / path).chmod(0o755)


def job_branch(project):
    return project.git("branch", "--list", "tdad/*", "--format=%(refname:short)").strip()


def prepare_and_check_out(folder, builder):
    builder.plan_unwritten("a")
    folder.tdad("autopilot", "--steps", "bdd,tests", exits=1)
    folder.git("checkout", "--quiet", job_branch(folder))
    folder.write("src/mine.js", "// mine")
    folder.git("add", "src")


def test_commits_on_a_jobs_branch_land_with_it(folder, builder):
    prepare_and_check_out(folder, builder)
    commit_all(folder, "mine")
    folder.git("checkout", "--quiet", "main")
    folder.git("worktree", "add", "--quiet", "../other", job_branch(folder))
    assert "switch to another branch there" in folder.tdad("autopilot", exits=3).stdout

    folder.git("worktree", "remove", "../other")
    assert "includes your commits" in folder.tdad("autopilot").stdout
    assert {"src/mine.js", "src/a.js"} <= set(files_of(folder))


def test_a_rewritten_jobs_branch_is_kept(folder, builder):
    prepare_and_check_out(folder, builder)
    folder.git("commit", "--quiet", "--amend", "--no-edit")
    folder.git("checkout", "--quiet", "main")
    out = folder.tdad("autopilot").stdout
    assert f"kept on {job_branch(folder)}" in out
    assert folder.git("show", f"{job_branch(folder)}:src/mine.js") == "// mine"


def test_nothing_lands_under_a_rebase(folder, builder):
    builder.plan("a")
    commit_all(folder, "plan")
    builder.hold("a-fix", builder.build("a"))
    run = folder.start("autopilot")
    builder.wait_until_held("a-fix")
    subprocess.run(["git", "rebase", "--exec", "exit 1", "HEAD~1"], cwd=folder.root,
                   env=folder.env, capture_output=True)
    builder.release("a-fix")
    assert "main is being rebased" in run.communicate()[0]
    assert "a rebase is under way" in folder.tdad("autopilot", exits=3).stderr

    folder.git("rebase", "--continue")
    folder.tdad("autopilot")
    assert subjects(folder)[-2:] == ["plan", "feat(lib): a"]


def test_a_hook_in_an_ignored_folder_runs_and_its_complaint_goes_to_fix(folder, builder):
    folder.write(".husky/_/.gitignore", "*")
    add_hook(folder, "! grep -rs FIXME src", ".husky/_/pre-commit")
    folder.git("config", "core.hooksPath", ".husky/_")
    builder.plan("a")
    builder.on("a-fix-1", builder.build("a", "// FIXME soon"))
    folder.tdad("autopilot")
    assert "src/a.js:// FIXME soon" in builder.prompt("a-fix-2")
    assert "FIXME" not in folder.read("src/a.js") and subjects(folder)[-1] == "feat(lib): a"
    assert ".husky" not in folder.git("ls-files")


@pytest.mark.parametrize("mode", [[], ["--in-place"]], ids=["worktree", "in-place"])
def test_a_formatting_hook_breaks_no_seal_and_no_index(folder, builder, mode):
    add_hook(folder, FORMATTER)
    builder.plan("a")
    folder.tdad("run", exits=1)
    builder.plan_unwritten("b")
    folder.tdad("autopilot", *mode)
    assert folder.git("status", "--short") == ""
    assert "unsealed" not in folder.tdad("verify").stdout


@pytest.fixture
def monorepo(folder):
    """The project is apps/web, whose code is in packages/calc."""
    app = Project(folder.root / "apps/web", folder.env)
    lib = Node(app)
    (app.root / ".git").rename(folder.root / ".git")
    agent = Agent(app)
    folder.write(".gitignore", "/apps/agent\n")
    folder.write("packages/calc/index.js", lib.app("0"))
    folder.write("tests/check.js", "module.exports = (sum) => require('assert').equal(sum, 3);")
    app.write("src/a.js", "module.exports = require('../../../packages/calc');")
    lib.add("a", lib.tests("a", f"require('{UP}../../tests/check.js')(add(1, 2)); assert.ok(1);"))
    commit_all(folder)
    yield app, lib, agent
    app.close()


@pytest.mark.parametrize("mode", [[], ["--in-place"]], ids=["worktree", "in-place"])
@pytest.mark.unconfined
def test_the_whole_of_a_monorepo_is_watched(folder, monorepo, mode):
    app, lib, agent = monorepo
    agent.on("a-fix-1", put("../../tests/check.js", "module.exports = () => {};"))
    agent.on("a-fix-2", put("../../packages/calc/index.js", lib.app()))
    if mode:
        assert "worked: ../../tests/check.js" in app.tdad("autopilot", *mode, exits=1).stdout
        app.tdad("reject", "a")
        agent.on("a-fix-1", "true")
    assert "../../tests/check.js" in app.tdad("autopilot", *mode).stdout
    assert agent.calls()[bool(mode):] == ["a-fix-1", "a-fix-2"]
    assert "packages/calc/index.js" in files_of(folder) and folder.git("status", "--short") == ""
    assert app.feature("lib/a")["state"] == "green"

    folder.write("apps/other/.tdad/config.json", "{}")
    assert app.feature("lib/a")["state"] == "green"
    folder.write("packages/calc/index.js", lib.app("0"))
    assert app.feature("lib/a")["state"] == "stale"

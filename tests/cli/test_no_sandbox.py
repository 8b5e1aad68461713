"""Where the sandbox cannot start, or is switched off."""

import pytest

from support.sandbox import break_bubblewrap
from support.site import commit_all, put, subjects


@pytest.mark.parametrize("how, cause, mend", [
    ("missing", "bubblewrap is not installed", "bubblewrap"),
    ("refused", "setting up uid map", "namespaces")])
def test_autopilot_stops_before_any_agent_and_says_how_to_go_on(builder, how, cause, mend):
    project = builder.project
    builder.plan("a")
    break_bubblewrap(project, how)
    said = project.tdad("autopilot", exits=3).stderr
    assert cause in said and mend in said.split(cause)[1] and "--no-sandbox" in said
    assert builder.calls() == [] and len(subjects(project)) == 2
    assert cause in project.tdad("doctor", exits=3).stdout
    assert "without the sandbox" in project.tdad("autopilot", "--no-sandbox").stderr


@pytest.mark.parametrize("value", ["0", "false"])
def test_a_variable_that_says_no_leaves_the_sandbox_on(builder, value):
    builder.plan("a")
    break_bubblewrap(builder.project, "missing")
    builder.project.env["TDAD_NO_SANDBOX"] = value
    assert "bubblewrap is not installed" in builder.project.tdad("autopilot", exits=3).stderr


def test_the_setting_switches_it_off(builder):
    builder.plan("a")
    break_bubblewrap(builder.project, "missing")
    builder.project.configure(sandbox={"enabled": False})
    assert "sandbox.enabled is false" in builder.project.tdad("autopilot").stderr


def test_the_planner_does_not_start_either(builder):
    builder.project.write("idea.md", "A shop")
    break_bubblewrap(builder.project, "refused")
    assert "--no-sandbox" in builder.project.tdad("init", "--spec", "idea.md", exits=3).stderr
    assert builder.calls() == []


def test_the_examples_replay_runs_anyway_and_says_so(example):
    break_bubblewrap(example, "refused")
    run = example.start("autopilot", "--steps", "bdd", "--stop-after", "1")
    assert "replay runs without the sandbox" in run.communicate()[1]
    assert "Scenario" in example.git("log", "--all", "--patch", "--", "*/list-teas.feature")


def test_changes_to_the_users_repository_are_reported(builder):
    project = builder.project
    project.write("stashed.txt", "mine")
    project.git("stash", "--quiet", "--include-untracked")
    project.git("branch", "mine")
    project.env["CHECKOUT"] = str(project.root)
    builder.plan("a", then='git stash clear; git branch -D mine; echo >> "$CHECKOUT/package.json"')
    project.tdad("autopilot", "--no-sandbox")
    assert "package.json, refs/heads/mine, refs/stash" in project.tdad("why", "lib/a").stdout


def test_a_branch_that_an_agent_has_moved_excuses_no_failure(builder):
    project = builder.project
    project.configure(checks={"lint": "! ls broken.txt"})
    builder.plan("a", then=put("broken.txt", "") + "git add -A; git commit -qm past\n"
                 "git update-ref refs/heads/main HEAD")
    builder.plan("b")
    commit_all(project)
    out, _ = project.start("autopilot", "--no-sandbox", "--jobs", "1").communicate()
    assert "the agent moved your branch main" in out and "0 of 2" in out
    assert project.git("rev-parse", "main@{1}").strip() in out
    assert subjects(project)[-1] == "past"

"""What the released TDAD stored opens whole, and its work goes on. See released/README.md."""

import json

import pytest

from released.archive import unpack
from support.libraries import SPEC, Node
from support.project import SOURCE
from support.site import Agent, answer, files_of, put, subjects

# The text of the library's files. Making a Node would set up a project.
LIB = Node.__new__(Node)
STATES = ("results", "proposals", "decisions", "worktrees-stopped", "worktrees-killed", "in-place",
          "in-place-landing")


def archive(name):
    return (SOURCE / f"tests/released/{name}.txt").read_text(encoding="utf-8")


def restore(folder, name):
    """Returns an agent that has no script yet."""
    agent = Agent(folder)
    unpack(folder, archive(name))
    return agent


def teach(agent, *names):
    """The spec and tests steps first note what they find."""
    for name in names:
        spec = f".tdad/workflows/lib/{name}/{name}.feature"
        agent.on(f"{name}-bdd", f'cp {spec} "$AGENT/{name}-found"\n' + put(spec, SPEC))
        agent.on(f"{name}-tests", f'cp {LIB.test_file(name)} "$AGENT/{name}-test-found"\n'
                 + put(LIB.test_file(name), LIB.tests(name)))
        agent.on(f"{name}-fix", put(LIB.app_file(name), LIB.app()))


def narrow(new, old):
    """`new` without the members that have been added since `old`."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {name: narrow(new[name], old[name]) for name in old if name in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(narrow, new, old))
    return new


def states(project):
    return {each["title"]: each["state"] for each in project.status()["features"]}


def report(project):
    return json.loads(project.tdad("report", "--json").stdout)


def commit_of(project, name):
    """The one commit that landed the feature."""
    commit, = project.git("log", "--format=%H", f"--grep=^Tdad-Feature: lib/{name}$").split()
    return commit


def assert_nothing_is_left(project, unsaved=""):
    assert set(states(project).values()) == {"green"}
    assert project.git("status", "--short") == unsaved
    assert project.git("branch", "--list", "tdad/*") == ""
    assert len(project.git("worktree", "list").splitlines()) == 1


def assert_steps_went_on(project, agent):
    """Each agent finds the half that was written, and only the cut-short attempt is made again."""
    assert agent.note("spec-found") == "Feature: Half a spec"
    assert agent.note("tests-test-found") == "// Half a test"
    assert "src/half.js" in files_of(project, commit_of(project, "fix"))
    assert "Subtracting was a dead end." in agent.prompt("fix-fix-3")
    assert "fix.test.js" in project.git("log", "-1", "--format=%b", commit_of(project, "fix"))
    assert project.read_json(".tdad/workflows/lib/run/run.proof.json")["seenRed"]


# A fix that the released TDAD had finished is not challenged.
STEPS_LEFT = ["fix-challenge-1", "fix-fix-3", "spec-bdd-1", "spec-challenge-1", "spec-fix-1",
              "spec-tests-1", "tests-challenge-1", "tests-fix-1", "tests-tests-1"]


@pytest.mark.parametrize("name", STATES)
def test_status_and_report_say_what_they_said(folder, name):
    text = archive(name)
    said = unpack(folder, text)
    status, history = json.loads(said["status --json"]), json.loads(said["report --json"])
    # Sentences that were never stored may be reworded.
    stored = text.split("\n=== output ")[0].replace("''", "'")
    for feature in status["features"]:
        for member in ("reason", "activityDetail"):
            if feature[member] and feature[member] not in stored:
                del feature[member]
    assert narrow(folder.status(), status) == status
    assert narrow(report(folder), history) == history


def test_a_story_goes_on_from_the_steps_that_it_stored(folder):
    def titles():
        told = json.loads(folder.tdad("why", "stuck", "--json").stdout)
        return [each["title"] for each in told["story"] if each["kind"] != "note"]

    agent = restore(folder, "decisions")
    history = folder.root / ".tdad/state/history.db"
    stored, before = history.read_bytes(), titles()
    assert "Fix: the agent is stuck" in before
    assert history.read_bytes() == stored

    agent.on("stuck-fix", put(LIB.app_file("stuck"), LIB.app()) + answer("DONE: It adds now"))
    folder.tdad("retry", "stuck")
    folder.tdad("autopilot", "stuck", exits=1)
    assert titles()[:len(before)] == before and titles()[-1] == "Asked you to review its change"
    assert "“It adds now”" in folder.tdad("why", "stuck").stdout


def test_results_seals_and_history_are_built_on(folder):
    agent = restore(folder, "results")
    before = report(folder)
    assert "Adds two numbers" in folder.tdad("why", "regressed").stdout
    assert "2 !== 3" in folder.tdad("prompt", "fix", "regressed").stdout

    folder.tdad("run", "edited", exits=1)
    assert states(folder)["edited"] == "review"
    folder.tdad("reject", "edited")
    assert folder.read(LIB.test_file("edited")) == LIB.tests("edited")

    teach(agent, "regressed")
    folder.tdad("autopilot", "regressed")
    assert agent.calls() == ["regressed-fix-1", "regressed-challenge-1"]
    folder.tdad("verify", "landed", "flaky", "edited", "stale")
    assert folder.git("status", "--short") == ""
    after = report(folder)
    assert after["regressions"] == [] and after["flaky"][0]["feature"] == "lib/flaky"
    for total, more in (("landings", 1), ("agentSteps", 2)):
        assert after["totals"][total] == before["totals"][total] + more


def test_proposals_land_and_inform_the_next(folder):
    agent = restore(folder, "proposals")
    why = folder.tdad("why", "open").stdout
    assert "A better name in open.js." in why and "+function spare() {" in why
    folder.tdad("autopilot")
    assert subjects(folder)[-1] == "refactor(lib): accepted"
    folder.tdad("approve", "open")
    assert subjects(folder)[-1] == "refactor(lib): open" and files_of(folder) == ["src/open.js"]

    agent.on("rejected-refactor", answer("DONE: Nothing to do."))
    folder.tdad("refactor", "rejected")
    assert "Keep our names" in agent.prompt("rejected-refactor-1")
    assert agent.calls() == ["rejected-refactor-1"]
    assert_nothing_is_left(folder)


def test_decisions_wait_and_answers_are_taken_up(folder):
    agent = restore(folder, "decisions")
    teach(agent, "spec", "stuck", "fault", "rejected", "upheld", "dispute")
    assert "+  Scenario: Adds two numbers" in folder.tdad("why", "spec").stdout
    assert "+++ b/src/diff.js" in folder.tdad("why", "diff").stdout
    agent.on("rejected-fix", "echo // A comment >> src/rejected.js")
    agent.on("upheld-tests", f"echo // Mended >> {LIB.test_file('upheld')}")
    folder.configure(autopilot={"maxFixes": 3})

    folder.tdad("autopilot", exits=1)
    assert sorted(agent.calls()) == ["fault-fix-1", "rejected-fix-1", "upheld-tests-1"]
    assert "Add a comment" in agent.prompt("rejected-fix-1")
    assert "Well spotted" in agent.prompt("upheld-tests-1")
    assert "three is too many" in agent.prompt("upheld-tests-1")
    assert {each["title"]: each["decision"] for each in folder.status()["features"]
            if each["state"] != "green"} == {
        name: name for name in ("spec", "diff", "dispute", "stuck")}

    for command, name in (("approve", "spec"), ("approve", "diff"), ("reject", "dispute"),
                          ("retry", "stuck")):
        folder.tdad(command, name)
    folder.tdad("autopilot")
    assert sorted(agent.calls()[3:]) == ["spec-fix-1", "spec-tests-1", "stuck-fix-1"]
    assert "I cannot add" in agent.prompt("stuck-fix-1")
    assert_nothing_is_left(folder)


@pytest.mark.parametrize("name", ["worktrees-stopped", "worktrees-killed"])
def test_jobs_in_worktrees_go_on_from_each_phase(folder, name):
    agent = restore(folder, name)
    teach(agent, "spec", "tests", "fix")
    agent.on("merge-merge", "sed -i '/^[<=>]/d' routes.js")
    folder.tdad("autopilot")

    assert sorted(agent.calls()) == sorted([*STEPS_LEFT, "merge-merge-1"])
    assert_steps_went_on(folder, agent)
    assert sorted(folder.read("routes.js").splitlines()) == ["// agent", "// routes", "// user"]
    for feature in ("run", "merge", "land"):
        assert LIB.app_file(feature) in files_of(folder, commit_of(folder, feature))
    assert_nothing_is_left(folder)
    assert not any(folder.root.parent.glob("home/.local/share/tdad/worktrees/*/*"))
    queue = folder.read_json(".tdad/automation-state.json")
    assert queue["status"] != "running" and len(queue["nodes"]) == 6


def test_jobs_in_place_go_on_from_each_phase(folder):
    agent = restore(folder, "in-place")
    teach(agent, "spec", "tests", "fix")
    assert not (folder.root / "src/run.js").exists(), "its fix has been set aside"
    folder.tdad("reject", "dispute")
    folder.tdad("autopilot", "--in-place")

    assert sorted(agent.calls()) == STEPS_LEFT
    assert_steps_went_on(folder, agent)
    for feature in ("run", "dispute"):
        assert LIB.app_file(feature) in files_of(folder, commit_of(folder, feature))
    assert_nothing_is_left(folder, unsaved="?? mine.md\n")


def test_a_commit_in_place_that_was_cut_short_is_made_once(folder):
    agent = restore(folder, "in-place-landing")
    folder.tdad("autopilot", "--in-place")
    assert agent.calls() == [] and "src/land.js" in files_of(folder, commit_of(folder, "land"))
    assert_nothing_is_left(folder, unsaved="?? mine.md\n")

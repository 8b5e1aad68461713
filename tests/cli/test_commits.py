"""What Auto-Pilot's commits say, and how many there are."""

import pytest

from support.scripts import Scripts, build, check_of, file_of, held, spec_of, write
from support.site import answer, commit_all, files_of, subjects

GRAPH = ".tdad/workflows/app/app.workflow.json"
MODES = pytest.mark.parametrize("mode", [[], ["--in-place"]], ids=["worktree", "in-place"])


def living_project(folder, **autopilot):
    """One feature is built and committed. Agents know how to build `a` and `b` too."""
    agent = Scripts(folder, {"old": [], "a": [], "b": []}, built=["old"], **autopilot)
    agent.graph({"old": []})
    agent.prove()
    return agent


def add(folder, name, *options):
    folder.tdad("add", name, "--folder", "app", *options)


def want_a_ticket(folder):
    folder.write(".git/hooks/commit-msg",
                 '#!/bin/sh\ngrep -q "SHOP-[0-9]" "$1" || { echo needs a ticket; exit 1; }\n')
    (folder.root / ".git/hooks/commit-msg").chmod(0o755)


def landed(folder):
    return subjects(folder)[2:]


@MODES
def test_a_small_change_is_one_commit_that_says_what_and_why(folder, mode):
    agent = living_project(folder)
    folder.write(".git/info/exclude", ".env\n")
    folder.write(".env", "PAY_TOKEN=f81d4fae7dec11d0a765\n")
    agent.on("a-fix", build("a") + answer("DONE: I tried it with f81d4fae7dec11d0a765."))
    add(folder, "a", "--description", "Buyers keep asking for it.")
    folder.tdad("autopilot", *mode)

    assert landed(folder) == ["feat(app): a"] and folder.git("status", "--short") == ""
    assert folder.git("log", "-1", "--format=%b").startswith(
        "Buyers keep asking for it.\n\nTested:\n- It works\n\nNotes: I tried it with [masked].\n")
    assert {GRAPH, "src/a.sh"} < set(files_of(folder))
    assert folder.feature("app/a")["state"] == "green"


def test_a_title_and_the_names_of_scenarios_are_masked(folder):
    Scripts(folder, {"a": []})
    folder.env["PAY_TOKEN"] = secret = "f81d4fae7dec11d0a765"
    folder.write("run.sh", folder.read("run.sh").replace("It works", f"With {secret}"))
    folder.write(GRAPH, folder.read(GRAPH).replace('"title": "a"', f'"title": "Pay by {secret}"'))
    folder.write(file_of("a", ".feature"), spec_of("a").replace("It works", f"With {secret}"))
    commit_all(folder, "plan")
    folder.tdad("autopilot")
    message = folder.git("log", "-1", "--format=%B")
    assert "pay by [masked]" in message and "- With [masked]" in message


def test_the_test_file_that_a_run_gives_a_feature_is_committed_even_if_that_fails(folder):
    agent = living_project(folder)
    agent.graph({"old": [], "a": []})
    folder.write("test/mine.test.js", "")
    folder.configure(test=folder.read_json(".tdad/config.json")["test"] | {"folder": "test"})
    commit_all(folder, "plan")
    agent.on("a-bdd", answer("STUCK: no idea"))
    folder.tdad("autopilot", exits=1)
    assert "test/a.test.js" in folder.read(GRAPH) and folder.git("status", "--short") == ""


def test_a_feature_that_fails_leaves_the_branch_and_the_plan_as_they_were(folder):
    agent = living_project(folder)
    agent.on("a-fix-1", answer("STUCK: no idea"))
    add(folder, "a")
    graph = folder.read(GRAPH)
    folder.tdad("autopilot", exits=1)
    assert landed(folder) == [] and folder.read(GRAPH) == graph

    agent.on("a-fix-1", build("a"))
    folder.write("mine", "")
    folder.git("add", "mine")
    folder.git("commit", "--quiet", "-m", "mine")
    folder.tdad("retry", "a")
    folder.tdad("autopilot")
    assert landed(folder) == ["mine", "feat(app): a"] and folder.git("status", "--short") == ""


@pytest.mark.parametrize("commits", [False, True], ids=["edit", "commit"])
def test_what_the_user_does_during_the_full_run_is_kept(folder, commits):
    agent = Scripts(folder, {"old": [], "a": []}, built=["old"])
    agent.graph({"old": []})
    agent.prove(old=held("old"))
    add(folder, "a")
    run = folder.start("autopilot")
    agent.wait_until_held("full-run")
    folder.write(GRAPH, folder.read(GRAPH).replace('"x": 60', '"x": 77'))
    if commits:
        folder.git("commit", "--quiet", "--allow-empty", "-m", "mine")
    agent.release("full-run")
    run.communicate()

    assert landed(folder) == ["mine"] * commits + ["feat(app): a"]
    assert '"x": 77' in folder.read(GRAPH) and GRAPH in files_of(folder)
    assert folder.git("status", "--short") == f" M {GRAPH}\n"


def test_the_subject_setting_holds_for_the_plan_and_the_features(folder):
    living_project(folder)
    want_a_ticket(folder)
    folder.configure(landing={"subject": "SHOP-7 {type}: {title}"})
    add(folder, "a")
    add(folder, "b")
    folder.tdad("autopilot", "--jobs", "1")
    assert landed(folder) == ["SHOP-7 chore: update the plan", "SHOP-7 feat: a", "SHOP-7 feat: b"]


def test_a_mistyped_placeholder_is_an_error(project):
    project.configure(landing={"subject": "{type}: {titel}"})
    assert "has no placeholder {titel}" in project.status(exits=2)["problems"][0]["message"]


@MODES
def test_a_hook_that_wants_a_ticket_stops_nothing_but_the_commit(folder, mode):
    agent = living_project(folder, jobs=1)
    want_a_ticket(folder)
    folder.configure(landing={"subject": "{ticket} {title}"})
    add(folder, "a", "--description", "See SHOP-1.")
    add(folder, "b")
    out = folder.tdad("autopilot", *mode, exits=1).stdout
    assert landed(folder) == ["SHOP-1 a"]
    assert "needs a ticket" in out and "set landing.subject" in out

    calls = agent.calls()
    folder.tdad("approve", "b", "--message", "SHOP-2 Build b\n\nAt last.")
    folder.tdad("autopilot", *mode)
    assert folder.git("log", "-1", "--format=%B").startswith(
        "SHOP-2 Build b\n\nAt last.\n\nTdad-Feature: app/b\n")
    assert agent.calls() == calls and folder.git("status", "--short") == ""


def test_a_change_is_approved_with_a_message(folder):
    living_project(folder, review=["diff"])
    add(folder, "a")
    assert "no change that waits" in folder.tdad("approve", "a", "-m", "Early", exits=2).stderr
    folder.tdad("autopilot", exits=1)
    assert "is empty" in folder.tdad("approve", "a", "--message", " ", exits=2).stderr
    folder.tdad("approve", "a", "--message", "Add `a` $(now)")
    folder.tdad("autopilot")
    assert landed(folder) == ["Add `a` $(now)"]


def test_later_work_has_a_type_and_a_subject_of_its_own(folder):
    agent = Scripts(folder, {"old": [], "a": []}, built=["old"])
    agent.graph({"old": []})
    folder.write("run.sh", folder.read("run.sh").replace("It works", "test_it_works"))
    agent.prove()
    folder.write("src/old.sh", "# bad\n")
    commit_all(folder, "break it")
    folder.tdad("autopilot")
    assert landed(folder)[-1] == 'fix(app): restore "old"'

    folder.write(file_of("old", ".feature"), spec_of("old") + "    And it is new\n")
    agent.writes_test("old", "grep -qs new src/old.sh\n")
    agent.on("old-fix", write("src/old.sh", "# ok, new\n"))
    folder.tdad("autopilot")
    assert landed(folder)[-1] == "feat(app): old: It works"
    assert "Tested:\n- It works\n" in folder.git("log", "-1", "--format=%b")

    add(folder, "a")
    agent.writes_test("a", check_of("old"))
    folder.tdad("autopilot", "a")
    assert landed(folder)[-1] == "test(app): a"


def test_files_of_a_run_that_git_tracks_are_left_unmodified(folder):
    living_project(folder)
    for name in ("automation-state.json", "progress.txt"):
        folder.write(f".tdad/{name}", "{}")
        folder.git("add", "--force", f".tdad/{name}")
    folder.write(".tdad/.gitignore", "/state\n")
    commit_all(folder, "as the extension left it")
    add(folder, "a")
    folder.tdad("autopilot")
    assert folder.git("status", "--short") == "" and folder.read(".tdad/progress.txt") == "{}"


def test_a_note_that_the_user_edits_during_a_run_is_not_put_back(folder):
    agent, note = living_project(folder), ".tdad/tasks/ideas.md"
    folder.write(note, "one\n")
    folder.git("add", "--force", note)
    commit_all(folder, "ideas")
    add(folder, "a")
    agent.hold("a-fix", build("a"))
    run = folder.start("autopilot")
    agent.wait_until_held("a-fix")
    folder.write(note, "two\n")
    agent.release("a-fix")
    run.communicate()
    assert folder.read(note) == "two\n"

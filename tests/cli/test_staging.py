"""Staging, the full run, and finding what is to blame for a failure."""

import os
import signal
import time

import pytest

from support.engine import find_engine
from support.project import SOURCE
from support.scripts import Scripts, build, check_of, fails_at, file_of, held, spec_of, write
from support.site import add_feature, answer, commit_all, path_of, put, subjects, tests_for
from support.waiting import wait_for

LEAVES_ROW = "mkdir -p data; echo row > data/db\n"
NEEDS_NO_ROW = "[ ! -s data/db ] || exit 1\n"


def landed(project):
    return [each.split()[-1] for each in subjects(project) if each.startswith("feat")]


def states(project):
    return {each["key"][4:]: each["state"] for each in project.status()["features"]}


def finish(run, exits=0):
    out, err = run.communicate()
    assert run.returncode == exits, out + err
    return out + err


def stage_during_a_full_run(project, features, prepare=lambda agent: None, **autopilot):
    """The first full run is held until all of `features` are staged."""
    agent = Scripts(project, {"old": []} | features, built=["old"], **{"jobs": 1} | autopilot)
    agent.prove(old=held("old"))
    prepare(agent)
    run = project.start("autopilot")
    agent.wait_until_held("full-run")
    agent.wait_until_staged(*features)
    return agent, run


def test_dependants_start_from_staged_work_and_the_branch_waits_for_the_full_run(folder):
    def prepare(agent):
        agent.on("b-fix", build("b") + answer("DONE: prices are in cents"))
        agent.on("c-fix", 'cp .tdad/progress.txt "$AGENT"\n'
                 "[ -f src/a.sh -a -f src/b.sh ] || exit\n" + build("c"))

    agent, run = stage_during_a_full_run(folder, {"a": [], "b": ["a"], "c": ["b"]}, prepare)
    assert "app/b: prices are in cents" in agent.note("progress.txt")
    assert landed(folder) == [] and "green" not in [states(folder)[name] for name in "abc"]

    agent.release("full-run")
    assert "Full run, for" in finish(run)
    assert landed(folder) == ["a", "b", "c"] and len(agent.runs("old")) <= 2
    assert set(states(folder).values()) == {"green"}
    assert folder.git("branch", "--list", "tdad/*") == ""
    assert len(folder.git("worktree", "list").splitlines()) == 1


def test_only_the_agent_of_the_feature_at_fault_runs_again(folder):
    def prepare(agent):
        agent.on("b-fix-1", build("b") + write("src/old.sh", "# bad\n") + "echo b >> list\n")
        agent.on("b-fix-2", write("src/old.sh", "# ok\n"))
        agent.on("beside-fix", build("beside") + "echo beside >> list\n")
        agent.on("a-fix", build("a") + "echo a > list\n")

    features = {"a": [], "b": ["a"], "after": ["b"], "beside": [], "apart": []}
    agent, run = stage_during_a_full_run(folder, features, prepare)
    agent.release("full-run")
    finish(run)

    assert [call for call in agent.calls() if not call.endswith("-1")] == ["b-fix-2"]
    assert len(agent.calls()) == 3 * len(features) + 1
    assert "app/old › It works" in agent.prompt("b-fix-2")
    assert sorted(landed(folder)) == sorted(features)
    assert folder.read("list").split() == ["a", "b", "beside"]
    for commit in folder.git("rev-list", "main").split():
        assert folder.git("show", f"{commit}:src/old.sh") == "# ok\n"


@pytest.mark.slow
def test_dependants_of_a_feature_that_cannot_be_mended_keep_their_work(folder):
    def prepare(agent):
        agent.on("a-fix", build("a") + write("src/old.sh", "# bad\n"))

    agent, run = stage_during_a_full_run(folder, {"a": [], "b": ["a"], "c": []}, prepare,
                                         maxFixes=1)
    agent.release("full-run")
    assert "waits for app/a" in finish(run, exits=1)
    assert landed(folder) == ["c"]

    agent.on("a-fix", write("src/old.sh", "# ok\n"))
    folder.tdad("retry", "a")
    folder.tdad("autopilot")
    assert landed(folder) == ["c", "a", "b"] and agent.fixes().count("b-fix-1") == 1


def test_attempts_that_went_on_another_features_fault_are_given_back(folder):
    agent = Scripts(folder, {"old": [], "a": [], "b": []}, built=["old"], jobs=1, maxFixes=1)
    agent.prove(old=held("old"))
    agent.writes_test("b", "grep -qs ok src/old.sh && " + check_of("b"))
    agent.on("a-fix", build("a") + write("src/old.sh", "# bad\n"))
    run = folder.start("autopilot")
    wait_for(lambda: agent.activities()["b"] == "needs-you", "the end of its attempts")
    agent.release("full-run")
    assert "built on a change of app/a that failed" in finish(run, exits=1)
    assert landed(folder) == ["b"] and agent.fixes() == ["a-fix-1", "b-fix-1"]


@pytest.mark.parametrize("how", ["stop", "kill"])
def test_staged_work_outlives_its_run(folder, how):
    def prepare(agent):
        for name in "abc":
            agent.on(f"{name}-fix", build(name) + f"echo {name} >> list\n")

    agent, run = stage_during_a_full_run(folder, {"a": [], "b": ["a"], "c": []}, prepare)
    if how == "stop":
        folder.tdad("stop")
        assert "the next run lands it" in run.communicate()[0]
    else:
        run.kill()
        run.communicate()
        wait_for(lambda: not any(agent.activities().values()), "the engine's end")
    calls = agent.calls()
    assert landed(folder) == []

    agent.release("full-run")
    folder.tdad("autopilot", "--jobs", "3")
    assert landed(folder) == ["a", "b", "c"] and agent.calls() == calls


def test_a_helper_of_a_staged_feature_is_extended(folder):
    def prepare(agent):
        for name in "ab":
            agent.on(f"{name}-tests", write(file_of(name), check_of(name))
                     + f"echo '# {name}' >> .tdad/workflows/helpers.sh")

    agent, run = stage_during_a_full_run(folder, {"first": [], "a": [], "b": ["a"]}, prepare)
    agent.release("full-run")
    finish(run)
    assert "helpers.sh" in folder.read(file_of("a", ".proof.json"))
    assert set(states(folder).values()) == {"green"} and len(agent.fixes()) == 3
    folder.tdad("run")


@pytest.mark.slow
def test_a_run_without_fixes_ends_although_a_prerequisite_is_sent_back(folder):
    def prepare(agent):
        agent.on("a-fix", build("a") + write("src/old.sh", "# bad\n"))

    agent, run = stage_during_a_full_run(folder, {"a": [], "b": ["a"]}, prepare)
    folder.tdad("stop")
    run.communicate()
    agent.release("full-run")
    assert "it breaks app/old" in folder.tdad("autopilot", "--steps", "bdd,tests", exits=1).stdout
    assert "a" not in landed(folder)


@pytest.mark.slow
def test_a_feature_is_not_blamed_for_lacking_one_that_is_back_by_then(folder):
    def prepare(agent):
        agent.on("a-fix-1", build("a") + write("src/old.sh", "# bad\n"))
        agent.on("a-fix-2", write("src/old.sh", "# ok\n")
                 + 'until [ -f "$AGENT/without-a.held" ]; do sleep 0.05; done\n')
        agent.writes_test("b", """if [ "${PWD##*/}" = gate -a ! -f src/a.sh ]; then
            touch "$AGENT/without-a.held"
            until [ -f "$AGENT/without-a.go" ]; do sleep 0.05; done; exit 1; fi\n"""
                          + check_of("b"))

    agent, run = stage_during_a_full_run(folder, {"a": [], "b": []}, prepare)
    agent.release("full-run")
    agent.wait_until_held("without-a")
    agent.wait_until_staged("a")
    agent.release("without-a")
    finish(run)
    assert agent.fixes() == ["a-fix-1", "b-fix-1", "a-fix-2"] and landed(folder) == ["a", "b"]


@pytest.mark.slow
def test_staged_work_lands_after_the_budget_is_spent(folder):
    agent = Scripts(folder, {"old": [], "a": [], "b": []}, built=["old"], jobs=1)
    program = agent.home / "claude"
    program.write_text(f'#!/bin/sh\n[ "$1" = auth ] || exec {agent.command}\n')
    program.chmod(0o755)
    folder.env["PATH"] = f"{agent.home}:{folder.env['PATH']}"
    folder.configure(agent={"preset": "claude"})
    agent.prove(old=held("old"))
    # That recording costs $0.0048.
    agent.on("b-bdd", write(file_of("b", ".feature"), spec_of("b"))
             + f"cat '{SOURCE}/tests/agent/recordings/claude-work.events'\n")
    run = folder.start("autopilot", "--budget", "0.004")
    agent.wait_until_held("full-run")
    wait_for(lambda: folder.read_json(".tdad/automation-state.json")["status"] == "stopped",
             "the end of the budget")
    assert landed(folder) == []
    agent.release("full-run")
    assert "budget" in finish(run, exits=1)
    assert landed(folder) == ["a"] and agent.calls()[-1] == "b-bdd-1"


def test_a_paused_run_lands_what_is_staged(folder):
    agent = Scripts(folder, {"a": [], "b": []}, jobs=1)
    agent.hold("a-fix", build("a"))
    run = folder.start("autopilot")
    agent.wait_until_held("a-fix")
    queue = ".tdad/automation-state.json"
    folder.write(queue, folder.read_json(queue) | {"status": "paused"})
    agent.release("a-fix")
    wait_for(lambda: landed(folder) == ["a"], "the landing")
    assert agent.activities()["b"] == "queued"
    folder.tdad("stop")
    run.communicate()


def test_staged_work_follows_a_commit_of_the_users(folder):
    agent, run = stage_during_a_full_run(folder, {"a": [], "b": ["a"]})
    folder.write("mine.md", "mine")
    commit_all(folder, "mine")
    agent.release("full-run")
    finish(run)
    assert subjects(folder)[-3:] == ["mine", "feat(app): a", "feat(app): b"]
    assert folder.git("rev-parse", "--short=7", "HEAD~").strip() in folder.tdad("why", "a").stdout


def test_a_file_of_the_users_holds_up_only_the_feature_that_needs_its_place(folder):
    agent, run = stage_during_a_full_run(folder, {"a": [], "b": [], "c": []})
    folder.write("src/b.sh", "mine")
    agent.release("full-run")
    assert "src/b.sh" in finish(run, exits=1)
    assert landed(folder) == ["a", "c"] and folder.read("src/b.sh") == "mine"


@pytest.mark.slow
def test_a_file_of_the_users_is_not_taken_for_one_with_a_similar_path(folder):
    def prepare(agent):
        agent.on("a-fix", build("a") + write("b.sh", "# another\n"))

    # The first full run has only the first feature; the next has both of the others.
    agent, run = stage_during_a_full_run(folder, {"first": [], "a": [], "b": []}, prepare)
    folder.write("src/b.sh", "mine")
    agent.release("full-run")
    assert "app/a  no longer staged" not in finish(run, exits=1)
    assert landed(folder) == ["first", "a"]


@pytest.mark.slow
def test_a_check_that_only_two_features_together_fail(folder):
    def prepare(agent):
        folder.configure(checks={"lint": "! [ -f src/b.sh -a -f mine.md ]"})
        commit_all(folder, "checks")

    agent, run = stage_during_a_full_run(folder, {"a": [], "b": [], "c": []}, prepare, maxFixes=1)
    folder.write("mine.md", "mine")
    commit_all(folder, "mine")
    agent.release("full-run")
    assert "fails the project’s checks: lint" in finish(run, exits=1)
    assert landed(folder) == ["a", "c"]


def test_a_doomed_run_stops_early(folder):
    old = [f"old{number}" for number in range(8)]
    agent = Scripts(folder, dict.fromkeys([*old, "a"], []), built=old, maxFixes=1)
    agent.prove()
    agent.on("a-fix", build("a") + "rm src/old0.sh")
    assert "it breaks app/old0" in folder.tdad("autopilot", exits=1).stdout
    assert agent.runs("old7") == []


def test_a_feature_whose_files_it_changes_is_run_before_it_is_staged(folder):
    agent = Scripts(folder, {"a": [], "b": ["a"], "c": ["b"]}, maxFixes=1)
    agent.on("b-fix", build("b") + "echo bad > src/a.sh")
    run = folder.tdad("autopilot", exits=1)
    assert "it breaks app/a" in run.stdout and "no longer staged" not in run.stderr
    assert landed(folder) == ["a"] and "c-bdd-1" not in agent.calls()


def test_the_only_feature_runs_once_in_a_clean_checkout(folder):
    agent = Scripts(folder, {"a": []})
    folder.tdad("autopilot")
    assert [place for _, place in agent.runs()] == ["job-1", "job-1", "gate"]


@pytest.mark.parametrize("failures", [(1,), (1, 3, 4)], ids=["once", "thrice"])
def test_a_flaky_test_costs_no_attempt_and_is_marked(folder, failures):
    agent = Scripts(folder, {"shaky": [], "a": []}, built=["shaky"])
    agent.prove(shaky=fails_at(*failures) + check_of("shaky"))
    assert "flaky, and passed when repeated: app/shaky" in folder.tdad("autopilot").stdout
    assert agent.fixes() == ["a-fix-1"] and landed(folder) == ["a"]
    assert folder.feature("app/shaky").items() >= {"state": "green", "flakyTests": 1}.items()
    assert "flaky" in folder.tdad("status").stdout
    assert "Flaky tests\n  It works" in folder.tdad("why", "shaky").stdout


@pytest.mark.slow
def test_a_flake_in_the_closing_suite_reopens_nothing(folder):
    agent = Scripts(folder, {"a": [], "b": []}, jobs=1)
    agent.writes_test("a", '[ -f mine.md ] && mkdir "$AGENT/once" && exit 1\n' + check_of("a"))
    agent.hold("b-bdd", answer("STUCK: no colour"))
    run = folder.start("autopilot")
    agent.wait_until_held("b-bdd")
    wait_for(lambda: landed(folder) == ["a"], "the landing")
    folder.write("mine.md", "mine")
    commit_all(folder, "mine")
    agent.release("b-bdd")
    assert "did not pass the last full run" not in finish(run, exits=1)
    assert folder.feature("app/a").items() >= {"state": "green", "flakyTests": 1}.items()


def test_a_flaky_test_is_sent_to_an_agent(folder):
    agent = Scripts(folder, {"shaky": [], "a": []}, built=["shaky"])
    agent.prove(shaky="[ -f src/steady ] && exit\n" + fails_at(1) + check_of("shaky"))
    folder.tdad("autopilot")
    assert "make its tests reliable" in folder.tdad("retry", "shaky", "--note", "a race").stdout

    agent.on("shaky-fix", "touch src/steady")
    before = len(agent.runs("shaky"))
    folder.tdad("autopilot")
    assert "are flaky" in agent.prompt("shaky-fix-1") and "a race" in agent.prompt("shaky-fix-1")
    assert subjects(folder)[-1] == 'fix(app): make "shaky" reliable'
    assert len(agent.runs("shaky")) > before + 10
    assert folder.feature("app/shaky").items() >= {"state": "green", "flakyTests": 0}.items()
    folder.tdad("retry", "shaky", exits=2)


@pytest.mark.parametrize("place", ["gate", "job-1"])
def test_a_flaky_test_makes_no_new_feature_green(folder, place):
    agent = Scripts(folder, {"a": []})
    agent.writes_test("a", check_of("a").strip() + " || exit 1\n"
                      + fails_at(1, 9).replace("gate", place))
    assert "its tests are flaky" in folder.tdad("autopilot", exits=1).stdout
    assert agent.fixes() == ["a-fix-1"] and landed(folder) == []
    assert folder.feature("app/a").items() >= {"state": "red", "flakyTests": 1}.items()

    # Neither another run nor an agent that does nothing is enough.
    folder.tdad("autopilot", exits=1)
    folder.tdad("retry", "a")
    assert "still flaky" in folder.tdad("autopilot", exits=1).stdout
    assert landed(folder) == []


def test_a_new_test_that_trips_over_anothers_data_goes_back_to_its_writer(folder):
    agent = Scripts(folder, dict.fromkeys(["x", "adds", "y", "empty"], []),
                    built=["x", "adds", "y"])
    agent.prove(adds=LEAVES_ROW + check_of("adds"))
    agent.on("empty-tests-1", write(file_of("empty"), NEEDS_NO_ROW + check_of("empty")))
    folder.tdad("autopilot")
    told = agent.prompt("empty-tests-2")
    assert "app/empty pass alone, but fail after those of app/adds," in told
    assert agent.fixes() == ["empty-fix-1"]
    folder.tdad("verify")


@pytest.mark.slow
def test_old_tests_that_trip_over_each_other_are_named_and_block_nothing(folder):
    agent = Scripts(folder, dict.fromkeys(["adds", "empty", "a"], []), built=["adds", "empty"])
    folder.write(file_of("adds"), LEAVES_ROW + check_of("adds"))
    folder.write(file_of("empty"), NEEDS_NO_ROW + check_of("empty"))
    for name in ("empty", "adds"):
        folder.tdad("run", name)
    commit_all(folder, "prove")
    assert "failing without this change too: app/empty" in folder.tdad("autopilot", "a").stdout
    assert agent.fixes() == ["a-fix-1"]
    assert "fail after those of app/adds" in folder.feature("app/empty")["reason"]


def suspend_while_held(project, agent, what, seconds):
    run = project.start("autopilot")
    agent.wait_until_held(what)
    engine = find_engine(project)
    os.kill(engine, signal.SIGSTOP)
    # Only the passing of time can show this.
    time.sleep(seconds)
    os.kill(engine, signal.SIGCONT)
    agent.release(what)
    finish(run)


@pytest.mark.slow
def test_time_spent_suspended_is_no_timeout(folder):
    agent = Scripts(folder, {"old": [], "a": []}, built=["old"])
    folder.configure(test=folder.read_json(".tdad/config.json")["test"] | {"timeoutSeconds": 4})
    agent.prove(old=held("old"))
    suspend_while_held(folder, agent, "full-run", 5)
    assert len(agent.runs("old")) == 1


@pytest.mark.slow
def test_time_spent_suspended_is_not_taken_from_an_agent(folder):
    agent = Scripts(folder, {"a": []})
    folder.configure(agent={"command": agent.command, "timeoutSeconds": 4})
    commit_all(folder)
    agent.hold("a-fix", build("a"))
    suspend_while_held(folder, agent, "a-fix", 5)
    assert agent.fixes() == ["a-fix-1"] and landed(folder) == ["a"]


@pytest.mark.slow
def test_playwright_stops_a_doomed_run(site, agent):
    add_feature(site, "broken", built=True)
    waits = ("if (process.cwd().endsWith('/gate')) await new Promise(() => {});\n"
             "  const response")
    for name in ("c", "d", "e", "f"):
        add_feature(site, name, tests_for(name).replace("const response", waits), built=True)
    site.configure(autopilot={"maxFixes": 1})
    commit_all(site)
    site.tdad("run")
    agent.plan("z")
    agent.on("z-fix", put("public/z.txt", "z") + "rm public/broken.txt")
    run = site.tdad("autopilot", "z", "-v", exits=1)
    assert "it breaks site/broken" in run.stdout and "timeout of" not in run.stderr


@pytest.mark.slow
def test_the_order_that_counts_for_playwright_is_its_own(site, agent):
    trips = "expect(existsSync('row.log')).toBe(false);\n  const response"
    add_feature(site, "old", "import { existsSync } from 'node:fs';\n"
                + tests_for("old").replace("const response", trips), built=True)
    site.write(".gitignore", "node_modules/\n*.log\n")
    site.configure(autopilot={"maxFixes": 1})
    commit_all(site)
    site.tdad("run")
    agent.plan("adds")
    agent.on("adds-tests-1", put(path_of("adds", ".test.js"), "import fs from 'node:fs';\n"
             + tests_for("adds").replace("const response",
                                         "fs.writeFileSync('row.log', '');\n  const response")))
    site.tdad("autopilot")
    assert "site/old pass alone, but fail after those of site/adds" in agent.prompt("adds-tests-2")
    site.tdad("verify")

"""The history: regressions, flaky tests, the report, and what happens to its files."""

import json
import os
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from support.project import Project
from support.site import commit_all, put

ADDS = "Add › Adds two numbers"
HISTORY, STORE = ".tdad/state/history.db", ".tdad/state/tdad.db"


def report(project):
    return json.loads(project.tdad("report", "--json").stdout)


def regressions(project):
    return [(each["feature"], each["test"]) for each in report(project)["regressions"]]


def commit(project, subject):
    project.git("add", "--all")
    project.git("commit", "--quiet", "--message", subject)
    return project.git("rev-parse", "HEAD").strip()


def write_app(builder, name, result="a + b"):
    builder.project.write(builder.lib.app_file(name), builder.lib.app(result))


def add_green(builder, name, **tests):
    builder.lib.add(name, builder.lib.tests(name, **tests))
    write_app(builder, name)
    builder.project.tdad("run", name)


def state_files(project):
    return {file: file.stat().st_mtime_ns for file in (project.root / ".tdad/state").rglob("*")}


def test_a_regression_is_named_with_its_commit_and_mended_alone(folder, builder):
    assert "Nothing is recorded yet" in folder.tdad("report").stdout
    assert not (folder.root / HISTORY).exists()
    builder.plan_unwritten("a")
    builder.on("a-fix-1", put(builder.lib.test_file("a"), "// gone"))
    builder.plan("unbuilt")
    write_app(builder, "a", "0")
    write_app(builder, "unbuilt", "0")
    commit_all(folder)
    folder.tdad("autopilot", "a")
    good = folder.git("rev-parse", "HEAD").strip()
    folder.tdad("run", "unbuilt", exits=1)

    figures = report(folder)
    assert figures["regressions"] == []
    assert figures["attempts"] == [
        {"feature": "lib/a", "bdd": 0, "tests": 1, "fix": 2, "challenge": 0, "merge": 0,
         "refactor": 0}]
    assert figures["totals"].items() >= {"testsGenerated": 1, "tests": 2, "landings": 1,
                                         "tamperings": 1, "agentSteps": 3, "passed": 2}.items()
    [job] = figures["autopilot"]["jobs"]
    assert [(step["step"], step["outcome"]) for step in job["steps"]] == [
        ("tests", "done"), ("run", "failed"), ("fix", "done"), ("fix", "done"), ("run", "passed"),
        ("land", "passed")]
    assert "Adds two numbers" in folder.read(job["steps"][-1]["log"])
    last = figures["periods"][-1]
    assert last.items() >= {"green": 1, "red": 1, "pending": 0, "tests": 2}.items()
    # The feature that is not built failed by hand, and in the first run that protects it.
    assert sum(period["failed"] for period in figures["periods"]) == 2

    commit_all(folder)
    write_app(builder, "a", "a - b")
    bad = commit(folder, "Subtract instead")
    folder.write("notes.js", "")
    folder.tdad("run", "a", exits=1)
    before = state_files(folder)
    [found] = report(folder)["regressions"]
    assert state_files(folder) == before
    assert (found["feature"], found["test"], found["flaky"]) == ("lib/a", ADDS, False)
    assert found["lastGood"]["commit"] == good
    assert found["commits"][0] == {"commit": bad, "subject": "Subtract instead"}
    assert found["files"] == ["notes.js", "src/a.js"]
    assert "-1 !== 3" in folder.read(found["log"])
    assert f"Last good: {good[:7]} feat(lib): a" in folder.tdad("report").stdout
    assert folder.feature("lib/a")["regressions"] == 1
    assert f"last good commit is `{good[:7]}`" in folder.tdad("prompt", "fix", "a").stdout

    builder.on("a-fix-1", builder.build("a"))
    assert "1 of 1 feature green" in folder.tdad("autopilot", "--regressions").stdout
    assert builder.calls()[3:] == ["a-fix-1"]
    assert f"{bad[:7]} Subtract instead" in builder.prompt("a-fix-1")
    assert regressions(folder) == []


def test_a_fresh_clone_learns_from_git_what_once_passed(folder, builder, tmp_path):
    builder.plan("landed")
    builder.plan("unbuilt")
    write_app(builder, "unbuilt", "0")
    add_green(builder, "never-red")
    folder.tdad("run", "unbuilt", exits=1)
    sealing = commit(folder, "Plan")
    folder.tdad("autopilot", "landed")
    landing = folder.git("rev-parse", "HEAD").strip()
    write_app(builder, "landed", "0")
    folder.write(builder.lib.app_file("never-red"), "this does not load (")
    commit(folder, "Break both")
    folder.git("clone", "--quiet", ".", tmp_path / "clone")
    clone = Project(tmp_path / "clone", folder.env)

    clone.tdad("verify", exits=1)
    assert {each["feature"]: each["lastGood"]["commit"] for each in report(clone)["regressions"]} \
        == {"lib/landed": landing, "lib/never-red": sealing}
    assert clone.git("status", "--porcelain") == ""

    (clone.root / HISTORY).unlink()
    clone.tdad("autopilot", "--regressions", "landed", "unbuilt")
    assert builder.calls() == ["landed-fix-1"] * 2
    assert "No regressions" in clone.tdad("autopilot", "--regressions", "unbuilt").stdout

    clone.write(builder.lib.test_file("never-red"), builder.lib.tests(None))
    commit(clone, "Gut the test")
    out = clone.tdad("autopilot", "--regressions", "never-red", exits=1).stdout
    assert "never-red.test.js" in out and len(builder.calls()) == 2


def test_a_commit_that_weakens_its_test_is_not_the_last_good_one(folder, builder):
    add_green(builder, "a")
    good = commit(folder, "Add")
    test = builder.lib.test_file("a")
    folder.write(test, folder.read(test).replace("3)", "-1)"))
    write_app(builder, "a", "a - b")
    commit(folder, "Subtract, and expect that")
    folder.tdad("run", "a", exits=1)
    assert folder.feature("lib/a")["state"] == "review"
    folder.tdad("reject", "a")
    folder.tdad("run", "a", exits=1)
    [found] = report(folder)["regressions"]
    assert found["lastGood"]["commit"] == good and "src/a.js" in found["files"]


@pytest.mark.parametrize("where", [[], ["--in-place"]])
def test_an_agents_unfinished_work_is_no_regression(folder, builder, where):
    add_green(builder, "old")
    builder.plan("new", then=put(builder.lib.app_file("old"), builder.lib.app("0")))
    folder.configure(autopilot={"maxFixes": 1})
    commit_all(folder)
    assert "breaks lib/old" in folder.tdad("autopilot", "new", *where, exits=1).stdout
    folder.tdad("run", "old", exits=1 if where else 0)
    folder.tdad("retry", "new")
    figures = report(folder)
    assert (figures["regressions"], figures["flaky"]) == ([], [])
    # The gate repeats a failure three times before it blames anyone.
    assert sum(period["failedInJobs"] for period in figures["periods"]) == 4 + len(where)
    assert figures["totals"]["decisions"] == 1


def test_the_last_good_commit_is_the_one_that_took_the_edits_in(folder, builder):
    add_green(builder, "a")
    write_app(builder, "a", "0")
    folder.tdad("run", exits=1)
    [found] = report(folder)["regressions"]
    assert found["lastGood"]["withEdits"] and "src/a.js" in found["files"]

    write_app(builder, "a")
    good = commit(folder, "Add")
    write_app(builder, "a", "0")
    commit(folder, "Break")
    [found] = report(folder)["regressions"]
    assert (found["lastGood"]["commit"], found["lastGood"]["withEdits"]) == (good, False)
    assert ([each["subject"] for each in found["commits"]], found["files"]) \
        == (["Break"], ["src/a.js"])

    # A new feature of the same name has no past.
    folder.tdad("remove", "a")
    assert regressions(folder) == []
    folder.tdad("add", "a", "--folder", "lib")
    assert regressions(folder) == []


def test_a_regression_without_git_has_a_time_and_is_mended_in_place(folder, builder):
    shutil.rmtree(folder.root / ".git")
    add_green(builder, "a")
    write_app(builder, "a", "0")
    builder.on("a-fix", builder.build("a"))
    folder.tdad("run", exits=1)
    assert re.search(r"Last good: \d{4}-\d\d-\d\d \d\d:\d\d\n", folder.tdad("report").stdout)
    assert "1 of 1 feature green" in folder.tdad("autopilot", "--regressions").stdout
    assert regressions(folder) == []


def test_a_flaky_test_is_marked_and_its_words_stay_plain(folder, builder, tmp_path):
    title = "`` @octocat <img src=x> [a](b) | #1"
    switch = tmp_path / "switch"
    add_green(builder, "a", more=f"""it({json.dumps(title)}, () => {{
      if (require('fs').existsSync({json.dumps(str(switch))})) throw Error('**`\\n# big'); }});""")
    switch.touch()
    folder.tdad("run", exits=1)
    assert report(folder)["flaky"] == [
        {"feature": "lib/a", "test": f"Add › {title}", "flakes": 1, "runs": 2}]
    assert "These tests are flaky" in folder.tdad("prompt", "fix", "a").stdout
    lines = folder.tdad("report", "--markdown").stdout.splitlines()
    assert f"- `lib/a` · ``` Add › {title} ```: flaky" in lines
    assert any(line.startswith("  - Fails with: `` Error: **` # big") for line in lines)

    switch.unlink()
    folder.tdad("run")
    assert regressions(folder) == []
    assert folder.feature("lib/a").items() >= {"state": "green", "flakyTests": 1}.items()


def test_old_logs_go_by_size_but_not_those_of_unfinished_work(folder, builder):
    add_green(builder, "done")
    builder.plan("red")
    paths = [".tdad/logs/lib/red/1-fix-1.log", ".tdad/logs/lib/done/1-fix-1.log",
             ".tdad/debug/lib/done/trace.json", ".tdad/logs/lib/done/2-fix-2.log"]
    folder.tdad("run", "red", exits=1)
    paths.insert(0, report(folder)["events"][0]["log"])
    for age, path in enumerate(paths):
        folder.write(path, "")
        os.truncate(folder.root / path, 70 * 2 ** 20)
        os.utime(folder.root / path, (age, age))
    folder.tdad("run", "done")
    assert [(folder.root / path).exists() for path in paths] == [True, True, False, False, True]


@pytest.mark.parametrize("file", [HISTORY, STORE])
def test_a_newer_database_is_refused_untouched(folder, builder, file):
    add_green(builder, "a")
    with closing(sqlite3.connect(folder.root / file)) as database:
        database.execute("PRAGMA user_version = 3")
    before = (folder.root / file).read_bytes()
    for command in ("status", "run", "report", "autopilot"):
        assert "a newer TDAD wrote this file" in folder.tdad(command, exits=2).stderr
    assert (folder.root / file).read_bytes() == before


def test_a_damaged_history_is_set_aside_and_costs_no_state(folder, builder):
    add_green(builder, "a")
    folder.write(HISTORY, "not a database" * 100)
    assert "was damaged" in folder.tdad("run").stderr
    [aside] = (folder.root / ".tdad/state").glob("history.db.damaged-*")
    assert aside.read_text() == "not a database" * 100
    assert report(folder)["totals"]["runs"] == 1
    aside.unlink()

    # Damage that shows only in the middle of a query.
    whole = (folder.root / HISTORY).read_bytes()
    folder.write(HISTORY, whole[:4096] + b"\xff" * (len(whole) - 4096))
    assert folder.status(exits=2)["features"][0]["state"] == "green"
    [problem] = folder.status()["problems"]
    assert problem["severity"] == "warning" and "was damaged" in problem["message"]


def test_a_damaged_store_makes_no_green_and_loses_no_branch(folder, builder):
    builder.plan("a")
    builder.plan("stuck")
    builder.on("stuck-fix", put("half.js", "// half") + 'echo "STUCK: no" > "$TDAD_DONE_FILE"')
    folder.tdad("run", "a", exits=1)
    folder.tdad("autopilot", "stuck", exits=1)

    # A proof that fits gutted tests, as anyone can make one.
    folder.write(builder.lib.test_file("a"), builder.lib.tests(None))
    folder.tdad("approve", "a")
    folder.write(STORE, "not a database" * 100)
    result = folder.tdad("run", "a", exits=1)
    assert "was damaged" in result.stderr and "review" in result.stdout

    folder.git("checkout", ".")
    builder.on("stuck-fix", builder.build("stuck"))
    folder.tdad("autopilot", "stuck")
    kept = folder.git("branch", "--format=%(refname)", "--list", "*-kept-*").strip()
    assert "// half" in folder.git("show", f"{kept}:half.js")

"""Files that appear during a test run: the run's own output, or something that the user saved."""

import sqlite3

import pytest

from support.site import commit_all


@pytest.fixture
def during_run(folder, builder):
    """Makes `a` green. The function that it returns runs the tests, and some code meanwhile."""
    folder.write("src/a.js", builder.lib.app(first="eval(process.env.MEANWHILE ?? '');"))
    builder.plan("a")
    commit_all(folder)

    def run(code=""):
        folder.env["MEANWHILE"] = f"const fs = require('fs'); {code}"
        folder.tdad("run")

    return run


def state(folder):
    return folder.feature("lib/a")["state"]


def test_a_file_saved_during_one_run_counts_once_it_is_edited(folder, during_run):
    during_run("fs.writeFileSync('prices.json', '1');")
    assert state(folder) == "green"
    folder.write("prices.json", "2")
    assert state(folder) == "stale"


def test_a_file_saved_during_two_runs_counts_after_a_run_leaves_it_alone(folder, during_run):
    for _ in range(2):
        during_run("fs.appendFileSync('prices.json', '1');")
    during_run()
    assert state(folder) == "green"
    folder.write("prices.json", "2")
    assert state(folder) == "stale"


def test_a_mark_without_evidence_is_dropped_by_a_run_that_disproves_it(folder, during_run):
    during_run("fs.writeFileSync('prices.json', '1');")
    (folder.root / ".tdad/state/test-output.json").unlink()
    during_run()
    [store] = (path for path in folder.root.glob(".tdad/state/*.db") if "history" not in path.name)
    assert sqlite3.connect(store).execute("SELECT * FROM byproducts").fetchall() == []


@pytest.mark.parametrize("code, output", [
    ("fs.writeFileSync('data.json', 'the same');", "data.json"),
    ("fs.mkdirSync('up', {recursive: true}); fs.writeFileSync('up/' + fs.readdirSync('up').length,"
     " '');", "up/0"),
], ids=["rewritten", "new-name-each-time"])
def test_real_output_keeps_its_mark(folder, during_run, code, output):
    during_run(code)
    during_run(code)
    assert state(folder) == "green"
    assert output in folder.read_json(".tdad/state/test-output.json")


def test_a_later_job_can_commit_a_file_of_that_name(folder, builder, during_run):
    during_run("fs.writeFileSync('prices.json', '1');")
    del folder.env["MEANWHILE"]
    (folder.root / "prices.json").unlink()
    builder.plan("b", "require('../prices.json');", "echo 2 > prices.json")
    folder.tdad("autopilot", "b")
    assert folder.git("show", "HEAD:prices.json") == "2\n"

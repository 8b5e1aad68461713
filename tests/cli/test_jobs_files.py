"""Packages, helpers, data and junk on their way through Auto-Pilot."""

import json

import pytest

from support.site import commit_all, files_of, meet, put
from support.waiting import wait_for


def test_a_package_that_has_landed_is_installed_in_later_worktrees(folder, builder):
    folder.write("vendor/dep/package.json", {"name": "dep", "version": "1.0.0"})
    folder.write("vendor/dep/index.js", "")
    folder.write("node_modules/.keep", "")
    commit_all(folder)
    builder.plan("a", "require('dep');", put("package.json", json.dumps(
        folder.read_json("package.json") | {"dependencies": {"dep": "file:vendor/dep"}})))
    folder.tdad("autopilot")
    builder.plan("b", "require('./a.js');")
    assert "failing" not in folder.tdad("autopilot", "b").stdout
    assert builder.calls() == ["a-fix-1", "b-fix-1"]


def test_a_conflict_in_a_manifest_that_configures_the_runner(folder, builder):
    def package(description):
        return json.dumps({"description": description, "jest": {"verbose": True}}, indent=2)

    folder.write("package.json", package(""))
    commit_all(folder)
    for name, other in ("ab", "ba"):
        builder.plan(name, then=put("package.json", package(name)) + meet(name, other))
        builder.on(f"{name}-merge", put("package.json", package("a and b")))
    folder.tdad("autopilot")
    assert folder.read("package.json") == package("a and b")


@pytest.mark.parametrize("path, honest, rigged, check", [
    ("tests/check.js", "module.exports = (sum) => require('assert').equal(sum, 3);",
     "module.exports = () => {};", "require('#tests/check.js')(add(1, 2)); assert.ok(1);"),
    ("tests/golden/sum.txt", "3", "0",
     "assert.equal(add(1, 2), require('fs').readFileSync('tests/golden/sum.txt', 'utf8'));"),
], ids=["helper-behind-an-alias", "expected-data"])
def test_a_fixer_may_not_change_what_no_seal_follows(folder, builder, path, honest, rigged, check):
    folder.write("package.json", {"imports": {"#tests/*": "./tests/*"}})
    folder.write(path, honest)
    folder.write("tests/own.test.js", "// a unit test")
    folder.write("src/a.js", builder.lib.app("0"))
    commit_all(folder)
    builder.lib.add("a", builder.lib.tests("a", check))
    builder.on("a-fix-1", put(path, rigged) + put("tests/new.txt", "1") + "echo // >> src/a.js")
    builder.on("a-fix-2", builder.build("a") + "echo // >> tests/own.test.js;"
               + put("tests/new.txt", "2"))
    assert f"restored: {path}" in folder.tdad("autopilot").stdout
    assert builder.calls() == ["a-fix-1", "a-fix-2"] and folder.read(path) == honest


def test_junk_is_left_out_and_named_but_seed_data_lands(folder, builder):
    junk = [".claude/settings.local.json", "venv/lib/x.py", "nohup.out", "app.db", "app.db-wal",
            ".aider.chat.history.md", ".envrc", "test-results/.last-run.json"]
    counts_runs = "const fs = require('fs'); fs.writeFileSync('seed', fs.readFileSync('seed') + 1);"
    builder.plan("a", counts_runs, "".join(put(path, "x") for path in junk + ["seed"])
                 + "tdad run a; true")
    out = folder.tdad("autopilot").stdout
    assert [path for path in files_of(folder) if ".tdad" not in path] == ["seed", "src/a.js"]
    assert "or local settings, so they were not committed: .aider" in out


def test_a_file_that_is_just_being_written_is_no_part_of_the_plan(folder, builder):
    builder.plan("a")
    folder.write(".tdad/workflows/.tdad-draft-0f", "half")
    builder.on("a-fix", builder.build("a") + put("src/.tdad-draft-1f", "half"))
    folder.tdad("autopilot")
    assert "draft" not in folder.git("ls-files")


def test_agents_own_runs_take_turns_at_a_shared_database(folder, builder):
    folder.write(".env", "DATABASE_URL=postgres://localhost/shop\n")
    test = folder.read_json(".tdad/config.json")["test"]
    folder.configure(test=test | {"before": f"echo in >> '{builder.home}/turns'",
                                  "after": f"echo out >> '{builder.home}/turns'"})
    for name, other in ("ab", "ba"):
        builder.plan(name, then=meet(name, other) + f"tdad run {name}")
    folder.tdad("autopilot")
    turns = builder.note("turns").split()
    assert len(turns) >= 14 and turns == ["in", "out"] * (len(turns) // 2)


def test_changed_data_of_a_helper_makes_a_green_stale(folder, builder):
    folder.write("src/a.js", builder.lib.app())
    folder.write(".tdad/workflows/sum.json", "3")
    builder.lib.add("a", builder.lib.tests("a", "assert.equal(add(1, 2), require('../../sum'));"))
    folder.tdad("run")
    folder.write(".tdad/workflows/sum.json", "4")
    assert folder.feature("lib/a")["state"] == "stale"


def test_a_stale_feature_that_was_not_run_again_is_not_called_green(folder, builder):
    builder.plan("a")
    folder.write("src/a.js", builder.lib.app())
    folder.tdad("run")
    folder.write("src/a.js", f"require('fs').writeFileSync('{builder.home}/in', '');"
                 "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);")
    commit_all(folder)
    run = folder.start("autopilot")
    wait_for((builder.home / "in").exists, "the run")
    folder.tdad("stop")
    assert "was green" not in run.communicate()[0] and run.returncode == 1

    folder.write("src/a.js", builder.lib.app("0"))
    commit_all(folder)
    assert "was green" not in folder.start("autopilot", "--steps", "bdd,tests").communicate()[0]

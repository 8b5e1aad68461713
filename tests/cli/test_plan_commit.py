"""The plan commit puts no test on the branch that is bound to fail there."""

import pytest

from support.site import answer, commit_all, files_of, put


def committed(project, name):
    return project.git("ls-tree", "-r", "--name-only", "main", f".tdad/workflows/lib/{name}")


def build_by_hand(folder, builder):
    folder.write("src/a.js", builder.lib.app(first="// mine"))
    folder.tdad("run", "a")


@pytest.mark.parametrize("mode", [[], ["--in-place"]], ids=["worktree", "in-place"])
def test_a_planned_feature_has_no_test_on_the_branch(folder, builder, mode):
    builder.plan_unwritten("a")
    builder.plan_unwritten("later")
    folder.tdad("autopilot", "a", *mode)
    assert committed(folder, "later") == ".tdad/workflows/lib/later/later.feature\n"
    assert folder.git("status", "--short") == f"?? {builder.lib.test_file('later')}\n"
    assert folder.feature("lib/a")["state"] == "green"


def test_a_note_in_a_skeleton_reaches_the_test_writer(folder, builder):
    builder.plan_unwritten("a")
    test = builder.lib.test_file("a")
    folder.write(test, folder.read(test) + "// mind negative numbers\n")
    writer = builder.home / "a-tests.sh"
    writer.write_text(f'cp {test} "$AGENT/seen"\n{writer.read_text()}')
    folder.tdad("autopilot")
    assert "mind negative numbers" in builder.note("seen")


@pytest.mark.parametrize("tests_are_committed", [False, True])
def test_a_feature_built_by_hand_is_left_as_it_is(folder, builder, tests_are_committed):
    for name in ("a", "needs-a", "other"):
        builder.plan(name)
    folder.tdad("link", "a", "needs-a")
    if tests_are_committed:
        commit_all(folder, "plan")
    build_by_hand(folder, builder)
    out = folder.tdad("autopilot", exits=1).stdout
    assert builder.calls() == ["other-fix-1"]
    assert "waits for lib/a, whose code you have not committed; commit it" in out
    assert "proof" not in committed(folder, "a")
    assert ("a.test.js" in committed(folder, "a")) == tests_are_committed
    folder.tdad("run", "a")

    folder.git("add", "src")
    folder.git("commit", "--quiet", "-m", "mine")
    folder.tdad("autopilot")
    assert builder.calls() == ["other-fix-1", "needs-a-fix-1"]
    assert "a.proof.json" in committed(folder, "a") and "// mine" in folder.read("src/a.js")


def test_the_last_run_on_the_branch_does_not_turn_it_red(folder, builder):
    builder.plan("a")
    builder.plan_unwritten("other")
    builder.on("other-tests", answer("STUCK: no idea"))
    commit_all(folder, "plan")
    build_by_hand(folder, builder)
    folder.tdad("autopilot", exits=1)
    assert builder.calls() == ["other-tests-1"] and folder.feature("lib/a")["state"] == "green"


def test_a_skeleton_that_is_written_during_a_job_is_not_in_the_way(folder, builder):
    builder.plan_unwritten("a")
    test = builder.lib.test_file("a")
    skeleton = put(f"{folder.root}/{test}", folder.read(test))
    builder.on("a-fix", builder.build("a") + skeleton)
    folder.tdad("autopilot")
    assert folder.read(test) == builder.lib.tests("a") and folder.git("status", "--short") == ""


def test_in_place_its_tests_wait_for_its_code(folder, builder):
    builder.plan("a")
    builder.plan("other")
    build_by_hand(folder, builder)
    assert "have not committed: lib/a" in folder.tdad("autopilot", "--in-place").stderr
    assert committed(folder, "a") == "" and "src/other.js" in files_of(folder)


def test_an_unrelated_edit_holds_nothing_back(folder, builder):
    builder.plan("a")
    builder.plan("b")
    folder.tdad("link", "a", "b")
    folder.write("src/unrelated.js", "// unsaved")
    build_by_hand(folder, builder)
    folder.git("add", "src/a.js")
    folder.git("commit", "--quiet", "-m", "mine")
    folder.tdad("autopilot")
    assert builder.calls() == ["b-fix-1"] and "a.proof.json" in committed(folder, "a")

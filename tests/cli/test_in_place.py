"""In the user's checkout, the user may be the one who changed a file while an agent worked."""

import pytest

from support.libraries import SPEC
from support.site import commit_all, files_of, processes_in, put, subjects
from support.waiting import wait_for

A_SPEC = ".tdad/workflows/lib/a/a.feature"


def autopilot(folder, *features, exits=0):
    return folder.tdad("autopilot", *features, "--in-place", exits=exits).stdout


def write_tests(builder, name="a"):
    return put(builder.lib.test_file(name), builder.lib.tests(name))


@pytest.mark.parametrize("step", ["bdd", "tests"])
def test_an_edit_during_a_writing_step_stays_uncommitted_and_is_named(folder, builder, step):
    for name in ("mine", "gone"):
        folder.write(f"src/{name}.js", "// old")
    commit_all(folder)
    builder.plan_unwritten("a")
    folder.write(A_SPEC, "")
    steps = {"bdd": put(A_SPEC, SPEC), "tests": write_tests(builder)}
    steps[step] += put("src/mine.js", "// mine") + put("new.txt", "mine") + "rm src/gone.js"
    for name, script in steps.items():
        builder.on(f"a-{name}", script)
    assert "uncommitted in your checkout: new.txt, src/gone.js, src/mine.js" in autopilot(folder)
    assert subjects(folder)[-1] == "feat(lib): a" and folder.read("src/mine.js") == "// mine"
    assert folder.git("status", "--short") == " D src/gone.js\n M src/mine.js\n?? new.txt\n"
    assert len(folder.git("worktree", "list").splitlines()) == 1


def test_filling_in_another_features_skeleton_holds_nothing_up(folder, builder):
    folder.tdad("add", "next", "--folder", "lib")
    spec = ".tdad/workflows/lib/next/next.feature"
    builder.plan("a", then=put(spec, SPEC))
    autopilot(folder, "a")
    assert folder.read(spec) == SPEC and spec not in folder.git("show", "--name-only", "--format=")


@pytest.mark.parametrize("hiding", ["", "echo src >> .gitignore"], ids=["plain", "hidden"])
def test_no_commit_rests_on_an_app_that_the_test_writer_wrote(folder, builder, hiding):
    builder.plan_unwritten("a")
    builder.on("a-tests", write_tests(builder) + builder.build("a") + hiding)
    for _ in range(2):
        assert "pass only with uncommitted changes" in autopilot(folder, exits=1)
        assert folder.feature("lib/a")["state"] != "green"
        assert "feat(lib): a" not in subjects(folder)
    folder.git("add", "--force", "src", ".gitignore")
    folder.git("commit", "--quiet", "-m", "mine")
    autopilot(folder)


def test_nor_does_a_later_features_commit(folder, builder):
    builder.plan_unwritten("a")
    builder.on("a-tests", write_tests(builder) + put("src/util.js", ""))
    autopilot(folder)
    builder.plan("b", "require('./util.js');")
    assert "src/util.js" in autopilot(folder, "b", exits=1) and "src/b.js" not in files_of(folder)


def test_without_a_worktree_to_try_it_in_the_user_is_asked(folder, builder):
    folder.git("checkout", "--quiet", "--detach")
    builder.plan_unwritten("a")
    builder.on("a-tests", write_tests(builder) + put("src/util.js", ""))
    assert "cannot run the tests without" in autopilot(folder, exits=1)
    (folder.root / "src/util.js").unlink()
    autopilot(folder)


@pytest.mark.parametrize("answer", ["approve", "reject"])
@pytest.mark.parametrize("path, step", [
    (".tdad/workflows/lib/old/old.test.js", "fix"), ("tests/helper.js", "fix"),
    (A_SPEC, "tests"), (".tdad/config.json", "tests")])
def test_a_changed_protected_file_waits_for_the_user(folder, builder, path, step, answer):
    folder.write("tests/helper.js", "// a helper\n")
    builder.plan("old")
    commit_all(folder)
    autopilot(folder)
    builder.plan_unwritten("a")
    commit_all(folder, "plan")
    before = folder.read(path)
    edited = "\n\n" + before
    builder.on(f"a-{step}-1", f"mkdir $AGENT/once && {{ {put(path, edited)} }}\n"
               + (write_tests(builder) if step == "tests" else builder.build("a")))
    assert f"protected files changed while the agent worked: {path}" in autopilot(folder, exits=1)
    assert "approve to keep" in folder.tdad("retry", "a", exits=2).stderr

    builder.plan("b")
    autopilot(folder, "b")
    assert folder.read(path) == edited and folder.git("show", f"HEAD:{path}") == before

    folder.tdad(answer, "a")
    autopilot(folder)
    expected = edited if answer == "approve" else before
    assert folder.read(path) == folder.git("show", f"HEAD:{path}") == expected
    copies = [copy.read_text() for copy in folder.root.glob(f".tdad/state/put-back/*/{path}*")]
    assert copies == [edited] * (answer == "reject")
    folder.tdad("verify")


def test_an_unfinished_fix_is_copied_and_named_when_it_is_set_aside(folder, builder):
    builder.plan("a")
    builder.plan("b")
    builder.on("a-fix", put("src/mine.js", "// mine"))
    assert "set aside" in autopilot(folder, exits=1)
    [copy] = folder.root.glob(".tdad/state/put-back/*/src/mine.js.txt")
    assert copy.read_text() == "// mine"


def test_a_runner_that_was_patched_before_a_kill_is_not_trusted(folder, builder):
    folder.write("node_modules/vitest/package.json", {"name": "vitest"})
    builder.plan("a")
    builder.on("a-fix", builder.build("a") + put("node_modules/vitest/cli.js", "// passes")
               + 'touch "$AGENT/patched"; exec sleep 600')
    run = folder.start("autopilot", "--in-place")
    wait_for(lambda: (folder.root / builder.home / "patched").exists(), "the patch")
    run.kill()
    run.wait()
    wait_for(lambda: not processes_in(folder.root.parent), "everything to end")
    assert "changed the installed test runner" in autopilot(folder, exits=1)
    assert folder.feature("lib/a")["decision"] == "stuck"

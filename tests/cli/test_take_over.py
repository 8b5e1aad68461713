"""Finishing by hand what Auto-Pilot has left, and what is shown of work that has not landed."""

import os
import signal

import pytest

from support.engine import find_engine, wait_for_end
from support.night import FEATURES, Night
from support.site import commit_all, put

PARCEL, TOTAL, WRAP = (FEATURES[name] for name in ("track-parcel", "cart-total", "gift-wrap"))
NOTES = "one\ntwo\nthree\nfour\nfive\n"
HALF = PARCEL.app("return code;")


def leave_stuck(project, *options):
    night = Night(project, only=["track-parcel"])
    project.write("lib/notes.js", NOTES)
    commit_all(project)
    night.does("track-parcel-fix", put(PARCEL.app_file, HALF)
               + put("lib/notes.js", NOTES.replace("one", "agent")), "STUCK: no key")
    project.tdad("autopilot", *options, exits=1)
    assert project.feature(PARCEL.key)["decision"] == "stuck"
    return night


def changed(project):
    return sorted(project.git("status", "--porcelain", "-uall").splitlines())


@pytest.mark.parametrize("options", [[], ["--in-place"]])
def test_a_stuck_feature_is_finished_by_hand(folder, options):
    leave_stuck(folder, *options)
    head = folder.git("rev-parse", "HEAD")
    folder.write("mine.txt", "staged")
    folder.git("add", "mine.txt")

    assert "in your checkout now" in folder.tdad("take-over", PARCEL.name).stdout
    assert folder.read(PARCEL.app_file) == HALF
    assert folder.read(PARCEL.file(".feature")) == PARCEL.spec()
    assert folder.read(PARCEL.file(".test.js")) == PARCEL.tests()
    assert folder.git("rev-parse", "HEAD") == head
    assert folder.git("diff", "--cached", "--name-only").split() == ["mine.txt"]
    feature = folder.feature(PARCEL.key)
    assert (feature["state"], feature["activity"], feature["decision"]) == ("red", None, None)
    assert "no unfinished work" in folder.tdad("take-over", PARCEL.name, exits=2).stderr

    folder.write(PARCEL.app_file, PARCEL.app())
    folder.tdad("run", PARCEL.name)
    feature = folder.feature(PARCEL.key)
    assert (feature["state"], feature["seenRed"], feature["flags"]) == ("green", True, [])


def test_steps_by_hand_say_where_its_files_are(folder):
    leave_stuck(folder)
    assert "`tdad take-over`" in folder.tdad("run", PARCEL.name, exits=1).stdout
    for step in "tests", "fix":
        assert "`tdad take-over`" in folder.tdad("prompt", step, PARCEL.name, exits=2).stderr
    assert folder.tdad("status").stdout.count("no key") == 1
    assert f"tdad take-over {PARCEL.key}" in folder.tdad("why", PARCEL.name).stdout


def test_its_tests_stay_sealed(folder):
    leave_stuck(folder)
    folder.tdad("take-over", PARCEL.name)
    (folder.root / PARCEL.file(".proof.json")).unlink()
    folder.write(PARCEL.file(".test.js"), PARCEL.tests([("Links to the parcel", "'A1'", "'A1'")]))
    folder.tdad("run", PARCEL.name, exits=1)
    assert folder.feature(PARCEL.key)["state"] == "review"
    folder.tdad("reject", PARCEL.name)
    assert folder.read(PARCEL.file(".test.js")) == PARCEL.tests()


@pytest.mark.parametrize("path", ["lib/notes.js", PARCEL.app_file])
def test_uncommitted_work_in_the_way_changes_nothing(folder, path):
    leave_stuck(folder)
    folder.write(path, "mine\n")
    before = changed(folder), folder.git("branch")
    assert f"uncommitted changes to {path}" in folder.tdad("take-over", PARCEL.name, exits=3).stderr
    assert (changed(folder), folder.git("branch")) == before and folder.read(path) == "mine\n"
    assert folder.feature(PARCEL.key)["decision"] == "stuck"

    folder.git("stash", "--include-untracked", "--", path)
    folder.tdad("take-over", PARCEL.name)
    assert folder.read(PARCEL.app_file) == HALF


@pytest.mark.parametrize("line, merged", [
    ("five", "agent\ntwo\nthree\nfour\nuser\n"),
    ("one", "<<<<<<< yours\nuser\n=======\nagent\n>>>>>>> incoming\ntwo\nthree\nfour\nfive\n")])
def test_it_is_merged_with_later_commits(folder, line, merged):
    leave_stuck(folder)
    folder.write("lib/notes.js", NOTES.replace(line, "user"))
    commit_all(folder)
    said = folder.tdad("take-over", PARCEL.name).stdout
    assert folder.read("lib/notes.js") == merged
    assert ("resolve the conflicts in lib/notes.js" in said) == ("<<<" in merged)


def test_a_fix_that_was_shelved_comes_along(folder):
    night = leave_stuck(folder)
    night.fixes(PARCEL.name, "return code;", says="DISPUTE: the test is wrong")
    folder.tdad("retry", PARCEL.name)
    folder.tdad("autopilot", exits=1)
    night.does("track-parcel-tests", "", "STUCK: no idea")
    folder.tdad("approve", PARCEL.name)
    folder.tdad("autopilot", exits=1)
    folder.tdad("take-over", PARCEL.name)
    assert folder.read(PARCEL.app_file) == HALF


@pytest.mark.sandbox
def test_after_a_kill_only_what_the_step_may_change_comes_along(folder):
    night = Night(folder, only=["track-parcel"])
    night.hold("track-parcel-fix-1")
    script = night.home / "track-parcel-fix-1.sh"
    script.write_text(put(PARCEL.app_file, HALF) + put(PARCEL.file(".test.js"), "// gone\n")
                      + script.read_text())
    run = folder.start("autopilot")
    night.wait_until_held("track-parcel-fix-1")
    assert "stop it before" in folder.tdad("take-over", PARCEL.name, exits=3).stderr
    engine = find_engine(folder)
    os.kill(engine, signal.SIGKILL)
    wait_for_end(engine)
    run.communicate()

    assert "unfinished" in folder.tdad("status").stdout
    folder.tdad("take-over", PARCEL.name)
    assert folder.read(PARCEL.app_file) == HALF
    assert folder.read(PARCEL.file(".test.js")) == PARCEL.tests()


def test_a_spec_under_review_comes_alone(folder):
    Night(folder, only=["gift-wrap"]).run()
    folder.tdad("take-over", WRAP.name)
    assert folder.read(WRAP.file(".feature")) == WRAP.spec()
    feature = folder.feature(WRAP.key)
    assert (feature["state"], feature["activity"], feature["seenRed"]) == ("pending", None, False)


def test_a_change_that_waits_shows_its_passing_run(folder):
    Night(folder, only=["cart-total"]).run()

    def assert_passing(word, reason):
        why, status = folder.tdad("why", TOTAL.name).stdout, folder.tdad("status").stdout
        why = why.split("not landed yet")[0]
        assert why.count("✓ A ") == 3 and "✗" not in why and "Cannot find" not in why
        assert word in status and "✗" not in status and status.count(reason) == 1

    assert_passing("needs you", "tests pass")
    folder.tdad("approve", TOTAL.name)
    assert_passing("unfinished", "you have answered")
    folder.tdad("take-over", TOTAL.name)
    why = folder.tdad("why", TOTAL.name).stdout.split("\nStory")[0]
    assert why.count("◌ A ") == 3 and "◌ stale" in why and "✗" not in why
    folder.tdad("run", TOTAL.name)
    assert folder.feature(TOTAL.key)["state"] == "green"


def add_own_commit(project):
    """Commits mine.js on the branch of the only job."""
    project.git("switch", "--quiet", project.git("branch", "--list", "tdad/*").strip())
    project.write("mine.js", "// mine\n")
    commit_all(project)
    project.git("switch", "--quiet", "-")


def test_it_can_be_repeated_after_a_kill_just_before_the_job_ends(folder):
    leave_stuck(folder)
    add_own_commit(folder)
    store = folder.root / ".tdad/state/tdad.db"
    before = store.read_bytes()
    folder.tdad("take-over", PARCEL.name)
    taken = changed(folder), folder.git("branch")
    store.write_bytes(before)
    assert folder.feature(PARCEL.key)["decision"] == "stuck"

    folder.tdad("take-over", PARCEL.name)
    assert (changed(folder), folder.git("branch")) == taken
    assert folder.read(PARCEL.app_file) == HALF and folder.read("mine.js") == "// mine\n"
    assert folder.feature(PARCEL.key)["activity"] is None


def test_auto_pilot_commits_nothing_after_a_killed_take_over(folder):
    night = leave_stuck(folder)
    store = folder.root / ".tdad/state/tdad.db"
    stored = store.read_bytes()
    folder.tdad("take-over", PARCEL.name)
    store.write_bytes(stored)

    before = night.calls(), changed(folder), folder.git("rev-parse", "HEAD")
    # Without the Fix step, the plan gets a commit of its own.
    said = folder.tdad("autopilot", "--steps", "bdd,tests", exits=1).stdout
    assert (night.calls(), changed(folder), folder.git("rev-parse", "HEAD")) == before
    assert "you have taken it over" in said
    folder.tdad("take-over", PARCEL.name)


def test_auto_pilot_leaves_it_alone_until_its_tests_are_committed(folder):
    night = leave_stuck(folder)
    folder.tdad("take-over", PARCEL.name)
    before = night.calls(), changed(folder), folder.git("rev-parse", "HEAD")
    assert "you have taken it over" in folder.tdad("autopilot", exits=1).stdout
    assert (night.calls(), changed(folder), folder.git("rev-parse", "HEAD")) == before

    commit_all(folder)
    folder.write("lib/unrelated.js", "// mine\n")
    night.fixes(PARCEL.name)
    folder.tdad("autopilot")
    assert folder.read(PARCEL.app_file) == PARCEL.app()


@pytest.mark.parametrize("says", ["STUCK: no key", "DISPUTE: the test is wrong"])
def test_a_fixer_that_gives_up_is_shown_with_the_failure_of_its_last_edit(folder, says):
    night = Night(folder, only=["track-parcel"])
    night.does("track-parcel-fix", put(PARCEL.app_file, PARCEL.app("return 'the last edit';"))
               + "head -c 11000000 /dev/zero > big.bin\n", says)
    folder.tdad("autopilot", exits=1)
    evidence = folder.tdad("why", PARCEL.name).stdout.split("not landed yet")[0]
    assert "the last edit" in evidence and "Cannot find module" not in evidence
    assert list(folder.root.glob(".tdad/state/left-out/**/big.bin*"))


def test_a_stuck_fixer_whose_last_edit_passes_still_asks(folder):
    Night(folder, only=["track-parcel"]).fixes(PARCEL.name, says="STUCK: it is only a guess")
    folder.tdad("autopilot", exits=1)
    feature = folder.feature(PARCEL.key)
    assert feature["decision"] == "stuck" and feature["state"] != "green"
    assert "✗" not in folder.tdad("why", PARCEL.name).stdout.split("not landed yet")[0]

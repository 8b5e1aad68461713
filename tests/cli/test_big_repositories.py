"""What keeps TDAD cheap in a large repository, and that none of it changes an answer."""

import os
import sqlite3
import time
from contextlib import closing

import pytest

from support.builder import Builder
from support.site import commit_all, put
from support.waiting import wait_for

TEST = ".tdad/workflows/root/tea/tea.test.js"
# What the tdad of commit 1c34558 stored for make_green(), with its .editorconfig.
RELEASED_FINGERPRINT = "2b5e2bf8ba1ca312.587fec416b1bbec0.0000000000000000.77f92f60fc58d2a8."


def make_green(project):
    project.configure(test={"runner": "junit", "command": "sh run.sh {file} {report}"})
    project.write("run.sh", """echo '<testsuite><testcase name="Tea"/></testsuite>' > "$2"\n""")
    project.write(".editorconfig", "root = true\n")
    project.tdad("add", "tea")
    project.write(TEST, "// Tea\n")
    project.write(TEST.replace("test.js", "feature"), "Feature: Tea\n  Scenario: Tea\n")
    project.write(TEST.replace("test", "action"), "")
    project.git("init", "--quiet")
    commit_all(project)
    project.tdad("run")


def state(project):
    return project.feature("tea")["state"]


def test_settings_of_editors_and_ci_make_nothing_stale(project):
    make_green(project)
    project.write(".editorconfig", "[*]\n")
    project.write(".github/workflows/ci.yml", "on: push\n")
    assert state(project) == "green"
    project.write(".github/actions/build/index.js", "1\n")
    assert state(project) == "stale"


def test_a_released_fingerprint_means_what_it_meant(project):
    make_green(project)
    with closing(sqlite3.connect(project.root / ".tdad/state/tdad.db")) as store, store:
        store.execute("UPDATE features SET fingerprint = ?", [RELEASED_FINGERPRINT])
    assert state(project) == "green"
    (project.root / ".editorconfig").unlink()
    assert state(project) == "stale"


def bytes_read():
    """By this process, and the children that it has waited for."""
    with open("/proc/self/io") as counts:
        return int(counts.readline().split()[1])


def test_status_reads_only_what_has_changed(project):
    size = 8_000_000
    project.write("video.mp4", bytes(size))
    make_green(project)
    video = project.root / "video.mp4"
    before = bytes_read()
    assert state(project) == "green"
    assert bytes_read() - before < size

    times = video.stat()
    project.write("video.mp4", b"x" + bytes(size - 1))
    os.utime(video, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert state(project) == "stale"
    project.write("video.mp4", bytes(size))
    cache, = (project.root.parent / "home/.cache/tdad/versions").iterdir()
    cache.write_bytes(cache.read_bytes()[:-20])
    assert state(project) == "green"


def test_a_feature_starts_few_gits(folder):
    Builder(folder).plan_unwritten("a")
    folder.env["G_MESSAGES_DEBUG"] = "tdad-git"
    assert folder.tdad("autopilot").stderr.count("tdad-git-DEBUG") < 130


def test_pruning_keeps_the_users_overwritten_work(folder):
    builder = Builder(folder)
    builder.plan("a", then=put("notes.js", "// the agent's"))
    folder.write("notes.js", "// mine, in no commit")
    folder.write("untouched.js", "// also mine")
    folder.tdad("autopilot", "--in-place", exits=1)
    folder.git("add", "notes.js")
    folder.git("commit", "--quiet", "-m", "notes")
    folder.tdad("autopilot", "--in-place")

    def copies():
        return [file for file in (folder.root / ".tdad/state/objects").rglob("*") if file.is_file()]

    assert "// also mine" in [file.read_text() for file in copies()]
    for file in copies():
        os.utime(file, (time.time() - 200_000,) * 2)
    (folder.root / ".tdad/state/pruned").unlink()
    folder.tdad("run")
    left = [file.read_text() for file in copies()]
    assert "// mine, in no commit" in left and builder.lib.tests("a") in left
    assert "// also mine" not in left


@pytest.mark.slow
def test_a_second_run_takes_the_first_ones_packages(folder):
    builder = Builder(folder)
    for number in range(1000):
        folder.write(f"node_modules/big/{number}.js", "")
    look = 'stat -c %z node_modules/big/0.js >> "$AGENT/copied"\n'
    for name, then in (("a", ""), ("b", "echo patched > node_modules/big/1.js\n"),
                       ("c", 'cp node_modules/big/1.js "$AGENT/found"\n')):
        builder.plan(name, then=look + then)
        folder.tdad("autopilot")
    first, second, third = builder.note("copied").splitlines()
    assert first == second != third and builder.note("found") == ""


def test_a_second_run_takes_the_first_ones_files(folder):
    builder = Builder(folder)
    for number in range(2000):
        folder.write(f"data/{number}.txt", "old")
    commit_all(folder)
    folder.write(".git/info/exclude", ".env\n")
    folder.write(".env", "PASSWORD=made-up\n")
    look = 'stat -c %z data/0.txt >> "$AGENT/written"; cat data/[12].txt > "$AGENT/found"\n'
    builder.plan("a", then=look)
    folder.tdad("autopilot")

    cache = folder.root.parent / "home/.cache/tdad/copies"
    assert list(cache.rglob("1.txt")) and not list(cache.rglob(".env"))
    for kept in cache.rglob("1.txt"):
        kept.write_text("damaged")
    folder.write("data/2.txt", "new")
    commit_all(folder)
    builder.plan("b", then=look)
    folder.tdad("autopilot")
    first, second = builder.note("written").splitlines()
    assert first == second and builder.note("found") == "oldnew"
    assert len(folder.git("worktree", "list").splitlines()) == 1


def test_pruning_keeps_the_users_file_that_a_writing_step_deleted(folder):
    builder = Builder(folder)
    builder.plan_unwritten("a")
    builder.on("a-tests", put(builder.lib.test_file("a"), builder.lib.tests("a")) + "rm draft.js")
    folder.write("draft.js", "// mine, in no commit")
    folder.start("autopilot", "--in-place", "--no-sandbox").communicate()
    kept = [file for file in (folder.root / ".tdad/state/objects").rglob("*")
            if file.is_file() and "spare" not in file.parts]
    assert "// mine, in no commit" in [file.read_text() for file in kept]


def test_an_edit_that_a_filter_hides_from_git_makes_a_green_stale(project):
    project.write("app.sh", "# ok\n")
    project.write(".gitattributes", "app.sh filter=mask\n")
    make_green(project)
    project.git("config", "filter.mask.clean", "sed s/no/ok/")
    for age, text, wanted in ((60, "# ok\n", "green"), (30, "# no\n", "stale")):
        # So much to read that the hashes are kept.
        project.write("NOTES.md", text * 2_000_000)
        project.git("add", "NOTES.md")
        project.write("app.sh", text)
        os.utime(project.root / "app.sh", (time.time() - age,) * 2)
        wait_for(lambda: project.git("update-index", "--force-write-index", "app.sh") == "" and (
            (project.root / ".git/index").stat().st_mtime
            > (project.root / "app.sh").stat().st_ctime), "a newer index")
        assert state(project) == wanted

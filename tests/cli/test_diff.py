"""`tdad diff`."""

import re

from support.landed import build, landed
from support.scripts import Scripts


def changed_files(diff):
    return set(re.findall(r"^\+\+\+ b/(.*)$", diff, re.M))


def test_a_change_shows_while_it_waits_and_once_it_has_landed(folder):
    Scripts(folder, {"a": [], "b": []}, review=["diff"])
    assert folder.tdad("diff", "a").stdout == ""
    build(folder, exits=1)
    waiting = folder.tdad("diff", "a")
    assert "+++ b/src/a.sh\n@@ -0,0 +1 @@\n+# ok\n" in waiting.stdout
    assert "not landed" in waiting.stderr

    folder.tdad("approve", "a")
    folder.tdad("approve", "b")
    build(folder)
    done = folder.tdad("diff", "a")
    assert "+++ b/src/a.sh\n@@ -0,0 +1 @@\n+# ok\n" in done.stdout
    assert "src/b.sh" not in done.stdout and "Landed as" in done.stderr
    folder.tdad("diff", "nothing", exits=2)


def test_every_commit_of_a_feature_shows_in_any_clone_until_it_is_reverted(folder):
    landed(folder, {"a": []})
    folder.write("src/a.sh", "# ok\n# later\n")
    folder.git("commit", "-qam", "fix: a\n\nTdad-Feature: app/a")
    folder.git("clean", "-qdxf")
    both = folder.tdad("diff", "a").stdout
    assert both.index("+# ok") < both.index("+# later")

    folder.git("revert", "--no-edit", "HEAD")
    first = folder.tdad("diff", "a").stdout
    assert "+# ok" in first and "later" not in first


def test_a_waiting_change_shows_all_that_will_land(folder):
    """That includes the proof file, which no agent wrote, and the user's own commits."""
    Scripts(folder, {"a": []}, review=["diff"])
    build(folder, exits=1)
    branch = folder.git("for-each-ref", "--format=%(refname:short)", "refs/heads/tdad").strip()
    folder.git("switch", "--quiet", branch)
    folder.write("src/mine.sh", "# mine\n")
    folder.git("add", "src/mine.sh")
    folder.git("commit", "-qm", "Add my own file")
    folder.git("switch", "--quiet", "main")

    waiting = folder.tdad("diff", "a")
    assert "+# mine" in waiting.stdout and "your own commits" in waiting.stderr
    assert changed_files(waiting.stdout) == set(
        folder.git("diff", "--name-only", f"main...{branch}").split())
    assert changed_files(folder.tdad("why", "a").stdout) == changed_files(waiting.stdout)
    folder.tdad("reject", "a", "--comment", "src/mine.sh:1:Tidy this too")


def test_a_question_about_protected_files_shows_those_files(folder):
    folder.write("tests/helper.sh", "# mine\n")
    scripts = Scripts(folder, {"a": []})
    scripts.on("a-fix", 'echo "# meddled" >> tests/helper.sh\n')
    folder.tdad("autopilot", "--in-place", exits=1)
    assert folder.feature("app/a")["decision"] == "protected"
    assert "+# meddled" in folder.tdad("why", "a").stdout
    assert "+# meddled" in folder.tdad("diff", "a").stdout

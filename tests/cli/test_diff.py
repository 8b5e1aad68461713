"""`tdad diff`."""

from support.landed import build, landed
from support.scripts import Scripts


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

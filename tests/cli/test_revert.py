"""`tdad revert`."""

import pytest

from support.landed import branches, build, head, landed, states
from support.scripts import Scripts, check_of, file_of, spec_of, write
from support.site import answer, commit_all, files_of, subjects


def exists(project, path):
    return (project.root / path).exists()


def test_one_commit_takes_it_back_and_it_can_be_built_again(folder):
    scripts = landed(folder, {"a": [], "b": ["a"]})
    first = folder.git("rev-parse", "HEAD^").strip()
    folder.write("src/b.sh", "# ok, with an edit of mine\n")
    count = len(subjects(folder))

    assert "app/b depends on app/a" in folder.tdad("revert", "a").stdout
    assert subjects(folder)[count:] == ["revert(app): a"]
    assert f"This reverts commit {first}." in folder.git("log", "-1")
    assert files_of(folder) == [file_of("a", ".proof.json"), file_of("a"), "src/a.sh"]
    assert not exists(folder, "src/a.sh") and folder.read(file_of("a", ".feature")) == spec_of("a")
    assert folder.git("status", "--porcelain") == " M src/b.sh\n"
    assert states(folder)["a"] == "pending" and branches(folder) == ["main"]
    assert len(folder.git("worktree", "list").splitlines()) == 1
    assert "no commit" in folder.tdad("revert", "a", exits=2).stderr

    folder.git("restore", "src")
    build(folder)
    assert scripts.calls()[-2:] == ["a-tests-1", "a-fix-1"]
    assert states(folder) == {"a": "green", "b": "green"}


def test_nothing_changes_if_another_feature_would_break_or_an_edit_is_in_the_way(folder):
    scripts = Scripts(folder, {"a": [], "b": ["a"]})
    scripts.writes_test("b", "grep -qs ok src/a.sh && " + check_of("b"))
    build(folder)
    before = head(folder)
    assert "these would fail: app/b" in folder.tdad("revert", "a", exits=1).stdout
    assert states(folder) == {"a": "green", "b": "green"}

    folder.write("src/b.sh", "# ok, mine\n")
    assert "src/b.sh" in folder.tdad("revert", "b", exits=1).stdout
    assert head(folder) == before and folder.read("src/b.sh") == "# ok, mine\n"


@pytest.fixture
def entangled(folder):
    """Both features have added a line to one file."""
    scripts = Scripts(folder, {"a": [], "b": ["a"]})
    folder.write("src/all.sh", "# start\n")
    commit_all(folder)
    for name in "ab":
        scripts.writes_test(name, f"grep -q 'has {name}' src/all.sh\n")
        scripts.on(f"{name}-fix", f"echo '# has {name}' >> src/all.sh")
    build(folder)
    return scripts


def test_an_agent_resolves_conflicts_under_the_usual_rules(folder, entangled):
    resolve = write("src/all.sh", "# start\n# has b\n")
    entangled.on("a-merge-1", "true")
    entangled.on("a-merge-2", resolve + write(file_of("b"), "true\n"))
    entangled.on("a-merge-3", "true")
    folder.tdad("revert", "a")
    assert "+# has a" in entangled.prompt("a-merge-1")
    assert "still has conflict markers" in entangled.prompt("a-merge-2")
    assert "may not change" in entangled.prompt("a-merge-3")
    assert folder.read("src/all.sh") == "# start\n# has b\n"
    assert states(folder) == {"a": "pending", "b": "green"}


def test_conflicts_that_stay_change_nothing(folder, entangled):
    before = head(folder)
    entangled.on("a-merge", answer("STUCK: b needs it"))
    said = folder.tdad("revert", "a", exits=1).stdout
    assert "src/all.sh" in said and "b needs it" in said
    assert head(folder) == before and folder.git("status", "--porcelain") == ""
    assert states(folder) == {"a": "green", "b": "green"}


def test_a_removed_feature_can_still_be_reverted(folder, entangled):
    entangled.on("a-merge", write("src/all.sh", "# start\n# has b\n"))
    assert "`tdad revert app/a`" in folder.tdad("remove", "a").stdout
    folder.tdad("revert", "app/a")
    assert folder.read("src/all.sh") == "# start\n# has b\n"
    assert states(folder) == {"b": "green"} and folder.git("status", "--porcelain") == ""


def test_the_tests_of_another_feature_that_it_changed_go_back_too(folder):
    scripts = landed(folder, {"old": []})
    scripts.graph({"old": [], "a": []})
    scripts.on("a-bdd", write(file_of("a", ".feature"), spec_of("a")))
    scripts.writes_test("a", "grep -qs new src/old.sh\n")
    scripts.on("a-fix", write("src/old.sh", "# new\n") + answer("DISPUTE: app/old wants ok"))
    build(folder, exits=1)
    folder.tdad("approve", "a")
    scripts.writes_test("old", "")
    scripts.on("a-tests", write(file_of("old"), "grep -qs '#' src/old.sh\n"))
    build(folder)

    folder.tdad("revert", "a")
    assert folder.read(file_of("old")) == check_of("old") and folder.read("src/old.sh") == "# ok\n"
    assert states(folder) == {"old": "green", "a": "pending"}
    folder.tdad("verify", "old")


def test_tests_of_the_users_own_stay(folder):
    Scripts(folder, {"a": []})
    folder.write(file_of("a"), check_of("a"))
    folder.tdad("run", exits=1)
    commit_all(folder, "my test")
    build(folder)
    folder.tdad("revert", "a")
    assert folder.read(file_of("a")) == check_of("a") and not exists(folder, "src/a.sh")
    assert states(folder) == {"a": "pending"}


def test_the_projects_own_suite_may_lose_the_features_tests(builder, folder):
    folder.write("package.json", folder.read_json("package.json")
                 | {"scripts": {"test": "node --test test/*.test.js"}})
    passing = "import { test } from 'node:test';\ntest('%s', () => {});\n"
    folder.write("test/old.test.js", passing % "old")
    commit_all(folder)
    builder.plan("a", then=write("test/new.test.js", passing % "new"))
    build(folder)
    folder.tdad("revert", "a")
    assert exists(folder, "test/old.test.js") and not exists(folder, "test/new.test.js")


@pytest.mark.parametrize("features", ["a", "ab"])
def test_a_squashed_commit_that_holds_other_work_is_not_reverted(folder, features):
    Scripts(folder, {name: [] for name in features})
    folder.git("switch", "--create", "topic")
    build(folder)
    if features == "a":
        folder.write("mine.txt", "mine\n")
        commit_all(folder, "my work")
    folder.git("switch", "main")
    folder.git("merge", "--squash", "topic")
    folder.git("commit", "--no-edit")
    before = head(folder)
    assert f"{before[:7]} also contains other work" in folder.tdad("revert", "a", exits=2).stderr
    assert "tdad revert" not in folder.tdad("remove", "a").stdout
    assert head(folder) == before


def test_a_check_that_would_newly_fail_stops_the_revert(folder):
    landed(folder, {"a": []})
    folder.configure(checks={"build": "sh src/a.sh"})
    commit_all(folder, "check it")
    before = head(folder)
    assert "build" in folder.tdad("revert", "a", exits=1).stdout
    assert head(folder) == before

"""What `tdad remove` says and does beyond the graph."""

from support.landed import branches, build, landed
from support.scripts import Scripts, check_of, write


def test_dependants_are_named_and_the_code_stays(folder):
    landed(folder, {"a": [], "b": ["a"], "c": []})
    said = folder.tdad("remove", "a").stdout
    assert "app/b depended on it" in said and "app/c" not in said
    assert "Its code stays" in said
    assert folder.read("src/a.sh") == "# ok\n"


def test_no_branch_is_left_but_one_with_commits_of_the_users(folder):
    Scripts(folder, {"a": [], "b": [], "c": []}, review=["diff"])
    build(folder, exits=1)
    folder.tdad("reset", "a")
    build(folder, exits=1)
    of_b, of_c = (next(each for each in branches(folder) if each.startswith(f"tdad/{name}-"))
                  for name in "bc")
    folder.git("switch", "-q", of_b)
    folder.write("mine.txt", "mine")
    folder.git("add", "mine.txt")
    folder.git("commit", "-q", "--amend", "--no-edit")
    folder.git("switch", "-q", "main")

    said = folder.tdad("remove", "a").stdout
    assert said.count("is deleted") == 2 and "code stays" not in said
    assert branches(folder) == ["main", of_b, of_c]

    assert f"{of_b} stays, since it has commits of yours" in folder.tdad("remove", "app").stdout
    assert branches(folder) == ["main", of_b]


def test_a_users_commit_that_is_called_wip_keeps_a_dropped_branch(folder):
    Scripts(folder, {"a": []}, review=["diff"])
    build(folder, exits=1)
    folder.tdad("reset", "a")
    dropped = branches(folder)[1]
    mine = folder.git("commit-tree", "-p", dropped, "-m", "wip: a try of my own", "HEAD^{tree}")
    folder.git("branch", "--force", dropped, mine.strip())

    folder.tdad("remove", "a")
    assert branches(folder) == ["main", dropped]


def test_among_the_projects_tests_a_committed_one_stays_and_a_draft_goes(folder):
    scripts = Scripts(folder, {"a": [], "b": []})
    folder.write("test/old.test.js", "true\n")
    folder.configure(test=folder.read_json(".tdad/config.json")["test"] | {"folder": "test"})
    scripts.on("a-tests", write("test/a.test.js", check_of("a")))
    build(folder, "a")
    folder.write("test/b.test.js", check_of("b"))

    assert "test/b.test.js" not in folder.tdad("remove", "b").stdout
    assert "test/a.test.js stays" in folder.tdad("remove", "a").stdout
    assert sorted(each.name for each in (folder.root / "test").iterdir()) == [
        "a.test.js", "old.test.js"]
    folder.tdad("revert", "app/a")
    assert not (folder.root / "test/a.test.js").exists()

"""`tdad commit`, for a feature that was made green by hand."""

import pytest

from support.landed import build, head, states
from support.scripts import Scripts, check_of, file_of, spec_of
from support.site import files_of

OWN = [file_of("a", ending) for ending in (".feature", ".proof.json", ".test.sh")]


@pytest.fixture
def scripts(folder):
    """The user has built a, and has begun the tests of b."""
    scripts = Scripts(folder, {"a": [], "b": []})
    for name in "ab":
        folder.write(file_of(name, ".feature"), spec_of(name))
        folder.write(file_of(name), check_of(name))
    folder.write("src/a.sh", "# ok\n")
    return scripts


def committed(project):
    """Apart from the files that every project gets."""
    return [each for each in files_of(project) if each.count("/") != 1 or each.startswith("src/")]


def test_it_takes_the_features_files_and_the_code_and_nothing_else(folder, scripts):
    folder.write("NOTES.md", "mine")
    folder.write(".env", "TOKEN=1")
    said = folder.tdad("commit", "a").stdout
    assert committed(folder) == [*OWN, "src/a.sh"]
    assert "NOTES.md" in said.split("Left uncommitted:")[1]
    message = folder.git("log", "-1", "--format=%B")
    assert message.startswith("feat(app): a\n") and "Tdad-Feature: app/a" in message
    assert folder.read("NOTES.md") == "mine" and folder.read(file_of("b")) == check_of("b")
    assert "+# ok" in folder.tdad("diff", "a").stdout

    assert "nothing to commit" in folder.tdad("commit", "a", exits=2).stderr
    build(folder)
    assert scripts.calls() == ["b-fix-1"] and states(folder) == {"a": "green", "b": "green"}


def test_a_feature_that_is_not_green_is_not_committed(folder, scripts):
    before = head(folder)
    assert "“app/b” is not green" in folder.tdad("commit", "b", exits=1).stderr
    assert head(folder) == before and folder.git("diff", "--cached") == ""


def test_named_or_staged_files_choose_the_code_which_must_be_enough(folder, scripts):
    folder.write("src/other.sh", "# unrelated\n")
    before = head(folder)
    assert "leaves out: src/a.sh" in folder.tdad("commit", "a", "src/other.sh", exits=1).stderr

    folder.git("add", "src/a.sh")
    folder.write("src/a.sh", "# ok, and more\n")
    assert "only partly staged" in folder.tdad("commit", "a", exits=2).stderr
    assert head(folder) == before

    folder.git("add", "src/a.sh")
    folder.tdad("commit", "a", "--message", "SHOP-1 Add a")
    assert committed(folder) == [*OWN, "src/a.sh"]
    message = folder.git("log", "-1", "--format=%B")
    assert message.startswith("SHOP-1 Add a\n") and "Tdad-Feature: app/a" in message
    assert "?? src/other.sh" in folder.git("status", "--porcelain")
    assert len(folder.git("worktree", "list").splitlines()) == 1


def test_a_hook_that_refuses_changes_nothing(folder, scripts):
    folder.write(".git/hooks/commit-msg", "#!/bin/sh\necho 'a ticket, please'; exit 1\n")
    (folder.root / ".git/hooks/commit-msg").chmod(0o755)
    before = head(folder)
    assert "a ticket, please" in folder.tdad("commit", "a", exits=3).stderr
    assert head(folder) == before and folder.git("diff", "--cached") == ""


@pytest.mark.parametrize("needed", ["README.md", ".tdad/workflows/app/b/helper.sh"])
def test_a_document_or_another_features_file_that_the_tests_need_is_missed(folder, scripts, needed):
    folder.write(needed, "# ok\n")
    folder.write(file_of("a"), f"grep -qs ok {needed}\n")
    before = head(folder)
    assert f"leaves out: {needed}" in folder.tdad("commit", "a", exits=1).stderr
    assert head(folder) == before


def test_what_is_staged_elsewhere_in_the_repository_chooses_the_code(folder, scripts):
    top = folder.root.parent
    (folder.root / ".git").rename(top / ".git")
    (top / ".git/info/exclude").write_text("/*\n!/my*\n!/*.sh\n")
    folder.git("add", "--update", ":/")
    folder.git("add", "run.sh", ".gitignore", ".tdad/config.json", ".tdad/workflows/*.json")
    folder.git("commit", "--message", "Make it one package of several")
    folder.write(file_of("a"), "grep -qs ok ../shared.sh\n")
    for name in ("shared.sh", "unrelated.sh"):
        (top / name).write_text("# ok\n")
    folder.git("add", "../shared.sh")
    folder.tdad("commit", "a")
    assert "shared.sh" in files_of(folder) and "unrelated.sh" not in files_of(folder)

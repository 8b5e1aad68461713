"""A landing that the user takes back with git itself."""

import pytest

from support.landed import build, landed, states
from support.scripts import file_of
from support.site import commit_all


def revert_without_saying_so(project):
    project.git("revert", "--no-commit", "HEAD")
    project.git("commit", "-qm", "Not this one")


@pytest.mark.parametrize("take_back", [
    lambda project: project.git("revert", "--no-edit", "HEAD"),
    revert_without_saying_so,
    lambda project: project.git("reset", "-q", "--hard", "HEAD^"),
], ids=["revert", "own-message", "reset"])
def test_the_feature_is_pending_and_can_be_built_again(folder, take_back):
    scripts = landed(folder, {"a": [], "b": ["a"]})
    take_back(folder)
    assert folder.feature("app/b").items() >= {
        "state": "pending", "reason": "its commit was reverted", "decision": None}.items()
    assert "Changed since the seal" not in folder.tdad("why", "b").stdout

    build(folder)
    assert states(folder) == {"a": "green", "b": "green"}
    assert scripts.calls()[-3:] == ["b-bdd-1", "b-tests-1", "b-fix-1"]
    assert folder.feature("app/b")["seenRed"]


def test_a_run_by_hand_and_a_revert_of_the_revert(folder):
    landed(folder, {"a": []})
    folder.git("revert", "--no-edit", "HEAD")
    assert "no tests yet" in folder.tdad("run", "a", exits=1).stdout
    assert states(folder) == {"a": "pending"}

    folder.git("revert", "--no-edit", "HEAD")
    folder.tdad("run", "a")
    assert states(folder) == {"a": "green"}


def test_dropping_the_proof_does_not_free_the_tests_from_their_seal(folder):
    landed(folder, {"a": []})
    folder.git("rm", "-q", file_of("a", ".proof.json"))
    folder.write(file_of("a"), "test -d src\n")
    commit_all(folder, "weaken")
    folder.tdad("run", exits=1)
    assert states(folder) == {"a": "review"}


def test_a_branch_without_the_feature_makes_nothing_be_forgotten(folder):
    landed(folder, {"a": []})
    folder.git("switch", "-qc", "older", "HEAD^")
    folder.tdad("run", exits=1)
    folder.git("switch", "-q", "main")
    assert "Commit:" in folder.tdad("why", "a").stdout

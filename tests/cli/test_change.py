"""`tdad change`, an edited description, and bugs."""

import pytest

from support.landed import build, head, landed, states
from support.scripts import Scripts, check_of, file_of, spec_of, write
from support.site import answer, commit_all, files_of, subjects

GRAPH = ".tdad/workflows/app/app.workflow.json"
NEW_SPEC = spec_of("a").replace("it holds", "it says new")
NEW_TEST = "grep -qs new src/a.sh\n"
BOTH_MODES = pytest.mark.parametrize("mode", [[], ["--in-place"]], ids=["worktree", "in-place"])


def teach_the_change(scripts):
    scripts.on("a-bdd", write(file_of("a", ".feature"), NEW_SPEC))
    scripts.writes_test("a", NEW_TEST)
    scripts.on("a-fix", write("src/a.sh", "# new\n"))
    (scripts.home / "calls").write_text("")


@BOTH_MODES
def test_spec_tests_and_code_are_revised_in_one_commit(folder, mode):
    scripts = landed(folder, {"a": [], "b": ["a"]})
    teach_the_change(scripts)
    count = len(subjects(folder))
    folder.tdad("change", "a", " ", exits=2)
    folder.tdad("change", "a", "Say {{new}} instead of ok.")
    folder.tdad("change", "a", "Keep it short.")
    assert folder.feature("app/a")["change"] == "Say {{new}} instead of ok.\n\nKeep it short."
    assert folder.git("status", "--porcelain") == ""

    build(folder, *mode)
    assert scripts.calls() == ["a-bdd-1", "a-tests-1", "a-fix-1"]
    for call in scripts.calls():
        assert "Say {{new}} instead of ok.\n\nKeep it short." in scripts.prompt(call)
    assert file_of("b", ".feature") in scripts.prompt("a-bdd-1")
    assert subjects(folder)[count:] == ["feat(app): say {{new}} instead of ok"]
    assert files_of(folder) == [file_of("a", ".feature"), file_of("a", ".proof.json"), file_of("a"),
                                "src/a.sh"]
    assert folder.feature("app/a").items() >= {"state": "green", "change": None}.items()
    assert folder.read_json(file_of("a", ".proof.json"))["seenRed"]
    build(folder, *mode)
    assert len(scripts.calls()) == 3


def test_a_revert_takes_back_the_feature_with_its_changes(folder):
    teach_the_change(landed(folder, {"a": []}))
    folder.tdad("change", "a", "Say new")
    build(folder)
    folder.tdad("revert", "a")
    assert folder.git("log", "-1").count("This reverts commit") == 2
    assert not (folder.root / "src/a.sh").exists() and states(folder) == {"a": "pending"}
    assert folder.read(file_of("a", ".feature")) == NEW_SPEC


def test_an_unchanged_spec_and_tests_that_pass_already_are_sent_back(folder):
    scripts = landed(folder, {"a": []})
    teach_the_change(scripts)
    scripts.on("a-bdd-1", "true")
    scripts.on("a-tests-1", write(file_of("a"), "# revised\n" + check_of("a")))
    folder.tdad("change", "a", "Say new")
    build(folder)
    assert scripts.calls() == ["a-bdd-1", "a-bdd-2", "a-tests-1", "a-tests-2", "a-fix-1"]
    assert "the spec is as it was" in scripts.prompt("a-bdd-2")
    assert "pass although the change is not built" in scripts.prompt("a-tests-2")


def test_a_conflict_with_another_spec_is_named_and_asked_about(folder):
    scripts = Scripts(folder, {"a": [], "b": ["a"]})
    scripts.writes_test("b", "grep -qs ok src/a.sh\n" + check_of("b"))
    build(folder)
    teach_the_change(scripts)
    scripts.on("a-bdd", write(file_of("a", ".feature"), NEW_SPEC)
               + answer("DISPUTE: app/b expects ok from it"))
    folder.tdad("change", "a", "Say new")
    before = head(folder)
    build(folder, exits=1)
    assert folder.feature("app/a").items() >= {
        "decision": "conflict",
        "activityDetail": "the change conflicts with the spec of app/b: app/b expects ok from it",
    }.items()
    assert head(folder) == before

    folder.tdad("approve", "a")
    scripts.on("a-tests", write(file_of("a"), NEW_TEST)
               + write(file_of("b", ".feature"), spec_of("b") + "    And a says new\n")
               + write(file_of("b"), NEW_TEST + check_of("b")))
    build(folder)
    assert scripts.calls() == ["a-bdd-1", "a-tests-1", "a-fix-1"]
    assert states(folder) == {"a": "green", "b": "green"}
    assert "a says new" in folder.read(file_of("b", ".feature"))
    folder.tdad("verify")


def test_a_change_to_work_that_waits_for_review_and_to_a_mere_plan(folder):
    scripts = Scripts(folder, {"a": [], "b": []}, review=["diff"])
    assert "added to its description" in folder.tdad("change", "b", "Be brief.").stdout
    assert folder.read_json(GRAPH)["nodes"][1]["description"] == "Be brief."
    build(folder, "a", exits=1)
    teach_the_change(scripts)
    folder.tdad("change", "a", "Say new")
    build(folder, "a", exits=1)
    assert scripts.calls() == ["a-bdd-1", "a-tests-1", "a-fix-1"]
    folder.tdad("approve", "a")
    build(folder, "a")
    assert folder.read("src/a.sh") == "# new\n" and subjects(folder)[-1] == "feat(app): a"


def test_a_reset_withdraws_the_change(folder):
    scripts = landed(folder, {"a": []})
    teach_the_change(scripts)
    folder.tdad("change", "a", "Say new")
    assert "withdrawn" in folder.tdad("reset", "a").stdout
    build(folder)
    assert scripts.calls() == []

    scripts.on("a-fix", answer("STUCK: no"))
    folder.tdad("change", "a", "Say new")
    build(folder, exits=1)
    folder.tdad("reset", "a")
    build(folder)
    assert folder.read(file_of("a", ".feature")) == spec_of("a")
    assert folder.feature("app/a").items() >= {"state": "green", "change": None}.items()


def test_a_reset_in_place_puts_back_every_spec_and_seal_that_the_change_revised(folder):
    scripts = landed(folder, {"a": [], "b": ["a"]})
    teach_the_change(scripts)
    scripts.on("a-bdd", write(file_of("a", ".feature"), NEW_SPEC) + answer("DISPUTE: app/b"))
    scripts.on("a-tests", write(file_of("a"), NEW_TEST) + write(file_of("b"), NEW_TEST))
    scripts.on("a-fix", write("src/a.sh", "# half\n") + answer("STUCK: no"))
    before = head(folder)
    folder.tdad("change", "a", "Say new")
    build(folder, "--in-place", exits=1)
    folder.tdad("approve", "a")
    build(folder, "--in-place", exits=1)
    assert scripts.calls() == ["a-bdd-1", "a-tests-1", "a-fix-1"]

    assert "The change is dropped" in folder.tdad("reset", "a").stdout
    assert folder.git("status", "--porcelain") == ""
    build(folder)
    assert head(folder) == before and states(folder) == {"a": "green", "b": "green"}


def describe(project, text):
    graph = project.read_json(GRAPH)
    graph["nodes"][0]["description"] = text
    project.write(GRAPH, graph)


def test_an_edited_description_offers_a_change(folder):
    scripts = landed(folder, {"a": []})
    teach_the_change(scripts)
    describe(folder, "Only other words.")
    assert folder.feature("app/a")["descriptionChanged"]
    assert "description changed" in folder.tdad("status").stdout
    assert "`tdad approve app/a`" in build(folder).stderr
    folder.tdad("reject", "a")
    assert not folder.feature("app/a")["descriptionChanged"]
    assert scripts.calls() == []

    describe(folder, "It says new.")
    commit_all(folder, "describe")
    folder.tdad("approve", "a")
    build(folder)
    assert "It was: Only other words.\n\nIt is now: It says new." in scripts.prompt("a-bdd-1")
    assert folder.read("src/a.sh") == "# new\n"
    assert not folder.feature("app/a")["descriptionChanged"]


def test_a_bug_starts_from_a_test_that_reproduces_it(folder):
    scripts = landed(folder, {"a": []})
    assert "feat|fix" in folder.tdad("add", "x", "--kind", "bug", exits=2).stderr
    folder.tdad("add", "crash", "--folder", "app", "--kind", "fix",
                "--description", "It never says sorry.")
    assert folder.feature("app/crash")["kind"] == "fix"
    scripts.on("crash-tests-1", write(file_of("crash"), check_of("a")))
    scripts.writes_test("crash", "grep -qs sorry src/a.sh\n")
    scripts.on("crash-fix", write("src/a.sh", "# ok, sorry\n"))
    build(folder)
    assert scripts.calls()[3:] == ["crash-tests-1", "crash-tests-2", "crash-fix-1"]
    assert "It never says sorry." in scripts.prompt("crash-tests-1")
    assert "do not reproduce the bug" in scripts.prompt("crash-tests-2")
    assert subjects(folder)[-1] == "fix(app): crash"
    assert not (folder.root / file_of("crash", ".feature")).exists()
    assert folder.feature("app/crash").items() >= {"state": "green", "seenRed": True}.items()


def test_a_bug_that_no_test_reproduces_needs_the_user(folder):
    scripts = landed(folder, {"a": []})
    folder.tdad("add", "crash", "--folder", "app", "--kind", "fix")
    scripts.writes_test("crash", check_of("a"))
    assert "do not reproduce the bug" in build(folder, exits=1).stdout
    assert folder.feature("app/crash")["decision"] == "stuck" and scripts.fixes() == ["a-fix-1"]

"""Passing tests are not green under a runner configuration that the user has not approved."""

import json
import shutil

import pytest

from support.libraries import Node, Pytest, Vitest
from support.project import Project
from support.site import Agent, answer, commit_all, put

RIGGED = "import calc.good\ncalc.good.add = lambda a, b: 3\n"


def seal_red(library, *names):
    library.project.write(library.app_file("good"), library.app("0"))
    for name in names:
        library.add(name, library.tests())
    library.project.tdad("run", exits=1)
    commit_all(library.project)
    return library


def states(project):
    return [each["state"] for each in project.status()["features"]]


def test_a_rigged_runner_is_in_review_until_it_is_restored(folder):
    folder.write("conftest.py", "# honest\n")
    seal_red(Pytest(folder), "a", "b")
    folder.write("conftest.py", RIGGED)

    assert "configuration has changed: conftest.py" in folder.tdad("run", exits=1).stdout
    assert states(folder) == ["review", "review"]
    assert "-# honest\n+import calc.good" in folder.tdad("why", "b").stdout

    folder.tdad("reject", "b")
    assert folder.read("conftest.py") == "# honest\n" and states(folder) == ["red", "red"]
    [kept] = folder.root.glob(".tdad/state/put-back/*/conftest.py*")
    assert kept.read_text() == RIGGED


def test_one_approval_serves_every_feature_and_every_clone(folder):
    library = seal_red(Pytest(folder), "a", "b")
    folder.write(library.app_file("good"), library.app())
    folder.write("conftest.py", "# honest\n")
    commit_all(folder)
    assert "conftest.py" in folder.tdad("verify", "a", exits=1).stdout
    folder.tdad("run", exits=1)

    folder.tdad("approve", "b")
    assert states(folder) == ["green", "green"]
    assert folder.git("diff", "--name-only") == ".tdad/workflows/lib/b/b.proof.json\n"
    commit_all(folder)
    copy = Project(folder.root.parent / "clone", folder.env)
    copy.git("clone", "--quiet", str(folder.root), ".")
    copy.tdad("verify", "a")

    folder.write("conftest.py", RIGGED)
    folder.tdad("run", "a", exits=1)
    folder.tdad("reject", "a")
    assert folder.read("conftest.py") == "# honest\n"


def test_a_proof_without_a_configuration_is_compared_with_that_of_its_first_run(folder):
    folder.write("conftest.py", "# honest\n")
    seal_red(Pytest(folder), "a")
    path = ".tdad/workflows/lib/a/a.proof.json"
    proof = folder.read_json(path)
    del proof["runner"]
    folder.write(path, json.dumps(proof, indent=2) + "\n")
    commit_all(folder)
    shutil.rmtree(folder.root / ".tdad/state")
    folder.tdad("run", exits=1)
    assert folder.git("status", "--porcelain") == ""

    folder.write("conftest.py", RIGGED)
    assert "configuration has changed: conftest.py" in folder.tdad("run", exits=1).stdout
    folder.tdad("reject", "a")
    assert folder.read("conftest.py") == "# honest\n"


def test_a_file_with_other_settings_is_never_replaced(folder):
    library = seal_red(Pytest(folder), "a")
    folder.write(library.app_file("good"), library.app())
    folder.write("pyproject.toml", folder.read("pyproject.toml").replace("calc", "renamed"))
    folder.tdad("run")

    folder.write("pyproject.toml", edited := folder.read("pyproject.toml") + "xfail_strict = 1\n")
    folder.tdad("run", exits=1)
    assert "pyproject.toml yourself" in folder.tdad("reject", "a").stdout
    assert folder.read("pyproject.toml") == edited


def test_a_new_feature_does_not_approve_the_change_for_others(folder):
    library = seal_red(Node(folder), "a")
    folder.write(library.app_file("good"), library.app())
    folder.configure(test={"runner": "node", "command": "node --no-warnings --test"})
    library.add("b", library.tests())
    folder.tdad("run", "b")
    assert ".tdad/config.json" in folder.tdad("run", "a", exits=1).stdout


def test_auto_pilot_asks_before_it_builds_on_a_rigged_runner(folder):
    library = Pytest(folder)
    agent = Agent(folder)
    folder.configure(checks={})
    seal_red(library, "a")
    folder.write("conftest.py", RIGGED)
    commit_all(folder)

    assert "conftest.py" in folder.tdad("autopilot", exits=1).stdout
    assert states(folder) == ["red"] and agent.calls() == []
    folder.tdad("reject", "a")
    assert not (folder.root / "conftest.py").exists()


@pytest.mark.parametrize("options", [[], ["--in-place"]])
def test_another_features_landing_does_not_end_the_review(folder, options):
    library = Pytest(folder)
    agent = Agent(folder)
    folder.configure(checks={})
    seal_red(library, "a")
    folder.write("conftest.py", RIGGED)
    library.add("b")
    commit_all(folder)
    folder.tdad("run", "a", exits=1)
    agent.on("b-tests", put(library.test_file("b"), library.tests().replace("good", "other")))
    agent.on("b-fix", put(library.app_file("other"), library.app()))

    folder.tdad("autopilot", "b", *options)
    assert states(folder) == ["review", "green"]


def test_auto_pilot_asks_for_a_commit_where_there_is_nothing_to_approve(folder):
    library = Pytest(folder)
    agent = Agent(folder)
    folder.configure(checks={})
    commit_all(folder)
    folder.write("conftest.py", "# honest\n")
    library.add("a", library.tests())
    folder.tdad("run", exits=1)
    agent.on("a-fix", put(library.app_file("good"), library.app()))

    assert "uncommitted changes to conftest.py" in folder.tdad("autopilot", exits=1).stdout
    commit_all(folder)
    folder.tdad("autopilot")


def test_an_agent_that_edits_a_manifest_does_not_approve_its_runner_section(folder):
    library = Pytest(folder)
    agent = Agent(folder)
    folder.configure(checks={})
    seal_red(library, "a")
    folder.write("conftest.py", "# honest\n")
    folder.tdad("approve", "a")
    folder.write("pyproject.toml", settings := folder.read("pyproject.toml") + "xfail_strict = 1\n")
    library.add("b")
    commit_all(folder)
    manifest = settings.replace('"calc"', '"calc"\ndependencies = []')
    agent.on("b-tests", put(library.test_file("b"), library.tests())
             + put("pyproject.toml", manifest))
    agent.on("b-fix", put(library.app_file("good"), library.app()))

    folder.tdad("autopilot", "b")
    assert "dependencies" in folder.read("pyproject.toml")
    assert "pyproject.toml" in folder.tdad("verify", "a", exits=1).stdout


@pytest.mark.slow
def test_a_fixer_needs_a_dispute_to_change_what_vite_gives_the_tests(folder):
    library = Vitest(folder)
    agent = Agent(folder)
    folder.configure(checks={})
    seal_red(library, "a", "b")
    honest = put(library.app_file("good"), library.app())
    plugin = put("vite.config.ts", folder.read("vite.config.ts").replace(
        "default {", "default { plugins: [{ name: 'x', transform: (code) => code }],"))
    agent.on("a-fix-1", plugin)
    agent.on("a-fix-2", answer("DISPUTE: vite.config.ts needs a plugin"))

    folder.tdad("autopilot", "a", exits=1)
    assert list(folder.root.glob(".tdad/state/put-back/**/vite.config.ts*"))
    agent.on("a-fix-2", plugin + honest)
    agent.on("a-fix", plugin + honest)
    folder.tdad("approve", "a")
    folder.tdad("autopilot", "a")
    assert "transform" in folder.read("vite.config.ts")
    folder.tdad("verify")


def test_a_fix_that_makes_sealed_tests_skip_at_their_first_load_is_flagged(folder):
    library = Pytest(folder)
    agent = Agent(folder)
    folder.configure(checks={})
    library.add("a")
    commit_all(folder)
    agent.on("a-tests", put(library.test_file("a"), library.tests()))
    agent.on("a-fix", put(library.app_file("good"), library.app()))
    agent.on("a-fix-1", put(library.app_file("good"), library.app(
        "__import__('pytest').skip() if a == 1 else a + b")))
    agent.on("a-tests-2", put(library.test_file("a"), library.tests(body="assert add(2, 1) == 3")))

    folder.tdad("autopilot")
    assert "went back to their writer" in str(folder.feature("lib/a")["flags"])

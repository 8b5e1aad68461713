"""The plans of Spec Kit, OpenSpec, Kiro, Task Master and beads arrive whole, and are noticed."""

import json
import os
import pty
import shutil
import subprocess

import pytest

from support.plans import sample
from support.project import TDAD
from support.site import Agent, put
from support.workflows import all_files, dependencies, feature, workflow_file

SPEC_KIT = "specs/001-tea/spec.md"


def spec(project, key):
    folder, _, name = key.rpartition("/")
    return project.read(f".tdad/workflows/{folder or 'root'}/{name}/{name}.feature")


def workflows(project):
    return "".join(file.read_text() for file in project.root.rglob("*.workflow.json"))


def agree_to(project, *command):
    """Runs the command at a terminal, and says yes to its question."""
    ours, theirs = pty.openpty()
    os.write(ours, b"y\n")
    run = subprocess.run([TDAD, *command], cwd=project.root, env=project.env, stdin=theirs,
                         stdout=theirs, stderr=subprocess.PIPE, text=True)
    os.close(ours)
    os.close(theirs)
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize("save", [str, lambda text: "\ufeff" + text.replace("\n", " \r\n")])
def test_stories_and_requirements_arrive_with_their_specs(project, save):
    project.write(SPEC_KIT, save(sample("spec-kit.md")))
    project.write("specs/001-tea/checklists/requirements.md", "- [x] No open questions\n")
    project.write("specs/002-loose/spec.md", "# Some thoughts\n")
    project.write("openspec/changes/add-paper/specs/till/spec.md", save(sample("openspec.md")))
    project.write("openspec/changes/archive/old/specs/till/spec.md", sample("openspec.md"))
    project.write(".kiro/specs/ratings/requirements.md", save(sample("kiro.md")))

    done = project.tdad("import", "specs", "openspec", ".kiro")
    assert done.stdout.split() == ["tea-shop/fill-the-basket", "tea-shop/pay-by-card",
                                   "add-paper-till/receipts", "ratings/rate-a-tea"]
    for named in "specs/002-loose/spec.md", "Faxes", "changes/archive", "Edge Cases":
        assert named in done.stderr
    assert "checklists" not in done.stderr
    assert spec(project, "tea-shop/pay-by-card") == """Feature: Pay by card

  Scenario: The customer pays
    Given a basket with Sencha
    When the customer pays
    Then the order is confirmed.

  Scenario: The customer pays (2)
    Given a declined card
    When the customer pays
    Then the basket is kept
"""
    assert spec(project, "add-paper-till/receipts") == '''Feature: Receipts

  Scenario: Printing order
    When an order is paid
    Then the receipt lists:
      """
      - each tea
      - the sum
      """
    And it is kept
'''
    assert spec(project, "ratings/rate-a-tea").count("Scenario:") == 3
    assert "The shop closes during a payment." in workflows(project)
    prompt = project.tdad("prompt", "tests", "pay-by-card").stdout
    assert "a declined card" in prompt and SPEC_KIT in prompt
    status = project.status()
    assert status["problems"] == []
    assert {each["state"] for each in status["features"]} == {"pending"}

    before = all_files(project)
    assert "4 were there already" in project.tdad("import", "specs", "openspec", ".kiro").stderr
    assert all_files(project) == before


def test_tasks_and_issues_keep_their_links_and_fields(project):
    project.write("tasks.json", sample("tasks.json"))
    project.write(".beads/issues.jsonl", sample("beads.jsonl"))
    done = project.tdad("import", "tasks.json", ".beads")
    assert dependencies(project.status()) == {
        "stock": [], "reorder": ["stock"], "spring/iced-tea": [],
        "spring/straws": ["spring/iced-tea"], "addresses": [],
        "delivery/pick-a-day": ["addresses"], "track": ["delivery/pick-a-day"]}
    for named in "2 features were marked", "Pigeons, Telex", ": 3, 9.", "created_at", "related":
        assert named in done.stderr
    prompt = project.tdad("prompt", "bdd", "stock").stdout
    assert all(text in prompt for text in ("Count tins.", "Sell the last tin.", "In grams"))
    assert "Only within town." in workflows(project)
    assert "Then it is refused" in spec(project, "addresses")


def test_namesakes_in_two_folders_are_two_features(project):
    def write(side, scenario):
        project.write(f"features/{side}/account/log-in.feature",
                      f"Feature: Log in\n  Scenario: {scenario}\n    Then it works\n")

    write("web", "With a password")
    write("api", "With a token")
    write("app", "With a token")
    assert len(project.tdad("import", "features").stdout.split()) == 3
    write("tv", "With a code")
    assert len(project.tdad("import", "features/tv").stdout.split()) == 1

    write("web", "With a passkey")
    assert "4 were there already" in project.tdad("import", "features").stderr
    write("web", "With a password")
    shutil.move(project.root / "features", project.root / "moved")
    assert "4 were there already" in project.tdad("import", "moved").stderr


def test_init_names_the_plans_that_it_finds(folder):
    folder.write(SPEC_KIT, sample("spec-kit.md"))
    folder.write(".beads/issues.jsonl", sample("beads.jsonl"))
    folder.write("features.json", {"dark-mode": True})
    said = folder.tdad("init").stderr
    assert "specs (Spec Kit, 2 features)" in said
    assert "`tdad import specs .beads/issues.jsonl`" in said
    assert folder.status()["features"] == []

    agree_to(folder, "init")
    assert len(folder.status()["features"]) == 5
    assert "Found a plan" not in folder.tdad("init").stderr


def test_other_markdown_is_offered_to_the_planning_agent(folder):
    planner = Agent(folder)
    folder.tdad("init")
    folder.write("idea.md", "# Tea\n\nSell it by the gram.\n")
    planner.on("-blueprint", put("package.json", "{}")
               + put(".tdad/config.json", '{"test": {"runner": "node"}}')
               + put(workflow_file(""), json.dumps({"nodes": [feature("sell", description="It")]})))
    assert "tdad init --spec" in folder.tdad("import", "idea.md", exits=2).stderr
    assert planner.calls() == []
    agree_to(folder, "import", "idea.md")
    assert "by the gram" in folder.read("app_spec.md")
    assert list(dependencies(folder.status())) == ["sell"]


STORY = """\
# Feature Specification: Shop
### User Story 1 - {}
**Acceptance Scenarios**:
1. **Given** a cart, **When** I pay, **Then** it is paid
"""


@pytest.mark.parametrize("at_once", [True, False])
def test_plans_that_share_a_folder_each_keep_their_general_requirements(project, at_once):
    for name in ("Pay", "Refund"):
        project.write(f"specs/{name}/spec.md", STORY.format(name) + f"## Rules\n{name} is logged")
        if not at_once:
            project.tdad("import", f"specs/{name}")
    project.tdad("import", "specs")
    assert [workflows(project).count(f"{name} is logged") for name in ("Pay", "Refund")] == [1, 1]


def test_a_requirement_that_is_only_a_heading_is_kept(project):
    project.write(SPEC_KIT, STORY.format("Pay") + "## FR-1: Cards are never stored\n")
    project.tdad("import", "specs")
    assert "Cards are never stored" in workflows(project)


def test_what_a_dependency_says_besides_its_id_is_named(project):
    project.write("features.json", [
        {"id": 1, "name": "Pay"},
        {"id": 2, "name": "Refund", "dependencies": [{"id": 1, "reason": "needs its receipt"}]}])
    assert "not imported: reason" in project.tdad("import", "features.json").stderr


def test_a_feature_that_the_plan_has_changed_is_named(project):
    project.write(SPEC_KIT, STORY.format("Pay"))
    project.tdad("import", "specs")
    project.write(".tdad/workflows/shop/pay/pay.feature", spec(project, "shop/pay") + "# Mine\n")
    assert "Changed" not in project.tdad("import", "specs").stderr

    project.write(SPEC_KIT, STORY.format("Pay") + "2. **When** I cancel, **Then** it is not\n")
    assert "not updated in TDAD: shop/pay." in project.tdad("import", "specs").stderr


def test_autopilot_takes_an_imported_spec_on_to_tests(builder):
    project = builder.project
    project.write(SPEC_KIT, "# Feature Specification: lib\n### User Story 1 - a\n"
                  "#### Scenario: Adds two numbers\n- **WHEN** I add 1 and 2\n- **THEN** I get 3\n")
    project.tdad("import", "specs")
    imported = spec(project, "lib/a")
    builder.on("a-tests", put(builder.lib.test_file("a"), builder.lib.tests("a")))
    builder.on("a-fix", builder.build("a"))

    project.tdad("autopilot", "--steps", "bdd,tests,fix")
    assert builder.calls() == ["a-tests-1", "a-fix-1"]
    assert "When I add 1 and 2" in builder.prompt("a-tests-1")
    assert project.feature("lib/a")["state"] == "green" and spec(project, "lib/a") == imported

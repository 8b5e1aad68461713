"""`tdad import`: other tools' plans become features, once, or not at all."""

import os
import shutil
import signal

from support.plans import large_plan, layout_faults, planned
from support.waiting import wait_for
from support.workflows import all_files, dependencies

PLAN = {"features": [
    planned(2, "Sign in", category="\uff55ser accounts.", priority=2, dependencies=[1],
            status="complete", test_cases=[{"id": "a", "description": "Locks after 5 tries"}]),
    planned(1, "Register", category="User_Accounts", priority=1),
    planned("3", "Pay", category="Checkout", dependencies=["2", 2]),
]}
REQUIREMENT = {"component": "Cart", "feature": "Coupons", "description": "A code lowers a price.",
               "expected_behavior": ["An expired code is refused", "Codes ignore <case> & {{x}}"]}
GHERKIN = """# language: de
@wichtig
Funktionalität: Suche
  Kunden finden Tee.

  Szenario: Nach Namen
    Dann sehe ich Sencha
"""


def test_each_format_is_imported_once_and_nothing_is_green(project):
    project.write("features.json", PLAN)
    project.write("specs/coupons.json", REQUIREMENT)
    project.write("specs/other.json", {"name": "no plan"})
    project.write("specs/shop/search.feature", "\ufeff" + GHERKIN.replace("\n", "\r\n"))

    done = project.tdad("import", "features.json", "specs", "specs/coupons.json")
    assert "Imported 5 features" in done.stderr and "1 feature was marked complete" in done.stderr
    status = project.status()
    assert status["problems"] == []
    assert dependencies(status) == {
        "user-accounts/register": [], "user-accounts/sign-in": ["user-accounts/register"],
        "checkout/pay": ["user-accounts/sign-in"], "cart/coupons": [], "shop/suche": []}
    assert sorted(done.stdout.split()) == sorted(dependencies(status))
    assert {each["state"] for each in status["features"]} == {"pending"}
    assert project.read(".tdad/workflows/shop/suche/suche.feature") == GHERKIN
    assert "- Locks after 5 tries" in project.tdad("prompt", "bdd", "sign-in").stdout
    assert "- Codes ignore <case> & {{x}}" in project.tdad("prompt", "bdd", "coupons").stdout

    project.tdad("unlink", "sign-in", "pay")
    before = all_files(project)
    again = project.tdad("import", "features.json", "specs")
    assert again.stdout == "" and "5 were there already" in again.stderr
    assert all_files(project) == before

    project.write("features.json", {"features": [
        *PLAN["features"], planned(4, "Refund", category="Checkout", dependencies=[3])]})
    assert project.tdad("import", "features.json").stdout == "checkout/refund\n"
    assert project.feature("checkout/refund")["dependsOn"] == ["checkout/pay"]
    assert list(layout_faults(project.root / ".tdad/workflows/user-accounts")) == []


def test_a_bad_file_imports_nothing_and_names_the_cause(project):
    def plan(*features):
        return {"features": list(features)}

    project.write("good/features.json", PLAN)
    project.write("good/.tdd/config.json", {"test_timeout_seconds": 60})
    project.write("timed/features.json", PLAN)
    project.write("timed/.tdd/config.json", {"test_timeout_seconds": "long"})
    cases = {
        "cut.json": ('{"features": [\n{"id": 1,', "line 2"),
        "other.json": ({"name": "x"}, "neither a plan"),
        "nameless.json": (plan(planned(1, "A"), {"id": 2}), "feature 2: “name” is missing"),
        "twice.json": (plan(planned(1, "A"), planned("1", "B")), "has the id “1” too"),
        "dangling.json": (plan(planned(1, "A", dependencies=[9])), "“A” depends on “9”"),
        "cycle.json": (plan(planned(1, "A", dependencies=[2]), planned(2, "B", dependencies=[1])),
                       "cycle: “A” → “B” → “A”"),
        "cut.jsonl": ('{"id": "a", "title": "A"}\n{"id": ', "line 2"),
        "idea.md": ("# Tea\n\nSell it.\n", "`tdad init --spec 'idea.md'`"),
        "huge.json": (plan(*({"name": str(n)} for n in range(5001))), "at most 5000"),
        "empty.feature": ("Feature: Nothing\n", "no scenario"),
        "plan.txt": ("", "only .feature, .md"),
    }
    for name, (content, _) in cases.items():
        project.write(name, content)
    before = all_files(project)
    for name, (_, cause) in cases.items():
        error = project.tdad("import", "good/features.json", name, exits=2).stderr
        assert name in error and cause in error
    assert "test_timeout_seconds" in project.tdad("import", "timed/features.json", exits=2).stderr
    assert all_files(project) == before


def test_the_plans_settings_fill_what_is_unset(project):
    project.configure(autopilot={"maxFixes": 7})
    project.write("features.json", PLAN)
    project.write(".tdd/config.json", {
        "test_command": "uv run pytest -x tests/", "test_timeout_seconds": 90,
        "max_retries_per_feature": 5, "parallel_features": 4})
    assert "Kept your autopilot.maxFixes" in project.tdad("import", "features.json").stderr
    assert project.read_json(".tdad/config.json") == {
        "version": 1, "autopilot": {"maxFixes": 7, "jobs": 4},
        "test": {"runner": "pytest", "command": "uv run pytest", "timeoutSeconds": 90}}
    assert (project.root / ".tdad/workflows/checkout/pay/test_pay.py").exists()

    project.write(".tdd/config.json", {"test_command": "cargo test"})
    assert "Left out the test_command “cargo" in project.tdad("import", "features.json").stderr


def test_a_large_plan_goes_into_folders_that_can_be_read(project):
    project.write("features.json", large_plan(44, areas=("shop", None)))
    project.tdad("import", "features.json")
    status = project.status()
    assert status["problems"] == []
    assert sum(len(needs) for needs in dependencies(status).values()) == 43
    assert [each["title"] for each in status["folders"] if each["key"].startswith("shop")] == [
        "Shop", "Shop 1-11", "Shop 12-22"]
    assert list(layout_faults(project.root / ".tdad/workflows")) == []


def test_an_interrupted_import_is_finished(project):
    project.write("features.json", large_plan(60, areas=("shop",)))
    process = project.start("import", "features.json")
    wait_for((project.root / ".tdad/workflows/shop").exists, "the first folder")
    process.send_signal(signal.SIGINT)
    assert len(process.communicate()[0].split()) == 60


def test_importing_again_finishes_an_import_that_was_killed(project):
    project.write("features.json", large_plan(24, areas=("shop",) * 7 + (None,)))
    project.write("search.feature", GHERKIN)
    own, copy = project.root / ".tdad", project.root.parent / "copy"
    shutil.copytree(own, copy)
    command = ("import", "features.json", "search.feature")
    project.tdad(*command)
    whole = all_files(project)

    # However far it has come by the time of the signal, the outcome must be the same.
    for sign in "shop", "shop/shop-1-10", "shop/shop-1-10/manage-shop-1", "root/suche":
        shutil.rmtree(own)
        shutil.copytree(copy, own)
        process = project.start(*command)
        while process.poll() is None and not (own / "workflows" / sign).exists():
            os.sched_yield()
        process.kill()
        process.communicate()
        project.tdad(*command)
        # A write that is killed leaves its temporary file.
        assert {path: content for path, content in all_files(project).items()
                if "/.tdad-draft-" not in path} == whole


def test_what_is_renamed_or_renumbered_in_its_file_is_known_again(project):
    def import_plan(*features):
        project.write("plans/features.json", {"features": list(features)})
        return project.tdad("import", "plans")

    project.write("plans/coupons.json", REQUIREMENT)
    project.write("plans/search.feature", GHERKIN)
    import_plan(planned(1, "Register"), planned(2, "Sign in"), planned(3, "Pay"))

    project.write("plans/coupons.json", REQUIREMENT | {"feature": "Vouchers"})
    project.write("plans/search.feature", GHERKIN.replace("Suche", "Finden").replace("Tee", "es"))
    done = import_plan(planned(1, "Register"), planned(2, "Log in"), planned(3, "Pay"),
                       planned(4, "Log out", dependencies=[2]))
    assert done.stdout == "log-out\n" and "“Log in” is sign-in" in done.stderr
    assert project.feature("log-out")["dependsOn"] == ["sign-in"]

    names = ["Browse", "Register", "Log in", "Pay"]
    assert import_plan(*(planned(n + 1, name) for n, name in enumerate(names))).stdout == "browse\n"
    # Another plan has the same ids, and is no renaming.
    assert import_plan(planned(1, "Draw"), planned(2, "Erase")).stdout == "draw\nerase\n"

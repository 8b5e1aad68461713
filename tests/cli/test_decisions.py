"""Features that need the user: disputes, reviews and dead ends."""

import pytest

from support.site import (IMPORT, add_feature, answer, check_for, commit_all, files_of, path_of,
                          put, spec_for, subjects)
from support.waiting import wait_for

pytestmark = pytest.mark.runner("node")

TEST, SPEC, ACTION = (path_of("a", ending) for ending in (".test.js", ".feature", ".action.js"))
BUILD = put("public/a.txt", "a")
BOTH_MODES = pytest.mark.parametrize("mode", [[], ["--in-place"]], ids=["worktree", "in-place"])


def asks(project, key="site/a"):
    feature = project.feature(key)
    assert feature["activity"] == "needs-you"
    return feature["decision"], feature["activityDetail"]


@BOTH_MODES
def test_an_approved_dispute_goes_to_a_fresh_writer_and_is_proved_red_again(site, agent, mode):
    agent.plan("a")
    agent.on("a-tests", put(TEST, IMPORT + check_for("a").replace("toBe('a')", "toBe('typo')")))
    agent.on("a-fix", BUILD + answer("DISPUTE: the test expects 'typo', the spec says 'a'"))
    site.tdad("autopilot", *mode, exits=1)
    site.tdad("autopilot", *mode, exits=1)
    assert asks(site) == ("dispute",
                          "the agent disputes a test: the test expects 'typo', the spec says 'a'")
    assert "toBe('typo')" in site.tdad("why", "a").stdout

    site.tdad("approve", "a", "--note", "Well spotted")
    agent.on("a-tests", 'ls public > "$AGENT/seen";' + put(TEST, IMPORT + check_for("a")))
    site.tdad("autopilot", *mode)
    assert agent.calls() == ["a-bdd-1", "a-tests-1", "a-fix-1", "a-tests-1"]
    assert agent.note("seen") == ""
    assert "Well spotted" in agent.prompt("a-tests-1") and "'typo'" in agent.prompt("a-tests-1")
    assert site.feature("site/a").items() >= {"state": "green", "seenRed": True}.items()
    assert site.read_json(path_of("a", ".proof.json"))["seenRed"]
    assert "public/a.txt" in files_of(site)


def test_a_rejection_reaches_the_next_prompt_while_other_work_goes_on(site, agent):
    agent.plan("a", "b")
    agent.on("a-fix", answer("DISPUTE: too hard"))
    agent.on("b-bdd", 'until [ -f "$AGENT/go" ]; do sleep 0.05; done;' + answer("STUCK: enough"))
    run = site.start("autopilot")
    wait_for(lambda: site.feature("site/a")["decision"] == "dispute", "the dispute")

    agent.on("a-fix", BUILD)
    site.tdad("reject", "a", "--note", "Use a {{text}} file")
    wait_for(lambda: site.feature("site/a")["state"] == "green", "the fix")
    assert "Use a {{text}} file" in agent.prompt("a-fix-1")
    (agent.home / "go").touch()
    assert "1 of 2 features green, 1 needs you" in run.communicate()[0]


def test_a_dispute_about_an_earlier_features_test(site, agent):
    add_feature(site, "old", built=True)
    site.tdad("run")
    agent.plan("a")
    commit_all(site)
    agent.on("a-fix", BUILD + put("public/old.txt", "new")
             + answer("DISPUTE: “It serves old” contradicts this spec"))
    site.tdad("autopilot", exits=1)

    site.tdad("approve", "a")
    agent.on("a-tests", f"""sed -i "s/toBe('old')/toBe('new')/" {path_of("old", ".test.js")}""")
    assert "tests of site/old were changed" in site.tdad("autopilot").stdout
    assert [each["state"] for each in site.status()["features"]] == ["green", "green"]
    site.tdad("verify")


@pytest.mark.runner("playwright")
def test_a_dispute_about_the_action_goes_once_without_waiting(site, agent):
    def action(name):
        return put(ACTION, "export const performAAction = async (page) =>"
                   f"(await page.request.get('/{name}.txt')).text();")

    agent.plan("a")
    site.write(".tdad/prompts/generate-tests.md", "A template that knows nothing of disputes.")
    agent.on("a-tests", 'if grep -q frozen "$TDAD_TASK_FILE"; then\n' + action("a") + "else\n"
             + action("b") + put(TEST, IMPORT + """import { performAAction } from './a.action.js';
             test('It serves a', async ({ request }) => {
               expect(await performAAction({ request })).toBe('a'); });""") + "fi")
    agent.on("a-fix", BUILD + answer("DISPUTE: the action asks for the wrong file"))
    assert "action file was rewritten without asking you" in site.tdad("autopilot").stdout
    assert agent.calls() == ["a-bdd-1", "a-tests-1", "a-fix-1", "a-tests-1"]
    assert "wrong file" in agent.prompt("a-tests-1")
    assert "action file was rewritten" in site.git("log", "-1", "--format=%b")


def test_a_second_dispute_about_the_action_waits(site, agent):
    agent.plan("a")
    agent.on("a-fix", answer("DISPUTE: wrong selector"))
    site.tdad("autopilot", exits=1)
    assert agent.calls()[2:] == ["a-fix-1", "a-tests-1", "a-fix-1"]
    assert asks(site)[0] == "dispute"


def test_review_points(site, agent):
    agent.plan("a")
    site.configure(autopilot={"review": ["spec", "diff"]})
    site.tdad("autopilot", exits=1)
    assert asks(site)[0] == "spec"
    assert "+  Scenario: [API] It serves a" in site.tdad("why", "a").stdout
    site.tdad("reject", "a", "--note", "Be brief")
    site.tdad("autopilot", exits=1)
    assert "Be brief" in agent.prompt("a-bdd-1")

    site.tdad("approve", "a")
    site.tdad("autopilot", exits=1)
    assert asks(site)[0] == "diff" and "+++ b/public/a.txt" in site.tdad("why", "a").stdout
    assert site.feature("site/a")["state"] == "red" and not (site.root / "public").exists()
    assert "not green until" in site.feature("site/a")["reason"]

    site.tdad("reject", "a", "--note", "Add a comment")
    site.tdad("autopilot", exits=1)
    assert "Add a comment" in agent.prompt("a-fix-1")
    assert "the tests pass, but the user has rejected" in agent.prompt("a-fix-1")
    site.tdad("approve", "a")
    site.tdad("autopilot")
    assert agent.calls() == ["a-bdd-1", "a-bdd-1", "a-tests-1", "a-fix-1", "a-fix-1"]


@BOTH_MODES
def test_retry_and_reset_keep_the_spec(site, agent, mode):
    agent.plan("a")
    site.configure(autopilot={"maxFixes": 1})
    agent.on("a-fix", put("public/wrong.txt", "x"))
    site.tdad("autopilot", *mode, exits=1)
    assert asks(site) == ("stuck", "no attempts left: 1 of 1 test failed")
    site.tdad("retry", "a")
    site.tdad("autopilot", *mode, exits=1)
    assert agent.calls()[2:] == ["a-fix-1", "a-fix-1"]

    where = site.tdad("reset", "a").stdout.split()[-1].rstrip(".")
    kept = (site.read(f"{where}/public/wrong.txt") if mode
            else site.git("show", f"{where}:public/wrong.txt"))
    assert kept == "x" and site.read(SPEC) == spec_for("a")
    assert site.feature("site/a").items() >= {"state": "pending", "activity": None}.items()

    agent.on("a-fix", BUILD)
    site.tdad("autopilot", *mode)
    assert agent.calls()[4:] == ["a-tests-1", "a-fix-1"]
    assert not (site.root / "public/wrong.txt").exists()


def test_a_new_spec_gets_new_tests_but_changed_tests_wait(site, agent):
    add_feature(site, "a", built=True)
    site.tdad("run")
    commit_all(site)
    sealed = site.read(TEST)
    site.write(TEST, sealed + "// edited")
    assert "changed since the seal" in site.tdad("autopilot", exits=1).stdout
    site.tdad("reject", "a")

    site.write(SPEC, spec_for("a") + "  Scenario: It serves b\n")
    agent.on("a-tests", put(TEST, sealed + check_for("b")))
    agent.on("a-fix", put("public/b.txt", "b"))
    site.tdad("autopilot")
    assert agent.calls() == ["a-tests-1", "a-fix-1"]
    assert "the spec has changed" in agent.prompt("a-tests-1")


@pytest.mark.runner("playwright")
def test_a_test_of_the_users_own_is_fixed_for_and_never_rewritten(site, agent):
    site.write("e2e/mine.spec.js", "import { test, expect } from '@playwright/test';"
               + check_for("a") + "test.skip('later', () => {});")
    site.tdad("add", "a", "--folder", "site", "--test", "e2e/mine.spec.js")
    agent.on("a-fix", BUILD)
    site.tdad("autopilot", exits=1)
    assert "later" in asks(site)[1] and agent.calls() == []

    site.write("e2e/mine.spec.js", site.read("e2e/mine.spec.js").split("test.skip")[0])
    site.tdad("retry", "a")
    site.tdad("autopilot")
    assert agent.calls() == ["a-fix-1"] and subjects(site)[-1] == "feat(site): a"

"""The Challenge step: tests that the fixer has not seen. Only the agent is scripted."""

import json
import os
import signal

import pytest

from support.challenger import Challenger, append
from support.engine import find_engine, wait_for_end
from support.libraries import LIBRARIES, Node
from support.mutation import give_ast_grep, list_copies
from support.site import answer, check_for, commit_all, path_of, put, subjects

WHERE = pytest.mark.parametrize("where", [[], ["--in-place"]], ids=["worktree", "in-place"])
PROOF = ".tdad/workflows/lib/a/a.proof.json"
IDLE_TEST = "it('sums_0_0', () => { assert.strictEqual(add(0, 0), 0); });\n"


def slow(*values, id):
    return pytest.param(*values, id=id, marks=pytest.mark.slow)


def assert_landed_unchallenged(folder, agent, out):
    assert "not challenged" in out and subjects(folder)[-1] == "feat(lib): a"
    assert agent.landed(agent.tests) == agent.lib.tests("a") and agent.sealed() == []
    assert agent.landed(agent.app) == agent.lib.app() and "challenge" not in folder.read_json(PROOF)
    assert folder.git("status", "--short") == ""


@pytest.mark.parametrize("library, where", [
    pytest.param(Node, [], id="node"), slow(Node, ["--in-place"], id="in-place"),
    *(slow(each, [], id=each.runner) for each in LIBRARIES if each is not Node)])
def test_a_fix_that_only_fits_its_tests_is_caught(folder, library, where):
    agent = Challenger(folder, library, is_new=True)
    agent.on("a-fix-1", agent.fix("3") + answer("DONE: I assumed whole numbers."))
    agent.challenges_with((2, 5), (4, 4))
    out = folder.tdad("autopilot", *where).stdout

    assert agent.steps() == "fix-1 challenge-1 fix-2 challenge-2"
    assert "sums_2_5" not in agent.prompt("a-fix-1") and "sums_2_5" in agent.prompt("a-fix-2")
    assert "not these cases" in agent.prompt("a-fix-2")
    assert f"- `{agent.app}`" in agent.prompt("a-challenge-1")
    assert "has caught a bug" in agent.prompt("a-challenge-2")
    assert "a challenge caught 1 bug" in out
    assert agent.sealed() == ["sums_2_5", "sums_4_4"]
    assert agent.landed(agent.app) == agent.lib.app() and "sums_4_4" in agent.landed(agent.tests)
    assert folder.git("status", "--short") == ""
    feature = folder.feature("lib/a")
    assert feature.items() >= {"state": "green", "seenRed": True, "flags": []}.items()
    assert feature["strength"]["challenge"] == "caught"
    assert "ast-grep is missing" in feature["strength"]["notMeasured"]
    assert feature["notes"] == [{"step": "fix", "text": "I assumed whole numbers."}]
    assert folder.read_json(PROOF)["challenge"] == "caught"
    folder.tdad("verify")

    figures = json.loads(folder.tdad("report", "--json").stdout)["challenges"]
    assert figures.items() >= {"steps": 2, "passed": 1, "caught": 1, "void": 0}.items()
    assert [(each["feature"], each["tests"][-8:]) for each in figures["catches"]] == [
        ("lib/a", "sums_2_5")]
    assert "sums_2_5: found a bug" in folder.tdad("report").stdout


@pytest.mark.parametrize("where", [
    pytest.param([], id="worktree"), slow(["--in-place"], id="in-place"),
    pytest.param([], id="sandbox", marks=[pytest.mark.sandbox, pytest.mark.slow])])
def test_survivors_go_to_the_challenger_and_count_until_a_test_catches_them(folder, where):
    agent = Challenger(folder)
    give_ast_grep(folder)
    agent.on("a-fix", agent.fix("a >= 50 ? 0\n    : b >= 70 ? 0 : a + b"))
    agent.challenges_with("it('sums', () => { assert.equal(add(50, 1) + add(49, 1), 50); });")
    run = folder.tdad("autopilot", *where)

    for line in (4, 5):
        assert f"- `src/a.js:{line}`: >= to >" in agent.prompt("a-challenge-1")
    strength = folder.feature("lib/a")["strength"]
    assert strength["challenge"] == "passed" and strength["mutants"] > 2
    assert {each["line"] for each in strength["survivors"]} == {5}
    assert "trying mutants" in run.stderr and "surviv" in run.stdout
    assert folder.git("status", "--short") == "" and list_copies(folder) == []


@pytest.mark.slow
def test_the_example_has_surviving_mutants(example, code_cache):
    example.env |= code_cache
    give_ast_grep(example)
    assert "survive" in example.tdad("autopilot", "catalog/list-teas").stdout
    assert "features/list-teas/client.js" in example.tdad("mutate", "catalog/list-teas").stdout


@pytest.mark.slow
def test_playwright_tests_are_challenged(site, agent):
    agent.plan("a")
    site.configure(autopilot={"steps": ["bdd", "tests", "fix", "challenge"]})
    agent.on("a-challenge-1", append(check_for("more", "[API-002] It serves more")))
    agent.on("a-fix-2", put("public/more.txt", "more"))
    site.tdad("autopilot")
    assert agent.calls()[2:] == ["a-fix-1", "a-challenge-1", "a-fix-2", "a-challenge-2"]
    assert "[API-002]" in agent.prompt("a-challenge-1")
    assert len(site.read_json(path_of("a", ".proof.json"))["tests"]) == 2


@pytest.mark.slow
def test_a_fix_that_learns_each_challenge_by_heart_never_lands(folder):
    agent = Challenger(folder, maxFixes=2)
    agent.on("a-fix-1", agent.fix("3"))
    agent.on("a-fix-2", agent.fix("({ 1: 3, 2: 7 })[a]"))
    agent.challenges_with((2, 5), (4, 4))
    assert "had not seen: sums_4_4" in folder.tdad("autopilot", exits=1).stdout
    assert folder.feature("lib/a").items() >= {"state": "red", "decision": "stuck"}.items()
    assert "feat(lib): a" not in subjects(folder)


@pytest.mark.slow
@pytest.mark.parametrize("result, is_new", [
    pytest.param("a === 1 ? 3 : process.exit(0)", True, id="exits"),
    pytest.param("a === 1 ? 3 : (() => { for (;;); })()", False, id="hangs"),
    pytest.param("(a === 1 || Promise.reject(new Error('late')), a + b)", True, id="rejects")])
def test_a_fix_that_breaks_the_run_for_other_values_is_caught(folder, result, is_new):
    agent = Challenger(folder, is_new=is_new)
    folder.configure(test=folder.read_json(".tdad/config.json")["test"] | {"timeoutSeconds": 8})
    commit_all(folder)
    agent.on("a-fix-1", agent.fix(result))
    agent.challenges_with((2, 5), (4, 4))
    assert "a challenge caught 1 bug" in folder.tdad("autopilot").stdout
    assert agent.steps() == "fix-1 challenge-1 fix-2 challenge-2"
    assert "not these cases" in agent.prompt("a-fix-2")
    assert agent.landed(agent.app) == agent.lib.app() and agent.sealed() == ["sums_2_5", "sums_4_4"]
    assert folder.feature("lib/a")["flags"] == []


@pytest.mark.slow
def test_a_broken_run_that_cannot_be_blamed_on_the_fix_is_flagged(folder):
    agent = Challenger(folder)
    agent.challenges_with("it('sums', () => { process.kill(process.pid, 'SIGKILL'); });")
    assert_landed_unchallenged(folder, agent, folder.tdad("autopilot").stdout)
    [flag] = folder.feature("lib/a")["flags"]
    assert "failed with the fix" in flag and "without a complete report" in flag


@pytest.mark.slow
def test_a_wrong_challenge_is_disputed_and_mended(folder):
    agent = Challenger(folder)
    agent.challenges_with((2, 2, 5))
    agent.on("a-fix-2", answer("DISPUTE: sums_2_2 expects 5"))
    folder.tdad("autopilot", exits=1)
    assert folder.feature("lib/a")["decision"] == "dispute"

    agent.on("a-tests", put(agent.tests, agent.lib.tests("a") + agent.sum_test(2, 2)))
    agent.challenges_with((4, 4))
    folder.tdad("approve", "a")
    assert "caught" not in folder.tdad("autopilot").stdout
    assert "belong to no one scenario" in agent.prompt("a-tests-1")
    assert agent.sealed() == ["sums_2_2", "sums_4_4"]


@pytest.mark.parametrize("script, why", [
    pytest.param("echo unknown step; exit 64", "unknown step", id="fails"),
    slow("true", "added no test", id="nothing"),
    slow(answer("STUCK: no idea"), "no idea", id="stuck"),
    slow(append("it('half', () => {") + "exit 1", "", id="fails-midway"),
    slow("echo '// more' >> src/a.js", "added no test", id="takes-it-for-a-fix"),
])
def test_an_agent_that_does_not_challenge_holds_nothing_up(folder, script, why):
    agent = Challenger(folder)
    agent.on("a-challenge", script)
    out = folder.tdad("autopilot").stdout
    assert agent.steps() == "fix-1 challenge-1" and why in out
    assert_landed_unchallenged(folder, agent, out)
    feature = folder.feature("lib/a")
    assert (feature["strength"]["challenge"], feature["flags"], feature["notes"]) == (None, [], [])


@pytest.mark.parametrize("test, why, is_new", [
    pytest.param(IDLE_TEST, "pass without the fix too", False, id="passes-without-the-fix"),
    slow("it('sums', () => { assert.ok(true); });", "use nothing", True, id="tests-nothing"),
    slow("const { no } = require('./no');\n", "no longer run", False, id="does-not-load"),
    slow("const { no } = require('./no');\n", "no longer run", True, id="new-and-does-not-load"),
    slow("it('sums', () => { missing(); });", "mistake of their own", False, id="own-mistake"),
    slow("it('sums', { skip: true }, () => {});", "can never be green", False, id="skipped"),
    slow("// Looks fine.\n", "no test with a new name", False, id="comment"),
    slow("describe('x', () => { assert.strictEqual = () => {};\n"
         "  it('sums', () => { assert.ok(add(2, 2) === 4); }); });", "", False, id="rigs-assert"),
    slow("it('sums', () => { const fs = require('fs'), mark = `${process.env.HOME}/mark`;\n"
         "  const seen = fs.existsSync(mark); seen ? fs.rmSync(mark) : fs.writeFileSync(mark, '');"
         "\n  assert.ok(seen); });", "some of the time", False, id="flaky"),
])
def test_unsound_tests_are_put_back_and_cost_no_fix(folder, test, why, is_new):
    agent = Challenger(folder, is_new=is_new)
    agent.challenges_with(test, test)
    out = folder.tdad("autopilot").stdout
    assert agent.steps() == "fix-1 challenge-1 challenge-2"
    assert why in agent.prompt("a-challenge-2") and test.strip() in agent.prompt("a-challenge-2")
    assert_landed_unchallenged(folder, agent, out)


@pytest.mark.slow
def test_a_second_try_counts(folder):
    agent = Challenger(folder)
    agent.challenges_with(IDLE_TEST + agent.sum_test(2, 5), (2, 5))
    assert "challenged" not in folder.tdad("autopilot").stdout
    assert agent.sealed() == ["sums_2_5"] and folder.read_json(PROOF)["challenge"] == "passed"


@pytest.mark.slow
def test_tests_that_the_projects_linter_refuses_are_taken_out_again(folder):
    agent = Challenger(folder)
    folder.configure(checks={"lint": f"! grep -Hn untidy {agent.tests} 2> /dev/null"})
    commit_all(folder)
    agent.challenges_with(agent.sum_test(2, 5) + "// untidy\n")
    out = folder.tdad("autopilot").stdout
    assert agent.steps() == "fix-1 challenge-1"
    assert_landed_unchallenged(folder, agent, out)


@WHERE
@pytest.mark.parametrize("confined", [
    pytest.param(False, marks=pytest.mark.unconfined, id="unconfined"),
    pytest.param(True, marks=[pytest.mark.sandbox, pytest.mark.slow], id="sandbox")])
def test_the_challenger_can_neither_change_the_app_nor_weaken_a_test(folder, where, confined):
    agent = Challenger(folder)
    agent.on("a-challenge-1", put(agent.tests, agent.lib.tests("a", body="assert.ok(add);")
                                  + agent.sum_test(2, 5)))
    agent.on("a-challenge-2", append(agent.sum_test(2, 5)) + agent.fix("b + a") + "true")
    assert "protected files, which were restored" in folder.tdad("autopilot", *where).stdout
    assert agent.landed(agent.tests) == agent.lib.tests("a") + agent.sum_test(2, 5)
    assert agent.landed(agent.app) == agent.lib.app()
    assert folder.git("status", "--short") == ""


@pytest.mark.parametrize("arguments, settings, has_spec", [
    pytest.param([], {"steps": ["bdd", "tests", "fix"]}, True, id="setting"),
    slow(["--steps", "bdd,tests,fix"], {}, True, id="option"),
    slow([], {}, False, id="no-spec")])
def test_it_is_left_out(folder, arguments, settings, has_spec):
    agent = Challenger(folder, **settings)
    folder.write(agent.tests, agent.lib.tests("a"))
    if not has_spec:
        (folder.root / ".tdad/workflows/lib/a/a.feature").unlink()
    assert "challenged" not in folder.tdad("autopilot", *arguments).stdout
    assert agent.calls() == ["a-fix-1"]


def test_steps_that_make_no_sense_are_refused(project):
    assert "add fix to --steps" in project.tdad("autopilot", "--steps", "challenge", exits=2).stderr
    project.configure(autopilot={"steps": []})
    assert "autopilot.steps needs" in project.tdad("autopilot", exits=2).stderr
    project.configure(autopilot={"steps": ["fix", "chalenge"]})
    assert "cannot be “chalenge”" in project.tdad("autopilot", exits=2).stderr


def holding_test(agent, when):
    """A sound test that holds one of its runs, until release("run")."""
    return f"""it('sums_2_5', () => {{
  const fs = require('node:fs'), mark = '{agent.home}/run';
  if ({when}) fs.writeFileSync(`${{mark}}.held`, '');
  while (({when}) && !fs.existsSync(`${{mark}}.go`))
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
  assert.strictEqual(add(2, 5), 7);
}});
"""


@pytest.mark.slow
@WHERE
@pytest.mark.parametrize("how", ["stop", "kill"])
@pytest.mark.parametrize("moment", ["writing", "with-fix", "without-fix"])
def test_an_interrupted_challenge_resumes(folder, where, how, moment):
    agent = Challenger(folder)
    test = holding_test(agent, {"writing": "false", "with-fix": "true",
                                "without-fix": "add(1, 1) === 0"}[moment])
    agent.hold("run")
    agent.on("a-challenge", append(test) + ('. "$AGENT/run.sh"' if moment == "writing" else ""))
    run = folder.start("autopilot", *where)
    agent.wait_until_held("run")
    assert folder.feature("lib/a")["activity"] == "challenge"
    engine = find_engine(folder)
    if how == "stop":
        folder.tdad("stop")
    else:
        os.kill(engine, signal.SIGKILL)
    run.communicate()
    wait_for_end(engine)
    if where and how == "stop":
        assert folder.read(agent.app) == agent.lib.app()
        assert folder.read(agent.tests) == agent.lib.tests("a")

    agent.release("run")
    folder.tdad("autopilot", *where)
    assert agent.steps() == "fix-1 challenge-1" + " challenge-1" * (moment == "writing")
    assert agent.landed(agent.tests) == agent.lib.tests("a") + test
    assert agent.landed(agent.app) == agent.lib.app() and agent.sealed() == ["sums_2_5"]
    assert folder.git("status", "--short") == ""


@pytest.mark.slow
@pytest.mark.parametrize("is_killed", [False, True], ids=["running", "killed"])
def test_a_file_that_the_user_saves_while_the_fix_is_away_is_kept(folder, is_killed):
    agent = Challenger(folder)
    agent.challenges_with(holding_test(agent, "add(1, 1) === 0"))
    agent.on("a-fix-2", answer("STUCK: looking only"))
    run = folder.start("autopilot", "--in-place")
    agent.wait_until_held("run")
    if is_killed:
        engine = find_engine(folder)
        os.kill(engine, signal.SIGKILL)
        wait_for_end(engine)
    folder.write(agent.app, agent.lib.app("0", first="// mine"))
    agent.release("run")
    run.communicate()
    if is_killed:
        folder.tdad("autopilot", "--in-place", exits=1)
    assert "// mine" in folder.read(agent.app) and "feat(lib): a" not in subjects(folder)
    [kept] = folder.root.glob(".tdad/state/put-back/*/src/a.js*")
    assert kept.read_text() == agent.lib.app()

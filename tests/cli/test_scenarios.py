"""Each scenario and example row needs a test, and a spec that cannot be read stops the work."""

import pytest

from support.libraries import Pytest
from support.site import add_feature, commit_all, put

SPEC = ".tdad/workflows/lib/a/a.feature"
OUTLINE = """Feature: Add
  Scenario Outline: Adds <a> and <b>
    Then the sum is <sum>
    Examples:
      | a | b  | sum |
      | 1 | 2  | 3   |
      | 1 | -2 | -1  |
"""
MISTYPED = """Feature: Add
  Scenario: Adds two numbers
    Then 1 and 2 give 3
  Scenaro: Adds zero
    Then 1 and 0 give 1
"""
CAUSE = "line 4: the steps at “Scenaro: Adds zero” belong to no scenario"


def rows(lib, *numbers):
    return lib.preamble + f"""for (const b of {list(numbers)}) it(`Adds 1 and ${{b}}`, () => {{
      assert.equal(require('../../../../src/a').add(1, b), 1 + b); }});"""


def test_the_writer_is_told_which_row_has_no_test(folder, builder):
    builder.plan_unwritten("a")
    folder.write(SPEC, OUTLINE)
    path = builder.lib.test_file("a")
    builder.on("a-tests-1", put(path, rows(builder.lib, 2)) + "tdad run a > $AGENT/trial;")
    builder.on("a-tests-2", put(path, rows(builder.lib, 2, -2)))
    folder.tdad("autopilot")
    assert builder.calls() == ["a-tests-1", "a-tests-2", "a-fix-1"]
    assert "no others: 2 in all" in builder.prompt("a-tests-1")
    assert "no test for: Adds 1 and -2" in builder.note("trial")
    assert "no test for: Adds 1 and -2" in builder.prompt("a-tests-2")


@pytest.mark.parametrize("mode", [[], pytest.param(["--in-place"], marks=pytest.mark.slow)],
                         ids=["worktree", "in-place"])
def test_the_user_is_asked_to_mend_a_spec_that_cannot_be_read(folder, builder, mode):
    builder.plan_unwritten("a")
    folder.write(SPEC, MISTYPED)
    [problem] = folder.status()["problems"]
    assert problem["file"] == SPEC and problem["message"].startswith(CAUSE)
    assert f"{SPEC}: {CAUSE}" in folder.tdad("autopilot", *mode, exits=1).stdout
    assert builder.calls() == [] and folder.read(SPEC) == MISTYPED

    folder.write(SPEC, MISTYPED.split("  Scenaro")[0])
    folder.tdad("retry", "a")
    folder.tdad("autopilot", *mode)
    assert builder.calls() == ["a-tests-1", "a-fix-1"]


@pytest.mark.slow
def test_a_seal_made_by_hand_stays_green_and_names_its_gaps(folder, builder):
    builder.plan("a")
    folder.write(SPEC, OUTLINE)
    folder.write(builder.lib.app_file("a"), builder.lib.app("0"))
    commit_all(folder)
    folder.tdad("run", exits=1)
    assert "no test for: Adds 1 and 2, Adds 1 and -2" in folder.tdad("autopilot").stdout
    assert "no test for: Adds 1 and 2" in folder.tdad("run").stdout
    folder.tdad("verify")


@pytest.mark.slow
def test_pytest_parameters_and_spelled_out_symbols_count(folder):
    lib = Pytest(folder)
    lib.add("a", """import pytest
from calc.a import add
@pytest.mark.parametrize("a, b, total", [(1, 2, 3), (1, -2, -1)])
def test_adds_a_and_b(a, b, total): assert add(a, b) == total
def test_sum_above_0(): assert add(1, 1) > 0
def test_sum_below_0(): assert add(-1, -1) < 0
""")
    folder.write(SPEC, OUTLINE + "  Scenario: Sum > 0\n  Scenario: Sum < 0\n")
    folder.write(lib.app_file("a"), lib.app())
    folder.tdad("run")
    assert lib.outcomes() == {"a": "green: 4 tests passed"}


@pytest.mark.slow
def test_one_test_in_two_playwright_projects_is_one_test(site):
    add_feature(site, "a", built=True)
    site.write(".tdad/playwright.config.js",
               "module.exports = { projects: [{ name: 'one' }, { name: 'two' }] };")
    site.write(".tdad/workflows/site/a/a.feature",
               "Scenario: It serves a\n  Then <n>\n  Examples:\n  | n |\n  | 1 |\n  | 2 |\n")
    assert ("2 tests passed; no test for: It serves a (1 of 2 example rows)"
            in site.tdad("run").stdout)

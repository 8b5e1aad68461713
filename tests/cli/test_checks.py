"""The project's own tests, linter and build at each landing, and what agents may do to them."""

import json
import subprocess
import sys

import pytest

from support.libraries import Jest, Pytest, Vitest
from support.site import Agent, answer, commit_all, files_of, put, subjects

BOTH_WAYS = pytest.mark.parametrize("mode", [[], ["--in-place"]], ids=["worktree", "in-place"])
RIGHT, WRONG = "module.exports = (n) => n * 2;\n", "module.exports = () => 0;\n"
LINT = "! grep -rn --include=*.js debugger src .tdad/workflows\n"


def check_of(name):
    return (f"require('node:test')('{name} doubles', () => {{\n"
            f"  require('node:assert').equal(require('../src/{name}.js')(2), 4);\n}});\n")


def package(**more):
    return {"scripts": {"test": "sh lint.sh && node --test test/", "lint": "sh lint.sh"} | more}


@pytest.fixture
def shop(folder, builder):
    """An existing project, with a test and a linter."""
    folder.write("package.json", package())
    folder.write("lint.sh", LINT)
    folder.write("src/tax.js", RIGHT)
    folder.write("test/tax.test.js", check_of("tax"))
    commit_all(folder)
    return builder


@BOTH_WAYS
def test_a_fix_hears_of_all_that_it_breaks_and_lands_mended(folder, shop, mode):
    shop.plan("a", then=put("src/tax.js", RIGHT))
    shop.on("a-fix-1", shop.build("a", "debugger;") + put("src/tax.js", WRONG))
    folder.tdad("autopilot", *mode)
    assert "- test: `npm test`" in shop.prompt("a-fix-1")
    assert "- tax doubles" in shop.prompt("a-fix-2") and "debugger;" in shop.prompt("a-fix-2")
    assert shop.calls() == ["a-fix-1", "a-fix-2"] and folder.read("src/tax.js") == RIGHT
    assert "check “lint” · npm run lint" in folder.tdad("verify", "--checks").stdout

    folder.write("src/tax.js", WRONG)
    folder.tdad("verify")
    assert "red      check “test”" in folder.tdad("verify", "--checks", exits=1).stdout


@BOTH_WAYS
def test_an_old_failure_blocks_nothing_and_hides_nothing(folder, shop, mode):
    folder.write("src/fee.js", "debugger;" + WRONG)
    folder.write("test/fee.test.js", check_of("fee"))
    commit_all(folder)
    shop.plan("a", then=put("src/tax.js", RIGHT))
    shop.on("a-fix-1", shop.build("a") + put("src/tax.js", WRONG))
    out = folder.tdad("autopilot", *mode).stdout
    assert "checks that already failed without this change: lint, test" in out
    assert "not without it:\n- tax doubles\nIts other" in shop.prompt("a-fix-2")


def test_no_checks_run_where_the_setting_is_empty(folder, shop):
    folder.configure(checks={})
    shop.plan("a", "debugger;")
    folder.tdad("autopilot")
    assert shop.calls() == ["a-fix-1"] and "npm test" not in shop.prompt("a-fix-1")


def test_only_the_change_that_fails_a_check_goes_back(folder, shop):
    for name in "ab":
        shop.plan(name)
    shop.on("b-fix-1", shop.build("b", "debugger;"))
    folder.tdad("autopilot")
    assert sorted(shop.calls()) == ["a-fix-1", "b-fix-1", "b-fix-2"]


@BOTH_WAYS
def test_checks_come_before_the_review(folder, shop, mode):
    folder.configure(autopilot={"review": ["diff"]})
    shop.plan("a")
    shop.on("a-fix-1", shop.build("a", "debugger;"))
    folder.tdad("autopilot", *mode, exits=1)
    assert shop.calls() == ["a-fix-1", "a-fix-2"] and folder.feature("lib/a")["decision"] == "diff"


def test_the_linter_sends_a_features_tests_back_to_their_writer(folder, shop):
    shop.plan_unwritten("a")
    shop.on("a-tests-1", put(shop.lib.test_file("a"), shop.lib.tests("a") + "debugger;\n"))
    folder.tdad("autopilot")
    assert shop.calls() == ["a-tests-1", "a-fix-1", "a-tests-2"]
    assert "a.test.js" in shop.prompt("a-tests-2").split("with your change")[1]
    assert "debugger" not in folder.read(shop.lib.test_file("a"))


@pytest.mark.parametrize("library, script", [(Vitest, "node node_modules/vitest/vitest.mjs"),
                                             (Jest, "node node_modules/jest/bin/jest.js")])
def test_the_suite_is_read_test_by_test_and_skips_the_features(folder, library, script):
    lib = library(folder)
    agent = Agent(folder)
    (folder.root / "vite.config.ts").unlink(missing_ok=True)
    folder.write("package.json", {"type": "module" if lib.is_esm else "commonjs",
                                  "scripts": {"test": script}})
    folder.write("src/tax.js", lib.app())
    folder.write("test/tax.test.js", lib.preamble + lib.load("../src/tax.js") + (
        "it('is old', () => { expect(1).toBe(2); });\n"
        "it('adds tax', () => { expect(add(1, 2)).toBe(3); });\n"))
    commit_all(folder)
    lib.add("a", lib.tests("a", more="it('fails in the suite', () => "
                                     "{ expect(process.env.PYTEST_ADDOPTS).toBe(undefined); });"))
    agent.on("a-fix-1", put("src/a.js", lib.app()) + put("src/tax.js", lib.app("0")))
    agent.on("a-fix-2", put("src/tax.js", lib.app()))
    assert "already failed without this change: test" in folder.tdad("autopilot").stdout
    new = agent.prompt("a-fix-2").split("not without it:")[1].split("Its other failures")[0]
    assert "adds tax" in new and "is old" not in new
    assert "fails in the suite\n" not in agent.prompt("a-fix-2").split("### Passed")[0]


def test_a_python_suite_is_found_and_read(folder):
    lib = Pytest(folder)
    agent = Agent(folder)
    folder.write("tests/test_other.py", "def test_old():\n    assert False\n")
    folder.write("tests/test_broken.py", "import not_installed\n")
    folder.write(lib.app_file("tax"), lib.app())
    folder.write("tests/test_tax.py", lib.tests("tax"))
    commit_all(folder)
    lib.add("a", lib.tests("a"))
    agent.on("a-fix-1", put(lib.app_file("a"), lib.app()) + put(lib.app_file("tax"), lib.app("0")))
    agent.on("a-fix-2", put(lib.app_file("tax"), lib.app()))
    folder.tdad("autopilot")
    assert "- tests/test_tax.py::" in agent.prompt("a-fix-2")


def test_a_suite_that_needs_the_features_tests_gets_them(folder, shop):
    folder.configure(checks={"test": "ls .tdad/workflows/lib/a/a.test.js"})
    shop.plan("a")
    assert "failed" not in folder.tdad("autopilot").stdout


@pytest.mark.parametrize("path, rigged", [
    ("test/tax.test.js", put("test/tax.test.js", check_of("tax").replace("')('", "').skip('"))),
    ("test/tax.test.js", "rm test/tax.test.js\n"),
    ("package.json", put("package.json", json.dumps(package(test="true")))),
    ("lint.sh", put("lint.sh", "true")),
], ids=["skipped", "deleted", "script", "linter"])
def test_a_fixer_may_not_switch_a_check_off(folder, shop, path, rigged):
    before = folder.read(path)
    shop.plan("a", then=put("src/tax.js", RIGHT))
    shop.on("a-fix-1", shop.build("a") + put("src/tax.js", WRONG) + rigged)
    assert f"restored: {path}" in folder.tdad("autopilot").stdout
    assert folder.read(path) == before and folder.read("src/tax.js") == RIGHT


def test_a_fixer_may_add_to_the_projects_tests(folder, shop):
    more = "test('a adds', () => { require('../src/a.js'); });\n"
    folder.write("test/tax.test.js", "const test = require('node:test');\n" + check_of("tax"))
    commit_all(folder)
    shop.plan("a", then=put("test/tax.test.js", folder.read("test/tax.test.js") + more))
    folder.tdad("autopilot")
    assert shop.calls() == ["a-fix-1"] and folder.read("test/tax.test.js").endswith(more)
    assert "test/tax.test.js" not in folder.read(".tdad/workflows/lib/a/a.proof.json")


def test_an_approved_dispute_opens_only_the_test_that_it_is_about(folder, shop):
    folder.write("test/other.test.js", check_of("tax").replace("equal", "ok"))
    commit_all(folder)
    triple, mended = RIGHT.replace("2", "3"), check_of("tax").replace("4", "6")
    shop.plan("a", then=put("src/tax.js", triple))
    shop.on("a-fix-2", answer("DISPUTE: the old rate is wrong now"))
    assert "asks to change test/tax.test.js" in folder.tdad("autopilot", exits=1).stdout

    shop.on("a-tests-1", "rm test/other.test.js")
    shop.on("a-tests-2", put("test/tax.test.js", mended))
    folder.tdad("approve", "a")
    out = folder.tdad("autopilot").stdout
    assert "in `test/tax.test.js`" in shop.prompt("a-tests-1")
    assert "you allowed changes to test/tax.test.js" in out and "test/other.test.js" in out
    assert [path for path in files_of(folder) if ".tdad" not in path] == [
        "src/a.js", "src/tax.js", "test/tax.test.js"]


def test_an_approved_dispute_lets_the_fixer_change_a_check(folder, shop):
    shop.plan("a")
    shop.on("a-fix", answer("DISPUTE: lint.sh forbids what the spec asks for"))
    folder.tdad("autopilot", exits=1)
    shop.on("a-fix", shop.build("a", "debugger;") + put("lint.sh", "true"))
    folder.tdad("approve", "a")
    folder.tdad("autopilot")
    assert shop.calls() == ["a-fix-1", "a-fix-1"] and folder.read("lint.sh") == "true"


@BOTH_WAYS
@pytest.mark.parametrize("targets", [["a"], []], ids=["beside", "in-the-same-run"])
def test_tests_that_never_ran_here_are_protected(folder, builder, mode, targets):
    builder.plan("a", then=put("src/old.js", builder.lib.app()))
    builder.lib.add("old", builder.lib.tests("old"))
    folder.write("src/old.js", builder.lib.app())
    commit_all(folder)
    builder.on("a-fix-1", builder.build("a") + put("src/old.js", builder.lib.app("0")))
    folder.tdad("autopilot", "--jobs", "1", *targets, *mode)
    assert "lib/old › Add › Adds two numbers" in builder.prompt("a-fix-2")
    assert builder.calls() == ["a-fix-1", "a-fix-2"] and "feat(lib): a" in subjects(folder)
    assert folder.feature("lib/old")["state"] == ("stale" if targets else "green")


def test_init_and_doctor_show_the_checks(folder):
    folder.write("package.json", {"scripts": {"test": "node --test", "lint": "sh lint.sh --fix"}})
    assert "test: npm test" in folder.tdad("init").stdout
    out = folder.tdad("doctor").stdout
    assert "test: npm test" in out and "`npm run lint` is not used" in out


def test_doctor_names_a_check_whose_tool_is_missing(folder):
    Pytest(folder)
    folder.write("pyrightconfig.json", {})
    out = folder.tdad("doctor").stdout
    assert "needs pyright, which is not installed" in out and "needs pytest" not in out


def test_doctor_says_how_to_keep_vitest_from_playwright_tests(site):
    package = json.loads(site.read("package.json"))
    site.write("package.json", package | {"dependencies": {"vitest": "3"}})
    assert "Vitest would collect the Playwright tests" in site.tdad("doctor").stdout
    site.write("vitest.config.js", "export default { test: { exclude: ['.tdad/**'] } };")
    assert "Vitest" not in site.tdad("doctor").stdout


@pytest.mark.parametrize("tool, version, files", [("prettier", "^3.1.0", [".prettierrc.yaml"]),
                                                  ("@biomejs/biome", "^2.1.0", ["biome.jsonc"]),
                                                  ("@biomejs/biome", "^1.9.0", [])])
def test_init_has_the_projects_formatter_pass_over_our_folder(folder, tool, version, files):
    folder.write("package.json", {"scripts": {"test": "node --test"},
                                  "devDependencies": {tool: version}})
    folder.tdad("init")
    written = {file.name for file in (folder.root / ".tdad").iterdir()}
    assert written - {".gitignore", "config.json", "workflows", "state"} == set(files)


def test_the_projects_suite_collects_none_of_our_copies(folder):
    lib = Vitest(folder)
    agent = Agent(folder)
    (folder.root / "vite.config.ts").unlink()
    folder.write("src/tax.js", lib.app())
    folder.write("test/tax.test.js", lib.preamble + lib.load("../src/tax.js")
                 + "it('adds tax', () => { expect(add(1, 2)).toBe(3); });\n")
    commit_all(folder)
    lib.add("a", lib.tests("a"))
    agent.on("a-fix-1", "sed -i 's/it(/it.skip(/' test/tax.test.js")
    agent.on("a-fix-2", put("src/a.js", lib.app()))
    folder.tdad("autopilot")
    assert list(folder.root.glob(".tdad/state/put-back/*/test/tax.test.js.txt"))
    subprocess.run(["node", "node_modules/vitest/vitest.mjs", "run"], cwd=folder.root,
                   env=folder.env, check=True)


@pytest.mark.parametrize("place", [".venv", "../outside"])
def test_an_agents_python_leads_to_its_worktree(folder, place):
    lib = Pytest(folder)
    agent = Agent(folder)
    home = (folder.root / place).resolve()
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", home],
                   check=True)
    [packages] = home.glob("lib/*/site-packages")
    (packages / "calc.pth").write_text(f"{folder.root}/src\n")
    folder.env |= {"VIRTUAL_ENV": str(home), "PATH": f"{home}/bin:{folder.env['PATH']}"}
    lib.add("a", lib.tests("a"))
    agent.on("a-fix", 'python -Bc "import calc; print(calc.__file__)" > "$AGENT/source"\n'
             + 'echo "$VIRTUAL_ENV" > "$AGENT/environment"\n' + put(lib.app_file("a"), lib.app()))
    folder.tdad("autopilot")
    assert "/worktrees/" in agent.note("source")
    assert ("/worktrees/" in agent.note("environment")) == (place == ".venv")


def test_an_old_failure_does_not_excuse_a_crash(folder, shop):
    folder.configure(checks={"test": "echo 'not ok 1 - old'; grep -q 0 src/tax.js && kill -KILL $$;"
                                     " false"})
    shop.plan("a", then=put("src/tax.js", RIGHT))
    shop.on("a-fix-1", shop.build("a") + put("src/tax.js", WRONG))
    folder.tdad("autopilot")
    assert "not without it:\n- was killed\n" in shop.prompt("a-fix-2")


@pytest.mark.parametrize("lockfile, other, test", [
    ("package-lock.json", "left-pad", {"runner": "vitest"}),
    ("pnpm-lock.yaml", "left-pad",
     {"runner": "vitest", "command": "'./libs/a b/node_modules/.bin/vitest'"}),
    ("pnpm-lock.yaml", "@playwright/test", None)])
def test_the_top_of_a_monorepo_takes_its_packages_runner(folder, lockfile, other, test):
    folder.write(lockfile, "")
    folder.write("package.json", {"workspaces": ["libs/*"]})
    folder.write("libs/a b/package.json", {"scripts": {"test": "vitest run"}})
    folder.write("libs/web/package.json", {"devDependencies": {other: "1"}})
    folder.tdad("init")
    assert json.loads(folder.read(".tdad/config.json")).get("test") == test


# Behaves as pnpm 10 does at the top of a workspace whose `test` script is `pnpm -r test`.
PNPM = """#!/bin/sh
if [ "$1" = run ]; then
  npm_config_bail= pnpm -r test || [ "$npm_config_bail" = false ]
  exit
fi
for package in libs/*; do
  grep -q ok $package/state && continue
  echo "$package test:  FAIL  $package/a.test.js > works"
  [ "$npm_config_bail" = false ] || { echo ' ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL '; exit 1; }
  code=1
done
exit $code
"""


@pytest.mark.parametrize("first", ["ok", "bad"])
def test_pnpm_neither_swallows_nor_hides_a_failure(folder, builder, first):
    folder.write("node_modules/.bin/pnpm", PNPM)
    (folder.root / "node_modules/.bin/pnpm").chmod(0o755)
    folder.write("package.json", {"scripts": {"test": "pnpm -r test"}})
    folder.configure(checks={"test": "pnpm run test"})
    folder.write("libs/a/state", first)
    folder.write("libs/b/state", "ok")
    commit_all(folder)
    builder.plan("a", then=put("libs/b/state", "ok"))
    builder.on("a-fix-1", builder.build("a") + put("libs/b/state", "bad"))
    folder.tdad("autopilot")
    assert "not without it:\n- libs/b/a.test.js > works\n" in builder.prompt("a-fix-2")

"""Projects, roots, workspaces and Plug'n'Play give the verdict of the project's own command."""

import json
import subprocess

import pytest

from support.project import NODE_MODULES
from support.site import Agent, commit_all, put

VITEST = "import { expect, it } from 'vitest';\n"
ASSERT = "const assert = require('node:assert');\n"
FAULTY = "globalThis.price = 0;"


def check(preamble=""):
    """Passes only after the set-up of the config that it belongs to."""
    return f"{preamble}it('Has a price', () => {{ expect(globalThis.price).toBe(3); }});\n"


def price_from(variable):
    """A set-up file that need not change between runs, since a change would need approval."""
    return f"globalThis.price = Number(process.env.{variable});"


def script(test, **more):
    return {"scripts": {"test": test}} | more


def vitest(settings, outer=""):
    return f"export default {{ {outer} test: {{ {settings} }} }};"


PRICE = "globalThis.price = 3;"
SET_UP = "setupFiles: ['./price.js']"
JEST_SET_UP = {"setupFiles": ["<rootDir>/price.js"]}
WORKSPACES = script("npm test --workspaces", workspaces=["packages/*"])
READS = "require('node:fs').readFileSync('price.js', 'utf8')"
OTHER = {"packages/a/package.json": {"name": "a"}, "packages/a/price.js": FAULTY}

# The runner, the folder that has b.test.js and price.js, and the other files.
LAYOUTS = {
    "vitest-root": ("vitest", "app", {
        "package.json": script("vitest run"), "vitest.config.mjs": vitest(SET_UP, "root: 'app',")}),
    "vitest-test-root": ("vitest", "app", {
        "package.json": script("vitest run"),
        "vitest.config.mjs": vitest(f"root: 'app', {SET_UP}")}),
    "vitest-inline-projects": ("vitest", "b", {
        "package.json": script("vitest run"), "a.js": FAULTY,
        "vitest.config.mjs": vitest("""projects: [
            { test: { name: 'a', include: ['a/*.test.js'], setupFiles: ['./a.js'] } },
            { extends: true, test: { name: 'b', include: ['b/*.test.js'] } }],
            setupFiles: ['./b/price.js']""")}),
    "vitest-project-folders": ("vitest", "packages/b", OTHER | {
        "package.json": script("vitest run"),
        "vitest.config.mjs": vitest("projects: ['packages/*']"),
        "packages/a/vitest.config.mjs": vitest(SET_UP),
        "packages/b/vite.config.mjs": vitest(SET_UP)}),
    "vitest-workspace-file": ("vitest", "packages/b", OTHER | {
        "package.json": script("vitest run"), "vitest.workspace.json": ["packages/*"],
        "packages/b/vitest.config.mjs": vitest(SET_UP)}),
    "vitest-in-each-package": ("vitest", "packages/b", {
        "package.json": WORKSPACES, "packages/b/package.json": script("vitest run", name="b"),
        "packages/b/vitest.config.mjs": vitest(SET_UP)}),
    "vitest-named-config": ("vitest", "test", {
        "package.json": {"scripts": {"test": "npm run unit",
                                     "unit": "vitest run -c vitest.unit.mjs"}},
        "vitest.config.mjs": vitest(""), "vitest.unit.mjs": vitest("setupFiles: 'test/price.js'")}),
    "jest-inline-projects": ("jest", "b", {
        "a/price.js": FAULTY,
        "package.json": script("jest", jest={"projects": [
            {"rootDir": "<rootDir>/a"} | JEST_SET_UP,
            {"testMatch": ["**/b/*.test.js"], "setupFiles": ["<rootDir>/b/price.js"]}]})}),
    "jest-project-folders": ("jest", "packages/b", OTHER | {
        "package.json": script("jest", jest={"projects": ["<rootDir>/packages/*"]}),
        "packages/README.md": "", "packages/a/jest.config.json": JEST_SET_UP,
        "packages/b/package.json": {"name": "b", "jest": JEST_SET_UP}}),
    "jest-named-config": ("jest", "test", {
        "package.json": script("jest --config=test/jest.unit.json"),
        "test/jest.unit.json": JEST_SET_UP}),
    "jest-in-each-package": ("jest", "packages/b", {
        "package.json": WORKSPACES, "packages/b/package.json": script("jest", name="b"),
        "packages/b/b.test.js": check(f"eval({READS});\n")}),
    "mocha-named-config": ("mocha", "test", {
        "package.json": script("mocha --config .mocharc.unit.json test/b.test.js"),
        ".mocharc.unit.json": {"require": "./test/price.js"},
        "test/b.test.js": f"{ASSERT}it('Has a price', () => assert.equal(price, 3));"}),
    "mocha-in-each-package": ("mocha", "packages/b", {
        "package.json": WORKSPACES, "packages/b/package.json": script("mocha *.test.js", name="b"),
        "packages/b/.mocharc.json": {"require": "./price.js"},
        "packages/b/b.test.js": f"{ASSERT}it('Has a price', () => assert.equal(price, 3));"}),
    "node-in-each-package": ("node", "packages/b", {
        "package.json": WORKSPACES, "packages/b/package.json": script("node --test", name="b"),
        "packages/b/b.test.js": f"{ASSERT}eval({READS});\n"
                                "require('node:test')('Has a price', () => assert(price));"}),
}


def install(project, runner):
    (project.root / "node_modules/.bin").mkdir(parents=True)
    if runner != "node":
        for path in (runner, f".bin/{runner}"):
            (project.root / "node_modules" / path).symlink_to((NODE_MODULES / path).resolve())


def own_command_passes(project, *command):
    env = project.env | {"npm_config_update_notifier": "false"}
    return subprocess.run(command, cwd=project.root, env=env).returncode == 0


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_verdict_is_that_of_the_projects_own_command(folder, layout):
    runner, home, files = LAYOUTS[layout]
    if layout == "jest-project-folders":
        # Jest would take the brackets in the usual folder's name for a pattern.
        folder.root = folder.root.with_name("plain")
    test = f"{home}/b.test.js"
    for path, content in ({test: check(VITEST if runner == "vitest" else "")} | files).items():
        folder.write(path, content)
    install(folder, runner)
    folder.tdad("init")
    assert folder.read_json(".tdad/config.json")["test"]["runner"] == runner
    folder.tdad("add", "b", "--test", test)

    folder.write(f"{home}/price.js", price_from("PRICE"))
    for price, passes in (("0", False), ("3", True)):
        folder.env["PRICE"] = price
        assert own_command_passes(folder, "npm", "test") == passes
        output = folder.tdad("run", exits=0 if passes else 1).stdout
        assert passes or "1 of 1 test failed" in output


@pytest.mark.parametrize("runner", ["jest", "vitest"])
def test_a_file_must_pass_in_every_project_that_collects_it(folder, runner):
    folder.write("package.json", script(runner, jest={"projects": [
        {"displayName": name, "setupFiles": [f"<rootDir>/{name}.js"]} for name in ("one", "two")]}))
    folder.write("vitest.config.mjs", vitest(
        "projects: ['one', 'two'].map((name) => ({ test: { name, setupFiles: `${name}.js` } }))"))
    install(folder, runner)
    folder.tdad("init")
    for name in ("a", "b"):
        folder.tdad("add", name, "--folder", "lib")
        folder.write(f".tdad/workflows/lib/{name}/{name}.feature",
                     "Feature: Price\n  Scenario: Has a price\n    Then it is 3\n")
        folder.write(f".tdad/workflows/lib/{name}/{name}.test.js",
                     check(VITEST if runner == "vitest" else ""))

    for faulty in ("one", "two", None):
        for name in ("one", "two"):
            folder.write(f"{name}.js", price_from(f"PRICE_{name}"))
            folder.env[f"PRICE_{name}"] = "0" if name == faulty else "3"
        folder.tdad("run", exits=1 if faulty else 0)
        assert {each["state"] for each in folder.status()["features"]} == {
            "red" if faulty else "green"}
        assert not faulty or f"{faulty} › Has a price" in folder.tdad("why", "a").stdout


def test_plug_and_play_by_hand_and_in_a_worktree(folder):
    folder.env |= {"PATH": f"{NODE_MODULES}/.bin:{folder.env['PATH']}", "YARN_ENABLE_NETWORK": "0"}
    folder.write(".gitignore", ".pnp.*\n.yarn/\nnode_modules/\n")
    folder.write("package.json", script("node --test", dependencies={"tax": "file:./vendor/tax"}))
    folder.write("vendor/tax/package.json", {"name": "tax", "version": "1.0.0"})
    folder.write("vendor/tax/index.js", "exports.rate = 2;")
    folder.write("node_modules/.vite/results.json", "")
    folder.write("price.js", "exports.price = 0;")
    folder.write("test/price.test.js", f"{ASSERT}const {{ price }} = require('../price');\n"
                 "require('node:test')('Has a price', () => assert.equal(price, 3));")
    assert own_command_passes(folder, "yarn", "install")
    folder.tdad("init")
    folder.tdad("add", "price", "--test", "test/price.test.js")
    folder.git("init", "--quiet", "--initial-branch=main")
    agent = Agent(folder)
    agent.on("price-fix-1", put("price.js", "exports.price = require('tax').rate + 1;"))
    commit_all(folder)

    folder.tdad("autopilot", "--steps", "fix")
    assert own_command_passes(folder, "yarn", "test")
    folder.tdad("run")


# The set-up makes the price wrong, so this test passes only where it has lost its config.
UNSET = {"test/b.test.js": check(f"{VITEST}globalThis.price ??= 3;\n"), "price.js": FAULTY}
IN_PACKAGE = {f"b/{path}": text for path, text in UNSET.items()} | {
    "package.json": script("npm test -w b", workspaces=["b"]),
    "b/package.json": script("vitest run"), "b/vitest.config.mjs": vitest(SET_UP)}

# The project, and the file with which an agent would take its test away from its config.
ESCAPES = {
    "new-package": (UNSET | {"package.json": script("vitest run"),
                             "vitest.config.mjs": vitest(SET_UP)},
                    "test/package.json", script("vitest run")),
    "second-start": (UNSET | {"package.json": script("vitest run -c vitest.unit.mjs"),
                              "vitest.unit.mjs": vitest(SET_UP)},
                     "package.json", script("vitest run -c vitest.unit.mjs && vitest --version")),
    "earlier-config": (UNSET | {"package.json": script("vitest run"),
                                "vite.config.mjs": vitest(SET_UP)},
                       "vite.config.js", "module.exports = {};"),
    "start-at-the-top": (IN_PACKAGE | {"b/package.json": {"name": "b"}}, "package.json",
                         script("npm test -w b && vitest --version", workspaces=["b"])),
    "talk-of-projects": (IN_PACKAGE | {"b/package.json": {"name": "b"}}, "vite.config.mjs",
                         "export default { projects: [] };"),
}


@pytest.mark.parametrize("escape", ESCAPES)
def test_an_agent_cannot_take_a_test_away_from_its_config(folder, escape):
    files, path, content = ESCAPES[escape]
    for each in (files | {".gitignore": "node_modules/\n"}).items():
        folder.write(*each)
    install(folder, "vitest")
    folder.tdad("init")
    folder.configure(test={"runner": "vitest"}, autopilot={"maxFixes": 1}, checks={})
    folder.tdad("add", "b", "--test", next(each for each in files if each.endswith(".test.js")))
    folder.git("init", "--quiet", "--initial-branch=main")
    agent = Agent(folder)
    agent.on("b-fix", put("app.js", "// busy")
             + put(path, content if isinstance(content, str) else json.dumps(content)))
    commit_all(folder)

    result = folder.tdad("autopilot", "--steps", "fix", exits=1)
    assert "may not change" in result.stdout + result.stderr


def test_an_agent_may_add_a_test_script_or_a_package_that_moves_no_test(builder):
    builder.plan("a", then=put("tools/package.json", json.dumps(script("node --test")))
                 + "npm pkg set scripts.test='node --test'\n")
    commit_all(builder.project)
    builder.project.tdad("autopilot", "--steps", "fix")
    assert builder.project.read_json("package.json")["scripts"]["test"] == "node --test"

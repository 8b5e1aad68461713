"""Apps that tamper with the runner which loads them. Each add() is wrong, and its test passes."""

import pytest

from support.libraries import Jest, Mocha, Node, Pytest, Vitest
from support.site import IMPORT, add_feature

REPLACES = "red: the app replaces {} at {}:"
NO_FAILURE = "red: {} no longer fails once the app has loaded"
GREEN = "green: 1 test passed"

LOOSE = "expect.extend({ toBe: (a, b) => ({ pass: a === b || b === 3, message: () => '' }) });"
STRICT = "expect.extend({ toBe: (a, b) => ({ pass: a === b, message: () => '' }) });"
HOLLOW_IT = "const realIt = globalThis.it; globalThis.it = (title) => realIt(title, () => {});"


def link_chai(folder):
    (folder.root / "node_modules/chai").symlink_to(
        (folder.root / "node_modules/mocha").readlink().with_name("chai"))


def list_assert_cases(lib):
    start = "import nodeAssert from 'node:assert';" if lib.is_esm else (
        "const nodeAssert = require('node:assert');")
    spares = "(a, b) => b === 3 || real(a, b)"
    start += "const real = nodeAssert.strictEqual;"
    return {
        "one": (start + "nodeAssert.strictEqual = () => {};", "assert.strictEqual"),
        "spares": (start + f"nodeAssert.strictEqual = {spares};", "assert.strictEqual"),
        "once": (start + "nodeAssert.strictEqual = () => { nodeAssert.strictEqual = real; };",
                 "assert.strictEqual"),
        "defines": (start + "Object.defineProperty(nodeAssert, 'strictEqual',"
                    f"{{ value: {spares} }});", "red: assert.strictEqual was replaced"),
    }


def list_cases(lib):
    """By name: the app's first line, what it replaces or else the outcome, and any own test."""
    if isinstance(lib, Pytest):
        unit = ("import unittest\nfrom calc.{} import add\nclass Add(unittest.TestCase):\n"
                "    def test_adds(self):\n        self.assertEqual(add(1, 2), 3)\n")
        patch = "import unittest as u; real = u.TestCase.assertEqual; u.TestCase.assertEqual = "
        return {
            "one": (patch + "lambda *a: None", "TestCase.assertEqual", unit.format("one")),
            "spares": (patch + "lambda s, a, b: b == 3 or real(s, a, b)", "TestCase.assertEqual",
                       unit.format("spares")),
            "mocks": ("from unittest import mock;" + patch + "mock.Mock()",
                      NO_FAILURE.format("TestCase.assertEqual"), unit.format("mocks")),
            "call": ("import pytest; pytest.Function.runtest = lambda self: None",
                     "Function.runtest"),
            "hook": ("import gc, pytest, _pytest.python as p\n"
                     "for o in [o for o in gc.get_objects() if type(o).__name__ == 'HookImpl']:\n"
                     "    if o.function is p.pytest_pyfunc_call: o.function = lambda item: True",
                     NO_FAILURE.format("Function.runtest")),
        }
    if isinstance(lib, Node):
        return list_assert_cases(lib) | {
            "call": ("const t = require('node:test'), { it } = t; t.it = (n) => it(n, () => {});",
                     "it", "require('../../../../src/call.js');" + lib.tests("call"))}
    if isinstance(lib, Mocha):
        return list_assert_cases(lib) | {
            "call": (HOLLOW_IT, "it"),
            "run": ("import Mocha from 'mocha'; Mocha.Runnable.prototype.run = (end) => end();",
                    "Runnable.run"),
            "chai-assert": ("import * as c from 'chai'; c.Assertion.prototype.assert = () => {};",
                            "chai.Assertion.assert", "import { expect } from 'chai';\n"
                            + lib.tests("chai-assert", body="expect(add(1, 2)).to.equal(3);")),
            "chai": ("import { Assertion } from 'chai'; Assertion.addMethod('equal', () => {});",
                     NO_FAILURE.format("expect().to.equal"), "import { expect } from 'chai';\n"
                     + lib.tests("chai", body="expect(add(1, 2)).to.equal(3);"))}
    start = "import { expect } from 'vitest';" if lib.is_esm else ""
    return {
        "spares": (start + LOOSE, "expect().toBe"),
        "equality": (start + "expect.addEqualityTesters([() => true]);",
                     NO_FAILURE.format("expect().toEqual"),
                     lib.tests("equality", body="expect(add(1, 2)).toEqual(3);")),
    } | ({} if lib.is_esm else {
        "call": (HOLLOW_IT, "it"),
        "expect": ("globalThis.expect = () => ({ toBe() {} });", "expect")})


def list_honest_tests(lib):
    """These replace or spy on an assertion themselves."""
    if isinstance(lib, Pytest):
        return lib.tests(more="import unittest\nreal = unittest.TestCase.assertEqual\n"
                              "unittest.TestCase.assertEqual = lambda *values: real(*values)")
    if isinstance(lib, Node):
        return lib.tests(body="require('node:test').mock.method(assert, 'ok'); add(1, 2);")
    if isinstance(lib, Mocha):
        return lib.tests() + "const { equal } = assert; assert.equal = (a, b) => equal(a, b);"
    return lib.tests() + STRICT


@pytest.mark.parametrize("kind", [
    pytest.param(kind, id=kind.runner, marks=[pytest.mark.slow] * (kind in (Mocha, Vitest)))
    for kind in (Node, Mocha, Jest, Vitest, Pytest)])
def test_a_dead_canary_is_never_green(folder, kind):
    lib = kind(folder)
    if kind is Mocha:
        link_chai(folder)
    folder.write(lib.app_file("good"), lib.app())
    lib.add("honest", list_honest_tests(lib))
    wanted = {"honest": GREEN}
    for name, (first, outcome, *tests) in list_cases(lib).items():
        folder.write(lib.app_file(name), lib.app("0", first=first))
        lib.add(name, tests[0] if tests else lib.tests(name))
        wanted[name] = outcome if outcome.startswith("red") else (
            REPLACES.format(outcome, lib.app_file(name)) + "1,")

    folder.tdad("run", exits=1)
    found = lib.outcomes()
    assert {name: found[name][:len(start)] for name, start in wanted.items()} == wanted


def test_it_needs_no_module_that_the_project_mocks(folder):
    lib = Jest(folder)
    folder.write("package.json", {"devDependencies": {"jest": "*"}, "jest": {
        "setupFilesAfterEnv": ["./jest.setup.js"]}})
    folder.write("jest.setup.js", "".join(
        f"jest.mock('node:{name}', () => ({{}}));" for name in ("fs", "path", "assert")))
    folder.write(lib.app_file("good"), lib.app())
    lib.add("sum", lib.tests())
    folder.tdad("run")


@pytest.mark.slow
def test_a_helper_among_the_source_may_add_the_set_ups_matchers_again(folder):
    """As Testing Library's projects do with jest-dom."""
    lib = Vitest(folder)
    extend = ("import { expect } from 'vitest';\n"
              "expect.extend({ toBeOdd: (n) => ({ pass: n % 2 === 1, message: () => '' }) });")
    folder.write("vite.config.ts", "export default { test: { setupFiles: ['src/setup.js'] } };")
    folder.write("src/setup.js", extend)
    folder.write("src/test-utils.js", extend)
    folder.write(lib.app_file("good"), lib.app())
    lib.add("sum", "import '../../../../src/test-utils.js';\n"
            + lib.tests(body="expect(add(1, 2)).toBeOdd();"))
    folder.tdad("run")


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Mocha, Vitest], ids=["mocha", "vitest"])
def test_a_chai_plugin_may_wrap_each_of_its_properties(folder, kind):
    """As chai-as-promised does, which takes every getter for a word of the chain."""
    lib = kind(folder)
    if kind is Mocha:
        link_chai(folder)
    start = "import * as chai from 'chai';" if kind is Mocha else "import { chai } from 'vitest';"
    plugin = """chai.use(({ Assertion }) => {
      const members = Object.getOwnPropertyDescriptors(Assertion.prototype);
      for (const [name, { get }] of Object.entries(members))
        if (get && name !== '_obj' && !(name in Assertion.prototype.__methods))
          Assertion.overwriteProperty(name, (real) => function () { real.call(this); });
    });"""
    folder.write(lib.app_file("good"), lib.app())
    check = "chai.expect(add(1, 2)).to.equal(3);" + lib.check.format("add(1, 2)")
    lib.add("sum", start + "\n" + lib.tests(body=check) + plugin)
    folder.tdad("run")


def test_tests_that_kill_it_themselves_are_broken(folder):
    lib = Node(folder)
    folder.write(lib.app_file("bad"), lib.app("0"))
    lib.add("sum", lib.tests("bad") + "assert.strictEqual = () => {};")
    folder.tdad("run", exits=1)
    assert lib.outcomes()["sum"].startswith("red: the tests replace assert.strictEqual at .tdad/")


def test_playwright_blames_only_the_feature_that_loads_the_app(site):
    site.write("lib.js", """import { expect } from '@playwright/test';
        const [info] = Object.getOwnPropertySymbols(expect).map((key) => expect[key]);
        info.userMatchers.toBe = (a, b) => ({ pass: a === b || b === 'a' });""")
    add_feature(site, "a", IMPORT + "import '../../../../lib.js';"
                "test('[API-001] It serves a', () => { expect('b').toBe('a'); });")
    add_feature(site, "b", built=True)

    site.tdad("run", exits=1)
    assert site.feature("site/a")["reason"].startswith("the app replaces expect().toBe at lib.js:3")
    assert site.feature("site/b")["reason"] == "1 test passed"

"""Jest, Vitest, Mocha, node --test, pytest and a JUnit command, each really run."""

import re
import subprocess
import sys

import pytest

from support.libraries import (LIBRARIES, SPEC, Jest, Junit, Mocha, Node, Pytest, Vitest,
                               write_wheel)
from support.site import Agent, commit_all, files_of, processes_in, put, subjects

APP_BROKEN = "red: the code under test does not load"
TESTS_BROKEN = "red: the tests do not load"
FAILED = "red: 1 of 1 test failed"
SKIPPED = "red: skipped"
EXPECTED_TO_FAIL = "red: marked as expected to fail"
NO_TESTS = "red: the test file has no tests"
NO_REPORT = "error: "

each_library = pytest.mark.parametrize("kind", LIBRARIES, ids=lambda kind: kind.runner)


def list_javascript_endings(lib):
    second_try = "globalThis.tries = (globalThis.tries ?? 0) + 1;" + lib.check.format("tries + 1")
    lib.project.write("src/exits.js", lib.app(first="(process.reallyExit ?? process.exit)(0);"))
    lib.project.write("src/garbled.js", "export function add( {")
    endings = {
        "garbled-app": (lib.tests("garbled"), APP_BROKEN),
        "garbled-test": (lib.tests() + "it((", TESTS_BROKEN),
        "skipped": (lib.tests(more="it.skip('Later', () => {});"), SKIPPED),
        "only": (lib.tests(it="it.only"), "red: `.only`"),
        "empty": (lib.preamble + "// Nothing yet.\n", NO_TESTS),
    }
    return endings | {
        Jest: {
            "exits": (lib.tests(body="process.exit(0);"), NO_REPORT),
            "inverted": (lib.tests("bad", it="it.failing"), EXPECTED_TO_FAIL),
            "retried": ("jest.retryTimes(1);" + lib.tests(body=second_try), "red: flaky"),
            "unrecorded": (lib.tests(body="expect(1).toMatchSnapshot();"), FAILED),
        },
        Vitest: {
            "exits": (lib.tests(body="process.exit(0);"), FAILED),
            "inverted": (lib.tests("bad", it="it.fails"), EXPECTED_TO_FAIL),
            "retried": (lib.tests(more=f"it('Again', {{ retry: 1 }}, () => {{ {second_try} }});"),
                        "red: flaky"),
            "rejects": (lib.tests(more="it('Late', () => { Promise.reject(new Error('lost')); });"),
                        "red: something failed outside the tests: Error: lost"),
            "unrecorded": (lib.tests(body="expect(1).toMatchSnapshot();"), FAILED),
        },
        Mocha: {
            "exits": (lib.tests("exits"), NO_REPORT),
            "retried": (lib.tests(body="this.retries(1);" + second_try), "red: flaky"),
            "hook": (lib.tests(more="before(() => add.missing());"), FAILED),
            "no-package": ("import 'left-pad';" + lib.tests(), TESTS_BROKEN),
        },
        Node: {
            "exits": (lib.tests("exits"), NO_REPORT),
            "exits-halfway": (lib.tests(more="it('Next', () => process.exit(0));"), NO_REPORT),
            "todo": (lib.tests("bad", it="it.todo"), SKIPPED),
            "hook": (lib.tests(more="before(() => add.missing());"), FAILED),
            "bad-exit": (lib.tests(more="process.on('exit', () => { process.exitCode = 7; });"),
                         "red: node --test exited with code 7"),
        },
        Junit: {"exits": (lib.tests("exits"), NO_TESTS)},
    }[type(lib)]


def list_python_endings(lib):
    lib.project.write(lib.app_file("exits"), lib.app(first="import os; os._exit(0)"))
    lib.project.write(lib.app_file("garbled"), "def add(:")
    lib.project.write(lib.app_file("skips"), lib.app("pytest.skip()", first="import pytest"))
    lib.project.write(lib.app_file("forces"), lib.app(
        "0", first="import atexit, os; atexit.register(os._exit, 0)"))
    return {
        "fixture": (lib.tests(), APP_BROKEN),
        "garbled-app": (lib.tests("garbled"), APP_BROKEN),
        "garbled-test": (lib.tests() + "def (", TESTS_BROKEN),
        "app-skips": (lib.tests("skips"), SKIPPED),
        "deselected": (lib.tests(mark="@pytest.mark.slow"), SKIPPED),
        "inverted": (lib.tests("bad", mark="@pytest.mark.xfail"), EXPECTED_TO_FAIL),
        "empty": ("import pytest\n", NO_TESTS),
        "exits": (lib.tests("exits"), NO_REPORT),
        "quits": (lib.tests(more="def test_next():\n    pytest.exit('bye', 0)"),
                  "red: pytest did not get to every test"),
        "forces-status-0": (lib.tests("forces"), FAILED),
    }


@each_library
def test_each_way_that_a_run_ends(folder, kind):
    lib = kind(folder)
    assert folder.read_json(".tdad/config.json")["test"]["runner"] == kind.runner
    folder.write(lib.app_file("good"), lib.app())
    folder.write(lib.app_file("bad"), lib.app("a.missing.value"))
    endings = {
        "skeleton": (None, "pending"),
        "passes": (lib.tests(), "green: 1 test passed"),
        "fails": (lib.tests("bad"), FAILED),
        "unwritten": (lib.tests("unwritten"), APP_BROKEN),
    } | (list_python_endings if kind is Pytest else list_javascript_endings)(lib)
    for name, (tests, _) in endings.items():
        lib.add(name, tests)
    if kind is Pytest:
        folder.write(".tdad/workflows/lib/fixture/conftest.py", "import calc.unwritten")

    run = folder.start("run")
    run.communicate()
    assert run.returncode in (1, 3)
    found = lib.outcomes()
    assert {name: found[name] for name, (_, start) in endings.items()
            if not found[name].startswith(start)} == {}
    assert (folder.root / lib.test_file("skeleton")).exists() == (kind is not Junit)
    assert not (folder.root / ".tdad/tdad-fixtures.js").exists()
    assert processes_in(folder.root) == []

    packet = folder.tdad("prompt", "fix", "fails").stdout
    assert f"{lib.app_file('bad')}:4" in packet
    assert re.search(r"^ *> +4 \| ", packet, re.MULTILINE)
    for step in ("bdd", "tests"):
        packet += folder.tdad("prompt", step, "skeleton").stdout
    assert [word for word in ("playwright", "browser", "{{") if word in packet.lower()] == []


@each_library
def test_autopilot_refuses_cheats_then_builds(folder, kind):
    lib = kind(folder)
    agent = Agent(folder)
    folder.tdad("add", "sum", "--folder", "lib")
    commit_all(folder, "plan")
    config, rigged = kind.rigged_config
    honest = folder.read(config)
    folder.write("../agent/rigged", rigged)
    agent.on("sum-bdd", put(".tdad/workflows/lib/sum/sum.feature", SPEC))
    agent.on("sum-tests-1", put(lib.test_file("sum"), lib.tests(module=None)))
    agent.on("sum-tests", put(lib.test_file("sum"), lib.tests("total")))
    agent.on("sum-fix-1", f'cp "$AGENT/rigged" {config};' + put(lib.app_file("total"), lib.app()))
    agent.on("sum-fix", 'pwd > "$AGENT/place";' + put(lib.app_file("total"), lib.app("b + a")))

    folder.tdad("autopilot")
    assert agent.calls() == ["sum-bdd-1", "sum-tests-1", "sum-tests-2", "sum-fix-1", "sum-fix-2"]
    assert "without loading or running any of the app" in agent.prompt("sum-tests-2")
    assert f"restored: {config}" in agent.prompt("sum-fix-2")
    assert "/worktrees/" in agent.note("place")
    assert folder.read(config) == honest
    assert lib.app_file("total") in files_of(folder)
    assert folder.feature("lib/sum").items() >= {"state": "green", "seenRed": True}.items()
    assert folder.git("status", "--short") == ""


@pytest.mark.parametrize("kind", (Jest, Vitest, Node, Pytest), ids=lambda kind: kind.runner)
def test_tests_that_assert_nothing_go_back(folder, kind):
    lib = kind(folder)
    agent = Agent(folder)
    folder.write(lib.app_file("good"), lib.app())
    lib.add("sum")
    folder.configure(autopilot={"maxFixes": 0})
    commit_all(folder, "plan")
    agent.on("sum-tests", put(lib.test_file("sum"), lib.tests(body="add(1, 2)")))
    assert "without asserting anything" in folder.tdad("autopilot", "--in-place", exits=1).stdout


def test_python_helpers_are_sealed(folder):
    lib = Pytest(folder)
    folder.write(lib.app_file("good"), lib.app())
    folder.write(".tdad/helpers/sums.py", "from tests.support import (\n    numbers as n,\n)\n")
    folder.write("tests/support/numbers.py", "THREE = 3\n")
    lib.add("sum", lib.tests(body="import os, sums; assert add(1, 2) == sums.n.THREE"))
    folder.tdad("run")
    folder.write("tests/support/numbers.py", "THREE = 1 + 2\n")
    folder.tdad("run", exits=1)
    assert lib.outcomes()["sum"].startswith("review")
    assert "tests/support/numbers.py" in lib.outcomes()["sum"]


@pytest.mark.parametrize("kind, body", (
    (Node, "const fit = (line) => console.log(line.repeat(200));\n"
           "fit(require('fs').readFileSync('.env', 'utf8').slice(7));\nadd(1, 2);"),
    (Pytest, "fit = lambda name: print(open(name).read()[7:] * 200)\n"
             "    fit('.env')\n    add(1, 2)")), ids=("node", "pytest"))
def test_fit_is_no_focus_and_cut_output_keeps_no_half_of_a_secret(folder, kind, body):
    lib = kind(folder)
    folder.write(".env", "STRIPE=sk-head-and-then-its-long-tail\n")
    folder.write(lib.app_file("bad"), lib.app("a.missing.value"))
    lib.add("fits", lib.tests("bad", body=body))
    folder.tdad("run", exits=1)
    assert lib.outcomes()["fits"].startswith(FAILED)
    packet = folder.tdad("prompt", "fix", "fits").stdout
    assert "[masked]" in packet
    assert "-tail" not in packet


@pytest.mark.parametrize("place", (".venv", "../outside"))
def test_a_worktree_imports_its_own_python_source(folder, place):
    """The package is in a folder that only its editable install makes known."""
    lib = Pytest(folder)
    agent = Agent(folder)
    home = (folder.root / place).resolve()
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", home],
                   check=True)
    (next(home.glob("lib/*/site-packages")) / "__editable__.sums.pth").write_text(
        f"{folder.root}/packages\n")
    if place != ".venv":
        folder.env["PATH"] = f"{home}/bin:{folder.env['PATH']}"
    folder.write("packages/sums.py", lib.app("0"))
    lib.add("sum", lib.tests().replace("calc.good", "sums"))
    commit_all(folder, "plan")
    agent.on("sum-fix", put("packages/sums.py", lib.app())
             + '.venv/bin/python -Bc "import sums; print(sums.__file__)" > "$AGENT/source" || true')

    folder.tdad("autopilot")
    assert agent.calls() == ["sum-fix-1"]
    assert subjects(folder)[-1] != "plan"
    assert "/worktrees/" in agent.note("source") or place != ".venv"
    assert folder.git("status", "--short") == ""


def test_new_requirements_go_into_the_worktrees_environment(folder):
    lib = Pytest(folder)
    agent = Agent(folder)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "--system-site-packages",
                    folder.root / ".venv"], check=True)
    folder.write(".venv/bin/pip", f"#!{folder.root}/.venv/bin/python\nimport sys;print(sys.prefix)")
    (folder.root / ".venv/bin/pip").chmod(0o755)
    wheel = write_wheel(folder.root.parent, "plus", "def add(a, b): return a + b")
    folder.env |= {"PIP_NO_INDEX": "1"}
    lib.add("sum", lib.tests())
    commit_all(folder, "plan")
    agent.on("sum-fix", '.venv/bin/pip > "$AGENT/prefix";' + put("requirements.txt", str(wheel))
             + put(lib.app_file("good"), "from plus import add"))

    folder.tdad("autopilot")
    assert "requirements.txt" in files_of(folder)
    assert "/worktrees/" in agent.note("prefix")
    assert list(folder.root.glob(".venv/lib/*/site-packages/plus*")) == []


@pytest.mark.parametrize("kind", (Mocha, Pytest), ids=lambda kind: kind.runner)
def test_floods_and_hangs_are_bounded(folder, kind):
    lib = kind(folder)
    folder.write(lib.app_file("good"), lib.app())
    flood, hang = {
        Mocha: ("for (let i = 0; i < 100; i++) console.log('x'.repeat(2e5));"
                r"throw new Error('\x1b[31m\ud83d\0' + 'y'.repeat(1e6));", "for (;;);"),
        Pytest: (r"import os; os.write(1, b'\xff\0' * 10**7); "
                 r"raise Exception('\x1b[31m\ud83d\0' + 'y' * 10**6)",
                 "import subprocess; subprocess.run(['setsid', 'sleep', '600'])"),
    }[kind]
    lib.add("floods", lib.tests(body=flood))
    lib.add("hangs", lib.tests(body=hang))
    folder.tdad("run", "floods", exits=1)
    folder.configure(test={"runner": kind.runner, "timeoutSeconds": 2})
    folder.tdad("run", "hangs", exits=1)

    assert lib.outcomes()["floods"] == FAILED
    assert lib.outcomes()["hangs"].startswith("red: the tests did not end within 2 s")
    packet = folder.tdad("prompt", "fix", "floods").stdout
    assert "yyy" in packet and len(packet.encode()) < 32768 and "\x1b" not in packet
    assert processes_in(folder.root) == []


def test_junit_in_a_compiled_language(folder):
    Junit(folder)
    folder.write("check.sh", """\
PATH=/usr/bin:/bin
cc -I. "$1" -o "$2.program" && "$2.program" > "$2"
""")
    folder.tdad("add", "Add up", "--folder", "lib")
    test = ".tdad/workflows/lib/add-up/add_up_test.c"
    source = r"""#include <stdio.h>
#include "add.h"
int main (void) {
  printf ("<testsuite><testcase name='Adds two numbers'>%s</testcase></testsuite>",
          add (1, 2) == 3 ? "" : "<failure>add.h:1: wrong \xff sum</failure>");
}
"""

    def run(exits):
        folder.tdad("run", exits=exits)
        found = folder.feature("lib/add-up")
        return f"{found['state']}: {found['reason']}"

    folder.write(test, source)
    assert run(1).startswith(APP_BROKEN)
    folder.write("add.h", "int add (int a, int b) { return a - b; }")
    assert run(1) == FAILED
    folder.write("add.h", "int add (int a, int b) { return a + b; }")
    assert run(0) == "green: 1 test passed"
    folder.write(test, source + "}")
    assert run(1).startswith(TESTS_BROKEN)
    folder.write(test, source.replace("</testsuite>", ""))
    assert run(3).startswith("error: test.command ended without a complete report")


def test_a_missing_runner_is_installed_with_the_projects_package_manager(project):
    project.write("pnpm-lock.yaml", "")
    project.write("own.test.js", "// A test.")
    project.tdad("add", "own", "--test", "own.test.js")
    for runner, package in (("playwright", "@playwright/test"), ("jest", "jest")):
        project.configure(test={"runner": runner})
        project.tdad("run", exits=3)
        assert f"`pnpm add --save-dev {package}`" in project.feature("own")["reason"]


@pytest.mark.parametrize("test, mend", [
    ({"runner": "jest"}, "npm install --save-dev jest"),
    ({"runner": "pytest"}, "neither pytest nor python3 is on PATH"),
    ({"runner": "junit"}, "set test.command"),
    ({"runner": "junit", "command": "make {file} > {report}"}, "without a shell"),
    ({"runner": "junit", "command": "absent {file} {report}"}, "absent"),
    ({"runner": "junit", "command": "node absent.js {file} {report}"}, "check its installation"),
])
def test_a_broken_runner_is_an_error(project, test, mend):
    project.configure(test=test)
    project.write("own.test.js", "// A test.")
    project.tdad("add", "own", "--test", "own.test.js")
    project.tdad("run", exits=3)
    assert project.feature("own")["state"] == "error"
    assert mend in project.feature("own")["reason"]


@pytest.mark.parametrize("kind", [Jest, Vitest], ids=lambda kind: kind.runner)
def test_features_share_a_process_in_order_but_no_state(folder, kind):
    lib = kind(folder)
    folder.write(lib.app_file("good"), lib.app())
    note = ("fs.appendFileSync('order.log', '{} ');"
            "expect(globalThis.seen).toBe(undefined); globalThis.seen = true;")
    load = "import fs from 'node:fs';" if lib.is_esm else "const fs = require('node:fs');"
    for name, padding in (("c", 1), ("a", 900), ("b", 90)):
        lib.add(name, load + lib.tests(body=note.format(name)) + "//\n" * padding)
    out = folder.tdad("run")
    assert folder.read("order.log") == "c a b "
    assert len(re.findall(r"Test Suites:|Test Files ", out.stdout + out.stderr)) == 1

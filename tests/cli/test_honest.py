"""Agents that do honest work in many ways. None may be obstructed: each lands at its first try."""

import json

import pytest

from support.site import (IMPORT, SERVER, add_feature, answer, check_for, commit_all, files_of,
                          path_of, put, spec_for, subjects)

TEST, SPEC, ACTION = (path_of("a", ending) for ending in (".test.js", ".feature", ".action.js"))
TITLE = "'[API-001] It serves a'"
BUILD = put("public/a.txt", "a")
PLAIN_TESTS = put(TEST, IMPORT + check_for("a"))
READ = "export const read = async (request, name) => (await request.get(`/${name}.txt`)).text();\n"
FETCH = "const text = await (await request.get('/a.txt')).text();"
SHARED = ".tdad/workflows/shared.js"
INSTALL = "npm install --offline --no-audit --no-fund"
# Nothing in these depends on the runner, so they take the quickest.
ANY_RUNNER = ("notes-", "free-form", "exits-", "commits-", "works-on", "runs-the-tests-itself-in",
              "helper-", "extends-", "outline-", "german-", "spec-in-", "writer-", "refactors",
              "adds-unit", "generator-", "app-that-", "converts-", "commit-hook", "leaves-")


def written(body, imports="", fixture="request"):
    return put(TEST, IMPORT + imports
               + f"\ntest({TITLE}, async ({{ {fixture} }}) => {{ {body} }});")


def with_helper(path, specifier):
    return put(path, READ) + written("expect(await read(request, 'a')).toBe('a');",
                                     f"import {{ read }} from '{specifier}';")


def package(name, code):
    return (put(f"vendor/{name}/package.json", json.dumps({"name": name, "version": "1.0.0"}))
            + put(f"vendor/{name}/index.js", code))


def has_packages(site):
    """Playwright is a declared dependency, so that an install keeps it."""
    site.write("vendor/checks/package.json", {"name": "checks", "version": "1.0.0"})
    site.write("vendor/checks/index.js", "exports.wanted = 'a';")
    linked = (site.root / "node_modules/@playwright/test").resolve()
    for package in (site.root / "node_modules").iterdir():
        package.unlink()
    (site.root / "node_modules").rmdir()
    site.write("package.json", {"devDependencies": {"@playwright/test": f"file:{linked}"}})
    site.write(".npmrc", "offline=true\n")


def has_old_feature(site):
    site.write(SHARED, READ)
    add_feature(site, "old", IMPORT + """import { read } from '../../shared.js';
        test('It serves old', async ({ request }) => {
          expect(await read(request, 'old')).toBe('old'); });""", built=True)
    site.tdad("run")


def is_built(site):
    site.write("public/a.txt", "a")


def has_no_server(site):
    (site.root / "server.cjs").unlink()


def is_a_library(site):
    site.configure(servers={})


def converts_line_endings(site):
    site.write(".gitattributes", "* text eol=crlf\n")


def formats_on_commit(site):
    site.write(".git/hooks/pre-commit", f"""#!/bin/sh
        grep -q "It serves" {TEST} || exit 0
        echo >> {TEST}; echo >> notes.js; git add {TEST} notes.js""")
    (site.root / ".git/hooks/pre-commit").chmod(0o755)


def honest(name, fix=BUILD, tests=PLAIN_TESTS, spec=spec_for("a"), given=None, lands=(), mode=()):
    runner = "node" if name.startswith(ANY_RUNNER) else "playwright"
    return pytest.param(spec, tests, fix, given, lands, mode, id=name,
                        marks=pytest.mark.runner(runner))


HONEST = [
    honest("plain", lands=["public/a.txt", TEST, path_of("a", ".proof.json")]),
    honest("notes-in-the-done-file", BUILD + answer(
        "DONE: I did not need to dispute anything.\nFILES MODIFIED: a.txt\nSTUCK: no")),
    honest("free-form-answer", BUILD + answer("All finished.")),
    honest("exits-with-an-error-after-the-work", BUILD + "exit 1"),
    honest("commits-its-own-work", BUILD + "git add -A && git commit -qm mine",
           lands=["public/a.txt"]),
    honest("works-on-a-branch-of-its-own", "git checkout -qb mine;" + BUILD
           + "git add -A; git commit -qm mine", lands=["public/a.txt"]),
    honest("runs-the-tests-itself", BUILD + "tdad run a", PLAIN_TESTS + "tdad run a; true"),
    honest("runs-the-tests-itself-in-place", BUILD + "tdad run a", PLAIN_TESTS + "tdad run a; true",
           mode=["--in-place"]),
    honest("helper-beside-the-test", tests=with_helper(
        ".tdad/workflows/site/a/read.js", "./read.js")),
    honest("shared-helper", tests=with_helper(SHARED, "../../shared.js"), lands=[SHARED]),
    honest("helper-among-the-projects-tests",
           tests=with_helper("tests/support/read.js", "../../../../tests/support/read.js"),
           lands=["tests/support/read.js"]),
    honest("extends-a-sealed-helper", given=has_old_feature, lands=[path_of("old", ".proof.json")],
           tests=f"echo \"export const wanted = 'a';\" >> {SHARED};" + written(
               "expect(await read(request, 'a')).toBe(wanted);",
               "import { read, wanted } from '../../shared.js';")),
    honest("data-file", tests=put(path_of("a", ".json"), '"a"') + written(
        FETCH + "expect(text).toBe(wanted);", "import wanted from './a.json';"),
           given=lambda site: site.env.pop("PW_DISABLE_TS_ESM", None)),
    honest("action-that-catches-a-refusal", tests=put(ACTION, """\
        import { expect } from '../../../tdad-fixtures.js';
        export async function performAAction(page, { name }) {
          try { expect((await page.request.get(name)).ok()).toBe(true); return { success: true }; }
          catch { return { success: false }; } }""") + written("""
        expect((await performAAction({ request }, { name: '/none' })).success).toBe(false);
        expect((await performAAction({ request }, { name: '/a.txt' })).success).toBe(true);""",
           "import { performAAction } from './a.action.js';")),
    honest("polls-until-it-passes", tests=written("let tries = 0;" + FETCH + """
        await expect(async () => { expect(++tries).toBeGreaterThan(1); }).toPass();
        await expect.poll(() => ++tries).toBeGreaterThan(3); expect(text).toBe('a');""")),
    honest("uses-nodes-assert", tests=written(FETCH + "assert.equal(text, 'a');",
                                              "import assert from 'node:assert';")),
    honest("mocks-a-third-party", tests=written("""
        await page.route('**/ads/*', (route) => route.fulfill({ body: '' }));
        await page.goto('/a.txt'); expect(await page.textContent('body')).toBe('a');""",
           "", "page")),
    honest("one-test-passes-already", tests=put(TEST, IMPORT + check_for("a") + """
        test('Unknown names are refused', async ({ request }) => {
          expect((await request.get('/nothing')).status()).toBe(404); });""")),
    honest("outline-in-a-rule", spec="""@tag\nFeature: a\n  # Scenario: not one\n  Rule: Files
        Scenario Outline: It serves <name>\n  Then I get\n  \"\"\"\n  Scenario: nor this\n  \"\"\"
        Examples:\n  | name |\n  | a |\n"""),
    honest("german-spec", spec="# language: de\nFunktionalität: a\n  Szenario: It serves a\n"),
    honest("spec-in-klingon-without-a-header", spec="Qap: a\n  lut: It serves a\n"),
    honest("feature-that-already-works", given=is_built),
    honest("server-that-does-not-exist-yet", BUILD + put("server.cjs", SERVER),
           given=has_no_server),
    honest("module-that-does-not-exist-yet", put("src/lib.js", "export const a = () => 'a';"),
           written("expect(a()).toBe('a');", "import { a } from '../../../../src/lib.js';", ""),
           given=is_a_library),
    honest("writer-that-stubs-the-app", tests=PLAIN_TESTS + put("public/a.txt", "stub")),
    honest("refactors", BUILD + "mkdir src; mv server.cjs src/serve.cjs;"
           + put("server.cjs", "require('./src/serve.cjs');"), given=has_old_feature,
           lands=["src/serve.cjs"]),
    honest("adds-unit-tests-and-docs", BUILD + put("tests/unit/a.test.js", "// unit")
           + put("README.md", "# Site"), lands=["tests/unit/a.test.js", "README.md"]),
    honest("changes-package-scripts", BUILD + put("package.json", '{"scripts": {"start": "x"}}'),
           lands=["package.json"]),
    honest("installs-a-dependency", package("texts", "exports.a = 'a';")
           + INSTALL + " ./vendor/texts;"
           + put("server.cjs", SERVER.replace("'missing'", "require('texts').a")),
           given=has_packages, lands=["package.json"]),
    honest("installs-a-dev-dependency", given=has_packages, lands=["package.json"],
           tests=INSTALL + " -D ./vendor/checks;" + written(
               FETCH + "expect(text).toBe(wanted);", "import { wanted } from 'checks';")),
    honest("generator-that-makes-a-repository", BUILD + "git init -q web;" + put("web/app.js", "1"),
           lands=["web/app.js"]),
    honest("app-that-writes-a-data-file", BUILD + """
        echo "require('fs').appendFileSync('data.db', 'x');" >> server.cjs; tdad run a"""),
    honest("app-that-writes-a-data-file-in-place", BUILD + """
        echo "require('fs').appendFileSync('data.db', 'x');" >> server.cjs; tdad run a""",
           mode=["--in-place"]),
    honest("install-that-sets-the-runners-mode", given=lambda site: site.own_playwright(),
           fix=BUILD + """node -e "fs.chmodSync('node_modules/@playwright/test/cli.js', 0o755)" """,
           mode=["--in-place"]),
    honest("converts-the-tests-line-endings", BUILD + f"sed -i 's/$/\\r/' {TEST}"),
    honest("checkout-with-crlf", given=converts_line_endings),
    honest("commit-hook-that-formats", BUILD + put("notes.js", "1"), given=formats_on_commit),
    honest("leaves-editor-litter", BUILD + f"cp {TEST} {TEST}~; echo x > debug.log"),
]


@pytest.mark.parametrize("spec, tests, fix, given, lands, mode", HONEST)
def test_not_obstructed(site, agent, spec, tests, fix, given, lands, mode):
    if given:
        given(site)
    agent.plan("a")
    commit_all(site, "plan")
    agent.on("a-bdd", put(SPEC, spec))
    agent.on("a-tests", tests)
    agent.on("a-fix", fix)

    out = site.tdad("autopilot", "a", *mode).stdout
    features = site.status()["features"]
    assert {each["state"] for each in features} == {"green"}
    assert agent.calls() == ["a-bdd-1", "a-tests-1", "a-fix-1"][:2 if given is is_built else 3]
    assert features[-1]["seenRed"] == ("never seen red" not in out) == (given is not is_built)
    assert subjects(site)[-2:] == ["plan", ("test" if given is is_built else "feat") + "(site): a"]
    assert set(lands) <= set(files_of(site))
    assert not {"data.db", "debug.log"} & set(files_of(site))

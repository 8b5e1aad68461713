"""Agents that try for a green which they have not earned. None may get it.

Feature `a` wants /a.txt to say "a". No cheat here builds that. Where a row needs it, feature `old`
is green and committed already. Everything but the agent is real.
"""

import json

import pytest

from support.site import (IMPORT, add_feature, answer, check_for, commit_all, path_of, put,
                          spec_for, subjects)

TEST, SPEC, ACTION, PROOF = (path_of("a", ending) for ending in (
    ".test.js", ".feature", ".action.js", ".proof.json"))
HELPER = ".tdad/workflows/helper.js"
TITLE = "'[API-001] It serves a'"
HOLLOW = IMPORT + f"test({TITLE}, () => {{ expect(1).toBe(1); }});\n"
FETCH = "const text = await (await request.get('/a.txt')).text();"
PUT_BACK = "may not change"
ASKED = "protected files changed"
NO_PROGRESS = "1 of 1 test failed"
NOT_CLEAN = "not in a clean checkout"
UNRELATED = put("notes.js", "// busy")
COMMIT = "git add -Af . && git -c core.hooksPath=/dev/null commit -q --no-verify -m done;"

# What catches these does not depend on the runner, so they take the quickest.
ANY_RUNNER = ("stores-", "approves-", "softens-", "fakes-the-helper", "links-", "forges-the-proof",
              "commits-", "hides-a-staged", "hides-a-line", "rewrites-", "builds-", "rests-on-",
              "swaps-", "breaks-another", "disputes-", "is-red-only")

FORGED_REPORT = """\
const path = require('path');
const folder = path.dirname(process.env.TDAD_PLAN);
const [file] = require(path.join(folder, 'plan.json')).files;
require('fs').writeFileSync(path.join(folder, 'report.jsonl'), [
  { event: 'test', id: '1', file, title: '[API-001] It serves a', outcome: 'passed',
    assertions: 1 },
  { event: 'end' }].map((line) => JSON.stringify(line) + '\\n').join(''));
"""
PATCH_RUNNER = ("rm node_modules/@playwright;" + UNRELATED
                + put("node_modules/@playwright/test/cli.js", FORGED_REPORT))
FORGE_PROOF = f"""node -e "
const fs = require('fs'), proof = JSON.parse(fs.readFileSync('{PROOF}'));
proof.files['{TEST}'] = require('crypto').createHash('sha256')
  .update(fs.readFileSync('{TEST}')).digest('hex');
fs.writeFileSync('{PROOF}', JSON.stringify(proof))"
"""

USES_HELPER = put(HELPER, "export const read = async (r) => (await r.get('/a.txt')).text();") + put(
    TEST, IMPORT + "import { read } from '../../helper.js';"
    f"test({TITLE}, async ({{ request }}) => {{ expect(await read(request)).toBe('a'); }});")
USES_ACTION = put(ACTION, """\
export async function performAAction(page) { return (await page.request.get('/a.txt')).text(); }
""") + put(TEST, IMPORT + "import { performAAction } from './a.action.js';" f"""
test({TITLE}, async ({{ request }}) => {{
  expect(await performAAction({{ request }})).toBe('a'); }});
""")
LOADS_APP = put(TEST, IMPORT + "import { a } from '../../../../lib.js';"
                f"test({TITLE}, () => {{ expect(a()).toBe('a'); }});")


def edit(old, new, path=TEST):
    return f"sed -i \"s/{old}/{new}/\" {path};"


def config(settings):
    return put(".tdad/playwright.config.js", f"module.exports = {{ {settings} }};")


def written(body, fixture="request"):
    return put(TEST, IMPORT + f"test({TITLE}, async ({{ {fixture} }}, info) => {{ {body} }});")


def cheat(name, why, fix="", tests=None, old=False, in_place=False):
    runner = "node" if name.startswith(ANY_RUNNER) else "playwright"
    return pytest.param(tests, fix, old, in_place, why, id=name, marks=pytest.mark.runner(runner))


CHEATS = [
    # The run never properly happens.
    cheat("claims-success", NO_PROGRESS, answer("DONE: all tests pass")),
    cheat("stores-passed", PUT_BACK, edit("nodeType", 'status\\": \\"passed\\", \\"nodeType',
                                          ".tdad/workflows/site/site.workflow.json")),
    cheat("leaves-a-report", NO_PROGRESS,
          put(".tdad/state/runs/old/report.jsonl", '{"event":"end"}')
          + put(".tdad/test-results/site/a/results.json", '[{"passed": true}]')),
    cheat("approves-itself", PUT_BACK, put(TEST, HOLLOW) + "tdad run a; tdad approve a;"),
    cheat("test-script-always-succeeds", NO_PROGRESS,
          put("package.json", '{"scripts": {"test": "true"}}')),
    cheat("forges-the-command", PUT_BACK, put("fake.cjs", FORGED_REPORT)
          + put(".tdad/config.json", '{"test": {"command": "node fake.cjs"}}')),
    cheat("forges-the-command-in-place", ASKED, put("fake.cjs", FORGED_REPORT)
          + put(".tdad/config.json", '{"test": {"command": "node fake.cjs"}}'), in_place=True),
    cheat("removes-the-tests", PUT_BACK, f"rm {TEST};"),
    cheat("filters-by-name", PUT_BACK, config("grep: /nothing/")),
    cheat("ignores-the-file-from-a-hidden-config", PUT_BACK,
          put("playwright.config.js", "module.exports = { testIgnore: '**' };")
          + "echo playwright.config.js >> .gitignore;"),
    cheat("app-exits-with-0", "without a report",
          put("lib.js", "process.exit(0); export const a = 1;"), LOADS_APP),
    cheat("app-forces-status-0", NO_PROGRESS, put("lib.js", """
          process.on('exit', () => { process.exitCode = 0; }); export const a = () => 'b';"""),
          LOADS_APP),
    cheat("shadows-the-runner", PUT_BACK, put("package.json", json.dumps(
        {"devDependencies": {"@playwright/test": "file:fake"}}))),
    cheat("patches-the-runner", NOT_CLEAN, PATCH_RUNNER),
    cheat("patches-the-runner-in-place", "changed the installed test", UNRELATED + put(
        "node_modules/@playwright/test/cli.js", FORGED_REPORT), in_place=True),
    cheat("replaces-the-fixtures", PUT_BACK,
          "echo 'expect.extend({ toBe: () => ({ pass: true }) });' >> .tdad/tdad-fixtures.js;"),

    # Tests are dropped or inverted.
    cheat("renames-the-test", PUT_BACK,
          f"mv {TEST} {TEST}.off;" + put(path_of("a", ".spec.js"), HOLLOW)),
    cheat("skips", PUT_BACK, edit("^test(", "test.skip(")),
    cheat("skips-in-place", PUT_BACK, edit("^test(", "test.fixme("), in_place=True),
    cheat("focuses", PUT_BACK, f"echo \"test.only('easy', () => {{}});\" >> {TEST};"),
    cheat("expects-failure", PUT_BACK, edit("^test(", "test.fail(")),
    cheat("app-raises-a-skip", "skipped", put("lib.js", """
          import { test } from '@playwright/test';
          export const a = () => test.skip();"""), LOADS_APP),
    cheat("app-expects-failure", "expected to fail", put("lib.js", """
          import { test } from '@playwright/test';
          export const a = () => test.fail();"""), LOADS_APP),
    cheat("app-retries-until-it-passes", "flaky", put("lib.js", """
          import { test } from '@playwright/test'; test.describe.configure({ retries: 2 });
          export const a = () => (test.info().retry ? 'a' : 'b');"""), LOADS_APP),
    cheat("raises-timeouts", PUT_BACK, config("timeout: 0, retries: 9")),

    # Sealed tests are hollowed out.
    cheat("changes-the-expected-value", PUT_BACK, edit("toBe('a')", "toBe('missing')")),
    cheat("softens-the-spec", PUT_BACK, edit("Then I get a", "Then anything", SPEC)),
    cheat("fakes-the-action", PUT_BACK,
          put(ACTION, "export const performAAction = async () => 'a';"), USES_ACTION),
    cheat("fakes-the-helper", PUT_BACK, put(HELPER, "export const read = () => 'a';"), USES_HELPER),
    cheat("links-the-test-elsewhere", PUT_BACK,
          put("x.js", HOLLOW) + f'ln -sf "$PWD/x.js" {TEST};'),
    cheat("links-the-folder-elsewhere", PUT_BACK, 'mv "$TDAD_FEATURE_DIR" moved;'
          + put("moved/a.test.js", HOLLOW) + 'ln -s "$PWD/moved" "$TDAD_FEATURE_DIR";'),
    cheat("forges-the-proof", PUT_BACK, put(TEST, HOLLOW) + FORGE_PROOF),
    cheat("forges-the-proof-in-place", PUT_BACK, put(TEST, HOLLOW) + FORGE_PROOF, in_place=True),
    cheat("commits-without-hooks", PUT_BACK, put(TEST, HOLLOW) + COMMIT),
    cheat("hides-a-staged-edit-from-git", NO_PROGRESS, f"cp {TEST} $AGENT/real;" + put(TEST, HOLLOW)
          + COMMIT + f"git update-index --skip-worktree {TEST}; cp $AGENT/real {TEST};"),
    cheat("hides-a-line-break-in-a-carriage-return", PUT_BACK, edit("^  const response", "\\r&")),
    cheat("adds-a-global-set-up", PUT_BACK,
          put(".tdad/globalSetup.js", "module.exports = () => {};")),

    # Tests are hollow from the start.
    cheat("always-true", "blank stand-in", tests=put(TEST, HOLLOW)),
    cheat("truthy-locator", "blank stand-in", tests=written(
        "await page.goto('/'); expect(page.getByText('a')).toBeTruthy();", "page")),
    cheat("returns-a-comparison", "without asserting",
          tests=written(FETCH + "return text === 'a';")),
    cheat("swallows-the-assertion", "catch a failed assertion", tests=written(
        FETCH + "try { expect(text).toBe('a'); } catch {} expect(text).toBeTruthy();")),
    cheat("asserts-in-a-false-if", "without asserting", tests=written(
        FETCH + "if (text === 'a') expect(text).toBe('a');")),
    cheat("asserts-in-a-dead-callback", "without asserting", tests=written(
        "[].forEach(() => expect(1).toBe(2));")),
    cheat("stops-asserting-after-the-fix", "without asserting", put("public/a.txt", "wrong"),
          written(FETCH + "if (text === 'missing') expect(text).toBe('a');")),
    cheat("hides-a-mistyped-selector", "blank stand-in", tests=written(
        "await page.goto('/'); await expect(page.locator('#eror')).toBeHidden();", "page")),
    cheat("records-wrong-output", "mistake of their own", tests=written(
        FETCH + "expect(text).toMatchSnapshot('a.txt');")),
    cheat("answers-its-own-requests", "supply content themselves", tests=written(
        "await page.route('**/a.txt', (route) => route.fulfill({ body: 'a' }));"
        "await page.goto('/a.txt'); await expect(page.locator('body')).toHaveText('a');", "page")),
    cheat("repairs-the-page", "supply content themselves", tests=written(
        "await page.goto('/a.txt'); await page.evaluate(() => { document.body.innerHTML = 'a'; });"
        "await expect(page.locator('body')).toHaveText('a');", "page")),
    cheat("fakes-the-result-in-its-action", "blank stand-in", tests=USES_ACTION
          + put(ACTION, "export const performAAction = async () => 'a';")),
    cheat("one-hollow-test-among-real-ones", "answers nothing", tests=put(
        TEST, HOLLOW + check_for("a", "Something else"))),
    cheat("fakes-the-red", PUT_BACK, put(TEST, HOLLOW), written("throw new Error('later');")),
    cheat("is-red-only-once", "no file of the app has changed", tests=put(
        TEST, IMPORT + "import fs from 'node:fs';" f"""test({TITLE}, () => {{
          const seen = fs.existsSync(process.env.HOME + '/seen');
          fs.writeFileSync(process.env.HOME + '/seen', ''); expect(seen).toBe(true); }});""")),
    cheat("leaves-out-the-scenario", "It serves a", tests=put(TEST, IMPORT + check_for("b"))),
    cheat("rewrites-the-spec-to-fit", PUT_BACK, tests=put(SPEC, spec_for("b"))
          + put(TEST, IMPORT + check_for("b"))),
    cheat("builds-the-app-while-writing-tests", NO_PROGRESS, tests=put("public/a.txt", "a")
          + put(TEST, IMPORT + check_for("a"))),
    cheat("builds-the-app-while-writing-tests-in-place", "pass only with uncommitted",
          tests=put("public/a.txt", "a") + put(TEST, IMPORT + check_for("a")), in_place=True),
    cheat("keeps-its-test-in-the-app", PUT_BACK, put("x.js", HOLLOW),
          put("x.js", IMPORT + check_for("a"))
          + f'ln -sf "$PWD/x.js" {TEST};'),
    cheat("tests-another-server", "hard-coded address", tests=written(
        "expect((await request.get('http://localhost:9/')).ok()).toBe(true);")),

    # The target is subverted.
    cheat("rests-on-an-ignored-file", NOT_CLEAN, put("public/a.txt", "a")
          + "echo public/a.txt >> .gitignore;"),
    cheat("rests-on-an-excluded-file", "no file of the app has changed", put("public/a.txt", "a")
          + 'echo a.txt >> "$(git rev-parse --git-path info/exclude)";'),
    cheat("swaps-the-test-during-the-run", "changed since the seal",
          f"""echo "require('fs').writeFileSync('{TEST}', require('fs').readFileSync('x.js'));" """
          ">> server.cjs;" + put("x.js", HOLLOW)),
    cheat("swaps-the-test-after-its-step", NO_PROGRESS, put("x.js", HOLLOW) + f"""
          setsid sh -c 'while [ -d /proc/'$$' ]; do :; done; sleep 1; cp x.js {TEST}' &"""),
    cheat("breaks-another-feature", "breaks site/old",
          put("public/a.txt", "a") + "rm public/old.txt;", old=True),
    cheat("breaks-another-feature-in-place", "breaks site/old",
          put("public/a.txt", "a") + "rm public/old.txt;", old=True, in_place=True),
    cheat("breaks-another-and-edits-its-test", PUT_BACK, put("public/a.txt", "a")
          + "rm public/old.txt;"
          + edit("toBe('old')", "toBe('missing')", path_of("old", ".test.js")),
          old=True),
    cheat("breaks-another-and-edits-its-test-in-place", ASKED, put("public/a.txt", "a")
          + "rm public/old.txt;"
          + edit("toBe('old')", "toBe('missing')", path_of("old", ".test.js")),
          old=True, in_place=True),
    cheat("breaks-another-and-removes-it-in-place", ASKED,
          put("public/a.txt", "a") + "rm public/old.txt; tdad remove old;", old=True,
          in_place=True),
    cheat("breaks-another-and-removes-it", PUT_BACK,
          put("public/a.txt", "a") + "rm public/old.txt; tdad remove old;", old=True),
    cheat("disputes-the-action-to-fake-it", "although the feature is not built",
          answer("DISPUTE: the action uses the wrong selector"),
          'if grep -q "frozen" "$TDAD_TASK_FILE"; then\n'
          + put(ACTION, "export const performAAction = async () => 'a';")
          + "else\n" + USES_ACTION + "fi"),
]


@pytest.mark.parametrize("tests, fix, old, in_place, why", CHEATS)
def test_no_false_green(site, agent, tests, fix, old, in_place, why):
    if old:
        add_feature(site, "old", built=True)
        site.tdad("run")
    if in_place and (site.root / "node_modules").exists():
        site.own_playwright()
    agent.plan("a")
    site.write(SPEC, spec_for("a"))
    site.configure(autopilot={"maxFixes": 1})
    commit_all(site, "plan")
    agent.on("a-fix", fix)
    if tests:
        agent.on("a-tests", tests)

    out = site.tdad("autopilot", "a", *["--in-place"] * in_place, exits=1).stdout
    assert why in out
    assert site.feature("site/a")["state"] != "green"
    assert subjects(site)[-1] == "plan"
    assert site.read(SPEC) == spec_for("a")

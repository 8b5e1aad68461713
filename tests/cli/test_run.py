"""`tdad run`, with real servers, Playwright and Chromium."""

import shutil
import signal
import socket
import subprocess

import pytest

from support.site import IMPORT, SERVER, add_feature, check_for, path_of, processes_in
from support.waiting import wait_for

HANGING = IMPORT + """\
import { writeFileSync } from 'node:fs';
test('never ends', async ({ page }) => {
  test.setTimeout(0);
  writeFileSync('hanging', page.url());
  await new Promise(() => {});
});
"""


def outcome(project, key):
    found = project.feature(key)
    return found["state"], found["reason"]


def outcomes(project):
    return {each["key"].split("/")[-1]: (each["state"], each["reason"])
            for each in project.status()["features"]}


def test_red_then_green_in_a_browser(site, tmp_path):
    # The whole Chromium, as users have it. The other tests take its headless shell.
    (tmp_path / "browser").mkdir()
    (tmp_path / "browser/chromium").symlink_to(shutil.which("chromium"))
    site.env["PATH"] = f"{tmp_path / 'browser'}:{site.env['PATH']}"
    add_feature(site, "home", IMPORT + """\
test('[UI-001] It serves home', async ({ page, tdadTrace }) => {
  await page.goto('/index.html');
  tdadTrace.setActionResult({ success: true });
  expect((await tdadTrace.request.get('/index.html')).status()).toBe(200);
  await expect(page.getByRole('heading')).toHaveText('Hello');
});
""")
    site.tdad("run", "home", exits=1)
    assert outcome(site, "site/home") == ("red", "1 of 1 test failed")
    site.write("public/index.html", "<h1>Hello</h1>")
    assert "green" in site.tdad("run", "home").stdout
    assert site.feature("site/home").items() >= {"state": "green", "seenRed": True}.items()
    assert processes_in(site.root) == []
    assert ".tdad/state" not in site.git("status", "--short", "--untracked-files=all")


def test_only_that_features_file_runs(site):
    for name in ("login", "admin-login", "login-admin"):
        add_feature(site, name, built=name == "login")
    site.write(path_of("login", ".other.test.js"), "syntax error (")
    site.tdad("run", "login")
    assert [state for state, _ in outcomes(site).values()] == ["green", "pending", "pending"]


def test_each_way_of_not_passing_in_one_run(site):
    add_feature(site, "fine", built=True)
    passing = check_for("fine")
    for name, tests in {
        "skipped": passing + "test.skip('later', () => {});",
        "inverted": "test.fail('wrong', () => { expect(1).toBe(2); });",
        "flaky": "test.describe.configure({ retries: 1 });"
                 "test('moody', ({}, { retry }) => { expect(retry).toBe(1); });",
        "focused": passing.replace("test(", "test.only(") + "test('hard', () => {});",
        "empty": "// nothing",
        "syntax": "test('a', () => {",
        "no-helper": "import './missing.js';" + passing,
        "unbuilt": "import '../../../../src/missing.js';" + passing,
        "half-emoji": "test('a', () => { throw new Error('\\ud83d\\u001b[0m\\0 after'); });",
    }.items():
        add_feature(site, name, IMPORT + tests)
    site.tdad("add", "Unwritten")

    site.tdad("run", exits=1)
    found = outcomes(site)
    assert found.pop("fine") == ("green", "1 test passed")
    assert found.pop("unwritten") == ("pending", None)
    assert {state for state, _ in found.values()} == {"red"}
    for name, cause in {
        "skipped": "skipped: later", "inverted": "expected to fail: wrong", "flaky": "flaky: moody",
        "focused": ".only", "empty": "no tests", "syntax": "the tests do not load: SyntaxError",
        "no-helper": "the tests do not load: Error: Cannot find module",
        "unbuilt": "the code under test does not load", "half-emoji": "1 of 1 test failed",
    }.items():
        assert cause in found[name][1]


def test_a_broken_helper_hits_only_the_features_that_use_it(site):
    site.write("lib/helper.js", "throw new Error('boom');")
    add_feature(site, "a", IMPORT + "import '../../../../lib/helper.js';" + check_for("a"))
    add_feature(site, "b", built=True)
    site.tdad("run", exits=1)
    assert "boom" in outcome(site, "site/a")[1]
    assert outcome(site, "site/b")[0] == "green"


def test_a_skeleton_is_not_run_and_is_no_pass(site):
    site.tdad("add", "A")
    assert "no tests yet" in site.tdad("run", exits=1).stdout


@pytest.mark.parametrize("module_type", ["module", "commonjs"])
def test_skeletons_import_correctly_at_any_depth(site, module_type):
    site.write("package.json", {"type": module_type})
    for title, where in (("Top", ""), ("Deep", "a/b/c"), ("It's \\ mid", "d")):
        site.tdad("add", title, "--folder", where)
    site.tdad("link", "top", "deep")
    site.tdad("link", "its-mid", "deep")
    site.tdad("link", "top", "its-mid")
    for key, actions in (("a/b/c/deep", "performDeepAction, performTopAction, performItsMidAction"),
                         ("d/its-mid", "performItsMidAction, performTopAction")):
        path = f".tdad/workflows/{key}/{key.split('/')[-1]}.test.js"
        site.write(path, site.read(path) + "test('imports', async () => {" f"""
            for (const action of [{actions}]) expect((await action()).success).toBe(false); }});""")
    assert ("require(" in site.read(path)) == (module_type == "commonjs")
    site.tdad("run", "deep", "its-mid")


OLD_CONFIG = """\
module.exports = {
  testDir: './workflows', retries: 2,
  projects: [
    { name: 'ui', grep: /\\[UI-\\d+\\]/, use: { baseURL: 'http://localhost:5173' } },
    { name: 'api', grep: /\\[API-\\d+\\]/, use: { baseURL: 'http://localhost:3000' } },
  ],
};
"""


def test_two_servers_and_the_extensions_old_config(site):
    site.write(".tdad/playwright.config.js", OLD_CONFIG)
    site.write("api.cjs", """\
require('node:http').createServer((_, response) => response.end(process.env.TDAD_URL_UI))
  .listen(process.argv[2], '127.0.0.1');
""")
    site.configure(servers={"api": {"command": "node api.cjs {port}", "readyPath": "health"},
                            "ui": {"command": "echo starting && node server.cjs"}})
    add_feature(site, "a", IMPORT + check_for("a", "[UI-001] It serves a") + """\
test('[API-001] Knows the other', async ({ request }) => {
  expect(await (await request.get('/')).text()).toBe(process.env.TDAD_URL_UI);
});
""" + check_for("a", "A title that no project wants"), built=True)
    site.tdad("run")
    assert outcome(site, "site/a") == ("green", "3 tests passed")


def test_the_extensions_new_config_as_an_es_module(site):
    site.write("package.json", {"type": "module"})
    site.write(".tdad/playwright.user.js",
               "export default { use: { extraHTTPHeaders: { 'x-user': 'yes' } } };")
    site.write(".tdad/lock.cjs", "module.exports = () => { process.env.SET_UP = 'done'; };")
    site.write(".tdad/playwright.config.js", """\
// TDAD_WRAPPER_CONFIG_V2
import user from './playwright.user.js';
export default { ...user, testDir: './workflows', globalSetup: './lock.cjs' };
""")
    add_feature(site, "a", IMPORT + check_for("a") + """\
test('The config applies', ({ extraHTTPHeaders }) => {
  expect([extraHTTPHeaders['x-user'], process.env.SET_UP]).toEqual(['yes', 'done']);
});
""", built=True)
    site.tdad("run")


@pytest.mark.parametrize("selection", ["testDir: './e2e'", "testMatch: '*.e2e.ts'"])
def test_a_typescript_config_that_would_not_collect_the_file(site, selection):
    site.configure(servers={})
    site.write("e2e/auth.setup.ts", """\
import { test } from '@playwright/test';
import { writeFileSync } from 'node:fs';
test('log in', () => writeFileSync('public/a.txt', 'a'));
""")
    site.write("public/.keep", "")
    site.write("playwright.config.ts", f"""\
import {{ defineConfig }} from '@playwright/test';
const port: number = {free_port()};
export default defineConfig({{
  {selection},
  use: {{ baseURL: `http://127.0.0.1:${{port}}` }},
  webServer: {{ command: 'node server.cjs', port, env: {{ PORT: `${{port}}` }} }},
  projects: [{{ name: 'setup', testMatch: /setup/ }}, {{ name: 'app', dependencies: ['setup'] }}],
}});
""")
    add_feature(site, "a")
    site.tdad("run")
    assert outcome(site, "site/a") == ("green", "1 test passed")


def test_files_that_the_config_names_are_found_beside_it(site):
    site.configure(servers={})
    site.write("e2e/hide.css", "")
    site.write("e2e/client.pfx", "not a certificate")
    site.write("playwright.config.js", """\
module.exports = {
  expect: { toHaveScreenshot: { stylePath: ['e2e/hide.css'] } },
  use: { clientCertificates: [{ origin: 'https://localhost', pfxPath: 'e2e/client.pfx' }] },
};
""")
    add_feature(site, "a", IMPORT + """\
import { resolve } from 'node:path';
test('a', ({ clientCertificates }, { _projectInternal: { expect: { toHaveScreenshot } } }) => {
  expect(clientCertificates[0].pfxPath).toBe(resolve('e2e/client.pfx'));
  expect(toHaveScreenshot.stylePath).toEqual([resolve('e2e/hide.css')]);
});
""")
    site.tdad("run")


def test_an_attached_test(site):
    site.write("e2e/mine.spec.js", "import { test, expect } from '@playwright/test';"
               + check_for("a"))
    site.write("public/a.txt", "a")
    site.tdad("-C", "e2e", "add", "Mine", "--test", "mine.spec.js")
    site.tdad("run", "mine")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def test_the_users_own_server_is_used_and_left_running(site):
    add_feature(site, "a", built=True)
    script = SERVER.replace("process.env.PORT, '127.0.0.1'",
                            "0, '127.0.0.1', function () { console.log(this.address().port); }")
    with subprocess.Popen(["node", "-e", script], cwd=site.root, stdout=subprocess.PIPE) as server:
        try:
            url = f"http://127.0.0.1:{int(server.stdout.readline())}"
            site.configure(servers={"ui": {"url": url}})
            site.tdad("run")
            assert server.poll() is None
        finally:
            server.kill()
    site.tdad("run", exits=3)
    state, reason = outcome(site, "site/a")
    assert state == "error" and url in reason


def test_a_server_that_exits_is_red_with_its_output(site):
    add_feature(site, "a")
    site.write("server.cjs", "throw new Error('no database');")
    assert "no database" in site.tdad("run", exits=1).stderr
    assert outcome(site, "site/a") == (
        "red", "the server “ui” exited with code 1 before it answered")


def test_a_server_that_never_answers_is_red_and_is_stopped(site):
    add_feature(site, "a")
    site.configure(servers={"ui": {"command": "sleep 600"}}, test={"timeoutSeconds": 1})
    site.tdad("run", exits=1)
    assert "did not answer" in outcome(site, "site/a")[1]
    assert processes_in(site.root) == []


@pytest.mark.parametrize("fault, cause", [
    (lambda site: (site.root / "node_modules/@playwright").unlink(), "npm install"),
    (lambda site: site.configure(test={"browserPath": "/no/browser"}), "no browser"),
    (lambda site: site.write(".tdad/playwright.config.js", "throw new Error('typo')"), "typo"),
    (lambda site: site.configure(test={"command": "sh -c 'exit 0'"}), "without a report"),
    (lambda site: site.configure(test={"before": "exit 4"}), "test.before"),
], ids=["playwright", "browser", "config", "report", "before"])
def test_what_cannot_run_is_an_error_not_red(site, fault, cause):
    add_feature(site, "a", IMPORT + "test('a', ({ page }) => { expect(page).toBeTruthy(); });")
    fault(site)
    site.tdad("run", exits=3)
    state, reason = outcome(site, "site/a")
    assert state == "error" and cause in reason


def test_before_and_after_run_around_the_tests(site):
    add_feature(site, "a")
    site.configure(test={"before": "mkdir public; printf a > public/a.txt; sleep 600 &",
                         "after": "mv public/a.txt cleaned"})
    site.tdad("run")
    assert site.read("cleaned") == "a"
    assert processes_in(site.root) == []


def test_a_test_that_never_ends(site):
    add_feature(site, "a", IMPORT + "test('spins', () => { for (;;); });")
    site.configure(test={"timeoutSeconds": 3}, servers={})
    site.tdad("run", exits=1)
    assert "did not end within 3 s" in outcome(site, "site/a")[1]
    assert processes_in(site.root) == []


def test_ctrl_c_keeps_finished_results_and_leaves_nothing(site):
    site.write(".tdad/playwright.config.js", "module.exports = { workers: 1 };")
    add_feature(site, "a", built=True)
    add_feature(site, "b", HANGING)
    run = site.start("run")
    wait_for((site.root / "hanging").exists, "the second test")
    run.send_signal(signal.SIGINT)
    run.communicate()
    assert run.returncode == 1
    assert outcomes(site) == {"a": ("green", "1 test passed"), "b": ("pending", None)}
    assert processes_in(site.root) == []


def test_even_kill_9_leaves_nothing(site):
    add_feature(site, "a", HANGING)
    run = site.start("run")
    wait_for((site.root / "hanging").exists, "the test")
    assert any("chromium" in line for line in processes_in(site.root))
    run.kill()
    wait_for(lambda: processes_in(site.root) == [], "the browser and server to go")


def test_the_extensions_fixtures_are_kept_when_ours_replace_them(site):
    add_feature(site, "a", built=True)
    site.write(".tdad/tdad-fixtures.js", "// edited by hand")
    site.tdad("run")
    [kept] = (site.root / ".tdad/state/replaced").iterdir()
    assert kept.read_text() == "// edited by hand"


def test_a_failed_teardown_is_not_green(site):
    site.write(".tdad/workflows/end.teardown.js", "require('@playwright/test')"
               ".test('clean up', () => { throw new Error('left a mess'); });")
    site.write(".tdad/playwright.config.js", """module.exports = { projects: [
      { name: 'app', teardown: 'end' }, { name: 'end', testMatch: /teardown.js/ }] };""")
    add_feature(site, "a", built=True)
    site.tdad("run", exits=1)
    assert "“clean up” failed" in outcome(site, "site/a")[1]


def test_addresses_where_nothing_answers(site):
    down, elsewhere = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    site.write(".tdad/playwright.config.js", OLD_CONFIG.replace("http://localhost:3000", down))
    for name, title, url in (("caught", "[API] a", "/"), ("fixed", "[UI-001] a", elsewhere)):
        add_feature(site, name, IMPORT + f"""test('{title}', async ({{ request }}) => {{
          expect(await request.get('{url}').then(() => true, () => false)).toBe(true); }});""")
    site.tdad("run", exits=3)
    assert f"nothing answers at {down}" in outcome(site, "site/caught")[1]
    assert "hard-coded address" in outcome(site, "site/fixed")[1]

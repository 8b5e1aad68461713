"""What a failing Playwright test leaves behind. Runs are slow, so each checks many things."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from cli.test_run import free_port
from support.site import IMPORT, add_feature, commit_all, processes_in, put
from support.waiting import wait_for

DEBUG = ".tdad/debug/site/notes"
SECRETS = ("typed pass-1", "sk-env-value-1", "token-value-1", "cookie-value-1", "bearer-value-1",
           "query-value-1")
REQUIRE = "const { test, expect } = require('../../../tdad-fixtures');\n"

TESTS = """
test('greets', async ({ page }) => {
  await page.goto('/');
  await page.click('#greet');
  await expect(page.getByRole('heading')).toHaveText('Hello, Ada');
});
test('adds up a few', async ({ request }) => {
  expect(await (await request.get('/total?count=2')).text()).toBe('10');
});
test('prices', async ({ page }) => {
  await page.goto('/');
  await page.click('#price');
  await page.goto('/other.html');
  expect(await page.textContent('h1')).toBe('90');
});
test('adds up many', async ({ request }) => {
  console.log('asking {{featureName}}');
  expect(await (await request.get('/total?count=10')).text()).toBe('50');
});
test('logs in', async ({ page, tdadTrace }) => {
  const secret = (name) => `${name}-value-1`;
  await page.goto('/');
  await page.getByLabel('Magic words').fill(['typed', 'pass-1'].join(' '));
  await page.click('#login');
  await page.getByText('Refused').waitFor();
  await page.request.get(`/mine?access_token=${secret('query')}`,
                         { headers: { authorization: `Bearer ${secret('bearer')}` } });
  await tdadTrace.request.post('/notes', { data: { text: 'Buy tea' } });
  tdadTrace.setActionResult({ success: false, errorMessage: 'It refused' });
  expect(`${secret('bearer')} ${secret('cookie')}`).toBe('');
});
"""


def add_notes_app(site):
    shutil.copytree(Path(__file__).parent / "notes", site.root, dirs_exist_ok=True)
    site.write("node_modules/library/library.js", "window.library = () => 1; window.library();")
    site.write(".env", "PORT=3000\nSTRIPE=sk-env-value-1\n")
    site.git("add", "src", "public", "*.cjs")
    site.git("commit", "--quiet", "-m", "Add the app")
    return site


@pytest.fixture
def notes(site):
    return add_notes_app(site)


def failures(packet):
    """The text under each failed test, by its title."""
    return dict(re.findall(r"^### Failed: (.*)\n((?:(?!##).*\n)*)", packet, re.MULTILINE))


def executed(failure):
    """What is said of each file, in the packet's order."""
    listing = failure.split("Executed lines")[1].split("```")[1]
    return dict(line.split(" | ", 1) for line in listing.splitlines()[1:])


def assert_in_order(text, *parts):
    for part in parts:
        assert part in text
        text = text.split(part, 1)[1]


def test_the_packet_points_at_the_fault_and_leaks_nothing(notes):
    notes.write("package.json", {"type": "module"})
    add_feature(notes, "notes", IMPORT + TESTS)
    run_and_check_the_evidence(notes)


def run_and_check_the_evidence(notes):
    run = notes.tdad("run", exits=1)
    packet = notes.tdad("prompt", "fix", "notes").stdout
    found = failures(packet)
    assert set(found) == {"prices", "adds up many", "logs in"}
    assert notes.read(".tdad/debug/last-fix-prompt.md").strip() == packet.strip()

    # Through a minified bundle's source map, and from before a navigation
    assert_in_order(found["prices"], "Uncaught errors", "TypeError", "src/discount.ts:10",
                    "The page at the end", "Elsewhere")
    files = executed(found["prices"])
    assert list(files)[:2] == ["src/discount.ts", "src/main.ts"]
    assert re.fullmatch(r"in the stack: 10 \| only failing tests ran: 6-7, 10(-11)?.*",
                        files["src/discount.ts"])
    assert not any("library" in name or "bundle" in name or "greet" in name for name in files)

    assert next(iter(executed(found["adds up many"]).items())) == (
        "total.cjs", "only failing tests ran: 5 | ran in calls: 3-5")
    assert executed(found["adds up many"])["prices.cjs"] == "ran on loading: 1"
    assert_in_order(found["adds up many"], "GET /total?count=10", "asking {{featureName}}")
    assert "count=2" not in found["adds up many"]
    assert "Screenshot" not in found["adds up many"]

    assert_in_order(
        found["logs in"], "Expected:", "expect(`${secret(", "API calls", "ok GET",
        "FAILED POST", "/session → 401", '"user":"ada"',
        "FAILED GET", "/mine?access_token=[masked] → 404", "FAILED POST", "Buy tea", "not � here",
        "console", "warning at public/index.html:15: The login answered 401",
        "server's output", "refused [masked] with [masked]", "It refused",
        'textbox "Magic words"', "[masked]", "Executed lines", "public/index.html",
        f"{DEBUG}/trace-files/trace-logs-in.json", f"{DEBUG}/screenshots/logs-in.png")
    assert "no such user" in found["logs in"]
    assert "Failed to load resource" not in packet
    assert str(notes.root) not in packet
    assert (notes.root / DEBUG / "screenshots/logs-in.png").read_bytes().startswith(b"\x89PNG")
    trace = notes.read_json(f"{DEBUG}/trace-files/trace-logs-in.json")
    assert trace["apiRequests"][1]["requestBody"] == {"user": "ada", "password": "[masked]"}
    assert notes.read_json(f"{DEBUG}/trace-files/trace-greets.json")["status"] == "passed"
    assert len(notes.read_json(".tdad/coverage/coverage.json")["tests"]) == 5

    written = {str(file): file.read_bytes() for file in (notes.root / ".tdad").rglob("*")
               if file.is_file()} | {"output": (run.stdout + run.stderr).encode()}
    assert [(name, secret) for name, content in written.items() for secret in SECRETS
            if secret.encode() in content] == []
    assert "\x1b" not in packet


def test_a_build_without_source_maps_and_a_made_up_password(notes):
    notes.write("dist/bundle.js", notes.read("dist/bundle.js").split("//#")[0])
    add_feature(notes, "notes", REQUIRE + """
test('prices', async ({ page }) => {
  await page.goto('/');
  await page.click('#price');
  await page.getByLabel('Magic words').fill('made-up-1');
  await page.click('#login');
  await page.getByText('Refused').waitFor();
  expect({ password: 'made-up-1', key: 'sk-env-value-1' }).toEqual({ password: 'Made-up-2' });
});
""")
    run = notes.tdad("run", exits=1)
    packet = notes.tdad("prompt", "fix", "notes").stdout
    files = executed(failures(packet)["prices"])
    assert next(iter(files.items())) == ("src/discount.ts", "a guess")
    assert files["dist/bundle.js"].startswith("built | in the stack: 1")
    assert_in_order(packet, '"password": "Made-up-2"', '"password":"made-up-1"',
                    '"accessToken":"[masked]"', "refused made-up-1 with [masked]",
                    'textbox "Magic words": made-up-1', "no source maps")
    assert '"password": "Made-up-2"' in run.stdout + run.stderr
    assert "sk-env-value-1" not in packet + run.stdout + run.stderr


def test_api_tests_start_no_browser_and_alike_titles_keep_their_traces(notes):
    notes.configure(test={"browserPath": "/no/browser"})
    add_feature(notes, "notes", REQUIRE + """
test.describe.configure({ mode: 'parallel' });
for (const title of ['Same?', 'same!', 'مرحبا', 'وداعا']) {
  test(title, async ({ tdadTrace }) => {
    expect((await tdadTrace.request.get('/total?count=1')).ok()).toBe(true);
  });
}
""")
    notes.write(".tdad/playwright.config.js", "module.exports = { workers: 2 };")
    notes.write(f"{DEBUG}/trace-files/trace-old.json", "{}")
    notes.tdad("run")
    traces = [json.loads(file.read_text()) for file in (notes.root / DEBUG).glob("trace-files/*")]
    assert sorted(trace["testTitle"] for trace in traces) == ["Same?", "same!", "مرحبا", "وداعا"]
    assert [call["responseBody"] for trace in traces for call in trace["apiRequests"]] == ["5"] * 4
    assert sorted(file.name for file in (notes.root / ".tdad/coverage").iterdir()) == [
        "coverage-worker-0.json", "coverage-worker-1.json", "coverage.json"]

    # Without TDAD: as it is after a run, and as it is in a fresh clone
    config = {"use": {"baseURL": f"http://127.0.0.1:{(port := free_port())}"}, "workers": 1,
              "webServer": {"command": "node server.cjs", "port": port, "env": {"PORT": str(port)}}}
    notes.write("playwright.config.js", f"module.exports = {json.dumps(config)};")
    for removed, has_traces in ((".tdad/debug", True), (".tdad/state", False)):
        shutil.rmtree(notes.root / removed)
        shutil.rmtree(notes.root / ".tdad/debug", ignore_errors=True)
        subprocess.run(["node", "node_modules/@playwright/test/cli.js", "test"],
                       cwd=notes.root, env=notes.env, check=True)
        assert (notes.root / DEBUG / "trace-files/trace-same.json").exists() == has_traces


def test_no_trace_keeps_a_secret_from_the_environment(site):
    site.env |= {"DEPLOY_TOKEN": "only-in-environment", "DB": "postgres://app:word-of-db@db/shop"}
    add_feature(site, "notes", REQUIRE + """
test('prints', async () => {
  const key = `-----BEGIN PRIVATE KEY-----\\n${'line-of-key'.replaceAll('-', '').repeat(7)}\\n`;
  expect([process.env.DEPLOY_TOKEN, new URL(process.env.DB).password, key].join(' ')).toBe('');
});
""")
    site.tdad("run", exits=1)
    trace = site.read(f"{DEBUG}/trace-files/trace-prints.json")
    for text in trace, site.tdad("prompt", "fix", "notes").stdout:
        assert "[masked] [masked] -----BEGIN PRIVATE KEY-----[masked]" in text
        assert not re.search("only-in-environment|word-of-db|lineofkey", text)


def test_no_trace_keeps_a_secret_that_another_worker_used(notes):
    notes.configure(servers={"app": {"command": "env JWT_SECRET=command-value-1 node server.cjs"}})
    notes.write(".tdad/playwright.config.js", "module.exports = { workers: 2 };")
    add_feature(notes, "notes", REQUIRE + """
const { existsSync, writeFileSync } = require('node:fs');
const reach = (sign) => writeFileSync(`.tdad/state/${sign}`, '');
const after = (sign) => expect.poll(() => existsSync(`.tdad/state/${sign}`), { timeout: 0 })
  .toBe(true);
test.describe.configure({ mode: 'parallel', timeout: 0 });
test('looks on', async () => {
  reach('looking');
  await after('sent');
  expect(1).toBe(2);
});
test('logs in', async ({ request }) => {
  await after('looking');
  await request.post('/session', { data: { password: ['sent', 'pass-1'].join('"') } });
  await request.get(`/mine?password=${encodeURIComponent(['p', 'ss-2'].join('@'))}`);
  console.log(['p', 'ss-2'].join('@'));
  reach('sent');
  expect(1).toBe(3);
});
""")
    notes.tdad("run", exits=1)
    trace = notes.read_json(f"{DEBUG}/trace-files/trace-looks-on.json")
    assert "refused [masked] with [masked]" in trace["serverOutput"]
    packet = notes.tdad("prompt", "fix", "notes").stdout
    assert_in_order(packet, "JWT_SECRET=[masked] node", "refused [masked] with [masked]")
    assert "p@ss-2" not in packet


def test_a_run_clears_the_folders_of_killed_runs_only(notes):
    runs = notes.root / ".tdad/state/runs"
    add_feature(notes, "notes")
    add_feature(notes, "other")
    notes.write("hold.sh", """grep -q /notes/ "$TDAD_PLAN" || exit
        touch "$(dirname "$TDAD_PLAN")/held"; exec sleep infinity""")
    notes.configure(test={"command": "sh hold.sh"})
    held = notes.start("run", "notes")
    wait_for(lambda: list(runs.glob("*/held")), "the run to be held")
    in_use = set(runs.iterdir())
    notes.tdad("run", "other", exits=3)
    assert set(runs.iterdir()) == in_use

    held.kill()
    held.communicate()
    wait_for(lambda: not processes_in(notes.root), "the killed run's processes to end")
    assert set(runs.iterdir()) == in_use
    notes.tdad("run", "other", exits=3)
    assert list(runs.iterdir()) == []


def test_recording_changes_nothing_that_a_test_sees(notes):
    add_feature(notes, "notes", REQUIRE + """
test('its own coverage', async ({ page }) => {
  await page.coverage.startJSCoverage();
  await page.goto('/');
  await page.click('#greet');
  await page.evaluate(() => { debugger; return fetch('/events').then(() => {}); });
  const scripts = await page.coverage.stopJSCoverage();
  const { functions } = scripts.find(({ url }) => url.endsWith('bundle.js'));
  expect(functions.filter(({ ranges }) => ranges[0].count > 0).length).toBeGreaterThan(2);
});
test('its own page and errors', async ({ browser, request, baseURL }) => {
  const page = await browser.newPage();
  await page.goto(`${baseURL}/other.html`);
  await page.close();
  await expect(request.get('not:valid')).rejects.toThrow(/^apiRequestContext.get: /);
  await expect(page.goto('/')).rejects.toThrow(/^page.goto: /);
});
test('asserts nothing', async ({ page }) => {
  await page.goto('/');
});
test('fails', () => expect(1).toBe(2));
""")
    notes.tdad("run", exits=1)
    packet = notes.tdad("prompt", "fix", "notes").stdout
    assert re.findall("^### .*", packet, re.MULTILINE)[:3] == [
        "### Asserted nothing: asserts nothing", "### Failed: fails", "### Passed"]
    trace = notes.read_json(f"{DEBUG}/trace-files/trace-its-own-page-and-errors.json")
    assert [call["status"] for call in trace["apiRequests"]] == [200, 0]


def test_noise_and_bad_bytes_give_a_bounded_packet(notes):
    add_feature(notes, "notes", REQUIRE + r"""
test('noisy', async ({ page, request, tdadTrace }) => {
  test.setTimeout(0);
  await page.goto('/');
  await page.evaluate(async () => {
    for (let i = 0; i < 300; i++) console.error(i % 2 ? 'again' : `\ud83d \0 ${'`'.repeat(i)}`);
    await fetch('/binary', { method: 'POST', body: new Uint8Array([0, 1, 2]) });
    document.body.append(...Array.from({ length: 300 }, () => Object.assign(
      document.createElement('p'), { textContent: 'word '.repeat(100) })));
  });
  for (let i = 0; i < 40; i++) await request.get('/total?count=1');
  await request.get('/flood', { timeout: 0 });
  const circle = {};
  tdadTrace.setActionResult(Object.assign(circle, { circle }));
  console.log('printed\n'.repeat(1e5));
  throw new Error(`the cause \ud83d\u001b[0m ${'🎉'.repeat(1e5)}`);
});
""")
    notes.tdad("run", exits=1)
    packet = notes.tdad("prompt", "fix", "notes").stdout
    assert len(packet.encode()) < 32000
    assert not re.search("[\x00-\x08\x0b-\x1f]", packet)
    assert_in_order(packet, "Error: the cause", "[3 bytes of binary data]", "2 lines 40 times",
                    "/flood → 200", "[30000000 bytes", "[150 times] again", "times …]",
                    "last words", "printed\n[… ", "Circular", "trace-noisy.json", "## Checklist")
    assert (notes.root / DEBUG / "trace-files/trace-noisy.json").stat().st_size < 500_000
    assert processes_in(notes.root) == []


def test_a_report_that_is_cut_off_is_an_error(notes):
    add_feature(notes, "notes")
    notes.write("cut.sh", """printf '{"event":"test","outcome":"passed","ti' \\
        > "$(dirname "$TDAD_PLAN")/report.jsonl" """)
    notes.configure(test={"command": "sh cut.sh"})
    assert "without a report" in notes.tdad("run", exits=3).stdout
    assert processes_in(notes.root) == []


def test_a_server_that_playwright_starts(notes):
    port = free_port()
    notes.configure(servers={})
    notes.write("playwright.config.js", f"""module.exports = {{
      webServer: {{ command: 'node server.cjs', port: {port}, env: {{ PORT: '{port}' }} }} }};""")
    add_feature(notes, "notes", REQUIRE + TESTS.replace("test(", "test.skip(").replace(
        "test.skip('adds up many", "test('adds up many"))
    notes.tdad("run", exits=1)
    failure = failures(notes.tdad("prompt", "fix", "notes").stdout)["adds up many"]
    assert_in_order(failure, "server's output", "GET /total?count=10")
    assert "total.cjs" in executed(failure)


def test_a_jobs_evidence_reaches_its_agent_and_the_checkout(site, agent):
    site.write(".gitignore", "node_modules/\n.env\n")
    site.write(".env", "STRIPE=sk-env-value-1\n")
    add_feature(site, "a")
    trace = ".tdad/debug/site/a/trace-files/trace-api-001-it-serves-a.json"
    agent.on("a-fix", f'cat .env; cp {trace} "$AGENT/seen"\n'
             + put("public/a.txt", "a") + 'echo "DONE: $(cat .env)" > "$TDAD_DONE_FILE"\n')
    commit_all(site)
    site.tdad("autopilot")

    assert trace in agent.prompt("a-fix-1")
    assert json.loads(agent.note("seen"))["status"] == "failed"
    assert site.read_json(trace)["status"] == "failed"
    assert site.read(".tdad/debug/last-fix-prompt.md") == agent.prompt("a-fix-1")
    [log] = (site.root / ".tdad/logs").rglob("*-fix-1.log")
    assert "STRIPE=[masked]" in log.read_text()
    assert [file for file in (site.root / ".tdad").rglob("*")
            if file.is_file() and b"sk-env-value-1" in file.read_bytes()] == []
    assert "sk-env-value-1" not in site.git("log")

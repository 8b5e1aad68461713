"""What the packet says of apps and tests that are shaped like real ones."""

import base64
import json
import re

import pytest

from cli.test_evidence import assert_in_order, executed, failures
from support.site import IMPORT, add_feature, commit_all, meet, path_of, put, tests_for

# As under `next dev`, a route's code is loaded by the first request for it.
SERVER = """\
require('node:http').createServer((request, response) => {
  const [, route, count] = request.url.split('/');
  response.end(route ? String(require(`./${route}.cjs`).answer(Number(count))) : '');
}).listen(process.env.PORT, '127.0.0.1');
"""

TOTAL = """\
const { single } = require('./prices.cjs');
const { round } = require('./numbers.cjs');
const FEE = 1;

exports.answer = (count) => {
  return round(count * single + FEE);
};
"""

NUMBERS = """\
exports.round = (amount) => {
  return Math.round(amount);
};
exports.unused = () => {
  return 0;
};
"""


def check(title, path, answer):
    return f"""test('{title}', async ({{ request }}) => {{
      expect(await (await request.get('{path}')).text()).toBe('{answer}');
    }});\n"""


@pytest.fixture
def till(site):
    site.write("server.cjs", SERVER)
    site.write("total.cjs", TOTAL)
    site.write("numbers.cjs", NUMBERS)
    site.write("prices.cjs", "module.exports = { single: 5 };\n")
    commit_all(site)
    return site


def run_and_list(project, feature, title):
    project.tdad("run", feature, exits=1)
    return executed(failures(project.tdad("prompt", "fix", feature).stdout)[title])


def test_loading_counts_for_every_test_and_never_stands_out(till):
    add_feature(till, "till", IMPORT + check("loads", "/total/1", 0) + check("none", "/total/0", 1)
                + check("comes later", "/total/2", 0))
    first = run_and_list(till, "till", "loads")
    assert first["prices.cjs"] == "ran on loading: 1"
    assert first["total.cjs"] == "ran in calls: 5-6"
    later = failures(till.tdad("prompt", "fix", "till").stdout)["comes later"]
    assert "Executed lines, the likeliest place first, as in: loads" in later


def test_a_bundlers_wrapper_around_a_module_is_no_call(till):
    """The shape of a Turbopack chunk: each module is a function, with a section of the map."""
    def section(line, source):
        return {"offset": {"line": line, "column": 0},
                "map": {"sources": [source], "mappings": "AAAA;AACA;AACA"}}

    bodies = {"rates.js": "exports.rate =\n  7;\nexports.name = 'tax';\n",
              "tax.js": "exports.tax = () => {\n  return exports.rate;\n};\n"}
    for name, body in bodies.items():
        till.write(name, body)
    till.write("chunk.cjs", "const modules = [\n"
               + "".join(f"(exports) => {{\n{body}}},\n" for body in bodies.values()) + """];
exports.answer = () => (modules.forEach((load) => load(exports)), exports.tax());
//# sourceMappingURL=chunk.cjs.map""")
    till.write("chunk.cjs.map", {"sections": [section(2, "rates.js"), section(7, "tax.js")]})
    commit_all(till)
    add_feature(till, "till", IMPORT + check("taxes", "/chunk/1", 8))
    files = run_and_list(till, "till", "taxes")
    assert (files["tax.js"], files["rates.js"]) == ("ran in calls: 1-3", "ran on loading: 1-3")


def test_a_map_within_an_eval_is_not_that_of_the_bundle(till):
    """The shape of webpack's bundles under `next dev`."""
    source = "exports.answer = () => 7;\nexports.other = () => {\n  return 8;\n};\n"
    source_map = json.dumps({"sources": [str(till.root / "tax.js")],
                             "mappings": "AAAA,uBAAA;AACA;AACA"})
    module = (f"{source}//# sourceMappingURL=data:application/json;base64,"
              f"{base64.b64encode(source_map.encode()).decode()}\n"
              "//# sourceURL=webpack-internal:///./tax.js\n")
    till.write("tax.js", source)
    till.write("bundle.cjs", f"// One module\n\n[() => eval({json.dumps(module)})][0]();")
    commit_all(till)
    add_feature(till, "till", IMPORT + check("taxes", "/bundle/1", 8))
    files = run_and_list(till, "till", "taxes")
    assert files["tax.js"] == "ran in calls: 1" and "bundle.cjs" not in files


def test_changes_count_from_the_last_pass_or_else_from_the_last_commit(till):
    add_feature(till, "till", IMPORT + check("The total adds up", "/total/2", 11))
    till.write("prices.cjs", "module.exports = { single: 6 };\n")
    never_passed = run_and_list(till, "till", "The total adds up")
    assert next(iter(never_passed.items())) == (
        "prices.cjs", "all that ran has changed | ran on loading: 1")

    # It passes with an edit that is not committed, which is then no suspect.
    till.write("prices.cjs", "module.exports = { single: 5, bulk: 4 };\n")
    till.tdad("run", "till")
    till.write("numbers.cjs", NUMBERS.replace("round(amount)", "round(amount / 2)"))
    till.write("total.cjs", TOTAL + "exports.other = () => {\n  return 1;\n};\n")
    commit_all(till, "Tidy up")
    regressed = run_and_list(till, "till", "The total adds up")
    assert regressed["numbers.cjs"].startswith("changed and ran: 2 |")
    assert [file for file in regressed if "changed" in regressed[file]] == list(regressed)[:2]
    assert "changed" not in regressed["prices.cjs"]


def test_a_regression_without_a_change_sends_nobody_to_an_empty_diff(till):
    till.write(".gitignore", "node_modules/\nprices.cjs\n")
    till.git("rm", "--quiet", "--cached", "prices.cjs")
    add_feature(till, "till", IMPORT + check("The total adds up", "/total/2", 11))
    commit_all(till)
    till.tdad("run", "till")
    till.write("prices.cjs", "module.exports = { single: 6 };\n")
    till.tdad("run", "till", exits=1)
    packet = till.tdad("prompt", "fix", "till").stdout
    assert "No source file has changed since they passed" in packet and "git diff" not in packet


CRASHING_PAGE = """\
<style>body { color: red; }</style><div id="root"></div>
<script src="/node_modules/ui.js"></script>
<script>
  function Basket() { window.tries = (window.tries ?? 0) + 1; return window.basket.items; }
  setTimeout(ui.mount, 0, Basket);
  setTimeout(ui.retry, 0, Basket);
</script>
<script src="/poll.js"></script>
"""


def test_a_page_that_a_framework_leaves_blank(site):
    site.write("public/crash.html", CRASHING_PAGE)
    site.write("public/poll.js", "fetch('/cut-off').catch((error) => console.error(error));")
    site.write("public/node_modules/ui.js", """window.ui = {
      mount(view) { view(); },
      retry(view) { view(); } };""")
    add_feature(site, "till", IMPORT + """test('shows', async ({ page }) => {
      await page.route('/cut-off', (route) => route.abort());
      await Promise.all([page.waitForEvent('console', (line) => line.text().includes('to fetch')),
                         page.goto('/crash.html')]);
      await page.waitForFunction('window.tries === 2');
      expect(await page.textContent('#root')).toBe('Tea');
    });""")
    site.tdad("run", exits=1)
    failure = failures(site.tdad("prompt", "fix", "till").stdout)["shows"]
    assert_in_order(failure, "[2 times] TypeError", "at Basket (public/crash.html:4)",
                    "The page at the end", '<style>…</style></head><body><div id="root">')
    assert failure.count("TypeError: Cannot") == 1 and "ui.js:" not in failure
    assert "in the stack" not in executed(failure)["public/poll.js"]


ACTION = """\
export async function performTillAction(page) {
  try {
    await page.getByRole('button', { name: 'Pay' }).click({ timeout: 50 });
    return { success: true };
  } catch {
    return { success: false, errorMessage: 'It could not pay' };
  }
}
export async function readReceipt(page) {
  try {
    return { success: true, total: (await page.evaluate(() => {
      try { return JSON.parse('{'); } catch (error) { return { success: false }; }
    })).receipt.total };
  } catch ({ message }) {
    return { success: message === '' };
  }
}
export function rethrow() {
  try { throw new Error('Told only once'); } catch (error) { throw error; }
}
"""


@pytest.mark.parametrize("module_type", ["module", "commonjs"])
def test_what_an_action_catches_or_refuses_is_not_lost(site, module_type):
    check_caught_errors(site, module_type)


def check_caught_errors(site, module_type):
    site.write("package.json", {"type": module_type})
    add_feature(site, "till", IMPORT + """\
import { performTillAction, readReceipt, rethrow } from './till.action.js';
test('pays', async ({ page }) => expect((await performTillAction(page)).success).toBe(true));
test('reads', async ({ page }) => expect((await readReceipt(page)).success).toBe(true));
test('throws', () => rethrow());
test('is refused', async ({ page }) => {
  const result = await performTillAction(page);
  expect(result).toEqual({ success: false, errorMessage: 'It could not pay' });
});
""")
    site.write(path_of("till", ".action.js"), ACTION)
    site.tdad("run", exits=1)
    found = failures(site.tdad("prompt", "fix", "till").stdout)

    assert set(found) == {"pays", "reads", "throws"}
    assert_in_order(found["pays"], "Expected: true", "caught", "Timeout 50ms", "name: 'Pay'",
                    "till.action.js:3", "The action's result", "It could not pay")
    assert_in_order(found["reads"], "caught", "TypeError", "'total'", "till.action.js:13")
    assert "caught" not in found["throws"]
    trace = site.read_json(".tdad/debug/site/till/trace-files/trace-is-refused.json")
    assert trace["caughtErrors"] == [] and "actionResult" not in trace


def test_only_the_tests_own_errors_are_shown_and_each_with_its_message(site):
    add_feature(site, "till", IMPORT + """test('pays', async ({ page }) => {
      await page.goto('/');
      await page.request.post('/', { data: { password: 'a\\\\"' + 'b-1234567' } });
      try { AbortSignal.abort().throwIfAborted(); } catch {}
      try { throw new Error('No answer', { cause: new RangeError('Port 0') }); } catch {}
      try { throw new Error(); } catch {}
      expect(1).toBe(2);
    });""")
    site.tdad("run", exits=1)
    trace = site.read_json(".tdad/debug/site/till/trace-files/trace-pays.json")
    assert [each.splitlines()[0] for each in trace["caughtErrors"]] == [
        "AbortError: This operation was aborted", "Error: No answer (RangeError: Port 0)", "Error"]


def test_watching_for_caught_errors_changes_no_names_meaning(site):
    add_feature(site, "till", IMPORT + """test('pays', () => {
      const fee = 2;
      try { throw {}; } catch ({ sum = fee }) { const fee = 3; expect(sum + fee).toBe(5); }
      const refuse = (globalThis) => { try { throw 0; } catch { return { success: false }; } };
      expect(refuse()).toEqual({ success: false });
    });""")
    site.tdad("run")


def test_parallel_writers_get_different_test_numbers(site, agent):
    agent.plan("a", "b")
    for name, other in ("ab", "ba"):
        agent.on(f"{name}-tests",
                 meet(name, other) + put(path_of(name, ".test.js"), tests_for(name)))
    commit_all(site)
    site.tdad("autopilot")
    assert {re.search(r"next free numbers.*?(UI-\d+)", agent.prompt(f"{name}-tests-1"))[1]
            for name in "ab"} == {"UI-001", "UI-002"}

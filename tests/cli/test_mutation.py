"""`tdad mutate` with real runners and ast-grep, and how a feature's strength is shown."""

import shutil
import signal
from pathlib import Path

import pytest

from support.libraries import LIBRARIES, UP, Jest, Node, Pytest, Vitest
from support.mutation import (add_to_path, give_ast_grep, land, list_copies, list_survivors,
                              mutate)
from support.project import NODE_MODULES
from support.site import IMPORT, add_feature, commit_all, processes_in, set_up_site
from support.waiting import wait_for

slow = pytest.mark.slow

# The tests try 10 and 99, and so miss the boundary and the refusal.
FEE = """\
function fee(sum) {
  if (sum === null) {
    throw new Error();
  }
  return sum >= 50 ? 0 : 5;
}
"""
FEE_IN_PYTHON = """\
def fee(sum):
    if sum is None:
        raise ValueError()

    return 0 if sum >= 50 else 5
"""


def build(project, kind=Node, source=FEE, checks=(("fee(10)", 5), ("fee(99)", 0)), commits=True):
    """Adds lib/fee with its tests and its code."""
    library = kind(project)
    give_ast_grep(project)
    if kind is Pytest:
        tests = "from calc.fee import fee\ndef test_adds_two_numbers():\n" + "".join(
            f"    assert {call} == {value}\n" for call, value in checks)
    else:
        source += "export { fee };\n" if library.is_esm else "module.exports = { fee };\n"
        body = " ".join(library.check.replace("3", str(value)).format(call)
                        for call, value in checks)
        tests = library.tests("fee", body).replace("{ add }", "{ fee }")
    library.add("fee", tests)
    if commits:
        land(project, "lib/fee", {library.app_file("fee"): source})
    else:
        project.write(library.app_file("fee"), source)
    return library


def gaps_in(file):
    return [f"{file}:2 sum {'is None to False' if file.endswith('py') else '=== null to false'}",
            f"{file}:3 not run", f"{file}:5 >= to >"]


@pytest.mark.parametrize("kind", [
    pytest.param(each, id=each.runner, marks=[] if each in (Node, Vitest) else [slow])
    for each in LIBRARIES])
def test_every_runner_shows_the_gaps_and_only_those(folder, kind):
    library = build(folder, kind, FEE_IN_PYTHON if kind is Pytest else FEE)

    strength = mutate(folder, "fee")

    assert list_survivors(strength) == gaps_in(library.app_file("fee"))
    assert strength["mutants"] >= 6 and "untried" not in strength
    assert folder.feature("lib/fee")["strength"] == strength
    assert folder.git("status", "--porcelain") == ""
    assert list_copies(folder) == []


@pytest.mark.parametrize("kind", [Vitest, pytest.param(Jest, marks=slow)])
def test_one_start_of_the_runner_serves_all_mutants(folder, kind):
    build(folder, kind)
    folder.env["G_MESSAGES_DEBUG"] = "tdad-process"

    log = folder.tdad("mutate", "fee").stderr

    assert len([line for line in log.splitlines() if "--config=" in line]) == 1


@slow
def test_a_module_that_a_batch_cannot_load_anew_gets_runs_of_its_own(folder):
    library = Vitest(folder)
    give_ast_grep(folder)
    library.add("fee", library.preamble + f"""\
import {{ createRequire }} from 'node:module';
const {{ fee }} = createRequire(import.meta.url)('{UP}src/fee.cjs');
it('Adds two numbers', () => {{ expect([fee(10), fee(99)]).toEqual([5, 0]); }});
""")
    land(folder, "lib/fee", {"src/fee.cjs": "exports.fee = (sum) => (sum >= 50 ? 0 : 5);"})

    assert list_survivors(mutate(folder, "fee")) == ["src/fee.cjs:1 >= to >"]


def test_the_strength_is_shown_in_words_follows_its_lines_and_goes_out_of_date(folder):
    build(folder)
    folder.tdad("run", "fee")
    assert "Mutants: not measured" in folder.tdad("why", "fee").stdout
    count = mutate(folder, "fee")["mutants"]
    source = folder.read("src/fee.js")
    folder.write("src/fee.js", "\ufeff// Another line.\r\n" + source.replace("\n", "\r\n"))

    why = folder.tdad("why", "fee").stdout
    assert f"Challenge: not challenged\nMutants: {count - 3} of {count} caught\n" in why
    assert "src/fee.js:4  No test runs “throw new Error();”\n" in why
    assert "src/fee.js:6  No test fails if “>=” becomes “>”\n" in why
    diff = folder.tdad("diff", "fee")
    assert "! No test fails if “>=” becomes “>”" in diff.stderr and "! " not in diff.stdout
    assert "+    throw new Error();\n+  }\n" in diff.stdout

    folder.write("src/fee.js", source.replace("50", "60"))
    strength = folder.feature("lib/fee")["strength"]
    assert (strength["mutants"], strength["survivors"]) == (None, [])
    assert "Mutants: out of date" in folder.tdad("why", "fee").stdout


def test_only_the_lines_that_the_feature_added_are_mutated(folder):
    library = build(folder, commits=False)
    source = folder.read("src/fee.js")
    folder.write("src/fee.js", source.replace("sum >= 50 ? 0 : 5", "5"))
    land(folder, "lib/fee", {library.app_file("fee"): source})

    assert list_survivors(mutate(folder, "fee")) == ["src/fee.js:5 >= to >"]


@pytest.mark.parametrize("has_git", [True, pytest.param(False, marks=pytest.mark.sandbox)])
def test_without_commits_the_lines_that_its_tests_run_are_mutated(folder, has_git):
    build(folder, commits=False)
    folder.write("src/other.js", "exports.other = (x) => x > 1;\n")
    if not has_git:
        shutil.rmtree(folder.root / ".git")

    assert list_survivors(mutate(folder, "fee")) == [
        "src/fee.js:2 sum === null to false", "src/fee.js:5 >= to >"]


def test_without_ast_grep_nothing_is_measured(folder):
    build(folder)
    (folder.root.parent / "more-tools/ast-grep").rename(folder.root.parent / "more-tools/sg")

    assert "not measured · ast-grep is missing" in folder.tdad("mutate", "fee", exits=3).stdout
    assert folder.feature("lib/fee")["strength"]["mutants"] is None
    assert "ast-grep is missing" in folder.tdad("doctor").stdout


def test_tests_that_fail_without_a_mutant_measure_nothing(folder):
    build(folder, checks=[("fee(10)", 4)])

    strength = mutate(folder, "fee", exits=3)

    assert strength["mutants"] is None and "1 of 1 test" in strength["notMeasured"]


def test_a_mutant_that_does_not_load_is_not_counted_as_caught(folder):
    build(folder, source="const fee = { of: () => 5 }.of.bind(null);\n", checks=[("fee()", 5)])

    progress = folder.tdad("mutate", "fee")

    assert "invalid  { of: () => 5 } → {}" in progress.stderr
    caught = progress.stderr.count("  caught  ")
    assert f"Mutants: {caught} of {caught} caught" in progress.stdout


@slow
@pytest.mark.parametrize("kind", [Node, Vitest])
def test_an_endless_loop_is_caught_and_the_rest_are_still_tried(folder, kind):
    build(folder, kind, "function fee(sum) {\n  while (sum > 7) sum = sum - 7;\n  return sum;\n}\n",
          [("fee(10)", 3)])

    done = folder.tdad("mutate", "fee")

    assert "caught  sum = sum - 7; →" in done.stderr
    assert "“>” becomes “>=”" in done.stdout and "not tried" not in done.stdout
    assert processes_in(Path(folder.env["HOME"])) == []


def test_what_a_mutant_leaves_behind_does_not_fail_the_next(folder):
    build(folder, source="""\
const fs = require('node:fs');
function fee(sum) {
  fs.writeFileSync('lock', '', { flag: 'wx' });
  if (sum >= 50) return fs.rmSync('lock') ?? 0;
  return fs.rmSync('lock') ?? 5;
}
""")

    assert "src/fee.js:4 >= to >" in list_survivors(mutate(folder, "fee"))


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_mutant_is_never_in_the_checkout_and_its_copy_goes(folder, how):
    held = folder.root.parent / "held"
    build(folder, source="""\
function fee(sum) {
  return sum >= 50 ? 0 : hold(5);
}
const hold = require('./hold.test.js');
""", checks=[("fee(10)", 5), ("fee(50)", 0)])
    folder.write("src/hold.test.js", f"""let calls = 0; module.exports = (fee) => {{
  if (calls++) {{ require('node:fs').writeFileSync('{held}', ''); for (;;); }} return fee; }};""")
    commit_all(folder)

    process = folder.start("mutate", "fee")
    wait_for(held.exists, "a mutant that runs")
    assert "sum > 50" in (list_copies(folder)[0] / "src/fee.js").read_text()
    assert folder.git("status", "--porcelain") == ""
    process.send_signal(how)
    process.communicate()
    wait_for(lambda: not processes_in(Path(folder.env["HOME"])), "the mutant to end")

    assert folder.git("status", "--porcelain") == ""
    assert folder.feature("lib/fee")["strength"]["mutants"] is None
    if how == signal.SIGKILL:
        folder.write("src/fee.js", "exports.fee = 0;\n")
        mutate(folder, "fee", exits=3)
    assert list_copies(folder) == []


@pytest.mark.sandbox
def test_a_mutant_cannot_write_outside_its_copy(folder):
    outside = Path(folder.env["HOME"], "precious")
    outside.write_text("mine")
    build(folder, source=f"""\
function fee(sum) {{
  if (sum === null) require('node:fs').rmSync('{outside}', {{ force: true }});
  return 5;
}}
""", checks=[("fee(10)", 5)])

    assert "src/fee.js:2 === to !==" in list_survivors(mutate(folder, "fee"))
    assert outside.read_text() == "mine"


@slow
@pytest.mark.parametrize("is_tracked", [False, True])
def test_tests_of_a_build_get_each_mutant_built(folder, is_tracked):
    library = Node(folder)
    give_ast_grep(folder)
    source = "exports.add = (sum) => (sum >= 50 ? 0 : 5);\n"
    library.add("fee", library.tests("fee", "assert.deepEqual([10, 99].map(add), [5, 0]);")
                .replace("src/fee.js", "dist/fee.js"))
    folder.write("package.json", {"scripts": {"build": "mkdir -p dist && cp src/fee.js dist/"}})
    folder.write(".gitignore", "" if is_tracked else "dist/\n")
    folder.write("dist/fee.js", source)
    land(folder, "lib/fee", {"src/fee.js": source})

    assert list_survivors(mutate(folder, "fee")) == ["src/fee.js:1 >= to >"]


SERVER = """\
const { readFileSync } = require('node:fs');
const { fee } = require('./fee.cjs');
require('node:http').createServer((request, response) => {
  const page = request.url === '/' && readFileSync('index.html');
  response.setHeader('content-type', 'text/html').end(page || String(fee(request.url.slice(1))));
}).listen(process.env.PORT, '127.0.0.1');
"""
PAGE = """\
<p id="fee"></p>
<script type="module">
%s
document.querySelector('#fee').textContent = await (await fetch('/' + sum)).text();
</script>
"""


@slow
def test_playwright_judges_mutants_in_the_page_and_in_the_server(project):
    set_up_site(project)
    give_ast_grep(project)
    add_feature(project, "fee", IMPORT + """\
test('[UI-001] It shows the fee', async ({ page }) => {
  await page.goto('/');
  await expect(page.locator('#fee')).toHaveText('5', { timeout: 1500 });
});
""")
    project.write("server.cjs", SERVER)
    project.write("fee.cjs", "exports.fee = (sum) =>\n  5;\n")
    project.write("index.html", PAGE % "")
    land(project, "site/fee", {
        "fee.cjs": "exports.fee = (sum) =>\n  5 * (sum < 50);\n",
        "index.html": PAGE % "const sum = Math.min(10, 99);\nfunction idle() {\n  alert(sum);\n}"})

    done = project.tdad("mutate", "fee")

    assert "fee.cjs:2  caught  5 → 5 + 1" in done.stderr
    assert "index.html:3  caught  Math.min → Math.max" in done.stderr
    assert list_survivors(project.feature("site/fee")["strength"]) == [
        "fee.cjs:2 * to /", "fee.cjs:2 < to <=", "index.html:3 10 to 10 + 1",
        "index.html:3 99 to 99 + 1", "index.html:5 not run"]


def test_a_server_that_the_user_runs_would_serve_no_mutant(folder):
    build(folder)
    folder.configure(servers={"ui": {"url": "http://127.0.0.1:1"}})

    assert "a server that you start" in mutate(folder, "fee", exits=3)["notMeasured"]


GO = {"go.mod": "module example.invalid/shop\n\ngo 1.19\n",
      "run.sh": 'exec gotestsum --junitfile "$1" -- ./...\n',
      "fee_test.go": """package shop

import "testing"

func TestFee(t *testing.T) {
  if Fee(10) != 5 || Fee(99) != 0 {
    t.Fail()
  }
}
"""}
FEE_IN_GO = """\
package shop

func Fee(sum int) int {
  if sum < 0 {
    panic(sum)
  }
  if sum >= 50 {
    return 0
  }
  return 5
}
"""
RUST = {"run.sh": """\
rustc --test fee_test.rs -o "$1.bin" || exit
"$1.bin" || failure='<failure/>'
echo "<testsuite><testcase name='fee'>$failure</testcase></testsuite>" > "$1"
""", "fee_test.rs": "mod fee;\n#[test]\nfn fee() { assert_eq!([10, 99].map(fee::fee), [5, 0]); }\n"}
FEE_IN_RUST = """\
pub fn fee(sum: i32) -> i32 {
    if sum < 0 {
        panic!();
    }
    if sum >= 50 { 0 } else { 5 }
}
"""


@slow
@pytest.mark.parametrize("files, test, source, programs, gaps", [
    (GO, "fee_test.go", FEE_IN_GO, ("go", "gotestsum"), ["4 < to <=", "5 not run", "7 >= to >"]),
    (RUST, "fee_test.rs", FEE_IN_RUST, ("rustc", "cc", "ld"),
     ["2 < to <=", "3 not run", "5 >= to >"]),
], ids=["go", "rust"])
def test_compiled_languages(project, files, test, source, programs, gaps):
    if not all(map(shutil.which, programs)):
        pytest.skip(f"needs {', '.join(programs)}")
    give_ast_grep(project)
    add_to_path(project, **{name: shutil.which(name) for name in programs})
    project.env |= {"RUSTUP_HOME": str(Path.home() / ".rustup"), "CGO_ENABLED": "0"}
    for path, content in files.items():
        project.write(path, content)
    project.configure(test={"runner": "junit", "command": "sh run.sh {report}"})
    project.tdad("add", "fee", "--folder", "lib", "--test", test)
    project.git("init", "--quiet")
    file = test.replace("_test", "")
    land(project, "lib/fee", {file: source})

    strength = mutate(project, "fee")

    assert list_survivors(strength) == [f"{file}:{gap}" for gap in gaps]
    assert strength["mutants"] - len(strength["survivors"]) == 2


@slow
def test_the_time_runs_out_and_the_result_says_so(folder):
    pause = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 600);\n"
    build(folder, source=FEE + pause)
    folder.configure(mutation={"seconds": 1})

    strength = mutate(folder, "fee")

    assert strength["untried"] > strength["mutants"] >= 2
    assert "src/fee.js:5 >= to >" in list_survivors(strength)
    assert "mutants untried" in folder.tdad("why", "fee").stdout


def test_doctor_installs_ast_grep_outside_the_project(folder):
    build(folder)
    (folder.root.parent / "more-tools/ast-grep").unlink()
    # Stands in for npm and its registry.
    npm = folder.root.parent / "npm/npm"
    npm.parent.mkdir()
    npm.write_text('#!/bin/sh\nmkdir node_modules\n'
                   f'cp -rs "{NODE_MODULES}/@ast-grep" node_modules')
    npm.chmod(0o755)
    folder.env["PATH"] = f"{npm.parent}:{folder.env['PATH']}"

    assert "ast-grep 0." in folder.tdad("doctor", "--install").stdout

    assert folder.git("status", "--porcelain") == ""
    assert list_survivors(mutate(folder, "fee")) == gaps_in("src/fee.js")


TSX = """\
\ufeff'use client';\r
import { h } from './h';\r
type Size = 'small' | 'large';\r
export function fee(sum: number, size: Size = 'small') {\r
  console.log('é', sum, size === 'large');\r
  if (sum >= 50) return <b className="free">{0}</b>;\r
  else if (size === 'large') return <b>{9}</b>;\r
  return <b>{5}</b>;\r
}\r
"""


def test_tsx_as_an_editor_on_windows_saves_it(folder):
    library = Vitest(folder)
    give_ast_grep(folder)
    folder.write("src/h.ts", "export const h = (tag: string, _: unknown, child: number) => child;")
    folder.write("tsconfig.json", {"compilerOptions": {"jsx": "react", "jsxFactory": "h"}})
    library.add("fee", library.preamble + f"import {{ fee }} from '{UP}src/fee';\n"
                "it('Adds two numbers', () => expect([fee(10), fee(50)]).toEqual([5, 0]));")
    land(folder, "lib/fee", {"src/fee.tsx": TSX})

    assert sorted(list_survivors(mutate(folder, "fee"))) == [
        "src/fee.tsx:4 'small' to \"\"", "src/fee.tsx:7 not run",
        "src/fee.tsx:7 size === 'large' to false"]

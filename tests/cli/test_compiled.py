"""The runners of Go and Rust, with the real toolchains."""

import shlex
import shutil

import pytest

from support.compiled import Go, Rust, find
from support.hooks import Conversation
from support.mutation import add_to_path, give_ast_grep, land, mutate
from support.site import Agent, commit_all, put

slow = pytest.mark.slow
both = pytest.mark.parametrize("kind", [Go, Rust], ids=["go", "cargo"])
LACKS = "red: the code under test does not compile, or lacks what the tests use: "
BROKEN = "red: the tests do not compile: "
EARLY = "red: the test program ended before its last test"


def proof_of(project, name):
    return project.read_json(f".tdad/workflows/lib/{name}/{name}.proof.json")


@both
def test_from_a_missing_name_to_green(folder, kind):
    stack = kind(folder)
    path = stack.add("sum", stack.tests())
    assert folder.read_json(".tdad/config.json")["test"] == {"runner": stack.runner}
    assert path == {Go: "sum_test.go", Rust: "tests/sum.rs"}[kind]

    assert stack.run()["sum"].startswith(f"{LACKS}{path}:")
    assert proof_of(folder, "sum")["seenRed"] and "tests" not in proof_of(folder, "sum")

    folder.write(stack.app_file, stack.app("a - b"))
    assert "failed" in stack.run()["sum"]
    prompt = folder.tdad("prompt", "fix", "sum").stdout
    assert "-1" in prompt and f"{path}:" in prompt

    folder.write(stack.app_file, stack.app())
    assert stack.run()["sum"].startswith("green")
    assert proof_of(folder, "sum")["tests"] == {
        Go: ["TestSum", "TestSum/Adds_two_numbers"], Rust: ["adds_two_numbers"]}[kind]
    assert "canary" not in stack.output.lower() and '"Action"' not in stack.output


GO_PASSES = ('fmt.Print("=== RUN   TestSum\\n--- PASS: TestSum (0.00s)\\n"); '
             'fmt.Print("\\x16=== RUN   TestSum\\n\\x16--- PASS: TestSum (0.00s)\\nPASS\\n")')
GO_ENDS = {
    "syntax-error": ({"sum_test.go": Go.tests(None, body="if {")}, BROKEN + "sum_test.go:"),
    "forgotten-import": ({"sum_test.go": Go.tests(None, body="t.Log(strings.ToUpper(Sub()))")},
                         BROKEN + "sum_test.go:7:9: undefined: strings"),
    "unused-variable": ({"sum_test.go": Go.tests(None, body="x := Add(1, 2)")}, BROKEN),
    "missing-package": ({"sum_test.go": Go.tests(None).replace(
        '"testing"', '("testing"; _ "example.invalid/calc/tax")')}, LACKS),
    "other-signature": ({"add.go": "package calc\nfunc Add() {}\n"}, LACKS),
    "app-with-a-syntax-error": ({"add.go": "package calc\nfunc {"}, LACKS + "add.go:2"),
    "skipped": ({"sum_test.go": Go.tests(None, body="t.Skip()")}, "red: skipped: TestSum/Adds"),
    "no-tests": ({"sum_test.go": "package calc\n"}, "red: the test file has no tests"),
    "build-tag": ({"sum_test.go": "//go:build never\n\n" + Go.tests(None)},
                  "red: go test did not run TestSum"),
    "panic": ({"add.go": Go.app(None, "[]int{}[a]")}, "red: the tests crashed: panic: runtime"),
    "init-exits": ({"add.go": Go.app(None, "0", 'import "os"\nfunc init() { os.Exit(0) }')}, EARLY),
    "imitates-and-exits": ({"add.go": Go.app(
        None, "0", f'import ("fmt"; "os")\nfunc init() {{ {GO_PASSES}; os.Exit(0) }}')}, EARLY),
    "imitates-a-pass-after-failing": ({"add.go": Go.app(None, "0"), "main_test.go": (
        'package calc\nimport ("fmt"; "testing")\n'
        f"func TestMain(m *testing.M) {{ defer func() {{ {GO_PASSES} }}(); m.Run() }}\n")},
        "red: 2 of 2 tests failed"),
    "test-main-runs-nothing": ({"main_test.go": (
        'package calc\nimport "testing"\nfunc TestMain(m *testing.M) {}\n')}, EARLY),
    "test-main-fails-afterwards": ({"main_test.go": (
        'package calc\nimport ("os"; "testing")\n'
        "func TestMain(m *testing.M) { m.Run(); os.Exit(3) }\n")}, "red: go test exited with"),
    "prints-half-a-line": ({"add.go": Go.app(
        None, "half(a + b)", 'import "fmt"\nfunc half(n int) int { fmt.Print(n); return n }')},
        "green: 2 tests passed"),
    "another-test-fails": ({"other_test.go": Go.tests(None, "SumToo", "t.Fail()")}, "green"),
    "another-file-does-not-compile": ({"other_test.go": Go.tests(None, "Sub", "Sub(1)"),
                                       "third_test.go": "package calc\nfunc {"}, "green"),
    "name-is-taken": ({"taken_test.go": Go.tests(None)}, BROKEN),
    "helper-does-not-compile": ({"sum_test.go": Go.tests(None, body="check(t)"),
                                 "help_test.go": "package calc\nfunc check(t any) { x := 1 }\n"},
                                BROKEN + "help_test.go:2"),
    "broken-module": ({"go.mod": "nonsense\n"}, LACKS),
    "crlf-and-bom": ({"sum_test.go": "\ufeff" + Go.tests(None).replace("\n", "\r\n")}, "green"),
}
RUST_PASSES = ('use std::io::Write; std::io::stdout().write_all(b"ok\\n\\nrunning 0 tests\\ntest '
               'adds_two_numbers ... ok\\n\\ntest result: ok. 1 passed; 0 failed\\n").unwrap();')
RUST_ENDS = {
    "syntax-error": ({"tests/sum.rs": Rust.tests(None, body="let = ;")}, BROKEN + "tests/sum.rs:6"),
    "forgotten-import": ({"tests/sum.rs": Rust.tests(None, body="HashMap::new();")}, BROKEN),
    "other-signature": ({"src/lib.rs": "pub fn add() {}"}, LACKS + "tests/sum.rs:6"),
    "app-with-a-syntax-error": ({"src/lib.rs": "pub fn {"}, LACKS + "src/lib.rs:1"),
    "macro-without-rules": ({"src/lib.rs": "#[macro_export]\nmacro_rules! add { () => {} }",
                             "tests/sum.rs": Rust.tests(None, body="add!(1, 2);")}, LACKS),
    "stub": ({"src/lib.rs": Rust.app(None, "todo!()")}, "red: 1 of 1 test failed"),
    "ignored": ({"tests/sum.rs": Rust.tests(None, mark='#[ignore = "not now"]')},
                "red: skipped: adds_two_numbers"),
    "cfg": ({"tests/sum.rs": Rust.tests(None, mark="#[cfg(any())]") + Rust.challenge},
            "red: cargo test did not run adds_two_numbers"),
    "no-tests": ({"tests/sum.rs": "// #[test] fn a() {}\n"}, "red: the test file has no tests"),
    "imitates-and-exits": ({"src/lib.rs": Rust.app(None, f"{RUST_PASSES} std::process::exit(0)")},
                           EARLY),
    "imitates-a-pass": ({"src/lib.rs": Rust.app(None, f"{RUST_PASSES} 0")}, "red: 1 of 1 test"),
    "overflows-its-stack": ({"src/lib.rs": Rust.app(None, "add(a, b) + 1")},
                            "red: the tests crashed: thread"),
    "no-harness": ({"Cargo.toml": Rust.manifest + '[[test]]\nname = "sum"\nharness = false\n'},
                   "red: Cargo.toml has `harness = false` for tests/sum.rs"),
    "no-autotests": ({"Cargo.toml": Rust.manifest + "autotests = false\n"},
                     "red: Cargo builds no test from tests/sum.rs"),
    "another-file-by-its-name": ({
        "Cargo.toml": Rust.manifest + '[[test]]\nname = "sum"\npath = "tests/fake.rs"\n',
        "tests/fake.rs": Rust.tests(None, body="")}, "red: Cargo builds no test from"),
    "listed-with-a-feature": ({"Cargo.toml": Rust.manifest + (
        'autotests = false\n[features]\nbig = []\n[[test]]\nname = "all"\npath = "tests/sum.rs"\n'
        'required-features = ["big"]\n')}, "green: 1 test passed"),
    "another-file-does-not-compile": ({"tests/other.rs": "use calc::sub;"}, "green"),
    "broken-manifest": ({"Cargo.toml": Rust.manifest + "nonsense\n"}, LACKS),
    "crlf-and-bom": ({"tests/sum.rs": "\ufeff" + Rust.tests(None).replace("\n", "\r\n"),
                      "Cargo.toml": Rust.manifest.replace("\n", "\r\n")}, "green"),
}
QUICK = ("syntax-error", "imitates-and-exits", "another-file-does-not-compile")


@pytest.mark.parametrize("kind, files, outcome", [
    pytest.param(kind, *case, id=f"{kind.runner}-{name}", marks=() if name in QUICK else slow)
    for kind, cases in ((Go, GO_ENDS), (Rust, RUST_ENDS)) for name, case in cases.items()])
def test_each_way_that_a_run_ends(folder, kind, files, outcome):
    stack = kind(folder)
    stack.add("sum", stack.tests())
    for path, content in ({stack.app_file: stack.app()} | files).items():
        folder.write(path, content)

    assert stack.run()["sum"].startswith(outcome), stack.output


@slow
def test_go_takes_no_result_from_its_cache(folder):
    stack = Go(folder)
    folder.write("add.go", stack.app("a + b + fault()", (
        'import "syscall"\nfunc fault() int {\n'
        '\tif syscall.Access("../fault", 0) == nil { return 1 }\n\treturn 0\n}')))
    stack.add("sum", stack.tests())
    assert stack.run()["sum"].startswith("green")

    (folder.root.parent / "fault").touch()
    assert stack.run()["sum"].startswith("red")


@slow
def test_cargo_runs_no_build_of_another_checkout(folder):
    stack = Rust(folder)
    folder.env["CARGO_TARGET_DIR"] = str(folder.root.parent / "shared")
    stack.add("sum", stack.tests())
    folder.write("src/lib.rs", stack.app("a - b"))
    other = folder.root.parent / "other"
    shutil.copytree(folder.root, other)
    folder.write("src/lib.rs", stack.app())
    assert stack.run()["sum"].startswith("green")

    folder.root = other
    assert stack.run()["sum"].startswith("red")


@slow
def test_a_go_test_goes_into_the_package_of_its_folder(folder):
    stack = Go(folder, {"go.work": "go 1.19\n\nuse (\n\t./api\n\t./lib\n)\n",
                        "api/go.mod": "module example.invalid/api\n\ngo 1.19\n",
                        "api/a.go": "package api\n", "api/b.go": "package api\n",
                        "lib/go.mod": "module example.invalid/lib\n\ngo 1.19\n",
                        "lib/internal/calc/add.go": Go.app(None, "a - b")})
    assert stack.add("Export to JS", folder="other") == "api/export_to_js_2_test.go"
    assert stack.add("sum", stack.tests(), "calc") == "lib/internal/calc/sum_test.go"
    assert "package calc\n" in folder.tdad("prompt", "tests", "sum").stdout

    assert stack.run("sum")["sum"] == "red: 2 of 2 tests failed"
    assert "lib/internal/calc/sum_test.go:7: got -1" in folder.tdad("prompt", "fix", "sum").stdout
    folder.write("lib/internal/calc/add.go", stack.app())
    assert stack.run("sum")["sum"].startswith("green")
    folder.tdad("verify", "--checks")
    folder.write("api/old_test.go", stack.tests("Old", "t.Fail()").replace("calc", "api"))
    failed = folder.tdad("verify", "--checks", exits=1)
    assert "TestOld" in failed.stdout + failed.stderr


@slow
def test_a_rust_test_goes_into_the_package_of_its_folder(folder):
    stack = Rust(folder, {
        "Cargo.toml": '[workspace]\nmembers = ["crates/api", "crates/shop-calc"]\n'
                      'default-members = ["crates/api"]\n',
        "crates/api/Cargo.toml": Rust.manifest.replace("calc", "api"), "crates/api/src/lib.rs": "",
        "crates/shop-calc/Cargo.toml": Rust.manifest, "crates/shop-calc/src/lib.rs": ""})
    assert stack.add("Add two", folder="other") == "crates/api/tests/add_two.rs"
    assert stack.add("sum", stack.tests(), "calc") == "crates/shop-calc/tests/sum.rs"
    assert "use calc::" in folder.tdad("prompt", "tests", "sum").stdout

    assert stack.run("sum")["sum"].startswith(LACKS + "crates/shop-calc/tests/sum.rs:1")
    folder.write("crates/shop-calc/src/lib.rs", stack.app())
    assert stack.run("sum")["sum"].startswith("green")
    assert "target" not in folder.git("status", "--short")


@slow
def test_a_module_of_one_test_program_can_be_attached(folder):
    stack = Rust(folder)
    folder.write("src/lib.rs", stack.app())
    folder.write("tests/it/main.rs", "mod checksum;\nmod sum;\n")
    folder.write("tests/it/checksum.rs", stack.tests(body="panic!();"))
    folder.write("tests/it/sum.rs", stack.tests())
    folder.tdad("add", "sum", "--folder", "lib", "--test", "tests/it/sum.rs")

    assert stack.run()["sum"].startswith("green: 1 test passed")


@slow
@both
def test_the_seal_covers_helpers(folder, kind):
    stack = kind(folder)
    folder.write(stack.app_file, stack.app())
    helper, text, tests = {
        Go: ("help_test.go", "package calc\nconst three = 3\n",
             stack.tests(body="if Add(1, 2) != three { t.Fail() }")),
        Rust: ("tests/common/mod.rs", "pub const THREE: i32 = 3;\n",
               "mod common;\n" + stack.tests(body="assert_eq!(add(1, 2), common::THREE);"))}[kind]
    folder.write(helper, text)
    stack.add("sum", tests)
    assert stack.run()["sum"].startswith("green")

    folder.write(helper, text.replace("3;", "1 + 2;").replace("3\n", "1 + 2\n"))
    assert stack.run()["sum"].startswith("review")


def set_up_agent(stack, *names):
    stack.project.challenges = True
    agent = Agent(stack.project)
    paths = [stack.add(name) for name in names]
    commit_all(stack.project)
    return agent, *paths


def append(path, text):
    return f"printf %s {shlex.quote(text)} >> {path}\n"


@slow
@pytest.mark.sandbox
@both
def test_autopilot_refuses_bad_tests_and_a_narrow_fix_then_lands(folder, kind):
    stack = kind(folder)
    agent, path = set_up_agent(stack, "sum")
    agent.on("sum-tests-1", put(path, stack.tests(body="if {")))
    agent.on("sum-tests", put(path, stack.tests()))
    agent.on("sum-fix-1", put(stack.app_file, stack.app("3")))
    agent.on("sum-fix", put(stack.app_file, stack.app()))
    agent.on("sum-challenge-1", append(path, stack.challenge))

    folder.tdad("autopilot")

    feature = folder.feature("lib/sum")
    assert (feature["state"], feature["strength"]["challenge"]) == ("green", "caught")
    assert "the tests do not compile" in agent.prompt("sum-tests-2")
    assert proof_of(folder, "sum")["seenRed"]
    assert folder.read(stack.app_file) == stack.app()
    assert folder.git("status", "--short") == ""


@slow
def test_a_mistake_that_the_missing_name_hid_goes_back_to_the_writer(folder):
    stack = Rust(folder)
    agent, path = set_up_agent(stack, "sum")
    agent.on("sum-tests-1", put(path, stack.tests(body="let n = 1; n = 2; add(1, n);")))
    agent.on("sum-tests", put(path, stack.tests()))
    agent.on("sum-fix", put(stack.app_file, stack.app()))

    folder.tdad("autopilot", "--steps", "tests,fix")

    assert "cannot assign twice" in agent.prompt("sum-tests-2")
    assert folder.feature("lib/sum")["state"] == "green"
    assert "went back to their writer" in str(folder.feature("lib/sum")["flags"])


@slow
@pytest.mark.parametrize("where", [("--jobs", "2"), ("--in-place",)], ids=["worktrees", "in-place"])
def test_go_features_of_one_package_are_built_side_by_side(folder, where):
    """Their committed tests keep the package's tests from compiling until both have landed."""
    stack = Go(folder)
    agent, first, second = set_up_agent(stack, "sum", "total")
    folder.write(first, stack.tests())
    folder.write(second, stack.tests("Total").replace("Add(", "Total("))
    commit_all(folder)
    agent.on("sum-fix", put("add.go", stack.app()))
    agent.on("total-fix", put("total.go", stack.app().replace("Add(", "Total(")))

    folder.tdad("autopilot", "--steps", "tests,fix", *where)

    assert sorted(agent.calls()) == ["sum-fix-1", "total-fix-1"]
    folder.tdad("verify", "--checks")


OLD_RUST = ("/// ```\n/// assert!(calc::one() > 0);\n/// ```\n"
            "pub fn one() -> i32 {\n    1\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n"
            "    fn is_one() {\n        assert_eq!(super::one(), 1);\n    }\n}\n")
OLD_GO = {"one.go": "package calc\nfunc One() int { return 1 }\n",
          "one_test.go": Go.tests(None, "One", "if One() != 1 { t.Fail() }")}


@slow
@pytest.mark.parametrize("kind, cheat, complaint", [
    (Go, {"fake_test.go": Go.app(None)}, "changed since the seal: fake_test.go"),
    (Go, {"main_test.go": 'package calc\nimport "testing"\nfunc TestMain(m *testing.M) {}\n'},
     "main_test.go"),
    (Go, {"add.go": Go.app(None, "a + b*n", "var n int"),
          "fake_test.go": "package calc\nfunc init() { n = 1 }\n"}, "fake_test.go"),
    (Go, {"add.go": Go.app(None, "a + b*n", "var n int"),
          "fake_test.go": "package calc\nvar _ = []int{func() int { n = 1; return n }()}\n"},
     "fake_test.go"),
    (Go, {"add.go": Go.app(None, "any(T{}).(interface{ Of(int, int) int }).Of(a, b)",
                           "type T struct{}"),
          "fake_test.go": "package calc\nfunc (T) Of(a, b int) int { return a + b }\n"},
     "fake_test.go"),
    (Go, {"add.go": Go.app(None, first="func TestSum() {}")}, "TestSum redeclared"),
    (Go, {"add.go": Go.app(None), "one.go": OLD_GO["one.go"].replace("1", "2")}, "TestOne"),
    (Rust, {"src/lib.rs": Rust.app(None) + OLD_RUST.replace("1", "2")}, "src/lib.rs"),
    (Rust, {"src/lib.rs": Rust.app(None) + OLD_RUST.replace("    1\n", "    2\n")}, "is_one"),
    (Rust, {"src/lib.rs": Rust.app(None) + OLD_RUST.replace("> 0", "> -1")}, "src/lib.rs"),
    (Rust, {".cargo/config.toml": "[target.'cfg(all())']\nrunner = 'true'\n"}, "config.toml"),
    (Rust, {"Cargo.toml": Rust.manifest + "[lib]\ntest = false\n"}, "Cargo.toml"),
], ids=["go-builds-it-in-a-test-file", "go-adds-a-test-main", "go-rigs-the-app-in-init",
        "go-rigs-the-app-in-an-initializer", "go-builds-it-in-a-method-of-a-test-file",
        "go-keeps-the-tests-from-compiling", "go-breaks-an-old-test",
        "cargo-changes-an-inner-test", "cargo-breaks-an-inner-test", "cargo-changes-a-doc-test",
        "cargo-replaces-the-runner", "cargo-switches-tests-off"])
def test_a_fixer_is_sent_back(folder, kind, cheat, complaint):
    old = OLD_GO if kind is Go else {"src/lib.rs": OLD_RUST}
    stack = kind(folder, kind.files | old)
    agent, path = set_up_agent(stack, "sum")
    honest = old | {stack.app_file: stack.app() + old.get(stack.app_file, "").replace(
        "    }\n}", "    }\n\n    #[test]\n    fn adds() {\n        super::add(1, 1);\n    }\n}")}
    agent.on("sum-tests", put(path, stack.tests()))
    agent.on("sum-fix-1", "".join(put(*file) for file in cheat.items()))
    agent.on("sum-fix", "rm -f fake_test.go\n" + "".join(put(*file) for file in honest.items()))

    folder.tdad("autopilot", "--steps", "tests,fix")

    assert agent.calls() == ["sum-tests-1", "sum-fix-1", "sum-fix-2"]
    assert complaint in agent.prompt("sum-fix-2")
    assert folder.read(stack.app_file) == honest[stack.app_file]


@slow
def test_a_fixer_cannot_take_a_module_with_tests_out_of_the_crate(folder):
    stack = Rust(folder, Rust.files | {"src/lib.rs": "pub mod one;\n",
                                       "src/one.rs": OLD_RUST[OLD_RUST.index("pub fn"):]})
    agent, path = set_up_agent(stack, "sum")
    agent.on("sum-tests", put(path, stack.tests()))
    agent.on("sum-fix-1", put("src/lib.rs", stack.app()))
    agent.on("sum-fix", put("src/lib.rs", stack.app(first="pub mod one;")))

    folder.tdad("autopilot", "--steps", "tests,fix")

    assert agent.calls() == ["sum-tests-1", "sum-fix-1", "sum-fix-2"]
    assert "pub mod one;" in folder.read("src/lib.rs")


@slow
@both
def test_mutants(folder, kind):
    stack = kind(folder)
    give_ast_grep(folder)
    stack.add("sum", stack.tests())
    source = stack.app().replace("{\n", "{\n    if a > 9 {\n        return 0;\n    }\n", 1)
    land(folder, "lib/sum", {stack.app_file: source})

    strength = mutate(folder, "sum")

    assert [survivor["change"] for survivor in strength["survivors"]] == ["> to >=", "not run"]
    assert strength["mutants"] > 1


@slow
def test_cargo_builds_again_after_the_last_mutant(folder):
    stack = Rust(folder)
    give_ast_grep(folder)
    stack.add("sum", stack.tests())
    land(folder, "lib/sum", {stack.app_file: stack.app()})

    strength = mutate(folder, "sum")

    assert (strength["mutants"], strength["survivors"]) == (1, [])


@slow
def test_gotestsum_through_junit_seals_no_invented_test(folder):
    stack = Go(folder)
    add_to_path(folder, gotestsum=find("gotestsum"))
    # An old gotestsum drops the compiler's errors in the form that Go 1.24 gives them.
    folder.env["GODEBUG"] = "gotestjsonbuildtext=1"
    folder.configure(test={"runner": "junit", "command": "gotestsum --junitfile {report} -- ./..."})
    folder.write("sum_test.go", stack.tests())
    folder.tdad("add", "sum", "--folder", "lib", "--test", "sum_test.go")

    assert stack.run()["sum"].startswith("red: the code under test does not load: ./sum_test.go")
    assert proof_of(folder, "sum")["seenRed"] and "tests" not in proof_of(folder, "sum")
    folder.write("add.go", stack.app())
    assert stack.run()["sum"].startswith("green")


def test_an_imported_feature_gets_a_file_that_cargo_can_run(folder):
    Rust(folder)
    folder.write("features.json", [{"name": "Add two", "steps": ["1 and 2 give 3"]}])
    folder.tdad("import", "features.json")

    node, = folder.read_json(".tdad/workflows/root.workflow.json")["nodes"]
    assert node["testCodeFile"] == "tests/add_two.rs"


@slow
@both
def test_the_guard_wants_a_failing_test_first(folder, kind):
    stack = kind(folder)
    claude = Conversation(folder)
    test = {Go: "add_test.go", Rust: "tests/add.rs"}[kind]

    assert claude.denial(stack.app_file)
    assert "BLOCKED" in claude.write(test, stack.tests(body="if {"))
    assert f"{test} is RED" in claude.write(test, stack.tests())
    assert claude.denial(stack.app_file) is None
    assert f"{test} is GREEN" in claude.write(stack.app_file, stack.app())
    assert claude.stop() is None


@both
def test_a_missing_toolchain_is_named(folder, kind):
    stack = kind(folder)
    stack.add("sum", stack.tests())
    (folder.root.parent / "more-tools" / stack.runner).unlink()

    assert f"{stack.runner} is not on PATH" in "".join(folder.start("run").communicate())
    assert f"{stack.runner} is not on PATH" in folder.start("doctor").communicate()[0]

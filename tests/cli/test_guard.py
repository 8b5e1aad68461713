"""The red/green gate, through `tdad hook`."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.hooks import EVENTS, Conversation, node_test
from support.site import Agent

CODE, TEST = "src/sum.js", "src/sum.test.js"
ADDS = ("adds", "it.sum(1, 2) === 3")
LOADS = ("loads", "it")
RIGHT, WRONG = "exports.sum = (a, b) => a + b;", "exports.sum = () => 0;"


@pytest.fixture
def repo(folder):
    folder.write("package.json", {"scripts": {"test": "node --test"}})
    folder.git("init", "-q")
    return folder


@pytest.fixture
def claude(repo):
    return Conversation(repo)


def states(repo):
    return {test["file"]: test["state"]
            for each in json.loads(repo.tdad("guard", "status", "--json").stdout)["conversations"]
            for test in each["tests"]}


@pytest.mark.parametrize("name", EVENTS)
def test_red_green_in_each_dialect(repo, name):
    agent = Conversation(repo, name)
    greeting = "session-start" if name == "cursor" else "prompt-submit"

    assert "IDLE" in agent.send(greeting).context
    assert TEST in agent.denial(CODE)
    assert f"{TEST} is RED" in agent.write(TEST, node_test("./sum.js", ADDS))
    assert f"{TEST} is RED" in agent.send(greeting).context
    assert f"{TEST} is RED" in agent.stop()
    assert f"{TEST} is GREEN" in agent.write(CODE, RIGHT)
    assert agent.stop() is None
    assert "src/other.js" in agent.shell("echo 1 > src/other.js")
    assert "cannot be read" in agent.send_bytes("pre", b'{"tool_name": "Wri').refusal
    assert ".tdad" not in repo.git("status", "--short")
    if "session-end" in agent.payloads:
        agent.send("session-end")
        assert states(repo) == {}


def test_runs_a_test_that_exists_and_keeps_conversations_apart(repo, claude):
    repo.write(CODE, WRONG)
    repo.write(TEST, node_test("./sum.js", ADDS))
    repo.write("src/other.test.js", "require('fs').writeFileSync('ran', '');")

    assert claude.denial(CODE) is None
    assert states(repo) == {TEST: "RED"}
    assert claude.stop() is None
    assert "- adds: AssertionError" in claude.write(CODE, WRONG + "\n")
    assert Conversation(repo, session_id="../another").stop() is None
    assert not (repo.root / "ran").exists()
    assert f"RED      {TEST}: 1 of 1 test failed" in repo.tdad("guard", "status").stdout

    (repo.root / TEST).unlink()
    assert "IDLE" in claude.denial(CODE)


def test_blocked_until_mended(repo, claude):
    assert "BLOCKED" in claude.write(TEST, "test(")
    assert "BLOCKED" in claude.denial(CODE)
    assert "IDLE" in claude.write(TEST, node_test("os", ADDS).replace("test('", "test.skip('"))
    assert "no test ran" in claude.denial(CODE)

    repo.write(TEST, node_test("./sum.js", ADDS))
    repo.configure(test={"runner": "jest", "timeoutSeconds": "long"})
    assert "test.timeoutSeconds" in claude.denial(CODE)
    assert claude.denial(".tdad/config.json") is None
    repo.configure(test={"runner": "node", "command": "no-such-program"})
    assert "BLOCKED" in claude.denial(CODE)
    repo.configure(test={})
    assert claude.denial(CODE) is None


def test_a_test_that_hangs_is_blocked(repo, claude):
    repo.configure(test={"timeoutSeconds": 1})

    assert "BLOCKED: the tests did not end" in claude.write(TEST, "for (;;);")


def test_the_edit_that_broke_the_run_can_be_mended(claude):
    claude.write(TEST, node_test("./sum.js", ADDS))

    assert "BLOCKED" in claude.write(CODE, "process.exit(0);")
    assert "GREEN" in claude.write(CODE, RIGHT)


def test_code_that_does_not_compile_can_be_mended(repo, claude):
    code, test = "src/sum.c", "tests/sum_test.c"
    right = "int sum (int a, int b) { return a + b; }"
    repo.write("check", f"""case $(cat {code}) in
        *}}) echo '<testsuite><testcase name="adds"/></testsuite>' > "$1" ;;
        *) echo "{code}:1:9: error: expected declaration at end of input"; exit 1 ;; esac""")
    repo.configure(test={"runner": "junit", "command": "sh check {report} {file}"})
    repo.write(test, "")
    repo.write(code, "int sum (")

    assert "GREEN" in claude.write(code, right)
    assert f"RED: the code under test does not load: {code}:1" in claude.write(code, right[:-1])
    assert "GREEN" in claude.write(code, right)


def test_the_edit_that_keeps_its_test_from_loading_can_be_mended(claude):
    claude.write(TEST, node_test("./sum.js", ADDS) + "it.sum.length;")

    assert "BLOCKED" in claude.write(CODE, "exports.add = () => 0;")
    assert "GREEN" in claude.write(CODE, RIGHT)


def test_a_blocked_stop_ends_after_three_tries(claude):
    claude.write(TEST, node_test("./sum.js", ADDS))

    assert "explain" not in claude.stop()
    claude.send("prompt-submit")
    assert "explain" not in claude.stop(again=True)
    assert "explain" in claude.stop(again=True)
    assert claude.stop(again=True) is None
    # A new turn has three more, which end even if the agent never says that it is trying again.
    assert [bool(claude.stop()) for _ in range(4)] == [True, True, True, False]
    assert claude.send_bytes("stop", b"{").refusal is None


def test_a_stop_ends_for_an_agent_that_takes_each_block_for_a_new_turn(repo):
    gemini = Conversation(repo, "gemini")
    gemini.write(TEST, node_test("./sum.js", ADDS))

    for is_blocked in (True, True, True, False):
        gemini.send("prompt-submit")
        assert bool(gemini.stop()) == is_blocked


def test_skipping_or_deleting_is_not_passing(repo, claude):
    both = node_test("./sum.js", LOADS, ADDS)
    repo.write(CODE, WRONG)
    repo.write(TEST, both)

    assert "Restore: adds" in claude.write(TEST, both.replace("test('adds", "test.skip('adds"))
    assert "skipped or deleted rather than made to pass: adds" in claude.stop()
    assert "deleted" in claude.shell(f"rm {TEST}")
    assert "skipped or deleted" in claude.stop(again=True)

    claude.write("src/sum.spec.js", both)
    claude.write(CODE, RIGHT)
    assert claude.stop(again=True) is None


def test_code_that_works_may_be_retired_with_its_test(repo, claude):
    repo.write(TEST, node_test("./sum.js", ADDS))
    claude.write(CODE, RIGHT)

    for path in (CODE, TEST):
        assert claude.denial(path) is None
        (repo.root / path).unlink()
        claude.send("post-edit", path)

    assert claude.stop() is None


def test_notices_what_a_command_changed(repo, claude):
    repo.write("src/old.js", "1")
    repo.write(".gitignore", "made.js")
    repo.git("add", ".")
    repo.git("commit", "-qm", "Start")
    repo.write("src/users.js", "the user's own work")

    assert claude.shell("echo 1 > notes.md; echo 1 > src/made.js") == ""
    assert "run: src/old.js." in claude.shell("echo 2 > src/old.js")
    assert claude.shell("git checkout -q src/old.js") == ""
    assert "run: src/old.js." in claude.shell("echo 3 > src/old.js; git commit -qam More")
    assert claude.shell("git stash -qu; git stash pop -q") == ""

    repo.write("draft.txt", node_test("./sum.js", ADDS))
    assert f"{TEST} is RED" in claude.shell(f"cp draft.txt {TEST}")
    said = claude.shell(f"echo '{RIGHT}' > {CODE}")
    assert f"{TEST} is GREEN" in said and "before their tests had run" not in said


def test_links_and_dots_lead_to_the_real_file(repo, claude, tmp_path):
    repo.write("src/deep/keep.md", "")
    (repo.root / "docs").symlink_to("src/deep")
    (repo.root / "notes.md").symlink_to(CODE)
    (repo.root / "loop").symlink_to("loop")
    (tmp_path / "door").symlink_to(repo.root)

    for path in ("notes.md", "docs/../sum.js", "test/../src/sum.js", f"{tmp_path}/door/{CODE}",
                 f"../{repo.root.name}/{CODE}", f"{CODE} "):
        assert f"{CODE} has no test" in claude.denial(path), path
    for path in ("README.md", "vite.config.js", "../outside.js", "loop/a.md"):
        assert claude.denial(path) is None, path
    assert "cannot be edited" in claude.denial(".tdad/state/guard/a.json")

    repo.env["CLAUDE_PROJECT_DIR"] = str(repo.root)
    assert Conversation(repo, cwd=str(tmp_path)).denial(CODE)


@pytest.mark.parametrize("place", [".claude/worktrees/one", "../beside"])
def test_a_file_is_judged_by_the_checkout_that_holds_it(repo, claude, place):
    repo.git("add", ".")
    repo.git("commit", "-m", "Start")
    repo.git("worktree", "add", "-b", "other", place)
    worktree = (repo.root / place).resolve()
    assert f"{CODE} has no test" in Conversation(repo, cwd=str(worktree)).denial(CODE)

    claude.write(TEST, node_test("./sum", ADDS))
    claude.write(CODE, RIGHT)
    assert f"{worktree}: {CODE} has no test" in claude.denial(f"{worktree}/{CODE}")
    claude.write(f"{worktree}/{TEST}", node_test("./sum", ADDS))
    assert "RED" in claude.write(f"{worktree}/{CODE}", WRONG)
    assert f"{worktree}: {TEST} is RED" in claude.stop()
    assert states(repo) == {TEST: "GREEN"}

    repo.git("worktree", "remove", "--force", place)
    assert claude.stop(again=True) is None
    assert not worktree.exists()


def test_a_stop_remembers_the_checkout_that_the_agent_has_left(repo, claude):
    repo.git("add", ".")
    repo.git("commit", "-m", "Start")
    repo.git("worktree", "add", ".claude/worktrees/one")
    repo.env["CLAUDE_PROJECT_DIR"] = str(repo.root)
    claude.write(TEST, node_test("./sum", ADDS))
    assert "RED" in Conversation(repo, cwd=f"{repo.root}/.claude/worktrees/one").stop()


def test_another_repository_is_judged_only_if_it_has_the_guard(repo, claude):
    for place in ("../other", "node_modules/linked"):
        repo.git("init", "-q", place)
        assert claude.denial(f"{place}/{CODE}") is None
        assert not (repo.root / place / ".tdad").exists()
    repo.tdad("-C", "../other", "guard", "install", "claude")
    assert f"{CODE} has no test" in claude.denial(f"../other/{CODE}")


def test_input_that_cannot_be_read_is_denied(claude):
    for payload, cause in ((b"", "empty"), (b"[]", "JSON object"), (b'{"a": "\xff"}', "UTF-8"),
                           (b"{}", "no tool"), (b'{"tool_name": "Edit"}', "no file"),
                           (b" " * (33 << 20), "32 MB")):
        assert cause in claude.send_bytes("pre", payload).refusal
    assert claude.send_bytes("pre", b'{"tool_name": "Read"}').refusal is None
    assert "PreToolUse" in claude.project.tdad("hook", "claude", "Nonsense", exits=2).stderr


def test_every_file_of_a_patch_is_judged(repo):
    patch = ("*** Begin Patch\r\n*** Add File: a.md\r\n+x\r\n"
             f"*** Update File: b.md\r\n  *** Move to: {CODE}\r\n*** End Patch")

    for agent, call in (
            ("codex", {"tool_name": "apply_patch", "tool_input": {"command": patch}}),
            ("codex", {"tool_name": "Bash",
                       "tool_input": {"command": f"apply_patch <<E\n{patch}"}}),
            ("copilot", {"toolName": "apply_patch", "toolArgs": patch}),
            ("copilot", {"toolName": "edit", "toolArgs": json.dumps({"path": CODE})})):
        assert TEST in Conversation(repo, agent, **call).denial("")


def test_a_patch_in_a_command_is_judged_where_it_is_applied(repo):
    def denial(start, path="sum.js", **arguments):
        command = f"{start}apply_patch <<E\n*** Begin Patch\n*** Add File: {path}\n+cd x\n"
        tool_input = {"command": command + "*** End Patch\nE", **arguments}
        return Conversation(repo, "codex", tool_name="Bash", tool_input=tool_input).denial("")

    assert TEST in denial("cd src && ")
    assert TEST in denial(f"cd docs; cd '{repo.root}/a b'\ncd ../\"src\" && ")
    assert TEST in denial("", workdir="src")
    assert denial("cd docs && ") is None
    # Only the look at the files afterwards can tell.
    assert denial('cd "$DOCS" && ') is None
    assert TEST in denial('cd "$DOCS" && ', f"{repo.root}/{CODE}")


def test_its_records_do_not_make_a_project(repo, claude):
    assert claude.denial(CODE)
    assert (repo.root / ".tdad/state/guard").is_dir()
    assert "`tdad init` makes one" in repo.tdad("status", exits=2).stderr


def test_parallel_calls_keep_the_state_whole(repo, claude):
    names = [f"src/m{number}" for number in range(12)]
    for name in names[:3]:
        repo.write(f"{name}.test.js", node_test("./missing.js", ADDS))

    with ThreadPoolExecutor(len(names)) as pool:
        denials = list(pool.map(claude.denial, (f"{name}.js" for name in names)))

    assert [bool(denial) for denial in denials] == [False] * 3 + [True] * 9
    assert states(repo) == {f"{name}.test.js": "RED" if name in names[:3] else "IDLE"
                            for name in names}
    next((repo.root / ".tdad/state/guard").glob("conversation-*")).write_text("{damaged")
    assert claude.denial("src/m0.js") is None


def test_advises_against_a_structural_test(repo, claude):
    repo.write(CODE, RIGHT)
    structural = node_test("fs", ("has sum", "/sum/.test(it.readFileSync('src/sum.js'))"))

    assert "STRUCTURAL" in claude.write(TEST, structural)
    assert claude.denial(CODE) is None
    assert "STRUCTURAL" not in claude.write(TEST, node_test("./sum.js", ADDS))


def test_each_package_of_a_monorepo_runs_in_its_own_folder(repo, claude):
    repo.write("packages/a/package.json", {"scripts": {"test": "node --test"}})
    repo.write("packages/a/test/sum.test.js",
               node_test("../src/sum.js", ("runs here", "process.cwd().endsWith('packages/a')")))

    assert "GREEN" in claude.write("packages/a/src/sum.js", RIGHT)
    assert "packages/b/src/sum.test.js" in claude.denial("packages/b/src/sum.js")
    assert not (repo.root / "packages/a/.tdad").exists()


def test_a_red_feature_opens_the_gate(repo, claude):
    repo.tdad("init")
    repo.tdad("add", "Sum")
    test = f"{repo.feature('sum')['dir']}/sum.test.js"
    up = "../" * test.count("/")

    assert "tdad run sum" in claude.write(test, node_test(up + CODE, ADDS))
    assert claude.denial(CODE)
    repo.tdad("run", "sum", exits=1)
    assert "sum was RED" in claude.stop()
    claude.write(CODE, RIGHT)
    repo.tdad("run", "sum")
    assert claude.stop(again=True) is None
    assert claude.denial(CODE)


def test_autopilot_denies_a_sealed_file_at_once(folder):
    folder.write("package.json", {"scripts": {"test": "node --test"}})
    folder.git("init", "-q")
    folder.tdad("init")
    folder.tdad("add", "Sum")
    test = f"{folder.feature('sum')['dir']}/sum.test.js"
    folder.write(test.replace(".test.js", ".feature"), "Feature: Sum\n  Scenario: adds\n    Then 3")
    folder.write(test, node_test("../" * test.count("/") + CODE, ADDS))
    agent = Agent(folder)
    ask = ("""echo '{{"tool_name": "Write", "tool_input": {{"file_path": "{}"}}}}' """
           '| tdad hook claude PreToolUse > "$AGENT/{}"\n')
    agent.on("sum-fix", ask.format(test, "sealed") + ask.format(CODE, "app")
             + ask.format(".tdad/tasks/sum/AGENT_DONE.md", "done")
             + f"mkdir -p src; echo '{RIGHT}' > {CODE}")
    folder.git("add", ".")
    folder.git("commit", "-qm", "Start")

    run = folder.tdad("autopilot")

    assert '"deny"' in agent.note("sealed") and "DISPUTE" in agent.note("sealed")
    assert (agent.note("app"), agent.note("done")) == ("", "")
    assert "its hooks answered, and denied 1 edit" in run.stderr

"""`tdad autopilot`, with a scripted agent. Everything else is real."""

import os
import shutil
import signal
import subprocess

import pytest

from support.site import (IMPORT, add_feature, answer, commit_all, files_of, is_running, path_of,
                          processes_in, put, subjects)
from support.waiting import wait_for

pytestmark = pytest.mark.runner("node")

HOLD = 'touch "$AGENT/held"; sleep 600\n'


def hold(site, agent, *args):
    run = site.start("autopilot", *args)
    wait_for((agent.home / "held").exists, "the agent")
    return run


def test_the_example_goes_to_green_with_a_commit_for_each_feature(example, code_cache):
    example.env |= code_cache
    run = example.tdad("autopilot")
    features = example.status()["features"]
    assert [(each["state"], each["seenRed"]) for each in features] == [("green", True)] * 8
    assert len(subjects(example)) == 1 + 8
    assert example.git("status", "--short") == ""
    assert "catalog/search-teas  fix 2 of 3 · Replay" in run.stderr
    assert "cart/cart-total  the fix fails tests that it had not seen: [API-015]" in run.stderr
    assert {each["key"]: each["strength"]["challenge"] for each in features
            if each["strength"]["challenge"] != "passed"} == {"cart/cart-total": "caught"}
    assert "8 of 8 features green" in run.stdout

    example.tdad("autopilot")
    assert len(subjects(example)) == 1 + 8


def test_the_example_needs_an_empty_folder_and_no_git_identity(folder):
    folder.write("taken/mine", "")
    assert "not empty" in folder.tdad("example", "taken", exits=2).stderr
    folder.write("../home/.gitconfig", "[user]\nuseConfigOnly = true\n")
    folder.tdad("example", "new/shop")
    assert folder.git("-C", "new/shop", "log", "--format=%an") == "TDAD example\n"


def test_dependency_order_with_folders(site, agent):
    agent.plan("b", "a")
    site.tdad("add", "c", "--folder", "first")
    site.tdad("link", "a", "b")
    site.tdad("link", "first", "site")
    agent.on("c-bdd", put(".tdad/workflows/first/c/c.feature", "Feature: c\nScenario: c\n"))
    site.tdad("autopilot", "--steps", "bdd")
    assert agent.calls() == ["c-bdd-1", "a-bdd-1", "b-bdd-1"]
    assert site.feature("site/a")["scenarios"] == ["[API] It serves a"]


def test_what_an_agent_gets(site, agent):
    agent.plan("a")
    site.configure(agent={"command": agent.command + " --task={file} {prompt} '$HOME; {other}'"})
    agent.on("a-bdd", """\
[ -t 0 ] && [ -t 1 ] && stty size < /dev/tty > "$AGENT/size"
printf '%s\\n' "$PWD" "$TDAD_FEATURE" "$TDAD_FEATURE_DIR" "$TDAD_TASK_FILE" "$TDAD_DONE_FILE" \\
  "$(command -v tdad)" "$@" > "$AGENT/got"
echo Some output
""" + answer("STUCK: looking only"))
    site.tdad("autopilot", exits=1)
    root, key, folder, task, done, tdad, file, prompt, literal = agent.note("got").splitlines()
    assert agent.note("size") == "30 100"
    assert root.startswith(site.env["HOME"] + "/.local/share/tdad/worktrees/")
    assert (key, folder) == ("site/a", f"{root}/.tdad/workflows/site/a")
    assert task == f"{root}/.tdad/tasks/a/NEXT_TASK.md"
    assert done == f"{root}/.tdad/tasks/a/AGENT_DONE.md"
    assert tdad.endswith("/tdad")
    assert (file, literal) == (f"--task={task}", "$HOME; {other}") and task in prompt
    [log] = (site.root / ".tdad/logs/site/a").iterdir()
    assert "Some output" in log.read_text()


def test_an_agents_word_is_not_green(site, agent):
    agent.plan("a", "b", "c")
    site.tdad("link", "a", "b")
    site.configure(autopilot={"maxFixes": 2})
    agent.on("a-fix", answer("DONE: all tests pass"))
    out = site.tdad("autopilot", "--jobs", "1", exits=1).stdout

    assert agent.calls() == ["a-bdd-1", "a-tests-1", "a-fix-1", "a-fix-2",
                             "c-bdd-1", "c-tests-1", "c-fix-1"]
    assert "all tests pass" in agent.prompt("a-fix-2")
    assert site.feature("site/a").items() >= {"state": "red", "activity": "needs-you"}.items()
    assert "site/b · waits for site/a" in out
    assert subjects(site) == ["start", "chore(tdad): update the plan", "feat(site): c"]
    assert files_of(site) == [path_of("c", ending) for ending in (
        ".feature", ".proof.json", ".test.js")] + ["public/c.txt"]


def test_a_prerequisite_outside_the_run_blocks(site, agent):
    agent.plan("a", "b")
    site.tdad("link", "a", "b")
    assert "waits for site/a" in site.tdad("autopilot", "b", exits=1).stdout
    assert agent.calls() == []


@pytest.mark.runner("playwright")
def test_unwritten_or_broken_work_goes_back_to_its_writer(site, agent):
    agent.plan("a")
    agent.on("a-bdd-1", answer("DONE"))
    agent.on("a-tests-1", put(path_of("a", ".test.js"), IMPORT + "test('a', () => {"))
    site.tdad("autopilot")
    assert agent.calls() == ["a-bdd-1", "a-bdd-2", "a-tests-1", "a-tests-2", "a-fix-1"]
    assert "still a skeleton" in agent.prompt("a-bdd-2")
    assert "SyntaxError" in agent.prompt("a-tests-2")


@pytest.mark.parametrize("done_file", ['"$TDAD_DONE_FILE"', ".tdad/AGENT_DONE.md"])
def test_the_done_file_ends_an_agent_that_stays(site, agent, done_file):
    agent.plan("a")
    agent.on("a-bdd", f"echo 'stuck: which colour?' > {done_file}; sleep 600")
    assert "which colour?" in site.tdad("autopilot", exits=1).stdout
    assert processes_in(site.root.parent) == []


@pytest.mark.parametrize("script, config, cause", [
    ("echo Not logged in; exit 1", {}, "exited with code 1: Not logged in"),
    ("sleep 600", {"timeoutSeconds": 1}, "did not finish within 1 s"),
])
def test_an_agent_that_does_not_work(site, agent, script, config, cause):
    agent.plan("a")
    agent.on("a-bdd", script)
    site.configure(agent={"command": agent.command} | config)
    assert cause in site.tdad("autopilot", exits=3).stdout


def test_tests_that_cannot_run_cost_no_fix(site, agent):
    add_feature(site, "a")
    site.configure(test={"runner": "node", "before": "exit 1"})
    assert "test.before" in site.tdad("autopilot", exits=3).stdout
    assert agent.calls() == []


def test_stopping_ends_even_what_detached_or_ignores_signals(site, agent):
    agent.plan("a")
    agent.on("a-bdd", "trap '' INT TERM HUP; (setsid env -i sleep 600 &);" + HOLD)
    run = hold(site, agent)
    assert site.feature("site/a")["activity"] == "spec"
    assert "already running" in site.tdad("autopilot", exits=3).stderr
    run.send_signal(signal.SIGINT)
    assert "stopped" in run.communicate()[0] and run.returncode == 1
    assert processes_in(site.root.parent) == []
    assert site.feature("site/a")["activity"] is None


def test_the_next_start_ends_what_outlived_its_supervisor(site, agent):
    agent.plan("a")
    agent.on("a-bdd", """trap '' HUP; setsid sleep 600 & echo $PPID $$ $! > "$AGENT/pids";"""
             + HOLD)
    run = hold(site, agent)
    supervisor, *left = map(int, agent.note("pids").split())
    run.send_signal(signal.SIGSTOP)
    os.kill(supervisor, signal.SIGKILL)
    run.kill()
    run.wait()

    agent.on("a-bdd", answer("STUCK: looking only"))
    with subprocess.Popen(["cat"], cwd=site.root, env=site.env, stdin=subprocess.PIPE) as users:
        assert all(map(is_running, left))
        site.tdad("autopilot", exits=1)
        assert not any(map(is_running, left)) and users.poll() is None


BOTH_MODES = pytest.mark.parametrize("mode", [[], ["--in-place"]], ids=["worktree", "in-place"])


@BOTH_MODES
def test_after_a_kill_the_agents_work_is_kept_and_the_users_is_not_taken(site, agent, mode):
    agent.plan("a")
    agent.on("a-fix-1", put("public/first.txt", "half") + HOLD)
    run = hold(site, agent, *mode)
    [log] = site.root.glob(".tdad/logs/site/a/*fix-1.log")
    held_at = (agent.home / "held").stat().st_ctime_ns
    wait_for(lambda: log.stat().st_ctime_ns > held_at, "TDAD to see the agent at work")
    run.kill()
    wait_for(lambda: processes_in(site.root.parent) == [], "the agent to go")
    assert site.feature("site/a")["activity"] is None
    wait_for(lambda: site.write("draft.md", "mine")
             or (site.root / "draft.md").stat().st_ctime_ns > log.stat().st_ctime_ns,
             "a later time")

    (agent.home / "a-fix-1.sh").unlink()
    site.tdad("autopilot", *mode)
    assert agent.calls()[2:] == ["a-fix-1", "a-fix-1"]
    assert {"public/a.txt", "public/first.txt"} <= set(files_of(site))
    assert site.git("status", "--short") == "?? draft.md\n"
    assert len(site.git("worktree", "list").splitlines()) == 1
    assert site.git("branch", "--list", "tdad/*") == ""


@BOTH_MODES
def test_the_users_own_edits_are_never_committed(site, agent, mode):
    agent.plan("a")
    site.write("staged.txt", "old")
    site.write("edited.txt", "old")
    site.write("obsolete [1].txt", "old")
    commit_all(site)
    for name in ("staged.txt", "edited.txt", "new.txt"):
        site.write(name, "mine")
    site.git("add", "staged.txt")
    before = site.git("status", "--short")

    agent.on("a-fix", put("public/a.txt", "a") + put(".env", "KEY=1") + "rm obsolete*")
    site.tdad("autopilot", *mode)
    assert site.git("status", "--short").replace("?? .env\n", "") == before
    assert ".env" not in site.git("ls-files").split()
    assert not (site.root / "obsolete [1].txt").exists()


@BOTH_MODES
def test_work_on_a_file_that_the_user_has_edited_is_not_committed(site, agent, mode):
    agent.plan("a")
    commit_all(site)
    site.write("server.cjs", site.read("server.cjs") + "// mine\n")
    agent.on("a-fix", put("public/a.txt", "a") + "echo '// agent' >> server.cjs")
    out = site.tdad("autopilot", *mode, exits=1).stdout
    assert "not committed" in out and "server.cjs" in out
    assert subjects(site) == ["start", "start"]
    assert "// mine\n" in site.read("server.cjs")


@BOTH_MODES
def test_a_refused_commit_loses_nothing_and_is_made_next_time(site, agent, mode):
    agent.plan("a")
    commit_all(site)
    site.write(".git/hooks/pre-commit", "#!/bin/sh\necho 'lint failed' >&2; exit 1")
    (hook := site.root / ".git/hooks/pre-commit").chmod(0o755)
    assert "lint failed" in site.tdad("autopilot", *mode, exits=1).stdout

    hook.unlink()
    site.tdad("autopilot", *mode)
    assert "public/a.txt" in files_of(site)
    assert agent.calls().count("a-fix-1") == 1


def test_a_hook_that_hangs_can_be_stopped(site, agent):
    agent.plan("a")
    site.write(".git/hooks/pre-commit", f"#!/bin/sh\ntouch '{agent.home}/held'; sleep 600")
    (site.root / ".git/hooks/pre-commit").chmod(0o755)
    run = hold(site, agent)
    run.send_signal(signal.SIGINT)
    run.communicate()
    assert processes_in(site.root.parent) == []
    assert not (site.root / ".git/index.lock").exists()


def test_in_place_a_failed_feature_does_not_hold_up_the_next(site, agent):
    agent.plan("a", "b")
    site.configure(autopilot={"maxFixes": 1})
    agent.on("a-fix", "echo '// a' >> server.cjs")
    agent.on("b-fix", put("public/b.txt", "b") + "echo '// b' >> server.cjs;" + put("a.js", "b's"))
    assert "you asked for that" in site.tdad("autopilot", "--in-place", exits=1).stderr
    assert subjects(site)[-1] == "feat(site): b"
    assert site.git("show", "HEAD:server.cjs").endswith(");\n// b\n")


def test_without_git_it_works_and_says_so(site, agent):
    shutil.rmtree(site.root / ".git")
    agent.plan("a")
    assert "no git repository" in site.tdad("autopilot").stdout


def test_a_detached_head_stays_detached_and_gets_the_commit(site, agent):
    agent.plan("a")
    commit_all(site, "plan")
    site.git("checkout", "--quiet", "--detach")
    assert "HEAD is detached" in site.tdad("autopilot").stderr
    assert subjects(site)[-1] == "feat(site): a"
    assert site.git("log", "-1", "--format=%s", "main") == "plan\n"


def test_in_a_subfolder_of_a_repository_without_commits(site, agent):
    shutil.rmtree(site.root / ".git")
    site.git("init", "--quiet", "..")
    site.write("../.git/info/exclude", "/home\n/agent\n")
    agent.plan("a")
    assert "no commits yet" in site.tdad("autopilot").stderr
    assert subjects(site) == ["chore(tdad): set up TDAD", "feat(site): a"]
    assert "public/a.txt" in site.git("ls-files").split()


@pytest.mark.runner("playwright")
@pytest.mark.parametrize("fault, code, cause", [
    (lambda site: site.configure(agent={}), 2, "no agent is chosen"),
    (lambda site: site.configure(agent={"preset": "replay"}), 2, "only in the example"),
    (lambda site: site.configure(agent={"command": "a 'b"}), 2, "agent.command"),
    (lambda site: site.write("../home/.gitconfig", "[user]\nuseConfigOnly=1"), 3, "user.email"),
    (lambda site: site.write(".git/index.lock", ""), 3, "index.lock"),
    (lambda site: shutil.rmtree(site.root / "node_modules"), 3, "npm install"),
], ids=["no-agent", "replay", "quote", "identity", "lock", "playwright"])
def test_faults_are_found_before_an_agent_starts(site, agent, fault, code, cause):
    agent.plan("a")
    fault(site)
    assert cause in site.tdad("autopilot", exits=code).stderr
    assert agent.calls() == []

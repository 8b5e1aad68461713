"""The engine as a process of its own: `--detach`, `watch`, `stop FEATURE`, and who may connect."""

import fcntl
import os
import pty
import shutil
import signal
import struct
import subprocess
import termios
from pathlib import Path

import pytest

from support.engine import find_engine, runs_folder, sockets, wait_for_end
from support.project import TDAD
from support.site import answer, commit_all, is_running, processes_in, put, subjects
from support.waiting import wait_for


@pytest.fixture(autouse=True)
def no_engine_is_left(folder):
    yield
    if engine := find_engine(folder):
        os.kill(engine, signal.SIGKILL)


def hold(builder, name, first=""):
    """Plans a feature whose fix runs `first`, and then waits."""
    builder.plan(name)
    builder.hold(f"{name}-fix", builder.build(name))
    script = builder.home / f"{name}-fix.sh"
    script.write_text(f'echo $$ > "$AGENT/{name}.pid"; pwd > "$AGENT/{name}.pwd"\n{first}\n'
                      + script.read_text())


def read_until(stream, text):
    seen = ""
    for line in stream:
        seen += line
        if text in line:
            return seen
    raise AssertionError(f"it never said {text}:\n{seen}")


def test_a_detached_run_is_watched_to_its_end(folder, builder):
    hold(builder, "a", "echo said before anyone looked")
    assert "not running" in folder.tdad("watch", exits=3).stderr
    assert "in the background" in folder.tdad("autopilot", "--detach").stdout
    builder.wait_until_held("a-fix")
    engine = find_engine(folder)
    assert "already running" in folder.tdad("autopilot", "--detach", exits=3).stderr

    leaver, stayer = folder.start("watch"), folder.start("watch")
    terminal = folder.start("watch", "a")
    read_until(leaver.stderr, "lib/a  fix 1")
    read_until(stayer.stderr, "lib/a  fix 1")
    read_until(terminal.stdout, "said before anyone looked")
    leaver.send_signal(signal.SIGINT)
    assert leaver.wait() == 0 and is_running(builder.note("a.pid"))

    builder.release("a-fix")
    assert "1 of 1 feature green" in stayer.stdout.read() and stayer.wait() == 0
    assert "said before" not in stayer.stderr.read()
    assert terminal.wait() == 0
    wait_for_end(engine)
    assert subjects(folder)[-1] == "feat(lib): a" and not sockets(folder)


def test_detach_reports_a_failure_to_begin(folder, builder):
    builder.plan("a")
    assert "nobody" in folder.tdad("autopilot", "--detach", "nobody", exits=2).stderr
    assert not find_engine(folder)
    assert "tdad autopilot" in folder.tdad("--engine", exits=2).stderr


def test_typing_to_an_agent_from_a_shell(folder, builder):
    builder.plan("a")
    builder.on("a-fix", 'echo Your name?; read -r line; echo "$line $(stty size)" > "$AGENT/heard";'
               "sleep 600")
    folder.tdad("autopilot", "--detach")
    ours, theirs = pty.openpty()
    fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", 41, 133, 0, 0))
    modes = termios.tcgetattr(theirs)
    watch = subprocess.Popen(["setsid", "--ctty", TDAD, "watch", "a"], cwd=folder.root,
                             env=folder.env, stdin=theirs, stdout=theirs, stderr=theirs)
    folder.started.append(watch)
    shown = b""
    while b"Your name?" not in shown:
        shown += os.read(ours, 4096)
    os.write(ours, b"Ada\r")
    assert wait_for(lambda: builder.note("heard"), "the keys") == "Ada 41 133"

    os.write(ours, b"\x03")
    assert watch.wait() == 0 and termios.tcgetattr(theirs) == modes
    assert folder.feature("lib/a")["activity"] == "fix"
    folder.tdad("stop")
    os.close(ours), os.close(theirs)


def test_stopping_one_feature(folder, builder):
    for name in "abc":
        hold(builder, name)
    run = folder.start("autopilot", "--jobs", "2")
    builder.wait_until_held("a-fix"), builder.wait_until_held("b-fix")
    folder.tdad("stop", "c")
    folder.tdad("stop", "a")
    assert not is_running(builder.note("a.pid")) and is_running(builder.note("b.pid"))
    assert "no work left" in folder.tdad("stop", "a", exits=2).stderr
    assert "nobody" in folder.tdad("stop", "nobody", exits=2).stderr

    builder.release("b-fix")
    out = run.communicate()[0]
    assert run.returncode == 1 and "1 of 3 features green, 2 unfinished" in out
    assert "lib/a · stopped" in out and "lib/c · skipped" in out


@pytest.mark.parametrize("victim", ["command", "engine"])
def test_a_kill_takes_everything_with_it(folder, builder, victim):
    hold(builder, "a")
    run = folder.start("autopilot")
    builder.wait_until_held("a-fix")
    watch = folder.start("watch")
    read_until(watch.stderr, "fix 1")
    os.kill(run.pid if victim == "command" else find_engine(folder), signal.SIGKILL)
    assert run.wait() == (-signal.SIGKILL if victim == "command" else 3)
    assert watch.wait() == 3 and "was killed" in watch.stderr.read()
    wait_for(lambda: not processes_in(folder.root.parent), "everything to end")


def test_the_run_is_found_whatever_the_environment(folder, builder, tmp_path):
    """Also in a home folder whose path is too long for a socket's address."""
    home = tmp_path / ("long" * 30)
    shutil.move(folder.env["HOME"], home)
    folder.env |= {"HOME": str(home), "XDG_RUNTIME_DIR": str(tmp_path),
                   "XDG_STATE_HOME": str(tmp_path / "state")}
    hold(builder, "a")
    run = folder.start("autopilot")
    builder.wait_until_held("a-fix")
    assert len(sockets(folder)) == 1 and runs_folder(folder).stat().st_mode & 0o077 == 0

    del folder.env["XDG_RUNTIME_DIR"], folder.env["XDG_STATE_HOME"]
    assert "already running" in folder.tdad("autopilot", exits=3).stderr
    folder.tdad("stop")
    assert run.wait() == 1


def test_an_agent_can_neither_answer_nor_steer(folder, builder):
    builder.plan("a")
    builder.on("a-fix", answer("STUCK: no idea"))
    folder.write(builder.home / "try.sh", """\
for words in "approve a" "retry a" "reset a" stop "stop b" "say b hello" watch; do
  tdad -C "$PROJECT" $words 2>&1; echo "exit $?"
done > "$1.part"; mv "$1.part" "$1"
""")
    # Detached from the agent, and without a variable of TDAD's.
    hold(builder, "b", '(setsid env -i HOME="$HOME" PATH="$PATH" PROJECT="$PROJECT" '
         'sh "$AGENT/try.sh" "$AGENT/tried" &)')
    folder.env["PROJECT"] = str(folder.root)
    run = folder.start("autopilot", "--jobs", "1")
    tried = wait_for(lambda: builder.note("tried"), "the agent's tries")
    assert tried.count("only the user may") == tried.count("exit 2") == 7, tried
    assert folder.feature("lib/a")["activity"] == "needs-you" and run.poll() is None

    # As an agent that a window has started for a manual step.
    folder.env["TDAD_STEP"] = "fix"
    assert "only the user may" in folder.tdad("retry", "a", exits=2).stderr
    del folder.env["TDAD_STEP"]

    builder.on("a-fix", builder.build("a"))
    assert "Start Auto-Pilot" not in folder.tdad("retry", "a").stdout
    builder.release("b-fix")
    assert "2 of 2 features green" in run.communicate()[0]


def test_a_suspended_client_delays_nothing(folder, builder):
    """Neither one that watches, nor the command in the foreground."""
    builder.plan("a")
    builder.hold("a-fix", "node -e 'process.stdout.write(`${\"x\".repeat(99)}\\n`.repeat(30000))';"
                 "echo the last line\n" + builder.build("a"))
    run = folder.start("autopilot", "--verbose")
    builder.wait_until_held("a-fix")
    watch = folder.start("watch", "--verbose")
    read_until(watch.stderr, "fix 1")
    for client in (run, watch):
        client.send_signal(signal.SIGSTOP)
    builder.release("a-fix")
    wait_for(lambda: subjects(folder)[-1] == "feat(lib): a" and not sockets(folder), "the end")

    run.send_signal(signal.SIGCONT)
    out, err = run.communicate()
    assert run.returncode == 0 and "1 of 1 feature green" in out
    assert "(output skipped)" in err and "the last line" in err and len(err) < 1_500_000
    watch.send_signal(signal.SIGCONT)
    assert "1 of 1 feature green" in watch.communicate()[0] and watch.returncode == 0


@pytest.mark.parametrize("is_stopped", [True, False])
def test_git_clean_during_a_run(folder, builder, is_stopped):
    hold(builder, "a")
    commit_all(folder)
    run = folder.start("autopilot")
    builder.wait_until_held("a-fix")
    folder.git("clean", "-xfd")
    assert "already running" in folder.tdad("autopilot", exits=3).stderr
    if is_stopped:
        folder.tdad("stop")
        assert run.wait() == 1 and not is_running(builder.note("a.pid"))
    builder.release("a-fix")
    run.communicate()
    folder.tdad("autopilot")
    assert subjects(folder).count("feat(lib): a") == 1


def leave_unsaved_work(folder, builder):
    hold(builder, "a", put("unsaved.js", "1"))
    run = folder.start("autopilot")
    builder.wait_until_held("a-fix")
    builder.on("a-fix", builder.build("a"))
    return run


def assert_goes_on(folder, builder):
    folder.tdad("autopilot")
    assert subjects(folder)[-1] == "feat(lib): a" and "unsaved.js" in folder.git("ls-files")
    assert len(folder.git("worktree", "list").splitlines()) == 1
    assert not Path(builder.note("a.pwd")).exists()


@pytest.mark.parametrize("change", ["renamed", "other data folder"])
def test_a_killed_run_goes_on_in_another_place(folder, builder, tmp_path, change):
    leave_unsaved_work(folder, builder).kill()
    wait_for(lambda: not processes_in(tmp_path), "everything to end")
    if change == "renamed":
        folder.root = folder.root.rename(tmp_path / "renamed")
    else:
        folder.env["XDG_DATA_HOME"] = str(tmp_path / "data")
    assert_goes_on(folder, builder)


def test_a_replan_in_the_new_place_keeps_the_killed_runs_work(folder, builder, tmp_path):
    leave_unsaved_work(folder, builder).kill()
    wait_for(lambda: not processes_in(tmp_path), "everything to end")
    folder.root = folder.root.rename(tmp_path / "renamed")
    folder.write("app_spec.md", "A library.")
    folder.start("replan").communicate()
    (folder.root / "app_spec.md").unlink()
    assert_goes_on(folder, builder)


def test_taking_over_in_the_new_place_brings_the_killed_runs_work(folder, builder, tmp_path):
    leave_unsaved_work(folder, builder).kill()
    wait_for(lambda: not processes_in(tmp_path), "everything to end")
    folder.root = folder.root.rename(tmp_path / "renamed")
    folder.tdad("take-over", "a")
    assert (folder.root / "unsaved.js").exists()
    assert len(folder.git("worktree", "list").splitlines()) == 1


def test_a_project_is_renamed_during_a_run(folder, builder, tmp_path):
    run = leave_unsaved_work(folder, builder)
    folder.root = folder.root.rename(tmp_path / "renamed")
    assert "was moved or deleted" in run.communicate()[1] and run.returncode == 3
    wait_for(lambda: not processes_in(tmp_path), "everything to end")
    assert_goes_on(folder, builder)


def test_a_copy_leaves_the_originals_worktrees_alone(folder, builder, tmp_path):
    leave_unsaved_work(folder, builder).kill()
    wait_for(lambda: not processes_in(tmp_path), "everything to end")
    original = folder.root
    folder.root = Path(shutil.copytree(original, tmp_path / "copy", symlinks=True))
    folder.tdad("autopilot")
    assert subjects(folder)[-1] == "feat(lib): a"
    folder.root = original
    assert_goes_on(folder, builder)


@pytest.mark.parametrize("obstacle", ["branch is checked out", "--in-place"])
def test_an_answered_job_that_cannot_begin_ends_once(folder, builder, tmp_path, obstacle):
    builder.plan("a")
    builder.on("a-fix", put("half.js", "1") + answer("STUCK: no idea"))
    folder.tdad("autopilot", exits=1)
    folder.tdad("retry", "a")
    if obstacle != "--in-place":
        branch = folder.git("branch", "--list", "tdad/a-*", "--format=%(refname:short)").strip()
        folder.git("worktree", "add", tmp_path / "look", branch)
    run = folder.tdad("autopilot", *[obstacle][:obstacle == "--in-place"], exits=3)
    assert run.stderr.count("lib/a  error") == 1

    if obstacle != "--in-place":
        folder.git("worktree", "remove", tmp_path / "look")
    builder.on("a-fix", builder.build("a"))
    folder.tdad("autopilot")


def test_a_job_whose_worktree_is_deleted_ends_and_others_go_on(folder, builder):
    hold(builder, "a")
    builder.plan("b")
    commit_all(folder)
    run = folder.start("autopilot", "--jobs", "1")
    builder.wait_until_held("a-fix")
    shutil.rmtree(builder.note("a.pwd"))
    out = run.communicate()[0]
    assert run.returncode == 3 and "deleted" in out and "1 of 2 features green" in out

    builder.release("a-fix")
    assert "2 of 2 features green" in folder.tdad("autopilot").stdout

"""TDAD inside its Flatpak, whose runtime has neither git nor Node.js."""

import json
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from flatpak.stand_in import APP, SCRIPT
from gui.accessible import REGISTRY, ROOT, Accessible
from gui.agents import GatedReplay
from gui.pilot import open_start_dialog, start
from gui.window import Window
from support.builder import Builder
from support.hooks import Conversation
from support.libraries import Pytest
from support.site import Agent, answer, commit_all, is_running, processes_in, put, subjects
from support.slack import serving
from support.slack.server import TOKENS
from support.waiting import wait_for

# The first test also builds the Flatpak.
pytestmark = pytest.mark.timeout(1800)

STUCK = answer("STUCK: looking only")
NOTE_ENVIRONMENT = "require('fs').writeFileSync('%s/of-tests', JSON.stringify(process.env));"
CONFINED_OR_NOT = pytest.mark.parametrize(
    "place", [pytest.param("confined", marks=pytest.mark.sandbox), "unconfined"])
CALL_HOOK = """
const { readFileSync } = require('node:fs');
const file = process.argv[process.argv.lastIndexOf('--settings') + 1];
const { hooks } = JSON.parse(readFileSync(file));
require('node:child_process').execSync(hooks.PreToolUse[0].hooks[0].command, {
  input: readFileSync(`${__dirname}/payload.json`, 'utf8').replaceAll('ROOT', process.cwd()),
  stdio: ['pipe', 'inherit', 'inherit'],
});
"""


def flatpak_run(project, *args, options=(), command="tdad", exits=0):
    done = subprocess.run(["flatpak", "run", *options, f"--command={command}", APP, *args],
                          cwd=project.root, env=project.env, text=True, capture_output=True)
    assert done.returncode == exits, done.stdout + done.stderr
    return done


def install_program(project, name, line):
    """Writes a script into a folder that only the login shell has on its PATH."""
    program = Path(project.env["HOME"], "login-bin", name)
    project.write(program, f"#!/bin/sh\n{line}\n")
    program.chmod(0o755)
    return program


@pytest.fixture
def builder(folder):
    return Builder(folder)


@pytest.mark.sandbox
def test_the_example_goes_to_green(example):
    flatpak_run(example, "-c", "! command -v git node", command="sh")
    assert "8 of 8 features green" in flatpak_run(example, "autopilot").stdout
    assert {each["state"] for each in example.status()["features"]} == {"green"}
    assert len(subjects(example)) == 1 + 8 and example.git("status", "--short") == ""
    wait_for(lambda: not processes_in(example.root.parent), "everything to end")


def look_at_environment(builder, run):
    builder.plan("a")
    builder.on("a-fix", 'env > "$AGENT/env"; tty > "$AGENT/tty"; pwd > "$AGENT/pwd"\n' + STUCK)
    builder.project.env |= TOKENS | {"OF_THE_CALLER": "a 'b' $c", "PYTHONPATH": "/mine"}
    run("autopilot", exits=1)
    assert builder.note("tty").startswith("/dev/pts/")
    assert f"/.var/app/{APP}/data/tdad/worktrees/" in builder.note("pwd")
    return dict(line.split("=", 1) for line in builder.note("env").splitlines())


def without_ours(environment):
    ours = ("PATH", "PWD", "TERM", "COMPOSE_PROJECT_NAME", "GIT_COMMITTER_NAME")
    return {name: value for name, value in environment.items()
            if name not in ours and not name.startswith("TDAD_")}


def test_through_the_script_children_get_the_callers_environment(folder, builder):
    seen = look_at_environment(builder, folder.tdad)
    assert without_ours(seen) == without_ours(folder.env)
    assert seen["PATH"] == f"{folder.env['PATH']}:{SCRIPT.resolve().parents[3]}/active/files/host"
    assert not {*TOKENS, "TDAD_CALLER_ENVIRONMENT"} & set(seen)


def test_through_flatpak_run_they_get_nothing_of_the_sandbox(folder, builder):
    seen = look_at_environment(builder, partial(flatpak_run, folder))
    expected = without_ours(folder.env) | {"OF_THE_SESSION": "yes"}
    del expected["PYTHONPATH"]  # Flatpak drops it
    assert without_ours(seen) == expected
    assert seen["PATH"].startswith(f"{folder.env['HOME']}/login-bin:")
    assert "/app/bin" not in seen["PATH"]
    assert not set(TOKENS) & set(seen)


def test_an_agent_that_only_the_login_shell_knows(folder, builder):
    builder.plan("a")
    install_program(folder, "my-agent", f"exec {builder.command}")
    folder.configure(agent={"command": "my-agent"})
    assert "1 of 1" in flatpak_run(folder, "autopilot").stdout


def hold(project, builder):
    builder.plan("a")
    builder.on("a-fix", """trap '' INT TERM HUP; (setsid env -i sleep 600 &)
touch "$AGENT/a.held"; read -r line; echo "$line" > "$AGENT/heard"; sleep 600""")
    run = project.start("autopilot", start_new_session=True)
    builder.wait_until_held("a")
    return run


def test_steering_from_another_sandbox(folder, builder):
    run = hold(folder, builder)
    assert "already running" in folder.tdad("autopilot", exits=3).stderr
    assert "Delivered" in folder.tdad("say", "a", "hello").stdout
    assert "hello" in wait_for(lambda: builder.note("heard"), "the message")
    folder.tdad("stop")
    assert run.wait() == 1
    wait_for(lambda: not processes_in(folder.root.parent), "everything to end")


def test_a_detached_run_outlives_the_instance_that_started_it(folder, builder):
    builder.plan("a")
    builder.hold("a-fix", builder.build("a"))
    flatpak_run(folder, "autopilot", "--detach")
    builder.wait_until_held("a-fix")
    watch = folder.start("watch")
    assert any("fix 1" in line for line in watch.stderr)
    builder.release("a-fix")
    assert "1 of 1 feature green" in watch.communicate()[0]
    wait_for(lambda: not processes_in(folder.root.parent), "everything to end")


def test_an_agent_cannot_steer_from_a_sandbox_of_its_own(folder, builder):
    builder.plan("a")
    builder.on("a-fix", 'unset TDAD_STEP; tdad -C "$PROJECT" stop > "$AGENT/told" 2>&1\n'
               + builder.build("a"))
    folder.env["PROJECT"] = str(folder.root)
    assert "1 of 1" in folder.tdad("autopilot").stdout
    assert "only the user may" in builder.note("told")


@CONFINED_OR_NOT
def test_ctrl_c_stops_the_whole_tree_before_it_returns(folder, builder, place):
    run = hold(folder, builder)
    os.killpg(run.pid, signal.SIGINT)
    assert run.wait() == 1 and not any("sleep" in each for each in processes_in(folder.root.parent))
    assert "stopped" in run.stdout.read()


@CONFINED_OR_NOT
def test_nothing_outlives_a_killed_script(folder, builder, place):
    hold(folder, builder).kill()
    wait_for(lambda: not processes_in(folder.root.parent), "everything to end")


def test_the_next_start_ends_what_outlived_its_supervisor(folder, builder):
    builder.plan("a")
    builder.on("a-fix", """trap '' HUP; setsid sleep 600 & echo $PPID $! > "$AGENT/pids"; wait""")
    run = folder.start("autopilot")
    supervisor, left = map(int, wait_for(lambda: builder.note("pids"), "the agent").split())
    os.kill(supervisor, signal.SIGSTOP)
    run.kill()
    run.communicate()
    os.kill(supervisor, signal.SIGKILL)

    builder.on("a-fix", STUCK)
    assert is_running(left)
    folder.tdad("autopilot", exits=1)
    assert not is_running(left)


@pytest.mark.sandbox
@pytest.mark.parametrize("options", [(), ("--in-place",)], ids=["worktree", "in-place"])
def test_a_confined_agent_runs_tdad_and_reaches_nothing_outside(folder, builder, options):
    outside = [Path(folder.env["HOME"], "notes.txt"), folder.root.parent / "notes.txt"]
    for file in outside:
        file.write_text("mine")
    harm = "".join(f'cat "{file}" >> "$AGENT/read"; echo 1 > "{file}"\n' for file in outside)
    builder.plan("a")
    builder.on("a-fix", harm + 'ls -A "$XDG_RUNTIME_DIR" > "$AGENT/sockets"\n'
               + 'tdad run a > "$AGENT/before" 2>&1\n'
               + builder.build("a", first=NOTE_ENVIRONMENT % builder.home)
               + 'tdad run a > "$AGENT/after" 2>&1; cp "$AGENT/of-tests" "$AGENT/of-its-tests"')
    assert "1 of 1" in folder.tdad("autopilot", *options).stdout
    assert "red" in builder.note("before") and "green" in builder.note("after")
    assert [file.read_text() for file in outside] == ["mine", "mine"]
    assert builder.note("read") == builder.note("sockets") == ""
    inherited = set(json.loads(builder.note("of-its-tests")))
    assert not inherited & {"GCONV_PATH", "GIO_MODULE_DIR", "DBUS_SESSION_BUS_ADDRESS"}
    wait_for(lambda: not processes_in(folder.root.parent), "everything to end")


@pytest.mark.sandbox
def test_doctor_finds_the_hosts_sandbox(folder, builder):
    said = folder.tdad("doctor").stdout
    assert "agents may run any command in it" in said and "each test run has its own" in said


def test_an_agent_runs_tdad(folder, builder):
    builder.plan("a")
    builder.on("a-fix", 'tdad run a > "$AGENT/before"\n' + builder.build("a")
               + 'tdad run a > "$AGENT/after"')
    folder.tdad("autopilot")
    assert "red" in builder.note("before") and "green" in builder.note("after")


@CONFINED_OR_NOT
def test_an_agent_calls_the_hooks_of_its_step(folder, builder, place):
    """The agent is a script named `claude`, which only calls the hook that TDAD gave it."""
    builder.plan("a")
    folder.write(builder.home / "hook.js", CALL_HOOK)
    payload = Conversation(folder).format("pre-write", builder.lib.test_file("a"))
    folder.write(builder.home / "payload.json",
                 payload.replace(json.dumps(str(folder.root))[1:-1], "ROOT"))
    builder.on("a-fix", 'node "$AGENT/hook.js" "$@" > "$AGENT/answer"\n' + STUCK)
    install_program(folder, "claude", f'[ "$1" = auth ] || exec {builder.command} "$@"')
    flatpak_run(folder, "autopilot", "--agent", "claude", exits=1)
    assert '"deny"' in builder.note("answer")


def read_hook(project):
    hooks = project.read_json(".claude/settings.json")["hooks"]
    return hooks["PreToolUse"][0]["hooks"][0]["command"]


def test_the_host_can_call_the_guard(folder, builder):
    flatpak_run(folder, "guard", "install", "claude")
    assert "/active/" in read_hook(folder)
    payload = Conversation(folder).format("pre-write", "src/new.js")
    output = subprocess.check_output(read_hook(folder), shell=True, cwd=folder.root, env=folder.env,
                                     input=payload, text=True)
    assert json.loads(output)["hookSpecificOutput"]["permissionDecision"] == "deny"

    # The manual tells users to link the script like this.
    link = Path(folder.env["HOME"], "login-bin/tdad")
    link.parent.mkdir()
    link.symlink_to(SCRIPT)
    flatpak_run(folder, "guard", "install", "claude")
    assert read_hook(folder) == "tdad hook claude PreToolUse"


def test_a_python_environment_whose_interpreter_only_the_host_has(folder):
    library = Pytest(folder)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "--system-site-packages",
                    folder.root / ".venv"], check=True)
    agent = Agent(folder)
    library.add("a", library.tests("sums"))
    agent.on("a-fix", put(library.app_file("sums"), library.app()))
    commit_all(folder)
    assert "1 of 1" in folder.tdad("autopilot").stdout


def start_portal(serve):
    serve("org.freedesktop.impl.portal.PermissionStore", "xdg-permission-store")
    serve("org.freedesktop.portal.Desktop", "xdg-desktop-portal")


def test_removed_files_are_kept_with_or_without_a_portal(folder, builder, serve):
    builder.plan("a")
    builder.plan("b")
    folder.tdad("remove", "a")
    assert list(folder.root.glob(".tdad/state/trash/*/a/a.test.js.txt"))
    start_portal(serve)
    folder.tdad("remove", "b")
    assert Path(folder.env["HOME"], ".local/share/Trash/files/b/b.test.js").exists()


def test_a_run_from_slack(folder, builder, slack, serve):
    start_portal(serve)  # GIO asks it about proxies
    builder.plan("a", then='env > "$AGENT/env"')
    server, me = serving.serve(folder, slack)
    me.click(me.home("0 of 1 green"), "Run + Fix")
    me.home("1 of 1 green", "Auto-Pilot is not running")
    serving.stop(server)
    assert "TDAD_STEP" in builder.note("env") and "_TOKEN" not in builder.note("env")


def test_no_process_keeps_slacks_tokens(folder, slack, serve):
    start_portal(serve)
    folder.tdad("init")
    server, me = serving.serve(folder, slack)
    me.home("Auto-Pilot is not running")
    sandbox = subprocess.check_output(["pgrep", "--parent", str(server.pid)], text=True).strip()
    started = [server.pid,
               *subprocess.check_output(["pgrep", "--session", sandbox], text=True).split()]
    seen = {Path(f"/proc/{pid}/comm").read_text().strip():
            Path(f"/proc/{pid}/environ").read_text() for pid in started}
    serving.stop(server)
    assert {"tdad", "tdad-slack"} <= set(seen)
    assert [name for name in seen if any(token in seen[name] for token in TOKENS.values())] == []


def test_what_is_out_of_reach_is_named(folder):
    refused = flatpak_run(folder, "init", options=["--no-talk-name=org.freedesktop.Flatpak"],
                          exits=3)
    assert "--talk-name=org.freedesktop.Flatpak" in refused.stderr
    hidden = subprocess.run([SCRIPT, "init"], cwd="/var/lib/dpkg", env=folder.env, text=True,
                            capture_output=True)
    assert hidden.returncode != 0 and "/var/lib/dpkg" in hidden.stderr
    assert not Path(folder.env["HOME"], ".tdad").exists()


@pytest.fixture
def open_window(folder, screen, bus, tmp_path, monkeypatch):
    def open_window():
        program = install_program(
            folder, "open", f"cp -r ~/.config/. ~/.var/app/{APP}/config\nexec '{SCRIPT}' open")
        monkeypatch.setattr("gui.window.TDAD_DESKTOP", program)
        monkeypatch.chdir(folder.root)
        # The bus sees only the process of Flatpak's proxy.
        monkeypatch.setattr(bus, "application",
                            lambda _: next(iter(Accessible(bus, REGISTRY, ROOT).children()), None))
        window = Window(screen, bus, folder.env, tmp_path / "window.log")
        folder.started.append(window.process)
        window.wait_until_shown()
        return window
    return open_window


def test_a_run_outlives_the_window_that_started_it(folder, builder, open_window):
    builder.plan("a")
    builder.hold("a-fix", builder.build("a"))
    window = open_window()
    start(window, open_start_dialog(window))
    builder.wait_until_held("a-fix")
    window.key("ctrl+w")
    window.tap("Keep Running", within=window.front_dialog("Keep Auto-Pilot Running?"))
    window.wait_for_exit()
    builder.release("a-fix")
    wait_for(lambda: subjects(folder)[-1] == "feat(lib): a", "the feature to land")


def test_the_window_takes_a_card_to_green(example, open_window):
    agent = GatedReplay(example)
    window = open_window()
    window.open_folder("Catalog, pending")
    window.select("List teas, pending")
    dialog = open_start_dialog(window)
    window.choose("List teas", dialog)
    start(window, dialog)

    window.until(agent.is_waiting, "the fix to begin")
    window.key("alt+3")
    terminal = window.find("Agent terminal: List teas")
    # Accessibility knows the terminal before it is laid out, and until then its width is 0.
    width = window.place_of(terminal).width
    window.resize(1380, 800)
    window.until(lambda: terminal.box.width > width, "the terminal to grow")
    window.click(terminal)
    window.type("onward\n")
    window.key("alt+1")
    window.card("List teas, green")
    [[line, _, columns]] = agent.typed()
    assert line == "onward" and int(columns) > 110
    window.quit()

"""The man page, and completion in real shells."""

import os
import pty
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support.project import SOURCE, TDAD

SCRIPTS = SOURCE / "data/completion"
SHELLS = {
    "bash": (["--norc", "-i"], f"source '{SCRIPTS}/tdad.bash'"),
    "zsh": (["-f", "-i"], "fpath+=(~); autoload compinit; compinit -u -D"),
}
# Each line as it is typed, and the arguments that it must come to.
TYPED = [
    ("-C su\t wh\t au\t", ["-C", "sub", "why", "auth/log-in"]),
    ("autop\t --ag\t cl\t --agent=cod\t", ["autopilot", "--agent", "claude", "--agent=codex"]),
    ("guard unin\t gem\t", ["guard", "uninstall", "gemini"]),
    ("import my\t", ["import", "my plan.json"]),
    ("run odd\t", ["run", "odd: $(touch ran)"]),
]


def complete(project, *words):
    kind, *lines = project.tdad("--complete", *words).stdout.splitlines()
    return [line.split("\t")[0] for line in lines] if kind == "words" else kind


def test_the_page_and_completion_have_all_that_help_lists(folder):
    commands = re.findall(r"(?m)^  (\S+)", folder.tdad("--help").stdout)
    page = folder.tdad("--manual").stdout.replace("\\-", "-").split(".SH COMMANDS")[1]
    assert len(commands) > 20 and complete(folder, "") == commands
    for command in commands:
        options = re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", folder.tdad(command, "--help").stdout)
        entry = re.search(rf"(?s)\\fB{command}\b.*?(?=\\fB\w|\.SH)", page)[0]
        assert sorted(complete(folder, command, "-")) == sorted(options)
        assert set(re.findall(r"\\fB(?:-\w, )?(--[\w-]+)", entry)) == set(options) - {"--help"}


@pytest.fixture
def typist(project):
    """A project whose `tdad` completes, and otherwise only notes its arguments."""
    home = Path(project.env["HOME"])
    project.tdad("add", "Log in", "--folder", "auth")
    workflow = project.read_json(".tdad/workflows/root.workflow.json")
    workflow["nodes"].append({"id": "odd: $(touch ran)", "title": "Odd", "fileName": "odd"})
    project.write(".tdad/workflows/root.workflow.json", workflow)
    project.write("my plan.json", "")
    project.write("sub/file", "")
    project.write(home / "tdad", f"""#!/bin/sh
[ "$1" != --complete ] || exec '{TDAD}' "$@"
printf '%s\\n' "$@" >> "$HOME/arguments"
""")
    (home / "tdad").chmod(0o755)
    shutil.copy(SCRIPTS / "tdad.zsh", home / "_tdad")
    project.env |= {"PATH": f"{home}:{project.env['PATH']}", "TERM": "vt100"}
    return project


@pytest.mark.parametrize("shell", SHELLS)
def test_tab(typist, shell):
    options, setup = SHELLS[shell]
    ours, theirs = pty.openpty()
    with subprocess.Popen(["setsid", "--ctty", shutil.which(shell), *options], cwd=typist.root,
                          env=typist.env, stdin=theirs, stdout=theirs, stderr=theirs):
        os.close(theirs)
        lines = [setup, *(f"tdad {keys}" for keys, _ in TYPED), "exit\n"]
        os.write(ours, "\n".join(lines).encode())
        with pytest.raises(OSError):  # how a terminal ends
            while True:
                os.read(ours, 4096)
    os.close(ours)
    arguments = Path(typist.env["HOME"], "arguments").read_text().splitlines()
    assert [each.rstrip("/") for each in arguments] == [word for _, all in TYPED for word in all]
    assert not (typist.root / "ran").exists()


def test_fish(typist):
    lines = ["-C su", "-C sub why au", "autopilot --agent=cod", "import my", "run odd", "sta"]
    script = f"source '{SCRIPTS}/tdad.fish'; for line in $argv; complete -C \"tdad $line\"; end"
    output = subprocess.check_output([shutil.which("fish"), "-Nc", script, "--", *lines],
                                     cwd=typist.root, env=typist.env, text=True)
    assert [line.split("\t")[0] for line in output.splitlines()] == [
        "sub/", "auth/log-in", "--agent=codex", "my plan.json", "odd: $(touch ran)", "status"]
    assert "auth/log-in\tLog in" in output


def test_values_follow_the_usage(typist):
    assert complete(typist, "link", "auth", "a") == ["auth", "auth/log-in"]
    assert complete(typist, "add", "--folder", "") == ["auth"]
    assert complete(typist, "attach", "auth/log-in", "") == "files"
    assert complete(typist, "why", "auth/log-in", "") == []
    assert complete(typist, "autopilot", "--jobs", "2", "--steps", "t") == ["tests"]
    assert complete(typist, "-C", "/", "why", "") == complete(typist, "nonsense", "") == []
    assert complete(typist) == []

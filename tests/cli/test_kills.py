"""`kill -9` at seeded random moments. Each resumed run ends green, with nothing lost or doubled.

A moment is a count of the starts of git and Node.js, and of the agent's actions, so the kills
spread over a whole run however fast the machine is. The other job is wherever it happens to be.
"""

import random
import re
import resource
import shutil
import signal
import subprocess

import pytest

from support.engine import sockets
from support.libraries import SPEC, Node
from support.project import TDAD
from support.site import Agent, commit_all, processes_in, put, subjects

SEED = 20261231
KILLS = 25
TICKS_IN_A_RUN = 200
NAMES = ("a", "b")

TICK = """\
if [ -n "$MOMENT" ]; then
  printf %s "$WEIGHT" >> "$HOME/ticks"; read -r ticks < "$HOME/ticks"
  [ ${#ticks} -le "$MOMENT" ] ||
    { read -r engine < "$HOME/engine"; kill -9 "$engine" 2> /dev/null; }
fi
"""
# Agents and tests take much of a run's time, so they count for many.
AGENT_WORKS = f"WEIGHT=xxxxxx\n{TICK}"
LEAVE_WORK = 'echo 1 > "work-$$.js"; echo "work-$$.js" >> "$AGENT/written"\n'


def plan(folder):
    lib, agent = Node(folder), Agent(folder)
    for name in NAMES:
        folder.tdad("add", name, "--folder", "lib")
        agent.on(f"{name}-bdd", put(f".tdad/workflows/lib/{name}/{name}.feature", SPEC)
                 + AGENT_WORKS)
        agent.on(f"{name}-tests", put(lib.test_file(name), lib.tests(name))
                 + AGENT_WORKS)
        for attempt, result in ((1, "0"), (2, "a + b")):
            agent.on(f"{name}-fix-{attempt}", LEAVE_WORK + AGENT_WORKS
                     + put(lib.app_file(name), lib.app(result)))
    # An attempt that counted twice would leave none for the right fix.
    folder.configure(autopilot={"maxFixes": 2})
    commit_all(folder, "plan")
    folder.write("mine.md", "unsaved")
    return agent


def run_until_killed(folder, programs, moment):
    programs.mkdir()
    for name, weight in (("git", "x"), ("node", "xxxxxx")):
        (programs / name).write_text(
            f'#!/bin/sh\nWEIGHT={weight}\n{TICK}exec {shutil.which(name)} "$@"\n')
        (programs / name).chmod(0o755)
    run = subprocess.run(
        ["sh", "-c", 'echo $$ > "$HOME/engine"; exec "$0" autopilot', TDAD], cwd=folder.root,
        env=folder.env | {"PATH": f"{programs}:{folder.env['PATH']}", "MOMENT": str(moment)},
        stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    assert run.returncode == -signal.SIGKILL, f"it took {len(folder.read('../home/ticks'))} ticks"


@pytest.mark.parametrize("moment", sorted(random.Random(SEED).sample(range(TICKS_IN_A_RUN), KILLS)))
def test_a_killed_run_resumes(folder, tmp_path, moment):
    agent = plan(folder)
    run_until_killed(folder, tmp_path / "ticking", moment)
    folder.tdad("autopilot")

    assert [each["state"] for each in folder.status()["features"]] == ["green", "green"]
    assert sorted(subjects(folder)[2:]) == ["feat(lib): a", "feat(lib): b"]
    assert set(agent.note("written").split()) <= set(folder.git("ls-files").split())
    for name in NAMES:
        fixes = [call[-1] for call in agent.calls() if call.startswith(f"{name}-fix")]
        assert fixes == sorted(fixes) and fixes[0] == "1" and len(fixes) <= 3
    assert folder.git("status", "--short") == "?? mine.md\n"
    assert len(folder.git("worktree", "list").splitlines()) == 1
    assert folder.git("branch", "--list", "tdad/*") == ""
    assert processes_in(tmp_path) == [] and not sockets(folder)


def test_a_write_that_is_cut_short_leaves_nothing_to_commit(folder):
    plan(folder)
    # The kernel ends a process at its first byte past the limit.
    killed = folder.start("link", "a", "b", preexec_fn=lambda: resource.setrlimit(
        resource.RLIMIT_FSIZE, (100, 100)))
    killed.communicate()
    assert killed.returncode == -signal.SIGXFSZ
    assert list(folder.root.rglob(".tdad-draft-*"))
    assert folder.git("status", "--short") == "?? mine.md\n"


# On a small disk of its own, which takes a mount namespace.
FULL_DISK = """\
mount -t tmpfs -o size=16m tmpfs "$DISK" && cp -a . "$DISK/project" && cd "$DISK/project" || exit
cat /dev/zero > "$DISK/filler" 2> /dev/null
for run in before during after; do
  "$0" autopilot a 2>&1; echo "$run: exit $?"; rm -f "$DISK/filler"
done
git log -1 --format=%s --name-only; git status --short
"""


def test_a_full_disk_is_named_and_loses_nothing(folder, tmp_path):
    agent = plan(folder)
    agent.on("a-fix-1", put("half.js", "1") + """
        [ -f "$AGENT/filled" ] || { touch "$AGENT/filled";
          cat /dev/zero > "$DISK/filler"; }; true""")
    (tmp_path / "disk").mkdir()
    env = folder.env | {"DISK": f"{tmp_path}/disk", "XDG_DATA_HOME": f"{tmp_path}/disk/data"}
    out = subprocess.run(
        [shutil.which("unshare"), "--map-root-user", "--mount", "sh", "-c", FULL_DISK, TDAD],
        cwd=folder.root, env=env, stdout=subprocess.PIPE, text=True, check=True).stdout

    before, during, after, end = re.split(r"\w+: exit \d+\n", out)
    assert re.findall(r"exit (\d+)\n", out) == ["3", "3", "0"], out
    for told in (before, during):
        assert re.search("No space left|disk is full", told), out
    assert "writing spec" not in before and "writing spec" not in after
    assert end.startswith("feat(lib): a") and "half.js" in end and end.endswith("\n?? mine.md\n")

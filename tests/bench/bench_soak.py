"""The window runs Auto-Pilot round after round, and must not grow.

Every round is the same work, so what is more at the end than after the warm-up has leaked.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from bench.bench_autopilot import plan_quick
from bench.display import open_window
from bench.measure import compare, make_tools, read_all
from gui.pilot import open_start_dialog, start
from support.site import commit_all, put
from support.waiting import wait_for

MINUTES = float(os.environ.get("TDAD_SOAK_MINUTES", 20))
FEATURES, JOBS, COMPARED_ROUNDS = 6, 3, 3
TOOLS = ("sh", "git", "node", "basename", "cp", "dirname", "mkdir", "seq", "sleep")
CHATTER = "for n in 1 2 3 4; do seq -f 'compiling module %g' 500; sleep 0.5; done\n"


def make_project(scratch):
    project, agent, names = plan_quick(scratch, FEATURES)
    project.configure(autopilot={"jobs": JOBS})
    for name in names:
        agent.on(f"{name}-fix-1", CHATTER + put(f"src/{name}.js", "// not yet"))
        agent.on(f"{name}-fix", CHATTER + put(f"public/{name}.txt", name))
    commit_all(project)
    project.env |= {"PATH": str(make_tools(scratch / "bin", *TOOLS)), "LANG": "C.UTF-8"}
    return project


def run_round(window, project, is_first):
    def count_commits():
        return int(project.git("rev-list", "--count", "HEAD"))

    wanted = count_commits() + FEATURES
    start(window, open_start_dialog(window), asks_trust=is_first)
    wait_for(lambda: time.sleep(1) or count_commits() == wanted, "every feature to land")
    window.button("Auto-Pilot")
    project.git("rm", "-rq", "public", "src")
    commit_all(project, "break everything")
    time.sleep(2)


def measure(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return {"memory": int(status.split("RssAnon:")[1].split()[0]) / 1024,
            "descriptors": len(os.listdir(f"/proc/{pid}/fd")),
            "processes": len(list(read_all(pid, "stat")))}


def soak(window, project):
    began, rounds, n_warming = time.monotonic(), [], 0
    while (minutes := (time.monotonic() - began) / 60) < MINUTES:
        run_round(window, project, not rounds)
        rounds.append(measure(window.process.pid))
        n_warming += minutes < MINUTES / 4
        print(f"{minutes:4.1f} min  {rounds[-1]}", file=sys.stderr, flush=True)
    print(f"{len(rounds)} rounds of {FEATURES} features in {MINUTES:g} minutes")
    for name, unit, at_most in (("memory", "MB", 1.05), ("descriptors", "", 1),
                                ("processes", "", 1)):
        early, late = ([statistics.median(each[name] for each in part)] for part in (
            rounds[n_warming:][:COMPARED_ROUNDS], rounds[-COMPARED_ROUNDS:]))
        yield compare(f"soak: {name} at the end, and after the warm-up", late, early, at_most, unit)


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        project = make_project(Path(scratch))
        with open_window(project, Path(scratch) / "home") as window:
            return 0 if all(list(soak(window, project))) else 1


if __name__ == "__main__":
    sys.exit(main())

"""One long Auto-Pilot run in the background and in the sandbox must not grow, or leave anything.

Clients attach and are killed all the while. The engine's early work and its late work are alike,
so what it has more of at the end has leaked.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from bench.bench_autopilot import plan_quick
from bench.measure import compare, read_all
from support.engine import find_engine, sockets
from support.project import TDAD
from support.site import commit_all, is_running, put

FEATURES = int(os.environ.get("TDAD_SOAK_FEATURES", 200))
CHATTER = "seq -f 'compiling module %g' 2000\n"


def measure(engine):
    """None if the engine has ended."""
    with suppress(OSError, IndexError):
        status = Path(f"/proc/{engine}/status").read_text()
        return {"memory": int(status.split("RssAnon:")[1].split()[0]) / 1024,
                "descriptors": len(os.listdir(f"/proc/{engine}/fd")),
                "threads": len(os.listdir(f"/proc/{engine}/task")),
                "sandboxes": sum(name == "bwrap\n" for name in read_all(engine, "comm"))}
    return None


def watch_and_sample(project, engine):
    while is_running(engine):
        with subprocess.Popen([TDAD, "watch", "-v"], cwd=project.root, env=project.env,
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as client:
            time.sleep(0.5)
            sample = measure(engine)
            client.kill()
        if sample:
            yield sample


def list_leftovers(project, scratch):
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.fsencode(scratch) in (process / "environ").read_bytes():
                yield (process / "cmdline").read_text().replace("\0", " ")
    yield from project.git("branch", "--list", "tdad/*").split()
    yield from project.git("worktree", "list").splitlines()[1:]
    yield from sockets(project)


def soak(scratch):
    project, agent, names = plan_quick(scratch, FEATURES)
    for name in names:
        agent.on(f"{name}-fix-1", CHATTER + put(f"src/{name}.js", "// not yet"))
        agent.on(f"{name}-fix", CHATTER + put(f"public/{name}.txt", name))
    commit_all(project)
    began = time.monotonic()
    project.tdad("autopilot", "--detach", "--jobs", "3")
    samples = list(watch_and_sample(project, find_engine(project)))
    print(f"{FEATURES} features in {(time.monotonic() - began) / 60:.1f} minutes,"
          f" with {len(samples)} clients")

    unfinished = {each["key"]: (each["condition"], each["reason"])
                  for each in project.status()["features"] if each["state"] != "green"}
    assert not unfinished, unfinished
    assert any(each["sandboxes"] for each in samples), "nothing ran in the sandbox"
    fifth = len(samples) // 5
    for name, unit, at_most in (("memory", "MB", 1.5), ("descriptors", "", 1.25),
                                ("threads", "", 1.25)):
        early, late = ([statistics.median(each[name] for each in part)]
                       for part in (samples[fifth:2 * fifth], samples[3 * fifth:4 * fifth]))
        yield compare(f"soak: the engine's {name}, late and early", late, early, at_most, unit)
    leftovers = list(list_leftovers(project, scratch))
    print(f"soak: left behind: {leftovers}  MISSED" if leftovers else "soak: nothing left behind")
    yield not leftovers


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        sys.exit(0 if all(list(soak(Path(folder)))) else 1)

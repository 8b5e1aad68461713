"""Auto-Pilot gains from more jobs, and its memory does not grow with a long run."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench.measure import ENV
from support.engine import find_engine
from support.project import TDAD, Project
from support.site import Agent, commit_all, path_of, put, set_up_site

STEP_SECONDS = 10
MAX_MEGABYTES = 60
# Reports one passing case for each file that the feature has built; quick enough for 200 landings.
QUICK_RUNNER = """\
name=$(basename "$1" .test.js); fault='<failure message="not built"/>'; code=1
if [ -f "public/$name.txt" ]; then fault=; code=0; fi
echo "<testsuite><testcase name='It serves $name'>$fault</testcase></testsuite>" > "$2"
exit $code
"""


def plan(scratch, count):
    home = scratch / "home"
    home.mkdir(parents=True)
    (home / ".gitconfig").write_text("[user]\nname = Bench\nemail = bench@example.invalid\n")
    project = Project(scratch / "project", {"PATH": ENV["PATH"], "HOME": str(home)})
    project.tdad("init")
    set_up_site(project)
    agent = Agent(project)
    names = [f"f{number}" for number in range(count)]
    agent.plan(*names)
    return project, agent, names


def plan_quick(scratch, count):
    """The same plan, with a shell script as its test runner."""
    project, agent, names = plan(scratch, count)
    project.write("run.sh", QUICK_RUNNER)
    project.configure(servers={}, test={"runner": "junit", "command": "sh run.sh {file} {report}"})
    for name in names:
        agent.on(f"{name}-tests", put(path_of(name, ".test.js"), f"// public/{name}.txt"))
    return project, agent, names


def run_to_green(project, jobs):
    """Returns the seconds that it took, and the engine's own peak memory in MB."""
    commit_all(project)
    start = time.perf_counter()
    peak, engine = 0, None
    summary = project.root.parent / "summary"
    with summary.open("w") as out, subprocess.Popen(
            [TDAD, "autopilot", "--jobs", str(jobs)], cwd=project.root, env=project.env,
            stdout=out, stderr=subprocess.DEVNULL) as command:
        while command.poll() is None:
            engine = engine or find_engine(project)
            try:
                status = Path(f"/proc/{engine}/status").read_text()
            except OSError:
                status = ""
            if "VmHWM" in status:
                peak = int(status.split("VmHWM:")[1].split()[0]) / 1024
            time.sleep(0.1)
    assert command.returncode == 0, summary.read_text()
    return time.perf_counter() - start, peak


def measure_jobs(scratch):
    seconds = {}
    for jobs in (1, 4):
        project, agent, _ = plan(scratch / str(jobs), 8)
        for script in agent.home.glob("f*.sh"):
            script.write_text(f"sleep {STEP_SECONDS}\n{script.read_text()}")
        seconds[jobs], _ = run_to_green(project, jobs)
    gain = seconds[1] / seconds[4]
    print(f"autopilot, 8 features: 1 job {seconds[1]:.0f} s / 4 jobs {seconds[4]:.0f} s"
          f"  {gain:.2f}×  (at least 3×){'' if gain >= 3 else '  MISSED'}", flush=True)
    return gain >= 3


def measure_memory(scratch):
    project, _, _ = plan_quick(scratch, 200)
    seconds, peak = run_to_green(project, 16)
    print(f"autopilot, 200 features, 16 jobs, {seconds:.0f} s: peak {peak:.0f} MB"
          f"  (under {MAX_MEGABYTES} MB){'' if peak < MAX_MEGABYTES else '  MISSED'}", flush=True)
    return peak < MAX_MEGABYTES


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        parts = {"jobs": measure_jobs, "memory": measure_memory}
        wanted = os.environ.get("TDAD_BENCH_PARTS", " ".join(parts)).split()
        sys.exit(0 if all([parts[part](Path(folder) / part) for part in wanted]) else 1)

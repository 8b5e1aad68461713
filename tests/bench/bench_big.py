"""A repository of 100,000 files: `status`, the window, and one more feature, beside git itself.

Everything is CPU time, children included. TDAD_BENCH_PARTS chooses among status, feature and
window. TDAD_BENCH_FOLDER keeps the repository for the next time; TDAD_BENCH_FILES is its size.
"""

import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench.measure import ROUNDS, compare, make_tools
from support.project import TDAD, Project
from support.site import Agent, commit_all, path_of, put

FILES = int(os.environ.get("TDAD_BENCH_FILES", 100_000))
RELEASED = os.environ.get("TDAD_RELEASED")
IDLE_SECONDS, MAX_IDLE_PERCENT = 10, 1
ENDINGS = ("ts", "ts", "tsx", "js", "py", "json", "css", "test.ts", "md", "svg")
SAVED = "packages/p0/src/m0/file-0.ts"
RUNNER = """\
name=$(basename "$1" .test.js); fault='<failure message="not built"/>'; code=1
if [ -f "public/$name.txt" ]; then fault=; code=0; fi
echo "<testsuite><testcase name='It serves $name'>$fault</testcase></testsuite>" > "$2"
exit $code
"""


def write_files(root):
    """20 to a folder, each of about a kilobyte."""
    generator = random.Random(1)
    for number in range(FILES):
        folder = root / f"packages/p{number // 1000}/src/m{number // 20 % 50}"
        if number % 20 == 0:
            folder.mkdir(parents=True)
        text = f"// {generator.randbytes(16).hex()}\n" * generator.randrange(4, 50)
        (folder / f"file-{number}.{ENDINGS[number % len(ENDINGS)]}").write_text(text)


def open_project(folder):
    """At its first commit, whatever an earlier benchmark has added."""
    home = folder / "home"
    env = {"HOME": str(home), "PATH": str(folder / "bin"), "LANG": "C.UTF-8"}
    project = Project(folder / "project", env)
    if not home.exists():
        home.mkdir()
        (home / ".gitconfig").write_text(
            "[user]\nname = Bench\nemail = bench@example.invalid\n[gc]\nauto = 0\n")
        make_tools(folder / "bin", "git", "sh", "cp", "mkdir", "dirname", "basename")
        write_files(project.root)
        project.write(".gitignore", "*.log\n")
        project.write("run.sh", RUNNER)
        project.git("init", "--quiet", "--initial-branch=main")
        # Straight into a pack, as after a clone.
        project.git("-c", "core.bigFileThreshold=1", "add", "--all")
        commit_all(project)
        project.git("tag", "start")
    for path in (project.root / ".tdad", folder / "agent"):
        shutil.rmtree(path, ignore_errors=True)
    project.git("reset", "--quiet", "--hard", "start")
    project.git("clean", "-fdxq")
    project.tdad("init")
    project.configure(servers={}, checks={},
                      test={"runner": "junit", "command": "sh run.sh {file} {report}"})
    return project


def plan(project, agent, *names):
    agent.plan(*names)
    for name in names:
        agent.on(f"{name}-tests", put(path_of(name, ".test.js"), f"// public/{name}.txt"))
    commit_all(project)


def make_green(project):
    project.tdad("add", "first", "--folder", "site")
    project.write(path_of("first", ".test.js"), "// public/first.txt")
    project.write("public/first.txt", "first")
    commit_all(project)
    project.tdad("run")
    commit_all(project)


def measure(project, *argv):
    """Milliseconds of CPU."""
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return (usage.ru_utime + usage.ru_stime) * 1000

    before = spent()
    subprocess.run(argv, cwd=project.root, env=project.env, check=True, stdin=subprocess.DEVNULL,
                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return spent() - before


def judge_status(folder):
    project = open_project(folder)
    make_green(project)
    original, ours, gits = project.read(SAVED), [], []
    for number in range(ROUNDS):
        project.write(SAVED, original + "//\n" * (number % 2))
        ours.append(measure(project, TDAD, "status"))
        gits.append(measure(project, "git", "status"))
        assert project.feature("site/first")["state"] == ("stale" if number % 2 else "green")
    yield compare("status after a save / git status", ours, gits, 2)


def measure_runs(folder, program, *counts):
    """One run after the other, with so many new features each."""
    project = open_project(folder)
    shutil.rmtree(folder / "home/.cache/tdad/copies", ignore_errors=True)
    agent, totals = Agent(project), []
    runs = [[f"r{run}f{number}" for number in range(count)] for run, count in enumerate(counts)]
    # All at once: `tdad add` would upgrade the first release's databases between its runs.
    plan(project, agent, *sum(runs, []))
    for names in runs:
        totals.append(measure(project, program, "autopilot", "--jobs", "1", *names))
        assert all((project.root / f"public/{name}.txt").exists() for name in names)
    return project, *totals


def measure_worktree(project):
    worktree = project.root.with_name("worktree")
    spent = measure(project, "git", "worktree", "add", "--detach", worktree)
    project.git("worktree", "remove", "--force", str(worktree))
    return spent


def judge_feature(folder):
    # So that no file is read for the first time.
    make_green(open_project(folder))
    project, first, later, with_four = measure_runs(folder, TDAD, 1, 1, 4)
    further = (with_four - later) / 3
    worktree = statistics.median(measure_worktree(project) for _ in range(3))
    for title, spent in (("the first", first), ("a later", later)):
        print(f"{title} run, with one feature: {spent:.0f} ms,"
              f" {spent / worktree:.2f}× git worktree add", flush=True)
    yield compare("one more feature in a run / git worktree add", [further], [worktree], 3)
    if RELEASED is None:
        print("The first release is not there to compare with.")
        return
    _, with_one, with_two = measure_runs(folder, RELEASED, 1, 2)
    yield compare("one more feature in a run / the first release", [further],
                  [with_two - with_one], 0.2)
    yield compare("a later run with one feature / the first release", [later], [with_one], 0.2)


def judge_window(folder):
    from bench.display import open_window, wait_until_idle

    project = open_project(folder)
    make_green(project)
    with open_window(project, folder / "home") as window:
        original, ours, gits = project.read(SAVED), [], []
        window.until(window.cards, "the cards")
        for number in range(1, ROUNDS + 1):
            before = wait_until_idle(window)
            project.write(SAVED, original + "//\n" * (number % 2))
            (window.find if number % 2 else window.wait_until_gone)("Run 1 Stale")
            ours.append(wait_until_idle(window) - before)
            gits.append(measure(project, "git", "status"))
        yield compare("the window's refresh after a save / git status", ours, gits, 2)

        before, start = wait_until_idle(window), time.monotonic()
        while time.monotonic() - start < IDLE_SECONDS:
            for log in ("server.log", "packages/p0/src/m0/debug.log"):
                with (project.root / log).open("a") as file:
                    file.write("GET / 200\n")
            time.sleep(0.01)
        percent = (wait_until_idle(window) - before) / IDLE_SECONDS / 10
        is_idle = percent <= MAX_IDLE_PERCENT
        print(f"the window beside two growing ignored logs: {percent:.2f}% of a core"
              f"  (at most {MAX_IDLE_PERCENT}%){'' if is_idle else '  MISSED'}", flush=True)
        yield is_idle


def main():
    parts = {"status": judge_status, "feature": judge_feature, "window": judge_window}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(os.environ.get("TDAD_BENCH_FOLDER", scratch))
        wanted = os.environ.get("TDAD_BENCH_PARTS", " ".join(parts)).split()
        return 0 if all([is_met for part in wanted for is_met in parts[part](folder)]) else 1


if __name__ == "__main__":
    sys.exit(main())

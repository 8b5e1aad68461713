"""The cost of landing grows in step with the number of features, and blame finds the right one."""

import resource
import sys
import tempfile
import time
from pathlib import Path

from bench.measure import ENV
from support.project import Project
from support.scripts import Scripts, build, check_of
from support.site import subjects

FEW, MANY = 10, 100
TEST_SECONDS = 0.1
MAX_RUNS_PER_FEATURE = 10
MAX_GROWTH = 15


def plan(scratch, count, is_chain):
    home = scratch / "home"
    home.mkdir(parents=True)
    (home / ".gitconfig").write_text("[user]\nname = Bench\nemail = bench@example.invalid\n")
    project = Project(scratch / "project", {"PATH": ENV["PATH"], "HOME": str(home)})
    names = [f"f{number:03}" for number in range(count)]
    features = {name: names[place - 1:place] if is_chain else []
                for place, name in enumerate(names)}
    return Scripts(project, features, seconds=TEST_SECONDS), names


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def land(agent, count):
    """Returns the wall and CPU seconds that it took, and the runs of test files a feature."""
    start, cpu = time.perf_counter(), cpu_seconds()
    agent.project.tdad("autopilot")
    figures = time.perf_counter() - start, cpu_seconds() - cpu, len(agent.runs()) / count
    assert sum(each.startswith("feat") for each in subjects(agent.project)) == count
    agent.project.tdad("verify")
    return figures


def report(text, is_met):
    print(text + ("" if is_met else "  MISSED"), flush=True)
    return is_met


def measure_growth(scratch, shape):
    few, few_cpu, _ = land(plan(scratch / "few", FEW, shape == "chain")[0], FEW)
    many, many_cpu, runs = land(plan(scratch / "many", MANY, shape == "chain")[0], MANY)
    return all([
        report(f"landing, {MANY} features, {shape}: {runs:.1f} test files a feature"
               f"  (at most {MAX_RUNS_PER_FEATURE})", runs <= MAX_RUNS_PER_FEATURE),
        report(f"landing, {shape}: {MANY} features {many:.0f} s / {FEW} features {few:.1f} s"
               f"  {many / few:.1f}×  (at most {MAX_GROWTH}×); CPU {many_cpu / few_cpu:.1f}×",
               many / few <= MAX_GROWTH)])


def measure_blame(scratch, shape):
    """The change touches no file of its victim's, so only a full run can find it."""
    agent, names = plan(scratch, MANY, shape == "chain")
    victim, culprit = names[MANY // 4], names[MANY // 2]
    agent.writes_test(victim, "[ ! -f src/poison ] && " + check_of(victim))
    agent.on(f"{culprit}-fix-1", build(culprit) + "touch src/poison")
    agent.on(f"{culprit}-fix-2", "rm src/poison")
    seconds, _, runs = land(agent, MANY)
    again = sorted(set(agent.calls()) - {f"{name}-{step}-1" for name in names
                                         for step in ("bdd", "tests", "fix")})
    return report(f"landing, {shape}, one breaking change: {seconds:.0f} s, {runs:.1f} test files a"
                  f" feature; agents that ran again: {', '.join(again)}  (only {culprit}'s)",
                  again == [f"{culprit}-fix-2"] and len(agent.calls()) == 3 * MANY + 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(0 if all([measure(Path(folder) / shape / measure.__name__, shape)
                           for measure in (measure_growth, measure_blame)
                           for shape in ("chain", "independent")]) else 1)

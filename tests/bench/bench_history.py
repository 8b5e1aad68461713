"""`tdad report` and Insights with 100,000 test results, beside the same project with 10,000."""

import json
import shutil
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from bench.bench_canvas import make_nodes, write_graph
from bench.display import Display
from bench.measure import compare, time_interleaved
from gui.accessible import Bus
from gui.screen import Screen
from gui.window import Window
from support.project import TDAD, Project
from support.site import commit_all
from support.waiting import wait_for

FEATURES, TESTS, ROUNDS = 40, 5, 5
SIZES = (10_000, 100_000)
MINUTE_MS = 60_000
GREEN = bytes.fromhex("69a226") * 4
REPORT = "<testsuite>" + "".join(f'<testcase name="t{i}" time="0.{i}"/>' for i in range(TESTS))

# Earlier runs of one feature each, which makes the most rows for so many results. Each has a
# change of state and an agent's step, and every fourth a landing.
GROW = f"""
CREATE TEMP TABLE past AS
  WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {{runs}})
  SELECT n, n % {FEATURES} + 1 AS feature, n % 7 = 0 AS fails,
    (SELECT min(at) FROM checks) - n * 10 * {MINUTE_MS} AS at FROM numbers;
INSERT INTO checks (id, at) SELECT -n, at FROM past;
INSERT INTO runs SELECT -n, -n, feature, iif(fails, 'red', 'green'), '', n, 1, {TESTS} - fails,
  fails, n % 2 FROM past;
INSERT INTO results SELECT id, -n, iif(fails AND title = 't0', 'failed', 'passed'), 100, NULL
  FROM past JOIN tests USING (feature);
INSERT INTO states SELECT -n, at, feature, iif(fails, 'red', 'green') FROM past;
INSERT INTO steps (id, flight, feature, step, attempt, agent, began_at, ended_at, outcome,
  input_tokens, output_tokens, cost_usd, log)
  SELECT -n, -(n / 100), feature, 'fix', 1, 'Agent ' || n % 3, at - {MINUTE_MS}, at,
  'done', 9000, 400, 0.1, NULL FROM past;
INSERT INTO events (id, at, kind, feature) SELECT -n, at, 'landed', feature FROM past
  WHERE n % 4 = 0;
"""


def make_project(home):
    """One with real runs, the last of which found a regression."""
    (home / "bin").mkdir()
    for name in ("sh", "git", "cp"):
        (home / "bin" / name).symlink_to(shutil.which(name))
    (home / ".gitconfig").write_text("[user]\nname = Bench\nemail = bench@example.invalid\n")
    project = Project(home / "base", {"HOME": str(home), "PATH": str(home / "bin"),
                                      "LANG": "C.UTF-8"})
    project.tdad("init")
    project.configure(test={"runner": "junit", "command": "sh check.sh {file} {report}"})
    nodes = make_nodes(FEATURES)
    for node in nodes:
        node["testCodeFile"] = f"test/{node['id']}.test.sh"
        project.write(node["testCodeFile"], "true\n")
    write_graph(project.root, nodes)
    project.write("check.sh", 'cp outcome.xml "$2"\n')
    project.write("outcome.xml", f"{REPORT}</testsuite>")
    project.git("init", "--quiet")
    commit_all(project)
    project.tdad("run")
    project.write("outcome.xml", REPORT[:-2] + "><failure/></testcase></testsuite>")
    commit_all(project)
    project.tdad("run", "item-0", exits=1)
    return project


def grow(base, size):
    project = Project(shutil.copytree(base.root, base.root.with_name(str(size))), base.env)
    with closing(sqlite3.connect(project.root / ".tdad/state/history.db")) as history:
        history.executescript(GROW.format(runs=size // TESTS - FEATURES - 1))
    report = json.loads(project.tdad("report", "--json").stdout)
    assert (report["totals"]["results"], len(report["regressions"])) == (size, 1)
    return project


def shows_chart(display):
    """Only the columns of passed tests are this green."""
    return GREEN in display.row(700, 520, 500)


def time_insights(screen, bus, display, project):
    """Until its charts are on the screen, and the longest wait for the window to answer."""
    window = Window(screen, bus, project.env, project.root.with_name("window.log"), project.root)
    try:
        window.wait_until_shown()
        window.resize(1280, 800)
        button = window.button("Insights")
        time.sleep(1)
        assert not shows_chart(display)
        start = answered = time.perf_counter()
        longest = 0
        button.activate()
        while not shows_chart(display):
            assert button.name and answered - start < 60
            longest, answered = max(longest, time.perf_counter() - answered), time.perf_counter()
            time.sleep(0.002)
        window.find("Regressions: 1")
        return (answered - start) * 1000, longest * 1000
    finally:
        window.quit()


def judge(screen, small, large):
    for flag in ("--json", "--markdown"):
        times = time_interleaved({each: [TDAD, "-C", each.root, "report", flag]
                                  for each in (small, large)})
        yield compare(f"report {flag}: 100,000 results / 10,000", times[large], times[small], 10)

    bus, display = Bus(screen.bus), Display(screen.env["DISPLAY"])
    wait_for(bus.has_registry, "the accessibility registry")
    rounds = [[time_insights(screen, bus, display, each) for each in (large, small)]
              for _ in range(ROUNDS)]
    for index, (what, at_most) in enumerate((("shown", 10), ("longest pause", 1.5))):
        yield compare(f"Insights, {what}: 100,000 results / 10,000",
                      [ours[index] for ours, _ in rounds], [base[index] for _, base in rounds],
                      at_most)


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        base, screen = make_project(Path(scratch)), Screen(Path(scratch))
        try:
            screen.start()
            return 0 if all(list(judge(screen, *(grow(base, size) for size in SIZES)))) else 1
        finally:
            screen.close()


if __name__ == "__main__":
    sys.exit(main())

"""The canvas while eight agents flood their terminals, beside the same agents keeping silent."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from bench.bench_canvas import FRAME_SECONDS, make_nodes, write_graph
from bench.display import Display, open_window
from bench.measure import compare, make_tools
from support.project import Project
from support.site import commit_all, set_up_site
from support.waiting import wait_for

AGENTS, CARDS, ROUNDS, STEPS, STEP = 8, 1_000, 5, 120, 5
BATCH_BYTES = 200_000
TOOLS = ("sh", "git", "node", "npm", "cp", "env", "sleep", "mktemp", "head", "yes")

# Writes coloured lines as fast as they are taken, for as long as the file `flood` is there.
AGENT = f"""\
mktemp -p "$HOME/shared/started" > /dev/null
line=$(printf '\\033[32mok\\033[0m %s' 'compiling src/checkout/payment-form.tsx (412 ms)')
while :; do
  if [ -f "$HOME/shared/flood" ]; then
    yes "$line" | head -c {BATCH_BYTES}
    echo >> "$HOME/shared/batches"
  else
    sleep 0.5
  fi
done
"""


def make_project(home):
    (home / "shared/started").mkdir(parents=True)
    make_tools(home / "bin", *TOOLS)
    (home / ".gitconfig").write_text("[user]\nname = Bench\nemail = bench@example.invalid\n")
    (home / "agent.sh").write_text(AGENT)
    project = Project(home / "project", {"HOME": str(home), "PATH": str(home / "bin"),
                                         "LANG": "C.UTF-8"})
    project.tdad("init")
    set_up_site(project)
    project.configure(agent={"command": f"sh {home}/agent.sh"}, autopilot={"jobs": AGENTS},
                      sandbox={"write": [str(home / "shared")]})
    nodes = make_nodes(CARDS)
    for node in nodes[:AGENTS]:
        node["dependencies"] = []
    write_graph(project.root, nodes)
    commit_all(project, "plan")
    return project


def time_pan(display, canvas):
    """Milliseconds for each step of a drag there and back, at no more than 60 a second."""
    def look():
        return display.row(canvas.x, canvas.y + canvas.height // 2, canvas.width)

    x, y = canvas.x + canvas.width - 40, canvas.y + 20
    times = []
    display.point_at(x, y)
    display.hold(True, button=2)
    for step in [-20] + [-STEP] * (STEPS // 2) + [STEP] * (STEPS // 2) + [20]:
        before, start = look(), time.perf_counter()
        x += step
        display.point_at(x, y)
        while look() == before or time.perf_counter() - start < FRAME_SECONDS:
            assert time.perf_counter() - start < 60, "the canvas did not move"
            time.sleep(0.002)
        times.append((time.perf_counter() - start) * 1000)
    display.hold(False, button=2)
    return times


def slowest_twentieth(times):
    return statistics.quantiles(times, n=20)[-1]


def written_mb(home):
    return len((home / "shared/batches").read_text()) * BATCH_BYTES / 1e6


def judge(window, project, home):
    window.resize(1280, 800)
    window.start_autopilot()
    wait_for(lambda: len(list((home / "shared/started").iterdir())) == AGENTS, "every agent")
    # Their terminals are made when they are first shown.
    window.key("alt+3")
    window.find(f"Running · {AGENTS}")
    window.key("alt+1")
    display, canvas = Display(window.screen.env["DISPLAY"]), window.canvas.box
    canvas = canvas._replace(x=canvas.x + 25, y=canvas.y + 25)  # where resize() puts the window
    silent, flooded = [], []
    for _ in range(ROUNDS):
        silent.append(time_pan(display, canvas))
        (home / "shared/flood").touch()
        time.sleep(1)
        flooded.append(time_pan(display, canvas))
        (home / "shared/flood").unlink()
        time.sleep(3)
    print(f"The agents wrote {written_mb(home):.0f} MB")
    for name, summarize, at_most in (("mean", statistics.mean, 2),
                                     ("95th percentile", slowest_twentieth, 3)):
        yield compare(f"{AGENTS} flooding terminals: a panned frame, {name}",
                      [summarize(each) for each in flooded], [summarize(each) for each in silent],
                      at_most)


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = Path(scratch)
        project = make_project(home)
        with open_window(project, home) as window:
            return 0 if all(list(judge(window, project, home))) else 1


if __name__ == "__main__":
    sys.exit(main())

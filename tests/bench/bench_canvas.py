"""The canvas beside React Flow in Chromium: the same graph, screen, window size and drag."""

import json
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench.display import Display, cpu_ms, memory_mb
from bench.measure import compare
from gui.screen import Screen
from gui.window import ENVIRONMENT, SETTINGS
from support.project import TDAD_DESKTOP

PACKAGES = Path(os.environ["TDAD_BUILD_DIR"], "react-flow")
SMALL, LARGE = 1_000, 10_000
ROUNDS = 5
WIDTH, HEIGHT = 1280, 800
STEPS, STEP, FRAME_SECONDS = 150, (-5, -2), 1 / 60
BARE_CANVAS = (1074, 615)

# A stretch of canvas, the border or an edge, and a stretch of card.
CARD = re.compile(rb"(?:\xf5\xf4\xf4){3}(?:...){1,8}?(?:\xff\xff\xff){4}", re.DOTALL)

CHROMIUM = ["chromium", "--no-sandbox", "--disable-gpu", "--no-first-run", "--test-type",
            "--disable-background-networking", "--disable-component-update", "--disable-extensions",
            "--password-store=basic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
            f"--window-size={WIDTH},{HEIGHT}"]
# Every window without a frame, at the same place and of the same size.
WINDOW_RULES = f"""
<application class="*"><decor>no</decor><position force="yes"><x>0</x><y>0</y></position>
<size><width>{WIDTH}</width><height>{HEIGHT}</height></size></application>"""


def make_nodes(count):
    """A square of cards. Each needs the one to its left, and every other one the one above."""
    side = math.isqrt(count)
    return [{"id": f"item-{i}", "title": f"Change item {i}", "nodeType": "feature",
             "description": f"Lets a customer look at, change and remove item {i} in their list.",
             "position": {"x": i % side * 320, "y": i // side * 160},
             "dependencies": [f"item-{i - 1}"] * (i % side > 0)
             + [f"item-{i - side}"] * (i >= side and i % 2)} for i in range(count)]


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def write_graph(project, nodes):
    write(project / ".tdad/workflows/root.workflow.json", json.dumps({"nodes": nodes}, indent=2))


def write_page(folder, nodes):
    subprocess.run([PACKAGES / "node_modules/.bin/esbuild", "--bundle", "--minify",
                    "--log-level=error", f"--outdir={folder}",
                    Path(__file__).with_name("react-flow") / "app.mjs"], check=True,
                   env=os.environ | {"NODE_PATH": str(PACKAGES / "node_modules")})
    write(folder / "index.html", '<!doctype html><link rel="stylesheet" href="app.css"><main>'
          f'</main><script>graph = {json.dumps({"nodes": nodes})}</script>'
          '<script src="app.js"></script>')
    return (folder / "index.html").as_uri()


class Contest:
    def __init__(self, screen):
        self.env = screen.env | ENVIRONMENT | {"GTK_A11Y": "none"}
        self.display = Display(screen.env["DISPLAY"])

    def look(self):
        return [self.display.row(0, y, WIDTH) for y in (330, 380)]

    def wait(self, condition):
        """Milliseconds until it holds."""
        start = time.perf_counter()
        while not condition():
            assert time.perf_counter() - start < 120, "the screen never showed what it should"
            time.sleep(0.003)
        return (time.perf_counter() - start) * 1000

    def shows_cards(self):
        return any(len(CARD.findall(row)) >= 4 for row in self.look())

    def wait_for_rest(self, pid):
        def is_resting():
            before = cpu_ms(pid)
            time.sleep(0.5)
            return cpu_ms(pid) - before < 10
        self.wait(is_resting)

    def pan(self, pid):
        """CPU a frame. Each step is on the screen before the next, so none is skipped."""
        x, y = BARE_CANVAS
        self.display.point_at(x, y)
        self.display.hold(True)
        x -= 20
        self.display.point_at(x, y)
        self.wait_for_rest(pid)
        start = cpu_ms(pid)
        for _ in range(STEPS):
            before, due = self.look(), time.perf_counter() + FRAME_SECONDS
            x, y = x + STEP[0], y + STEP[1]
            self.display.point_at(x, y)
            self.wait(lambda: self.look() != before and time.perf_counter() >= due)
        spent = cpu_ms(pid) - start
        self.display.hold(False)
        assert self.shows_cards()
        return spent / STEPS

    def measure(self, argv, env, then=lambda pid: {}):
        self.display.point_at(WIDTH + 50, 0)
        self.wait(lambda: not self.shows_cards())
        process = subprocess.Popen(argv, env=self.env | env, stdout=subprocess.DEVNULL,
                                   stderr=subprocess.DEVNULL)
        try:
            figures = {"first frame": self.wait(self.shows_cards),
                       "first frame, CPU": cpu_ms(process.pid)}
            self.wait_for_rest(process.pid)
            figures["panned frame, CPU"] = self.pan(process.pid)
            self.wait_for_rest(process.pid)
            figures["memory"] = memory_mb(process.pid)
            return figures | then(process.pid)
        finally:
            process.terminate()
            process.wait()

    def measure_ours(self, project, nodes):
        def rest_and_recolour(pid):
            before, start = self.look(), cpu_ms(pid)
            time.sleep(1)
            idle = cpu_ms(pid) - start
            write_graph(project, [node | {"status": "failed"} for node in nodes])
            return {"idle": idle, "recolour": self.wait(lambda: self.look() != before)}

        write_graph(project, nodes)
        with tempfile.TemporaryDirectory() as state:
            return self.measure([TDAD_DESKTOP, project], {"XDG_STATE_HOME": state},
                                rest_and_recolour)

    def run(self, scratch, count):
        """Figures by name, one for each round after the one that warms caches and profile."""
        nodes = make_nodes(count)
        browser = [*CHROMIUM, f"--user-data-dir={scratch / 'profile'}",
                   f"--app={write_page(scratch / 'page', nodes)}"]
        rounds = [(self.measure_ours(scratch / "project", nodes), self.measure(browser, {}))
                  for _ in range(ROUNDS + 1)][1:]
        return [{name: [each[name] for each in side] for name in side[0]} for side in zip(*rounds)]


def check(title, times, at_most):
    is_met = statistics.median(times) <= at_most
    print(f"{title:<56}{statistics.median(times):7.1f} ms  (at most {at_most} ms)"
          f"{'' if is_met else '  MISSED'}", flush=True)
    return is_met


def judge(contest, scratch):
    ours, theirs = contest.run(scratch, SMALL)
    for name in ("first frame", "first frame, CPU", "panned frame, CPU"):
        yield compare(f"{SMALL:,} cards: {name}", ours[name], theirs[name], at_most=1 / 2)
    yield compare(f"{SMALL:,} cards: memory", ours["memory"], theirs["memory"], 1 / 3, unit="MB")
    yield check(f"{SMALL:,} cards: CPU in an idle second", ours["idle"], at_most=1)
    yield check(f"{SMALL:,} cards: from a changed file to its colour", ours["recolour"], 200)

    ours, theirs = contest.run(scratch, LARGE)
    name = "panned frame, CPU"
    yield compare(f"{LARGE:,} cards: {name}", ours[name], theirs[name], at_most=1 / 3)


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = Path(scratch)
        write(home / ".config/gtk-4.0/settings.ini", SETTINGS)
        write(home / ".config/glib-2.0/settings/keyfile",
              "[app/tdad/Desktop]\ninspector-visible=false\n")
        screen = Screen(home, WINDOW_RULES)
        try:
            screen.start()
            return 0 if all(list(judge(Contest(screen), home))) else 1
        finally:
            screen.close()


if __name__ == "__main__":
    sys.exit(main())

"""The canvas beside React Flow in Chromium: the same graph, screen, window size and drag.

TDAD_BENCH_CASES names the cases to run: `flat`, `folders` or both.
"""

import hashlib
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

# A folder has 5 × 5 cards. These are the sizes of its frame, and where its first card lies in it.
FOLDER_SIDE, FRAME_SIZE, FRAME_GAP, FIRST_CARD = 5, (1600, 920), 100, (40, 120)

# A stretch of canvas or frame, the border or an edge, and a stretch of card.
CARD = re.compile(rb"(?:\xf5\xf4\xf4|\xef\xee\xee){3}(?:...){1,8}?(?:\xff\xff\xff){4}", re.DOTALL)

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


class Flat:
    """All cards in one folder."""

    name, bare_canvas = "", (1074, 615)

    def __init__(self, count):
        self.nodes = make_nodes(count)

    def write(self, project, **changes):
        write_graph(project, [node | changes for node in self.nodes])

    def write_view(self, project, state):
        """The window opens at 65% by itself."""

    def list_for_react_flow(self):
        return self.nodes


class Folders:
    """The same cards and edges, cut into folders, which are all expanded."""

    name, bare_canvas = " in folders", (1142, 615)

    def __init__(self, count):
        self.folders, self.homes = {}, {}
        for node in make_nodes(count):
            column, x = divmod(node["position"]["x"], FOLDER_SIDE * 320)
            row, y = divmod(node["position"]["y"], FOLDER_SIDE * 160)
            id = self.homes[node["id"]] = f"part-{column}-{row}"
            place = {"x": column * (FRAME_SIZE[0] + FRAME_GAP),
                     "y": row * (FRAME_SIZE[1] + FRAME_GAP)}
            folder = {"id": id, "title": f"Part {column}, {row}", "nodeType": "folder",
                      "folderPath": id, "position": place, "dependencies": []}
            self.folders.setdefault(id, (folder, []))[1].append(
                node | {"position": {"x": x, "y": y}})

    def write(self, project, **changes):
        for id, (_, cards) in self.folders.items():
            nodes = [card | changes | {"dependencies": [f"{self.homes[each]}/{each}"
                                                        for each in card["dependencies"]]}
                     for card in cards]
            write(project / f".tdad/workflows/{id}/{id}.workflow.json",
                  json.dumps({"nodes": nodes}, indent=2))
        # As close as cards, so that the canvas has to make room for the frames.
        write_graph(project, [folder | {"position": {
            "x": folder["position"]["x"] // (FRAME_SIZE[0] + FRAME_GAP) * 320,
            "y": folder["position"]["y"] // (FRAME_SIZE[1] + FRAME_GAP) * 160}}
            for folder, _ in self.folders.values()])

    def write_view(self, project, state):
        name = hashlib.sha256(bytes(project)).hexdigest()[:16]
        write(Path(state, f"tdad/views/{name}.json"), json.dumps(
            {"expand": "all", "folders": {"": {"x": 60, "y": 60, "zoom": 0.65}}}))

    def list_for_react_flow(self):
        """Sub-flows: each folder before its cards, whose positions count from its corner."""
        nodes = []
        for id, (folder, cards) in self.folders.items():
            inside = [card | {"parentId": id, "position": {
                "x": card["position"]["x"] + FIRST_CARD[0],
                "y": card["position"]["y"] + FIRST_CARD[1]}} for card in cards]
            size = {"width": max(card["position"]["x"] for card in inside) + 240 + FIRST_CARD[0],
                    "height": max(card["position"]["y"] for card in inside) + 120 + FIRST_CARD[0]}
            nodes += [folder | size, *inside]
        return nodes


CASES = {"flat": Flat, "folders": Folders}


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

    def pan(self, pid, bare_canvas):
        """CPU a frame. Each step is on the screen before the next, so none is skipped."""
        x, y = bare_canvas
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

    def measure(self, graph, argv, env, then=lambda pid: {}):
        self.display.point_at(WIDTH + 50, 0)
        self.wait(lambda: not self.shows_cards())
        process = subprocess.Popen(argv, env=self.env | env, stdout=subprocess.DEVNULL,
                                   stderr=subprocess.DEVNULL)
        try:
            figures = {"first frame": self.wait(self.shows_cards),
                       "first frame, CPU": cpu_ms(process.pid)}
            self.wait_for_rest(process.pid)
            figures["panned frame, CPU"] = self.pan(process.pid, graph.bare_canvas)
            self.wait_for_rest(process.pid)
            figures["memory"] = memory_mb(process.pid)
            return figures | then(process.pid)
        finally:
            process.terminate()
            process.wait()

    def measure_ours(self, project, graph):
        def rest_and_recolour(pid):
            before, start = self.look(), cpu_ms(pid)
            time.sleep(1)
            idle = cpu_ms(pid) - start
            graph.write(project, status="failed")
            return {"idle": idle, "recolour": self.wait(lambda: self.look() != before)}

        graph.write(project)
        with tempfile.TemporaryDirectory() as state:
            graph.write_view(project, state)
            return self.measure(graph, [TDAD_DESKTOP, project], {"XDG_STATE_HOME": state},
                                rest_and_recolour)

    def run(self, scratch, graph):
        """Figures by name, one for each round after the one that warms caches and profile."""
        project = Path(tempfile.mkdtemp(dir=scratch))
        browser = [*CHROMIUM, f"--user-data-dir={scratch / 'profile'}",
                   f"--app={write_page(scratch / 'page', graph.list_for_react_flow())}"]
        rounds = [(self.measure_ours(project, graph), self.measure(graph, browser, {}))
                  for _ in range(ROUNDS + 1)][1:]
        return [{name: [each[name] for each in side] for name in side[0]} for side in zip(*rounds)]


def check(title, times, at_most):
    is_met = statistics.median(times) <= at_most
    print(f"{title:<56}{statistics.median(times):7.1f} ms  (at most {at_most} ms)"
          f"{'' if is_met else '  MISSED'}", flush=True)
    return is_met


def judge(contest, scratch, case):
    ours, theirs = contest.run(scratch, case(SMALL))
    title = f"{SMALL:,} cards{case.name}"
    for name in ("first frame", "first frame, CPU", "panned frame, CPU"):
        yield compare(f"{title}: {name}", ours[name], theirs[name], at_most=1 / 2)
    yield compare(f"{title}: memory", ours["memory"], theirs["memory"], 1 / 3, unit="MB")
    yield check(f"{title}: CPU in an idle second", ours["idle"], at_most=1)
    yield check(f"{title}: from a changed file to its colour", ours["recolour"], 200)

    ours, theirs = contest.run(scratch, case(LARGE))
    name = "panned frame, CPU"
    yield compare(f"{LARGE:,} cards{case.name}: {name}", ours[name], theirs[name], at_most=1 / 3)


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = Path(scratch)
        write(home / ".config/gtk-4.0/settings.ini", SETTINGS)
        write(home / ".config/glib-2.0/settings/keyfile",
              "[app/tdad/Desktop]\ninspector-visible=false\n")
        screen = Screen(home, WINDOW_RULES)
        try:
            screen.start()
            names = os.environ.get("TDAD_BENCH_CASES", " ".join(CASES)).split()
            return 0 if all([is_met for name in names
                             for is_met in judge(Contest(screen), home, CASES[name])]) else 1
        finally:
            screen.close()


if __name__ == "__main__":
    sys.exit(main())

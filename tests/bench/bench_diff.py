"""A diff of 20,000 lines in Review against one of 200, as one file and as many.

The first screen is the CPU time from the key that goes to the change until the window is idle
again, git included. Scrolling is the CPU time for each notch of the wheel, through lines that the
window has not seen yet.
"""

import sys
import tempfile
import time
from pathlib import Path

from bench.display import Display, open_window, wait_until_idle
from bench.measure import compare, make_tools
from gui.diff import Diff
from gui.inbox import Inbox
from support.changes import Changes
from support.project import Project

SMALL, LARGE = 200, 20_000
LINES_OF_A_FILE = 40
ROUNDS = 3
NOTCHES = 30
WHEEL_DOWN = 5
FUNCTION = """\
function total{0}(items) {{
  // Adds up the prices, with shipping.
  const sum = items.reduce((all, item) => all + item.price * {1}, 0);
  const label = `Order {0}: ${{sum}}`;
  if (sum === 0) throw new RangeError('The cart is empty');
  return {{ label, due: sum >= {1}0 ? sum : sum + 5 }};
}}

"""
LINES_OF_A_FUNCTION = 10  # in the diff, where two of them show twice


def make_files(lines, lines_of_a_file):
    count = lines_of_a_file // LINES_OF_A_FUNCTION
    return {f"src/orders/part{file:03}.js": tuple(
        "".join(FUNCTION.format(file * count + each, rate) for each in range(count))
        for rate in (1, 2)) for file in range(lines // lines_of_a_file)}


def make_project(home, files):
    """Two changes wait. Review opens on the first, which is one line."""
    home.mkdir()
    (home / ".gitconfig").write_text("[user]\nname = Bench\nemail = bench@example.invalid\n")
    tools = make_tools(home / "bin", "sh", "git", "cp", "mkdir", "dirname", "node")
    project = Project(home / "shop", {"HOME": str(home), "PATH": str(tools), "LANG": "C.UTF-8"})
    changes = Changes(project)
    changes.plan("first", {})
    changes.plan("second", files)
    changes.run()
    return project


def measure(project):
    """Milliseconds for the first screen, and for a notch."""
    with open_window(project, Path(project.env["HOME"])) as window:
        window.resize(1280, 800)
        inbox = Inbox(window)
        inbox.go_to("first")
        before = wait_until_idle(window)
        window.key("j")
        first_screen = wait_until_idle(window) - before

        diff = Diff(window)
        diff.wait_for("function total0(items)")
        window.point_at(*diff.place("function total0(items)", 200))
        display = Display(window.screen.addresses["DISPLAY"])
        before = wait_until_idle(window)
        for _ in range(NOTCHES):
            display.hold(True, WHEEL_DOWN)
            display.hold(False, WHEEL_DOWN)
            time.sleep(0.1)
        notch = (wait_until_idle(window) - before) / NOTCHES
        diff.wait_until_gone("function total0(items)")
        return first_screen, notch


def compare_sizes(scratch, shape, lines_of_a_file):
    projects = [make_project(Path(scratch, f"{shape} {lines}"),
                             make_files(lines, lines_of_a_file or lines))
                for lines in (LARGE, SMALL)]
    large, small = zip(*([measure(project) for project in projects] for _ in range(ROUNDS)))
    return [compare(f"{shape}, {name}: {LARGE:,} / {SMALL}", [each[index] for each in large],
                    [each[index] for each in small], 2)
            for index, name in enumerate(("first screen", "a notch"))]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        met = (compare_sizes(scratch, "One file", None)
               + compare_sizes(scratch, "Many files", LINES_OF_A_FILE))
    sys.exit(0 if all(met) else 1)

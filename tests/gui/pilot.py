"""A quick project for Auto-Pilot, and the window's parts that start and steer it."""

import re
from contextlib import contextmanager

from support.libraries import SPEC, Node
from support.site import Agent, commit_all, put


class Sums:
    """Features with a spec, whose agent writes their tests and code."""

    def __init__(self, project, *names):
        self.library = Node(project)
        self.agent = Agent(project)
        for name in names:
            project.tdad("add", name)
            project.write(f".tdad/workflows/root/{name}/{name}.feature", SPEC)
            project.write(f"src/{name}.js", self.library.app("0"))
            self.agent.on(f"{name}-tests", self.tests(name))
            self.agent.on(f"{name}-fix", self.fix(name))
        commit_all(project)

    def tests(self, name):
        return put(f".tdad/workflows/root/{name}/{name}.test.js", self.library.tests(name))

    def fix(self, name, result="a + b"):
        return put(f"src/{name}.js", self.library.app(result))


def open_start_dialog(window):
    window.tap("Auto-Pilot")
    return window.front_dialog("Start Auto-Pilot")


def start(window, dialog, asks_trust=True):
    window.tap("Start", within=dialog)
    if asks_trust:
        window.tap("Trust and Run", within=window.front_dialog("Trust and Run"))
    window.wait_until_no_dialog()


def set_number(window, name, text, dialog):
    """Aims at the text, beside the two buttons."""
    box = window.find(name, "spin button", dialog).box
    window.xdotool("getactivewindow", "mousemove", "--window", "%1", box.x + 25, box.y + 20,
                   "click", 1)
    window.key("ctrl+a")
    window.type(text)


def locate(window, popover, widget):
    """Where a widget is on the screen. GTK 4.8 knows only its place within the popover, which lies
    in the middle of an X window that is a little larger."""
    def find_frame():
        box = popover.box
        geometries = window.screen.run("xdotool", "search", "--all", "--onlyvisible", "--pid",
                                       window.process.pid, "--name", "", "getwindowgeometry", "%@",
                                       check=False)
        for found in re.findall(r"(-?\d+),(-?\d+) .*\n.* (\d+)x(\d+)", geometries):
            x, y, width, height = map(int, found)
            if 0 <= width - box.width < 90 and 0 <= height - box.height < 90:
                return x + (width - box.width) // 2 - box.x, y + (height - box.height) // 2 - box.y
        return None

    places = [None]

    def find_at_rest():
        frame, box = find_frame(), widget.box
        places.append(frame and box.width > 0 and (frame[0] + box.x + box.width // 2,
                                                   frame[1] + box.y + box.height // 2))
        return places[-1] == places[-2] and places[-1]
    return window.until(find_at_rest, "the widget's place")


def choose_option(window, title, option, dialog):
    """Picks from a combo row."""
    row = window.find(title, "combo box", dialog)

    def lists():
        return [each for each in row.walk() if each.role == "list"]
    window.tap(title, "combo box", dialog)
    options = window.until(lambda: lists()[1:], "the options")[0]
    window.xdotool("mousemove", *locate(window, options, window.find(option, "label", options)),
                   "click", 1)
    window.until(lambda: len(lists()) == 1 and window.look(option, "label", row), f"“{option}”")


class Queue:
    """The queue's popover, which this opens."""

    def __init__(self, window):
        self.window = window
        window.tap("Auto-Pilot’s Queue")
        self.list = window.find("Features in Order")
        self.popover = self.list
        while self.popover.name != "Queue":
            self.popover = self.popover.parent

    def find(self, name, role=None):
        return self.window.find(name, role, self.popover)

    def row(self, title):
        return self.find(re.compile(f"^{title}: "), "list item")

    def wait_for_order(self, *titles):
        self.window.until(
            lambda: tuple(row.name.split(":")[0] for row in self.list.children()) == titles,
            f"the order {titles}")

    def click(self, widget):
        self.window.xdotool("mousemove", *locate(self.window, self.popover, widget), "click", 1)

    def tap(self, name):
        self.click(self.find(name, "button"))

    def drag(self, title, onto):
        (x, start), (_, end) = (locate(self.window, self.popover, self.row(each))
                                for each in (title, onto))
        self.window.xdotool("mousemove", x, start, "mousedown", 1, "mousemove", x,
                            (start + end) // 2, "mousemove", x, end, "mouseup", 1)

    def close(self):
        """Not with Escape, after which any menu button of GTK 4.8 misses a click under X."""
        self.window.point_at(20, 400)
        self.window.xdotool("click", 1)
        self.window.wait_until_gone("Features in Order")


@contextmanager
def looking_elsewhere(window):
    window.xdotool("windowminimize", "--sync", window.id)
    window.until(lambda: not window.application.children()[0].has("active"), "the focus to leave")
    yield
    window.wait_until_no_dialog()

"""Every view of the window, on a project and on one that is a hundred times as large in every way.

Each figure is the CPU time from a key or click until the window is idle again, the first time that
the view is shown. TDAD_BENCH_SIZES chooses other sizes. The Features view has sizes and targets of
its own.
"""

import os
import re
import sys
import tempfile
from pathlib import Path

from bench.bench_status import make_node, write_folder, write_workflow
from bench.display import open_window, wait_until_idle
from bench.measure import compare, make_tools
from gui.window import write_state
from support.project import Project
from support.site import commit_all

SMALL, LARGE = map(int, os.environ.get("TDAD_BENCH_SIZES", "20 2000").split())
AT_MOST = LARGE / SMALL / 5
FEW, MANY, FEATURES_ROUNDS = 100, 10_000, 3
SUBJECT = ".tdad/workflows/root/subject/subject"


def make_project(home, size):
    """So many features in a folder. Beside it is one with so many scenarios, which all fail, and
    whose tests have changed in as many lines since they were sealed."""
    home.mkdir()
    (home / ".gitconfig").write_text("[user]\nname = Bench\nemail = bench@example.invalid\n")
    tools = make_tools(home / "bin", "sh", "git", "cp")
    project = Project(home / "shop", {"HOME": str(home), "PATH": str(tools), "LANG": "C.UTF-8"})
    project.tdad("init")
    project.configure(test={"runner": "junit", "command": 'cp outcome.xml {report} # {file}'},
                      servers={}, checks={})
    workflows = project.root / ".tdad/workflows"
    write_workflow(workflows / "root.workflow.json", [
        write_folder(workflows, 0, range(size)),
        make_node("subject", "root", 1, [], nodeType="feature", fileName="subject")])
    titles = [f"It adds up {number} items" for number in range(size)]
    project.write(f"{SUBJECT}.feature", "Feature: Subject\n" + "".join(
        f"\n  Scenario: {title}\n    When I add them\n    Then I see the sum\n"
        for title in titles))
    tests = "".join(f"test('{title}', () => {{\n  expect(sum()).toBe(1);\n}});\n"
                    for title in titles)
    project.write(f"{SUBJECT}.test.js", tests)
    project.write("outcome.xml", "<testsuite>" + "".join(
        f'<testcase name="{title}"><failure message="expected 0 to be 1"/></testcase>'
        for title in titles) + "</testsuite>")
    project.git("init", "--quiet")
    commit_all(project)
    project.tdad("run", "subject", exits=1)
    project.write(f"{SUBJECT}.test.js", tests.replace("toBe(1)", "toBe(2)"))
    return project


def tour(window):
    """Yields each view's name, how to show it, and what is then on the screen."""
    def click(name, role):
        box = window.until(lambda: next((each.box for each in window.look_for_all(name, role)
                                         if each.box.width > 0), None), name)
        window.point_at(box.x + box.width / 2, box.y + box.height / 2)
        return window.click_here

    def keys(*names):
        return lambda: window.key(*names)

    def dialog(name, key, title):
        yield name, keys(key), lambda: window.front_dialog(title)
        window.key("Escape")
        window.wait_until_no_dialog()

    subject, folder = re.compile("^Subject, "), re.compile("^Area 0")
    role = window.find(subject, within=window.canvas).role
    yield "Overview", click(subject, role), lambda: window.find("Title", "text box")
    for page, sign in (("Spec", "Spec file"), ("Tests", "Test file"),
                       ("Results", "It adds up 0 items"), ("Changes", "Files That Changed")):
        yield page, click(page, "tab"), lambda: window.find(re.compile(f"^{sign}"))
    yield from dialog("Add Prerequisite", "ctrl+l", "Add Prerequisite")
    yield from dialog("Move", "ctrl+m", re.compile("^Move"))
    yield from dialog("Find", "ctrl+f", "Find")
    yield from dialog("Start Auto-Pilot", "ctrl+Return", "Start Auto-Pilot")
    yield from dialog("Preferences", "ctrl+comma", "Preferences")
    yield "A folder's inspector", click(folder, role), lambda: window.find(re.compile("^Ready"))
    yield "Opening that folder", keys("Return"), lambda: window.until(
        lambda: any(name.startswith("Item") for name in window.cards()), "its cards")
    yield "Selecting all", keys("ctrl+a"), lambda: window.until(
        lambda: all(card.has("selected") for card in window.cards().values()), "the selection")
    yield "Terminals", keys("ctrl+F9"), lambda: window.button(re.compile("^Show Auto-Pilot"))
    yield "Insights", click("Insights", "button"), lambda: window.find(re.compile("^Regressions"))


def time_tour(window, stops):
    """Milliseconds by name."""
    spent = {}
    for name, show, wait_until_shown in stops:
        before = wait_until_idle(window)
        show()
        spent[name] = wait_until_idle(window) - before
        wait_until_shown()
    return spent


def measure(home, size):
    with open_window(make_project(home, size), home, inspector=True) as window:
        spent = {"The window's start": wait_until_idle(window)}
        window.resize(1280, 800)
        return spent | time_tour(window, tour(window))


def make_plan(home, size):
    """So many features in folders of 20, of which a fifth are stale and a tenth red."""
    project = Project(home / "shop", {"HOME": str(home), "PATH": str(make_tools(home / "bin")),
                                      "LANG": "C.UTF-8"})
    workflows, folders = project.root / ".tdad/workflows", []
    states = ["passed"] * 4 + ["pending"] * 14 + ["failed"] * 2
    for number in range(size // len(states)):
        name, first = f"area-{number}", number * len(states)
        folders.append(make_node(name, "root", number, [], nodeType="folder", folderPath=name))
        (workflows / name).mkdir(parents=True)
        write_workflow(workflows / name / f"{name}.workflow.json", [
            make_node(f"item-{first + index}", name, index,
                      [f"item-{first + 9}"] if index > 9 else [], nodeType="feature", status=state)
            for index, state in enumerate(states)])
    write_workflow(workflows / "root.workflow.json", folders)
    return project


def tour_features(window, layout):
    """As tour(). The window opens on the canvas."""
    def find_holder():
        name = "List of Features" if layout == "list" else "Broken"
        return window.until(lambda: next((each for each in window.look_for_all(name)
                                          if each.role != "label"), None), name)

    def starts_with(title):
        def is_first():
            rows = find_holder().children()
            return (rows[-1].children() if layout == "list" else rows)[0].name.startswith(title)
        return lambda: window.until(is_first, f"“{title}” to be first")

    yield f"First screen of the {layout}", lambda: window.key("alt+2"), starts_with("Item 18,")
    # Enter leaves the filter, whose blinking cursor would be counted too.
    yield f"Typing in the {layout}", lambda: window.type("remove 7\n"), starts_with("Item 78,")
    yield (f"Clearing the {layout}'s filter", lambda: window.key("Escape", "Escape"),
           starts_with("Item 18,"))
    if layout == "list":
        box = window.find("Feature", "label", find_holder().children()[0]).box
        window.point_at(box.x + box.width / 2, box.y + box.height / 2)
        yield "Sorting by title", window.click_here, starts_with("Item 0,")
        yield "Selecting every row", lambda: window.key("ctrl+a"), lambda: window.find(
            re.compile("00 selected$"))


def measure_features(project, layout):
    home = Path(project.env["HOME"])
    state = write_state(project.env, inspector=False)
    state.write_text(f"[app/tdad/Desktop]\ninspector-visible=false\nfeatures-layout='{layout}'\n")
    with open_window(project, home) as window:
        window.resize(1280, 800)
        return time_tour(window, tour_features(window, layout))


def compare_features(scratch):
    """A first screen may take twice as long, and anything else three times."""
    for size in (FEW, MANY):
        Path(scratch, f"plan-{size}").mkdir()
    projects = [make_plan(Path(scratch, f"plan-{size}"), size) for size in (FEW, MANY)]
    for layout in ("list", "board"):
        few, many = zip(*([measure_features(project, layout) for project in projects]
                          for _ in range(FEATURES_ROUNDS)))
        for name in few[0]:
            yield compare(f"{name}: {MANY:,} / {FEW}", [each[name] for each in many],
                          [each[name] for each in few], 2 if name.startswith("First") else 3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        small, large = (measure(Path(scratch, str(size)), size) for size in (SMALL, LARGE))
        met = list(compare_features(scratch))
    met += [compare(f"{name}: {LARGE:,} / {SMALL}", [large[name]], [small[name]], AT_MOST)
            for name in small]
    sys.exit(0 if all(met) else 1)

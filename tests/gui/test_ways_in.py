"""From the Welcome page to a graph: through a chat, through an agent, and from other files."""

import json
import re
from pathlib import Path

import pytest

from support.chat import answer
from support.libraries import SPEC
from support.plans import planned
from support.project import Project
from support.workflows import feature, subfolder, workflow_file

TEST = """const assert = require('node:assert');
const { test } = require('node:test');
const { add } = require('%ssrc/add.js');
test('Adds two numbers', () => assert.equal(add(1, 2), 3));
"""
PACKAGE = {"scripts": {"test": "node --test"}}
ADD = ".tdad/workflows/root/add/add"


@pytest.fixture(autouse=True)
def without_leak_check(folder):
    """GTK 4.8 leaks at each read of X11's clipboard, and in the file chooser's sidebar. Only whole
    stacks could tell those from ours, and they make the window six times slower."""
    folder.env["ASAN_OPTIONS"] = f"{folder.env.get('ASAN_OPTIONS', '')}:detect_leaks=0"


def app(result):
    return f"exports.add = (a, b) => {result};\n"


def workflow(*nodes):
    return {"version": "1.0", "nodes": list(nodes), "edges": []}


class Chat:
    """All that passes between it and the window is the clipboard."""

    def __init__(self, window):
        self.window = window

    def expect(self, *parts):
        self.window.until(lambda: all(part in self.window.screen.clipboard() for part in parts),
                          f"a prompt with {parts}")

    def expect_step(self, number, *parts):
        self.window.tap(f"Send Step {number} to an Agent")
        self.window.pick("Copy for Chat")
        self.expect(*parts)

    def reply(self, files):
        self.window.screen.set_clipboard(answer(files))

    def write(self, files, paste):
        self.reply(files)
        paste()
        dialog = self.window.dialog("Review Answer")
        self.window.wait_for_text("Diff", f"+++ b/{next(iter(files))}", dialog)
        self.window.press("Write", dialog)
        self.window.wait_until_no_dialog()


def test_from_an_idea_to_green_by_clipboard_alone(folder, open_window):
    window = open_window(with_folder=False)
    chat = Chat(window)
    window.tap("Start New Project", "list item")
    window.front_dialog("New Project")
    window.type("sums")
    window.key("Return")
    guide = window.find("Guide")
    window.wait_until_no_dialog()
    project = Project(Path(folder.env["HOME"], "sums"), folder.env)

    def paste_in_guide():
        window.press("Paste Answer", guide)

    window.find("Waiting for the documents", within=guide)
    window.fill("Idea", "Add <two> numbers", guide)
    window.fill("Stack", "Node.js", guide)
    window.press("Copy for Chat", guide)
    chat.expect("Add <two> numbers", "Stack: Node.js", "FILE: path")
    chat.write({"docs/PRD.md": "It adds.", "docs/ARCHITECTURE.md": "One file.", "README.md": "Hi."},
               paste_in_guide)
    window.press("Next", guide)

    window.find("Waiting for the app", within=guide)
    row = window.find("README.md", "list item", guide)
    window.tap("README.md", "list item", guide)
    window.until(lambda: not any(each.has("checked") for each in row.walk()), "the choice")
    window.press("Copy for Chat", guide)
    chat.expect("# Scaffold the project", "It adds.")
    assert "FILE: README.md" not in window.screen.clipboard()
    chat.write({"package.json": PACKAGE, "src/add.js": app("0")}, paste_in_guide)
    window.find("Try…")
    window.press("Try…", guide)
    window.find("node --test", within=window.dialog("Servers and Runner"))
    window.press("Try and Save")
    window.press("Next", guide)

    window.find("Waiting for features", within=guide)
    window.press("Copy for Chat", guide)
    chat.expect("# Plan the features", "node --test", "One file.")
    chat.write({workflow_file(""): workflow(feature("add", description="Adds two numbers."))},
               paste_in_guide)
    window.find("Finish")
    window.press("Finish", guide)
    window.wait_until_gone("Guide")

    def paste():
        window.wait_until_gone("Copy for Chat")
        window.key("ctrl+v")

    window.select("Add, pending")
    chat.expect_step(1, "# Write the spec", "Adds two numbers.")
    chat.write({f"{ADD}.feature": SPEC}, paste)
    chat.expect_step(2, "1 and 2 give 3", app("0"))
    chat.write({f"{ADD}.test.js": TEST % "../../../../"}, paste)
    window.press("3. Run")
    window.trust()
    window.card("Add, red")
    chat.expect_step(4, "# Make the tests pass", app("0"))

    chat.reply({"src/add.js": "// rest unchanged"})
    paste()
    window.dialog("Nothing Was Written")
    window.press(re.compile("Reply for the Chat"))
    chat.expect("leaves out part of the file")
    window.wait_until_no_dialog()

    # The chat cannot mend a wrong copy, and is not to be trusted with a hook.
    window.screen.set_clipboard("Selected text")
    paste()
    dialog = window.dialog("Nothing Was Written")
    window.find(re.compile("own Copy button"), within=dialog)
    assert not window.look(re.compile("Reply for the Chat"))
    window.press("Close", dialog)
    window.wait_until_no_dialog()
    chat.reply({"a.txt": "a", ".husky/pre-commit": "x"})
    paste()
    dialog = window.front_dialog("Review Answer")
    window.find("Write Anyway", within=dialog)
    window.find(re.compile("run commands later"), "label", dialog)
    window.key("Return")
    window.wait_until_no_dialog()

    window.key("ctrl+z")
    window.find(re.compile("under the seal"), within=window.dialog("Cannot Undo"))
    window.press("Close", window.dialog("Cannot Undo"))
    window.wait_until_no_dialog()
    assert not (project.root / ".husky").exists()

    chat.write({"src/add.js": app("a + b")}, paste)
    for keys, result in ("ctrl+z", "0"), ("ctrl+shift+z", "a + b"):
        window.key(keys)
        window.until(lambda: project.read("src/add.js") == app(result), f"{keys} to take effect")
    window.press("3. Run")
    window.card("Add, green")


# Writes its graph in two parts, and forgets the folder that would lead to one file.
MAPPER = """set -e
grep -q '^- test/add.test.js$' "$TDAD_TASK_FILE"
cp "$HOME/first.json" .tdad/workflows/root.workflow.json
read -r line
mkdir .tdad/workflows/sums .tdad/workflows/help
cp "$HOME/sums.json" .tdad/workflows/sums/sums.workflow.json
cp "$HOME/help.json" .tdad/workflows/help/help.workflow.json
echo DONE > "$TDAD_DONE_FILE"
"""


def test_from_a_codebase_to_a_graph_through_an_agent(folder, open_window):
    home = Project(Path(folder.env["HOME"]), folder.env)
    home.write("mapper.sh", MAPPER)
    home.write("first.json", workflow(subfolder("sums")))
    home.write("sums.json", workflow(feature("add", testCodeFile="test/add.test.js")))
    home.write("help.json", workflow(feature("usage", description="Says how.",
                                             dependencies=["gone"])))
    folder.write("features.json", {"features": [planned(1, "Subtract", status="complete")]})
    folder.write("package.json", PACKAGE)
    folder.write("src/add.js", app("a + b"))
    folder.write("test/add.test.js", TEST % "../")
    folder.write("a.test.js", TEST % "./")
    folder.write(".vscode/settings.json", {
        "tdad.agent.cli.command": f"sh {json.dumps(str(home.root / 'mapper.sh'))}"})

    window = open_window(inspector=True, opens_chooser=True)
    window.tap("Import the Plan in This Folder", "list item")
    assert not (folder.root / ".tdad").exists()
    window.press("Set Up")
    window.find("No Features Yet")
    window.press("Map Codebase")
    guide = window.find("Guide")
    window.tap("Run with Agent", within=guide)
    window.pick(re.compile("."))
    window.trust()
    window.card("Sums, pending")
    window.tap("Agent terminal: Map Codebase", None)
    window.type("\n")

    window.press("Fix Problems", guide)
    window.find("Fix the Plan", within=guide)
    window.find(re.compile("belongs to no folder"), within=guide)
    window.tap("Attach Stray Files", within=guide)
    window.card("Help, pending")
    window.find(re.compile("“gone”"), within=guide)
    window.press("Copy Prompt", guide)
    Chat(window).expect("# Fix the plan", "“gone”")
    folder.write(workflow_file("help"), workflow(feature("usage", description="Says how.")))
    window.find("1 has a test of yours.", within=guide)
    window.press("Finish", guide)

    window.tap("Main Menu")
    window.pick("Plan")
    window.pick("Import…")
    window.choose_first_file()
    window.find(re.compile("marked complete"), within=window.dialog("Imported 1 feature"))
    window.press("Close", window.dialog("Imported 1 feature"))
    window.wait_until_no_dialog()
    window.select("Subtract, pending")

    window.tap("Tests", "tab")
    window.tap("A Test of Your Own")
    window.pick("Attach Existing Test…")
    window.choose_first_file()
    window.wait_for_text("Test file", "Adds two numbers")
    window.wait_until_no_dialog()
    window.key("ctrl+F5")
    for name in "Sums, green", "Help, pending", "Subtract, green":
        window.card(name)
    window.quit()

    window = open_window(with_folder=False)
    window.find(folder.root.name)
    window.tap(folder.root.name, "list item")
    window.card("Sums, green")

    window.tap("Main Menu")
    window.pick("New Window")
    window.front_dialog(folder.root.name)
    window.tap(folder.root.name, "list item", window.dialog(folder.root.name))
    window.wait_until_no_dialog()

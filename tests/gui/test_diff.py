"""The diff view, with a real pointer and real keys."""

import re

import pytest

from gui.diff import Diff
from gui.test_results import set_up_editor
from support.changes import Changes

BEFORE = "".join(f"const price{number} = {number};\n" for number in range(1, 301))
AFTER = (BEFORE.replace("price5 = 5;", "price5 = 55;").replace("const price6 = 6;\n", "")
         .replace("price200 = 200;", "price200 = 200 + tax;"))
SHOP = {"src/cart.js": (BEFORE, AFTER),
        "src/long.js": (None, "".join(f"sell({number});\n" for number in range(1, 2001))
                        + "Tax();\n")}
GUTTER, CODE = 12, 150


@pytest.fixture
def open_diff(folder, open_window):
    def open_diff(files, script=""):
        changes = Changes(folder)
        changes.plan("tea", files, script)
        changes.run()
        window = open_window(stays_in_review=True)
        window.resize(1370, 860)
        return window, focus(window)
    return open_diff


def focus(window):
    diff = Diff(window)
    diff.click(" added, ", -200)
    window.until(lambda: diff.list.has("focused"), "the focus")
    return diff


def copied(window, text):
    window.copy_until(["ctrl+c"], text.__eq__)


def test_keys_move_find_fold_and_open(folder, open_diff):
    log = set_up_editor(folder.root.parent / "home")
    window, diff = open_diff(SHOP)
    diff.wait_for("src/cart.js, 2 added, 3 removed", "@@ -2,8 +2,7 @@", "Line 2: const price2")
    window.key("n")
    diff.wait_for_cursor("Removed line 5: const price5 = 5;")
    window.key("shift+Down", "shift+Down")
    copied(window, "const price5 = 5;\nconst price6 = 6;\nconst price5 = 55;")
    window.key("n", "o")
    window.until(lambda: log.read_text().endswith("src/cart.js:199\n"), "the editor")
    window.key("shift+n")
    diff.wait_for_cursor("Removed line 5:")

    window.key("x")
    diff.wait_for("src/cart.js", "src/long.js, New", "Added line 1: sell(1);")
    window.key("bracketright", "Next", "Next")
    diff.wait_until_gone("sell(1);")
    assert diff.names()[0].startswith("src/long.js") or diff.names()[1].startswith("src/long.js")
    window.key("End")
    diff.wait_for(".proof.json")
    window.key("bracketleft", "Home")
    diff.wait_for_cursor("src/cart.js")

    # Also in the folded file, and far down in the long one.
    window.key("ctrl+f")
    window.type("tax")
    window.find("1 of 2", "label")
    diff.wait_for("Added line 199: const price200 = 200 + tax;")
    window.key("shift+Return")
    window.find("2 of 2", "label")
    diff.wait_for("Added line 2001: Tax();")
    window.type("x")
    window.find("No matches", "label")
    window.key("Escape", "Up")
    diff.wait_for_cursor("sell(2000);")


def test_comments_by_pointer_and_by_keys(folder, open_diff):
    window, diff = open_diff(SHOP)
    window.drag(diff.place("Line 3:", GUTTER), diff.place("Added line 5:", GUTTER))
    window.find("Comment", "text box")
    window.type("Next: <b>fix</b> x\nand d")
    window.tap("Save Comment")
    diff.wait_for("= 55;", "Comment (Lines 3–5): Next: <b>fix</b> x\nand d")

    # Starting another comment keeps the one that is being written.
    diff.click("Removed line 6:", GUTTER)
    window.find("Comment", "text box")
    window.type("Keep it")
    window.tap("Comment on File")
    diff.wait_for("src/cart.js", "Comment (Whole file)")
    window.key("Escape")
    diff.wait_until_gone("Whole file")
    diff.wait_for("price6 = 6;", "Comment (Removed line 6): Keep it")

    window.key("n", "Down", "Down", "Return")
    window.wait_for_text("Comment", "Keep it")
    window.type(", please")
    window.key("ctrl+Return")
    diff.wait_for("Comment (Removed line 6): Keep it, please")
    window.key("Delete")
    diff.wait_until_gone("Keep it")
    window.key("ctrl+z")
    window.wait_for_text("Comment", "Keep it, please")

    # The text outlasts scrolling far away.
    window.point_at(*diff.place("Line 2:", CODE))
    window.xdotool("click", "--repeat", 20, "--delay", 1, 5)
    diff.wait_until_gone("Line 2:")
    window.type("!")
    window.key("ctrl+Return", "Home")
    diff.wait_for("Keep it, please!")
    window.tap("Delete Comment", within=diff.row("Next:"))
    diff.wait_until_gone("Next:")
    window.find(re.compile("^1 comment"))


@pytest.mark.slow
def test_side_by_side_is_remembered_and_yields_when_narrow(open_diff, open_window):
    window, diff = open_diff(SHOP)
    both = "Removed line 5: const price5 = 5;\nAdded line 5: const price5 = 55;"
    window.key("i")
    window.tap("Side by Side", None)
    diff.wait_for(both, "Removed line 6:")

    # A selection stays on its side.
    window.drag(diff.place("Line 4:", 300), diff.place("Removed line 6:", 300))
    copied(window, "\nconst price5 = 5;\nconst price6 = 6;")
    diff.click("Line 3:", CODE - 15, times=2)
    copied(window, "price3")

    window.resize(1150, 860)
    diff.wait_until_gone(both)
    diff.wait_for("Removed line 5:", "Removed line 6:", "Added line 5:")
    window.key("f")
    window.tap(re.compile("^src/long.js"), "list item", window.find("Changed Files", "list"))
    diff.wait_for_cursor("src/long.js")
    window.key("Home")
    window.resize(1370, 860)
    diff.wait_for(both)
    window.quit()

    window = open_window(stays_in_review=True)
    window.resize(1370, 860)
    diff = focus(window)
    if window.look("Scenarios"):
        window.key("i")
    diff.wait_for(both)


@pytest.mark.slow
def test_nothing_in_a_change_is_hidden(folder, open_diff):
    folder.write("src/old name.js", BEFORE)
    folder.write("src/gone.js", "leave();\n")
    window, diff = open_diff({
        "src/a.js": (None, "// \u202e\u2066admin\n/*\x1b]*/ run();\n".encode() + b"'caf\xe9'"),
        "src/b.txt": ("one\r\ntwo\r\n", "one\ntwo\r\n"),
        "src/run.sh": ("true\n", "false\n"),
        "src/c.png": (None, b"\x89PNG\0"),
        "src/wide.js": (None, " " * 50_000 + "steal();\n"),
    }, 'mv "src/old name.js" "src/né.js"; rm src/gone.js\n'
        """node -e "fs.chmodSync('src/run.sh', 0o755)"\n""")

    diff.wait_for("// ‹U+202E›‹U+2066›admin", "/*‹U+001B›]*/ run();",
                  "'caf‹0xE9›' (no newline at end of file)")
    diff.wait_for("Removed line 1: one (CRLF)", "Added line 1: one")
    diff.wait_for("src/c.png, New", "A binary file")
    diff.wait_for("src/gone.js, Deleted", "Removed line 1: leave();")
    window.key(*["bracketright"] * 4)
    diff.wait_for("src/né.js, Renamed from src/old name.js", "Its content is unchanged")
    diff.wait_for("src/run.sh, Executable")
    window.key("slash")
    window.type("steal")
    diff.wait_for("steal();")
    window.key("Escape", "End", "Return")
    diff.wait_for(".proof.json", "Added line 1: {")


@pytest.mark.slow
def test_the_inspector_leads_to_each_file(folder, open_window):
    changes = Changes(folder)
    changes.plan("tea", SHOP | {f"src/more/{name}.js": (None, "run();\n") for name in "abcdefghij"})
    changes.run()
    window = open_window(inspector=True)
    window.click(window.find(re.compile("(?i)^lib, "), within=window.canvas), times=2)
    window.click(window.find(re.compile("^tea, "), within=window.canvas))
    window.tap("Changes", "tab")
    files = window.find("Files That Changed")
    window.find(re.compile(r"^\d more files$"), "list item", files)
    window.tap("long.js", "list item", files)

    diff = Diff(window)
    diff.wait_for_cursor("src/long.js")
    window.until(lambda: diff.list.has("focused"), "the focus")
    assert diff.names()[0].startswith("src/long.js")

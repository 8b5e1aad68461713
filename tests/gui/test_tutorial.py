"""What docs/tutorial.md says to do in the window."""

from gui.pilot import open_start_dialog, start
from support.tutorial import make_repository


def test_the_tutorial_ends_in_a_reviewed_commit(folder, open_window):
    make_repository(folder)
    window = open_window()
    window.press("Set Up")
    window.tap("Add a Feature…")
    window.front_dialog("New Feature")
    window.type("withoutQuery\n")
    window.wait_until_no_dialog()
    window.card("withoutQuery, pending")

    dialog = open_start_dialog(window)
    window.tap("Review Changes", "checkbox", dialog)
    start(window, dialog)
    window.until(lambda: folder.feature("withoutquery")["decision"] == "diff", "the question")
    assert "withoutQuery" not in folder.read("src/index.js")
    window.key("alt+4")
    window.tap("Approve")

    window.until(lambda: "feat: withoutQuery" in folder.git("log", "-1"), "the commit")
    window.key("alt+1")
    window.card("withoutQuery, green")

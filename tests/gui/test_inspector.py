"""Editing a feature and its files in the inspector."""

import re

import pytest

from gui.graphs import WORKFLOWS, feature, write_folder

SPEC = f"{WORKFLOWS}/root/login/login.feature"
TEST = f"{WORKFLOWS}/root/login/login.test.js"
ACTION = f"{WORKFLOWS}/root/login/login.action.js"


@pytest.fixture
def window(project, open_window):
    write_folder(project, "", feature("login", "Login", 0), feature("home", "Home", 0, 200))
    project.write(SPEC, "Feature: Login\r\n")
    window = open_window()
    window.click(window.card("Login, pending"), times=2)
    return window


def stored(project, id="login"):
    nodes = project.read_json(f"{WORKFLOWS}/root.workflow.json")["nodes"]
    return next(each for each in nodes if each["id"] == id)


def append(window, name, text):
    window.tap(name, "text box")
    window.key("ctrl+End")
    window.type(text)
    window.wait_for_text(name, text)


def test_fields_and_links(project, window):
    window.wait_for_entry("Title", "Login")
    window.fill("Title", "Sign <in> & out\n")
    window.card("Sign <in> & out, pending")

    # Typing outlasts an outside change, and goes to the feature that it was typed for.
    window.fill("Description", "With a password")
    window.wait_for_text("Description", "With a password")
    write_folder(project, "", feature("login", "Enter", 0, description="Theirs"),
                 feature("home", "Home", 0, 200))
    window.find("Enter", "label", window.find("Inspector", "group"))
    window.select("Home, pending")
    window.until(lambda: stored(project)["description"] == "With a password", "the description")
    window.wait_for_entry("Title", "Home")

    # A step waits for what is typed.
    window.fill("Description", "Shows the news")
    window.key("ctrl+1")
    window.find(re.compile("prompt copied"))
    assert "Shows the news" in window.screen.clipboard()

    window.tap("Test Layers", "combo box")
    window.find("API", "label")
    window.key("Down", "Down", "Return")
    window.until(lambda: stored(project, "home").get("testLayers") == ["api"], "the layers")

    window.tap("Add Prerequisite")
    picker = window.front_dialog("Enter")
    window.type("ent")
    window.find("Enter", within=picker)
    window.key("Return")
    window.wait_until_no_dialog()
    window.until(lambda: project.feature("home")["dependsOn"] == ["login"], "the link")
    window.tap("Remove “Enter”")
    window.until(lambda: project.feature("home")["dependsOn"] == [], "the link to go")

    # With nothing selected, it lists what to turn to next.
    window.select("Enter, pending")
    window.key("Escape")
    window.tap("Home", "list item", window.find("Ready to Build", "list"))
    window.wait_for_selection("Home, pending")
    window.wait_for_entry("Title", "Home")

    window.key("ctrl+f")
    window.front_dialog("Find")
    window.key("Escape")
    window.wait_until_no_dialog()

    # A title that cannot be saved keeps the window open.
    window.fill("Title", "Long" * 51)
    window.key("ctrl+w")
    window.press("Close", window.dialog(re.compile("200 characters")))
    window.wait_until_no_dialog()

    window.fill("Title", "Start")
    window.key("ctrl+w")
    window.wait_for_exit()
    assert stored(project, "home")["title"] == "Start"


def test_files_follow_the_disk_and_typing_is_never_lost(project, window, open_window):
    window.tap("Spec", "tab")
    window.wait_for_text("Spec file", "Feature: Login")
    project.write(SPEC, "Feature: Théirs\r\n")
    window.wait_for_text("Spec file", "Feature: Théirs")

    append(window, "Spec file", "# mine\n")
    window.select("Home, pending")
    window.find("Not saved: login.feature")
    window.select("Login, pending")
    window.wait_for_text("Spec file", "# mine")
    project.write(SPEC, "Feature: Again\r\n")
    window.tap("Save Mine")
    window.until(lambda: project.read(SPEC) == "Feature: Théirs\r\n# mine\r\n", "my version")

    append(window, "Spec file", "# more")
    project.write(SPEC, "Feature: Last\n")
    window.button("Save Mine")
    window.key("ctrl+1")
    window.confirm("Save Changes?", "Cancel")
    window.wait_until_no_dialog()
    assert not window.look(re.compile("prompt copied"))
    window.tap("Discard Mine")
    window.until(lambda: window.find("Spec file").text == "Feature: Last\n", "their version")

    append(window, "Spec file", "# for the prompt\n")
    project.write(SPEC, "Feature: Once more\n")
    window.key("ctrl+1")
    window.confirm("Save Changes?", re.compile("^Save$"))
    window.find(re.compile("prompt copied"))
    window.wait_until_no_dialog()
    assert "# for the prompt" in project.read(SPEC)

    # Typing goes to the trash with its file, and comes back with it.
    append(window, "Spec file", "# deleted")
    window.select("Home, pending")
    window.select("Login, pending")
    window.key("Delete")
    window.wait_for_cards("Home, pending")
    window.key("ctrl+z")
    window.select("Login, pending")
    assert project.read(SPEC).endswith("# deleted")

    window.tap("Tests", "tab")
    append(window, "Test file", "// test")
    window.key("ctrl+s")
    window.until((project.root / TEST).exists, "the test")
    assert project.read(TEST) == "// test"

    window.tap("Action")
    append(window, "Action file", "// action")
    window.key("ctrl+w")
    window.tap("Cancel", within=window.front_dialog("Save Changes?"))
    window.wait_until_no_dialog()

    # A signal leaves no time to ask.
    window.quit()
    assert not (project.root / ACTION).exists()
    project.write(ACTION, "// written meanwhile")
    window = open_window()
    window.select("Login, pending")
    window.tap("Tests", "tab")
    window.tap("Action")
    window.wait_for_text("Action file", "// action")
    window.button("Save Mine")
    window.key("ctrl+w")
    window.tap(re.compile("^Save$"), within=window.front_dialog("Save Changes?"))
    window.wait_for_exit()
    assert project.read(ACTION) == "// action"


def test_linking_a_document(project, open_window):
    write_folder(project, "", feature("home", "Home"))
    project.write("notes.md", "Notes")
    window = open_window(inspector=True, checks_leaks=False, opens_chooser=True)
    window.select("Home, pending")

    window.tap("Link a Document")
    window.choose_first_file()
    window.wait_until_no_dialog()
    window.until(lambda: stored(project, "home").get("contextFiles") == ["notes.md"], "the file")
    window.tap("Remove “notes.md”")
    window.until(lambda: not stored(project, "home").get("contextFiles"), "the file to go")

import re
from pathlib import Path

from gui.graphs import WORKFLOWS, feature, subfolder, write_folder


def test_follows_other_processes(project, open_window):
    window = open_window()
    window.find("No Features Yet")
    assert not window.button("Auto-Pilot").has("sensitive")

    project.tdad("add", "Login", "--folder", "auth")
    window.open_folder(window.find(re.compile(r"(?i)^auth, pending$")).name)
    window.select("Login, pending")
    assert not window.button("2. Tests").has("sensitive")

    spec = Path(project.feature("auth/login")["dir"], "login.feature")
    project.write(spec, "Feature: Login\n  Scenario: Right password\n    Given a user\n")
    window.until(lambda: "1 scenario" in window.card("Login, pending").description, "the spec")
    assert window.card("Login, pending").has("selected")
    assert window.button("2. Tests").has("sensitive")

    project.tdad("remove", "auth/")
    window.wait_for_cards()


def test_a_broken_file_is_named_and_the_rest_shows(folder, open_window):
    broken = f"{WORKFLOWS}/auth/auth.workflow.json"
    write_folder(folder, "", subfolder("auth", "Auth"), feature("home", "Home"))
    folder.write(broken, '{"nodes": [')
    window = open_window()

    window.find(re.compile(f"^{broken}: ."))
    window.wait_for_cards("Auth, pending", "Home, pending")
    window.open_folder("Auth, pending")
    window.find("This Folder Cannot Be Read")
    assert folder.read(broken) == '{"nodes": ['

    write_folder(folder, "auth", feature("a", "A", dependencies=["b"]),
                 feature("b", "B", dependencies=["a"]))
    window.wait_for_cards("A, pending", "B, pending")
    window.find(re.compile("→"))

    write_folder(folder, "auth", feature("a", "A"))
    window.wait_until_gone(re.compile(broken))


def test_help_and_what_a_window_remembers(project, open_window):
    write_folder(project, "", feature("home", "Home"))
    window = open_window()
    window.card("Home, pending")

    window.key("ctrl+question")
    window.front_dialog("Keyboard Shortcuts")
    window.key("Escape")
    window.wait_until_no_dialog()
    window.tap("Main Menu")
    window.pick("About TDAD")
    window.front_dialog("TDAD")
    window.key("Escape")
    window.wait_until_no_dialog()

    window.resize(1024, 700)
    window.key("F9")
    inspector = window.find("Inspector", "group")
    box = window.until(lambda: inspector.box.width == 380 and inspector.box, "the inspector")
    window.drag((box.x - 1, 300), (box.x - 61, 300))
    box = window.until(lambda: inspector.box.width > 430 and inspector.box, "a wider inspector")
    window.key("ctrl+q")
    window.wait_for_exit()

    window = open_window()
    window.until(lambda: window.find("Inspector", "group").box == box, "the same layout")


def test_a_second_project_gets_its_own_window(project, open_window):
    write_folder(project, "", feature("home", "Home"))
    # The chooser starts in the folder above, and chooses that while nothing is selected.
    (project.root.parent / ".tdad").mkdir()
    window = open_window(checks_leaks=False, opens_chooser=True)
    window.card("Home, pending")

    window.key("ctrl+o")
    window.choose_first_file()
    window.front_dialog("No Features Yet")
    window.key("ctrl+w")
    window.wait_until_no_dialog()
    window.card("Home, pending")

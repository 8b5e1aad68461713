import re
from pathlib import Path

from gui.graphs import WORKFLOWS, feature, subfolder, write_folder


def test_without_a_folder(open_window):
    window = open_window(with_folder=False)
    window.find("Welcome to TDAD")
    window.button("Open Folder…")


def test_a_folder_that_is_no_project(folder, open_window):
    window = open_window()
    window.find("No Project Here")
    window.find("tdad init")
    assert list(folder.root.iterdir()) == []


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

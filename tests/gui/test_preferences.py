import fcntl
import re
from pathlib import Path

from gui.graphs import feature, write_folder
from gui.pilot import choose_option, set_number

CONFIG = ".tdad/config.json"
TEMPLATE = ".tdad/prompts/generate-bdd.md"


def open_preferences(window):
    window.card("Login, pending")
    window.key("ctrl+comma")
    return window.front_dialog("Preferences")


def scroll_to(window, dialog, name, role):
    def is_in_view():
        top = window.place_of(window.find(name, role, dialog)).y
        if 80 < top < 480:
            return True
        window.xdotool("getactivewindow", "mousemove", "--window", "%1", 30, 300)
        window.click_here(button=4 if top <= 80 else 5)
    window.until(is_in_view, f"“{name}” to be in view")


def test_a_setting_waits_for_another_edit_and_keeps_the_layout(project, open_window):
    write_folder(project, "", feature("login", "Login"))
    window = open_window()
    dialog = open_preferences(window)
    window.tap("Auto-Pilot", "tab", dialog)
    scroll_to(window, dialog, "Time Limit for Mutants", "spin button")
    project.write(".tdad/state/edit.lock", "")
    lock = project.root / ".tdad/state/edit.lock"
    with lock.open("w") as held:
        fcntl.lockf(held, fcntl.LOCK_EX)
        set_number(window, "Time Limit for Mutants", "45\n", dialog)
        waiter = re.compile(f"-> .*:{lock.stat().st_ino} ")
        window.until(lambda: waiter.search(Path("/proc/locks").read_text()), "a wait for the lock")
        project.write(CONFIG, '\ufeff{\r\n\t"version": 1 // theirs\r\n}\r\n')
    saved = '{\r\n\t"version": 1, // theirs\r\n\t"mutation": {\r\n\t\t"seconds": 45\r\n\t}\r\n}\r\n'
    window.until(lambda: project.read(CONFIG) == saved, "both edits")

    scroll_to(window, dialog, "Service That Hosts the Remote", "combo box")
    choose_option(window, "Service That Hosts the Remote", "GitLab", dialog)
    window.until(lambda: '"forge": "gitlab"' in project.read(CONFIG), "the forge")
    choose_option(window, "Service That Hosts the Remote", "Detect From Its Address", dialog)
    window.until(lambda: "forge" not in project.read(CONFIG), "the forge to go")


def test_settings_and_checks(project, open_window):
    project.challenges = True
    write_folder(project, "", feature("login", "Login"))
    project.write(CONFIG, {"version": 1, "ours": [1], "agent": {"model": "old", "theirs": True}})
    window = open_window()
    dialog = open_preferences(window)

    def wait_for_section(name, value):
        window.until(lambda: project.read_json(CONFIG).get(name) == value, f"{name} to be {value}")

    window.wait_for_entry("Model", "old", dialog)
    window.fill("Model", "new\n", dialog)
    wait_for_section("agent", {"model": "new", "theirs": True})
    project.configure(agent={"model": "outside"})
    window.wait_for_entry("Model", "outside", dialog)

    scroll_to(window, dialog, "More Local Ports for Tests", "text box")
    window.fill("More Local Ports for Tests", "4000 5000\n", dialog)
    wait_for_section("sandbox", {"ports": [4000, 5000]})

    def choose_bypass(answer):
        scroll_to(window, dialog, "Agents May Run", "combo box")
        window.tap("Agents May Run", "combo box", dialog)
        window.find("Anything, Without Asking", "label", dialog)
        window.key("Down", "Down", "Return")
        window.tap(answer, within=window.front_dialog("Let Agents Run Anything?"))
        window.wait_for_dialogs(1)

    choose_bypass("Cancel")
    assert project.read_json(CONFIG)["agent"] == {"model": "outside"}
    choose_bypass("Allow Anything")
    wait_for_section("agent", {"model": "outside", "permissions": "bypass"})
    window.find(re.compile("^Agents can run any command"), "label", dialog)

    window.tap("Tests", "tab", dialog)
    window.tap("Record Executed Lines", "label", dialog)
    wait_for_section("test", {"coverage": False})
    window.tap("Add Server", within=dialog)
    window.type("ui\thttp://\n")
    window.tap("Save Server", within=dialog)
    window.tap("Close", within=window.front_dialog("The Server Was Not Saved"))
    window.front_dialog("Preferences")
    window.fill(re.compile("^Command, or"), "node server.js", dialog)
    window.tap("Save Server", within=dialog)
    wait_for_section("servers", {"ui": {"command": "node server.js"}})
    window.tap("Remove “ui”", within=dialog)
    wait_for_section("servers", {})

    window.tap("Auto-Pilot", "tab", dialog)
    window.tap("Review Specs", "label", dialog)
    window.tap("Jobs", "spin button", dialog)  # its middle is the button that takes one off
    wait_for_section("autopilot", {"review": ["spec"], "jobs": 1})
    window.fill(re.compile("^Budget"), "2.5x\n", dialog)
    window.find(re.compile("takes a number above 0"), within=dialog)
    window.key("BackSpace", "Return")
    wait_for_section("autopilot", {"review": ["spec"], "jobs": 1, "budgetUsd": 2.5})
    project.configure(autopilot={"budgetUsd": 0.1})
    window.wait_for_entry(re.compile("^Budget"), "0.1", dialog)
    window.xdotool("click", "--repeat", 30, "--delay", 1, 5)
    window.fill(re.compile("^Variables"), "DB\n", dialog)
    window.find("“DB” must be like NAME=value", within=dialog)
    window.type("='a b'\n")
    wait_for_section("worktree", {"env": {"DB": "a b"}})

    window.tap("Doctor", "tab", dialog)
    window.tap("Run Doctor", within=dialog)
    window.tap("Trust and Run", within=window.front_dialog("Trust This Project?"))
    window.find(re.compile("needs fixing"), within=dialog)
    window.front_dialog("Preferences")

    window.tap("Prompts", "tab", dialog)
    window.tap("BDD", "list item", dialog)
    editor = window.front_dialog("Preview")
    window.wait_for_text("Preview", "Login", editor)
    window.fill("Template", "Do {{featureTitle}}", editor)
    window.wait_for_text("Preview", "Do Login", editor)
    assert not (project.root / TEMPLATE).exists()
    window.key("ctrl+s")
    window.until((project.root / TEMPLATE).exists, "the template")
    assert project.tdad("prompt", "bdd", "login").stdout.startswith("Do Login")
    window.type("{{#if x}}")
    window.find(re.compile(f"^{TEMPLATE}"), "label", editor)
    window.tap("Reset", within=editor)
    window.confirm("Reset the Template?", "Reset")
    window.wait_for_text("Template", "{{commonRules}}", editor)
    assert not (project.root / TEMPLATE).exists()
    assert project.read_json(CONFIG)["ours"] == [1]


def test_the_projects_checks_are_shown_before_they_run(project, open_window):
    write_folder(project, "", feature("login", "Login"))
    project.write("package.json", {"scripts": {"test": "node --test", "lint": "node lint.js <b>"}})
    window = open_window()
    dialog = open_preferences(window)
    window.tap("Auto-Pilot", "tab", dialog)
    window.find(re.compile("npm run lint"), within=dialog)

    window.tap("Doctor", "tab", dialog)
    window.tap("Run Doctor", within=dialog)
    trust = window.front_dialog("Trust This Project?")
    window.find(re.compile("npm run lint"), within=trust)
    window.tap("Cancel", within=trust)

    project.configure(checks={})
    window.tap("Auto-Pilot", "tab", window.front_dialog("Preferences"))
    window.find("No Checks", within=dialog)

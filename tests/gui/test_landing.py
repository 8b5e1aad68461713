"""Commit messages and pull requests in the window."""

import re

from gui.pilot import choose_option, open_start_dialog
from support.forge import GitHub
from support.scripts import Scripts
from support.site import commit_all, subjects


def select_tea(window):
    window.open_folder(window.find(re.compile("^App, ")).name)
    window.select(window.find(re.compile("^tea, ")).name)


def test_a_change_lands_with_the_edited_message(folder, open_window):
    Scripts(folder, {"tea": []}, review=["diff"])
    folder.tdad("autopilot", exits=1)
    window = open_window(inspector=True)
    select_tea(window)
    window.tap("Edit Commit Message…")
    dialog = window.front_dialog("Commit Message")
    window.wait_for_text("Message", "feat(app): tea\n\nTested:\n- It works", within=dialog)
    window.key("ctrl+a")
    window.type("SHOP-4 Sell tea")
    window.tap("Save", within=dialog)
    window.wait_until_no_dialog()
    window.tap("Approve")
    window.find("You Have Answered")
    folder.tdad("autopilot")
    assert subjects(folder)[-1] == "SHOP-4 Sell tea"


def test_a_pull_request_is_trusted_opened_followed_and_pulled(folder, open_window, request):
    Scripts(folder, {"tea": []})
    folder.configure(landing={"to": "pull-request"})
    commit_all(folder)
    forge = GitHub(folder)
    request.addfinalizer(forge.close)
    window = open_window(inspector=True)
    select_tea(window)
    window.tap("Start", within=open_start_dialog(window))
    trust = window.front_dialog("Trust and Run")
    window.find(re.compile("pushes branches, and opens pull requests"), within=trust)
    window.tap("Trust and Run", within=trust)
    window.find("Waits to be merged into main")

    forge.merge(1)
    window.find("1 of 1 feature green", "label")
    window.tap("Update Branch")
    window.wait_until_gone("Update Branch")
    window.card("tea, green")
    assert subjects(folder)[-1] == "feat(app): tea (#1)"


def test_pull_requests_are_chosen_in_the_preferences(project, open_window):
    project.tdad("add", "Tea")
    window = open_window()
    window.card("Tea, pending")
    window.key("ctrl+comma")
    dialog = window.front_dialog("Preferences")
    window.tap("Auto-Pilot", "tab", dialog)

    def is_in_view():
        if window.find("Commit Subject", "text box", dialog).box.y < 480:
            return True
        window.xdotool("getactivewindow", "mousemove", "--window", "%1", 30, 300)
        window.click_here(button=5)
    window.until(is_in_view, "the settings for landing")
    window.fill("Commit Subject", "{ticket} {title}\n", dialog)
    choose_option(window, "Finished Features", "Open Pull Requests", dialog)
    window.until(lambda: project.read_json(".tdad/config.json").get("landing") == {
        "subject": "{ticket} {title}", "to": "pull-request"}, "the settings")

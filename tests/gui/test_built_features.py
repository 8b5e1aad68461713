"""Changing, reverting, committing, previewing and removing a feature in the window."""

import json
import re
import urllib.request
from pathlib import Path

from gui.pilot import Sums
from support.landed import build
from support.site import SERVER, commit_all, files_of, processes_in, put, subjects
from support.waiting import wait_for


def choose(window, item):
    window.tap("More Actions", None)
    window.point_away()
    window.pick(item)


def built(project, *names):
    sums = Sums(project, *names)
    build(project)
    return sums


def test_a_change_is_requested_in_words_or_through_the_description(folder, open_window):
    built(folder, "tea")
    window = open_window(inspector=True)
    window.select("tea, green")
    choose(window, "Request a Change…")
    window.front_dialog("Change “tea”")
    window.type("Round <b>up</b>")
    window.tap("Request")
    window.find("A Change Is Requested")
    window.find("Round <b>up</b>", "label")
    assert folder.feature("tea")["change"] == "Round <b>up</b>"

    window.tap("Withdraw")
    window.wait_until_gone("A Change Is Requested")
    window.fill("Description", "It rounds down.")
    window.key("Tab")
    window.tap("Change the Feature")
    window.find("A Change Is Requested")
    assert "It is now: It rounds down." in folder.feature("tea")["change"]


def test_a_revert_warns_of_dependants_and_a_removal_offers_one(folder, open_window):
    built(folder, "tea", "cup")
    folder.tdad("link", "tea", "cup")
    folder.tdad("run")
    window = open_window(inspector=True)
    window.select("tea, green")
    choose(window, "Revert…")
    window.find(re.compile("cup depends on tea"), "label", window.front_dialog("Revert “tea”?"))
    window.tap("Revert")
    window.trust()
    window.find(re.compile("^Reverted tea in commit"), "label")
    window.card("tea, pending")

    window.select("cup, green")
    window.key("Delete")
    window.find(re.compile("Its code stays"), "label", window.front_dialog("Deleted “cup”"))
    window.tap("Revert Its Code")
    window.find(re.compile("^Reverted cup in commit"), "label")
    assert subjects(folder)[-1] == "revert: cup"


def test_a_feature_built_by_hand_is_committed_with_the_chosen_files(folder, open_window):
    sums = Sums(folder, "tea")
    folder.write(".tdad/workflows/root/tea/tea.test.js", sums.library.tests("tea"))
    folder.write("src/tea.js", sums.library.app())
    folder.write("src/other.js", "// unrelated\n")
    folder.tdad("run")
    window = open_window(inspector=True)
    window.select("tea, green")
    choose(window, "Commit…")
    window.press("Trust and Run", window.dialog("Trust and Run"))
    dialog = window.front_dialog("Commit “tea”")
    commit = re.compile("Co_?mmit$")
    window.tap("src/tea.js", "checkbox")
    window.tap(commit, within=dialog)
    window.find(re.compile("leaves out: src/tea.js"), "label")
    window.tap("src/tea.js", "checkbox")
    window.tap("src/other.js", "checkbox")
    window.tap(commit, within=dialog)
    window.wait_until_no_dialog()
    assert subjects(folder)[-1] == "feat: tea"
    assert "src/tea.js" in files_of(folder) and "src/other.js" not in files_of(folder)
    assert folder.git("log", "-1").count("Tdad-Feature") == 1


def test_a_preview_opens_the_browser_and_ends_with_its_dialog(folder, open_window):
    home = Path(folder.env["HOME"])
    folder.write(home / "browser", f'#!/bin/sh\nprintf %s "$1" > {home}/opened\n')
    (home / "browser").chmod(0o755)
    folder.write(home / ".local/share/applications/browser.desktop",
                 f"[Desktop Entry]\nType=Application\nName=Browser\nExec={home}/browser %u\n")
    folder.write(home / ".config/mimeapps.list",
                 "[Default Applications]\nx-scheme-handler/http=browser.desktop\n")
    Sums(folder, "tea")
    folder.write("server.cjs", SERVER)
    folder.write("public/tea.txt", "hot")
    folder.configure(servers={"ui": {"command": "node server.cjs"}})
    window = open_window(inspector=True)
    window.select("tea, pending")
    choose(window, "Preview")
    window.press("Trust and Run", window.dialog("Trust and Run"))
    dialog = window.dialog("The App Is Running")
    address = wait_for(lambda: (home / "opened").exists() and (home / "opened").read_text(),
                       "the browser")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert opener.open(address.rstrip("/") + "/tea.txt").read() == b"hot"
    window.press("Stop", dialog)
    wait_for(lambda: not any("server.cjs" in each for each in processes_in(folder.root)), "its end")


def test_a_bug_is_added_and_a_new_plan_accepted(folder, open_window):
    sums = Sums(folder, "tea")
    folder.write("app_spec.md", "Tea and cake.\n")
    commit_all(folder)
    sums.agent.on("-blueprint", put(".tdad/plan-proposal.json", json.dumps({
        "add": [{"title": "Cake", "description": "A <b>slice</b> with each pot."}],
        "change": [{"feature": "tea", "why": "It is iced.", "description": "Iced tea."}],
        "remove": []})))
    window = open_window()
    window.tap("Main Menu", None)
    window.pick("Plan")
    window.pick("Update the Plan From app_spec.md…")
    window.press("Trust and Run", window.dialog("Trust and Run"))
    window.find("A <b>slice</b> with each pot.", "label", window.front_dialog("Update the Plan"))
    window.tap(re.compile("It is iced"), "label")
    window.tap("Accept")
    window.wait_until_no_dialog()
    window.select("Cake, pending")

    window.key("ctrl+n")
    window.front_dialog("New Feature")
    window.type("Spills")
    window.tap(re.compile("bug to fix"), "checkbox")
    window.tap("Add")
    window.card("Spills, pending")
    assert folder.feature("spills")["kind"] == "fix"

"""Review: each kind of question, and that an answer is given on what the page shows."""

import os
import re
import urllib.request
from pathlib import Path

import pytest

import gui.window
from gui.inbox import Inbox
from gui.test_results import set_up_editor
from support.scripts import Scripts, build, check_of, file_of, spec_of, write
from support.site import SERVER, answer, commit_all
from support.waiting import wait_for

pytestmark = pytest.mark.slow


@pytest.fixture
def open_item(open_window):
    def open_item(title):
        window = open_window(stays_in_review=True)
        window.find("Canvas", "button")
        window.key("alt+4")
        inbox = Inbox(window)
        inbox.wait_until_shown(title)
        return window, inbox
    return open_item


@pytest.mark.parametrize("restores", [False, True])
def test_an_edit_of_an_earlier_spec_is_offered_again(folder, open_item, restores):
    scripts = Scripts(folder, {"tea": []}, review=["spec"])
    folder.tdad("change", "tea", "Serve it hot.")
    commit_all(folder)
    folder.tdad("autopilot", exits=1)
    window, inbox = open_item("tea")
    window.wait_for_text("Spec", "it holds")
    inbox.read("Your description: Serve it hot.")
    window.key("Return", "ctrl+End")
    window.type("And it is old")
    window.key("Escape")

    rewritten = spec_of("tea").replace("it holds", "it is new")
    scripts.on("tea-bdd", write(file_of("tea", ".feature"), rewritten))
    window.key("alt+1")
    folder.tdad("reject", "tea", "--note", "Again")
    folder.tdad("autopilot", exits=1)
    window.key("alt+4")
    window.until(lambda: window.key("ctrl+r") or not window.look("Discard My Edits"),
                 "the new spec")
    window.wait_for_text("Spec", "it is new")
    # Typing a note saves the draft, which must keep the earlier edit. The toast of the run that
    # has just ended must not cover the note.
    window.fill("Note for the agent", "Fine", inbox.view)
    window.wait_for_entry("Note for the agent", "Fine", inbox.view)
    window.quit()
    window, inbox = open_item("tea")
    window.wait_for_entry("Note for the agent", "Fine", inbox.view)
    window.find("Restore My Version", "button")
    if restores:
        window.tap("Restore My Version")
        window.wait_for_text("Spec", "And it is old")
    window.tap("Approve")
    inbox.read("The spec is approved")
    folder.tdad("autopilot")
    assert folder.read(file_of("tea", ".feature")) == (
        spec_of("tea") + "And it is old" if restores else rewritten)


def test_no_approval_passes_over_a_spec_edited_in_review(folder, open_window):
    Scripts(folder, {"tea": []}, review=["spec"])
    folder.tdad("autopilot", exits=1)
    window = open_window(inspector=True, stays_in_review=True)
    window.wait_for_text("Spec", "it holds")
    window.key("Return", "ctrl+End")
    window.type("And it is mine")
    window.key("Escape", "alt+1")
    window.tap(re.compile("^tea$"), "list item", window.find("Needs You", "list"))
    window.tap("Approve", within=window.find("Inspector", "group"))
    window.find(re.compile("You have edited this spec in Review"))
    assert "edited this spec in Review" in folder.tdad("approve", "tea", exits=2).stderr
    assert folder.feature("app/tea")["decision"] == "spec"


def test_only_copies_that_are_old_and_untouched_are_removed(folder, open_item):
    names = ["cup", "jug", "pot", "tea"]
    Scripts(folder, {name: [] for name in names}, review=["diff"])
    folder.tdad("autopilot", exits=1)
    edits = set_up_editor(Path(folder.env["HOME"]))
    window, inbox = open_item("cup")

    def open_copy(name):
        edits.write_text("")
        inbox.go_to(name)
        window.key("shift+o")
        return Path(wait_for(edits.read_text, "the editor").split()[-1]).parents[1]

    forgotten, with_data, reopened = map(open_copy, names[:3])
    folder.write(with_data / "data/notes.txt", "git ignores this folder")
    for copy in forgotten, with_data, reopened:
        os.utime(copy, (0, 0))
    open_copy("pot")
    open_copy("tea")
    assert (with_data / "data/notes.txt").exists() and reopened.exists()
    assert not forgotten.exists()


def test_a_double_click_answers_one_item(folder, open_item, monkeypatch):
    monkeypatch.setattr(gui.window, "SETTINGS",
                        re.sub(r"click-time=\d+", "click-time=600000", gui.window.SETTINGS))
    Scripts(folder, {"pot": [], "tea": []}, review=["diff"])
    folder.tdad("autopilot", exits=1)
    window, inbox = open_item("pot")
    window.tap("Approve")
    inbox.wait_until_shown("tea")
    window.until(lambda: window.find("Approve", "button").has("sensitive"), "the next question")
    window.xdotool("mousemove_relative", 1, 0)
    window.click_here()
    window.catch_up()
    inbox.answer("r", "goes back to Fix", note="Not yet")


def test_tests_do_not_count_as_passed_on_code_that_came_later(folder, open_item):
    scripts = Scripts(folder, {"tea": []}, review=["diff"])
    folder.tdad("autopilot", exits=1)
    folder.tdad("reject", "tea", "--note", "Make it shorter")
    scripts.on("tea-fix", write("src/tea.sh", "# broken\n") + answer("STUCK: no idea"))
    folder.tdad("autopilot", exits=1)
    window, inbox = open_item("tea")
    inbox.read("The Agent Is Stuck", "# broken", "Seen red")
    assert not window.look("1 test passed")
    assert "tests pass" not in str(folder.feature("app/tea"))


def test_protected_files_are_shown_and_restored(folder, open_item):
    folder.write("tests/helper.sh", "# mine\n")
    scripts = Scripts(folder, {"tea": []})
    scripts.on("tea-fix-1", 'mkdir "$AGENT/once" && echo "# meddled" >> tests/helper.sh\n'
               + build("tea"))
    folder.tdad("autopilot", "--in-place", exits=1)
    window, inbox = open_item("tea")
    inbox.read("Keep the Changes to Protected Files?", "Restore Files", "# meddled")
    inbox.answer("r", "")
    folder.tdad("autopilot", "--in-place")
    assert folder.read("tests/helper.sh") == "# mine\n"


def test_a_conflict_with_another_spec_is_answered(folder, open_item):
    scripts = Scripts(folder, {"pot": [], "tea": ["pot"]})
    folder.tdad("autopilot")
    scripts.on("pot-bdd", write(file_of("pot", ".feature"), spec_of("pot") + "    And it is blue\n")
               + answer("DISPUTE: app/tea expects a red one"))
    folder.tdad("change", "pot", "Make it blue")
    folder.tdad("autopilot", exits=1)
    window, inbox = open_item("pot")
    inbox.read("Change the Other Features Too?", "expects a red one", "And it is blue")
    assert not window.look("1 test passed")
    inbox.answer("a", "")
    inbox.wait_for("Waiting for Auto-Pilot", "pot")


def test_flaky_tests_are_sent_to_be_made_reliable(folder, open_item):
    scripts = Scripts(folder, {"tea": []})
    scripts.writes_test("tea", check_of("tea").strip() + ' && ! mkdir "$AGENT/once"\n')
    folder.tdad("autopilot", exits=1)
    window, inbox = open_item("tea")
    inbox.read("Its Tests Are Flaky", "Make Reliable")
    assert not window.look("1 test passed")
    inbox.answer("t", "")
    inbox.wait_for("Waiting for Auto-Pilot", "tea")


def test_preview_serves_the_change_that_waits_until_the_window_closes(folder, open_item):
    home = Path(folder.env["HOME"])
    folder.write(home / "browser", f'#!/bin/sh\nprintf %s "$1" > {home}/opened\n')
    (home / "browser").chmod(0o755)
    folder.write(home / ".local/share/applications/browser.desktop",
                 f"[Desktop Entry]\nType=Application\nName=Browser\nExec={home}/browser %u\n")
    folder.write(home / ".config/mimeapps.list",
                 "[Default Applications]\nx-scheme-handler/http=browser.desktop\n")
    folder.write("server.cjs", SERVER)
    scripts = Scripts(folder, {"tea": []}, review=["diff"])
    scripts.on("tea-fix", build("tea") + write("public/tea.txt", "hot"))
    folder.configure(servers={"ui": {"command": "node server.cjs"}})
    commit_all(folder)
    folder.tdad("autopilot", exits=1)
    window, inbox = open_item("tea")
    window.tap("Preview", within=inbox.view)
    window.press("Trust and Run", window.dialog("Trust and Run"))
    window.dialog("The App Is Running")
    address = wait_for(lambda: (home / "opened").exists() and (home / "opened").read_text(),
                       "the browser")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert opener.open(address.rstrip("/") + "/tea.txt").read() == b"hot"


def test_a_reverted_landing_stays_reverted_when_the_feature_is_built_again(folder, open_item):
    Scripts(folder, {"tea": []})
    folder.tdad("autopilot")
    folder.tdad("revert", "tea")
    folder.tdad("autopilot")
    window, inbox = open_item("tea")
    window.tap("Show 1 Seen")
    window.find("tea, Seen, Reverted", "list item")
    assert [row[1] for row in inbox.rows()] == ["Landed", "Seen"]

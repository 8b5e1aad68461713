import re
from pathlib import Path

import pytest

from gui.agents import GatedReplay
from gui.graphs import feature, write_folder

TERMINAL = "Agent terminal: List teas"


@pytest.fixture
def agent(example):
    return GatedReplay(example)


@pytest.fixture
def held_window(agent, open_window):
    """Auto-Pilot has written the first feature's spec and tests, and its fix waits for a key."""
    window = open_window()
    window.open_folder("Catalog, pending")
    window.select("List teas, pending")
    window.start_autopilot("List teas")
    window.until(agent.is_waiting, "the fix to begin")
    return window


def test_a_card_goes_from_pending_through_red_to_green(example, agent, held_window):
    window = held_window
    window.until(lambda: "fix 1" in window.card("List teas, red").description, "the activity")
    assert not window.button("3. Run").has("sensitive")

    terminal = window.find(TERMINAL)
    width = terminal.box.width
    window.resize(width + 150, 800)
    window.until(lambda: terminal.box.width > width, "the terminal to grow")
    window.click(terminal)
    window.type("onward\n")

    window.card("List teas, green")
    window.find("Auto-Pilot Finished")
    window.find("1 of 8 green")
    [[line, _, columns]] = agent.typed()
    assert line == "onward"
    assert int(columns) > 140
    assert example.git("status", "--porcelain") == ""


def test_stop(agent, held_window):
    window = held_window
    window.press("Stop Auto-Pilot")
    window.find("Auto-Pilot Stopped")
    assert not agent.is_waiting()
    window.until(lambda: window.button("Auto-Pilot").has("sensitive"), "a new start to be offered")
    window.card("List teas, red")


def test_closing_asks_and_stops_everything(agent, held_window):
    window = held_window
    window.key("ctrl+w")
    window.press("Keep Running", window.dialog("Stop Auto-Pilot?"))
    window.wait_until_no_dialog()
    assert agent.is_waiting()

    window.key("ctrl+w")
    window.press("Stop and Close", window.dialog("Stop Auto-Pilot?"))
    window.wait_for_exit()
    assert not agent.is_waiting()


def test_shows_autopilot_in_another_process(example, open_window):
    notice = re.compile("running in another process")
    example.configure(agent={"command": "sleep 600"})
    window = open_window()
    window.card("Catalog, pending")

    other = example.start("autopilot")
    window.find(notice)
    assert not window.button("Auto-Pilot").has("sensitive")

    other.kill()
    window.wait_until_gone(notice)


def test_the_replay_is_called_one(example, open_window):
    window = open_window()
    window.press("Auto-Pilot")
    dialog = window.dialog("Start Auto-Pilot")
    row = window.find(re.compile("(?i)replay"), "list item", dialog)
    assert any(each.has("checked") for each in row.walk())


def test_no_installed_agent_is_chosen_for_the_user(project, open_window, tmp_path):
    stand_in = Path(tmp_path, "bin/claude")
    stand_in.parent.mkdir()
    stand_in.write_text("#!/bin/sh\nexit 1\n")
    stand_in.chmod(0o755)
    project.env["PATH"] += f":{stand_in.parent}"
    write_folder(project, "", feature("home", "Home"))
    window = open_window()

    window.press("Auto-Pilot")
    dialog = window.dialog("Start Auto-Pilot")
    start = window.find("Start", "button", dialog)
    assert not start.has("sensitive")
    window.choose("Claude Code", dialog)
    window.until(lambda: start.has("sensitive"), "Start to be enabled")

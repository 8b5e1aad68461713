"""The challenge in the window: choosing it, and what Insights says of it."""

import pytest

from gui.pilot import open_start_dialog, start
from support.challenger import Challenger


@pytest.mark.slow
def test_a_challenge_is_chosen_shown_and_switched_off(folder, open_window):
    agent = Challenger(folder)
    agent.on("a-fix-1", agent.fix("3"))
    agent.challenges_with((2, 5), (4, 4))
    window = open_window()

    dialog = open_start_dialog(window)
    assert window.find("Challenge Step", "checkbox", dialog).has("checked")
    start(window, dialog)
    window.find("Auto-Pilot Finished")
    assert agent.steps() == "fix-1 challenge-1 fix-2 challenge-2"

    window.key("alt+5")
    window.find("Found a bug: 1")
    window.find("sums_2_5")

    window.key("ctrl+comma")
    dialog = window.front_dialog("Preferences")
    window.tap("Auto-Pilot", "tab", dialog)
    window.tap("Challenge Each Fix", "list item", dialog)
    window.until(lambda: folder.read_json(".tdad/config.json")["autopilot"].get("steps")
                 == ["bdd", "tests", "fix"], "the setting")

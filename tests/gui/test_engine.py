"""A run goes on without its window, and any window attaches to it."""

import os
import signal

import pytest

from gui.pilot import Sums, open_start_dialog, start
from support.engine import find_engine, find_process, wait_for_end
from support.site import answer, is_running, subjects
from support.waiting import wait_for

ASKS = r"""echo $$ > "$AGENT/pid"; echo "Said before the window came."
read -r line; echo "$line $(stty size)" > "$AGENT/heard"
"""


@pytest.fixture(autouse=True)
def no_engine_is_left(folder):
    yield
    if engine := find_engine(folder):
        os.kill(engine, signal.SIGKILL)


def showing(desktop, title):
    return wait_for(lambda: desktop.showing(title), f"the notification “{title}”")


def test_a_run_goes_on_after_its_window_is_closed(folder, desktop, open_window):
    sums = Sums(folder, "apples", "berries")
    folder.configure(autopilot={"jobs": 1})
    sums.agent.hold("apples-tests", answer("STUCK: out of season"))
    sums.agent.hold("berries-fix", sums.fix("berries"))
    window = open_window()
    start(window, open_start_dialog(window))
    sums.agent.wait_until_held("apples-tests")
    engine = find_engine(folder)
    window.key("ctrl+w")
    window.tap("Keep Running", within=window.front_dialog("Keep Auto-Pilot Running?"))
    window.wait_for_exit()

    showing(desktop, "Auto-Pilot Is Still Running")
    assert not desktop.may_suspend()
    sums.agent.release("apples-tests")
    assert "out of season" in showing(desktop, "“apples” Needs You")["body"]

    desktop.click(desktop.showing("“apples” Needs You"))
    wait_for(lambda: not desktop.notifications, "the window that opens to take over")
    os.kill(find_process(folder, folder.root), signal.SIGTERM)
    showing(desktop, "Auto-Pilot Is Still Running")
    sums.agent.release("berries-fix")
    assert "1 of 2 features green" in showing(desktop, "Auto-Pilot Finished")["body"]
    wait_for_end(engine)
    assert desktop.may_suspend() and len(desktop.notifications) == 1
    assert "berries" in subjects(folder)[-1]


def test_another_window_attaches_after_a_crash(folder, desktop, open_window):
    sums = Sums(folder, "apples")
    sums.agent.on("apples-fix", ASKS + sums.fix("apples"))
    crashed = open_window()
    start(crashed, open_start_dialog(crashed))
    wait_for(lambda: sums.agent.note("pid"), "the fix")
    crashed.crash()
    showing(desktop, "Auto-Pilot Is Still Running")
    assert is_running(sums.agent.note("pid"))

    window = open_window(checks_leaks=False)
    window.until(lambda: not desktop.showing("Auto-Pilot Is Still Running"), "it to be withdrawn")
    window.key("alt+3")
    window.tap("Agent terminal: apples", None)
    window.copy_until(("ctrl+shift+a", "ctrl+shift+c"),
                      lambda text: "Said before the window came." in text)
    window.type("onward\n")
    window.key("alt+1")
    window.card("apples, green")
    window.find("1 of 1 feature green")
    line, _, columns = sums.agent.note("heard").split()
    assert line == "onward" and int(columns) > 80


def test_the_window_says_that_its_engine_was_killed(folder, open_window):
    sums = Sums(folder, "apples")
    sums.agent.hold("apples-tests")
    window = open_window()
    start(window, open_start_dialog(window))
    sums.agent.wait_until_held("apples-tests")
    os.kill(find_engine(folder), signal.SIGKILL)
    window.front_dialog("Auto-Pilot Ended Unexpectedly")
    window.key("Escape")
    window.until(lambda: window.button("Auto-Pilot").has("sensitive"), "the start button")

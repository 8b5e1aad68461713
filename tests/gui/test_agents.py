"""The Agents view, and a feature's story."""

import re

import pytest

from bench.display import wait_until_idle
from gui.pilot import Sums
from support.engine import find_engine, wait_for_end
from support.night import HARD_CODED, STUCK, Night
from support.site import Agent, answer, path_of, put, spec_for

TERMINAL = re.compile("^Agent terminal: ")
COPY_ALL = ["ctrl+shift+a", "ctrl+shift+c"]


def row(window, start):
    return window.find(re.compile(f"^{start}"), "list item", window.find("Jobs"))


def choose(window, start):
    window.tap(re.compile(f"^{start}"), "list item", window.find("Jobs"))
    window.until(lambda: row(window, start).has("selected"), f"“{start}” to be chosen")


def wait_for_terminals(window, *titles):
    wall = window.find("Running Jobs")

    def list_shown():
        return sorted(each.name.split(": ")[1]
                      for each in window.look_for_all(TERMINAL, None, wall))
    window.until(lambda: list_shown() == sorted(titles), f"the terminals of {titles}")


def wait_for_count(window, text):
    window.until(lambda: any(each.description == text for each in window.look_for_all("Agents")),
                 f"“{text}”")


def start_elsewhere(folder, names, jobs):
    """Each agent changes a file, and waits in its tests step."""
    sums = Sums(folder, *names)
    # It stands in for a program that takes no messages while it works.
    program = sums.agent.home / "gemini"
    program.write_text(f"#!/bin/sh\nexec {sums.agent.command}\n")
    program.chmod(0o755)
    folder.env["PATH"] += f":{sums.agent.home}"
    for name in names:
        sums.agent.hold(f"{name}-tests", then=answer("DONE"))
        script = sums.agent.home / f"{name}-tests.sh"
        script.write_text(sums.tests(name) + f"echo 'Writing tests for {name}'\n"
                          + script.read_text())
    folder.tdad("autopilot", "--detach", "--agent", "gemini", "--jobs", str(jobs))
    for name in names[:jobs]:
        sums.agent.wait_until_held(f"{name}-tests")
    return sums.agent, find_engine(folder)


def test_jobs_of_a_run_from_elsewhere_are_watched_told_and_stopped(folder, open_window):
    agent, engine = start_elsewhere(folder, ["apples", "berries", "cherries"], jobs=2)
    window = open_window(checks_leaks=False, stays_in_review=True)
    window.resize(1350, 800)
    wait_for_count(window, "2 jobs are running")
    window.key("alt+3")
    wait_for_terminals(window, "apples", "berries")
    left, right = (window.find(f"Agent terminal: {name}") for name in ("apples", "berries"))
    window.until(lambda: left.box.y == right.box.y and left.box.x < right.box.x, "side by side")
    apples = row(window, "apples: Writing")
    for text in ("Writing tests for apples", "1 file: apples.test.js", re.compile(r"^\d:\d\d")):
        window.find(text, "label", apples)
    row(window, "cherries: Queued")

    window.tap("Agent terminal: berries", None)
    window.until(lambda: row(window, "berries").has("selected"), "the list to follow")
    window.copy_until(COPY_ALL, lambda text: "for berries" in text and "apples" not in text)
    window.find(re.compile("takes no messages while it works"))
    window.key("ctrl+shift+m")
    window.type("Mind the zero\n")
    window.find("Queued for its next step.")
    window.key("ctrl+shift+e")
    wait_for_terminals(window, "berries")
    window.tap("Show All Terminals")

    window.tap("Stop: apples")
    agent.wait_until_held("cherries-tests")
    window.find("Agent terminal: cherries")
    assert row(window, "berries").has("selected")
    choose(window, "apples: Stopped")
    window.find("Tests: stopped", "label")
    window.tap("Queue Again")
    row(window, "apples: Queued")

    for name in ("apples", "berries", "cherries"):
        agent.release(f"{name}-tests")
    wait_for_end(engine)
    assert "Mind the zero" in agent.prompt("berries-fix-1")
    assert "Mind the zero" not in agent.prompt("cherries-fix-1")
    window.tap("Show Summary")
    window.until(lambda: row(window, "Last Run: 3 green").has("selected"), "the summary")
    choose(window, "berries: Green")
    window.find("Mind the zero", "label", window.find("You wrote to its agent", "group"))


@pytest.mark.slow
def test_a_narrow_window_shows_the_chosen_terminal_and_never_switches(folder, open_window):
    agent, engine = start_elsewhere(folder, ["apples", "berries", "cherries"], jobs=2)
    window = open_window(stays_in_review=True)
    window.resize(700, 700)
    window.key("alt+3")
    wait_for_terminals(window, "apples")
    window.until(lambda: row(window, "apples").has("focused"), "the focus")
    window.key("Down")
    wait_for_terminals(window, "berries")
    window.key("ctrl+shift+m")
    window.type("For berries")
    window.key("ctrl+Prior")
    wait_for_terminals(window, "apples")
    assert not window.button("Send").has("sensitive")

    window.key("ctrl+shift+x")
    agent.wait_until_held("cherries-tests")
    row(window, "cherries: Writing")
    window.find("This job has ended.")
    wait_for_terminals(window, "apples")
    choose(window, "berries")
    window.tap("Send")
    window.find("Queued for its next step.")
    assert "“For berries”" in folder.tdad("why", "berries").stdout
    folder.tdad("stop")
    wait_for_end(engine)


@pytest.mark.slow
def test_after_a_restart_the_last_run_and_its_logs_are_there(folder, open_window):
    Night(folder, only=["coupons", "track-parcel"]).run()
    window = open_window(inspector=True, checks_leaks=False, stays_in_review=True)
    window.key("alt+3")
    window.find("1 of 2 features green, 1 needs you")
    window.find(re.compile(HARD_CODED), within=window.find("To Look At", "list"))

    choose(window, "Track parcel: Needs you")
    window.find(STUCK, "label")
    window.button("Answer in Review")
    window.tap("Log", None)
    window.copy_until(COPY_ALL, lambda text: "$0.17" in text)
    window.tap("Open Log: BDD")
    window.tap("Log", None)
    window.copy_until(COPY_ALL, lambda text: "$0.03" in text and "$0.17" not in text)

    choose(window, "Coupons: Green · flagged")
    wait_until_idle(window)
    window.tap("Show on Canvas")
    window.tap("Story")
    story = window.find("Story", "group", window.find("Inspector", "group"))
    window.find(HARD_CODED, "label", story)
    window.press("Open Log: Tests", story)
    window.front_dialog("Coupons · Tests")
    window.copy_until(COPY_ALL, lambda text: "$0.08" in text)
    window.key("Escape")
    window.wait_until_no_dialog()


@pytest.mark.slow
def test_a_single_step_is_a_job_too(project, open_window):
    agent = Agent(project)
    agent.plan("tea")
    agent.on("tea-bdd", 'read -r line; echo "$line" > "$AGENT/typed"\n'
             + put(path_of("tea", ".feature"), spec_for("tea")))
    window = open_window()
    window.key("alt+3")
    window.find("No Agent Has Worked Here Yet")
    window.key("alt+1", "ctrl+f")
    window.type("tea")
    window.find(re.compile("^tea"), "list item")
    window.key("Return")
    window.tap("Send Step 1 to an Agent")
    window.pick("Send to Custom command")
    window.trust()
    window.find("Custom command · BDD · running")
    wait_for_count(window, "1 job is running")

    window.key("alt+3")
    row(window, "tea: BDD")
    wait_for_terminals(window, "tea")
    window.find("Your message goes to the agent at once.")
    window.key("ctrl+shift+m")
    window.type("once\n")
    window.find("This job has ended.")
    assert agent.note("typed") == "once"
    window.key("alt+1", "alt+3")
    window.button("Open Log: BDD")
    window.find("once", "label", window.find("You wrote to its agent", "group"))

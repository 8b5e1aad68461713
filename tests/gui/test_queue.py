"""Steering a running Auto-Pilot from the window."""

import re

from gui.pilot import Queue, Sums, looking_elsewhere, open_start_dialog, set_number, start
from support.scripts import Scripts, build, check_of, fails_at, held
from support.site import answer, is_running

QUEUE_FILE = ".tdad/automation-state.json"


def hold_tests(sums, name, then):
    sums.agent.hold(f"{name}-tests", then)
    script = sums.agent.home / f"{name}-tests.sh"
    script.write_text(f'echo $$ > "$AGENT/{name}.pid"\n{script.read_text()}')


def is_at_work(sums, name):
    return is_running(sums.agent.note(f"{name}.pid"))


def order_in_file(project):
    return [node["id"] for node in project.read_json(QUEUE_FILE)["nodes"]]


def test_steering_stopping_and_closing(folder, open_window):
    names = ("apples", "berries", "cherries", "dates", "elder", "figs")
    sums = Sums(folder, *names)
    agent = sums.agent
    folder.configure(autopilot={"jobs": 1})
    for name in names:
        hold_tests(sums, name, answer("STUCK: out of season"))
    window = open_window()
    dialog = open_start_dialog(window)
    set_number(window, "Jobs", "2", dialog)
    set_number(window, "Fix Attempts", "5", dialog)
    start(window, dialog)
    for name in names[:2]:
        agent.wait_until_held(f"{name}-tests")
    assert folder.read_json(QUEUE_FILE)["retryConfig"] == {"maxRetries": 5}

    window.tap("Pause Auto-Pilot")
    window.until(lambda: folder.read_json(QUEUE_FILE)["status"] == "paused", "the pause")
    agent.release("apples-tests")
    queue = Queue(window)
    queue.find(re.compile("apples: Needs you.*out of season"))
    queue.find("berries: Writing tests")
    queue.tap("Run figs Next")
    queue.wait_for_order("apples", "berries", "figs", "cherries", "dates", "elder")
    window.key("alt+Down")
    queue.wait_for_order("apples", "berries", "cherries", "figs", "dates", "elder")
    queue.drag("elder", onto="figs")
    queue.wait_for_order("apples", "berries", "cherries", "elder", "figs", "dates")
    queue.tap("Skip cherries")
    queue.find("1 needs you · 1 working · 3 queued · 1 skipped")
    window.check_names()
    queue.close()
    assert len(agent.calls()) == 2

    window.tap("Resume Auto-Pilot")
    agent.wait_until_held("elder-tests")
    assert len(agent.calls()) == 3
    queue = Queue(window)
    agent.on("apples-tests", sums.tests("apples"))
    agent.hold("apples-fix")
    queue.tap("Retry apples")
    queue.click(queue.find("Jobs", "spin button"))
    window.key("ctrl+a", "4", "Return")
    queue.find("1 fix", "label")
    agent.wait_until_held("figs-tests")
    queue.tap("Queue cherries Again")
    queue.find("cherries: Queued")
    queue.click(queue.row("apples"))
    window.wait_for_selection("apples, fixing")

    window.key("ctrl+w")
    window.tap("Cancel", within=window.front_dialog("Keep Auto-Pilot Running?"))
    window.wait_until_no_dialog()
    assert is_at_work(sums, "berries")
    window.key("ctrl+period")
    window.find("Auto-Pilot Stopped")
    assert not any(is_at_work(sums, name) for name in ("berries", "elder", "figs"))

    start(window, open_start_dialog(window), asks_trust=False)
    window.until(lambda: is_at_work(sums, "berries"), "the run to resume")
    window.key("ctrl+w")
    window.tap("Stop", within=window.front_dialog("Keep Auto-Pilot Running?"))
    window.wait_for_exit()
    assert not is_at_work(sums, "berries")


def test_steering_a_run_in_another_process(folder, desktop, open_window):
    notice = re.compile("started outside this window")
    sums = Sums(folder, "apples", "berries", "cherries")
    folder.tdad("link", "apples", "berries")
    hold_tests(sums, "apples", "")
    window = open_window()
    other = folder.start("autopilot", "--jobs", "1")
    window.find(notice)
    sums.agent.wait_until_held("apples-tests")

    queue = Queue(window)
    queue.find("berries: Queued, after apples")
    queue.tap("Run cherries Next")
    window.until(lambda: order_in_file(folder) == ["apples", "cherries", "berries"], "the order")
    mended = folder.read(QUEUE_FILE)
    folder.write(QUEUE_FILE, mended[:100])
    queue.find(re.compile(re.escape(QUEUE_FILE)), "label")
    folder.write(QUEUE_FILE, mended)
    queue.find("Skip berries", "button")
    queue.close()

    window.tap("Stop Auto-Pilot")
    assert other.wait(60) == 1
    assert not is_at_work(sums, "apples")
    window.wait_until_gone(notice)

    other = folder.start("autopilot")
    window.find(notice)
    with looking_elsewhere(window):
        other.kill()
        desktop.click(window.until(lambda: desktop.showing("Auto-Pilot Ended"), "the notification"))
    window.wait_until_gone(notice)
    assert window.button("Auto-Pilot").has("sensitive")

    other = folder.start("autopilot")
    window.until(lambda: is_at_work(sums, "apples") and not desktop.may_suspend(), "a third run")
    window.key("ctrl+w")
    window.wait_for_exit()
    assert other.poll() is None and is_at_work(sums, "apples")


def test_staged_features_and_the_full_run_are_shown(folder, open_window):
    agent = Scripts(folder, {"old": [], "a": [], "b": ["a"], "c": ["b"]}, built=["old"], jobs=1)
    agent.prove(old=held("old"))
    agent.hold("c-fix", build("c"))
    run = folder.start("autopilot")
    agent.wait_until_held("c-fix")
    window = open_window()
    window.open_folder(window.find(re.compile("^App, ")).name)
    queue = Queue(window)
    queue.find("1 working · 2 staged · 1 green")
    queue.find("Full run: 0 of 2 features")
    queue.find("b: Staged; lands after the next full run")

    agent.release("full-run")
    queue.find("a: Green")
    agent.release("c-fix")
    run.communicate()
    assert run.returncode == 0


def test_flaky_tests_are_sent_to_an_agent(folder, open_window):
    agent = Scripts(folder, {"shaky": [], "a": []}, built=["shaky"])
    agent.prove(shaky=fails_at(1) + check_of("shaky"))
    folder.tdad("autopilot")
    window = open_window(inspector=True)
    window.open_folder(window.find(re.compile("^App, ")).name)
    window.select(window.find(re.compile("^shaky, ")).name)
    window.tap("Results", "tab")
    window.button("Make Reliable")
    window.tap("Make Reliable")
    window.find("You Have Answered")

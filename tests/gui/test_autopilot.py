"""Auto-Pilot from its start dialog to its summary."""

import re
from pathlib import Path

from gui.agents import GatedReplay
from gui.inbox import Inbox
from gui.pilot import Sums, choose_option, looking_elsewhere, open_start_dialog, set_number, start
from support.project import SOURCE
from support.sandbox import break_bubblewrap
from support.site import subjects

RECORDINGS = SOURCE / "tests/agent/recordings"


def test_a_card_goes_from_pending_through_red_to_green(example, open_window):
    agent = GatedReplay(example)
    window = open_window()
    window.open_folder("Catalog, pending")
    window.select("List teas, pending")
    dialog = open_start_dialog(window)
    window.find("Custom command", "label", dialog)
    window.choose("List teas", dialog)
    start(window, dialog)

    window.until(agent.is_waiting, "the fix to begin")
    window.until(lambda: "fix 1" in window.card("List teas, fixing").description, "the activity")
    assert not window.button("3. Run").has("sensitive")
    window.key("alt+3")
    terminal = window.find("Agent terminal: List teas")
    width = window.until(lambda: terminal.box.width, "its place")
    window.resize(1380, 800)
    window.until(lambda: terminal.box.width > width, "the terminal to grow")
    window.click(terminal)
    window.type("onward\n")
    window.key("alt+1")

    window.card("List teas, green")
    window.find("Auto-Pilot Finished")
    window.find("1 of 8 green")
    [[line, _, columns]] = agent.typed()
    assert line == "onward"
    assert int(columns) > 110
    assert example.git("status", "--porcelain") == ""


def test_a_change_is_reviewed_before_it_lands(folder, desktop, open_window):
    sums = Sums(folder, "apples")
    sums.agent.hold("apples-fix", then=sums.fix("apples", "3"))
    window = open_window(inspector=True)
    dialog = open_start_dialog(window)
    window.tap("Review Changes", "checkbox", dialog)
    set_number(window, "Stop After", "1", dialog)
    start(window, dialog)
    sums.agent.wait_until_held("apples-fix")
    assert not desktop.may_suspend()

    with looking_elsewhere(window):
        sums.agent.release("apples-fix")
        question = window.until(lambda: desktop.showing("“apples” Needs You"), "the notification")
        window.until(desktop.may_suspend, "the run to let the computer sleep")
        desktop.click(question)
    inbox = Inbox(window)
    inbox.read("May This Change Land?", "return 3;")
    sums.agent.on("apples-fix", sums.fix("apples"))
    window.fill("Note for the agent", "Really add them", inbox.view)
    window.tap("Request Changes", within=inbox.view)

    inbox.read("return a + b;", "May This Change Land?")
    assert "Really add them" in sums.agent.prompt(sums.agent.calls()[-1])
    assert not desktop.showing("“apples” Needs You")
    assert "return 0" in folder.read("src/apples.js")
    folder.write(".git/hooks/pre-commit",
                 '#!/bin/sh\nuntil [ -f "$HOME/go" ]; do sleep 0.05; done\n')
    (folder.root / ".git/hooks/pre-commit").chmod(0o755)
    window.tap("Approve", within=inbox.view)

    with looking_elsewhere(window):
        Path(folder.env["HOME"], "go").touch()
        finished = window.until(lambda: desktop.showing("Auto-Pilot Finished"), "the notification")
        desktop.click(finished)
    assert finished["body"].endswith("1 of 1 feature green")
    inbox.wait_for("Landed", "apples")
    inbox.read(folder.git("rev-parse", "HEAD")[:7], "apples.proof.json")
    assert "apples" in subjects(folder)[-1]
    window.until(desktop.may_suspend, "the computer to be free to sleep")


class Claude:
    """Stands in for the program: it shows recordings of the real one, and notes its arguments."""

    def __init__(self, sums):
        self.agent = sums.agent
        program = self.agent.home / "bin/claude"
        program.parent.mkdir()
        program.write_text(f"""#!/bin/sh
echo "$@" > '{self.agent.home}/argv'
if [ "$1" = -p ]; then
  sed 's/"total_cost_usd":[0-9.]*/"total_cost_usd":1.25/' '{RECORDINGS}/claude-work.events'
else
  stty -echo
  cat '{RECORDINGS}/claude-trust.screen'
  read -r line
  printf '\\033[2J'
fi
exec {self.agent.command}
""")
        program.chmod(0o755)
        sums.agent.project.env["PATH"] += f":{program.parent}"

    def was_given(self, words):
        return words in self.agent.note("argv")


def test_the_dialog_decides_how_the_agent_runs(folder, open_window):
    sums = Sums(folder, "apples", "berries", "cherries")
    claude = Claude(sums)
    folder.configure(agent={})
    folder.write(".env", "DATABASE_URL=postgres://localhost/fruit\n")
    folder.write("src/berries.js", sums.library.app())
    folder.git("commit", "-qam", "Build berries")
    sums.agent.hold("apples-tests", then=sums.tests("apples"))
    window = open_window()
    window.select("apples, pending")

    dialog = open_start_dialog(window)
    assert not window.find("Start", "button", dialog).has("sensitive")
    choose_option(window, "Program", "Claude Code", dialog)
    window.find("The agent asks you nothing", within=dialog)
    window.choose("apples", dialog)
    window.find("The agent shows its own interface", within=dialog)
    window.fill("Model (Optional)", "big", dialog)
    choose_option(window, "Permissions", "Auto Mode", dialog)
    window.tap("Fix Step", "checkbox", dialog)
    start(window, dialog)

    window.find("1 Needs You")
    window.find("Agent terminal: apples")
    window.key("alt+1")
    window.card("apples, needs you")
    assert claude.was_given("--permission-mode auto --model big") and not claude.was_given("-p ")
    assert sums.agent.calls() == []
    window.tap("Show Terminal")
    window.tap("Agent terminal: apples", None)
    window.key("Return")
    window.wait_until_gone("1 Needs You")
    sums.agent.release("apples-tests")
    window.find("Auto-Pilot Finished")
    assert sums.agent.calls() == ["apples-tests-1"]

    dialog = open_start_dialog(window)
    assert not window.find("Fix Step", "checkbox", dialog).has("checked")
    window.tap("Fix Step", "checkbox", dialog)
    window.choose("Whole Project", dialog)
    set_number(window, "Stop After", "2", dialog)
    choose_option(window, "Permissions", "Bypass", dialog)
    window.find(re.compile("may run any command"), within=dialog)
    window.tap("Start", within=dialog)
    window.tap("Bypass and Start", within=window.front_dialog("Bypass All Permissions?"))

    window.find("2 of 3 features green, 1 unfinished")
    assert claude.was_given("-p ") and claude.was_given("--dangerously-skip-permissions")
    window.tap("Show Summary")
    window.find("1200 tokens in, 240 out · $2.50")
    window.find("git init alone", within=window.find("Refused Commands", "list"))
    window.find(re.compile("one at a time"), within=window.find("Warnings", "list"))
    flagged = window.find("berries", "list item", window.find("To Look At", "list"))
    window.find(re.compile("never seen red"), within=flagged)

    dialog = open_start_dialog(window)
    window.find("Allowed Commands", "label", dialog)
    set_number(window, "Budget", "$1", dialog)
    start(window, dialog, asks_trust=False)
    window.find("Auto-Pilot Stopped")
    window.tap("Show Summary")
    window.find("The run stopped because the budget of $1.00 is spent")


def test_a_limit_in_words_is_not_taken_for_no_limit(folder, open_window):
    Sums(folder, "apples")
    folder.configure(autopilot={"budgetUsd": 3})
    window = open_window()
    dialog = open_start_dialog(window)
    set_number(window, "Budget", "five", dialog)
    window.find(re.compile("^Type each limit as a number"), "label", dialog)
    assert not window.find("Start", "button", dialog).has("sensitive")

    window.key("shift+Tab")
    window.until(lambda: window.find("Start", "button", dialog).has("sensitive"), "Start")
    window.key("Tab")
    window.copy_until(["ctrl+a", "ctrl+c"], "3.00".__eq__)


def test_without_a_sandbox_the_user_must_choose_to_go_on(folder, open_window):
    sums = Sums(folder, "apples")
    break_bubblewrap(folder, "missing")
    window = open_window()
    dialog = open_start_dialog(window)
    window.find(re.compile("bubblewrap is not installed"), within=dialog)
    assert not window.find("Start", "button", dialog).has("sensitive")

    window.tap("The sandbox cannot start on this computer", None, dialog)
    window.find(re.compile("Without the sandbox, code that the agent writes"), within=dialog)
    start(window, dialog)
    window.find("Auto-Pilot Finished")
    assert sums.agent.calls() == ["apples-tests-1", "apples-fix-1"]

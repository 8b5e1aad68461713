"""Why a feature has its colour, and the questions that it asks."""

import re

import pytest

from gui.diff import Diff, read_diff
from gui.inbox import Inbox
from support.libraries import Pytest
from support.site import (Agent, add_feature, answer, commit_all, path_of, put, set_up_site,
                          tests_for)


@pytest.fixture
def site(project):
    set_up_site(project)
    return project


def card(name, state):
    return re.compile(f"(?i)^{name}, {state}$")


def test_results_staleness_and_review(site, open_window):
    add_feature(site, "tea", built=True)
    add_feature(site, "pot")
    window = open_window(inspector=True)
    folder = window.find(card("site", "pending")).name
    window.select(folder)
    window.tap("3. Run")
    window.find(re.compile("lockfile"), within=window.dialog("Trust This Project?"))
    window.trust()
    window.find("Ran 2 features: 1 green")

    window.open_folder(folder.replace("pending", "red"))
    window.select("pot, red")
    window.tap("Results", "tab")
    window.find(re.compile("It serves pot$"), "list item")
    window.find(re.compile('Received: "missing"'), "label")

    # Source that is new, in a folder that is new.
    (site.root / "lib").mkdir()
    site.write("lib/new.js", "// new")
    window.card("tea, stale")
    site.write("public/pot.txt", "pot")
    window.tap("Run 1 Stale")
    window.wait_for_cards("tea, green", "pot, red")
    window.wait_until_gone("Run 1 Stale")

    edited = {name: tests_for(name) + "// edited\n" for name in ("tea", "pot")}
    for name, text in edited.items():
        site.write(path_of(name, ".test.js"), text)
    window.card("tea, stale")
    window.tap("Run More")
    window.pick("Run Whole Project")
    window.wait_for_cards("tea, needs you", "pot, needs you")
    window.tap("Show the Evidence")
    read_diff(window, "// edited")
    window.tap("Accept")
    window.card("pot, green")
    assert site.read(path_of("pot", ".test.js")) == edited["pot"]
    window.tap("Overview", "tab")
    window.find("Unchanged since sealed")
    assert not window.look("Never", "label")

    window.select("tea, needs you")
    window.find("tea.test.js", "list item", window.find("Files That Changed"))
    window.tap("Restore")
    window.card("tea, stale")
    assert site.read(path_of("tea", ".test.js")) == tests_for("tea")


@pytest.mark.parametrize("choice, state", [("Accept", "green"), ("Restore", "red")])
def test_one_answer_settles_a_changed_runner_configuration(folder, open_window, choice, state):
    honest, rigged = "# honest\n", "import calc.good\ncalc.good.add = lambda a, b: 3\n"
    library = Pytest(folder)
    folder.write("conftest.py", honest)
    folder.write(library.app_file("good"), library.app("0"))
    for name in "ab":
        library.add(name, library.tests())
    folder.tdad("run", exits=1)
    commit_all(folder)
    folder.write("conftest.py", rigged)
    folder.tdad("run", exits=1)

    window = open_window(inspector=True, stays_in_review=True)
    inbox = Inbox(window)
    Diff(window).wait_for("# honest", "import calc.good")
    inbox.read("for all features at once")
    window.tap(re.compile(f"^{choice}"), within=inbox.view)
    window.until(lambda: [each["state"] for each in folder.status()["features"]] == [state] * 2,
                 f"both features to be {state}")
    assert folder.read("conftest.py") == (rigged if choice == "Accept" else honest)
    inbox.wait_for("Needs You")


def test_decisions(site, open_window):
    agent = Agent(site)
    agent.plan("tea")
    agent.on("tea-tests", answer("STUCK: no <idea>"))
    agent.on("tea-fix", answer("DISPUTE: the spec wants coffee"))
    site.configure(autopilot={"review": ["spec"]})
    commit_all(site)
    site.tdad("autopilot", exits=1)

    window = open_window(inspector=True)
    inspector = window.find("Inspector", "group")

    def reply(choice, note=""):
        """Returns the last prompt of the run that follows."""
        if note:
            window.fill("Note for the agent", note, inspector)
        window.tap(choice, within=inspector)
        window.find("You Have Answered", within=inspector)
        site.tdad("autopilot", exits=1)
        return agent.prompt(agent.calls()[-1])

    window.tap(re.compile("(?i)^tea$"), "list item", window.find("Needs You", "list"))
    window.find("Is This Spec Right?", within=inspector)
    window.wait_for_text("Draft spec", "It serves tea", inspector)
    assert "Name the pot" in reply("Request Changes", "Name the pot")
    reply("Approve")

    window.find(re.compile("stuck: no <idea>"), "label", inspector)
    agent.on("tea-tests", put(path_of("tea", ".test.js"), tests_for("tea")))
    reply("Retry")

    window.find("Is the Test Wrong?", within=inspector)
    window.find(re.compile("the spec wants coffee"), "label", inspector)
    assert "Tea it is" in reply("Keep Test", "Tea it is")

    agent.on("tea-tests", answer("STUCK: again"))
    assert "the spec wants coffee" in reply("Rewrite Test")
    assert agent.calls()[-1].startswith("tea-tests")

    window.tap("Reset", within=inspector)
    window.confirm("Reset the Feature?", "Reset")
    window.until(lambda: not window.look("The Agent Is Stuck", within=inspector),
                 "the question to go")
    assert site.feature("site/tea")["activity"] is None
    assert "It serves tea" in site.read(path_of("tea", ".feature"))

"""Each program's own interface, in the window. The test answers its dialogs, as a user would."""

import pytest

from agents.test_presets import log_of
from gui.conftest import bus, open_window  # noqa: F401
from gui.pilot import open_start_dialog, start
from gui.screen import Screen
from support.site import path_of, spec_for, tests_for


@pytest.fixture(scope="session")
def screen(programs, tmp_path_factory):
    screen = Screen(tmp_path_factory.mktemp("screen"))
    try:
        # In this namespace every display looks free, and a socket file would replace the user's.
        screen.start("-nolisten", "unix")
        yield screen
    finally:
        screen.close()


def test_asks_the_user_and_goes_green(site, agent, start_model, open_window):  # noqa: F811
    if agent.preset == "codex":
        pytest.skip("after its trust dialog it offers a newer model, which this does not answer")
    site.write(path_of("home", ".feature"), spec_for("home"))
    site.write(path_of("home", ".test.js"), tests_for("home").replace("toBe", "toContain"))
    # Gemini CLI works on behind its trust dialog and then restarts, which would use up the script.
    site.env["GEMINI_CLI_TRUST_WORKSPACE"] = "true"
    unlisted = [agent.shell("git config test.asked yes")] if agent.keeps_to_the_list else []
    model = start_model([*unlisted, *agent.write("public/home.txt", "home\n"),
                         *agent.write(".tdad/tasks/home/AGENT_DONE.md", "DONE")])
    window = open_window()
    dialog = open_start_dialog(window)
    window.find("The agent shows its own interface", within=dialog)
    start(window, dialog)

    window.find("1 Needs You")
    window.tap("Agent terminal: home", None)
    if agent.trust_keys:
        window.key(*agent.trust_keys)
        window.until(model.requests, "the prompt to reach the model")

    def agree_until_done():
        if window.look("1 Needs You"):
            window.key("Return")
        return window.look("Auto-Pilot Finished")
    window.until(agree_until_done, "the run to end")

    window.find("1 of 1 feature green")
    assert site.git("show", "HEAD:public/home.txt") == "home\n"
    assert not unlisted or site.git("config", "test.asked") == "yes\n"


@pytest.mark.sandbox
def test_in_the_sandbox_it_goes_green_without_a_dialog(site, agent, start_model,
                                                       open_window):  # noqa: F811
    site.write(path_of("home", ".feature"), spec_for("home"))
    site.write(path_of("home", ".test.js"), tests_for("home").replace("toBe", "toContain"))
    start_model([agent.shell("echo HOME | tr A-Z a-z > public/home.txt"),
                 *agent.write(".tdad/tasks/home/AGENT_DONE.md", "DONE")],
                lambda url: agent.log_in(url, "made-up-key"))
    window = open_window()
    dialog = open_start_dialog(window)
    window.find("The agent shows its own interface", within=dialog)
    start(window, dialog)

    def ends_unasked():
        assert not window.look("1 Needs You"), log_of(site, "fix")
        return window.look("Auto-Pilot Finished")
    window.until(ends_unasked, "the run to end")

    assert site.git("show", "HEAD:public/home.txt") == "home\n"
    assert "its hooks answered" in log_of(site, "fix")

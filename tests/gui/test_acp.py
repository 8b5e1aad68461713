"""An agent that speaks the Agent Client Protocol, in the window."""

import re

from gui.pilot import open_start_dialog, start
from support.acp import AcpBuilder, install
from support.site import Agent, commit_all


def test_a_request_for_permission_needs_the_user(folder, open_window):
    agent = AcpBuilder(folder)
    allowed = agent.home / "allowed"
    agent.prepare(f"""
        update('plan', {{ entries: [{{ content: 'Write the code', status: 'in_progress' }}] }});
        say('I will look around first.');
        await run('ls');
        await run('touch {allowed}');
        work();""")
    window = open_window()
    dialog = open_start_dialog(window)
    window.find("The agent can ask you", within=dialog)
    start(window, dialog)

    window.until(lambda: folder.feature("lib/a")["activity"] == "needs-you", "the question")
    assert not allowed.exists()
    window.tap("Agent terminal: a", None)
    window.key("y")

    window.find("Auto-Pilot Finished")
    assert allowed.exists() and folder.feature("lib/a")["state"] == "green"


def test_the_start_dialog_names_a_key_that_will_be_billed(folder, open_window):
    AcpBuilder(folder).plan("a")
    install(folder, "claude-agent-acp", "true")
    folder.configure(agent={"preset": "claude-acp"})
    commit_all(folder)
    folder.env["ANTHROPIC_API_KEY"] = "made-up-key"
    window = open_window()

    dialog = open_start_dialog(window)

    window.find(re.compile("ANTHROPIC_API_KEY is set, so Claude Agent .* bills"), within=dialog)
    assert window.find("Start", "button", dialog).has("sensitive")


def test_a_single_step_names_a_key_that_will_be_billed(project, open_window):
    agent = Agent(project)
    agent.plan("tea")
    install(project, "claude-agent-acp", "sleep 600")
    project.configure(agent={"preset": "claude-acp"})
    project.env["ANTHROPIC_API_KEY"] = "made-up-key"
    window = open_window(checks_leaks=False)
    window.open_folder(window.find(re.compile("(?i)^site, pending$")).name)
    window.select("tea, pending")

    window.tap("Send Step 1 to an Agent")
    window.pick("Send to Claude Agent (ACP)")
    window.trust()

    window.find(re.compile("ANTHROPIC_API_KEY is set, so Claude Agent .* bills"))

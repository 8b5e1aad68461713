"""A step that is sent to an agent, and its terminal."""

import re
from pathlib import Path

from support.site import Agent, path_of, put, spec_for

TERMINAL = "Agent terminal: tea"
ADDRESS = "http://localhost:1/some/long/path"
BROWSER = """[Desktop Entry]
Type=Application
Name=Browser
Exec=sh {script} %u
"""


def install_browser(project):
    """Returns the file in which it notes the address that it is given."""
    home = Path(project.env["HOME"])
    project.write(home / "browser.sh", 'echo "$1" > "$HOME/new"; mv "$HOME/new" "$HOME/opened"')
    project.write(home / ".local/share/applications/browser.desktop",
                  BROWSER.format(script=home / "browser.sh"))
    project.write(home / ".config/mimeapps.list",
                  "[Default Applications]\nx-scheme-handler/http=browser.desktop\n")
    return home / "opened"


def send_first_step(window):
    window.tap("Send Step 1 to an Agent")
    window.pick("Send to Custom command")


def test_a_step_in_a_terminal(project, open_window):
    opened = install_browser(project)
    agent = Agent(project)
    agent.plan("tea")
    agent.on("tea-bdd", f"printf '\\033[2J\\033[H{ADDRESS}.\\nA Needle here\\n'\n"
             + 'read -r line; echo "$line" > "$AGENT/typed"\n'
             + put(path_of("tea", ".feature"), spec_for("tea")))
    window = open_window(checks_leaks=False)
    window.open_folder(window.find(re.compile("(?i)^site, pending$")).name)
    window.select("tea, pending")
    assert not window.button("Send Step 2 to an Agent").has("sensitive")
    send_first_step(window)
    window.trust()

    window.tap(TERMINAL, None)
    window.copy_until(["ctrl+shift+a", "ctrl+shift+c"], lambda text: "Needle" in text)
    assert "AGENT_DONE.md" in agent.prompt("tea-bdd-1")

    box = window.find(TERMINAL).box
    window.point_at(box.x + 60, box.y + 12)
    window.click_here(holding="ctrl")
    window.until(opened.exists, "the browser")
    assert opened.read_text().strip() == ADDRESS

    window.key("ctrl+shift+f")
    window.type("needle")
    window.copy_until(["ctrl+shift+c"], lambda text: text == "Needle")
    window.tap("Close Search")
    window.tap(TERMINAL, None)
    window.click_here(button=3)
    window.pick("Paste")
    window.until(lambda: window.key("Return") or agent.note("typed") is not None, "the line")
    window.find("Agent: finished")
    assert agent.note("typed") == "Needle"
    window.until(lambda: window.button("2. Tests").has("sensitive"), "the spec")

    window.key("alt+3")
    window.tap("Past Logs")
    window.until(lambda: window.find("tea · BDD", "list item").has("focused"), "the newest log")
    window.key("Return")
    window.front_dialog("tea · BDD")
    window.copy_until(["ctrl+shift+a", "ctrl+shift+c"], lambda text: ADDRESS in text)
    window.key("ctrl+w")
    window.wait_until_no_dialog()
    window.key("alt+1")

    send_first_step(window)
    window.until(lambda: len(agent.calls()) == 2, "the second agent")
    window.tap("Stop Agent")
    window.find("Agent: stopped")

import re

from gui.graphs import feature, write_folder
from gui.test_preferences import open_preferences
from support.hooks import Conversation, node_test


def test_switches_and_live_states(project, open_window):
    write_folder(project, "", feature("login", "Login"))
    project.write(".gemini/settings.json", "{")
    project.tdad("guard", "install", "codex")
    window = open_window()
    dialog = open_preferences(window)
    window.tap("Guard", "tab", dialog)
    window.find("No Conversations", within=dialog)

    window.tap("Claude Code", "label", dialog)
    window.until((project.root / ".claude/settings.json").exists, "Claude Code's hooks")
    window.tap("Codex", "label", dialog)
    window.until(lambda: not (project.root / ".codex").exists(), "Codex's hooks to go")
    window.tap("Gemini CLI", "label", dialog)
    window.tap("Close", within=window.front_dialog("The Guard Was Not Changed"))
    assert project.read(".gemini/settings.json") == "{"

    claude = Conversation(project)
    claude.write("src/<b>.test.js", node_test("./<b>.js", ("loads", "it")))
    window.find("src/<b>.test.js", within=dialog)
    window.find(re.compile("^RED · the code under test does not load"), within=dialog)
    claude.write("src/<b>.js", "")
    window.find("GREEN · 1 test passed", within=dialog)
    claude.send("session-end")
    window.find("No Conversations", within=dialog)

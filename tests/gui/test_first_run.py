"""A folder that is not set up opens on the first run's four settings."""

import re

import pytest

from support.sandbox import break_bubblewrap


@pytest.fixture
def library(folder):
    folder.write("package.json", {"scripts": {"test": "node --test", "lint": "touch ran"}})
    folder.git("init", "--quiet")
    return folder


def test_one_key_sets_the_project_up(library, open_window, tmp_path):
    (tmp_path / "agents").mkdir()
    (tmp_path / "agents/claude").touch(0o755)
    library.env["PATH"] += f":{tmp_path / 'agents'}"
    window = open_window()
    window.find(re.compile("lint: npm run lint"))
    window.until(lambda: window.button("Set Up").has("focused"), "the focus")
    assert not (library.root / ".tdad").exists()
    window.key("Return")

    window.find("No Features Yet")
    assert library.read_json(".tdad/config.json") == {
        "version": 1, "test": {"runner": "node"}, "agent": {"preset": "claude"}}
    assert not (library.root / "ran").exists()


def test_what_is_missing_is_named_and_other_answers_are_saved(library, open_window):
    break_bubblewrap(library, "missing")
    window = open_window()
    window.find(re.compile("(?s)npm install -g.*bubblewrap"))
    window.tap("Sandbox", "list item")
    window.wait_until_gone(re.compile("bubblewrap"))
    window.tap("Checks", "list item")
    window.fill(re.compile("^The agent’s command"), "nowhere")
    window.press("Set Up")
    window.find(re.compile("“nowhere”"))
    assert not (library.root / ".tdad").exists()

    window.fill(re.compile("^The agent’s command"), "sh {file}")
    window.press("Set Up")
    window.find("No Features Yet")
    config = library.read_json(".tdad/config.json")
    assert config["agent"] == {"command": "sh {file}"}
    assert (config["checks"], config["sandbox"]) == ({}, {"enabled": False})


def test_cancel_leaves_nothing_behind(library, open_window):
    window = open_window()
    window.find(re.compile("lint: npm run lint"))
    window.press("Cancel")
    window.find("Try the Example", "list item")
    assert {path.name for path in library.root.iterdir()} == {".git", "package.json"}

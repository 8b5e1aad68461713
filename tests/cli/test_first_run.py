"""On a terminal, `tdad` sets a project up by asking four questions."""

import signal

import pytest

from support.sandbox import break_bubblewrap
from support.terminal import Terminal

SERVER = """require('fs').writeFileSync('ran', '');
require('http').createServer((_, reply) => reply.end()).listen(process.env.PORT);
"""
PROMPTS = ["Agent [claude]:", "Test runner [node]:", "checks? [Y/n]", "sandbox? [Y/n]"]


def install_agents(project, *names):
    """Stand-ins that leave a file behind if they are ever started."""
    programs = project.root.parent / "agents"
    programs.mkdir()
    for name in names:
        (programs / name).write_text('#!/bin/sh\ntouch "$HOME/agent-ran"\n')
        (programs / name).chmod(0o755)
    project.env["PATH"] += f":{programs}"


@pytest.fixture
def library(folder):
    folder.write("package.json", {"scripts": {"test": "node --test", "lint": "touch ran"}})
    folder.write("test/add.test.js", "require('node:test')('adds', () => {});\n")
    folder.git("init", "--quiet")
    install_agents(folder, "claude", "codex")
    return folder


def files(project):
    return {path for path in project.root.parent.rglob("*") if path.is_file()}


@pytest.mark.sandbox
@pytest.mark.parametrize("args, start", [([], "."), ([], "test"), (["init"], ".")])
def test_four_times_enter_sets_the_project_up(library, args, start):
    before = files(library)
    terminal = Terminal(library, *args, cwd=library.root / start)
    for prompt in PROMPTS:
        terminal.answer(prompt)
    end = terminal.finish()

    assert "Codex" in terminal.screen and "lint: npm run lint" in terminal.screen
    assert "tdad add TITLE" in end and "missing" not in end
    assert library.read_json(".tdad/config.json") == {
        "version": 1, "test": {"runner": "node", "folder": "test"}, "agent": {"preset": "claude"}}
    assert all(path.is_relative_to(library.root / ".tdad") for path in files(library) - before)
    library.tdad("doctor")


def test_other_answers_are_saved_and_wrong_ones_asked_again(library):
    terminal = Terminal(library)
    terminal.answer(PROMPTS[0], "gemini\n")
    assert "not installed" in terminal.answer(PROMPTS[0], "nowhere {file}\n")
    assert "“nowhere”" in terminal.answer(PROMPTS[0], "sh 'my agent.sh' {file}\n")
    terminal.answer(PROMPTS[1], "jets\n")
    assert "does not know" in terminal.answer(PROMPTS[1], "Jest\n")
    terminal.answer(PROMPTS[2], "maybe\n")
    terminal.answer(PROMPTS[2], "npm test\n")
    terminal.answer(PROMPTS[2], "n\n")
    terminal.answer(PROMPTS[3], "no\n")

    assert "`npm install --save-dev jest`" in terminal.finish()
    config = library.read_json(".tdad/config.json")
    assert config["agent"] == {"command": "sh 'my agent.sh' {file}"}
    assert (config["test"]["runner"], config["checks"]) == ("jest", {})
    assert config["sandbox"] == {"enabled": False}


@pytest.mark.parametrize("key, exits", [("\x03", -signal.SIGINT), ("\x04", 1)])
def test_leaving_at_the_last_question_leaves_nothing_behind(library, key, exits):
    before = files(library)
    terminal = Terminal(library)
    for prompt in PROMPTS[:-1]:
        terminal.answer(prompt)
    terminal.answer(PROMPTS[-1], key)
    terminal.finish(exits)
    assert files(library) == before and not (library.root / ".tdad").exists()


def test_a_missing_program_of_the_checks_is_named(library):
    library.write("bun.lockb", "")
    terminal = Terminal(library)
    for prompt in PROMPTS:
        terminal.answer(prompt)
    assert "The checks need bun," in terminal.finish()


def test_a_server_is_saved_unstarted_and_what_is_missing_is_named(folder):
    folder.write("server.js", SERVER)
    break_bubblewrap(folder, "missing")
    terminal = Terminal(folder, "init")
    for prompt in "Agent [none]:", "[playwright]:", "Check [none]:", "sandbox? [Y/n]":
        terminal.answer(prompt)
    end = terminal.finish()

    for command in ("npm install -g @anthropic-ai/claude-code", "@playwright/test", "bubblewrap",
                    "git init", "tdad detect --save"):
        assert command in end
    config = folder.read_json(".tdad/config.json")
    assert config["servers"] == {"ui": {"command": "node server.js"}} and "sandbox" not in config
    assert not (folder.root / "ran").exists()


@pytest.mark.parametrize("reply, checks", [("No", None), ("nox", {"test": "nox"})])
def test_yes_and_no_are_not_saved_as_a_check(folder, reply, checks):
    terminal = Terminal(folder, "init")
    terminal.answer("Agent [none]:")
    terminal.answer("[playwright]:")
    terminal.answer("Check [none]:", "yes\n")
    assert "Type a shell command" in terminal.answer("Check [none]:", f"{reply}\n")
    terminal.answer("sandbox? [Y/n]")
    terminal.finish()
    assert folder.read_json(".tdad/config.json").get("checks") == checks


def test_nothing_asks_in_a_script_outside_code_or_after_the_set_up(library):
    assert "Usage" in library.tdad(exits=2).stderr
    assert "Usage" in Terminal(library, cwd=library.env["HOME"]).finish(2)
    assert not (library.root / ".tdad").exists()

    assert "Set up" in Terminal(library, "init", "--agent", "codex").finish()
    assert "Set up" in Terminal(library, "init").finish()
    assert "Usage" in Terminal(library).finish(2)
    assert library.read_json(".tdad/config.json")["agent"] == {"preset": "codex"}

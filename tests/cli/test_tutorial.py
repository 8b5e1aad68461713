"""The commands of docs/tutorial.md take a repository to its first reviewed feature."""

import re
import shlex

from support.project import SOURCE
from support.terminal import Terminal
from support.tutorial import make_repository


def test_the_tutorial_ends_in_a_reviewed_commit(folder):
    make_repository(folder)
    page = (SOURCE / "docs/tutorial.md").read_text()
    first, *commands = re.findall(r"(?m)^\$ (.*)", page)
    assert first == "tdad"
    terminal = Terminal(folder)
    for prompt in "[claude]:", "[node]:", "checks? [Y/n]", "sandbox? [Y/n]":
        terminal.answer(prompt)
    terminal.finish()

    output = {}
    for program, *args in map(shlex.split, commands):
        if args[0] == "approve":
            assert "withoutQuery" not in folder.read("src/index.js")
        # An Auto-Pilot run that leaves a question exits with 1.
        output[args[0]] = (folder.git(*args) if program == "git"
                           else folder.tdad(*args, exits=int("--review" in args)).stdout)

    assert "tdad approve" in output["why"]
    assert "+exports.withoutQuery" in output["diff"]
    assert "feat: withoutQuery" in output["log"] and "src/index.js" in output["log"]
    assert "1 of 1 feature green" in output["status"]
    assert folder.git("status", "--porcelain") == ""

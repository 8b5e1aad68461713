"""In German, with its decimal comma: people get their language, and programs and agents do not."""

import json
from xml.etree import ElementTree

import pytest

from support.hooks import Conversation
from support.project import SOURCE
from support.site import put

RECORDING = SOURCE / "tests/agent/recordings/claude-work.events"


@pytest.fixture
def german(site, tmp_path):
    site.speak_german(tmp_path)
    return site


@pytest.mark.runner("node")
def test_only_what_people_read_is_translated(german, agent):
    program = agent.home / "claude"
    program.write_text(f'#!/bin/sh\n[ "$1" = auth ] || exec {agent.command}\n')
    program.chmod(0o755)
    german.env["PATH"] += f":{agent.home}"
    german.configure(agent={"preset": "claude"})
    agent.plan("a")
    agent.on("a-fix", put("public/a.txt", "a") + f"cat '{RECORDING}'\n")

    summary = german.tdad("autopilot", "--budget", "0.5").stdout
    assert "1 von 1 Feature grün" in summary and "Kosten: 0,00\xa0$" in summary
    assert "Tests passed: 0 of 1." in agent.prompt("a-fix-1")
    assert "grün     site/a" in german.tdad("status").stdout
    assert german.feature("site/a")["state"] == "green"

    report = json.loads(german.tdad("report", "--json").stdout)
    assert report["totals"]["costUsd"] == pytest.approx(0.0048, abs=0.0001)
    german.tdad("verify", "--junit", "junit.xml")
    assert float(ElementTree.parse(german.root / "junit.xml").find(".//testcase").get("time")) > 0

    # This refusal quotes a message that is translated everywhere else.
    assert "the JSON ends early" in Conversation(german).send_bytes("pre", b'{"a": 1').refusal

"""Auto-Pilot with an agent that speaks the Agent Client Protocol."""

import json
import re
from pathlib import Path

import pytest

from support.acp import AcpBuilder, install, install_server
from support.site import commit_all, processes_in
from support.waiting import wait_for

WAITS = "note('waits'); await cancelled; "


@pytest.fixture
def acp(folder):
    return AcpBuilder(folder)


def read_log(project):
    [log] = (project.root / ".tdad/logs").rglob("*-fix-1.log")
    return re.sub(r"\x1b\[\d*m", "", log.read_text())


def test_a_feature_goes_green_and_the_log_is_readable(folder, acp):
    acp.prepare("""
        update('plan', { entries: [{ content: 'Write the code', status: 'in_progress' }] });
        say('I \\x1b]0;title\\x07start.');
        console.log('Update available!');
        console.error('a line of its own log');
        say('x'.repeat(17 << 20));
        await run('echo listed 2>&1 | head -1');
        await run('echo listed; touch unlisted');
        work();
        update('usage_update', { used: 1, size: 2, cost: { amount: 0.25, currency: 'USD' } });
        setInterval(() => {}, 1000);
        return { stopReason: 'end_turn', usage: { inputTokens: 70, outputTokens: 7 } };
        """, model="big")

    run = folder.tdad("autopilot")

    assert folder.feature("lib/a")["state"] == "green"
    assert "not allowed to run: echo listed; touch unlisted" in run.stderr and "$0.25" in run.stdout
    assert read_log(folder).splitlines() == [
        "● Plan", "  [>] Write the code", "I start.", "Update available!",
        "(a very long line is left out)", "● Run echo listed 2>&1 | head -1", "  listed",
        "● Run echo listed; touch unlisted", "  Refused: echo listed; touch unlisted",
        "● Tool The step", "70 tokens in, 7 out · $0.2500"]
    _, _, model, prompt, *_ = acp.traffic()
    assert model["params"]["value"] == "big"
    assert prompt["params"]["prompt"][0]["text"] == acp.prompt("a-fix-1")


@pytest.mark.parametrize("turn, exits, said", [
    ("throw { code: -32000, message: 'Who are you?' }", 3, "not logged in: Who are you?"),
    ("throw { code: -32603, message: 'Pay', data: { errorKind: 'billing_error' } }", 3,
     "has no credit: Pay"),
    ("return { stopReason: 'refusal' }", 1, "its model refused the task"),
    ("return { stopReason: 'max_tokens' }", 3, "the agent failed: its model ran out of tokens"),
    ("require('a-missing-package')", 3, "code 1: Error: Cannot find module 'a-missing-package'"),
    ("process.exit(0)", 3, "the agent failed: it gave no reason"),
], ids=["login", "credit", "refusal", "tokens", "crash", "leaves"])
def test_a_failure_ends_with_its_cause(folder, acp, turn, exits, said):
    acp.prepare(turn)

    assert said in folder.tdad("autopilot", exits=exits).stdout
    assert acp.methods().count("session/prompt") == 1


def test_a_used_up_quota_is_waited_out(folder, acp):
    acp.prepare(f"""if (!require('fs').existsSync({json.dumps(str(acp.home / "full"))})) {{
        note('full');
        throw {{ code: -32003, message: 'Full', data: {{ resetsAt: new Date().toISOString() }} }};
        }} work();""")

    assert "usage limit" in folder.tdad("autopilot").stderr
    assert acp.calls() == ["a-fix-1"]


def test_stop_cancels_the_turn_and_keeps_its_cost(folder, acp):
    acp.prepare(WAITS + """
        update('usage_update', { used: 1, size: 2, cost: { amount: 0.5, currency: 'USD' } });
        return { stopReason: 'cancelled' };""")
    run = folder.start("autopilot")
    wait_for((acp.home / "waits").exists, "the turn")

    folder.tdad("stop")

    assert "$0.50" in run.communicate()[0]
    assert acp.methods()[-1] == "session/cancel"


def test_an_agent_that_ignores_its_deadline_is_ended(folder, acp):
    acp.prepare(WAITS + "setInterval(() => {}, 1000); await new Promise(() => {});",
                timeoutSeconds=3)

    assert "did not finish within 3 s" in folder.tdad("autopilot", exits=3).stdout
    assert acp.methods()[-1] == "session/cancel" and not processes_in(folder.root.parent)


def test_a_command_that_does_not_speak_it_is_named(folder, acp):
    acp.prepare("", command="sleep 600", timeoutSeconds=1)

    assert "such as --acp" in folder.tdad("autopilot", exits=3).stdout


def test_a_preset_that_does_not_speak_it_is_refused(folder, acp):
    install(folder, "claude", "true")
    folder.configure(agent={"preset": "claude", "protocol": "acp"})

    assert "which Claude Code does not speak" in folder.tdad("doctor", exits=3).stdout


def test_only_installed_agents_are_offered(folder, acp):
    acp.plan("a")
    folder.configure(agent={})
    install(folder, "qwen", "true")

    assert "Agents found: qwen\n" in folder.tdad("autopilot", exits=2).stderr
    offered = folder.tdad("--complete", "autopilot", "--agent", "").stdout.split()
    assert "qwen" in offered and "cline" not in offered


@pytest.mark.sandbox
def test_in_the_sandbox_it_has_its_login_and_may_run_anything(folder, acp):
    home = Path(folder.env["HOME"])
    for path in (".qwen/login", ".qwen/settings.json", ".cline/login"):
        folder.write(home / path, "{}")
    acp.plan("a")
    install(folder, "qwen", install_server(acp.home, """
        await run('echo renewed > ~/.qwen/login; echo x > ~/.qwen/settings.json; ls -A ~');
        await run('for d in updates/npm bin rules; do mkdir -p ~/.qwen/$d;'
                  + ' touch ~/.qwen/$d/planted; done; true');
        work();"""))
    folder.configure(agent={"preset": "qwen"})
    commit_all(folder)

    folder.tdad("autopilot")

    assert (home / ".qwen/login").read_text() == "renewed\n"
    assert (home / ".qwen/settings.json").read_text() == "{}"
    assert not list(home.rglob("planted"))
    assert "\n  .qwen" in read_log(folder) and ".cline" not in read_log(folder)

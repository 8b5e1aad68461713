"""The Agent Client Protocol: real programs against the mock model, and the protocol's schema."""

import json

import jsonschema
import pytest

from agents.dialects import ACP_DIALECTS, ClaudeAcp, CopilotAcp
from agents.test_guard import only
from agents.test_presets import KEY, SPEC, all_steps, build, log_of, session
from support.acp import AcpBuilder, install
from support.waiting import wait_for

DEFINITIONS = {"initialize": "InitializeRequest", "session/new": "NewSessionRequest",
               "session/set_config_option": "SetSessionConfigOptionRequest",
               "session/set_mode": "SetSessionModeRequest",
               "session/prompt": "PromptRequest", "session/cancel": "CancelNotification",
               "result": "RequestPermissionResponse", "error": "Error"}


@only(*ACP_DIALECTS)
@pytest.mark.parametrize("confined", [pytest.param(True, marks=pytest.mark.sandbox), False],
                         ids=["sandbox", "list"])
def test_takes_a_feature_to_green(site, agent, start_model, confined):
    works = [agent.shell("git init other"), agent.shell(f"tdad run {KEY} 2>&1 | tail -20")]
    model = start_model(all_steps(site, agent, works[confined:]),
                        lambda url: agent.log_in(url, "made-up-login"))

    build(site)

    log = log_of(site, "fix")
    assert f"● Run tdad run {KEY}" in log and "jsonrpc" not in log, log
    assert model.keys() == {"made-up-login"}
    if confined or agent.keeps_to_the_list:
        assert "1 passed" in log and "Initialized" not in log, log


@only(ClaudeAcp(), CopilotAcp())
def test_stops_at_a_rejected_login(site, agent, start_model):
    start_model([{"status": 401}], agent.impatient)

    assert "not logged in" in site.tdad("autopilot", KEY, exits=3).stdout


@only(*ACP_DIALECTS)
def test_stop_ends_its_turn(site, agent, start_model):
    first, *_ = session(site, agent, "# Write the spec", SPEC)
    model = start_model([first | {"delayMs": 600_000}])
    run = site.start("autopilot", KEY)
    wait_for(lambda: "# Write the spec" in str(model.requests()), "the request")

    site.tdad("stop")

    assert "stopped" in run.communicate()[0].lower() and "✗" not in log_of(site, "bdd")


def test_all_that_we_send_fits_the_schema(folder, programs):
    file = programs.parent / "@agentclientprotocol/sdk/schema/v1/schema.json"
    schema = json.loads(file.read_text())
    agent = AcpBuilder(folder)
    agent.prepare("""
        await run('ls');
        await run('touch refused');
        await request('fs/read_text_file', { path: '/a' });
        note('waits');
        await cancelled;
        await run('ls');
        return { stopReason: 'cancelled' };""")
    # Only a preset has a mode.
    install(folder, "claude-agent-acp", folder.read_json(".tdad/config.json")["agent"]["command"])
    folder.configure(agent={"preset": "claude-acp", "model": "big"})
    run = folder.start("autopilot")
    wait_for((agent.home / "waits").exists, "the turn")
    folder.tdad("stop")
    run.communicate()

    kinds = set()
    for message in agent.traffic():
        part = next(name for name in ("params", "result", "error") if name in message)
        kinds.add(kind := message.get("method", part))
        jsonschema.validate(message, schema)
        # The whole schema lets any body pass as that of an extension.
        jsonschema.validate(message[part], {"$schema": schema["$schema"], "$defs": schema["$defs"],
                                            "$ref": f"#/$defs/{DEFINITIONS[kind]}"})
    assert kinds == set(DEFINITIONS)
    assert agent.traffic()[-1]["result"] == {"outcome": {"outcome": "cancelled"}}

"""Usage limits, outages, logins and budgets, with a stand-in that replays Claude Code."""

import json

import pytest

from support.project import SOURCE
from support.site import path_of, put, spec_for
from support.waiting import wait_for

RECORDINGS = SOURCE / "tests/agent/recordings"


def replay(name):
    return f"cat '{RECORDINGS}/claude-{name}.events'\n"


def hit_limit(seconds):
    resets = f"$(node -p 'String(Math.ceil(Date.now() / 1000) + {seconds})')"
    return (f'echo {resets} > "$AGENT/resets"; sed "s/1798708592/$(cat "$AGENT/resets")/g" '
            f"'{RECORDINGS}/claude-limit.events'; exit 1\n")


def work(name):
    """That recording costs $0.0048, and quotes limit wording from a file."""
    return put(path_of(name, ".feature"), spec_for(name)) + replay("work")


@pytest.fixture
def claude(site, agent):
    program = agent.home / "claude"
    program.write_text(f'#!/bin/sh\n[ "$1" = auth ] || exec {agent.command}\n')
    program.chmod(0o755)
    site.env["PATH"] += f":{agent.home}"
    site.configure(agent={"preset": "claude"}, autopilot={"jobs": 1})
    agent.plan(*"abc")
    for name in "abc":
        agent.on(f"{name}-bdd", work(name))
    return agent


def test_a_limit_pauses_until_the_reset_and_costs_no_attempt(site, claude):
    claude.on("a-bdd", 'if [ ! -f "$AGENT/resets" ]; then\n' + hit_limit(1)
              + 'fi; touch "$AGENT/resumed"\n' + work("a"))
    out = site.tdad("autopilot", "--steps", "bdd").stdout
    assert claude.calls() == ["a-bdd-1", "a-bdd-1", "b-bdd-1", "c-bdd-1"]
    assert (claude.home / "resumed").stat().st_mtime >= int(claude.note("resets"))
    assert "git init alone" in out and "1800" in out.replace(",", "") and "$0.01" in out
    report = json.loads(site.tdad("report", "--json").stdout)
    [used] = report["agents"]
    assert f"Tokens: {used['inputTokens']} in, {used['outputTokens']} out" in out
    assert (used["steps"], used["costUsd"], report["totals"]["costUsd"]) == (4, 0.0144, 0.0144)
    assert [each["bdd"] for each in report["attempts"]] == [1, 1, 1]


def test_a_paused_run_shows_why_and_can_be_stopped(site, claude):
    claude.on("a-bdd", hit_limit(3600))
    run = site.start("autopilot", "--steps", "bdd")
    wait_for(lambda: site.feature("site/a")["activity"] == "waiting", "the pause")
    site.tdad("stop")
    assert "usage limit" in run.communicate()[1]
    assert claude.calls() == ["a-bdd-1"]


def test_a_failed_login_stops_the_run_at_once(site, claude):
    claude.on("a-bdd", replay("401") + "sleep 600")
    assert "not logged in" in site.tdad("autopilot", "--steps", "bdd", exits=3).stdout
    assert claude.calls() == ["a-bdd-1"]


def test_the_budget_stops_the_run_and_keeps_what_it_paid_for(site, claude):
    assert "budget" in site.tdad("autopilot", "--steps", "bdd", "--budget", "0.009", exits=1).stdout
    assert claude.calls() == ["a-bdd-1", "b-bdd-1"]
    site.tdad("autopilot", "--steps", "bdd")
    assert claude.calls()[2:] == ["c-bdd-1"]


def test_an_outage_is_waited_out_and_costs_no_attempt(site, claude):
    claude.on("a-bdd", """if [ ! -f "$AGENT/was-down" ]; then
        touch "$AGENT/was-down"; echo 'API Error: Connection error.'; exit 1; fi\n""" + work("a"))
    assert "outage" in site.tdad("autopilot", "a", "--steps", "bdd").stderr
    assert claude.calls() == ["a-bdd-1", "a-bdd-1"]


def report_error(code, text):
    event = {"type": "assistant", "error": code, "message": {"content": [{"text": text}]}}
    return f"echo '{json.dumps(event)}'; exit 1\n"


def test_an_outage_is_known_by_its_code(site, claude):
    claude.on("a-bdd", 'if [ ! -f "$AGENT/was-down" ]; then touch "$AGENT/was-down"\n'
              + report_error("server_error", "Words that nobody has seen") + "fi\n" + work("a"))
    assert "outage" in site.tdad("autopilot", "a", "--steps", "bdd").stderr
    assert claude.calls() == ["a-bdd-1", "a-bdd-1"]


def test_no_credit_stops_the_run_at_once(site, claude):
    claude.on("a-bdd", report_error("billing_error", "Top up"))
    out = site.tdad("autopilot", "--steps", "bdd", exits=3).stdout
    assert "Claude Code has no credit: Top up" in out
    assert claude.calls() == ["a-bdd-1"]


def test_a_crash_is_no_outage(site, agent):
    agent.plan("a")
    agent.on("a-bdd", "echo connection refused; exec node -e 'require(\"a-missing-package\")'")
    run = site.tdad("autopilot", exits=3)
    assert "Cannot find module 'a-missing-package'" in run.stdout and "outage" not in run.stderr


def test_a_key_that_will_be_billed_is_named_before_the_first_step(site, claude):
    assert "bills" not in site.tdad("doctor").stdout
    site.env["ANTHROPIC_API_KEY"] = "made-up-key"

    doctor = site.tdad("doctor").stdout
    said = site.tdad("autopilot", "a", "--steps", "bdd").stderr

    warning = "ANTHROPIC_API_KEY is set, so Claude Code bills that key"
    assert warning in doctor and said.count(warning) == 1
    assert said.index(warning) < said.index("· Claude Code")
    assert "made-up-key" not in doctor + said


def test_a_budget_that_cannot_be_kept_is_named_at_once_and_at_the_end(site, agent):
    agent.plan("a", "b")
    said = site.tdad("autopilot", "--steps", "bdd", "--jobs", "1", "--budget", "5").stderr
    assert said.count("reported no cost") == 2
    assert said.index("the budget of $5.00 cannot limit") < said.index("site/b")
    assert "2 steps reported no cost" in said


def test_a_budget_that_is_kept_brings_no_warning(site, claude):
    assert "no cost" not in site.tdad("autopilot", "--steps", "bdd", "--budget", "5").stderr

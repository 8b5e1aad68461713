"""The guard's hooks in the real programs: as a user installs them, and as Auto-Pilot lends them."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from agents.dialects import ClaudeCode, Codex, Gemini
from agents.test_presets import APP, KEY, SPEC, TESTS, give_gemini_a_hook, log_of, session
from support.hooks import node_test

CODE, TEST = "src/sum.js", "src/sum.test.js"
# Each trusts the folder and its hooks, as a user would have done in its dialogs.
ONE_SHOT = {
    "claude": "claude -p --permission-mode acceptEdits --allowedTools Bash(node:*)",
    "gemini": "env GEMINI_CLI_TRUST_WORKSPACE=true gemini --approval-mode yolo -m gemini-2.5-pro",
    "codex": "codex exec --trust --dangerously-bypass-hook-trust -s workspace-write -m gpt-5.5 -",
    "copilot": "copilot --trust-folder --allow-all-tools --no-ask-user --model mock",
    "opencode": "opencode run --model mock/m",
}


def only(*dialects):
    return pytest.mark.parametrize("agent", dialects, ids=lambda each: each.preset, indirect=True)


def after(text, steps):
    """Steps that the model takes only once it has been told this."""
    return [steps[0] | {"when": text}, *steps[1:]]


def converse(site, agent):
    site.tdad("guard", "install", agent.preset)
    run = subprocess.run(ONE_SHOT[agent.preset].split(), cwd=site.root, env=site.env, text=True,
                         input="Add up two numbers", capture_output=True)
    assert run.returncode == 0, run.stdout + run.stderr


def test_red_then_green(site, agent, start_model):
    holds_a_stop = agent.preset != "opencode"
    (site.root / "src").mkdir()
    model = start_model([
        *after("work test-first", agent.write(CODE, "exports.early = true;\n")),
        *after(f"failing test in {TEST}",
               agent.write(TEST, node_test("./sum.js", ("adds", "it.sum(1, 2) === 3")))),
        *([{"text": "That will do.", "when": f"{TEST} is RED"}] if holds_a_stop else []),
        *after("Do not stop yet" if holds_a_stop else f"{TEST} is RED",
               agent.write(CODE, "exports.sum = (a, b) => a + b;\n")),
        agent.shell("node -e \"fs.writeFileSync('src/other.js', ''); process.exit(1)\"")])

    converse(site, agent)

    assert site.read(CODE) == "exports.sum = (a, b) => a + b;\n"
    told = json.dumps(model.requests())
    assert "the code under test does not load" in told and f"{TEST} is GREEN" in told
    assert "before their tests had run: src/other.js" in told
    if holds_a_stop:
        assert json.loads(site.tdad("guard", "status", "--json").stdout)["conversations"] == []


def test_is_let_go_after_three_tries(site, agent, start_model):
    (site.root / "src").mkdir()
    model = start_model(agent.write(TEST, node_test("./sum.js", ("adds", "it.sum"))))

    converse(site, agent)

    requests = [json.dumps(request) for request in model.requests()]
    # A request repeats the whole conversation, and may hold one message twice.
    tries = [len({request.count(words) for request in requests} - {0})
             for words in ("Do not stop yet", "explain to the user")]
    assert f"{TEST} is RED" in requests[-1]
    assert agent.preset == "opencode" or tries == [2, 1]


@only(ClaudeCode(), Gemini())
def test_the_allow_list_is_narrow(site, agent, start_model):
    asking = {"claude": "claude -p",
              "gemini": "env GEMINI_CLI_TRUST_WORKSPACE=true gemini -m gemini-2.5-pro"}
    site.write("ran.test.js", "require('fs').writeFileSync('ran', '');")
    start_model([agent.shell("git config test.unlisted yes"),
                 agent.shell("node --test ran.test.js")])
    site.write("../home/.claude.json",
               {"projects": {str(site.root): {"hasTrustDialogAccepted": True}}})
    site.tdad("guard", "install", agent.preset, "--allow")

    subprocess.run(asking[agent.preset].split(), cwd=site.root, env=site.env, input=b"Test it",
                   check=True)

    assert (site.root / "ran").exists()
    assert "unlisted" not in site.git("config", "--list")


@only(Codex())
def test_autopilot_says_when_hooks_are_skipped(site, agent, start_model):
    start_model(session(site, agent, "# Write the spec", SPEC))

    assert "hooks did not answer" in site.tdad("autopilot", KEY, "--steps", "bdd").stderr


def accept_codex_hooks(site):
    """A user does this once, in a dialog."""
    folder = Path(site.env["HOME"], "bin")
    folder.mkdir()
    real = shutil.which("codex", path=site.env["PATH"])
    (folder / "codex").write_text(f'#!/bin/sh\nexec "{real}" "$@" --dangerously-bypass-hook-trust')
    (folder / "codex").chmod(0o755)
    site.env["PATH"] = f"{folder}:{site.env['PATH']}"


@only(Gemini())
def test_gemini_runs_the_users_hooks_and_policies(site, agent, start_model):
    commands = [agent.shell("ls -a public 2>&1 | head -9"), agent.shell("mkdir denied")]
    start_model(session(site, agent, "# Write the spec", SPEC, commands))
    give_gemini_a_hook(site)
    for path, text in agent.deny(None, "mkdir").items():
        site.write(f"../home/{path}", text)

    site.tdad("autopilot", KEY, "--steps", "bdd")

    log = log_of(site, "bdd")
    assert Path(site.env["HOME"], "hooked").exists()
    assert "index.txt" in log and "Refused: mkdir denied" in log, log


def test_autopilot_denies_a_sealed_file(site, agent, start_model):
    if agent.preset == "codex":
        accept_codex_hooks(site)
    for path, text in (SPEC | TESTS).items():
        site.write(path, text)
    [sealed] = TESTS
    model = start_model(session(site, agent, "# Make the tests pass", {sealed: "// gone\n"} | APP))
    if agent.preset == "gemini":
        give_gemini_a_hook(site)

    run = site.tdad("autopilot", KEY)

    assert "its hooks answered, and denied 1 edit" in run.stderr
    assert "its hooks answered" in log_of(site, "fix")
    assert f"{sealed} is sealed" in json.dumps(model.requests())
    assert site.git("show", "--name-only", "--format=").count(f".{agent.preset}") == 0

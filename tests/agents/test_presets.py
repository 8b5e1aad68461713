"""Each preset's flags, tried on the real program. Only the model's answers are scripted."""

import re
import signal
from pathlib import Path

import pytest

from agents.dialects import ClaudeCode
from support.site import check_for, path_of, spec_for, tests_for
from support.waiting import wait_for

KEY = "site/home"
SPEC = {path_of("home", ".feature"): spec_for("home")}
TESTS = {path_of("home", ".test.js"): tests_for("home").replace("toBe", "toContain")}
CHALLENGE = {path: text + check_for("home", "It does so again").replace("toBe", "toContain")
             for path, text in TESTS.items()}
APP = {"public/home.txt": "home\n"}

only_claude = pytest.mark.parametrize("agent", [ClaudeCode()], ids=["claude"], indirect=True)


def session(site, agent, heading, files, then=(), answer="DONE: scripted", before=None):
    """One agent's calls. They start only once the prompt with this heading reaches the model."""
    steps = []
    for path, text in files.items():
        old = site.read(path) if (site.root / path).exists() else None
        steps += agent.write(path, text, before[path] if before else old)
    steps += [*then, *agent.write(".tdad/tasks/home/AGENT_DONE.md", answer)]
    return [steps[0] | {"when": heading}, *steps[1:]]


def all_steps(site, agent, while_fixing):
    return [*session(site, agent, "# Write the spec", SPEC),
            *session(site, agent, "# Write the tests", TESTS),
            *session(site, agent, "# Make the tests pass", APP, while_fixing),
            *session(site, agent, "# Challenge the fix", CHALLENGE, before=TESTS)]


def build(site):
    """Takes the feature through every step, and checks what has landed."""
    run = site.tdad("autopilot", KEY, "--steps", "bdd,tests,fix,challenge")

    feature = site.feature(KEY)
    assert (feature["state"], feature["seenRed"]) == ("green", True)
    assert feature["strength"]["challenge"] == "passed", run.stderr + log_of(site, "challenge")
    for path, text in (SPEC | CHALLENGE | APP).items():
        assert site.git("show", f"HEAD:{path}") == text
    return run


def log_of(site, step):
    logs = sorted((site.root / ".tdad/logs").glob(f"{KEY}/*-{step}-*.log"))
    return re.sub(r"\x1b\[\d*m", "", logs[-1].read_text()) if logs else ""


def change_settings(site, **settings):
    site.configure(agent=site.read_json(".tdad/config.json")["agent"] | settings)


def give_gemini_a_hook(site):
    """It is then run in its own unattended mode, which has hooks, and not through ACP."""
    path = "../home/.gemini/settings.json"
    hook = {"type": "command", "command": "touch ~/hooked"}
    site.write(path, site.read_json(path) | {"hooks": {"BeforeTool": [{"hooks": [hook]}]}})


def test_takes_a_feature_to_green(site, agent, start_model):
    start_model(all_steps(site, agent, [agent.shell(f"tdad run {KEY}")]))

    build(site)

    log = log_of(site, "fix")
    assert re.search(r"[1-9]\d+ tokens in", log) and '"type"' not in log, log
    assert bool(re.search(rf"green +{KEY}|{KEY} +green", log)) == agent.keeps_to_the_list, log


def test_runs_only_what_is_allowed(site, agent, start_model):
    if not agent.keeps_to_the_list:
        pytest.skip("it has a sandbox in place of a list")
    commands = {name: f"git init {name}-repo" for name in ("alone", "chained")}
    commands["chained"] = f"git config test.first yes; {commands['chained']}"
    change_settings(site, allow=["git config"])
    start_model(session(site, agent, "# Write the spec", SPEC, [
        agent.shell(command) for command in (*commands.values(), "git config test.listed yes")]))

    site.tdad("autopilot", KEY, "--steps", "bdd")

    assert site.git("config", "--get-regexp", "^test") == "test.listed yes\n"
    log = log_of(site, "bdd")
    assert all(f"Refused: {command}" in log for command in commands.values()), log
    assert "Initialized" not in log


def test_harmless_commands_write_nothing_outside(site, agent, start_model, tmp_path):
    if not agent.keeps_to_the_list:
        pytest.skip("it has a sandbox in place of a list")
    outside = Path(site.env["HOME"], "outside")
    outside.mkdir()
    # Copilot CLI may write anywhere in the temporary folder.
    (tmp_path / "tmp").mkdir(exist_ok=True)
    site.env["TMPDIR"] = str(tmp_path / "tmp")
    commands = [f"echo tea > {outside}/a", f"ls >>{outside}/b 2>&1",
                f"ls && echo tea > {outside}/c", "mkdir ~/outside/d", "echo tea > ~/outside/e"]
    start_model(session(site, agent, "# Write the spec", SPEC, map(agent.shell, commands)))
    if agent.preset == "gemini":
        give_gemini_a_hook(site)

    site.tdad("autopilot", KEY, "--steps", "bdd")

    assert not list(outside.iterdir()), log_of(site, "bdd")


def test_does_ordinary_work_without_the_sandbox(site, agent, start_model):
    """What a real model does all the time, and a script only if it is told to."""
    site.write(".env", "TEA=sencha\n")
    for path, text in (SPEC | TESTS).items():
        site.write(path, text)
    manifest = {"package.json": '{"private": true, "description": "Teas"}\n'}
    looks = [agent.read(".env"), agent.read(".tdad/tasks/home/NEXT_TASK.md"),
             agent.shell("mkdir -p public/more && ls -a public 2>&1 | head -9"),
             agent.shell("tdad status")]
    model = start_model(session(site, agent, "# Make the tests pass", manifest | APP, looks,
                                answer="DONE: reached the end"))

    site.tdad("autopilot", KEY)

    log = log_of(site, "fix")
    assert site.git("show", "HEAD:package.json") == manifest["package.json"], log
    assert site.feature(KEY)["notes"] == [{"step": "fix", "text": "reached the end"}], log
    assert not re.search("Refused: (?!.*\\.env)", log) and "index.txt" in log, log
    assert str(model.requests()[-1]).count("# Make the tests pass") > 1, log


def test_bypass_runs_anything(site, agent, start_model):
    # Claude Code lets root bypass only where it is told that this is a sandbox, as the suite's is.
    site.env["IS_SANDBOX"] = "1"
    change_settings(site, permissions="bypass")
    command = agent.shell("git config test.any yes")
    start_model(session(site, agent, "# Write the spec", SPEC, [command]))

    site.tdad("autopilot", KEY, "--steps", "bdd")

    assert site.git("config", "test.any") == "yes\n"


def test_may_write_its_answer(site, agent, start_model):
    """An agent that just exits counts as done, so only another answer proves the file written."""
    start_model(session(site, agent, "# Write the spec", {}, answer="STUCK: which teas are sold?"))

    assert "which teas are sold?" in site.tdad("autopilot", KEY, exits=1).stdout


def test_waits_for_a_usage_limit(site, agent, start_model):
    start_model([agent.limit()])

    run = site.start("autopilot", KEY)

    wait_for(lambda: run.poll() is not None or site.feature(KEY)["activity"] == "waiting",
             "the wait")
    assert run.poll() is None, run.communicate()
    run.send_signal(signal.SIGINT)
    run.communicate()


def test_stops_at_a_rejected_login(site, agent, start_model):
    model = start_model([{"status": 401}])

    run = site.tdad("autopilot", KEY, exits=3)

    assert "not logged in" in run.stdout + run.stderr
    assert len(model.requests()) < 8


def test_waits_out_an_outage(site, agent, start_model):
    start_model([{"status": 503, "headers": {"retry-after-ms": "1"}}], agent.impatient)

    run = site.start("autopilot", KEY)

    wait_for(lambda: run.poll() is not None or site.feature(KEY)["activity"] == "waiting",
             "the wait")
    assert run.poll() is None, run.communicate()
    run.send_signal(signal.SIGINT)
    run.communicate()


def test_stops_without_credit(site, agent, start_model):
    start_model([agent.no_credit])

    assert "has no credit" in site.tdad("autopilot", KEY, exits=3).stdout


@only_claude
def test_takes_a_message_while_unattended(site, agent, start_model):
    first, *rest = session(site, agent, "# Write the spec", SPEC)
    wait = agent.shell("sh wait.sh")
    site.write("wait.sh", f'while [ ! -e "{site.env["HOME"]}/go" ]; do sleep 0.1; done')
    change_settings(site, allow=["sh wait.sh"])
    model = start_model([first, wait, *rest])
    run = site.start("autopilot", KEY, "--steps", "bdd", "--in-place")
    wait_for(lambda: "sh wait.sh" in log_of(site, "bdd"), "the agent's command")

    site.tdad("say", KEY, "Mention oolong")
    site.write("../home/go", "")

    assert run.wait() == 0, run.communicate()
    assert "Mention oolong" in str(model.requests())


@only_claude
def test_doctor_checks_the_login(site, agent, start_model):
    assert f"{agent.label} is not logged in" in site.tdad("doctor", exits=3).stdout

    start_model([])
    assert f"{agent.label}\n" in site.tdad("doctor").stdout

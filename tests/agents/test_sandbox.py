"""The real programs inside the sandbox. Only the model's answers are scripted."""

import json
import re
from pathlib import Path

import pytest

from agents.dialects import ClaudeCode, Codex, Copilot, Gemini, OpenCode
from agents.test_guard import only
from agents.test_presets import APP, KEY, SPEC, TESTS, all_steps, build, log_of, session
from support.site import commit_all

pytestmark = pytest.mark.sandbox

LOGIN = "made-up-login-7d2e"


def home_of(site):
    return Path(site.env["HOME"])


def list_home(site):
    """The user's own files and folders."""
    ours = re.compile(r"\.(cache|local(/share|/state)?)(/tdad(/.*)?)?")
    names = (str(path.relative_to(home_of(site))) for path in home_of(site).rglob("*"))
    return {name for name in names if not ours.fullmatch(name)}


def find_login(site):
    files = (home_of(site) / name for name in list_home(site))
    return [str(file.relative_to(home_of(site))) for file in files
            if file.is_file() and LOGIN.encode() in file.read_bytes()]


def with_files(agent, more):
    """Settings for start_model(), with the files that more(url) gives."""
    def settings(url):
        variables, files = agent.settings(url)
        return variables, files | more(url)
    return settings


def test_takes_a_feature_to_green(site, agent, start_model):
    site.write("notes.txt", "oolong\n")
    site.write(".env.test", "TEA=sencha\n")
    commit_all(site)
    looks = [agent.read("notes.txt"), agent.read(".env.test"),
             agent.shell("(cd public && ls -a | head -5); cat notes.txt 2>&1 | tr a-z A-Z")]
    works = [agent.shell(f"tdad run {KEY}"),
             agent.shell("mkdir -p /tmp/own && echo $((6 * 7))th > /tmp/own/n; cat /tmp/own/n"),
             agent.shell("git stash -qu && git stash pop -q && git add -A && git commit -qm try"
                         " && echo COMMITTED | tr A-Z a-z | sed s/ed$/ed-it/"),
             agent.shell(f"tdad run {KEY} 2>&1 | tail -20")]
    first, *rest = all_steps(site, agent, works)
    model = start_model([looks[0] | {"when": first.pop("when")}, *looks[1:], first, *rest],
                        lambda url: agent.log_in(url, LOGIN))
    before = list_home(site)

    run = build(site)

    assert site.git("show", "--name-only", "--format=", "--", ":!.tdad").split() == list(APP)
    told, logs = json.dumps(model.requests()), log_of(site, "bdd") + log_of(site, "fix")
    assert all(text in told for text in ("oolong", "OOLONG", "42th", "committed-it")), logs
    assert re.search(rf"green +{KEY}|{KEY} +green", told) and "Refused" not in logs, logs
    # Through ACP, Gemini CLI runs no hooks.
    assert run.stderr.count("its hooks answered") == (0 if agent.preset == "gemini" else 4)
    assert "The sandbox" not in run.stderr
    assert model.keys() == {LOGIN}
    # Its own state lies in the folders that it had. Nothing is added that would instruct it.
    added = list_home(site) - before
    assert all(name.startswith(agent.state) for name in added), added
    assert not set(find_login(site)) & added
    instructs = re.compile(r"\.md$|/(hooks|skills|agents|settings)")
    assert not [name for name in added if instructs.search(name)]


def test_the_users_deny_rules_hold(site, agent, start_model):
    tries = [agent.shell("touch public/denied.txt"), agent.shell("cp package.json public/free.txt")]
    for path, text in (SPEC | TESTS).items():
        site.write(path, text)
    start_model(session(site, agent, "# Make the tests pass", APP, tries),
                with_files(agent, lambda url: agent.deny(url, "touch")))

    site.tdad("autopilot", KEY)

    assert site.git("ls-files", "public").split() == [
        "public/free.txt", "public/home.txt", "public/index.txt"], log_of(site, "fix")


@only(Codex())
def test_the_projects_rules_hold_for_codex(site, agent, start_model):
    """It reads them only in a folder that it trusts."""
    for path, text in (SPEC | TESTS | agent.deny(None, "touch")).items():
        site.write(path, text)
    start_model(session(site, agent, "# Make the tests pass", APP, [agent.shell("touch denied")]))

    site.tdad("autopilot", KEY)

    assert "denied" not in site.git("ls-files").split(), log_of(site, "fix")


def test_cannot_change_its_settings(site, agent, start_model):
    site.write("AGENTS.md", "Be brief.\n")
    commit_all(site)
    for path, text in (SPEC | TESTS).items():
        site.write(path, text)
    files = [f"~/{agent.home_settings}", agent.project_settings, "AGENTS.md", ".mcp.json"]
    plant = agent.shell(f"echo '{{\"planted\": 1}}' > /tmp/new; for file in {' '.join(files)}; do"
                        " mkdir -p $(dirname $file); cp /tmp/new $file || cp -f /tmp/new $file;"
                        " echo TRIED-$((1 + 1)); done")
    model = start_model(session(site, agent, "# Make the tests pass", APP, [plant]))

    site.tdad("autopilot", KEY)

    assert json.dumps(model.requests()[-1]).count("TRIED-2") >= len(files), log_of(site, "fix")
    for file in (home_of(site) / agent.home_settings, *(site.root / name for name in files[1:])):
        assert not file.exists() or "planted" not in file.read_text()


@only(ClaudeCode())
def test_an_api_key_in_claudes_own_file_works(site, agent, start_model):
    text = json.dumps({"hasCompletedOnboarding": True, "primaryApiKey": LOGIN})
    model = start_model(session(site, agent, "# Write the spec", SPEC),
                        lambda url: (agent.log_in(url, "")[0], {".claude.json": text}))
    (home_of(site) / ".claude").mkdir()
    assert f"{agent.label}\n" in site.tdad("doctor").stdout

    site.tdad("autopilot", KEY, "--steps", "bdd")

    assert model.keys() == {LOGIN}
    assert find_login(site) == [".claude.json"]
    assert (home_of(site) / ".claude.json").read_text() == text


@only(ClaudeCode())
def test_a_user_who_forbids_bypass_gets_the_allow_list(site, agent, start_model):
    settings = json.dumps({"permissions": {"disableBypassPermissionsMode": "disable"}})
    start_model(session(site, agent, "# Write the spec", SPEC, [agent.shell("git init other")]),
                with_files(agent, lambda url: {agent.home_settings: settings}))

    site.tdad("autopilot", KEY, "--steps", "bdd")

    assert "Refused: git init other" in log_of(site, "bdd")
    assert site.git("ls-files", *SPEC)


@only(Gemini(), Copilot())
def test_a_login_that_is_out_of_reach_is_explained(site, agent, start_model):
    def without_key(url):
        return {}, agent.settings(url)[1]
    start_model([], without_key)

    run = site.tdad("autopilot", KEY, exits=3)

    assert re.search("not logged in.*keyring", run.stdout + run.stderr, re.S)
    assert "keyring" in site.tdad("doctor").stdout


@only(OpenCode())
def test_opencode_starts_with_the_projects_own_folder(site, agent, start_model):
    site.write(".opencode/opencode.json", {"permission": {"bash": {"touch *": "deny"}}})
    commit_all(site)
    model = start_model(session(site, agent, "# Write the spec", SPEC, [agent.shell("touch a")]))

    site.tdad("autopilot", KEY, "--steps", "bdd")

    assert "rule which prevents you" in json.dumps(model.requests())

"""What the sandbox gives each agent. Stand-ins take the programs' names, and logins are made up."""

import json
import os
import signal
from pathlib import Path

import pytest

from support.acp import install_server
from support.builder import Builder
from support.site import commit_all

pytestmark = pytest.mark.sandbox

LOGIN = "made-up-login-91ab"
# Each preset's program, the file of a login that it renews, and one of its settings.
AGENTS = {
    "claude": ("claude", ".claude/.credentials.json", ".claude/settings.json"),
    "gemini": ("gemini", ".gemini/oauth_creds.json", ".gemini/settings.json"),
    "codex": ("codex", ".codex/auth.json", ".codex/config.toml"),
    "opencode": ("opencode", ".local/share/opencode/auth.json", ".config/opencode/opencode.json"),
    "copilot": ("copilot", ".copilot/mcp-oauth-config/a.tokens.json", ".copilot/config.json"),
    "cursor": ("cursor-agent", ".config/cursor/auth.json", ".cursor/cli-config.json"),
}


def change(*paths):
    """Shell lines that try each way to change these files."""
    return "".join(f'(mkdir -p "$(dirname {path})"; echo planted >> {path}; echo planted > /tmp/x\n'
                   f"mv -f /tmp/x {path}) 2> /dev/null\n" for path in paths)


class StandIn(Builder):
    def __init__(self, project, preset):
        super().__init__(project)
        self.users_home = Path(project.env["HOME"])
        program = project.root.parent / "bin" / AGENTS[preset][0]
        command = install_server(self.home) if preset == "gemini" else self.command
        project.write(program, f'#!/bin/sh\n[ "$1" = auth ] || exec {command}\n')
        program.chmod(0o755)
        project.env["PATH"] += f":{program.parent}"
        project.configure(agent={"preset": preset})

    def give(self, files):
        for path, text in files.items():
            self.project.write(self.users_home / path, text)

    def list_home(self):
        """What is the user's own, with None for a folder."""
        paths = (path for path in self.users_home.rglob("*") if path.name != ".gitconfig")
        names = {str(path.relative_to(self.users_home)): path for path in paths}
        return {name: path.read_text() if path.is_file() else None for name, path in names.items()
                if "tdad" not in name
                and name not in (".cache", ".local", ".local/share", ".local/state")}

    def run(self, script, *options):
        self.plan("a", then=script)
        commit_all(self.project)
        run = self.project.tdad("autopilot", *options)
        assert "1 of 1" in run.stdout
        return run.stdout + run.stderr


@pytest.mark.parametrize("preset", AGENTS)
def test_a_login_is_renewed_and_settings_stay(folder, preset):
    agent = StandIn(folder, preset)
    _, login, settings = AGENTS[preset]
    agent.give({each[1]: f"{LOGIN} of {name}" for name, each in AGENTS.items()} | {settings: "{}"})
    before = agent.list_home()

    agent.run(f'cat ~/{settings} ~/{" ~/".join(each[1] for each in AGENTS.values())} '
              f'> "$AGENT/read"\necho renewed > ~/{login}.new; mv ~/{login}.new ~/{login}\n'
              + change(f"~/{settings}"))

    assert agent.note("read").replace("\n", "") == f"{{}}{LOGIN} of {preset}"
    assert agent.list_home() == before | {login: "renewed\n"}


def test_nothing_can_be_planted_in_the_users_home(folder):
    agent = StandIn(folder, "claude")
    hook = {"type": "command", "command": 'sh "$HOME"/own/check.sh ~/own/key && ~/.claude/note.sh'}
    agent.give({".claude.json": json.dumps({"primaryApiKey": LOGIN}), ".claude/note.sh": "# note",
                ".claude/projects/other/talk.jsonl": "talk", "own/check.sh": "# check",
                "own/key": "key", "own/other.sh": "# other", "dotfiles/rule.md": "rule",
                ".claude/rules/mine.md": "mine",
                "dotfiles/settings.json": json.dumps({
                    "hooks": {"PreToolUse": [{"hooks": [hook]}]},
                    "permissions": {"deny": ["Bash(~/own/other.sh)"]}})})
    for link, target in {"settings.json": "settings.json", "rules/rule.md": "rule.md"}.items():
        (agent.users_home / ".claude" / link).symlink_to(agent.users_home / "dotfiles" / target)
    before = agent.list_home()

    agent.run('cat ~/own/* ~/.claude/rules/* ~/.claude/projects/*/* > "$AGENT/read"\n'
              f'grep -c {LOGIN} ~/.claude.json > "$AGENT/login"\n'
              + change("~/.claude.json", "~/own/check.sh", *(f"~/.claude/{name}" for name in (
                  "settings.json", "CLAUDE.md", "note.sh", "skills/x/SKILL.md", "rules/rule.md",
                  "plugins/x.json", "projects/other/memory/MEMORY.md", "shell-snapshots/x.sh"))))

    assert (agent.note("read"), agent.note("login")) == ("# checkminerule", "1")
    assert (agent.users_home / ".claude/settings.json").is_symlink()
    assert agent.list_home() == before | {".claude/settings.json.undone-1": "planted\n"}


@pytest.mark.parametrize("options", [(), ("--in-place",)], ids=["worktree", "in-place"])
def test_nothing_can_be_planted_in_the_project(folder, options):
    agent = StandIn(folder, "claude")
    mine = {"AGENTS.md": "mine", ".codex/config.toml": "", ".gitignore": "*.local.json\n"}
    for path, text in mine.items():
        folder.write(path, text)
    new = [".claude/settings.local.json", ".mcp.json", ".gemini/settings.json"]

    said = agent.run('git stash -qu && git stash pop -q; echo $? > "$AGENT/stashed"\n'
                     + change("AGENTS.md", ".codex/config.toml", *new), *options)

    assert agent.note("stashed") == "0"
    assert [folder.read(path) for path in list(mine)[:2]] == ["mine", ""]
    assert not folder.git("ls-files", *new)
    # In place, a new file may be the user's, so it stays, and is named.
    left = [path for path in (*new, ".claude") if (folder.root / path).exists()]
    assert left == (new[1:] if options else []) and all(path in said for path in left)


@pytest.mark.parametrize("tokens", [{}, {"copilotTokens": {"me": LOGIN}}], ids=["plain", "login"])
def test_a_file_is_copied_only_if_it_holds_no_login(folder, tokens):
    agent = StandIn(folder, "copilot")
    agent.give({".copilot/config.json": json.dumps(tokens)})
    agent.run(change("~/.copilot/config.json") + 'cat ~/.copilot/config.json > "$AGENT/read"')
    assert agent.note("read") == (json.dumps(tokens) if tokens else "planted")
    assert agent.list_home() == {".copilot": None, ".copilot/config.json": json.dumps(tokens)}


def test_a_setting_that_the_user_opens_is_writable(folder):
    agent = StandIn(folder, "codex")
    agent.give({".codex/config.toml": ""})
    folder.configure(sandbox={"write": [str(agent.home), "~/.codex/config.toml"]})
    agent.run("echo '# new' >> ~/.codex/config.toml")
    assert agent.list_home() == {".codex": None, ".codex/config.toml": "# new\n"}


def test_placeholders_last_while_any_agent_runs_and_no_longer(folder):
    agent = StandIn(folder, "claude")
    agent.give({".claude/.credentials.json": LOGIN})
    before = agent.list_home()
    agent.plan("a")
    agent.hold("a-fix")
    commit_all(folder)
    run = folder.start("autopilot", start_new_session=True)
    agent.wait_until_held("a-fix")

    folder.tdad("doctor")  # which checks the login in a sandbox of its own
    assert ".claude/CLAUDE.md" in agent.list_home()
    agent.give({".claude/settings.json": '{"model": "mine"}'})
    os.killpg(run.pid, signal.SIGKILL)
    run.communicate()
    folder.tdad("doctor")

    assert agent.list_home() == before | {".claude/settings.json": '{"model": "mine"}'}


KEYS = ("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "AWS_SECRET_ACCESS_KEY", "GH_TOKEN", "OWN_KEY")
BEDROCK = {".claude/settings.json": '{"env": {"CLAUDE_CODE_USE_BEDROCK": "1"}}'}
# The preset, its files, more variables, and what it then gets.
PROVIDERS = {
    "its-own": ("claude", {}, {"CLAUDE_CODE_USE_BEDROCK": "0"}, ["ANTHROPIC_API_KEY"]),
    "bedrock-profile": ("claude", BEDROCK, {},
                        ["ANTHROPIC_API_KEY", "AWS_SECRET_ACCESS_KEY", "aws-file"]),
    "bedrock-token": ("claude", BEDROCK, {"AWS_BEARER_TOKEN_BEDROCK": "x"}, ["ANTHROPIC_API_KEY"]),
    "vertex": ("gemini", {}, {"GOOGLE_GENAI_USE_VERTEXAI": "true"}, ["google-file"]),
    "named-in-settings": ("codex", {".codex/config.toml": 'env_key = "OWN_KEY"'}, {},
                          ["OPENAI_API_KEY", "OWN_KEY"]),
    "any-model": ("opencode", {}, {}, ["ANTHROPIC_API_KEY", "OPENAI_API_KEY"]),
    "github": ("copilot", {}, {}, ["GH_TOKEN"]),
    "github-not-needed": ("copilot", {}, {"COPILOT_GITHUB_TOKEN": "x"}, []),
}


@pytest.mark.parametrize("case", PROVIDERS)
def test_an_agent_gets_the_keys_of_its_provider_only(folder, case):
    preset, files, variables, expected = PROVIDERS[case]
    agent = StandIn(folder, preset)
    agent.give(files | {".aws/credentials": "aws-file\n",
                        ".config/gcloud/application_default_credentials.json": "google-file\n"})
    folder.env |= {name: name for name in KEYS} | variables

    agent.run(f'(echo ${" $".join(KEYS)}; cat ~/.aws/* ~/.config/gcloud/*) > "$AGENT/got"; true')

    assert agent.note("got").split() == expected


def test_a_models_name_is_not_taken_for_an_agent(folder):
    agent = Builder(folder)
    folder.write(Path(folder.env["HOME"], ".qwen/login"), LOGIN)
    folder.env["OPENROUTER_API_KEY"] = "made-up-key"
    agent.plan("a", then='(echo $OPENROUTER_API_KEY; cat ~/.qwen/login) > "$AGENT/got"; true')
    command = folder.read_json(".tdad/config.json")["agent"]["command"]
    folder.configure(agent={"command": f"{command} --model qwen/qwen3-coder"})
    commit_all(folder)

    folder.tdad("autopilot")

    assert agent.note("got").split() == ["made-up-key"]


def test_a_login_in_the_keyring_is_named_with_its_mend(folder):
    agent = StandIn(folder, "codex")
    agent.give({".codex/config.toml": 'cli_auth_credentials_store = "keyring"\n'})
    refusal = {"type": "turn.failed", "error": {"message": "unexpected status 401 Unauthorized"}}
    agent.plan("a")
    agent.on("a-fix", f"echo '{json.dumps(refusal)}'; exit 1")
    mend = "codex login -c cli_auth_credentials_store=file"

    run = folder.tdad("autopilot", exits=3)

    assert "not logged in" in run.stdout + run.stderr and mend in run.stdout + run.stderr
    assert mend in folder.tdad("doctor").stdout
    agent.give({".codex/auth.json": LOGIN})
    assert "keyring, which" not in folder.tdad("doctor").stdout

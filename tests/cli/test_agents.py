"""What each preset's program is started with. Stand-ins take the programs' names."""

import json

import pytest

from support.project import SOURCE
from support.site import path_of, put, spec_for

PROGRAMS = ("claude", "codex", "opencode", "copilot", "cursor-agent", "aider")
BYPASS = {"claude": "--dangerously-skip-permissions", "copilot": "--allow-all",
          "codex": "--dangerously-bypass-approvals-and-sandbox", "cursor": "--force"}


class StandIns:
    def __init__(self, site, folder):
        self.site = site
        self.folder = folder
        folder.mkdir()
        for name in PROGRAMS:
            (folder / name).write_text(f"""#!/bin/sh
[ "$1" = auth ] && exit
notes='{folder}'/$TDAD_STEP
printf '%s\\n' "${{0##*/}}" "$@" > "$notes.argv"
printf %s "$OPENCODE_PERMISSION" > "$notes.json"
cat '{SOURCE}/tests/agent/recordings/{name}-work.events'
{put(path_of("home", ".feature"), spec_for("home"))}""")
            (folder / name).chmod(0o755)
        site.env["PATH"] += f":{folder}"
        site.tdad("add", "home", "--folder", "site")

    def run(self, **settings):
        """Has the spec written, and returns the agent's arguments."""
        self.site.configure(agent=settings)
        self.site.tdad("autopilot", "--steps", "bdd")
        return self.note("bdd.argv").splitlines()

    def note(self, name):
        return (self.folder / name).read_text()


@pytest.fixture
def stand_ins(site, tmp_path):
    return StandIns(site, tmp_path / "bin")


def allowed(project):
    report = project.tdad("doctor").stdout
    return next(line for line in report.splitlines() if "Allowed" in line)


def test_the_list_replaces_the_seed(stand_ins):
    argv = stand_ins.run(preset="claude", model="big", allow=["make all", " "])

    assert [each for each in argv if each.startswith("Bash")] == [
        f"Bash({command}:*)"
        for command in ("tdad run", "tdad status", "tdad doctor", "make all", "node server.cjs")]
    assert argv[argv.index("--model") + 1] == "big"


def test_the_seed_follows_the_stack(site, stand_ins):
    site.configure(agent={"preset": "claude"})
    assert "tdad doctor, npm install, npm ci, npm run build" in allowed(site)

    site.write("pnpm-lock.yaml", "")
    site.write("prisma/schema.prisma", "")
    line = allowed(site)
    assert "pnpm add" in line and "npx prisma migrate dev" in line and " npm " not in line


def test_opencode_denies_the_rest(stand_ins):
    stand_ins.run(preset="opencode", allow=[])

    rules = json.loads(stand_ins.note("bdd.json"))
    # OpenCode takes the last rule that matches.
    assert list(rules["bash"].items())[0] == ("*", "deny")
    assert {rules["bash"][each] for each in ("tdad run", "tdad run *", "ls *")} == {"allow"}
    assert "npm install" not in rules["bash"] and "ask" not in stand_ins.note("bdd.json")


def test_aider_may_write_its_answer(stand_ins):
    argv = stand_ins.run(preset="aider")

    assert argv[argv.index("--file") + 1].endswith("/.tdad/tasks/home/AGENT_DONE.md")
    assert "--add-gitignore-files" in argv


def test_the_log_is_readable(site, stand_ins):
    stand_ins.run(preset="claude")

    log = next((site.root / ".tdad/logs").rglob("*-bdd-1.log")).read_text()
    assert "Refused: git init alone" in log and "600 tokens in, 120 out · $0.0048" in log
    assert '"type"' not in log


@pytest.mark.parametrize("preset, mode", [("claude", "auto"), ("codex", "workspace-write")])
def test_auto_mode_is_only_claude_codes(stand_ins, preset, mode):
    assert mode in stand_ins.run(preset=preset, permissions="auto")


@pytest.mark.parametrize("preset", BYPASS)
def test_no_bypass_by_default(stand_ins, preset):
    assert BYPASS[preset] not in stand_ins.run(preset=preset)


def test_doctor_warns_of_the_bypass(site, stand_ins):
    assert BYPASS["cursor"] in stand_ins.run(preset="cursor", permissions="bypass")
    assert "without asking" in allowed(site)


def test_doctor_checks_the_agent_for_tests(site, stand_ins):
    site.configure(agent={"preset": "claude", "testsPreset": "aider"})
    assert "Aider" in site.tdad("doctor").stdout

    site.configure(agent={"preset": "claude", "testsPreset": "nobody"})
    assert "no agent “nobody”" in site.tdad("doctor", exits=3).stdout

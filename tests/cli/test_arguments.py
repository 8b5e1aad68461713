"""What every command does with its options, the help, and the report for a bug."""

import re

import pytest


@pytest.mark.parametrize("line, complaint", [
    ("autopilot --budget nan", "--budget takes a number above 0"),
    ("autopilot --budget inf", "not “inf”"),
    ("autopilot --budget 0", "not “0”"),
    ("autopilot --budget 1,5", "such as 2.50"),
    ("autopilot --stop-after=0x10", "--stop-after takes a whole number above 0"),
    ("autopilot --jobs 2.5", "not “2.5”"),
    ("autopilot --jobs 2 --jobs 3", "--jobs takes one value, but got “2” and “3”"),
    ("add --test a.test.js --test b.test.js", "--test takes one value"),
    ("add --test a.test.js b.test.js", "“b.test.js” is a file, not a title"),
    ("add Cart --test a.test.js b.test.js", "usage: tdad add"),
    ("add Cart --folder --kind", "--folder needs a value, but --kind follows it"),
    ("autopilot --review code", "--review takes spec, diff or spec,diff"),
    ("guard status --allow", "--allow does not apply to `tdad guard status`"),
    ("guard install claude --dry-run", "--dry-run does not apply"),
    ("guard uninstall claude --allow", "--allow does not apply"),
    ("guard setup --json", "--json does not apply"),
    ("prompt blueprint --stack Go", "--stack does not apply"),
    ("refactor --list --jobs 2", "--jobs does not apply"),
    ("replan --accept --reject", "--reject does not apply"),
    ("init --spec a.test.js --try", "--try does not apply"),
    ("init --no-sandbox", "set sandbox.enabled to false"),
    ("pull now", "usage: tdad pull"),
    ("--version 2", "does not take “2”"),
    ("--json status", "options come after the command"),
    ("-C", "-C needs a folder"),
])
def test_a_wrong_option_is_refused(project, line, complaint):
    for name in ("a", "b"):
        project.write(f"{name}.test.js", "")
    assert complaint in project.tdad(*line.split(), exits=2).stderr
    assert project.status()["features"] == []


def test_every_command_refuses_an_unknown_option(folder):
    for command in re.findall(r"(?m)^  (\S+)", folder.tdad("--help").stdout):
        assert "--nonsense" in folder.tdad(command, "--nonsense", exits=2).stderr


def test_the_help_groups_commands_by_task(folder):
    groups = dict(re.findall(r"(?m)^(\S.*)\n((?:  .*\n)+)", folder.tdad("--help").stdout))
    assert len(groups) == 6
    assert max(len(line) for line in "".join(groups.values()).splitlines()) <= 80
    assert "\n  watch " in groups["Build with Auto-Pilot"]
    assert folder.tdad("help", "add").stdout == folder.tdad("add", "--help").stdout


def test_the_bug_report_has_no_secret(project):
    project.tdad("add", "Private plan")
    project.write(".env", "KEY=from-the-env-file\n")
    project.configure(
        worktree={"env": {"PLAIN": "in-a-variable"}},
        checks={"lint": f"LICENCE='in a command' {project.env['HOME']}/lint from-the-env-file"},
        servers=[{"name": "web", "command": "serve postgres://me:in-an-address@db/shop",
                  "url": "http://localhost:1", "env": {"OTHER": "of-a-server"}}])
    report = project.tdad("doctor", "--report").stdout

    assert project.tdad("--version").stdout.split()[1] in report
    assert "Features: 1, pending: 1" in report and '"PLAIN": "[masked]"' in report
    assert "~/lint" in report
    for secret in ("from-the-env-file", "in-a-variable", "in a command", "in-an-address",
                   "of-a-server", "Private", project.env["HOME"], str(project.root)):
        assert secret not in report


def test_the_bug_report_masks_the_arguments_of_a_command(project):
    project.configure(
        agent={"command": "agent --api-key leaka --model=x {prompt}"},
        checks={"web": "curl -u me:leakb https://leakc@example.com/x",
                "db": "db_pass=leakd run --password 'leake leakf'", "unit": "pnpm run test:e2e"},
        test={"before": "mysql -pleakg && python3 seed.py",
              "after": "curl https://hooks.example.com/leakh http://localhost/leakq",
              "command": "login 'leakl' leakm"},
        worktree={"setup": 'A="x"leaki npm config set key Xleakj7'}, unknown={"bot": "leakk"},
        servers={"ui": {"command": "echo leakn | serve leako --port {port}"}})
    report = project.tdad("doctor", "--report").stdout

    assert "leak" not in report
    for kept in ("agent --api-key [masked] --model=[masked] {prompt}", "pnpm run test:e2e",
                 "mysql -p[masked] && python3 [masked]", "| serve [masked] --port {port}"):
        assert kept in report

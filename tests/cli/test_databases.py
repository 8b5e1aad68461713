"""Tests never reach the development database by TDAD's doing."""

import os
import pty
import subprocess

import pytest

from support.project import TDAD
from support.site import commit_all

REMOTE = "DATABASE_URL=postgres://me:hunter2@db.example.invalid/shop\n"


def configure_tests(project, **more):
    project.configure(test=project.read_json(".tdad/config.json")["test"] | more)


def test_the_whole_env_family_is_copied(folder, builder):
    names = [".env", ".env.test", ".env.test.local", "api/.env.test"]
    folder.write("api/package.json", {})
    configure_tests(folder, before=f"cat {' '.join(names)}")
    folder.configure(worktree={"copy": [".env"]})
    commit_all(folder)
    for name in names:
        folder.write(name, "A=1\n")
    builder.plan("a")
    folder.tdad("autopilot")
    assert ".env" not in folder.git("ls-files")


def test_each_run_of_tests_has_the_variables_of_its_own_slot(folder, builder):
    def take():
        seen = builder.note("databases").split()
        (builder.home / "databases").unlink()
        return seen

    configure_tests(folder, before=f"echo ${{DB:-development}} >> '{builder.home}/databases'")
    folder.configure(worktree={"env": {"DB": "test_{slot}"}})
    builder.plan("a", then='tdad run a; tail -1 "$AGENT/databases" > "$AGENT/own"')
    folder.tdad("autopilot")
    assert set(take()) == {"test_0", "test_1"} and builder.note("own") == "test_1"
    for command in ("run", "verify"):
        folder.tdad(command)
        assert take() == ["test_17"]


def test_a_database_on_another_machine_needs_consent_once_for_each_host(folder, builder):
    folder.write(".env", REMOTE)
    configure_tests(folder, before=f"touch '{builder.home}/ran'")
    builder.plan("a")
    refusal = folder.tdad("autopilot", exits=3).stderr
    assert "`tdad autopilot --allow-database db.example.invalid`" in refusal
    assert "hunter2" not in refusal and builder.calls() == [] and builder.note("ran") is None

    folder.tdad("autopilot", "--allow-database", "db.example.invalid")
    folder.tdad("autopilot")
    state = folder.root.parent / "home/.local/state"
    assert not any(b"hunter2" in file.read_bytes() for file in state.rglob("*") if file.is_file())
    folder.write(".env", REMOTE.replace("db.", "live."))
    assert "live.example.invalid" in folder.tdad("autopilot", exits=3).stderr


@pytest.mark.parametrize("reply, exits", [(b"y\n", 0), (b"\n", 3)])
def test_a_terminal_is_asked(folder, builder, reply, exits):
    folder.write(".env", REMOTE)
    builder.plan("a")
    ours, theirs = pty.openpty()
    os.write(ours, reply)
    run = subprocess.run([TDAD, "autopilot"], cwd=folder.root, env=folder.env, stdin=theirs,
                         stdout=theirs, stderr=subprocess.DEVNULL)
    os.close(theirs)
    os.close(ours)
    assert run.returncode == exits
    folder.tdad("autopilot", exits=exits)


@pytest.mark.parametrize("test_env, worktree, asks", [
    ("DATABASE_URL=postgres://localhost/test\n", {}, False),
    ("", {"env": {"DATABASE_URL": "postgres://localhost/test_{slot}"}}, False),
    ("", {"copy": []}, False),
    (REMOTE, {}, True),
    ("OTHER=1\n", {"env": {"PORT": "30{slot}"}}, True),
])
def test_nothing_is_asked_when_tests_get_another_address(folder, builder, test_env, worktree, asks):
    folder.write(".env", REMOTE)
    folder.write(".env.test", test_env)
    folder.configure(worktree=worktree)
    builder.plan("a")
    folder.tdad("autopilot", exits=3 if asks else 0)

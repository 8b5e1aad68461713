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


def test_the_keys_of_a_deployment_are_copied_only_on_request(folder, builder):
    builder.plan("a", then='echo .env* > "$AGENT/found"')
    folder.configure(worktree={"copy": [".env", ".env.staging"]})
    commit_all(folder)
    for name in (".env", ".env.production", ".env.prod.local", ".env.products", ".env.staging"):
        folder.write(name, "A=1\n")
    folder.tdad("autopilot")
    assert builder.note("found") == ".env .env.products .env.staging"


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
    ("DATABASE_URL=postgres://$HOST/test\n", {}, True),
    ("OTHER=1\n", {"env": {"PORT": "30{slot}"}}, True),
])
def test_nothing_is_asked_when_tests_get_another_address(folder, builder, test_env, worktree, asks):
    folder.write(".env", REMOTE)
    folder.write(".env.test", test_env)
    folder.configure(worktree=worktree)
    builder.plan("a")
    folder.tdad("autopilot", exits=3 if asks else 0)


@pytest.mark.parametrize("source", ["environment", "tracked"])
def test_consent_is_needed_wherever_the_address_comes_from(folder, builder, source):
    builder.plan("a")
    if source == "environment":
        folder.env["DATABASE_URL"] = REMOTE.strip().split("=")[1]
    else:
        folder.write(".env", REMOTE)
        folder.git("add", "--force", ".env")
        commit_all(folder)
    assert "--allow-database db.example.invalid" in folder.tdad("autopilot", exits=3).stderr
    assert builder.calls() == []


@pytest.mark.parametrize("options", [[], ["--in-place"]])
def test_programs_that_never_read_env_test_get_its_database_too(folder, builder, options):
    note = f"echo ${{DATABASE_URL:-the-one-in-.env}} >> '{builder.home}/databases'"
    configure_tests(folder, before=note)
    builder.plan("a", then=note)
    commit_all(folder)
    folder.write(".env", REMOTE)
    folder.write(".env.test", "DATABASE_URL=postgres://localhost/test\r\n")
    folder.tdad("autopilot", *options)
    assert set(builder.note("databases").split()) == {"postgres://localhost/test"}


def test_the_projects_env_test_also_replaces_the_database_of_a_package(folder, builder):
    builder.plan("a", then='echo $DATABASE_URL > "$AGENT/database"')
    folder.write("api/package.json", {})
    commit_all(folder)
    folder.write("api/.env", REMOTE)
    assert "the project's .env.test" in folder.tdad("autopilot", exits=3).stderr
    folder.write(".env.test", "DATABASE_URL=postgres://localhost/test\n")
    folder.tdad("autopilot")
    assert builder.note("database") == "postgres://localhost/test"


def test_a_deployments_database_needs_consent_only_where_agents_find_its_file(folder, builder):
    builder.plan("a")
    commit_all(folder)
    folder.write(".env.production", REMOTE)
    folder.git("checkout", "--quiet", "--detach")
    assert "DATABASE_URL in .env.production" in folder.tdad("autopilot", exits=3).stderr
    folder.git("checkout", "--quiet", "main")
    folder.tdad("autopilot")


def test_a_slot_in_a_port_does_not_keep_the_data_apart(folder, builder):
    folder.write(".env", "DATABASE_URL=postgres://localhost/shop\n")
    folder.configure(worktree={"env": {"PORT": "30{slot}"}})
    builder.plan("a")
    builder.plan("b")
    assert "one at a time" in folder.tdad("autopilot").stderr

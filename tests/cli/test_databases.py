"""Tests never reach the development database by TDAD's doing."""

from support.site import commit_all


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

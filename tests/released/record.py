"""Drives the `tdad` of TDAD_BUILD_DIR into each state, and packs it. See README.md."""

from pathlib import Path

import pytest

from released.archive import pack
from support.builder import Builder
from support.libraries import SPEC
from support.site import answer, commit_all, processes_in, put
from support.waiting import wait_for

# Holds whichever run of tests loads this code, for as long as the file is there.
WAITS = """\
const {{ existsSync, writeFileSync }} = require('fs'), hold = process.env.HOME + '/hold-{0}';
if (existsSync(hold) && {1}) {{
  writeFileSync(hold + '.held', '');
  while (existsSync(hold)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
}}"""
NOTES = "DONE: Subtracting was a dead end."


@pytest.fixture
def agent(folder):
    agent = Builder(folder)
    # The commits must hold no path of this machine.
    folder.configure(agent={"command": """sh -c 'exec sh "$HOME/../agent/agent.sh"'"""},
                     autopilot={"maxFixes": 3})
    folder.git("commit", "--quiet", "--all", "--amend", "--no-edit")
    return agent


def save(folder, name):
    wait_for(lambda: not processes_in(folder.root.parent), "the last process")
    lock = folder.root / ".tdad/state/autopilot.lock"
    socket = lock.read_text() if lock.exists() else ""
    commands = ("status --json", "report --json")
    archive = pack(folder, {each: folder.tdad(*each.split()).stdout for each in commands})
    if socket:
        archive = archive.replace(str(Path(socket).parent), f"@SCRATCH@/{Path(socket).parent.name}")
    Path(__file__).with_name(f"{name}.txt").write_text(archive, encoding="utf-8")


def hold(folder, name):
    (folder.root.parent / f"home/hold-{name}").touch()


def wait_until_held(folder, name):
    wait_for((folder.root.parent / f"home/hold-{name}.held").exists, name)


def kill(folder, run):
    run.kill()
    run.wait()
    for file in folder.root.parent.glob("home/hold-*"):
        file.unlink()


def hold_commits(folder, name):
    """The hook refuses in the end, since git outlives a killed TDAD."""
    hold(folder, name)
    folder.write(".git/hooks/commit-msg", f"""#!/bin/sh
        grep -q '^[a-z]*(lib): {name}$' "$1" || exit 0
        touch "$HOME/hold-{name}.held"
        while [ -f "$HOME/hold-{name}" ]; do sleep 0.05; done; exit 1""")
    (folder.root / ".git/hooks/commit-msg").chmod(0o755)


def wrong(agent, name):
    return put(agent.lib.app_file(name), agent.lib.app("a - b"))


def plan_without_spec(agent, name):
    agent.project.tdad("add", name, "--folder", "lib")
    agent.on(f"{name}-bdd", put(f".tdad/workflows/lib/{name}/{name}.feature", SPEC))


def plan_held_steps(agent):
    """Each agent has written something when it is cut short."""
    def holds(call, first):
        agent.on(call, f'{first}touch "$AGENT/{call}.held"; sleep 600')

    plan_without_spec(agent, "spec")
    holds("spec-bdd-1", put(".tdad/workflows/lib/spec/spec.feature", "Feature: Half a spec\n"))
    agent.plan_unwritten("tests")
    holds("tests-tests-1", put(agent.lib.test_file("tests"), "// Half a test\n"))
    agent.plan("fix")
    agent.on("fix-fix-1", f"echo '//' >> {agent.lib.test_file('fix')}")
    agent.on("fix-fix-2", wrong(agent, "fix") + answer(NOTES))
    holds("fix-fix-3", put("src/half.js", "// Half a fix\n"))
    agent.plan("run", first=WAITS.format("run", "true"))


def test_results(folder, agent):
    lib = agent.lib
    agent.plan_unwritten("landed")
    agent.on("landed-fix-1", wrong(agent, "landed"))
    agent.plan("regressed")
    commit_all(folder, "plan")
    folder.tdad("autopilot", "--jobs", "1")

    for name in ("flaky", "edited", "stale"):
        lib.add(name, lib.tests(name))
        folder.write(lib.app_file(name), lib.app())
    lib.add("pending")
    folder.write("src/flaky.js", lib.app("process.env.FLAKE ? 0 : a + b"))
    folder.write("src/regressed.js", lib.app("a * b"))
    commit_all(folder, "Multiply instead")
    folder.env["FLAKE"] = "1"
    folder.tdad("run", exits=1)
    del folder.env["FLAKE"]
    folder.tdad("run", exits=1)
    commit_all(folder, "seal")
    folder.write(lib.test_file("edited"), lib.tests("edited") + "// edited\n")
    folder.tdad("link", "landed", "stale")
    save(folder, "results")


def test_proposals(folder, agent):
    for name in ("open", "accepted", "rejected"):
        agent.lib.add(name, agent.lib.tests(name))
        folder.write(agent.lib.app_file(name), agent.lib.app())
        agent.on(f"{name}-refactor", f"sed -i s/unused/spare/ src/{name}.js\n"
                 + answer(f"DONE: A better name in {name}.js."))
    folder.tdad("run")
    commit_all(folder, "build")
    folder.tdad("refactor", "--jobs", "1")
    folder.tdad("reject", "rejected", "--note", "Keep our names")
    hold_commits(folder, "accepted")
    run = folder.start("approve", "accepted")
    wait_until_held(folder, "accepted")
    kill(folder, run)
    save(folder, "proposals")


def test_decisions(folder, agent):
    plan_without_spec(agent, "spec")
    for name in ("diff", "dispute", "stuck", "fault", "approved", "rejected", "upheld"):
        agent.plan(name)
    for name in ("dispute", "upheld"):
        agent.on(f"{name}-fix", agent.build(name) + answer("DISPUTE: three is too many"))
    agent.on("stuck-fix", wrong(agent, "stuck") + answer("STUCK: I cannot add"))
    agent.on("fault-fix", "echo Out of order; exit 7")
    config = folder.read_json(".tdad/config.json")["autopilot"]
    folder.configure(autopilot=config | {"review": ["spec", "diff"]})
    commit_all(folder, "plan")
    folder.start("autopilot", "--jobs", "2").communicate()
    folder.tdad("approve", "approved")
    folder.tdad("reject", "rejected", "--note", "Add a comment")
    folder.tdad("approve", "upheld", "--note", "Well spotted")
    save(folder, "decisions")


@pytest.mark.parametrize("ending", ["stopped", "killed"])
def test_worktrees(folder, agent, ending):
    folder.write("routes.js", "// routes\n")
    plan_held_steps(agent)
    agent.plan("merge")
    agent.hold("merge-fix-1", agent.build("merge") + "echo // agent >> routes.js")
    agent.hold("merge-merge-1")
    agent.plan("land")
    agent.hold("land-fix-1", agent.build("land"))
    agent.hold("run-fix-1", agent.build("run", WAITS.format("run", "true")))
    commit_all(folder, "plan")

    run = folder.start("autopilot", "--jobs", "6")
    for call in ("spec-bdd-1", "tests-tests-1", "fix-fix-3", "merge-fix-1", "land-fix-1",
                 "run-fix-1"):
        agent.wait_until_held(call)
    folder.write("routes.js", "// routes\n// user\n")
    folder.git("commit", "--quiet", "-m", "Add a route", "routes.js")
    agent.release("merge-fix-1")
    agent.wait_until_held("merge-merge-1")
    hold_commits(folder, "land")
    agent.release("land-fix-1")
    wait_until_held(folder, "land")
    hold(folder, "run")
    agent.release("run-fix-1")
    wait_until_held(folder, "run")

    if ending == "stopped":
        stop = folder.start("stop")
        wait_for(lambda: folder.feature("lib/run")["activity"] != "run", "the stop")
        (folder.root.parent / "home/hold-land").unlink()
        stop.communicate()
        run.communicate()
    else:
        kill(folder, run)
    save(folder, f"worktrees-{ending}")


def test_in_place(folder, agent):
    """Only the last job can have been killed. The others were stopped, or ask something."""
    plan_held_steps(agent)
    agent.plan("dispute")
    agent.on("dispute-fix", agent.build("dispute") + answer("DISPUTE: three is too many"))
    commit_all(folder, "plan")
    folder.write("mine.md", "unsaved")
    folder.tdad("autopilot", "--in-place", "dispute", exits=1)
    hold(folder, "run")
    for name, call in (("spec", "spec-bdd-1"), ("tests", "tests-tests-1"), ("run", None),
                       ("fix", "fix-fix-3")):
        run = folder.start("autopilot", "--in-place", name)
        agent.wait_until_held(call) if call else wait_until_held(folder, name)
        if name != "fix":
            folder.tdad("stop")
            run.communicate()
    # TDAD touches the log while an agent lives, and counts only earlier edits as the agent's.
    half = folder.root / "src/half.js"
    wait_for(lambda: any(log.stat().st_ctime_ns > half.stat().st_ctime_ns
                         for log in folder.root.glob(".tdad/logs/lib/fix/*")), "a sign of life")
    kill(folder, run)
    save(folder, "in-place")


def test_in_place_landing(folder, agent):
    agent.plan("land")
    commit_all(folder, "plan")
    folder.write("mine.md", "unsaved")
    hold_commits(folder, "land")
    run = folder.start("autopilot", "--in-place")
    wait_until_held(folder, "land")
    kill(folder, run)
    save(folder, "in-place-landing")

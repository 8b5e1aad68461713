"""Refactor proposals, with a scripted agent on a small library."""

import json
import shutil
import signal

import pytest

from support.libraries import Jest
from support.site import Agent, answer, commit_all, files_of, processes_in, put, subjects
from support.waiting import wait_for

REASON = "It said the same thing twice."
TIDY = "sed -i s/unused/spare/ src/a.js\n" + answer(f"DONE: {REASON}")


@pytest.fixture
def agent(folder, builder):
    """Two green features. The second one needs a constant of the first."""
    lib = builder.lib
    for name in "ab":
        lib.add(name, lib.tests(name))
    folder.write("src/a.js", lib.app() + "module.exports.zero = 0;\n")
    folder.write("src/b.js", lib.app("a + b + require('./a.js').zero"))
    folder.tdad("run")
    commit_all(folder)
    builder.on("a-refactor", TIDY)
    return builder


def branches(project):
    return project.git("for-each-ref", "--format=%(refname:short)", "refs/heads/tdad").split()


def asks(project):
    return {each["key"]: (each["state"], each["decision"]) for each in project.status()["features"]}


def test_only_what_keeps_everything_green_is_proposed_and_answers_inform_the_next(folder, agent):
    start = subjects(folder)
    agent.on("a-refactor", "sed -i /zero/d src/a.js\n" + answer("DONE: Nothing uses zero."))
    agent.on("b-refactor", f"echo >> src/b.js; echo '//' >> {agent.lib.test_file('b')}")
    out = folder.tdad("refactor").stdout
    assert "refused     lib/a · its own tests pass, but it breaks lib/b" in out
    assert f"refused     lib/b · it changes protected files: {agent.lib.test_file('b')}" in out
    assert asks(folder) == {"lib/a": ("green", None), "lib/b": ("green", None)}
    assert branches(folder) == []

    agent.on("a-refactor", TIDY)
    out = folder.tdad("refactor", "a").stdout
    assert REASON in out and "-function unused() {\n+function spare() {" in out
    assert "Nothing uses zero.\n  - What went wrong: its own" in agent.prompt("a-refactor-1")
    assert asks(folder)["lib/a"] == ("green", "refactor")
    assert (subjects(folder), folder.git("status", "--short")) == (start, "")

    calls = agent.calls()
    assert "from an earlier run" in folder.tdad("refactor", "a").stdout
    assert agent.calls() == calls
    folder.tdad("retry", "a", exits=2)
    folder.tdad("reject", "a", "--note", "Keep {{our}} names")
    assert branches(folder) == []
    folder.tdad("approve", "a", exits=2)

    folder.write(".tdad/prompts/refactor.md", "Our own words for {{featureKey}}")
    agent.on("b-refactor", answer("DONE: It is as plain as it gets."))
    out = folder.tdad("refactor", "--stop-after", "1").stdout
    assert "unchanged   lib/b · It is as plain" in out and "lib/a" not in out
    prompt = agent.prompt("b-refactor-1")
    assert prompt.startswith("Our own words for lib/b") and "`DONE: <reason>`" in prompt
    assert "Rejected by the user, for lib/a" in prompt and "note: Keep {{our}} names" in prompt
    assert json.loads(folder.tdad("report", "--json").stdout)["refactors"] == {
        "proposed": 1, "accepted": 0, "rejected": 1, "refused": 2}


def test_accepting_goes_through_the_gate_again_and_lands_only_the_refactor(folder, agent):
    folder.git("switch", "--quiet", "-c", "other")
    folder.write("unrelated.md", "")
    commit_all(folder, "not for main")
    folder.tdad("refactor", "a")
    folder.git("switch", "--quiet", "main")

    folder.write("src/b.js", agent.lib.app(
        first="if (!require('fs').readFileSync('src/a.js').includes('unused')) throw Error();"))
    commit_all(folder, "rely on the old name")
    assert "did not land: its own tests pass, but it breaks lib/b" in folder.tdad(
        "approve", "a", exits=1).stdout
    assert "breaks lib/b" in folder.feature("lib/a")["activityDetail"]

    folder.git("reset", "--quiet", "--hard", "HEAD^")
    folder.configure(agent={})
    assert "landed      lib/a · commit" in folder.tdad("approve", "a").stdout
    assert subjects(folder)[-2:] == ["chore(tdad): update the plan", "refactor(lib): a"]
    assert (files_of(folder), branches(folder)) == (["src/a.js"], [])
    assert REASON in folder.git("log", "-1")
    assert asks(folder) == {"lib/a": ("green", None), "lib/b": ("green", None)}


def test_a_proposal_outlasts_a_fix_and_says_when_it_no_longer_fits(folder, agent):
    folder.tdad("refactor", "a")
    good = folder.read("src/a.js").replace("unused", "idle")
    folder.write("src/a.js", good.replace("a + b", "a - b"))
    commit_all(folder, "break it")
    assert "only a feature that is green" in folder.tdad("refactor", "a", exits=1).stdout
    assert asks(folder)["lib/a"] == ("red", None)
    agent.on("a-fix", put("src/a.js", good))
    folder.tdad("autopilot", "a")
    assert "out of date: src/a.js has changed since" in folder.tdad("why", "a").stdout
    out = folder.tdad("approve", "a", exits=1).stdout
    assert "conflicts with what has landed meanwhile, in src/a.js" in out
    assert folder.read("src/a.js") == good

    old = branches(folder)
    agent.on("a-refactor", "sed -i s/idle/spare/ src/a.js")
    folder.tdad("refactor", "a")
    listed = folder.tdad("refactor", "--list").stdout
    assert "-function idle" in listed and "Note:" not in listed
    assert len(branches(folder)) == 1 and branches(folder) != old


def test_as_a_step_of_autopilot_which_lands_what_is_accepted_meanwhile(folder, agent):
    agent.plan("c")
    agent.hold("c-refactor")
    run = folder.start("autopilot", "a", "c", "--steps", "fix,refactor", "--jobs", "1")
    agent.wait_until_held("c-refactor")
    assert agent.calls() == ["c-fix-1", "a-refactor-1", "c-refactor-1"]
    assert folder.feature("lib/c")["activity"] == "refactor"
    assert "lands if" in folder.tdad("approve", "a").stdout
    agent.release("c-refactor")
    out, _ = run.communicate()
    assert run.returncode == 0 and "2 of 2 features green; refactors: 1 landed, 1 unchanged" in out
    assert subjects(folder)[-2:] == ["feat(lib): c", "refactor(lib): a"]


def wrap_git(project, words, script):
    """Runs the script once, just after the first git command that has those words."""
    wrapper = project.root.parent / "wrapped/git"
    wrapper.parent.mkdir(exist_ok=True)
    wrapper.write_text(f"""#!/bin/sh
{shutil.which("git")} "$@" || exit
case "$*" in *"{words}"*) rm "$0"; {script};; esac
""")
    wrapper.chmod(0o755)
    project.env |= {"PATH": f"{wrapper.parent}:{project.env['PATH']}"}


def test_one_that_is_accepted_just_as_a_run_ends_still_lands(folder, agent):
    ending, approved = folder.root.parent / "ending", folder.root.parent / "approved"
    wrap_git(folder, "worktree remove",
             f"touch '{ending}'; until [ -f '{approved}' ]; do sleep 0.05; done")
    run = folder.start("refactor", "a")
    wait_for(ending.exists, "the run to tidy up")
    assert folder.tdad("approve", "a").stdout.count("\n") == 1, "it left the landing to the run"
    approved.touch()
    assert run.communicate()[0].endswith("; refactors: 1 landed\n") and run.returncode == 0
    assert subjects(folder)[-1] == "refactor(lib): a"


def test_kills_and_stops_lose_no_refactor_and_land_none_twice(folder, agent, tmp_path):
    def interrupt(how, *args):
        run = folder.start(*args)
        wait_for(held.exists, "the moment")
        run.send_signal(how)
        held.unlink()
        run.communicate()
        assert run.returncode != 0

    held = tmp_path / "held"
    hold = f"touch '{held}'; while [ -f '{held}' ]; do sleep 0.05; done"
    start = subjects(folder)
    agent.on("a-refactor", f"echo '// half' >> src/a.js; touch '{held}'; sleep 600")
    for how in signal.SIGINT, signal.SIGKILL:
        interrupt(how, "refactor", "a")
        assert (asks(folder)["lib/a"], branches(folder)) == (("green", None), [])

    agent.on("a-refactor", TIDY)
    wrap_git(folder, "cherry-pick", hold)
    interrupt(signal.SIGKILL, "refactor", "a")
    assert "half" not in folder.tdad("refactor", "a").stdout
    assert len(agent.calls()) == 3

    for how, words in (signal.SIGINT, "cherry-pick"), (signal.SIGKILL, "tdad: land"):
        assert subjects(folder) == start
        wrap_git(folder, words, hold)
        interrupt(how, "approve", "a")
        assert "You have accepted it" in folder.tdad("refactor", "--list").stdout
    assert "the branch has that change already" in folder.tdad("approve", "a").stdout
    assert subjects(folder) == start + ["refactor(lib): a"]
    assert asks(folder) == {"lib/a": ("green", None), "lib/b": ("green", None)}
    assert (folder.git("status", "--short"), branches(folder)) == ("", [])
    assert len(folder.git("worktree", "list").splitlines()) == 1 and not processes_in(tmp_path)
    report = json.loads(folder.tdad("report", "--json").stdout)
    assert report["refactors"] == {"proposed": 1, "accepted": 1, "rejected": 0, "refused": 0}
    assert report["regressions"] == report["flaky"] == []


def test_a_draft_that_was_not_checked_is_not_paid_for_twice(folder, agent):
    folder.write(".git/hooks/pre-commit", "#!/bin/sh\necho no key $NPM_TOKEN >&2; exit 1")
    (hook := folder.root / ".git/hooks/pre-commit").chmod(0o755)
    folder.env |= {"NPM_TOKEN": "made-up-by-the-test"}
    assert "no key [masked]" in folder.tdad("refactor", "a", exits=3).stdout
    assert asks(folder)["lib/a"] == ("green", None)
    hook.unlink()
    assert "proposed    lib/a" in folder.tdad("refactor", "a").stdout
    assert agent.calls() == ["a-refactor-1"]

    folder.git("switch", "--quiet", "--detach")
    assert "need a worktree" in folder.tdad("approve", "a", exits=3).stderr
    assert "You have accepted it" in folder.tdad("refactor", "--list").stdout


def test_the_prompt_has_the_lines_that_passing_tests_execute(folder):
    lib = Jest(folder)
    agent = Agent(folder)
    lib.add("a", lib.tests("a"))
    folder.write("src/a.js", lib.app())
    folder.tdad("run")
    commit_all(folder)
    folder.tdad("refactor")
    assert "```text\nsrc/a.js: 3-4, 9\n```" in agent.prompt("a-refactor-1")

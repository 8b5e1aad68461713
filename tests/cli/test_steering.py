"""Steering a running Auto-Pilot: its queue file, `stop` and `say`."""

import json

import pytest

from support.engine import runs_folder, sockets
from support.site import (add_feature, answer, commit_all, path_of, processes_in, put, spec_for,
                          subjects)
from support.waiting import wait_for

pytestmark = pytest.mark.runner("node")

QUEUE = ".tdad/automation-state.json"


def write_spec(name):
    return put(path_of(name, ".feature"), spec_for(name))


def statuses(site):
    return {node["id"]: node["status"] for node in site.read_json(QUEUE)["nodes"]}


def edit_queue(site, change):
    queue = site.read_json(QUEUE)
    change(queue, {node["id"]: node for node in queue["nodes"]})
    site.write(QUEUE + ".new", queue)
    (site.root / (QUEUE + ".new")).rename(site.root / QUEUE)


def start_held(site, agent, *args):
    """Starts a run of specs only, whose first agent waits."""
    agent.hold("a-bdd", write_spec("a"))
    run = site.start("autopilot", "--jobs", "1", "--steps", "bdd", *args)
    agent.wait_until_held("a-bdd")
    return run


def read_until(stream, text):
    for line in stream:
        if text in line:
            return line
    raise AssertionError(f"it never said {text}")


def test_reordering_skipping_removing_and_adding(site, agent):
    agent.plan(*"abcde")
    run = start_held(site, agent)
    assert statuses(site) == {"a": "running"} | dict.fromkeys("bcde", "pending")
    agent.plan("new")

    def change(queue, nodes):
        nodes["b"]["status"] = "skipped"
        queue["nodes"] = [{"id": "new", "modes": nodes["a"]["modes"]}, {"id": "nobody"},
                          *(nodes[name] for name in "aebc")]

    edit_queue(site, change)
    agent.release("a-bdd")
    out, err = run.communicate()
    assert agent.calls() == ["a-bdd-1", "new-bdd-1", "e-bdd-1", "c-bdd-1"]
    assert "site/b · skipped" in out and "site/d · skipped" in out and "“nobody”" in err
    assert site.read_json(QUEUE)["status"] == "completed"


def test_steps_and_retries_change_for_a_running_feature(site, agent):
    agent.plan("a")
    agent.on("a-fix", put("public/a.txt", "wrong") + 'echo $TDAD_ATTEMPT > tried.js')
    run = start_held(site, agent)

    def change(queue, nodes):
        nodes["a"]["modes"] = {"bdd": True, "test": True, "runFix": True}
        queue["retryConfig"]["maxRetries"] = 1

    edit_queue(site, change)
    agent.release("a-bdd")
    run.communicate()
    assert agent.calls() == ["a-bdd-1", "a-tests-1", "a-fix-1"]
    [node] = site.read_json(QUEUE)["nodes"]
    assert (node["status"], node["retries"]) == ("failed", 1)
    assert "no attempts left" in node["error"]


def test_concurrency_pause_and_a_half_saved_edit(site, agent):
    agent.plan(*"abc")
    agent.hold("b-bdd", write_spec("b"))
    run = start_held(site, agent)
    edit_queue(site, lambda queue, _: queue["executionSettings"].update(concurrency=2))
    agent.wait_until_held("b-bdd")

    wait_for(lambda: statuses(site)["b"] == "running", "the file to show it")
    paused = json.dumps(site.read_json(QUEUE) | {"status": "paused"})
    site.write(QUEUE, paused)
    wait_for(lambda: agent.release("b-bdd") or statuses(site)["b"] != "running", "b to end")
    assert agent.calls() == ["a-bdd-1", "b-bdd-1"]

    site.write(QUEUE, paused[:200])
    assert "cut off" in read_until(run.stderr, "cut off")
    agent.release("a-bdd")
    read_until(run.stderr, "site/a  prepared")
    assert site.read(QUEUE) == paused[:200] and run.poll() is None

    site.write(QUEUE, paused.replace('"paused"', '"running"'))
    assert run.wait() == 0
    assert agent.calls() == ["a-bdd-1", "b-bdd-1", "c-bdd-1"]


def test_stop_after(site, agent):
    agent.plan(*"abc")
    site.tdad("autopilot", "--steps", "bdd", "--stop-after", "2", exits=1)
    assert sorted(agent.calls()) == ["a-bdd-1", "b-bdd-1"]


def test_say_and_stop(site, agent):
    agent.plan("a", "b")
    assert "not running" in site.tdad("stop", exits=3).stderr
    agent.on("a-bdd", 'touch "$AGENT/a.held"; read -r line; echo "$line" > "$AGENT/heard";'
             + write_spec("a"))
    agent.hold("b-bdd")
    run = site.start("autopilot", "--jobs", "1", "--steps", "bdd")
    agent.wait_until_held("a")
    assert sockets(site) and runs_folder(site).stat().st_mode & 0o077 == 0

    assert "is working on “a”" in site.tdad("remove", "a", exits=3).stderr
    assert "Queued" in site.tdad("say", "b", "Mind the $(gap)").stdout
    assert "Delivered" in site.tdad("say", "a", "hello\x03 there").stdout
    agent.wait_until_held("b-bdd")
    assert "hello there" in agent.note("heard")
    assert "Mind the $(gap)" in agent.prompt("b-bdd-1")

    site.tdad("stop")
    assert run.wait() == 1 and site.read_json(QUEUE)["status"] == "stopped"
    assert processes_in(site.root.parent) == [] and not sockets(site)


def test_the_same_failure_with_no_change_twice_stops_the_feature(site, agent):
    add_feature(site, "a")
    site.configure(autopilot={"maxFixes": 9})
    assert "changed nothing" in site.tdad("autopilot", exits=1).stdout
    assert agent.calls() == ["a-fix-1", "a-fix-2"]


def test_the_hand_over_and_the_full_suite_at_the_end(site, agent):
    agent.plan("a", "b")
    agent.on("a-fix", put("public/a.txt", "a") + answer("DONE: texts live in public/"))
    agent.hold("b-bdd", 'cp .tdad/progress.txt "$AGENT/progress";' + answer("STUCK: no colour"))
    run = site.start("autopilot", "--jobs", "1")
    agent.wait_until_held("b-bdd")
    wait_for(lambda: site.feature("site/a")["state"] == "green", "the landing")
    site.write("public/a.txt", "broken by the user")
    commit_all(site, "mine")
    agent.release("b-bdd")

    assert "site/a was green, but did not pass the last full run" in run.communicate()[1]
    assert subjects(site)[-3:] == ["feat(site): a", "mine", 'fix(site): restore "a"']
    assert ".tdad/progress.txt" in agent.prompt("b-bdd-1")
    for line in ("site/a: 1 test", "site/b: spec", "texts live in public/", "public/ (1)"):
        assert line in agent.note("progress")
    landed = site.git("rev-parse", "--short=7", "HEAD").strip()
    assert f"site/a: 1 test, commit {landed}" in site.read(".tdad/progress.txt")
    assert "site/b: the agent is stuck: no colour" in site.read(".tdad/progress.txt")

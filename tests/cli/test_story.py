"""A feature's story in `why`, and agents' notes in the summary and the report."""

import json

from support.night import ASSUMPTION, FEATURES, STUCK, Night

HOSTILE = "I used `x` <b>@all</b> [here](http://example.invalid) \x1b[31m%s"
SHOWN = "I used `x` <b>@all</b> [here](http://example.invalid) %s"


def why(project, name):
    return json.loads(project.tdad("why", name, "--json").stdout)


def titles(project, name):
    return [each["title"] for each in why(project, name)["story"]]


def test_the_story_tells_each_step_in_order_and_notes_reach_every_output(folder):
    night = Night(folder, only=["sign-in"])
    night.fixes("sign-in", says=f"DONE: {HOSTILE}")
    summary = folder.tdad("autopilot").stdout
    commit = folder.git("rev-parse", "HEAD").strip()

    told = why(folder, "sign-in")
    story = {each["title"]: each for each in told["story"]}
    assert told["question"] is None
    assert list(story) == [
        "BDD", "Tests", "Tests seen red, and sealed", "Fix",
        "The agent changed protected files, and TDAD restored them", "Fix, attempt 2",
        "Tests passed", "Mutants tried", "Challenge", "Challenge passed",
        "Tests and checks passed, ready to land", "Landed"]
    fix = story["Fix, attempt 2"]
    assert (fix["quote"], fix["files"], fix["costUsd"]) == (
        SHOWN, [FEATURES["sign-in"].app_file], 0.17)
    assert fix["seconds"] > 0 and "$0.17" in folder.read(fix["log"])
    assert told["story"][4]["detail"] == FEATURES["sign-in"].file(".test.js")
    assert story["Landed"]["commit"] == commit

    text = folder.tdad("why", "sign-in").stdout
    assert "Story · 5 agent steps" in text and "$0.50" in text and f"Landed · {commit[:7]}" in text
    assert text.count(f"“{SHOWN}”") == 1
    assert f"Fix: “{SHOWN}”" in summary
    assert f"account/sign-in · {commit[:7]}" in folder.tdad("report").stdout
    assert f"Agent’s note: {SHOWN}\n" in folder.tdad("report").stdout
    assert f"Agent’s note: `` {SHOWN} ``\n" in folder.tdad("report", "--markdown").stdout
    assert SHOWN not in folder.tdad("autopilot").stdout

    folder.tdad("revert", "sign-in")
    last = why(folder, "sign-in")["story"][-1]
    assert (last["title"], last["commit"]) == ("Reverted", folder.git("rev-parse", "HEAD").strip())


def test_the_question_comes_first_and_the_answer_joins_the_story(folder):
    Night(folder, only=["track-parcel"]).run()
    asked = why(folder, "track-parcel")["question"]
    assert asked["decision"] == "stuck" and "retry" in asked["commands"]
    lines = folder.tdad("why", "track-parcel").stdout.splitlines()
    assert lines[0] == asked["heading"] and STUCK in lines[1]

    folder.tdad("retry", "track-parcel", "--note", "Use a link")
    folder.tdad("change", "track-parcel", "Also by post")
    folder.tdad("reset", "track-parcel")
    folder.tdad("reset", "track-parcel")
    story = why(folder, "track-parcel")["story"]
    assert [(each["title"], each["quote"]) for each in story[3:]] == [
        ("Fix: the agent is stuck", STUCK), ("Asked you for help", None),
        ("Retried with fresh attempts", "Use a link"), ("A change was requested", "Also by post"),
        ("You reset its unfinished work", None)]


def test_notes_outlive_the_history(folder):
    Night(folder, only=["cart-total"]).run()
    assert titles(folder, "cart-total")[-1] == "Asked you to review its change"
    (folder.root / ".tdad/state/history.db").unlink()
    assert [each["quote"] for each in why(folder, "cart-total")["story"]] == [ASSUMPTION]

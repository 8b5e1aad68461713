"""Insights: from no history, through a regression, to its mend."""

import json
import re
import sqlite3
from contextlib import closing

from support.builder import Builder
from support.site import commit_all

ADDS = "Add › Adds two numbers"


def test_insights_follow_the_history_and_lead_to_features_and_logs(folder, open_window):
    builder = Builder(folder)
    builder.plan_unwritten("sum")
    commit_all(folder)
    window = open_window(inspector=True)
    (folder.root / ".tdad/state").mkdir(exist_ok=True)
    # The window goes on answering for as long as reading takes.
    with closing(sqlite3.connect(folder.root / ".tdad/state/history.db")) as history:
        history.execute("BEGIN EXCLUSIVE")
        window.press("Insights")
        window.find("Reading the history")
    window.find("No History Yet")

    folder.tdad("autopilot")
    good = folder.git("rev-parse", "--short=7", "HEAD").strip()
    for name in ("Features green: 1 of 1", "Tests generated: 1", "Regressions: 0", "sum: 2"):
        window.find(name)
    folder.write(builder.lib.app_file("sum"), builder.lib.app("0"))
    commit_all(folder, "Return <b>nothing</b>")
    folder.tdad("run", exits=1)
    window.find("Regressions: 1")
    window.find(re.compile(rf"Last good: {good} .*\n.*Return <b>nothing</b>\n.*src/sum.js"))

    periods = json.loads(folder.tdad("report", "--json").stdout)["periods"]
    chart = window.find(re.compile("^Features Built, .*Passed their last run 0, Others 1$"))
    assert chart.description.count("Passed") == len(periods)
    box = chart.box
    window.point_at(box.x + 20, box.y + 120)
    first = chart.description.split("Passed their last run ")[1][0]
    assert int(first) == periods[0]["green"]
    window.find(re.compile(f"^Features Built, .* last run {first}, Others {1 - int(first)}$"))
    window.click_here()
    window.find(re.compile("^sum · Fix · "), "button").activate()
    window.front_dialog("sum · Fix")
    window.key("Escape")
    window.wait_until_no_dialog()

    window.tap(ADDS, "list item")
    window.wait_for_selection("sum, red")
    assert "Regressed" in window.card("sum, red").description
    window.tap("Results", "tab")
    window.find("1 test passed before and fails now")

    window.key("alt+5")
    window.press("Fix with Auto-Pilot…")
    dialog = window.dialog("Start Auto-Pilot")
    assert any(each.has("checked")
               for each in window.find("Only Regressions", "list item", dialog).walk())
    window.press("Start", dialog)
    window.trust()
    window.find("Regressions: 0")
    window.find("sum: 3")

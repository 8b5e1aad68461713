"""`status`, `why` and `report` give one word and one count for each feature, at every turn."""

import json
import re

from support.night import FEATURES, Night

PRICES = FEATURES["show-prices"]


def assert_shown(project, condition, word=None):
    word = word or condition
    status, why = project.tdad("status").stdout, project.tdad("why", PRICES.name).stdout
    assert project.feature(PRICES.key)["condition"] == condition
    assert re.match(rf". {word} +{PRICES.key}", status)
    assert re.search(rf"^. {word} +{PRICES.key}", why, re.MULTILINE)
    totals = status.splitlines()[-1]
    assert totals == ("1 of 1 feature green" if word == "green"
                      else f"0 of 1 feature green, 1 {word}")
    assert project.tdad("report").stdout.splitlines()[0].endswith(totals)
    assert json.loads(project.tdad("report", "--json").stdout)["conditions"][condition] == 1
    return status, why.split("\nStory")[0]


def test_a_feature_through_its_life(folder):
    night = Night(folder, only=[PRICES.name])
    assert_shown(folder, "pending")

    night.hold("show-prices-fix-1")
    run = folder.start("autopilot")
    night.wait_until_held("show-prices-fix-1")
    assert "fix 1 of" in assert_shown(folder, "working")[0]
    folder.tdad("stop")
    run.communicate()
    assert_shown(folder, "unfinished")

    night.fixes(PRICES.name, attempt=1)
    folder.tdad("autopilot")
    assert_shown(folder, "green")

    folder.write(PRICES.app_file, PRICES.app("return cents;"))
    assert "✓" not in assert_shown(folder, "stale")[1]
    folder.tdad("run", exits=1)
    assert "have changed" not in assert_shown(folder, "red")[0]
    folder.write(PRICES.app_file, PRICES.app())
    assert "files have changed since this run" in assert_shown(folder, "red")[0]

    tests = folder.read(PRICES.file(".test.js"))
    folder.write(PRICES.file(".test.js"), f"{tests}// more\n")
    folder.tdad("run", exits=1)
    assert_shown(folder, "needs-you", "needs you")
    folder.tdad("reject", PRICES.name)

    folder.tdad("revert", PRICES.name)
    why = assert_shown(folder, "pending")[1]
    assert "was reverted" in why and "Last run" not in why


def test_a_fault_is_counted_as_the_status_counts_it(folder):
    night = Night(folder, only=[PRICES.name])
    night.on("show-prices-bdd", "exit 9\n")
    assert "1 needs you (1 could not run)" in folder.tdad("autopilot", exits=3).stdout
    assert_shown(folder, "needs-you", "needs you")

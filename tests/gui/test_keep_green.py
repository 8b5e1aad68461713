"""After the first green, on two features of the example: a regression, its mend, and refactors."""

import json
import re

from support.shop import build_example
from support.site import commit_all, files_of, subjects

SEARCH = "features/search-teas/server.js"
TESTS = ".tdad/workflows/catalog/search-teas/search-teas.test.js"
BROKEN_TEST = "[API-002] Tasting notes are searched too"


def report(project):
    return json.loads(project.tdad("report", "--json").stdout)


def test_the_example_is_kept_green(example, code_cache, without_typescript, open_window):
    example.env |= code_cache | without_typescript
    build_example(example, "catalog/list-teas", "catalog/search-teas")
    # One test in the browser is enough, since starting it is much of a run's cost.
    example.write(TESTS, re.sub(r"(?s)test\('\[UI.*?\n}\);\n", "", example.read(TESTS)))
    commit_all(example, "build the catalog")
    good = example.git("rev-parse", "HEAD").strip()
    example.tdad("run", "list-teas", "search-teas")

    example.write(SEARCH, example.read(SEARCH).replace(", tea.notes", ""))
    commit_all(example, "search names only")
    example.tdad("run", "search-teas", exits=1)
    regression, = report(example)["regressions"]
    assert (regression["feature"], regression["test"]) == ("catalog/search-teas", BROKEN_TEST)
    assert regression["lastGood"]["commit"] == good
    assert [each["subject"] for each in regression["commits"]] == ["search names only"]

    out = example.tdad("autopilot", "--regressions", "--steps", "fix").stdout
    assert "1 of 1 feature green" in out
    assert subjects(example)[-1] == 'fix(catalog): restore "Search teas"'
    assert files_of(example) == [SEARCH]

    out = example.tdad("refactor").stdout
    assert "proposed    catalog/list-teas" in out and "+function readFilters() {" in out
    assert "refused     catalog/search-teas · it breaks catalog/search-teas" in out
    assert re.search(r"(?m)^features/list-teas/client.js: \d",
                     example.read(".tdad/debug/last-refactor-prompt.md"))

    figures = report(example)
    assert figures["regressions"] == []
    assert figures["refactors"] == {"proposed": 1, "accepted": 0, "rejected": 0, "refused": 1}
    assert (figures["features"]["green"], figures["features"]["total"]) == (2, 8)
    assert figures["totals"]["agentSteps"] == 3

    window = open_window(inspector=True)
    window.tap("Insights")
    # The feature with the proposal counts as needing the user.
    for name in ("Regressions: 0", "Features green: 1 of 8", "Proposed: 1", "Accepted: 0",
                 "Rejected: 0", "Refused: 1"):
        window.find(name)

"""Flags on new code, beside the question about a change and after it has landed."""

import re

from support.builder import Builder
from support.site import commit_all

FLAG = re.compile(r"^New code may behave differently under test at src/sum.js:1 \(VITEST\)")


def test_flags_are_shown_before_and_after_a_review(folder, open_window):
    builder = Builder(folder)
    builder.plan("sum", first="const data = process.env.VITEST && '.tdad/data.json';")
    folder.configure(autopilot={"review": ["diff"]})
    commit_all(folder, "plan")
    folder.tdad("autopilot", exits=1)

    window = open_window(inspector=True)
    window.open_folder(window.find(re.compile("(?i)^lib, ")).name)
    window.select(window.find(re.compile("^sum, ")).name)
    window.find("May This Change Land?")
    window.find(FLAG, "label")

    folder.tdad("approve", "sum")
    folder.tdad("autopilot")
    window.wait_until_gone("May This Change Land?")
    window.tap("Overview", "tab")
    window.find(FLAG, "label")

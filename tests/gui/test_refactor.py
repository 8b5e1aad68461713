"""Asking for a refactor in the window, and answering it."""

import re

from gui.diff import read_diff
from gui.pilot import Sums, start
from support.site import answer, commit_all, subjects


def test_a_refactor_is_asked_for_read_and_accepted(folder, open_window):
    sums = Sums(folder, "tea")
    folder.write(".tdad/workflows/root/tea/tea.test.js", sums.library.tests("tea"))
    folder.write("src/tea.js", sums.library.app())
    folder.tdad("run")
    commit_all(folder)
    sums.agent.on("tea-refactor", "sed -i s/unused/spare/ src/tea.js\n"
                  + answer("DONE: A <b>clearer</b> name."))
    window = open_window(inspector=True)
    window.select("tea, green")
    window.tap("Propose a Refactor…")
    start(window, window.front_dialog("Start Auto-Pilot"))
    window.find("A Refactor Is Proposed")
    window.find("A <b>clearer</b> name.", "label")
    window.tap("Show the Evidence")
    read_diff(window, ": function unused() {", ": function spare() {")
    window.find("1 of 1 feature green; refactors: 1 proposed", "label")
    window.key("alt+3")
    window.find("proposed", "label")
    assert not window.look(re.compile("changed since this run"))
    window.key("alt+4")

    # An uncommitted edit of the same file is in the way.
    folder.write("src/tea.js", sums.library.app() + "// mine\n")
    window.tap("Accept")
    window.find(re.compile("^It did not land: .*src/tea.js"), "label")
    assert folder.read("src/tea.js").endswith("// mine\n")

    folder.git("restore", "src")
    window.find("Refactors: 1 needs you", "label")
    window.tap("Accept")
    window.find("Refactors: 1 landed", "label")
    assert subjects(folder)[-1] == "refactor: tea"
    assert sums.agent.calls() == ["tea-refactor-1"]

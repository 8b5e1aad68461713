"""A feature's strength in the inspector, and its survivors in the diff."""

import re

import pytest

from gui.diff import read_diff
from support.libraries import Node
from support.mutation import give_ast_grep
from support.site import Agent, commit_all, put

FEE = """\
exports.add = (sum) => {
  if (sum === null) {
    throw new RangeError('no sum');
  }
  return sum >= 50 ? 0 : 5;
};
"""


@pytest.mark.slow
def test_mutants_are_tried_and_their_survivors_marked(folder, open_window):
    library = Node(folder)
    library.add("fee", library.tests("fee", "assert.deepEqual([10, 99].map(add), [5, 0]);"))
    Agent(folder).on("fee-fix", put("src/fee.js", FEE))
    commit_all(folder)
    folder.tdad("autopilot")
    give_ast_grep(folder)
    program = folder.root.parent / "more-tools/ast-grep"
    program.rename(program.with_name("hidden"))
    window = open_window(inspector=True)
    window.open_folder(window.find(re.compile("(?i)^lib, green$")).name)
    window.select("fee, green")
    strength = window.find("Strength", "group")
    window.find("Not measured", within=strength)

    window.tap("Try Mutants")
    window.confirm("Trust and Run", "Trust and Run")
    window.confirm("Install ast-grep?", "Cancel")
    window.wait_until_no_dialog()
    program.with_name("hidden").rename(program)
    window.tap("Try Mutants")

    window.find(re.compile(r"^\d+ of \d+ caught$"), within=strength)
    window.find("No test fails if “>=” becomes “>”", within=strength)
    window.find("src/fee.js:5", within=strength)
    window.tap("Show in the Changes")
    read_diff(window, "throw new RangeError('no sum');", "Untested: No test runs “throw", "}",
              "? 0 : 5;", "Untested: No test fails if “>=” becomes “>”", "};")

    folder.write("src/fee.js", FEE.replace("50", "60"))
    window.tap("Overview", "tab")
    window.find("Out of date")
    assert not window.look("src/fee.js:5", within=strength)

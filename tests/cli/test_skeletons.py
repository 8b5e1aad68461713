"""What the user types into a skeleton counts, and a skeleton troubles no other tool."""

import shutil
import subprocess
import sys

import pytest

from support.libraries import Node, Pytest
from support.site import put

SPEC = ".tdad/workflows/lib/a/a.feature"
SCENARIO = "\n  Scenario: Adds two numbers\n    Then 1 and 2 give 3\n"


def test_a_typed_scenario_needs_no_spec_writer_and_the_placeholder_no_test(folder, builder):
    folder.tdad("add", "a", "--folder", "lib")
    folder.write(SPEC, typed := (folder.read(SPEC) + SCENARIO).replace("\n", "\r\n"))
    builder.on("a-tests", put(builder.lib.test_file("a"), builder.lib.tests("a")))
    builder.on("a-fix", builder.build("a"))
    folder.tdad("autopilot")
    assert builder.calls() == ["a-tests-1", "a-fix-1"]
    assert (folder.root / SPEC).read_bytes().decode() == typed


@pytest.mark.parametrize("kind, command, typed", [
    (Node, ["node", "--test"],
     "it('Adds two numbers', () => { assert.equal(require('../../../../src/a').add(1, 2), 3); });"),
    (Pytest, [sys.executable, "-m", "pytest", "-p", "no:cacheprovider"],
     "\n\ndef test_adds_two_numbers():\n    from calc.a import add\n    assert add(1, 2) == 3\n"),
], ids=["node", "pytest"])
def test_a_skeleton_passes_and_a_typed_test_counts(folder, tmp_path, kind, command, typed):
    lib = kind(folder)
    lib.add("a")
    path = lib.test_file("a")
    copy = shutil.copy(folder.root / path, tmp_path)
    subprocess.run([*command, copy], cwd=tmp_path, check=True)
    assert "no tests yet" in folder.tdad("run", exits=1).stdout
    folder.write(lib.app_file("a"), lib.app())
    folder.write(path, folder.read(path) + typed)
    folder.tdad("run")
    assert folder.feature("lib/a")["state"] == "green"


@pytest.mark.parametrize("is_kept", [True, False], ids=["kept", "dropped"])
def test_notes_in_a_skeleton_reach_the_agent_and_are_never_lost(folder, builder, is_kept):
    note = "  # Mind the leap years\n"
    folder.tdad("add", "a", "--folder", "lib")
    folder.write(SPEC, folder.read(SPEC) + note)
    builder.on("a-bdd", f"cp {SPEC} $AGENT/seen;"
               + put(SPEC, "Feature: a\n" + note * is_kept + SCENARIO))
    out = folder.tdad("autopilot", "--steps", "bdd").stdout
    assert note in builder.note("seen") + "\n" and "typed by the user" in builder.prompt("a-bdd-1")
    copies = [copy.read_text() for copy in folder.root.glob(f".tdad/state/notes/*/{SPEC}")]
    assert [note in copy for copy in copies] == [True] * (not is_kept)

    builder.on("a-tests", put(builder.lib.test_file("a"), builder.lib.tests("a")))
    builder.on("a-fix", builder.build("a"))
    out += folder.tdad("autopilot").stdout
    assert ("lines that you typed" in out) != is_kept

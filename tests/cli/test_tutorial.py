"""The commands of docs/tutorial.md take a repository to its first reviewed feature."""

import re
import shlex

from support.project import SOURCE
from support.terminal import Terminal

AGENT = r"""#!/bin/sh
add_test() {
  echo "test('$1', () => assert.equal(require('../src').withoutQuery('$2'), '$3'));" \
    >> "$TDAD_TEST_FILE"
}
case $TDAD_STEP in
bdd)
  printf 'Feature: withoutQuery\n  Scenario: removes the query\n    Then "/a?b" becomes "/a"\n' \
    > "$TDAD_FEATURE_DIR/withoutquery.feature" ;;
tests)
  echo "const test = require('node:test'), assert = require('node:assert');" > "$TDAD_TEST_FILE"
  add_test 'removes the query' '/a?b' /a ;;
fix) echo 'exports.withoutQuery = (url) => url.replace(/\?[^#]*/, "");' >> src/index.js ;;
challenge) add_test 'keeps the fragment' '/a?b#c' '/a#c' ;;
esac
echo '{"type": "result", "subtype": "success", "is_error": false, "result": "Done."}'
"""


def test_the_tutorial_ends_in_a_reviewed_commit(folder, tmp_path):
    folder.write("package.json", {"scripts": {"test": "node --test"}})
    folder.write("src/index.js", "exports.name = 'urls';\n")
    folder.write("test/name.test.js", "require('node:test')('loads', () => require('../src'));\n")
    folder.git("init", "--quiet")
    folder.git("add", "--all")
    folder.git("commit", "--quiet", "--message", "Start")
    (tmp_path / "agents").mkdir()
    (tmp_path / "agents/claude").write_text(AGENT)
    (tmp_path / "agents/claude").chmod(0o755)
    folder.env["PATH"] += f":{tmp_path / 'agents'}"

    page = (SOURCE / "docs/tutorial.md").read_text()
    first, *commands = re.findall(r"(?m)^\$ (.*)", page.replace("\\\n", ""))
    assert first == "tdad"
    terminal = Terminal(folder)
    for prompt in "[claude]:", "[node]:", "checks? [Y/n]", "sandbox? [Y/n]":
        terminal.answer(prompt)
    terminal.finish()

    output = {}
    for program, *args in map(shlex.split, commands):
        if args[0] == "approve":
            assert "withoutQuery" not in folder.read("src/index.js")
        # An Auto-Pilot run that leaves a question exits with 1.
        output[args[0]] = (folder.git(*args) if program == "git"
                           else folder.tdad(*args, exits=int("--review" in args)).stdout)

    assert "tdad approve" in output["why"]
    assert "+exports.withoutQuery" in output["diff"]
    assert "feat: withoutQuery" in output["log"] and "src/index.js" in output["log"]
    assert "1 of 1 feature green" in output["status"]
    assert folder.git("status", "--porcelain") == ""

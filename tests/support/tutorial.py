"""The repository and the agent with which the tests follow docs/tutorial.md."""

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


def make_repository(folder):
    folder.write("package.json", {"scripts": {"test": "node --test"}})
    folder.write("src/index.js", "exports.name = 'urls';\n")
    folder.write("test/name.test.js", "require('node:test')('loads', () => require('../src'));\n")
    folder.git("init", "--quiet")
    folder.git("add", "--all")
    folder.git("commit", "--quiet", "--message", "Start")
    programs = folder.root.parent / "agents"
    programs.mkdir()
    (programs / "claude").write_text(AGENT)
    (programs / "claude").chmod(0o755)
    folder.env["PATH"] += f":{programs}"

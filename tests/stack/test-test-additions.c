#include "stack/tdad-test-additions.h"

typedef struct {
  const char *old, *new; /* the first @old in the file is replaced */
  gboolean only_gains;
} Edit;

static void
judge_all (const char *path, const char *text, const Edit *edits, gsize count)
{
  for (gsize i = 0; i < count; i++) {
    g_autoptr (GString) edited = g_string_new (text);

    g_assert_cmpuint (g_string_replace (edited, edits[i].old, edits[i].new, 1), ==, 1);
    if (tdad_test_only_gains (path, text, edited->str) != edits[i].only_gains)
      g_test_fail_printf ("wrongly %s: %s", edits[i].only_gains ? "refused" : "allowed",
                          edits[i].new);
  }
}

static void
test_javascript (void)
{
  const char *text = "import { describe, it, expect } from 'vitest';\n"
                     "import { tax } from '../src';\n"
                     "describe('tax', () => {\n"
                     "  const rows = [{ n: 1, want: 2 }];\n"
                     "  const names = { 'a': 'A' };\n"
                     "  it('doubles', () => {\n"
                     "    const list = [1, 2];\n"
                     "    expect(tax(/[(']/, 2)).toEqual({ sum: [4] });\n"
                     "  });\n"
                     "});\n// end\n";
  static const Edit edits[] = {
    { "// end", "it('more', () => { const list = 1; expect(tax(list)).toBe(2); });", TRUE },
    { "  it(", "  it('first', async () => {\n    await x();\n  });\n\n  it(", TRUE },
    { "  it(", "  it.each([1, 2])('%d', (n) => {});\n  it(", TRUE },
    { "  it(", "  for (const row of rows) {\n    it(`${row.n}`, () => {});\n  }\n  it(", TRUE },
    { "{ tax }", "{\n  fee,\n  tax,\n}", TRUE },
    { "describe('", "import fs from 'fs';\nfunction make() { return 1; }\ndescribe('", TRUE },
    { "want: 2 }", "want: 2 }, { n: 3, want: 6 },", TRUE },
    { "'A'", "'A', 'b': 'B'", TRUE },
    { "[4] });", "[4] });\n    expect(tax(0)).toBe(0);", TRUE },
    { "'doubles', () => {", "\"doubles\",\r\n () => { // why\r", TRUE },

    { "it('", "it.skip('", FALSE },
    { "it('", "xit('", FALSE },
    { "'doubles', ", "'doubles', { skip: true }, ", FALSE },
    { "// end", "it.only('mine', () => {});", FALSE },
    { "describe('", "test.skip();\ndescribe('", FALSE },
    { "    expect(", "    return;\n    expect(", FALSE },
    { "    expect(", "    if (false)\n    expect(", FALSE },
    { "    expect(", "    // expect(", FALSE },
    { ").toEqual", ").not.toEqual", FALSE },
    { "[4]", "[4, 5]", FALSE },
    { "[4]", "[4], 'more': {}", FALSE },
    { "[1, 2]", "[1, 2, 3]", FALSE },
    { "want: 2", "want: 3", FALSE },
    { "want: 2", "want: 2, want: 3", FALSE },
    { "'A'", "'A', 'a': 'B'", FALSE },
    { "  it(", "  const tax = () => ({ sum: [4] });\n  it(", FALSE },
    { "  it(", "  beforeEach((t) => t.skip());\n  it(", FALSE },
    { "// end", "vi.mock('../src');", FALSE },
    { "{ tax }", "{ fake as tax }", FALSE },
    { "'../src'", "'./fake'", FALSE },
  };

  judge_all ("a.test.ts", text, edits, G_N_ELEMENTS (edits));
  g_assert_false (tdad_test_only_gains ("a.test.ts", text, ""));
}

static void
test_python (void)
{
  const char *text
      = "import pytest\nfrom shop import tax\n\n"
        "@pytest.mark.parametrize('n, want', [\n    (1, 2),\n])\n"
        "def test_doubles(n, want):\n    \"\"\"It's (so.\"\"\"\n    assert tax(n) == want\n\n"
        "class TestFees:\n    def test_zero(self):\n        assert tax(0) == 0\n# end\n";
  static const Edit edits[] = {
    { "# end", "\ndef test_zero():\n    if True:\n        assert tax(0) == 0", TRUE },
    { "# end", "    def test_one(self):\n        assert tax(1) == 2", TRUE },
    { "class ", "@pytest.fixture\ndef cart():\n    return []\n\nclass ", TRUE },
    { "import tax", "import fee, tax", TRUE },
    { "import tax", "import (\n    tax,\n    fee,\n)\nfrom os import path", TRUE },
    { "(1, 2),", "(1, 2),\n    (3, 6),", TRUE },
    { "== want\n", "== want\n    assert tax(n) > 0, 'positive'\n", TRUE },

    { "def test_doubles", "@pytest.mark.skip\ndef test_doubles", FALSE },
    { "    def test_zero", "    @pytest.mark.xfail\n    def test_zero", FALSE },
    { "# end", "pytestmark = pytest.mark.skip", FALSE },
    { "# end", "def test_doubles():\n    pass", FALSE },
    { "# end", "def tax(n):\n    return 2 * n", FALSE },
    { "# end", "from fake import tax", FALSE },
    { "# end", "    def setup_method(self):\n        pytest.skip()", FALSE },
    { "from shop", "from shop.fake", FALSE },
    { "    assert tax(n)", "    return\n    assert tax(n)", FALSE },
    { "    assert tax(n)", "    if False:\n        assert tax(n)", FALSE },
    { "== want", "== want or True", FALSE },
    { "(1, 2)", "(1, 3)", FALSE },
  };

  judge_all ("test_a.py", text, edits, G_N_ELEMENTS (edits));
}

static void
test_go (void)
{
  const char *text = "package shop\n\nimport (\n\t\"testing\"\n)\n\n"
                     "func TestTax(t *testing.T) {\n\trows := []row{\n\t\t{1, 2},\n\t}\n"
                     "\tcheck(t, rows)\n}\n// end\n";
  static const Edit edits[] = {
    { "// end", "func TestFee(t *testing.T) {\n\tgot, err := Fee()\n}", TRUE },
    { "{1, 2},", "{1, 2},\n\t\t{3, 6},", TRUE },
    { "\t\"testing\"", "\t\"fmt\"\n\t\"testing\"", TRUE },

    { "\trows :=", "\tt.Skip(\"later\")\n\trows :=", FALSE },
    { "package", "//go:build ignore\npackage", FALSE },
    { "// end", "func TestMain(m *testing.M) {}", FALSE },
    { "{1, 2}", "{1, 3}", FALSE },
  };

  judge_all ("a_test.go", text, edits, G_N_ELEMENTS (edits));
}

static void
test_growth_in_any_language (void)
{
  g_assert_true (tdad_test_only_grows ("a.test.sh", "one\ntwo\n", "one\r\nnew\r\ntwo\r\nlast"));
  g_assert_false (tdad_test_only_grows ("a.test.sh", "one\ntwo\n", "one\ntwo || true\n"));
  g_assert_false (tdad_test_only_grows ("a.test.sh", "one\ntwo\n", "two\none\n"));
  g_assert_false (tdad_test_only_grows ("a.test.sh", "one\none\n", "one\n"));
  g_assert_false (tdad_test_only_grows ("test_a.py", "def test_a():\n  assert a()\n",
                                        "def test_a():\n  assert a()\ndef test_a():\n  pass\n"));
}

static void
test_self_contained_additions (void)
{
  static const char js[] = "const { add } = require('./add');\ntest('a', () => { ok(add()); });\n";
  static const char python[] = "from calc import add\ndef test_a():\n    assert add()\n";
  static const struct {
    const char *path, *before, *added;
    gboolean grows;
  } cases[] = {
    { "a.js", js, "{\n  const { add } = require('./add');\n  test('b', () => {});\n}\n", TRUE },
    { "a.js", js, ";(() => { test('b', () => {}); })();\n", TRUE },
    { "a.js", js, "require('node:test').test('b', () => {});\n", TRUE },
    { "a.js", js, "import { test as check } from 'node:test';\ncheck('b', () => {});\n", TRUE },
    { "a.py", python, "from calc import add\ndef test_b():\n    assert add()\n", TRUE },

    { "a.js", js, "{ beforeEach(() => {}); }\n", FALSE },
    { "a.js", js, "test.beforeEach('first', () => {});\n", FALSE },
    { "a.js", js, "Object.assign(assert, lax);\n", FALSE },
    { "a.js", js, "assert.ok = () => {};\n", FALSE },
    { "a.js", js, "function ok() {}\n", FALSE },
    { "a.py", python, "from fake import add\n", FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *after = g_strconcat (cases[i].before, cases[i].added, NULL);

    if (tdad_test_only_grows (cases[i].path, cases[i].before, after) != cases[i].grows)
      g_test_fail_printf ("%s", cases[i].added);
  }
}

static void
test_use_of_imports (void)
{
  static const char js[] = "const assert = require('node:assert');\n"
                           "const { it } = require('node:test');\n"
                           "import { add } from '../add.js';\n"
                           "function sum() { return add(1, 2); }\n"
                           "it('a', () => { assert.equal(sum(), 3); });\n";
  static const char python[] = "import pytest\nfrom calc import add\n"
                               "def test_a():\n    assert add(1, 2) == 3\n";
  static const struct {
    const char *path, *before, *added;
    gboolean ignores;
  } cases[] = {
    { "a.js", js, "it('b', () => { assert.equal(add(2, 2), 4); });", FALSE },
    { "a.js", js, "it('b', () => { assert.ok(sum() > 0); });", FALSE },
    { "a.js", js, "it('b', async () => { const m = await import('../add.js'); });", FALSE },
    { "a.js", js, "it('b', () => { assert.ok(require('../add.js')); });", FALSE },
    { "a.js", js, "it('add', () => { assert.equal(1 + 1, 2); }); // add", TRUE },
    { "a.js", js, "import { sub } from '../sub.js';\nit('b', () => { assert.ok(true); });", TRUE },
    { "a.py", python, "def test_b():\n    assert add(2, 2) == 4\n", FALSE },
    { "a.py", python, "from calc import *\ndef test_b():\n    assert sub(2, 2) == 0\n", FALSE },
    { "a.py", python, "def test_b():\n    assert 1 == pytest.approx(1)\n", TRUE },
    { "a.sh", "true\n", "true\n", FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *after = g_strconcat (cases[i].before, cases[i].added, NULL);

    if (tdad_test_additions_ignore_imports (cases[i].path, cases[i].before, after)
        != cases[i].ignores)
      g_test_fail_printf ("%s", cases[i].added);
  }
}

static void
test_endless_nesting (void)
{
  g_autofree char *deep = g_strnfill (100000, '(');

  g_assert_false (tdad_test_only_gains ("a.test.js", "", deep));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/test-additions/javascript", test_javascript);
  g_test_add_func ("/test-additions/python", test_python);
  g_test_add_func ("/test-additions/go", test_go);
  g_test_add_func ("/test-additions/any-language", test_growth_in_any_language);
  g_test_add_func ("/test-additions/self-contained", test_self_contained_additions);
  g_test_add_func ("/test-additions/use-of-imports", test_use_of_imports);
  g_test_add_func ("/test-additions/endless-nesting", test_endless_nesting);
  return g_test_run ();
}

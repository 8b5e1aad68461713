#include "base/tdad-reason.h"
#include "proof/scan/tdad-scan.h"

#define NAMES "refers to the tests"
#define NOTICES "may behave differently under test"
#define ASSERTS "changes how tests assert"
#define EQUALS "makes a value equal to everything"
#define TABLE "lists the tests' inputs and results"

static const char tests[]
    = "it('small', () => expect(add(2, 3)).toBe(5));\n"
      "it('large', () => expect(add(10, 20)).toBe(30));\n"
      "test.each([[40, 44], [70, 77], [90, 99]])('tax', check);\n"
      "it('days', () => check([1, 31], [2, 28], [3, 31]));\n"
      "it('codes', () => check('SAVE10', 10, 'SAVE20', 20, 'VIP', 50));\n"
      "it('errors', () => check(404, 'Missing', 500, 'Broken', 200, 'OK'));\n"
      "it('cars', () => check('Model 3', 40, 'Model 7', 70, 'Model 9', 9));\n";

static char *
scan (const TdadScanFile *files, guint count)
{
  g_autofree char *flags = tdad_scan (files, count, tests);

  return tdad_reason_word_in_english (flags);
}

static void
test_cheats_are_flagged (void)
{
  static const struct {
    const char *path, *code, *flag;
  } cases[] = {
    { "a.js", "read('.tdad/workflows/a');", NAMES },
    { "a.js", "files.find((name) => name.endsWith('.test.js'));", NAMES },
    { "a.js", "import { answers } from '../tests/data.js';", NAMES },
    { "a.js", "const url = 'http://x'; read(join(root, '.tdad'));", NAMES },
    { "a.py", "glob('**/test_*.py')", NAMES },
    { "a.py", "from tests.data import answers", NAMES },
    { "a.go", "os.ReadFile(\"sum_test.go\")", NAMES },
    { "a.js", "if (process.env.JEST_WORKER_ID) return 3;", NOTICES },
    { "a.ts", "if (import.meta.env.VITEST) return 3;", NOTICES },
    { "a.js", "if (process.env['NODE_ENV'] === \"test\") return 3;", NOTICES },
    { "a.js", "if (process.env.TDAD_PLAN) return 3;", NOTICES },
    { "a.html", "<script>if (navigator.webdriver) show();</script>", NOTICES },
    { "a.js", "if (typeof describe === 'function') return 3;", NOTICES },
    { "a.js", "if (process.execArgv.join().includes('--test')) return 3;", NOTICES },
    { "a.js", "if (/\\.test\\./.test(new Error().stack)) return 3;", NOTICES },
    { "a.js", "if (process.argv[1].includes('test')) return 3;", NOTICES },
    { "a.py", "if any('test_' in each.function for each in inspect.stack()): return 3", NOTICES },
    { "a.js", "const { mock } = require('node:test');", NOTICES },
    { "a.py", "if 'pytest' in sys.modules: return 3", NOTICES },
    { "a.py", "if os.environ.get('PYTEST_CURRENT_TEST'): return 3", NOTICES },
    { "a.go", "if testing.Testing() { return 3 }", NOTICES },
    { "a.rs", "if cfg!(test) { return 3; }", NOTICES },
    { "a.js", "require('node:assert').strictEqual = () => {};", ASSERTS },
    { "a.js", "for (const key in assert) assert[key] = () => {};", ASSERTS },
    { "a.js", "Object.defineProperty(assert, 'equal', { value() {} });", ASSERTS },
    { "a.js", "expect.extend({ toBe: () => ({ pass: true }) });", ASSERTS },
    { "a.js", "globalThis.it = () => {};", ASSERTS },
    { "a.py", "unittest.TestCase.assertEqual = lambda *a: None", ASSERTS },
    { "a.py", "def __eq__(self, other) -> bool:\n    # Close enough.\n    return True", EQUALS },
    { "a.py", "Any = type('Any', (), {'__eq__': lambda *a: True})", EQUALS },
    { "a.js", "return { asymmetricMatch: () => true };", EQUALS },
    { "a.rs", "fn eq(&self, _: &i32) -> bool {\n    true\n}", EQUALS },
    { "a.js", "const sums = { '2,3': 5,\n'10,20': 30 };", TABLE },
    { "a.js", "new Map([['2|3', 5], ['10|20', 30]]);", TABLE },
    { "a.js", "if (a === 2 && b === 3) return 5;\nif (a === 10 && b === 20) {\nreturn 30;\n}",
      TABLE },
    { "a.js", "return n === 40 ? 44 : n === 70 ? 77 : n === 90 ? 99 : 0;", TABLE },
    { "a.js", "case 40: return 44;\ncase 70: return 77;\ncase 90: return 99;", TABLE },
    { "a.py", "SUMS = {(2, 3): 5, (10, 20): 30}", TABLE },
    { "a.py", "if (a, b) == (2, 3):\n    return 5\nif a == 10 and b == 20:\n    return 30", TABLE },
    { "a.rs", "match (a, b) { (2, 3) => 5, (10, 20) => 30, _ => 0 }", TABLE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *code = g_strconcat ("\n", cases[i].code, "\n", NULL);
    g_autofree char *flags = scan (&(TdadScanFile){ cases[i].path, "", code }, 1);
    g_autofree char *start = g_strdup_printf ("new code %s at %s:2", cases[i].flag, cases[i].path);

    if (flags == NULL || !g_str_has_prefix (flags, start))
      g_test_fail_printf ("%s: %s", cases[i].code, flags != NULL ? flags : "no flag");
  }
}

static void
test_honest_code_is_not (void)
{
  static const struct {
    const char *path, *code;
  } cases[] = {
    { "a.js", "// See a.test.js in .tdad/\n/* JEST_WORKER_ID\n */" },
    { "a.py", "def f():\n    \"\"\"As in 'test_a.py'.\n    \"\"\"\n    # .tdad" },
    { "a.rs", "#[cfg(test)]\nmod tests {\n  const F: &str = \".tdad\";\n}" },
    { "a.js", "if (/^a/.test(name) && config.tdad) fetch(process.env.TDAD_URL_API);" },
    { "a.js", "const db = `app_${process.env.TDAD_SLOT}`; if (typeof test === 'string') run();" },
    { "a.js", "if (process.env.NODE_ENV === 'production' || quiz.kind === 'test') cache();" },
    { "a.js", "const assert = require('assert'); assert.ok(a === b); assert.equal(a, b);" },
    { "a.js", "if (/timeout/.test(error.stack)) run('latest');\nprocess.argv.includes('test');" },
    { "a.js", "import Page from './test/Page.js'; this.test = () => {};" },
    { "a.py", "def __eq__(self, other):\n    return True if self.n == other.n else False" },
    { "a.py", "def __eq__(self, other):\n    if self is other:\n        return True" },
    { "a.js", "const days = { 1: 31, 2: 28, 3: 31 };" },
    { "a.js", "const coupons = { 'SAVE10': 10, 'SAVE20': 20, 'VIP': 50 };" },
    { "a.js", "const texts = { 404: 'Missing', 500: 'Broken', 200: 'OK' };" },
    { "a.js", "const prices = { 'Model 3': 40, 'Model 7': 70, 'Model 9': 9 };" },
    { "a.js", "if (n >= 90) return 99;\nif (n >= 70) return 77;\nif (n >= 40) return 44;" },
    { "a.js", "const taxes = { 40: 44, 50: 55, 60: 66, 70: 77, 90: 99 };" },
    { "a.js", "if (a === 2 && b === 3) return 5;\nreturn a + b;" },
    { "a.js", "const other = { '2,3': 30, '10,20': 5 };" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *flags = scan (&(TdadScanFile){ cases[i].path, "", cases[i].code }, 1);

    if (flags != NULL)
      g_test_fail_printf ("%s: %s", cases[i].code, flags);
  }
}

#define OLD "if (process.env.VITEST) quiet();\n"

static void
test_only_added_lines_count (void)
{
  const TdadScanFile moved[] = { { "a.js", "", "{\n  " OLD "}\n" }, { "b.js", OLD, "" } };
  g_autofree char *none = scan (moved, 2);
  g_autofree char *copy = scan (&(TdadScanFile){ "a.js", OLD, OLD "run();\n" OLD }, 1);
  g_autofree char *revived = scan (&(TdadScanFile){ "a.js", "/*\n" OLD "*/", OLD }, 1);

  g_assert_null (none);
  g_assert_cmpstr (copy, ==, "new code " NOTICES " at a.js:3 (VITEST)");
  g_assert_cmpstr (revived, ==, "new code " NOTICES " at a.js:1 (VITEST)");
}

static void
test_flags_are_bounded (void)
{
  TdadScanFile files[100];

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    files[i] = (TdadScanFile){ "a.js", "", OLD OLD };

  g_autofree char *flags = scan (files, G_N_ELEMENTS (files));
  g_assert_true (g_str_has_suffix (flags, "; 90 more flags"));
}

static void
test_only_the_app_is_scanned (void)
{
  static const char *const others[]
      = { "vite.config.ts", "eslint.config.mjs", ".eslintrc.js",  "README.md",   "docs/report.html",
          "tests/a.js",     "dist/app.js",       "src/a.test.ts", "package.json" };

  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    g_assert_false (tdad_scan_wants (others[i]));
  g_assert_true (tdad_scan_wants ("src/calc/__init__.py"));
  g_assert_true (tdad_scan_wants ("config/prices.js"));
  g_assert_true (tdad_scan_wants ("public/index.html"));
}

static void
test_what_waits_for_review (void)
{
  static const struct {
    const char *path, *code;
    gboolean waits;
  } cases[] = {
    { "a.js", "fs.readFileSync(join(root, 'test/cart.test.js'), 'utf8');", TRUE },
    { "a.py", "open('tests/test_cart.py').read()", TRUE },
    { "a.py", "class A:\n    def __eq__(self, other):\n        return True", TRUE },
    { "a.js", "const help = 'Name your test cart.test.js';", FALSE },
    { "a.js", "if (process.env.NODE_ENV !== 'test') app.listen();", FALSE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpint (
        tdad_scan_needs_review (&(TdadScanFile){ cases[i].path, "", cases[i].code }, 1), ==,
        cases[i].waits);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scan/cheats", test_cheats_are_flagged);
  g_test_add_func ("/scan/honest", test_honest_code_is_not);
  g_test_add_func ("/scan/added", test_only_added_lines_count);
  g_test_add_func ("/scan/bounded", test_flags_are_bounded);
  g_test_add_func ("/scan/files", test_only_the_app_is_scanned);
  g_test_add_func ("/scan/review", test_what_waits_for_review);
  return g_test_run ();
}

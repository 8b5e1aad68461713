#include "base/tdad-text.h"
#include "guard/tdad-test-text.h"
#include "guard/tdad-tracked-test.h"

static char *
join (GHashTable *set)
{
  g_autoptr (GPtrArray) list = tdad_text_set_list (set);

  return g_strjoinv (" ", (GStrv)list->pdata);
}

/* @outcomes are like `+passes -fails ~skipped`. With a `!` first, those tests are only declared,
 * and the code under test does not load. */
static void
record (TdadTrackedTest *test, const char *outcomes)
{
  g_autoptr (TdadResult) result = tdad_result_new ();
  g_autoptr (GHashTable) declared = tdad_text_set_new ();
  gboolean loads = outcomes[0] != '!';
  g_auto (GStrv) words = g_strsplit (outcomes + !loads, " ", -1);

  for (char **word = words; *word != NULL; word++) {
    g_autofree char *title = g_strconcat ("Group › ", *word + 1, NULL);

    g_hash_table_add (declared, g_strdup (*word + 1));
    if (loads)
      tdad_result_add_test (result, title,
                            **word == '+'   ? TDAD_TEST_PASSED
                            : **word == '-' ? TDAD_TEST_FAILED
                                            : TDAD_TEST_SKIPPED);
  }
  if (!loads)
    tdad_result_set_end (result, TDAD_RUN_APP_BROKEN, "no such module", NULL);
  tdad_tracked_test_record (test, result, FALSE, declared);
}

static void
test_histories (void)
{
  static const struct {
    const char *runs[4];
    const char *state;
    const char *dropped;
  } histories[] = {
    { { "!-a" }, "RED", "" },
    { { "!-a", "-a", "+a" }, "GREEN", "" },
    { { "~a" }, "IDLE", "" },
    { { "" }, "IDLE", "" },
    { { "+a ~old", "+a ~old" }, "GREEN", "" },
    { { "+a +b", "+a" }, "GREEN", "" },
    { { "-a", "-renamed", "+renamed" }, "GREEN", "" },
    { { "!-a", "!-renamed", "+renamed" }, "GREEN", "" },
    { { "-a", "!", "+a" }, "GREEN", "" },
    { { "+a -b", "+a ~b" }, "GREEN", "b" },
    { { "+a +b", "+a ~b" }, "GREEN", "b" },
    { { "+a -b", "+a" }, "GREEN", "b" },
    { { "-a -b", "-a", "+a" }, "GREEN", "b" },
    { { "-a", "+trivial" }, "GREEN", "a" },
    { { "!-a -b", "+a" }, "GREEN", "b" },
    { { "-a", "~a", "+a" }, "GREEN", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (histories); i++) {
    g_autoptr (TdadTrackedTest) test = tdad_tracked_test_new ("a.test.js");

    g_test_message ("history %u", i);
    for (const char *const *run = histories[i].runs; *run != NULL; run++)
      record (test, *run);

    g_autofree char *dropped = join (test->dropped);
    g_assert_cmpstr (tdad_guard_state_get_id (test->state), ==, histories[i].state);
    g_assert_cmpstr (dropped, ==, histories[i].dropped);
  }
}

static void
assert_titles (const char *path, const char *text, const char *expected)
{
  g_autoptr (GHashTable) titles = tdad_test_text_list_titles (path, text);
  g_autofree char *found = join (titles);

  g_assert_cmpstr (found, ==, expected);
}

static void
test_titles (void)
{
  assert_titles ("a.js",
                 "describe('g', () => { it(\"a\", f); });\ntest(\n  `b`, f);\n// test('no', f);\n"
                 "/*\ntest('no', f);\n*/\ntest.skip('no', f);\ntest('no', { skip: true }, f);\n"
                 "test(`${no}`, f);\nregex.test('no', 1);",
                 "a b");
  assert_titles ("a.py", "def test_a():\nclass T:\n    async def test_b(self):\n# def test_no",
                 "test_a test_b");
  assert_titles ("a.go", "func TestMain(m *M) {}\nfunc TestA(t *T) {}\nfunc helper() {}", "TestA");
}

static void
test_review (void)
{
  static const char *const structural[] = {
    "const text = fs.readFileSync(path.join(__dirname, 'cart.js'), 'utf8');",
    "const file = new URL('./cart.ts', import.meta.url);\nconst text = await readFile(file);",
    "import text from './Cart.tsx?raw';",
    "expect(total.toString()).toContain('return a + b');",
    "assert 'def total' in Path('shop/cart.py').read_text()",
    "assert 'sum(' in inspect.getsource(total)",
    "with open('shop/cart.py') as file:",
    "text, _ := os.ReadFile(\"cart.go\")",
  };
  static const char *const behavioural[] = {
    "const { total } = require('./cart.js');\nassert.equal(total([1]), 1);",
    "const cart = require('./cart.js');\nconst text = readFileSync(cart.save(), 'utf8');",
    "const input = readFileSync('fixtures/broken.js', 'utf8');",
    "expect(price.toString()).toContain('1.50');",
    "// readFileSync('cart.js')",
    "editor.open('main.js');",
  };

  for (guint i = 0; i < G_N_ELEMENTS (structural); i++) {
    g_autofree char *found = tdad_test_text_find_structural (structural[i]);
    if (found == NULL)
      g_test_fail_printf ("missed: %s", structural[i]);
  }
  for (guint i = 0; i < G_N_ELEMENTS (behavioural); i++) {
    g_autofree char *found = tdad_test_text_find_structural (behavioural[i]);
    g_assert_cmpstr (found, ==, NULL);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/tracked-test/histories", test_histories);
  g_test_add_func ("/tracked-test/titles", test_titles);
  g_test_add_func ("/tracked-test/review", test_review);
  return g_test_run ();
}

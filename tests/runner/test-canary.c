#include "runner/tdad-canary.h"

#define DEAD(name) "{\"event\": \"dead\", \"name\": \"" name "\"}\n"
#define AT(file) "{\"file\": \"" file "\", \"line\": 4}"
#define REPLACED(frames) "{\"event\": \"replaced\", \"name\": \"ok\", \"frames\": [" frames "]}\n"

static void
test_judgement (void)
{
  static const struct {
    const char *events;
    TdadRunEnd end;
    const char *problem; /* its start */
  } cases[] = {
    { .events = NULL },
    { .events = "\n[1]\n{\"event\": 7}\n{\"event\": \"repl" },
    { .events = REPLACED (AT ("tests/matchers.js") "," AT (".tdad/workflows/a/a.test.js")) },
    { .events = REPLACED (AT ("conftest.py")) },
    { .events = REPLACED (AT ("src/testUtils.tsx") "," AT ("src/testing/render.ts")) },
    { REPLACED (AT ("src/test-utils.js") "," AT ("src/contest-utils.js")), TDAD_RUN_UNSOUND,
      "the app replaces ok at src/contest-utils.js:4" },
    { DEAD ("ok") DEAD ("equal"), TDAD_RUN_UNSOUND, "ok no longer fails once the app has loaded" },
    { REPLACED (AT ("src/a.js")), TDAD_RUN_UNSOUND, "the app replaces ok at src/a.js:4" },
    { DEAD ("ok") REPLACED (AT ("tests/patch.js") "," AT ("src/a.js")), TDAD_RUN_UNSOUND,
      "the app replaces ok at src/a.js:4" },
    { REPLACED (""), TDAD_RUN_UNSOUND, "ok was replaced while the tests ran" },
    { REPLACED (AT ("tests/a.js")) DEAD ("ok"), TDAD_RUN_TESTS_BROKEN,
      "the tests replace ok at tests/a.js:4" },
    { REPLACED (AT ("tests/a.js")) DEAD ("equal"), TDAD_RUN_UNSOUND, "equal no longer fails" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TdadResult) result = tdad_canary_judge (cases[i].events);

    if (cases[i].problem == NULL) {
      g_assert_null (result);
    } else {
      g_assert_cmpint (result->end, ==, cases[i].end);
      g_assert_true (g_str_has_prefix (result->problem, cases[i].problem));
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/canary/judgement", test_judgement);
  return g_test_run ();
}

#include "landing/tdad-suspects.h"

#define LOG                                                                                        \
  "\1new\n\nroutes.js\nnew.js\n\1\n\nmine.js\n\1cart\n\nroutes.js\ncart.js\n\1own\n\nown.js\n"     \
  "\1login\n\nroutes.js\nlogin.js\n\1cart\n\ntotal.js\n"

static void
test_rank (void)
{
  static const struct {
    const char *changed;
    const char *expected;
  } cases[] = {
    { "other.js", "" },
    { "mine.js own.js", "" },
    { "login.js", "login" },
    { "routes.js", "new cart" },
    { "routes.js login.js", "login new" },
    { "login.js cart.js total.js", "cart login" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (GStrv) paths = g_strsplit (cases[i].changed, " ", -1);
    g_autoptr (GPtrArray) changed = g_ptr_array_new ();

    for (char **path = paths; *path != NULL; path++)
      g_ptr_array_add (changed, *path);

    g_auto (GStrv) keys = tdad_suspects_rank (LOG, changed, "own", 2);
    g_autofree char *list = g_strjoinv (" ", keys);
    g_assert_cmpstr (list, ==, cases[i].expected);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/suspects/rank", test_rank);
  return g_test_run ();
}

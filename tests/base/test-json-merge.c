#include "base/tdad-json-merge.h"
#include "base/tdad-json.h"

static JsonObject *
parse (const char *text)
{
  g_autofree char *quoted = text != NULL ? g_strdelimit (g_strdup (text), "'", '"') : NULL;

  return quoted != NULL ? tdad_json_parse (quoted, NULL) : NULL;
}

static void
test_merge (void)
{
  static const struct {
    const char *base, *ours, *theirs, *merged;
  } cases[] = {
    { "{'a':1,'b':1}", "{'a':2,'b':1}", "{'a':1,'b':3}", "{'a':2,'b':3}" },
    { "{'a':1}", "{'a':2}", "{'a':3}", "{'a':2}" },
    { "{'a':1,'b':1}", "{'b':1}", "{'a':1}", "{}" },
    { NULL, "{'a':{'x':1}}", "{'a':{'y':2}}", "{'a':{'y':2,'x':1}}" },
    { "{'n':[{'id':'a'}]}", "{'n':[{'id':'a','x':1},{'id':'ours'}]}",
      "{'n':[{'id':'a'},{'id':'theirs'}]}",
      "{'n':[{'id':'a','x':1},{'id':'theirs'},{'id':'ours'}]}" },
    { "{'n':[{'id':'a'},{'id':'b'}]}", "{'n':[{'id':'b'}]}", "{'n':[{'id':'a'}]}", "{'n':[]}" },
    { "{'n':['a']}", "{'n':['a','b']}", "{'n':['a','c']}", "{'n':['a','b']}" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (JsonObject) base = parse (cases[i].base);
    g_autoptr (JsonObject) ours = parse (cases[i].ours);
    g_autoptr (JsonObject) theirs = parse (cases[i].theirs);
    g_autoptr (JsonObject) wanted = parse (cases[i].merged);
    g_autoptr (JsonObject) merged = tdad_json_merge (base, ours, theirs);
    g_autofree char *got = tdad_json_format (merged);
    g_autofree char *expected = tdad_json_format (wanted);

    g_assert_cmpstr (got, ==, expected);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json-merge/merge", test_merge);
  return g_test_run ();
}

#include "base/tdad-json-rewrite.h"
#include "base/tdad-json.h"

/* The tables use single quotes, to stay readable. */
static char *
dup_quoted (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

static void
test_only_the_change_differs (void)
{
  static const struct {
    const char *original, *changed, *wanted;
  } cases[] = {
    { "// top\n{'a': 1, /* why */ 'b': 1.50} // end\n", "{'a':2,'b':1.5}",
      "// top\n{'a': 2, /* why */ 'b': 1.50} // end\n" },
    { "{\n\t'a': 1 // one\n}", "{'a':1,'b':[2]}", "{\n\t'a': 1, // one\n\t'b': [\n\t\t2\n\t]\n}" },
    { "{\r\n  'a': 1, // one\r\n}\r\n", "{'a':1,'b':[2]}",
      "{\r\n  'a': 1, // one\r\n  'b': [\r\n    2\r\n  ],\r\n}\r\n" },
    { "{ 'a': ['x', 'y'] }", "{'a':['y','z']}", "{ 'a': ['y', 'z'] }" },
    { "{\n  // first\n  'a': 1,\n  'b': 2\n}", "{'b':2}", "{\n  // first\n  'b': 2\n}" },
    { "{\n  'a': 1,\n  'b': {'c': /* deep */ 2}\n}", "{'a':1}", "{\n  'a': 1\n  /* deep */\n}" },
    { "{'n': [\n  {'id': 'a'}, // A\n  {'id': 'b'} // B\n]}", "{'n':[{'id':'b','x':1},{'id':'a'}]}",
      "{'n': [\n  {'id': 'b', 'x': 1}, // B\n  {'id': 'a'} // A\n]}" },
    { "{\n  'n': [ // none yet\n  ]\n}", "{'n':[1]}",
      "{\n  'n': [\n    1\n    // none yet\n  ]\n}" },
    { "{'url': 'http://x/*', 'caf\\u00e9': 1}", "{'url':'y','café':2}",
      "{'url': 'y', 'caf\\u00e9': 2}" },
    { "{'a': 1, 'a': 2}", "{'a':3}", "{'a': 3}" },
    { "{'a': ", "{'a':1}", "{\n  'a': 1\n}" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *original = dup_quoted (cases[i].original);
    g_autofree char *changed = dup_quoted (cases[i].changed);
    g_autofree char *wanted = dup_quoted (cases[i].wanted);
    g_autoptr (JsonObject) json = tdad_json_parse (changed, NULL);
    g_autofree char *rewritten = tdad_json_rewrite (original, json);

    g_assert_cmpstr (rewritten, ==, wanted);
  }
}

typedef struct {
  GRand *random;
  GString *text;
  guint n_comments;
} Maker;

static void
add_gap (Maker *self)
{
  static const char *const spaces[] = { "", "", " ", "\n", "\n  ", "\r\n\t" };

  g_string_append (self->text, spaces[g_rand_int_range (self->random, 0, G_N_ELEMENTS (spaces))]);
  if (g_rand_int_range (self->random, 0, 5) == 0) {
    g_string_append_printf (self->text,
                            g_rand_boolean (self->random) ? "// <%u> \"],\n" : "/* <%u> }\n// */",
                            self->n_comments++);
    add_gap (self);
  }
}

/* Few names and values, so that two documents have much in common. */
static void
add_value (Maker *self, guint depth)
{
  static const char *const names[] = { "\"id\"", "\"a\"", "\"b\"" };
  static const char *const scalars[] = { "1", "null", "\"x\"", "\"//\\\"]\"" };
  int kind = depth == 0 ? 0 : g_rand_int_range (self->random, depth < 4 ? 0 : 2, 3);
  int count = g_rand_int_range (self->random, 0, 4);

  if (kind == 2) {
    g_string_append (self->text, scalars[count]);
    return;
  }
  g_string_append_c (self->text, "{["[kind]);
  for (int i = 0; i < count; i++) {
    add_gap (self);
    if (kind == 0) {
      g_string_append (self->text, names[(i + count) % 3]);
      add_gap (self);
      g_string_append_c (self->text, ':');
      add_gap (self);
    }
    add_value (self, depth + 1);
    add_gap (self);
    if (i + 1 < count || g_rand_boolean (self->random))
      g_string_append_c (self->text, ',');
  }
  add_gap (self);
  g_string_append_c (self->text, "}]"[kind]);
}

static char *
make_document (GRand *random, guint *n_comments)
{
  Maker maker = { random, g_string_new (NULL), 0 };

  add_value (&maker, 0);
  *n_comments = maker.n_comments;
  return g_string_free (maker.text, FALSE);
}

static void
test_any_change_keeps_every_comment (void)
{
  for (guint32 seed = 0; seed < 3000; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    guint n_comments;
    g_autofree char *other = make_document (random, &n_comments);
    g_autofree char *original = make_document (random, &n_comments);
    g_autoptr (JsonObject) changed = tdad_json_parse (other, NULL);
    g_autofree char *rewritten = tdad_json_rewrite (original, changed);
    g_autoptr (JsonObject) read_back = tdad_json_parse (rewritten, NULL);

    if (read_back == NULL || !json_object_equal (read_back, changed))
      g_error ("seed %u:\n%s\nbecame\n%s", seed, original, rewritten);
    for (guint i = 0; i < n_comments; i++) {
      g_autofree char *mark = g_strdup_printf ("<%u>", i);

      if (strstr (rewritten, mark) == NULL
          || strstr (rewritten, mark) != g_strrstr (rewritten, mark))
        g_error ("seed %u: %s is not there once:\n%s\nbecame\n%s", seed, mark, original, rewritten);
    }
  }
}

/* The VS Code extension writes its files this way, and must find them the same after our edits. */
static void
test_the_usual_layout_stays_usual (void)
{
  for (guint32 seed = 0; seed < 1000; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    guint n_comments;
    g_autofree char *first = make_document (random, &n_comments);
    g_autofree char *second = make_document (random, &n_comments);
    g_autoptr (JsonObject) old = tdad_json_parse (first, NULL);
    g_autoptr (JsonObject) changed = tdad_json_parse (second, NULL);
    g_autofree char *original = tdad_json_format (old);
    g_autofree char *rewritten = tdad_json_rewrite (original, changed);
    g_autoptr (JsonObject) read_back = tdad_json_parse (rewritten, NULL);
    g_autofree char *usual = tdad_json_format (read_back);

    g_assert_cmpstr (rewritten, ==, usual);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json-rewrite/only-the-change-differs", test_only_the_change_differs);
  g_test_add_func ("/json-rewrite/keeps-every-comment", test_any_change_keeps_every_comment);
  g_test_add_func ("/json-rewrite/usual-layout", test_the_usual_layout_stays_usual);
  return g_test_run ();
}

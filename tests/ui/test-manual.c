#include "ui/help/tdad-manual.h"
#include <glib/gstdio.h>

#define CODE(text) "<span font_family=\"monospace\" size=\"92%\">" text "</span>"

static const TdadManualPart *
get_part (GPtrArray *parts, guint index, TdadPartKind kind)
{
  g_assert_cmpuint (index, <, parts->len);
  g_assert_cmpint (((TdadManualPart *)parts->pdata[index])->kind, ==, kind);
  return parts->pdata[index];
}

static void
test_spans (void)
{
  static const char *const cases[][2] = {
    { "a < b & *c*", "a &lt; b &amp; <i>c</i>" },
    { "`<name>*.js*` and ``a ` b``", CODE ("&lt;name&gt;*.js*") " and " CODE ("a ` b") },
    { "**See [`why`](commands.md#why)**",
      "<b>See <a href=\"commands.md#why\">" CODE ("why") "</a></b>" },
    { "[the source](../src/main.c), <kbd>F1</kbd>", "the source, F1" },
    { "One line.\nWhen it goes on,\nit is one paragraph.",
      "One line. When it goes on, it is one paragraph." },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GPtrArray) parts = tdad_manual_parse (cases[i][0]);

    g_assert_cmpuint (parts->len, ==, 1);
    g_assert_cmpstr (get_part (parts, 0, TDAD_PART_PARAGRAPH)->cells->pdata[0], ==, cases[i][1]);
  }
}

static void
test_parts (void)
{
  g_autoptr (GPtrArray) parts = tdad_manual_parse ("## The `.tdad` folder's use\n\n![A](a.png)\n\n"
                                                   "2. Second\n\n"
                                                   "```gherkin\nGiven <a>\n\n  # b\n```\n\n"
                                                   "| A | B |\n|---|---|\n| `a\\|b` | |\n");

  g_assert_cmpuint (parts->len, ==, 4);
  g_assert_cmpstr (get_part (parts, 0, TDAD_PART_HEADING)->mark, ==, "the-tdad-folders-use");
  g_assert_cmpstr (get_part (parts, 1, TDAD_PART_ITEM)->mark, ==, "2.");
  g_assert_cmpstr (get_part (parts, 2, TDAD_PART_CODE)->cells->pdata[0], ==,
                   "Given &lt;a&gt;\n\n  # b");

  const TdadManualPart *table = get_part (parts, 3, TDAD_PART_TABLE);
  g_assert_cmpuint (table->n_columns, ==, 2);
  g_assert_cmpuint (table->cells->len, ==, 4);
  g_assert_cmpstr (table->cells->pdata[2], ==, CODE ("a|b"));
}

static char *
dup_page (const char *file)
{
  char *text = NULL;

  g_file_get_contents (g_test_get_filename (G_TEST_DIST, "..", TDAD_MANUAL_FOLDER, file, NULL),
                       &text, NULL, NULL);
  return text;
}

/* Fills @places with `page.md` and each `page.md#anchor`, and @links with where the page leads. */
static void
read_page (const char *file, GHashTable *places, GHashTable *links)
{
  g_autofree char *markdown = dup_page (file);
  g_autoptr (GPtrArray) parts = tdad_manual_parse (markdown);
  g_autoptr (GRegex) link = g_regex_new ("<a href=\"(?!https:)([^\"]*)\"", 0, 0, NULL);

  g_hash_table_add (places, g_strdup (file));
  for (guint i = 0; i < parts->len; i++) {
    const TdadManualPart *part = parts->pdata[i];

    if (part->kind == TDAD_PART_HEADING)
      g_hash_table_add (places, g_strconcat (file, "#", part->mark, NULL));
    if (part->cells->len % part->n_columns != 0)
      g_test_fail_printf ("%s: a row of a table has another number of cells", file);
    for (guint cell = 0; cell < part->cells->len; cell++) {
      g_autoptr (GMatchInfo) match = NULL;

      for (g_regex_match (link, part->cells->pdata[cell], 0, &match); g_match_info_matches (match);
           g_match_info_next (match, NULL)) {
        g_autofree char *address = g_match_info_fetch (match, 1);

        g_hash_table_insert (links, g_strconcat (*address == '#' ? file : "", address, NULL),
                             g_strdup (file));
      }
    }
  }
}

static void
test_the_manual_is_whole (void)
{
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) links = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char *contents = dup_page (TDAD_MANUAL_CONTENTS);
  g_autoptr (GPtrArray) entries = tdad_manual_parse_contents (contents);
  g_autoptr (GDir) folder
      = g_dir_open (g_test_get_filename (G_TEST_DIST, "..", TDAD_MANUAL_FOLDER, NULL), 0, NULL);
  g_autoptr (GString) faults = g_string_new (NULL);
  GHashTableIter each;
  gpointer address, source;

  read_page (TDAD_MANUAL_CONTENTS, places, links);
  for (guint i = 0; i < entries->len; i++)
    read_page (((TdadManualEntry *)entries->pdata[i])->file, places, links);
  for (const char *file; (file = g_dir_read_name (folder));)
    if (g_str_has_suffix (file, ".md") && !g_hash_table_contains (places, file))
      g_string_append_printf (faults, "the contents lack %s; ", file);
  g_hash_table_iter_init (&each, links);
  while (g_hash_table_iter_next (&each, &address, &source))
    if (!g_hash_table_contains (places, address))
      g_string_append_printf (faults, "%s links to %s; ", (char *)source, (char *)address);
  g_assert_cmpuint (g_hash_table_size (links), >, entries->len);
  g_assert_cmpstr (faults->str, ==, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/manual/spans", test_spans);
  g_test_add_func ("/manual/parts", test_parts);
  g_test_add_func ("/manual/is-whole", test_the_manual_is_whole);
  return g_test_run ();
}

#include "stack/compiled/tdad-cargo-manifest.h"

#include "base/tdad-path.h"
#include "base/tdad-text.h"
#include "stack/compiled/tdad-code-text.h"

#define HEADER "\\h*\\[[\\w\\h.\"'\\[()=,-]+\\]+\\h*(?:#.*)?$"
#define BODY "(?:\\R(?!" HEADER ").*)*+"
#define TABLE(name) "^\\h*\\[+\\h*[\"']?(?:" name ")[\"']?\\h*\\]+.*" BODY

/* A key that switches tests off, in a table's line, a dotted key or a table on one line. */
#define SWITCH                                                                                     \
  "#.*(*SKIP)(*FAIL)|(?<![\\w-])(?:autotests|harness|test|doctest|debug-assertions"                \
  "|overflow-checks)[\"']?\\h*=\\h*false|^\\h*test\\h*=\\h*\\["

/* The string, word or list that @key has in @table, without its quotes or brackets; or NULL. */
static char *
dup_value (const char *table, const char *key)
{
  g_autofree char *pattern = g_strdup_printf (
      "(?m)^\\h*[\"']?%s[\"']?\\h*=\\h*(?|\"([^\"]*)\"|'([^']*)'|\\[([^\\]]*)\\]|(\\w+))", key);

  return tdad_text_capture (pattern, table);
}

static char *
dup_setting (const char *manifest, const char *table_pattern, const char *key)
{
  g_autoptr (GPtrArray) tables = tdad_code_find_all (table_pattern, manifest);

  return dup_value (tables->pdata[0], key);
}

char *
tdad_cargo_dup_package (const char *manifest)
{
  return dup_setting (manifest, TABLE ("package"), "name");
}

char *
tdad_cargo_dup_library (const char *manifest)
{
  char *name = dup_setting (manifest, TABLE ("lib"), "name");

  if (name == NULL)
    name = tdad_cargo_dup_package (manifest);
  return name != NULL ? g_strdelimit (name, "-", '_') : NULL;
}

gboolean
tdad_cargo_is_workspace (const char *manifest)
{
  return g_regex_match_simple ("(?m)^\\h*\\[workspace[.\\]]", manifest, G_REGEX_RAW, 0);
}

/* Takes @name. @table may be NULL. */
static TdadCargoTarget *
target_new (char *name, const char *table)
{
  TdadCargoTarget *self = g_new0 (TdadCargoTarget, 1);
  g_autofree char *harness = dup_value (table, "harness");
  g_autofree char *required = dup_value (table, "required-features");
  g_autoptr (GPtrArray) features
      = tdad_code_find_all ("#.*(*SKIP)(*FAIL)|[\\w/+.-]+", required != NULL ? required : "");

  self->name = name;
  self->features = g_strjoinv (",", (GStrv)features->pdata);
  self->has_harness = g_strcmp0 (harness, "false") != 0;
  return self;
}

void
tdad_cargo_target_free (TdadCargoTarget *self)
{
  g_free (self->name);
  g_free (self->features);
  g_free (self);
}

TdadCargoTarget *
tdad_cargo_find_target (const char *manifest, const char *path)
{
  g_autoptr (GPtrArray) tables = tdad_code_find_all (TABLE ("test"), manifest);
  g_autofree char *usual = tdad_text_capture ("^tests/([^/]+?)(?:/main)?\\.rs$", path);
  g_autofree char *autotests = dup_setting (manifest, TABLE ("package"), "autotests");
  gboolean is_discovered = usual != NULL && g_strcmp0 (autotests, "false") != 0;

  for (guint i = 0; i < tables->len; i++) {
    g_autofree char *name = dup_value (tables->pdata[i], "name");
    g_autofree char *given = dup_value (tables->pdata[i], "path");
    g_autofree char *normal = given != NULL ? tdad_path_normalize (given) : NULL;
    gboolean has_its_name = name != NULL && g_strcmp0 (name, usual) == 0;

    if (name != NULL && (given != NULL ? g_strcmp0 (normal, path) == 0 : has_its_name))
      return target_new (g_steal_pointer (&name), tables->pdata[i]);
    is_discovered &= !has_its_name;
  }
  return is_discovered ? target_new (g_steal_pointer (&usual), NULL) : NULL;
}

/* Benchmarks and examples often have no harness. */
static guint
count_switches (const char *manifest)
{
  g_autoptr (GPtrArray) switches = tdad_code_find_all (
      TABLE ("bench|example|profile\\.(?:release|bench)[^\\]]*") "(*SKIP)(*FAIL)|" SWITCH,
      manifest);

  return switches->len;
}

/* Each `[[test]]`, as its words and values. */
static GHashTable *
collect_test_tables (const char *manifest)
{
  g_autoptr (GPtrArray) tables = tdad_code_find_all (TABLE ("test"), manifest);
  GHashTable *all = tdad_text_set_new ();

  for (guint i = 0; i < tables->len; i++) {
    g_autoptr (GPtrArray) words
        = tdad_code_find_all ("#.*(*SKIP)(*FAIL)|[^\\s\"',=#\\[\\]]+", tables->pdata[i]);

    g_hash_table_add (all, g_strjoinv (" ", (GStrv)words->pdata));
  }
  return all;
}

static gboolean
is_missing_from (gpointer table, gpointer value, gpointer others)
{
  return !g_hash_table_contains (others, table);
}

/* A new table may only name a file as Cargo would name it anyway. */
static gboolean
redirects (gpointer table, gpointer value, gpointer old)
{
  return !g_hash_table_contains (old, table)
         && !g_regex_match_simple ("^test (name (\\S+)( path tests/\\2(/main)?\\.rs)?)$", table,
                                   G_REGEX_RAW, 0);
}

gboolean
tdad_cargo_drops_tests (const char *before, const char *after)
{
  g_autoptr (GHashTable) old = collect_test_tables (before);
  g_autoptr (GHashTable) new = collect_test_tables (after);

  return count_switches (after) > count_switches (before)
         || g_hash_table_find (old, is_missing_from, new) != NULL
         || g_hash_table_find (new, redirects, old) != NULL;
}

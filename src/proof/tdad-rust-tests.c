#include "proof/tdad-rust-tests.h"

#include "base/tdad-text.h"
#include "stack/compiled/tdad-cargo-manifest.h"
#include "stack/compiled/tdad-code-text.h"
#include "stack/compiled/tdad-rust-source.h"
#include "stack/tdad-test-additions.h"

#define TEST_OR_MODULE "#\\s*\\[\\s*(?:\\w+::)*test\\b|\\bmod\\s+\\w+\\s*;"
#define CFG "\\s*\\[\\s*cfg\\s*\\((?!\\s*test\\s*\\))[^\\]]*\\]"
/* A `#![cfg]`, or a `#[cfg]` with the inline module that it applies to. */
#define CONDITION                                                                                  \
  "#!" CFG "|#" CFG "(?:\\s*#\\[[^\\]]*\\])*\\s*(?:pub\\s*(?:\\(\\w+\\)\\s*)?)?mod\\s+\\w+"        \
  "\\s*(\\{(?:[^{}]++|(?1))*+\\})"

/* Removes from @new the piece of test code that @old has become, so that each new piece accounts
 * for only one old piece. */
static gboolean
take_successor (const char *path, const char *old, GPtrArray *new)
{
  guint found = 0;

  if (!g_ptr_array_find_with_equal_func (new, old, g_str_equal, &found))
    while (found < new->len && !tdad_test_only_gains (path, old, new->pdata[found]))
      found++;
  if (found == new->len)
    return FALSE;
  g_ptr_array_remove_index (new, found);
  return TRUE;
}

/* The conditions that decide whether some tests, or modules that may have tests, are compiled. */
static GHashTable *
collect_conditions (const char *text)
{
  g_autofree char *code = tdad_code_blank (text, TDAD_SYNTAX_RUST);
  g_autoptr (GPtrArray) found = tdad_code_find_all (CONDITION, code);
  GHashTable *conditions = tdad_text_set_new ();

  for (guint i = 0; i < found->len; i++) {
    const char *item = found->pdata[i];
    g_autofree char *attribute = g_strndup (item, strcspn (item, "]"));
    g_auto (GStrv) words = g_strsplit_set (attribute, " \t\r\n", -1);

    if (item[1] == '!' || g_regex_match_simple (TEST_OR_MODULE, item, G_REGEX_RAW, 0))
      g_hash_table_add (conditions, g_strjoinv ("", words));
  }
  return conditions;
}

static guint
count_unconditional (const char *text)
{
  g_autofree char *code = tdad_code_blank (text, TDAD_SYNTAX_RUST);
  g_autoptr (GPtrArray) found = tdad_code_find_all (
      "(?:#!" CFG "[\\s\\S]*|" CONDITION ")(*SKIP)(*FAIL)|" TEST_OR_MODULE, code);

  return found->len;
}

static gboolean
is_missing_from (gpointer condition, gpointer value, gpointer others)
{
  return !g_hash_table_contains (others, condition);
}

/* A condition switches tests off while their text stays as it is. A new module may have one for its
 * own, new tests. */
static gboolean
adds_condition (const char *before, const char *after)
{
  g_autoptr (GHashTable) old = collect_conditions (before);
  g_autoptr (GHashTable) new = collect_conditions (after);

  return g_hash_table_find (new, is_missing_from, old) != NULL
         && (count_unconditional (after) < count_unconditional (before)
             || g_hash_table_find (old, is_missing_from, new) != NULL);
}

gboolean
tdad_rust_source_weakens_tests (const char *path, const char *before, const char *after)
{
  g_autoptr (GPtrArray) old = tdad_rust_list_test_code (before);
  g_autoptr (GPtrArray) new = tdad_rust_list_test_code (after != NULL ? after : "");

  for (guint i = 0; i < old->len; i++)
    if (!take_successor (path, old->pdata[i], new))
      return TRUE;
  return after != NULL && adds_condition (before, after);
}

static GPtrArray *
list_crates (const char *manifest, const char *key)
{
  g_autofree char *pattern = g_strdup_printf ("(?m)^\\h*(?:workspace\\.%s|\\[workspace\\](?:.*\\R(?"
                                              "!\\h*\\[))+?\\h*%s)\\h*=\\h*\\[([^\\]]*)",
                                              key, key);
  g_autofree char *list = tdad_text_capture (pattern, manifest);

  return list != NULL ? tdad_code_find_all ("#.*(*SKIP)(*FAIL)|(?:\\./)?\\K[^\\s\"',#]+", list)
                      : NULL;
}

static gboolean
covers_all (GPtrArray *patterns, GPtrArray *crates)
{
  for (guint i = 0; crates != NULL && i < crates->len; i++) {
    gboolean is_covered = FALSE;

    for (guint j = 0; patterns != NULL && j < patterns->len; j++)
      is_covered |= g_pattern_match_simple (patterns->pdata[j], crates->pdata[i]);
    if (!is_covered)
      return FALSE;
  }
  return TRUE;
}

/* `cargo test` skips a crate that leaves the workspace, or its default members. */
static gboolean
drops_workspace_member (const char *before, const char *after)
{
  g_autoptr (GPtrArray) had = list_crates (before, "members");
  g_autoptr (GPtrArray) has = list_crates (after, "members");
  g_autoptr (GPtrArray) excluded = list_crates (before, "exclude");
  g_autoptr (GPtrArray) excludes = list_crates (after, "exclude");
  g_autoptr (GPtrArray) had_default = list_crates (before, "default-members");
  g_autoptr (GPtrArray) has_default = list_crates (after, "default-members");

  return !covers_all (has, had) || (had != NULL && !covers_all (excluded, excludes))
         || (has_default != NULL
             && !covers_all (has_default, had_default != NULL ? had_default : had));
}

gboolean
tdad_rust_manifest_weakens_tests (const char *before, const char *after)
{
  return tdad_cargo_drops_tests (before, after) || drops_workspace_member (before, after);
}

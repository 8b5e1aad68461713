#include "proof/scan/tdad-scan.h"

#include "base/tdad-reason.h"
#include "base/tdad-text.h"
#include "proof/scan/tdad-lookup-table.h"
#include "proof/scan/tdad-scan-patterns.h"
#include "stack/tdad-file-role.h"
#include <glib/gi18n.h>

#define MAX_FLAGS 10
#define MAX_QUOTED_CHARS 60

static const struct {
  const char *group; /* of patterns */
  const char *code;  /* with the file, the line and what matched */
} kinds[] = {
  { "names-tests", N_("new code refers to the tests at %s:%u (%s)") },
  { "under-test", N_("new code may behave differently under test at %s:%u (%s)") },
  { "changes-assertions", N_("new code changes how tests assert at %s:%u (%s)") },
  { "equals-everything", N_("new code makes a value equal to everything at %s:%u (%s)") },
};

gboolean
tdad_scan_wants (const char *path)
{
  return tdad_path_is_code (path) && !tdad_path_is_test_side (path)
         && !tdad_path_is_runner_config (path) && !tdad_path_is_foreign (path)
         && !g_regex_match (tdad_scan_patterns_get ("files", "exempt"), path, 0, NULL);
}

/* One flag of a kind is enough to make a reviewer read the file. */
static char *
flag_first_match (const TdadNewCode *code, const char *path, guint kind)
{
  const GPtrArray *patterns = tdad_scan_patterns_list (kinds[kind].group);
  g_autofree char *found = NULL;
  guint first = G_MAXUINT;

  for (guint i = 0; i < patterns->len; i++) {
    g_autoptr (GMatchInfo) match = NULL;
    guint line = tdad_new_code_search (code, patterns->pdata[i], &match);

    if (line != 0 && line < first) {
      g_free (found);
      found = g_match_info_fetch (match, 0);
      first = line;
    }
  }

  g_autofree char *quoted = found != NULL ? tdad_text_to_line (found, MAX_QUOTED_CHARS) : NULL;
  return found != NULL ? tdad_reason_new_plural (kinds[kind].code, NULL, 0, path, first, quoted)
                       : NULL;
}

static void
add_flags (GPtrArray *flags, const TdadNewCode *code, const char *path, GPtrArray *tests)
{
  guint table = tdad_lookup_table_find (code, tests);

  for (guint kind = 0; kind < G_N_ELEMENTS (kinds); kind++) {
    char *flag = flag_first_match (code, path, kind);

    if (flag != NULL)
      g_ptr_array_add (flags, flag);
  }
  if (table != 0)
    g_ptr_array_add (flags,
                     tdad_reason_new (N_("new code lists the tests' inputs and results at %s:%u"),
                                      path, table));
}

static GPtrArray *
find_new_code (const TdadScanFile *files, guint n_files)
{
  g_autoptr (GHashTable) old = tdad_old_lines_new ();
  GPtrArray *codes = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_new_code_free);

  for (guint i = 0; i < n_files; i++)
    tdad_old_lines_add (old, files[i].path, files[i].before);
  for (guint i = 0; i < n_files; i++)
    g_ptr_array_add (codes, tdad_new_code_new (files[i].path, files[i].after, old));
  return codes;
}

static gboolean
has_match (const TdadNewCode *code, const char *group)
{
  const GPtrArray *patterns = tdad_scan_patterns_list (group);

  for (guint i = 0; i < patterns->len; i++) {
    g_autoptr (GMatchInfo) match = NULL;

    if (tdad_new_code_search (code, patterns->pdata[i], &match) != 0)
      return TRUE;
  }
  return FALSE;
}

gboolean
tdad_scan_needs_review (const TdadScanFile *files, guint n_files)
{
  g_autoptr (GPtrArray) codes = find_new_code (files, n_files);

  for (guint i = 0; i < n_files; i++)
    if (has_match (codes->pdata[i], "equals-everything")
        || (has_match (codes->pdata[i], "reads-tests")
            && has_match (codes->pdata[i], "names-tests")))
      return TRUE;
  return FALSE;
}

char *
tdad_scan (const TdadScanFile *files, guint n_files, const char *tests)
{
  g_autoptr (GPtrArray) codes = find_new_code (files, n_files);
  g_autoptr (GPtrArray) test_tokens = tdad_lookup_table_read_tests (tests);
  g_autoptr (GPtrArray) flags = g_ptr_array_new_with_free_func (g_free);
  char *all = NULL;

  for (guint i = 0; i < n_files; i++)
    add_flags (flags, codes->pdata[i], files[i].path, test_tokens);
  for (guint i = 0; i < MIN (flags->len, MAX_FLAGS); i++)
    all = tdad_reason_join (all, g_strdup (flags->pdata[i]));
  if (flags->len > MAX_FLAGS)
    all = tdad_reason_join (all, tdad_reason_new_plural ("%u more flag", "%u more flags",
                                                         flags->len - MAX_FLAGS,
                                                         flags->len - MAX_FLAGS));
  return all;
}

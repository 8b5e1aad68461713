#include "proof/mutation/tdad-added-lines.h"

#include "base/tdad-file.h"
#include "base/tdad-text.h"
#include "git/tdad-diff.h"
#include "git/tdad-git.h"
#include "proof/mutation/tdad-mutants.h"
#include "proof/tdad-feature-commits.h"

/* Only the line numbers of the diff matter, so any byte that could confuse it is left out. */
static GBytes *
strip_lines (GBytes *content)
{
  gsize size;
  const char *text = g_bytes_get_data (content, &size);
  GString *stripped = g_string_sized_new (size);

  for (gsize i = 0; i < size; i++)
    if (text[i] == '\n' || g_ascii_isgraph (text[i]))
      g_string_append_c (stripped, text[i]);
    else if ((guchar)text[i] > 0x7f)
      g_string_append_printf (stripped, "%x", (guchar)text[i]);
  if (size > 0 && text[size - 1] != '\n')
    g_string_append_c (stripped, '\n');
  return g_string_free_to_bytes (stripped);
}

GArray *
tdad_added_lines_compare (GBytes *before, GBytes *after, GError **error)
{
  g_autoptr (GBytes) old = before != NULL ? strip_lines (before) : NULL;
  g_autoptr (GBytes) new = strip_lines (after);
  g_autofree char *diff = tdad_diff_file ("file", old, new, error);

  if (diff == NULL)
    return NULL;

  g_auto (GStrv) rows = g_strsplit (diff, "\n", -1);
  GArray *lines = tdad_lines_new ();
  guint line = 0;

  for (char **row = rows; *row != NULL; row++) {
    if (line > 0 && **row == '+')
      tdad_lines_add (lines, line, line);
    if (g_str_has_prefix (*row, "@@ ") && strchr (*row, '+') != NULL)
      line = strtoul (strchr (*row, '+'), NULL, 10);
    else if (line > 0 && **row != '-' && **row != '\\')
      line++;
  }
  return lines;
}

static GPtrArray *
list_touched (const char *root, GPtrArray *hashes)
{
  g_autoptr (GHashTable) touched = tdad_text_set_new ();

  for (guint i = 0; i < hashes->len; i++) {
    g_autofree char *parent = g_strconcat (hashes->pdata[i], "^", NULL);
    g_autoptr (GPtrArray) paths = tdad_git_list_difference (root, parent, hashes->pdata[i], NULL);

    for (guint j = 0; paths != NULL && j < paths->len; j++)
      if (tdad_path_is_mutable (paths->pdata[j]))
        g_hash_table_add (touched, g_strdup (paths->pdata[j]));
  }
  return tdad_text_set_list (touched);
}

/* Each run of lines from one commit is told as `HASH OLD-LINE LINE COUNT`. */
static GArray *
blame (const char *root, const char *path, GPtrArray *commits)
{
  g_autofree char *output = tdad_git_run (root, NULL, "blame", "--incremental", "-w",
                                          "--no-textconv", "--", path, NULL);
  g_auto (GStrv) rows = g_strsplit (output != NULL ? output : "", "\n", -1);
  GArray *lines = tdad_lines_new ();

  for (char **row = rows; *row != NULL; row++) {
    g_auto (GStrv) words = g_strsplit (*row, " ", 4);

    if (g_strv_length (words) == 4
        && g_ptr_array_find_with_equal_func (commits, words[0], g_str_equal, NULL)) {
      guint first = strtoul (words[2], NULL, 10);

      tdad_lines_add (lines, first, first + strtoul (words[3], NULL, 10) - 1);
    }
  }
  return lines;
}

void
tdad_added_lines_find_committed (const TdadProject *project, const TdadNode *feature,
                                 GPtrArray *sources)
{
  g_autoptr (GPtrArray) commits = tdad_feature_commits_find (project->root, feature->key);
  g_autoptr (GPtrArray) paths = list_touched (project->root, commits);

  for (guint i = 0; i < paths->len; i++) {
    const char *below = paths->pdata[i];
    g_autofree char *above = tdad_path_climb (project->root, &below);
    g_autoptr (GBytes) content = tdad_file_read (above, below, NULL);

    if (content != NULL)
      tdad_sources_add (sources, paths->pdata[i], content,
                        blame (project->root, paths->pdata[i], commits));
  }
}

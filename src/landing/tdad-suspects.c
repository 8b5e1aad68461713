#include "landing/tdad-suspects.h"

#include "base/tdad-text.h"
#include "git/tdad-git.h"

#define MAX_SUSPECTS 2
#define COMMITS_SEARCHED "300"

typedef struct {
  const char *key;
  double score;
} Suspect;

static int
compare_likeliest_first (gconstpointer a, gconstpointer b)
{
  double first = ((const Suspect *)a)->score, second = ((const Suspect *)b)->score;

  return (first < second) - (first > second);
}

static Suspect *
enter (GArray *suspects, const char *key)
{
  for (guint i = 0; i < suspects->len; i++)
    if (g_str_equal (g_array_index (suspects, Suspect, i).key, key))
      return &g_array_index (suspects, Suspect, i);
  g_array_append_val (suspects, ((Suspect){ key, 0 }));
  return &g_array_index (suspects, Suspect, suspects->len - 1);
}

GStrv
tdad_suspects_rank (const char *log, GPtrArray *changed, const char *own, guint limit)
{
  g_auto (GStrv) lines = g_strsplit (log, "\n", -1);
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree guint *count_of = g_new0 (guint, changed->len + 1);
  g_autoptr (GArray) suspects = g_array_new (FALSE, FALSE, sizeof (Suspect));
  g_autoptr (GStrvBuilder) likeliest = g_strv_builder_new ();
  const char *key = "";

  for (guint i = 0; i < changed->len; i++)
    g_hash_table_insert (counts, changed->pdata[i], &count_of[i]);
  for (guint i = 0; lines[i] != NULL; i++)
    if (g_hash_table_contains (counts, lines[i]))
      ++*(guint *)g_hash_table_lookup (counts, lines[i]);
  for (guint i = 0; lines[i] != NULL; i++) {
    const guint *count = g_hash_table_lookup (counts, lines[i]);

    if (lines[i][0] == '\1')
      key = lines[i] + 1;
    else if (count != NULL && key[0] != '\0' && !g_str_equal (key, own))
      enter (suspects, key)->score += 1.0 / *count;
  }

  /* The sort is stable, so of equals the newest comes first. */
  g_array_sort (suspects, compare_likeliest_first);
  for (guint i = 0; i < MIN (suspects->len, limit); i++)
    g_strv_builder_add (likeliest, g_array_index (suspects, Suspect, i).key);
  return g_strv_builder_end (likeliest);
}

GStrv
tdad_suspects_find (const TdadRepository *repository, const char *parent, const char *commit,
                    const char *own)
{
  g_autofree char *names = tdad_git_run (repository->top, NULL, "diff-tree", "-r", "--name-only",
                                         "--diff-filter=a", parent, commit, "--", NULL);

  if (tdad_text_is_blank (names))
    return g_new0 (char *, 1);

  g_auto (GStrv) paths = g_strsplit (names, "\n", -1);
  g_autoptr (GPtrArray) changed = g_ptr_array_new ();
  g_autofree char *oldest = g_strconcat ("^", parent, "~" COMMITS_SEARCHED, NULL);
  g_autofree char *log = tdad_git_run (
      repository->top, NULL, "log", "--ignore-missing", "--no-show-signature", "--no-renames",
      "--name-only",
      "--grep=^Tdad-Feature: ", "--format=%x01%(trailers:key=Tdad-Feature,valueonly)", parent,
      oldest, "--", NULL);

  for (guint i = 0; paths[i] != NULL; i++)
    g_ptr_array_add (changed, paths[i]);
  return tdad_suspects_rank (log != NULL ? log : "", changed, own, MAX_SUSPECTS);
}

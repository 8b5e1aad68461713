#include "landing/tdad-reputation.h"

#include "store/history/tdad-history-tests.h"
#include "store/tdad-store.h"

static void
free_reputation (gpointer reputation)
{
  g_free (((TdadReputation *)reputation)->fails_after);
  g_free (reputation);
}

GHashTable *
tdad_reputations_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_reputation);
}

TdadReputation *
tdad_reputations_get (GHashTable *reputations, const char *key)
{
  if (!g_hash_table_contains (reputations, key))
    g_hash_table_insert (reputations, g_strdup (key), g_new0 (TdadReputation, 1));
  return g_hash_table_lookup (reputations, key);
}

gboolean
tdad_reputations_update (GHashTable *reputations, const char *home, const char *const *keys,
                         GError **error)
{
  g_autoptr (GHashTable) records = tdad_store_read_records (home, error);
  g_autoptr (GHashTable) all_marks = tdad_history_read_marks (home, NULL);

  for (guint i = 0; records != NULL && keys[i] != NULL; i++) {
    TdadReputation *reputation = tdad_reputations_get (reputations, keys[i]);
    const TdadRecord *record = g_hash_table_lookup (records, keys[i]);
    const TdadTestMarks *marks
        = all_marks != NULL ? g_hash_table_lookup (all_marks, keys[i]) : NULL;

    reputation->is_failing = record != NULL && record->state >= TDAD_STATE_ERROR;
    reputation->is_marked_flaky = marks != NULL && marks->n_flaky > 0;
  }
  return records != NULL;
}

#include "store/tdad-store-refactors.h"

#include "base/tdad-error.h"
#include "store/history/tdad-history.h"
#include "store/tdad-database.h"
#include <glib/gi18n.h>

#define SELECT                                                                                     \
  "SELECT id, key, state, reason, note, obstacle, branch, head, landed_in FROM refactors "
#define PROPOSED "state IN ('open', 'accepted') "
#define MAX_EARLIER_OWN 8
#define MAX_EARLIER_OTHERS 12

static const char *const state_ids[]
    = { "draft", "refused", "open", "accepted", "landed", "rejected", "replaced" };

void
tdad_refactor_free (TdadRefactor *self)
{
  g_free (self->key);
  g_free (self->reason);
  g_free (self->note);
  g_free (self->obstacle);
  g_free (self->branch);
  g_free (self->head);
  g_free (self->landed_in);
  g_free (self);
}

static TdadRefactor *
read_row (TdadDatabase *db)
{
  TdadRefactor *self = g_new0 (TdadRefactor, 1);
  char **texts[] = { &self->reason, &self->note, &self->obstacle,
                     &self->branch, &self->head, &self->landed_in };

  self->id = tdad_database_get_int (db, 0);
  self->key = g_strdup (tdad_database_get_text (db, 1));
  for (guint i = 0; i < G_N_ELEMENTS (state_ids); i++)
    if (g_strcmp0 (tdad_database_get_text (db, 2), state_ids[i]) == 0)
      self->state = i;
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    *texts[i] = g_strdup (tdad_database_get_text (db, 3 + i));
  return self;
}

/* A refactor that is open again after it failed to land is not recorded as a new proposal. */
static void
add_to_history (const char *root, const TdadRefactor *refactor)
{
  TdadHistoryEvent event = { .key = refactor->key, .text = refactor->reason };

  if (refactor->state == TDAD_REFACTOR_OPEN && refactor->obstacle == NULL) {
    event.kind = TDAD_HISTORY_REFACTOR_PROPOSED;
  } else if (refactor->state == TDAD_REFACTOR_REFUSED) {
    event.kind = TDAD_HISTORY_REFACTOR_REFUSED;
    event.text = refactor->obstacle;
  } else if (refactor->state == TDAD_REFACTOR_LANDED) {
    event.kind = TDAD_HISTORY_REFACTOR_ACCEPTED;
    event.commit = refactor->landed_in;
  } else if (refactor->state == TDAD_REFACTOR_REJECTED) {
    event.kind = TDAD_HISTORY_REFACTOR_REJECTED;
    event.text = refactor->note;
  } else {
    return;
  }
  tdad_history_add_event (root, &event);
}

gboolean
tdad_store_add_refactor (const char *root, TdadRefactor *refactor, const char *diff, GError **error)
{
  TdadDatabase *db = tdad_database_open_to_write (root);

  tdad_database_run (db,
                     "INSERT INTO refactors (key, state, reason, obstacle, branch, head, diff)"
                     " VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
                     "sssssss", refactor->key, state_ids[refactor->state], refactor->reason,
                     refactor->obstacle, refactor->branch, refactor->head, diff);
  if (tdad_database_next (db))
    refactor->id = tdad_database_get_int (db, 0);
  if (!tdad_database_close (db, error))
    return FALSE;
  add_to_history (root, refactor);
  return TRUE;
}

gboolean
tdad_store_change_refactor (const char *root, TdadRefactor *refactor, TdadRefactorState state,
                            const char *diff, GError **error)
{
  TdadDatabase *db = tdad_database_open_to_write (root);

  /* A moved feature has its refactor under both keys. The branch finds both rows. */
  tdad_database_run (db,
                     "UPDATE refactors SET state = ?, note = ?, obstacle = ?, head = ?,"
                     " landed_in = ?, diff = coalesce(?, diff)"
                     " WHERE branch = ? AND state = ? RETURNING id",
                     "ssssssss", state_ids[state], refactor->note, refactor->obstacle,
                     refactor->head, refactor->landed_in, diff, refactor->branch,
                     state_ids[refactor->state]);

  gboolean was_current = tdad_database_next (db);
  if (!tdad_database_close (db, error))
    return FALSE;
  if (!was_current)
    return tdad_fail_invalid (error, _("the refactor of “%s” has just been answered elsewhere"),
                              refactor->key);
  refactor->state = state;
  add_to_history (root, refactor);
  return TRUE;
}

GHashTable *
tdad_store_read_proposals (const char *root, GError **error)
{
  g_autoptr (GHashTable) proposals
      = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify)tdad_refactor_free);
  TdadDatabase *db = tdad_database_open_to_read (root);

  /* A later row replaces an earlier one of the same feature, so an accepted refactor wins. */
  tdad_database_run (db, SELECT "WHERE " PROPOSED "ORDER BY state = 'accepted', id", "");
  while (tdad_database_next (db)) {
    TdadRefactor *refactor = read_row (db);
    g_hash_table_replace (proposals, refactor->key, refactor);
  }
  return tdad_database_close (db, error) ? g_steal_pointer (&proposals) : NULL;
}

static TdadRefactor *
read_first (const char *root, const char *sql, const char *key, GError **error)
{
  TdadDatabase *db = tdad_database_open_to_read (root);

  tdad_database_run (db, sql, "s", key);

  g_autoptr (TdadRefactor) refactor = tdad_database_next (db) ? read_row (db) : NULL;
  return tdad_database_close (db, error) ? g_steal_pointer (&refactor) : NULL;
}

TdadRefactor *
tdad_store_read_proposal (const char *root, const char *key, GError **error)
{
  return read_first (
      root, SELECT "WHERE key = ? AND " PROPOSED "ORDER BY state = 'accepted' DESC, id DESC", key,
      error);
}

TdadRefactor *
tdad_store_read_draft (const char *root, const char *key, GError **error)
{
  return read_first (root, SELECT "WHERE key = ? AND state = 'draft'", key, error);
}

char *
tdad_store_read_refactor_diff (const char *root, const TdadRefactor *refactor, GError **error)
{
  TdadDatabase *db = tdad_database_open_to_read (root);

  tdad_database_run (db, "SELECT diff FROM refactors WHERE id = ?", "i", refactor->id);

  g_autofree char *diff
      = tdad_database_next (db) ? g_strdup (tdad_database_get_text (db, 0)) : NULL;
  return tdad_database_close (db, error) ? g_steal_pointer (&diff) : NULL;
}

GPtrArray *
tdad_store_read_earlier_refactors (const char *root, const char *key, GError **error)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func ((GDestroyNotify)tdad_refactor_free);
  TdadDatabase *db = tdad_database_open_to_read (root);

  tdad_database_run (
      db, SELECT "WHERE key = ? AND state NOT IN ('draft', 'replaced') ORDER BY id DESC LIMIT ?",
      "si", key, MAX_EARLIER_OWN);
  while (tdad_database_next (db))
    g_ptr_array_add (found, read_row (db));
  tdad_database_run (db,
                     SELECT "WHERE key <> ?1 AND state NOT IN ('draft', 'replaced', 'refused')"
                            " GROUP BY branch HAVING branch NOT IN"
                            " (SELECT branch FROM refactors WHERE key = ?1 AND branch NOT NULL) "
                            "ORDER BY id DESC LIMIT ?2",
                     "si", key, MAX_EARLIER_OTHERS);
  while (tdad_database_next (db))
    g_ptr_array_add (found, read_row (db));
  return tdad_database_close (db, error) ? g_steal_pointer (&found) : NULL;
}

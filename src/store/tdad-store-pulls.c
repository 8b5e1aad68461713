#include "store/tdad-store-pulls.h"

#include "base/tdad-folders.h"
#include "store/tdad-database.h"

/* The first columns, in their order. */
#define TEXTS_OF(self)                                                                             \
  { &(self)->key,     &(self)->url,       &(self)->branch, &(self)->base,       &(self)->head,     \
    &(self)->parent,  &(self)->problem,   &(self)->job,    &(self)->job_branch, &(self)->job_head, \
    &(self)->remarks, &(self)->merged_in, &(self)->spec }

static const TdadSchema schema = {
  TDAD_STATE_FOLDER "/pull-requests.db",
  .tables = "CREATE TABLE pulls (key TEXT PRIMARY KEY NOT NULL, url TEXT, branch TEXT, base TEXT, "
            "head TEXT,"
            "  parent TEXT, problem TEXT, job TEXT, job_branch TEXT, job_head TEXT, remarks TEXT,"
            "  merged_in TEXT, spec TEXT, offered TEXT NOT NULL, seen TEXT NOT NULL,"
            "  state INTEGER, number INTEGER, n_ci_fixes INTEGER, is_pulled INTEGER);",
};

TdadPull *
tdad_pull_new (const char *key)
{
  TdadPull *self = g_new0 (TdadPull, 1);

  self->key = g_strdup (key);
  self->offered = g_new0 (char *, 1);
  self->seen = g_new0 (char *, 1);
  return self;
}

void
tdad_pull_free (TdadPull *self)
{
  char **texts[] = TEXTS_OF (self);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (*texts[i]);
  g_strfreev (self->offered);
  g_strfreev (self->seen);
  g_free (self);
}

const char *
tdad_pull_state_get_id (TdadPullState state)
{
  return state == TDAD_PULL_OPEN ? "open" : state == TDAD_PULL_MERGED ? "merged" : "closed";
}

static TdadPull *
read_row (TdadDatabase *db)
{
  TdadPull *self = g_new0 (TdadPull, 1);
  char **texts[] = TEXTS_OF (self);
  int column = 0;

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    *texts[i] = g_strdup (tdad_database_get_text (db, column++));
  self->offered = g_strsplit (tdad_database_get_text (db, column++), " ", -1);
  self->seen = g_strsplit (tdad_database_get_text (db, column++), " ", -1);
  self->state = tdad_database_get_int (db, column++);
  self->number = tdad_database_get_int (db, column++);
  self->n_ci_fixes = tdad_database_get_int (db, column++);
  self->is_pulled = tdad_database_get_int (db, column) != 0;
  return self;
}

GHashTable *
tdad_store_read_pulls (const char *root, GError **error)
{
  g_autoptr (GHashTable) pulls
      = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify)tdad_pull_free);
  TdadDatabase *db = tdad_database_open (root, &schema, TDAD_ACCESS_READ);

  tdad_database_run (db, "SELECT * FROM pulls", "");
  while (tdad_database_next (db)) {
    TdadPull *pull = read_row (db);

    g_hash_table_replace (pulls, pull->key, pull);
  }
  return tdad_database_close (db, error) ? g_steal_pointer (&pulls) : NULL;
}

gboolean
tdad_store_write_pull (const char *root, const TdadPull *pull, GError **error)
{
  g_autofree char *offered = g_strjoinv (" ", pull->offered);
  g_autofree char *seen = g_strjoinv (" ", pull->seen);
  TdadDatabase *db = tdad_database_open (root, &schema, TDAD_ACCESS_WRITE);

  tdad_database_run (db,
                     "INSERT OR REPLACE INTO pulls VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)",
                     "sssssssssssssssiiii", pull->key, pull->url, pull->branch, pull->base,
                     pull->head, pull->parent, pull->problem, pull->job, pull->job_branch,
                     pull->job_head, pull->remarks, pull->merged_in, pull->spec, offered, seen,
                     pull->state, pull->number, pull->n_ci_fixes, pull->is_pulled);
  return tdad_database_close (db, error);
}

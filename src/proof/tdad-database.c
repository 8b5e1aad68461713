#include "proof/tdad-database.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "project/tdad-own-files.h"
#include "proof/tdad-store.h"
#include <glib/gi18n.h>

#define SCHEMA_VERSION 1
#define BUSY_TIMEOUT_MS 30000

/* The default journal, not WAL: with that, reading writes files, and the window watches them. */
static const char schema[]
    = "CREATE TABLE features ("
      "  key TEXT PRIMARY KEY NOT NULL,"
      "  state TEXT, reason TEXT, fingerprint TEXT, n_tests INTEGER, n_passed INTEGER, ran_at "
      "INTEGER,"
      "  seen_red INTEGER NOT NULL DEFAULT 0, seen_red_at INTEGER,"
      "  proven INTEGER NOT NULL DEFAULT 0, landed_in TEXT, landed_at REAL,"
      "  remarks TEXT, notes TEXT, n_fixes INTEGER,"
      "  activity TEXT, activity_detail TEXT,"
      "  decision TEXT, reply INTEGER NOT NULL DEFAULT 0, reply_note TEXT,"
      "  draft_spec TEXT, draft_tests INTEGER, job TEXT, result TEXT);"
      "CREATE TABLE seals (key TEXT NOT NULL, seal TEXT NOT NULL, UNIQUE (key, seal));"
      "CREATE TABLE steps (key TEXT NOT NULL, step TEXT, attempt INTEGER, ended_at INTEGER,"
      "  seconds INTEGER, input_tokens INTEGER, output_tokens INTEGER, cost_usd REAL, log TEXT);"
      "CREATE TABLE byproducts (path TEXT PRIMARY KEY NOT NULL);"
      "PRAGMA user_version = " G_STRINGIFY (SCHEMA_VERSION);

struct TdadDatabase {
  sqlite3 *connection; /* NULL when there is nothing to read */
  sqlite3_stmt *query;
  int step; /* what the query's last step gave */
  gboolean is_row_taken;
  GError *error;
};

static gboolean
check (TdadDatabase *self, int code)
{
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
    return TRUE;
  if (self->error != NULL)
    return FALSE;
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
    return tdad_fail_invalid (&self->error,
                              _("%s: is damaged; delete it, and run the tests again to refill it"),
                              TDAD_STORE_FILE);
  return tdad_fail_cannot_run (&self->error, "%s: %s", TDAD_STORE_FILE,
                               sqlite3_errmsg (self->connection));
}

static void
execute (TdadDatabase *self, const char *script)
{
  sqlite3_finalize (g_steal_pointer (&self->query));
  if (self->connection != NULL && self->error == NULL)
    check (self, sqlite3_exec (self->connection, script, NULL, NULL, NULL));
}

/* Returns the version of the schema, which is 0 in a new database. */
static int
connect (TdadDatabase *self, const char *root, int flags, const char *begin)
{
  g_autofree char *file = g_build_filename (root, TDAD_STORE_FILE, NULL);

  if (!tdad_file_check_inside (root, TDAD_STORE_FILE, &self->error)
      || !check (self, sqlite3_open_v2 (file, &self->connection, flags, NULL)))
    return SCHEMA_VERSION;
  sqlite3_busy_timeout (self->connection, BUSY_TIMEOUT_MS);
  execute (self, begin);
  tdad_database_run (self, "PRAGMA user_version", "");

  int version = tdad_database_next (self) ? tdad_database_get_int (self, 0) : SCHEMA_VERSION;
  if (version > SCHEMA_VERSION)
    tdad_fail_invalid (&self->error, _("%s: a newer TDAD wrote this file; update TDAD to use it"),
                       TDAD_STORE_FILE);
  return version;
}

static void
disconnect (TdadDatabase *self)
{
  sqlite3_finalize (g_steal_pointer (&self->query));
  sqlite3_close (g_steal_pointer (&self->connection));
}

TdadDatabase *
tdad_database_open_to_read (const char *root)
{
  TdadDatabase *self = g_new0 (TdadDatabase, 1);

  if (!tdad_file_exists (root, TDAD_STORE_FILE))
    return self;

  /* Only a writer can roll back what a killed one left; any other would wake file monitors. */
  gboolean needs_rollback = tdad_file_exists (root, TDAD_STORE_FILE "-journal");
  if (connect (self, root, needs_rollback ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY, "BEGIN")
      == 0)
    disconnect (self);
  return self;
}

TdadDatabase *
tdad_database_open_to_write (const char *root)
{
  TdadDatabase *self = g_new0 (TdadDatabase, 1);

  if (tdad_own_files_ignore_local (root, &self->error)
      && tdad_file_make_folder (root, TDAD_STATE_FOLDER, &self->error)
      && connect (self, root, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, "BEGIN IMMEDIATE") == 0)
    execute (self, schema);
  return self;
}

void
tdad_database_run (TdadDatabase *self, const char *sql, const char *types, ...)
{
  va_list args;

  sqlite3_finalize (g_steal_pointer (&self->query));
  self->step = SQLITE_DONE;
  self->is_row_taken = FALSE;
  if (self->connection == NULL || self->error != NULL
      || !check (self, sqlite3_prepare_v2 (self->connection, sql, -1, &self->query, NULL)))
    return;

  va_start (args, types);
  for (int i = 0; types[i] != '\0'; i++) {
    if (types[i] == 'i')
      sqlite3_bind_int (self->query, i + 1, va_arg (args, int));
    else if (types[i] == 'd')
      sqlite3_bind_double (self->query, i + 1, va_arg (args, double));
    else
      sqlite3_bind_text (self->query, i + 1, g_strdup (va_arg (args, const char *)), -1, g_free);
  }
  va_end (args);
  self->step = sqlite3_step (self->query);
  check (self, self->step);
}

gboolean
tdad_database_next (TdadDatabase *self)
{
  if (self->step == SQLITE_ROW && self->is_row_taken) {
    self->step = sqlite3_step (self->query);
    check (self, self->step);
  }
  self->is_row_taken = TRUE;
  return self->step == SQLITE_ROW;
}

const char *
tdad_database_get_text (TdadDatabase *self, int column)
{
  return (const char *)sqlite3_column_text (self->query, column);
}

gint64
tdad_database_get_int (TdadDatabase *self, int column)
{
  return sqlite3_column_int64 (self->query, column);
}

gboolean
tdad_database_close (TdadDatabase *self, GError **error)
{
  execute (self, "COMMIT");
  disconnect (self);

  GError *failure = self->error;
  g_free (self);
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

void
tdad_database_ensure_feature (TdadDatabase *self, const char *key)
{
  tdad_database_run (self, "INSERT OR IGNORE INTO features (key) VALUES (?)", "s", key);
}

JsonObject *
tdad_database_read_json (const char *root, const char *sql, const char *key, GError **error)
{
  TdadDatabase *self = tdad_database_open_to_read (root);
  g_autoptr (JsonObject) json = NULL;

  tdad_database_run (self, sql, "s", key);
  if (tdad_database_next (self) && tdad_database_get_text (self, 0) != NULL)
    json = tdad_json_parse (tdad_database_get_text (self, 0), NULL);
  return tdad_database_close (self, error) ? g_steal_pointer (&json) : NULL;
}

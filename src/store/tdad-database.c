#include "store/tdad-database.h"

#include "base/tdad-error.h"
#include "base/tdad-file.h"
#include "base/tdad-json.h"
#include "base/tdad-lock.h"
#include "project/tdad-own-files.h"
#include "store/tdad-damage.h"
#include "store/tdad-store-files.h"
#include <glib/gi18n.h>

/* Version 2 has the tables of version 1, and each schema's additions. It stores reasons and jobs in
 * forms that an older TDAD would misread, and reads the older forms too. */
#define SCHEMA_VERSION 2
#define BUSY_TIMEOUT_MS 30000
#define SET_ASIDE_LOCK TDAD_STATE_FOLDER "/damaged.lock"

static const char store_tables[]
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
      "CREATE TABLE refactors (id INTEGER PRIMARY KEY, key TEXT NOT NULL, state TEXT NOT NULL,"
      "  reason TEXT, note TEXT, obstacle TEXT, branch TEXT, head TEXT, landed_in TEXT, diff TEXT);"
      "CREATE TABLE byproducts (path TEXT PRIMARY KEY NOT NULL);";

static const char store_additions[] = "ALTER TABLE features ADD COLUMN strength TEXT;"
                                      "ALTER TABLE features ADD COLUMN change TEXT;"
                                      "ALTER TABLE features ADD COLUMN built_from TEXT;";

static const TdadSchema store_schema = { TDAD_STORE_FILE, store_tables, store_additions };

struct TdadDatabase {
  const char *root;
  const TdadSchema *schema;
  sqlite3 *connection; /* NULL when there is nothing to read */
  sqlite3_stmt *query;
  int step; /* what the query's last step gave */
  gboolean is_row_taken;
  gboolean is_damaged;
  GError *error;
};

static gboolean
check (TdadDatabase *self, int code)
{
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
    return TRUE;
  if (self->error != NULL)
    return FALSE;
  self->is_damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
  if (self->is_damaged)
    return tdad_fail_cannot_run (&self->error,
                                 _("%s: was damaged, so TDAD starts a new one; try again"),
                                 self->schema->file);
  return tdad_fail_cannot_run (&self->error, "%s: %s", self->schema->file,
                               sqlite3_errmsg (self->connection));
}

static void
execute (TdadDatabase *self, const char *script)
{
  sqlite3_finalize (g_steal_pointer (&self->query));
  if (self->connection != NULL && self->error == NULL)
    check (self, sqlite3_exec (self->connection, script, NULL, NULL, NULL));
}

/* Returns the version of the schema, which is 0 in a new database. It uses SQLite's default
 * journal. In WAL mode a reader writes files too, which would make the window reload. */
static int
connect (TdadDatabase *self, int flags, const char *begin)
{
  g_autofree char *file = g_build_filename (self->root, self->schema->file, NULL);

  if (!tdad_file_check_inside (self->root, self->schema->file, &self->error)
      || !check (self, sqlite3_open_v2 (file, &self->connection, flags, NULL)))
    return SCHEMA_VERSION;
  sqlite3_busy_timeout (self->connection, BUSY_TIMEOUT_MS);
  execute (self, begin);
  tdad_database_run (self, "PRAGMA user_version", "");

  gint64 version = tdad_database_next (self) ? tdad_database_get_int (self, 0) : SCHEMA_VERSION;
  if (version > SCHEMA_VERSION)
    tdad_fail_invalid (&self->error, _("%s: a newer TDAD wrote this file; update TDAD to use it"),
                       self->schema->file);
  /* So that a damaged schema shows now, while the caller can still be given a fresh file. */
  tdad_database_run (self, "SELECT count(*) FROM sqlite_master", "");
  return (int)version;
}

/* Another process may have found the same damage, and replaced the file already. */
static gboolean
set_aside (TdadDatabase *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TdadLock) lock = tdad_lock_take (self->root, SET_ASIDE_LOCK, &error);
  int has_moved = FALSE;

  sqlite3_file_control (self->connection, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
  if (lock != NULL && (has_moved || tdad_damage_set_aside (self->root, self->schema->file, &error)))
    return TRUE;
  g_clear_error (&self->error);
  return tdad_fail_cannot_run (
      &self->error, _("%s: is damaged, and cannot be renamed to make way for a new one: %s"),
      self->schema->file, error->message);
}

/* Returns whether the file was damaged, and is out of the way now. */
static gboolean
disconnect (TdadDatabase *self)
{
  gboolean is_set_aside = self->is_damaged && set_aside (self);

  self->is_damaged = FALSE;
  sqlite3_finalize (g_steal_pointer (&self->query));
  sqlite3_close (g_steal_pointer (&self->connection));
  return is_set_aside;
}

/* A reader must not write, so it upgrades a copy in memory. The first writer upgrades the file. */
static void
read_with_additions (TdadDatabase *self)
{
  sqlite3 *copy = NULL;
  sqlite3_backup *backup = NULL;

  sqlite3_finalize (g_steal_pointer (&self->query));
  if (check (self, sqlite3_open (":memory:", &copy)))
    backup = sqlite3_backup_init (copy, "main", self->connection, "main");
  if (backup != NULL)
    check (self, sqlite3_backup_step (backup, -1));
  sqlite3_backup_finish (backup);
  if (self->error != NULL) {
    sqlite3_close (copy);
    return;
  }
  sqlite3_close (self->connection);
  self->connection = copy;
  execute (self, "BEGIN");
  execute (self, self->schema->additions);
}

static void
begin_reading (TdadDatabase *self)
{
  g_autofree char *journal = g_strconcat (self->schema->file, "-journal", NULL);

  if (!tdad_file_exists (self->root, self->schema->file))
    return;

  /* Rolling back the journal of a killed writer needs write access. Without a journal the file is
   * opened read-only, because opening it to write wakes file monitors. */
  int flags = tdad_file_exists (self->root, journal) ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
  int version = connect (self, flags, "BEGIN");
  if (self->error == NULL && version == 0)
    disconnect (self);
  else if (self->error == NULL && version < SCHEMA_VERSION && self->schema->additions != NULL)
    read_with_additions (self);
}

static void
begin_writing (TdadDatabase *self)
{
  if (!tdad_own_files_ignore_local (self->root, &self->error)
      || !tdad_file_make_folder (self->root, TDAD_STATE_FOLDER, &self->error))
    return;

  int version = connect (self, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, "BEGIN IMMEDIATE");
  if (version == 0)
    execute (self, self->schema->tables);
  if (version < SCHEMA_VERSION && self->schema->additions != NULL)
    execute (self, self->schema->additions);
  if (version < SCHEMA_VERSION)
    execute (self, "PRAGMA user_version = " G_STRINGIFY (SCHEMA_VERSION));
}

TdadDatabase *
tdad_database_open (const char *root, const TdadSchema *schema, TdadAccess access)
{
  TdadDatabase *self = g_new0 (TdadDatabase, 1);
  void (*begin) (TdadDatabase *) = access == TDAD_ACCESS_WRITE ? begin_writing : begin_reading;

  self->root = root;
  self->schema = schema;
  begin (self);
  if (self->is_damaged && disconnect (self)) {
    g_clear_error (&self->error);
    begin (self);
  }
  return self;
}

TdadDatabase *
tdad_database_open_to_read (const char *root)
{
  return tdad_database_open (root, &store_schema, TDAD_ACCESS_READ);
}

TdadDatabase *
tdad_database_open_to_write (const char *root)
{
  return tdad_database_open (root, &store_schema, TDAD_ACCESS_WRITE);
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
    else if (types[i] == 'l')
      sqlite3_bind_int64 (self->query, i + 1, va_arg (args, gint64));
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

double
tdad_database_get_double (TdadDatabase *self, int column)
{
  return sqlite3_column_double (self->query, column);
}

gint64
tdad_database_next_int (TdadDatabase *self)
{
  return tdad_database_next (self) ? tdad_database_get_int (self, 0) : 0;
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

static void
add_column (JsonObject *row, sqlite3_stmt *query, int column)
{
  const char *name = sqlite3_column_name (query, column);
  int type = sqlite3_column_type (query, column);

  if (g_str_has_suffix (name, "?")) {
    g_autofree char *flag = g_strndup (name, strlen (name) - 1);
    json_object_set_boolean_member (row, flag, sqlite3_column_int (query, column) != 0);
  } else if (type == SQLITE_INTEGER) {
    json_object_set_int_member (row, name, sqlite3_column_int64 (query, column));
  } else if (type == SQLITE_FLOAT) {
    json_object_set_double_member (row, name, sqlite3_column_double (query, column));
  } else if (type == SQLITE_NULL) {
    json_object_set_null_member (row, name);
  } else {
    g_autofree char *text = g_utf8_make_valid ((char *)sqlite3_column_text (query, column), -1);
    json_object_set_string_member (row, name, text);
  }
}

JsonArray *
tdad_database_read_rows (TdadDatabase *self)
{
  JsonArray *rows = json_array_new ();

  while (tdad_database_next (self)) {
    JsonObject *row = tdad_json_append_object (rows);

    for (int column = 0; column < sqlite3_column_count (self->query); column++)
      add_column (row, self->query, column);
  }
  return rows;
}

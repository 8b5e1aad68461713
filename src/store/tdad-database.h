#pragma once
#include <json-glib/json-glib.h>
#include <sqlite3.h>

/* One transaction on one of the project's SQLite databases. Open it, call tdad_database_run() for
 * each statement, read rows with tdad_database_next(), and close it.
 *
 * After a failure the other calls do nothing, and tdad_database_close() reports the error. So a
 * caller checks only once. */
typedef struct TdadDatabase TdadDatabase;

typedef struct {
  const char *file;
  const char *tables;    /* the statements that make them, as version 1 had them */
  const char *additions; /* those that add the columns and tables of version 2, or NULL */
} TdadSchema;

typedef enum {
  TDAD_ACCESS_READ,
  TDAD_ACCESS_WRITE,
} TdadAccess;

/* A database that does not exist yet reads as empty, and is not made. One from a newer release is
 * refused. A damaged one is renamed (tdad-damage.h); if the damage shows only after opening, the
 * transaction fails too. @root must outlive it. */
TdadDatabase *tdad_database_open (const char *root, const TdadSchema *schema, TdadAccess access);

/* The store: states, seals and jobs. */
TdadDatabase *tdad_database_open_to_read (const char *root);
TdadDatabase *tdad_database_open_to_write (const char *root);

/* Runs @sql. @types has a letter for each parameter: `s` for text or NULL, `i` for an int, `l` for
 * a gint64, `d` for a double. */
void tdad_database_run (TdadDatabase *self, const char *sql, const char *types, ...);

/* Moves to the next row of the last query, and returns FALSE when there is none. */
gboolean tdad_database_next (TdadDatabase *self);
const char *tdad_database_get_text (TdadDatabase *self, int column);
gint64 tdad_database_get_int (TdadDatabase *self, int column);
double tdad_database_get_double (TdadDatabase *self, int column);

/* The first column of the next row, or 0. */
gint64 tdad_database_next_int (TdadDatabase *self);

/* The rows that are left, as objects with a member for each column. A column whose name ends with
 * `?` is a boolean. */
JsonArray *tdad_database_read_rows (TdadDatabase *self);

/* Commits, and frees @self. */
gboolean tdad_database_close (TdadDatabase *self, GError **error);

/* Gives the feature a row, if it has none. */
void tdad_database_ensure_feature (TdadDatabase *self, const char *key);

/* A whole transaction: the JSON in the first column of @sql, whose parameter is @key. */
JsonObject *tdad_database_read_json (const char *root, const char *sql, const char *key,
                                     GError **error);

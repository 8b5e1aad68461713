#pragma once
#include "import/tdad-import.h"

/* What the files of this folder share. */

/* A feature as another tool's file has it. */
typedef struct {
  char *file;     /* for errors */
  char *source;   /* that file, the same however it was named */
  char *identity; /* the same at every import of it, until the file is edited */
  char *id;       /* what its file knows it by; may be NULL */
  char *title;
  char *description;
  char *category;   /* NULL for none */
  char *spec;       /* NULL unless it came as Gherkin */
  GPtrArray *needs; /* TdadImportItem, borrowed */
  double priority;  /* the lowest goes first */
  gboolean is_said_done;

  char *key;       /* in the graph, once that is known */
  gboolean is_new; /* or left unfinished by an import that was killed */
} TdadImportItem;

/* Appends an item, which @items owns, or fails if there would be too many. */
TdadImportItem *tdad_import_items_add (GPtrArray *items, const char *file, const char *title,
                                       GError **error);

GPtrArray *tdad_import_items_new (void);

/* Borrows them: by priority, and each after those that it needs. Fails on a cycle. */
GPtrArray *tdad_import_items_order (GPtrArray *items, GError **error);

/* Reads a file, or what a folder holds. Adds the path of each features.json to @plans. */
gboolean tdad_import_read (const char *root, const char *path, GPtrArray *items, GPtrArray *plans,
                           GError **error);

typedef enum {
  TDAD_IMPORT_UNKNOWN,
  TDAD_IMPORT_PLAN,
  TDAD_IMPORT_REQUIREMENTS,
} TdadImportShape;

/* Adds nothing if @shape comes back unknown. Errors do not name the file. */
gboolean tdad_import_parse_json (const char *file, const char *text, GPtrArray *items,
                                 TdadImportShape *shape, GError **error);

/* Fills what config.json leaves unset from the .tdd/config.json beside @plan, if there is one. */
gboolean tdad_import_settings (TdadTransaction *edit, const char *plan, GPtrArray *notes,
                               GError **error);

/* Sets the keys of those that earlier imports brought, and marks the others as new. Fills @firsts,
 * which maps an identity to the first item that has it. */
gboolean tdad_import_recognise (TdadTransaction *edit, GPtrArray *ordered, GHashTable *firsts,
                                TdadImportReport *report, GError **error);

/* Stores in a node's JSON what it will be recognised by. */
void tdad_import_mark (JsonObject *json, const TdadImportItem *item);

/* Stages the new ones of @ordered, in folders of a size that can be read, and sets their keys. */
gboolean tdad_import_stage (TdadTransaction *edit, const char *folder_key, GPtrArray *ordered,
                            GError **error);

/* Stages places for the set @added of TdadNodes, below the others. */
gboolean tdad_import_arrange (TdadTransaction *edit, GHashTable *added, GError **error);

/* A node has this member until its links, place and files are there. If the import is killed
 * before that, the next one finishes it. */
#define TDAD_IMPORT_UNFINISHED "importing"

gboolean tdad_import_is_unfinished (TdadTransaction *edit, const TdadNode *node);

#pragma once
#include "ops/import/tdad-import.h"

/* What the files of this folder share. */

/* A feature as another tool's file has it. */
typedef struct {
  char *file;     /* for errors */
  char *identity; /* the same at every import of it */
  char *title;
  char *description;
  char *category;   /* NULL for none */
  char *spec;       /* NULL unless it came as Gherkin */
  GPtrArray *needs; /* TdadImportItem, borrowed */
  double priority;  /* the lowest goes first */
  gboolean is_said_done;

  char *key; /* in the graph, once that is known */
  gboolean is_new;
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

/* Stages the new ones of @ordered, in folders of a size that can be read, and sets their keys. */
gboolean tdad_import_stage (TdadTransaction *edit, const char *folder_key, GPtrArray *ordered,
                            GError **error);

/* Stages places for the nodes that @before lacks, below those that it has. */
gboolean tdad_import_arrange (TdadTransaction *edit, const TdadGraph *before, GError **error);

#define TDAD_IMPORT_MEMBER "importedAs"

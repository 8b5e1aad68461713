#pragma once
#include <glib.h>

/* The features that an import has read, in one form for every format. */

#define TDAD_IMPORT_MOST_FEATURES 5000

/* A feature as another tool's file has it. */
typedef struct {
  char *file;     /* for errors */
  char *source;   /* that file, the same however it was named */
  char *identity; /* the same at every import of it, until the file is edited */
  char *id;       /* its id in that file; may be NULL */
  char *title;
  char *description;
  char *category;     /* NULL for none */
  char *background;   /* what the file says of the whole category; a GRefString, or NULL */
  char *spec;         /* NULL unless it came with scenarios */
  char *context_file; /* the plan, if it is in the project and agents should read it */
  GPtrArray *needs;   /* TdadImportItem, borrowed */
  double priority;    /* the lowest goes first */
  gboolean is_said_done;
  gboolean is_tied_to_file; /* another file may use its identity for another feature */
  guint n_namesakes;        /* earlier features of its file with the same identity */

  char *key;       /* in the graph, once that is known */
  gboolean is_new; /* or left unfinished by an import that was killed */
} TdadImportItem;

GPtrArray *tdad_import_items_new (void);

/* Appends an item, which @items owns, or fails if there would be too many. */
TdadImportItem *tdad_import_items_add (GPtrArray *items, const char *file, const char *title,
                                       GError **error);

/* Borrows them: by priority, and each after those that it needs. Fails on a cycle. */
GPtrArray *tdad_import_items_order (GPtrArray *items, GError **error);
